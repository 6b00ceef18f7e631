"""Rules that break down in play are reported at their line, with the phase and the move."""

import pytest

import rulesrun
from engine.small_table import small_state

RULES = """
      ping: {next: pong}
      pong: {next: ping}
      nowhere:
        next: main if n == 5
      jam:
        actions:
          never: {when: n == 5}
      crowd:
        actions:
          all_of_them: {choose: {x: 1..200, y: 1..200}}
    define:
      down(x): down(x + 1)
      again(): |
        n += 1
        again()
      wide(x): 0 if x == 0 else wide(x - 1) + wide(x - 1)
"""


@pytest.mark.parametrize("cpython", [False, True])
@pytest.mark.parametrize(
    ("do", "code", "at"),
    [
        ("n = pile.top.rank", "none-value", "pile.top"),
        ("n = max(c.rank for c in pile) + 1", "none-value", "max(c.rank for c in pile)"),
        ("move deck.top to row[n + 3]", "index-out-of-range", "row[n + 3]"),
        ("n = 1 // n", "division-by-zero", "1 // n"),
        ("n = (n + 65536) * 65536", "overflow", "(n + 65536) * 65536"),
        ("n = down(0)", "too-deep", "down"),
        ("again()", "too-deep", "again()"),
        ("n = sum(x % 2 for x in 1..2000000000)", "endless-loop", "1..2000000000"),
        ("goto nowhere", "stuck", "nowhere"),
        ("goto jam", "stuck", "jam"),
        ("goto crowd", "too-many-moves", "all_of_them"),
    ],
)
def test_a_fault_is_placed_and_changes_nothing(do, code, at, cpython):
    state = small_state(do=do, rules=RULES, cpython=cpython)
    before = state.view(0)
    with pytest.raises(rulesrun.RulesetError) as error:
        state.apply("go")
    [fault] = error.value.diagnostics
    assert fault.code == code
    assert fault.span.text.startswith(at)
    assert "phase '" in fault.message and "move 'go'" in fault.message
    assert state.view(0) == before
    state.apply("wait")


def fault_in(do):
    with pytest.raises(rulesrun.RulesetError) as error:
        small_state(do=do, rules=RULES).apply("go")
    return error.value.diagnostics[0]


def test_a_loop_that_never_ends_is_stopped():
    fault = fault_in("while n == 0:\n  trace = count(c for c in deck if c.rank > 2)")
    assert (fault.code, fault.span.text[:12]) == ("endless-loop", "while n == 0")
    assert fault_in("n = wide(60)").code == "endless-loop"


def test_a_loop_of_phases_is_reported_with_both_lines():
    fault = fault_in("goto ping")
    assert fault.code == "endless-loop"
    assert f"'ping' (line {fault.line}), 'pong' (line {fault.line + 1})" in fault.message


def test_a_long_chain_of_phases_finishes():
    chain = "".join(f"  step{n}: {{do: n += 1, next: step{n + 1}}}\n" for n in range(200))
    state = small_state(do="goto step0", rules=chain + "  step200: {next: main}\ngoal: n")
    state.apply("go")
    assert (state.value("n"), state.phase) == (200, "main")


@pytest.mark.parametrize("bot", ["greedy", "search:200"])
def test_a_bot_outlives_a_fault_in_a_game_that_it_only_imagines(bot):
    state = small_state(do="n = 1 // (deck.top.rank - 3)\ndone = true", rules="goal: n")
    assert rulesrun.bot(bot).choose(state) in state.moves()
