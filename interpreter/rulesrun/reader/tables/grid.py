"""A table's cells as text that knows its row and column.

Spans point into a rendering of the table with a line for each row, where every cell follows its column's
name and letter. So a message from any stage names the row and column as a spreadsheet shows them.
"""

from __future__ import annotations

from rulesrun import limits
from rulesrun.diagnostics import Source, Span
from rulesrun.reader.nodes import Text
from rulesrun.reader.problems import Problems
from rulesrun.reader.tables.sheets import BadTable, Rows
from rulesrun.text import quoted


class Grid:
    """The headings in row `top`, and the rows under them. Repeats of the headings are left out."""

    def __init__(self, path: str, rows: Rows, top: int, problems: Problems) -> None:
        self.top, self.headings = top, rows[top]
        self.problems = problems
        self.rows = {number: row for number, row in rows.items() if number > top and row != self.headings}
        if len(self.rows) > limits.TABLE_ROWS:
            raise BadTable(f"the table has more than {limits.TABLE_ROWS:,} rows", code="too-big")
        self._places: dict[tuple[int, int], int] = {}
        text = self._render({top: self.headings, **self.rows})
        cells = [(start, self.place(*cell)) for cell, start in self._places.items()]
        self.source = Source(path, text, is_table=True, cells=cells)

    def _render(self, rows: Rows) -> str:
        parts: list[str] = []
        length, line = 0, 1
        for number, row in sorted(rows.items()):
            parts.append("\n" * (number - line) + f"row {number}")
            length, line = length + len(parts[-1]), number
            for column, cell in enumerate(row):
                if cell:
                    lead = f" | {self.label(number, column)}: "
                    self._places[number, column] = length + len(lead)
                    parts.append(lead + cell.replace("\n", " "))
                    length += len(parts[-1])
        return "".join(parts)

    def cell(self, number: int, column: int) -> str:
        row = self.headings if number == self.top else self.rows[number]
        return row[column] if column < len(row) else ""

    def text(self, number: int, column: int) -> Text:
        """A cell that is not blank."""
        cell, start = self.cell(number, column), self._places[number, column]
        return Text(str(cell), Span(self.source, start, start + len(cell)))

    def label(self, number: int, column: int) -> str:
        heading = self.headings[column] if number != self.top and column < len(self.headings) else ""
        return f"{letter(column)} ({' '.join(heading[:30].split())})" if heading else letter(column)

    def place(self, number: int, column: int) -> str:
        return f"row {number}, column {self.label(number, column)}"

    def fault(self, number: int, column: int, problem: str, hint: str, code: str = "bad-table") -> None:
        text = self.text(number, column)
        message = f"{self.place(number, column)}: {quoted(text.value)} {problem}"
        self.problems.add(text.span, code, message, hint)


def letter(column: int) -> str:
    """A, B, ... Z, AA, from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
