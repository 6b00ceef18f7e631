"""A move as people are shown it: a run of pictures, each of which stays up for a while."""

from collections.abc import Sequence
from functools import cached_property

from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.stops import Stop, invited_to, picture_at, stops_in, undecided
from rulesrun.table.shared.hidden_offers import is_response


class Beat:
    """One of the stops in the last step of `history`."""

    def __init__(self, history: Sequence[Snapshot], stop: Stop) -> None:
        self.stop = stop
        self._history = list(history)

    @property
    def is_window(self) -> bool:
        return self.stop.kind == "window"

    @cached_property
    def history(self) -> list[Snapshot]:
        """The game up to the picture, which comes last."""
        *earlier, after = self._history
        return [*earlier, picture_at(earlier[-1] if earlier else None, after, self.stop)]


def beats_of(history: Sequence[Snapshot]) -> list[Beat]:
    """Those of the last move, or of the deal."""
    if len(history) == 1 and not history[0].is_whole:
        return beats_left(history)  # a made-up position cannot be played again from its start
    return [Beat(history, stop) for stop in stops_in(history[-1])]


def beats_left(history: Sequence[Snapshot]) -> list[Beat]:
    """What remains to be shown of a game that is taken up again: the window that it rests in, if any."""
    *earlier, now = history
    if not is_response(now):
        return []
    beat = Beat(history, Stop("window", 0, invited=invited_to(now)))
    beat.history = [*earlier, undecided(now)]
    return [beat]
