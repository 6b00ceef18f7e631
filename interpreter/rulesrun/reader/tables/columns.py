"""Which row holds a table's headings, and which key of a card each column gives."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Mapping
from itertools import islice

from rulesrun.diagnostics import did_you_mean
from rulesrun.reader.look import IMAGE, PICTURE_SUFFIXES
from rulesrun.reader.tables.grid import Grid, letter
from rulesrun.reader.tables.source import CARD_KEYS, SET_ASIDE, TableSource
from rulesrun.text import quoted

Columns = dict[str, list[int]]  # by key. Only `about` may have several

_HEADER_WITHIN = 50  # rows that are not blank
# Each stands for its key only in a table that lacks the key's own column.
_SYNONYMS = {
    **dict.fromkeys(("card_name", "cardname", "card_title", "title", "card"), "name"),
    **dict.fromkeys(("qty", "quantity", "count", "amount", "card_count"), "copies"),
    **dict.fromkeys(("text", "description", "rules", "card_text", "rules_text", "desc"), "about"),
}
_NEAR = {"zone": "in", "copy": "copies"}
_COUNT_WORDS = {"#", "\u2116", "n", "no", "nr", "num", "number", "many", "x", "qty", "quantity", "count"}


def plain(heading: str) -> str:
    """A heading without its case, spaces and signs."""
    return "_".join(re.findall(r"[^\W_]+", heading.casefold())) or heading


def is_name_heading(cell: str) -> bool:
    return plain(cell) == "name" or _SYNONYMS.get(plain(cell)) == "name"


def header_row(
    rows: Iterable[tuple[int, list[str]]], source: TableSource, synonyms: bool = True
) -> tuple[int, list[str]] | None:
    """The first row that heads a column of names.

    A lone "Title" or "Card" may be a caption, so a row with a second known heading is taken before it.
    """
    wanted = {plain(heading.value) for heading, key in source.columns if key == "name"} or {"name"}
    known = {*_SYNONYMS, *map(plain, [*source.attributes, *CARD_KEYS])}
    known |= {plain(heading.value) for heading, _ in source.columns}
    candidates = []
    for number, row in islice(rows, _HEADER_WITHIN):
        headings = set(map(plain, row))
        if headings & wanted:
            return number, row
        if synonyms and any(_SYNONYMS.get(heading) == "name" for heading in headings):
            candidates.append((len(headings & known) < 2, number, row))
    return min(candidates)[1:] if candidates else None


def read_columns(grid: Grid, source: TableSource) -> Columns:
    """By `columns` first, then by the key's own name, then by a usual heading for it."""
    known = {plain(key): key for key in [*source.attributes, *CARD_KEYS]}
    keys = _mapped(grid, source)
    for column, heading in enumerate(grid.headings):
        if key := heading if heading in source.attributes else known.get(plain(heading)):
            keys.setdefault(column, key)
    given = set(keys.values())
    for synonym, key in _SYNONYMS.items():
        for column, heading in enumerate(grid.headings):
            if key not in given and column not in keys and plain(heading) == synonym:
                keys[column] = key
                given |= {key} & {"name"}  # of "Card" and "Title", the likelier holds the names
    for column, heading in enumerate(grid.headings):
        if plain(heading) == IMAGE and column not in keys and IMAGE not in keys.values():
            keys[column] = IMAGE

    columns: Columns = {}
    for column, key in sorted(keys.items()):
        if key in columns and key not in ("about", SET_ASIDE):
            hint = f"rename or delete one, or set one aside beside 'from': {_mapping(grid, column)}"
            grid.fault(grid.top, column, f"is a second column for '{key}'", hint)
        else:
            columns.setdefault(key, []).append(column)
    columns.pop(SET_ASIDE, None)
    absent = {word: key for word, key in known.items() if key not in columns}
    is_counted = "copies" in columns or "copies" in source.shared.values
    for column in range(len(grid.headings)):
        if column not in keys:
            _report_unread(grid, column, absent, is_counted)
    return columns


