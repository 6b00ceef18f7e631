"""The XML of one worksheet, changed as text so that all that is not edited stays as it was saved."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from xml.sax.saxutils import escape

from openpyxl.utils import column_index_from_string

from rulesrun.reader.tables.grid import letter
from rulesrun.studio.grid.sheet import Splice, by_row, spliced
from rulesrun.studio.grid.table import Spot, Texts

_ROW = re.compile(r'<row(?P<keys>(?=[^>]*\sr="(?P<row>\d+)")[^>]*?)(?:/>|>(?P<body>.*?)</row>)', re.S)
_CELL = re.compile(
    r'<c(?P<keys>(?=[^>]*\sr="(?P<letters>[A-Z]{1,3})(?P<row>\d+)")[^>]*?)(?:/>|>(?P<body>.*?)</c>)', re.S
)
_STYLE = re.compile(r'\ss="\d+"')
_RESULT = re.compile(r"<v(?:\s[^>]*)?/>|<v(?:\s[^>]*)?>.*?</v>|<is>.*?</is>", re.S)
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}|-?(?:0|[1-9][0-9]{0,6})\.[0-9]{0,3}[1-9]")
_TRUTHS = {"True": 1, "False": 0}


class SheetXml:
    def __init__(self, text: str) -> None:
        self.text = text
        self.rows = {int(found["row"]): found for found in _ROW.finditer(text)}
        self.cells = {_spot(found): found for found in _CELL.finditer(text)}

    @property
    def is_plain(self) -> bool:
        """Whether it is in the form that spreadsheets write, so that every row and cell has been found."""
        tags = [len(re.findall(rf"<(?:\w+:)?{tag}[\s/>]", self.text)) for tag in ("row", "c")]
        has_asides = "<!--" in self.text or "<![CDATA[" in self.text
        return tags == [len(self.rows), len(self.cells)] and "</sheetData>" in self.text and not has_asides

    def has_runs(self, spot: Spot, shared: Collection[int]) -> bool:
        """Whether parts of a cell's text have formats of their own. `shared` are the strings that do."""
        cell = self.cells.get(spot)
        if cell is None or not cell["body"]:
            return False
        index = re.search(r"<v>(\d+)</v>", cell["body"]) if ' t="s"' in cell["keys"] else None
        return int(index[1]) in shared if index else "<r>" in cell["body"]

    def with_cells(self, texts: Texts, as_text: Collection[Spot], headings: int) -> str:
        """A new cell takes the format of the nearest above it that is under the row `headings`."""
        splices = []
        for number, changes in by_row(texts).items():
            cells = {}
            for column, text in changes.items():
                style = self._style(number, column, headings)
                cells[column] = _cell((number, column), text, style, (number, column) in as_text)
            splices.append(self._row(number, cells))
        return _measured(spliced(self.text, splices))

    def without_results(self, spots: Collection[Spot]) -> str:
        """A spreadsheet works out a formula that has no saved result, and rulesrun refuses to read one."""
        cells = (self.cells[spot] for spot in spots if spot in self.cells)
        splices = [
            (*cell.span(), f"<c{_without('t', cell['keys'])}>{_RESULT.sub('', cell['body'] or '')}</c>")
            for cell in cells
        ]
        return spliced(self.text, splices)

    def shifted(self, first: int, by: int) -> str:
        return _measured(spliced(self.text, self._shifts(first, by)))

    def _shifts(self, first: int, by: int) -> Iterator[Splice]:
        for number, row in self.rows.items():
            if first <= number < first - by:
                yield *row.span(), ""
            elif number >= first:
                yield *row.span("row"), str(number + by)
        for (number, _), cell in self.cells.items():
            if number >= max(first, first - by):
                yield *cell.span("row"), str(number + by)

    def _style(self, number: int, column: int, headings: int) -> str:
        above = (self.cells.get((each, column)) for each in range(number, headings, -1))
        cell = self.cells.get((number, column)) or next(filter(None, above), None)
        found = _STYLE.search(cell["keys"]) if cell else None
        return found[0] if found else ""

    def _row(self, number: int, new: dict[int, str]) -> Splice:
        row = self.rows.get(number)
        if row is None:
            below = (each.start() for own, each in self.rows.items() if own > number)
            at = next(below, self.text.index("</sheetData>"))
            return at, at, f'<row r="{number}">{"".join(new.values())}</row>'
        body = row["body"] or ""
        cells = {_spot(found)[1]: found[0] for found in _CELL.finditer(body)} | new
        inside = "".join(cell for _, cell in sorted(cells.items())) + _CELL.sub("", body)
        return *row.span(), f"<row{_without('spans', row['keys'])}>{inside}</row>"


def _spot(cell: re.Match[str]) -> Spot:
    return int(cell["row"]), column_index_from_string(cell["letters"]) - 1


def _without(key: str, keys: str) -> str:
    return re.sub(rf'\s{key}="[^"]*"', "", keys)


def _cell(spot: Spot, text: str, style: str, as_text: bool) -> str:
    """Its text is in the cell itself, so the strings that other cells share are left alone."""
    head = f'<c r="{letter(spot[1])}{spot[0]}"{style}'
    if not text:
        return f"{head}/>"
    if text in _TRUTHS:
        return f'{head} t="b"><v>{_TRUTHS[text]}</v></c>'
    if _NUMBER.fullmatch(text) and not as_text:
        return f"{head}><v>{text}</v></c>"
    return f'{head} t="inlineStr"><is><t xml:space="preserve">{escape(text)}</t></is></c>'


def _measured(text: str) -> str:
    """With the sheet's stated size made true, as some programs read no further."""
    rows, columns = zip(*map(_spot, _CELL.finditer(text)), strict=True)
    area = f"{letter(min(columns))}{min(rows)}:{letter(max(columns))}{max(rows)}"
    return re.sub(r'(<dimension\s+ref=")[^"]*', rf"\g<1>{area}", text, count=1)
