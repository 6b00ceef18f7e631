"""Events: what happened, as numbers, each card with the seats that knew it then. Python words them."""

from typing import Annotated

from rulesrun.kernel.abi.codes import EVENT_CARD, EVENT_LIST, EVENT_NUMBER, FAULT_STOPPED, NONE
from rulesrun.kernel.abi.intrinsics import I32, clear, outline, record
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.shapes import SHAPE_CARD, is_list, item_shape
from rulesrun.kernel.abi.sizes import EVERYONE, ORDERED, WATCHERS
from rulesrun.kernel.runtime.faults import fail
from rulesrun.kernel.runtime.lists import item_at, length_of

EVENTS = 200_000  # between two decisions; later ones are dropped


@record
class Event:
    kind: I32
    subject: I32  # a card, zone, action, site, phase or length, by kind
    detail: I32
    face: I32
    seen: I32
    zone: I32
    place: I32
    extra: I32


@record
class Log:
    count: I32
    stop: I32  # if not 0, the rules stop before this event, counted from 1
    events: Annotated[list[Event], EVENTS + 1]


log = Log()


def place_of(card: int) -> int:
    """How many cards lie under this one."""
    pile = pos.zones[pos.cards[card].zone]
    place = pile.size - 1
    while pile.cards[place] != card:
        place -= 1
    return place


@outline
def write_event(kind: int, subject: int, detail: int) -> Event:
    if log.count + 1 == log.stop:
        fail(FAULT_STOPPED, 0)
    event = log.events[log.count]
    log.count = min(log.count + 1, EVENTS)
    clear(event)
    event.kind = kind
    event.subject = subject
    event.detail = detail
    return event


@outline
def write_card(kind: int, card: int, detail: int, seen: int) -> Event:
    event = write_event(kind, card, detail)
    event.face = pos.cards[card].face
    event.seen = seen
    event.zone = pos.cards[card].zone
    event.place = place_of(card)
    return event


def pointing_seats(card: int) -> int:
    """Who can tell the face of the card that is being pointed at.

    To know that a hand holds a 9 is not to know that this card of it is the 9.
    """
    held = pos.cards[card]
    if ORDERED[held.zone]:
        return held.known
    return EVERYONE if held.face_up else WATCHERS[held.zone] | held.shown


@outline
def write_value(value: int, shape: int) -> None:
    if is_list(shape):
        write_event(EVENT_LIST, length_of(value), 0)
        for index in range(length_of(value)):
            write_value(item_at(value, index), item_shape(shape))
    elif shape == SHAPE_CARD and value != NONE:
        write_card(EVENT_CARD, value, 0, pointing_seats(value))
    else:
        write_event(EVENT_NUMBER, value, 0)
