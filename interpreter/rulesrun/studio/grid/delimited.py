"""A .csv or .tsv file. An edit replaces the characters of its own cells, and no others."""

from __future__ import annotations

from collections.abc import Iterator

from rulesrun.reader.decoding import decode, encoding_of, keeping_mark, tidy
from rulesrun.reader.tables import delimiter_of, sheets
from rulesrun.reader.tables.fields import Field, Line, lines_of
from rulesrun.studio.grid.sheet import CannotEdit, Cell, Splice, by_row, spliced
from rulesrun.studio.grid.table import Table, Texts, texts_of
from rulesrun.text import quoted


class Delimited(Table):
    def read(self, data: bytes) -> sheets.Rows:
        text = decode(data, self.source.encoding)
        return dict(sheets.delimited(text, delimiter_of(text, self.source)))

    def open(self) -> None:
        data = self.file.data
        usual = "utf-8" if data.isascii() and 0 not in data else encoding_of(data)
        self.encoding = keeping_mark(self.source.encoding or usual, data)
        self.text = data.decode(self.encoding, errors="replace")
        self.delimiter = delimiter_of(tidy(self.text), self.source)
        self.lines = lines_of(self.text, self.delimiter)
        self.ending = next((line.ending for line in self.lines if line.ending), "\n")
        found = {
            number: [tidy(self._value(each)).strip() for each in line.fields]
            for number, line in enumerate(self.lines, 1)
        }
        if self.text.encode(self.encoding, errors="replace") != data:
            self.read_only = f"some of its bytes are not {self.encoding}, and would be lost; save it as UTF-8"
        elif texts_of(found) != texts_of(self.saved):
            self.read_only = "its quotes are too unusual to keep; save it again from a spreadsheet"

    @property
    def is_text(self) -> bool:
        return self.encoding == "utf-8"

    def last_number(self) -> int:
        """A row that is only delimiters is shown, as one that has just been added is."""
        return max(number for number, line in enumerate(self.lines, 1) if line.end > line.start)

    def cell(self, row: int, column: int) -> Cell:
        number = self.top + row
        fields = self.lines[number - 1].fields if number <= len(self.lines) else []
        return Cell(self._value(fields[column]) if column < len(fields) else "")

    def _value(self, field: Field) -> str:
        text = self.text[field.start : field.end]
        text = text.replace('""', '"') if field.is_quoted else text
        return text.replace("\r\n", "\n").replace("\r", "\n").strip()

    def written(self, texts: Texts) -> bytes:
        rows, count = by_row(texts), len(self.lines)
        splices = [
            splice
            for number, cells in rows.items()
            if number <= count
            for splice in self._splices(self.lines[number - 1], cells)
        ]
        last = self.lines[-1]
        added = [self.ending + self._line(rows.get(number, {})) for number in range(count + 1, max(rows) + 1)]
        return self._encoded([*splices, (last.end, last.end, "".join(added))])

    def shifted(self, number: int, by: int) -> bytes:
        first = self.lines[number - 1]
        if by > 0:
            return self._encoded([(first.start, first.start, self._line({}) + self.ending)])
        last = self.lines[number - by - 2]
        start = first.start if last.ending else self.lines[number - 2].end
        return self._encoded([(start, last.end + len(last.ending), "")])

    def _splices(self, line: Line, cells: dict[int, str]) -> Iterator[Splice]:
        """A cell keeps its quotes, or the blanks that line it up with its column."""
        for column, (start, end, is_quoted) in enumerate(line.fields):
            if column not in cells:
                continue
            old, new = self.text[start:end], self._spelt(cells[column], is_quoted)
            if is_quoted:
                yield start - 1, end + 1, new
            else:
                start += len(old) - len(old.lstrip(" "))
                yield start, start + len(old.strip(" ")), new
        extra = range(len(line.fields), max(cells) + 1)
        yield line.end, line.end, "".join(self.delimiter + self._spelt(cells.get(each, "")) for each in extra)

    def _line(self, cells: dict[int, str]) -> str:
        width = max(len(self.saved[self.top]), max(cells, default=0) + 1)
        return self.delimiter.join(self._spelt(cells.get(column, "")) for column in range(width))

    def _spelt(self, text: str, is_quoted: bool = False) -> str:
        if is_quoted or any(sign in tidy(text) for sign in ('"', "\n", self.delimiter)):
            return '"' + text.replace('"', '""') + '"'
        return text

    def _encoded(self, splices: list[Splice]) -> bytes:
        try:
            return spliced(self.text, splices).encode(self.encoding)
        except UnicodeEncodeError as error:
            char = quoted(error.object[error.start])
            raise CannotEdit(
                f"the table is in {self.encoding}, which has no {char}; save it as UTF-8"
            ) from None
