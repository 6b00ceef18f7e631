"""Places in a ruleset, what is wrong there, and the errors that rulesrun raises."""

from __future__ import annotations

import bisect
import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar, dataclass_transform

from rulesrun.text import width

Severity = Literal["error", "warning"]
_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def quickly_made(cls: type[_Class]) -> type[_Class]:
    """A dataclass that only mypy holds frozen. A read makes thousands, and freezing triples their cost."""
    return dataclass(unsafe_hash=True, slots=True)(cls)


@dataclass(frozen=True)
class Source:
    """A file's text, with `\\n` line ends, under the path that messages show.

    A card table's text is a rendering of it, whose lines are its rows and whose columns are not the file's.
    """

    path: str
    text: str = field(repr=False)
    is_table: bool = False
    cells: Sequence[tuple[int, str]] = field(default=(), repr=False, compare=False)  # each start and name

    def cell_at(self, offset: int) -> str:
        """Such as "row 3, column B (cost)", or "" outside a table."""
        after = bisect.bisect_right(self.cells, offset, key=lambda cell: cell[0])
        return self.cells[after - 1][1] if after else ""

    def line(self, number: int) -> str:
        lines = self.text.split("\n")
        return lines[number - 1] if 1 <= number <= len(lines) else ""


@quickly_made
class Span:
    """The characters `start` to `end` (not included) of a source. Lines and columns count from 1."""

    source: Source
    start: int
    end: int

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        """What the ruleset says here, on one line."""
        return " ".join(self.source.text[self.start : self.end].split())


@dataclass(frozen=True)
class Diagnostic:
    """One thing wrong with a ruleset. `str()` gives it with its source line, a caret and the hint."""

    span: Span
    code: str
    message: str
    hint: str = ""
    severity: Severity = "error"

    @property
    def path(self) -> str:
        return self.span.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def to_dict(self) -> dict[str, str | int]:
        keys = ("path", "line", "column", "severity", "code", "message", "hint")
        return {key: getattr(self, key) for key in keys}

    def __str__(self) -> str:
        line, column = self.line, self.column
        text = self.span.source.line(line).replace("\t", " ")
        skipped = max(0, column - 100)
        text = text[skipped : skipped + 200]
        before = printable(text[: column - 1 - skipped])
        marked = printable(text[column - 1 - skipped :][: self.span.end - self.span.start])
        rows = [
            f"{self.path}:{line}:{column}: {self.severity}: {self.message} [{self.code}]",
            f"{line:5} | {text}",
            f"      | {' ' * width(before)}{'^' * max(1, width(marked))}",
        ]
        rows += [f"      {row}" for row in self.hint.splitlines()]
        return "\n".join(printable(row) for row in rows)


class RulesetError(Exception):
    """The ruleset is at fault, as it loads or while a game runs."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UsageError(ValueError):
    """The call is wrong: an unknown file, option, bot or number of players."""


class IllegalMove(ValueError):
    """The rules do not allow this move now. The message says why."""


class InternalError(RuntimeError):
    """A bug in rulesrun itself."""


def printable(text: str) -> str:
    """`text` with everything that could drive a terminal or reorder a line spelled out as an escape."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A hint that names the nearest of `known`, or "" if none is near."""
    by_folded = {name.casefold(): name for name in known}
    near = difflib.get_close_matches(word.casefold()[:80], by_folded, n=1)
    return f"did you mean '{by_folded[near[0]]}'?" if near else ""


def _is_control(char: str) -> bool:
    reorders = "\u202a" <= char <= "\u202e" or "\u2066" <= char <= "\u2069"
    return reorders or unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
