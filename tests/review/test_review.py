"""`rulesrun review`, on saves whose every figure is known."""

import json
import os
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import pytest

from released.using import FIXTURES, printed_json, run
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language import check
from rulesrun.reader import read_text
from rulesrun.review import reading
from rulesrun.table.shared import journal, saving
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import collection_text
from rulesrun.table.shared.stopwatch import Stopwatch
from table.tables import Clock, play
from table.test_feedback import kept
from table.test_terminal import session

DOCS = Path(__file__).parents[2] / "docs"
RACE = """\
format: 1
name: Race
players: 2
options: {goal_at: {default: 2, range: 1..9}}
attributes: {value: 1..6}
cards: [{name: "{value}", value: all}]
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
variables:
  steps: {per: player, start: 0}
phases:
  setup:
    do: |
      shuffle deck
      deal 1 from deck to each hand
    next: racing
  racing:
    actions:
      run:
        do: |
          steps += 1
          pass turn
      rest:
        do: pass turn
      leap:
        when: steps > 5
        do: steps += 2
win:
  - who: steps == goal_at
  - when: turns == 20
"""
P1_WINS = ("P1 run", "P2 rest", "P1 run")
P2_WINS = ("P1 rest", "P2 run", "P1 rest", "P2 run")


@cache
def rules(text=RACE, **options):
    return Compiled(check(read_text(text), None, options))


def race(*moves, seconds=2, seats=("human", "human"), compiled=None):
    """Each move takes so many seconds, or its own number of them."""
    match, clock = Match.deal(compiled or rules(), seats, seed=1), Clock()
    match.stopwatch = Stopwatch(clock)
    for at, move in enumerate(moves):
        match.stopwatch.ask(match.now.player)
        clock.time += seconds[at] if isinstance(seconds, list) else seconds
        play(match, move)
    return match


def saved(match):
    return kept(match).latest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(**saves):
    for name, save in saves.items():
        Path(f"{name}.json").write_text(json.dumps(saved(save) if isinstance(save, Match) else save))


def reviewed(*flags):
    return printed_json("review", ".", "--json", *(flags or ["--games", 0]))


def test_wins_lengths_and_ratings_leave_out_unfinished_games_and_breaks():
    first, second = race(*P1_WINS, seconds=20), race(*P2_WINS, seconds=[30, 30, 4000, 60])
    first.rate(0, 5), first.rate(1, 2), second.rate(1, 5)
    hand_in(a=first, b=second, c=race(*P1_WINS, seconds=1), d=race("P1 run", "P2 run"))
    [version] = reviewed()["versions"]
    assert [(each["players"], each["wins"]) for each in version["seats"]] == [(["P1"], 2), (["P2"], 1)]
    assert version["turns"] == {"count": 3, "min": 3, "median": 3, "max": 4}
    assert version["minutes"] == {"count": 3, "min": 0.05, "median": 1, "max": 2}
    assert version["ratings"] == {"count": 3, "mean": 4, "counts": [0, 1, 0, 0, 2]}
    answers = version["answers"]
    # Wilson's interval for 2 of 3 is 20.8% to 93.9%.
    assert (
        "Little about balance: after 3 finished games" in answers["trust"]
        and "21% to 94%" in answers["trust"]
    )
    assert "1 unfinished game is not counted" in answers["wins"] and "1 break of over 10" in answers["length"]


def test_people_are_told_from_bots_also_where_a_seat_changed_hands():
    seats = ("human", "random")
    changed = race("P1 run", "P2 run")
    changed.reseat(["greedy", "human"])
    hand_in(a=race(*P2_WINS, seats=seats), b=race(*P2_WINS, seats=seats), c=play(changed, "P1 run"))
    [version] = reviewed()["versions"]
    against = version["against_bots"]
    assert (against["games"], against["wins"], against["even_share"], against["bots"]) == (
        2,
        0,
        0.5,
        ["random"],
    )
    assert [(each["person"], each["bots"]) for each in version["games"][2]["players"]] == [
        (True, ["greedy"]),
        (True, []),
    ]
    assert version["actions"]["racing.rest"] == {"legal": 6, "chosen": 4}


