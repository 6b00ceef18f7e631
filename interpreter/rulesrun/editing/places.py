"""Between the reader's spans and offsets in a file as its author has it.

The reader tidies line ends, blanks and accents, and reads a card table from a rendering of its cells.
"""

from __future__ import annotations

import bisect
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from rulesrun.diagnostics import Source, Span
from rulesrun.reader.decoding import tidy

_LINE_END = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_CELL = re.compile(r"row (\d+), column ([A-Z]+)")


@dataclass(frozen=True)
class Place:
    """The characters `start` to `end` (not included) of `text`, which is the file at `path`.

    A workbook has no text, so only `cell` tells where a place in one is.
    """

    path: Path
    text: str = field(repr=False)
    start: int
    end: int
    cell: str = ""  # in a card table, such as "row 3, column B (cost)"
    table: int = 0  # its `table_mark`, which tells the sheets of a workbook apart

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @property
    def line(self) -> int:
        """From 1."""
        return bisect.bisect_right(_line_starts(self.text), self.start)


def place_of(span: Span, path: Path, text: str) -> Place:
    if not span.source.is_table:
        return Place(path, text, _offset(span.source, span.start, text), _offset(span.source, span.end, text))
    if found := _in_cell(span, text):
        return Place(path, text, *found, span.source.cell_at(span.start), table_mark(span.source))
    starts = _line_starts(text)
    start = starts[min(span.line, len(starts)) - 1]
    cell = span.source.cell_at(span.start) or f"row {span.line}"
    return Place(path, text, start, start, cell, table_mark(span.source))


def table_mark(table: Source) -> int:
    return zlib.crc32(table.text.encode(errors="surrogatepass"))


def tidy_offset(text: str, offset: int) -> int:
    """Where an offset in `text` is in the source that the reader makes of it."""
    *above, before = tidy(text[:offset]).split("\n")
    line = tidy(_LINE_END.split(text[offset:], maxsplit=1)[0])
    width = min(len(before), len((before + line).rstrip(" \t")))
    return sum(len(each.rstrip(" \t")) + 1 for each in above) + width


@lru_cache(maxsize=8)
def _line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in _LINE_END.finditer(text))]


def _offset(source: Source, offset: int, text: str) -> int:
    tidied, starts = _line_starts(source.text), _line_starts(text)
    number = bisect.bisect_right(tidied, offset) - 1
    if number >= len(starts):
        return len(text)
    end = _LINE_END.search(text, starts[number])
    line = text[starts[number] : end.start() if end else len(text)]
    return starts[number] + _longest_start(line, offset - tidied[number], tidy)


def _longest_start(written: str, length: int, read: Callable[[str], str]) -> int:
    """How much of `written` is read as its first `length` characters."""
    if read(written) == written:
        return min(length, len(written))
    return bisect.bisect_right(range(len(written) + 1), length, key=lambda n: len(read(written[:n]))) - 1


def _in_cell(span: Span, text: str) -> tuple[int, int] | None:
    """The table's delimiter is the one that puts the same words in the same cell."""
    from rulesrun.reader.tables.sheets import DELIMITERS

    after = bisect.bisect_right(span.source.cells, span.start, key=lambda cell: cell[0])
    if not after or not (named := _CELL.match(span.source.cells[after - 1][1])):
        return None
    first = span.source.cells[after - 1][0]
    for delimiter in DELIMITERS:
        start, end, is_quoted = _cells(text, delimiter).get((int(named[1]), named[2]), (0, 0, False))
        cell, read = text[start:end], _read_quoted if is_quoted else _read_plain
        if cell and read(cell).startswith(span.source.text[first : span.end]):
            return (
                start + _longest_start(cell, span.start - first, read),
                start + _longest_start(cell, span.end - first, read),
            )
    return None


def _read_plain(cell: str) -> str:
    return tidy(cell).lstrip().replace("\n", " ")


def _read_quoted(cell: str) -> str:
    return _read_plain(cell).replace('""', '"')


@lru_cache(maxsize=8)
def _cells(text: str, delimiter: str) -> dict[tuple[int, str], tuple[int, int, bool]]:
    """By row and column letter: where the cell is, and whether it is in quotes."""
    from rulesrun.reader.tables.fields import lines_of
    from rulesrun.reader.tables.grid import letter

    rows = enumerate(lines_of(text, delimiter), 1)
    return {(row, letter(column)): cell for row, line in rows for column, cell in enumerate(line.fields)}
