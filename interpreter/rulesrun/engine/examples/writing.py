"""Writes a position and some steps as an example."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.visibility import ALL_SEEING, Sight
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, ZONE, Kind
from rulesrun.text import seat_name

if TYPE_CHECKING:
    from rulesrun.kernel.abi.position import Position

Written = str | list[str]
Given = dict[str, Written]
Steps = Sequence[tuple[str, Written]]

_PLAIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.]*( [A-Za-z0-9_.]+)*")
_WIDTH = 100  # past which a list goes on in the next line


def given_for(compiled: Compiled, pos: Position) -> Given:
    """All of a position that `given` can state."""
    rules, layout, sight = compiled.rules, compiled.layout, Sight(compiled, pos, ALL_SEEING)
    position: Given = {"phase": rules.phases[pos.phase].name, "active": seat_name(pos.active)}
    if pos.turns:
        position["turns"] = str(pos.turns)
    if pos.out:
        position["out"] = [seat_name(seat) for seat in layout.seats_in(pos.out)]
    for zone, place in enumerate(layout.places):
        if pos.zones[zone].size or layout.opening[zone]:
            position[place.name] = [sight.name(token) for token in sight.tokens(zone)]
    tokens = [token for zone in range(len(layout.places)) for token in sight.tokens(zone)]

    def located(token: int) -> str:
        zone = pos.cards[token].zone
        return f"{sight.name(token)}@{layout.places[zone].name}:{sight.tokens(zone).index(token) + 1}"

    def put(key: str, variable: nodes.Variable, value: int) -> None:
        if value != variable.start and variable.type.kind is not Kind.CARD:
            position[key] = compiled.word(value, variable.type)
        elif value != variable.start and (value == NONE or value in tokens):
            position[key] = "none" if value == NONE else located(value)

    for name, cell in layout.named_cells.items():
        holder = layout.values[cell].holder
        if holder is None or name.startswith(f"{seat_name(holder)}."):
            put(name, layout.variable_cells[cell], pos.variables[cell])
    for cell, variable in enumerate(layout.card_cells):
        for token in tokens:
            put(f"{located(token)}.{variable.name}", variable, pos.cards[token].values[cell])
    if face_up := [part for zone in range(len(layout.places)) for part in _face_up(sight, zone)]:
        position["face_up"] = " + ".join(face_up)
    return position


def _face_up(sight: Sight, zone: int) -> Iterator[str]:
    """Expressions for lists of cards."""
    name, tokens = sight.compiled.word(zone, ZONE), sight.tokens(zone)
    places = [place for place, token in enumerate(tokens, 1) if sight.pos.cards[token].face_up]
    if places and sight.is_ordered(zone):
        yield f"[{', '.join(f'{name}[{place}]' for place in places)}]"
    else:
        faces = [sight.name(tokens[place - 1]) for place in places]
        for face in dict.fromkeys(faces):
            yield f'top({faces.count(face)}, (each_ for each_ in {name} if each_ == "{face}"))'


def example_for(
    compiled: Compiled, name: str, given: Given | None, seed: int, steps: Steps
) -> dict[str, Any]:
    """The example's keys and values, with the players and options that are in play."""
    example: dict[str, Any] = {"name": name, "players": str(compiled.rules.seats)}
    if changes := compiled.ruleset.changes:
        example["set"] = {
            option: str(value).lower() if isinstance(value, bool) else str(value)
            for option, value in changes.items()
        }
    if seed or not given:
        example["seed"] = str(seed)
    if given:
        example["given"] = given
    return example | {"steps": [{kind: value} for kind, value in steps]}


def as_yaml(example: Mapping[str, Any], indent: int = 2) -> str:
    """An item of the list under `examples`, with its dash this many spaces in."""
    lines = [f"- name: {_scalar(example['name'], ',')}", f"  players: {example['players']}"]
    if "set" in example:
        values = (f"{_scalar(name)}: {_scalar(value)}" for name, value in example["set"].items())
        lines.append(f"  set: {{{', '.join(values)}}}")
    if "seed" in example:
        lines.append(f"  seed: {example['seed']}")
    if "given" in example:
        lines.append("  given:")
        for key, value in example["given"].items():
            lines += _entry(f"    {_scalar(key, '[]')}: ", value)
    lines.append("  steps:")
    for step in example["steps"]:
        for kind, value in step.items():
            lines += _entry(f"    - {kind}: ", value, '[]@+="')
    return "".join(f"{' ' * indent}{line}\n" for line in lines)


def _entry(start: str, value: Written, also_plain: str = "") -> list[str]:
    if isinstance(value, str):
        return [start + _scalar(value, also_plain)]
    lines = [f"{start}["]
    for place, item in enumerate(value):
        word = _scalar(item, "@+") + "," * (place < len(value) - 1)
        if place and len(lines[-1]) + len(word) > _WIDTH:
            lines.append(" " * len(start))
        lines[-1] += " " * bool(place) + word
    return [*lines[:-1], f"{lines[-1]}]"]


def _scalar(text: str, also_plain: str = "") -> str:
    """Quoted if YAML might take it for anything but this text."""
    rest = text[:1] + "".join("_" if char in also_plain else char for char in text[1:])
    if _PLAIN.fullmatch(rest) or re.fullmatch(r"-?[0-9]+|[a-z]+-[a-z -]+", text):
        return text
    return json.dumps(text, ensure_ascii=not text.isprintable())
