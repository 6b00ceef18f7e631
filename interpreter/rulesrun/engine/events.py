"""What happens in a game, as values that hold only what one audience may know.

`hearing.py` decodes them from the kernel's records, and `narration.py` puts them into English.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from rulesrun.engine.pieces import UNSEEN
from rulesrun.kernel.abi import codes


@dataclass(frozen=True)
class Named:
    """A single value, as a ruleset writes it. A card that the audience does not know is `?`."""

    kind: Literal["card", "zone", "player", "value"]
    word: str
    where: str = ""  # what a move must add to say which card it picks, such as `@P2.hand` or `@stock:3`
    zone: str = field(default="", compare=False)  # the full name of the zone that it is, or is picked from

    @property
    def is_unseen(self) -> bool:
        return self.kind == "card" and self.word == UNSEEN


@dataclass(frozen=True)
class Several:
    items: tuple[Value, ...]
    depth: int  # 1 for a list of single values


Value = Named | Several
Cards = tuple[Named, ...]  # in an order that shows nothing hidden


@dataclass(frozen=True)
class Acted:
    """A seat made a move: an action, a `choose`, or a `pass` on an offer, which only that seat hears of."""

    seat: int
    action: str
    picks: tuple[Value, ...] = ()
    number: int = field(default=codes.MOVE_PASS, compare=False)  # with `question`, which `Form` it is
    question: int = field(default=0, compare=False)
    carrier: Named | None = field(default=None, compare=False)  # the card whose ability it is


@dataclass(frozen=True)
class Said:
    parts: tuple[str | Value, ...]


@dataclass(frozen=True)
class Paused:
    """The ruleset holds the picture for people, under this title."""

    parts: tuple[str | Value, ...]


@dataclass(frozen=True)
class Moved:
    cards: Cards
    source: Named
    target: Named
    owner: int | None  # of the source
    landing: Literal["top", "bottom", "somewhere"] | int  # or a place, from 1 at the bottom
    face_up: bool


@dataclass(frozen=True)
class Shown:
    cards: Cards
    zone: Named
    seats: tuple[int, ...] | None  # None for everyone


@dataclass(frozen=True)
class Uncovered:
    """Cards came into sight on top of a pile whose top is seen."""

    cards: Cards
    zone: Named


@dataclass(frozen=True)
class Flipped:
    cards: Cards
    zone: Named
    up: bool


@dataclass(frozen=True)
class Turned:
    """Pieces show other sides."""

    cards: Cards  # as they are now
    zone: Named
    rolled: bool


@dataclass(frozen=True)
class Disclosed:
    """A secret variable was revealed."""

    name: str  # such as `P1.bid`
    value: Named
    seats: tuple[int, ...] | None  # None for everyone


@dataclass(frozen=True)
class Answer:
    """The cards of which a question is true, or false."""

    holds: bool
    count: int
    places: tuple[int, ...]  # from 1. Empty in an unordered zone


@dataclass(frozen=True)
class Told:
    question: str
    zone: Named
    answers: tuple[Answer, ...]
    site: int = field(default=0, compare=False)  # of the `tell`
    values: tuple[tuple[str, Value], ...] = field(default=(), compare=False)  # of its locals, by name


@dataclass(frozen=True)
class Shuffled:
    zone: Named


@dataclass(frozen=True)
class PhaseEntered:
    phase: str


@dataclass(frozen=True)
class TurnPassed:
    seat: int


@dataclass(frozen=True)
class SatOut:
    seat: int
    out: bool  # False when the seat comes back in


@dataclass(frozen=True)
class Reversed:
    pass


Event = (
    Acted
    | Said
    | Paused
    | Moved
    | Shown
    | Uncovered
    | Flipped
    | Turned
    | Disclosed
    | Told
    | Shuffled
    | PhaseEntered
    | TurnPassed
    | SatOut
    | Reversed
)


@dataclass(frozen=True)
class Transfer:
    """One card going from zone to zone, as everyone saw it. Zones are numbered as in `Layout.places`."""

    source: int
    target: int
    card: str
