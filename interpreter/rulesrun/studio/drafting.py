"""What the editor and the grid both send, a ruleset with its unsaved texts, and places as both take them."""

from __future__ import annotations

import os
import re
from pathlib import Path

from rulesrun.diagnostics import UsageError
from rulesrun.editing import Draft, Place
from rulesrun.editing.drafts import Reading
from rulesrun.editing.positions import Positions
from rulesrun.reader.folders import Refused, path_under
from rulesrun.studio.message import Message
from rulesrun.text import quoted

_POSITIONS = Positions("utf-16")
_MARK = "\ufeff"  # the page shows no byte-order mark, so none is counted in a column
_CELL = re.compile(r"row (\d+)(?:, column ([A-Z]+))?")


class Work:
    """The ruleset that a message's `game` names, with its `texts` in place of their files."""

    def __init__(self, folder: Path, message: Message) -> None:
        self.folder = Path(os.path.realpath(folder))
        self.game = self.path(message.text("game"))
        self.texts = {self.path(name): text for name, text in message.texts("texts").items()}
        if self.game not in self.texts and not os.path.isfile(self.game):
            raise UsageError(f"there is no file {quoted(self.name(self.game))}")

    def path(self, name: str) -> Path:
        under = path_under("", name)
        if under is None or not Path(os.path.realpath(self.folder / under)).is_relative_to(self.folder):
            raise UsageError(f"{quoted(name)} is not a file in the studio's folder")
        return self.folder / under

    def name(self, path: Path) -> str:
        """A bundled library has none, as it is outside the folder."""
        return path.relative_to(self.folder).as_posix() if path.is_relative_to(self.folder) else ""

    def reading(self) -> Reading:
        try:
            return Reading(self.game, self.texts)
        except Refused as refusal:
            raise UsageError(f"{quoted(self.name(self.game))} {refusal}") from None

    def draft(self, name: str, last_good: str = "") -> Draft:
        path = self.path(name)
        if path not in self.texts:
            raise UsageError(f"the message has no text for {quoted(name)}")
        return Draft(path, self.texts[path], self.texts, last_good, self.game)

    def where(self, place: Place) -> dict[str, object]:
        """In a card table, `row` and `letter` are the cell's, as a spreadsheet names it."""
        line, column, end_line, end_column = extent(place)
        cell = _CELL.match(place.cell)
        row, letter = (int(cell[1]), cell[2] or "") if cell else (0, "")
        return {
            "file": self.name(place.path),
            "line": line if place.text else row or 1,
            "column": column,
            "endLine": end_line,
            "endColumn": end_column,
            "cell": place.cell,
            "row": row,
            "letter": letter,
            "table": place.table,
        }


def extent(place: Place) -> list[int]:
    """The line and column of its start, and then of its end, all from 1."""
    ends = (_POSITIONS.position(place.text, offset) for offset in (place.start, place.end))
    marks = place.text.startswith(_MARK)
    return [n + 1 for line, column in ends for n in (line, max(0, column - (marks and not line)))]


def offset_in(text: str, line: int, column: int) -> int:
    if min(line, column) < 1:
        raise UsageError("lines and columns count from 1")
    return _POSITIONS.offset(text, line - 1, column - 1 + (line == 1 and text.startswith(_MARK)))
