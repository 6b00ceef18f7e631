"""Decodes the kernel's records into events. A card is named only if all the audience knew it then."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from rulesrun.analysis.index import Code, parts_behind
from rulesrun.compiler.lower.statements import named_in
from rulesrun.engine import events
from rulesrun.engine.events import Cards, Event, Named, Several, Transfer, Value
from rulesrun.engine.moves.write import form_of
from rulesrun.engine.narration import said
from rulesrun.engine.pieces import UNSEEN
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.runtime.machine import Machine
from rulesrun.engine.runtime.records import first_items
from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, ZONE, Kind, Type
from rulesrun.text import seat_name

_RECORD = struct.Struct("8i")
_ABOUT_CARDS = (codes.EVENT_MOVED, codes.EVENT_SHOWN, codes.EVENT_FLIPPED)
# Nobody can follow a pick past one of these. They also stand wherever the game may have paused.
_BREAKS = (codes.EVENT_ACTED, codes.EVENT_CHOSE, codes.EVENT_WINDOW, codes.EVENT_SHUFFLED, codes.EVENT_TURNED)
_LANDINGS: dict[int, Literal["top", "somewhere"]] = {codes.ON_TOP: "top", codes.SLIPPED: "somewhere"}
_THINGS: dict[Kind, Literal["card", "zone", "player"]] = {
    Kind.NAME: "card",
    Kind.ZONE: "zone",
    Kind.PLAYER: "player",
}


class Record(NamedTuple):
    """An `Event` of `kernel/runtime/event_log.py`, with all its secrets."""

    kind: int
    subject: int
    detail: int
    face: int
    seen: int
    zone: int
    place: int
    extra: int  # a flag in its lowest bit, and above that a place or a size


def records_in(raw: bytes) -> list[Record]:
    return list(map(Record._make, _RECORD.iter_unpack(raw)))


def first_records(raw: bytes, count: int) -> bytes:
    return raw[: count * _RECORD.size]


def events_in(compiled: Compiled, raw: bytes, audience: int) -> Iterator[Event]:
    """The events of one step."""
    return _Hearing(compiled, raw, audience).heard()


def said_in(compiled: Compiled, machine: Machine, kind: int, seat: int) -> events.Said:
    """What the machine's log says to the seat, in its first record of this kind."""
    return _Hearing(compiled, first_items(machine.log.events, machine.log.count), 1 << seat).first_said(kind)


def transfers_in(compiled: Compiled, raw: bytes) -> Iterator[Transfer]:
    """The cards that one step moved, in the order in which they went."""
    everyone = compiled.layout.everyone
    for record in records_in(raw):
        if record.kind == codes.EVENT_MOVED:
            name = compiled.rules.faces[record.face].name if record.seen == everyone else UNSEEN
            yield Transfer(record.zone, record.detail, name)


@lru_cache(maxsize=32)
def _shows_by_secrets(rules: nodes.Rules) -> bool:
    """Whether who is shown what may depend on a face or a secret, which to hear of it would give away."""
    picked: list[nodes.Expr] = []
    for part in Code(rules).parts:
        if isinstance(part, nodes.Reveal | nodes.Disclose) and not _is_everyone(part.players):
            picked += [part.players, *([part.cards] if isinstance(part, nodes.Reveal) else [])]
    return any(
        isinstance(part, nodes.AttributeOf | nodes.Has | nodes.CardSets)
        or (isinstance(part, nodes.Op) and part.operator is nodes.Operator.NAME_OF)
        or (isinstance(part, nodes.VariableOf) and part.variable.is_secret)
        for part in parts_behind(*picked)
    )


def _is_everyone(players: nodes.Expr) -> bool:
    return isinstance(players, nodes.Op) and players.operator is nodes.Operator.EVERYONE


