"""A game between bots on the table's page, one moment after another, with every card shown."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import parse_qs

from rulesrun.engine.moves.find import find_move
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.table.shared.hidden_offers import Shown, moments
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.seating import HUMAN
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.feed import Feed
from rulesrun.table.web.local import LocalTable
from rulesrun.table.web.presence import POLL_SECONDS
from rulesrun.table.web.scene import scene_of
from rulesrun.text import seat_name

# What the page is told instead of the course of a live game.
_AT_REST: dict[str, object] = {
    "clock": None,
    "pause": "",
    "interrupted": "",
    "absent": [],
    "fault": "",
    "moments": 0,
}


def history_of(compiled: Compiled, seed: int, number: int, moves: Sequence[str]) -> list[Snapshot]:
    """Each position has only its own step, as those of an endless game would fill the memory."""
    history = [Snapshot.start(compiled, seed, number)]
    for move in moves:
        after = history[-1].after(find_move(history[-1], move))
        history.append(replace(after, steps=after.steps[-1:], is_whole=False))
    return history


class Replay:
    """Answers the table's page as a `LocalTable` does. Nobody can move."""

    def __init__(self, history: Sequence[Snapshot]) -> None:
        self._history, self._lengths = history, moments(history)
        # Nobody plays at this table. It gives the layout, the pictures and the rulebook.
        self._table = LocalTable(Match(history[:1], [HUMAN] * history[0].compiled.rules.seats), pace=0)
        self._feed = Feed(0, Shown(history[0], history[:1]))
        self.show(0)

    @property
    def moments(self) -> int:
        return len(self._lengths)

    def show(self, moment: int) -> str:
        """Gives the move that led there, as an example would spell it, and how the game ended if it has."""
        if moment not in range(self.moments):
            raise Declined(400, "The game has no such moment.")
        history = self._history[: self._lengths[moment]]
        shown = Shown(history[-1], history, self._table.match.names)
        state = self._table.room.state(None) | scene_of(shown, None, ALL_SEEING) | _AT_REST
        self._feed.update(shown, state, moment)
        step = history[self._lengths[moment - 1]].steps[-1] if moment else None
        move = "The deal" if step is None or step.player is None else f"{seat_name(step.player)}: {step.move}"
        return f"{move}. {history[-1].outcome}" if history[-1].is_over else move

    def close(self) -> None:
        self._table.close()
        self._feed.wake()

    async def answer(self, path: str, message: object | None) -> tuple[int, object]:
        what, _, query = path.partition("?")
        if message is not None:
            return 422, {"error": "This game has been played. You can only step through it."}
        if what != "state":
            return await self._table.answer(path, None)
        asked, feed = parse_qs(query, keep_blank_values=True), self._feed
        if asked.get("after") == [str(feed.version)] and "now" not in asked and not self._table.room.closed:
            await feed.wait(POLL_SECONDS)
        if asked.get("after") == [str(feed.version)]:
            return 204, None
        return 200, feed.state | {"version": feed.version, "ticket": feed.ticket}
