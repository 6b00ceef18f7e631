"""Defines. They have no types of their own, so each is checked once for each list of argument types."""

from __future__ import annotations

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from rulesrun import limits
from rulesrun.diagnostics import Diagnostic, Span
from rulesrun.host import IN_BROWSER
from rulesrun.language.checker.scope import Context, Footprint, Instance, Mistake, Returns, Scope, Template
from rulesrun.language.expressions import names, names_only
from rulesrun.language.expressions.builtins import FUNCTIONS, YIELDING
from rulesrun.language.expressions.conversions import describe, plain, unify
from rulesrun.language.expressions.expressions import call, of_node, thoroughly
from rulesrun.language.expressions.words import words_of
from rulesrun.language.libraries import Entry
from rulesrun.language.model.nodes import Block, Const, Define, Do, Expr, Local, Say
from rulesrun.language.model.types import CARD, NOTHING, WINDOW, Kind
from rulesrun.language.statements import bindings, cells, control
from rulesrun.language.syntax.error_hints import FORMS
from rulesrun.language.syntax.parser import LATER_WORDS, parse
from rulesrun.language.syntax.tree import Syntax
from rulesrun.reader.nodes import Entries, Node, Text

# `flip(card)` is the statement, so it could never call a define.
_STATEMENTS = ("shuffle", "flip", "reveal", "eliminate", "restore", "return")
_LIKE_A_STATEMENT = re.compile(
    rf"\s*(?:(?:{'|'.join(FORMS.keys() - LATER_WORDS)})\b|[\w.]+\s*[-+]?=(?!=))|.*\bchoose\b"
)
_SETTERS = ("assign", "choose")
_STACK_DEPTH = 50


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
    is_taken = "(" in entry.key.value and name in FUNCTIONS and name not in YIELDING
    if is_taken or (parameters and name in _STATEMENTS):
        message = f"'{name}' is part of the language, so it cannot be the name of a define"
        context.report(span, "bad-name", message, f"use another name, such as 'my_{name}'")
        parameters = None
    if parameters is None:
        context.broken.add(name)
        return
    worded = entry.node.values if isinstance(entry.node, Entries) else {"is": entry.node}
    if ("is" in worded) == ("do" in worded):
        hint = "write `is:` for an expression or a function, or `do:` for a procedure"
        context.report(span, "bad-value", f"'{name}' needs one of `is` and `do`", hint)
        context.broken.add(name)
        return
    node = worded.get("is") or worded["do"]
    template = context.meanings[name] = Template(name, span, parameters, node, entry.own)
    template.about, template.why_not = (_text(worded.get(key)) for key in ("about", "why_not"))
    if isinstance(node, Text):
        failures = context.failures
        template.tree = context.parse(node, "block") if "do" in worded else _body(node, context)
        template.faulty = context.failures > failures
        template.fixed = _shown_in_labels(template)


def _text(node: Node | None) -> Text | None:
    return node if isinstance(node, Text) and node.value else None


def _shown_in_labels(template: Template) -> frozenset[str]:
    """The parameters that the labels of its choices show, but for those that it sets."""
    lines = list(template.tree.walk())
    calls = [template.tree, *(line.parts[0] for line in lines if line.kind == "evaluate")]
    shown = {part.text for each in calls if each.kind == "either" for part in each.walk()}
    for label in (line.parts[0].text for line in lines if line.kind == "option"):
        shown.update(re.findall(r"\w+", label))
    changed = {line.parts[0 if line.kind == "assign" else 3].text for line in lines if line.kind in _SETTERS}
    return frozenset(shown & template.parameters.keys() - changed)


def instantiate(template: Template, args: list[Expr], span: Span, caller: Scope) -> Instance:
    context = caller.context
    constants = {
        name: arg
        for name, arg in zip(template.parameters, args, strict=True)
        if isinstance(arg, Const) and (name in template.fixed or arg.type == WINDOW)
    }
    key = (
        template,
        *(plain(arg.type) for arg in args),
        *((name, arg.value) for name, arg in constants.items()),
    )
    if instance := context.instances.get(key):
        for arg, parameter in zip(args, instance.define.parameters, strict=True):
            if parameter.type.kind is Kind.NUMBER and unify(parameter.type, arg.type) != parameter.type:
                context.widen((key, parameter.span), plain(parameter.type), span)
        return instance
    if len(context.instances) >= limits.DEFINE_USES:
        message = f"defines are used with more than {limits.DEFINE_USES} different kinds of argument"
        raise Mistake(span, "limit", message, "use fewer defines, or give each the same kinds every time")
    if context.chain >= limits.CALL_DEPTH:
        message = (
            f"'{template.name}' ends a chain of more than {limits.CALL_DEPTH} defines that use each other"
        )
        raise Mistake(span, "limit", message, "shorten the chain, or keep a step of it in a variable")
    returns = Returns(context.wider.get(key, NOTHING))
    scope = Scope(context, Footprint(), key, "")
    parameters = tuple(
        Local(name, CARD, at) if template.column else names.bind(name, arg.type, at, scope, changeable=True)
        for (name, at), arg in zip(template.parameters.items(), args, strict=True)
    )
    scope.locals.update({"this": parameters[0]} if template.column else constants)
    tree = template.tree
    gives = _gives(tree)
    if template.column:
        returns, gives = Returns(cells.RESULTS[template.column], fixed=True), template.column != "effect"
    define = Define(template.name, template.span, parameters, returns.type, constants=constants)
    instance = context.instances[key] = Instance(template, key, define, scope.footprint, returns, gives, span)
    scope.returns = returns if gives else None
    failures, errors = context.failures, len(context.errors)
    depth, returns.failed = context.depth, template.faulty
    context.chain += 1
    try:
        _add_words(template, define, scope)
        if depth < _STACK_DEPTH or IN_BROWSER:  # a browser's worker has a higher limit
            context.depth += 2
            define.body = _fill(instance, scope)
        else:
            # Python limits recursion for each thread, so a long chain goes on in a new one.
            context.depth = 0
            with ThreadPoolExecutor(1) as thread:
                define.body = thread.submit(_fill, instance, scope).result()
    except Mistake as mistake:
        context.note(mistake)
        returns.failed = True
    context.depth = depth
    context.chain -= 1
    if tree.kind == "block" and gives and not template.faulty and context.failures == failures:
        control.require_return(define.body, template.name, template.span, scope)
    define.result, instance.errors = returns.type, range(errors, len(context.errors))
    return instance


