"""The entries behind a `Bot`."""

from rulesrun.kernel.bots import decide
from rulesrun.kernel.chance import seed_stream
from rulesrun.kernel.flow import list_moves
from rulesrun.kernel.intrinsics import I32, U32, entry, record
from rulesrun.kernel.opening import recover
from rulesrun.kernel.playouts import mind
from rulesrun.kernel.position import Stream


@record
class Thought:
    seed_low: U32
    seed_high: U32
    game: U32
    seat: I32
    kind: I32
    simulations: I32
    move: I32  # -1 until the bot has decided
    stream: Stream


thought = Thought()


@entry
def seed_bot() -> None:
    seed_stream(thought.stream, thought.seed_low, thought.seed_high, thought.game, 1 + thought.seat)


@entry
def think() -> None:
    recover()
    if not mind.busy:
        list_moves()
    thought.move = decide(thought.kind, thought.simulations, thought.stream)