def test_stalls_refusals_and_comments_come_with_commands_that_replay_to_them():
    match = race("P1 run", "P2 rest", "P1 rest", seconds=[2, 45, 3])
    session(match, "", "name Bo", "leap", "comment Why can I not leap?", "rest", "", "leap", "run")
    Path("my games.json").write_text(collection_text([saved(race("P1 run")), saved(match)]))
    [version] = reviewed()["versions"]
    [stall], [hurdle], [comment] = version["stalls"], version["refusals"], version["comments"]
    assert (stall["name"], stall["seconds"], stall["move"], stall["after"]) == ("Bo", 45, "Rest", 1)
    assert (hurdle["times"], hurdle["games"], hurdle["rule"]["code"]) == (2, 1, "steps > 5")
    assert (comment["name"], comment["turn"], comment["text"]) == ("Bo", 4, "Why can I not leap?")
    table = "\n".join(comment["saw"]["table"])
    assert re.search(r"P1  steps 1\n  hand  \(1 hidden\)\nP2 Bo \(you\)  steps 0\n  hand  \d", table)
    assert "P1 rests." in comment["saw"]["log"] and comment["saw"]["prompt"].startswith("Your turn")
    for place, shown in (
        (comment, table),
        (stall, "after 1 of 5 moves"),
        (hurdle["example"], "after 3 of 5"),
    ):
        assert shown in run(*shlex.split(place["replay"])[1:]).output


def test_versions_are_kept_apart_by_what_the_rules_say():
    relaid = "# A race\r\n" + RACE.replace("\n", "\r\n") + "examples: [{name: A, steps: [{asked: P1}]}]"
    versions = [rules(), rules(relaid), rules(goal_at=1), rules(RACE.replace("> 5", "> 4"), goal_at=1)]
    for day, compiled in enumerate(versions, 1):
        hand_in(
            **{
                f"{9 - day}": saved(race("P1 run", compiled=compiled))
                | {"began": f"2030-01-0{day}T10:00:00Z"}
            }
        )
    found = reviewed()["versions"]
    assert [(len(each["games"]), each["differs"]) for each in found] == [
        (2, []),
        (1, ["goal_at=1"]),
        (1, ["phases"]),
    ]
    assert found[0]["rules"] == found[1]["rules"] != found[2]["rules"]


def test_a_game_counts_once_however_it_is_handed_in_and_loses_no_comment():
    match = race("P1 rest")
    match.comment(0, "first")
    early = saved(match)
    forked = Match.from_saved(early, "early")
    forked.comment(1, "only in this copy")
    match.undo(0)
    play(match, *P1_WINS)
    hand_in(early=forked, late=match, again=match, twin=race(*P1_WINS))
    Path("both.json").write_text(collection_text([early, saved(match)]))
    review = reviewed()
    assert (review["games"], len(review["repeats"]), review["versions"][0]["finished"]) == (2, 4, 2)
    assert [each["text"] for each in review["versions"][0]["comments"]] == ["first", "only in this copy"]


def test_released_saves_are_reviewed_without_times_and_a_start_of_one_is_the_same_game():
    old = json.loads((FIXTURES / "saves/table-ambush.json").read_text())
    hand_in(whole=old, start=old | {"moves": old["moves"][:9]})
    review = reviewed()
    [version] = review["versions"]
    assert (review["games"], version["finished"], version["minutes"], version["thought"]) == (
        1,
        1,
        None,
        None,
    )
    assert version["answers"]["refusals"] == "1 game began before saves held refusals."


def test_bots_play_the_same_rules():
    hand_in(**{f"{number}": race(*["P1 rest", "P2 rest"] * 10) for number in range(2)})
    [version] = reviewed("--games", 300, "--bots", "random", "--jobs", 1)["versions"]
    Path("race.yaml").write_text(RACE)
    playtest = printed_json("playtest", "race.yaml", "--games", 300, "--jobs", 1, "--json")
    assert version["bots"]["turns"]["median"] == playtest["turns"]["median"]
    assert version["bots"]["seats"][0]["win_share"] == playtest["seats"][0]["win_share"]
    assert "Of people's games, 2 were longer." in version["answers"]["bots"]
    assert "People chose racing.run at 0 of 40 chances" in version["answers"]["bots"]


