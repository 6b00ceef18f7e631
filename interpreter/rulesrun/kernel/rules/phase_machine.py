"""The phase machine: the one place where phases change and decisions are asked.

When no effect is left to run, in this order: standing rules, `win`, a pending `goto`, the `next` lines,
interrupts, and the phase's own decision.
"""

from rulesrun.kernel.abi.codes import (
    ANYTIME,
    ASK_CHOICE,
    ASK_NOBODY,
    ASK_OFFER,
    ASK_PHASE,
    ASK_SEALED,
    EVENT_PASSED,
    EVENT_PHASE,
    GAME_STUCK,
    MOVE_CHOOSE,
    MOVE_PASS,
    NONE,
    STAGE_ACTED,
    STAGE_DECIDE,
    STAGE_ENTER,
    STAGE_ENTERED,
    STAGE_INTERRUPTED,
    STAGE_INTERRUPTS,
)
from rulesrun.kernel.abi.hooks import (
    choice_shape,
    game_ends,
    list_choice,
    list_phase,
    list_window,
    next_phase,
    phase_deciders,
    start_standing_rule,
)
from rulesrun.kernel.abi.intrinsics import clear, inline, lowest_bit, outline
from rulesrun.kernel.abi.position import Frame, is_deciding, pos
from rulesrun.kernel.abi.shapes import SHAPE_CARDS, depth_of, holds_cards, is_list
from rulesrun.kernel.abi.sizes import (
    ACTIONS,
    HAS_INTERRUPTS,
    HAS_SEALED,
    INTERRUPTIBLE,
    LISTENS,
    NAMESAKES,
    PHASE_ASKS,
    PHASE_ROUTINES,
    PICK_COUNTS,
    PICKS,
    PICKS_LISTS,
    SEATS,
    SHOWN_SLOTS,
)
from rulesrun.kernel.knowledge.knowledge import pick_in_secret, stop_showing
from rulesrun.kernel.knowledge.recent import remember_action
from rulesrun.kernel.rules.counters import count_phase
from rulesrun.kernel.rules.effects import invite, open_window, settle_blind_set
from rulesrun.kernel.rules.moves import ListedMove, add_answer, add_move, menu, start_section
from rulesrun.kernel.rules.turns import is_in, seat_after
from rulesrun.kernel.runtime.event_log import write_event
from rulesrun.kernel.runtime.faults import TRAIL, refill_steps, spend, work
from rulesrun.kernel.runtime.frames import keep, push_frame, run_frames, slot_shape, start_frame, top_frame
from rulesrun.kernel.runtime.lists import length_of, nothing_at, scratch
from rulesrun.limits import ROUND_STEPS

IDLE = ACTIONS  # the routine that does nothing, which holds the place of a sealed choice


@outline
def advance() -> None:
    """Runs the game on to its next decision, whose moves are then in `menu`, or to its end."""
    while True:
        run_frames(0)
        if pos.asking == ASK_NOBODY:
            take_stage()
        if pos.asking != ASK_NOBODY and is_settled():
            return


@inline
def take_stage() -> None:
    pos.kept_top = 0
    if pos.showing:
        stop_showing()
    if pos.stage == STAGE_ENTER:
        enter_phase()
        if pos.depth > 0:
            return
    if pos.stage < STAGE_INTERRUPTS:
        if start_standing_rule() or game_ends() or leave_phase():
            return
        pos.stage = STAGE_INTERRUPTS
    if HAS_INTERRUPTS and pos.stage == STAGE_INTERRUPTS and INTERRUPTIBLE[pos.phase]:
        offer_interrupts()
    else:
        ask_phase()


def enter_phase() -> None:
    phase = pos.target
    pos.phase = phase
    pos.target = -1
    pos.stage = STAGE_ENTERED
    work.trail[work.entries % TRAIL] = phase
    work.entries += 1
    spend(ROUND_STEPS, 0)
    count_phase(phase)
    if LISTENS:
        write_event(EVENT_PHASE, phase, 0)
    if PHASE_ROUTINES[phase] >= 0:
        push_frame(PHASE_ROUTINES[phase], NONE)


def leave_phase() -> bool:
    asks = PHASE_ASKS[pos.phase] != ASK_NOBODY
    if pos.target < 0 and (pos.stage != STAGE_ENTERED or not asks):
        pos.target = next_phase(pos.stage == STAGE_INTERRUPTED)
    if pos.target >= 0:
        pos.stage = STAGE_ENTER
    elif not asks:
        pos.asking = GAME_STUCK
    return pos.target >= 0 or not asks


def offer_interrupts() -> None:
    """Opens the `anytime` window to all but the seat that decides, or in a `together` phase to everyone."""
    sealed = HAS_SEALED and PHASE_ASKS[pos.phase] == ASK_SEALED
    first = pos.active if sealed else phase_deciders()
    pos.decider = NONE if sealed else first
    pos.stage = STAGE_DECIDE
    open_window(ANYTIME)
    for steps in range(0 if sealed else 1, SEATS):
        if is_in(seat_after(first, steps)):
            invite(seat_after(first, steps))


