"""The entries behind `adapters`: many games stepped side by side, or one position as a learner sees it."""

from typing import Annotated

from rulesrun.kernel.abi.codes import GAME_OVER, GAME_STUCK
from rulesrun.kernel.abi.intrinsics import I32, U8, U32, copy_bytes, entry, inline, record, size_of
from rulesrun.kernel.abi.position import FIXED_BYTES, Position, copy_position, pos
from rulesrun.kernel.abi.sizes import CARDS, KEPT_CELLS, SEATS
from rulesrun.kernel.knowledge.clues import CLUE_BYTES
from rulesrun.kernel.knowledge.knowledge import turn_tops
from rulesrun.kernel.learning.action_symbols import next_symbol, pick_symbol, picking, start_picking
from rulesrun.kernel.learning.encoding import HAS_CLUES, OBSERVED, PICKS_LISTS, SYMBOLS
from rulesrun.kernel.learning.observe import observe, sheet
from rulesrun.kernel.rules.moves import ListedMove, copy_move, menu
from rulesrun.kernel.rules.phase_machine import advance, list_moves, take
from rulesrun.kernel.rules.setup import recover, set_table
from rulesrun.kernel.runtime.chance import WORD, seed_stream
from rulesrun.kernel.runtime.faults import refill_steps, work

