"""The learned bot's decision. Trial 0 draws a sample and describes it; each later trial is one option."""

from typing import Annotated

from rulesrun.kernel.abi.codes import NONE
from rulesrun.kernel.abi.intrinsics import I32, copy_bytes, inline, outline, record, size_of
from rulesrun.kernel.abi.position import Position, Stream, copy_position, pos
from rulesrun.kernel.abi.sizes import ACTIONS, HAS_GOAL, NAMESAKES, PICKS
from rulesrun.kernel.bots.playouts import PLANNING, TRYING, is_left, mind
from rulesrun.kernel.bots.policy.features import (
    MOST_OPTIONS,
    close_runs,
    empty_trail,
    note,
    note_number,
    open_choice,
    trail,
)
from rulesrun.kernel.bots.policy.network import score_options, scoring, set_odds
from rulesrun.kernel.bots.policy.outcomes import describe_outcome, play_out_move
from rulesrun.kernel.bots.policy.outlook import Senses, look_round, outlook, rank_bit, senses
from rulesrun.kernel.bots.policy.picks import describe_head, describe_later_picks, first_card, known_face
from rulesrun.kernel.bots.policy.scene import describe_scene
from rulesrun.kernel.bots.policy.senses import HAS_BLIND_HANDS
from rulesrun.kernel.bots.policy.styles import Style, Whims, leans_to, repertoire, spend_whim
from rulesrun.kernel.bots.sample import draw_sample
from rulesrun.kernel.rules.moves import ListedMove, copy_move, menu
from rulesrun.kernel.rules.phase_machine import list_moves
from rulesrun.kernel.runtime.chance import below, next_word
from rulesrun.kernel.runtime.faults import refill_steps, work
from rulesrun.kernel.runtime.lists import scratch
from rulesrun.limits import STEPS

TERM_EFFORT = 10
RARE = 3  # an action with no more moves than this has all of them scored
SAVED_CELLS = 4096
SENSES_BYTES = size_of(Senses)


@record
class Option:
    index: I32  # in the menu
    action: I32  # its first namesake, MOVE_PASS or MOVE_CHOOSE
    face: I32  # of the card that it picks first, or -1
    gain: I32  # in `goal`, or NONE
    spare: I32  # where two terms are kept for how far that falls short of the best option's
    move: ListedMove


@record
class Weighing:
    style: I32
    count: I32
    has_sample: I32
    has_head: I32  # the last option's head is whole, so the next may share it
    floor: I32
    cells_used: I32
    options: Annotated[list[Option], MOST_OPTIONS]
    moves_of: Annotated[list[I32], ACTIONS + 2]
    cells: Annotated[list[I32], SAVED_CELLS]  # the scratch space that holds the options' lists


weighing = Weighing()
imagined = Position()


def think_by_policy(stage: int, number: int, stream: Stream) -> int:
    """The bot's setting is the number of its style."""
    if stage == PLANNING:
        return begin_weighing(number, stream)
    if stage != TRYING:
        return take_option(stream)
    refill_steps()
    if number == 0:
        take_in_sample(stream)
    else:
        weigh_option(number - 1)
    mind.effort += STEPS - work.steps
    return 0


def begin_weighing(number: int, stream: Stream) -> int:
    style = repertoire.styles[number]
    weighing.style = number
    weighing.has_sample = 0
    weighing.has_head = 0
    copy_bytes(senses, style.senses, SENSES_BYTES)
    if not trail.keeps:
        empty_trail()
        open_choice()
    close_runs(1)
    weighing.count = 0
    if menu.count <= style.breadth or mind.left > 0:
        for index in range(menu.count):
            if is_left(index) and weighing.count < style.breadth:
                add_option(index)
    else:
        shortlist(style.breadth, stream)
    return 1 + weighing.count


@inline
def add_option(index: int) -> None:
    option = weighing.options[weighing.count]
    action = menu.moves[index].action
    option.index = index
    option.action = NAMESAKES[action] if action >= 0 else action
    option.face = -1
    option.gain = NONE
    weighing.count += 1


@outline
def shortlist(breadth: int, stream: Stream) -> None:
    """Takes the moves of rare actions, as far as they fill half of the places, and others by lot."""
    for index in range(ACTIONS + 2):
        weighing.moves_of[index] = 0
    for index in range(menu.count):
        weighing.moves_of[menu.moves[index].action + 2] += 1
    rare = 0
    for index in range(ACTIONS + 2):
        if weighing.moves_of[index] <= RARE and 2 * (rare + weighing.moves_of[index]) <= breadth:
            rare += weighing.moves_of[index]
            weighing.moves_of[index] = 0
    wanted = breadth - rare
    left = menu.count - rare
    for index in range(menu.count):
        if weighing.moves_of[menu.moves[index].action + 2] == 0:
            add_option(index)
        else:
            if below(stream, left) < wanted:
                add_option(index)
                wanted -= 1
            left -= 1


