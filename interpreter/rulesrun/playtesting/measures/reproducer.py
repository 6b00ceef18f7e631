"""A game that broke down, as an example to paste into the ruleset."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from rulesrun.diagnostics import IllegalMove, RulesetError
from rulesrun.engine.decision import Asking, decision_in
from rulesrun.engine.examples import positions
from rulesrun.engine.examples.writing import Given, as_yaml, example_for, given_for
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.runtime.evaluate import evaluate
from rulesrun.engine.snapshot import Snapshot
from rulesrun.playtesting.figures import Example
from rulesrun.playtesting.plan import Plan
from rulesrun.playtesting.running.driver import Breakdown, Dealer
from rulesrun.playtesting.running.tallies import UNFINISHED

_SEEDS = 40  # tried, for a fault that chance has a part in
_SLOW_SEEDS = 4  # for an endless loop, each try of which may run to the limit
_MOST_STEPS = 40


def example_of(plan: Plan, breakdown: Breakdown) -> Example:
    """`position` is the last point between actions, and `example` goes on from it to the fault.

    `reproduces` says that the example was run and met the same fault.
    A position that does not load is left out.
    """
    compiled = plan.compiled
    start, picks = _last_landmark(plan, breakdown)
    if start is None and breakdown.decisions > len(picks):
        return no_example()
    position = None if start is None else given_for(compiled, compiled.read(start))
    now = Snapshot(compiled, start) if start else None
    moves = list(_written(plan, breakdown.game, now, picks))
    trial = _Trial(compiled, breakdown, position, moves)
    best = trial.run(0)
    most_seeds = _SLOW_SEEDS if breakdown.problem.code == "endless-loop" else _SEEDS
    for seed in range(1, _SEEDS):
        if best is not None and (best[0] or breakdown.outcome == UNFINISHED or seed > most_seeds):
            break
        found = trial.run(seed)
        best = found if found and (best is None or found[0]) else best
    if best is None or not (position or best[0]):
        return no_example()
    reproduces, seed, steps = best
    name = f"{breakdown.problem.code} in {compiled.rules.phases[breakdown.phase].name}"
    example = example_for(compiled, name, position, seed, steps or [("expect", "true")])
    return {"position": position, "example": as_yaml(example), "reproduces": reproduces}


def no_example() -> Example:
    return {"position": None, "example": None, "reproduces": False}


def _last_landmark(plan: Plan, breakdown: Breakdown) -> tuple[bytes | None, list[int]]:
    """The last position that `given` can state, and the moves after it."""
    picks = array("H", breakdown.picks).tolist()
    landmark: tuple[bytes | None, list[int]] = None, picks
    if len(picks) < breakdown.decisions:
        return landmark

    def follow(dealer: Dealer) -> int:
        nonlocal landmark
        made = dealer.moves_made
        decision = (
            decision_in(plan.compiled, dealer.machine.pos) if made >= len(picks) - _MOST_STEPS else None
        )
        if decision and decision.is_fresh:
            landmark = dealer.machine.save(), picks[made:]
        return picks[made]

    if picks:
        list(Dealer(replace(plan, max_moves=len(picks)), follow).play(breakdown.game, 1))
    return landmark if len(landmark[1]) <= _MOST_STEPS else (None, [])


def _written(plan: Plan, game: int, now: Snapshot | None, picks: Sequence[int]) -> Iterator[str]:
    with suppress(RulesetError):
        now = now or Snapshot.start(plan.compiled, plan.seed, game)
        for made, pick in enumerate(picks, 1):
            yield now.moves[pick].text
            now = now.after(pick) if made < len(picks) else now


class _Trial:
    def __init__(
        self, compiled: Compiled, breakdown: Breakdown, position: Given | None, moves: list[str]
    ) -> None:
        self._breakdown, self._moves = breakdown, moves
        self._entries = None if position is None else positions.as_entries(position)
        self._invariant = compiled.rules.invariants[breakdown.invariant] if breakdown.invariant >= 0 else None
        self._compiled = Compiled(compiled.ruleset, [self._invariant]) if self._invariant else compiled

    def run(self, seed: int) -> tuple[bool, int, list[tuple[str, str]]] | None:
        """Whether it meets the fault, the seed, and the steps taken. None if it does not load."""
        compiled, steps = self._compiled, list[tuple[str, str]]()
        try:
            now = (
                positions.position(compiled, self._entries, seed)
                if self._entries
                else Snapshot.start(compiled, seed)
            )
        except RulesetError as error:
            return (True, seed, steps) if self._entries is None and self._is_the_fault(error) else None
        try:
            while self._entries and now.asks(Asking.OFFER) and len(steps) < compiled.rules.seats:
                steps.append(("move", "pass"))
                now = now.after(len(now.moves) - 1)
            for move in self._moves:
                index = find_move(now, move)
                steps.append(("move", move))
                now = now.after(index)
            if self._invariant is None:
                return False, seed, steps
            steps.append(("expect", self._invariant.span.text))
            return not evaluate(compiled, now.position, 0, self._invariant), seed, steps
        except IllegalMove:
            return False, seed, steps
        except RulesetError as error:
            return self._is_the_fault(error), seed, steps

    def _is_the_fault(self, error: RulesetError) -> bool:
        found, wanted = error.diagnostics[0], self._breakdown.problem
        return (found.code, found.span.start) == (wanted.code, wanted.span.start)
