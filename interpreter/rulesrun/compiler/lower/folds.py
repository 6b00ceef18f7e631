"""Expressions that boil a list down to one value. Each becomes a function with one loop in it."""

from rulesrun.compiler.lower.queries import Queries, Sink, is_op
from rulesrun.compiler.passes import Pass, straight
from rulesrun.compiler.templates import Code, Lines, as_code, call, code, do, lines, when
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import NONE, Kind, Type


def nothing(held: Type) -> int:
    """What a value of this type is when there is none to give: an empty list, false or `none`."""
    return 0 if held.depth or held.kind is Kind.TRUTH else NONE


def fold(scope: Queries, expr: Op) -> Code:
    return scope.program.helper(FOLDS[expr.operator](scope, expr))


def _size(scope: Queries, expr: Op) -> Lines:
    if scope.lies_ready(expr.args[0]):
        row = scope.row(expr.args[0])
        return row.setup + lines("return N", N=row.length)
    total = scope.program.local()

    def add(count: Code) -> Lines:
        return lines("N += COUNT", N=total, COUNT=count)

    counting = scope.each(expr.args[0], Sink(lambda item, flag: add(flag), add), brief=True)
    return lines("N = 0\nLOOP\nreturn N", N=total, LOOP=counting)


def _empty(scope: Queries, expr: Op) -> Lines:
    if scope.lies_ready(expr.args[0]):
        row = scope.row(expr.args[0])
        return row.setup + lines("return N == 0", N=row.length)
    return scope.each(
        expr.args[0], Sink(lambda item, flag: when([flag], lines("return 0"))), brief=True
    ) + lines("return 1")


def _any(scope: Queries, expr: Op) -> Lines:
    found = scope.each(
        expr.args[0],
        Sink(lambda item, flag: lines("if F & (X != 0):\n return 1", F=flag, X=item)),
        brief=True,
    )
    return found + lines("return 0")


def _all(scope: Queries, expr: Op) -> Lines:
    found = scope.each(
        expr.args[0],
        Sink(lambda item, flag: lines("if F & (X == 0):\n return 0", F=flag, X=item)),
        brief=True,
    )
    return found + lines("return 1")


def _sum(scope: Queries, expr: Op) -> Lines:
    total, site = scope.program.local(), scope.program.site(expr)

    def add(item: Code, flag: Code) -> Lines:
        return lines("N += present(X, SITE) * FLAG", N=total, X=item, SITE=site, FLAG=flag)

    adding = scope.each(expr.args[0], Sink(add), brief=True)
    return lines("N = 0\nLOOP\nreturn in_range(N, SITE)", N=total, LOOP=adding, SITE=site)


def _first(scope: Queries, expr: Op) -> Lines:
    found = scope.each(expr.args[0], lambda item: lines("return X", X=item), brief=True)
    return found + lines("return X", X=nothing(expr.type))


def _picked(scope: Queries, expr: Op) -> Lines:
    """FIRST, LAST and RANDOM."""
    if expr.operator is Operator.FIRST and not scope.lies_ready(expr.args[0]):
        return _first(scope, expr)
    row = scope.row(expr.args[0])
    setup, length = scope.hold(row.length)
    place = {Operator.FIRST: "0", Operator.LAST: "N - 1", Operator.RANDOM: "draw_lot(N)"}[expr.operator]
    item = row.at(code(place, N=length))
    return row.setup + setup + lines("return X if N > 0 else NO", X=item, N=length, NO=nothing(expr.type))


def _index(scope: Queries, expr: Op) -> Lines:
    row = scope.row(expr.args[0])
    place = call("offset_of", scope.present(expr.args[1]), row.length, scope.program.site(expr))
    return row.setup + lines("return X", X=row.at(place))


