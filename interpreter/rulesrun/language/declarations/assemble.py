"""The second half of checking: the rules themselves, put together as `Rules`."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TypeVar

from rulesrun import limits
from rulesrun.diagnostics import Span
from rulesrun.language import libraries
from rulesrun.language.checker import purity
from rulesrun.language.checker.scope import Context
from rulesrun.language.declarations import actions, decks, events, figures, phases, strategies, triggers
from rulesrun.language.declarations.declare import KINDS, Declarations
from rulesrun.language.declarations.triggers import Listener
from rulesrun.language.expressions import names_only
from rulesrun.language.expressions.conversions import inert
from rulesrun.language.expressions.expressions import lenient
from rulesrun.language.libraries import entries_of, text_of
from rulesrun.language.model.nodes import Block, Expr, Goto, If, Rules, Trigger, Whenever, Zone
from rulesrun.language.model.types import NUMBER, TRUTH
from rulesrun.language.statements import cells, defines
from rulesrun.language.statements.control import effect
from rulesrun.reader.nodes import Document, Entries, Text, items_of

_Result = TypeVar("_Result")


def settled(attempt: Callable[[], _Result], context: Context) -> _Result:
    """Runs `attempt`, and again from the same start for as long as it finds a type too narrow."""
    errors, instances, footprints = len(context.errors), dict(context.instances), len(context.footprints)
    failures = context.failures
    for _ in range(limits.WIDENINGS):
        context.failures, context.chain = failures, 0
        del context.errors[errors:], context.footprints[footprints:]
        context.instances, context.widened, context.depth = dict(instances), None, 0
        result = attempt()
        if context.widened is None:
            return result
    hint = "start each name with a value of the kind that it will hold"
    assert context.widened is not None
    context.report(context.widened, "limit", "the kind of this value keeps changing", hint)
    return result


def assemble(document: Document, declared: Declarations, context: Context) -> tuple[Rules, list[Listener]]:
    root = document.root
    when_empty = _when_empty(declared, context)
    stages = tuple(phases.phase(entry, context) for entry in declared.phases)
    offered = [actions.action(rule, phase, context) for phase, rule in declared.phase_actions]
    shared = [rule for kind, rule in declared.rules if kind == "during"]
    offered += [actions.action(rule, "", context) for rule in shared]
    hooks = [
        triggers.declare(rule, kind, context) for kind, rule in declared.rules if kind not in ("", "during")
    ]
    hooks += [_salvaged(rule, context) for kind, rule in declared.rules if not kind]
    wins = tuple(phases.win(node, context) for node in libraries.listed(document, "win"))
    payoff = _figure(document, "payoff", purity.OVER, context)
    goal = _figure(document, "goal", "", context)
    scope = context.scope("", "an invariant")
    invariants = tuple(
        lenient(node, scope, TRUTH, "an invariant") for node in libraries.listed(document, "invariants")
    )
    columns = tuple(cells.checked(column, context) for column in context.columns.values())
    role = strategies.role(document, context)
    named = libraries.named(document, "strategies", context)
    ways = tuple(strategies.strategy(entry, offered, context) for entry in named)
    shown = figures.figures(libraries.named(document, "show", context), declared.zones, context)
    decks.check_rules(document, declared.decks, context)

    listeners = [hook for hook in hooks if isinstance(hook, Listener)]
    triggers.attach(listeners, 0, context)
    defines.blame_calls(list(context.instances.values()), context)
    _check_unused(declared, listeners, context)
    actions.check_during(shared, context)
    purity.check(context, context.footprints)
    examples = tuple(node for node in items_of(root.values.get("examples")) if isinstance(node, Entries))
    rules = Rules(
        name=text_of(root, "name"),
        about=text_of(root, "about"),
        span=Span(root.span.source, 0, 0),
        assumptions=tuple(
            n.value.strip() for n in libraries.listed(document, "assumptions") if isinstance(n, Text)
        ),
        allowed_players=context.allowed_players,
        seats=context.seats,
        teams=declared.teams,
        options=declared.options,
        attributes=tuple(context.attributes.values()),
        labels=context.labels,
        faces=tuple(context.faces),
        batches=declared.batches,
        zones=declared.zones,
        when_empty=when_empty,
        variables=declared.variables,
        defines=tuple(instance.define for instance in context.instances.values()),
        abilities=declared.abilities,
        actions=tuple(offered),
        triggers=tuple(
            t for hook in hooks for t in (hook.triggers if isinstance(hook, Listener) else [hook])
        ),
        phases=stages,
        wins=wins,
        payoff=payoff,
        goal=goal,
        invariants=invariants,
        examples=examples,
        columns=columns,
        role=role,
        decks=declared.decks,
        seated_decks=declared.seated_decks,
        strategies=ways,
        market=strategies.market(document, offered, context),
        figures=shown,
    )
    return rules, listeners


def _when_empty(declared: Declarations, context: Context) -> dict[Zone, Block]:
    blocks = {}
    for entry in declared.zone_entries:
        if "when_empty" in entry.fields.values:
            scope = context.scope(purity.WHEN_EMPTY, "", entry.key.span)
            body = effect(entry.fields.values["when_empty"], scope)
            if isinstance(zone := context.meanings.get(entry.key.value), Zone):
                blocks[zone] = body
    return blocks


def _figure(document: Document, key: str, role: str, context: Context) -> Expr | None:
    node = libraries.single(document, key)
    return None if node is None else lenient(node, context.scope(role, f"`{key}`"), NUMBER, f"`{key}`")


def _salvaged(rule: actions.Rule, context: Context) -> Trigger:
    """A rule whose keys do not go together still opens its windows and leads to its phases."""
    body = rule.fields.values.get("do")
    text = body.value if isinstance(body, Text) else ""
    if isinstance(body, Text):
        context.parse(body, "block")
    unknown = inert(rule.span)
    exits = [name for name in re.findall(r"\bgoto\s+(\w+)", text) if name in context.phases]
    ways = tuple(If(rule.span, unknown, (Goto(rule.span, name),), ()) for name in exits)
    return Trigger(rule.name, rule.span, rule.about, rule.carrier, Whenever(unknown), (), ways)


def _check_unused(declared: Declarations, listeners: list[Listener], context: Context) -> None:
    for listener in listeners:
        if not listener.attached:
            triggers.check_unattached(listener, context)
    for entry, parameters in declared.unlisted:
        scope = context.scope("", "")
        values = entry.fields.values
        choices = entries_of(values.get("choose"))
        scope.locals.update(dict.fromkeys([*parameters, "this", "value", *(each.name for each in choices)]))
        for key, node in values.items():
            if key in KINDS and key not in ("during", "whenever") and isinstance(node, Text):
                events.bind_untyped(context.parse(node, "event"), scope)
        for key in values.keys() & {"choose", "when", "whenever", "priority", "to", "do"}:
            if entry.own:
                names_only.check_node(values[key], "block" if key == "do" else "expression", scope)
    defines.check_unused(context)
