"""The sheets of a ruleset: each card table, and the cards that each YAML file lists.

They are found from the files as written, so that the grid can be used to mend an error.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping

from rulesrun.diagnostics import RulesetError
from rulesrun.editing.drafts import File, Reading
from rulesrun.reader import schema
from rulesrun.reader.checking import mapping
from rulesrun.reader.folders import Refused, path_under
from rulesrun.reader.nodes import Entries, Node, Text, items_of, values_of
from rulesrun.reader.problems import Problems
from rulesrun.reader.tables import is_workbook
from rulesrun.reader.tables.source import TableSource, source_of
from rulesrun.studio.grid.card_list import CardList
from rulesrun.studio.grid.delimited import Delimited
from rulesrun.studio.grid.sheet import Sheet


def sheets_in(reading: Reading) -> list[Sheet]:
    attributes = {
        name: values_of(node).get("values", node)
        for root in reversed(reading.roots.values())
        for name, node in values_of(values_of(root).get("attributes")).items()
    }
    tables: dict[File, list[TableSource]] = {}
    lists: list[Sheet] = []
    for path, root in reading.roots.items():
        rows = [row for row in items_of(values_of(root).get("cards")) if isinstance(row, Entries)]
        for row in (row for row in rows if "from" in row.values):
            for file, source in _table(reading, path, row, attributes):
                tables.setdefault(file, []).append(source)
        if any("from" not in row.values for row in rows):
            lists.append(CardList(reading.file(path), root, attributes, is_bundled=reading.is_bundled(path)))
    sheets = [sheet for file, sources in tables.items() for sheet in _sheets(file, sources)]
    return [*{(sheet.file.path, sheet.title): sheet for sheet in sheets}.values(), *lists]


def why_none(reading: Reading) -> str:
    if not reading.errors:
        return "This game has no cards yet. List them under `cards`, or name a table: `- from: cards.csv`."
    error = reading.errors[0]
    return f"The cards cannot be shown until line {error.line} of {error.path} is mended: {error.message}."


def _table(
    reading: Reading, user: str, row: Entries, attributes: Mapping[str, Node]
) -> Iterator[tuple[File, TableSource]]:
    """Nothing if the row is at fault, which lint tells."""
    problems = Problems()
    try:
        row = mapping(row, schema.CARD, Text("", row.span), problems)
        name = row.values["from"]
        source = None if problems else source_of(row, attributes, problems)
        key = isinstance(name, Text) and path_under(posixpath.dirname(user.replace("\\", "/")), name.value)
        if source and key and key.lower().endswith(schema.TABLE_SUFFIXES) and reading.folder.get(key):
            yield reading.file(reading.folder.shown(key)), source
    except (RulesetError, Refused):
        return


def _sheets(file: File, sources: list[TableSource]) -> list[Sheet]:
    if not is_workbook(file.data, file.path.name):
        return [Delimited(file, source, sources) for source in sources]
    from rulesrun.studio.grid.workbook import Worksheet

    return [Worksheet(file, source, sources) for source in sources]
