"""The names in card lists, card tables, deck lists and the look of cards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from rulesrun import limits
from rulesrun.diagnostics import Span
from rulesrun.editing.names import code
from rulesrun.editing.names.index import Index, Room, Symbol, Use, entries_of, part_of, texts_of
from rulesrun.reader.decoding import decode
from rulesrun.reader.folders import Refused, path_under
from rulesrun.reader.look import FIELD, IMAGE
from rulesrun.reader.nodes import Entries, Node, Text, items_of, values_of
from rulesrun.reader.schema import CARD, CELL_KINDS

_NEXT_CELL = re.compile(r" \| [A-Z]+: |\n|\Z")  # in the rendering of a table's headings


def find_uses(index: Index) -> None:
    rows = list(index.rows())
    for row in rows:
        _row(index, row)
    _headings(index, rows)
    document = index.reading.document
    for part in (*document.libraries, document.root) if document else index.reading.roots.values():
        for deck in values_of(values_of(part).get("decks")).values():
            for name, count in entries_of(deck):
                index.refer(name, "card")
                code.expressions(index, count, {}, code.FIXED)
    _look(index, rows)


def _row(index: Index, row: Node) -> None:
    for key, node in entries_of(row):
        if key.span.source.is_table:  # such a key is placed at its cell
            attribute = index.find(key.value, "attribute")
        else:
            attribute = index.refer(key, "attribute")
        if attribute is not None:
            _value(index, attribute, node)
        elif key.value in ("name", "about", IMAGE):
            for text in texts_of(node):
                _fields(index, text)
        elif key.value == "copies":
            code.expressions(index, node, {}, code.FIXED)
        elif key.value == "sides":
            for side in items_of(node):
                _row(index, side)
        elif key.value == "columns":
            for text in (text for value in values_of(node).values() for text in texts_of(value)):
                index.refer(text, "attribute", words=("name", "about", "copies", "abilities", "in", "none"))
        elif key.value == "skip_rows" or key.value not in CARD.keys:
            continue
        for text in texts_of(node) if attribute is None else ():
            if key.value == "in":
                index.refer(text, "zone")
            elif key.value == "abilities":
                _abilities(index, text)


def _value(index: Index, attribute: Symbol, node: Node) -> None:
    declared = index.declarations[attribute][0].node
    kind = declared.value.lower() if isinstance(declared, Text) else ""
    this = {"this": Symbol("supplied", "this")}
    if kind == "effect":
        code.statements(index, node, this, "cell")
    elif kind in CELL_KINDS:
        code.expressions(index, node, this)
    else:
        for text in texts_of(node):
            if code.WORD.fullmatch(text.value) and not index.find(text.value, *code.FIXED):
                own = [each.name for each in index.meanings.values() if each.owner == attribute.name]
                words = ("true", "false") if kind == "boolean" else ("all", *own)
                index.refer(text, "option", words=words)
            else:
                code.expressions(index, text, {}, code.FIXED)


def _abilities(index: Index, text: Text) -> None:
    listed = code.Code(index, text, code.FIXED)
    for item in listed.parse("items").parts:
        name, *constants = item.parts if item.kind == "call" else (item,)
        index.refer(listed.part(name), "ability")
        listed.walk_all(tuple(constants), {})


def _fields(index: Index, text: Text) -> None:
    for part in code.filled_in(text):
        for word in code.WORD.finditer(part.value):
            index.refer(part_of(part, *word.span()), "attribute")


def _headings(index: Index, rows: list[Entries]) -> None:
    """A heading that `columns` does not map names its attribute, in any case and with any signs."""
    tables = {row.span.source for row in rows if row.span.source.is_table}
    if not tables:
        return
    from rulesrun.reader.tables.columns import plain

    mapped = {plain(heading) for row in rows for heading in values_of(row.values.get("columns"))}
    known = {plain(name): symbol for (kind, name), symbol in index.meanings.items() if kind == "attribute"}
    for table in sorted(tables, key=lambda table: table.path):
        last = table.text.find("\n", table.cells[0][0])
        for start in (start for start, _ in table.cells if start < last):
            end = _NEXT_CELL.search(table.text, start)
            span = Span(table, start, end.start() if end else start)
            symbol = index.find(span.text, "attribute") or known.get(plain(span.text))
            if symbol is not None and plain(span.text) not in mapped:
                index.uses.append(Use(span, symbol, Room()))


def _look(index: Index, rows: list[Entries]) -> None:
    """An icon that has the name of an attribute or a value is its picture, so `:name:` is a use of it."""
    template = template_of(index)
    for found in FIELD.finditer(template.value) if template else ():
        assert template is not None
        index.refer(part_of(template, *found.span(1)), "attribute")
    icons = [key for look in index.sections("look") for key, _ in entries_of(values_of(look).get("icons"))]
    named = [re.escape(key.value) for key in icons if index.refer(key, "attribute", "value")]
    nodes = [*index.reading.roots.values(), *rows, *([template] if template else [])] if named else []
    for text in (text for node in nodes for text in _scalars(node)):
        for found in re.finditer(f":({'|'.join(named)}):", text.value):
            index.refer(part_of(text, *found.span(1)), "attribute", "value")


def template_of(index: Index) -> Text | None:
    """The HTML that lays out the front of a card."""
    document, folder = index.reading.document, index.reading.folder
    front = document and document.look.front
    key = front and path_under(front.start, front.text.value)
    with suppress(Refused):
        if key and (data := folder.get(key, limits.TEMPLATE_BYTES)):
            return Text.loose(decode(data), folder.shown(key))
    return None


def _scalars(node: Node) -> Iterator[Text]:
    if isinstance(node, Text):
        yield node
    else:
        for inner in node.values.values() if isinstance(node, Entries) else node.items:
            yield from _scalars(inner)
