"""A ruleset and its libraries as one."""

from __future__ import annotations

from dataclasses import dataclass

from rulesrun.language.checker.scope import Context, Mistake
from rulesrun.language.expressions.names import duplicate
from rulesrun.reader.nodes import Document, Entries, Node, Text, items_of

_NOUNS = {
    "options": "an option",
    "attributes": "an attribute",
    "zones": "a zone",
    "variables": "a variable",
    "define": "a define",
    "abilities": "an ability",
    "actions": "an action",
    "triggers": "a trigger",
    "phases": "a phase",
    "decks": "a deck",
    "strategies": "a strategy",
    "show": "a figure",
}


@dataclass(frozen=True)
class Entry:
    key: Text
    node: Node
    own: bool  # not from a library

    @property
    def name(self) -> str:
        return self.key.value.partition("(")[0].strip()

    @property
    def fields(self) -> Entries:
        return self.node if isinstance(self.node, Entries) else Entries({}, {}, self.node.span)


def entries_of(node: Node | None, own: bool = True) -> list[Entry]:
    if not isinstance(node, Entries):
        return []
    return [Entry(node.keys[name], value, own) for name, value in node.values.items()]


def text_of(fields: Entries, key: str, default: str = "") -> str:
    node = fields.values.get(key)
    return node.value.strip() if isinstance(node, Text) else default


def word_of(fields: Entries, key: str, words: tuple[str, ...], default: str, context: Context) -> str:
    """The value of a key that takes one of a few words."""
    word = text_of(fields, key, default)
    if word != default and word not in words:
        hint = context.suggest(word, list(words), f"write one of: {', '.join(words)}")
        raise Mistake(fields.values[key].span, "bad-value", f"`{key}` cannot be '{word[:60]}'", hint)
    return word


def named(document: Document, section: str, context: Context) -> list[Entry]:
    """Libraries' entries come first, except that the ruleset's first zone and first phase stay first."""
    merged: dict[str, Entry] = {}
    for part in (*document.libraries, document.root):
        for entry in entries_of(part.values.get(section), part is document.root):
            earlier = merged.get(entry.name)
            if earlier is None or (
                entry.own and not earlier.own and section in ("define", "options", "show")
            ):
                merged[entry.name] = entry
            else:
                context.note(duplicate(entry.name, entry.key.span, _NOUNS[section], earlier.key.span))
    entries = list(merged.values())
    first = next((entry for entry in entries if entry.own), None)
    if section in ("zones", "phases"):
        entries.sort(key=lambda entry: entry is not first)
    return entries


def listed(document: Document, section: str) -> list[Node]:
    parts = (document.root, *document.libraries) if section == "win" else (*document.libraries, document.root)
    return [item for part in parts for item in items_of(part.values.get(section))]


def single(document: Document, key: str) -> Node | None:
    """The ruleset's own, or else that of the last library that has one."""
    parts = (document.root, *reversed(document.libraries))
    return next((part.values[key] for part in parts if key in part.values), None)
