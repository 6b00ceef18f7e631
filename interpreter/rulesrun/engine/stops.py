"""The places in a move where people need time: to look at the table, or to respond.

Everything here is worked out from what all seats know, so the stops show nothing that is hidden.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from rulesrun.engine.hearing import Record, records_in
from rulesrun.engine.pictures import cut_short
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.kernel.abi import codes

_MOST_SWEEPS = 12  # in a row, since one move may play out a whole game
_TRICK = 4  # sights at most: its piles, and a line or two that say who takes it
# These are recorded once they have happened. A card's move is recorded just before it.
_DONE_ALREADY = (codes.EVENT_SHUFFLED, codes.EVENT_FLIPPED, codes.EVENT_TURNED)
_TIDYING = (codes.EVENT_MOVED, codes.EVENT_SHUFFLED, codes.EVENT_PHASE, codes.EVENT_TURN, codes.EVENT_OUT)


@dataclass(frozen=True)
class Stop:
    """A `pause`; the instant before cards that have just been shown are swept up; or an `offer`."""

    kind: Literal["pause", "sweep", "window"]
    record: int  # how many of the step's records come before it
    sights: int = 0  # how much there is to take in: a pile laid or a line said is 1, and a hand shown 2
    ends_round: bool = False  # of a sweep: a shuffle follows it
    invited: tuple[int, ...] = ()  # to a window, whether or not they can answer

    @property
    def is_result(self) -> bool:
        """Whether this is more than a trick: a pause, the end of a round, or a showdown."""
        return self.kind == "pause" or self.ends_round or self.sights > _TRICK


def stops_in(after: Snapshot) -> list[Stop]:
    """Those of the step that led here."""
    return list(_Onlooker(after.compiled, records_in(after.steps[-1].events)).stops())


def picture_at(before: Snapshot | None, after: Snapshot, stop: Stop) -> Snapshot:
    """The position at one of `stops_in(after)`, with no decision. `before` is None for the deal."""
    step = after.steps[-1]
    records = records_in(step.events)
    picture = cut_short(before, after, stop.record - (records[stop.record].kind in _DONE_ALREADY))
    told = stop.record
    if stop.kind == "pause":  # its words are the last line of the log
        values = (codes.EVENT_NUMBER, codes.EVENT_CARD, codes.EVENT_LIST)
        told = next(
            (at for at in range(told + 1, len(records)) if records[at].kind not in values), len(records)
        )
    entered = [each.subject for each in records[:told] if each.kind == codes.EVENT_PHASE]
    phase = entered[-1] if entered else before.pos.phase if before else picture.pos.phase
    cut = replace(step, events=step.events[: told * len(step.events) // len(records)], _lines={})
    return replace(undecided(picture).edited(phase=phase), steps=(*after.steps[:-1], cut))


def undecided(now: Snapshot) -> Snapshot:
    """The same position, with nobody asked anything."""
    return now.edited(asking=codes.ASK_NOBODY)


def invited_to(offer: Snapshot) -> tuple[int, ...]:
    """Everyone to whom this offer is open, whether or not they can take it up."""
    return tuple(sorted(offer.pos.queue[: offer.pos.queue_size]))


def is_only_a_pass(after: Snapshot) -> bool:
    """Whether nothing came of the last move but that an offer was turned down."""
    return [each.kind for each in records_in(after.steps[-1].events)] == [codes.EVENT_PASSED]


class _Onlooker:
    """Follows a step's records, and keeps in mind what has been shown since the last stop."""

    def __init__(self, compiled: Compiled, records: Sequence[Record]) -> None:
        self._layout, self._records = compiled.layout, records
        self._refilled = compiled.rules.when_empty
        self._look_afresh(-1)

    def _look_afresh(self, at: int) -> None:
        self._laid: dict[tuple[int, int], int] = {}  # the record that laid each face in each zone
        self._revealed: dict[int, int] = {}  # the first record that showed a card where it lies, by zone
        self._latest = at  # the last record that brought a card to light
        self._said: list[int] = []

    def stops(self) -> Iterator[Stop]:
        sweeps = 0
        for at, record in enumerate(self._records):
            if record.kind == codes.EVENT_WINDOW and record.detail:
                sweeps = 0
                yield Stop("window", at, invited=self._layout.seats_in(record.detail))
                self._look_afresh(at)
            elif record.kind == codes.EVENT_PAUSED:
                yield Stop("pause", at, self._sights(at))
                self._look_afresh(at)
            elif (shown_at := self._swept_by(at)) is not None:
                if (sweeps := sweeps + 1) <= _MOST_SWEEPS:
                    start = self._start_of_sweep(at, shown_at)
                    yield Stop("sweep", start, self._sights(start), self._is_shuffled_after(at))
                self._look_afresh(at)
            self._note(at)

    def _sights(self, end: int) -> int:
        revealed = sum(at < end for at in self._revealed.values())
        piles = {zone for (zone, _), at in self._laid.items() if at < end}
        return 2 * revealed + len(piles) + sum(at < end for at in self._said)

    def _is_shuffled_after(self, at: int) -> bool:
        following = takewhile(lambda each: each.kind != codes.EVENT_WINDOW, self._records[at:])
        return any(each.kind == codes.EVENT_SHUFFLED for each in following)

    def _is_refilled(self, zone: int) -> bool:
        """Discards that go back into a deck as it runs out are no result."""
        places = self._layout.places
        return zone < len(places) and places[zone].zone in self._refilled

    def _is_open(self, zone: int) -> bool:
        places = self._layout.places
        return zone < len(places) and places[zone].zone.seen_by == "everyone"

    def _note(self, at: int) -> None:
        record = self._records[at]
        if record.kind == codes.EVENT_SAID:
            self._said.append(at)
        elif record.kind == codes.EVENT_MOVED and (self._is_open(record.detail) or record.extra & 1):
            self._laid[record.detail, record.face] = at
            if not self._is_open(record.zone) and record.zone not in self._revealed:
                self._latest = at
        elif (
            (record.kind == codes.EVENT_SHOWN and not record.extra)
            or (record.kind == codes.EVENT_FLIPPED and record.detail)
            or (record.kind == codes.EVENT_TURNED and record.detail and self._is_open(record.zone))
        ):
            self._revealed.setdefault(record.zone, at)
            self._latest = at

    def _swept_by(self, at: int) -> int | None:
        """If this record takes away something that has only just been shown, the record that showed it."""
        record = self._records[at]
        if record.kind == codes.EVENT_MOVED:
            is_public = record.seen == self._layout.everyone
            laid_at = self._laid.get((record.zone, record.face)) if is_public else None
            if laid_at is not None and not (
                self._passes_through(at, laid_at) or self._is_refilled(record.detail)
            ):
                return max(laid_at, self._latest)
            is_hidden_again = not self._is_open(record.detail) and not record.extra & 1
            return self._latest if record.zone in self._revealed and is_hidden_again else None
        zone = record.subject if record.kind == codes.EVENT_SHUFFLED else record.zone
        hides = (
            record.kind == codes.EVENT_SHUFFLED
            or (record.kind == codes.EVENT_FLIPPED and not record.detail)
            or (record.kind == codes.EVENT_TURNED and self._records[at - 1].kind != codes.EVENT_TURNED)
        )
        return self._latest if hides and zone in self._revealed else None

    def _passes_through(self, at: int, laid_at: int) -> bool:
        """Whether the card goes straight on, alone, to somewhere that it can still be seen."""
        record, following = self._records[at], self._records[at + 1 : at + 2]
        is_alone = not any(each.kind == codes.EVENT_MOVED and each.zone == record.zone for each in following)
        return laid_at == at - 1 and is_alone and self._is_open(record.detail)

    def _start_of_sweep(self, at: int, shown_at: int) -> int:
        """Where the tidying began that this record is part of, so that the whole table is still there."""
        while at - 1 > shown_at:
            earlier = self._records[at - 1]
            if earlier.kind not in _TIDYING and not (earlier.kind == codes.EVENT_SHOWN and earlier.extra):
                break
            at -= 1
        return at
