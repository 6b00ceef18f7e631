"""Parse trees to typed expressions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rulesrun import limits
from rulesrun.diagnostics import Span
from rulesrun.language.checker.scope import AlreadyReported, Instance, Mistake, Scope, Template, quoted
from rulesrun.language.expressions import builtins, members, names, names_only, operators
from rulesrun.language.expressions.conversions import (
    collection,
    common,
    convert,
    inert,
    list_of,
    listed,
    make_list,
    require_order,
    require_ordered_zone,
)
from rulesrun.language.model.nodes import Call, Clause, Const, Expr, Has, Op, Operator, Query, Read, ZoneOf
from rulesrun.language.model.types import CARD, NAME, NOTHING, NUMBER, TRUTH, ZONE, Kind, Type
from rulesrun.language.syntax.tree import Syntax
from rulesrun.reader.nodes import Items, Node, Text


def of_node(node: Node, scope: Scope, like: Type | None = None) -> Expr:
    """A scalar or a YAML list, as an expression."""
    if isinstance(node, Items):
        items: list[Expr] = []
        for item in node.items:
            with scope.context.recovering():
                items.append(of_node(item, scope, like))
        if len(items) < len(node.items):
            raise AlreadyReported
        return make_list(items, node.span, scope.context)
    if not isinstance(node, Text):
        hint = "if the text holds ': ' or starts with '{', put quotes round it"
        raise Mistake(node.span, "syntax", "a value belongs here, not keys", hint)
    if node.value in scope.context.card_names and _means_a_card(node, scope, like):
        return names.card_name(node.value, node.span, scope.context)
    tree = scope.context.parse(node, "expression")
    return thoroughly(tree.parts[0] if tree.parts else tree, scope.reading(node), like)


def _means_a_card(node: Text, scope: Scope, like: Type | None) -> bool:
    """YAML takes the quotes off `["QS", "2C"]`. What could be a number or another name still is."""
    if like is not None and like.kind is Kind.NAME:
        return True
    before = node.locate(0, 1).start - 1
    in_quotes = before >= 0 and node.span.source.text[before] in "\"'"
    return in_quotes and not node.value.isdigit() and not names.is_known(node.value, scope)


def lenient(node: Node, scope: Scope, want: Type, role: str) -> Expr:
    """`node` as a `want`. An error is reported, and something inert takes its place."""
    with scope.context.recovering():
        return convert(of_node(node, scope, want), want, scope.context, role)
    return inert(node.span)


def requirement(node: Node, scope: Scope, role: str) -> Expr:
    """One condition, or a YAML list of them that must all hold."""
    nodes = node.items if isinstance(node, Items) and node.items else (node,)
    parts = tuple(lenient(each, scope, TRUTH, role) for each in nodes)
    return parts[0] if len(parts) == 1 else Op(TRUTH, node.span, Operator.AND, parts)


def thoroughly(node: Syntax, scope: Scope, like: Type | None = None) -> Expr:
    """`expression`, which past its first error still reports the other unknown names."""
    try:
        return expression(node, scope, like)
    except Mistake as mistake:
        scope.context.note(mistake)
        names_only.check(node, scope.inner())
        raise AlreadyReported from None


def typed(node: Syntax, scope: Scope, want: Type, role: str) -> Expr:
    return convert(expression(node, scope, want), want, scope.context, role)


def expression(node: Syntax, scope: Scope, like: Type | None = None) -> Expr:
    """`like` is a type that is expected. It settles what a name means, and converts nothing."""
    context, span = scope.context, scope.span(node)
    context.spend(span)
    context.depth += 1
    try:
        if node.kind == "name":
            meaning = names.resolve(node.text, span, scope, like)
            expr = _result_of(meaning, (), span, scope) if isinstance(meaning, Template) else meaning
        elif node.kind == "list":
            expr = make_list([expression(item, scope, like) for item in node.parts], span, context)
        elif node.kind == "conditional":
            expr = _conditional(node, span, scope, like)
        else:
            expr = _FORMS[node.kind](node, span, scope)
        if context.seen is not None:
            context.seen.setdefault(span, []).append(expr)
        return expr
    finally:
        context.depth -= 1


def source(node: Syntax, name: Syntax, scope: Scope, role: str) -> Expr:
    """The list that `for`, `choose` or `tell` goes through, with any `if` about `name` folded in."""
    if node.kind != "filtered":
        items = expression(node, scope)
        return listed(items) if role == "'choose'" else collection(items, role)
    inner = scope.inner(f"a {role} that has an 'if'")
    clause = _clause(name, node.parts[0], node.parts[1], inner)
    item = Read(clause.item.type, clause.item.span, clause.item)
    return Query(clause.items.type, scope.span(node), item, (clause,))


def call(template: Template, nodes: tuple[Syntax, ...], span: Span, scope: Scope) -> tuple[Call, Instance]:
    require_arguments(template.name, list(template.parameters), len(nodes), span)
    return call_with(template, [expression(node, scope) for node in nodes], span, scope)


def call_with(template: Template, args: list[Expr], span: Span, scope: Scope) -> tuple[Call, Instance]:
    context = scope.context
    instance = context.call(template, args, span, scope)
    define = instance.define
    args = [convert(arg, to.type, context) for arg, to in zip(args, define.parameters, strict=True)]
    scope.footprint.calls.append((instance, span, scope.pure))
    instance.returns.relied_on = True
    return Call(instance.returns.type, span, define, tuple(args)), instance


def require_arguments(name: str, parameters: list[str], given: int, span: Span) -> None:
    if given != len(parameters):
        message = (
            f"'{name}' takes {len(parameters)} argument{'' if len(parameters) == 1 else 's'}, not {given}"
        )
        raise Mistake(
            span, "wrong-arguments", message, f"write it like this: {name}({', '.join(parameters)})"
        )


def _result_of(template: Template, nodes: tuple[Syntax, ...], span: Span, scope: Scope) -> Expr:
    result, instance = call(template, nodes, span, scope)
    if instance.returns.failed and result.type.kind is Kind.NOTHING:
        raise AlreadyReported
    if not instance.gives:
        hint = "call it on a line of its own, or end it with 'return VALUE'"
        raise Mistake(span, "type-mismatch", f"'{template.name}' gives no value", hint)
    return result


def _bad(node: Syntax, span: Span, scope: Scope) -> Expr:
    raise AlreadyReported


def _number(node: Syntax, span: Span, scope: Scope) -> Expr:
    digits = node.text.lstrip("0") or "0"
    if len(digits) > 10 or int(digits) > limits.LARGEST_NUMBER:
        raise Mistake(span, "limit", "this number is too big", f"the largest is {limits.LARGEST_NUMBER}")
    return Const(NUMBER, span, int(digits))


def _string(node: Syntax, span: Span, scope: Scope) -> Expr:
    return names.card_name(node.text[1:-1], span, scope.context)


def _call(node: Syntax, span: Span, scope: Scope) -> Expr:
    name = node.parts[0]
    if builtins.is_function(name.text, scope.context):
        return builtins.apply(name.text, node.parts[1:], span, scope, expression)
    return _result_of(
        names_only.template_named(name.text, scope.span(name), scope), node.parts[1:], span, scope
    )


def _member(node: Syntax, span: Span, scope: Scope) -> Expr:
    subject, name = expression(node.parts[0], scope), node.parts[1]
    column = scope.context.columns.get(name.text)
    if column is None or subject.type not in (CARD, NAME, NOTHING):
        return members.member(subject, name.text, scope.span(name), span, scope.context)
    if column.column == "effect":
        hint = f"run it with 'resolve {span.text}', or ask '{span.text} is none'"
        raise Mistake(span, "type-mismatch", f"{quoted(span)} is an effect, not a value", hint)
    return call_with(column, [members.printed_card(subject, scope.context, f"'.{name.text}'")], span, scope)[
        0
    ]


def _index(node: Syntax, span: Span, scope: Scope) -> Expr:
    subject = expression(node.parts[0], scope)
    if (counter := members.counters_in(subject)) and (by := counter.variable.for_each):
        key = typed(node.parts[1], scope, by.type, f"'{counter.variable.name}[...]'")
        return replace(counter, span=span, key=key)
    if subject.type == ZONE:
        require_ordered_zone(subject, "numbered places")
    items = collection(subject, "'[...]'")
    by = subject.zone.named_by if isinstance(subject, ZoneOf) else None
    place = typed(node.parts[1], scope, by.type, "'[...]'") if by else expression(node.parts[1], scope)
    if by or (place.type.kind is Kind.VALUE and not place.type.depth):
        # A value that has a name stands for its place among its attribute's values.
        shift = Const(NUMBER, place.span, 1 - (by.values[0] if by else 0))
        return Op(
            items.type.item,
            span,
            Operator.INDEX,
            (items, Op(NUMBER, place.span, Operator.ADD, (place, shift))),
        )
    place = operators.number(place, scope.context, "'[...]'")
    if isinstance(place, Const) and place.value < 1 and node.parts[1].kind != "name":
        hint = "the first item is [1], and the last is '.top'"
        raise Mistake(place.span, "bad-value", "places in a list count from 1", hint)
    return Op(items.type.item, span, Operator.INDEX, (items, place))


def _square(node: Syntax, span: Span, scope: Scope) -> Expr:
    piles = expression(node.parts[0], scope)
    if piles.type != ZONE.listed or (isinstance(piles, ZoneOf) and piles.zone.grid is None):
        hint = "give the zone a size such as `grid: 3x4`; an item of a list is list[1]"
        raise Mistake(span, "type-mismatch", f"{quoted(piles.span)} is not a grid, so it has no rows", hint)
    place = [operators.number(expression(part, scope), scope.context, "'[...]'") for part in node.parts[1:]]
    return Op(ZONE, span, Operator.SQUARE, (piles, *place))


def _negative(node: Syntax, span: Span, scope: Scope) -> Expr:
    value = operators.number(expression(node.parts[0], scope), scope.context, "'-'")
    if isinstance(value, Const) and node.parts[0].kind == "number":
        return Const(NUMBER, span, -value.value)
    return Op(NUMBER, span, Operator.SUBTRACT, (Const(NUMBER, span, 0), value))


def _chain(node: Syntax, span: Span, scope: Scope) -> Expr:
    first, *terms = [expression(part, scope) for part in node.parts[::2]]
    rest = [(sign.text, term) for sign, term in zip(node.parts[1::2], terms, strict=True)]
    return replace(operators.chain(first, rest, scope.context), span=span)


def _range(node: Syntax, span: Span, scope: Scope) -> Expr:
    first, last = node.parts
    return operators.make_range(expression(first, scope), expression(last, scope), span, scope.context)


def _compare(node: Syntax, span: Span, scope: Scope) -> Expr:
    first, sign, second = node.parts
    context = scope.context
    if first.kind == "name" and (first.text in context.option_values or second.text == "phase"):
        right = expression(second, scope)
        left = expression(first, scope, right.type)
    else:
        left = expression(first, scope)
        right = expression(second, scope, left.type)
    return operators.compare(sign.text, left, right, span, context)


def _has_cell(member: Syntax, span: Span, scope: Scope) -> Expr | None:
    """`card.ally is not none`, if the member is a cell."""
    column = scope.context.columns.get(member.parts[1].text) if member.kind == "member" else None
    card = column and expression(member.parts[0], scope)
    if not column or not card or card.type not in (CARD, NAME, NOTHING):
        return None
    card = members.printed_card(card, scope.context, f"'.{column.name}'")
    return Has(TRUTH, span, card, column.name, frozenset(column.cells or ()))


def _is_test(node: Syntax, span: Span, scope: Scope) -> Expr:
    if node.parts[2].text.lower() in ("none", "empty") and (has := _has_cell(node.parts[0], span, scope)):
        return operators.negated(has) if node.parts[1].text == "is" else has
    subject, sign, word = expression(node.parts[0], scope), node.parts[1].text, node.parts[2]
    if word.text.lower() == "empty":
        empty = Op(TRUTH, span, Operator.EMPTY, (collection(subject, "'is empty'"),))
        return empty if sign == "is" else operators.negated(empty)
    equals = "==" if sign == "is" else "!="
    if word.text.lower() != "none":
        hint = f"write 'is empty' or 'is none', or compare with '{equals} {word.text}'"
        raise Mistake(scope.span(word), "syntax", "'is' goes only with 'empty' and 'none'", hint)
    return operators.compare(equals, subject, expression(word, scope, subject.type), span, scope.context)


def _has(node: Syntax, span: Span, scope: Scope) -> Expr:
    card = members.printed_card(expression(node.parts[0], scope), scope.context, "'has'")
    name = node.parts[1]
    return Has(TRUTH, span, card, name.text, names.faces_with(name.text, scope.span(name), scope.context))


def _logic(node: Syntax, span: Span, scope: Scope) -> Expr:
    operator = {"not": Operator.NOT, "both": Operator.AND, "either": Operator.OR}[node.kind]
    role = f"'{operator.name.lower()}'"
    parts = []
    for before, part in zip((None, *node.parts), node.parts, strict=False):
        value = expression(part, scope, TRUTH)
        compared = before is not None and before.kind == "compare" and before.parts[1].text == "=="
        if compared and node.kind == "either" and isinstance(value, Const) and value.type != TRUTH:
            message = f"{quoted(value.span)} stands alone, but 'or' joins whole conditions"
            raise Mistake(value.span, "type-mismatch", message, "write 'x in [a, b]', or 'x == a or x == b'")
        parts.append(convert(value, TRUTH, scope.context, role))
    return Op(TRUTH, span, operator, tuple(parts))


def _conditional(node: Syntax, span: Span, scope: Scope, like: Type | None) -> Expr:
    then = expression(node.parts[0], scope, like)
    condition = typed(node.parts[1], scope, TRUTH, "'if'")
    otherwise = expression(node.parts[2], scope, like if then.type == NOTHING else like or then.type)
    type = common([then, otherwise], "the values before 'if' and after 'else'")
    branches = (convert(then, type, scope.context), convert(otherwise, type, scope.context))
    return Op(type, span, Operator.IF, (condition, *branches))


def _clause(name: Syntax, among: Syntax, condition: Syntax, scope: Scope) -> Clause:
    items = collection(expression(among, scope), "'for'")
    item = names.bind(name.text, items.type.item, scope.span(name), scope)
    return Clause(item, items, typed(condition, scope, TRUTH, "'if'") if condition else None)


def _query(node: Syntax, span: Span, scope: Scope) -> Expr:
    inner = scope.inner("a query")
    clauses = tuple([_clause(c.parts[0], c.parts[1], c.parts[2], inner) for c in node.parts[1:-1]])
    result = expression(node.parts[0], inner)
    hint = "go by a number, such as 'c.rank' or 'pile.size'"
    keys = tuple([require_order(expression(key, inner), "'by'", hint) for key in node.parts[-1].parts])
    return Query(list_of(result.type, span), span, result, clauses, keys)


_FORMS: dict[str, Callable[[Syntax, Span, Scope], Expr]] = {
    "bad": _bad,
    "number": _number,
    "string": _string,
    "call": _call,
    "member": _member,
    "index": _index,
    "square": _square,
    "negative": _negative,
    "product": _chain,
    "sum": _chain,
    "range": _range,
    "compare": _compare,
    "is_test": _is_test,
    "has": _has,
    "not": _logic,
    "both": _logic,
    "either": _logic,
    "query": _query,
}
