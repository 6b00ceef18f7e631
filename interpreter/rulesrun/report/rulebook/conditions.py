"""Conditions as English clauses."""

from __future__ import annotations

from collections.abc import Sequence

from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import NONE, TRUTH, Kind
from rulesrun.report.rulebook.lists import Many
from rulesrun.report.rulebook.names import agree, article, result_of
from rulesrun.report.rulebook.page import listed, strong, term, words
from rulesrun.report.rulebook.things import Things
from rulesrun.report.rulebook.verbs import is_whole

# What is said when the comparison holds, and when it does not.
_COMPARED = {
    Operator.EQ: ("", "not "),
    Operator.NE: ("not ", ""),
    Operator.LT: ("less than ", "at least "),
    Operator.GE: ("at least ", "less than "),
    Operator.GT: ("more than ", "at most "),
    Operator.LE: ("at most ", "more than "),
}
_TURNED = {
    "less than ": "more than ",
    "more than ": "less than ",
    "at least ": "at most ",
    "at most ": "at least ",
}


class Conditions(Things):
    def condition(self, expr: m.Expr, holds: bool = True) -> str:
        expr = self.plain(expr)
        no = "" if holds else "not "
        if (value := self.fixed(expr)) is not None:
            return "anything at all is so" if bool(value) == holds else "a rule that is switched off applies"
        match expr:
            case m.Op():
                return self._test(expr, holds)
            case m.Has() if any(column.name == expr.ability for column in self.rules.columns):
                what = article(term(expr.ability)) if holds else f"no {term(expr.ability)}"
                return f"{agree(self.thing(expr.card), 'has')} {what}"
            case m.Call(define=define, args=(card,)) if define.column:
                return f"the {words(define.name)} on {self.thing(card)} is {no}met"
            case m.Has():
                return f"{agree(self.thing(expr.card), 'is')} {no}{article(term(expr.ability))} card"
            case m.Can():
                name = expr.key.rpartition(".")[2]
                doing = f"{'' if is_whole(words(name)) else 'choose '}{term(name)}"
                return f"{self.me} {'can' if holds else 'cannot'} {doing}"
            case m.AttributeOf():
                return f"{agree(self.thing(expr.card), 'is')} {no}{words(expr.attribute.name)}"
            case m.VariableOf(holder=m.Expr() as holder):
                return f"{agree(self.thing(holder), 'is')} {no}marked {term(expr.variable.name)}"
            case m.VariableOf():
                return f"the {term(expr.variable.name)} marker is {'on' if holds else 'off'}"
            case m.Call() if self.is_short(expr) and not expr.define.procedure:
                with self.putting_in(expr):
                    return self.condition(result_of(expr.define), holds)
            case m.Call():
                return self.passes(expr.define, [self.thing(arg) for arg in expr.args], holds)
        return f"{self.thing(expr)} is {'yes' if holds else 'no'}"

    def passes(self, define: m.Define, args: list[str], holds: bool = True) -> str:
        """A define that gives true or false, as a verb if its name looks like one."""
        self.use_term(define)
        first, *others = define.name.split("_")
        if define.procedure:
            using = f" (with {listed(args)})" if args else ""
            return f"{term(define.name)}{using} comes out {'yes' if holds else 'no'}"
        if not args and not others and first.endswith("ed"):
            return f"things are {'' if holds else 'not '}{term(define.name)}"
        if not args:
            return f"{term(define.name)} {'applies' if holds else 'does not apply'}"
        subject, rest = args[0], f" {listed(args[1:])}".rstrip()
        if first == "is" and others:
            return f"{agree(subject, 'is')} {'' if holds else 'not '}{term('_'.join(others))}{rest}"
        verb = first in ("can", "may", "must") or (first.endswith("s") and not first.endswith("ss"))
        if verb and holds and (others or rest):
            return f"{subject} {term(define.name)}{rest}"
        if verb:
            outcome = agree(subject, "passes" if holds else "fails")
            return f"{outcome} the {term(define.name)} test{rest and ' with' + rest}"
        return f"{agree(subject, 'is')} {'' if holds else 'not '}{term(define.name)}{rest and ' with' + rest}"

    def _test(self, op: m.Op, holds: bool) -> str:
        args = [self.plain(arg) for arg in op.args]
        no = "" if holds else "not "
        match op.operator:
            case Operator.NOT:
                return self.condition(args[0], not holds)
            case Operator.AND | Operator.OR:
                return self._joined_tests(op, holds)
            case Operator.IF:
                then, otherwise = (self.condition(arg, holds) for arg in args[1:])
                return f"{then} (if {self.condition(args[0])}; otherwise, {otherwise})"
            case Operator.EMPTY:
                return self._is_empty(args[0], holds)
            case Operator.FACE_UP:
                return f"{agree(self.thing(args[0]), 'is')} {no}face up"
            case Operator.IN:
                return self._is_in(args[0], args[1], holds)
            case Operator.ANY | Operator.ALL:
                return self._quantified(args[0], op.operator is Operator.ALL, holds)
            case operator if operator in _COMPARED:
                return self._compared(args[0], _COMPARED[operator][not holds], args[1])
        return f"{self.operation(op)} is {'yes' if holds else 'no'}"

    def _joined_tests(self, op: m.Op, holds: bool) -> str:
        every = (op.operator is Operator.AND) == holds
        return self.together([arg for arg in op.args if self.fixed(arg) is None] or op.args, every, holds)

    def together(self, tests: Sequence[m.Expr], every: bool = True, holds: bool = True) -> str:
        """That all of `tests` hold, or one does."""
        parts = []
        for test in map(self.plain, tests):
            either = every and len(tests) > 1 and self._has_alternatives(test, holds)
            parts.append("either " * either + self.condition(test, holds))
        return listed(parts, "and" if every else "or")

    def _has_alternatives(self, test: m.Expr, holds: bool) -> bool:
        """Whether `test` is said with an "or"."""
        match self.plain(test):
            case m.Op(operator=Operator.NOT, args=(inner,)):
                return self._has_alternatives(inner, not holds)
            case m.Op(operator=operator, args=args) if operator is (Operator.OR if holds else Operator.AND):
                return sum(self.fixed(arg) is None for arg in args) > 1
            case m.Call() as call if self.is_short(call) and not call.define.procedure:
                with self.putting_in(call):
                    return self._has_alternatives(result_of(call.define), holds)
        return False

    def _is_empty(self, items: m.Expr, holds: bool) -> str:
        if isinstance(items, m.Op) and items.operator is Operator.CARDS:
            return f"{agree(self.thing(items.args[0]), 'is')} {'' if holds else 'not '}empty"
        if (
            isinstance(items, m.Query)
            and len(items.clauses) == 2
            and items.clauses[0].item.span == items.span
        ):
            piles = self.some(items.clauses[0].items, "the")  # this is `piles.cards`
            return f"{piles} are {'all' if holds else 'not all'} empty"
        return self._exists(self.some(items, "a" if not holds else "no"))

    def _exists(self, one: str) -> str:
        if one.startswith(("none of", "one of")):
            return f"there {'are' if one.startswith('none') else 'is at least'} {one}"
        return f"there is {one}"

    def _is_in(self, item: m.Expr, items: m.Expr, holds: bool) -> str:
        if item.type.kind is Kind.NAME and self.fixed(item) is not None:
            card = article(self.thing(item)) if holds else f"no {self.thing(item)}"
            cards = self.some(items, "the")
            if cards.startswith("the cards in ") and " and " not in cards:
                return f"{agree(cards.removeprefix('the cards in '), 'holds')} {card}"
            return f"{card} is among {cards}"
        if item.type.kind is Kind.NAME:
            return f"{agree(self.thing(item), 'has')} the name of {self.some(items, 'a' if holds else 'no')}"
        subject = f"{agree(self.thing(item), 'is')} {'' if holds else 'not '}"
        if isinstance(items, m.Op) and items.operator is Operator.CARDS:
            return f"{subject}in {self.thing(items.args[0])}"
        return subject + self.some(items, "a")

    def _quantified(self, tests: m.Expr, every: bool, holds: bool) -> str:
        if not isinstance(tests, m.Query):
            how = ("all", "not all") if every else ("one", "none")
            return f"{how[not holds]} of these holds: {self.some(tests, 'the')}"
        pronouns = self.pronouns(clause.item for clause in tests.clauses)
        *outer, last = tests.clauses
        # "Not all are" is said as "one is not".
        many: Many = "every" if every and holds else "a" if every or holds else "no"
        with self.calling(pronouns):
            text, pronoun = self.condition(tests.result, holds or not every), pronouns[last.item]
            source = self.filtered(last, many)
            subject = text.startswith(f"{pronoun} ") or (
                text.startswith(pronoun) and len(source.split()) <= 2
            )
            if subject and not outer and text.count(pronoun) == 1:
                return text.replace(pronoun, source)
            if many == "every":
                return f"for {listed([self.filtered(each, many) for each in tests.clauses])}, {text}"
            test = m.Op(TRUTH, tests.span, Operator.NOT, (tests.result,)) if every else tests.result
            if last.condition:
                test = m.Op(TRUTH, tests.span, Operator.AND, (last.condition, test))
            found = self._exists(self.filtered(m.Clause(last.item, last.items, test), many))
            among = listed([self.filtered(each, "a" if many == "a" else "every") for each in outer])
        return f"for {among}, {found}" if outer else found

    def _compared(self, left: m.Expr, how: str, right: m.Expr) -> str:
        fixed = self.fixed(right)
        if fixed == NONE:
            if isinstance(left, m.Offer):
                return f"{'someone' if how else 'nobody'} responds"
            if isinstance(left, m.VariableOf) and left.type.kind is Kind.PLAYER and left.holder is None:
                name = term(left.variable.name)
                return f"{'somebody' if how else 'nobody'} is the {name}"
            if left.type.kind is Kind.PLAYER:
                return f"{self.thing(left)} is {'someone' if how else 'nobody'}"
            if isinstance(left, m.Call) and len(left.args) == 1 and not self.is_short(left):
                self.use_term(left.define)
                what = article(term(left.define.name)) if how else f"no {term(left.define.name)}"
                return f"{agree(self.thing(left.args[0]), 'has')} {what}"
            return f"{self.thing(left)} {'exists' if how else 'does not exist'}"
        if (
            isinstance(left, m.Op)
            and left.operator is Operator.ADD
            and fixed is None
            and how in _TURNED
            and not isinstance(right, m.Op)
        ):
            return self._compared(right, _TURNED[how], left)
        if isinstance(left, m.Op) and left.operator is Operator.PHASE and fixed is not None:
            return f"play is {how}in the {strong(self.thing(right))} stage"
        if isinstance(left, m.Op) and left.operator is Operator.SIZE and fixed is not None:
            count = f"{how.replace('less', 'fewer') or 'exactly '}{fixed}"
            items = self.plain(left.args[0])
            if isinstance(items, m.Op) and items.operator is Operator.CARDS:
                return f"{agree(self.thing(items.args[0]), 'has')} {count} card{'s' * (fixed != 1)}"
            if (
                fixed == 1
                and isinstance(items, m.Op)
                and items.operator is Operator.DISTINCT
                and how in ("", "not ")
            ):
                one = self.some(items, "a").partition(" ")[2]
                return f"there is {'more than' if how else 'just'} one {one}"
            if isinstance(items, m.Op) and items.operator is Operator.PLAYERS:
                kind = "player is" if fixed == 1 else "players are"
                return f"{count} {kind} left in the game"
        if left.type.kind is Kind.NAME and fixed is not None and how in ("", "not "):
            return f"{agree(self.thing(left), 'is')} {how}{article(self.thing(right))}"
        if left.type.kind is Kind.NAME and self.fixed(left) is None and how in ("", "not "):
            likeness = "a different name from" if how else "the same name as"
            return f"{agree(self.thing(left), 'has')} {likeness} {self.thing(right)}"
        if left.type == TRUTH and fixed is not None and how in ("", "not "):
            return self.condition(left, bool(fixed) != bool(how))
        if left.type == TRUTH and how in ("", "not "):
            if (
                isinstance(left, m.AttributeOf)
                and isinstance(right, m.AttributeOf)
                and left.attribute is right.attribute
            ):
                both = f"{self.thing(left.card)} and {self.thing(right.card)}"
                return f"{'just one' if how else 'both or neither'} of {both} is {words(left.attribute.name)}"
            which = "just one of these is so" if how else "both or neither of these is so"
            return f"{which} ({self.condition(left)}; {self.condition(right)})"
        return f"{agree(self.thing(left, right), 'is')} {how}{self.thing(right, left)}"
