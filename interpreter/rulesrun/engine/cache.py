"""Private, bounded folders in which things that are slow to make are kept by content.

An entry is written whole or not at all, so any number of processes may share a folder. One that is missing,
damaged or cannot be written only costs time.
"""

import hashlib
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from rulesrun.bundled import GRAMMAR

_SUM = hashlib.sha256().digest_size


def folder_for(name: str) -> Path:
    return platformdirs.user_cache_path("rulesrun", appauthor=False) / name


def key_for(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="backslashreplace")).hexdigest()[:40]


@cache
def code_digest(*packages: str) -> str:
    """Stands for the grammar and the source of these packages. A checkout changes between releases."""
    root = Path(__file__).parents[1]
    paths = [
        *sorted(root.glob("*.py")),
        *(path for name in packages for path in sorted(root.glob(f"{name}/**/*.py"))),
    ]
    return hashlib.sha256(b"".join(map(Path.read_bytes, [GRAMMAR / "rulesrun.lark", *paths]))).hexdigest()


def fetch(folder: Path, key: str) -> bytes | None:
    """None if the entry is missing or damaged, or if another user could have written it."""
    path = folder / key
    with suppress(OSError):
        stored = path.read_bytes() if _is_private(folder) else b""
        if stored[:_SUM] == _checksum(key, stored[_SUM:]):
            with suppress(OSError):
                path.touch()
            return stored[_SUM:]
    return None


def store(folder: Path, key: str, content: bytes, most_bytes: int) -> None:
    """Drops the entries that were used longest ago to make room."""
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        if not _is_private(folder):
            return
        with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as drafts:
            draft = Path(drafts, key)
            draft.touch(0o600)
            draft.write_bytes(_checksum(key, content) + content)
            draft.replace(folder / key)
        entries = [(each.stat(), each.path) for each in os.scandir(folder) if each.is_file()]
        room = most_bytes
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime_ns):
            room -= status.st_size
            if room < 0:
                os.unlink(path)


def _is_private(folder: Path) -> bool:
    """Windows has no such modes, and keeps a user's cache in their own profile."""
    status = folder.stat()
    return not hasattr(os, "getuid") or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()
