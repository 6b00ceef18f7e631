"""A game as a tree whose chance is explicit. Nodes never change, so states can share them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from rulesrun.adapters._decision import Decision
from rulesrun.adapters._encoding import Encoder
from rulesrun.adapters._recall import Recall, facts_of
from rulesrun.diagnostics import IllegalMove
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.runtime.faults import ChanceWanted
from rulesrun.engine.snapshot import Snapshot, lay_table
from rulesrun.engine.visibility import Sight
from rulesrun.text import seat_name

_FEWEST_LOTS = 100


def most_outcomes(compiled: Compiled) -> int:
    """Of one chance node. A `random` among more things than this takes several nodes."""
    return max(_FEWEST_LOTS, len(compiled.rules.faces), compiled.layout.card_count)


@dataclass(frozen=True)
class Pending:
    """A move, or the start of the game, that cannot be finished without more chance."""

    move: int | None
    tape: tuple[int, ...]
    wanted: int  # how many things the kernel is picking among
    faces: tuple[int, ...]  # the odds of each, if it is settling a card
    left: range  # those that are still in the running


@dataclass(frozen=True, eq=False)
class Node:
    decision: Decision  # at a chance node, the last one, closed
    recall: Recall
    steps_left: int
    pending: Pending | None = None
    children: dict[int, Node] = field(default_factory=dict)  # for whoever wants to remember them

    def __deepcopy__(self, memo: object) -> Node:
        return self

    def __reduce__(self) -> tuple[Callable[..., Node], tuple[object, ...]]:
        recall = self.recall.of_seats(range(self.decision.now.compiled.rules.seats))
        return Node, (self.decision, recall, self.steps_left, self.pending)

    @staticmethod
    def root(encoder: Encoder, max_steps: int) -> Node:
        """The encoder is of the undecided build: any other would read tallies that this one does not keep."""
        undecided = encoder.compiled
        table = Snapshot(undecided, lay_table(undecided, undecided.layout.opening))
        return Node(Decision(encoder, table, is_open=False), Recall(None), max_steps)._run(None, ())

    @cached_property
    def player(self) -> int | None:
        return self.decision.player

    @cached_property
    def is_terminal(self) -> bool:
        return self.pending is None and self.player is None

    @cached_property
    def outcomes(self) -> dict[int, float]:
        """The chance of each. A card's outcomes are its faces."""
        pending = self.pending
        if pending is None:
            return {}
        odds = pending.faces or [len(part) for part in self._parts(pending.left)]
        total = sum(odds)
        return {outcome: share / total for outcome, share in enumerate(odds) if share}

    def _parts(self, lots: range) -> list[range]:
        size = -(-len(lots) // most_outcomes(self.decision.now.compiled))
        return [lots[first : first + size] for first in range(0, len(lots), size)]

    def child(self, action: int) -> Node:
        if self.pending is not None:
            return self._after_chance(self.pending, action)
        following = self.decision.after(action)
        assert self.player is not None
        act = f"{self._question}\n> {self.decision.encoder.encoding.actions[action]}"
        recall, steps_left = Recall(self.recall, act=(self.player, act)), self.steps_left - 1
        if isinstance(following, Decision):
            return Node(replace(following, is_open=steps_left > 0), recall, steps_left)
        return Node(replace(self.decision, is_open=False), recall, steps_left)._run(following, ())

    def _after_chance(self, pending: Pending, outcome: int) -> Node:
        if outcome not in self.outcomes:
            raise IllegalMove(f"{outcome} is no outcome of this chance node")
        left = range(outcome, outcome + 1) if pending.faces else self._parts(pending.left)[outcome]
        if len(left) > 1:
            return Node(self.decision, self.recall, self.steps_left, replace(pending, left=left))
        return self._run(pending.move, (*pending.tape, pending.wanted, left[0]))

    def _run(self, move: int | None, tape: tuple[int, ...]) -> Node:
        now = self.decision.now
        try:
            now = now.run("start_game", 0, chance=tape) if move is None else now.after(move, tape)
        except ChanceWanted as wanted:
            count = len(wanted.odds)
            pending = Pending(move, tape, count, wanted.odds if wanted.of_card else (), range(count))
            return Node(self.decision, self.recall, self.steps_left, pending)
        decision = Decision(self.decision.encoder, replace(now, steps=()), is_open=self.steps_left > 0)
        return Node(decision, Recall(self.recall, now), self.steps_left)

    def resampled(self, seat: int, seed: int) -> Node:
        """A node that the seat cannot tell from this one. The other seats remember nothing in it."""
        decision = self.decision
        if self.player is None:
            raise IllegalMove("only a player's decision can be resampled")
        now = replace(decision.now.sample(seat, seed), remembered=(0, ()))
        decision = replace(decision, now=now) if seat == self.player else Decision(decision.encoder, now)
        return Node(decision, self.recall.of_seats(range(seat, seat + 1)), self.steps_left)

    @cached_property
    def _question(self) -> str:
        names = self.decision.encoder.encoding.actions
        return f"? {' | '.join(names[action] for action in self.decision.legal)}"

    def information(self, seat: int) -> str:
        return f"{seat_name(seat)}\n{self.recall.text(seat)}{self._question if seat == self.player else ''}"

    def view(self, seat: int) -> str:
        lines = [seat_name(seat), *_listed(self.decision.now.sight(1 << seat))]
        return "\n".join(lines + self._picking() if seat == self.player else lines)

    @cached_property
    def public_view(self) -> str:
        now = self.decision.now
        return "\n".join(_listed(now.sight(now.compiled.layout.everyone)))

    def private_view(self, seat: int) -> str:
        public = self.public_view.split("\n")
        return "\n".join(line for line in self.view(seat).split("\n") if line not in public)

    def _picking(self) -> list[str]:
        names = self.decision.encoder.encoding.actions
        return [*(f"> {names[action]}" for action in self.decision.picked), self._question]

    @cached_property
    def text(self) -> str:
        """Everything, for people. A card that no one has seen has no face yet."""
        now = self.decision.now
        pos = now.compiled.read(now.position)
        for card in pos.cards:
            card.known = not card.undecided
        lines = _listed(Sight(now.compiled, pos, 1))
        if self.pending is not None:
            lines.append(f"chance, after {list(self.pending.tape[1::2])}")
        elif self.player is not None:
            lines += [f"{seat_name(self.player)} to act", *self._picking()]
        return "\n".join(lines)


def _listed(sight: Sight) -> list[str]:
    return [f"{name} = {value}" for name, value in facts_of(sight).items()]
