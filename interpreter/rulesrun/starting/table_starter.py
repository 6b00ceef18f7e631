"""A playable ruleset round a designer's table of cards, with each column's kind guessed from its cells."""

from __future__ import annotations

import json
import os
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

from rulesrun.diagnostics import Source, Span, UsageError
from rulesrun.language.checker.scope import Mistake
from rulesrun.language.expressions.names import require_free
from rulesrun.reader.folders import path_under
from rulesrun.reader.look import IMAGE
from rulesrun.reader.nodes import Entries
from rulesrun.reader.problems import Problems
from rulesrun.reader.tables import grid_in
from rulesrun.reader.tables.columns import are_pictures, is_count_heading, plain, read_columns
from rulesrun.reader.tables.grid import letter
from rulesrun.reader.tables.sheets import BadTable
from rulesrun.reader.tables.source import CARD_KEYS, TableSource

_TEMPLATE = Path(__file__).with_name("table_starter.yaml")
_NOWHERE = Span(Source("", ""), 0, 0)
_NUMBER = re.compile(r"\+?(-?[0-9]{1,9})(?:[.,]00?)?")
_CALL = re.compile(r"\s*(\w+)\(((?:\s*-?[0-9]+\s*,?)*)\)\s*")
_TRUTHS = {"yes", "no", "true", "false"}
_MOST_NAMES = 12  # of an attribute's values
_OWN_NAMES = ("deck", "hand", "played", "points", "hand_size")


@dataclass
class _Guesses:
    attributes: dict[str, str] = field(default_factory=dict)  # as they are declared
    columns: dict[str, str] = field(default_factory=dict)  # the key of each heading
    defines: dict[str, int] = field(default_factory=dict)  # how many numbers each takes
    taken: set[str] = field(default_factory=lambda: set(_OWN_NAMES))


def starter_for(data: bytes, path: str, name: str, folder: Path) -> str:
    """`path` is the table's, from the ruleset's `folder`, and `name` the game's as YAML writes it."""
    source = TableSource({}, None, None, (), (), Entries({}, {}, _NOWHERE))
    try:
        grid = grid_in(data, path, source, Problems())
    except BadTable as bad:
        raise UsageError(f"cannot start from '{path}': {bad.message}\n  {bad.hint}") from None
    known = read_columns(grid, source)
    guesses, start = _Guesses(), posixpath.dirname(path)
    for column, heading in enumerate(grid.headings):
        cells = [cell for number in grid.rows if (cell := grid.cell(number, column))]
        is_art = are_pictures(
            cell for cell in cells if os.path.isfile(folder / (path_under(start, cell) or ""))
        )
        key = next((key for key, columns in known.items() if column in columns), None)
        # Abilities and zones are yet to be written, and art is taken only if some of it is there.
        if key in ("abilities", "in") or (key == IMAGE and not is_art):
            guesses.columns[heading] = "none"
        elif key is None and is_art and IMAGE not in [*known, *guesses.columns.values()]:
            guesses.columns[heading or letter(column)] = IMAGE
        elif key is None and (heading or cells):
            is_counted = "copies" in [*known, *guesses.columns.values()]
            key = _key_for(heading, cells, is_counted, guesses)
            if key != plain(heading):
                guesses.columns[heading or letter(column)] = key
    return _written(guesses, path, name, len(grid.rows))


def _key_for(heading: str, cells: list[str], is_counted: bool, guesses: _Guesses) -> str:
    key = plain(heading)
    numbers = [int(found[1]) for cell in cells if (found := _NUMBER.fullmatch(cell))]
    if not is_counted and is_count_heading(heading) and len(set(cells)) < len(cells):
        return "copies"
    if not cells or not _is_free(key, local=True) or key in (*CARD_KEYS, *guesses.attributes):
        return "none"
    values = list(dict.fromkeys(cells))
    if len(numbers) == len(cells):
        guesses.attributes[key] = f"{min(0, *numbers)}..{max(9, *numbers)}"
    elif {cell.casefold() for cell in cells} <= _TRUTHS:
        guesses.attributes[key] = "boolean"
    elif (calls := _calls_in(cells, guesses)) is not None:
        guesses.attributes[key] = "effect"
        guesses.defines |= calls
    elif len(values) <= _MOST_NAMES and all(_is_free(each) and each not in guesses.taken for each in values):
        guesses.attributes[key] = f"[{', '.join(values)}]"
        guesses.taken.update(values)
    else:
        return "about" if any(" " in cell for cell in cells) and "note" not in key else "none"
    return key


def _calls_in(cells: list[str], guesses: _Guesses) -> dict[str, int] | None:
    """None unless every cell is calls such as `trade(2); draw(1)`."""
    calls = dict(guesses.defines)
    for part in (part for cell in cells for part in re.split(r"[;\n]|\bor\b", cell) if part.strip()):
        call = _CALL.fullmatch(part)
        if not call or not _is_free(call[1]) or call[1] in guesses.taken:
            return None
        count = len(re.findall("[0-9]+", call[2]))
        if calls.setdefault(call[1], count) != count:
            return None
    return calls


def _is_free(name: str, local: bool = False) -> bool:
    with suppress(Mistake):
        require_free(name, _NOWHERE, "", local=local)
        return True
    return False


def _written(guesses: _Guesses, path: str, name: str, rows: int) -> str:
    attributes = guesses.attributes
    effects = [key for key, kind in attributes.items() if kind == "effect"]
    scored = next((f"card.{key}" for key, kind in attributes.items() if ".." in kind), "1")
    columns = ", ".join(f"{_quoted(heading)}: {key}" for heading, key in guesses.columns.items())
    defines = [_define(each, count) for each, count in guesses.defines.items()]
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        name=name,
        players="2..4" if rows >= 4 else 2,
        hand=max(1, min(5, rows // 4)),
        attributes="".join(f"\n  {key}: {kind}" for key, kind in attributes.items()),
        table=_quoted(path) + f"\n    columns: {{{columns}}}" * bool(columns),
        defines="".join(defines),
        scored=scored + "".join(f"\n          resolve card.{key}" for key in effects),
    )


def _define(name: str, count: int) -> str:
    parameters = ["n"] if count == 1 else [f"n{place + 1}" for place in range(count)]
    about = " ".join([name.replace("_", " ").capitalize(), *(f"{{{each}}}" for each in parameters)])
    return f'\n  {name}({", ".join(parameters)}):\n    about: "{about}."\n    do: say "{about}."'


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"\w(?:[\w ./-]*\w)?", text) else json.dumps(text, ensure_ascii=False)
