"""A .csv, .tsv or .xlsx file as rows of text, knowing nothing of cards."""

from __future__ import annotations

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from rulesrun import limits
from rulesrun.reader.decoding import tidy

# By row number as a spreadsheet shows it, from 1. Blank rows are left out.
Rows = dict[int, list[str]]

DELIMITERS = ",;\t|"
_LAST_ROW = 1_048_576
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")


class BadTable(Exception):
    def __init__(self, message: str, hint: str = "", row: int = 1, code: str = "bad-table") -> None:
        self.message, self.hint, self.row, self.code = message, hint, row, code


class Unusable(str):
    """A workbook's cell that no card can hold. It matters only in a column that is read."""

    why: str

    @staticmethod
    def because(text: object, why: str) -> Unusable:
        cell = Unusable(text)
        cell.why = why
        return cell


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def delimited(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not blank, with its number."""
    # Strict, or a quote left open would swallow the rows below. That makes blanks after a quote an error too.
    text = re.sub(f'" ++(?=[{re.escape(delimiter)}\n]|$)', '"', text)
    number = cells = 0
    try:
        records = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
        for number, record in enumerate(records, 1):
            cells += max(1, len(record))
            _check_size(cells, number)
            if any(row := [cell.strip() for cell in record]):
                yield number, row
    except csv.Error:
        hint = 'close the quote at the end of the cell, and write a quote inside it as ""'
        raise BadTable(f"row {number + 1} has a stray quote, or a cell too long", hint, number + 1) from None


def workbook(data: bytes) -> dict[str, Rows]:
    """The sheets that are not hidden, by name, with formulas as their saved results."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns of each style and extension that it skips
            return _sheets(unpack(data))
    except BadTable:
        raise
    except Exception:  # a damaged file makes zipfile and openpyxl raise almost anything
        hint = "save it again as .xlsx, with no password, or as .csv"
        raise BadTable("this is not a workbook that can be read", hint) from None


def unpack(data: bytes) -> dict[str, bytes]:
    """The zip's parts. Its own word on their sizes is not trusted."""
    parts = {}
    room = limits.UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("only these two can be unpacked a little at a time")
            with archive.open(entry) as file:
                part = parts[entry.filename] = file.read(room + 1)
            room -= len(part)
            if room < 0:
                message = f"the workbook unpacks to more than {limits.UNPACKED_BYTES:,} bytes"
                raise BadTable(message, "save the sheet of cards alone, or as .csv", code="too-big")
            if b"<!ENTITY" in part.replace(b"\0", b""):
                raise ValueError("entities can expand without end, and no spreadsheet writes them")
    return parts


def _sheets(parts: dict[str, bytes]) -> dict[str, Rows]:
    from openpyxl import load_workbook

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    # openpyxl gives a cell's formula or its result, never both; and only the two show a result is missing.
    formulas: Any = load_workbook(packed, read_only=True, keep_links=False)
    results: Any = load_workbook(packed, read_only=True, keep_links=False, data_only=True)
    sheets = {}
    cells = 0
    unread = dict(parts)
    for written, saved in zip(formulas.worksheets, results.worksheets, strict=True):
        if written.sheet_state != "visible":
            continue
        xml = unread.pop(written._worksheet_path)  # a part read twice would escape the limit on size
        rows: Rows = {}
        written.reset_dimensions()  # some writers state them wrongly
        saved.reset_dimensions()
        saved_rows = enumerate(saved.iter_rows(), 1)  # read only as far as the last formula
        for number, row in enumerate(islice(written.iter_rows(), _LAST_ROW), 1):
            cells += max(1, len(row))
            _check_size(cells, number)
            shown = row
            if any(cell.data_type == "f" for cell in row):
                shown = next(found for at, found in saved_rows if at == number)
            if any(texts := [_text(cell, result) for cell, result in zip(row, shown, strict=True)]):
                rows[number] = texts
        sheets[tidy(written.title)] = rows
        cells = _fill_merged(rows, xml, cells)
    return sheets


def _text(cell: Any, result: Any) -> str:
    value = result.value
    if value is None:
        if cell.data_type == "f" and result.data_type == "n":
            return Unusable.because("=", "is a formula with no saved result; open the workbook and save it")
        return ""
    if result.data_type == "e":
        return Unusable.because(value, "is a formula's error")
    if result.data_type == "d":
        return Unusable.because(value, "has been turned into a date; format the column as text and retype it")
    return tidy(str(value)).strip()


def _fill_merged(rows: Rows, xml: bytes, cells: int) -> int:
    """Gives a cell that is merged down several rows to each of them. A streamed sheet omits merges."""
    from openpyxl.utils import range_boundaries

    for merged in _MERGED.findall(xml):
        column, first, _, last = (bound or 0 for bound in range_boundaries(merged.decode()))
        if not 0 < column <= len(rows.get(first, ())):
            continue
        for number in range(first + 1, last + 1):
            cells += column
            _check_size(cells, number)
            if row := rows.get(number):
                row += [""] * (column - len(row))
                row[column - 1] = rows[first][column - 1]
    return cells


def _check_size(cells: int, row: int) -> None:
    if cells > limits.TABLE_CELLS:
        message = f"the table has more than {limits.TABLE_CELLS:,} cells, counting blank ones"
        raise BadTable(message, "delete the rows and columns that are not used", row, "too-big")
