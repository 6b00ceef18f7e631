"""A table's rows as cards, and its cells as the values that YAML would have given."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence

from rulesrun.reader.decoding import UNREADABLE, WORD_WITH_ACCENT, unreadable
from rulesrun.reader.look import IMAGE
from rulesrun.reader.nodes import Entries, Items, Node, Text
from rulesrun.reader.scalars import TRUTHS, respelt
from rulesrun.reader.schema import CELL_KINDS
from rulesrun.reader.tables.columns import Columns, plain
from rulesrun.reader.tables.grid import Grid
from rulesrun.reader.tables.odd_rows import how_to_skip, report_odd_rows, unskipped
from rulesrun.reader.tables.sheets import BadTable, Unusable
from rulesrun.reader.tables.source import TableSource
from rulesrun.text import quoted

_WHOLE = re.compile(r"\+?(-?\d++)(?:[.,]00?)?")  # 1.000 may mean a thousand
# Fractions, grouped thousands, exponents, and an accountant's (1) for -1.
_NOT_WHOLE = re.compile(r"[-+]?\d*+(?:[., ]\d++)++|[-+]?[\d.]++[eE][-+]?\d++|\(\d++\)")
_LIST_ITEM = re.compile(r"(?:[^,;\n()]|\([^()]*+\)|[()])++")
_OTHER_ENCODING = "say which beside 'from', as in `encoding: cp1251`, or save the table as UTF-8"


def cards(grid: Grid, columns: Columns, source: TableSource) -> list[Entries]:
    if not grid.rows:
        raise BadTable("the table has no cards under its headings", row=grid.top)
    if "name" not in columns:
        raise BadTable("no column gives the cards' names", "map one to 'name' in `columns`", grid.top)
    # Art changes no rule, so its column neither makes a row a card nor stops a game.
    art = [] if IMAGE in source.attributes else columns.get(IMAGE, [])
    columns = {key: some for key, some in columns.items() if some is not art}
    found = {}
    for number in unskipped(grid, columns["name"][0], source):
        if card := _card(grid, number, columns, source):
            found[number] = _with_image(card, grid, number, art[0]) if art else card
    report_odd_rows(grid, list(found), columns, source)
    return list(found.values())


def _with_image(card: Entries, grid: Grid, number: int, column: int) -> Entries:
    if not grid.cell(number, column):
        return card
    cell = grid.text(number, column)
    return Entries({**card.values, IMAGE: cell}, {**card.keys, IMAGE: Text(IMAGE, cell.span)}, card.span)


def doubt_encoding(grid: Grid, columns: Columns) -> None:
    """Shows the first word that another encoding than Windows-1252 would have given other letters."""
    read = sorted(column for some in columns.values() for column in some)
    for number in grid.rows:
        for column in read:
            if word := WORD_WITH_ACCENT.search(grid.cell(number, column)):
                message = f"the table is not UTF-8, and read as Windows-1252 it has {quoted(word[0])}"
                hint = "if that is right, write `encoding: cp1252`. If it is in another encoding,\n"
                span = grid.text(number, column).locate(*word.span())
                grid.problems.doubt(span, "unstated-encoding", message, hint + _OTHER_ENCODING)
                return


def _card(grid: Grid, number: int, columns: Columns, source: TableSource) -> Entries | None:
    row = grid.rows[number]
    for column in range(len(grid.headings), len(row)):
        if row[column]:
            hint = "give the column a heading; in a .csv file, put quotes round text that has a comma"
            grid.fault(number, column, "is past the last heading", hint)
            return None
    filled = {key: own for key, some in columns.items() if (own := _filled(grid, number, key, some))}
    if not filled or (row[0].startswith(("# ", "```")) and len(filled) == 1):
        return None
    if "name" not in filled:
        first = grid.text(number, min(map(min, filled.values())))
        skip = how_to_skip(first.value if first.value[0].isalpha() else f"row {number}")
        message = f"{grid.place(number, columns['name'][0])} is empty"
        hint = f"name the card; or if it is no card, delete the row or {skip}"
        if filled.keys() == {"about"} and not _is_own(grid, filled["about"][0]):
            grid.problems.doubt(first.span, "odd-row", f"{message}, so its text is on no card", hint)
        else:
            grid.problems.add(first.span, "bad-table", message, hint)
        return None
    values = {key: _value(grid, key, number, some, source) for key, some in filled.items()}
    keys = {key: Text(key, grid.text(number, some[0]).span) for key, some in filled.items()}
    return Entries({**source.shared.values, **values}, {**source.shared.keys, **keys}, keys["name"].span)


def _is_own(grid: Grid, column: int) -> bool:
    """Whether a column of text is headed `about`. Under another heading, a flaw in it stops no game."""
    return plain(grid.headings[column]) == "about"


def _filled(grid: Grid, number: int, key: str, columns: Sequence[int]) -> list[int]:
    """Those of `columns` that give this row a value."""
    filled = []
    for column in columns:
        cell = grid.cell(number, column)
        if isinstance(cell, Unusable):
            problem, _, hint = cell.why.partition("; ")
            code, message = "bad-table", f"{grid.place(number, column)}: {quoted(cell)} {problem}"
        elif found := UNREADABLE.search(cell):
            hint = f"if the table is in another encoding, {_OTHER_ENCODING}"
            code, message = "bad-encoding", f"{grid.place(number, column)}: {unreadable(found[0])}"
        else:
            filled += [column] if cell else []
            continue
        span = grid.text(number, column).span
        if key == "about" and not _is_own(grid, column):
            grid.problems.doubt(span, code, message, hint)
        else:
            grid.problems.add(span, code, message, hint)
            filled.append(column)
    return filled


def _value(grid: Grid, key: str, number: int, columns: Sequence[int], source: TableSource) -> Node:
    text = grid.text(number, columns[0])
    cell = text.value
    if key == "about":
        return respelt(text, "\n".join(grid.cell(number, column) for column in columns))
    if key == "name":
        return respelt(text, re.sub(r"^(\d++)\.0$", r"\1", " ".join(cell.split())))
    figures = unicodedata.normalize("NFKC", cell[:40]).replace("\u2212", "-") + cell[40:]
    if key == "copies":
        figures = re.sub(r"^\u00d7 ?(?=\d)|(?<=\d) ?[x\u00d7]$", "", figures)
    if whole := _WHOLE.fullmatch(figures):
        text = respelt(text, whole[1])
    elif _NOT_WHOLE.fullmatch(cell):
        hint = "write it in digits alone; for a list, put a space after each comma"
        grid.fault(number, columns[0], "is not a plain whole number", hint)
    declared = source.attributes.get(key)
    kind = declared.value.lower() if isinstance(declared, Text) else ""
    if kind in ("boolean", "condition"):
        text = respelt(text, TRUTHS.get(text.value.lower(), text.value))
    if key in ("copies", "in") or kind in CELL_KINDS:
        return text
    items = split_list(text)
    return items if key == "abilities" or len(items.items) > 1 or cell[0] == "[" else text


def split_list(text: Text) -> Items:
    """`a, f(b, c)`, with or without [ ] round it."""
    bracketed = text.value.startswith("[") and text.value.endswith("]")
    items = []
    for part in _LIST_ITEM.finditer(text.value, bracketed, len(text.value) - bracketed):
        if value := part[0].strip():
            start = part.start() + part[0].index(value)
            items.append(Text(value, text.locate(start, start + len(value))))
    return Items(tuple(items), text.span)
