"""Comments, ratings, refusals and times, as tables keep them."""

import json
import sys
from types import SimpleNamespace

import pytest

from rulesrun.cli import main
from rulesrun.diagnostics import UsageError
from rulesrun.table.shared.journal import MOST_COMMENTS, MOST_REFUSALS, Moment
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import SaveFailed, SaveFile, collection_text
from table.tables import Clock, ambush, dealt, in_loop, opened, play
from table.test_saves import SAVES
from table.test_terminal import session
from table.test_time import showdown


class Memory:
    """Keeps the latest save of each game, as the page of an exported game does."""

    def __init__(self):
        self.games, self.is_full = {}, False

    def write(self, saved):
        if self.is_full:
            raise SaveFailed("the disk is full")
        self.games[saved["id"]] = self.latest = json.loads(json.dumps(saved))

    def following(self):
        return self


def kept(match):
    match.keep_in(memory := Memory())
    return memory


def quiet(seats=("human", "human")):
    """A deal of Ambush in which nobody holds a card to interrupt with."""
    deals = (dealt(seats=seats, seed=seed) for seed in range(100))
    return next(match for match in deals if not {"Trap", "Veto"} & hands_in(match))


def hands_in(match):
    sight = match.now.sight(0)
    return {
        card.name
        for name, zone in match.compiled.zone_numbers.items()
        if "hand" in name
        for card in sight.zone(zone)
    }


def to_the_end(match):
    while not match.now.is_over:
        match.play(match.now.player, 0)
    return match


def replayed(saved, tmp_path, capsys, *flags):
    (tmp_path / "game.json").write_text(json.dumps(saved))
    assert main(["replay", str(tmp_path / "game.json"), *flags]) == 0
    return capsys.readouterr().out


@in_loop
async def test_a_comment_stays_with_its_moment_while_play_goes_on_and_nobody_else_hears_of_it():
    memory = kept(match := quiet())
    async with opened(match) as (_, (p1, p2, crowd)):
        await p1.move("knock")
        ticket = (await p2.look())["ticket"]
        await p1.move("pass")
        before = [await each.look(afresh=True) for each in (p1, crowd)]
        assert (await p2.post("comment", ticket=ticket, text=" I hold a 9\r\nand more ")).json() == {}
        assert [await each.look(afresh=True) for each in (p1, crowd)] == before
        assert (await crowd.about_turn("comment", text="hello")).status_code == 403
    assert memory.latest["comments"] == [{"player": "P2", "text": "I hold a 9\nand more", "after": 1}]


@in_loop
async def test_comments_and_ratings_that_will_not_do():
    memory = kept(match := quiet())
    async with opened(match) as (_, (p1, p2, _)):
        for status, what, message in [
            (422, "comment", {"text": " \n "}),
            (422, "comment", {"text": "x" * 1001}),
            (400, "comment", {"text": "looking ahead", "moment": 0}),
            (409, "rate", {"rating": 3}),
        ]:
            assert (await p1.about_turn(what, **message)).status_code == status
        assert (await p1.post("comment", ticket=99, text="when?")).status_code == 409
        memory.is_full = True
        assert (await p1.about_turn("comment", text="lost")).status_code == 507
        memory.is_full, match.file = False, None
        for _ in range(MOST_COMMENTS):
            match.comment(0, "again")
        assert (await p1.about_turn("comment", text="one more")).status_code == 422
        assert (await p2.about_turn("comment", text="mine")).status_code == 200
    assert {each.text for each in match.journal.comments} == {"again", "mine"}


@in_loop
async def test_a_rating_and_a_late_comment_go_to_their_own_game_after_a_restart():
    memory = kept(match := to_the_end(quiet()))
    async with opened(match) as (room, (p1, p2, _)):
        end = await p2.look()
        assert (await p1.about_turn("rate", rating=6)).status_code == 422
        await p1.about_turn("rate", rating=2)
        await p1.about_turn("rate", rating=4)
        assert [(await each.look())["rating"] for each in (p1, p2)] == [4, None]
        await p1.post("restart", deal=end["deal"])
        await p2.post("rate", ticket=end["ticket"], rating=5)
        await p2.post("comment", ticket=end["ticket"], text="here I went wrong", moment=1)
        first, second = memory.games[match.journal.id], memory.games[room.match.journal.id]
    assert first["ratings"] == {"P1": 4, "P2": 5} and not {"ratings", "comments"} & second.keys()
    assert first["comments"] == [{"player": "P2", "text": "here I went wrong", "after": 1, "hindsight": True}]


