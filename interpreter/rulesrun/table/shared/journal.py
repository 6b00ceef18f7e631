"""What people met and said in a game, and how long it took them. `docs/saved-games.md` gives the format."""

from __future__ import annotations

import secrets
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from rulesrun.diagnostics import Span, UsageError
from rulesrun.engine.saved import saved_move
from rulesrun.engine.snapshot import Step
from rulesrun.text import seat_name

JOURNAL_KEYS = ("id", "began", "comments", "ratings", "refusals")
RATINGS = range(1, 6)
LONGEST_TEXT = 1_000
# These count for each seat, so that meeting a limit says nothing of what others have done.
MOST_COMMENTS = 200
MOST_REFUSALS = 500


@dataclass(frozen=True)
class Timing:
    seconds: float | None = None  # since the move before
    thought: float | None = None  # of a move that a person chose: since they were asked
    bot: str = ""  # that had the seat

    def to_saved(self) -> dict[str, Any]:
        times = {"seconds": self.seconds, "thought": self.thought}
        saved: dict[str, Any] = {key: round(value, 2) for key, value in times.items() if value is not None}
        return saved | ({"bot": self.bot} if self.bot else {})


@dataclass(frozen=True)
class Moment:
    """What a player had in front of them."""

    after: int  # so many of the game's moves
    undone: tuple[Mapping[str, Any], ...] = ()  # and then these, which have since been taken back
    held: int | None = None  # which of the pictures of the last move was still up
    ahead: tuple[str, ...] = ()  # the player's sealed choices for rounds still to come
    hindsight: bool = False  # they were looking back over the finished game, with all cards shown

    @staticmethod
    def of(then: Sequence[Step], now: Sequence[Step]) -> Moment:
        """The end of the steps `then`, in a game whose steps are `now`."""
        shared = sum(one is other for one, other in zip(then, now, strict=False))
        return Moment(shared - 1, tuple(map(saved_move, then[shared:])))

    def cut(self, steps: Sequence[Step], kept: int) -> Moment:
        """The same moment, once all but `kept` moves of `steps` have been taken back."""
        lost = map(saved_move, steps[kept + 1 : self.after + 1])
        return replace(self, after=min(self.after, kept), undone=(*lost, *self.undone))

    def to_saved(self) -> dict[str, Any]:
        parts = {"undone": list(self.undone), "ahead": list(self.ahead), "hindsight": self.hindsight}
        held = {} if self.held is None else {"held": self.held}
        return {"after": self.after} | held | {key: part for key, part in parts.items() if part}


@dataclass(frozen=True)
class Rule:
    """The code that refused a move."""

    file: str
    line: int
    code: str

    @staticmethod
    def at(span: Span) -> Rule:
        return Rule(PurePath(span.path).name[:LONGEST_TEXT], span.line, span.text[:LONGEST_TEXT])


@dataclass(frozen=True)
class Remark:
    """A player's comment, or a refusal that they were given."""

    seat: int
    moment: Moment
    text: str
    rule: Rule | None = None

    def to_saved(self) -> dict[str, Any]:
        rule = {"rule": asdict(self.rule)} if self.rule else {}
        return {"player": seat_name(self.seat), "text": self.text} | self.moment.to_saved() | rule


@dataclass(frozen=True)
class Journal:
    id: str  # the same in every copy of one game
    began: str = ""  # in ISO 8601. A game from before these were kept has none
    timings: tuple[Timing, ...] = ()  # one for each move
    comments: tuple[Remark, ...] = ()
    refusals: tuple[Remark, ...] = ()
    ratings: Mapping[int, int] = field(default_factory=dict)

    @staticmethod
    def new(moves: int) -> Journal:
        began = datetime.now(UTC).isoformat(timespec="seconds")
        return Journal(secrets.token_hex(8), began, (Timing(),) * moves)

    def with_comment(self, seat: int, moment: Moment, typed: str) -> Journal:
        """Raises UsageError for one that cannot be kept."""
        if len(typed.strip()) > LONGEST_TEXT:
            raise UsageError(f"a comment has at most {LONGEST_TEXT:,} characters")
        text = "\n".join(unicodedata.normalize("NFC", typed).strip().splitlines())[:LONGEST_TEXT]
        if not text:
            raise UsageError("the comment is empty")
        if _count(self.comments, seat) >= MOST_COMMENTS:
            raise UsageError(f"a game keeps {MOST_COMMENTS} comments for each player")
        return replace(self, comments=(*self.comments, Remark(seat, moment, text)))

    def with_refusal(self, seat: int, moment: Moment, text: str, rule: Span | None) -> Journal:
        """Asking the same again at one moment adds nothing."""
        refusal = Remark(seat, moment, text[:LONGEST_TEXT], Rule.at(rule) if rule else None)
        if refusal in self.refusals or _count(self.refusals, seat) >= MOST_REFUSALS:
            return self
        return replace(self, refusals=(*self.refusals, refusal))

    def with_rating(self, seat: int, rating: int) -> Journal:
        if rating not in RATINGS:
            raise UsageError(f"a rating is from {RATINGS[0]} to {RATINGS[-1]}")
        return replace(self, ratings={**self.ratings, seat: rating})

    def cut(self, steps: Sequence[Step], kept: int) -> Journal:
        """The journal once all but `kept` moves of `steps` have been taken back."""

        def moved(remarks: Sequence[Remark]) -> tuple[Remark, ...]:
            return tuple(replace(each, moment=each.moment.cut(steps, kept)) for each in remarks)

        timings = self.timings[:kept]
        return replace(self, timings=timings, comments=moved(self.comments), refusals=moved(self.refusals))

    def added_to(self, saved: Mapping[str, Any]) -> dict[str, Any]:
        """`saved` is the game that this is the journal of."""
        moves = [move | timing.to_saved() for move, timing in zip(saved["moves"], self.timings, strict=True)]
        parts = (
            self.id,
            self.began,
            [each.to_saved() for each in self.comments],
            {seat_name(seat): rating for seat, rating in sorted(self.ratings.items())},
            [each.to_saved() for each in self.refusals],
        )
        return {**saved, "moves": moves} | {
            key: part for key, part in zip(JOURNAL_KEYS, parts, strict=True) if part
        }


def _count(remarks: Sequence[Remark], seat: int) -> int:
    return sum(each.seat == seat for each in remarks)
