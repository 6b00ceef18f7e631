"""A ruleset with the libraries and card tables that it brings in."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Mapping
from pathlib import Path

from rulesrun import bundled, limits
from rulesrun.diagnostics import RulesetError, Source, Span, UsageError, did_you_mean, printable
from rulesrun.reader import schema
from rulesrun.reader.checking import mapping
from rulesrun.reader.composing import compose
from rulesrun.reader.folders import Disk, Folder, Memory, Refused, contents
from rulesrun.reader.nodes import Document, Entries, Items, Text
from rulesrun.reader.problems import Problems, quoted
from rulesrun.reader.shapes import Record

_RULESETS = (".yaml", ".yml")
_TABLES = (".csv", ".tsv", ".xlsx")
# Starts the key of a bundled library. No path under `use` can, as a colon is refused there.
_BUNDLED = "bundled:"


def read(game: str | os.PathLike[str]) -> Document:
    """The ruleset at this path or, if there is no such file, the bundled one of this name."""
    path = Path(game)
    shown_in = path.parent
    if not os.path.exists(path) or os.path.isdir(path):
        name = os.fspath(game).removesuffix(".yaml")
        if name not in bundled.game_names():
            raise UsageError(printable(_no_such_game(path)))
        path = bundled.RULESETS / f"{name}.yaml"
    try:
        data = contents(path)
    except Refused as refusal:
        raise UsageError(printable(f"'{path}' {refusal}")) from None
    return _Reading(Disk(path.parent, shown_in)).document(path.name, data)


def read_files(files: Mapping[str, bytes], main: str) -> Document:
    """The ruleset `files[main]`. Nothing is read from disk but a bundled library that `files` lacks."""
    if main not in files:
        raise UsageError(printable(f"the ruleset '{main}' is not among the files given"))
    return _Reading(Memory(files)).document(main, files[main])


def read_text(text: str, path: str = "game.yaml") -> Document:
    return read_files({path: text.encode(errors="surrogatepass")}, path)


def _no_such_game(path: Path) -> str:
    if os.path.isdir(path):
        return f"'{path}' is a folder; name the ruleset's .yaml file"
    beside = [name for name in Disk(path.parent, path.parent).beside(path.name) if name.endswith(_RULESETS)]
    stems = {name.rpartition(".")[0]: str(path.parent / name) for name in beside}
    known = {name: name for name in bundled.game_names()} | stems
    near = next((known[name] for name in known if _nearest(path.stem, known) == name), None)
    hint = f"did you mean '{near}'?" if near else "`rulesrun list` shows the bundled games"
    return f"no file or bundled game is called '{path}'; {hint}"


def _nearest(word: str, known: Mapping[str, str]) -> str:
    return did_you_mean(word, known).removeprefix("did you mean '").removesuffix("'?")


class _Reading:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.problems = Problems()
        self.files: dict[str, bytes] = {}
        self.rulesets: dict[str, Entries] = {}  # each after those that it uses

    def document(self, main: str, data: bytes) -> Document:
        self.top = posixpath.dirname(main)
        self.keep(main, data, Span(Source(self.folder.shown(main), ""), 0, 0))
        self.ruleset(main, schema.RULESET, ())
        self.problems.check()
        *libraries, root = self.rulesets.values()
        if "name" not in root.values:
            name = Text.loose(Path(main).stem, root.span.path)
            root = Entries({**root.values, "name": name}, {**root.keys, "name": name}, root.span)
        return Document(root, tuple(libraries), main, self.files)

    def ruleset(self, key: str, shape: Record, users: tuple[str, ...]) -> None:
        node = compose(self.files[key], self.folder.shown(key), self.problems)
        root = mapping(node, shape, Text("", Span(node.span.source, 0, 0)), self.problems)
        for use in _items(root, "use").items:
            assert isinstance(use, Text)
            library = _BUNDLED + use.value + ".yaml"
            if library not in self.rulesets:
                self.files[library] = self.folder.get(library) or contents(bundled.LIBRARIES / f"{use.value}.yaml")
                self.ruleset(library, schema.LIBRARY, (*users, key))
        self.rulesets[key] = root

    def keep(self, key: str, data: bytes, span: Span) -> None:
        self.files[key] = data


def _items(entries: Entries, key: str) -> Items:
    node = entries.values.get(key)
    return node if isinstance(node, Items) else Items((), entries.span)
