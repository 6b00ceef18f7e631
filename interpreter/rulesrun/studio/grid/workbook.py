"""A sheet of an .xlsx workbook. An edit changes its own cells in the archive, and copies all the rest.

Saving through openpyxl would drop every formula's result, and the charts and pictures.
"""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator

from openpyxl.utils import range_boundaries

from rulesrun.reader.tables import sheet_of, sheets
from rulesrun.reader.tables.grid import letter
from rulesrun.reader.tables.sheets import BadTable, Unusable
from rulesrun.studio.grid.formulas import Address, Formulas
from rulesrun.studio.grid.sheet import CannotEdit, Cell, Changes
from rulesrun.studio.grid.sheet_xml import SheetXml
from rulesrun.studio.grid.table import Spot, Table, Texts, texts_of

_Area = tuple[range, range]  # rows and columns

_LONGEST_TEXT = 32_767  # that Excel opens
_PROTECTED = re.compile(r'<sheetProtection\b[^>]*\ssheet="(?:1|true)"')
_MERGED = re.compile(r'<mergeCell\s+ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_TABLE = re.compile(rb'<table\s[^>]*?\bref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_STRING = re.compile(rb"<si\s*/>|<si\b.*?</si>", re.S)
# Every other element of a sheet, such as a merge, a link or a rule for colours, names rows.
_UNPLACED = {
    *("worksheet", "sheetPr", "tabColor", "outlinePr", "pageSetUpPr", "dimension", "sheetViews", "sheetView"),
    *("pane", "selection", "sheetFormatPr", "cols", "col", "sheetData", "row", "c", "v", "is", "t"),
    *("printOptions", "pageMargins", "pageSetup", "headerFooter", "oddHeader", "oddFooter", "phoneticPr"),
    "drawing",  # often empty, and one that is not is found by its own file
}
_PLACED_ELSEWHERE = re.compile(
    rb"!\$?[A-Z]{0,3}\$?[\d:]|<definedName\b[^s]|<(?:\w+:)?from>|<worksheetSource\b"
)


class Worksheet(Table):
    def read(self, data: bytes) -> sheets.Rows:
        found = sheets.workbook(data)
        name = sheet_of(found, self.source)
        if data is self.file.data:
            self.book, self.name = found, name
        return found.get(name, {})

    @property
    def is_text(self) -> bool:
        return False

    def open(self) -> None:
        self.title = f"{self.file.path.name}: {self.name}"
        self.parts = sheets.unpack(self.file.data)
        try:
            self.formulas = Formulas(self.file.data)
            self.xmls = {
                name: SheetXml(self.parts[part].decode()) for name, part in self.formulas.parts.items()
            }
        except Exception:  # the reader has not opened the hidden sheets, and openpyxl raises almost anything
            raise BadTable("its formulas cannot be followed; edit it in a spreadsheet") from None
        self.xml = self.xmls[self.name]
        self.merged = [_area(each) for each in _MERGED.findall(self.xml.text)]
        self.headings = list(self._table_headings())
        strings = b"".join(part for name, part in self.parts.items() if name.endswith("sharedStrings.xml"))
        self.with_runs = {index for index, each in enumerate(_STRING.findall(strings)) if b"<r>" in each}
        self.formula_fed_by = self.formulas.feeding(self._formulas_read())
        self.read_only = self._why_read_only()
        if self._has_placed_parts():
            self.fixed_rows = (
                "this workbook has formulas, merges or other things that name its rows, so rows are not "
                "moved here. Add a card in the last row, and take one out by clearing its cells"
            )

    def _why_read_only(self) -> str:
        if _PROTECTED.search(self.xml.text):
            return "the sheet is protected"
        if any(name.startswith("_xmlsignatures/") for name in self.parts):
            return "the workbook is signed, and an edit would break that"
        if not all(xml.is_plain for name, xml in self.xmls.items() if self._may_be_written(name)):
            return "it is not in the form that spreadsheets write; open it in one, and save it"
        return ""

    def _may_be_written(self, sheet: str) -> bool:
        return sheet == self.name or any(address.sheet == sheet for address in self.formulas.texts)

    def _has_placed_parts(self) -> bool:
        others = (
            part for name, part in self.parts.items() if name.endswith(".xml") and "Strings" not in name
        )
        return (
            not _UNPLACED.issuperset(re.findall(r"<([\w:]+)", self.xml.text))
            or not self.formulas.are_understood
            or any(map(_PLACED_ELSEWHERE.search, others))
        )

    def _table_headings(self) -> Iterator[_Area]:
        """The first row of each range that is formatted as a table, whose words are kept in two places."""
        folder, name = posixpath.split(self.formulas.parts[self.name])
        links = self.parts.get(f"{folder}/_rels/{name}.rels", b"")
        for name, part in self.parts.items():
            if f'/{posixpath.basename(name)}"'.encode() in links and (found := _TABLE.search(part)):
                rows, columns = _area(found[1].decode())
                yield rows[:1], columns

    def _formulas_read(self) -> Iterator[Address]:
        """Those whose results the game reads, on any sheet."""
        for source in self.sources:
            name = sheet_of(self.book, source)
            spots = sorted(self.read_spots(self.book.get(name, {}), source))
            yield from (each for spot in spots if (each := Address(name, *spot)) in self.formulas.texts)

    def cell(self, row: int, column: int) -> Cell:
        spot = self.top + row, column
        saved = self.saved.get(spot[0], [])
        text = saved[column] if column < len(saved) else ""
        if formula := self.formulas.texts.get(Address(self.name, *spot)):
            return Cell(formula if text == "=" else text, f"it is the formula {formula}")
        return Cell(str(text), self._lock(spot))

    def _lock(self, spot: Spot) -> str:
        if reader := self.formula_fed_by(Address(self.name, *spot)):
            name = f"{reader.sheet}!" * (reader.sheet != self.name) + f"{letter(reader.column)}{reader.row}"
            return (
                f"the game reads the formula in {name}, which uses it; only a spreadsheet can work that out"
            )
        if _is_in(spot, self.merged):
            return "it is merged with others"
        if _is_in(spot, self.headings):
            return "it heads a range that is formatted as a table"
        return "parts of its text have formats of their own" * self.xml.has_runs(spot, self.with_runs)

    def is_derived(self, spot: Spot) -> bool:
        return Address(self.name, *spot) in self.formulas.texts or _is_in(spot, self.merged)

    def with_cells(self, changes: Changes) -> bytes:
        if any(text.startswith("=") for text in changes.values()):
            raise CannotEdit("a formula has to be written in a spreadsheet, which can work it out")
        if any(len(text) > _LONGEST_TEXT for text in changes.values()):
            raise CannotEdit(f"a workbook's cell holds {_LONGEST_TEXT:,} characters at most")
        truths = {spot: text.title() for spot, text in changes.items() if text.lower() in ("true", "false")}
        return super().with_cells(changes | truths)

    def written(self, texts: Texts) -> bytes:
        dates = {spot for spot, text in texts_of(self.saved).items() if isinstance(text, Unusable)}
        xmls = {self.name: self.xml.with_cells(texts, dates, self.top)}
        stale = self.formulas.made_stale_by(Address(self.name, *spot) for spot in texts)
        for name in {address.sheet for address in stale}:
            spots = [(address.row, address.column) for address in stale if address.sheet == name]
            xmls[name] = SheetXml(xmls.get(name, self.xmls[name].text)).without_results(spots)
        return self._packed(xmls)

    def shifted(self, number: int, by: int) -> bytes:
        return self._packed({self.name: self.xml.shifted(number, by)})

    def _packed(self, xmls: dict[str, str]) -> bytes:
        parts = self.parts | {self.formulas.parts[name]: xml.encode() for name, xml in xmls.items()}
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(self.file.data)) as old, zipfile.ZipFile(packed, "w") as new:
            for entry in old.infolist():
                new.writestr(
                    zipfile.ZipInfo(entry.filename, entry.date_time),
                    parts[entry.filename],
                    entry.compress_type,
                )
        return packed.getvalue()


def _area(written: str) -> _Area:
    left, top, right, bottom = (bound or 1 for bound in range_boundaries(written))
    return range(top, bottom + 1), range(left - 1, right)


def _is_in(spot: Spot, areas: list[_Area]) -> bool:
    return any(spot[0] in rows and spot[1] in columns for rows, columns in areas)
