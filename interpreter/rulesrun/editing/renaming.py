"""Giving something another name wherever it is used, or saying why that cannot be done."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby, zip_longest
from pathlib import Path

from rulesrun.diagnostics import Span, UsageError
from rulesrun.editing.describing import what_is
from rulesrun.editing.drafts import Draft, Reading, read, rulesets_using
from rulesrun.editing.names import index_of
from rulesrun.editing.names.cards import template_of
from rulesrun.editing.names.index import Index, Symbol, Use
from rulesrun.editing.places import Place, tidy_offset
from rulesrun.editing.sameness import difference
from rulesrun.language.expressions.names import is_word
from rulesrun.language.model.nodes import Rules
from rulesrun.language.model.types import Kind, Type, is_choice
from rulesrun.look.art import Art
from rulesrun.reader.decoding import tidy
from rulesrun.text import quoted

_FREE_TEXT = ("card", "deck", "figure", "trigger")  # the kinds whose names need not be one word


class CannotRename(UsageError):
    """The message says why."""


@dataclass(frozen=True)
class Edit:
    place: Place
    text: str  # what goes in its place


def renamable(draft: Draft, offset: int) -> Place:
    """The name at the offset. Raises `CannotRename` if no new name would do for it."""
    index, use, symbol = _subject(draft, offset)
    _places(symbol, index, draft)
    return index.reading.place(use.span)


def rename(draft: Draft, offset: int, name: str) -> list[Edit]:
    """The edits, in the order of each file, which give the name at the offset another everywhere.

    Raises `CannotRename` unless the edited ruleset has been checked and found to be the same game.
    """
    before, _, symbol = _subject(draft, offset)
    name = tidy(name).strip()
    if not is_word(name) and not (symbol.kind in _FREE_TEXT and name and name.isprintable()):
        raise CannotRename(f"{quoted(name)} cannot be a name: use letters, digits and '_', from a letter")
    edits = [Edit(place, name) for place in _places(symbol, before, draft)]
    if name == symbol.name:
        return []
    if replace(symbol, name=name) in before.declarations:
        raise CannotRename(f"{quoted(name)} is already {what_is(replace(symbol, name=name), before)}")
    reading = before.reading
    after = index_of(Reading(reading.main, {**reading.texts, **edited(edits)}))
    _compare_cards(before, after, symbol)
    if after.errors:
        error = after.errors[0]
        raise CannotRename(f"with that name, {_where(error.span)} would have an error: {error.message}")
    _compare_names(before, after, symbol, name)
    _compare_rules(before, after, symbol, name)
    _compare_looks(before, after, symbol)
    return edits


def edited(edits: Iterable[Edit]) -> dict[Path, str]:
    """The new text of each file. The edits are in the order that `rename` gives."""
    texts = {}
    for (path, text), own in groupby(edits, lambda edit: (edit.place.path, edit.place.text)):
        parts, done = [], 0
        for edit in own:
            parts += [text[done : edit.place.start], edit.text]
            done = edit.place.end
        texts[path] = "".join(parts) + text[done:]
    return texts


def _where(span: Span) -> str:
    return f"{span.source.cell_at(span.start) or f'line {span.line}'} of {Path(span.path).name}"


def _subject(draft: Draft, offset: int) -> tuple[Index, Use, Symbol]:
    reading = read(draft)
    if reading.is_made_up:
        raise CannotRename("no ruleset near this library uses it, so a rename could not be checked")
    index = index_of(reading)
    if index.errors:
        error = index.errors[0]
        raise CannotRename(f"mend the error on {_where(error.span)} first: {error.message}")
    use = index.use_at(reading.shown(draft.path), tidy_offset(draft.text, offset))
    if use is None or use.symbol is None:
        raise CannotRename("there is no name here that the ruleset declares")
    if use.symbol.is_built_in:
        raise CannotRename(f"'{use.symbol.name}' is a word of the language")
    return index, use, use.symbol


def _places(symbol: Symbol, index: Index, draft: Draft) -> list[Place]:
    """Where the name is written, all of which must be open to change."""
    reading, name = index.reading, quoted(symbol.name)
    spans = list(dict.fromkeys(use.span for use in index.uses if use.symbol == symbol))
    for span in (*(each.span for each in index.declarations[symbol]), *spans):
        if reading.is_bundled(span.path):
            raise CannotRename(f"{name} is in the bundled library '{Path(span.path).stem}', which is fixed")
        if span not in spans:
            raise CannotRename(f"{name} is made from {quoted(span.text)}, on {_where(span)}")
    for use in index.uses:
        if use.rival and use.symbol and symbol in (use.symbol, use.rival):
            either = f"{what_is(use.symbol, index)} or {what_is(use.rival, index)}"
            raise CannotRename(f"on {_where(use.span)}, {name} could be {either}")
    for span in {span.path: span for span in reversed(spans)}.values():
        file = reading.file(span.path)
        if file.is_workbook:
            raise CannotRename(f"{name} is in {_where(span)}, and a workbook is not edited; save it as .csv")
        if not file.is_unsaved and "\ufffd" in file.text:
            raise CannotRename(f"{name} is in {file.path.name}, which is not UTF-8; save it as UTF-8")
    places = sorted(map(reading.place, spans), key=lambda place: (place.path, place.start))
    shared = {place.path for place in places} - {reading.file(reading.main.name).path}
    for user in rulesets_using(sorted(shared), reading.texts, draft.game and draft.game.parent):
        if user.main != reading.main:
            file_name = next(path.name for path in sorted(shared) if user.shown(path))
            raise CannotRename(f"{name} is in {file_name}, which {user.main.name} uses too")
    return places


def _compare_cards(before: Index, after: Index, symbol: Symbol) -> None:
    """A pattern may make the names of cards from an attribute's values."""
    if not (before.rules and after.rules) or len(before.rules.faces) != len(after.rules.faces):
        return  # the errors tell why
    for face, other in zip(before.rules.faces, after.rules.faces, strict=True):
        if face.name != other.name and symbol != Symbol("card", face.title):
            raise CannotRename(f"the card {quoted(face.name)} would become {quoted(other.name)}")


