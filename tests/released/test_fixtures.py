"""The rulesets, saved games and policies of a release go on working. The files in `fixtures` never change.

A ruleset there that names a bundled library gets the library as it ships today, as a user's ruleset does.
Each saved game that has a ruleset's name was played with it from seed 1. Scripts made the comments and times.
"""

import json
import re
import shlex
import shutil

import pytest

import rulesrun
from released import facts
from released.using import FIXTURES, run

RULESETS = sorted((FIXTURES / "rulesets").glob("*.yaml"))
SAVES = sorted((FIXTURES / "saves").glob("*.json"))
# Between them these use every bundled library and a card table.
_QUICK = ("builder", "gin_rummy", "hearts", "holdem", "table-palace-unfinished")


def _cases(paths):
    return [pytest.param(p, id=p.stem, marks=[pytest.mark.slow] * (p.stem not in _QUICK)) for p in paths]


@pytest.mark.parametrize("path", RULESETS, ids=lambda path: path.stem)
def test_the_ruleset_loads(path):
    saved = json.loads((FIXTURES / "saves" / f"{path.stem}.json").read_bytes())
    assert saved["files"][path.name]["text"].encode() == path.read_bytes(), "a fixture has been edited"
    game = rulesrun.load(path)
    assert (game.players, game.options) == (saved["players"], saved["options"])


@pytest.mark.parametrize("path", _cases(RULESETS))
def test_the_ruleset_passes_its_examples(path):
    ran = run("test", path)
    assert ran.status == 0, ran.output
    assert re.search(r"\b[1-9]\d* passed", ran.output)


@pytest.mark.slow
@pytest.mark.parametrize("path", RULESETS, ids=lambda path: path.stem)
def test_the_ruleset_plays_as_it_did(path):
    assert [str(each) for each in rulesrun.lint(path, quick=True) if each.severity == "error"] == []
    state = rulesrun.load(path).start(1)
    for move in json.loads((FIXTURES / "saves" / f"{path.stem}.json").read_bytes())["moves"]:
        state.apply(move["move"], seat=int(move["player"][1:]) - 1)
    ending = {"over": state.is_over, "phase": state.phase, "winners": state.winners, "payoffs": state.payoffs}
    assert {f"{key}: {json.dumps(v)}" for key, v in ending.items()} <= facts.recorded(f"saves/{path.stem}")


@pytest.mark.parametrize("name", ["gin_rummy", "hearts", "holdem"])
def test_a_copy_of_a_released_library_loads(name, tmp_path):
    folder = shutil.copytree(FIXTURES / "rulesets", tmp_path / "rulesets")
    path = folder / f"{name}.yaml"
    text = path.read_text("utf-8")
    names = re.search(r"^use: \[(.*)\]", text, re.M)[1]
    path.write_text(text.replace(f"[{names}]", "[" + re.sub(r"\w+", r"lib/\g<0>.yaml", names) + "]"), "utf-8")
    assert rulesrun.load(path).options == rulesrun.load(FIXTURES / "rulesets" / path.name).options


@pytest.mark.parametrize("path", _cases(SAVES))
def test_the_saved_game_replays(path):
    ran = run("replay", path)
    assert ran.status == 0, ran.errors
    [winners] = [fact for fact in facts.recorded(f"saves/{path.stem}") if fact.startswith("winners: ")]
    result = ran.output.splitlines()[-1]
    assert all(f"P{seat + 1}" in result for seat in json.loads(winners.removeprefix("winners: "))), result


def test_the_collection_keeps_its_comments_times_and_ratings():
    ran = run("review", FIXTURES / "collections/evening.json", "--games", 0, "--json")
    [version] = json.loads(ran.output)["versions"]
    games, comments = version["games"], version["comments"]
    assert [(game["outcome"], game["minutes"], game["players"][0]["rating"]) for game in games] == [
        ("won", 0.88, 4),
        ("unfinished", 0.07, None),
    ]
    assert [(each["text"], each["when"], each["after"]) for each in comments] == [
        ("What is knocking for?", "undone", 0),
        ("I should have drawn", "hindsight", 2),
        ("I must go", "playing", 1),
    ]
    assert all(run(*shlex.split(each["replay"])[1:]).status == 0 for each in comments)


@pytest.mark.parametrize(
    ("name", "rival", "figure", "least"),
    [("spite", "greedy", "win_share", 0.8), ("fireworks", None, "mean_payoff", 17)],
)
def test_the_policy_still_plays_well(name, rival, figure, least):
    """An untrained one seldom wins the first, and scores nothing in the second."""
    bot = f"learned:{FIXTURES / 'policies' / name}.npz"
    report = rulesrun.playtest(FIXTURES / "rulesets" / f"{name}.yaml", 80, [bot, rival or bot], jobs=1)
    assert report.to_dict()["seats"][0][figure] > least
