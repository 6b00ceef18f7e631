"""The names that a ruleset declares for all of its rules."""

from __future__ import annotations

import re

from rulesrun.editing.names.index import Declaration, Index, Symbol, entries_of, part_of, texts_of
from rulesrun.language.expressions.names import TRUTHS, is_word
from rulesrun.reader.nodes import Items, Node, Text, values_of

_KINDS = {
    "options": "option",
    "attributes": "attribute",
    "zones": "zone",
    "variables": "variable",
    "define": "define",
    "phases": "phase",
    "actions": "action",
    "triggers": "trigger",
    "strategies": "strategy",
    "decks": "deck",
}
_HEADING_PART = re.compile(r"[^\s(),]+")


def heading(key: Text) -> list[Text]:
    """The name and the parameters in `name(a, b)`."""
    return [part_of(key, *found.span()) for found in _HEADING_PART.finditer(key.value)] or [key]


def declare(index: Index) -> None:
    for section, kind in _KINDS.items():
        for key, node in index.entries(section):
            _add(index, kind, heading(key)[0] if kind == "define" else key, node, key.value)
    for _, phase in index.entries("phases"):
        for key, node in entries_of(values_of(phase).get("actions")):
            _add(index, "action", key, node)
    for key, node in index.entries("abilities"):
        kind = "action" if "during" in values_of(node) else "ability"
        symbol = _add(index, kind, heading(key)[0], node, key.value)
        index.meanings["ability", symbol.name] = symbol
    _values(index)
    _windows(index)
    _cards(index)


def _add(
    index: Index, kind: str, name: Text, node: Node | None, written: str = "", owner: str = ""
) -> Symbol:
    symbol = index.meanings.setdefault((kind, name.value), Symbol(kind, name.value, owner))
    return index.declare(symbol, Declaration(name.span, node, written))


def _values(index: Index) -> None:
    for key, node in index.entries("attributes"):
        listed = values_of(node).get("values", node)
        for word in texts_of(listed) if isinstance(listed, Items) else ():
            if is_word(word.value) and word.value.lower() not in ("true", "false"):
                _add(index, "value", word, None, owner=key.value)
    for key, node in index.entries("options"):
        words = list(texts_of(values_of(node).get("one_of")))
        attributes = {(value := index.find(word.value, "value")) and value.owner for word in words}
        are_printed = len(attributes) == 1 and None not in attributes
        are_truths = all(word.value.lower() in TRUTHS for word in words)
        if not are_printed and not are_truths and all(word.value.isidentifier() for word in words):
            for word in words:
                _add(index, "choice", word, None, owner=key.value)


def _windows(index: Index) -> None:
    for section in ("actions", "abilities"):
        for _, node in index.entries(section):
            for word in texts_of(values_of(node).get("during")):
                if word.value not in ("", "anytime") and not index.find(word.value, "phase"):
                    _add(index, "window", word, None)


def _cards(index: Index) -> None:
    """A name that a pattern makes is declared at the pattern."""
    patterns = {}
    for row in index.rows():
        sides = row.values.get("sides")
        for fields in (row, *(sides.items if isinstance(sides, Items) else ())):
            for name in texts_of(values_of(fields).get("name")):
                if "{" in name.value:
                    patterns[name.span] = fields
                elif name.value:
                    _add(index, "card", name, fields)
    for face in index.rules.faces if index.rules else ():
        if not index.find(face.title, "card"):
            _add(index, "card", Text(face.title, face.span), patterns.get(face.span))
