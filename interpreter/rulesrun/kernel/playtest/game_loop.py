"""Plays a run of a playtest's games, and writes down how each one went.

`play_series` goes on from `series.stage`, and returns in any stage but ANSWERED.
"""

from typing import Annotated

from rulesrun.kernel.abi.codes import ASK_PHASE, BOT_RANDOM, FAULT_RUNAWAY, FAULTS, GAME_STUCK
from rulesrun.kernel.abi.hooks import broken_invariant, role_of
from rulesrun.kernel.abi.intrinsics import I32, I64, U16, U32, copy_bytes, inline, outline, record
from rulesrun.kernel.abi.position import UNTRACKED_BYTES, Position, Stream, copy_position, is_deciding, pos
from rulesrun.kernel.abi.sizes import ACTIONS, CARRIED, EVERYONE, HAS_PAYOFF, HAS_ROLES, RECORDS, SEATS, SIDES
from rulesrun.kernel.knowledge.knowledge import turn_tops
from rulesrun.kernel.playtest.gifts import gifts, hand_out_gifts, is_giving, stack_gifts, watch_market
from rulesrun.kernel.playtest.metrics import detail_decision, detail_move, finish_detail, start_detail
from rulesrun.kernel.rules.counters import counts, ledger
from rulesrun.kernel.rules.moves import menu
from rulesrun.kernel.rules.phase_machine import advance, take
from rulesrun.kernel.rules.setup import recover, set_table
from rulesrun.kernel.runtime.chance import below, seed_stream
from rulesrun.kernel.runtime.faults import refill_steps, work
from rulesrun.limits import STEPS

ROWS = 8192  # the most games in one run
KEPT_PICKS = 1 << 20
OUTSIDE = -1  # a kind of bot: Python answers for the seat

# Effort is a count that goes roughly with time: a step is 1.
DECISION_EFFORT = 50
GAME_EFFORT = 100
SLICE_EFFORT = 10_000_000

# Series.stage
UNLAID = 0  # `pos` is as `Compiled.arranged` gives it
BETWEEN = 1  # games
PLAYING = 2
WAITING = 3  # for a seat that is not random
ANSWERED = 4
SPOILED = 5  # the game cannot go on, and `pos` is as it stopped

# Outcomes, after WON, DRAWN and LOST
UNFINISHED = 3
STUCK = 4
FAILED = 5
OUTCOMES = 8


@record
class Series:
    stage: I32
    seed_low: U32
    seed_high: U32
    first: U32  # the number of the game in row 0
    rows: I32
    row: I32
    last_detailed: I64  # a game's number
    max_moves: I64
    rotating: I32  # game g moves the bots g sides round, and is written down as if it had not
    answer: I32
    outcome: I32
    invariant: I32  # the broken one, or -1
    starter: I32  # the first seat to make a phase's decision, or SEATS
    decisions: I64  # in this game
    decided: I64  # in all games, as are the next three
    offered: I64
    forced: I64
    effort: I64
    began: I64  # `effort`, as this game began
    most_effort: I64  # that thinking bots may bring one game to
    thought: I64  # `mind.effort`, as far as it has been added to `effort`
    lineup: Annotated[list[I32], SEATS]
    lineup_settings: Annotated[list[I32], SEATS]
    kinds: Annotated[list[I32], SEATS]
    settings: Annotated[list[I32], SEATS]
    streams: Annotated[list[Stream], SEATS]
    keys: Annotated[list[I32], ACTIONS + 2]  # by `ListedMove.action` + 2. Actions of one name share a key
    key_stamps: Annotated[list[I64], ACTIONS + 2]
    picks: Annotated[list[U16], KEPT_PICKS]  # this game's moves, by their places in the menu
    table: Position


@record
class Results:
    """A row for each game. Where there are several columns, each is ROWS long."""

    endings: Annotated[list[I64], ROWS]  # (starter * OUTCOMES + outcome) << SEATS | winners
    decisions: Annotated[list[I64], ROWS]
    turns: Annotated[list[I64], ROWS]
    payoffs: Annotated[list[I64], ROWS * SEATS * HAS_PAYOFF]
    roles: Annotated[list[I64], ROWS * SEATS * HAS_ROLES]  # of a finished game
    record_sums: Annotated[list[I64], ROWS * RECORDS]
    record_counts: Annotated[list[I64], ROWS * RECORDS]


series = Series()
results = Results()


@outline
def play_series() -> None:
    slice_end = series.effort + SLICE_EFFORT
    if series.stage == UNLAID:
        lay_own_table()
    elif series.stage == SPOILED:
        if work.fault % FAULTS == FAULT_RUNAWAY:
            series.effort += STEPS
        write_result(series.outcome, 0)
        recover()
    while series.effort < slice_end:
        if series.stage == BETWEEN:
            if series.row == series.rows:
                return
            begin_game()
        play_decisions(slice_end)
        if series.stage != PLAYING:
            return
        if pos.asking == GAME_STUCK:
            spoil(STUCK)
            return
        if not is_deciding():
            write_result(pos.outcome, pos.winners)


