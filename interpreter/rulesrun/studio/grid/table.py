"""What the sheets of .csv files and of workbooks share: numbered rows under a row of headings."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Collection, Sequence
from contextlib import suppress

from rulesrun import limits
from rulesrun.diagnostics import RulesetError
from rulesrun.editing.drafts import File
from rulesrun.editing.places import table_mark
from rulesrun.reader.decoding import tidy
from rulesrun.reader.problems import Problems
from rulesrun.reader.tables.columns import header_row, read_columns
from rulesrun.reader.tables.grid import Grid, letter
from rulesrun.reader.tables.odd_rows import unskipped
from rulesrun.reader.tables.rows import cards
from rulesrun.reader.tables.sheets import BadTable, Rows
from rulesrun.reader.tables.source import TableSource
from rulesrun.studio.grid.sheet import CannotEdit, Changes, Row, Sheet

Spot = tuple[int, int]  # a row's number, from 1, and a column's index, from 0
Texts = dict[Spot, str]

_BY_NUMBER = re.compile(r"row +(\d{1,9})", re.I)


class Table(Sheet):
    """`sources` are all the `from` rows that name the file, and `source` is this sheet's."""

    def __init__(self, file: File, source: TableSource, sources: Sequence[TableSource]) -> None:
        super().__init__(file, file.path.name)
        self.source, self.sources = source, sources
        try:
            self.saved = self.read(file.data)
            self.top = self._top(self.saved)
            self.open()
            self._lay_out()
        except BadTable as bad:
            self.read_only = f"it cannot be shown, as {bad.message}"

    @abstractmethod
    def read(self, data: bytes) -> Rows:
        """As the game reads them."""

    @abstractmethod
    def open(self) -> None:
        """Finds the cells in the file, and sets `read_only` and `fixed_rows`."""

    @abstractmethod
    def written(self, texts: Texts) -> bytes: ...

    @abstractmethod
    def shifted(self, number: int, by: int) -> bytes:
        """With a blank row put in at `number` if `by` is 1, and otherwise `-by` rows taken out there."""

    def last_number(self) -> int:
        return max(self.saved)

    def is_derived(self, spot: Spot) -> bool:
        """Whether a cell's text may change when another's does."""
        return False

    def read_spots(self, saved: Rows, source: TableSource) -> set[Spot]:
        """The headings, and the cells that give cards their values. All, if that cannot be told."""
        with suppress(RulesetError, BadTable):
            if header := header_row(saved.items(), source):
                grid = Grid("", saved, header[0], Problems())
                columns = read_columns(grid, source)
                numbers = unskipped(grid, columns.get("name", [0])[0], source)
                spots = {(number, each) for number in numbers for some in columns.values() for each in some}
                return spots | {(grid.top, column) for column in range(len(grid.headings))}
        return set(texts_of(saved))

    def _top(self, saved: Rows) -> int:
        header = header_row(saved.items(), self.source)
        if header is None:
            raise BadTable("no row has the heading 'name'")
        return header[0]

    def _lay_out(self) -> None:
        """A blank column at the end takes a new attribute."""
        count, width = self.last_number() - self.top + 2, max(map(len, self.saved.values())) + 1
        if count > limits.TABLE_ROWS + 2 or count * width > limits.TABLE_CELLS:
            raise BadTable("it is too big for the grid")
        numbers = self._card_numbers()
        self.letters = [letter(column) for column in range(width)]
        self.mark = table_mark(Grid("", self.saved, self.top, Problems()).source)
        for row in range(count):
            cells = [self.cell(row, column) for column in range(width)]
            self.rows.append(Row(self.top + row, cells, row > 0 and self.top + row in numbers))

    def _card_numbers(self) -> Collection[int]:
        """All the rows, if that cannot be told."""
        grid = Grid("", self.saved, self.top, Problems())
        try:
            columns = read_columns(grid, self.source)
            spans = {card.span.start for card in cards(grid, columns, self.source)}
        except (RulesetError, BadTable):
            return grid.rows
        names = columns["name"][0]
        return {
            each
            for each in grid.rows
            if grid.cell(each, names) and grid.text(each, names).span.start in spans
        }

    def name_of(self, row: int, column: int) -> str:
        return f"{letter(column)}{self.top + row}"

    def with_cells(self, changes: Changes) -> bytes:
        texts = {(self.top + row, column): text for (row, column), text in changes.items()}
        expected = texts_of(self.saved) | {spot: tidy(text).strip() for spot, text in texts.items()}
        return self._checked(self.written(texts), expected)

    def with_row(self, before: int) -> bytes:
        return self._shift(self.top + before, 1)

    def without_rows(self, rows: range) -> bytes:
        return self._shift(self.top + rows.start, -len(rows))

    def _shift(self, first: int, by: int) -> bytes:
        for skipped in (each.value for source in self.sources for each in source.skipped):
            if (found := _BY_NUMBER.fullmatch(skipped)) and int(found[1]) >= first:
                raise CannotEdit(
                    f"`skip_rows` has '{skipped}', which would become another row; name it there by its "
                    "first cell instead, or add cards in the last row"
                )
        expected = {
            (number + by * (number >= first), column): text
            for (number, column), text in texts_of(self.saved).items()
            if not first <= number < first - by
        }
        return self._checked(self.shifted(first, by), expected)

    def _checked(self, data: bytes, expected: Texts) -> bytes:
        try:
            saved = self.read(data)
            if self._top(saved) != self.top:
                raise BadTable("another row would be taken for the headings")
        except BadTable as bad:
            raise CannotEdit(f"after that the table could not be read: {bad.message}") from None
        found = texts_of(saved)
        for spot in sorted(found.keys() | expected.keys()):
            if found.get(spot, "") != expected.get(spot, "") and not self.is_derived(spot):
                name = f"{letter(spot[1])}{spot[0]}"
                raise CannotEdit(f"{name} would not be read back as written, so nothing was changed")
        return data


def texts_of(saved: Rows) -> Texts:
    return {
        (number, column): text for number, row in saved.items() for column, text in enumerate(row) if text
    }
