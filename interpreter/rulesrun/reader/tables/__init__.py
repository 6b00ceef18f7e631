"""A card table as the rows that could have been written under `cards`."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from rulesrun.diagnostics import Source, Span, did_you_mean
from rulesrun.reader.decoding import decode, is_legacy
from rulesrun.reader.nodes import Entries
from rulesrun.reader.problems import Problems
from rulesrun.reader.tables import sheets
from rulesrun.reader.tables.columns import header_row, read_columns
from rulesrun.reader.tables.grid import Grid
from rulesrun.reader.tables.rows import cards, doubt_encoding
from rulesrun.reader.tables.sheets import BadTable, Rows
from rulesrun.reader.tables.source import TableSource
from rulesrun.text import quoted


def card_rows(data: bytes, path: str, source: TableSource, problems: Problems) -> list[Entries]:
    try:
        grid = grid_in(data, path, source, problems)
        columns = read_columns(grid, source)
        if not is_workbook(data, path) and source.encoding is None and is_legacy(data):
            doubt_encoding(grid, columns)
        return cards(grid, columns, source)
    except BadTable as bad:
        lines = Source(path, "\n" * (bad.row - 1), is_table=True)
        problems.add(Span(lines, bad.row - 1, bad.row - 1), bad.code, bad.message, bad.hint)
        return []


def grid_in(data: bytes, path: str, source: TableSource, problems: Problems) -> Grid:
    """The cells under the header. Raises BadTable if it cannot be read."""
    if is_workbook(data, path):
        found = sheets.workbook(data)
        rows = found.get(sheet_of(found, source), {})
    else:
        text = decode(data, source.encoding)
        rows = dict(sheets.delimited(text, delimiter_of(text, source)))
    top = header_row(rows.items(), source)
    if top is None:
        hint = "put a row of headings above the cards; or beside 'from', say which holds the names:"
        raise BadTable("no row has the heading 'name'", f"{hint} 'columns: {{HEADING: name}}'")
    return Grid(path, rows, top[0], problems)


def is_workbook(data: bytes, path: str) -> bool:
    return sheets.is_workbook(data) or path.lower().endswith(".xlsx")


def delimiter_of(text: str, source: TableSource) -> str:
    """Whichever gives the widest header."""

    def fit(delimiter: str) -> tuple[bool, int]:
        with suppress(BadTable):
            if header := header_row(sheets.delimited(text, delimiter), source):
                return True, len(header[1])
        return False, 0

    return max(sheets.DELIMITERS, key=fit)


def sheet_of(found: Mapping[str, Rows], source: TableSource) -> str:
    """The name of the sheet that holds the cards, or "" if none does."""
    if wanted := source.sheet:
        if wanted not in found:
            hint = did_you_mean(wanted, found) or f"its sheets are {', '.join(map(quoted, found))}"
            raise BadTable(f"the workbook has no sheet {quoted(wanted)}", hint)
        return wanted
    # A sheet with a true 'name' column comes before one that only has a "Title" somewhere.
    for synonyms in (False, True):
        names = [name for name, rows in found.items() if header_row(rows.items(), source, synonyms)]
        if len(names) > 1:
            message = f"the sheets {quoted(names[0])} and {quoted(names[1])} both have a 'name' column"
            raise BadTable(message, f"say which beside 'from', as in 'sheet: {names[0]}'")
        if names:
            return names[0]
    return ""
