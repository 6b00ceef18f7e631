"""The server, as pages use it and misuse it."""

import asyncio
import json
import threading
from itertools import permutations

import pytest

from engine.small_table import TABLE
from harness import game_of
from rulesrun.engine.bots import Bot
from rulesrun.engine.moves.refusal import Reason
from rulesrun.engine.state import snapshot_of
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.reload import Watcher
from rulesrun.table.shared.saving import SaveFile
from rulesrun.table.web.why_not import why_not
from table.tables import AMBUSH, ambush, dealt, in_loop, opened, play

JSON = {"content-type": "application/json"}


def texts(state):
    return [move["text"] for move in state["moves"]]


@in_loop
async def test_bad_requests_are_refused_and_change_nothing(tmp_path):
    def game_saved():
        return json.loads((tmp_path / "game.json").read_bytes()) | {"refusals": None}

    match = next(each for seed in range(99) if (each := dealt(seed=seed)).now.player == 0)
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    async with opened(match) as (_, (p1, p2, crowd)):
        old = (await p1.look())["ticket"]
        assert (await p1.move("knock")).status_code == 200
        ticket, theirs = (await p1.look())["ticket"], (await p2.look())["ticket"]
        good = json.dumps({"ticket": ticket, "move": "knock"})
        before = game_saved(), match.now, p1.state, p2.state

        async def endless():
            for _ in range(10_000):
                yield b" " * 1000

        attempts = [
            (403, "/not-a-link/move", good, {}),
            (403, f"/{p1.token[:-1]}%C3%A9/move", good, {}),
            (403, f"/{crowd.token}/move", good, {}),
            (409, f"/{p2.token}/move", json.dumps({"ticket": theirs, "move": "knock"}), {}),
            (409, f"/{p1.token}/move", json.dumps({"ticket": old, "move": "knock"}), {}),
            (409, f"/{p1.token}/undo", json.dumps({"ticket": old}), {}),
            (403, f"/{p1.token}/move", good, {"origin": "http://elsewhere.example"}),
            (403, f"/{p1.token}/move", good, {"origin": "http://127.0.0.1:9999"}),
            (403, f"/{p1.token}/move", good, {"origin": "null"}),
            (403, f"/{p1.token}/move", good, {"origin": "localhost"}),
            (403, f"/{p1.token}/move", good, {"host": "rebound.example", "origin": "http://rebound.example"}),
            (415, f"/{p1.token}/move", good, {"content-type": "text/plain"}),
            (413, f"/{p1.token}/move", good + " " * 9000, {}),
            (413, f"/{p1.token}/move", endless(), {}),
            (403, f"/{p2.token}/fill", "{}", {}),
            (409, f"/{p1.token}/restart", '{"deal": 0}', {}),
            (404, f"/{p1.token}/cheat", "{}", {}),
            (400, f"/{p1.token}/why", json.dumps({"ticket": ticket, "clicks": [1]}), {}),
            (422, f"/{p1.token}/move", json.dumps({"ticket": ticket, "move": "play \ud800"}), {}),
            (422, f"/{p1.token}/move", json.dumps({"ticket": ticket, "move": ""}), {}),
        ]
        malformed = ["", "{", "[]", "[" * 5000, "9" * 5000, b"\xff\xfe\xfd", '{"move": "knock"}']
        malformed += [
            good.replace(str(ticket), "true"),
            good.replace('"knock"', "0"),
            good[:-1] + ', "seat": 1}',
        ]
        attempts += [(400, f"/{p1.token}/move", body, {}) for body in malformed]
        for status, path, body, headers in attempts:
            reply = await p1.client.post(path, content=body, headers=JSON | headers)
            assert (reply.status_code, set(reply.json()) - {"because"}) == (status, {"error"}), (
                path,
                headers,
            )
        for path in ("/", "/guess", "/guess/state", f"/{p1.token}/review?moment=0"):
            assert (await p1.client.get(path)).status_code == 403
        assert (await p1.client.get("/static/..%2Froom.py")).status_code in (403, 404)
        assert (game_saved(), match.now, await p1.look(), await p2.look()) == before


