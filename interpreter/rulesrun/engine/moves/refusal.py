"""Why a move is not allowed, as a value, and the errors that carry it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from rulesrun.diagnostics import IllegalMove, Span

_MOST_LISTED = 8


class Reason(IntEnum):
    """What stopped a move, in order of how near it came to being legal."""

    CARRIER = 0  # no card with the ability is where the ability is live
    OTHER = 1  # the move could not be read, or is not on offer
    PICK = 2
    CONDITION = 3
    PRIORITY = 4


class Quoted(NamedTuple):
    """A move, a name or a piece of the ruleset, inside a sentence."""

    text: str


Words = tuple[str | Quoted, ...]


@dataclass(frozen=True)
class Refusal:
    reason: Reason
    words: Words
    index: int = 0  # which pick or condition
    span: Span | None = None  # the rule

    @property
    def nearness(self) -> tuple[int, int]:
        """Greater for a move that got further before a rule stopped it."""
        return self.reason, self.index

    @property
    def text(self) -> str:
        return text_of(self.words)


class Refused(IllegalMove):
    def __init__(self, refusal: Refusal | str, lead: str = "") -> None:
        self.refusal = Refusal(Reason.OTHER, (refusal,)) if isinstance(refusal, str) else refusal
        self.lead = lead
        super().__init__(lead + self.refusal.text)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.refusal, self.lead)


class UnclearMove(Refused):
    """The text names nothing in this game, or fits several moves."""


def text_of(words: Iterable[str | Quoted]) -> str:
    return "".join(word if isinstance(word, str) else f"'{word.text}'" for word in words)


def some_of(moves: Sequence[object]) -> Words:
    """The first few of the moves, as alternatives."""
    words: list[str | Quoted] = []
    for move in moves[:_MOST_LISTED]:
        words += [" or ", Quoted(str(move))]
    return (*words[1:], " and so on") if len(moves) > _MOST_LISTED else tuple(words[1:])
