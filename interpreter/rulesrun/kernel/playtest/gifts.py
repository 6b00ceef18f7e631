"""Cards that seats are given by lot, to measure what each is worth. Python draws the lots."""

from typing import Annotated

from rulesrun.kernel.abi.codes import (
    ASK_NOBODY,
    ASK_PHASE,
    ASK_SEALED,
    GIFT_CELLS,
    GIFT_COPY,
    GIFT_STACKED,
    GIFT_SWAPPED,
    NONE,
    ON_TOP,
    STAGE_INTERRUPTED,
)
from rulesrun.kernel.abi.intrinsics import I32, I64, U8, clear, inline, outline, record
from rulesrun.kernel.abi.position import PUBLIC, pos
from rulesrun.kernel.abi.sizes import ACTIONS, CARDS, EVERYONE, FACES, ORDERED, SEATS, WATCHERS, ZONES
from rulesrun.kernel.bots.policy.senses import LEARNS
from rulesrun.kernel.knowledge.clues import allow_face
from rulesrun.kernel.knowledge.knowledge import turn_tops
from rulesrun.kernel.rules.moves import menu
from rulesrun.kernel.rules.phase_machine import advance
from rulesrun.kernel.rules.tallies import set_face
from rulesrun.kernel.rules.zones import carry, sort_by_face
from rulesrun.kernel.runtime.faults import refill_steps
from rulesrun.kernel.runtime.frames import order_triggers


@record
class Gift:
    kind: I32
    seat: I32
    face: I32
    zone: I32
    when: I32
    is_given: I32


@record
class Gifts:
    each: I32  # game has this many cells, one game after another
    first: I32  # of the cells of the game in progress
    is_watching: I32  # the market, which is so even where nothing is given
    takes: Annotated[list[I32], SEATS]  # from the market, in this game
    pick_slots: Annotated[list[I32], ACTIONS]  # of the card, in an action that takes one; otherwise -1
    is_stock: Annotated[list[U8], ZONES + 1]  # the market's cards come from this zone
    stamp: I64
    stamps: Annotated[list[I64], FACES]
    cells: Annotated[list[Gift], GIFT_CELLS * LEARNS]


@record
class Trade:
    """Totals over a batch of games, by face."""

    offered: Annotated[list[I64], FACES]  # decisions at which it could be taken, and some card was
    taken: Annotated[list[I64], FACES]


gifts = Gifts()
trade = Trade()


@inline
def is_giving() -> bool:
    return LEARNS and gifts.is_watching == 1


def reface(card: int, face: int) -> None:
    """Gives a card another face, which any card of its pool could then have."""
    held = pos.cards[card]
    set_face(card, face)
    for other in range(CARDS):
        if other == card or (held.pool != PUBLIC and pos.cards[other].pool == held.pool):
            allow_face(pos.clues[other], face)


@outline
def stack_gifts(row: int) -> None:
    """Starts the gifts of one game. Call it before the first phase."""
    gifts.first = row * gifts.each
    clear(gifts.takes)
    for index in range(gifts.first, gifts.first + gifts.each):
        gift = gifts.cells[index]
        if gift.kind == GIFT_STACKED:
            reface(pos.zones[gift.zone].cards[gift.when], gift.face)
            gift.is_given = 1
    for zone in range(ZONES):
        if not ORDERED[zone]:
            sort_by_face(zone)


@outline
def hand_out_gifts() -> bool:
    """Gives a copy that is due, if no effect is under way, and runs on to the decision that then follows."""
    if pos.asking != ASK_PHASE and not (pos.asking == ASK_SEALED and pos.unsealed == pos.sealing):
        return False
    for index in range(gifts.first, gifts.first + gifts.each):
        gift = gifts.cells[index]
        if gift.kind == GIFT_COPY and gift.when != NONE and pos.turns >= gift.when:
            gift.when = NONE
            card = spare_card(gift.face)
            if card != NONE:
                gift.is_given = 1
                pos.asking = ASK_NOBODY
                pos.stage = STAGE_INTERRUPTED
                pos.depth = 0
                refill_steps()
                carry(card, gift.zone, ON_TOP, 0, EVERYONE)
                order_triggers(0)
                turn_tops()
                advance()
                return True
    return False


def spare_card(face: int) -> int:
    """A card of the stock with this face. A face-down stock that has none gives its bottom card the face."""
    largest = NONE
    for zone in range(ZONES):
        pile = pos.zones[zone]
        for place in range(pile.size if gifts.is_stock[zone] else 0):
            if pos.cards[pile.cards[place]].face == face:
                return pile.cards[place]
        is_face_down = gifts.is_stock[zone] and WATCHERS[zone] == 0 and ORDERED[zone] and pile.size > 1
        if is_face_down and (largest == NONE or pile.size > pos.zones[largest].size):
            largest = zone
    if largest == NONE:
        return NONE
    reface(pos.zones[largest].cards[0], face)
    return pos.zones[largest].cards[0]


def card_taken(index: int) -> int:
    """The card that move number `index` takes from the market, or NONE."""
    move = menu.moves[index]
    is_take = move.action >= 0 and gifts.pick_slots[move.action] >= 0
    return move.picks[gifts.pick_slots[move.action]] if is_take else NONE


@outline
def watch_market(index: int) -> None:
    """Counts a move that is about to be made, and swaps the card that it takes if a gift is due."""
    card = card_taken(index)
    if card == NONE:
        return
    gifts.stamp += 1
    for other in range(menu.count):
        if card_taken(other) != NONE:
            face = pos.cards[card_taken(other)].face
            trade.offered[face] += 1 if gifts.stamps[face] != gifts.stamp else 0
            gifts.stamps[face] = gifts.stamp
    trade.taken[pos.cards[card].face] += 1
    seat = pos.chooser
    gifts.takes[seat] += 1
    for cell in range(gifts.first, gifts.first + gifts.each):
        gift = gifts.cells[cell]
        if gift.kind == GIFT_SWAPPED and gift.seat == seat and gift.when == gifts.takes[seat]:
            gift.is_given = 1
            reface(card, gift.face)
            if not ORDERED[pos.cards[card].zone]:
                sort_by_face(pos.cards[card].zone)
