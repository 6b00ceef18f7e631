"""Expressions, as kernel Python expressions."""

import ast

from rulesrun.analysis.faults import cannot_overflow
from rulesrun.compiler.layout import counters_of
from rulesrun.compiler.lower.folds import FOLDS, distinct, fold
from rulesrun.compiler.lower.queries import COMPARED, Consumer, Queries, Sink, fused_body, is_brief
from rulesrun.compiler.passes import Pass, face_tables, straight, zone_folds
from rulesrun.compiler.templates import Code, Lines, as_code, call, code, lines
from rulesrun.diagnostics import InternalError
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import NONE

# Operators whose arguments, A and B, must not be `none`.
_STRICT = {
    Operator.ADD: "in_range(A + B, SITE)",
    Operator.SUBTRACT: "in_range(A - B, SITE)",
    Operator.MULTIPLY: "in_range(A * B, SITE)",
    Operator.DIVIDE: "A // divisor(B, SITE)",
    Operator.REMAINDER: "A % divisor(B, SITE)",
    Operator.ABS: "abs(A)",
    Operator.ZONE_OF: "zone_of(A)",
    Operator.OWNER: "OWNERS[pos.cards[A].zone]",
    Operator.FACE_UP: "pos.cards[A].face_up",
    Operator.PLACE: "place_in_pile(A)",
    Operator.CARD_NAMED: "card_named(A)",
    Operator.ROW: "GRID_ROWS[A]",
    Operator.COLUMN: "GRID_COLUMNS[A]",
    Operator.ABOVE: "step_from(A, -1, 0)",
    Operator.BELOW: "step_from(A, 1, 0)",
    Operator.LEFT: "step_from(A, 0, -1)",
    Operator.RIGHT: "step_from(A, 0, 1)",
    Operator.NEIGHBOURS: "piles_near(A, 0)",
    Operator.AROUND: "piles_near(A, 1)",
    Operator.ROWS: "list_ranks(A, 0)",
    Operator.COLUMNS: "list_ranks(A, 1)",
    Operator.LINES: "list_lines(A, B)",
    Operator.REGIONS: "list_regions(A)",
    Operator.NEXT: "next_player(A)",
    Operator.PREVIOUS: "previous_player(A)",
    Operator.SEAT: "A + 1",
    Operator.TEAM: "side_of(A) + 1",
    Operator.ACTIVE: "pos.active",
    Operator.TURNS: "pos.turns",
    Operator.PHASE: "pos.phase",
}

_MAY_GIVE_NONE = {
    Operator.INDEX,
    Operator.FIRST,
    Operator.LAST,
    Operator.MIN,
    Operator.MAX,
    Operator.RANDOM,
    Operator.NAME_OF,
    Operator.ZONE_OF,
    Operator.OWNER,
    Operator.CARD_NAMED,
    *(Operator.PLACE, Operator.ROW, Operator.COLUMN),
    *(Operator.ABOVE, Operator.BELOW, Operator.LEFT, Operator.RIGHT),
}


