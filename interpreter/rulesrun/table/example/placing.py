"""Where a new example goes in a ruleset's text."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rulesrun.diagnostics import Span
from rulesrun.engine.examples.writing import as_yaml
from rulesrun.reader import Entries
from rulesrun.reader.nodes import items_of

_LINE_END = re.compile("\r\n|[\n\r\x85\u2028\u2029]")  # all that the reader takes for one
_DASH = re.compile(r"( *)-(?: |$)")
_DOCUMENT_END = re.compile(r"(?:---|\.\.\.)(?: |$)")


@dataclass(frozen=True)
class Insertion:
    """`text` goes in at the offset `start`, and nothing else changes."""

    start: int
    text: str
    name: str  # of the example
    line: int  # on which it starts in the new text

    def applied(self, to: str) -> str:
        return to[: self.start] + self.text + to[self.start :]


def insertion(text: str, root: Entries, example: Mapping[str, Any]) -> Insertion:
    """After the last example. `root` was read from `text`, and has its lines but not always its columns."""
    tidy, examples = root.span.source.text, root.values.get("examples")
    items = items_of(examples)
    in_line = json.dumps(example, ensure_ascii=False)
    if examples is not None and tidy.startswith("[", examples.span.start):
        at = items[-1].span.end - 1 if items else examples.span.start
        return _in_brackets(text, Span(root.span.source, at, at + 1), ", " * bool(items) + in_line, example)
    if tidy[root.span.start] == "{":
        opening = Span(root.span.source, root.span.start, root.span.start + 1)
        return _in_brackets(text, opening, f'"examples": [{in_line}], ', example)

    lines, margin = tidy.split("\n"), root.span.column - 1
    first = (root.keys["examples"] if examples is not None else root).span.line
    later = [key.span.line for key in root.keys.values() if key.span.line > first and examples is not None]
    ends = [number for number, line in enumerate(lines, 1) if number > first and _DOCUMENT_END.match(line)]
    section = lines[first - 1 : min([*later, *ends, len(lines) + 1]) - 1]
    # A comment in the margin after the last example is about what follows.
    while examples is not None and (not section[-1].strip() or section[-1].startswith("#", margin)):
        section.pop()
    while not section[-1].strip():
        section.pop()
    if examples is None:
        lead, indent = f"\n{' ' * margin}examples:\n", margin + 2
    else:
        lead = "\n" * bool(items)
        indent = next((len(dash[1]) for dash in map(_DASH.match, section) if dash), margin + 2)
    return _after_line(text, first - 1 + len(section), lead, as_yaml(example, indent), example)


def _after_line(text: str, line: int, lead: str, block: str, example: Mapping[str, Any]) -> Insertion:
    ends = list(_LINE_END.finditer(text))
    start, newline = (ends[line - 1].end(), "") if line <= len(ends) else (len(text), "\n")
    added = (newline + lead + block).replace("\n", ends[0][0] if ends else "\n")
    return Insertion(start, added, example["name"], line + 1 + lead.count("\n"))


def _in_brackets(text: str, bracket: Span, added: str, example: Mapping[str, Any]) -> Insertion:
    """Just after this bracket, which is found again by counting those like it."""
    char = bracket.source.text[bracket.start]
    places = [at for at, each in enumerate(text) if each == char]
    return Insertion(
        places[bracket.source.text.count(char, 0, bracket.start)] + 1, added, example["name"], bracket.line
    )
