"""Nobody waits without limit or without knowing why, and the waiting gives nothing away."""

import asyncio
import json

import pytest

from harness import game_of
from rulesrun.engine.game import compiled_of
from rulesrun.table.shared.hidden_offers import is_response
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import SaveFile
from rulesrun.table.web.flow import WAIT_SECONDS
from rulesrun.table.web.presence import GONE_SECONDS
from table.tables import Clock, ambush, dealt, in_loop, opened, play


def texts(state):
    return [move["text"] for move in state["moves"]]


def made(room):
    return [f"P{step.player + 1} {step.move}" for step in room.match.now.steps[1:]]


def names_in(state, zone):
    return [card["name"] for card in state["zones"][zone]]


async def held_up(request):
    """The request as a task, which the server has had every chance to answer."""
    task = asyncio.create_task(request)
    for _ in range(200):
        await asyncio.sleep(0)
    assert not task.done()
    return task


async def thought(room):
    async with asyncio.timeout(60):
        while room.flow.to_think_about():
            await asyncio.sleep(0.005)


@in_loop
async def test_a_move_lands_at_once_though_another_player_could_interrupt():
    async with opened(ambush([1, 2], ["Trap", 5])) as (room, (p1, p2, _)):
        assert texts(await p2.look()) == ["trap", "pass"]
        assert (await p1.move("knock")).status_code == 200
        assert made(room) == ["P2 pass", "P1 knock"]
        assert texts(await p2.look()) == ["trap", "pass"]


@pytest.mark.parametrize("hand", [["Trap", 5], [6, 5]], ids=["with a reason", "as a bluff"])
@in_loop
async def test_wait_stops_the_others_once_and_for_a_limited_time(hand):
    clock = Clock()
    async with opened(ambush([1, 2], hand), clock=clock) as (room, (p1, p2, crowd)):
        assert [(await each.look())["mayWait"] for each in (p1, p2, crowd)] == [False, True, False]
        await p2.post("wait")
        assert (await crowd.look())["clock"] == {"kind": "wait", "seats": [1], "seconds": WAIT_SECONDS}
        move = await held_up(p1.move("knock"))
        clock.run(room, WAIT_SECONDS - 1)
        assert (await p2.post("wait")).status_code == 409 and not made(room)
        clock.run(room, 1)
        assert (await move).status_code == 200 and made(room)[-1] == "P1 knock"

        await p2.post("wait")
        move = await held_up(p1.move("knock"))
        await p2.about_turn("go")
        assert (await move).status_code == 200


@in_loop
async def test_a_player_is_told_what_came_before_their_move():
    async with opened(ambush([1, 2], ["Trap", 5])) as (room, (p1, p2, _)):
        await p2.post("name", name="Ben")
        await p2.post("wait")
        move = await held_up(p1.move("play 1"))
        await p2.move("trap")
        reply = await move
        assert (reply.status_code, made(room)) == (409, ["P2 trap"])
        told = reply.json()["error"]
        assert told.startswith("Ben ") and "Trap" in told and "8" in told
        assert (await p1.look())["interrupted"] == told and not (await p2.look())["interrupted"]


@in_loop
async def test_a_bot_keeps_its_pace_and_heeds_a_wait():
    clock, match = Clock(), ambush(["Trap", 2], [5, 6], seats=["human", "greedy"], active="P2")
    async with opened(match, pace=1, clock=clock) as (room, (p1, _)):
        await thought(room)
        await p1.post("wait")
        clock.run(room, 5)
        assert not made(room)
        await p1.about_turn("go")
        assert made(room)[0] == "P1 pass" and made(room)[1].startswith("P2 ")


async def seen_around_a_draw(hand, passes):
    """All that P1, P3 and the spectators are sent, second by second, as P2 lets P1's draw go by."""
    clock, match = Clock(), ambush([1, 2], hand, [7, 9])
    async with opened(match, pace=1, countdown=5, clock=clock) as (room, (p1, p2, p3, crowd)):
        await p1.move("draw")
        seconds = []
        for second in range(7):
            if passes and second == 2:
                await p3.about_turn("go")
                await (p2.move("pass") if (await p2.look())["moves"] else p2.about_turn("go"))
            seconds.append([await each.look(afresh=True) for each in (p1, p3, crowd)])
            clock.run(room, 1)
        return seconds, made(room)


