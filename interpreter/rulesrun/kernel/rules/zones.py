"""Moving cards: `move`, `deal`, `shuffle` and `slip`."""

from rulesrun.kernel.abi.codes import (
    ASK_NOBODY,
    EVENT_MOVED,
    EVENT_SHUFFLED,
    FAULT_REFILL_PAUSES,
    NONE,
    ON_TOP,
    SLIPPED,
)
from rulesrun.kernel.abi.hooks import hear_entering, hear_leaving
from rulesrun.kernel.abi.intrinsics import (
    bit_count,
    clear,
    copy_lanes,
    inline,
    lowest_bit,
    match_lanes,
    outline,
)
from rulesrun.kernel.abi.position import AT_ONCE, Card, pos
from rulesrun.kernel.abi.sizes import (
    CARD_VALUE_STARTS,
    CARD_VALUES,
    EVERYONE,
    HAS_REFILLS,
    HAS_TWINS,
    HEARD_ENTERING,
    HEARD_LEAVING,
    HEARS_CARDS,
    LISTENS,
    ORDERED,
    OWNERS,
    REFILLS,
    REMEMBERS,
    TOP_WATCHERS,
    TOP_ZONES,
    UNDECIDED,
    WATCHERS,
    ZONES,
)
from rulesrun.kernel.knowledge.clues import blur
from rulesrun.kernel.knowledge.knowledge import learn, lose_track
from rulesrun.kernel.knowledge.undecided import face_of, leave_undecided
from rulesrun.kernel.rules.counters import count_dealt, count_taken
from rulesrun.kernel.rules.tallies import faces_in, is_tallied, recount, tally_in, tally_out
from rulesrun.kernel.runtime.chance import draw_lot, riffle
from rulesrun.kernel.runtime.event_log import log, place_of, pointing_seats, write_card, write_event
from rulesrun.kernel.runtime.faults import count_card_moves, fail, place_among, spend, work
from rulesrun.kernel.runtime.frames import push_frame, run_frames
from rulesrun.kernel.runtime.lists import item_at, length_of, list_without, new_list, scratch, set_item

moved = Card()  # the variables of the card that has just changed zone, as they were before


def value_before(card: int, entering: int, index: int) -> int:
    return moved.values[index] if card == entering else pos.cards[card].values[index]


def zone_of(card: int) -> int:
    zone = pos.cards[card].zone
    return NONE if zone == ZONES else zone


@outline
def cards_in(zone: int) -> int:
    pile = pos.zones[zone]
    spend(pile.size, 0)
    cards = new_list(pile.size)
    for place in range(pile.size):
        set_item(cards, place, pile.cards[place])
    return cards


@inline
def reset_values(held: Card) -> None:
    for index in range(CARD_VALUES):
        held.values[index] = CARD_VALUE_STARTS[index]


@inline
def lift(card: int, source: int) -> None:
    """Takes the card out of its zone, and closes the gap."""
    pile = pos.zones[source]
    top = pile.size - 1
    pile.size = top
    if not ORDERED[source] or pile.cards[top] != card:
        place = 0
        found = match_lanes(pile.cards, 0, card)
        while found == 0:
            place += AT_ONCE
            found = match_lanes(pile.cards, place, card)
        place += lowest_bit(found)
        copy_lanes(pile.cards, place, place + 1)
        for later in range(place + AT_ONCE, top, AT_ONCE):
            copy_lanes(pile.cards, later, later + 1)
    pile.glimpsed &= -(top > 0)
    if is_tallied(source):
        tally_out(source, pos.cards[card].face)


@inline
def put_down(card: int, target: int, where: int, face_up: int) -> None:
    held = pos.cards[card]
    if held.zone != target:
        reset_values(held)
    held.zone = target
    held.face_up = face_up
    held.shown = 0
    pile = pos.zones[target]
    pile.glimpsed |= held.known & ~WATCHERS[target]
    place = pile.size
    pile.size = place + 1
    if (
        not ORDERED[target]
        and is_tallied(target)
        and not HAS_TWINS
        and place <= AT_ONCE
        and not pos.tallies[target].is_mixed
    ):
        place = bit_count(faces_in(target) & (2 << held.face) - 1)
        copy_lanes(pile.cards, place + 1, place)
    elif not ORDERED[target]:
        face = face_of(card)
        while place > 0 and pos.cards[pile.cards[place - 1]].face > face:
            pile.cards[place] = pile.cards[place - 1]
            place -= 1
    elif where != ON_TOP:
        while place > where:
            pile.cards[place] = pile.cards[place - 1]
            place -= 1
    pile.cards[place] = card
    if is_tallied(target):
        tally_in(target, held)


