"""Declares the zones."""

from __future__ import annotations

import re
from typing import cast, get_args

from rulesrun import limits
from rulesrun.language.checker.scope import AlreadyReported, Context, Mistake, quoted
from rulesrun.language.declarations.attributes import attribute_named, counted_by
from rulesrun.language.expressions import compile_time
from rulesrun.language.libraries import Entry, text_of, word_of
from rulesrun.language.model.nodes import Attribute, Audience, Zone
from rulesrun.reader.nodes import Entries, Node, Text

_TIMES = re.compile(r"(?<=[\d) ])[xX](?=[\d( ])|[\u00d7*]")


def declare_zones(entries: list[Entry], context: Context) -> tuple[Zone, ...]:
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
    piles, grid, named_by = _piles(fields, context)
    holds_deck = bool(word_of(fields, "holds", ("deck",), "", context))
    if holds_deck and not per_player:
        raise Mistake(
            fields.keys["holds"].span, "bad-value", "a deck belongs to a player", "add `per: player`"
        )
    ordered = text_of(fields, "ordered") != "false"
    seen_by, top_seen_by = (
        audience(fields, key, per_player, "zone", context) for key in ("seen_by", "top_seen_by")
    )
    if top_seen_by != "nobody" and not ordered:
        hint = "remove `top_seen_by` or `ordered: false`"
        context.report(fields.keys["top_seen_by"].span, "bad-value", "an unordered zone has no top", hint)
    about = text_of(fields, "about")
    shape = piles, ordered, seen_by, top_seen_by, grid, named_by, holds_deck, _group_by(fields, context)
    return Zone(entry.key.value, entry.key.span, about, per_player, *shape)


def _piles(fields: Entries, context: Context) -> tuple[int | None, tuple[int, int] | None, Attribute | None]:
    piles, grid = fields.values.get("piles"), fields.values.get("grid")
    if piles and grid:
        raise Mistake(fields.keys["grid"].span, "bad-value", "this zone already has `piles`", "keep one")
    if isinstance(grid, Text):
        sign = _TIMES.search(grid.value)
        if sign is None:
            hint = "write its rows and its columns: 3x4, or with options, size x size"
            raise Mistake(grid.span, "bad-value", f"{quoted(grid.span)} is not the size of a grid", hint)
        parts = (0, sign.start()), (sign.end(), len(grid.value))
        texts = (Text(grid.value[first:last], grid.locate(first, last)) for first, last in parts)
        rows, columns = (compile_time.number(text, "a side of a grid", 1, context) for text in texts)
        return rows * columns, (rows, columns), None
    if piles and piles.span.text in context.attributes and piles.span.text not in context.claims:
        named_by = counted_by(piles, "piles", context)
        return len(named_by.values), None, named_by
    return None if piles is None else compile_time.number(piles, "`piles`", 1, context), None, None


def _group_by(fields: Entries, context: Context) -> Attribute | None:
    node = fields.values.get("group_by")
    with context.recovering():
        if node and fields.keys.keys() & {"piles", "grid"}:
            hint = "leave it out, or write `piles: ATTRIBUTE` for a pile of each value"
            raise Mistake(fields.keys["group_by"].span, "bad-value", "this zone is laid out in piles", hint)
        return attribute_named(node, context) if node else None
    return None


def audience(fields: Entries, key: str, per_player: bool, what: str, context: Context) -> Audience:
    word = word_of(fields, key, get_args(Audience), "nobody", context)
    if word in ("owner", "others") and not per_player:
        hint = "add `per: player`, or write everyone or nobody"
        raise Mistake(fields.values[key].span, "bad-value", f"a shared {what} has no owner", hint)
    return cast(Audience, word)