class _Hearing:
    def __init__(self, compiled: Compiled, raw: bytes, audience: int) -> None:
        self._compiled = compiled
        self._records = records_in(raw)
        self._audience = audience
        self._at = 0
        self._telling = events.Told("", Named("zone", ""), ())  # the latest `tell`, before any answer

    def heard(self) -> Iterator[Event]:
        while self._at < len(self._records):
            record = self._records[self._at]
            self._at += 1
            yield from self._decoded(record)

    def _decoded(self, record: Record) -> Iterator[Event]:
        match record.kind:
            case codes.EVENT_ACTED:
                yield self._acted(record.subject, 0, record.detail)
            case codes.EVENT_CHOSE:
                yield self._acted(codes.MOVE_CHOOSE, record.subject, record.detail)
            case codes.EVENT_PASSED if self._audience & ~(1 << record.detail) == 0:
                yield events.Acted(record.detail, "pass")
            case codes.EVENT_SAID:
                yield self._said(record)
            case codes.EVENT_PAUSED:
                yield events.Paused(self._said(record).parts)
            case codes.EVENT_TURNED:
                cards = self._cards(self._run(record, "zone", "detail"))
                yield events.Turned(cards, self._zone(record.zone), bool(record.detail))
            case codes.EVENT_DISCLOSED if self._hears_of_showing(record):
                yield self._disclosed(record)
            case codes.EVENT_MOVED:
                yield from self._moved(self._run(record, "zone"))
            case codes.EVENT_SHOWN:
                yield from self._shown(self._run(record, "zone", "detail", "extra"))
            case codes.EVENT_FLIPPED:
                cards = self._cards(self._run(record, "zone", "detail"))
                yield events.Flipped(cards, self._zone(record.zone), bool(record.detail))
            case codes.EVENT_TELLING:
                self._telling = self._question_in(record.subject)
            case codes.EVENT_TOLD:
                yield self._told(self._run(record, "zone", "detail"))
            case codes.EVENT_SHUFFLED:
                yield events.Shuffled(self._zone(record.subject))
            case codes.EVENT_PHASE:
                yield events.PhaseEntered(self._compiled.rules.phases[record.subject].name)
            case codes.EVENT_TURN:
                yield events.TurnPassed(record.subject)
            case codes.EVENT_OUT:
                yield events.SatOut(record.subject, bool(record.detail))
            case codes.EVENT_REVERSED:
                yield events.Reversed()

    def first_said(self, kind: int) -> events.Said:
        """What the first record of this kind says, which is nothing if there is none."""
        for place, record in enumerate(self._records, 1):
            if record.kind == kind:
                self._at = place
                return self._said(record)
        return events.Said(())

    def _said(self, record: Record) -> events.Said:
        site = self._compiled.program.sites[record.subject]
        assert isinstance(site, nodes.Say | nodes.Pause | nodes.Choose)
        words = site.asking if isinstance(site, nodes.Choose) else site.parts
        return events.Said(tuple(part if isinstance(part, str) else self._value(part.type) for part in words))

    def _disclosed(self, record: Record) -> events.Disclosed:
        cell = self._compiled.layout.values[record.subject]
        holder = "" if cell.holder is None else f"{seat_name(cell.holder)}."
        word = self._compiled.word(record.extra, cell.variable.type) if self._sees(record) else UNSEEN
        return events.Disclosed(holder + cell.short_name, Named("value", word), self._seats(record.detail))

    def _seats(self, seats: int) -> tuple[int, ...] | None:
        layout = self._compiled.layout
        return None if seats == layout.everyone else layout.seats_in(seats)

    def _run(self, first: Record, *shared: str) -> list[Record]:
        """The record with those that follow it, as far as they are of its kind and share these fields."""
        run = [first]
        while self._at < len(self._records):
            record = self._records[self._at]
            if any(getattr(record, field) != getattr(first, field) for field in ("kind", *shared)):
                break
            run.append(record)
            self._at += 1
        return run

    def _acted(self, number: int, question: int, seat: int) -> events.Acted:
        form = form_of(self._compiled, number, question)
        picks = [self._value(held, seat) for _, held in form.picks]
        if form.action and form.action.secret and self._audience & ~(1 << seat):
            picks = [Named("card", UNSEEN) for _ in picks]
        carrier = picks[0] if form.is_carried and isinstance(picks[0], Named) else None
        if carrier and (carrier.word + carrier.where).casefold() == form.name.casefold():
            del picks[0]
        return events.Acted(seat, form.name, tuple(picks), number, question, carrier)

    def _value(self, held: Type, picker: int | None = None) -> Value:
        """Takes the next value off the records. It is a move's pick, or with no `picker`, part of a `say`."""
        if self._at == len(self._records):
            return Named("value", "...")
        record = self._records[self._at]
        self._at += 1
        if record.kind == codes.EVENT_LIST:
            items = [self._value(held.item, picker) for _ in range(record.subject)]
            if held.depth == 1:  # where an unseen card comes in a sorted hand would give it away
                items.sort(
                    key=lambda item: isinstance(item, Named) and item.is_unseen and ":" not in item.where
                )
            return Several(tuple(items), held.depth)
        if record.kind == codes.EVENT_NUMBER:
            kind = _THINGS[held.kind] if held.kind in _THINGS and record.subject != NONE else None
            zone = self._compiled.word(record.subject, held) if kind == "zone" else ""
            return Named(kind or "value", self._compiled.word(record.subject, held, picker), zone=zone)
        return self._card(record) if picker is None else self._picked(record, picker)

    def _picked(self, record: Record, picker: int) -> Named:
        name = self._card(record._replace(seen=record.seen | self._seen_next(record.subject))).word
        place = self._compiled.layout.places[record.zone]
        where = f"@{self._compiled.word(record.zone, ZONE, picker)}"
        face_down = place.zone.seen_by != "everyone" and place.zone.top_seen_by == "nobody"
        if place.zone.ordered and (face_down or name == UNSEEN):
            return Named("card", name, f"{where}:{record.place + 1}", place.name)
        return Named("card", name, "" if place.owner in (None, picker) else where, place.name)

    def _seen_next(self, card: int) -> int:
        """Who sees a picked card in what is done with it straight away."""
        for index in range(self._at, len(self._records)):
            record = self._records[index]
            if record.kind in _BREAKS:
                break
            if record.kind in _ABOUT_CARDS and record.subject == card:
                return record.seen
        return 0

    def _sees(self, record: Record) -> bool:
        return record.seen & self._audience == self._audience

    def _card(self, record: Record) -> Named:
        return Named("card", self._compiled.rules.faces[record.face].name if self._sees(record) else UNSEEN)

    def _zone(self, zone: int) -> Named:
        return Named("zone", self._compiled.word(zone, ZONE))

    def _is_ordered(self, zone: int) -> bool:
        places = self._compiled.layout.places
        return zone == len(places) or places[zone].zone.ordered

    def _cards(self, records: Sequence[Record], ordered: bool = True) -> Cards:
        if not (ordered and self._is_ordered(records[0].zone)):
            records = sorted(records, key=lambda record: (0, record.face) if self._sees(record) else (1, 0))
        return tuple(map(self._card, records))

    def _moved(self, records: list[Record]) -> Iterator[events.Moved]:
        def destination(record: Record) -> tuple[int, int, int]:
            return record.detail, min(record.extra >> 1, 0), record.extra & 1

        source, places = records[0].zone, self._compiled.layout.places
        for (target, where, face_up), group in groupby(sorted(records, key=destination), destination):
            yield events.Moved(
                self._cards(list(group), self._is_ordered(target)),
                self._zone(source),
                self._zone(target),
                places[source].owner if source < len(places) else None,
                codes.SLIPPED - where if where < codes.SLIPPED else _LANDINGS.get(where) or "bottom",
                bool(face_up),
            )

    def _shown(self, records: list[Record]) -> Iterator[Event]:
        first = records[0]
        cards, zone = self._cards(records), self._zone(first.zone)
        if not first.extra and self._hears_of_showing(first):
            yield events.Shown(cards, zone, self._seats(first.detail))
        elif first.extra and first.detail & self._audience == self._audience:
            yield events.Uncovered(cards, zone)

    def _hears_of_showing(self, record: Record) -> bool:
        is_shown = record.detail & self._audience == self._audience
        return is_shown or not _shows_by_secrets(self._compiled.rules)

    def _question_in(self, site: int) -> events.Told:
        """A `tell`'s question as it was written, with the values that follow in place of its locals."""
        tell = self._compiled.program.sites[site]
        assert isinstance(tell, nodes.Tell)
        whole = tell.question.span
        read = [(part, self._value(part.type)) for part in named_in(tell)]
        values = {(part.span.start, part.span.end): said(value) for part, value in read}
        text = whole.source.text[whole.start : whole.end]
        for (start, end), value in sorted(values.items(), reverse=True):
            text = text[: start - whole.start] + value + text[end - whole.start :]
        named = tuple((part.local.name, value) for part, value in read)
        return replace(self._telling, question=" ".join(text.split()), site=site, values=named)

    def _told(self, records: list[Record]) -> events.Told:
        """When a whole zone is asked about, the cards of which the question is true say it all."""
        zone, size = records[0].zone, records[0].extra >> 1
        given = {record.extra & 1 for record in records} if len(records) < size else {1}
        answers = []
        for answer in sorted(given, reverse=True):
            places = tuple(record.place + 1 for record in records if record.extra & 1 == answer)
            answers.append(events.Answer(bool(answer), len(places), places if self._is_ordered(zone) else ()))
        return replace(self._telling, zone=self._zone(zone), answers=tuple(answers))