def sort_by_face(zone: int) -> None:
    pile = pos.zones[zone]
    for place in range(1, pile.size):
        card = pile.cards[place]
        face = pos.cards[card].face
        gap = place
        while gap > 0 and pos.cards[pile.cards[gap - 1]].face > face:
            pile.cards[gap] = pile.cards[gap - 1]
            gap -= 1
        pile.cards[gap] = card
    recount(zone)


@inline
def some_top(zone: int) -> int:
    """The zone's top card or, if it is empty, any card."""
    return pos.zones[zone].cards[max(pos.zones[zone].size, 1) - 1]


def place_in_pile(card: int) -> int:
    """From 1 at the bottom. An unordered zone has no places, and its sorting would tell of its faces."""
    return place_of(card) + 1 if ORDERED[pos.cards[card].zone] else NONE


@inline
def arrival_seats(target: int, where: int, face_up: int, last: bool) -> int:
    """The seats that see a card as it arrives, with those that see the zone's top if it ends up there."""
    if face_up:
        return EVERYONE
    if len(TOP_ZONES) > 0 and last and where == ON_TOP and work.dealing == 0:
        return WATCHERS[target] | TOP_WATCHERS[target]
    return WATCHERS[target]


@outline
def carry(card: int, target: int, where: int, face_up: int, seeing: int) -> None:
    """Moves one card, in sight of `seeing`. Its triggers are queued as frames, first at the bottom."""
    held = pos.cards[card]
    source = held.zone
    if HEARS_CARDS and HEARD_LEAVING[source] and source != target:
        hear_leaving(card, source)
    for index in range(CARD_VALUES if REMEMBERS else 0):
        moved.values[index] = held.values[index]
    learn(card, seeing)
    if not ORDERED[source] and not held.face_up and pos.zones[source].size > 1:
        blind = EVERYONE & ~(seeing | WATCHERS[source] | held.shown)
        if blind:
            lose_track(source, blind)
    if LISTENS:
        write_move(card, target, where, face_up)
    lift(card, source)
    put_down(card, target, where, face_up)
    if HEARS_CARDS and HEARD_ENTERING[target] and source != target:
        hear_entering(card, target)


@outline
def write_move(card: int, target: int, where: int, face_up: int) -> None:
    write_card(EVENT_MOVED, card, target, pos.cards[card].known).extra = 2 * where + face_up


@inline
def move_card(card: int, target: int, bottom: bool, face_up: int) -> None:
    if card != NONE:
        where = 0 if bottom else ON_TOP
        count_taken(card, target)
        carry(card, target, where, face_up, arrival_seats(target, where, face_up, True))


@outline
def move_cards(cards: int, target: int, bottom: bool, face_up: int) -> None:
    count = length_of(cards)
    spend(count, 0)
    count_card_moves(count)
    if not ORDERED[target]:
        show_whole_hands(cards)
    for index in range(count):
        card = item_at(cards, index)
        if card != NONE:
            where = index if bottom else ON_TOP
            carry(card, target, where, face_up, arrival_seats(target, where, face_up, index == count - 1))


@outline
def move_cards_at(cards: int, target: int, place: int, face_up: int, site: int) -> None:
    """Puts the cards in a row, so that the first ends up at `place`, from 1 at the bottom."""
    count = length_of(cards)
    pile = pos.zones[target]
    spend(count * (1 + pile.size), 0)
    count_card_moves(count)
    staying = list_without(cards_in(target), cards, 0)
    below = place_among(place, length_of(staying) + 1, site)
    under = item_at(staying, below - 1) if below > 0 else NONE
    for index in range(count):
        card = item_at(cards, index)
        if card != NONE and card != under:
            where = 0 if under == NONE else place_of(under) + 1
            if pos.cards[card].zone == target and place_of(card) < where:
                where -= 1
            carry(card, target, where, face_up, arrival_seats(target, where, face_up, False))
            if LISTENS:
                log.events[log.count - 1].extra = 2 * (SLIPPED - place) + face_up
            under = card


