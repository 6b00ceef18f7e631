"""The list of legal moves: priorities, and when two moves are the same move."""

from typing import Annotated

from rulesrun.kernel.abi.codes import FAULT_TOO_MANY_MOVES, MOVE_CHOOSE, MOVE_PASS, NONE, SET_BITS
from rulesrun.kernel.abi.hooks import choice_shape
from rulesrun.kernel.abi.intrinsics import I32, I64, clear, inline, outline, record
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.shapes import SHAPE_CARD, SHAPE_CARDS, SHAPE_PLAIN, is_list, item_shape
from rulesrun.kernel.abi.sizes import CARD_VALUES, ORDERED, PICK_COUNTS, PICKS
from rulesrun.kernel.knowledge.knowledge import knows
from rulesrun.kernel.runtime.chance import WORD, draw_lot
from rulesrun.kernel.runtime.event_log import place_of
from rulesrun.kernel.runtime.faults import fail
from rulesrun.kernel.runtime.frames import slot_shape
from rulesrun.kernel.runtime.lists import add_item, finish_list, finish_sorted, item_at, length_of, scratch
from rulesrun.limits import MOVES

LOWEST_PRIORITY = NONE
SEEN_SLOTS = 1 << (2 * MOVES).bit_length()
KEYS = 0x7FFFFFFF  # of a sort, which holds 32 bits
FEW_MOVES = 32  # up to here a search for a repeat is quicker than a hash table


@record
class ListedMove:
    action: I32
    picks: Annotated[list[I32], PICKS]  # a list among them is in scratch space


@record
class SeenKey:
    key: I64
    stamp: I64


@record
class Menu:
    count: I32
    floor: I32  # the moves before this one take no part in priorities
    best: I32
    keyed: I32
    stamp: I64
    sieve: I64  # a bit for each key in `few`. A key whose bit is clear is new
    few: Annotated[list[I64], FEW_MOVES]
    moves: Annotated[list[ListedMove], MOVES + 1]
    seen: Annotated[list[SeenKey], SEEN_SLOTS]


menu = Menu()


@inline
def start_section() -> None:
    """Starts a section of `menu`. A move's priority counts only against those of its own section."""
    menu.floor = menu.count
    menu.best = LOWEST_PRIORITY
    menu.keyed = 0


@inline
def admits(priority: int) -> bool:
    """Whether a move of this priority is legal so far. Drops those that it outranks."""
    best = menu.best
    if priority > best:
        menu.best = priority
        menu.count = menu.floor
        menu.keyed = 0
    return priority >= best


@inline
def add_move(action: int, site: int) -> ListedMove:
    count = menu.count
    if count == MOVES:
        fail(FAULT_TOO_MANY_MOVES, site)
    menu.count = count + 1
    move = menu.moves[count]
    move.action = action
    return move


@inline
def copy_move(target: ListedMove, source: ListedMove) -> None:
    target.action = source.action
    for slot in range(PICKS):
        target.picks[slot] = source.picks[slot]


@inline
def drop_if_repeated(key: int) -> None:
    """Takes the last move back if an earlier one had its key, which is its picks by `fold_look`."""
    keyed = menu.keyed
    bit = 1 << (((key & KEYS) * 0x9E3779B1 & WORD) * SET_BITS >> 32)
    sieve = menu.sieve if keyed else 0
    menu.sieve = sieve | bit
    if keyed < FEW_MOVES and not sieve & bit:
        menu.few[keyed] = key
        menu.keyed = keyed + 1
    else:
        drop_if_seen(key)


@outline
def drop_if_seen(key: int) -> None:
    if menu.keyed < FEW_MOVES:
        for index in range(menu.keyed):
            if menu.few[index] == key:
                menu.count -= 1
                return
        menu.few[menu.keyed] = key
    else:
        if menu.keyed == FEW_MOVES:
            menu.stamp += 1
            for index in range(FEW_MOVES):
                is_new_key(menu.few[index])
        if not is_new_key(key):
            menu.count -= 1
            return
    menu.keyed += 1


def is_new_key(key: int) -> bool:
    slot = (key ^ key >> 29) % SEEN_SLOTS
    while menu.seen[slot].stamp == menu.stamp:
        if menu.seen[slot].key == key:
            return False
        slot = (slot + 1) % SEEN_SLOTS
    menu.seen[slot].stamp = menu.stamp
    menu.seen[slot].key = key
    return True


@inline
def fold_key(key: int, value: int) -> int:
    """One step of a polynomial hash that stays under 62 bits."""
    return (key & 0x7FFFFFFF) * 1540483477 + (key >> 31) + (value & WORD)


