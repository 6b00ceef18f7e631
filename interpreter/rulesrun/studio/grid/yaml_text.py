"""Where the keys, values and comments of a YAML file stand, and how a value is spelt there.

Offsets are in the reader's tidy source.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from rulesrun.reader.nodes import Entries, Items, Node, Text
from rulesrun.reader.scalars import Written

Plain = str | list["Plain"] | dict[str, "Plain"]

_COLON = re.compile(r"""["']? *:?( *)""")
_ALIAS = re.compile(r"\s*\*[^\s,\]}]+")
_COMMENT = re.compile(r"(?<!\S)#.*")
_NEEDS_NO_QUOTES = re.compile(r"-?\w[\w .+*/()'!<>=;%-]*")


class Pair(NamedTuple):
    """A key with its value, quotes included."""

    start: int
    colon: int  # just after it
    end: int


def pairs_of(row: Entries) -> dict[str, Pair]:
    """Those that are written in the mapping itself, which those that `<<` brings in are not."""
    text, pairs = row.span.source.text, {}
    for name, key in sorted(row.keys.items(), key=lambda each: each[1].span.start):
        if key.span.start >= row.span.start and (colon := _COLON.match(text, key.span.end)):
            alias = _ALIAS.match(text, colon.end())
            start = key.span.start - (text[key.span.end : key.span.end + 1] in ("'", '"'))
            end = alias.end() if alias else max(colon.start(1), end_of(row.values[name]))
            pairs[name] = Pair(start, colon.start(1), end)
    return pairs


def end_of(node: Node) -> int:
    """With a closing quote, which a span leaves out."""
    text = node.span.source.text
    if isinstance(node, Text):
        style = node.style if isinstance(node, Written) and node.value else ""
        return text.index(style, node.span.end) + 1 if style in ("'", '"') else node.span.end
    if is_flow(node):
        return node.span.end
    if isinstance(node, Entries):
        return max((pair.end for pair in pairs_of(node).values()), default=node.span.end)
    return max(map(end_of, node.items))


def is_flow(node: Items | Entries) -> bool:
    return bool(re.compile(r"(?:&\S+\s+)?[\[{]").match(node.span.source.text, node.span.start))


def scalars_of(node: Node) -> Iterator[Text]:
    """Keys too. Those of an alias come once for each use."""
    if isinstance(node, Text):
        yield node
    else:
        for inner in node.items if isinstance(node, Items) else (*node.keys.values(), *node.values.values()):
            yield from scalars_of(inner)


def comments_of(root: Node) -> list[re.Match[str]]:
    """A `#` in a scalar starts none."""
    letters = list(root.span.source.text)
    for each in scalars_of(root):
        letters[each.span.start : each.span.end] = "x" * (each.span.end - each.span.start)
    return list(_COMMENT.finditer("".join(letters)))


def plain(node: Node) -> Plain:
    if isinstance(node, Text):
        return node.value.strip()
    if isinstance(node, Items):
        return [plain(item) for item in node.items]
    return {name: plain(value) for name, value in node.values.items()}


def spelt(value: Plain) -> str:
    """On one line, in a form that is right inside brackets too."""
    if isinstance(value, list):
        return f"[{', '.join(map(spelt, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{spelt(key)}: {spelt(inner)}" for key, inner in value.items()) + "}"
    is_bare = _NEEDS_NO_QUOTES.fullmatch(value) and value.count("(") == value.count(")")
    return value if is_bare else json.dumps(value, ensure_ascii=False)
