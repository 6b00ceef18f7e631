"""Events in English. Logs, narration and a seat's history all come from here."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, assert_never

from rulesrun.engine import events
from rulesrun.engine.events import Cards, Event, Named, Value
from rulesrun.engine.moves.write import joined
from rulesrun.text import counted, plural, seat_name

Part = str | Named
LineKind = Literal["move", "say", "pause", "cards", "turn", "phase"]

_LANDINGS = {"top": "to", "bottom": "to the bottom of", "somewhere": "somewhere into"}


class Line(NamedTuple):
    kind: LineKind
    text: str
    event: Event


def line_of(event: Event) -> Line:
    kind, parts = sentence_of(event)
    return Line(kind, _text(parts), event)


def sentence_of(event: Event) -> tuple[LineKind, list[Part]]:
    """The event's words, with the things that it names kept apart, for a page to draw."""
    match event:
        case events.Acted():
            return "move", [" ".join([f"{seat_name(event.seat)}:", event.action, *map(_picked, event.picks)])]
        case events.Said():
            return "say", [part for each in event.parts for part in _spoken(each)]
        case events.Paused():
            return "pause", [part for each in event.parts for part in _spoken(each)]
        case events.Moved():
            return "cards", [*_cards(event.cards), *route_of(event)]
        case events.Shown():
            return "cards", [*_cards(event.cards), " in ", event.zone, _shown_to(event.seats)]
        case events.Disclosed():
            return "cards", [f"{event.name} is ", event.value, ",", _shown_to(event.seats)]
        case events.Turned():
            verb = "rolled" if event.rolled else "turned"
            if all(card.is_unseen for card in event.cards):
                return "cards", [f"{counted(len(event.cards), 'piece')} {verb} in ", event.zone]
            return "cards", [f"{verb} in ", event.zone, ": ", *_cards(event.cards)]
        case events.Uncovered():
            return "cards", [*_cards(event.cards), " turned up on ", event.zone]
        case events.Flipped():
            return "cards", [*_cards(event.cards), f" turned {'up' if event.up else 'down'} in ", event.zone]
        case events.Told():
            answers = " and ".join(map(_answer, event.answers))
            return "cards", [f"told: '{event.question}' is {answers} in ", event.zone]
        case events.Shuffled():
            return "cards", [event.zone, " shuffled"]
        case events.PhaseEntered():
            return "phase", [f"phase {event.phase}"]
        case events.TurnPassed():
            return "turn", [f"{seat_name(event.seat)}'s turn"]
        case events.SatOut():
            return "turn", [f"{seat_name(event.seat)} is {'out' if event.out else 'back in'}"]
        case events.Reversed():
            return "turn", ["the order of play is reversed"]
        case _:
            assert_never(event)


def route_of(moved: events.Moved) -> list[Part]:
    landing = f"to place {moved.landing} of" if isinstance(moved.landing, int) else _LANDINGS[moved.landing]
    return [" from ", moved.source, f" {landing} ", moved.target, " face up" * moved.face_up]


def _shown_to(seats: tuple[int, ...] | None) -> str:
    return " shown to " + ("everyone" if seats is None else ", ".join(map(seat_name, seats)) or "nobody")


def said(value: Value) -> str:
    """A value as `say` writes it."""
    return _text(_spoken(value))


def _text(parts: Iterable[Part]) -> str:
    return "".join(part if isinstance(part, str) else part.word for part in parts)


def _spoken(value: str | Value) -> list[Part]:
    if isinstance(value, str | Named):
        return [value]
    return [part for item in value.items for part in (", ", *_spoken(item))][1:] or ["nothing"]


def _picked(value: Value) -> str:
    if isinstance(value, Named):
        return value.word + value.where
    return joined([_picked(item) for item in value.items], value.depth)


def _cards(cards: Cards) -> list[Part]:
    if all(card.is_unseen for card in cards):
        return ["a card" if len(cards) == 1 else counted(len(cards), "card")]
    return _spoken(events.Several(cards, 1))


def _answer(answer: events.Answer) -> str:
    which = counted(answer.count, "card") if answer.count else "no card"
    if answer.places:
        which = f"{plural('card', answer.count)} {', '.join(map(str, answer.places))}"
    return f"{'true' if answer.holds else 'false'} of {which}"