@pytest.mark.parametrize(("passes", "length"), [(False, 5), (True, 2)])
@in_loop
async def test_a_countdown_looks_the_same_whether_or_not_anyone_can_answer(passes, length):
    seconds, moves = await seen_around_a_draw(["Veto", 5], passes)
    without, moves_without = await seen_around_a_draw([6, 5], passes)
    assert (moves, moves_without) == (["P1 draw", "P2 pass"], ["P1 draw"])
    assert seconds == without
    mine = [states[0] for states in seconds]
    assert mine[0]["clock"] == {"kind": "window", "seats": [1, 2], "seconds": 5}
    assert [state["left"] for state in mine] == [5, 4, 3, 2, 1][:length] + [0] * (7 - length)
    assert [len(state["zones"]["P1.hand"]) for state in mine] == [2] * length + [3] * (7 - length)


@in_loop
async def test_everyone_is_asked_at_once_and_wait_stops_the_countdown():
    clock, match = Clock(), ambush([1, 2], ["Veto", 5], ["Veto", 6])
    async with opened(match, countdown=5, clock=clock) as (room, (p1, p2, p3, _)):
        await p1.move("draw")
        assert texts(await p2.look()) == texts(await p3.look()) == ["veto", "pass"]
        await p3.post("wait")
        clock.run(room, 10)
        assert (await p3.move("veto")).status_code == 200
        assert made(room) == ["P1 draw", "P2 pass", "P3 veto"]


@pytest.mark.parametrize("hand", [["Veto", 5], [6, 5]])
@in_loop
async def test_a_bots_response_takes_the_pace_whatever_it_holds(hand):
    clock, match = Clock(), ambush([1, 2], hand, seats=["human", "random"])
    async with opened(match, pace=1, countdown=5, clock=clock) as (room, (p1, _)):
        await p1.move("draw")
        await thought(room)
        clock.run(room, 0.5)
        assert (await p1.look())["clock"] == {"kind": "window", "seats": [1], "seconds": 1}
        clock.run(room, 0.5)
        assert (await p1.look())["clock"] is None


@in_loop
async def test_a_resumed_window_waits_for_someone_to_come_back(tmp_path):
    draws = (play(match, "P1 draw") for seed in range(99) if (match := dealt(seed=seed)).now.player == 0)
    next(match for match in draws if is_response(match.now)).keep_in(SaveFile.new(tmp_path / "game.json"))
    clock = Clock()
    async with opened(Match.resume(tmp_path / "game.json"), countdown=5, clock=clock) as (room, (_, p2, _)):
        room.presence.forget(0), room.presence.forget(1)
        clock.run(room, 60, away=(0, 1))
        assert (texts(await p2.look()), p2.state["left"]) == (["veto", "pass"], 5)


SHOWDOWN = """
    players: 2
    attributes: {value: 1..9}
    cards: [{name: "{value}", value: all}]
    zones: {deck: {seen_by: nobody}, mat: {seen_by: everyone}, hand: {per: player, seen_by: owner}}
    variables: {points: {per: player, start: 0}}
    phases:
      dealing: {do: deal 1 from deck to each hand, next: play}
      play:
        actions:
          go:
            do: |
              EFFECT
              for p in players:
                move p.hand to deck
              move mat to deck
              shuffle deck
              goto dealing
    win: [{when: points > 99, highest: points}]
"""


def showdown(*effect):
    rules = SHOWDOWN.replace("EFFECT", "\n              ".join(effect))
    return Match.deal(compiled_of(game_of(rules)), ["human"] * 2, 1)


