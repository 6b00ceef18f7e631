"""Which cells of a workbook each formula reads.

rulesrun takes a formula's saved result, and cannot work one out. So it must know which results an edit would
make wrong. A formula that is not understood is taken to read every cell.
"""

from __future__ import annotations

import io
import re
import warnings
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import range_boundaries

from rulesrun import limits
from rulesrun.reader.decoding import tidy

_ALL = 2**21  # more rows or columns than a sheet has
_AREA = re.compile(
    r"(?:(?:'((?:[^']|'')+)'|([^'!:]+))!)?([A-Z]{1,3}\d{1,7}(?::[A-Z]{1,3}\d{1,7})?|[A-Z]{1,3}:[A-Z]{1,3}|\d{1,7}:\d{1,7})"
)
_ROAMING = re.compile(r"INDIRECT|OFFSET|ANCHORARRAY|:", re.I)  # functions that read beyond their arguments
# These stretch their last area to the size of the first.
_RESIZING = re.compile(r"(?:SUM|AVERAGE)IF\(", re.I)


class Address(NamedTuple):
    sheet: str
    row: int  # from 1
    column: int  # from 0


class _Area(NamedTuple):
    sheet: str
    rows: range
    columns: range


_Link = Address | _Area | None  # None stands for every cell


class Formulas:
    def __init__(self, data: bytes) -> None:
        """`data` is a workbook that the reader has accepted."""
        self.parts: dict[str, str] = {}  # the name of each sheet's file in the archive
        self.texts: dict[Address, str] = {}
        self._sizes: dict[str, tuple[int, int]] = {}
        self._reads: dict[_Link, list[_Link]] = {}
        self._room = limits.TABLE_CELLS
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # as in the reader
            book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
            for sheet in book.worksheets:
                self._scan(sheet)
        for address, text in self.texts.items():
            self._reads[address] = [self._linked(area) for area in self._areas(text, address.sheet)]

    @property
    def are_understood(self) -> bool:
        return all(None not in links for links in self._reads.values())

    def _scan(self, sheet: Any) -> None:
        """It includes hidden sheets, whose size the reader has not checked."""
        name, rows, columns = tidy(sheet.title), 0, 0
        self.parts[name] = sheet._worksheet_path
        sheet.reset_dimensions()
        for rows, row in enumerate(sheet.iter_rows(), 1):
            columns = max(columns, len(row))
            self._spend(max(1, len(row)))
            for cell in (cell for cell in row if cell.data_type == "f"):
                if isinstance(cell.value, str):
                    self.texts[Address(name, rows, cell.column - 1)] = cell.value
                    continue
                left, top, right, bottom = (bound or 1 for bound in range_boundaries(cell.value.ref))
                self._spend((bottom - top + 1) * (right - left + 1))
                for spot in product(range(top, bottom + 1), range(left - 1, right)):  # an array's results
                    self.texts[Address(name, *spot)] = getattr(cell.value, "text", None) or "=TABLE"
        self._sizes[name] = rows + 1, columns

    def _spend(self, cells: int) -> None:
        self._room -= cells
        if self._room < 0:
            raise ValueError("the workbook has too many cells")

    def _areas(self, formula: str, own: str) -> list[_Area | None]:
        try:
            tokens = Tokenizer(formula).items
        except (TokenizerError, IndexError):
            return [None]
        areas = [self._area(token.value, own) for token in tokens if token.subtype == Token.RANGE]
        known = [area for area in areas if area]
        if known != areas or any(each.type == Token.FUNC and _ROAMING.search(each.value) for each in tokens):
            return [None]
        if known and _RESIZING.search(formula):
            height, width = max(len(area.rows) for area in known), max(len(area.columns) for area in known)
            return [
                self._cut(sheet, rows.start, columns.start, height, width) for sheet, rows, columns in known
            ]
        return areas

    def _area(self, written: str, own: str) -> _Area | None:
        found = _AREA.fullmatch(written.replace("$", ""))
        sheet = tidy((found[1] or "").replace("''", "'") or found[2] or own) if found else ""
        if not found or sheet not in self._sizes:
            return None
        left, top, right, bottom = range_boundaries(found[3])
        top, bottom = sorted((top or 1, bottom or _ALL))
        left, right = sorted((left or 1, right or _ALL))
        return self._cut(sheet, top, left - 1, bottom - top + 1, right - left + 1)

    def _cut(self, sheet: str, row: int, column: int, height: int, width: int) -> _Area:
        first = self._within(Address(sheet, row, column))
        last = self._within(Address(sheet, row + height - 1, column + width - 1))
        return _Area(sheet, range(first.row, last.row + 1), range(first.column, last.column + 1))

    def _within(self, address: Address) -> Address:
        """The row and the column just past a sheet's cells stand for all those beyond."""
        rows, columns = self._sizes[address.sheet]
        return Address(address.sheet, min(address.row, rows), min(address.column, columns))

    def _linked(self, area: _Area | None) -> _Link:
        if area is not None and area not in self._reads:
            if len(area.rows) * len(area.columns) > self._room:
                return None
            self._reads[area] = [Address(area.sheet, *spot) for spot in product(area.rows, area.columns)]
            self._room -= len(self._reads[area])
        return area

    def feeding(self, formulas: Iterable[Address]) -> Callable[[Address], Address | None]:
        """For any cell, one of these formulas that reads it, itself or through others."""
        reached: dict[_Link, Address] = {}
        for formula in formulas:
            waiting = list(self._reads.get(formula, ()))
            while waiting:
                if (link := waiting.pop()) not in reached:
                    reached[link] = formula
                    waiting += self._reads.get(link, ())
        return lambda address: reached.get(self._within(address)) or reached.get(None)

    def made_stale_by(self, edited: Iterable[Address]) -> set[Address]:
        readers: dict[_Link, list[_Link]] = {}
        for reader, links in self._reads.items():
            for link in links:
                readers.setdefault(link, []).append(reader)
        waiting: list[_Link] = [None, *map(self._within, edited)]
        reached: set[_Link] = set()
        while waiting:
            more = readers.pop(waiting.pop(), [])
            reached.update(more)
            waiting += more
        return {link for link in reached if isinstance(link, Address)}
