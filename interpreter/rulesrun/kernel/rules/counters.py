"""What a playtest counts from inside the rules. The rules call these; they count in real games only."""

from typing import Annotated

from rulesrun.kernel.abi.codes import NONE
from rulesrun.kernel.abi.intrinsics import I32, I64, inline, outline, record
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.sizes import (
    ACTIONS,
    FACES,
    FIRINGS,
    ORDERED,
    OWNERS,
    PHASES,
    RECORDS,
    SEATS,
    WATCHERS,
    WINS,
)
from rulesrun.kernel.runtime.faults import work

ONE_CARD = 1 << 24  # the unit of luck

# A recorded number has a bucket of its own up to EXACT. Each doubling after that has EXACT // 2 buckets.
EXACT = 1024
ZERO_BUCKET = EXACT + 21 * EXACT // 2
BUCKETS = 2 * ZERO_BUCKET  # the first is for `none`


@record
class Counts:
    """Totals over a batch of games."""

    phases_entered: Annotated[list[I64], PHASES]
    phase_decisions: Annotated[list[I64], PHASES]
    fired: Annotated[list[I64], FIRINGS]
    wins_met: Annotated[list[I64], WINS]
    legal: Annotated[list[I64], ACTIONS + 2]  # by `Series.keys`
    chosen: Annotated[list[I64], ACTIONS + 2]
    recorded: Annotated[list[I64], RECORDS * BUCKETS]


@record
class Ledger:
    """What has happened in this game."""

    detailed: I32
    draws_weighed: I64
    record_sums: Annotated[list[I64], RECORDS]
    record_counts: Annotated[list[I64], RECORDS]
    # By seat and face, in a detailed game: the copies drawn, and how far that beats the odds.
    drawn: Annotated[list[I32], SEATS * FACES]
    luck: Annotated[list[I64], SEATS * FACES]


counts = Counts()
ledger = Ledger()


@inline
def count_phase(phase: int) -> None:
    counts.phases_entered[phase] += work.counting


@inline
def count_firing(index: int) -> None:
    counts.fired[index] += work.counting


@inline
def count_win(index: int) -> None:
    counts.wins_met[index] += work.counting


@inline
def count_dealt(card: int, zone: int) -> None:
    """Counts the luck of a card that `deal` is about to put in the zone."""
    if ledger.detailed:
        weigh_draw(card, zone, True)


@inline
def count_taken(card: int, zone: int) -> None:
    """Counts the luck of a card that `move` is about to put in the zone, if it is a pile's unseen top."""
    if ledger.detailed:
        weigh_draw(card, zone, False)


@outline
def weigh_draw(card: int, zone: int, dealt: bool) -> None:
    """Credits the zone's owner with the card, and charges them for every card that it might have been.

    A `move` may send the top card to a hand or to the table by its face. Luck would not even out
    unless both counted, so the second is the active player's luck, though it is no copy of theirs.
    """
    source = pos.cards[card].zone
    if not work.counting or (dealt and OWNERS[zone] == NONE) or source == zone:
        return
    pile = pos.zones[source]
    ordered = ORDERED[source]
    if ordered and (pos.cards[card].known or pile.cards[pile.size - 1] != card):
        return
    if not ordered and not dealt:
        return
    are_all_unseen = not ordered or WATCHERS[source] | pile.glimpsed == 0
    candidates = pile.size
    for place in range(0 if are_all_unseen else pile.size):
        candidates -= pos.cards[pile.cards[place]].known != 0
    row = (pos.active if OWNERS[zone] == NONE else OWNERS[zone]) * FACES
    chance = ONE_CARD // candidates
    for place in range(pile.size):
        held = pos.cards[pile.cards[place]]
        if are_all_unseen or held.known == 0:
            ledger.luck[row + held.face] -= chance
    ledger.luck[row + pos.cards[card].face] += chance * candidates
    ledger.drawn[row + pos.cards[card].face] += 0 if OWNERS[zone] == NONE else 1
    ledger.draws_weighed += pile.size


@inline
def count_record(index: int, value: int) -> None:
    """Counts the value of a `record` statement, which may be NONE."""
    if work.counting:
        file_record(index, value)


@outline
def file_record(index: int, value: int) -> None:
    if value == NONE:
        counts.recorded[index * BUCKETS] += 1
        return
    ledger.record_sums[index] += value
    ledger.record_counts[index] += 1
    size = value if value >= 0 else -value
    bucket = 0
    while size >= EXACT:
        size >>= 1
        bucket += EXACT // 2
    bucket += size
    counts.recorded[index * BUCKETS + ZERO_BUCKET + (bucket if value >= 0 else -bucket)] += 1