def ask_phase() -> None:
    deciders = phase_deciders()
    if HAS_SEALED and PHASE_ASKS[pos.phase] == ASK_SEALED:
        pos.asking = ASK_SEALED if deciders else GAME_STUCK
        pos.sealing = deciders
        pos.unsealed = deciders
        pos.decider = NONE
        pos.chooser = lowest_bit(deciders) if deciders else NONE
        for _ in range(SEATS):
            push_frame(IDLE, NONE)
    else:
        pos.asking = ASK_PHASE
        pos.decider = deciders
        pos.chooser = deciders


@inline
def is_settled() -> bool:
    """Lists the moves. False if there is nothing to ask after all, and the game runs on."""
    while is_deciding():
        if pos.asking == ASK_OFFER:
            if pos.queue_at >= pos.queue_size:
                pos.asking = ASK_NOBODY
                return False
            pos.chooser = pos.queue[pos.queue_at]
        if list_moves() > 0:
            return True
        if pos.asking == ASK_OFFER:
            pos.queue_at += 1
        elif pos.asking == ASK_CHOICE:
            top_frame().answer = nothing_at(depth_of(choice_shape()))
            pos.asking = ASK_NOBODY
            return False
        else:
            pos.asking = GAME_STUCK
    return True


def list_moves() -> int:
    """Fills `menu` for the chooser, and says how many of the moves are not just a way to decline."""
    scratch.top = 0
    menu.count = 0
    start_section()
    seat = pos.chooser
    if pos.asking <= ASK_SEALED:
        list_phase(seat)
        if HAS_INTERRUPTS and pos.asking == ASK_PHASE and INTERRUPTIBLE[pos.phase]:
            start_section()
            list_window(ANYTIME, seat)
        return menu.count
    if pos.asking == ASK_OFFER:
        list_window(pos.question, seat)
        add_move(MOVE_PASS, 0)
        return menu.count - 1
    list_choice(top_frame())
    count = menu.count
    if count == 0 or (pos.may_decline and not offers_empty_list()):
        add_answer(nothing_at(depth_of(choice_shape())), 0)
    return count


def offers_empty_list() -> bool:
    """Whether the empty list is among the answers, in which case it serves as the way to decline."""
    for index in range(menu.count if is_list(choice_shape()) else 0):
        if length_of(menu.moves[index].picks[0]) == 0:
            return True
    return False


@inline
def load_picks(frame: Frame, move: ListedMove) -> None:
    count = PICK_COUNTS[move.action]
    if not PICKS_LISTS:
        for slot in range(PICKS):
            frame.slots[slot] = move.picks[slot] * (slot < count)
        return
    for slot in range(count):
        depth = depth_of(slot_shape(move.action, slot))
        frame.slots[slot] = move.picks[slot] if depth == 0 else keep(move.picks[slot], depth)


@outline
def seal(move: ListedMove, seat: int) -> None:
    """Puts a sealed choice in the seat's frame. The first seat's is on top, so effects run in seat order."""
    frame = pos.frames[SEATS - 1 - seat]
    start_frame(frame, move.action, seat)
    load_picks(frame, move)


def unseal(seat: int) -> None:
    frame = pos.frames[SEATS - 1 - seat]
    clear(frame)
    start_frame(frame, IDLE, NONE)


def take_answer(value: int, seat: int) -> None:
    shape = choice_shape()
    if holds_cards(shape) and pos.showing:
        pick_in_secret(value, depth_of(shape), seat)
    top_frame().answer = keep(value, depth_of(shape)) if is_list(shape) else value
    if shape == SHAPE_CARDS:
        start = scratch.waiting
        settle_blind_set(top_frame().answer, seat, start)
        scratch.waiting = start


def take(index: int) -> None:
    """Makes move number `index` of `menu`, and runs on to the next decision."""
    move = menu.moves[index]
    seat = pos.chooser
    asked = pos.asking
    refill_steps()
    pos.asking = ASK_NOBODY
    if HAS_SEALED and asked == ASK_SEALED:
        seal(move, seat)
        pos.stage = STAGE_ACTED
        pos.unsealed &= ~(1 << seat)
        if pos.unsealed:
            pos.asking = ASK_SEALED
            pos.chooser = lowest_bit(pos.unsealed)
    elif move.action >= 0:
        if pos.depth > 0:
            top_frame().answer = seat
            work.level = top_frame().level
        elif HAS_INTERRUPTS and (asked == ASK_OFFER or index >= menu.floor) and INTERRUPTIBLE[pos.phase]:
            pos.stage = STAGE_INTERRUPTED
        else:
            pos.stage = STAGE_ACTED
        if work.tracking:
            slot = SHOWN_SLOTS[move.action]
            remember_action(seat, NAMESAKES[move.action], move.picks[slot] if slot >= 0 else 0)
        load_picks(push_frame(move.action, seat), move)
        work.level = 0
    elif move.action == MOVE_CHOOSE:
        take_answer(move.picks[0], seat)
    else:
        if LISTENS:
            write_event(EVENT_PASSED, pos.question, seat)
        pos.queue_at += 1
        pos.asking = ASK_OFFER
    scratch.top = 0
    advance()
