"""Single values as English noun phrases: "the top card of your stack", "the number of players"."""

from __future__ import annotations

from dataclasses import replace

from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import CARD, NONE, NUMBER, TRUTH
from rulesrun.report.rulebook.lists import Lists
from rulesrun.report.rulebook.names import YOU, noun, result_of, whose, zone_noun
from rulesrun.report.rulebook.page import term, words

_SIGNS = {
    Operator.ADD: "+",
    Operator.SUBTRACT: "\N{MINUS SIGN}",
    Operator.MULTIPLY: "\N{MULTIPLICATION SIGN}",
}
_SAYINGS = {
    Operator.ACTIVE: "the current player",
    Operator.TURNS: "the number of turns taken",
    Operator.PHASE: "the stage of the game",
    Operator.ABS: "{} (ignoring any minus sign)",
    Operator.ZONE_OF: "the pile that holds {}",
    Operator.OWNER: "the owner of {}",
    Operator.CARD_NAMED: "the {}",
    Operator.PLACE: "the place of {} from the bottom",
    Operator.ROW: "the row of {}",
    Operator.COLUMN: "the column of {}",
    Operator.ABOVE: "the place above {}",
    Operator.BELOW: "the place below {}",
    Operator.LEFT: "the place to the left of {}",
    Operator.RIGHT: "the place to the right of {}",
    Operator.NEIGHBOURS: "the places beside {}",
    Operator.AROUND: "the places around {}",
    Operator.SQUARE: "the place in row {1} and column {2} of {0}",
    Operator.ROWS: "the rows of {}",
    Operator.COLUMNS: "the columns of {}",
    Operator.LINES: "the straight lines of {1} among {0}",
    Operator.REGIONS: "the groups that touch among {}",
    Operator.NAME_OF: "{}",
    Operator.PREVIOUS: "the player before {}",
    Operator.NEXT: "the player after {}",
    Operator.SEAT: "the seat number of {}",
    Operator.TEAM: "the team of {}",
    Operator.DIVIDE: "{} divided by {} (rounded down)",
    Operator.REMAINDER: "the remainder of {} divided by {}",
}
_ORDINALS = dict(enumerate(("first", "second", "third", "fourth", "fifth"), 1))


