"""A position at the table as an example."""

import random
from pathlib import Path

import pytest

from harness import game_of
from rulesrun import bundled
from rulesrun.cli import main
from rulesrun.engine.examples.run import run_examples
from rulesrun.engine.game import compiled_of
from rulesrun.reader import read_files, read_text
from rulesrun.table.example import NoExample, example_edit
from rulesrun.table.shared.match import Match
from table.tables import AMBUSH, ambush, dealt, game, play

TEXT = AMBUSH.read_text("utf-8")
DUEL = """\
format: 1
players: 2
attributes: {value: 1..6}
cards: [{name: "{value}", value: all, copies: 5}]
zones:
  deck: {seen_by: nobody}
  hand: {per: player, seen_by: owner}
variables:
  points: {per: player, start: 0}
phases:
  setup: {do: shuffle deck, next: play}
  play:
    actions:
      score:
        do: |
          points += 1
          pass turn
      roll:
        do: |
          points += random(1..1000)
          deal 1 from deck to hand
      turn: {do: reverse order}
      redeal:
        do: |
          shuffle deck
          deal 9 from deck to hand
          choose card from hand
          move card to deck
win:
  - {when: turns == 3, highest: points}
"""
OLD = "{name: Old, steps: [{asked: P1}]}"


def duel(*moves, seed=1, keeps_seed=False):
    match = play(
        Match.deal(compiled_of(game_of(DUEL.removeprefix("format: 1\n"))), ["human", "human"], seed), *moves
    )
    return match if keeps_seed else Match(match.history, match.seats)


def failures(text):
    return [problem.message for result in run_examples(read_text(text)) for problem in result.problems]


def test_a_position_lists_its_moves_and_passes_rulesrun_test(tmp_path, capsys):
    edit = example_edit(ambush([1, 9], [7], pile=[6]), TEXT, name='9 beats 6: "always" #1')
    text = edit.applied(TEXT)
    assert text.split("\n")[edit.line - 1].startswith("  - name: ")
    assert "      P1.hand: [1, 9]\n" in edit.text and "      - moves: [play 9, " in edit.text
    (tmp_path / "game.yaml").write_text(text, "utf-8")
    assert main(["test", str(tmp_path / "game.yaml")]) == 0 and "1 passed" in capsys.readouterr().out
    assert [result.name for result in run_examples(read_text(text))] == ['9 beats 6: "always" #1']


def test_an_example_fails_once_its_rule_is_changed():
    text = example_edit(duel("P1 score"), DUEL, last_move=True).applied(DUEL)
    assert "- move: score\n      - expect: P1.points == 1\n      - asked: P2\n" in text
    assert failures(text.replace("points += 1", "points += 2")) == ["'P1.points == 1' is not true"]


def test_luck_is_not_expected():
    edit = example_edit(duel("P1 roll", keeps_seed=True), DUEL, last_move=True)
    assert "expect: P1.hand.size == 1" in edit.text and "points ==" not in edit.text


def test_the_last_move_is_a_persons_though_a_bot_has_moved_since():
    match = duel("P1 score", "P2 score")
    match.reseat(["human", "random"])
    assert "expect: P1.points == 1" in example_edit(match, DUEL, last_move=True).text


def test_the_end_names_the_winners_and_a_second_example_gets_its_own_name():
    match = duel("P1 score", "P2 score", "P1 score")
    once = example_edit(match, DUEL).applied(DUEL)
    assert once.endswith("      - move: score\n      - winners: [P1]\n")
    assert example_edit(match, once).name == "How the game ends, 2"


@pytest.mark.parametrize(("move", "why"), [("P1 redeal", "Chance has had a part"), ("P1 turn", "")])
def test_what_given_cannot_state_is_reached_another_way_or_explained(move, why):
    assert failures(example_edit(duel(move, keeps_seed=True), DUEL).applied(DUEL)) == []
    if why:
        with pytest.raises(NoExample, match=why):
            example_edit(duel(move), DUEL)


@pytest.mark.parametrize(
    ("text", "last_move", "why"),
    [
        (DUEL, True, "No move of yours"),
        (DUEL.replace("pass turn", "pass tern"), False, "line 17 has an error"),
        (DUEL.replace("      turn: {do: reverse order}\n", ""), False, "changed since this game was dealt"),
    ],
)
def test_why_there_is_no_example(text, last_move, why):
    with pytest.raises(NoExample, match=why):
        example_edit(duel(), text, last_move=last_move)


@pytest.mark.parametrize(
    "text",
    [
        DUEL.rstrip(),
        "\ufeff" + DUEL.replace("\n", "\r\n"),
        f"---\n{DUEL}# the end\n...\n",
        f"{DUEL}examples:\n",
        f"{DUEL}examples: []  # none [yet]\n",
        f"{DUEL}examples: [\n  {OLD},\n]\n",
        f"examples:\n- {OLD}\n\n# The rules\n{DUEL}",
        f"examples:   # cafe\u0301\t\n    - {OLD}\n      # more to come\n{DUEL}",
        f"{DUEL}examples:\n  - name: Old\n    steps: [{{asked: P1}}]\n"
        "    about: |\n      - last\n      # words",
        "".join(f"  {line}\n" for line in DUEL.splitlines()),
    ],
)
def test_the_rest_of_the_file_is_left_as_it_is(text):
    edit = example_edit(duel(), text)
    new = edit.applied(text)
    assert new.replace(edit.text, "") == text
    results = run_examples(read_text(new))
    assert [(each.name, each.problems) for each in results[-1:]] == [(edit.name, [])]
    assert edit.name in new.splitlines()[edit.line - 1] and "# The rules\n\n" not in new
    assert ("\r\n" in text) == ("\r\n" in edit.text) and "\r" not in edit.text.replace("\r\n", "")


def test_players_and_options_are_those_of_the_table():
    match = dealt("spite", ["human"] * 3, stack_size=5)
    edit = example_edit(match, (bundled.RULESETS / "spite.yaml").read_text("utf-8"))
    assert "    players: 3\n    set: {stack_size: 5}\n" in edit.text


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_positions_of_every_game_become_examples(name):
    """Between moves, in the middle of one, and at the end; each as it stands and by its last move."""
    compiled, dice = compiled_of(game(name)), random.Random(1)
    match = Match.deal(compiled, ["human"] * compiled.rules.seats, seed=5)
    while not match.now.is_over and len(match.history) < 250:
        seat = dice.choice(match.now.deciders)
        match.play(seat, dice.randrange(len(match.now.asking(seat).moves)))
    history, document = match.history, compiled.ruleset.document
    within = [at for at, now in enumerate(history) if at and now.decision and now.decision.in_effect]
    text = Path(bundled.RULESETS, document.main).read_text("utf-8")
    for at, last_move in ((len(history) - 1, True), (dice.choice(within or range(len(history))), False)):
        while (
            last_move
            and history[at].decision
            and len(history[at].deciders) < history[at].pos.sealing.bit_count()
        ):
            at -= 1
        text = example_edit(Match(history[: at + 1], match.seats, 5), text, last_move=last_move).applied(text)
    results = run_examples(read_files({**document.files, document.main: text.encode()}, document.main))
    assert len(results) == len(compiled.rules.examples) + 2 and not any(each.problems for each in results)
