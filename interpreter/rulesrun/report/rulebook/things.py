"""Single values as English noun phrases: "the top card of your stack", "the number of players"."""

from __future__ import annotations

from rulesrun.language import model as m
from rulesrun.language.model import Operator
from rulesrun.language.types import CARD, NONE, TRUTH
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
    Operator.NAME_OF: "{}",
    Operator.PREVIOUS: "the player before {}",
    Operator.NEXT: "the player after {}",
    Operator.SEAT: "the seat number of {}",
    Operator.TEAM: "the team of {}",
    Operator.DIVIDE: "{} divided by {} (rounded down)",
    Operator.REMAINDER: "the remainder of {} divided by {}",
}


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
                return whose(self.thing(holder), name) if holder else f"the {name}"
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
            case Operator.NEXT | Operator.PREVIOUS if self.thing(args[0]) == YOU:
                if self.rules.allowed_players == range(2, 3):
                    return "the other player"
                return f"the {'next' if op.operator is Operator.NEXT else 'previous'} player"
            case Operator.IF:
                return self.either(args[0], self.thing(args[1], like), self.thing(args[2], like))
            case Operator.SUBTRACT if self.fixed(args[0]) == 0:
                return f"minus {self._operand(args[1])}"
            case Operator.ADD if (self.fixed(args[1]) or 0) > 0:
                return f"{self.thing(args[1])} more than {self._operand(args[0])}"
            case Operator.ADD | Operator.SUBTRACT:
                return f"{self.thing(args[0])} {_SIGNS[op.operator]} {self._operand(args[1])}"
            case Operator.MULTIPLY:
                return f"{self._operand(args[0])} {_SIGNS[op.operator]} {self._operand(args[1])}"
            case Operator.SIZE:
                return f"the number of {self.some(args[0], '').removeprefix('the ')}"
            case Operator.SUM:
                return f"the total of {self.some(args[0], 'the')}"
            case Operator.RANDOM:
                return self._one(args[0], "a random")
            case Operator.FIRST | Operator.LAST:
                return self._end(args[0], first=op.operator is Operator.FIRST)
            case Operator.MIN | Operator.MAX:
                return self._extreme(args[0], highest=op.operator is Operator.MAX)
            case Operator.INDEX:
                what = "pile" if noun(op.type) == "pile" else "item"
                return f"{what} {self._operand(args[1])} of {self.pile(args[0])}"
        saying = _SAYINGS.get(op.operator)
        return saying.format(*map(self._operand, args)) if saying else term(op.span.text)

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
