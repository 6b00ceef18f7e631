"""A ruleset as it was written: text, lists and mappings that know where they stand."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rulesrun.diagnostics import Diagnostic, Source, Span, quickly_made

if TYPE_CHECKING:
    from rulesrun.reader.look import Look


@quickly_made
class Text:
    """A scalar. It is always text; its key decides what it means."""

    value: str
    span: Span
    block: bool = False  # written under `|`
    # Where each character of `value` is in the source. Empty if they follow on from `span.start`.
    offsets: tuple[int, ...] = field(default=(), repr=False)

    @staticmethod
    def loose(value: str, path: str) -> Text:
        """Text that came from no file, such as an argument."""
        return Text(value, Span(Source(path, value), 0, len(value)))

    def locate(self, start: int, end: int) -> Span:
        """The span of `value[start:end]`."""
        if not self.offsets:
            return Span(self.span.source, self.span.start + start, self.span.start + end)
        last = len(self.offsets) - 1
        first = self.offsets[start] if start <= last else self.offsets[last] + 1
        return Span(self.span.source, first, max(first, self.offsets[min(max(end - 1, 0), last)] + 1))


@quickly_made
class Items:
    items: tuple[Node, ...]
    span: Span


@quickly_made
class Entries:
    """A mapping, in file order. `keys` gives each key as it was written."""

    values: Mapping[str, Node]
    keys: Mapping[str, Text]
    span: Span


Node = Text | Items | Entries


@dataclass(frozen=True)
class Document:
    """A ruleset whose keys and shapes fit the schema.

    Each `- from: TABLE` under `cards` has been replaced by that table's rows, and each deck's `from` by
    its list. `look` and the cards' images are not among its keys, and their files are not among its `files`.
    """

    root: Entries
    libraries: tuple[Entries, ...]  # what `use` brings in: each once, and after those that it uses
    main: str  # the ruleset's own key in `files`
    files: Mapping[str, bytes]  # every file read, so that a saved game can carry them
    doubts: tuple[Diagnostic, ...]  # what was read, though perhaps not as its author meant it
    look: Look

    @property
    def misreadings(self) -> list[Diagnostic]:
        """The doubts that every command tells of, since the cards may not be the ones that were meant."""
        return [each for each in self.doubts if each.code != "unread-column"]


def items_of(node: Node | None) -> tuple[Node, ...]:
    """The things under a key that takes one or a list of them."""
    return () if node is None else node.items if isinstance(node, Items) else (node,)


def values_of(node: Node | None) -> Mapping[str, Node]:
    """The values of a mapping by their keys, and none for anything else."""
    return node.values if isinstance(node, Entries) else {}
