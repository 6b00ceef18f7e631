"""Filters with no branch: each item is handed on with a flag, 0 or 1, that says whether it counts.

Which cards pass a test changes all the time, so a branch on it is often mispredicted. It is sound because
only what is harmless, by `costs`, is worked out for an item whose flag is 0, and such an item is never
`none`. The loops are those of the plain code, and so are their steps.
"""

import ast

from rulesrun.compiler.lower.queries import ALWAYS, Queries, Sink, cards_of
from rulesrun.compiler.passes import Pass
from rulesrun.compiler.passes.costs import is_harmless
from rulesrun.compiler.passes.face_tables import printed
from rulesrun.compiler.passes.zone_folds import tallied_zone
from rulesrun.compiler.templates import Code, Lines, call, code, do, lines, when
from rulesrun.kernel.abi.codes import SET_BITS
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import NONE, Kind

_FROM_ZERO = (Kind.CARD, Kind.ZONE, Kind.PLAYER)


def each(scope: Queries, expr: Expr, sink: Sink) -> Lines | None:
    program = scope.program
    match expr:
        case _ if not program.layout.card_count:
            return None
        case nodes.Query(keys=()):
            return _each_match(scope, expr, sink, 0)
        case Op(operator=Operator.SINGLE, args=[item]) if item.type.kind in _FROM_ZERO:
            setup, held = scope.hold(scope.value(item))
            more, some = scope.hold(code("max(X, 0)", X=held), never_none=True)
            last, flag = scope.hold(code("X != NONE", X=held))
            return setup + more + last + sink.under(some, flag)
        case Op(operator=Operator.CARDS) if sink.many:
            row = scope.row(expr)
            setup, length = scope.hold(row.length)
            program.loops += 1
            return row.setup + setup + do("spend", length, program.site(expr)) + sink.many(length)
        case Op(operator=Operator.CARDS) if sink.faces is not None and tallied_zone(program, expr):
            setup, zone = scope.hold(scope.value(expr.args[0]))
            cards = cards_of(zone)
            held = code("faces_in(Z) & SOME", Z=zone, SOME=sink.faces)
            return setup + when(
                [held], scope.loop(cards, expr, sink), do("spend", cards.length, program.site(expr))
            )
    return None


def distinct(scope: Queries, items: Expr) -> Code | None:
    """Where items have few values, those seen so far are a set. Each is charged for the plain search."""
    program = scope.program
    match items:
        case nodes.Query(result=nodes.AttributeOf(attribute=attribute)):
            printed_values = {face.attributes[attribute.name] for face in program.rules.faces} - {NONE}
            low, high = min(printed_values, default=0), max(printed_values, default=0)
        case _ if items.type.depth == 1 and items.type.kind in (Kind.ZONE, Kind.PLAYER):
            low, high = 0, max(len(program.layout.places), program.rules.seats)
        case _:
            return None
    if high - low + 1 >= SET_BITS:
        return None
    seen = program.local()

    def fill(start: str) -> Lines:
        def add_if_new(item: Code, flag: Code) -> Lines:
            return lines(
                "spend((scratch.waiting - START) * FLAG, 0)\n"
                "BIT = max(X - LOW + 1, 0)\n"
                "NEW = FLAG & ~(SEEN >> BIT)\n"
                "SEEN |= NEW << BIT\n"
                "add_item_if(X, NEW)",
                START=start,
                FLAG=flag,
                X=item,
                LOW=low,
                SEEN=seen,
                BIT=program.local(),
                NEW=program.local(),
            )

        return lines("SEEN = 0", SEEN=seen) + scope.each(items, Sink(add_if_new), brief=True)

    return scope.collect(fill)


def _each_match(scope: Queries, query: nodes.Query, sink: Sink, first: int) -> Lines:
    clause, result = query.clauses[first], query.result
    condition, is_last = clause.condition, first + 1 == len(query.clauses)
    if is_last and condition is None and isinstance(result, nodes.Read) and result.local is clause.item:
        return scope.each(clause.items, sink)

    def under(item: Code, flag: Code) -> Lines:
        inner = scope.child({clause.item: item})
        if is_last and (condition is None or _is_safe(inner, condition)):
            value = _sure_value(inner, result, condition)
            if value is not None:
                wanted = code("A & B", A=flag, B=_flag(inner, condition)) if condition else flag
                setup, wanted = ([], wanted) if wanted is ALWAYS else inner.hold(wanted)
                more, held = inner.hold(value, never_none=True)
                return setup + more + sink.under(held, wanted)
        tests = [flag] * (flag is not ALWAYS) + ([inner.value(condition)] if condition else [])
        return when(
            tests, inner.feed(result, sink) if is_last else _each_match(inner, query, sink, first + 1)
        )

    found = printed(scope.program, condition) if condition else None
    is_by_face = found is not None and found.card.local is clause.item
    faces = (
        sum(bool(value) << face for face, value in enumerate(found.values)) if found and is_by_face else None
    )
    return scope.each(clause.items, Sink(under, faces=faces))


def _is_safe(scope: Queries, expr: Expr) -> bool:
    if isinstance(expr, Op) and expr.operator in (Operator.AND, Operator.OR, Operator.NOT):
        return all(_is_safe(scope, arg) for arg in expr.args)
    if is_harmless(scope, expr):
        return True
    found = printed(scope.program, expr)
    return found is not None and not scope.may_be_none(found.card)


def _sure_value(scope: Queries, result: Expr, condition: Expr | None) -> Code | None:
    """The query's result, if it is safe to work out for any item and is never `none`."""
    match result, condition:
        case (
            Op(operator=Operator.LAST, args=[Op(operator=Operator.CARDS, args=[nodes.Read() as pile])]),
            Op(
                operator=Operator.NOT,
                args=[
                    Op(
                        operator=Operator.EMPTY,
                        args=[Op(operator=Operator.CARDS, args=[nodes.Read() as same])],
                    )
                ],
            ),
        ) if pile.local is same.local and not scope.may_be_none(pile):
            return call("some_top", scope.value(pile))
    return scope.value(result) if _is_safe(scope, result) and not scope.may_be_none(result) else None


def _flag(scope: Queries, condition: Expr) -> Code:
    is_table = Pass.FACE_TABLES in scope.program.passes and printed(scope.program, condition)
    if is_table or not (isinstance(condition, Op) and condition.operator in (Operator.AND, Operator.OR)):
        return code("X != 0", X=scope.value(condition))
    joined, *rest = (_flag(scope, arg) for arg in condition.args)
    for flag in rest:
        joined = ast.BinOp(joined, ast.BitAnd() if condition.operator is Operator.AND else ast.BitOr(), flag)
    return joined