@pytest.mark.parametrize(
    ("effect", "zone", "title"),
    [
        (["reveal P2.hand"], "P2.hand", ""),
        (["flip P2.hand"], "P2.hand", ""),
        (["move P2.hand to mat"], "mat", ""),
        (["reveal P2.hand", 'pause "Showdown"'], "P2.hand", "Showdown"),
    ],
)
@in_loop
async def test_cards_that_are_shown_stay_up_before_they_are_swept_away(effect, zone, title):
    clock = Clock()
    async with opened(showdown("points += 5", *effect), pace=1, clock=clock) as (room, (p1, p2, crowd)):
        card = names_in(await p2.look(), "P2.hand")
        await p1.move("go")
        for viewer in (p1, crowd):
            held = await viewer.look()
            assert (names_in(held, zone), held["clock"]["kind"], held["moves"]) == (card, "hold", [])
            assert held["pause"].rstrip(".") == title and held["phase"] == "play"
        assert [0, "points", "5"] in held["variables"] and names_in(held, "P1.hand") == ["?"]
        clock.run(room, held["clock"]["seconds"])
        after = await p1.look()
        assert (after["clock"], texts(after), names_in(after, "P2.hand")) == (None, ["go"], ["?"])
        assert after["fresh"] > max(at for at, (kind, _) in enumerate(after["log"]) if kind == "move")


@in_loop
async def test_nothing_is_held_when_nothing_was_shown():
    async with opened(showdown("points += 5"), pace=1) as (_, (p1, _, _)):
        await p1.move("go")
        assert (await p1.look())["clock"] is None


@in_loop
async def test_a_hold_ends_once_everyone_has_seen_enough_and_the_end_waits_for_it():
    async with opened(showdown("points += 100", "reveal P2.hand"), pace=1) as (_, (p1, p2, _)):
        await p1.move("go")
        await p1.about_turn("go")
        assert not (await p1.look())["over"]
        assert (await p1.client.get(f"/{p1.token}/review?moment=0")).status_code == 403
        await p2.about_turn("go")
        assert (await p1.look())["over"]


@pytest.mark.parametrize(("name", "zone"), [("holdem", "hand"), ("courier", "played"), ("draft", "finds")])
@in_loop
async def test_the_end_of_a_round_reaches_the_table(name, zone):
    clock = Clock()
    async with opened(dealt(name, ["human"] * 4), pace=1, clock=clock) as (room, (*seats, crowd)):
        while not (state := await crowd.look())["clock"]:
            if not state["deciders"]:
                clock.run(room, 1)
                continue
            mover = seats[state["deciders"][0]]
            await mover.move(
                next(text for text in texts(await mover.look()) if text not in ("fold", "raise"))
            )
        shown = [names_in(state, f"P{seat}.{zone}") for seat in range(1, 5)]
        assert sum(bool(cards) and "?" not in cards for cards in shown) >= 3
        assert state["log"][-1][0] in ("say", "pause") and state["clock"]["seconds"] >= 4


@in_loop
async def test_palace_is_set_up_without_waiting_for_the_others(tmp_path):
    match = dealt("palace", ["human"] * 2)
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    async with opened(match) as (room, (p1, p2, _)):
        before, placed = await p1.look(), []
        for count in range(1, 7):
            placed.append(texts(await p2.look())[-1])
            assert (await p2.move(placed[-1])).status_code == 200
            assert len((await p2.look())["zones"]["P2.hand"]) == 9 - count
        mine = await p2.look()
        assert (mine["moves"], mine["deciders"]) == ([], [0])
        assert (await p1.look())["zones"] == before["zones"]

        await p2.about_turn("undo")
        assert len((await p2.look())["zones"]["P2.hand"]) == 4
        await p1.move(texts(before)[0])
        assert (await p2.post("move", ticket=p2.state["ticket"], move=placed[-1])).status_code == 200
    async with opened(Match.resume(tmp_path / "game.json")) as (room, (p1, p2, _)):
        for _ in range(5):
            await p1.move(texts(await p1.look())[0])
        assert [move[3:] for move in made(room) if move.startswith("P2")] == placed
        after = await p2.look()
        assert after["phase"] == "opening_flip"
        assert all(cards == mine["zones"][zone] for zone, cards in after["zones"].items() if "P2" in zone)