@outline
def move_key(move: ListedMove, seat: int) -> int:
    """Hashes a move as the seat sees it, so that the hash holds in every sample of the position."""
    key = fold_key(0x51ED270B, move.action)
    if move.action == MOVE_CHOOSE:
        key = fold_pick(key, move.picks[0], choice_shape(), seat)
    elif move.action != MOVE_PASS:
        for index in range(PICK_COUNTS[move.action]):
            key = fold_pick(key, move.picks[index], slot_shape(move.action, index), seat)
    return fold_key(key, 0)


@inline
def fold_pick(key: int, value: int, shape: int, seat: int) -> int:
    if is_list(shape):
        return fold_list(key, value, shape, seat)
    if shape == SHAPE_PLAIN or value == NONE:
        return fold_key(key, value)
    held = pos.cards[value]
    place = place_of(value) if ORDERED[held.zone] else held.face_up
    key = fold_key(fold_key(key, held.zone << 16 | place), held.face if knows(seat, value) else -1)
    for index in range(CARD_VALUES):
        key = fold_key(key, held.values[index])
    return key


@inline
def fold_look(key: int, value: int, shape: int, seat: int) -> int:
    """As `fold_pick`, for one position alone, in which a card of an ordered zone is told by its token."""
    if is_list(shape):
        return fold_list(key, value, shape, seat)
    if shape == SHAPE_PLAIN or value == NONE:
        return fold_key(key, value)
    held = pos.cards[value]
    if ORDERED[held.zone]:
        return fold_key(key, value)
    key = fold_key(key, (2 * held.zone + held.face_up + 1) << 16 | (held.face + 1) * knows(seat, value))
    for index in range(CARD_VALUES):
        key = fold_key(key, held.values[index])
    return key


@outline
def fold_list(key: int, items: int, shape: int, seat: int) -> int:
    for index in range(length_of(items)):
        key = fold_pick(key, item_at(items, index), item_shape(shape), seat)
    return fold_key(key, length_of(items))


@inline
def are_twins(last: int, card: int, seat: int) -> bool:
    """Whether picking either is the same move: copies in one unordered zone, or two unseen cards there."""
    if card == NONE or ORDERED[pos.cards[card].zone]:
        return False
    one = pos.cards[max(last, 0)]
    other = pos.cards[card]
    unlike = (last == NONE) | one.zone ^ other.zone | (one.known ^ other.known) >> seat & 1
    unlike |= (one.face ^ other.face | one.face_up ^ other.face_up) * knows(seat, card)
    for index in range(CARD_VALUES):
        unlike |= one.values[index] ^ other.values[index]
    return unlike == 0


def is_blind(card: int, seat: int) -> bool:
    return card != NONE and not ORDERED[pos.cards[card].zone] and not knows(seat, card)


@outline
def blind_last(cards: int, seat: int) -> int:
    """Copies a list with its blind picks at the end, as their place in a sorted hand would give them away."""
    start = scratch.waiting
    if CARD_VALUES > 0:  # so would the order of those that their variables tell apart
        for index in range(length_of(cards)):
            card = item_at(cards, index)
            add_item(card)
            add_item(fold_pick(0, card, SHAPE_CARD, seat) % KEYS if is_blind(card, seat) else -1)
        return finish_sorted(start, 0)
    for sweep in range(2):
        for index in range(length_of(cards)):
            if is_blind(item_at(cards, index), seat) == (sweep == 1):
                add_item(item_at(cards, index))
    return finish_list(start)


@outline
def blind_sets_last(sets: int, seat: int) -> int:
    """Copies a list of card sets with those that have a blind pick last, ordered by how they look."""
    start = scratch.waiting
    for index in range(length_of(sets)):
        cards = item_at(sets, index)
        key = -1
        for place in range(length_of(cards)):
            if is_blind(item_at(cards, place), seat):
                cards = blind_last(cards, seat)
                key = fold_list(0, cards, SHAPE_CARDS, seat) % KEYS
                break
        add_item(cards)
        add_item(key)
    return finish_sorted(start, 0)


@outline
def pick_blind(card: int, seat: int, among: int) -> int:
    """Gives the card that the seat gets for this pick. A blind pick draws one of its twins in `among`."""
    if card == NONE:
        return card
    if not is_blind(card, seat):
        pos.cards[card].shown |= pos.cards[card].known & 1 << seat
        pos.showing = 1
        return card
    start = scratch.waiting
    for index in range(length_of(among)):
        if are_twins(card, item_at(among, index), seat):
            add_item(item_at(among, index))
    alike = finish_list(start)
    return card if length_of(alike) == 0 else item_at(alike, draw_lot(length_of(alike)))


def add_answer(value: int, site: int) -> None:
    move = add_move(MOVE_CHOOSE, site)
    clear(move.picks)
    move.picks[0] = value
