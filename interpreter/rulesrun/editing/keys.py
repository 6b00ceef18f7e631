"""Where a file's keys stand in the schema."""

from __future__ import annotations

from collections.abc import Iterator

from rulesrun.reader.nodes import Entries, Items, Node
from rulesrun.reader.shapes import Either, ListOf, Named, Record, Scalar, Shape


def records(node: Node | None, shape: Shape) -> Iterator[tuple[Entries, Record]]:
    """Each mapping under `node` whose keys the schema lists, whether or not it has the right ones."""
    if isinstance(shape, Either):
        is_long = isinstance(node, Items if isinstance(shape.long, ListOf) else Entries)
        yield from records(node, shape.long if is_long else shape.short)
    elif isinstance(shape, ListOf) and isinstance(node, Items):
        for item in node.items:
            yield from records(item, shape.item)
    elif isinstance(shape, Named) and isinstance(node, Entries):
        for value in node.values.values():
            yield from records(value, shape.value)
    elif isinstance(shape, Record) and isinstance(node, Entries):
        yield node, shape
        for name, value in node.values.items():
            if name in shape.keys:
                yield from records(value, shape.keys[name].shape)


def words_for(shape: Shape) -> tuple[str, ...]:
    """The words that the schema offers as a value of this shape."""
    if not isinstance(shape, Scalar):
        return ()
    return ("true", "false") if shape.kind == "truth" else shape.words
