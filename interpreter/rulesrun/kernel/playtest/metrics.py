"""The costly figures of a playtest, taken on its first games only: waiting, the lead and the cards."""

from typing import Annotated

from rulesrun.kernel.abi.codes import ASK_SEALED, MOVE_CHOOSE, MOVE_PASS, NONE
from rulesrun.kernel.abi.hooks import choice_shape, goal_of
from rulesrun.kernel.abi.intrinsics import I32, I64, U8, bit_count, clear, inline, outline, record
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.shapes import SHAPE_CARD, SHAPE_CARDS
from rulesrun.kernel.abi.sizes import EVERYONE, FACES, HAS_GOAL, PICK_COUNTS, SEATS, SIDES
from rulesrun.kernel.knowledge.knowledge import knows
from rulesrun.kernel.rules.counters import ONE_CARD, ledger
from rulesrun.kernel.rules.moves import ListedMove, menu
from rulesrun.kernel.rules.turns import is_in, side_of
from rulesrun.kernel.runtime.frames import slot_shape
from rulesrun.kernel.runtime.lists import item_at, length_of

LONGEST_WAIT = 1023  # longer ones count as this, and so for lead changes
STANDINGS = 1 << 16  # the most that are kept of one game
TENTHS = 9  # the moments at which the leader is set against the winner
LEVEL = 255  # no side leads
LUCK_SCALE = 4096  # the unit of `luck_sums`
# For each face, with w the game's luck times win share, l its luck and d its luck times copies drawn:
# w, l, d, ww, wl, ll, wd, ld, dd, and the games in which it was drawn.
LUCK_SUMS = 10


@record
class Details:
    """Totals over a batch of games."""

    waits: Annotated[list[I64], LONGEST_WAIT + 1]
    lead_changes: Annotated[list[I64], LONGEST_WAIT + 1]
    led: Annotated[list[I64], TENTHS]  # games with one winning side, and a leader at this tenth
    led_and_won: Annotated[list[I64], TENTHS]
    playable: Annotated[list[I64], FACES]
    played: Annotated[list[I64], FACES]
    luck_sums: Annotated[list[I64], FACES * LUCK_SUMS]


@record
class Onlooker:
    turn: I32
    standings: I32
    changes: I32
    leader: I32  # the last side to have led
    ahead: I32  # at the last look
    streak: I32
    stamp: I64
    last_decided: Annotated[list[I32], SEATS]
    stamps: Annotated[list[I64], FACES]
    leaders: Annotated[list[U8], STANDINGS]


details = Details()
onlooker = Onlooker()


@outline
def start_detail() -> None:
    clear(ledger.drawn)
    clear(ledger.luck)
    clear(onlooker.last_decided)
    onlooker.turn = -1
    onlooker.standings = 0
    onlooker.changes = 0
    onlooker.leader = LEVEL
    onlooker.ahead = LEVEL


@outline
def detail_decision(number: int) -> None:
    """Decision `number` of the game, from 1, is about to be made."""
    last = onlooker.last_decided[pos.chooser]
    if last > 0 and number - last > 1:
        wait = number - last - 1
        details.waits[wait if wait < LONGEST_WAIT else LONGEST_WAIT] += 1
    onlooker.last_decided[pos.chooser] = number
    if HAS_GOAL and SIDES > 1:
        new_round = pos.asking == ASK_SEALED and pos.unsealed == pos.sealing
        if new_round or pos.turns != onlooker.turn:
            onlooker.turn = pos.turns
            note_leader(1 if new_round else 2)


def note_leader(lasting: int) -> None:
    """A side leads once it has been ahead `lasting` times running, so the swing of each turn is no change."""
    leader = LEVEL
    best = NONE
    for seat in range(SEATS):
        if is_in(seat):
            goal = goal_of(seat)
            if goal > best:
                best = goal
                leader = side_of(seat)
            elif goal == best and side_of(seat) != leader:
                leader = LEVEL
    onlooker.streak = onlooker.streak + 1 if leader == onlooker.ahead else 1
    onlooker.ahead = leader
    if onlooker.streak < lasting:
        leader = LEVEL
    if leader != LEVEL:
        if leader != onlooker.leader and onlooker.leader != LEVEL:
            onlooker.changes += 1
        onlooker.leader = leader
    if onlooker.standings < STANDINGS:
        onlooker.leaders[onlooker.standings] = leader
        onlooker.standings += 1


@outline
def detail_move(index: int) -> None:
    onlooker.stamp += 1
    for each in range(menu.count):
        note_picks(menu.moves[each], False)
    onlooker.stamp += 1
    note_picks(menu.moves[index], True)


@inline
def note_picks(move: ListedMove, played: bool) -> None:
    action = move.action
    if action == MOVE_CHOOSE:
        note_pick(move.picks[0], choice_shape(), played)
    elif action != MOVE_PASS:
        for slot in range(PICK_COUNTS[action]):
            note_pick(move.picks[slot], slot_shape(action, slot), played)


@inline
def note_pick(pick: int, shape: int, played: bool) -> None:
    if shape == SHAPE_CARD:
        note_card(pick, played)
    elif shape == SHAPE_CARDS:
        for item in range(length_of(pick)):
            note_card(item_at(pick, item), played)


@inline
def note_card(card: int, played: bool) -> None:
    if card == NONE or not knows(pos.chooser, card):
        return
    face = pos.cards[card].face
    is_new = onlooker.stamps[face] != onlooker.stamp
    onlooker.stamps[face] = onlooker.stamp
    if played:
        details.played[face] += is_new
    else:
        details.playable[face] += is_new


@outline
def finish_detail(winners: int) -> None:
    winning_sides = bit_count(winners & (EVERYONE >> (SEATS - SIDES)))
    if HAS_GOAL and SIDES > 1 and onlooker.standings > 0:
        details.lead_changes[onlooker.changes if onlooker.changes < LONGEST_WAIT else LONGEST_WAIT] += 1
        for tenth in range(TENTHS if winning_sides == 1 else 0):
            leader = onlooker.leaders[onlooker.standings * (tenth + 1) // (TENTHS + 1)]
            if leader != LEVEL:
                details.led[tenth] += 1
                details.led_and_won[tenth] += (winners >> leader) & 1
    for face in range(FACES):
        won = 0
        luck = 0
        drew = 0
        copies = 0
        for seat in range(SEATS):
            own = ledger.luck[seat * FACES + face]
            luck += own
            won += own * ((winners >> seat) & 1)
            drew += own * ledger.drawn[seat * FACES + face]
            copies += ledger.drawn[seat * FACES + face]
        if winning_sides > 1:
            won //= winning_sides
        add_luck(face * LUCK_SUMS, rescaled(won), rescaled(luck), rescaled(drew))
        if copies:
            details.luck_sums[face * LUCK_SUMS + 9] += 1


def rescaled(luck: int) -> int:
    return (luck + ONE_CARD // LUCK_SCALE // 2) // (ONE_CARD // LUCK_SCALE)


def add_luck(at: int, won: int, luck: int, drew: int) -> None:
    details.luck_sums[at] += won
    details.luck_sums[at + 1] += luck
    details.luck_sums[at + 2] += drew
    details.luck_sums[at + 3] += won * won
    details.luck_sums[at + 4] += won * luck
    details.luck_sums[at + 5] += luck * luck
    details.luck_sums[at + 6] += won * drew
    details.luck_sums[at + 7] += luck * drew
    details.luck_sums[at + 8] += drew * drew