@in_loop
async def test_a_move_sent_twice_is_made_once():
    async with opened(ambush([1, 2], ["Veto", 5])) as (room, (p1, _, _)):
        ticket = (await p1.look())["ticket"]
        replies = await asyncio.gather(*(p1.post("move", ticket=ticket, move="draw") for _ in range(3)))
        assert sorted(reply.status_code for reply in replies) == [200, 409, 409]
        assert len(room.match.history) == 2


@pytest.mark.parametrize("order", list(permutations(range(3))))
@in_loop
async def test_sealed_choices_are_taken_in_any_order_and_not_seen_early(order):
    async with opened(dealt("palace", ["human"] * 3)) as (_, (*seats, crowd)):
        states = [await seat.look() for seat in seats]
        before = await crowd.look()
        for seat in order:
            assert [(await crowd.look())[key] for key in ("zones", "log")] == [before["zones"], before["log"]]
            reply = await seats[seat].post("move", ticket=states[seat]["ticket"], move=texts(states[seat])[0])
            assert reply.status_code == 200
        assert (await crowd.look())["zones"] != before["zones"]


@pytest.mark.parametrize("order", list(permutations(["bank", "burn", "give"])))
def test_why_not_tells_of_the_action_that_came_nearest(order):
    rivals = {
        "bank": "{choose: {card: field}}",
        "burn": "{choose: {card: hand}, when: card.rank > 3}",
        "give": "{choose: {card: hand, to: others}, when: [card.rank == 1, to.hand is not empty]}",
    }

    def why(names):
        actions = "".join(f"      {name}: {rivals[name]}\n" for name in order if name in names)
        game = game_of(TABLE.replace("CARDS\n", "").replace("      go:\nACTION\n", actions))
        return why_not(snapshot_of(game.position({"P1.hand": ["1C"]})), [("card", "1C")]).refusal

    assert why(["bank"]).reason is Reason.PICK
    assert why(["bank", "burn"]).span.text == "card.rank > 3"
    assert why(["bank", "burn", "give"]).span.text == "to.hand is not empty"


@in_loop
async def test_why_not_quotes_the_rule():
    async with opened(ambush([1, 9], [5], pile=[6])) as (_, (p1, _, _)):
        rule = "'pile is empty or card.value >= pile.top.value'"
        assert rule in (await p1.move("play 1")).json()["error"]
        assert rule in (await p1.about_turn("why", clicks=["card 1@P1.hand:1"])).json()["why"]
        assert (
            "must be one of 'hand'" in (await p1.about_turn("why", clicks=["card ?@P2.hand:1"])).json()["why"]
        )
        assert (await p1.about_turn("why", clicks=["player P2"])).json()["why"] == ""


@in_loop
async def test_the_hint_is_the_search_bots_move():
    async with opened(ambush([9], [9], pile=[6])) as (_, (p1, _, _)):
        assert (await p1.about_turn("hint")).json()["move"] in ("play 9", "knock")


@in_loop
async def test_passing_lasts_until_ones_own_turn():
    async with opened(ambush([1, 2], ["Trap", 5])) as (_, (p1, p2, _)):
        await p2.post("passing", on=True)
        for move in ("knock", "knock", "pass"):
            state = await p2.look()
            assert (state["passing"], state["moves"]) == (True, [])
            assert (await p1.move(move)).status_code == 200
        assert not (await p2.look())["passing"]
        await p2.move("pass")
        assert texts(await p2.look()) == ["trap", "pass"]


@in_loop
async def test_passing_in_the_middle_of_an_effect_shows_no_earlier_position():
    async with opened(ambush([1, 2], ["Veto", 5], ["Veto", 6])) as (_, (p1, p2, p3, _)):
        await p1.move("draw")
        offer = await p2.look()
        await p2.post("passing", on=True)
        assert (await p2.look())["log"] == offer["log"] and p2.state["passing"]
        await p3.move("pass")
        assert (await p2.look())["asking"] == "turn" and not p2.state["passing"]


@in_loop
async def test_bots_keep_to_the_pace():
    async with opened(ambush([1, 2], [5, 6], seats=["human", "random"]), pace=3600) as (room, (p1, _)):
        await p1.move("pass")
        await asyncio.sleep(0.3)
        assert len(room.match.history) == 2


