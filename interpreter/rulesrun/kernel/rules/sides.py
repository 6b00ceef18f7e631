"""Pieces with sides: rolling and turning them. A side is a face, so it is known as any face is."""

from rulesrun.kernel.abi.codes import EVENT_TURNED
from rulesrun.kernel.abi.intrinsics import clear, outline
from rulesrun.kernel.abi.position import PUBLIC, Clue, pos
from rulesrun.kernel.abi.sizes import (
    EVERYONE,
    FACES,
    LISTENS,
    NEXT_SIDES,
    ORDERED,
    SIDE_COUNTS,
    SIDE_FACES,
    SIDE_STARTS,
    TOP_WATCHERS,
    WATCHERS,
)
from rulesrun.kernel.knowledge.clues import allow_face, blur, could_be
from rulesrun.kernel.knowledge.knowledge import lose_track
from rulesrun.kernel.knowledge.undecided import face_of
from rulesrun.kernel.rules.tallies import set_face
from rulesrun.kernel.rules.zones import sort_by_face
from rulesrun.kernel.runtime.chance import draw_lot
from rulesrun.kernel.runtime.event_log import write_card
from rulesrun.kernel.runtime.faults import count_card_moves, place_among, work


def roll_piece(card: int) -> None:
    face = face_of(card)
    show_side(card, SIDE_FACES[SIDE_STARTS[face] + draw_lot(SIDE_COUNTS[face])], 1)


def turn_over(card: int) -> None:
    show_side(card, NEXT_SIDES[face_of(card)], 0)


def turn_to(card: int, side: int, site: int) -> None:
    face = face_of(card)
    show_side(card, SIDE_FACES[SIDE_STARTS[face] + place_among(side, SIDE_COUNTS[face], site)], 0)


@outline
def show_side(card: int, face: int, is_rolled: int) -> None:
    """Whoever cannot see the piece forgets it. A plain card goes through the same, or it would stand out."""
    held = pos.cards[card]
    zone = held.zone
    pile = pos.zones[zone]
    count_card_moves(1)
    seeing = EVERYONE if held.face_up else WATCHERS[zone]
    if ORDERED[zone] and pile.cards[pile.size - 1] == card:
        seeing |= TOP_WATCHERS[zone] & held.known
    is_mixed_in = not ORDERED[zone] and seeing != EVERYONE
    held.shown = 0
    if is_mixed_in:
        lose_track(zone, EVERYONE & ~seeing)
    if work.tracking and held.known == EVERYONE:
        clear(pos.clues[card])
        allow_face(pos.clues[card], face)
        pos.pools += 1
        held.pool = PUBLIC if seeing == EVERYONE else pos.pools
    set_face(card, face)
    held.known = seeing
    if work.tracking and seeing != EVERYONE:
        allow_every_side(card, pos.clues[card])
        if is_mixed_in:
            blur(zone)
    if not ORDERED[zone]:
        sort_by_face(zone)
    if LISTENS:
        write_card(EVENT_TURNED, card, is_rolled, seeing)


def allow_every_side(card: int, clue: Clue) -> None:
    done = -1  # the last piece whose sides have been allowed
    for face in range(FACES):
        if SIDE_STARTS[face] != done and could_be(card, face):
            done = SIDE_STARTS[face]
            for side in range(SIDE_COUNTS[face]):
                allow_face(clue, SIDE_FACES[done + side])
