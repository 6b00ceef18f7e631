"""The games that are being played or stepped through. Each has a name, by which its page asks for it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from rulesrun.playtesting.plan import LAST_GAME, whole_number
from rulesrun.studio.folder import Folder
from rulesrun.studio.loading import compiled_of, document_of
from rulesrun.studio.message import Message
from rulesrun.studio.replay import Replay, history_of
from rulesrun.table.example import example_edit
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import collection_text
from rulesrun.table.shared.seating import HUMAN, SEARCH, seated, strongest_ready
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.local import LocalTable
from rulesrun.table.web.threads import in_thread

_MOST_TABLES = 8  # since a closed tab does not say so
_SEEDS = 2**31  # an example can name any of these
_READY = ("random", "greedy", SEARCH, HUMAN)  # the opponents that need no training and no file


class _Saves:
    """Keeps the latest save of each game at one table."""

    def __init__(self) -> None:
        self.by_id: dict[str, Mapping[str, Any]] = {}

    def write(self, saved: Mapping[str, Any]) -> None:
        self.by_id[saved["id"]] = saved

    def following(self) -> Self:
        return self


@dataclass
class _Sitting:
    table: LocalTable | Replay
    faults: list[str] = field(default_factory=list)  # as a host's terminal would show them
    saves: _Saves = field(default_factory=_Saves)


class Tables:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._open: dict[str, _Sitting] = {}

    async def deal(self, message: Message) -> dict[str, Any]:
        """P1 is a person. The others are `against`, or by default the strongest bot that is ready."""
        against = message.optional("against", str)
        if against not in (None, *_READY):
            raise Declined(400, f"The opponents must be one of {', '.join(_READY)}.")
        match = await in_thread(_dealt, self._folder, message, against)
        faults: list[str] = []
        match.keep_in(saves := _Saves())
        return {"table": self._opened(_Sitting(LocalTable(match, report=faults.append), faults, saves))}

    async def replay(self, message: Message) -> dict[str, Any]:
        """Takes the `moves` that `studies.watch` gave for the same game."""
        seed = whole_number("seed", message.get("seed") or 0, 0, 2**64 - 1)
        number = whole_number("game", message.get("number"), 1, LAST_GAME)
        compiled = await in_thread(compiled_of, self._folder, message, message.texts("settings"))
        replay = Replay(await in_thread(history_of, compiled, seed, number, message.listed("moves", str)))
        return {"table": self._opened(_Sitting(replay)), "moments": replay.moments}

    async def show(self, message: Message) -> dict[str, Any]:
        table = self._sitting(message).table
        if not isinstance(table, Replay):
            raise Declined(409, "This game is still being played.")
        return {"move": table.show(message.required("moment", int))}

    async def carry(self, message: Message) -> dict[str, Any]:
        """One request of the table's page, and the latest fault in the rules since the one before."""
        sitting = self._sitting(message)
        status, body = await sitting.table.answer(message.text("path"), message.get("message"))
        faults, sitting.faults[:] = sitting.faults[:], []
        return {"status": status, "body": body, "fault": faults[-1] if faults else None}

    async def example(self, message: Message) -> dict[str, Any]:
        """The ruleset's `text` with the position as a new example."""
        table, text = self._sitting(message).table, message.text("text")
        if isinstance(table, Replay):
            raise Declined(409, "Only a game that you are playing can be made into an example.")
        files = (await in_thread(document_of, self._folder, message)).files
        edit = await in_thread(example_edit, table.match, text, "", message.flag("lastMove"), files)
        return {"text": edit.applied(text), "name": edit.name, "line": edit.line}

    async def saves(self, message: Message) -> dict[str, Any]:
        """The games at one table, with their comments, as a file for `review` and `replay`."""
        return {"text": collection_text(self._sitting(message).saves.by_id.values())}

    async def leave(self, message: Message) -> dict[str, Any]:
        if sitting := self._open.pop(message.text("table"), None):
            sitting.table.close()
        return {}

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].table.close()

    def _opened(self, sitting: _Sitting) -> str:
        if len(self._open) >= _MOST_TABLES:
            self._open.pop(next(iter(self._open))).table.close()
        name = secrets.token_hex(8)
        self._open[name] = sitting
        return name

    def _sitting(self, message: Message) -> _Sitting:
        """It becomes the last to be closed for lack of room."""
        name = message.text("table")
        if name not in self._open:
            raise Declined(404, "This table has been cleared. Deal again.")
        self._open[name] = self._open.pop(name)
        return self._open[name]


def _dealt(folder: Folder, message: Message, against: str | None) -> Match:
    compiled = compiled_of(folder, message)
    seats = seated([against or strongest_ready(compiled)], compiled.rules.seats)
    match = Match.deal(compiled, seats, secrets.randbelow(_SEEDS))
    match.get_bots_ready()
    return match
