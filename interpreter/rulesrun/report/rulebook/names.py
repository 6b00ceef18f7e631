"""What things are called in a rulebook, and which locals stand for what in the rule being written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from rulesrun.analysis.index import Code
from rulesrun.language import constant_value
from rulesrun.language.model import nodes as m
from rulesrun.language.model.domains import domain_of
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook.page import prose, term, unmarked, words

YOU, IT = "you", "it"
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_NOUNS = {Kind.CARD: "card", Kind.ZONE: "pile", Kind.PLAYER: "player", Kind.NAME: "card name"}
# A zone with such a name needs "pile" after it, as the name is no noun for a place or for some cards.
_NO_PLACE = re.compile(
    r"\w{2,}(ed|ing)|aside|away|beaten|bid|bought|broken|build|burnt?|chosen|cut|dead|discard|down|drawn?|"
    "given|gone|held|hidden|kept|laid|left|lost|open|out|paid|pass|play|right|scrap|score|shown|sold|spare|"
    "spent|stolen|store|taken|up|withdrawn|won"
)
_PILES = ("column", "deck", "foundation", "hand", "lane", "meld", "pile", "row", "slot", "space", "stack")
_WORDY = (
    Operator.IF,
    Operator.MIN,
    Operator.MAX,
    Operator.SUM,
    Operator.DISTINCT,
    Operator.ANY,
    Operator.ALL,
)
_SHORT = 12  # parts in a define that is put in where it is used, not explained apart


class Names:
    def __init__(self, rules: m.Rules, *, seats_fixed: bool) -> None:
        self.rules = rules
        self.code = Code(rules)
        self.seats_fixed = seats_fixed
        self.me = YOU
        self.called: dict[m.Local, str] = {}
        self.given: dict[m.Local, m.Expr] = {}  # the arguments of defines that have been put in
        self.terms: dict[tuple[object, ...], m.Define] = {}  # those used by name, which need explaining
        self._open: list[m.Define] = []
        self._fixed: dict[m.Expr, int | None] = {}

    @contextmanager
    def calling(self, called: Mapping[m.Local, str], me: str | None = None) -> Iterator[None]:
        outer = self.called, self.me
        if IT in called.values():  # only the innermost can be "it"
            self.called = {
                local: f"that {noun(local.type)}" if name == IT else name for local, name in outer[0].items()
            }
        self.called, self.me = {**self.called, **called}, me or self.me
        yield
        self.called, self.me = outer

    @contextmanager
    def putting_in(self, call: m.Call) -> Iterator[None]:
        outer = self.given
        args = [self.plain(arg) for arg in call.args]
        self.given = {**outer, **dict(zip(call.define.parameters, args, strict=True))}
        self._open.append(call.define)
        yield
        self._open.pop()
        self.given = outer

    def use_term(self, define: m.Define) -> None:
        self.terms.setdefault((define.name, *(each.value for each in define.constants.values())), define)

    def is_short(self, call: m.Call) -> bool:
        """Whether a define reads better put in than named."""
        define, args = call.define, [self.plain(arg) for arg in call.args]
        parts = walk(*define.body)
        if define.about and not define.procedure:
            return False
        if define.modifiers or define in self._open or len(self._open) > 1:
            return False
        if not define.procedure:
            wordy = any(
                isinstance(part, m.Call)
                or (isinstance(part, m.Op) and part.operator in _WORDY)
                or (isinstance(part, m.Query) and not (define.result.depth and part.type.kind is Kind.CARD))
                for part in walk(*define.body, *args)
            )
            return is_expression(define) and len(parts) <= _SHORT and not wordy
        events = [trigger.event for trigger in self.rules.triggers]
        if any(isinstance(event, m.CallEvent) and event.define is define for event in events):
            return False
        steps = [part for part in parts if isinstance(part, m.Statement)]
        has_locals = any(isinstance(each, m.Assign) and isinstance(each.target, m.Read) for each in steps)
        tricky = has_locals or any(isinstance(each, m.Return | m.Goto | m.Choose | m.If) for each in steps)
        return len(steps) <= 3 and not tricky and all(isinstance(arg, m.Read | m.Const) for arg in args)

    def pronouns(self, items: Iterable[m.Local]) -> dict[m.Local, str]:
        """ "That card" and the like for the items of loops, or their own names where that is taken."""
        found: dict[m.Local, str] = {}
        for item in items:
            name = f"that {noun(item.type)}"
            others = [said for local, said in (self.called | found).items() if local is not item]
            if name == "that number":
                name = term(item.name)
            found[item] = f"{noun(item.type)} {term(item.name)}" if name in others else name
        return found

    def plain(self, expr: m.Expr) -> m.Expr:
        """`expr` with an argument put in, and without the branches that the options rule out."""
        match expr:
            case m.Read(local=local) if local in self.given:
                return self.given[local]
            case m.Op(operator=Operator.IF, args=(test, then, otherwise)) if self.fixed(test) is not None:
                return self.plain(then if self.fixed(test) else otherwise)
        return expr

    def fixed(self, expr: m.Expr) -> int | None:
        """The value, if it is the same in every game that the rulebook is for."""
        if expr not in self._fixed:
            self._fixed[expr] = None  # as a define may call itself
            self._fixed[expr] = None if expr.type.depth else self._fold(expr)
        return self._fixed[expr]

    def _fold(self, expr: m.Expr) -> int | None:
        match expr:
            case m.Const():
                return None if expr.setting == "seats" and not self.seats_fixed else expr.value
            case m.Call(define=define) if is_expression(define) and not define.modifiers:
                return self.fixed(result_of(define))
            case m.Op(operator=Operator.IF, args=(test, then, otherwise)):
                holds = self.fixed(test)
                return None if holds is None else self.fixed(then if holds else otherwise)
            case m.Op(operator=Operator.ANY, args=(m.Query(result=test),)) if self.fixed(test) == 0:
                return 0
            case m.Op():
                values = [self.fixed(arg) for arg in expr.args]
                deciding = {Operator.AND: 0, Operator.OR: 1}.get(expr.operator)
                if deciding is not None and deciding in values:
                    return deciding
                args = tuple(
                    arg if value is None else m.Const(arg.type, arg.span, value)
                    for arg, value in zip(expr.args, values, strict=True)
                )
                folded = replace(expr, args=args)
                by_seats = any(isinstance(part, m.Const) and part.setting == "seats" for part in walk(*args))
                return None if by_seats and not self.seats_fixed else constant_value(folded)
        return None

    def local(self, local: m.Local) -> str:
        if local in self.called:
            return self.called[local]
        kind = plural(noun(local.type.item)) if local.type.depth else noun(local.type)
        if words(local.name) in (kind, "cards") or (len(local.name) == 1 and kind != "number"):
            return "the cards" if local.name == "cards" else f"the {kind}"
        listed_players = local.type.kind is Kind.PLAYER and local.type.depth
        if (local.type.kind in (Kind.CARD, Kind.ZONE) or listed_players) and not local.name.endswith(kind):
            return f"the {term(local.name)} {kind}"
        return term(local.name) if local.type.kind in (Kind.TRUTH, Kind.NUMBER) else f"the {term(local.name)}"

    def value(self, value: int, type: Type) -> str:
        if value == NONE:
            return "nobody" if type.kind is Kind.PLAYER else "none"
        match type.kind:
            case Kind.TRUTH:
                return "yes" if value else "no"
            case Kind.PLAYER:
                return f"player {value + 1}"
        word = domain_of(type, self.rules).word(value)
        if type.attribute == "suit" and has_french_suits(self.rules):
            return SUITS.get(word, prose(word))
        return phase_title(word) if type.kind is Kind.PHASE else prose(word)


def has_french_suits(rules: m.Rules) -> bool:
    return any(each.name == "suit" and SUITS.keys() <= set(each.labels.values()) for each in rules.attributes)


def noun(type: Type) -> str:
    if type.depth:
        return f"set of {noun(type.item)}s" if type.depth == 1 else "set"
    plain = "number" if type.kind is Kind.NUMBER else "answer" if type.kind is Kind.TRUTH else "value"
    return _NOUNS.get(type.kind) or words(type.attribute) or plain


def plural(word: str) -> str:
    head, of, rest = word.partition(" of ")
    return f"{head}{'' if head.endswith('s') else 's'}{of}{rest}"


def zone_noun(zone: m.Zone) -> str:
    """What one pile of the zone is called."""
    name = words(zone.name)
    last = name.rpartition(" ")[2]
    if zone.grid:
        return f"{name} space"
    if zone.piles is not None:
        return name.removesuffix("s") if last.removesuffix("s") in _PILES else f"{name} pile"
    return f"{name} pile" if _NO_PLACE.fullmatch(last) else name


def phase_title(name: str) -> str:
    title = words(name)
    return title[:1].upper() + title[1:]


def whose(owner: str, thing: str) -> str:
    if owner in (YOU, IT):
        return f"{'your' if owner == YOU else 'its'} {thing}"
    return f"{owner}'s {thing}" if len(owner.split()) <= 3 else f"the {thing} of {owner}"


def agree(subject: str, singular: str) -> str:
    """`subject` and a verb that is given as it goes with "it"."""
    head = re.split(" in | for ", unmarked(subject))[0]
    simple = " of " not in head and not re.search(r"[\d+\u2212\u00d7(]", head)
    many = subject == YOU or (simple and head.endswith("s") and not head.endswith(("ss", "us", "this")))
    many = many or bool(re.match(r"the top \S+ cards ", head))
    many = many or bool(re.fullmatch(r"the \x01[^\x02]*[^su]s\x02 of [a-z ]+", subject))
    return f"{subject} {plural_verb(singular) if many else singular}"


def plural_verb(singular: str) -> str:
    plurals = {"is": "are", "has": "have", "does": "do", "passes": "pass", "fails": "fail", "holds": "hold"}
    return plurals.get(singular, singular)


def result_of(define: m.Define) -> m.Expr:
    assert define.expression
    return define.expression


def is_expression(define: m.Define) -> bool:
    return define.expression is not None


def article(word: str) -> str:
    return f"{'an' if word.lstrip(chr(1))[:1].lower() in 'aeio' else 'a'} {word}"