@in_loop
async def test_times_run_from_when_a_person_is_asked_and_stop_while_nobody_is_there():
    memory, clock = kept(match := quiet(("human", "random"))), Clock()
    async with opened(match, clock=clock) as (room, (p1, _)):
        clock.run(room, 500, away=[0])
        await p1.look()
        clock.run(room, 7)
        await p1.move("knock")
        clock.run(room, 2)
        await p1.about_turn("undo")
        clock.run(room, 3)
        await p1.move("pass")
        await p1.until(lambda _: len(match.history) > 2)
    mine, bots, *_ = memory.latest["moves"]
    assert mine == {"player": "P1", "move": "pass", "seconds": 12, "thought": 3}
    assert (bots["bot"], "thought" in bots) == ("random", False)


@in_loop
async def test_a_refusal_is_kept_once_with_its_rule_and_is_answered_though_the_disk_is_full():
    match = ambush([1, 9], [7], pile=[6])
    async with opened(match) as (_, (p1, p2, _)):
        await p1.move("play 1")
        await p1.about_turn("why", clicks=["card 1@P1.hand:1"], action="play")
        await p2.about_turn("why", clicks=["zone deck"])
    [refusal] = match.journal.refusals
    assert "1 is lower than 6" in refusal.text and "card.value >= pile.top.value" in refusal.rule.code
    memory = kept(match := quiet())
    memory.is_full = True
    async with opened(match) as (_, (p1, *_)):
        assert (await p1.move("fly")).status_code == 422
        memory.is_full = False
        await p1.move("knock")
    assert "no action is called 'fly'" in memory.latest["refusals"][0]["text"]


@in_loop
async def test_a_comment_on_a_held_picture_replays_to_that_picture(tmp_path, capsys):
    memory = kept(match := showdown("reveal P2.hand", 'pause "Showdown"'))
    async with opened(match, pace=1) as (_, (p1, p2, _)):
        [card] = (await p2.look())["zones"]["P2.hand"]
        await p1.move("go")
        await p1.about_turn("comment", text="what a hand")
    assert f"hand  {card['name']}\n" in replayed(memory.latest, tmp_path, capsys, "--comment", "1")
    assert "hand  (1 hidden)" in replayed(memory.latest, tmp_path, capsys, "--seat", "P1")


def test_comments_keep_their_moments_through_undoing_and_resuming(tmp_path, capsys):
    match = quiet()
    match.keep_in(SaveFile.new(path := tmp_path / "first.json"))
    for text in ("at one", "at two"):
        play(match, "P1 knock").comment(0, text)
    match.undo(0)
    match = Match.resume(path)
    match.undo(0)
    play(match, "P1 pass").comment(1, "my turn")
    saved = json.loads(path.read_text())
    assert [(each["after"], len(each.get("undone", ()))) for each in saved["comments"]] == [
        (0, 1),
        (0, 2),
        (1, 0),
    ]
    for number, seen in enumerate(("knocks 1\n", "knocks 2\n", "Your turn"), 1):
        assert seen in replayed(saved, tmp_path, capsys, "--comment", str(number))
    assert "my turn" not in replayed(saved, tmp_path, capsys, "--seat", "P1")


def test_a_comment_during_a_setup_that_runs_ahead_shows_the_cards_already_placed(tmp_path, capsys):
    memory = kept(match := dealt("palace"))
    said = session(match, "", "1", "1", "comment which next?")
    table = said[said.rindex("Table") :].partition("\n\n")[0]
    assert table in replayed(memory.latest, tmp_path, capsys, "--comment", "1")


