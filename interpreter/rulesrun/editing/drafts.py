"""A file that is being edited, and the reading of the ruleset that it is part of."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulesrun import bundled, limits
from rulesrun.diagnostics import Diagnostic, RulesetError, Span
from rulesrun.editing.places import Place, place_of
from rulesrun.reader.decoding import decode
from rulesrun.reader.documents import read_in
from rulesrun.reader.folders import Disk, Refused, contents
from rulesrun.reader.nodes import Document, Node, values_of
from rulesrun.reader.problems import Problems
from rulesrun.reader.recomposing import Recomposer
from rulesrun.reader.schema import GAME_ONLY

_RECOMPOSER = Recomposer()
_GAME_KEY = re.compile(rf"^\ufeff?(?:{'|'.join(GAME_ONLY)}):", re.M)
_FILE_NAME = re.compile(r"^[^#\n]*\.(?:ya?ml|csv|tsv|txt|dec|html?)\b", re.M | re.I)
_FOLDERS_UP = 3  # how far from a file the rulesets that use it are looked for, counting its own folder


@dataclass(frozen=True)
class Draft:
    """A ruleset or a library as an editor has it. The files that it names are read from beside `path`."""

    path: Path
    text: str = field(repr=False)
    others: Mapping[Path, str] = field(default_factory=dict, repr=False)  # unsaved texts of other files
    last_good: str = field(default="", repr=False)  # its latest text that `is_readable`
    game: Path | None = None  # the ruleset that it is part of, if known. None above that one is then read

    @property
    def texts(self) -> dict[Path, str]:
        return {**self.others, self.path: self.text}


def is_readable(draft: Draft) -> bool:
    """Whether its YAML, keys and files are sound, whatever errors its rules have."""
    return read(draft).document is not None


def read(draft: Draft, *, as_game: bool = False) -> Reading:
    """A library is read as part of a ruleset that uses it, or if none is found, of an empty one."""
    if draft.game is not None:
        return Reading(draft.game, draft.texts)
    if as_game or is_game(draft.text):
        return Reading(draft.path, draft.texts)
    for user in rulesets_using([draft.path], draft.texts):
        return user
    main = draft.path.with_name("a ruleset.yaml")
    use = json.dumps(f"./{draft.path.name}", ensure_ascii=False)
    empty = f"format: 1\nplayers: 2\nuse: [{use}]\nphases:\n  the_game: {{}}\n"
    reading = Reading(main, {**draft.texts, main: empty}, is_made_up=True)
    return reading if reading.shown(draft.path) else Reading(draft.path, draft.texts)


def rulesets_using(
    files: Iterable[Path], texts: Mapping[Path, str], top: Path | None = None
) -> Iterator[Reading]:
    """Those in the files' own folders, and in the two above, but none outside the folder `top`."""
    files = list(files)
    folders = dict.fromkeys(folder for file in files for folder in file.parents[:_FOLDERS_UP])
    for folder in (each for each in folders if top is None or each.is_relative_to(top)):
        unsaved = _Unsaved(folder, texts)
        names = {*unsaved.names(""), *(path.name for path in texts if path.parent == folder)}
        for name in sorted(name for name in names if name.endswith((".yaml", ".yml"))):
            with suppress(Refused, UnicodeError):
                text = decode(unsaved.get(name) or b"")
                if _FILE_NAME.search(text) and _GAME_KEY.search(text):
                    reading = Reading(folder / name, texts)
                    if any(map(reading.shown, files)):
                        yield reading


def composed(text: str, path: str) -> Node | None:
    """None if the text is not YAML."""
    try:
        return _RECOMPOSER.compose(_bytes(text), path, Problems())
    except RulesetError:
        return None


def is_game(text: str) -> bool:
    return bool(_GAME_KEY.search(text) or values_of(composed(text, "")).keys() & set(GAME_ONLY))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _real(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


@dataclass(frozen=True)
class File:
    path: Path
    data: bytes
    is_unsaved: bool = False

    @property
    def text(self) -> str:
        """As an editor has it. It drops the byte-order mark of a file that it opens."""
        if self.is_unsaved:
            return self.data.decode(errors="surrogatepass")
        return "" if self.is_workbook else self.data.decode("utf-8-sig", errors="replace")

    @property
    def is_workbook(self) -> bool:
        return self.path.suffix.lower() == ".xlsx"


class _Unsaved(Disk):
    """A folder, with unsaved texts in place of their files. It notes each file that is read."""

    def __init__(self, root: Path, texts: Mapping[Path, str]) -> None:
        super().__init__(root, Path())
        self.root = root
        self.unsaved = {_real(path): File(path, _bytes(text), True) for path, text in texts.items()}
        self.read: dict[str, File] = {}  # by the path that spans have

    def get(self, key: str, most: int = limits.FILE_BYTES) -> bytes | None:
        path = self.root / self._spelt(key).relative_to(self._root)
        file = self.unsaved.get(_real(path))
        if file is None and (data := super().get(key, most)) is not None:
            file = File(path, data)
        if file is not None:
            self.read[self.shown(key)] = file
        return file.data if file else None


class Reading:
    """The ruleset at `main`, read as far as its errors allow. `texts` stand in for the files on disk."""

    def __init__(self, main: Path, texts: Mapping[Path, str], *, is_made_up: bool = False) -> None:
        self.main, self.texts = main, texts
        self.is_made_up = is_made_up  # the ruleset is an empty one, round a library
        self.folder = _Unsaved(main.parent, texts)
        self.roots: dict[str, Node] = {}  # each YAML file as it was written, the ruleset's own first
        self.document: Document | None = None
        self.errors: list[Diagnostic] = []
        own = self.folder.unsaved.get(_real(main)) or File(main, contents(main))
        self.folder.read[main.name] = own
        try:
            document = read_in(self.folder, main.name, own.data, self._compose)
            self.document = replace(document, look=replace(document.look, folder=self.folder))
        except RulesetError as error:
            self.errors = error.diagnostics

    def _compose(self, data: bytes, path: str, problems: Problems) -> Node:
        root = self.roots[path] = _RECOMPOSER.compose(data, path, problems)
        return root

    def shown(self, path: Path) -> str | None:
        """The path that a file's spans have. None if the ruleset does not use it."""
        real = _real(path)
        return next((shown for shown, file in self.folder.read.items() if _real(file.path) == real), None)

    def is_bundled(self, shown: str) -> bool:
        return shown not in self.folder.read

    def file(self, shown: str) -> File:
        if not self.is_bundled(shown):
            return self.folder.read[shown]
        path = bundled.LIBRARIES / Path(shown).name
        return File(path, contents(path))

    def place(self, span: Span) -> Place:
        file = self.file(span.path)
        return place_of(span, file.path, file.text)
