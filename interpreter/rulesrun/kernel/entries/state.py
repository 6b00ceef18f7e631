"""The entries behind a `State`: start, list the moves, make one, draw a sample."""

from rulesrun.kernel.abi.codes import ASK_NOBODY, STAGE_ENTERED, STAGE_INTERRUPTS
from rulesrun.kernel.abi.intrinsics import I32, U32, entry, record
from rulesrun.kernel.abi.position import Stream, is_deciding, pos
from rulesrun.kernel.abi.sizes import CARDS, EVERYONE, PHASE_ASKS, ZONES
from rulesrun.kernel.bots.sample import draw_sample, forget
from rulesrun.kernel.knowledge.clues import blur_all, make_public
from rulesrun.kernel.knowledge.knowledge import note_glimpse, turn_tops
from rulesrun.kernel.rules.phase_machine import advance, list_moves, take
from rulesrun.kernel.rules.setup import recover, set_table
from rulesrun.kernel.rules.tallies import recount
from rulesrun.kernel.runtime.chance import seed_stream


@record
class Step:
    seed_low: U32
    seed_high: U32
    game: U32
    seat: I32
    move: I32
    stream: Stream


step = Step()


@entry
def lay_table() -> None:
    recover()
    set_table()
    turn_tops()


@entry
def start_game() -> None:
    recover()
    seed_stream(pos.chance, step.seed_low, step.seed_high, step.game, 0)
    advance()


@entry
def start_given() -> None:
    """Starts from a made-up position: in `pos.phase` after its `do`, unless there is a `pos.target`."""
    recover()
    seed_stream(pos.chance, step.seed_low, step.seed_high, step.game, 0)
    for card in range(CARDS):
        if pos.cards[card].face_up:
            make_public(card)
            pos.cards[card].known = EVERYONE
            note_glimpse(card)
    for zone in range(ZONES):
        recount(zone)
    blur_all()
    if pos.target < 0:
        pos.stage = STAGE_ENTERED if PHASE_ASKS[pos.phase] == ASK_NOBODY else STAGE_INTERRUPTS
    advance()


@entry
def show_moves() -> None:
    recover()
    if is_deciding():
        list_moves()


@entry
def make_move() -> None:
    recover()
    list_moves()
    take(step.move)


@entry
def make_sample() -> None:
    recover()
    seed_stream(step.stream, step.seed_low, step.seed_high, 0, 1 + step.seat)
    forget(step.seat)
    draw_sample(step.stream)


@entry
def sample_again() -> None:
    """Draws another sample, after one in which the rules faulted though the true position is sound."""
    recover()
    draw_sample(step.stream)
