"""Refuses more code than can be parsed in a moment, before any of it is."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesrun import limits
from rulesrun.language.checker.scope import Mistake
from rulesrun.language.libraries import entries_of
from rulesrun.reader.nodes import Document, Entries, Items, Node, Text

_WORD = re.compile(r"\w+|[^\w\s]")
_FOR_PEOPLE = ("about", "why_not", "name", "assumptions")
_AUTHORS_KEYS = ("define", "choose", "variables", "options", "attributes", "show")  # where those may be code


def require_readable(document: Document) -> None:
    """Equal texts are parsed once, so they count once."""
    parts = (*document.libraries, document.root)
    defines = [entry for part in parts for entry in entries_of(part.values.get("define"))]
    if len(defines) > limits.DEFINE_USES:
        message = f"there are more than {limits.DEFINE_USES:,} defines"
        raise Mistake(
            defines[limits.DEFINE_USES].key.span, "limit", message, "make like ones into one, with parameters"
        )
    texts = {text.value: text for part in parts for text in _code(part, "")}
    if sum(map(len, texts)) <= limits.CODE_WORDS:
        return
    words = 0
    for value, text in texts.items():
        words += len(_WORD.findall(value))
        if words > limits.CODE_WORDS:
            message = f"by here, the rules have more than {limits.CODE_WORDS:,} words and signs"
            hint = "say what is repeated once, under `define` or as an ability with parameters"
            raise Mistake(text.locate(0, 1), "limit", message, hint)


def _code(node: Node, under: str) -> Iterator[Text]:
    if isinstance(node, Entries):
        for key, value in node.values.items():
            if key not in _FOR_PEOPLE or under in _AUTHORS_KEYS:
                yield from _code(value, key)
    elif isinstance(node, Items):
        for item in node.items:
            yield from _code(item, under)
    else:
        yield node
