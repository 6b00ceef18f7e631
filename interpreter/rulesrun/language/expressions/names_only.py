"""Checking names alone, where types cannot be known: past an error, and in rules that nothing uses."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rulesrun.diagnostics import Span
from rulesrun.language.checker.scope import AlreadyReported, Mistake, Scope, Template
from rulesrun.language.expressions import builtins, names
from rulesrun.language.expressions.members import check_member_name
from rulesrun.language.syntax.tree import Syntax
from rulesrun.reader.nodes import Entries, Items, Node, Text

_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_BINDS = re.compile(r"\b(?:let|for) (\S+)|(?<!\S)(\S++) (?:=|from|in)(?: |$)|choose (\S+)")


def template_named(name: str, span: Span, scope: Scope) -> Template:
    """The define that `name(...)` calls."""
    context = scope.context
    if name in context.broken:
        raise AlreadyReported
    what = context.claims.get(name, ("", span))[0]
    if what == "a define":
        meaning = context.meanings.get(name)
        if scope.constant or not isinstance(meaning, Template):
            message = f"'{name}' is a define, but this must be known before the game starts"
            raise Mistake(span, "not-constant", message, "use only numbers, options and `seats` here")
        return meaning
    if name in builtins.HABITS:
        raise context.unknown(span, "function", name, [], builtins.HABITS[name])
    if what or name in scope.locals:
        hint = f"write '{name}' without brackets; an item of a list is {name}[1]"
        raise Mistake(span, "type-mismatch", f"'{name}' is {what or 'a value'}, not a function", hint)
    known = [each for each, meaning in context.meanings.items() if isinstance(meaning, Template)]
    otherwise = "add it under `define`, or `use` the library that has it"
    raise context.unknown(span, "function or procedure", name, [*known, *builtins.FUNCTIONS], otherwise)


def parts_of(text: Text, first: int, last: int) -> Iterator[str | Text]:
    """The words of `text.value[first:last]`, and the expressions in braces between them."""
    done = first
    for match in _BRACES.finditer(text.value, first, last):
        yield text.value[done : match.start()]
        done = match.end()
        if match[1] is not None:
            start, end = match.span(1)
            yield Text(match[1], text.locate(start, end), offsets=text.offsets[start : end + 1])
        elif len(match[0]) == 2:
            yield match[0][0]
        else:
            hint = "put a value between braces, as in {me}; write the brace twice to show it"
            raise Mistake(text.locate(*match.span()), "syntax", f"this '{match[0]}' has no partner", hint)
    yield text.value[done:last]


def say_parts(string: Syntax, scope: Scope) -> Iterator[str | Text]:
    return parts_of(scope.text, string.start + 1, string.end - 1)


def forget_bindings(line: Syntax, scope: Scope) -> None:
    """Whatever a line that did not parse seems to bind may be used without a second error."""
    for match in _BINDS.finditer(line.text):
        name = match[1] or match[2] or match[3]
        if match[1] or not names.is_known(name, scope):
            scope.locals[name] = None


def check_node(node: Node, start: str, scope: Scope) -> None:
    if isinstance(node, Text):
        check(scope.context.parse(node, start), scope.reading(node))
    elif isinstance(node, Items | Entries):
        parts = enumerate(node.items) if isinstance(node, Items) else node.values.items()
        for key, item in parts:
            if key != "why_not":
                check_node(item, start, scope)


def check(node: Syntax, scope: Scope) -> None:
    """Reports each unknown name in an expression, a line or a block. Names that it binds have no type."""
    kind, parts, context = node.kind, node.parts, scope.context
    inner = scope.inner() if node.body or kind in ("query", "tell", "filtered") else scope
    with _unknown_names_only(scope):
        if kind == "name":
            names.resolve(node.text, scope.span(node), scope)
        elif kind == "string":
            names.card_name(node.text[1:-1], scope.span(node), context)
        elif kind == "bad":
            forget_bindings(node, scope)
        elif kind == "goto":
            names.require_phase(parts[0].text, scope.span(parts[0]), context)
        elif kind in ("say", "pause"):
            for part in say_parts(parts[0], scope):
                if isinstance(part, Text):
                    check_node(part, "expression", scope)
        elif kind in ("option", "choose_one"):
            check(parts[1 if kind == "option" else 0], scope)
        elif kind in ("member", "has", "is_test"):
            check(parts[0], scope)
            if kind == "member":
                check_member_name(parts[1].text, scope.span(parts[1]), context)
            elif kind == "has":
                names.faces_with(parts[1].text, scope.span(parts[1]), context)
        elif kind == "call":
            _check_call(node, scope)
        else:
            _check_parts(node, scope, inner)
    for line in node.body:
        check(line, inner)


@contextmanager
def _unknown_names_only(scope: Scope) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        if mistake.diagnostic is not None and mistake.diagnostic.code in ("unknown-name", "syntax"):
            scope.context.note(mistake)


def _check_call(node: Syntax, scope: Scope) -> None:
    name, *args = node.parts
    if not builtins.is_function(name.text, scope.context) and name.text in scope.context.claims:
        for arg in args:
            check(arg, scope)
        template_named(name.text, scope.span(name), scope)
        return
    for place, arg in enumerate(args):
        word = builtins.WORD_AT.get(name.text) == place
        if not word and (name.text in scope.context.claims or name.text in builtins.FUNCTIONS or arg.parts):
            check(arg, scope)
    if name.text not in (*builtins.FUNCTIONS, "roll", "resolve"):
        template_named(name.text, scope.span(name), scope)
    elif name.text == "can" and args and args[0].text not in scope.context.action_keys:
        builtins.action_key(args[0], scope)


def _check_parts(node: Syntax, scope: Scope, inner: Scope) -> None:
    kind, parts = node.kind, node.parts
    if kind in ("let", "record"):
        check(parts[1], scope)
        if kind == "let":
            scope.locals[parts[0].text] = None
    elif kind in ("for", "clause", "choose", "tell"):
        first = {"choose": 3, "tell": 1}.get(kind, 0)
        name, source, *after = parts[first:]
        before, after = parts[:first], [] if kind == "choose" else after
        if source.kind == "filtered":
            source, after = source.parts[0], [source.parts[1]]
        for part in (source, *(before if kind == "choose" else ())):
            check(part, scope)
        inner.locals[name.text] = None
        for part in (*after, *(before if kind == "tell" else ())):
            check(part, inner)
    else:
        for part in (*parts[1:], parts[0]) if kind == "query" else parts:
            check(part, inner)