def show_whole_hands(cards: int) -> None:
    """Marks as shown each unordered zone that `cards` holds whole, so that seats keep what they knew."""
    start = 0
    for index in range(length_of(cards)):
        card = item_at(cards, index)
        if card == NONE or ORDERED[pos.cards[card].zone]:
            start = index + 1
            continue
        pile = pos.zones[pos.cards[card].zone]
        if pile.cards[min(index - start, pile.size - 1)] != card:
            start = index if pile.cards[0] == card else index + 1
        if index - start + 1 == pile.size:
            for place in range(pile.size):
                pos.cards[pile.cards[place]].shown = EVERYONE
            start = index + 1


@outline
def move_zone(source: int, target: int, bottom: bool, face_up: int) -> None:
    """Moves all of a zone's cards, in one sweep if no trigger or event needs them one at a time."""
    if source == NONE:
        return
    heard = HEARS_CARDS and (HEARD_LEAVING[source] or HEARD_ENTERING[target])
    pile = pos.zones[source]
    is_plain = source != target and not heard and ORDERED[source] == 1
    # As an unordered zone empties, a seat can lose track only of cards that it has glimpsed.
    is_swept = is_plain or (
        source != target and not heard and not work.tracking and not (pile.glimpsed and ORDERED[target])
    )
    if LISTENS or not is_swept:
        # A plain sweep costs the same steps, and leaves no list, whether or not it is logged.
        top = scratch.top
        work.steps += pile.size if is_plain else 0
        move_cards(cards_in(source), target, bottom, face_up)
        scratch.top = top
        return
    spend(pile.size if is_plain else 2 * pile.size, 0)
    count_card_moves(pile.size)
    pile.glimpsed = 0
    for place in range(pile.size):
        where = place if bottom else ON_TOP
        learn(pile.cards[place], arrival_seats(target, where, face_up, place == pile.size - 1))
        put_down(pile.cards[place], target, where, face_up)
    pile.size = 0
    if is_tallied(source):
        clear(pos.tallies[source])


@inline
def deal_one(source: int, target: int, bottom: bool, face_up: int) -> bool:
    """Deals one card. Gives False if the source has none, even after its `when_empty`."""
    pile = pos.zones[source]
    if pile.size == 0:
        if HAS_REFILLS and REFILLS[source] >= 0:
            refill(source)
        if pile.size == 0:
            return False
    spend(1, 0)
    count_card_moves(1)
    card = pile.cards[pile.size - 1] if ORDERED[source] else pile.cards[draw_lot(pile.size)]
    where = 0 if bottom else ON_TOP
    count_dealt(card, target)
    carry(card, target, where, face_up, arrival_seats(target, where, face_up, False))
    return True


@outline
def refill(zone: int) -> None:
    floor = pos.depth
    site = work.site
    work.dealing += 1
    push_frame(REFILLS[zone], OWNERS[zone])
    run_frames(floor)
    if pos.asking != ASK_NOBODY:
        fail(FAULT_REFILL_PAUSES, site)
    work.dealing -= 1
    work.site = site


@outline
def shuffle_zone(zone: int) -> None:
    pile = pos.zones[zone]
    watchers = WATCHERS[zone]
    for place in range(pile.size):
        held = pos.cards[pile.cards[place]]
        held.known = watchers
        held.shown = 0
        held.face_up = 0
        reset_values(held)
    pile.glimpsed = 0
    if work.tracking and watchers != EVERYONE:
        blur(zone)
    if ORDERED[zone] and UNDECIDED:
        leave_undecided(zone)
        for place in range(pile.size if watchers else 0):
            face_of(pile.cards[place])
    elif ORDERED[zone]:
        riffle(pile)
    if is_tallied(zone):
        recount(zone)
    if LISTENS:
        write_event(EVENT_SHUFFLED, zone, 0)


def deepest_slip(card: int, target: int) -> int:
    """How many cards there could be above one that is slipped into the zone."""
    if not ORDERED[target]:
        return 0
    return pos.zones[target].size - (1 if pos.cards[card].zone == target else 0)


@outline
def slip_card(card: int, target: int, above: int, seat: int) -> None:
    seen = pointing_seats(card) | WATCHERS[target]
    carry(card, target, deepest_slip(card, target) - above, 0, WATCHERS[target])
    if LISTENS:
        event = log.events[log.count - 1]
        event.seen = seen
        event.extra = 2 * SLIPPED
    pile = pos.zones[target]
    for place in range(pile.size):
        pos.cards[pile.cards[place]].shown = 0
    lose_track(target, EVERYONE & ~(WATCHERS[target] | 1 << seat))
