"""What is wrong with a draft."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rulesrun.diagnostics import Severity
from rulesrun.editing.drafts import Draft, Reading, read
from rulesrun.editing.places import Place
from rulesrun.linter import lint_document


@dataclass(frozen=True)
class Problem:
    place: Place
    severity: Severity
    code: str
    message: str
    hint: str


@contextmanager
def collecting_once() -> Iterator[None]:
    """Nearly all that a lint makes lives to its end, so collecting as it goes wastes a fifth of its time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()
            gc.collect(0)


@collecting_once()
def problems(draft: Draft, *, quick: bool = False) -> list[Problem]:
    """What `rulesrun.lint` would find if the draft were saved.

    For a library it is what the ruleset that uses it finds there. With no such ruleset, only its YAML, keys
    and files are checked.
    """
    reading = read(draft)
    found = problems_in(reading, quick=quick)
    if reading.main == draft.path:
        return found
    own = reading.shown(draft.path)
    return [each for each in found if own and each.place.path == reading.file(own).path]


def problems_in(reading: Reading, *, quick: bool) -> list[Problem]:
    """Those in every file of the ruleset."""
    found = reading.errors
    if reading.document is not None and not reading.is_made_up:
        found = lint_document(reading.document, quick=quick)
    return [
        Problem(reading.place(each.span), each.severity, each.code, each.message, each.hint) for each in found
    ]
