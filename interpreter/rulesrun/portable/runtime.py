"""Gets the pinned Pyodide, and numpy's wheel for it. Each file is fetched once, and checked at every use."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from rulesrun.diagnostics import UsageError
from rulesrun.engine import cache

PYODIDE = "314.0.8"
# What Pyodide reads from its lock file when it has no packages to load.
LOCK = {
    "info": {"abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2"},
    "packages": {},
}
CDN = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}"
PYODIDE_FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
_NUMPY, _PLATFORM = "2.6.0rc1", "pyemscripten_2026_0_wasm32"
_WHEEL = f"numpy-{_NUMPY}-cp314-cp314-{_PLATFORM}.whl"
_NUMPY_FILES = {_WHEEL: "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"}
_NPM = ("pack", f"pyodide@{PYODIDE}", "--ignore-scripts", "--fetch-retries=0")
_PIP = (
    "download",
    f"numpy=={_NUMPY}",
    "--no-deps",
    "--only-binary=:all:",
    "--python-version=3.14",
    f"--platform={_PLATFORM}",
)
_LARGEST = 16 * 1024 * 1024  # of one file
_CACHE_BYTES = 96 * 1024 * 1024
_SILENT_SECONDS, _COMMAND_SECONDS = 30, 600


class _Unreachable(Exception):
    """The files could not be fetched. The message says why."""


@dataclass(frozen=True)
class Runtime:
    """Takes its files from `folder` if one is given, or else from the cache or the network."""

    folder: Path | None = None
    tell: Callable[[str], None] = lambda message: None

    def pyodide(self) -> dict[str, bytes]:
        """Raises UsageError, which says what to do."""
        how = f"run `npm pack pyodide@{PYODIDE}` and unpack its file, or download them from {CDN}/"
        return self._files(f"Pyodide {PYODIDE}", PYODIDE_FILES, _fetch_pyodide, how)

    def numpy(self) -> bytes:
        how = f"run `pip {' '.join(_PIP)}`"
        return self._files("numpy for Pyodide", _NUMPY_FILES, _fetch_numpy, how)[_WHEEL]

    def _files(
        self, what: str, digests: Mapping[str, str], fetch: Callable[[Path], None], how: str
    ) -> dict[str, bytes]:
        names = ", ".join(digests)
        if self.folder:
            try:
                return _checked(self.folder, digests)
            except _Unreachable as error:
                raise UsageError(f"--runtime: {error}\n  {what} is {names}\n  to get it, {how}") from None
        folder = cache.folder_for("runtime")
        kept = {name: content for name, key in digests.items() if (content := cache.fetch(folder, key))}
        if all(_digest(kept.get(name, b"")) == key for name, key in digests.items()):
            return kept
        self.tell(f"Fetching {what}. This happens once.")
        try:
            with tempfile.TemporaryDirectory() as scratch:
                fetch(Path(scratch))
                files = _checked(Path(scratch), digests)
        except _Unreachable as error:
            raise UsageError(
                f"cannot fetch {what}: {error}\n"
                f"  try again with a network, or put {names} in a folder and give it as --runtime FOLDER\n"
                f"  on a machine that has a network, {how}"
            ) from None
        for name, content in files.items():
            cache.store(folder, digests[name], content, _CACHE_BYTES)
        return files


def _checked(folder: Path, digests: Mapping[str, str]) -> dict[str, bytes]:
    """npm's archive unpacks into `package`, so the files may be there too."""
    files = {}
    for name, digest in digests.items():
        path = next(filter(Path.is_file, [folder / name, folder / "package" / name]), folder / name)
        try:
            with path.open("rb") as file:
                files[name] = file.read(_LARGEST)
        except OSError as error:
            raise _Unreachable(f"cannot read '{path}': {str(error.strerror).lower()}") from None
        if _digest(files[name]) != digest:
            raise _Unreachable(f"its {name} is damaged, or of another version: the checksum is wrong")
    return files


def _fetch_pyodide(folder: Path) -> None:
    """By npm where that is installed, as it knows the machine's proxy or mirror."""
    try:
        if npm := shutil.which("npm"):
            _run([npm, *_NPM], folder)
            with tarfile.open(folder / f"pyodide-{PYODIDE}.tgz") as archive:
                for name in PYODIDE_FILES:
                    member = archive.extractfile(f"package/{name}")
                    (folder / name).write_bytes(member.read(_LARGEST) if member else b"")
        else:
            for name in PYODIDE_FILES:
                with urllib.request.urlopen(f"{CDN}/{name}", timeout=_SILENT_SECONDS) as reply:
                    (folder / name).write_bytes(reply.read(_LARGEST))
    except (OSError, HTTPException, tarfile.TarError, EOFError, KeyError) as error:
        raise _Unreachable(getattr(error, "reason", error)) from None


def _fetch_numpy(folder: Path) -> None:
    _run([sys.executable, "-m", "pip", *_PIP, "--quiet", "--retries=1"], folder)


def _run(command: Sequence[str], folder: Path) -> None:
    try:
        done = subprocess.run(
            command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMMAND_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _Unreachable(error) from None
    if done.returncode:
        lines = done.stderr.decode(errors="replace").strip().splitlines()
        raise _Unreachable(next((line for line in lines if "error" in line.lower()), "".join(lines[-1:])))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
