"""Why a condition does not hold, or why something is not in a list: the part to blame, in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from rulesrun.analysis.index import parts_behind
from rulesrun.diagnostics import Span
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import NONE, Kind
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook.names import phase_title
from rulesrun.report.rulebook.page import prose
from rulesrun.report.speech.cases import Case
from rulesrun.report.speech.rules_in_words import TableWriter
from rulesrun.report.speech.sentences import Speaker, as_heard, continued, stopped

_ORDERS = (Operator.LT, Operator.LE, Operator.GT, Operator.GE)
_MOST_TRIED = 60  # ways to bind the outer names of a query


class Reason(NamedTuple):
    text: str
    rule: Span | None = None
    is_authors: bool = False


class Blame:
    """`doing` completes "you can ...", and `called` says what the picks are called."""

    def __init__(self, speaker: Speaker, doing: str, called: dict[m.Local, str]) -> None:
        self._speaker = speaker
        self._doing = doing
        self.writer = TableWriter(speaker)
        self.writer.called = dict(called)

    def authored(self, words: m.Words, case: Case, rule: Span) -> Reason | None:
        filled = case.filled(words)
        return Reason(stopped(self._speaker.authored(filled)), rule, True) if filled else None

    def failing(self, test: m.Expr, case: Case, wanted: bool = True) -> Reason:
        """Why `test` is not as `wanted`."""
        match test:
            case m.Op(operator=Operator.NOT):
                return self.failing(test.args[0], case, not wanted)
            case m.Op(operator=operator) if operator is (Operator.AND if wanted else Operator.OR):
                if (part := first_failing(test.args, case, wanted)) is not None:
                    return self.failing(test.args[part], case, wanted)
            case m.Op(operator=Operator.IF) if (holds := case.value(test.args[0])) is not None:
                branch = test.args[1 if holds else 2]
                if isinstance(branch, m.Const):
                    return self.failing(test.args[0], case, not holds)
                return self.failing(branch, case, wanted)
            case m.Call():
                if reason := self._failing_call(test, case, wanted):
                    return reason
            case m.VariableOf():
                if reason := self._failing_marker(test, wanted):
                    return reason
        rule = f"you can {self._doing} only if {self.writer.briefly(test, wanted)}"
        said = [rule, self._fact(test, case, wanted), *self._causes(test, case)]
        return Reason(" ".join(stopped(each) for each in said if each), test.span)

    def _failing_call(self, call: m.Call, case: Case, wanted: bool) -> Reason | None:
        define, inner = call.define, case.inside(call)
        if wanted and define.why_not and (reason := self.authored(define.why_not.parts, inner, call.span)):
            return reason
        if define.column and (card := case.value(call.args[0])) not in (None, NONE):
            sight = case.inquiry.sight
            if sight.knows(card) and (cell := define.cells.get(sight.pos.cards[card].face)):
                call = m.Call(call.type, call.span, cell, call.args)
                define, inner = cell, case.inside(call)
        if define.expression is None or self.writer.is_open(define):
            return None
        if define.modifiers and inner.value(define.expression) == wanted:
            causes = list(self._causes(call, case))
            return Reason(" ".join(map(stopped, [f"you cannot {self._doing} now", *causes])), call.span)
        with self.writer.putting_in(call):
            return self.failing(define.expression, inner, wanted)

    def _failing_marker(self, marker: m.VariableOf, wanted: bool) -> Reason | None:
        """A marker that is on, and that only one card or trigger turns on, is named by that."""
        rules, variable = self.writer.rules, marker.variable
        every: list[m.Phase | m.Action | m.Trigger] = [*rules.phases, *rules.actions, *rules.triggers]
        setters = [
            rule
            for rule in every
            for part in parts_behind(*rule.body)
            if isinstance(part, m.Assign) and part.facts().sets is variable
            if self.writer.fixed(part.value) != 0
        ]
        if wanted or variable.start or len({rule.name for rule in setters}) != 1:
            return None
        [rule, *_] = setters
        if isinstance(rule, m.Phase) or (isinstance(rule, m.Action) and not rule.carrier):
            return None
        about = prose((variable.about if variable.per == "game" else "") or rule.about)
        text = f"{phase_title(rule.name)} stops that" + f": {continued(about)}" * bool(about)
        return Reason(stopped(text), marker.span)

    def _fact(self, test: m.Expr, case: Case, wanted: bool) -> str:
        """How a comparison comes out here. Among alternatives it is the last, which is the usual rule."""
        if not isinstance(test, m.Op):
            return ""
        if test.operator in (Operator.AND, Operator.OR):
            compared = [part for part in test.args if isinstance(part, m.Op) and part.operator in _ORDERS]
            return (
                self._fact(compared[-1], case, wanted) if compared and not _has_constant(compared[-1]) else ""
            )
        if test.operator not in (*_ORDERS, Operator.EQ, Operator.NE):
            return ""
        values = [case.value(arg) for arg in test.args]
        held = max((arg.type for arg in test.args), key=lambda each: bool(each.attribute))
        if None in values or NONE in values or held.depth or held.kind not in (Kind.NUMBER, Kind.VALUE):
            return ""
        left, right = (self._speaker.heard(as_heard(case.inquiry.sight, each, held)) for each in values)
        if self.writer.fixed(test.args[1]) is not None:
            return f"here it is {left}" if left != right or test.operator in _ORDERS else ""
        if left == right:
            return f"here both are {left}"
        if test.operator not in _ORDERS:
            return f"here that means {right}, not {left}"
        is_rank = all(isinstance(arg, m.AttributeOf) for arg in test.args)
        ways = ("lower", "higher") if is_rank else ("less", "more")
        return f"here {left} is {ways[values[0] > values[1]]} than {right}"

    def _causes(self, test: m.Expr, case: Case) -> Iterator[str]:
        """The modifiers that apply to what `test` works out, each by its card or its name."""
        said = set()
        for call in walk(test):
            for modifier in call.define.modifiers if isinstance(call, m.Call) else ():
                assert isinstance(call, m.Call)
                for cause in self._sources(modifier, [case.value(arg) for arg in call.args], case):
                    if (cause, modifier.about) not in said:
                        said.add((cause, modifier.about))
                        about = prose(modifier.about)
                        yield f"that is with {cause} in effect" + f": {continued(about)}" * bool(about)

    def _sources(self, modifier: m.Modifier, args: Sequence[Any], case: Case) -> Iterator[str]:
        sight = case.inquiry.sight
        places = list(zip(modifier.args, args, strict=True))
        bound = {pattern: arg for pattern, arg in places if isinstance(pattern, m.Local)}

        def applies(me: int, this: dict[m.Local, int]) -> bool:
            own = Case(case.inquiry, me, bound | this)
            fits = all(own.value(each) == arg for each, arg in places if isinstance(each, m.Expr))
            return fits and None not in args and all(own.value(test) != 0 for test in modifier.conditions)

        if (carrier := modifier.carrier) is None:
            yield from [phase_title(modifier.name)] * applies(sight.pos.active, {})
            return
        for number, place in enumerate(sight.compiled.layout.places):
            me = sight.pos.active if place.owner is None else place.owner
            for token in filter(sight.knows, sight.tokens(number)) if place.zone in carrier.zones else ():
                if sight.pos.cards[token].face in carrier.faces and applies(me, {carrier.this: token}):
                    yield self._speaker.card(sight.name(token))

    def missing(self, items: m.Expr, item: Any, name: str, case: Case) -> Reason | None:
        """What keeps `item`, which is called `name`, out of the list. None if it is nowhere near."""
        match items:
            case m.Call(define=define):
                inner, reason = case.inside(items), None
                if define.expression and not define.modifiers and not self.writer.is_open(define):
                    with self.writer.putting_in(items):
                        reason = self.missing(define.expression, item, name, inner)
                if reason and not reason.is_authors and define.why_not:
                    return self.authored(define.why_not.parts, inner, items.span) or reason
                return reason
            case m.Op(operator=Operator.JOIN):
                reasons = (self.missing(part, item, name, case) for part in items.args)
                return next(filter(None, reasons), None)
            case m.Op(operator=Operator.WITHOUT):
                return self.missing(items.args[0], item, name, case)
            case m.Op(operator=Operator.SINGLE, args=(m.Op(operator=Operator.IF) as single,)):
                return self.missing(single, item, name, case)
            case m.Op(operator=Operator.IF) if (holds := case.value(items.args[0])) is not None:
                taken, other = items.args[1:] if holds else items.args[:0:-1]
                lost = case.value(other)
                if lost == item or (other.type.depth and item in (lost or ())):
                    return self.failing(items.args[0], case, not holds)
                return self.missing(taken, item, name, case)
            case m.Query(result=m.Read(local=local)) if local is items.clauses[-1].item:
                source = items.clauses[0].items
                if len(items.clauses) == 1 and item not in (case.value(source) or ()):
                    return self.missing(source, item, name, case)
                return self._filtered_out(items.clauses, item, name, case)
            case m.CardSets():
                left = [each for each in item if each not in (case.value(items.items) or ())]
                return self.missing(items.items, left[0], "that card", case) if left else None
        return None

    def _filtered_out(self, clauses: Sequence[m.Clause], item: Any, name: str, case: Case) -> Reason | None:
        clause, *inner = clauses
        source = case.value(clause.items) or ()
        for value in islice(source, _MOST_TRIED) if inner else ():
            bound = case.adding({clause.item: value})
            is_kept = clause.condition is None or bound.value(clause.condition)
            if is_kept and (reason := self._filtered_out(inner, item, name, bound)):
                return reason
        if inner or item not in source:
            return None
        with self.writer.calling({clause.item: name}):
            return (
                self.failing(clause.condition, case.adding({clause.item: item})) if clause.condition else None
            )


def first_failing(tests: Sequence[m.Expr], case: Case, wanted: bool = True) -> int | None:
    """The first that is not as `wanted`, or else the first that the reader cannot work out."""
    unknown = None
    for at, test in enumerate(tests):
        value = case.value(test)
        if value is not None and bool(value) != wanted:
            return at
        unknown = at if value is None and unknown is None else unknown
    return unknown


def _has_constant(comparison: m.Op) -> bool:
    return any(isinstance(arg, m.Const) for arg in comparison.args)