def test_damaged_saves_are_skipped_with_their_causes(monkeypatch):
    monkeypatch.setattr(reading, "MOST_MOVES", 10)
    monkeypatch.setattr(saving, "LARGEST_FILE", 20_000)
    good = saved(race(*P1_WINS))
    flown = [{"player": "P1", "move": "fly"}]
    damaged = {
        "moves": (good | {"moves": flown}, "damaged at move 1"),
        "undone": (
            good | {"comments": [{"player": "P1", "text": "x", "after": 0, "undone": flown}]},
            "undone move 1",
        ),
        "rules": (
            good | {"files": {"game.yaml": {"text": "format: 1\nzonez: {}"}}},
            "rules in this saved game",
        ),
        "options": (good | {"options": {"goal_at": [{}]}}, "damaged at its rules"),
        "long": (race(*["P1 rest", "P2 rest"] * 6), "more than 10 moves"),
        "large": (good | {"more": "x" * 20_000}, "more than 20,000 bytes"),
        "bots": (race(*P1_WINS, seats=("random", "random")), "no person made a move"),
        "other": ({"name": "a package"}, "not a saved game"),
        "mixed": ({"format": 1, "games": [good, 7]}, "mixed.json, game 2: this is not a saved game"),
    }
    hand_in(**{name: save for name, (save, _) in damaged.items()})
    os.mkfifo("pipe.json")
    Path(".hidden.json").write_text("{")
    ran = run("review", ".", "--games", 0, "--json")
    review = json.loads(ran.output)
    messages = {Path(each["file"]).stem: each["message"] for each in review["skipped"]}
    assert (ran.status, review["games"], messages.keys()) == (0, 1, {*damaged, "pipe"})
    assert all(
        cause in messages[name] and messages[name] in ran.errors for name, (_, cause) in damaged.items()
    )
    assert run("review", "moves.json").status == run("review", "missing.json").status == 2


def test_what_people_wrote_stays_text():
    match = race("P1 run")
    match.rename(1, "<i>Bo</i>")
    match.comment(1, hostile := "<script>alert(1)</script>\x1b[2J\u202e\nWho won?  {{ 7 * 7 }} \ud800")
    hand_in(**{"<b>\x1b": match})
    shown = run("review", ".", "--games", 0, "--html", "page.html").output
    page = Path("page.html").read_text("utf-8")
    assert "  > <script>alert(1)</script>\\x1b[2J\\u202e\n  > Who won?  {{ 7 * 7 }}" in shown
    assert "&lt;script&gt;alert(1)" in page and "&lt;i&gt;Bo" in page and "{{ 7 * 7 }}" in page
    assert not re.search("<script|<i>|<b>", page) and not re.search("[\x1b\u202e]", page + shown)
    assert reviewed()["versions"][0]["comments"][0]["text"] == hostile


def test_a_save_is_not_written_over():
    hand_in(game=race("P1 run"))
    before = Path("game.json").read_text()
    assert run("review", ".", "--html", "game.json").status == 2 and Path("game.json").read_text() == before


def test_the_manual_states_the_real_limits():
    text = (DOCS / "saved-games.md").read_text("utf-8") + (DOCS / "review.md").read_text("utf-8")
    for limit, noun in (
        (saving.LARGEST_FILE, "bytes"),
        (saving.MOST_GAMES, "games"),
        (reading.MOST_MOVES, "moves"),
        (journal.LONGEST_TEXT, "characters"),
        (journal.MOST_COMMENTS, "comments"),
        (journal.MOST_REFUSALS, "refusals"),
        (reading.BREAK_SECONDS // 60, "minutes"),
    ):
        assert f" {limit:,} {noun}" in text


def test_the_manuals_review_is_as_it_says(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    shutil.copy(FIXTURES / "saves/table-commented.json", "friday.json")
    block = (DOCS / "review.md").read_text("utf-8").split("```console\n")[1].split("```")[0]
    for command, *shown in (each.splitlines() for each in block.split("$ rulesrun ")[1:]):
        parts = re.split(r"\n?\.\.\.\n?", "\n".join(shown))
        assert re.match(".*".join(map(re.escape, parts)), run(*command.split()).output, re.DOTALL), command