def _mapped(grid: Grid, source: TableSource) -> dict[int, str]:
    """A column that has no heading goes by its letter."""
    names = [heading or letter(column) for column, heading in enumerate(grid.headings)]
    exact: dict[str, list[int]] = {}
    loose: dict[str, list[int]] = {}
    for column, name in enumerate(names):
        exact.setdefault(name, []).append(column)
        loose.setdefault(plain(name), []).append(column)
    keys: dict[int, str] = {}
    for heading, key in source.columns:
        found = exact.get(heading.value) or loose.get(plain(heading.value), [])
        keys |= dict.fromkeys(found, key)
        if not found and key != SET_ASIDE:
            hint = did_you_mean(heading.value, names) or f"its headings are in row {grid.top}"
            message = f"the table has no column {quoted(heading.value)}"
            grid.problems.add(heading.span, "bad-table", message, hint)
    return keys


def _report_unread(grid: Grid, column: int, absent: Mapping[str, str], is_counted: bool) -> None:
    heading = grid.headings[column]
    if grid.problems.has_doubts_enough:
        return
    if heading and (key := _near_miss(plain(heading), absent)):
        hint = f"did you mean '{key}'? Beside 'from', write {_mapping(grid, column, key)}"
        hint += f",\nor if the column is only for you, {_mapping(grid, column)}"
        grid.fault(grid.top, column, "is not an attribute", hint, "unknown-key")
        return
    filled = [number for number in grid.rows if grid.cell(number, column)]
    if not heading and not filled:
        return
    span = grid.text(grid.top if heading else filled[0], column).span
    name = f"column {letter(column)}, {quoted(heading) if heading else 'which has no heading'},"
    if not is_counted and _may_count(heading, [grid.cell(number, column) for number in filled]):
        message = f"{name} is not read, so there is one of each card"
        hint = f"if it says how many there are, write beside 'from' {_mapping(grid, column, 'copies')};"
        hint += f"\nif it is an id or a note, {_mapping(grid, column)}"
        grid.problems.doubt(span, "uncounted-column", message, hint)
    elif are_pictures(grid.cell(number, column) for number in filled):
        hint = f"if it is the cards' art, write beside 'from' {_mapping(grid, column, IMAGE)};"
        hint += f"\nto set it aside, {_mapping(grid, column)}"
        grid.problems.doubt(span, "unread-column", f"{name} is not read", hint)
    else:
        hint = "declare it under `attributes`, as `effect` if it holds rules; or beside 'from', write\n"
        hint += f"{_mapping(grid, column, 'about')} to print it, or {_mapping(grid, column)} to set it aside"
        grid.problems.doubt(span, "unread-column", f"{name} is not read", hint)


def are_pictures(cells: Iterable[str]) -> bool:
    return any(cell.lower().endswith(PICTURE_SUFFIXES) for cell in cells)


def is_count_heading(heading: str) -> bool:
    return bool(set(plain(heading).split("_")) & _COUNT_WORDS) or "#" in heading


def _may_count(heading: str, cells: list[str]) -> bool:
    words = set(plain(heading).split("_"))
    numbers = sum(bool(re.fullmatch(r"[x\u00d7]?\d+(?:[.,]0+)?[x\u00d7]?", cell)) for cell in cells)
    if is_count_heading(heading):
        return numbers > 0
    return 0 < numbers == len(cells) and "id" not in words


def _mapping(grid: Grid, column: int, key: str = SET_ASIDE) -> str:
    """The line of YAML that gives a column this key."""
    name = " ".join(grid.headings[column].split()) or letter(column)
    if not re.fullmatch(r"\w[\w .]*", name):
        name = "'" + name.replace("'", "''") + "'"
    return f"`columns: {{{name}: {key}}}`"


def _near_miss(heading: str, absent: Mapping[str, str]) -> str | None:
    """The column, of those that the table lacks, that a heading was probably meant for."""
    words = heading.split("_")
    likely = [_NEAR.get(heading, ""), *(word for word in words if word not in ("in", "about"))]
    likely += difflib.get_close_matches(heading[:80], absent, n=1, cutoff=0.75)
    return next((absent[word] for word in likely if word in absent), None)
