"""Where each cell of a .csv or .tsv file is in its text, which `csv` does not tell."""

from __future__ import annotations

import re
from typing import NamedTuple

_ENDS = "\r\n\x85\u2028\u2029"


class Field(NamedTuple):
    """The characters of a cell, without the quotes round them."""

    start: int
    end: int
    is_quoted: bool


class Line(NamedTuple):
    """A row, which takes several lines if a quoted cell does."""

    fields: list[Field]
    start: int
    end: int
    ending: str  # its line end, which the last row may lack


def lines_of(text: str, delimiter: str) -> list[Line]:
    """Every row, blank ones too, of a text as it was saved."""
    sign = re.escape(delimiter)
    cell = re.compile(rf'(?: *+"((?:[^"]|"")*+)" *+|([^{sign}{_ENDS}]*+))(?:({sign})|(\r\n|[{_ENDS}]|\Z))')
    lines: list[Line] = []
    fields: list[Field] = []
    start = int(text.startswith("\ufeff"))
    for found in cell.finditer(text, start):
        if start == len(text):
            break
        is_quoted = found[1] is not None
        fields.append(Field(*found.span(1 if is_quoted else 2), is_quoted))
        if not found[3]:
            lines.append(Line(fields, start, found.start(4), found[4]))
            fields, start = [], found.end()
    return lines
