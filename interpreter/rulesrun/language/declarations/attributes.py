"""What is printed on cards."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TypeGuard

from rulesrun import limits
from rulesrun.language.checker.scope import AlreadyReported, Context, Mistake, Template, quoted
from rulesrun.language.expressions import compile_time, names
from rulesrun.language.expressions.conversions import convert
from rulesrun.language.libraries import Entry, word_of
from rulesrun.language.model.nodes import Attribute, Const
from rulesrun.language.model.types import NUMBER, TRUTH, Kind, Type
from rulesrun.reader.nodes import Items, Node, Text, items_of
from rulesrun.reader.schema import CELL_KINDS

ROW_KEYS = ("name", "about", "copies", "abilities", "in", "from")
_FIGURES = re.compile(r"[-0-9.\s]+")


def needs_options(entry: Entry) -> bool:
    """Other attributes are declared before the options, so that an option can be one of their values."""
    return not all(
        isinstance(item, Text) and (names.is_word(item.value) or _FIGURES.fullmatch(item.value))
        for item in items_of(_values_alone(entry).node)
    )


def _values_alone(entry: Entry) -> Entry:
    """The entry in its short form."""
    return replace(entry, node=entry.fields.values.get("values", entry.node))


def declare(entry: Entry, context: Context) -> None:
    name, span, fields, entry = entry.key.value, entry.key.span, entry.fields, _values_alone(entry)
    try:
        names.require_free(name, span, "an attribute", local=True)
        if name in ROW_KEYS:
            message = f"'{name}' is a key of every row of `cards`, so it cannot be the name of an attribute"
            raise Mistake(span, "bad-name", message, "use another name")
        shown = word_of(fields, "shown", ("everyone", "nobody"), "everyone", context) == "everyone"
        if isinstance(entry.node, Text) and (kind := entry.node.value.lower()) in CELL_KINDS:
            if fields.values:
                message = f"`values` is for what is printed, and '{name}' holds rules"
                raise Mistake(entry.node.span, "bad-value", message, f"write `{name}: {kind}`")
            context.columns[name] = Template(
                name, span, {"this": span}, entry.node, False, column=kind, cells={}
            )
            return
        attribute = _listed(entry, context) if isinstance(entry.node, Items) else _ranged(entry, context)
    except Mistake as mistake:
        context.note(mistake)
        context.broken.update([name, *(item.value for item in items_of(entry.node) if _is_word(item))])
        context.broken.discard("none")
        return
    context.attributes[name] = replace(attribute, shown=shown)
    if attribute.type.attribute:
        context.labels[name] = dict(attribute.labels)


def _is_word(node: Node) -> TypeGuard[Text]:
    return isinstance(node, Text) and names.is_word(node.value)


def _ranged(entry: Entry, context: Context) -> Attribute:
    name, span, node = entry.key.value, entry.key.span, entry.node
    if isinstance(node, Text) and node.value.lower() in ("boolean", "bool", "truth"):
        return Attribute(name, span, TRUTH, (0, 1), {})
    if isinstance(node, Text) and not _is_word(node) and "," not in node.value.partition("(")[0]:
        values = compile_time.values_of(compile_time.expression(node, context))
        if isinstance(values, range) and values:
            return Attribute(name, span, NUMBER, values, {})
    hint = "write a range such as 0..8, a list such as [C, D, H, S], or boolean, effect, condition or formula"
    raise Mistake(node.span, "bad-value", f"{quoted(node.span)} does not give the values of '{name}'", hint)


def _listed(entry: Entry, context: Context) -> Attribute:
    name, span = entry.key.value, entry.key.span
    items = items_of(entry.node)
    words = [item for item in items if _is_word(item)]
    if not items:
        raise Mistake(entry.node.span, "bad-value", f"'{name}' has no values", "list them: [C, D, H, S]")
    if sorted(word.value.lower() for word in words) == ["false", "true"] and len(items) == 2:
        return Attribute(name, span, TRUTH, (0, 1), {})
    for word in words:
        if word.value == "none":
            hint = f"leave it out of the list: a card that has no '{name}' gets none"
            raise Mistake(word.span, "bad-name", "'none' cannot be listed as a value", hint)
    runs = [None if _is_word(item) else _numbers(item, context) for item in items]
    numbered = next((place for place, run in enumerate(runs) if run), None)
    following = 0 if numbered is None else (runs[numbered] or range(1))[0] - numbered
    values: dict[int, Node] = {}
    labels: dict[int, str] = {}
    for item, run in zip(items, runs, strict=True):
        if len(values) + len(run or ()) > limits.CARDS or abs(following) > limits.LARGEST_NUMBER:
            message = f"'{name}' has too many values to list"
            raise Mistake(item.span, "limit", message, "write one range, with no brackets: 0..9000")
        for value in (following,) if run is None else run:
            if value in values:
                message = f"{quoted(item.span)} and {quoted(values[value].span)} are both {value}"
                raise Mistake(
                    item.span, "duplicate-name", message, "a name counts on from the number before it"
                )
            values[value], following = item, value + 1
        if _is_word(item):
            labels[following - 1] = item.value
    type = Type(Kind.VALUE if numbered is None else Kind.NUMBER, attribute=name if labels else "")
    for value, label in labels.items():
        if names.claim(label, values[value].span, f"a value of '{name}'", context):
            context.meanings[label] = Const(type, values[value].span, value)
    return Attribute(name, span, type, tuple(sorted(values)), labels)


def _numbers(item: Node, context: Context) -> range:
    if isinstance(item, Text) and ".." not in item.value and not _FIGURES.fullmatch(item.value):
        names.require_word(item.value, item.span, "an attribute's value")
    expr = compile_time.expression(item, context)
    values = compile_time.values_of(convert(expr, NUMBER.listed, context, "a list of values"))
    if not values or (len(values) > 1 and not isinstance(values, range)):
        raise Mistake(
            item.span, "bad-value", f"{quoted(item.span)} is no range", "put the lower end first: 2..10"
        )
    return range(values[0], values[-1] + 1)


def attribute_named(node: Node, context: Context) -> Attribute:
    name = node.value.strip() if isinstance(node, Text) else node.span.text
    if name in context.broken:
        raise AlreadyReported
    if name not in context.attributes:
        raise context.unknown(node.span, "attribute", name, list(context.attributes))
    return context.attributes[name]


def counted_by(node: Node, key: str, context: Context) -> Attribute:
    """The attribute that a zone's piles or a variable's counters are named by."""
    attribute = attribute_named(node, context)
    values = attribute.values
    if attribute.type == TRUTH or values[-1] - values[0] + 1 != len(values):
        message = f"`{key}` needs an attribute whose values are names, or numbers with no gaps"
        raise Mistake(node.span, "bad-value", message, "list them: colour: [red, green, blue]")
    return attribute
