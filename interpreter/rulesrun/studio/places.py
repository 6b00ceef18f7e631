"""Places in a game's files, and what is wrong there, as the page gets them."""

from pathlib import PurePath
from typing import Any

from rulesrun.diagnostics import Diagnostic, Span


def place_of(span: Span) -> dict[str, Any]:
    """In a card table `line` is the row."""
    cell = span.source.cell_at(span.start)
    return {"file": PurePath(span.path).as_posix(), "line": span.line, "column": span.column, "cell": cell}


def problem_of(problem: Diagnostic) -> dict[str, Any]:
    said = {"severity": problem.severity, "code": problem.code, "message": problem.message}
    return place_of(problem.span) | said | {"hint": problem.hint}