@outline
def take_in_sample(stream: Stream) -> None:
    draw_sample(stream)
    copy_position(imagined, pos)
    look_round(mind.seat)
    weighing.floor = menu.floor
    weighing.cells_used = scratch.top + 1
    copy_bytes(weighing.cells, scratch.cells, 4 * min(weighing.cells_used, SAVED_CELLS))
    for index in range(weighing.count):
        option = weighing.options[index]
        if option.index >= menu.count:  # legality depends on hidden cards, and no sample fitted
            return
        copy_move(option.move, menu.moves[option.index])
        option.face = known_face(first_card(option.move))
        outlook.offered |= rank_bit(option.face) if option.face >= 0 else 0
    weighing.has_sample = 1
    describe_scene()


@outline
def weigh_option(number: int) -> None:
    close_runs(2 * number + 2)
    if not weighing.has_sample:
        return
    option = weighing.options[number]
    move = option.move
    restore_sample(option)
    last = weighing.options[max(number - 1, 0)].move
    if not (
        weighing.has_head and PICKS > 1 and move.action == last.action and move.picks[0] == last.picks[0]
    ):
        weighing.has_head = 0
        describe_head(move)
        weighing.has_head = 1
    close_runs(2 * number + 3)
    describe_later_picks(move)
    if first_card(move) != NONE and option.face < 0:
        return  # what an unseen card does in one sample is only noise
    mind.effort += STEPS - work.steps
    work.tracking = HAS_BLIND_HANDS
    play_out_move(option.index)
    refill_steps()
    gain = describe_outcome(imagined)
    if HAS_GOAL and gain != NONE and trail.top + 2 < trail.limit:
        option.gain = gain
        option.spare = trail.top
        note(0, 0, 0, 0)
        note(0, 0, 0, 0)


def restore_sample(option: Option) -> None:
    """Puts back the sample, and as much of its menu as taking the option needs."""
    copy_position(pos, imagined)
    if weighing.cells_used > SAVED_CELLS:
        list_moves()
        return
    if weighing.cells_used > 1:
        copy_bytes(scratch.cells, weighing.cells, 4 * weighing.cells_used)
    scratch.top = weighing.cells_used - 1
    menu.floor = weighing.floor
    copy_move(menu.moves[option.index], option.move)


@outline
def take_option(stream: Stream) -> int:
    style = repertoire.styles[weighing.style]
    made = trail.choices[trail.count]
    count = weighing.count
    made.count = count
    close_runs(2 * count + 2)
    if HAS_GOAL:
        note_shortfalls()
    if not trail.keeps:  # training weighs its work for itself
        mind.effort += TERM_EFFORT * (trail.top - made.first)
    score_options(made, repertoire.networks[style.network])
    set_odds(count, style.sharpness)
    whim = find_whim(style.whims) if trail.keeps else -1
    if whim >= 0:
        made.taken = whim
        made.odds = scoring.odds[whim]
        made.trust = made.odds
    elif style.leaning == 0.0:
        made.taken = draw_option(style.least, stream)
        made.odds = scoring.odds[made.taken]
        made.trust = 1.0
    else:
        lean(style, 1.0)
        made.taken = draw_option(style.least, stream)
        leaning_odds = scoring.odds[made.taken]
        lean(style, -1.0)
        made.odds = scoring.odds[made.taken]
        made.trust = min(made.odds / leaning_odds, 1.0)
    return weighing.options[made.taken].index


def find_whim(whims: Whims) -> int:
    """Gives an option for which the seat has a whim that is due, or -1."""
    whims.choices += 1
    for index in range(weighing.count):
        if spend_whim(whims, weighing.options[index].action, weighing.options[index].face):
            return index
    return -1


def note_shortfalls() -> None:
    best = NONE
    for index in range(weighing.count):
        best = max(best, weighing.options[index].gain)
    top = trail.top
    for index in range(weighing.count):
        option = weighing.options[index]
        if option.gain != NONE:
            trail.top = option.spare
            note_number(46, 0, best - option.gain)
    trail.top = top


@outline
def lean(style: Style, direction: float) -> None:
    for index in range(weighing.count):
        option = weighing.options[index]
        if leans_to(style, option.action, option.face):
            scoring.scores[index] += direction * style.leaning
    set_odds(weighing.count, style.sharpness)


@outline
def draw_option(least: float, stream: Stream) -> int:
    best = 0
    for index in range(1, weighing.count):
        best = index if scoring.odds[index] > scoring.odds[best] else best
    bar = least * scoring.odds[best]
    total = 0.0
    for index in range(weighing.count):
        total += scoring.odds[index] if scoring.odds[index] >= bar else 0.0
    left = total * next_word(stream) / 4294967296.0
    for index in range(weighing.count):
        left -= scoring.odds[index] if scoring.odds[index] >= bar else 0.0
        if left < 0.0:
            return index
    return best