def test_the_terminal_takes_comments_and_ratings_and_forgets_what_was_typed(monkeypatch):
    cleared = []
    monkeypatch.setitem(sys.modules, "readline", SimpleNamespace(clear_history=lambda: cleared.append(1)))
    match = ambush([1, 9], [9], pile=[6])
    typed = [
        "",
        "play 1",
        "comment",
        "so low",
        "play 9",
        "",
        "/comment Easy",
        "play 9",
        "1",
        "rate 4, fun",
        "comment dull",
        "",
    ]
    said = session(match, *typed)
    assert [(each.seat, each.text, each.moment) for each in match.journal.comments] == [
        (0, "so low", Moment(0)),
        (1, "Easy", Moment(1)),
        (0, "fun", Moment(2)),
        (1, "dull", Moment(2)),
    ]
    assert match.journal.ratings == {0: 4} and "That is not kept." in said
    assert len(cleared) == 2 and "so low" not in said.split("Pass the keyboard")[2]
    assert [each.text for each in match.journal.refusals] and all(
        each.thought is not None for each in match.journal.timings
    )


def test_an_older_save_is_carried_on_with_who_played_and_no_made_up_times():
    old = json.loads((SAVES / "builder-unfinished.json").read_text()) | {"mine": [1]}
    memory = kept(match := Match.from_saved(old, "old"))
    match.play(match.now.player, 0)
    *before, last = memory.latest["moves"]
    assert [{key: move[key] for key in move if key != "bot"} for move in before] == old["moves"]
    assert "seconds" in last and "began" not in memory.latest and memory.latest["mine"] == [1]
    assert all(move.get("bot", "human") == old["seats"][int(move["player"][1]) - 1] for move in before)


REMARK = {"player": "P1", "text": "x", "after": 0}


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"comments": "mine"}, "'comments' must be a list"),
        ({"comments": [REMARK | {"after": 2}]}, "in number 1 of its 'comments', 'after' must be"),
        ({"comments": [REMARK | {"player": "P3"}]}, "no player 'P3'"),
        ({"comments": [REMARK | {"text": "x" * 1001}]}, "at most 1,000 characters"),
        ({"comments": [REMARK | {"ahead": [1]}]}, "'ahead'"),
        ({"refusals": [REMARK | {"rule": 3}]}, "'file' must be text"),
        ({"refusals": [REMARK] * (MOST_REFUSALS + 1)}, "P1 has more than 500"),
        ({"ratings": {"P1": True}}, "'ratings'"),
        ({"began": "yesterday"}, "'began'"),
        ({"moves": [{"player": "P1", "move": "knock", "seconds": float("nan")}]}, "'seconds'"),
    ],
)
def test_a_damaged_journal_is_named(change, complaint):
    saved = kept(play(quiet(), "P1 knock")).latest
    with pytest.raises(UsageError, match=f"^here: this saved game is damaged: .*{complaint}"):
        Match.from_saved(saved | change, "here")


def test_a_collection_is_replayed_whole_or_by_game_and_holds_no_links(tmp_path, capsys):
    saves = [kept(match).latest | {"links": {"P1": "a" * 22}} for match in (to_the_end(quiet()), quiet())]
    text = collection_text(saves)
    assert "links" not in text
    whole = replayed(json.loads(text), tmp_path, capsys)
    assert "Game 2 of 2" in whole and "wins." in whole and whole.endswith("The game is not over.\n")
    part = replayed(json.loads(text), tmp_path, capsys, "--game", "1", "--at", "1", "--seat", "P2")
    assert "Your turn" in part and "That is after 1 of " in part and "hidden)" in part
    for words, complaint in [
        (["replay", "--game", "3"], "holds 2 games"),
        (["replay", "--at", "0"], "choose one with --game"),
        (["replay", "--game", "2", "--at", "1"], "--at takes 0 to 0"),
        (["replay", "--game", "2", "--comment", "1"], "has 0 comments"),
        (["play", "--resume"], "is a collection"),
    ]:
        assert main([*words, str(tmp_path / "game.json")]) == 2 and complaint in capsys.readouterr().err
