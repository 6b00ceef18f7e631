"""Runs on Pyodide: answers the page of an exported game."""

from __future__ import annotations

import asyncio
import base64
import gzip
import json
from collections.abc import Callable, Mapping
from typing import Any

from rulesrun.diagnostics import RulesetError, UsageError
from rulesrun.engine.learning.packed import PackedPolicy, brought
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language import check
from rulesrun.portable.archives import unzipped
from rulesrun.reader import read_files
from rulesrun.table.shared import seating
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import collection_text
from rulesrun.table.web.gallery import Gallery
from rulesrun.table.web.local import LocalTable

Post = Callable[[object], None]


class _ReadyFaces(Gallery):
    """The faces as they were drawn for the export. The page has the pictures and the rulebook."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields

    def renewed(self, ruleset: object) -> _ReadyFaces:
        return self


class _PageKeeper:
    """Hands each save to the page, which keeps the latest of each game."""

    post: Post

    def __init__(self) -> None:
        self.closed = asyncio.Event()  # never set. It holds on to the ask, which would otherwise be collected

    def write(self, saved: Mapping[str, Any]) -> None:
        self.post(dict(saved))

    def following(self) -> _PageKeeper:
        return self


class Player:
    def __init__(self, packed: bytes) -> None:
        """`packed` is the game's archive, from `export.py`."""
        archive = unzipped(packed)
        self._game = game = json.loads(archive["game.json"])
        self._policy = PackedPolicy(archive["policy"]) if "policy" in archive else None
        files = {name: base64.b64decode(content) for name, content in game["files"].items()}
        self._compiled = Compiled(check(read_files(files, game["main"]), game["players"], game["options"]))
        self._table: LocalTable | None = None
        self.keeper = _PageKeeper()

    def deal(self, people: list[str | None], seed: str | None) -> Match:
        """`people` has a name, which may be blank, for each seat of a person."""
        seats = [self._game["bot"] if name is None else seating.HUMAN for name in people]
        match = Match.deal(self._compiled, seats, None if seed is None else int(seed))
        for seat, name in enumerate(people):
            if name:
                match.rename(seat, name)
        return match

    def sit(self, match: Match, pace: float) -> None:
        seating.settled[match.compiled] = self._game["strongest"]
        if self._policy:
            brought[match.compiled] = self._policy
        match.keep_in(self.keeper)
        if self._table:
            self._table.close()
        self._table = LocalTable(match, pace, gallery=_ReadyFaces(self._game["look"]))

    async def answer(self, path: str, message: object | None) -> tuple[int, object]:
        assert self._table
        return await self._table.answer(path, message)


_player: Player | None = None


async def answer(path: str, message: Any, progress: Post) -> tuple[int, object]:
    """The page opens the game first, and asks for `saves`. That never ends, and its progress is each save."""
    global _player
    try:
        if path == "open":
            _player = Player(gzip.decompress(base64.b64decode(message)))
            return 200, {}
        assert _player
        match path:
            case "saves":
                _player.keeper.post = progress
                await _player.keeper.closed.wait()
            case "deal":
                _player.sit(_player.deal(message["people"], message["seed"]), message["pace"])
            case "resume":
                _player.sit(Match.from_saved(message["saved"], "The last game"), message["pace"])
            case "collection":
                return 200, collection_text(message)
            case _:
                return await _player.answer(path, message)
    except (UsageError, RulesetError) as error:
        return 422, {"error": str(error)}
    return 200, {}
