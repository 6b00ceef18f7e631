"""Comments, ratings and refusals from a room's pages, each kept at the moment that the page was showing."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rulesrun.engine.snapshot import Snapshot
from rulesrun.report.speech import Reply
from rulesrun.table.shared.beats import beats_of
from rulesrun.table.shared.hidden_offers import Shown, moments
from rulesrun.table.shared.journal import Moment
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.stopwatch import Stopwatch
from rulesrun.table.web.declined import Declined

_MOST_REMEMBERED = 2_000  # pictures for each seat: more than go by while anyone writes a comment


class _Glimpse(NamedTuple):
    match: Match
    latest: list[Snapshot]  # the end of the match's history
    picture: Snapshot | None  # if one was being held
    ahead: tuple[str, ...]

    @property
    def moment(self) -> Moment:
        held = None
        if self.picture:
            pictures = (beat.history[-1] for beat in beats_of(self.latest))
            held = next((at for at, each in enumerate(pictures) if each == self.picture), None)
        return replace(Moment.of(self.latest[-1].steps, self.match.now.steps), held=held, ahead=self.ahead)


class Feedback:
    """A page names a moment by its own ticket, since a count of moves would give away hidden passes.

    Play goes on while someone writes, and may even restart, so old tickets are good too.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._timed: Match | None = None
        self._glimpses: dict[int, dict[int, _Glimpse]] = {}

    def note(self, match: Match, seat: int, ticket: int, shown: Shown) -> None:
        """The seat's page is being shown this."""
        if match is not self._timed:
            self._timed, match.stopwatch = match, Stopwatch(self._clock)
        glimpses = self._glimpses.setdefault(seat, {})
        if ticket not in glimpses:
            match.stopwatch.ask(seat)
            picture = None if shown.history[-1] is match.now else shown.history[-1]
            ahead = tuple(match.company.ahead.get(seat, ()))
            glimpses[ticket] = _Glimpse(match, match.history[-2:], picture, ahead)
            glimpses.pop(ticket - _MOST_REMEMBERED, None)

    def comment(self, seat: int, ticket: int, text: str, looking_at: int | None) -> None:
        """`looking_at` is a moment of the finished game, as the page steps through it. Raises UsageError."""
        glimpse = self._glimpse(seat, ticket)
        moment = glimpse.moment
        if looking_at is not None:
            lengths = moments(glimpse.match.history) if _is_the_end(glimpse) else []
            if looking_at not in range(len(lengths)):
                raise Declined(400, "The game has no such moment.")
            moment = Moment(lengths[looking_at] - 1, hindsight=True)
        glimpse.match.comment(seat, text, moment)

    def rate(self, seat: int, ticket: int, rating: int) -> None:
        """Raises UsageError."""
        glimpse = self._glimpse(seat, ticket)
        if not _is_the_end(glimpse):
            raise Declined(409, "A game is rated once it is over.")
        glimpse.match.rate(seat, rating)

    def refused(self, seat: int, ticket: int, reply: Reply) -> None:
        glimpse = self._glimpse(seat, ticket)
        glimpse.match.note_refusal(seat, reply, glimpse.moment)

    def _glimpse(self, seat: int, ticket: int) -> _Glimpse:
        glimpse = self._glimpses.get(seat, {}).get(ticket)
        if glimpse is None:
            raise Declined(409, "The table no longer knows that moment.")
        return glimpse


def _is_the_end(glimpse: _Glimpse) -> bool:
    return glimpse.latest[-1].is_over and glimpse.picture is None
