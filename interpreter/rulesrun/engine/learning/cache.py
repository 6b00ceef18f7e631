"""The cache of trained policies, and of the matches that tested them."""

from __future__ import annotations

from pathlib import Path

from rulesrun.engine import cache
from rulesrun.engine.runtime.compiled import Compiled

MOST_BYTES = 256 * 1024 * 1024
_CODE = ("reader", "language", "analysis", "compiler", "kernel", "engine", "playtesting")


def key_of(compiled: Compiled, *more: object) -> str:
    """Stands for the ruleset's files, players and options, for this release's code, and for `more`."""
    return cache.key_for(cache.code_digest(*_CODE), compiled.digest, more)


def fetch(key: str) -> bytes | None:
    return cache.fetch(_folder(), key)


def store(key: str, content: bytes) -> None:
    cache.store(_folder(), key, content, MOST_BYTES)


def _folder() -> Path:
    return cache.folder_for("policies")