LANES = max(1, min(512, 256_000_000 // size_of(Position)))  # most of it is reserved and never touched
BRIEF_BYTES = FIXED_BYTES - 4 * KEPT_CELLS  # most of a position is room for its last two fields
SHORTCUTS = 16
MASK_CELLS = 1_000_000
REDEALS = 1000  # of games that end before anyone decides

# LaneReport.ending
GOING_ON = 0
TERMINATED = 1
TRUNCATED = 2


@record
class Shortcut:
    symbol: I32
    index: I32
    move: ListedMove


@record
class Lane:
    """One game after another."""

    steps: I32
    like: I32
    depth: I32
    floor: I32  # of the menu
    count: I32  # of shortcuts: one for each move that is left, or none at all
    shortcuts: Annotated[list[Shortcut], SHORTCUTS]  # these save listing the moves a second time
    is_brief: I32  # no effect is under way, so the position is here and not in `Lanes.positions`
    brief: Annotated[list[U8], BRIEF_BYTES]


@record
class LaneReport:
    """The winners and payoffs are of the game that has just ended, if one has."""

    player: I32
    ending: I32
    winners: I32
    payoffs: Annotated[list[I32], SEATS]


@record
class Lanes:
    most_steps: I32
    seed_low: U32
    seed_high: U32
    stride: U32  # from one of a lane's games to its next
    count: I32
    at: I32  # the lane in hand, which is short of `count` afterwards only if its game cannot go on
    games: Annotated[list[U32], LANES]
    actions: Annotated[list[I32], LANES]
    reports: Annotated[list[LaneReport], LANES]
    masks: Annotated[list[U8], MASK_CELLS]  # SYMBOLS for each lane; their reader clears them
    table: Position  # before the first phase
    lanes: Annotated[list[Lane], LANES]
    positions: Annotated[list[Position], LANES]


@record
class Look:
    seat: I32
    is_picking: I32
    like: I32
    depth: I32
    symbol: I32


lanes = Lanes()
look = Look()


@entry
def start_lanes() -> None:
    """Starts each lane's game. `pos` holds the cards where the card list starts them."""
    recover()
    work.tracking = 1 if HAS_CLUES else 0
    set_table()
    turn_tops()
    copy_position(lanes.table, pos)
    for index in range(lanes.count):
        lanes.at = index
        lanes.reports[index].ending = GOING_ON
        if not deal_lane(index):
            return
        present_lane(index)
    lanes.at = lanes.count


@entry
def step_lanes() -> None:
    """Picks each lane's action, which must be legal."""
    recover()
    for index in range(lanes.count):
        lanes.at = index
        if not step_lane(index):
            return
        present_lane(index)
    lanes.at = lanes.count


def step_lane(index: int) -> bool:
    lane = lanes.lanes[index]
    report = lanes.reports[index]
    if lane.is_brief:
        copy_bytes(pos, lane.brief, brief_bytes())
    else:
        copy_position(pos, lanes.positions[index])
    move = settled_move(lane, lanes.actions[index])
    if move >= 0:
        lane.depth = 0
        take(move)
    lane.steps += 1
    report.ending = GOING_ON
    if pos.asking == GAME_STUCK:
        return False
    if pos.asking == GAME_OVER:
        report.ending = TERMINATED
        report.winners = pos.winners
        for seat in range(SEATS):
            report.payoffs[seat] = pos.payoffs[seat]
    elif lane.steps == lanes.most_steps:
        report.ending = TRUNCATED
    else:
        return True
    lanes.games[index] = (lanes.games[index] + lanes.stride) & WORD
    return deal_lane(index)


def settled_move(lane: Lane, symbol: int) -> int:
    """Picks the symbol. Gives the place in `menu` of the move that this settles on, or -1."""
    found = 0
    matches = 0
    for index in range(lane.count):
        is_match = 1 if lane.shortcuts[index].symbol == symbol else 0
        found += is_match * index
        matches += is_match
    if matches == 1:
        shortcut = lane.shortcuts[found]
        copy_move(menu.moves[shortcut.index], shortcut.move)
        menu.floor = lane.floor
        return shortcut.index
    refill_steps()
    list_moves()
    start_picking(lane.like, lane.depth)
    pick_symbol(symbol)
    lane.like = picking.live[0].move
    lane.depth = picking.depth
    return lane.like if picking.count == 1 else -1


@inline
def deal_lane(index: int) -> bool:
    lanes.lanes[index].steps = 0
    lanes.lanes[index].depth = 0
    for _ in range(REDEALS):
        recover()
        copy_position(pos, lanes.table)
        seed_stream(pos.chance, lanes.seed_low, lanes.seed_high, lanes.games[index], 0)
        advance()
        if pos.asking != GAME_OVER:
            return pos.asking != GAME_STUCK
        lanes.games[index] = (lanes.games[index] + lanes.stride) & WORD
    return False


def present_lane(index: int) -> None:
    """Shows the decision whose moves are in `menu`, and puts the game away."""
    lane = lanes.lanes[index]
    lanes.reports[index].player = pos.chooser
    start_picking(lane.like, lane.depth)
    mark_legal(index)
    lane.floor = menu.floor
    lane.count = 0 if PICKS_LISTS or picking.count > SHORTCUTS else picking.count
    for place in range(lane.count):
        shortcut = lane.shortcuts[place]
        shortcut.symbol = next_symbol(place)
        shortcut.index = picking.live[place].move
        copy_move(shortcut.move, menu.moves[shortcut.index])
    sheet.row = index * OBSERVED
    observe(pos.chooser, True)
    lane.is_brief = 1 if pos.depth == 0 and pos.kept_top == 0 else 0
    if lane.is_brief:
        copy_bytes(lane.brief, pos, brief_bytes())
    else:
        copy_position(lanes.positions[index], pos)


def brief_bytes() -> int:
    return BRIEF_BYTES if HAS_CLUES else BRIEF_BYTES - CARDS * CLUE_BYTES


def mark_legal(index: int) -> None:
    for move in range(picking.count):
        lanes.masks[index * SYMBOLS + next_symbol(move)] = 1


def resume_picking() -> None:
    recover()
    list_moves()
    start_picking(look.like, look.depth)


@entry
def show_symbols() -> None:
    resume_picking()
    mark_legal(0)


@entry
def follow_symbol() -> None:
    resume_picking()
    pick_symbol(look.symbol)


@entry
def show_observation() -> None:
    if look.is_picking:
        resume_picking()
    sheet.row = 0
    observe(look.seat, look.is_picking == 1)
