"""The file that a game in progress is kept in, and collections: files that hold several games."""

from __future__ import annotations

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from rulesrun.diagnostics import UsageError
from rulesrun.engine.saved import FORMAT, checked, parse_saved

LARGEST_FILE = 50_000_000  # bytes
MOST_GAMES = 2_000  # in a collection
_LISTS = ("moves", "comments", "refusals")
_NOTHING_YET = hashlib.sha256().digest()


class SaveFailed(UsageError):
    """The game could not be written, and its file is as it was."""


class Keeper(Protocol):
    """Where a game is kept. Its methods raise SaveFailed."""

    def write(self, saved: Mapping[str, Any]) -> None: ...

    def following(self) -> Keeper:
        """Where the next game at the same table is to be kept."""


class SaveFile:
    """Replaced whole at each write, and only while nothing else has changed it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp = _stamp_of(path)

    @staticmethod
    def new(path: Path) -> SaveFile:
        try:
            return SaveFile._claimed(path)
        except FileExistsError:
            raise UsageError(
                f"will not write over '{path}': name a new file, or carry on with --resume {path}"
            ) from None

    @staticmethod
    def numbered(like: Path) -> SaveFile:
        """The first of `NAME-1.json`, `NAME-2.json` and so on that is free, beside `like`."""
        name = re.sub(r"-[0-9]+$", "", like.stem)
        for number in count(1):
            with suppress(FileExistsError):
                return SaveFile._claimed(like.with_name(f"{name}-{number}.json"))
        raise AssertionError

    @staticmethod
    def _claimed(path: Path) -> SaveFile:
        try:
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
        except FileExistsError:
            raise
        except OSError as error:
            raise SaveFailed(f"cannot save to '{path}': {_cause(error)}; name a file with --save") from None
        return SaveFile(path)

    def following(self) -> SaveFile:
        return SaveFile.numbered(self.path)

    def write(self, saved: Mapping[str, Any]) -> None:
        target = Path(os.path.realpath(self.path))
        if _stamp_of(target) not in (self._stamp, None):
            raise SaveFailed(f"cannot save to '{self.path}': another program has changed it")
        draft = None
        try:
            handle, draft = tempfile.mkstemp(dir=target.parent, prefix=".rulesrun-", suffix=".tmp")
            with open(handle, "w", encoding="ascii", newline="\n") as file:
                file.write(as_text(saved))
                file.flush()
                os.fsync(handle)
            os.replace(draft, target)
        except OSError as error:
            if self._stamp == _NOTHING_YET:  # an empty file would stand in the way of another try
                with suppress(OSError):
                    target.unlink()
            raise SaveFailed(f"cannot save to '{self.path}': {_cause(error)}") from None
        finally:
            if draft:
                Path(draft).unlink(missing_ok=True)
        self._stamp = _stamp_of(target)


class Entry(NamedTuple):
    """One of the games in a file, as yet unchecked."""

    path: Path
    number: int | None  # from 1, in a collection
    content: object

    @property
    def where(self) -> str:
        return str(self.path) if self.number is None else f"{self.path}, game {self.number}"

    def saved(self) -> dict[str, Any]:
        """Raises UsageError if it is no saved game."""
        return checked(self.content, self.where)


def read_games(path: Path) -> list[Entry]:
    """The one game in a file, or those of a collection. Raises UsageError."""
    whole = _read(path)
    if "games" not in whole or "moves" in whole:
        return [Entry(path, None, whole)]
    if not isinstance(games := whole["games"], list) or not games:
        raise UsageError(f"{path}: this collection has no saved games")
    if len(games) > MOST_GAMES:
        raise UsageError(f"{path}: this collection has more than {MOST_GAMES:,} games")
    return [Entry(path, number, each) for number, each in enumerate(games, 1)]


def read_saved(path: Path) -> dict[str, Any]:
    """The game in a file that it has to itself."""
    [entry, *_] = read_games(path)
    if entry.number is not None:
        raise UsageError(
            f"'{path}' is a collection of games: `rulesrun review` and `rulesrun replay` read it"
        )
    return entry.saved()


def collection_text(saves: Iterable[Mapping[str, Any]]) -> str:
    """Several games as one file. It is for handing in, so their links are left out."""
    games = (as_text({key: part for key, part in saved.items() if key != "links"}) for saved in saves)
    return f'{{"format": {FORMAT}, "games": [\n' + ",\n".join(map(str.rstrip, games)) + "\n]}\n"


def as_text(saved: Mapping[str, Any]) -> str:
    """JSON with a line to each key, and to each move, comment and refusal."""

    def written(key: str, value: Any) -> str:
        if key in _LISTS and value:
            return "[\n" + ",\n".join(f"  {json.dumps(each)}" for each in value) + "\n ]"
        return json.dumps(value)

    return "{\n" + ",\n".join(f" {json.dumps(k)}: {written(k, v)}" for k, v in saved.items()) + "\n}\n"


def _read(path: Path) -> dict[str, Any]:
    try:
        if path.exists() and not path.is_file():
            raise UsageError(f"cannot read '{path}': it is not a file")
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(f"cannot read '{path}': {_cause(error)}") from None
    if len(content) > LARGEST_FILE:
        raise UsageError(f"cannot read '{path}': it has more than {LARGEST_FILE:,} bytes")
    if path.suffix.lower() in (".yaml", ".yml") and not content.lstrip().startswith(b"{"):
        raise UsageError(f"'{path}' is a ruleset, not a saved game: `rulesrun watch {path}` has bots play it")
    return parse_saved(content, str(path))


def _stamp_of(path: Path) -> bytes | None:
    """A digest of what the file holds. Its times do not count, since backups and `touch` change those."""
    try:
        return hashlib.sha256(path.read_bytes()).digest() if path.is_file() else None
    except OSError:
        return None


def _cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