class Scope(Queries):
    """Who `me` is and where each local is held, at one place in the code."""

    def value(self, expr: Expr) -> Code:
        """A list is left in scratch space. A single value leaves nothing there."""
        before = self.program.lists_built
        value = self._value(expr)
        if expr.type.depth:
            self.program.lists_built += not isinstance(value, ast.Name)
        elif self.program.lists_built != before:
            self.program.lists_built = before
            return code("released(scratch.top, X)", X=value)
        return value

    def present(self, expr: Expr) -> Code:
        value = self.value(expr)
        is_checked = not expr.type.depth and self.may_be_none(expr)
        return call("present", value, self.program.site(expr)) if is_checked else value

    def each(self, expr: Expr, consume: Consumer, brief: bool = False) -> Lines:
        is_straight = Pass.STRAIGHT in self.program.passes
        written = straight.each(self, expr, consume) if is_straight and isinstance(consume, Sink) else None
        return super().each(expr, consume, brief) if written is None else written

    def may_be_none(self, expr: Expr) -> bool:
        match expr:
            case nodes.Const():
                return expr.value == NONE
            case nodes.Read():
                held = self.bound[expr.local]
                return not (isinstance(held, ast.Name) and held.id in self.program.never_none)
            case nodes.AttributeOf():
                return expr.attribute in self.program.missing
            case Op(operator=Operator.IF):
                return any(map(self.may_be_none, expr.args[1:]))
            case Op(operator=Operator.INDEX, args=[nodes.ZoneOf(), _]):
                return False
            case Op():
                return expr.operator in _MAY_GIVE_NONE
        return not isinstance(expr, (nodes.ZoneOf, nodes.Has, nodes.Can))

    def first_pile(self, zone: nodes.ZoneOf) -> Code:
        first = self.program.layout.first_place[zone.zone]
        if zone.owner is None:
            return as_code(first)
        return code("FIRST + OWNER * N", FIRST=first, OWNER=self.present(zone.owner), N=zone.zone.piles or 1)

    def cell(self, expr: nodes.VariableOf) -> Code:
        if expr.holder is not None and expr.variable.per == "card":
            first = self.program.layout.cells[expr.variable]
            return code("pos.cards[X].values[I]", I=first, X=self.present(expr.holder))
        return code("pos.variables[I]", I=self.cell_number(expr))

    def cell_number(self, expr: nodes.VariableOf) -> Code:
        """Where in `pos.variables` the value is."""
        variable, counters = expr.variable, counters_of(expr.variable)
        number = as_code(self.program.layout.cells[variable])
        if expr.holder is not None:
            holder = self.present(expr.holder)
            holder = call("side_of", holder) if variable.per == "team" else holder
            number = code("I + X" if counters == 1 else "I + X * N", I=number, X=holder, N=counters)
        if expr.key is None or variable.for_each is None:
            return number
        place = code("KEY + SHIFT", KEY=self.present(expr.key), SHIFT=1 - variable.for_each.values[0])
        return code(
            "I + offset_of(PLACE, N, SITE)", I=number, PLACE=place, N=counters, SITE=self.program.site(expr)
        )

    def _value(self, expr: Expr) -> Code:
        program = self.program
        if Pass.FACE_TABLES in program.passes and (entry := face_tables.looked_up(self, expr)):
            return entry
        match expr:
            case nodes.Const():
                return as_code(expr.value)
            case nodes.Read():
                return self.bound[expr.local]
            case nodes.VariableOf():
                return self.cell(expr)
            case nodes.ZoneOf() if not expr.type.depth:
                return self.first_pile(expr)
            case nodes.AttributeOf():
                table = program.attribute_table(expr.attribute)
                return code("TABLE[face_of(CARD)]", TABLE=table, CARD=self.present(expr.card))
            case nodes.Has():
                table = program.face_table(expr.faces)
                return code("TABLE[face_of(CARD)]", TABLE=table, CARD=self.present(expr.card))
            case nodes.Can():
                program.lists_built += 1
                return call(program.can_function(expr.key), self.me)
            case nodes.Call() if (body := fused_body(expr)) and is_brief(body):
                return program.helper(self.fused(expr, lambda scope: lines("return X", X=scope.value(body))))
            case nodes.Call() if not expr.define.procedure:
                return call(program.function_of(expr.define), self.me, *map(self.value, expr.args))
            case nodes.CardSets():
                return self.card_sets(expr)
            case nodes.ZoneOf() | nodes.Query():
                return self.build(expr)
            case Op():
                return self._operation(expr)
        raise InternalError(f"cannot compile '{expr.span.text}' here")

    def _operation(self, expr: Op) -> Code:
        operator, args = expr.operator, expr.args
        if operator in FOLDS:
            by_tally = zone_folds.folded(self, expr) if Pass.ZONE_FOLDS in self.program.passes else None
            return self.program.helper(by_tally) if by_tally else fold(self, expr)
        if operator in COMPARED:
            return self._comparison(expr)
        if operator in (Operator.ADD, Operator.SUBTRACT) and cannot_overflow(expr):
            return code(
                "A + B" if operator is Operator.ADD else "A - B",
                A=self.present(args[0]),
                B=self.present(args[1]),
            )
        if operator in _STRICT:
            operands = dict(zip("AB", map(self.present, args), strict=False))
            return code(_STRICT[operator], SITE=self.program.site(expr), **operands)
        match operator:
            case Operator.ME:
                return self.me
            case Operator.AND | Operator.OR:
                return ast.BoolOp(
                    ast.And() if operator is Operator.AND else ast.Or(), [*map(self.value, args)]
                )
            case Operator.NOT:
                return code("not X", X=self.value(args[0]))
            case Operator.IF:
                return ast.IfExp(*map(self.value, args))
            case Operator.NAME_OF:
                return call("name_of" if self.may_be_none(args[0]) else "title_of", self.value(args[0]))
            case Operator.SQUARE:
                return self._square(expr)
            case Operator.WITHOUT:
                return call("list_without", *map(self.value, args), expr.type.depth - 1)
            case Operator.DISTINCT:
                return distinct(self, args[0])
            case Operator.CARDS if not self.may_be_none(args[0]):
                return call("cards_in", self.value(args[0]))
        return self.build(expr)

    def _square(self, expr: Op) -> Code:
        piles, row, column = expr.args
        corner = self.first_pile(piles) if isinstance(piles, nodes.ZoneOf) else None
        corner = corner or self.present(Op(expr.type, piles.span, Operator.FIRST, (piles,)))
        return call("square_of", corner, self.present(row), self.present(column), self.program.site(expr))

    def _comparison(self, expr: Op) -> Code:
        template = COMPARED[expr.operator]
        left, right = expr.args
        if left.type.depth:
            return code(
                template, A=call("compare_lists", self.value(left), self.value(right), left.type.depth), B=0
            )
        read = self.value if expr.operator in (Operator.EQ, Operator.NE) else self.present
        return code(template, A=read(left), B=read(right))
