"""Which faces a zone holds, and how many of each, so that a question about them needs no search.

The zones in `TALLIED` keep one. Whatever changes a face in place must recount the zone.
"""

from rulesrun.kernel.abi.intrinsics import bit_count, clear, inline, lowest_bit, outline
from rulesrun.kernel.abi.position import Card, pos
from rulesrun.kernel.abi.sizes import CARD_VALUE_STARTS, CARD_VALUES, HAS_TWINS, TALLIED, TALLIES, UNDECIDED


@inline
def is_tallied(zone: int) -> bool:
    return TALLIES > 0 and not UNDECIDED and TALLIED[zone] == 1


@inline
def faces_in(zone: int) -> int:
    return pos.tallies[zone].faces


@inline
def tally_in(zone: int, held: Card) -> None:
    tally = pos.tallies[zone]
    faces = tally.faces
    tally.faces = faces | 1 << held.face
    if HAS_TWINS:
        tally.copies[held.face] += 1
        tally.is_mixed |= held.face_up
        for index in range(CARD_VALUES):
            tally.is_mixed |= held.values[index] != CARD_VALUE_STARTS[index]
    else:  # a face that is lent or given may still make a twin
        tally.is_mixed |= held.face_up | faces >> held.face & 1


@inline
def tally_out(zone: int, face: int) -> None:
    """Call it once the card has left the pile."""
    tally = pos.tallies[zone]
    if tally.is_mixed:
        recount(zone)
    elif HAS_TWINS:
        left = tally.copies[face] - 1
        tally.copies[face] = left
        tally.faces ^= (left == 0) << face
    else:
        tally.faces ^= 1 << face


@outline
def recount(zone: int) -> None:
    if is_tallied(zone):
        clear(pos.tallies[zone])
        pile = pos.zones[zone]
        for place in range(pile.size):
            tally_in(zone, pos.cards[pile.cards[place]])


def set_face(card: int, face: int) -> None:
    """It leaves the card in its place, so an unordered zone may no longer be sorted."""
    pos.cards[card].face = face
    if is_tallied(pos.cards[card].zone):
        recount(pos.cards[card].zone)


@inline
def set_card_value(value: int, card: int, index: int) -> None:
    held = pos.cards[card]
    held.values[index] = value
    if HAS_TWINS and is_tallied(held.zone):
        pos.tallies[held.zone].is_mixed = 1


@inline
def has_plain_copies(zone: int) -> bool:
    """Whether nothing but its face tells one of the zone's cards from another, for a seat that sees them."""
    return not pos.tallies[zone].is_mixed


@inline
def run_length(zone: int, card: int) -> int:
    """How many cards, from the first of this face in an unordered zone, are sure to be twins."""
    return pos.tallies[zone].copies[pos.cards[card].face] if HAS_TWINS and has_plain_copies(zone) else 1


@inline
def copies_among(zone: int, faces: int) -> int:
    """How many of the zone's cards have one of `faces`, all of which it holds."""
    if not HAS_TWINS:
        return search_copies(zone, faces) if pos.tallies[zone].is_mixed else bit_count(faces)
    count = 0
    while faces:
        count += pos.tallies[zone].copies[lowest_bit(faces)]
        faces &= faces - 1
    return count


@outline
def search_copies(zone: int, faces: int) -> int:
    pile = pos.zones[zone]
    count = 0
    for place in range(pile.size):
        count += faces >> pos.cards[pile.cards[place]].face & 1
    return count


def first_among(zone: int, faces: int) -> int:
    """The lowest of the zone's cards that has one of `faces`. There must be one."""
    pile = pos.zones[zone]
    place = 0
    while not faces >> pos.cards[pile.cards[place]].face & 1:
        place += 1
    return pile.cards[place]
