"""What the compiled effects call to announce a move, pause for a decision or end the game."""

from rulesrun.kernel.abi.codes import (
    ASK_CHOICE,
    ASK_OFFER,
    EVENT_ACTED,
    EVENT_CHOSE,
    EVENT_TOLD,
    EVENT_WINDOW,
    GAME_OVER,
    NONE,
)
from rulesrun.kernel.abi.hooks import payoff_of
from rulesrun.kernel.abi.intrinsics import outline
from rulesrun.kernel.abi.position import Frame, pos
from rulesrun.kernel.abi.shapes import SHAPE_CARD, SHAPE_CARDS, depth_of, is_list
from rulesrun.kernel.abi.sizes import CARRIED, HAS_PAYOFF, LISTENS, OFFERS_TO_ALL, PICK_COUNTS, SEATS
from rulesrun.kernel.rules.moves import is_blind, pick_blind
from rulesrun.kernel.rules.turns import is_in, side_of
from rulesrun.kernel.rules.zones import cards_in
from rulesrun.kernel.runtime.event_log import pointing_seats, write_card, write_event, write_value
from rulesrun.kernel.runtime.faults import work
from rulesrun.kernel.runtime.frames import recall, slot_shape
from rulesrun.kernel.runtime.lists import (
    EMPTY,
    add_item,
    finish_list,
    item_at,
    length_of,
    list_without,
    scratch,
)
from rulesrun.limits import STEPS


@outline
def settle_blind_picks(frame: Frame) -> None:
    """Lets chance say which card each blind pick of an action gets. No two get the same one."""
    start = scratch.waiting
    for slot in range(CARRIED[frame.routine], PICK_COUNTS[frame.routine]):
        shape = slot_shape(frame.routine, slot)
        if shape == SHAPE_CARD:
            frame.slots[slot] = settle_blind_pick(frame.slots[slot], frame.me, start)
        elif shape == SHAPE_CARDS:
            settle_blind_set(frame.slots[slot], frame.me, start)
    scratch.waiting = start


@outline
def settle_blind_set(kept: int, seat: int, start: int) -> None:
    for cell in range(kept + 1, kept + 1 + pos.kept[kept]):
        pos.kept[cell] = settle_blind_pick(pos.kept[cell], seat, start)


def settle_blind_pick(card: int, seat: int, start: int) -> int:
    """Gives the card that a pick gets, never one already in scratch space from `start`, and adds it there."""
    if not is_blind(card, seat):
        return pick_blind(card, seat, EMPTY)
    waiting = scratch.waiting
    picked = finish_list(start)
    scratch.waiting = waiting
    card = pick_blind(card, seat, list_without(cards_in(pos.cards[card].zone), picked, 0))
    add_item(card)
    return card


@outline
def write_action(frame: Frame) -> None:
    write_event(EVENT_ACTED, frame.routine, frame.me)
    for slot in range(PICK_COUNTS[frame.routine]):
        write_slot(frame.slots[slot], slot_shape(frame.routine, slot))


@outline
def write_choice(value: int, shape: int) -> None:
    write_event(EVENT_CHOSE, pos.question, pos.chooser)
    write_slot(value, shape)


def write_slot(value: int, shape: int) -> None:
    """Uses up neither steps nor lists, so that a game with a log meets the limits where one without does."""
    steps = work.steps
    top = scratch.top
    work.steps = STEPS
    write_value(recall(value, depth_of(shape)) if is_list(shape) else value, shape)
    work.steps = steps
    scratch.top = top


@outline
def write_told(card: int, site: int, answer: int) -> None:
    size = pos.zones[pos.cards[card].zone].size
    write_card(EVENT_TOLD, card, site, pointing_seats(card)).extra = 2 * size + answer


def ask_choice(question: int, seat: int, may_decline: int) -> None:
    pos.asking = ASK_CHOICE
    pos.question = question
    pos.chooser = seat
    pos.may_decline = may_decline


def open_window(window: int) -> None:
    """Opens a window with nobody in its queue. Then `invite` each player, in the order of asking."""
    pos.asking = ASK_OFFER
    pos.question = window
    pos.queue_size = 0
    pos.queue_at = 0


@outline
def invite_all(seats: int) -> None:
    invited = 0
    for index in range(length_of(seats)):
        seat = item_at(seats, index)
        if seat != NONE and (invited >> seat) & 1 == 0 and (OFFERS_TO_ALL or is_in(seat)):
            invited |= 1 << seat
            invite(seat)
    if LISTENS:
        write_event(EVENT_WINDOW, pos.question, invited)


def invite(seat: int) -> None:
    pos.queue[pos.queue_size] = seat
    pos.queue_size += 1


@outline
def end_game(outcome: int, winners: int) -> None:
    pos.asking = GAME_OVER
    pos.outcome = outcome
    sides = 0
    for seat in range(SEATS):
        sides |= ((winners >> seat) & 1) << side_of(seat)
    pos.winners = 0
    for seat in range(SEATS):
        pos.winners |= ((sides >> side_of(seat)) & 1) << seat
    if HAS_PAYOFF:
        for seat in range(SEATS):
            pos.payoffs[seat] = payoff_of(seat)