class Things(Lists):
    def thing(self, expr: m.Expr, like: m.Expr | None = None) -> str:
        expr = self.plain(expr)
        if (value := self.fixed(expr)) is not None:
            alike = like and like.type.attribute and like.type.kind is expr.type.kind
            return self.value(value, like.type if like and alike else expr.type)
        if expr.type.depth:
            return self.some(expr, "the")
        match expr:
            case m.Const():
                return "the number of players"
            case m.Read():
                return self.local(expr.local)
            case m.ZoneOf():
                return self.zone(expr, zone_noun(expr.zone))
            case m.VariableOf(variable=variable, holder=holder):
                name = f"team {term(variable.name)}" if variable.per == "team" else term(variable.name)
                is_fixed = expr.key is not None and self.fixed(expr.key) is not None
                name = f"{self.thing(expr.key)} {name}" if expr.key and is_fixed else name
                name += f" for {self.thing(expr.key)}" if expr.key and not is_fixed else ""
                return whose(self.thing(holder), name) if holder else f"the {name}"
            case m.Call(define=define, args=(card,)) if define.column and expr.type != TRUTH:
                return whose(self.thing(card), words(define.name))
            case m.AttributeOf():
                return whose(self.thing(expr.card), words(expr.attribute.name))
            case m.Offer():
                return "whoever responds"
            case _ if expr.type == TRUTH:
                return f"whether {self.condition(expr)}"
            case m.Call() if self.is_short(expr) and not expr.define.procedure:
                with self.putting_in(expr):
                    return self.thing(result_of(expr.define), like)
            case m.Call():
                return self.named(expr, term(expr.define.name))
            case m.Op():
                return self.operation(expr, like)
        return term(expr.span.text)

    def operation(self, op: m.Op, like: m.Expr | None = None) -> str:
        args = [self.plain(arg) for arg in op.args]
        match op.operator:
            case Operator.ME:
                return self.me
            case Operator.NEXT | Operator.PREVIOUS if (
                isinstance(args[0], m.Op) and args[0].operator is op.operator
            ):
                side = "after" if op.operator is Operator.NEXT else "before"
                return f"the player two places {side} {self.thing(args[0].args[0])}"
            case Operator.NEXT | Operator.PREVIOUS if self.thing(args[0]) == YOU:
                if self.rules.allowed_players == range(2, 3):
                    return "the other player"
                return f"the {'next' if op.operator is Operator.NEXT else 'previous'} player"
            case Operator.IF:
                return self._cases(op, like)
            case Operator.SUBTRACT if self.fixed(args[0]) == 0:
                return f"minus {self._operand(args[1])}"
            case Operator.ADD if (self.fixed(args[1]) or 0) > 0:
                return f"{self.thing(args[1])} more than {self._operand(args[0])}"
            case Operator.SUBTRACT if (self.fixed(args[1]) or 0) > 0:
                return f"{self.thing(args[1])} less than {self._operand(args[0])}"
            case Operator.ADD | Operator.SUBTRACT:
                return f"{self.thing(args[0])} {_SIGNS[op.operator]} {self._operand(args[1])}"
            case Operator.MULTIPLY:
                return f"{self._operand(args[0])} {_SIGNS[op.operator]} {self._operand(args[1])}"
            case Operator.SIZE:
                return f"the number of {self.some(args[0], '').removeprefix('the ')}"
            case Operator.SUM:
                return self._total(args[0])
            case Operator.RANDOM:
                return self._one(args[0], "a random")
            case Operator.FIRST | Operator.LAST:
                return self._end(args[0], first=op.operator is Operator.FIRST)
            case Operator.MIN | Operator.MAX:
                return self._extreme(args[0], highest=op.operator is Operator.MAX)
            case Operator.INDEX:
                return self._item(args[0], args[1])
        saying = _SAYINGS.get(op.operator)
        return saying.format(*map(self._operand, args)) if saying else term(op.span.text)

    def _cases(self, choice: m.Op, like: m.Expr | None) -> str:
        """`a if c else b`. A lone exception follows the usual value, and other cases keep their order."""
        cases: list[tuple[m.Expr, str]] = []
        rest: m.Expr = choice
        while isinstance(rest, m.Op) and rest.operator is Operator.IF:
            cases.append((rest.args[0], self.thing(rest.args[1], like)))
            rest = self.plain(rest.args[2])
        otherwise = self.thing(rest, like)
        if len(cases) == 1 and not otherwise.startswith(("0", "-", "minus ")):
            return self.either(*cases[0], otherwise)
        said = [f"{value} if {self.condition(test)}" for test, value in cases]
        return f"({'; '.join(said)}; otherwise {otherwise})"

    def _total(self, items: m.Expr) -> str:
        match items:
            # This is how the language spells out `count` over truths.
            case m.Query(result=m.Op(operator=Operator.IF, args=(test, one, zero)), clauses=(*outer, last)):
                if (self.fixed(one), self.fixed(zero)) == (1, 0):
                    if last.condition:
                        test = m.Op(TRUTH, test.span, Operator.AND, (last.condition, test))
                    item = m.Read(last.item.type, last.item.span, last.item)
                    clauses = (*outer, replace(last, condition=test))
                    counted = m.Query(item.type.listed, items.span, item, clauses)
                    return self.operation(m.Op(NUMBER, items.span, Operator.SIZE, (counted,)))
        return f"the total of {self.some(items, 'the')}"

    def _item(self, items: m.Expr, index: m.Expr) -> str:
        if isinstance(index, m.Op) and index.args and index.args[0].span == index.span:  # a named value
            return f"the {noun(items.type.item)} for {self.thing(index.args[0])} among {self.pile(items)}"
        place, ordinal = self._operand(index), _ORDINALS.get(self.fixed(index) or 0)
        if isinstance(items, m.Op) and items.operator is Operator.CARDS:
            if ordinal == "first":
                return self._end(items, first=True)
            card = f"the {ordinal} card" if ordinal else f"the card whose place is {place}, counting"
            return f"{card} from the bottom of {self.pile(items)}"
        if isinstance(items, m.Op) and items.operator is Operator.LIST:
            every = ", ".join(self.thing(each, items) for each in items.args)
            return f"the {noun(items.type.item)} in the list ({every}) whose place is {place}"
        if ordinal:
            return f"the {ordinal} of {self.some(items, 'the')}"
        if isinstance(index, m.Read | m.Const):
            return f"{'pile' if noun(items.type.item) == 'pile' else 'item'} {place} of {self.pile(items)}"
        return f"the one of {self.some(items, 'the')} whose place is {place}"

    def _operand(self, expr: m.Expr) -> str:
        expr = self.plain(expr)
        loose = isinstance(expr, m.Op) and expr.operator in (Operator.ADD, Operator.SUBTRACT, Operator.DIVIDE)
        return f"({self.thing(expr)})" if loose and self.fixed(expr) is None else self.thing(expr)

    def _one(self, items: m.Expr, which: str) -> str:
        head, _, rest = self.some(items, "a").partition(" ")
        if head in ("a", "an") and not (isinstance(items, m.Op) and items.operator is Operator.JOIN):
            return f"{which} {rest}"
        return f"{which} one {rest}" if head == "one" else f"{which} one of {self.some(items, 'the')}"

    def _end(self, items: m.Expr, *, first: bool) -> str:
        in_a_pile = isinstance(items, m.Op) and items.operator in (Operator.CARDS, Operator.TOP)
        if items.type.item == CARD and in_a_pile:
            return f"the {'bottom' if first else 'top'} card of {self.pile(items)}"
        return self._one(items, "the first" if first else "the last")

    def _extreme(self, items: m.Expr, *, highest: bool) -> str:
        most = "highest" if highest else "lowest"
        if isinstance(items, m.Op) and items.operator is Operator.LIST and len(items.args) == 2:
            limit, other = sorted(items.args, key=lambda arg: self.fixed(arg) is None)
            if self.fixed(limit) not in (None, NONE):
                return f"{self.thing(other)} (but at {'least' if highest else 'most'} {self.thing(limit)})"
            return f"the {'greater' if highest else 'smaller'} of {self.some(items, 'the')}"
        if not (isinstance(items, m.Query) and items.keys):
            return f"the {most} of {self.some(items, 'the')}"
        every = self.some(m.Query(items.type, items.span, items.result, items.clauses), "the")
        among = "" if every == "the players" else f" among {every}"
        keys = self.keys(items).replace(" its ", " their " if noun(items.type.item) == "player" else " its ")
        return f"the {noun(items.type.item)} with the {most} {keys}{among} (the first, if tied)"
