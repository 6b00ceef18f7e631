"""The opening of a real game, chosen to teach from. The same ruleset always gives the same one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.bots import Bot, GreedyBot
from rulesrun.engine.decision import Asking
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot

_SEEDS = range(1, 9)
_SURVEYED = 90  # decisions watched, to tell the usual turn from what only opens the game
_MOST_MOVES = 10  # told of from the first usual turn on
_FEWEST_MOVES = 3

# A move with all that it led to, such as a choice or a response, or a round of choices made in secret.
# It starts with the position before the move, and ends with the one after.
Go = Sequence[Snapshot]


@dataclass(frozen=True)
class Example:
    seed: int
    seat: int  # who has the first usual turn. The reader sits there
    prelude: Sequence[Go]  # what is decided before that, such as bids
    turn: Sequence[Go]
    replies: Sequence[Go]  # the rest of the round

    @property
    def start(self) -> Snapshot:
        return (self.prelude or self.turn)[0][0]


def example_of(compiled: Compiled) -> Example | None:
    """None if no game comes to a decision that can be made."""
    usual: set[str] = set()
    found: list[Example] = []
    for seed in _SEEDS:
        usual = usual or _usual_phases(list(islice(_goes(compiled, seed), _SURVEYED)))
        found += filter(None, [_example(compiled, seed, usual)])
    return max(found, key=_teaches, default=None)


def _goes(compiled: Compiled, seed: int) -> Iterator[Go]:
    """A game between greedy bots who never interrupt, as far as its end or its first fault."""
    with suppress(RulesetError):
        bots = [Bot(GreedyBot(), seed, seat=seat) for seat in range(compiled.rules.seats)]
        go = [_uninterrupted(Snapshot.start(compiled, seed))]
        while (seat := go[-1].player) is not None and len(go) <= _SURVEYED:
            go.append(now := go[-1].after(bots[seat].pick(go[-1])))
            now = _uninterrupted(now)
            if now.decision is None or now.decision.is_fresh:
                yield go
                go = [now]


def _uninterrupted(now: Snapshot) -> Snapshot:
    """The position once everyone has passed up their chance to interrupt, which moves no card."""
    while now.decision and now.decision.kind is Asking.OFFER and not now.decision.in_effect:
        now = now.after(next(index for index, move in enumerate(now.menu) if move.form.is_pass))
    return now


def _usual_phases(goes: Sequence[Go]) -> set[str]:
    """The phases that come round turn after turn."""
    turns = defaultdict(set)
    for go in goes:
        if not go[0].asks(Asking.CHOICE):
            turns[go[0].phase.name].add(go[0].pos.turns)
    most = max(map(len, turns.values()), default=0)
    return {phase for phase, some in turns.items() if 2 * len(some) > most}


def _example(compiled: Compiled, seed: int, usual: set[str]) -> Example | None:
    prelude: list[Go] = []
    told: list[Go] = []
    for go in islice(_goes(compiled, seed), _SURVEYED):
        is_usual = told or not usual or (go[0].phase.name in usual and not go[0].asks(Asking.CHOICE))
        (told if is_usual else prelude).append(go)
        if told and _is_enough(told):
            break
    if not told or (seat := told[0][0].player) is None:
        return None
    changes = (at for at, (last, go) in enumerate(pairwise(told), 1) if _is_new_turn(last, go))
    end = next(changes, len(told))
    return Example(seed, seat, prelude, told[:end], told[end:])


def _is_new_turn(last: Go, go: Go) -> bool:
    is_sealed = last[0].asks(Asking.SEALED) or go[0].asks(Asking.SEALED)
    return is_sealed or go[0].pos.turns != last[0].pos.turns or go[0].player != last[0].player


def _is_enough(told: Sequence[Go]) -> bool:
    """Everyone has had a turn, or it is getting long."""
    first, last = told[0][0], told[-1][-1]
    seats = first.compiled.rules.seats
    moves = sum(len(go[0].deciders) for go in told)
    if seats == 1 or (last.pos.turns == first.pos.turns and all(go[0].asks(Asking.SEALED) for go in told)):
        return moves > _FEWEST_MOVES
    return moves >= _MOST_MOVES or (moves >= _FEWEST_MOVES and last.pos.turns - first.pos.turns >= seats)


def _teaches(example: Example) -> tuple[int, ...]:
    """Best is a game that goes on, with several kinds of move in the reader's turn, and then in others'."""

    def kinds(goes: Sequence[Go]) -> int:
        return len({now.steps[-1].move.partition(" ")[0] for go in goes for now in go[1:]})

    every = [*example.turn, *example.replies]
    return not every[-1][-1].is_over, min(kinds(example.turn), 3), kinds(every), -len(example.prelude)