@pytest.mark.parametrize("name", ["draft", "goofspiel"])
@in_loop
async def test_a_sealed_card_leaves_the_hand_but_a_round_that_shows_cards_is_waited_for(name):
    async with opened(dealt(name, ["human"] * 2)) as (_, (p1, p2, _)):
        before, theirs = await p1.look(), await p2.look()
        await p1.move(texts(before)[0])
        after = await p1.look()
        assert (len(after["zones"]["P1.hand"]), after["moves"]) == (len(before["zones"]["P1.hand"]) - 1, [])
        assert (await p2.look())["zones"] == theirs["zones"]


QUESTIONS = """
    players: 2
    attributes: {value: 1..4}
    cards: [{name: "{value}", value: all, copies: 2}]
    zones:
      deck: {seen_by: nobody}
      mat: {seen_by: everyone}
      hand: {per: player, seen_by: owner, ordered: false}
    variables: {points: {per: player, start: 0}}
    phases:
      dealing: {do: shuffle deck; deal 2 from deck to each hand, next: play}
      play:
        actions:
          rob: {do: choose victim from opponents; victim.points -= 1}
          drop: {do: choose card from hand; move card to mat}
    win: [{when: turns > 9, highest: points}]
"""


@pytest.mark.parametrize("other", ["human", "random"])
@in_loop
async def test_a_question_with_one_answer_is_asked_only_to_keep_a_secret(other):
    compiled = compiled_of(game_of(QUESTIONS))
    deals = (Match.deal(compiled, ["human", other], seed) for seed in range(99))
    pair = next(each for each in deals if len(each.now.after(1).moves) == 1)
    async with opened(pair) as (room, (p1, *_)):
        await p1.move("rob")
        assert made(room) == ["P1 rob", "P1 choose P2"]
        await p1.about_turn("undo")
        assert not made(room)
        await p1.move("drop")
        assert len(made(room)) == (1 if other == "human" else 2)


@in_loop
async def test_a_player_who_has_gone_is_shown_and_can_be_replaced():
    clock = Clock()
    async with opened(ambush([1, 2], [5, 6], [7, 9]), clock=clock) as (room, (p1, p2, p3, crowd)):
        await p1.move("pass")
        assert (await p1.post("fill", seat=1)).status_code == 409
        clock.run(room, GONE_SECONDS, away=[1])
        assert (await crowd.look())["gone"] == [False, True, False]
        assert (await p3.post("fill", seat=1)).status_code == 403
        assert (await p1.post("fill", seat=7)).status_code == 409
        assert (await p1.post("fill", seat=1)).status_code == 200
        state = await p3.until(lambda state: state["moves"] or state["over"])
        assert (state["news"]["text"], state["gone"]) == ("A bot now plays for P2.", [False] * 3)
        await p2.look()
        assert (await p3.look())["seats"] == ["human"] * 3


@in_loop
async def test_the_host_can_be_replaced_too():
    clock = Clock()
    async with opened(ambush([1, 2], [5, 6]), clock=clock) as (room, (p1, p2, _)):
        clock.run(room, GONE_SECONDS, away=[0])
        assert (await p2.look())["host"] and (await p2.post("fill", seat=0)).status_code == 200
        assert (await p1.look())["host"] and not (await p2.look())["host"]


@in_loop
async def test_names_are_saved_and_must_not_mislead(tmp_path):
    match = dealt()
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    async with opened(match) as (_, (p1, p2, crowd)):
        assert (await p1.post("name", name="  Zoë \n <b> ")).status_code == 200
        for name in ("zoë <B>", "P1", "you", "x" * 17, "a\x1b[2J", "a\u202eb", "\u200b"):
            assert (await p2.post("name", name=name)).status_code == 422, name
        assert (await crowd.post("name", name="Cy")).status_code == 403
        assert (await crowd.look())["names"] == ["Zoë <b>", "P2"]
        assert Match.resume(tmp_path / "game.json").names == ("Zoë <b>", "P2")
        await p1.post("name", name="")
        assert "names" not in json.loads((tmp_path / "game.json").read_text())
