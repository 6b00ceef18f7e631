"""Lists as loops. A query feeds its consumer directly, and is built only when it has to be held."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rulesrun import limits
from rulesrun.compiler.program import Program, Site
from rulesrun.compiler.templates import Code, Lines, as_code, call, code, do, lines, when
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import NONE
from rulesrun.language.model.walk import walk

Consumer = Callable[[Code], Lines]
_MOST_PARTS = 4  # of a joined list, for the consumer to be written once for each
MOST_FUSED = 4  # defines inside defines
_MOST_COPIED = 24  # parts of a define that is written out at each call, where more is known of its arguments
ALWAYS = as_code(1)
COMPARED = {
    Operator.EQ: "A == B",
    Operator.NE: "A != B",
    Operator.LT: "A < B",
    Operator.LE: "A <= B",
    Operator.GT: "A > B",
    Operator.GE: "A >= B",
}


@dataclass(frozen=True)
class Sink:
    """A consumer that can take an item with a flag, 0 or 1, that says whether it counts.

    An item whose flag is not `ALWAYS` is never `none`. A sink that only counts can take a number of items at
    once.
    """

    under: Callable[[Code, Code], Lines]
    many: Callable[[Code], Lines] | None = None
    faces: int | None = None  # the set of them outside which it does nothing with a card, if that is known

    def __call__(self, item: Code) -> Lines:
        return self.under(item, ALWAYS)


@dataclass(frozen=True)
class Row:
    """A list that can be indexed where it lies, once `setup` has run."""

    setup: Lines
    length: Code
    at: Callable[[Code], Code]  # from 0
    never_none: bool = True
    is_short: bool = False


_SEATS = Row([], as_code("SEATS"), lambda at: at, is_short=True)


def cards_of(pile: Code) -> Row:
    return Row([], code("pos.zones[Z].size", Z=pile), lambda at: code("pos.zones[Z].cards[I]", Z=pile, I=at))


def fused_body(expr: Expr) -> Expr | None:
    """The expression that a call stands for, if it is nothing more than that."""
    return expr.define.expression if isinstance(expr, nodes.Call) and not expr.define.modifiers else None


def is_brief(body: Expr) -> bool:
    parts = walk(body)
    return len(parts) <= _MOST_COPIED and not any(isinstance(part, nodes.Call | nodes.Can) for part in parts)


def is_op(expr: Expr, *operators: Operator) -> bool:
    return isinstance(expr, Op) and expr.operator in operators


class Queries(ABC):
    """The part of a `Scope` that goes through lists."""

    def __init__(self, program: Program, me: Code | str, bound: Mapping[nodes.Local, Code] | None = None):
        self.program = program
        self.me = as_code(me)
        self.bound = dict(bound or {})
        self.rows: dict[nodes.Local, Row] = {}  # parameters whose lists are read where they lie

    @abstractmethod
    def value(self, expr: Expr) -> Code: ...

    @abstractmethod
    def present(self, expr: Expr) -> Code:
        """The value, with a fault if it is `none`."""

    @abstractmethod
    def may_be_none(self, expr: Expr) -> bool: ...

    @abstractmethod
    def first_pile(self, zone: nodes.ZoneOf) -> Code: ...

    def child(self, bound: Mapping[nodes.Local, Code]) -> Self:
        child = type(self)(self.program, self.me, self.bound | dict(bound))
        child.rows = dict(self.rows)
        return child

    def hold(self, value: Code, never_none: bool = False) -> tuple[Lines, Code]:
        """Works a value out once, for several uses."""
        if isinstance(value, ast.Constant):
            return [], value
        sure = never_none or (isinstance(value, ast.Name) and value.id in self.program.never_none)
        name = self.program.local(sure)
        return lines("NAME = VALUE", NAME=name, VALUE=value), as_code(name)

    def lies_ready(self, expr: Expr) -> bool:
        """Whether `row` can index it without building it."""
        if isinstance(expr, Op):
            if expr.operator is Operator.TOP:
                return self.lies_ready(expr.args[1])
            return expr.operator in (Operator.CARDS, Operator.RANGE, Operator.EVERYONE)
        return isinstance(expr, (nodes.ZoneOf, nodes.Read))

    def row(self, expr: Expr) -> Row:
        match expr:
            case nodes.Read() if expr.local in self.rows:
                return self.rows[expr.local]
            case nodes.ZoneOf():
                setup, first = self.hold(self.first_pile(expr))
                piles = expr.zone.piles or 0
                short = piles <= limits.PLAYERS
                return Row(setup, as_code(piles), lambda at: code("A + B", A=first, B=at), is_short=short)
            case Op(operator=Operator.EVERYONE):
                return _SEATS
            case Op(operator=Operator.CARDS, args=[zone]):
                setup, held = self.hold(self.value(zone))
                size = (
                    "0 if Z == NONE else pos.zones[Z].size" if self.may_be_none(zone) else "pos.zones[Z].size"
                )
                return Row(setup, code(size, Z=held), lambda at: code("pos.zones[Z].cards[I]", Z=held, I=at))
            case Op(operator=Operator.RANGE, args=[low, high]):
                setup, first = self.hold(self.present(low))
                span = code("max(0, HIGH - LOW + 1)", HIGH=self.present(high), LOW=first)
                more, length = self.hold(call("in_range", span, self.program.site(expr)))
                return Row(setup + more, length, lambda at: code("A + B", A=first, B=at))
            case Op(operator=Operator.TOP, args=[count, items]):
                setup, wanted = self.hold(self.present(count))
                whole = self.row(items)
                more, length = self.hold(code("max(0, min(N, ALL))", N=wanted, ALL=whole.length))
                return Row(
                    setup + whole.setup + more,
                    length,
                    lambda at: whole.at(code("ALL - N + I", ALL=whole.length, N=length, I=at)),
                    whole.never_none,
                )
        return self.row_of(self.value(expr), expr)

    def row_of(self, built: Code, expr: Expr) -> Row:
        """`built` is the list that `expr` gave."""
        setup, items = self.hold(built)
        return Row(setup, call("length_of", items), lambda at: call("item_at", items, at), _lacks_none(expr))

    def loop(self, row: Row, site: Site, consume: Consumer) -> Lines:
        length, index, item = self.program.local(), self.program.local(), self.program.local(row.never_none)
        self.program.loops += 1
        loops = self.program.loops
        body = consume(as_code(item))
        # A short loop with no other inside it is paid for by whatever runs it.
        is_free = row.is_short and loops == self.program.loops
        return row.setup + lines(
            "N = LENGTH\nSPEND\nfor I in range(N):\n ITEM = AT\n BODY",
            N=length,
            LENGTH=row.length,
            SPEND=[] if is_free else do("spend", length, self.program.site(site)),
            I=index,
            ITEM=item,
            AT=row.at(as_code(index)),
            BODY=body,
        )

    def each(self, expr: Expr, consume: Consumer, brief: bool = False) -> Lines:
        """Runs the consumer's code on each item. It may `return`, but not `break` or `continue`.

        A `brief` consumer is short enough to be written any number of times.
        """
        match expr:
            case nodes.Query(keys=()):
                return self.each_match(expr, lambda scope: scope.feed(expr.result, consume))
            case Op(operator=Operator.SINGLE, args=[item]):
                setup, held = self.hold(self.value(item), never_none=True)
                return setup + when([code("X != NONE", X=held)], consume(held))
            case Op(operator=Operator.PLAYERS | Operator.WINNERS | Operator.OTHERS | Operator.OPPONENTS):
                return self._each_player(expr, consume)
            case Op(operator=Operator.JOIN | Operator.LIST | Operator.IF):
                parts = _parts(expr)
                if brief or (len(parts) <= _MOST_PARTS and not self.program.splitting):
                    return self._each_part(expr, parts, consume, brief)
            case nodes.Call() if self.program.fusing < MOST_FUSED and (body := fused_body(expr)):
                return self.fused(expr, lambda scope: scope.each(body, consume, brief))
        return self.loop(self.row(expr), expr, consume)

    def feed(self, item: Expr, consume: Consumer) -> Lines:
        setup, held = self.hold(self.value(item), not self.may_be_none(item))
        return setup + consume(held)

    def each_match(self, query: nodes.Query, consume: Callable[[Self], Lines], first: int = 0) -> Lines:
        """Runs the consumer's code in a scope that has the query's names, wherever its conditions hold."""
        if first == len(query.clauses):
            return consume(self)
        clause = query.clauses[first]

        def filtered(item: Code) -> Lines:
            scope = self.child({clause.item: item})
            conditions = [scope.value(clause.condition)] if clause.condition else []
            return when(conditions, scope.each_match(query, consume, first + 1))

        return self.each(clause.items, filtered)

    def key(self, keys: Sequence[Expr]) -> tuple[Code, int]:
        """Several sort keys as one value, and its depth."""
        depth = max(key.type.depth for key in keys)
        if len(keys) == 1:
            return self.value(keys[0]), depth
        body = []
        for key in keys:
            value = self.value(key)
            for _ in range(depth - key.type.depth):
                value = call("list_of_one", value)
            body += do("add_item", value)
        return self.collect(lambda start: body), depth + 1

    def collect(self, fill: Callable[[str], Lines], key_depth: int | None = None) -> Code:
        """The list of what `fill` adds. It is given the name of the place where the items start."""
        start = self.program.local()
        body = lines("START = scratch.waiting", START=start) + fill(start)
        finish = call("finish_list", start) if key_depth is None else call("finish_sorted", start, key_depth)
        self.program.lists_built += 1
        return self.program.helper(body + lines("return LIST", LIST=finish))

    def build(self, expr: Expr) -> Code:
        """A list in scratch space, for one that `each` can go through."""
        if isinstance(expr, nodes.Query) and expr.keys:
            depth = max(key.type.depth for key in expr.keys) + (len(expr.keys) > 1)

            def add_keyed(scope: Queries) -> Lines:
                return do("add_item", scope.value(expr.result)) + do("add_item", scope.key(expr.keys)[0])

            return self.collect(lambda start: self.each_match(expr, add_keyed), depth)
        adding = Sink(lambda item, flag: do("add_item_if", item, flag))
        return self.collect(lambda start: self.each(expr, adding, brief=True))

    def card_sets(self, sets: nodes.CardSets, merge_for: Code | int = NONE) -> Code:
        """`merge_for` is the seat to which sets that differ only in their twins are one."""
        self.program.lists_built += 1
        if sets.shape == "subsets":
            items = self.value(sets.items)
            return call("list_subsets", items, self.present(sets.fewest), self.present(sets.most), merge_for)

        def add_keyed(card: Code) -> Lines:
            key = call(
                "face_of" if sets.attribute else "title_of",
                call("present", card, self.program.site(sets.items)),
            )
            if sets.attribute is not None:
                key = code("TABLE[FACE]", TABLE=self.program.attribute_table(sets.attribute), FACE=key)
            return do("add_item", card) + do("add_item", key)

        setup, cards = self.hold(self.collect(lambda start: self.each(sets.items, add_keyed, brief=True), 0))
        sizes = self.present(sets.fewest), self.present(sets.most)
        listed = call(f"list_{sets.shape}", cards, call("keys_of", cards), *sizes, merge_for)
        return self.program.helper(setup + lines("return SETS", SETS=listed))

    def _each_player(self, expr: Op, consume: Consumer) -> Lines:
        def only_if(condition: str, **holes: Code) -> Consumer:
            return lambda seat: when([code(condition, SEAT=seat, **holes)], consume(seat))

        if not expr.args:
            kept = "is_in(SEAT)" if expr.operator is Operator.PLAYERS else "(pos.winners >> SEAT) & 1"
            return self.loop(_SEATS, expr, only_if(kept))
        setup, player = self.hold(self.present(expr.args[0]))
        others = Row(
            setup, code("SEATS - 1"), lambda at: code("seat_after(P, I + 1)", P=player, I=at), is_short=True
        )
        if expr.operator is Operator.OPPONENTS and self.program.rules.teams:
            return self.loop(others, expr, only_if("is_in(SEAT) and side_of(SEAT) != side_of(P)", P=player))
        return self.loop(others, expr, only_if("is_in(SEAT)"))

    def _each_part(self, expr: Op, parts: Sequence[Expr], consume: Consumer, brief: bool) -> Lines:
        was_splitting = self.program.splitting
        self.program.splitting |= len(parts) > 1 and not brief
        if expr.operator is Operator.LIST:
            written = [self.feed(part, consume) for part in parts]
        else:
            written = [self.each(part, consume, brief) for part in parts]
        self.program.splitting = was_splitting
        if expr.operator is Operator.IF:
            return when([self.value(expr.args[0])], *written)
        return [line for part in written for line in part]

    def fused(self, expr: nodes.Call, write: Callable[[Self], Lines]) -> Lines:
        """Writes a define's body in place of its call, in a scope that has its parameters."""
        setup: Lines = []
        scope = self.child({})
        for parameter, arg in zip(expr.define.parameters, expr.args, strict=True):
            scope.rows.pop(parameter, None)
            if isinstance(arg, nodes.ZoneOf) and arg.type.depth:
                row = self.row(arg)
                held, scope.rows[parameter] = row.setup, replace(row, setup=[])
                scope.bound[parameter] = self.value(arg)
            else:
                held, scope.bound[parameter] = self.hold(self.value(arg), not self.may_be_none(arg))
            setup += held
        self.program.fusing += 1
        body = write(scope)
        self.program.fusing -= 1
        return setup + body