def _add_words(template: Template, define: Define, scope: Scope) -> None:
    scope = replace(scope, footprint=scope.context.scope("").footprint)
    with scope.context.recovering():
        define.about = words_of(template.about, scope) if template.about else ()
    with scope.context.recovering():
        if template.why_not:
            define.why_not = Say(template.why_not.span, words_of(template.why_not, scope))


def blame_calls(instances: list[Instance], context: Context) -> None:
    """A wrong type inside a define is the call's fault if the define is a library's, or suits other calls,
    or asks an argument for something that it does not have."""
    sound = {
        each.template
        for each in instances
        if not each.errors and all(p.type.kind is not Kind.NOTHING for p in each.define.parameters)
    }
    for instance in reversed(instances):
        template, call_span = instance.template, instance.first_call
        given = " and ".join(f"{describe(p.type)} as '{p.name}'" for p in instance.define.parameters)
        body = template.node.span
        for place in instance.errors if given and not template.column else ():
            error = context.errors[place]
            if (
                error.code != "type-mismatch"
                or error.path != body.path
                or not body.start <= error.span.start < body.end
            ):
                continue
            elsewhere = call_span.path != body.path
            lacks = context.lacking.get(error.span) in template.parameters
            if not template.own if elsewhere else lacks or template in sound:
                message = f"'{template.name}' cannot be given {given}"
                where = f"line {error.line}" + (f" of {body.path}" if elsewhere else "")
                hint = f"on {where}, {error.message}\n{error.hint}"
                context.errors[place] = Diagnostic(call_span, error.code, message, hint)
            else:
                where = f"line {call_span.line}" + (f" of {call_span.path}" if elsewhere else "")
                hint = f"{error.hint}\n{where} gives '{template.name}' {given}"
                context.errors[place] = replace(error, hint=hint)


def check_unused(context: Context) -> None:
    used = {instance.template for instance in context.instances.values()}
    for template in context.meanings.values():
        if isinstance(template, Template) and template.own and template not in used:
            scope = Scope(context, Footprint(), None, "")
            scope.locals.update(dict.fromkeys(template.parameters))
            if isinstance(template.node, Text):
                names_only.check(template.tree, scope.reading(template.node))
            else:
                names_only.check_node(template.node, "expression", scope)


def _body(text: Text, context: Context) -> Syntax:
    """A block, unless all it holds is one expression."""
    lines = parse(text.value, "block")
    if lines.faults:
        whole = parse(text.value, "expression")
        one_line = len(lines.tree.body) == 1 and not lines.tree.body[0].body
        is_expression = not whole.faults or (one_line and not _LIKE_A_STATEMENT.match(text.value))
    else:
        kinds = [control.with_brackets(line, context, may_be_value=True).kind for line in lines.tree.body]
        is_expression = kinds == ["evaluate"]
    if not is_expression:
        return context.parse(text, "block")
    tree = context.parse(text, "expression")
    return tree.parts[0] if tree.parts else tree


def _gives(tree: Syntax) -> bool:
    return tree.kind != "block" or any(line.kind == "return" and line.parts[0] for line in tree.walk())


def _is_procedure(node: Syntax, scope: Scope) -> bool:
    called = control.procedure_called(node, scope)
    return called is not None and not _gives(called[0].tree)


def _fill(instance: Instance, scope: Scope) -> Block:
    if instance.template.column:
        return cells.fill(instance, scope)
    node, tree = instance.template.node, instance.template.tree
    if not isinstance(node, Text):
        return (bindings.result(of_node(node, scope), node.span, scope),)
    scope = scope.reading(node)
    if tree.kind == "block":
        return control.block(tree.body, scope)
    span = scope.span(tree)
    called = control.procedure_called(tree, scope)
    if tree.kind == "either" and all(_is_procedure(part, scope) for part in tree.parts):
        instance.gives = False
        return control.either(tree, span, scope)
    if called is None:
        return (bindings.result(thoroughly(tree, scope), span, scope),)
    # A define that only calls another gives what that one gives, which may be nothing.
    try:
        value, other = call(*called, span, scope)
    except Mistake:
        names_only.check(tree, scope)
        raise
    instance.gives, instance.returns.failed = other.gives, other.returns.failed
    return (bindings.result(value, span, scope) if other.gives else Do(span, value),)