def _member(scope: Queries, expr: Op) -> Lines:
    item, items = expr.args
    setup, wanted = scope.hold(scope.value(item))
    if isinstance(items, Op) and is_op(items, Operator.CARDS):
        zone = scope.value(items.args[0])
        return setup + lines("return X != NONE and pos.cards[X].zone == ZONE", X=wanted, ZONE=zone)
    if is_op(items, Operator.RANGE):
        row = scope.row(items)
        test = lines("return X >= LOW and X < LOW + N", X=wanted, LOW=row.at(as_code(0)), N=row.length)
        return setup + row.setup + test

    def test_item(other: Code) -> Lines:
        return when([equal(wanted, other, item.type.depth)], lines("return 1"))

    return setup + scope.each(items, test_item, brief=True) + lines("return 0")


def equal(left: Code, right: Code, depth: int) -> Code:
    return code("compare_lists(A, B, D) == 0" if depth else "A == B", A=left, B=right, D=depth)


def _extreme(scope: Queries, expr: Op) -> Lines:
    program, items = scope.program, expr.args[0]
    query = items if isinstance(items, nodes.Query) and items.keys else None
    depths = [key.type.depth for key in query.keys] if query else [expr.type.depth]
    best, found, order = (program.local() for _ in range(3))
    best_keys = [program.local() for _ in depths]
    better = code("ORDER < 0" if expr.operator is Operator.MIN else "ORDER > 0", ORDER=order)

    def consider(item: Code, keys: list[Code]) -> Lines:
        if depths == [0]:
            setup, key = scope.hold(keys[0])
            beats = "KEY < BEST" if expr.operator is Operator.MIN else "KEY > BEST"
            taken = f"ORDER = (F == 0) | ({beats})\nF = 1\n"
            taken += "B = either(ORDER, X, B)\nBEST = either(ORDER, KEY, BEST)"
            return setup + lines(taken, ORDER=order, F=found, KEY=key, BEST=best_keys[0], B=best, X=item)
        body = lines("ORDER = 0", ORDER=order)
        take = lines("F = 1\nB = X", F=found, B=best, X=item)
        for key, best_key, depth in zip(keys, best_keys, depths, strict=True):
            setup, held = scope.hold(key)
            compared = "if ORDER == 0:\n ORDER = compare(KEY, BEST, D)"
            body += setup + lines(compared, ORDER=order, KEY=held, BEST=best_key, D=depth)
            take += lines("BEST = KEY", BEST=best_key, KEY=held)
        return body + when([code("not F or BETTER", F=found, BETTER=better)], take)

    if query is None:
        loop = scope.each(items, lambda item: consider(item, [item]), brief=True)
    else:
        result, keys = query.result, query.keys
        loop = scope.each_match(
            query, lambda inner: inner.feed(result, lambda item: consider(item, [*map(inner.value, keys)]))
        )
    start = [line for name in (found, *best_keys) for line in lines("N = 0", N=name)]
    return start + lines("B = NO\nLOOP\nreturn B", B=best, NO=nothing(expr.type), LOOP=loop)


def distinct(scope: Queries, items: Expr) -> Code:
    if Pass.STRAIGHT in scope.program.passes and (by_bits := straight.distinct(scope, items)):
        return by_bits

    def fill(start: str) -> Lines:
        def add_if_new(item: Code) -> Lines:
            is_new = code("not is_waiting(START, X, D)", START=start, X=item, D=items.type.depth - 1)
            return when([is_new], do("add_item", item))

        return scope.each(items, add_if_new, brief=True)

    return scope.collect(fill)


FOLDS = {
    Operator.SIZE: _size,
    Operator.EMPTY: _empty,
    Operator.ANY: _any,
    Operator.ALL: _all,
    Operator.SUM: _sum,
    Operator.FIRST: _picked,
    Operator.LAST: _picked,
    Operator.RANDOM: _picked,
    Operator.INDEX: _index,
    Operator.IN: _member,
    Operator.MIN: _extreme,
    Operator.MAX: _extreme,
}
