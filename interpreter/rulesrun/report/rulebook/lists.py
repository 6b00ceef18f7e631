"""Lists as English noun phrases: "a card in your hand whose rank is 2", "each opponent"."""

from __future__ import annotations

import re
from typing import Literal

from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import Kind
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook.names import (
    IT,
    YOU,
    Names,
    article,
    noun,
    plural,
    plural_verb,
    result_of,
    whose,
    zone_noun,
)
from rulesrun.report.rulebook.page import listed, term, words

Many = Literal["a", "any", "every", "no", "the", ""]  # the last two make a plural
_ONE_OF = {"a": "one of ", "any": "any of ", "every": "each of ", "no": "none of ", "the": "", "": ""}
_SPELLED_OUT = (Operator.JOIN, Operator.SINGLE, Operator.LIST)


class Lists(Names):
    def thing(self, expr: m.Expr, like: m.Expr | None = None) -> str:
        """Any expression. `like` is what it is compared with, which says whether 13 is a K."""
        raise NotImplementedError

    def operation(self, op: m.Op, like: m.Expr | None = None) -> str:
        raise NotImplementedError

    def condition(self, expr: m.Expr, holds: bool = True) -> str:
        raise NotImplementedError

    def some(self, expr: m.Expr, many: Many) -> str:
        """A list, or one, each or none of its items."""
        expr = self.plain(expr)
        kind, joint = noun(expr.type.item), "or" if many in ("a", "any") else "and"
        match expr:
            case m.Op(operator=Operator.CARDS, args=(zone,)):
                return f"{_counted(many, 'card')} in {self.thing(zone)}"
            case m.Op(operator=Operator.PLAYERS):
                return _counted(many, "player")
            case m.Op(operator=Operator.EVERYONE):
                return _counted(many, "player") + " at the table"
            case m.Op(operator=Operator.WINNERS):
                return _counted(many, "winner")
            case m.Op(operator=Operator.OTHERS, args=(player,)):
                if (who := self.thing(player)) == YOU:
                    return _counted(many, "other player").replace("an other", "another")
                return f"{_counted(many, 'player')} other than {who}"
            case m.Op(operator=Operator.OPPONENTS, args=(player,)):
                return _counted(many, "opponent") + (
                    "" if (who := self.thing(player)) == YOU else f" of {who}"
                )
            case m.Op(operator=Operator.RANGE, args=(first, last)):
                return f"{_counted(many, kind)} from {self.thing(first, expr)} to {self.thing(last, expr)}"
            case m.Op(operator=Operator.JOIN) if leader := self._round_from(expr):
                return f"{_counted(many, 'player')} (going round from {leader})"
            case m.Op(operator=Operator.JOIN) if many != "no":
                return listed([self.some(part, many) for part in self._joined(expr)], joint)
            case m.Op(operator=Operator.SINGLE | Operator.LIST) if many != "no":
                return listed([self.thing(arg, expr) for arg in expr.args], joint) or "nothing"
            case m.Op(operator=Operator.WITHOUT, args=(whole, part)):
                return f"{self.some(whole, many)} apart from {self.some(part, 'the')}"
            case m.Op(operator=Operator.IF, args=(test, then, otherwise)):
                return self.either(test, self.some(then, many), self.some(otherwise, many))
            case m.Op(operator=Operator.DISTINCT, args=(items,)):
                return self._distinct(self.plain(items), many)
            case m.Query():
                return self._query(expr, many)
            case m.CardSets():
                return self._sets(expr, many)
            case m.Call() if self.is_short(expr) and not expr.define.procedure:
                with self.putting_in(expr):
                    return self.some(result_of(expr.define), many)
            case m.Call() if _is_a_state(expr):
                self.use_term(expr.define)
                verb = "are" if many in ("the", "") else "is"
                return f"{_counted(many, kind)} that {verb} {term(expr.define.name)}"
        return _ONE_OF[many] + self.whole(expr)

    def whole(self, expr: m.Expr) -> str:
        match expr:
            case m.ZoneOf():
                return self.zone(expr, plural(zone_noun(expr.zone)))
            case m.Read():
                return self.local(expr.local)
            case m.Call() if _is_a_state(expr):
                self.use_term(expr.define)
                return f"the {plural(noun(expr.type.item))} that are {term(expr.define.name)}"
            case m.Call() if expr.type.depth == 1 and expr.type.kind in (Kind.CARD, Kind.ZONE, Kind.PLAYER):
                among = len(expr.args) == 1 and expr.args[0].type.depth
                name = f"{term(expr.define.name)} {plural(noun(expr.type.item))}"
                return self.named(expr, name, "among" if among else "for")
            case m.Call():
                return self.named(expr, term(expr.define.name))
            case m.Op(operator=Operator.TOP, args=(count, cards)):
                return f"the top {self.thing(count).removeprefix('the ')} cards of {self.pile(cards)}"
            case m.Op() if expr.operator not in _SPELLED_OUT:
                return self.operation(expr)
        return self.some(expr, "the") if isinstance(expr, m.Op) else term(expr.span.text)

    def zone(self, expr: m.ZoneOf, name: str) -> str:
        return whose(self.thing(expr.owner), name) if expr.owner else f"the {name}"

    def pile(self, cards: m.Expr) -> str:
        """A zone by its name, and any other cards as they are."""
        cards = self.plain(cards)
        if isinstance(cards, m.Op) and cards.operator is Operator.CARDS:
            return self.thing(cards.args[0])
        return self.some(cards, "the")

    def named(self, call: m.Call, name: str, link: str = "of") -> str:
        self.use_term(call.define)
        args = [self.thing(arg) for arg in call.args]
        if args and (bare := re.fullmatch(r"(\w+)_(of|in|for|from|to|on|by)", call.define.name)):
            return f"the {name.replace(term(bare[0]), term(bare[1]))} {bare[2]} {listed(args)}"
        if len(args) == 1 and link == "of" and (args[0] == IT or call.args[0].type.kind is Kind.PLAYER):
            return whose(args[0], name)
        if args:
            return f"the {name} {link if len(args) == 1 else 'for'} {listed(args)}"
        mine = any(
            isinstance(each, m.Op) and each.operator is Operator.ME for each in walk(*call.define.body)
        )
        return whose(self.me, name) if mine else f"the {name}"

    def either(self, test: m.Expr, then: str, otherwise: str) -> str:
        if then in ("none", "nothing"):
            return f"{otherwise} (unless {self.condition(test)})"
        if otherwise in ("none", "nothing"):
            return f"{then} (if {self.condition(test)})"
        if "(" in then + otherwise:
            return f"({then} if {self.condition(test)}; otherwise {otherwise})"
        return f"{otherwise} (or {then} if {self.condition(test)})"

    def filtered(self, clause: m.Clause, many: Many) -> str:
        """The items of a clause, with its condition as a relative clause."""
        source = self.plain(clause.items)
        spelled = isinstance(source, m.Op) and source.operator in _SPELLED_OUT
        if clause.condition is None or self.fixed(clause.condition):
            return (
                _ONE_OF[many] + self.some(source, "the")
                if spelled and many == "every"
                else self.some(source, many)
            )
        items = _ONE_OF[many] + self.some(source, "the") if spelled else self.some(source, many)
        items += " and" * bool(re.search(r" (whose|who|that (is|are|has|have)) ", items))
        person = clause.item.type.kind is Kind.PLAYER
        pronoun = self.pronouns([clause.item])[clause.item] if person else IT
        with self.calling({clause.item: pronoun}):
            test = self.condition(clause.condition)
        if test.startswith(start := whose(pronoun, "")):
            return f"{items} whose {test.removeprefix(start)}"
        if not test.startswith(f"{pronoun} "):
            return f"{items} for {'whom' if person else 'which'} {test}"
        verb, _, rest = test.removeprefix(f"{pronoun} ").partition(" ")
        if many in ("the", ""):
            verb, rest = plural_verb(verb), re.sub(r"^(not )?an? (\x01[^\x02]*\x02 card)\b", r"\1\2s", rest)
        return f"{items} {'who' if person else 'that'} {verb} {rest}".strip()

    def keys(self, query: m.Query) -> str:
        """What a query is sorted by."""
        with self.calling({clause.item: IT for clause in query.clauses}):
            keys = [self.thing(key) for key in query.keys]
        return ", then ".join(re.sub(r"^(the|its) | of it$", "", key) for key in keys)

    def _query(self, query: m.Query, many: Many) -> str:
        clause, *more = query.clauses
        result, one_or_each = query.result, "every" if many in ("the", "") else many
        if isinstance(result, m.Op) and result.operator is Operator.NAME_OF:
            result = result.args[0]
        if _is_item(result, clause) and not more:
            text = self.filtered(clause, many)
        elif _is_tops(result, clause):
            text = f"the top card of {self.some(clause.items, one_or_each)}"
        else:
            flat = bool(more) and _is_item(result, more[-1])
            outer = query.clauses[:-1] if flat else query.clauses
            with self.calling(self.pronouns(each.item for each in outer)):
                text = self.filtered(more[-1], many) if flat else self.thing(query.result)
                for each in reversed(outer):
                    over = "any" if flat and many == "no" else one_or_each
                    text = self._over(
                        text,
                        each,
                        "the" if flat and each.item.span == query.span and over == "every" else over,
                    )
        return f"{text}, in order of {self.keys(query)}" if query.keys and many in ("the", "") else text

    def _over(self, text: str, clause: m.Clause, many: Many) -> str:
        """`text`, which speaks of "that card" or the like, for one or each of what `clause` gives."""
        source, pronoun = self.filtered(clause, many), self.called[clause.item]
        before, _, after = text.partition(pronoun)
        if text.count(pronoun) == 1 and len(before.split()) <= 4:
            if not after or len(source.split()) <= 2:
                return before + source + after
            if after.startswith("'s ") and len(after.split()) <= 3:
                return f"{before}the {after[3:]} of {source}"
        return f"{text} (for {source})"

    def _distinct(self, items: m.Expr, many: Many) -> str:
        what, among = noun(items.type.item), self.some(items, "the")
        if isinstance(items, m.Query) and len(items.clauses) == 1:
            result, (clause,) = items.result, items.clauses
            if isinstance(result, m.AttributeOf) and _is_item(result.card, clause):
                what, among = words(result.attribute.name), self.filtered(clause, "the")
        return f"{_counted(many, what if many == 'a' else f'different {what}')} among {among}"

    def _sets(self, sets: m.CardSets, many: Many) -> str:
        fewest, most = self.thing(sets.fewest), self.thing(sets.most)
        size = fewest if fewest == most else f"{fewest} to {most}"
        by = words(sets.attribute.name) if sets.attribute else "name"
        how = {"subsets": "", "groups": f" of the same {by}", "runs": f" in unbroken order of {by}"}
        kind = noun(sets.items.type.item) if size == "1" else plural(noun(sets.items.type.item))
        rest = f"{kind}{how[sets.shape]} from {self.pile(sets.items)}"
        if len(size.split()) > 3:
            return f"{_counted(many, 'set')} of {rest} ({'as many as' if fewest == most else 'from'} {size})"
        return f"{_counted(many, 'set')} of {size} {rest}"

    def _round_from(self, players: m.Expr) -> str:
        """Who `p` is, if `players` is `[p] + p.others`."""
        match self._joined(players):
            case [
                m.Op(operator=Operator.SINGLE | Operator.LIST, args=(first,)),
                m.Op(operator=Operator.OTHERS, args=(player,)),
            ] if self.thing(first) == self.thing(player):
                return self.thing(first)
        return ""

    def _joined(self, expr: m.Expr) -> list[m.Expr]:
        expr = self.plain(expr)
        if isinstance(expr, m.Op) and expr.operator is Operator.JOIN:
            return [part for arg in expr.args for part in self._joined(arg)]
        return [expr]


def _counted(many: Many, word: str) -> str:
    if many in ("the", ""):
        return f"{many} {plural(word)}".strip()
    return article(word) if many == "a" else f"{'each' if many == 'every' else many} {word}"


def _is_a_state(call: m.Call) -> bool:
    """Whether a list is named for where its items are, as `in_reach` and `on_offer` are."""
    return not call.args and call.define.name.startswith(("in_", "on_", "at_", "out_", "within_", "for_"))


def _is_item(expr: m.Expr, clause: m.Clause) -> bool:
    return isinstance(expr, m.Read) and expr.local is clause.item


def _is_tops(result: m.Expr, clause: m.Clause) -> bool:
    """Whether this is how the language spells out `.tops`."""
    return isinstance(result, m.Op) and result.operator is Operator.LAST and result.span == clause.item.span
