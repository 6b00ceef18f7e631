"""Where each character of a YAML scalar stands in its file."""

from __future__ import annotations

import re

from rulesrun.diagnostics import Source, Span, quickly_made
from rulesrun.reader.nodes import Text

TRUTHS = {"true": "true", "yes": "true", "on": "true", "false": "false", "no": "false", "off": "false"}

# What gives one character of the value. YAML adds and drops only blanks, so the others pair up in order.
_UNIT = {
    '"': re.compile(r"\\(?:x..|u.{4}|U.{8}|.)|\S", re.DOTALL),
    "'": re.compile(r"''|\S"),
}
_NOT_BLANK = re.compile(r"\S")
_BLANK_ESCAPES = frozenset("tnvfrN_LP \t\n")


@quickly_made
class Written(Text):
    """A scalar as YAML gave it, before its key has said which styles make sense."""

    style: str = ""  # "" if plain, else the quote, `|` or `>`


def scalar(source: Source, value: str, style: str, start: int, end: int) -> Written:
    """`start` and `end` take in the quotes or the `|` line. The span of the result does not."""
    text = source.text
    if not value.strip():
        return Written("", Span(source, start, start), style == "|", style=style)
    if style in ("|", ">"):
        start = text.index("\n", start) + 1
        value = value.strip() if style == ">" else value
    elif style:
        start, end = start + 1, end - 1
    if text[start:end] == value and style != "|":
        return Written(value, Span(source, start, end), style=style)

    units = _UNIT.get(style, _NOT_BLANK).finditer(text, start, end)
    places = (unit for unit in units if not _is_blank_escape(unit[0]))
    offsets: list[int] = []
    after, first = start, None
    for char in _NOT_BLANK.finditer(value):
        place = next(places)
        if char.start() > len(offsets):
            offsets += _blanks(value[len(offsets) : char.start()], text, after, place.start())
        offsets.append(place.start())
        first = place.start() if first is None else first
        after = place.end()
    offsets += _blanks(value[len(offsets) :], text, after, end)
    return Written(value, Span(source, first or start, after), style == "|", tuple(offsets), style)


def _is_blank_escape(unit: str) -> bool:
    if len(unit) < 2 or unit[0] != "\\":
        return False
    return unit[1] in _BLANK_ESCAPES or (len(unit) > 2 and chr(int(unit[2:], 16)).isspace())


def _blanks(blanks: str, text: str, start: int, end: int) -> list[int]:
    """Places for `blanks` in `text[start:end]`: a newline at a newline, an indent against what follows."""
    offsets = []
    at, last_break = start, blanks.rfind("\n")
    for index, char in enumerate(blanks):
        if char == "\n":
            at = max(at, text.find("\n", at, end))
        elif 0 <= last_break < index:
            at = max(at, end - (len(blanks) - index))
        offsets.append(min(at, max(start, end - 1)))
        at += 1
    return offsets


def respelt(text: Text, value: str) -> Text:
    """`text` in its standard spelling, such as `true` for `Yes`, still pointing at what was written."""
    if value == text.value:
        return text
    return Text(value, text.span, offsets=(text.span.start,) * (len(value) - 1) + (text.span.end - 1,))