@in_loop
async def test_the_table_answers_fifty_spectators_while_a_bot_thinks(monkeypatch):
    thinking, done, pick = threading.Event(), threading.Event(), Bot.pick
    monkeypatch.setattr(Bot, "pick", lambda *both: (thinking.set(), done.wait(60), pick(*both))[-1])
    async with opened(ambush([1, 2], [5, 6], seats=["human", "random"])) as (_, (p1, crowd)):
        version = (await crowd.look())["version"]
        polls = asyncio.gather(
            *(crowd.client.get(f"/{crowd.token}/state?after={version}") for _ in range(50))
        )
        await asyncio.sleep(0.05)
        await p1.move("play 1")
        assert await asyncio.to_thread(thinking.wait, 60)
        assert [reply.json()["deciders"] for reply in await polls] == [[1]] * 50
        assert (await p1.about_turn("undo")).status_code == 422
        done.set()
        await p1.until(lambda state: state["moves"])


@in_loop
async def test_bots_stand_in_until_a_link_is_opened():
    async with opened(ambush([1, 2], [5, 6], [7, 9])) as (room, (p1, _, p3, _)):
        room.presence.forget(2)
        await p1.post("fill")
        assert (await p1.look())["seats"] == ["human", "human", "search"]
        await p3.look()
        assert (await p1.look())["seats"] == ["human"] * 3


@in_loop
async def test_a_finished_game_can_be_stepped_through_and_played_again(tmp_path):
    match = dealt()
    while not match.now.is_over:
        match.play(match.now.player, 0)
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    async with opened(match) as (room, (p1, _, crowd)):
        for moment in range((await crowd.look())["moments"]):
            scene = (await crowd.client.get(f"/{crowd.token}/review?moment={moment}")).json()
            assert "?" not in [card["name"] for zone in scene["zones"].values() for card in zone]
        assert scene["over"]
        assert (await crowd.client.get(f"/{crowd.token}/review?moment={moment + 1}")).status_code == 400
        kept = (tmp_path / "game.json").read_bytes()
        assert [(await p1.post("restart", deal=0)).status_code for _ in range(2)] == [200, 409]
        assert (tmp_path / "game.json").read_bytes() == kept
        assert Match.resume(tmp_path / "game-1.json").links == room.match.links


@in_loop
async def test_only_the_host_hears_of_new_rules_and_their_errors(tmp_path):
    rules = tmp_path / "ambush.yaml"
    rules.write_text(AMBUSH.read_text())
    async with opened(dealt(), watcher=Watcher(str(rules), {})) as (_, (p1, p2, _)):
        before = await p2.look()
        rules.write_text(AMBUSH.read_text().replace("next: playing", "next: plying"))
        state = await p1.until(lambda state: "revision" in state)
        assert "no phase is called 'plying'" in state["revision"]["errors"]
        assert (await p1.post("restart", deal=0)).status_code == 409

        rules.write_text(AMBUSH.read_text().replace("deal 3 from", "deal 5  from"))
        await p1.until(lambda state: state["revision"] == {"errors": ""})
        assert await p2.look() == before
        await p1.post("restart", deal=0)
        assert len((await p2.look())["zones"]["P2.hand"]) == 5
        assert "revision" not in await p1.look()


@in_loop
async def test_a_fault_in_the_rules_is_told_in_full_only_to_the_terminal(tmp_path):
    rules, reports = tmp_path / "faulty.yaml", []
    rules.write_text(
        AMBUSH.read_text().replace("knocks += 1", "knocks = 1 // knocks").replace("anytime", "drawing")
    )
    async with opened(dealt(rules), reports=reports) as (room, (p1, _, _)):
        assert "broke down at line" in (await p1.move("knock")).json()["error"]
        assert "faulty.yaml" in reports[0] and len(room.match.history) == 1
        assert (await p1.move("pass")).status_code == 200


@in_loop
async def test_a_move_that_cannot_be_saved_is_not_made(tmp_path):
    match = next(each for seed in range(99) if (each := dealt(seed=seed)).now.player == 0)
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    async with opened(match) as (_, (p1, _, _)):
        play(Match.resume(tmp_path / "game.json"), "P1 pass")
        theirs = (tmp_path / "game.json").read_bytes()
        assert (await p1.move("knock")).status_code == 507
        assert (len(match.history), (tmp_path / "game.json").read_bytes()) == (1, theirs)
