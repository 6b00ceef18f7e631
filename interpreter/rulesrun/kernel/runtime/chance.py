"""Random numbers, and the tape that records the game's own chance or feeds it."""

from typing import Annotated

from rulesrun.kernel.abi.codes import (
    FAULT_BAD_TAPE,
    FAULT_TAPE_ENDED,
    FAULT_TOO_MANY_LOTS,
    TAPE_OFF,
    TAPE_PLAYING,
)
from rulesrun.kernel.abi.intrinsics import I32, inline, outline, record
from rulesrun.kernel.abi.position import Pile, Stream, pos
from rulesrun.kernel.abi.sizes import CARDS, FACES
from rulesrun.kernel.runtime.faults import fail, spend, work
from rulesrun.limits import LOTS

WORD = 0xFFFFFFFF
TAPE_CELLS = 2 * LOTS


@record
class Tape:
    """A pick among n things is `n, index`. A shuffle of n cards is `-n`, then where each one came from."""

    mode: I32
    size: I32
    at: I32
    wanted: I32  # at FAULT_TAPE_ENDED: among how many things
    weighted: I32  # and whether they are faces, with these odds
    odds: Annotated[list[I32], FACES]
    order: Annotated[list[I32], CARDS]
    before: Annotated[list[I32], CARDS]
    cells: Annotated[list[I32], TAPE_CELLS]


tape = Tape()


def scramble(word: int) -> int:
    """Hashes 32 bits to 32 bits, one to one."""
    word = ((word ^ (word >> 16)) * 0x21F0AAAD) & WORD
    word = ((word ^ (word >> 15)) * 0x735A2D97) & WORD
    return word ^ (word >> 15)


@inline
def seed_stream(stream: Stream, low: int, high: int, game: int, purpose: int) -> None:
    """Starts the stream of one game of one seed. Purpose 0 is the game's chance; 1 + s is seat s's bot."""
    a = scramble(low ^ 0x9E3779B9)
    b = scramble((high + a) & WORD)
    c = scramble((game + b) & WORD)
    d = scramble((purpose + c + 1) & WORD)
    stream.a = scramble((a + d) & WORD)
    stream.b = scramble((b + stream.a) & WORD)
    stream.c = scramble((c + stream.b) & WORD)
    stream.d = scramble((d + stream.c) & WORD) | 1


@inline
def next_word(stream: Stream) -> int:
    a = stream.a
    b = stream.b
    c = stream.c ^ a
    d = stream.d ^ b
    total = (a + stream.d) & WORD
    stream.a = a ^ d
    stream.b = b ^ c
    stream.c = c ^ ((b << 9) & WORD)
    stream.d = ((d << 11) & WORD) | (d >> 21)
    return (((total << 7) | (total >> 25)) + a) & WORD


@inline
def below(stream: Stream, count: int) -> int:
    return (next_word(stream) * count) >> 32


def split_stream(target: Stream, source: Stream) -> None:
    target.a = next_word(source)
    target.b = next_word(source)
    target.c = next_word(source)
    target.d = next_word(source) | 1


@inline
def count_lots(count: int) -> None:
    """Keeps chance within what a tape can hold, also in the builds that record none."""
    work.lots += count
    if work.lots > LOTS:
        fail(FAULT_TOO_MANY_LOTS, 0)


@outline
def write_tape(value: int) -> None:
    tape.cells[tape.size] = value
    tape.size += 1


@outline
def read_tape(least: int, most: int) -> int:
    if tape.at == tape.size:
        fail(FAULT_TAPE_ENDED, 0)
    value = tape.cells[tape.at]
    tape.at += 1
    if value < least or value > most:
        fail(FAULT_BAD_TAPE, 0)
    return value


@outline
def draw_lot(count: int) -> int:
    """Picks one of `count` things, at least 1, by the game's chance, which the tape records or feeds."""
    if count == 1:
        return 0
    count_lots(1)
    if tape.mode == TAPE_PLAYING:
        tape.wanted = count
        tape.weighted = 0
        read_tape(count, count)
        return read_tape(0, count - 1)
    lot = below(pos.chance, count)
    if tape.mode != TAPE_OFF:
        write_tape(count)
        write_tape(lot)
    return lot


def riffle(pile: Pile) -> None:
    """Puts the pile in a random order. A recording draws the same numbers as a plain game."""
    size = pile.size
    spend(size, 0)
    count_lots(size if size > 1 else 0)
    if tape.mode != TAPE_OFF and size > 1:
        riffle_on_tape(pile)
        return
    for place in range(size - 1, 0, -1):
        other = below(pos.chance, place + 1)
        card = pile.cards[place]
        pile.cards[place] = pile.cards[other]
        pile.cards[other] = card


@outline
def riffle_on_tape(pile: Pile) -> None:
    size = pile.size
    for place in range(size):
        tape.before[place] = pile.cards[place]
        tape.order[place] = place
    if tape.mode == TAPE_PLAYING:
        read_tape(-size, -size)
        for place in range(size):
            tape.order[place] = read_tape(0, size - 1)
    else:
        for place in range(size - 1, 0, -1):
            other = below(pos.chance, place + 1)
            origin = tape.order[place]
            tape.order[place] = tape.order[other]
            tape.order[other] = origin
        write_tape(-size)
        for place in range(size):
            write_tape(tape.order[place])
    for place in range(size):
        origin = tape.order[place]
        if tape.before[origin] < 0:
            fail(FAULT_BAD_TAPE, 0)
        pile.cards[place] = tape.before[origin]
        tape.before[origin] = -1
