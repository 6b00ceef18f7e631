"""Where a ruleset's files come from: its folder on disk, or memory."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from rulesrun import limits
from rulesrun.reader.decoding import UNREADABLE, decode


class Refused(Exception):
    """A file is there but is not read. The message says why, to follow the file's name."""


class Folder(Protocol):
    """Files by key: a relative path with `/` and no `..`."""

    def get(self, key: str, most: int = limits.FILE_BYTES) -> bytes | None:
        """None if there is no such file. Of one with more than `most` bytes, it may give only the start."""

    def shown(self, key: str) -> str:
        """The path for messages."""

    def names(self, folder: str) -> list[str]:
        """The names of the files in a folder, for hints."""


class Memory:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files

    def get(self, key: str, most: int = limits.FILE_BYTES) -> bytes | None:
        return self._files.get(key)

    def shown(self, key: str) -> str:
        return key

    def names(self, folder: str) -> list[str]:
        return [other.rpartition("/")[2] for other in self._files if other.rpartition("/")[0] == folder]


class Disk:
    """The files under `root`. A link is followed only as far as another file of its kind there."""

    def __init__(self, root: Path, shown_as: Path) -> None:
        self._root = Path(os.path.realpath(root))
        self._shown_as = shown_as

    def get(self, key: str, most: int = limits.FILE_BYTES) -> bytes | None:
        path = Path(os.path.realpath(self._spelt(key)))
        if not path.is_relative_to(self._root):
            raise Refused("is a link to somewhere outside the ruleset's folder")
        if path.suffix.lower() != Path(key).suffix.lower():
            raise Refused("is a link to another kind of file")
        if not os.path.exists(path):
            return None
        if not os.path.isfile(path):
            raise Refused("is not an ordinary file")
        return contents(path, most)

    def key_of(self, path: Path) -> str | None:
        """The key of the file at `path`, if it is under the root."""
        whole = Path(os.path.realpath(path))
        return whole.relative_to(self._root).as_posix() if whole.is_relative_to(self._root) else None

    def _spelt(self, key: str) -> Path:
        """The path as the disk spells it. A ruleset's text has been tidied, and a file's name has not."""
        path = self._root
        for part in key.split("/"):
            name = os.fsdecode(part.encode())  # even where the locale cannot spell it
            if not os.path.lexists(path / name):
                others = self.names(path.relative_to(self._root).as_posix())
                name = next((each for each in others if decode(os.fsencode(each), "utf-8") == part), name)
            path /= name
        return path

    def shown(self, key: str) -> str:
        return str(self._shown_as / key)

    def names(self, folder: str) -> list[str]:
        try:
            path = Path(os.path.realpath(self._root / folder))
            return sorted(os.listdir(path)) if path.is_relative_to(self._root) else []
        except (OSError, UnicodeError):
            return []


def path_under(start: str, written: str) -> str | None:
    """Where a path leads from the folder `start`. None if that is outside the ruleset's folder."""
    path = posixpath.normpath(posixpath.join(start, written.replace("\\", "/")))
    is_outside = path.partition("/")[0] in ("", "..", "~") or ":" in path
    return None if is_outside or UNREADABLE.search(path) else path


def contents(path: Path, most: int = limits.FILE_BYTES) -> bytes:
    """The file, or just enough of it to show that it is too big."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}") from None
