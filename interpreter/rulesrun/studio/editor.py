"""Answers the studio's editor, from `editing`. It writes no file: a rename gives the new texts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from rulesrun import editing
from rulesrun.diagnostics import UsageError
from rulesrun.editing import Draft, Place
from rulesrun.editing.linting import collecting_once, problems_in
from rulesrun.studio.drafting import Work, offset_in
from rulesrun.studio.message import Message
from rulesrun.text import quoted

_EXCERPT_LINES = 20


def answer(folder: Path, action: str, sent: object) -> object:
    if action not in _ACTIONS:
        raise UsageError(f"the editor has no action {quoted(action)}")
    message = Message(sent)
    return _ACTIONS[action](Work(folder, message), message)


def _cursor(work: Work, message: Message, last_good: str = "") -> tuple[Draft, int]:
    draft = work.draft(message.text("file"), last_good)
    return draft, offset_in(draft.text, message.required("line", int), message.required("column", int))


@collecting_once()
def _problems(work: Work, message: Message) -> object:
    reading = work.reading()
    found = [
        work.where(each.place)
        | {"severity": each.severity, "code": each.code, "message": each.message, "hint": each.hint}
        for each in problems_in(reading, quick=message.required("quick", bool))
    ]
    return {"problems": found, "isReadable": reading.document is not None}


def _complete(work: Work, message: Message) -> object:
    draft, offset = _cursor(work, message, message.text("lastGood"))
    found = editing.complete(draft, offset)
    place = Place(draft.path, draft.text, found.start, found.end)
    return work.where(place) | {"offers": [asdict(offer) for offer in found.offers]}


def _hover(work: Work, message: Message) -> object:
    found = editing.hover(*_cursor(work, message))
    if found is None:
        return {}
    words = {"name": found.name, "what": found.what, "type": found.type, "about": found.about}
    return work.where(found.place) | words


def _definition(work: Work, message: Message) -> object:
    """A bundled library cannot be opened, so its lines come with the answer."""
    places = [
        work.where(place) | ({} if work.name(place.path) else _excerpt(place))
        for place in editing.definition(*_cursor(work, message))
    ]
    return {"places": places}


def _excerpt(place: Place) -> dict[str, str]:
    """The place's line and those indented under it, or for the start of a file its first lines."""
    first, *rest = place.text.splitlines()[place.line - 1 :]
    indent = len(first) - len(first.lstrip())
    own = next((n for n, line in enumerate(rest) if place.end and line[: indent + 1].strip()), len(rest))
    lines = [first, *rest[: min(own, _EXCERPT_LINES)], *[" " * indent + "..."] * (own > _EXCERPT_LINES)]
    return {"library": place.path.stem, "excerpt": "\n".join(line[indent:] for line in lines).rstrip()}


def _renamable(work: Work, message: Message) -> object:
    place = editing.renamable(*_cursor(work, message))
    return work.where(place) | {"name": place.written}


def _rename(work: Work, message: Message) -> object:
    edits = editing.rename(*_cursor(work, message), message.text("name"))
    before = {edit.place.path: edit.place.text for edit in edits}
    files = [
        {"file": work.name(path), "before": before[path], "after": text}
        for path, text in editing.edited(edits).items()
    ]
    return {"files": files, "places": len(edits)}


_ACTIONS: dict[str, Callable[[Work, Message], object]] = {
    "problems": _problems,
    "complete": _complete,
    "hover": _hover,
    "definition": _definition,
    "renamable": _renamable,
    "rename": _rename,
}
