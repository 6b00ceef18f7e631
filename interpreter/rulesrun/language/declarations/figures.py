"""`show`: the worked-out figures on the table."""

from __future__ import annotations

from typing import Literal, cast

from rulesrun.language.checker.scope import Context, Mistake, quoted
from rulesrun.language.declarations.zones import audience, zone_named
from rulesrun.language.expressions import names
from rulesrun.language.expressions.conversions import describe
from rulesrun.language.expressions.expressions import of_node, requirement
from rulesrun.language.libraries import Entry, text_of, word_of
from rulesrun.language.model.nodes import Figure, Zone
from rulesrun.language.model.types import CARD
from rulesrun.reader.nodes import items_of


def figures(entries: list[Entry], zones: tuple[Zone, ...], context: Context) -> tuple[Figure, ...]:
    found = []
    for entry in entries:
        with context.recovering():
            found.append(_figure(entry, zones, context))
    return tuple(found)


def _figure(entry: Entry, zones: tuple[Zone, ...], context: Context) -> Figure:
    fields, span = entry.fields, entry.key.span
    per = word_of(fields, "per", ("player", "team", "card"), "game", context)
    if "in" in fields.values and per != "card":
        raise Mistake(
            fields.keys["in"].span, "bad-value", "only a card's figure has zones", "add `per: card`"
        )
    scope = context.scope("", "`show`", span)
    card = names.bind("card", CARD, span, scope) if per == "card" else None
    value = of_node(fields.values.get("is", entry.node), scope)
    if value.type.depth > 1:
        message = f"{quoted(value.span)} is {describe(value.type)}, which is too much for one figure"
        raise Mistake(value.span, "type-mismatch", message, "show one value, such as its '.size'")
    return Figure(
        name=entry.key.value,
        span=span,
        about=text_of(fields, "about"),
        per=cast(Literal["game", "player", "team", "card"], per),
        value=value,
        when=requirement(fields.values["when"], scope, "`when`") if "when" in fields.values else None,
        card=card,
        zones=tuple(zone_named(node, context) for node in items_of(fields.values.get("in"))) or zones,
        seen_by=audience(fields, "seen_by", per != "game", "figure", context),
        shown=audience(fields, "shown", per != "game", "figure", context)
        if "shown" in fields.values
        else "everyone",
    )
