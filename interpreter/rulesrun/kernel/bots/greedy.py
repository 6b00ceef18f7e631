"""The greedy bot: tries each move in a few samples, and takes the one that leaves it best placed."""

from typing import Annotated

from rulesrun.kernel.abi.codes import ASK_CHOICE, ASK_OFFER, ASK_SEALED, GAME_OVER
from rulesrun.kernel.abi.hooks import choice_shape
from rulesrun.kernel.abi.intrinsics import F64, I32, copy_bytes, record, size_of
from rulesrun.kernel.abi.position import Position, Stream, copy_position, pos
from rulesrun.kernel.abi.shapes import is_list
from rulesrun.kernel.abi.sizes import HAS_GOAL, PICKS_LISTS, SIDES
from rulesrun.kernel.bots.playouts import (
    PLANNING,
    TRYING,
    imagine,
    is_left,
    is_real_move,
    mind,
    play_on,
    result_of,
    share_of,
    weigh_goals,
)
from rulesrun.kernel.bots.sample import draw_sample
from rulesrun.kernel.rules.moves import ListedMove, copy_move, menu
from rulesrun.kernel.rules.phase_machine import list_moves
from rulesrun.kernel.runtime.chance import below, split_stream
from rulesrun.limits import LARGEST_NUMBER

MOST_TRIED = 256  # moves; of more, this many are picked at random
LOOKS = 192  # in all, shared among the moves
MOST_WORLDS = 8 if HAS_GOAL else 32
FOLLOW_UPS = 32  # decisions that still belong to the move
SHORT_PLAYOUT = 200
VICTORY = 1e12  # beyond any `goal`
STREAM_BYTES = size_of(Stream)


@record
class Glance:
    count: I32
    drawn: I32  # the number of the sample in `world`
    luck: Stream  # every move is tried with the same
    moves: Annotated[list[I32], MOST_TRIED]
    floor: I32  # of the sample's menu
    listed: Annotated[list[ListedMove], MOST_TRIED]  # the moves, as the sample has them
    is_real: Annotated[list[I32], MOST_TRIED]
    looks: Annotated[list[I32], MOST_TRIED]
    totals: Annotated[list[F64], MOST_TRIED]


glance = Glance()
world = Position()
fresh_luck = Stream()


def think_greedily(stage: int, number: int, stream: Stream) -> int:
    if stage == PLANNING:
        return begin_glance(stream)
    if stage == TRYING:
        take_glance(number, stream)
        return 0
    return best_glanced()


def begin_glance(stream: Stream) -> int:
    """Puts the moves in a random order, which settles ties, and gives the number of trials to run."""
    count = 0
    for index in range(mind.options):
        if is_left(index):
            place = below(stream, count + 1)
            if count < MOST_TRIED:
                glance.moves[count] = glance.moves[place]
                glance.looks[count] = 0
                glance.totals[count] = 0.0
            if place < MOST_TRIED:
                glance.moves[place] = index
            count += 1
    glance.count = min(count, MOST_TRIED)
    glance.drawn = -1
    return max(1, min(MOST_WORLDS, LOOKS // glance.count)) * glance.count


def take_glance(trial: int, stream: Stream) -> None:
    tried = trial % glance.count
    if glance.drawn != trial // glance.count:
        draw_sample(stream)
        copy_position(world, pos)
        keep_listing()
        glance.drawn = trial // glance.count
        split_stream(glance.luck, stream)
    copy_position(pos, world)
    index = glance.moves[tried]
    if glance.is_real[tried]:
        if PICKS_LISTS or (pos.asking == ASK_CHOICE and is_list(choice_shape())):
            list_moves()  # the lists among the picks have been written over
        else:
            menu.floor = glance.floor
            copy_move(menu.moves[index], glance.listed[tried])
        copy_bytes(fresh_luck, glance.luck, STREAM_BYTES)
        imagine(index)
        glance.totals[tried] += prospects(fresh_luck)
        glance.looks[tried] += 1


def keep_listing() -> None:
    """Keeps the sample's moves, so that they need not be listed again for each trial."""
    glance.floor = menu.floor
    for tried in range(glance.count):
        glance.is_real[tried] = is_real_move(glance.moves[tried])
        copy_move(glance.listed[tried], menu.moves[glance.moves[tried]])


def prospects(stream: Stream) -> float:
    if not HAS_GOAL:
        play_on(stream, SHORT_PLAYOUT, LARGEST_NUMBER)
        return result_of(mind.seat)
    for _ in range(FOLLOW_UPS):
        if pos.asking == ASK_OFFER and pos.depth > 0:
            imagine(menu.count - 1)  # nobody responds
        elif pos.asking == ASK_CHOICE or (pos.asking == ASK_SEALED and pos.unsealed != pos.sealing):
            imagine(below(stream, menu.count))
        else:
            break
    weigh_goals()
    if pos.asking != GAME_OVER:
        return mind.standing[mind.seat]
    par = 1 / SIDES if SIDES > 1 else 0.0
    return mind.standing[mind.seat] + VICTORY * (share_of(mind.seat) - par)


def best_glanced() -> int:
    best = 0
    for tried in range(1, glance.count):
        looks = glance.looks[tried]
        if glance.looks[best] == 0 or glance.totals[tried] * glance.looks[best] > glance.totals[best] * looks:
            best = tried
    return glance.moves[best]