def _lacks_none(items: Expr, sure: frozenset[nodes.Local] = frozenset(), fused: int = 0) -> bool:
    """Whether no item can be `none`. `sure` are the parameters whose lists have none."""
    match items:
        case nodes.Query(result=nodes.Read(local=local), clauses=clauses):
            return any(each.item is local and _lacks_none(each.items, sure, fused) for each in clauses)
        case nodes.Call() if fused < MOST_FUSED and (body := fused_body(items)):
            given = zip(items.define.parameters, items.args, strict=True)
            return _lacks_none(
                body, frozenset(name for name, arg in given if _lacks_none(arg, sure, fused)), fused + 1
            )
        case nodes.Read():
            return items.local in sure
        case Op(operator=Operator.JOIN | Operator.DISTINCT):
            return all(_lacks_none(each, sure, fused) for each in items.args)
    return isinstance(items, nodes.ZoneOf) or is_op(
        items, Operator.CARDS, Operator.SINGLE, Operator.RANGE, Operator.PLAYERS
    )


def _parts(expr: Op) -> Sequence[Expr]:
    if expr.operator is not Operator.JOIN:
        return expr.args[1:] if expr.operator is Operator.IF else expr.args
    parts: list[Expr] = []
    waiting: list[Expr] = [expr]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Op) and part.operator is Operator.JOIN:
            waiting += reversed(part.args)
        else:
            parts.append(part)
    return parts
