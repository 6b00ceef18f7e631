"""What a seat's sealed choices will do with its own cards, worked out before the others have chosen.

It is all played in a sample, so it owes nothing to what the seat cannot see.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.decision import Asking
from rulesrun.engine.hearing import Record, records_in
from rulesrun.engine.pictures import cut_short
from rulesrun.engine.runtime.records import first_items
from rulesrun.engine.snapshot import Snapshot, Step
from rulesrun.kernel.abi import codes

_PICKS = (codes.EVENT_ACTED, codes.EVENT_CARD, codes.EVENT_LIST)


def rehearsed(start: Snapshot, seat: int, moves: Sequence[str]) -> tuple[Snapshot, bool] | None:
    """The table once the seat has made these moves, one a round, and nobody else has made any.

    `start` is a round in which nobody has chosen yet. With the table comes whether the seat can choose for
    the round after as well, which it can if the rounds so far teach it nothing. None if no card moves.
    """
    with suppress(RulesetError):
        alone = together = start.sample(seat, 0)
        goes_on = True
        for move in moves:
            if not goes_on or move not in _texts(alone, seat):
                return None
            before = alone.edited(unsealed=1 << seat, chooser=seat)
            alone, is_sound = _tried(before, move)
            records = records_in(alone.steps[-1].events)
            own = next((at for at, each in enumerate(records) if not _is_own(before, each, seat)), None)
            if not any(each.kind == codes.EVENT_MOVED for each in records[:own]):
                return None
            if own is not None:
                alone, goes_on = cut_short(before, alone, own), False
            elif is_sound and (following := _quiet_round(together, seat, move)):
                together = following
                goes_on = _texts(alone, seat) == _texts(together, seat)
            else:
                goes_on = False
        return alone.edited(asking=codes.ASK_SEALED, phase=start.pos.phase), goes_on
    return None


def awaiting(rehearsal: Snapshot, now: Snapshot, seats: Sequence[int]) -> Snapshot:
    """The rehearsed table with the true game's past, and with these seats yet to choose."""
    waiting = rehearsal.edited(unsealed=sum(1 << seat for seat in set(seats)), chooser=min(seats))
    return replace(waiting, steps=now.steps, remembered=now.remembered)


def _tried(before: Snapshot, move: str) -> tuple[Snapshot, bool]:
    """How far the rules get with this move, and whether that is to a decision.

    What follows the move itself may well break down, since the other seats have not moved.
    """
    index = [each.text for each in before.moves].index(move)
    machine = before.loaded(None)
    machine.step.move = index
    is_sound = machine.run("make_move") and machine.pos.asking != codes.GAME_STUCK
    step = Step(before.player, move, first_items(machine.log.events, machine.log.count), ())
    return replace(before, position=machine.save(), steps=(*before.steps, step)), is_sound


def _texts(now: Snapshot, seat: int) -> list[str]:
    is_asked = now.asks(Asking.SEALED) and seat in now.deciders
    return [move.text for move in now.asking(seat).moves] if is_asked else []


def _is_own(before: Snapshot, record: Record, seat: int) -> bool:
    """Whether the record tells only of the seat's move, or of one of its cards that it already knew."""
    if record.kind == codes.EVENT_MOVED:
        return _owner(before, record.zone) == seat and before.sight(1 << seat).knows(record.subject)
    is_same_phase = record.kind == codes.EVENT_PHASE and record.subject == before.pos.phase
    return is_same_phase or record.kind in (*_PICKS, codes.EVENT_NUMBER)


def _quiet_round(start: Snapshot, seat: int, move: str) -> Snapshot | None:
    """The next round, if in this one everybody only arranges their own cards, unseen by the seat."""
    if start.decision is None or len(start.decision.forms) > 1 or move not in _texts(start, seat):
        return None
    now = start.asking(seat).after(_texts(start, seat).index(move))
    for other in start.deciders:
        if other != seat:
            now = now.asking(other).after(0)
    step = now.steps[-1]
    for record in records_in(step.events):
        if record.kind == codes.EVENT_MOVED:
            owner = _owner(start, record.zone)
            is_private = _is_own(start, record, seat) or not record.seen >> seat & 1
            if owner is None or owner != _owner(start, record.detail) or not is_private:
                return None
        elif record.kind == codes.EVENT_NUMBER or not _is_own(start, record, seat):
            return None
    is_unchanged = not step.chance and now.pos.variables[:] == start.pos.variables[:]
    return now if is_unchanged and now.phase is start.phase and _texts(now, seat) else None


def _owner(now: Snapshot, zone: int) -> int | None:
    places = now.compiled.layout.places
    return places[zone].owner if zone < len(places) else None
