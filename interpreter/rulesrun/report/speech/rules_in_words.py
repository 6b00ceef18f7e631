"""The rulebook's English, for a player who has no rulebook open."""

from __future__ import annotations

from rulesrun.language.model import nodes as m
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook.conditions import Conditions
from rulesrun.report.speech.sentences import Speaker

_MOST_PARTS = 30  # of a define that is put in
_DEEPEST = 4
_LONGEST = 150  # letters


class TableWriter(Conditions):
    """No glossary follows a refusal, so a list or a condition is put in wherever it can be."""

    def __init__(self, speaker: Speaker) -> None:
        super().__init__(speaker.compiled.rules, seats_fixed=True)
        self._speaker = speaker
        self._is_brief = False

    def briefly(self, test: m.Expr, holds: bool) -> str:
        """A condition, with its defines named after all if it would otherwise be too long to take in."""
        text = self.condition(test, holds)
        if len(text) > _LONGEST:
            self._is_brief = True
            text = min(text, self.condition(test, holds), key=len)
            self._is_brief = False
        return text

    def is_open(self, define: m.Define) -> bool:
        """Whether it is being put in already, or too many others are."""
        return define in self._open or len(self._open) >= _DEEPEST

    def is_short(self, call: m.Call) -> bool:
        define = call.define
        if define.expression is None or define.modifiers or self.is_open(define):
            return False
        if not self._is_brief and (define.result.depth or define.result.kind is Kind.TRUTH):
            return len(walk(define.expression)) <= _MOST_PARTS
        return super().is_short(call)

    def operation(self, op: m.Op, like: m.Expr | None = None) -> str:
        if (
            op.operator in (m.Operator.FIRST, m.Operator.LAST)
            and (one := self.thing(op.args[0])) == "that card"
        ):
            return one  # of a set that has no other
        if op.operator is m.Operator.SIZE and self.thing(op.args[0]) in ("that card", "those cards"):
            return "the number of cards chosen"
        return super().operation(op, like)

    def value(self, value: int, type: Type) -> str:
        speaker = self._speaker
        if value == NONE or type.kind not in (Kind.PLAYER, Kind.VALUE):
            return super().value(value, type)
        return (
            speaker.player(value)
            if type.kind is Kind.PLAYER
            else speaker.value(speaker.compiled.word(value, type))
        )
