"""What a `from` row says about how its table is to be read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rulesrun.diagnostics import did_you_mean
from rulesrun.reader import schema
from rulesrun.reader.decoding import is_encoding
from rulesrun.reader.look import IMAGE
from rulesrun.reader.nodes import Entries, Node, Text, items_of
from rulesrun.reader.problems import Problems
from rulesrun.text import quoted

SET_ASIDE = "none"
CARD_KEYS = tuple(key for key in schema.CARD.keys if key not in (*schema.TABLE_KEYS, "sides", IMAGE))


@dataclass(frozen=True)
class TableSource:
    attributes: Mapping[str, Node]  # the ruleset's, as declared
    sheet: str | None
    encoding: str | None
    columns: tuple[tuple[Text, str], ...]  # a heading, and the key that it gives or SET_ASIDE
    skipped: tuple[Text, ...]
    shared: Entries  # the row's other keys, which fill in what the table leaves blank


def source_of(row: Entries, attributes: Mapping[str, Node], problems: Problems) -> TableSource | None:
    """None if the row is at fault. An attribute hides a key of its name, but for `from` and `sheet`."""
    own = {
        key: node
        for key, node in row.values.items()
        if key in ("from", "sheet")
        or (key == "columns" and isinstance(node, Entries))
        or (key in schema.TABLE_KEYS and key not in attributes)
    }
    shared = [key for key in row.values if key not in own]
    for key in shared:
        if key not in attributes and key not in schema.CARD.keys:
            hint = did_you_mean(key, [*attributes, *schema.CARD.keys])
            problems.add(row.keys[key].span, "unknown-key", f"a card has no key {quoted(key)}", hint)
            return None
    before = len(problems)
    sheet = own.get("sheet")
    source = TableSource(
        attributes,
        sheet.value if isinstance(sheet, Text) else None,
        _encoding(own.get("encoding"), problems),
        _columns(own.get("columns"), attributes, problems),
        tuple(each for each in items_of(own.get("skip_rows")) if isinstance(each, Text)),
        Entries({key: row.values[key] for key in shared}, {key: row.keys[key] for key in shared}, row.span),
    )
    return source if len(problems) == before else None


def _encoding(node: Node | None, problems: Problems) -> str | None:
    if isinstance(node, Text) and is_encoding(node.value):
        return node.value
    if node is not None:
        hint = "write one such as cp1250 (Central European), cp1251 (Cyrillic), cp932 (Japanese) or utf-8"
        problems.add(node.span, "bad-encoding", f"no encoding is called {quoted(node.span.text)}", hint)
    return None


def _columns(
    node: Node | None, attributes: Mapping[str, Node], problems: Problems
) -> tuple[tuple[Text, str], ...]:
    if not isinstance(node, Entries):
        if node is not None:
            hint = "write 'columns: {Title: name, Notes: none}'"
            problems.add(node.span, "wrong-shape", "'columns' holds 'heading: key' pairs", hint)
        return ()
    known = [*attributes, *CARD_KEYS, IMAGE, SET_ASIDE]
    pairs = []
    for heading, key in node.values.items():
        assert isinstance(key, Text)
        if key.value not in known:
            hint = did_you_mean(key.value, known) or "add it under `attributes`, or write none"
            if heading in known:
                hint = f"the table's heading comes first: '{key.value}: {heading}'"
            problems.add(key.span, "unknown-key", f"a card has no key {quoted(key.value)}", hint)
        pairs.append((node.keys[heading], key.value))
    return tuple(pairs)
