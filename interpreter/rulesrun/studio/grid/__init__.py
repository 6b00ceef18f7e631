"""Answers the studio's grid of cards. It writes no file: an edit gives the file before and after."""

from __future__ import annotations

from pathlib import Path

from rulesrun import limits
from rulesrun.diagnostics import UsageError
from rulesrun.reader.decoding import UNREADABLE
from rulesrun.studio.drafting import Work, extent
from rulesrun.studio.folder import version_of
from rulesrun.studio.grid.finding import sheets_in, why_none
from rulesrun.studio.grid.sheet import CannotEdit, Changes, Row, Sheet
from rulesrun.studio.message import Message, encoded
from rulesrun.text import quoted

_WIDEST = 200  # columns


def answer(folder: Path, action: str, sent: object) -> object:
    if action not in ("read", "set", "insert", "remove"):
        raise UsageError(f"the grid has no action {quoted(action)}")
    message = Message(sent)
    work = Work(folder, message)
    reading = work.reading()
    sheets = sheets_in(reading)
    if action == "read":
        return {"sheets": [_shown(work, each) for each in sheets], "whyNone": why_none(reading)}
    wanted = message.text("sheet"), message.text("version")
    sheet = next((each for each in sheets if (_id(work, each), version_of(each.file.data)) == wanted), None)
    if sheet is None:
        raise CannotEdit("the file changed before that edit could be made; this is how it is now")
    if sheet.read_only:
        raise CannotEdit(sheet.read_only)
    data = _set(sheet, message) if action == "set" else _moved(sheet, action, message)
    if len(data) > limits.FILE_BYTES:
        raise CannotEdit(f"the file would be more than {limits.FILE_BYTES:,} bytes long")
    forms = {"before": _content(sheet, sheet.file.data), "after": _content(sheet, data)}
    return {"file": work.name(sheet.file.path), **forms}


def _id(work: Work, sheet: Sheet) -> str:
    return f"{work.name(sheet.file.path)}:{sheet.title}"


def _content(sheet: Sheet, data: bytes) -> dict[str, str | None]:
    """The page holds a UTF-8 file as text, and may have it open in the editor."""
    if sheet.is_text:
        return {"text": data.decode()}
    return {"base64": encoded(data), "version": version_of(data)}


def _shown(work: Work, sheet: Sheet) -> dict[str, object]:
    return {
        "id": _id(work, sheet),
        "title": sheet.title,
        "file": work.name(sheet.file.path),
        "version": version_of(sheet.file.data),
        "readOnly": sheet.read_only,
        "fixedRows": sheet.fixed_rows,
        "letters": sheet.letters,
        "table": sheet.mark,
        "rows": [_row(row) for row in sheet.rows],
    }


def _row(row: Row) -> dict[str, object]:
    cells = list(enumerate(row.cells))
    return {
        "number": row.number,
        "isCard": row.is_card,
        "cells": [cell.text for cell in row.cells],
        "locks": {str(column): cell.lock for column, cell in cells if cell.lock},
        "extent": row.place and extent(row.place),
        "extents": {str(column): extent(cell.place) for column, cell in cells if cell.place},
    }


def _set(sheet: Sheet, message: Message) -> bytes:
    """Every cell is changed, or none is."""
    changes: Changes = {}
    for each in map(Message, message.listed("cells", dict)):
        row, column, text = each.required("row", int), each.required("column", int), each.text("text")
        if not (0 <= row <= limits.TABLE_ROWS and 0 <= column < _WIDEST):
            raise CannotEdit(f"the grid ends at {limits.TABLE_ROWS:,} rows and {_WIDEST} columns")
        cell, text = sheet.cell(row, column), text.replace("\r\n", "\n").replace("\r", "\n").strip()
        if text == cell.text:
            continue
        if cell.lock:
            raise CannotEdit(f"{sheet.name_of(row, column)} is read-only: {cell.lock}")
        if found := UNREADABLE.search(text):
            raise CannotEdit(f"a cell cannot hold the character U+{ord(found[0]):04X}")
        changes[row, column] = text
    return sheet.with_cells(changes) if changes else sheet.file.data


def _moved(sheet: Sheet, action: str, message: Message) -> bytes:
    first = message.required("row", int)
    last = first if action == "insert" else message.required("last", int)
    if not 0 < first <= last < len(sheet.rows) - 1:
        raise CannotEdit("choose a row of cards first")
    if sheet.fixed_rows:
        raise CannotEdit(sheet.fixed_rows)
    return sheet.with_row(first) if action == "insert" else sheet.without_rows(range(first, last + 1))