def _compare_names(before: Index, after: Index, symbol: Symbol, name: str) -> None:
    """Every word must stand for what it did, also in examples and in rules that nothing uses."""

    def renamed(each: Symbol | None) -> Symbol | None:
        if each == symbol:
            return replace(symbol, name=name)
        owners = {"value": "attribute", "choice": "option", "pick": "action"}
        is_owned = each and (owners.get(each.kind), each.owner) == (symbol.kind, symbol.name)
        return replace(each, owner=name) if each and is_owned else each

    for old, new in zip_longest(before.uses, after.uses):
        if not old or not new or (renamed(old.symbol), renamed(old.rival)) != (new.symbol, new.rival):
            span = (old or new).span
            raise CannotRename(f"{quoted(span.text)} on {_where(span)} would come to mean something else")


def _compare_rules(before: Index, after: Index, symbol: Symbol, name: str) -> None:
    old, new = before.rules, after.rules
    assert old and new
    if span := difference(old, new, symbol.name, name):
        raise CannotRename(f"{_where(span)} would come to mean something else")
    gone = _labels(old) - _labels(new)
    for label in before.labels:
        if _loosely(label.value) in gone:
            raise CannotRename(
                f"the answer {label.value}, on {_where(label.span)}, has that name in its words"
            )


def _compare_looks(before: Index, after: Index, symbol: Symbol) -> None:
    assert before.rules and after.rules and before.reading.document and after.reading.document
    art, other_art = Art(before.reading.document, before.rules), Art(after.reading.document, after.rules)
    if [*art.images.values(), *art.names] != [*other_art.images.values(), *other_art.names]:
        raise CannotRename("the names of the cards' pictures are made from it")
    template = template_of(before) if symbol.kind in ("value", "card", "attribute") else None
    if template and re.search(rf"(?<![\w{{:]){re.escape(symbol.name)}(?![\w}}:])", template.value):
        raise CannotRename(
            f"{template.span.path} has the word {quoted(symbol.name)}, and may style cards by it"
        )


def _labels(rules: Rules) -> set[str]:
    """The answers to every `choose one`. One may be made of a define's call, or fill in a value."""
    scales = (labels for scale, labels in rules.labels.items() if is_choice(Type(Kind.VALUE, 0, scale)))
    return {_loosely(label) for labels in scales for label in labels.values()}


def _loosely(label: str) -> str:
    return "".join(label.strip("\"'\u201c\u201d").casefold().split())
