"""The position: everything about a game in progress, as plain data."""

from typing import Annotated

from rulesrun.kernel.abi.codes import ASK_OFFER
from rulesrun.kernel.abi.intrinsics import (
    I32,
    I64,
    U8,
    U16,
    U32,
    bytes_before,
    copy_bytes,
    inline,
    lanes_of,
    narrowest,
    record,
    size_of,
)
from rulesrun.kernel.abi.sizes import (
    ACTIONS,
    CARD_VALUES,
    CARDS,
    FACE_WORDS,
    FACES,
    FRAMES,
    HAS_SECRETS,
    HAS_TWINS,
    KEPT_CELLS,
    SEATS,
    SLOTS,
    TALLIES,
    TELLS,
    VARIABLES,
    ZONES,
)

Token = Annotated[int, narrowest(CARDS)]
Copies = Annotated[int, narrowest(CARDS + 1)]
AT_ONCE = lanes_of(narrowest(CARDS))  # tokens that one instruction can compare or copy
RECENT = 3  # actions that the position remembers
PUBLIC = 0  # the pool of a card that every seat knows


@record
class Stream:
    """The state of xoshiro128++."""

    a: U32
    b: U32
    c: U32
    d: U32


@record
class Card:
    face: U16
    zone: U16
    known: U16  # the seats that know its face
    shown: U16  # those that can also point at it in an unordered zone, until this action is over
    face_up: U16
    undecided: U16  # the shuffle that left its face open, or 0
    pool: I32  # which faces a pool holds is public; which of its cards has which is not
    values: Annotated[list[I32], CARD_VALUES]


@record
class Clue:
    """The faces that a card could have, for all that is public."""

    words: Annotated[list[U32], FACE_WORDS]


@record
class Pile:
    size: U16
    glimpsed: U16  # seats that may know a card here though they do not see the zone
    cards: Annotated[list[Token], CARDS + AT_ONCE]  # from the bottom


@record
class Tally:
    """What a zone holds, as `rules.tallies` keeps it up."""

    faces: I64  # a bit for each
    is_mixed: U8  # it may hold twins that can be told apart or, without `HAS_TWINS`, any twins
    copies: Annotated[list[Copies], FACES * HAS_TWINS]


@record
class Frame:
    """An effect in progress."""

    block: I32  # where it goes on
    routine: U16
    level: U16  # how many calls deep it is
    me: I32  # NONE while `me` follows the turn
    answer: I32  # of the last call, choice or offer
    slots: Annotated[list[I32], SLOTS]


@record
class Recent:
    """What everyone has heard of the game so far. Only bots read it, so it is kept up only with tracking."""

    count: I32
    seats: Annotated[list[I32], RECENT]  # of the last open actions, latest first
    actions: Annotated[list[I32], RECENT]
    picks: Annotated[list[I32], RECENT]
    times: Annotated[list[U8], SEATS * ACTIONS]  # that each seat has taken each action
    told_turns: Annotated[list[I32], (ZONES + 1) * TELLS]  # of each ordered zone's last `tell`
    told_places: Annotated[list[I32], (ZONES + 1) * TELLS]  # of which it was true, a bit for each


@record
class Position:
    chance: Stream
    asking: I32
    chooser: I32
    decider: I32  # whose decision the phase is waiting for, also during an interrupt
    question: I32  # the `choose` statement or the window
    may_decline: I32
    unsealed: I32  # the seats that have yet to make a sealed choice
    sealing: I32  # the seats that are making one
    queue_size: I32
    queue_at: I32
    stage: I32
    phase: I32
    target: I32  # of a `goto`, or -1
    active: I32
    turns: I32
    out: I32
    backwards: I32
    showing: I32  # some card's `shown` is set
    pools: I32
    outcome: I32
    winners: I32
    depth: I32
    kept_top: I32
    queue: Annotated[list[U8], SEATS]  # who is offered the open window, in order
    payoffs: Annotated[list[I32], SEATS]
    variables: Annotated[list[I32], VARIABLES]
    knowers: Annotated[list[I32], VARIABLES * HAS_SECRETS]  # the seats that know each variable's value
    recent: Recent
    cards: Annotated[list[Card], CARDS]
    zones: Annotated[list[Pile], ZONES + 1]
    tallies: Annotated[list[Tally], TALLIES]
    clues: Annotated[list[Clue], CARDS]
    kept: Annotated[list[I32], KEPT_CELLS]  # lists that outlive a statement
    frames: Annotated[list[Frame], FRAMES]  # last, so that a copy can leave out the unused ones


FIXED_BYTES = bytes_before(Position, "frames")
UNTRACKED_BYTES = bytes_before(Position, "clues")  # all that an untracked game changes, but for its effects
FRAME_BYTES = size_of(Frame)

pos = Position()


@inline
def is_deciding() -> bool:
    """Whether the game waits for a move, and is neither over nor stuck. Ask it only between moves."""
    return pos.asking <= ASK_OFFER


@inline
def copy_position(target: Position, source: Position) -> None:
    """Leaves out the cells of `kept` and the frames that are not in use."""
    if KEPT_CELLS == 1:
        copy_bytes(target, source, FIXED_BYTES + source.depth * FRAME_BYTES)
        return
    copy_bytes(target, source, FIXED_BYTES - 4 * (KEPT_CELLS - 1 - source.kept_top))
    if source.depth > 0:
        copy_bytes(target.frames, source.frames, source.depth * FRAME_BYTES)
