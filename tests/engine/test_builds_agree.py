"""A ruleset meets the same faults at the same move in a playtest and in a `State`."""

import pytest

import rulesrun
from harness import game_of
from rulesrun.engine.game import compiled_of
from rulesrun.engine.saved import replay, to_saved
from rulesrun.engine.state import snapshot_of

GAME = """
players: 3
attributes: {{n: 0..4}}
cards:
  - {{name: "C{{n}}", n: 0..4, copies: {copies}, abilities: [{ability}]}}
zones:
  deck: {{seen_by: nobody}}
  pile: {{seen_by: everyone}}
variables: {{x: 0}}
abilities:
  plain: {{about: Nothing.}}
  feed: {{after: c enters pile, do: x += 1}}
actions:
  save: {{during: window, do: x += 1}}
  never: {{during: play, when: x < 0, do: offer(window)}}
phases:
  play:
    actions:
      go:
        do: |
          {lines}
          pass turn
win: [{{when: turns == 1}}]
"""


def game(*lines, copies=10, ability="plain"):
    return game_of(GAME.format(lines="\n          ".join(lines), copies=copies, ability=ability))


def faults(loaded):
    """In a playtest, and in a `State`."""
    found = [each["code"] for each in rulesrun.playtest(loaded, 1).to_dict()["findings"]]
    try:
        loaded.start().apply("go")
    except rulesrun.RulesetError as error:
        return found, [each.code for each in error.diagnostics]
    return found, []


@pytest.mark.parametrize(
    ("lines", "codes"),
    [
        (["for i in 1..21000:", "  move deck to pile", "  move pile to deck"], []),
        (["for i in 1..41000:", "  move deck to pile", "  move pile to deck"], ["endless-loop"]),
        (["for i in 1..19000: shuffle deck"], []),
        (["for i in 1..21000: shuffle deck"], ["endless-loop"]),
        (["for i in 1..50000:", "  for c in deck: x = 1"], []),
        (["tell 4 // c.n > 1 for c in deck.bottom"], ["division-by-zero"]),
    ],
)
def test_the_same_faults(lines, codes):
    assert faults(game(*lines)) == (codes, codes)


def test_triggers_that_wait_are_not_nested():
    state = game("move deck to pile", copies=7, ability="feed").start()
    state.apply("go")
    assert state.value("x") == 35 * 35


def test_too_many_waiting_are_called_that():
    assert faults(game("move deck to pile", copies=70, ability="feed")) == (["too-many-triggers"],) * 2


@pytest.mark.parametrize(
    ("question", "may_fault"),
    [
        ("c.n == x", False),
        ("c.n > pile.size + 1", False),
        ("pile is not empty and c.n == pile.top.n", False),
        ("(c.n == pile.top.n if x == 1 else c.n == deck.top.n)", False),
        ("pile.size + min(c.n, 3) <= 31", False),
        ("x + c.n <= 31", True),
        ("c.n == 0 and pile.top.n == 1", True),
        ("x == 0 and c.n == 0 and pile.top.n == 1", True),
        ("(x == 1 if c.n == 0 else pile.top.n == 1)", True),
    ],
)
def test_faces_are_tried_in_random_games_only_where_one_could_fault(question, may_fault):
    assert compiled_of(game(f"tell {question} for c in deck")).program.tells_may_fault is may_fault


@pytest.mark.parametrize("name", ["hearts", "oh_hell", "euchre", "spades", "scarto", "cribbage"])
def test_what_a_play_tells_needs_no_faces_tried_in_random_games(name):
    """Trying them makes these playtests three times slower."""
    assert not compiled_of(rulesrun.load(name)).program.tells_may_fault


def test_nobody_who_is_out_is_offered_anything_but_in_a_game_that_was_saved_so():
    state = game("eliminate P2", "offer(window, everyone - [P1])").start()
    state.apply("go")
    assert state.player == 2
    saved = to_saved(snapshot_of(state))
    del saved["revision"]
    saved["moves"].append({"player": "P2", "move": "save"})
    *_, end = replay(saved, "old.json")
    assert end.is_over
    assert to_saved(end)["revision"] == 1
