"""The notices that go wherever Pyodide and Python's packages are copied."""

from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path

from rulesrun.portable.runtime import PYODIDE

_LICENCES = Path(__file__).parent / "licences"
_OPENING = f"""\
This page runs on Pyodide {PYODIDE}. It is copied here unchanged, but that its standard library is repacked
and may be compiled to bytecode. Pyodide is under the Mozilla Public License 2.0, and its source is at
https://github.com/pyodide/pyodide/tree/{PYODIDE}. It holds CPython and the libraries that CPython is built
with, and is compiled by Emscripten. Their notices follow, and then those of the Python packages here."""


def notices(installed: Iterable[str], app: Mapping[str, bytes]) -> str:
    """`installed` names the packages that are copied from this machine. A wheel in `app` has its own."""
    texts = {path.stem: path.read_bytes() for path in sorted(_LICENCES.iterdir())}
    for package in map(metadata.distribution, installed):
        files = [each for each in package.files or () if _is_licence(each.as_posix())]
        stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or []
        title = f"{package.name} {package.version}"
        texts[title] = b"\n".join(each.read_binary() for each in files) or f"Licence: {stated[0]}".encode()
    texts |= {name: content for name, content in app.items() if _is_licence(name)}
    parts = (
        f"{title}\n{'=' * len(title)}\n\n{text.decode(errors='replace').strip()}"
        for title, text in texts.items()
    )
    return "\n\n\n".join([_OPENING, *parts]) + "\n"


def _is_licence(path: str) -> bool:
    folder, _, name = path.partition("/")
    return folder.endswith(".dist-info") and any(word in name.upper() for word in ("LICEN", "COPYING"))
