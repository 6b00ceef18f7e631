"""A trained policy, and its file: a NumPy `.npz` archive that holds only numbers."""

from __future__ import annotations

import hashlib
import io
import zipfile
import zlib
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulesrun.kernel.abi.rows import ROW_WIDTH
from rulesrun.kernel.bots.policy.features import TABLE_ROWS

FORMAT = 1
_LARGEST_FILE = 64 * 1024 * 1024  # unpacked
_LARGEST_WEIGHT = 1e6
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    LookupError,
    ValueError,
    TypeError,
    EOFError,
    OSError,
    RuntimeError,
)


class NotAPolicy(Exception):
    """The bytes are no policy that this release can read. The message says why."""


@dataclass(frozen=True, eq=False)
class Weights:
    """The rows of a network that training has touched. The others are zero."""

    keys: NDArray[np.uint16]
    rows: NDArray[np.float32]
    out: NDArray[np.float32]
    squares: NDArray[np.float64]  # Adagrad's accumulators: one for each row, and last the one of `out`


@dataclass(frozen=True, eq=False)
class Policy:
    player: Weights
    critic: Weights  # only for training on from here
    senses: NDArray[np.int64]  # the names of the defines that it reads
    names: NDArray[np.int64]  # of the zones and actions of the game that it learned
    sharpness: float  # of its softmax in play
    games: int  # that it was trained on

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(array.tobytes() for array in self._arrays().values())).hexdigest()

    def to_bytes(self) -> bytes:
        packed = io.BytesIO()
        np.savez(packed, **self._arrays())
        return packed.getvalue()

    @staticmethod
    def from_bytes(content: bytes) -> Policy:
        try:
            if (
                sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(content)).infolist())
                > _LARGEST_FILE
            ):
                raise NotAPolicy("it is far too big")
            with np.load(io.BytesIO(content), allow_pickle=False) as archive:
                if (found := int(archive["format"])) != FORMAT:
                    raise NotAPolicy(f"it has format {found}, and this rulesrun reads format {FORMAT}")
                policy = Policy(
                    _weights(archive, "player"),
                    _weights(archive, "critic"),
                    archive["senses"].astype(np.int64).reshape(-1),
                    archive["names"].astype(np.int64).reshape(-1),
                    float(archive["sharpness"]),
                    int(archive["games"]),
                )
        except (*_DAMAGE, MemoryError, OverflowError):
            raise NotAPolicy("it is damaged, or was not written by `rulesrun learn --output`") from None
        if not 0 < policy.sharpness < _LARGEST_WEIGHT:
            raise NotAPolicy("it is damaged: its numbers are out of range")
        return policy

    def _arrays(self) -> dict[str, Any]:
        arrays: dict[str, Any] = {"format": np.int64(FORMAT), "senses": self.senses, "names": self.names}
        arrays |= {
            "sharpness": self.sharpness,
            "games": np.int64(self.games),
        }  # Pyodide's default has 32 bits
        for name, weights in (("player", self.player), ("critic", self.critic)):
            arrays |= {f"{name}_{part.name}": getattr(weights, part.name) for part in fields(weights)}
        return {name: np.asarray(each) for name, each in arrays.items()}


def _weights(archive: Any, name: str) -> Weights:
    keys = archive[f"{name}_keys"].astype(np.uint16, casting="safe").reshape(-1)
    weights = Weights(
        keys,
        archive[f"{name}_rows"].astype(np.float32).reshape(len(keys), ROW_WIDTH),
        archive[f"{name}_out"].astype(np.float32).reshape(ROW_WIDTH),
        archive[f"{name}_squares"].astype(np.float64).reshape(len(keys) + 1),
    )
    is_sound = all((np.abs(each) < _LARGEST_WEIGHT).all() for each in (weights.rows, weights.out))
    if not (is_sound and (weights.squares >= 0).all()):
        raise NotAPolicy("it is damaged: its numbers are out of range")
    return weights


def rows_of(network: Any) -> NDArray[np.float32]:
    """A view of the table of a kernel `Network`."""
    return np.frombuffer(network.rows, np.float32).reshape(TABLE_ROWS, ROW_WIDTH)


def out_of(network: Any) -> NDArray[np.float32]:
    return np.frombuffer(network.out, np.float32)
