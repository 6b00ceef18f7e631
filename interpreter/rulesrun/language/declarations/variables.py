"""Declares the variables."""

from __future__ import annotations

from typing import Literal, cast

from rulesrun import limits
from rulesrun.language.checker.scope import AlreadyReported, Context, Mistake, quoted
from rulesrun.language.declarations.attributes import counted_by
from rulesrun.language.declarations.zones import audience
from rulesrun.language.expressions import compile_time
from rulesrun.language.expressions.conversions import convert, describe
from rulesrun.language.libraries import Entry, text_of, word_of
from rulesrun.language.model.nodes import Attribute, Variable
from rulesrun.language.model.types import (
    CARD,
    NAME,
    NONE,
    NOTHING,
    NUMBER,
    PHASE,
    PLAYER,
    TRUTH,
    ZONE,
    Kind,
    Type,
)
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


def declare_variables(entries: list[Entry], teams: int | None, context: Context) -> tuple[Variable, ...]:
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


def _variable(entry: Entry, teams: int | None, context: Context) -> Variable:
    name, fields = entry.key.value, entry.fields
    per = word_of(fields, "per", ("player", "team", "card"), "game", context)
    if per == "team" and teams is None:
        per = "player"
    if per == "card" and (name in context.attributes or name in context.columns):
        message = f"'{name}' is already an attribute, so 'card.{name}' would mean two things"
        raise Mistake(entry.key.span, "duplicate-name", message, "rename one of them")
    resets = bool(word_of(fields, "resets", ("turn",), "", context))
    type = _type(fields.values["type"], context) if "type" in fields.values else None
    bounds = _range(fields.values["range"], context) if "range" in fields.values else None
    first = entry.node if isinstance(entry.node, Text) else fields.values.get("start")
    if first is None:
        type = type or NUMBER
        start = (0 if bounds is None or 0 in bounds else bounds[0]) if type in (NUMBER, TRUTH) else NONE
    else:
        expr = compile_time.expression(first, context, type)
        if type is None and (expr.type == NOTHING or expr.type.depth):
            message = f"'{name}' cannot start as {describe(expr.type)}"
            hint = f"say what it will hold, and it starts as none: {name}: {{type: player}}"
            if expr.type.depth:
                hint = "a variable holds one value: use a zone for cards, or add `per: player` or `per: card`"
            raise Mistake(first.span, "type-mismatch", message, hint)
        type = type or expr.type
        start = compile_time.value_of(convert(expr, type, context, f"'{name}'"))
    if bounds is not None and (type.kind is not Kind.NUMBER or not (start == NONE or start in bounds)):
        message = f"'{name}' does not start as a number in its `range`"
        raise Mistake(fields.values["range"].span, "bad-value", message, "change `start` or `range`")
    for key in fields.keys.keys() & {"for_each", "seen_by", "range"} if per == "card" else ():
        hint = "for something secret about a card, give it `sides`" if key == "seen_by" else "leave it out"
        raise Mistake(fields.keys[key].span, "bad-value", f"a card's variable cannot have `{key}`", hint)
    seen_by, shown = (
        audience(fields, key, per != "game", "variable", context) if key in fields.values else "everyone"
        for key in ("seen_by", "shown")
    )
    return Variable(
        name,
        entry.key.span,
        type,
        cast(Literal["game", "player", "team", "card"], per),
        start,
        resets,
        _for_each(fields, context),
        bounds if seen_by == "everyone" else _secret_values(fields, type, bounds, context),
        seen_by,
        shown,
        text_of(fields, "about"),
    )


def _range(node: Node, context: Context) -> range:
    values = compile_time.values_of(compile_time.expression(node, context))
    if not isinstance(values, range) or not values:
        hint = "write the lowest and the highest: 0..20"
        raise Mistake(node.span, "bad-value", f"{quoted(node.span)} is not a range of numbers", hint)
    return values


def _for_each(fields: Entries, context: Context) -> Attribute | None:
    if "for_each" not in fields.values:
        return None
    node = fields.values["for_each"]
    attribute = counted_by(node, "for_each", context)
    if len(attribute.values) > limits.COUNTERS:
        message = f"this makes more than {limits.COUNTERS} counters"
        raise Mistake(node.span, "limit", message, "count by an attribute with fewer values")
    return attribute


def _secret_values(
    fields: Entries, type: Type, bounds: range | None, context: Context
) -> range | tuple[int, ...]:
    """What a sample draws a secret from."""
    printed = context.attributes.get(type.scale)
    counts = {TRUTH: 2, PLAYER: context.seats, NAME: len(context.faces), PHASE: len(context.phases)}
    values = bounds or (printed.values if printed else tuple(context.labels.get(type.scale, ())))
    values = values or range(counts.get(type, 0))
    span = fields.keys["seen_by"].span
    if not values:
        hint = (
            "add one such as `range: 0..20`" if type.kind is Kind.NUMBER else "keep a card secret in a zone"
        )
        raise Mistake(span, "bad-value", "a secret needs a `range`, or a type with few values", hint)
    if len(values) > limits.SECRET_VALUES:
        message = f"a secret may take at most {limits.SECRET_VALUES:,} values"
        raise Mistake(span, "limit", message, "count in larger units, or use several variables")
    return values


def _type(node: Node, context: Context) -> Type:
    name = node.value.strip() if isinstance(node, Text) else node.span.text
    if name in context.attributes:
        return context.attributes[name].type
    if f"option {name}" in context.labels:
        return Type(Kind.VALUE, attribute=name, of_option=True)
    if name in _TYPES:
        return _TYPES[name]
    if name in context.broken:
        raise AlreadyReported
    raise context.unknown(node.span, "type", name, [*_TYPES, *context.attributes])
