"""A ruleset with the libraries and card tables that it brings in."""

from __future__ import annotations

import difflib
import os
import posixpath
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from rulesrun import bundled, limits
from rulesrun.diagnostics import RulesetError, Source, Span, UsageError, did_you_mean, printable
from rulesrun.reader import schema
from rulesrun.reader.checking import mapping
from rulesrun.reader.composing import compose
from rulesrun.reader.dashes import refuse_dashes
from rulesrun.reader.deck_lists import deck_list
from rulesrun.reader.folders import Disk, Folder, Memory, Refused, contents, path_under
from rulesrun.reader.indents import with_cause
from rulesrun.reader.look import IMAGE, LookReader, without
from rulesrun.reader.nodes import Document, Entries, Items, Node, Text, values_of
from rulesrun.reader.problems import Problems, too_big
from rulesrun.reader.shapes import Record
from rulesrun.text import quoted

_RULESETS = (".yaml", ".yml")
_DECK_LISTS = (".txt", ".dec")
# Starts a bundled library's key in `Document.files`. No path can, as a colon is refused in one.
_BUNDLED = "bundled:"
_MOST_SHOWN = 250

Composing = Callable[[bytes, str, Problems], Node]


def read(game: str | os.PathLike[str]) -> Document:
    """The ruleset at this path or, if there is no such file, the bundled one of this name."""
    path = path_of(game)
    try:
        data = contents(path)
    except Refused as refusal:
        raise UsageError(printable(f"'{path}' {refusal}")) from None
    return with_art_of(read_in(Disk(path.parent, Path(game).parent), path.name, data), game)


def read_in(folder: Folder, main: str, data: bytes, composing: Composing = compose) -> Document:
    """The ruleset `data`, as the file `main` of `folder`. `composing` must give what `compose` gives."""
    document = _Reading(folder, main, composing=composing).document(data)
    if any(each.severity == "error" for each in document.doubts):
        raise RulesetError(document.misreadings[:_MOST_SHOWN])
    return document


def with_art_of(document: Document, game: str | os.PathLike[str]) -> Document:
    """`document`, with its art to be found beside the ruleset `game`. A saved game carries none."""
    folder = Disk(path_of(game).parent, Path(game).parent)
    return replace(document, look=replace(document.look, folder=folder))


def read_files(files: Mapping[str, bytes], main: str) -> Document:
    """The ruleset `files[main]`. Nothing is read from disk but a bundled library that `files` lacks.

    Unlike `read`, it lets a doubt pass that is an error, so that a saved game opens as it was played.
    """
    if main not in files:
        raise UsageError(printable(f"the ruleset '{main}' is not among the files given"))
    carried = {key: data for key, data in files.items() if key.startswith(_BUNDLED)}
    return _Reading(Memory(files), main, carried).document(files[main])


def read_text(text: str, path: str = "game.yaml") -> Document:
    """A ruleset that needs no other file of its own. Messages call it `path`."""
    return read_files({path: text.encode(errors="surrogatepass")}, path)


def path_of(game: str | os.PathLike[str]) -> Path:
    path = Path(game)
    if os.path.exists(path) and not os.path.isdir(path):
        return path
    name = os.fspath(game).removesuffix(".yaml")
    if name not in bundled.game_names():
        raise UsageError(printable(_no_such_game(path)))
    return bundled.RULESETS / f"{name}.yaml"


def _no_such_game(path: Path) -> str:
    if os.path.isdir(path):
        return f"'{path}' is a folder; name the ruleset's .yaml file"
    names = Disk(path.parent, path.parent).names("") if os.path.isdir(path.parent) else []
    beside = [name for name in names if name.endswith(_RULESETS)]
    known = {name: name for name in bundled.game_names()}
    known |= {Path(name).stem.casefold(): str(path.parent / name) for name in beside}
    near = difflib.get_close_matches(path.stem.casefold(), known, n=1)
    hint = f"did you mean '{known[near[0]]}'?" if near else "`rulesrun list` shows the bundled games"
    return f"no file or bundled game is called '{path}'; {hint}"


