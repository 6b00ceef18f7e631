"""Cards as rows and columns, whichever kind of file they are written in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulesrun.diagnostics import UsageError
from rulesrun.editing import Place
from rulesrun.editing.drafts import File

Changes = dict[tuple[int, int], str]  # new texts, by the index of the row and of the column
Splice = tuple[int, int, str]  # a start, an end, and what goes in place of the characters between


class CannotEdit(UsageError):
    """Nothing has been changed. The message says why."""


@dataclass(frozen=True)
class Cell:
    text: str = ""
    lock: str = ""  # why it is read-only
    place: Place | None = None  # in a YAML file


@dataclass(frozen=True)
class Row:
    number: int  # in a table as a spreadsheet shows it, and in YAML from the first card
    cells: Sequence[Cell]
    is_card: bool = False
    place: Place | None = None


class Sheet(ABC):
    """`rows` starts with the headings, and ends with a blank row in which to write a new card.

    An edit gives the file's new bytes. It reads them back first, and raises `CannotEdit` if anything but
    what was asked for has changed.
    """

    def __init__(self, file: File, title: str) -> None:
        self.file, self.title = file, title
        self.rows: list[Row] = []
        self.letters: list[str] = []  # of a table's columns
        self.mark = 0  # that places in a table have
        self.read_only = ""  # why, if it is
        self.fixed_rows = ""  # why rows can only be added at the end, and not removed

    @property
    def is_text(self) -> bool:
        return True

    @abstractmethod
    def cell(self, row: int, column: int) -> Cell:
        """Also past the last row or column, where a paste may reach."""

    @abstractmethod
    def name_of(self, row: int, column: int) -> str: ...

    @abstractmethod
    def with_cells(self, changes: Changes) -> bytes: ...

    @abstractmethod
    def with_row(self, before: int) -> bytes: ...

    @abstractmethod
    def without_rows(self, rows: range) -> bytes: ...


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Insertions at one place keep their order."""
    parts, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[done:start], new]
        done = max(done, end)
    return "".join(parts) + text[done:]


def by_row(changes: Changes) -> dict[int, dict[int, str]]:
    """In the order of rows, and of columns in each."""
    rows: dict[int, dict[int, str]] = {}
    for (row, column), text in sorted(changes.items()):
        rows.setdefault(row, {})[column] = text
    return rows
