"""One moment of a game, which never changes. A `State` is a handle on the latest one."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rulesrun.diagnostics import IllegalMove, RulesetError
from rulesrun.engine.decision import Asking, Decision, Outcome, decision_in, outcome_in, shared_payoffs
from rulesrun.engine.events import Transfer
from rulesrun.engine.hearing import events_in, said_in, transfers_in
from rulesrun.engine.moves.write import Form, Picked, form_of, write_moves
from rulesrun.engine.narration import Line, line_of
from rulesrun.engine.pieces import Move
from rulesrun.engine.runtime import builds
from rulesrun.engine.runtime.compiled import Compiled, seed_words
from rulesrun.engine.runtime.faults import ChanceWanted, WrongChance, fault_of
from rulesrun.engine.runtime.records import StateMachine, first_items
from rulesrun.engine.visibility import Sight, audience_of
from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.text import seat_name

if TYPE_CHECKING:
    from rulesrun.kernel.abi.position import Position

Chance = Sequence[int]  # as on the kernel's tape
_SAMPLE_TRIES = 50


@dataclass(frozen=True)
class Step:
    """A move, or the start of the game, and all that came of it before the next decision."""

    player: int | None
    move: str
    events: bytes
    chance: tuple[int, ...]
    _lines: dict[int, tuple[Line, ...]] = field(default_factory=dict, compare=False, repr=False)

    def lines(self, compiled: Compiled, audience: int) -> tuple[Line, ...]:
        if audience not in self._lines:
            self._lines[audience] = tuple(map(line_of, events_in(compiled, self.events, audience)))
        return self._lines[audience]

    def transfers(self, compiled: Compiled) -> list[Transfer]:
        return list(transfers_in(compiled, self.events))


@dataclass(frozen=True)
class Snapshot:
    compiled: Compiled
    position: bytes
    steps: tuple[Step, ...] = ()
    is_whole: bool = False  # `steps` go back to the usual start, so the game can be saved
    # A sample has no past but the log of the seat that it was drawn for.
    remembered: tuple[int, tuple[Line, ...]] = (0, ())

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (self.compiled, self.position, self.steps, self.is_whole, self.remembered)

    def __deepcopy__(self, memo: object) -> Snapshot:
        return self

    @staticmethod
    def start(compiled: Compiled, seed: int, game: int = 1, chance: Chance | None = None) -> Snapshot:
        """Game number `game` of the playtest with this seed; with `chance`, the one that it tells of."""
        table = lay_table(compiled, compiled.layout.opening)
        return Snapshot(compiled, table, is_whole=True).run("start_game", seed, game, chance)

    @cached_property
    def pos(self) -> Position:
        return self.compiled.read(self.position)

    @property
    def phase(self) -> nodes.Phase:
        return self.compiled.rules.phases[int(self.pos.phase)]

    @property
    def is_over(self) -> bool:
        return bool(self.pos.asking == codes.GAME_OVER)

    @property
    def player(self) -> int | None:
        return None if self.is_over else self.pos.chooser

    @property
    def deciders(self) -> list[int]:
        """Who may move now. In a `together` phase that is everyone who has yet to."""
        return list(self.decision.deciders) if self.decision else []

    @cached_property
    def decision(self) -> Decision | None:
        decision = decision_in(self.compiled, self.pos)
        if decision is None or not decision.has_figures:
            return decision
        machine = self.loaded(None)
        self._run(machine, "show_moves")
        asking = said_in(self.compiled, machine, codes.EVENT_ASKING, self.pos.chooser)
        return replace(decision, prompt=line_of(asking).text, asking=asking.parts)

    @property
    def outcome(self) -> Outcome | None:
        return outcome_in(self.compiled, self.pos)

    def asks(self, *kinds: Asking) -> bool:
        return self.decision is not None and self.decision.kind in kinds

    @property
    def winners(self) -> list[int]:
        return list(self.compiled.layout.seats_in(self.pos.winners))

    @property
    def payoffs(self) -> list[float]:
        if self.compiled.rules.payoff is None:
            return shared_payoffs(self.compiled, self.pos.winners)
        return [float(payoff) for payoff in self.pos.payoffs]

    def sight(self, audience: int) -> Sight:
        return Sight(self.compiled, self.pos, audience)

    def log(self, audience: int) -> list[Line]:
        """What has happened. A `pause` is only for a table, so it is left out."""
        told_to, remembered = self.remembered
        past = list(remembered) if audience & ~told_to == 0 else []
        lines = (line for step in self.steps for line in step.lines(self.compiled, audience))
        return past + [line for line in lines if line.kind != "pause"]

    def asking(self, seat: int) -> Snapshot:
        """The same moment, with the decision put to `seat`, who must be one of `deciders`."""
        if seat == self.player:
            return self
        if seat not in self.deciders:
            raise IllegalMove(
                "the game is over" if self.is_over else f"{seat_name(seat)} has no decision to make now"
            )
        return self.edited(chooser=seat)

    def edited(self, **fields: int) -> Snapshot:
        pos = self.compiled.read(self.position)
        for name, value in fields.items():
            setattr(pos, name, value)
        return replace(self, position=self.compiled.written(pos, self.position))

    @cached_property
    def menu(self) -> list[Picked]:
        """The legal moves of `player`, in the kernel's order."""
        if self.is_over:
            return []
        machine = self.loaded(None)
        self._run(machine, "show_moves")
        forms: dict[int, Form] = {}
        menu = []
        for move in machine.menu.moves[: machine.menu.count]:
            if move.action not in forms:
                forms[move.action] = form_of(self.compiled, move.action, self.pos.question)
            form = forms[move.action]
            picks = zip(move.picks, form.picks, strict=False)
            menu.append(
                Picked(form, tuple(machine.unpacked(value, held.depth) for value, (_, held) in picks))
            )
        return menu

    @cached_property
    def moves(self) -> list[Move]:
        seat = self.player
        return [] if seat is None else write_moves(self.sight(1 << seat), seat, self.menu)

    def after(self, index: int, chance: Chance | None = None) -> Snapshot:
        """The moment of the next decision, once move number `index` has been made."""
        move = self.moves[index]
        machine = self.loaded(chance)
        machine.step.move = index
        try:
            return self._following(machine, "make_move", move.player, move.text)
        except RulesetError as error:
            made = f", after {seat_name(move.player)}'s move '{move}'"
            raise RulesetError(
                replace(each, message=each.message + made) for each in error.diagnostics
            ) from None

    def run(self, entry: str, seed: int, game: int = 1, chance: Chance | None = None) -> Snapshot:
        """Starts the game with one of the entries that seed it."""
        machine = self.loaded(chance)
        machine.step.seed_low, machine.step.seed_high = seed_words(seed)
        machine.step.game = game
        return self._following(machine, entry, None, "")

    def sample(self, seat: int, seed: int) -> Snapshot:
        machine = self.loaded(None)
        machine.step.seed_low, machine.step.seed_high = seed_words(seed)
        machine.step.seat = seat
        if not any(map(machine.run, ["make_sample", *["sample_again"] * _SAMPLE_TRIES])):
            raise RulesetError([fault_of(self.compiled, machine)])
        audience = audience_of(self.compiled, seat)
        return Snapshot(self.compiled, machine.save(), remembered=(audience, tuple(self.log(audience))))

    def loaded(self, chance: Chance | None) -> StateMachine:
        """This thread's machine, at this position and with an empty log."""
        machine = self.compiled.machine(builds.STATE)
        machine.load(self.position)
        machine.work.tracking = 1
        machine.log.count = 0
        tape = machine.tape
        tape.at = tape.size = 0
        tape.mode = codes.TAPE_RECORDING
        if chance is not None or self.compiled.undecided:
            if len(chance or ()) > len(tape.cells):
                raise WrongChance
            tape.mode, tape.size = codes.TAPE_PLAYING, len(chance or ())
            tape.cells[: tape.size] = list(chance or ())
        return machine

    def _run(self, machine: StateMachine, entry: str) -> None:
        if machine.run(entry) and machine.pos.asking != codes.GAME_STUCK:
            return
        fault, tape = machine.work.fault % codes.FAULTS, machine.tape
        if fault == codes.FAULT_TAPE_ENDED:
            raise ChanceWanted(tuple(tape.odds) if tape.weighted else (1,) * tape.wanted, bool(tape.weighted))
        if fault == codes.FAULT_BAD_TAPE:
            raise WrongChance
        raise RulesetError([fault_of(self.compiled, machine)])

    def _following(self, machine: StateMachine, entry: str, player: int | None, move: str) -> Snapshot:
        self._run(machine, entry)
        tape, log = machine.tape, machine.log
        if tape.mode == codes.TAPE_PLAYING and tape.at < tape.size:
            raise WrongChance
        events = first_items(log.events, log.count)
        chance = tuple(array("i", first_items(tape.cells, tape.size)))
        return replace(self, position=machine.save(), steps=(*self.steps, Step(player, move, events, chance)))


def lay_table(compiled: Compiled, piles: Sequence[Sequence[int]]) -> bytes:
    """The position before the first phase, with these faces in each zone from the bottom."""
    machine = compiled.machine(builds.STATE)
    machine.load(compiled.arranged(piles))
    machine.work.tracking = 1
    machine.run("lay_table")
    return machine.save()
