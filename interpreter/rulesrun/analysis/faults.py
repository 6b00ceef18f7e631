"""Whether an expression could fault: by overflow, or in a `tell`, on a face that the card only might have."""

from __future__ import annotations

import math
from collections.abc import Set

from rulesrun import limits
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import NONE
from rulesrun.language.model.walk import walk

_NEVER_FAULT = (
    *(Operator.EQ, Operator.NE, Operator.NOT, Operator.IN),
    *(Operator.LIST, Operator.NAME_OF, Operator.MIN, Operator.MAX),
)
_SUMS = (Operator.ADD, Operator.SUBTRACT)
_STOP_EARLY = (Operator.AND, Operator.OR, Operator.IF)
_ORDER = (Operator.LT, Operator.LE, Operator.GT, Operator.GE)
_DEEPEST = 8


def may_fault_on_a_face(tell: m.Tell, rules: m.Rules) -> bool:
    """False only if the question is sound on every face once it has been on the card's true one."""

    def is_sound(expr: m.Expr, varying: Set[m.Local], is_sure: bool, depth: int) -> bool:
        """`is_sure` says that the face has no say in whether `expr` is worked out."""
        if is_sure and not _reads(varying, expr):
            return True
        match expr:
            case m.Const() | m.Read() | m.VariableOf(holder=None):
                return True
            case m.AttributeOf(card=m.Read(local=card)) | m.Has(card=m.Read(local=card)):
                return card in varying
            case m.Op() if expr.operator in _NEVER_FAULT:
                return all(is_sound(arg, varying, is_sure, depth) for arg in expr.args)
            case m.Op() if expr.operator in _STOP_EARLY:
                return all(
                    is_sound(arg, varying, is_sure and not _reads(varying, *_guards(expr, at)), depth)
                    for at, arg in enumerate(expr.args)
                )
            case m.Op() if expr.operator in _ORDER or (expr.operator in _SUMS and cannot_overflow(expr)):
                return all(is_present(arg, varying, is_sure, depth) for arg in expr.args)
            case m.Call(define=define) if define.expression and not define.modifiers and depth < _DEEPEST:
                cards = set()
                for parameter, arg in zip(define.parameters, expr.args, strict=True):
                    if isinstance(arg, m.Read) and arg.local in varying:
                        cards.add(parameter)
                    elif _reads(varying, arg) or not is_sound(arg, varying, is_sure, depth):
                        return False
                return is_sound(define.expression, cards, is_sure, depth + 1)
        return False

    def is_present(expr: m.Expr, varying: Set[m.Local], is_sure: bool, depth: int) -> bool:
        if is_sure and not _reads(varying, expr):
            return True
        return _is_never_none(expr, rules, depth) and is_sound(expr, varying, is_sure, depth)

    return not is_sound(tell.question, {tell.card}, True, 0)


def cannot_overflow(expr: m.Expr) -> bool:
    return _largest(expr, 0) <= limits.LARGEST_NUMBER


def _largest(expr: m.Expr, depth: int) -> float:
    """How far from 0 a number could be, if it is not `none`."""
    match expr:
        case m.Const():
            return abs(expr.value)
        case m.AttributeOf(attribute=m.Attribute(values=values)):
            return max(map(abs, (values[0], values[-1]) if isinstance(values, range) else values), default=0)
        case m.Op(operator=Operator.SIZE, args=[m.Op(operator=Operator.CARDS)]):
            return limits.CARDS
        case m.Op(
            operator=Operator.SUM,
            args=[m.Query(clauses=[m.Clause(items=m.Op(operator=Operator.CARDS))]) as query],
        ):
            return limits.CARDS * _largest(query.result, depth)
        case m.Op() if expr.operator in _SUMS:
            return sum(_largest(arg, depth) for arg in expr.args)
    return max((_largest(each, depth + 1) for each in _sources(expr, depth)), default=math.inf)


def _is_never_none(expr: m.Expr, rules: m.Rules, depth: int) -> bool:
    match expr:
        case m.Const():
            return expr.value != NONE
        case m.AttributeOf(attribute=attribute):
            return all(face.attributes[attribute.name] != NONE for face in rules.faces)
        case m.Op() if expr.operator in _SUMS:
            return True
    sources = _sources(expr, depth)
    return bool(sources) and all(_is_never_none(each, rules, depth + 1) for each in sources)


def _sources(expr: m.Expr, depth: int) -> tuple[m.Expr, ...]:
    """The expressions of which this one's value is always one, if it is of that sort."""
    match expr:
        case m.Op(operator=Operator.IF):
            return expr.args[1:]
        case m.Op(operator=Operator.MIN | Operator.MAX, args=[m.Op(operator=Operator.LIST, args=items)]):
            return items
        case m.Call(define=define) if define.expression and not define.modifiers and depth < _DEEPEST:
            return (define.expression,)
    return ()


def _reads(names: Set[m.Local], *exprs: m.Expr) -> bool:
    return any(isinstance(part, m.Read) and part.local in names for part in walk(*exprs))


def _guards(choice: m.Op, at: int) -> tuple[m.Expr, ...]:
    """The arguments of an `and`, `or` or `if` that decide whether the one at this place is worked out."""
    return choice.args[: min(at, 1) if choice.operator is Operator.IF else at]
