"""Listing at once the moves that pick one card of a zone, given the faces that may be picked.

The zone is unordered and tallied, and the seat sees it.
"""

from rulesrun.kernel.abi.codes import NONE
from rulesrun.kernel.abi.intrinsics import bit_count, inline, lowest_bit, outline
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.shapes import SHAPE_CARD
from rulesrun.kernel.abi.sizes import CARD_VALUES, HAS_TWINS
from rulesrun.kernel.rules.moves import add_move, are_twins, drop_if_repeated, fold_look, menu
from rulesrun.kernel.rules.tallies import copies_among, faces_in, has_plain_copies
from rulesrun.limits import MOVES


@inline
def picks_among(zone: int, faces: int, seat: int) -> int:
    """How many different picks have one of `faces`, all of which the zone holds."""
    if not HAS_TWINS:
        return copies_among(zone, faces)
    return bit_count(faces) if has_plain_copies(zone) else search_picks(zone, faces, seat)


@outline
def search_picks(zone: int, faces: int, seat: int) -> int:
    pile = pos.zones[zone]
    count = 0
    last = NONE
    for place in range(pile.size):
        card = pile.cards[place]
        count += faces >> pos.cards[card].face & (not are_twins(last, card, seat))
        last = card
    return count


@inline
def offer_faces(zone: int, faces: int, action: int, seat: int, site: int) -> None:
    pile = pos.zones[zone]
    count = menu.count
    if not has_plain_copies(zone) or count + pile.size > MOVES:
        offer_one_by_one(zone, faces, action, seat, site)
        return
    held = faces_in(zone)
    place = 0
    while faces:
        move = menu.moves[count]
        move.action = action
        if HAS_TWINS:
            face = lowest_bit(held)
            move.picks[0] = pile.cards[place]
            place += pos.tallies[zone].copies[face]
            count += faces >> face & 1
            held &= held - 1
            faces &= held
        else:
            move.picks[0] = pile.cards[bit_count(held & (faces - 1) & ~faces)]
            count += 1
            faces &= faces - 1
    menu.count = count


@outline
def offer_one_by_one(zone: int, faces: int, action: int, seat: int, site: int) -> None:
    pile = pos.zones[zone]
    last = NONE
    for place in range(pile.size):
        card = pile.cards[place]
        if faces >> pos.cards[card].face & 1 and not (HAS_TWINS and are_twins(last, card, seat)):
            add_move(action, site).picks[0] = card
            if HAS_TWINS and CARD_VALUES > 0:
                drop_if_repeated(fold_look(action + 2, card, SHAPE_CARD, seat))
        last = card
