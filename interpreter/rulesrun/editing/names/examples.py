"""The names in examples: in their options, their positions and their moves."""

from __future__ import annotations

import re

from rulesrun.editing.names import code
from rulesrun.editing.names.index import Index, Room, Use, entries_of, part_of, texts_of
from rulesrun.language.model.types import Kind, Type
from rulesrun.reader.nodes import Node, Text, items_of, values_of
from rulesrun.reader.schema import GIVEN_KEYS

_ANY_PICK = ("card", "zone", "value", "choice", "phase", "window")
_PICK_KINDS = {Kind.CARD: ("card",), Kind.NAME: ("card",), Kind.ZONE: ("zone",), Kind.PHASE: ("phase",)}
_TOKEN = re.compile(r"""["'\u201c].*|[^\s+@,]+""")
_LAST_PART = re.compile(r"(?:(.*)\.)?([^.\[\]]+)(?:\[([^\[\]]*)\])?")
_PLACE = re.compile(r"(?:P\d+\.)?([^.\[\]:]+)(?:\[([^\[\]]*)\]?)?(?::\d+)?")
_LONGEST_NAME = 12  # words


def example(index: Index, node: Node) -> None:
    fields = values_of(node)
    for key, value in entries_of(fields.get("set")):
        _setting(index, key, value)
    for key, value in entries_of(fields.get("given")):
        _given(index, key, value)
    code.expressions(index, fields.get("seed"), {}, code.FIXED)
    for kind, value in (entry for step in items_of(fields.get("steps")) for entry in values_of(step).items()):
        for text in texts_of(value):
            if kind in ("move", "moves", "illegal"):
                _move(index, text)
                continue
            if kind == "expect":
                index.check_expectation(text)
            code.expressions(index, text, {})


def _setting(index: Index, key: Text, value: Node) -> None:
    card, dot, name = key.value.rpartition(".")
    if dot:
        index.refer(part_of(key, 0, len(card)), "card")
        index.refer(part_of(key, len(card) + 1, len(key.value)), "attribute", words=("copies",))
    option = None if dot else index.refer(key, "option")
    for text in texts_of(value):
        if name == "decks" and not dot and option is None:
            for found in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", text.value):
                index.refer(part_of(text, *found.span()), "deck")
        else:
            is_choice = option is not None and _is_choice(index, option.name)
            index.refer(text, "choice" if is_choice else "value")


def _is_choice(index: Index, option: str) -> bool:
    options = index.rules.options if index.rules else ()
    return any(each.name == option and each.type.of_option for each in options)


def _given(index: Index, key: Text, value: Node) -> None:
    if key.value in GIVEN_KEYS:
        for text in texts_of(value):
            if key.value == "phase":
                index.refer(text, "phase")
            elif key.value == "rest":
                _picks(index, text, 0, ("zone",))
            else:
                code.expressions(index, text, {})
        return
    parts = _LAST_PART.fullmatch(key.value)
    if parts is None:
        return
    if parts[1] and not re.fullmatch(r"P\d+", parts[1]):
        _picks(index, part_of(key, *parts.span(1)), 0, ("card",))
    words = () if parts[1] else GIVEN_KEYS
    symbol = index.refer(part_of(key, *parts.span(2)), "zone", "variable", words=words)
    if parts[3]:
        index.refer(part_of(key, *parts.span(3)), "value")
    variables = index.rules.variables if index.rules and symbol else ()
    held = next((each.type for each in variables if symbol and each.name == symbol.name), None)
    for text in texts_of(value):
        if symbol and symbol.kind == "zone":
            _picks(index, text, 0, ("card",))
        elif held and held.kind in _PICK_KINDS:
            _picks(index, text, 0, _PICK_KINDS[held.kind])
        elif held and held.of_option:
            index.refer(text, "choice")
        else:
            code.expressions(index, text, {}, code.FIXED)


def _move(index: Index, text: Text) -> None:
    name = text.value.partition(" ")[0]
    index.refer(part_of(text, 0, len(name)), "action", words=("choose", "pass"))
    actions = [each for each in index.rules.actions if each.name == name] if index.rules else []
    kinds = ["card" for each in actions if each.carrier]
    kinds += [kind for each in actions for choice in each.choices for kind in _kinds_of(choice.pick.type)]
    _picks(index, text, len(name), tuple(dict.fromkeys(kinds)) if actions and name != "choose" else _ANY_PICK)


def _kinds_of(held: Type) -> tuple[str, ...]:
    if held.kind in (Kind.NUMBER, Kind.VALUE):
        return ("choice",) if held.of_option else ("value", "window")
    return _ANY_PICK if held.kind is Kind.NOTHING else _PICK_KINDS.get(held.kind, ())


def _picks(index: Index, text: Text, start: int, kinds: tuple[str, ...]) -> None:
    """Picks as a move spells them. A card's name may run over several words, and the longest is taken."""
    tokens = [found.span() for found in _TOKEN.finditer(text.value, start)]
    done = 0
    for place, (first, last) in enumerate(tokens):
        if first < done:
            continue
        wanted = ("zone",) if text.value[:first].rstrip().endswith("@") else kinds
        ends = [end for _, end in tokens[place : place + _LONGEST_NAME]] if "card" in wanted else []
        done = next((end for end in reversed(ends) if index.find(text.value[first:end], "card")), 0)
        if done:
            _pick(index, part_of(text, first, done), wanted)
        elif text.value[first] in "\"'\u201c":
            index.labels.append(part_of(text, first, last))
        elif spelt := _PLACE.fullmatch(text.value, first, last):
            is_zone = spelt.span(1) != (first, last)
            _pick(index, part_of(text, *spelt.span(1)), ("zone",) if is_zone else wanted)
            if spelt[2]:
                index.refer(part_of(text, *spelt.span(2)), "value")


def _pick(index: Index, word: Text, kinds: tuple[str, ...]) -> None:
    symbol, rival, *_ = [*filter(None, (index.find(word.value, kind) for kind in kinds)), None, None]
    index.note(word.value, Use(word.span, symbol, Room(kinds), rival=rival))
