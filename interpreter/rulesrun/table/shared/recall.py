"""Putting back what a player had in front of them at a moment of a saved game."""

from collections.abc import Sequence
from dataclasses import replace

from rulesrun.engine.saved import played_on
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.stops import undecided
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.table.shared.beats import beats_of
from rulesrun.table.shared.hidden_offers import Shown, is_offer
from rulesrun.table.shared.journal import Moment
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.seating import HUMAN


def recalled(
    history: Sequence[Snapshot], seat: int, moment: Moment, names: Sequence[str], path: str
) -> Shown:
    """`history` ends `moment.after` moves in, and may lack its start. Raises UsageError for a damaged one."""
    history = [*history, *played_on(history[-1], moment.undone, path, "undone move")]
    if moment.held is not None and moment.held < len(beats := beats_of(history)):
        picture = beats[moment.held].history
        return Shown(picture[-1], picture, names)
    match = Match(history, [HUMAN] * len(names))
    match.company = replace(match.company, ahead={seat: list(moment.ahead)})
    offer = next((now for now in match.decisions if is_offer(now) and now.player == seat), None)
    last = match.decisions[-1]
    return Shown(
        offer or match.rehearsal(seat) or (undecided(last) if is_offer(last) else last), history, names
    )


def audience_at(shown: Shown, seat: int, moment: Moment) -> int:
    """Once a game is over, the table lets its players see every card."""
    return ALL_SEEING if moment.hindsight or shown.now.is_over else 1 << seat
