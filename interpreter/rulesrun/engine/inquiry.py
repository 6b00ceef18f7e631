"""Works out a ruleset's own expressions with one audience's knowledge alone.

They are run on a copy of the position from which all that the audience does not know has been wiped. Its
unknown cards are left undecided, so the kernel shows when one is read, and there is then no answer.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from rulesrun.compiler.lower.questions import Question, add_questions
from rulesrun.engine.runtime import builds
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.runtime.instances import deep_recursion
from rulesrun.engine.runtime.records import QueryMachine
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE

Given = Mapping[nodes.Local, Any]  # as the kernel has them: cards are tokens, and lists are tuples


class Running(NamedTuple):
    """An effect that is under way."""

    rule: nodes.Action | nodes.Trigger | nodes.Define
    me: int
    given: Given  # its locals, which may owe something to secrets


class _Answering(NamedTuple):
    compiled: Compiled  # its positions are those of the game's own
    questions: dict[nodes.Expr, Question]


_ANSWERING: WeakKeyDictionary[Compiled, _Answering] = WeakKeyDictionary()


def _answering(compiled: Compiled) -> _Answering:
    if compiled not in _ANSWERING:
        own = Compiled(compiled.ruleset, undecided=True, cpython=compiled.cpython, revision=compiled.revision)
        with deep_recursion():
            _ANSWERING.setdefault(compiled, _Answering(own, add_questions(own.program)))
    return _ANSWERING[compiled]


def prepare(compiled: Compiled) -> None:
    """Compiles now what the first inquiry would."""
    _answering(compiled).compiled.executable(builds.QUESTIONS)


class Inquiry:
    def __init__(self, now: Snapshot, audience: int) -> None:
        self.now = now
        self.sight = now.sight(audience)

    def value(self, expr: nodes.Expr, me: int, given: Given) -> Any:
        """As the kernel has it. None if it reads what the audience does not know, or has no value here."""
        if isinstance(expr, nodes.Const):
            return expr.value
        if isinstance(expr, nodes.Read):
            return given.get(expr.local)
        question = _answering(self.now.compiled).questions.get(expr)
        if question is None or any(given.get(local) is None for local in question.locals):
            return None
        machine, cells = self._machine(), [0]
        inquiry = machine.inquiry
        inquiry.picks = _packed(tuple(given[local] for local in question.locals), cells)
        inquiry.subject, inquiry.seat, inquiry.top = question.number, me, len(cells)
        machine.scratch.cells[: len(cells)] = cells
        # A card that is read stops the kernel, unless only one face is left for it, and then it changes.
        if not machine.run("ask_question") or machine.save() != self._wiped:
            return None
        return machine.unpacked(inquiry.answer, expr.type.depth)

    def choice(self) -> nodes.Choose | None:
        """The `choose` that the game waits at, with parts that `value` can work out. None at a `slip`."""
        program = _answering(self.now.compiled).compiled.program
        # Two lowerings of one ruleset ask the same questions in the same order, but may number them apart.
        place = list(self.now.compiled.program.questions).index(self.now.pos.question)
        site = program.sites[list(program.questions)[place]]
        return site if isinstance(site, nodes.Choose) else None

    def running(self) -> list[Running]:
        """The effect that waits, then those that called it, as far as an action or a trigger."""
        program = _answering(self.now.compiled).compiled.program
        rules: dict[int, nodes.Action | nodes.Trigger | nodes.Define] = dict(enumerate(program.rules.actions))
        rules |= {routine.number: rule for rule, routine in program.rule_routines.items()}
        pos, found = self._machine().pos, []
        for depth in reversed(range(pos.depth)):
            frame = pos.frames[depth]
            if rule := rules.get(frame.routine):
                found.append(Running(rule, pos.active if frame.me == NONE else frame.me, self.locals(depth)))
                if not isinstance(rule, nodes.Define):
                    break
        return found

    def locals(self, depth: int | None = None) -> Given:
        """Those of the effect that waits, or of the one so deep in the stack. They may hold secrets."""
        pos = self._machine().pos
        frame = pos.frames[pos.depth - 1 if depth is None else depth]

        def recalled(value: int, depth: int) -> Any:
            items = pos.kept[value + 1 : value + 1 + pos.kept[value]] if depth else ()
            return tuple(recalled(item, depth - 1) for item in items) if depth else value

        slots = _answering(self.now.compiled).compiled.program.routines[frame.routine].slots
        return {local: recalled(frame.slots[at], local.type.depth) for local, at in slots.items()}

    def _machine(self) -> QueryMachine:
        machine = _answering(self.now.compiled).compiled.machine(builds.QUESTIONS)
        machine.load(self._wiped)
        return machine

    @cached_property
    def _wiped(self) -> bytes:
        compiled, sight = self.now.compiled, self.sight
        pos, faces, wiped = compiled.read(self.now.position), len(compiled.rules.faces), 0
        for zone in range(len(compiled.layout.places) + 1):
            pile = pos.zones[zone]
            tokens = pile.cards[: pile.size]
            unknown = [token for token in tokens if not sight.knows(token)]
            if unknown and zone < len(compiled.layout.places) and not sight.is_ordered(zone):
                # Its true order would tell of the faces. With the unknown first, no search gets past them.
                tokens = sorted(sight.tokens(zone), key=sight.knows)
                pile.cards[: pile.size] = tokens
            for token in tokens if unknown else ():
                if not sight.knows(token):
                    pos.cards[token].face, pos.cards[token].undecided = wiped % faces, 1
                    wiped += 1
        for cell in range(len(pos.knowers)):
            if not sight.knows_variable(cell):
                pos.variables[cell] = compiled.layout.variable_cells[cell].start
            pos.knowers[cell] = sight.knows_variable(cell)
        return compiled.written(pos, self.now.position)


def _packed(value: Any, cells: list[int]) -> int:
    """Adds a list to what goes into scratch space, and gives its place there. Any other value is itself."""
    if not isinstance(value, tuple):
        return int(value)
    items = [_packed(item, cells) for item in value]
    cells += [len(items), *items]
    return len(cells) - len(items) - 1