class _Reading:
    def __init__(
        self,
        folder: Folder,
        main: str,
        carried: Mapping[str, bytes] | None = None,
        composing: Composing = compose,
    ) -> None:
        self.compose = composing
        self.folder = folder
        self.main = main
        self.carried = carried or {}  # bundled libraries as they were when a game was saved
        self.problems = Problems()
        self.files: dict[str, bytes] = {}
        self.sizes: list[int] = []  # a table that is brought in twice is read twice, and counts twice
        self.rulesets: dict[str, Entries] = {}  # each after those that it uses
        self.table_rows = 0
        self.starts: dict[str, str] = {}  # each file's folder under the ruleset's, by its path in messages
        self.looks = LookReader(lambda span: self.starts[span.path], self.problems)

    def document(self, data: bytes) -> Document:
        self.keep(self.main, data, Span(Source(self.shown(self.main), ""), 0, 0))
        try:
            self.ruleset(self.main, schema.RULESET, ())
            self.problems.check()
        except RulesetError as error:
            shape = schema.RULESET if error.diagnostics[0].path == self.shown(self.main) else schema.LIBRARY
            raise RulesetError(with_cause(error.diagnostics, shape)) from None
        attributes: dict[str, Node] = {}
        for ruleset in self.rulesets.values():
            if isinstance(declared := ruleset.values.get("attributes"), Entries):
                attributes |= {
                    key: values_of(node).get("values", node) for key, node in declared.values.items()
                }
        *libraries, root = (
            without(self.with_deck_lists(key, self.with_tables(key, attributes)), "look")
            for key in self.rulesets
        )
        look = self.looks.look(self.rulesets.values())
        if self.problems:
            odd_rows = [each for each in self.problems.doubts if each.code == "odd-row"]
            raise RulesetError([*self.problems.error().diagnostics, *odd_rows])
        if "name" not in root.values:
            name = Text.loose(Path(self.main).stem, root.span.path)
            root = Entries({**root.values, "name": name}, {**root.keys, "name": name}, root.span)
        return Document(root, tuple(libraries), self.main, self.files, self.problems.doubts, look)

    def ruleset(self, key: str, shape: Record, users: tuple[str, ...]) -> None:
        node = self.compose(self.files[key], self.shown(key), self.problems)
        version = node.values.get("format") if isinstance(node, Entries) else None
        if isinstance(version, Text) and version.value not in ("", str(schema.FORMAT)):
            message = f"this rulesrun reads format {schema.FORMAT}, not {quoted(version.value)}"
            hint = f"write 'format: {schema.FORMAT}'; or if the file is for a later rulesrun, upgrade"
            raise self.problems.fatal(version.span, "unknown-format", message, hint)
        root = mapping(node, shape, Text("", Span(node.span.source, 0, 0)), self.problems)
        for use in _items(root, "use"):
            if isinstance(use, Text) and use.value:
                self.use(use, (*users, key))
        self.rulesets[key] = root

    def use(self, name: Text, users: tuple[str, ...]) -> None:
        is_bundled = not any(char in name.value for char in "./\\")
        key = f"{_BUNDLED}{name.value}.yaml" if is_bundled else self.key(name, users[-1], _RULESETS)
        if key is None or key in self.rulesets:
            return
        if key in users:
            circle = " uses ".join(map(self.shown, (*users[users.index(key) :], key)))
            hint = f"{circle}; move what they share into a library of its own"
            self.problems.add(name.span, "include-cycle", "these files use each other in a circle", hint)
        elif (data := self.bundled(key, name) if is_bundled else self.fetch(key, name)) is not None:
            self.keep(key, data, name.span)
            self.ruleset(key, schema.LIBRARY, users)

    def with_tables(self, key: str, attributes: Mapping[str, Node]) -> Entries:
        root = self.rulesets[key]
        if "cards" not in root.values:
            return root
        cards: list[Node] = []
        for card in _items(root, "cards"):
            assert isinstance(card, Entries)
            if not card.keys.keys() & {"name", "from"}:
                self.problems.add(card.span, "missing-key", "a card needs 'name'", "add 'name:'")
            elif "from" not in card.values and isinstance(card.values.get("columns"), Entries):
                message = "'columns' goes beside 'from'"
                self.problems.add(card.keys["columns"].span, "wrong-shape", message, "check its indent")
            for each in self.table(card, key, attributes) if "from" in card.values else [card]:
                row = each if IMAGE in attributes else self.looks.without_image(each)
                refuse_dashes(row, self.problems)
                cards.append(row)
        listed = Items(tuple(cards), root.values["cards"].span)
        return Entries({**root.values, "cards": listed}, root.keys, root.span)

    def with_deck_lists(self, user: str, root: Entries) -> Entries:
        decks = root.values.get("decks")
        if not isinstance(decks, Entries):
            return root
        lists = dict(decks.values)
        for name, deck in decks.values.items():
            if isinstance(file := values_of(deck).get("from"), Text) and isinstance(deck, Entries):
                if len(deck.values) > 1:
                    hint = "move the other cards into that file"
                    self.problems.add(file.span, "wrong-shape", "a deck with 'from' has no other keys", hint)
                key = self.key(file, user, _DECK_LISTS)
                if key is not None and (data := self.fetch(key, file)) is not None:
                    self.keep(key, data, file.span)
                    lists[name] = deck_list(data, self.shown(key), self.problems)
        return Entries({**root.values, "decks": Entries(lists, decks.keys, decks.span)}, root.keys, root.span)

    def table(self, row: Entries, user: str, attributes: Mapping[str, Node]) -> list[Entries]:
        """The cards of a `from` row."""
        from rulesrun.reader.tables import card_rows
        from rulesrun.reader.tables.source import source_of

        name = row.values["from"]
        assert isinstance(name, Text)
        source, key = source_of(row, attributes, self.problems), self.key(name, user, schema.TABLE_SUFFIXES)
        if source is None or key is None or (data := self.fetch(key, name)) is None:
            return []
        self.keep(key, data, name.span)
        cards = card_rows(data, self.shown(key), source, self.problems)
        self.table_rows += len(cards)
        if self.table_rows > limits.TABLE_ROWS:
            raise too_big(name.span, "the card tables have", limits.TABLE_ROWS, "rows")
        return cards

    def key(self, name: Text, user: str, suffixes: tuple[str, ...]) -> str | None:
        """The key of the file that `user` calls `name`, if it is one that a ruleset may read."""
        path = path_under(self.starts[self.shown(user)], name.value)
        if path is None:
            message = f"{quoted(name.value)} is not a path inside the ruleset's folder"
            hint = "put the file beside the ruleset or in a folder under it, and give the path from there"
        elif not path.lower().endswith(suffixes):
            message = f"{quoted(name.value)} is not a kind of file that can be read here"
            hint = f"its name must end in {' or '.join(suffixes)}"
        else:
            return posixpath.join(posixpath.dirname(self.main), path)
        self.problems.add(name.span, "refused-file", message, hint)
        return None

    def fetch(self, key: str, name: Text) -> bytes | None:
        try:
            data = self.folder.get(key)
        except Refused as refusal:
            self.problems.add(name.span, "refused-file", f"{quoted(name.value)} {refusal}")
            return None
        if data is None:
            folder, file = posixpath.split(key)
            hint = did_you_mean(file, self.folder.names(folder)) or "a path starts from this file's folder"
            if Path(file).stem in _library_names():
                hint = f"for the bundled library, write '{Path(file).stem}'"
            self.problems.add(name.span, "missing-file", f"there is no file {quoted(name.value)}", hint)
        return data

    def bundled(self, key: str, name: Text) -> bytes | None:
        if key in self.carried:
            return self.carried[key]
        names = _library_names()
        if name.value in names:
            return contents(bundled.LIBRARIES / f"{name.value}.yaml")
        hint = did_you_mean(name.value, names) or (
            f"the bundled ones are {', '.join(names)}; for a file of your own, add its '.yaml'"
        )
        self.problems.add(
            name.span, "missing-file", f"no bundled library is called {quoted(name.value)}", hint
        )
        return None

    def keep(self, key: str, data: bytes, span: Span) -> None:
        self.files[key] = data
        top = posixpath.dirname(self.main)
        self.starts[self.shown(key)] = posixpath.dirname(key).removeprefix(top).lstrip("/")
        self.sizes.append(len(data))
        if len(self.sizes) > limits.FILES:
            raise too_big(span, "the ruleset is made of", limits.FILES, "files")
        if sum(self.sizes) > limits.FILE_BYTES:
            hint = "its libraries and card tables count too; keep pictures out of a workbook"
            raise too_big(span, "the ruleset is", limits.FILE_BYTES, "bytes long", hint)

    def shown(self, key: str) -> str:
        if key.startswith(_BUNDLED):
            return f"rulesrun/lib/{key.removeprefix(_BUNDLED)}"
        return self.folder.shown(key)


def _library_names() -> list[str]:
    return sorted(path.stem for path in bundled.LIBRARIES.glob("*.yaml"))


def _items(entries: Entries, key: str) -> tuple[Node, ...]:
    node = entries.values.get(key)
    return node.items if isinstance(node, Items) else ()
