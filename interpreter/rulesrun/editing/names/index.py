"""Symbols, and the table of where each is declared and used."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from rulesrun.diagnostics import Diagnostic, RulesetError, Span
from rulesrun.editing import vocabulary
from rulesrun.editing.drafts import Reading
from rulesrun.language import Ruleset, check_leniently
from rulesrun.language.checker.scope import Seen
from rulesrun.language.model.nodes import Read, Rules
from rulesrun.language.model.types import TRUTH, Kind, Type
from rulesrun.reader.nodes import Entries, Items, Node, Text, items_of, values_of


@dataclass(frozen=True)
class Symbol:
    """Something that has a name. Actions of one name are one symbol, as a move could be any of them."""

    kind: str  # such as "zone", "pick" or "local"; or for a word of the language, a key of `vocabulary.WORDS`
    name: str
    owner: str | int = ""  # a value's attribute, a pick's action, or a number that tells locals apart

    @property
    def is_built_in(self) -> bool:
        return self.kind in vocabulary.WORDS


Locals = Mapping[str, Symbol]


@dataclass(frozen=True)
class Declaration:
    span: Span  # of the name
    node: Node | None = None  # what is written under it
    heading: str = ""  # the name with its parameters


@dataclass(frozen=True)
class Room:
    """What may stand at some place."""

    kinds: Sequence[str] = ()
    locals: Locals = field(default_factory=dict)
    words: Sequence[str] = ()
    subject: Span | None = None  # what is before the dot


@dataclass(frozen=True)
class Use:
    """One place where a name is written, to declare it or not."""

    span: Span
    symbol: Symbol | None  # None if it stands for nothing
    room: Room
    whole: Span | None = None  # the member or the call that it names
    rival: Symbol | None = None  # what else it may stand for, in an example's move


class Index:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.seen: Seen = {}
        self.ruleset: Ruleset | None = None
        self.errors: list[Diagnostic] = reading.errors
        if reading.document is not None:
            self.ruleset, self.errors = check_leniently(reading.document, seen=self.seen)
        self.meanings: dict[tuple[str, str], Symbol] = {  # by kind and name
            (kind, name): Symbol(kind, name) for kind, words in vocabulary.WORDS.items() for name in words
        }
        self.declarations: dict[Symbol, list[Declaration]] = {}
        self.uses: list[Use] = []  # in an order that no name has a say in
        self.labels: list[Text] = []  # the answers that examples quote
        self.unparsed: list[tuple[Text, str]] = []  # code with a syntax error, and its rule of the grammar

    @property
    def rules(self) -> Rules | None:
        return self.ruleset.rules if self.ruleset else None

    def sections(self, key: str) -> Iterator[Node]:
        return (values_of(root)[key] for root in self.reading.roots.values() if key in values_of(root))

    def entries(self, section: str) -> Iterator[tuple[Text, Node]]:
        return (entry for node in self.sections(section) for entry in entries_of(node))

    def rows(self) -> Iterator[Entries]:
        """The rows under `cards`, and then those of the card tables."""
        yield from (
            row for node in self.sections("cards") for row in items_of(node) if isinstance(row, Entries)
        )
        document = self.reading.document
        for part in (*document.libraries, document.root) if document else ():
            rows = items_of(part.values.get("cards"))
            yield from (row for row in rows if isinstance(row, Entries) and row.span.source.is_table)

    def declare(self, symbol: Symbol, declaration: Declaration) -> Symbol:
        self.declarations.setdefault(symbol, []).append(declaration)
        self.note(symbol.name, Use(declaration.span, symbol, Room()))
        return symbol

    def bind(self, kind: str, name: Text, declaration: Declaration | None = None) -> Symbol:
        """A new local."""
        symbol = Symbol(kind, name.value, len(self.declarations))
        return self.declare(symbol, declaration or Declaration(name.span))

    def borrow(self, other: Index) -> None:
        self.meanings = other.meanings | self.meanings
        self.declarations = other.declarations | self.declarations

    def find(self, name: str, *kinds: str) -> Symbol | None:
        return next((self.meanings[kind, name] for kind in kinds if (kind, name) in self.meanings), None)

    def refer(self, name: Text, *kinds: str, words: Sequence[str] = ()) -> Symbol | None:
        """Notes a name that stands for the first of these kinds to have it."""
        symbol = self.find(name.value, *kinds)
        self.note(name.value, Use(name.span, symbol, Room(kinds, words=words)))
        return symbol

    def note(self, name: str, use: Use) -> None:
        """A name that is not spelt out, such as a card's that a pattern makes, is no use of it."""
        if use.span.source.text[use.span.start : use.span.end] == name:
            self.uses.append(use)

    def field(self, symbol: Symbol, key: str) -> str:
        """The text under a key of the symbol's declaration."""
        nodes = (values_of(each.node).get(key) for each in self.declarations.get(symbol, ()))
        return next((node.value.strip() for node in nodes if isinstance(node, Text)), "")

    def types(self, span: Span | None) -> list[Type]:
        """The types that an expression or a binding has. What starts as `none` is checked again, wider."""
        found = list(dict.fromkeys(each.type for each in self.seen.get(span, ()))) if span else []
        return [each for each in found if each.kind is not Kind.NOTHING] or found

    def reads(self, span: Span) -> list[Read]:
        return [each for each in self.seen.get(span, ()) if isinstance(each, Read)]

    def check_expectation(self, text: Text) -> None:
        """Gives the expressions of an example's `expect` their types."""
        if self.ruleset is not None:
            with suppress(RulesetError):
                self.ruleset.expression(text, TRUTH)

    def use_at(self, path: str | None, offset: int) -> Use | None:
        """The name that holds this offset, or else one that ends there."""
        near = [
            use for use in self.uses if use.span.path == path and use.span.start <= offset <= use.span.end
        ]
        return min(near, key=lambda use: (use.symbol is None, use.span.end == offset), default=None)


def entries_of(node: Node | None) -> list[tuple[Text, Node]]:
    return (
        [(node.keys[name], value) for name, value in node.values.items()] if isinstance(node, Entries) else []
    )


def texts_of(node: Node | None) -> Iterator[Text]:
    """A scalar, or those of a list and of the lists in it."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Items):
        for item in node.items:
            yield from texts_of(item)


def part_of(text: Text, start: int, end: int) -> Text:
    return Text(text.value[start:end], text.locate(start, end), offsets=text.offsets[start : end + 1])
