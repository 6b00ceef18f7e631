"""Which seats know which cards: how they learn one, and how they lose track."""

from rulesrun.kernel.abi.codes import EVENT_FLIPPED, EVENT_SHOWN, NONE
from rulesrun.kernel.abi.intrinsics import inline, outline
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.sizes import (
    CARDS,
    EVERYONE,
    HAS_TWINS,
    LISTENS,
    ORDERED,
    TALLIED,
    TALLIES,
    TOP_WATCHERS,
    TOP_ZONES,
    UNDECIDED,
    WATCHERS,
)
from rulesrun.kernel.knowledge.clues import blur, make_public, swap_clues
from rulesrun.kernel.knowledge.undecided import face_of
from rulesrun.kernel.runtime.event_log import write_card
from rulesrun.kernel.runtime.faults import work
from rulesrun.kernel.runtime.lists import item_at, length_of


@inline
def knows(seat: int, card: int) -> bool:
    return (pos.cards[card].known >> seat) & 1 == 1


@inline
def learn(card: int, seats: int) -> None:
    """Lets the seats know the card's face, where it lies."""
    held = pos.cards[card]
    if seats & ~held.known:
        if UNDECIDED:
            face_of(card)
        if HAS_TWINS and pos.zones[held.zone].glimpsed and not ORDERED[held.zone]:
            confuse_with_twins(card, seats)
        if work.tracking and held.known | seats == EVERYONE and held.known != EVERYONE:
            make_public(card)
        held.known |= seats


@outline
def confuse_with_twins(card: int, seats: int) -> None:
    """Moves to this card what the seats knew of a copy in its unordered zone, as the two look alike."""
    held = pos.cards[card]
    pile = pos.zones[held.zone]
    if TALLIES > 0 and not UNDECIDED and pos.tallies[held.zone].copies[held.face] < 2:
        return
    for sweep in range(2):
        for place in range(pile.size):
            twin = pos.cards[pile.cards[place]]
            if twin.face != held.face or twin.face_up:
                continue
            mistaken = seats & twin.known & ~held.known & ~twin.shown
            if mistaken and twin.known == EVERYONE:
                # A public card has no clue of its own to fall back on, so the two change places in full.
                twin.known = held.known | twin.shown
                held.known = EVERYONE
                swap_clues(card, pile.cards[place])
            elif sweep == 1:
                if work.tracking and mistaken and held.known | mistaken == EVERYONE:
                    make_public(card)
                twin.known &= ~mistaken
                held.known |= mistaken


@outline
def lose_track(zone: int, seats: int) -> None:
    """Makes the seats forget the zone's cards, but for those that are face up or being shown to them."""
    pile = pos.zones[zone]
    if pile.glimpsed & seats:
        for place in range(pile.size):
            held = pos.cards[pile.cards[place]]
            if not held.face_up:
                held.known &= ~seats | held.shown
    if work.tracking:
        blur(zone)


def note_glimpse(card: int) -> None:
    held = pos.cards[card]
    pos.zones[held.zone].glimpsed |= held.known & ~WATCHERS[held.zone]


@outline
def reveal_card(card: int, seats: int) -> None:
    learn(card, seats)
    note_glimpse(card)
    pos.cards[card].shown |= seats
    pos.showing = 1
    if LISTENS:
        write_card(EVENT_SHOWN, card, seats, seats | WATCHERS[pos.cards[card].zone])


@outline
def flip_card(card: int, up: int) -> None:
    held = pos.cards[card]
    if held.face_up == up:
        return
    learn(card, EVERYONE)
    note_glimpse(card)
    held.face_up = up
    if TALLIES > 0 and TALLIED[held.zone]:
        pos.tallies[held.zone].is_mixed |= up
    if LISTENS:
        write_card(EVENT_FLIPPED, card, up, EVERYONE)


@inline
def turn_tops() -> None:
    """Shows the new top card of each `top_seen_by` zone. Call it after a statement that moves cards."""
    if len(TOP_ZONES) > 0 and work.dealing == 0:
        turn_new_tops()


@outline
def turn_new_tops() -> None:
    for index in range(len(TOP_ZONES)):
        zone = TOP_ZONES[index]
        pile = pos.zones[zone]
        if pile.size > 0 and TOP_WATCHERS[zone] & ~pos.cards[pile.cards[pile.size - 1]].known:
            turn_top(zone)


@outline
def turn_top(zone: int) -> None:
    pile = pos.zones[zone]
    card = pile.cards[pile.size - 1]
    learn(card, TOP_WATCHERS[zone])
    note_glimpse(card)
    if LISTENS:
        write_card(EVENT_SHOWN, card, TOP_WATCHERS[zone], pos.cards[card].known).extra = 1


@outline
def pick_in_secret(value: int, depth: int, seat: int) -> None:
    """Stops showing a hand from which its holder picks `value`, so that others do not see which card."""
    if depth > 0:
        for index in range(length_of(value)):
            pick_in_secret(item_at(value, index), depth - 1, seat)
    elif value != NONE and (WATCHERS[pos.cards[value].zone] >> seat) & 1:
        pile = pos.zones[pos.cards[value].zone]
        for place in range(pile.size):
            pos.cards[pile.cards[place]].shown = 0


@outline
def stop_showing() -> None:
    pos.showing = 0
    for card in range(CARDS):
        pos.cards[card].shown = 0
