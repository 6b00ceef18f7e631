"""A rule's expressions as they stand for one player and one choice of picks."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rulesrun.engine import events
from rulesrun.engine.inquiry import Given, Inquiry
from rulesrun.engine.moves.write import Picked
from rulesrun.language.model import nodes
from rulesrun.report.speech.sentences import as_heard

Filled = list[str | events.Value]  # an author's words, with values in place of their expressions


@dataclass(frozen=True)
class Case:
    inquiry: Inquiry
    me: int
    given: Given

    @staticmethod
    def of_move(inquiry: Inquiry, me: int, move: Picked) -> Case:
        picks = picks_of(move.form.action) if move.form.action else []
        return Case(inquiry, me, dict(zip(picks, move.picks, strict=False)))

    def value(self, expr: nodes.Expr) -> Any:
        """None if the reader cannot work it out."""
        return self.inquiry.value(expr, self.me, self.given)

    def adding(self, given: Given) -> Case:
        return replace(self, given={**self.given, **given})

    def inside(self, call: nodes.Call) -> Case:
        """The case in the body of the define that is called."""
        return self.adding(dict(zip(call.define.parameters, map(self.value, call.args), strict=True)))

    def saying(self, wording: nodes.Wording) -> nodes.Saying | None:
        """The one that applies. None if there is none, or if the reader cannot tell which."""
        for saying in wording:
            holds = self.value(saying.condition) if saying.condition else True
            if holds is None or holds:
                return saying if holds else None
        return None

    def filled(self, words: nodes.Words) -> Filled | None:
        """None if they need a value that the reader cannot work out."""
        filled: Filled = []
        for part in words:
            if isinstance(part, str):
                filled.append(part)
            elif (value := self.value(part)) is None:
                return None
            else:
                is_picked = isinstance(part, nodes.Read)
                filled.append(as_heard(self.inquiry.sight, value, part.type, is_picked=is_picked))
        return filled

    def worded(self, wording: nodes.Wording) -> Filled | None:
        saying = self.saying(wording)
        return self.filled(saying.words) if saying else None


def picks_of(action: nodes.Action) -> list[nodes.Local]:
    """In the order of a move: the card whose ability it is comes first."""
    return [*([action.carrier.this] if action.carrier else []), *(choice.pick for choice in action.choices)]
