"""Works out an expression about a card for many cards at once, as sets of faces with a bit for each.

`reach` is always the faces of exactly those cards for which the plain code would work out a part. So a part
that does not read the card is worked out once if `reach` is not empty, and faults only if the plain code
would. Its steps are then charged again for each further card.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulesrun.compiler.lower.queries import COMPARED, Queries, is_brief
from rulesrun.compiler.passes.costs import ORDERS, is_free, is_harmless
from rulesrun.compiler.passes.face_tables import printed
from rulesrun.compiler.program import Site
from rulesrun.compiler.templates import Code, Lines, as_code, code, do, lines, when
from rulesrun.language.model import nodes
from rulesrun.language.model.folding import COMPARISONS
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import NONE, Kind
from rulesrun.language.model.walk import walk

Weigh = Callable[[Code], Code]  # how many cards a set of faces stands for
_MOST_PARTS = 200  # that are worked out, counting those of each define that is called
_MOST_PAIRS = 16  # of cases, in one comparison
_WIDEST = 256  # range of printed values that a table can be made for


class Unfit(Exception):
    """The expression cannot be worked out by sets."""


class Faces(NamedTuple):
    code: Code
    is_whole: bool = False  # it is all the faces that were started with, or none of them


class Case(NamedTuple):
    faces: Faces
    value: tuple[int, ...] | Code  # by face, or the same for all


@dataclass(frozen=True)
class Place:
    """Where an expression stands: its scope, and the names that the card has there."""

    scope: Queries
    cards: frozenset[nodes.Local]
    is_apart: bool = False  # the plain code has it in a function of its own


class FaceSets:
    """Adds to `out` the code that each set needs first.

    Without `weigh` nothing may cost steps. With `may_stop`, the plain code stops at the first card that gives
    some answer, so nothing may fault that the first card would not meet.
    """

    def __init__(self, scope: Queries, weigh: Weigh | None, may_stop: bool, is_trial: bool) -> None:
        self.out: Lines = []
        self.weigh = weigh
        self._scope, self._program = scope, scope.program
        self._may_stop, self._is_trial = may_stop, is_trial
        self._parts = 0

    def held(self, template: str, is_whole: bool = False, **holes: Code | int | str) -> Faces:
        setup, held = self._scope.hold(code(template, **holes))
        self.out += setup
        return Faces(held, is_whole)

    def holds(self, expr: Expr | None, reach: Faces, place: Place) -> Faces:
        """The faces of `reach` for which a condition is true."""
        if expr is None:
            return reach
        found = Faces(as_code(0), True)
        for faces, value in self.cases(expr, reach, place):
            if isinstance(value, tuple):
                found = self._with(found, self.among(faces, [bool(each) for each in value]))
            else:
                found = self._with(found, self.held("R if X else 0", faces.is_whole, R=faces.code, X=value))
        return found

    def cases(self, expr: Expr, reach: Faces, place: Place) -> list[Case]:
        """Shares out `reach` by where the value comes from."""
        self._parts += 1
        if self._parts > _MOST_PARTS or expr.type.depth:
            raise Unfit
        if isinstance(expr, nodes.Const):
            return [Case(reach, self._always(expr.value))]
        if not _reads(expr, place):
            return [Case(reach, self._once(expr, reach, place))]
        if found := printed(self._program, expr):
            return [Case(reach, found.values)]
        match expr:
            case Op(operator=Operator.IF, args=[condition, then, otherwise]):
                met = self.holds(condition, reach, place)
                return self.cases(then, met, place) + self.cases(otherwise, self._without(reach, met), place)
            case nodes.Call():
                return self._call(expr, reach, place)
            case Op() if expr.type.kind is Kind.TRUTH:
                met = self._truth(expr, reach, place)
                return [Case(met, self._always(1)), Case(self._without(reach, met), self._always(0))]
        raise Unfit

    def present(self, cases: Sequence[Case], expr: Expr) -> None:
        """Faults if any of the values is `none`."""
        for faces, value in cases:
            if isinstance(value, tuple) and NONE not in value:
                continue
            if isinstance(value, tuple):
                faces = self.among(faces, [each == NONE for each in value])
            if self._may_stop and not faces.is_whole:
                raise Unfit
            tests = [faces.code] if isinstance(value, tuple) else [code("X == NONE", X=value), faces.code]
            self.out += when(tests, do("fail", "FAULT_NONE_USED", self._program.site(expr)))

    def among(self, faces: Faces, is_kept: Sequence[bool]) -> Faces:
        if len(set(is_kept)) == 1:
            return faces if is_kept[0] else Faces(as_code(0), True)
        return self.held("R & KEPT", R=faces.code, KEPT=_bits(is_kept))

    def _truth(self, op: Op, reach: Faces, place: Place) -> Faces:
        match op.operator:
            case Operator.NOT:
                return self._without(reach, self.holds(op.args[0], reach, place))
            case Operator.AND:
                for arg in op.args:
                    reach = self.holds(arg, reach, place)
                return reach
            case Operator.OR:
                left = reach
                for arg in op.args:
                    left = self._without(left, self.holds(arg, left, place))
                return self._without(reach, left)
        if op.operator not in COMPARISONS:
            raise Unfit
        sides = []
        for arg in op.args:
            sides.append(self.cases(arg, reach, place))
            if op.operator in ORDERS:
                self.present(sides[-1], arg)
        if len(sides[0]) * len(sides[1]) > _MOST_PAIRS:
            raise Unfit
        met = Faces(as_code(0), True)
        for one in sides[0]:
            for other in sides[1]:
                met = self._with(met, self._compared(op.operator, one, other))
        return met

    def _compared(self, operator: Operator, one: Case, other: Case) -> Faces:
        is_whole = one.faces.is_whole and other.faces.is_whole
        both = self.held("A & B", is_whole, A=one.faces.code, B=other.faces.code)
        test, left, right = COMPARISONS[operator], one.value, other.value
        if isinstance(left, tuple):
            if isinstance(right, tuple):
                return self.among(both, list(map(test, left, right)))
            return self.held("R & MET", R=both.code, MET=self._meeting(left, test, right))
        if isinstance(right, tuple):
            return self.held("R & MET", R=both.code, MET=self._meeting(right, lambda a, b: test(b, a), left))
        return self.held(f"R if {COMPARED[operator]} else 0", is_whole, R=both.code, A=left, B=right)

    def _meeting(self, values: tuple[int, ...], test: Callable[[int, int], bool], number: Code) -> Code:
        """The faces whose value passes the test against the number, by a table over the printed range."""
        numbers = [each for each in values if each != NONE] or [0]
        low, high = min(numbers) - 1, max(numbers) + 1
        if high - low > _WIDEST:
            raise Unfit
        rows = [_bits([test(each, at) for each in values]) for at in [*range(low, high + 1), NONE]]
        entry = "TABLE[max(0, min(X - LOW, SPAN))]"
        if rows[-1] != rows[0]:
            entry = f"OF_NONE if X == NONE else {entry}"
        table = self._program.table(rows[:-1])
        return code(entry, TABLE=table, X=number, LOW=low, SPAN=high - low, OF_NONE=rows[-1])

    def _once(self, expr: Expr, reach: Faces, place: Place) -> Code:
        """The value of a part that does not read the card, or 0 if no card reaches it."""
        program, scope = self._program, place.scope
        is_guarded = not is_harmless(scope, expr)
        costs = not is_free(program, expr)
        if self._may_stop and is_guarded and not reach.is_whole:
            raise Unfit
        if costs and (self.weigh is None or program.calls.may_be_modified(expr)):
            raise Unfit
        name = program.local()
        if self._is_trial:
            return as_code(name)
        with program.apart(place.is_apart):
            body = lines("N = X", N=name, X=scope.value(expr))
        if costs:
            before = program.local()
            spent = code("BEFORE - work.steps", BEFORE=before)
            body = lines("B = work.steps", B=before) + body + self._charge(spent, reach, expr, done=1)
        self.out += lines("N = 0", N=name) + when([reach.code], body) if is_guarded else body
        return as_code(name)

    def _charge(self, steps: Code | int, reach: Faces, site: Site, done: int = 0) -> Lines:
        if self.weigh is None:
            raise Unfit
        owed = code("STEPS * (N - DONE)", STEPS=steps, N=self.weigh(reach.code), DONE=done)
        return do("spend", owed, self._program.site(site))

    def _call(self, expr: nodes.Call, reach: Faces, place: Place) -> list[Case]:
        define, calls = expr.define, self._program.calls
        if define.modifiers or define.column or calls.calls_itself(define):
            raise Unfit
        bound, cards = {}, set()
        for parameter, arg in zip(define.parameters, expr.args, strict=True):
            if isinstance(arg, nodes.Read) and arg.local in place.cards:
                cards.add(parameter)
            elif arg.type.depth or _reads(arg, place):
                raise Unfit
            else:
                bound[parameter] = self._once(arg, reach, place)
        if calls.callees(define):
            self.out += self._charge(1, reach, define)
        is_apart = place.is_apart or not (define.expression and is_brief(define.expression))
        inside = replace(place, scope=place.scope.child(bound), cards=frozenset(cards), is_apart=is_apart)
        cases, left = self._returns(define.body, reach, inside)
        if left is not None:
            raise Unfit
        return cases

    def _returns(self, block: nodes.Block, reach: Faces, place: Place) -> tuple[list[Case], Faces | None]:
        """What the block returns, and the faces that come to its end, if any can."""
        cases: list[Case] = []
        for statement in block:
            match statement:
                case nodes.Return(value=Expr() as value):
                    return cases + self.cases(value, reach, place), None
                case nodes.If():
                    met = self.holds(statement.condition, reach, place)
                    then, one = self._returns(statement.then, met, place)
                    otherwise, other = self._returns(statement.otherwise, self._without(reach, met), place)
                    cases += then + otherwise
                    if (left := self._with(one, other) if one and other else one or other) is None:
                        return cases, None
                    reach = left
                case _:
                    raise Unfit
        return cases, reach

    def _always(self, value: int) -> tuple[int, ...]:
        return (value,) * len(self._program.rules.faces)

    def _with(self, one: Faces, other: Faces) -> Faces:
        if isinstance(one.code, ast.Constant) or isinstance(other.code, ast.Constant):  # only 0 is ever one
            return other if isinstance(one.code, ast.Constant) else one
        return self.held("A | B", one.is_whole and other.is_whole, A=one.code, B=other.code)

    def _without(self, reach: Faces, some: Faces) -> Faces:
        return self.held("A ^ B", reach.is_whole and some.is_whole, A=reach.code, B=some.code)


def is_fit(
    scope: Queries, write: Callable[[FaceSets], Lines], weigh: Weigh | None = None, may_stop: bool = False
) -> bool:
    """Runs a trial, which writes no function of the ruleset's."""
    try:
        write(FaceSets(scope, weigh, may_stop, is_trial=True))
    except Unfit:
        return False
    return True


def by_sets(
    scope: Queries, write: Callable[[FaceSets], Lines], weigh: Weigh | None = None, may_stop: bool = False
) -> Lines | None:
    """The code that `write` adds and then gives, or None if it is unfit."""
    if not is_fit(scope, write, weigh, may_stop):
        return None
    sets = FaceSets(scope, weigh, may_stop, is_trial=False)
    last = write(sets)
    return sets.out + last


def _reads(expr: Expr, place: Place) -> bool:
    return any(isinstance(part, nodes.Read) and part.local in place.cards for part in walk(expr))


def _bits(truths: Sequence[bool]) -> int:
    return sum(truth << face for face, truth in enumerate(truths))
