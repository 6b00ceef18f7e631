"""An expression that depends on nothing but what is printed on one card becomes a table by face.

It is sound because the table is the expression's value on each face, no face may make it fault, and it may
call only defines that cost no steps. The card may be `none`, which is worked out as one more face.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from rulesrun import limits
from rulesrun.compiler.lower.queries import Queries, fused_body
from rulesrun.compiler.passes.costs import ORDERS
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Code, call, code
from rulesrun.language.model import nodes
from rulesrun.language.model.folding import ARITHMETIC, COMPARISONS
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import CARD, NONE, Kind

_MOST_FACES = 256  # with more, working out a table for each rule on each card would take too long
_WORTH_A_TABLE = (
    Operator.AND,
    Operator.OR,
    Operator.IF,
    Operator.IN,
    Operator.MIN,
    Operator.MAX,
    *ARITHMETIC,
)
_Column = list[int | Expr]  # by face, and last for `none`. A fault is the expression that is at fault


class Printed(NamedTuple):
    card: nodes.Read
    values: tuple[int, ...]  # by face
    of_none: int | Expr


class _NotPrinted(Exception):
    pass


def looked_up(scope: Queries, expr: Expr) -> Code | None:
    is_worth_it = isinstance(expr, nodes.Call) or (isinstance(expr, Op) and expr.operator in _WORTH_A_TABLE)
    if not is_worth_it or (found := printed(scope.program, expr)) is None:
        return None
    program, card = scope.program, scope.value(found.card)
    entry = "TABLE[face_of(CARD)]"
    if scope.may_be_none(found.card) and isinstance(found.of_none, Expr):
        card = call("present", card, program.site(found.of_none))
    elif scope.may_be_none(found.card) and isinstance(found.of_none, int):
        return code(
            f"X if CARD == NONE else {entry}", X=found.of_none, CARD=card, TABLE=program.table(found.values)
        )
    return code(entry, TABLE=program.table(found.values), CARD=card)


def printed(program: Program, expr: Expr) -> Printed | None:
    """None unless it reads one card, and only its face."""
    if len(program.rules.faces) > _MOST_FACES or expr.type.kind is Kind.CARD:
        return None
    printer = _Printer(program)
    try:
        *column, of_none = printer.column(expr, {})
    except _NotPrinted:
        return None
    values = tuple(each for each in column if isinstance(each, int))
    return Printed(printer.card, values, of_none) if printer.card and len(values) == len(column) else None


class _Printer:
    """Works an expression out on every face at once. A card's value is its face."""

    def __init__(self, program: Program) -> None:
        self.card: nodes.Read | None = None
        self._program = program
        self._faces = program.rules.faces

    def column(self, expr: Expr, bound: Mapping[nodes.Local, _Column]) -> _Column:
        faces = self._faces
        match expr:
            case _ if expr.type.depth:
                raise _NotPrinted
            case nodes.Const():
                return [expr.value] * (len(faces) + 1)
            case nodes.Read() if expr.local in bound:
                return bound[expr.local]
            case nodes.Read() if expr.type == CARD and (self.card or expr).local is expr.local:
                self.card = expr
                return [*range(len(faces)), NONE]
            case nodes.AttributeOf(attribute=attribute):
                return _mapped(
                    lambda at: faces[at].attributes[attribute.name], self._present(expr.card, bound)
                )
            case nodes.Has(faces=having):
                return _mapped(lambda at: at in having, self._present(expr.card, bound))
            case nodes.Call() if (body := fused_body(expr)) and not self._program.calls.callees(expr.define):
                args = [self.column(arg, bound) for arg in expr.args]
                values = self.column(body, dict(zip(expr.define.parameters, args, strict=True)))
                return _mapped(lambda *each: each[-1], *args, values)
            case Op(operator=Operator.NAME_OF):
                titles = self._program.constants["TITLES"]
                assert isinstance(titles, tuple)
                return _mapped(
                    lambda at: NONE if at == NONE else titles[at], self.column(expr.args[0], bound)
                )
            case Op() if all(arg.type.kind is not Kind.CARD for arg in expr.args):
                return self._operation(expr, bound)
        raise _NotPrinted

    def _present(self, expr: Expr, bound: Mapping[nodes.Local, _Column]) -> _Column:
        return [expr if value == NONE else value for value in self.column(expr, bound)]

    def _operation(self, op: Op, bound: Mapping[nodes.Local, _Column]) -> _Column:
        kind, args = op.operator, op.args

        def columns(exprs: Sequence[Expr]) -> list[_Column]:
            return [self.column(each, bound) for each in exprs]

        match kind, args:
            case Operator.AND | Operator.OR, _:
                goes_on = int(kind is Operator.AND)
                rows = zip(*columns(args), strict=True)
                return [next((each for each in row if each != goes_on), goes_on) for row in rows]
            case Operator.IF, _:
                rows = zip(*columns(args), strict=True)
                return [row[0] if isinstance(row[0], Expr) else row[1 if row[0] else 2] for row in rows]
            case Operator.NOT, _:
                return _mapped(lambda truth: not truth, *columns(args))
            case Operator.IN, [item, Op(operator=Operator.LIST, args=items)]:
                return _mapped(lambda wanted, *among: wanted in among, *columns([item, *items]))
            case Operator.MIN | Operator.MAX, [Op(operator=Operator.LIST, args=items)] if items:
                return _mapped(lambda *each: (min if kind is Operator.MIN else max)(each), *columns(items))
            case Operator.EQ | Operator.NE, _:
                return _mapped(COMPARISONS[kind], *columns(args))
            case _ if kind in ORDERS:
                return _mapped(COMPARISONS[kind], *(self._present(arg, bound) for arg in args))
            case _ if kind in ARITHMETIC:
                return _mapped(
                    lambda *each: _reckoned(kind, *each), *(self._present(arg, bound) for arg in args)
                )
        raise _NotPrinted


def _mapped(function: Callable[..., int], *columns: _Column) -> _Column:
    """The first fault among a face's operands is that face's result."""
    results: _Column = []
    for row in zip(*columns, strict=True):
        for each in row:
            if type(each) is not int:
                results.append(each)
                break
        else:
            results.append(int(function(*row)))
    return results


def _reckoned(kind: Operator, *numbers: int) -> int:
    if kind in (Operator.DIVIDE, Operator.REMAINDER) and not numbers[1]:
        raise _NotPrinted
    if abs(result := ARITHMETIC[kind](*numbers)) > limits.LARGEST_NUMBER:
        raise _NotPrinted
    return result