@outline
def lay_own_table() -> None:
    tracking = work.tracking
    work.tracking = 1
    recover()
    set_table()
    turn_tops()
    copy_position(series.table, pos)
    work.tracking = tracking
    series.stage = BETWEEN


@inline
def begin_game() -> None:
    game = series.first + series.row
    series.stage = PLAYING
    series.began = series.effort
    series.decisions = 0
    series.starter = SEATS
    series.invariant = -1
    ledger.detailed = 1 if game <= series.last_detailed else 0
    if ledger.detailed:
        start_detail()
    for index in range(RECORDS):
        ledger.record_sums[index] = 0
        ledger.record_counts[index] = 0
    if work.tracking:
        copy_position(pos, series.table)
    else:
        copy_bytes(pos, series.table, UNTRACKED_BYTES)
    seed_stream(pos.chance, series.seed_low, series.seed_high, game, 0)
    shift = shift_of(game)
    for place in range(SEATS):
        seat = shifted(place, shift)
        series.kinds[seat] = series.lineup[place]
        series.settings[seat] = series.lineup_settings[place]
        seed_stream(series.streams[seat], series.seed_low, series.seed_high, game, 1 + seat)
    if is_giving():
        stack_gifts(series.row)
    refill_steps()
    advance()
    series.effort += GAME_EFFORT + STEPS - work.steps


@inline
def shift_of(game: int) -> int:
    return game % SIDES if series.rotating else 0


@inline
def shifted(place: int, shift: int) -> int:
    return place + shift if place + shift < SEATS else place + shift - SEATS


@inline
def play_decisions(slice_end: int) -> None:
    while is_deciding():
        seat = pos.chooser
        if series.stage == ANSWERED:
            series.stage = PLAYING
            index = series.answer
        else:
            if is_giving() and hand_out_gifts():
                continue
            if series.effort >= slice_end or not may_go_on():
                return
            if series.kinds[seat] != BOT_RANDOM:
                series.stage = WAITING
                return
            index = below(series.streams[seat], menu.count)
        count_decision(index)
        if is_giving():
            watch_market(index)
        take(index)
        series.effort += DECISION_EFFORT + STEPS - work.steps


@inline
def may_go_on() -> bool:
    steps = work.steps
    invariant = -1 if is_giving() and gifts.each else broken_invariant()  # a gift may upset a count
    if invariant >= 0:
        series.invariant = invariant
        spoil(FAILED)
        return False
    if series.decisions == series.max_moves:
        spoil(UNFINISHED)
        return False
    if ledger.detailed:
        detail_decision(series.decisions + 1)
    series.effort += steps - work.steps
    return True


@inline
def spoil(outcome: int) -> None:
    series.outcome = outcome
    series.stage = SPOILED


@inline
def count_decision(index: int) -> None:
    count = menu.count
    stamp = series.decided + 1
    series.decided = stamp
    series.offered += count
    series.forced += 1 if count == 1 else 0
    series.picks[series.decisions & (KEPT_PICKS - 1)] = index
    series.decisions += 1
    if series.starter == SEATS and pos.asking == ASK_PHASE:
        series.starter = pos.chooser
    counts.phase_decisions[pos.phase] += 1
    counts.chosen[series.keys[menu.moves[index].action + 2]] += 1
    last = ACTIONS
    first = menu.moves[0].action
    is_alone = first == menu.moves[count - 1].action and (first < 0 or not CARRIED[first])
    for each in range(1 if is_alone else count):  # only the moves of cards' actions may be interleaved
        action = menu.moves[each].action
        if action != last:
            last = action
            key = series.keys[action + 2]
            counts.legal[key] += 1 if series.key_stamps[key] != stamp else 0
            series.key_stamps[key] = stamp
    if ledger.detailed:
        detail_move(index)


@outline
def write_result(outcome: int, winners: int) -> None:
    row = series.row
    shift = shift_of(series.first + row)
    for place in range(SEATS if HAS_ROLES and outcome < UNFINISHED else 0):
        results.roles[place * ROWS + row] = role_of(shifted(place, shift))
    if ledger.detailed:
        finish_detail(winners)
        series.effort += ledger.draws_weighed
        ledger.draws_weighed = 0
    winners = (winners >> shift | winners << (SEATS - shift)) & EVERYONE
    results.endings[row] = (series.starter * OUTCOMES + outcome) << SEATS | winners
    results.decisions[row] = series.decisions
    results.turns[row] = pos.turns
    if HAS_PAYOFF:
        for place in range(SEATS):
            results.payoffs[place * ROWS + row] = (
                pos.payoffs[shifted(place, shift)] if outcome < UNFINISHED else 0
            )
    for index in range(RECORDS):
        results.record_sums[index * ROWS + row] = ledger.record_sums[index]
        results.record_counts[index * ROWS + row] = ledger.record_counts[index]
    series.row = row + 1
    series.stage = BETWEEN
