"""The one folder that the studio reads and writes."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from rulesrun import limits
from rulesrun.reader.folders import path_under
from rulesrun.reader.look import PICTURE_SUFFIXES
from rulesrun.table.web.declined import Declined
from rulesrun.text import quoted
from rulesrun.writing import replace_whole

RULESET_SUFFIXES = (".yaml", ".yml")
TEXT_SUFFIXES = (*RULESET_SUFFIXES, ".csv", ".tsv", ".txt", ".dec", ".html", ".htm")
SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", *PICTURE_SUFFIXES)


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def is_game_file(name: str) -> bool:
    """Whether a game could be made of a file of this name. Hidden files and folders are no part of one."""
    is_hidden = any(part.startswith(".") for part in name.split("/"))
    return path_under("", name) == name and suffix_of(name) in SUFFIXES and not is_hidden


def version_of(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()


class Folder:
    """Files go by name: a path from `root`, with `/`. Only those that a game can be made of are reached."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))

    def path(self, name: str) -> Path:
        """Where the file is, or would be. A link is followed only as far as another of its kind here."""
        if not is_game_file(name):
            raise Declined(403, f"{quoted(name)} is not a file of a game in the studio's folder.")
        with _trouble("reach", name):
            real = Path(os.path.realpath(self.root / name))
        if not real.is_relative_to(self.root):
            raise Declined(403, f"{quoted(name)} is a link to somewhere outside the studio's folder.")
        if not is_game_file(real.relative_to(self.root).as_posix()) or real.suffix.lower() != suffix_of(name):
            raise Declined(403, f"{quoted(name)} is a link to another kind of file.")
        return self.root / name

    def read(self, name: str) -> bytes | None:
        """None if there is no such file."""
        path = self.path(name)
        most = limits.PICTURE_BYTES if suffix_of(name) in PICTURE_SUFFIXES else 2 * limits.FILE_BYTES
        with _trouble("read", name):
            if not path.exists():
                return None
            if not path.is_file():
                raise Declined(422, f"{quoted(name)} is not an ordinary file.")
            if path.stat().st_size > most:
                raise Declined(422, f"{quoted(name)} is too big to be part of a game.")
            return path.read_bytes()

    def write(self, name: str, data: bytes) -> None:
        """Whole or not at all. A link stays a link, and a file that is marked read-only stays as it is."""
        target = Path(os.path.realpath(self.path(name)))
        with _trouble("save", name):
            if target.exists() and not os.access(target, os.W_OK):
                raise Declined(507, f"Cannot save {quoted(name)}: it is read-only.")
            target.parent.mkdir(parents=True, exist_ok=True)
            replace_whole(target, data)

    def has(self, name: str) -> bool:
        """Whether anything at all has this name."""
        return os.path.lexists(self.root / name)

    def names_in(self, folder: str, depth: int) -> Iterator[str]:
        """The files in `folder`, and in those that are at most `depth` further down. No link is followed."""
        try:
            entries = sorted(os.scandir(self.root / folder), key=lambda entry: entry.name)
        except OSError:
            return
        for entry in entries:
            name = f"{folder}/{entry.name}".lstrip("/")
            if entry.is_file(follow_symlinks=False) and is_game_file(name):
                yield name
            elif depth and entry.is_dir(follow_symlinks=False) and not entry.name.startswith("."):
                yield from self.names_in(name, depth - 1)


@contextmanager
def _trouble(doing: str, name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        cause = (getattr(error, "strerror", None) or str(error)).lower()
        raise Declined(507, f"Cannot {doing} {quoted(name)}: {cause}.") from None
