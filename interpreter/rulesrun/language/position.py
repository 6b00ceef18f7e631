"""Zones and variables."""

from __future__ import annotations

from typing import Literal, cast, get_args

from rulesrun import limits
from rulesrun.language import fixed
from rulesrun.language.conversions import convert, describe
from rulesrun.language.merging import Entry, text_of, word_of
from rulesrun.language.model import Audience, Variable, Zone
from rulesrun.language.scope import AlreadyReported, Context, Mistake
from rulesrun.language.types import CARD, NAME, NONE, NOTHING, NUMBER, PHASE, PLAYER, TRUTH, ZONE, Kind, Type
from rulesrun.reader.nodes import Entries, Node, Text

_TYPES = {
    "number": NUMBER,
    "truth": TRUTH,
    "boolean": TRUTH,
    "player": PLAYER,
    "card": CARD,
    "zone": ZONE,
    "name": NAME,
    "phase": PHASE,
}


def zones(entries: list[Entry], context: Context) -> tuple[Zone, ...]:
    """Their names have been claimed."""
    declared: list[Zone] = []
    total = 0
    for entry in entries:
        name = entry.key.value
        try:
            zone = _zone(entry, context)
            total += (zone.piles or 1) * (context.seats if zone.per_player else 1)
            if total > limits.ZONES:
                if any(error.code == "limit" for error in context.errors):
                    raise AlreadyReported
                message = f"there are more than {limits.ZONES} zones, counting every player's and every pile"
                raise Mistake(entry.key.span, "limit", message, "use fewer zones or `piles`")
        except Mistake as mistake:
            context.note(mistake)
            context.broken.add(name)
        if name not in context.broken:
            context.meanings[name] = zone
            declared.append(zone)
    return tuple(declared)


def variables(entries: list[Entry], teams: int | None, context: Context) -> tuple[Variable, ...]:
    """Their names have been claimed."""
    declared: list[Variable] = []
    for entry in entries:
        name = entry.key.value
        try:
            variable = _variable(entry, teams, context)
        except Mistake as mistake:
            context.note(mistake)
            context.broken.add(name)
        if name not in context.broken:
            context.meanings[name] = variable
            declared.append(variable)
    return tuple(declared)


def zone_named(node: Node, context: Context) -> Zone:
    name = node.value.strip() if isinstance(node, Text) else node.span.text
    zone = context.meanings.get(name)
    if name in context.broken:
        raise AlreadyReported
    if not isinstance(zone, Zone):
        known = [each for each, meaning in context.meanings.items() if isinstance(meaning, Zone)]
        raise context.unknown(node.span, "zone", name, known)
    return zone


def _zone(entry: Entry, context: Context) -> Zone:
    fields = entry.fields
    if text_of(fields, "per") == "team":
        hint = "write `per: player`, and pool them: c for p in players if p.team == me.team for c in p.ZONE"
        raise Mistake(fields.values["per"].span, "bad-value", "a zone cannot belong to a team", hint)
    per_player = bool(word_of(fields, "per", ("player",), "", context))
    piles = fixed.number(fields.values["piles"], "`piles`", 1, context) if "piles" in fields.values else None
    ordered = text_of(fields, "ordered") != "false"
    seen_by, top_seen_by = (_audience(fields, key, per_player, context) for key in ("seen_by", "top_seen_by"))
    if top_seen_by != "nobody" and not ordered:
        hint = "remove `top_seen_by` or `ordered: false`"
        context.report(fields.keys["top_seen_by"].span, "bad-value", "an unordered zone has no top", hint)
    about = text_of(fields, "about")
    return Zone(entry.key.value, entry.key.span, about, per_player, piles, ordered, seen_by, top_seen_by)


def _audience(fields: Entries, key: str, per_player: bool, context: Context) -> Audience:
    word = word_of(fields, key, get_args(Audience), "nobody", context)
    if word in ("owner", "others") and not per_player:
        hint = "add `per: player`, or write everyone or nobody"
        raise Mistake(fields.values[key].span, "bad-value", "a shared zone has no owner", hint)
    return cast(Audience, word)


def _variable(entry: Entry, teams: int | None, context: Context) -> Variable:
    name, fields = entry.key.value, entry.fields
    per = word_of(fields, "per", ("player", "team", "card"), "game", context)
    if per == "team" and teams is None:
        per = "player"
    if per == "card" and name in context.attributes:
        message = f"'{name}' is already an attribute, so 'card.{name}' would mean two things"
        raise Mistake(entry.key.span, "duplicate-name", message, "rename one of them")
    resets = bool(word_of(fields, "resets", ("turn",), "", context))
    type = _type(fields.values["type"], context) if "type" in fields.values else None
    first = entry.node if isinstance(entry.node, Text) else fields.values.get("start")
    if first is None:
        type = type or NUMBER
        start = 0 if type in (NUMBER, TRUTH) else NONE
    else:
        expr = fixed.expression(first, context, type)
        if type is None and (expr.type == NOTHING or expr.type.depth):
            message = f"'{name}' cannot start as {describe(expr.type)}"
            hint = f"say what it will hold, and it starts as none: {name}: {{type: player}}"
            if expr.type.depth:
                hint = "a variable holds one value: use a zone for cards, or add `per: player` or `per: card`"
            raise Mistake(first.span, "type-mismatch", message, hint)
        type = type or expr.type
        start = fixed.value_of(convert(expr, type, context, f"'{name}'"))
    return Variable(
        name, entry.key.span, type, cast(Literal["game", "player", "team", "card"], per), start, resets
    )


def _type(node: Node, context: Context) -> Type:
    name = node.value.strip() if isinstance(node, Text) else node.span.text
    if name in context.attributes:
        return context.attributes[name].type
    if f"option {name}" in context.labels:
        return Type(Kind.VALUE, attribute=f"option {name}")
    if name in _TYPES:
        return _TYPES[name]
    if name in context.broken:
        raise AlreadyReported
    raise context.unknown(node.span, "type", name, [*_TYPES, *context.attributes])
