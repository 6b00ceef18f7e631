"""The cache of machine code, by the unit that it was compiled from."""

import hashlib
import pickle
from pathlib import Path

from rulesrun.compiler.link import KERNEL, Unit
from rulesrun.engine import cache

MOST_BYTES = 128 * 1024 * 1024


def key_of(unit: Unit, *more: object) -> str:
    """Stands for all that the translator reads. wasmtime refuses code for another version or processor."""
    own = [each.tree for each in unit.functions.values() if not each.path.startswith(str(KERNEL))]
    constants = [
        (name, value) for name, value in unit.names.items() if isinstance(value, int | float | tuple)
    ]
    written = hashlib.sha256(pickle.dumps(own)).hexdigest()
    source = cache.code_digest("kernel", "compiler", "engine/runtime")
    return cache.key_for(source, written, constants, list(unit.functions), unit.entries, unit.size, more)


def fetch(key: str) -> bytes | None:
    return cache.fetch(_folder(), key)


def store(key: str, code: bytes) -> None:
    cache.store(_folder(), key, code, MOST_BYTES)


def _folder() -> Path:
    return cache.folder_for("code")
