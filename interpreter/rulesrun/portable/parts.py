"""The files from which a page starts Python: Pyodide, and two archives of Python's own."""

from __future__ import annotations

import gzip
import hashlib
import importlib.util
import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from rulesrun import bundled
from rulesrun.engine import cache
from rulesrun.language.syntax import lark_cache
from rulesrun.portable.archives import unzipped, zipped
from rulesrun.portable.notices import notices
from rulesrun.portable.runtime import LOCK, Runtime

STATIC = Path(__file__).parent / "static"
NOTICES_FILE = "NOTICES.txt"
SCRIPTS = ("python.js", "storage.js")  # for the page

_ARCHIVES = ("python_stdlib.zip", "app.zip")
_CACHE_BYTES = 96 * 1024 * 1024
_NODE_SECONDS = 600
_NOT_FOR_TABLES = ("studio", "editing", "starting", "review")
_LEFT_OUT = {"__pycache__", "static", "tests", "licences"}  # folders, at any depth
_NATIVE = {".so", ".pyd", ".dylib", ".c", ".pyi", ".h", ".a"}
# Each is pure Python, or does without its native part. The key is what is imported, and the value installed.
_FOR_TABLES = {"yaml": "pyyaml", "lark": "lark", "platformdirs": "platformdirs"}
_FOR_REPORTS = {
    name: name
    for name in ("jinja2", "markupsafe", "networkx", "openpyxl", "et_xmlfile", "tinycss2", "webencodings")
}


@dataclass(frozen=True)
class Needs:
    modules: tuple[str, ...]  # those that a usual run imports, which are worth their bytecode
    is_whole: bool = False  # with lint, playtests, reports and the bundled games; or else only a table

    @staticmethod
    def whole(*modules: str) -> Needs:
        return Needs(modules, is_whole=True)


def python_parts(runtime: Runtime, needs: Needs, precompile: bool = True) -> dict[str, bytes]:
    """By file name. `manifest.json` lists those that `python.js` wants, which are gzipped.

    Bytecode is made now where Node is installed. Otherwise each browser makes and keeps its own.
    """
    packages = _FOR_TABLES | (_FOR_REPORTS if needs.is_whole else {})
    files, app = runtime.pyodide(), _rulesrun(needs)
    for name in packages:
        spec = importlib.util.find_spec(name)
        assert spec and spec.origin
        app |= _under(Path(spec.origin).parent, name)
    if needs.is_whole:
        wheel = unzipped(runtime.numpy())
        app |= {
            name: content for name, content in wheel.items() if _is_wanted(Path(name), {".h", ".a", ".pyi"})
        }
    files |= {"python_stdlib.zip": zipped(unzipped(files["python_stdlib.zip"])), "app.zip": zipped(app)}
    files["worker.js"] = (STATIC / "worker.js").read_bytes()
    digest = cache.key_for([hashlib.sha256(each).hexdigest() for each in files.values()], needs.modules)
    node = shutil.which("node") if precompile else None
    packed = _packed(files, digest, needs, node, runtime.tell)
    scripts = {name: (STATIC / name).read_bytes() for name in SCRIPTS}
    return packed | scripts | {NOTICES_FILE: notices(packages.values(), app).encode()}


def compressed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _packed(
    files: dict[str, bytes], digest: str, needs: Needs, node: str | None, tell: Callable[[str], None]
) -> dict[str, bytes]:
    folder = cache.folder_for("parts")
    key = cache.key_for(digest, bool(node), (STATIC / "bytecode.mjs").read_bytes())
    if kept := cache.fetch(folder, key):
        return unzipped(kept)
    files = files | {"cache.zip": _parser_tables()}
    manifest = {"digest": digest, "modules": needs.modules, "lock": LOCK, "parts": [*files]}
    if node:
        tell("Preparing Python for the browser. This happens once.")
    archives = _with_bytecode(node, files, manifest) if node else {}
    packed = {f"{name}.bin": compressed(content) for name, content in (files | archives).items()}
    packed["manifest.json"] = json.dumps(manifest | {"isCompiled": bool(archives)}).encode()
    cache.store(folder, key, zipped(packed), _CACHE_BYTES)
    return packed


def _with_bytecode(node: str, files: Mapping[str, bytes], manifest: object) -> dict[str, bytes]:
    """Empty if this Node cannot run Pyodide, which only costs players some time."""
    with tempfile.TemporaryDirectory() as scratch, suppress(subprocess.SubprocessError, OSError):
        folder = Path(scratch)
        for name, content in {**files, "manifest.json": json.dumps(manifest).encode()}.items():
            (folder / name).write_bytes(content)
        command = [node, str(STATIC / "bytecode.mjs"), scratch]
        subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_NODE_SECONDS, check=True
        )
        return {name: (folder / name).read_bytes() for name in _ARCHIVES}
    return {}


def _rulesrun(needs: Needs) -> dict[str, bytes]:
    """Laid out as in a wheel."""
    unused = ["cli", "adapters", "lsp", "grammar", "rulesets", *(() if needs.is_whole else _NOT_FOR_TABLES)]
    files = _under(Path(bundled.__file__).parent, "rulesrun")
    files = {name: content for name, content in files.items() if name.split("/")[1] not in unused}
    files["rulesrun/grammar/rulesrun.lark"] = (bundled.GRAMMAR / "rulesrun.lark").read_bytes()
    return files | (_under(bundled.RULESETS, "rulesrun/rulesets") if needs.is_whole else {})


def _parser_tables() -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        lark_cache.load(Path(folder))
        return zipped(_under(Path(folder), "rulesrun"))


def _under(root: Path, prefix: str) -> dict[str, bytes]:
    paths = (path.relative_to(root) for path in sorted(root.rglob("*")) if path.is_file())
    return {
        f"{prefix}/{path.as_posix()}": (root / path).read_bytes()
        for path in paths
        if _is_wanted(path, _NATIVE)
    }


def _is_wanted(path: Path, unwanted_suffixes: set[str]) -> bool:
    return _LEFT_OUT.isdisjoint(path.parts[:-1]) and path.suffix not in unwanted_suffixes
