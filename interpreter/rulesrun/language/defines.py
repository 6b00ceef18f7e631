"""Defines. They have no types of their own, so each is checked once for each list of argument types."""

from __future__ import annotations

from rulesrun import limits
from rulesrun.diagnostics import Span
from rulesrun.language import bindings, names, spelling, statements
from rulesrun.language.conversions import absorb, plain
from rulesrun.language.expressions import call, of_node, thoroughly
from rulesrun.language.functions import FUNCTIONS
from rulesrun.language.merging import Entry
from rulesrun.language.model import Block, Define, Do, Expr
from rulesrun.language.parser import parse
from rulesrun.language.scope import Context, Footprint, Instance, Mistake, Returns, Scope, Template
from rulesrun.language.syntax import Syntax
from rulesrun.language.types import NOTHING, Kind
from rulesrun.reader.nodes import Text

# `flip(card)` is the statement, so it could never call a define.
_STATEMENTS = ("shuffle", "flip", "reveal", "eliminate", "restore", "return")


def heading(key: Text, what: str, context: Context) -> tuple[str, Span, dict[str, Span] | None]:
    """The name in `name(a, b)`, where it is, and its parameters, or None if they have an error."""
    word, _, rest = key.value.partition("(")
    name = word.strip()
    span = key.locate(0, len(word.rstrip()))
    if not rest and word == key.value:
        return name, span, {}
    hint = f"write the name, then its parameters in brackets: {name or 'name'}(card, pile)"
    parameters: dict[str, Span] = {}
    with context.recovering():
        if not rest.endswith(")"):
            raise Mistake(key.span, "syntax", f"this is not how {what} is named", hint)
        start = len(word) + 1
        for part in rest[:-1].split(",") if rest[:-1].strip() else ():
            parameter = part.strip()
            at = key.locate(start + len(part) - len(part.lstrip()), start + len(part.rstrip()))
            names.require_free(parameter, at, "a parameter", local=True)
            if parameter in parameters:
                raise names.duplicate(parameter, at, "a parameter", parameters[parameter])
            parameters[parameter] = at
            start += len(part) + 1
        return name, span, parameters
    return name, span, None


def declare(entry: Entry, context: Context) -> None:
    name, span, parameters = heading(entry.key, "a define", context)
    if not names.claim(name, span, "a define", context):
        return
    if ("(" in entry.key.value and name in FUNCTIONS) or (parameters and name in _STATEMENTS):
        message = f"'{name}' is part of the language, so it cannot be the name of a define"
        context.report(span, "bad-name", message, f"use another name, such as 'my_{name}'")
        parameters = None
    if parameters is None:
        context.broken.add(name)
        return
    template = context.meanings[name] = Template(name, span, parameters, entry.node, entry.own)
    if isinstance(entry.node, Text):
        template.tree = _body(entry.node, context)


def instantiate(template: Template, args: list[Expr], span: Span, caller: Scope) -> Instance:
    context = caller.context
    key = (template.name, *(plain(arg.type) for arg in args))
    if instance := context.instances.get(key):
        for arg, parameter in zip(args, instance.define.parameters, strict=True):
            if parameter.type.kind is Kind.NUMBER and absorb(parameter.type, arg) != parameter.type:
                context.widen((key, parameter.span), plain(parameter.type), span)
        return instance
    if len(context.instances) >= limits.DEFINE_USES:
        message = f"defines are used with more than {limits.DEFINE_USES} different kinds of argument"
        raise Mistake(span, "limit", message, "use fewer defines, or give each the same kinds every time")
    if context.depth > limits.TOTAL_NESTING:
        message = f"'{template.name}' is at the end of too long a chain of defines that use each other"
        raise Mistake(span, "limit", message, "shorten the chain, or keep a step of it in a variable")
    returns = Returns(context.wider.get(key, NOTHING))
    scope = Scope(context, Footprint(), key, "")
    parameters = tuple(
        names.bind(name, arg.type, at, scope, changeable=True)
        for (name, at), arg in zip(template.parameters.items(), args, strict=True)
    )
    tree = template.tree
    gives = tree.kind != "block" or any(line.kind == "return" and line.parts[0] for line in tree.walk())
    define = Define(template.name, template.span, parameters, returns.type)
    instance = context.instances[key] = Instance(template, key, define, scope.footprint, returns, gives)
    scope.returns = returns if gives else None
    failures = context.failures
    context.depth += 2
    try:
        define.body = _fill(instance, scope)
    except Mistake as mistake:
        context.note(mistake)
        returns.failed = True
    context.depth -= 2
    if any(line.kind == "bad" for line in tree.walk()):
        returns.failed = True
    elif tree.kind == "block" and gives and context.failures == failures:
        statements.require_return(define.body, template.name, template.span, scope)
    define.result = returns.type
    return instance


def check_unused(context: Context) -> None:
    used = {instance.template for instance in context.instances.values()}
    for template in context.meanings.values():
        if isinstance(template, Template) and template.own and template not in used:
            scope = Scope(context, Footprint(), None, "")
            scope.locals.update(dict.fromkeys(template.parameters))
            if isinstance(template.node, Text):
                spelling.check(template.tree, scope.reading(template.node))
            else:
                spelling.check_node(template.node, "expression", scope)


def _body(text: Text, context: Context) -> Syntax:
    """A block, unless all it holds is one expression."""
    lines = parse(text.value, "block")
    if lines.faults:
        whole = parse(text.value, "expression")
        one_line = len(lines.tree.body) == 1 and not lines.tree.body[0].body
        is_expression = not whole.faults or (one_line and whole.faults[0].start >= lines.faults[0].start > 0)
    else:
        is_expression = [line.kind for line in lines.tree.body] == ["evaluate"]
    if not is_expression:
        return context.parse(text, "block")
    tree = context.parse(text, "expression")
    return tree.parts[0] if tree.parts else tree


def _fill(instance: Instance, scope: Scope) -> Block:
    node, tree = instance.template.node, instance.template.tree
    if not isinstance(node, Text):
        return (bindings.result(of_node(node, scope), node.span, scope),)
    scope = scope.reading(node)
    if tree.kind == "block":
        return statements.block(tree.body, scope)
    span = scope.span(tree)
    called = statements.procedure_called(tree, scope)
    if called is None:
        return (bindings.result(thoroughly(tree, scope), span, scope),)
    # A define that only calls another gives what that one gives, which may be nothing.
    try:
        value, other = call(*called, span, scope)
    except Mistake:
        spelling.check(tree, scope)
        raise
    instance.gives, instance.returns.failed = other.gives, other.returns.failed
    return (bindings.result(value, span, scope) if other.gives else Do(span, value),)
