"""Composing a file again after a small change. It is cut into entries, and only a new one is parsed.

A file that has an error, or a form that cannot be cut with certainty, is composed whole.
"""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

import yaml

from rulesrun import limits
from rulesrun.diagnostics import RulesetError, Source, Span
from rulesrun.reader.composing import Composer, compose, source_of
from rulesrun.reader.explaining import explain
from rulesrun.reader.nodes import Entries, Items, Node, Text
from rulesrun.reader.problems import Problems
from rulesrun.reader.scalars import Written

_REMARKS = r"(?: *+(?:#.*+)?\n)*+"
_PREAMBLE = re.compile(rf"{_REMARKS}(?:---\n{_REMARKS})?")
_HEADING = re.compile(rf"( *+)(\w{{1,100}}):(?: ++#.*+)?\n{_REMARKS}")
_SECTION = re.compile(r"\w{1,100}:[ \n]")
_FIRST_ENTRY = re.compile(r"( *+)(?:(-)|\w[^\n#]*?:)[ \n]")
# The marks of documents, and a `?` key, whose missing value YAML places at whatever comes next.
_UNCUTTABLE = re.compile(r"^(?:---|\.\.\.|%|[-: ]*+\?(?: |$))", re.M)
_ALIAS = re.compile(r"[\s\[{,]\*[\w-]")
_SHORT = 200  # characters. An entry of no more is not worth cutting
_MOST_KEPT = 2 * limits.FILE_BYTES  # characters


class _Uncut(Exception):
    """The file has to be composed whole."""


class _Piece(NamedTuple):
    """Some entries, composed as if they were a file, and what they count for against the limits."""

    node: Items | Entries
    values: int
    characters: int
    depth: int


class Recomposer:
    """Keeps the pieces of the files that it has composed. Threads may share one."""

    def __init__(self) -> None:
        self._pieces: dict[str, _Piece] = {}
        self._kept = 0
        self._files: dict[str, Node] = {}  # the latest by each path, as a library seldom changes

    def compose(self, data: bytes, path: str, problems: Problems) -> Node:
        """Gives, adds and raises just what `composing.compose` does."""
        source = source_of(data, path, problems)
        if (last := self._files.get(path)) and last.span.source == source:
            return last
        cutting = _Cutting(source, self)
        try:
            root = self._files[path] = cutting.document()
            return root
        except _Uncut:
            _raise_bad_yaml(source, cutting.section, problems)
            return compose(data, path, problems)

    def piece(self, text: str) -> _Piece:
        piece = self._pieces.get(text)
        if piece is None:
            piece = _parsed(text)
            if self._kept > _MOST_KEPT:
                self._pieces, self._files, self._kept = {}, {}, 0
            self._pieces[text] = piece
            self._kept += len(text)
        return piece


def _raise_bad_yaml(source: Source, section: int, problems: Problems) -> None:
    """The sections before this one are sound, so an error in the YAML is the same without them."""
    if not section or _ALIAS.search(source.text):
        return
    others = Problems()
    composer = Composer(source, others)
    composer.parser.skip_to(section)
    try:
        composer.document()
    except yaml.MarkedYAMLError as error:
        if not others:
            explain(source, composer.parser, error, problems)
            raise problems.error() from None
    except (RulesetError, ValueError, OverflowError):
        return


def _parsed(text: str) -> _Piece:
    if _UNCUTTABLE.search(text):
        raise _Uncut
    problems = Problems()
    composer = Composer(Source("", text), problems)
    try:
        node = composer.document()
    except (yaml.YAMLError, RulesetError, ValueError, OverflowError):
        raise _Uncut from None
    if problems or isinstance(node, Text):
        raise _Uncut
    return _Piece(node, composer.values, composer.characters, composer.deepest)


class _Cutting:
    """A cut inside brackets or quotes leaves a piece that does not parse, so a cut that holds is sound."""

    def __init__(self, source: Source, recomposer: Recomposer) -> None:
        self.source, self.text, self.recomposer = source, source.text, recomposer
        self.values = 0  # never fewer than a whole read counts
        self.characters = 0
        self.section = 0  # where the key at the left margin starts that was last got to

    def document(self) -> Node:
        preamble = _PREAMBLE.match(self.text)
        first = preamble and _FIRST_ENTRY.match(self.text, preamble.end())
        if not first:
            raise _Uncut
        return self.collection(first, len(self.text), 0)

    def collection(self, first: re.Match[str], end: int, depth: int) -> Items | Entries:
        """The list or mapping whose first line is `first`, inside `depth` others."""
        lead = re.compile(f"\n{first[1]}" + (r"-(?=[ \n])" if first[2] else r"""[\w"']"""))
        cuts = [first.start(), *(line.start() + 1 for line in lead.finditer(self.text, first.start(), end))]
        parts = [self.entry(start, stop, depth) for start, stop in pairwise([*cuts, end])]
        span = Span(self.source, parts[0].span.start, parts[-1].span.end)
        items: list[Node] = []
        values: dict[str, Node] = {}
        keys: dict[str, Text] = {}
        for part in parts:
            if isinstance(part, Items) and first[2]:
                items += part.items
            elif isinstance(part, Entries) and not first[2] and values.keys().isdisjoint(part.values):
                values |= part.values
                keys |= part.keys
            else:
                raise _Uncut
        return Items(tuple(items), span) if first[2] else Entries(values, keys, span)

    def entry(self, start: int, end: int, depth: int) -> Node:
        """An entry that has an alias is kept in one piece, as its anchor is most likely there too."""
        text = self.text
        if not depth and _SECTION.match(text, start):
            self.section = start
        heading = _HEADING.match(text, start, end) if end - start > _SHORT else None
        first = heading and _FIRST_ENTRY.match(text, heading.end(), end)
        if heading and first and len(first[1]) > len(heading[1]) and not _ALIAS.search(text, start, end):
            self.count(2, len(heading[2]), depth + 1)
            key = Text(heading[2], Span(self.source, *heading.span(2)))
            inner = self.collection(first, end, depth + 1)
            span = Span(self.source, key.span.start, inner.span.end)
            return Entries({key.value: inner}, {key.value: key}, span)
        piece = self.recomposer.piece(text[start:end])
        self.count(piece.values, piece.characters, depth + piece.depth)
        return self.moved(piece.node, start)

    def count(self, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > limits.VALUES or self.characters > limits.FILE_BYTES or depth > limits.NESTING:
            raise _Uncut

    def moved(self, node: Node, by: int) -> Node:
        if isinstance(node, Text):
            return self.moved_text(node, by)
        span = Span(self.source, node.span.start + by, node.span.end + by)
        if isinstance(node, Items):
            return Items(tuple([self.moved(item, by) for item in node.items]), span)
        values = {name: self.moved(value, by) for name, value in node.values.items()}
        return Entries(values, {name: self.moved_text(key, by) for name, key in node.keys.items()}, span)

    def moved_text(self, text: Text, by: int) -> Text:
        span = Span(self.source, text.span.start + by, text.span.end + by)
        offsets = text.offsets and tuple([offset + by for offset in text.offsets])
        if isinstance(text, Written):
            return Written(text.value, span, text.block, offsets, text.style)
        return Text(text.value, span, text.block, offsets)
