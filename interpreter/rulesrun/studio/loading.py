"""A game of the studio's folder, as it is saved."""

import posixpath
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulesrun.diagnostics import RulesetError
from rulesrun.editing.drafts import Reading
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language import check_leniently
from rulesrun.playtesting.running.session import loaded
from rulesrun.reader import Document
from rulesrun.reader.decoding import decode
from rulesrun.reader.documents import read_in
from rulesrun.reader.folders import Disk, path_under
from rulesrun.starting.catalogue import box_of
from rulesrun.studio.folder import Folder, is_game_file
from rulesrun.studio.message import Message
from rulesrun.table.web.declined import Declined
from rulesrun.text import quoted


def document_of(folder: Folder, message: Message) -> Document:
    """Its spans go by the studio's names for files. Raises RulesetError."""
    game = message.text("game")
    path = folder.path(game)
    files = Disk(path.parent, Path(game).parent)
    document = read_in(files, path.name, _saved(folder, game))
    return replace(document, look=replace(document.look, folder=files))


def compiled_of(folder: Folder, message: Message, settings: Mapping[str, str] | None = None) -> Compiled:
    return loaded(document_of(folder, message), message.optional("players", int), settings or {})


def outline(folder: Folder, message: Message) -> dict[str, Any]:
    """The game's name and files, and if it can be checked, the choices that the panels offer."""
    game = message.text("game")
    text = decode(_saved(folder, game))
    reading, home = Reading(folder.path(game), {}), posixpath.dirname(game)
    names = [file.path.relative_to(folder.root).as_posix() for file in reading.folder.read.values()]
    found: dict[str, Any] = {"name": box_of(Path(game).stem, text).name, "isRead": bool(reading.document)}
    if reading.document:
        if (front := reading.document.look.front) and (key := path_under(front.start, front.text.value)):
            names.append(posixpath.join(home, key))
        found |= _choices(reading.document)
    return found | {"files": [name for name in names if _is_there(folder, name)]}


def _choices(document: Document) -> dict[str, Any]:
    try:
        ruleset, _ = check_leniently(document)
    except RulesetError:
        return {}
    if ruleset is None:
        return {}
    rules = ruleset.rules
    return {
        "players": list(rules.allowed_players),
        "usualPlayers": rules.seats,
        "options": {
            name: str(value).lower() if isinstance(value, bool) else value
            for name, value in ruleset.settings.items()
        },
        "strategies": [each.name for each in rules.strategies],
    }


def _is_there(folder: Folder, name: str) -> bool:
    try:
        return is_game_file(name) and folder.read(name) is not None
    except Declined:
        return False


def _saved(folder: Folder, game: str) -> bytes:
    data = folder.read(game)
    if data is None:
        raise Declined(404, f"There is no file {quoted(game)}.")
    return data
