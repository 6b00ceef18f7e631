"""Checking a document, and expressions against the result."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from rulesrun.diagnostics import Diagnostic, InternalError, RulesetError, Span
from rulesrun.language.checker import purity
from rulesrun.language.checker.scope import Context, GiveUp, Mistake, Seen
from rulesrun.language.declarations import assemble, declare, size_limit, triggers
from rulesrun.language.declarations import options as settings
from rulesrun.language.declarations.triggers import Listener
from rulesrun.language.expressions import compile_time
from rulesrun.language.expressions.conversions import convert
from rulesrun.language.expressions.expressions import of_node
from rulesrun.language.model.nodes import Expr, Rules
from rulesrun.language.model.types import NONE, PLAYER, Type
from rulesrun.language.statements import defines
from rulesrun.reader.nodes import Document, Items, Text

_Result = TypeVar("_Result")


class Ruleset:
    """A document checked for one number of players and one choice of options."""

    def __init__(
        self,
        document: Document,
        rules: Rules,
        knobs: Mapping[str, settings.Setting],
        listeners: list[Listener],
        context: Context,
    ) -> None:
        self.document = document
        self.rules = rules
        self.settings = {option.name: settings.setting(option, rules.labels) for option in rules.options}
        # What differs from the ruleset as it is written: options, cards' numbers and the seating of decks.
        self.changes = {
            each.name: self.settings[each.name] for each in rules.options if each.value != each.default
        }
        self.changes |= knobs
        self.settings |= knobs
        self._listeners = listeners
        self._context = context
        self._lock = threading.Lock()

    def expression(self, node: Text | Items, want: Type | None = None) -> Expr:
        """An expression that changes nothing, in the ruleset's global scope. It may read `winners`.

        It may call a `Define` that is not in `rules.defines`.
        """
        context = self._context
        known = len(context.instances)

        def attempt() -> Expr | None:
            scope = context.scope(purity.OVER, "an example")
            with context.recovering():
                expr = of_node(node, scope, want)
                triggers.attach(self._listeners, known, context)
                purity.check(context, context.footprints[-1:])
                return expr if want is None else convert(expr, want, context)
            return None

        return self._checked(attempt, node.span)

    def constant(self, node: Text, want: Type) -> int:
        """A value such as `P2`, `K`, `none`, `-3` or `true`, as a position holds it."""

        def attempt() -> int | None:
            with self._context.recovering():
                value = compile_time.value(node, want, "this place", self._context)
                if want == PLAYER and value == NONE and node.value.strip().startswith("P"):
                    hint = f"this game has {self.rules.seats} players; say `players:` for more"
                    raise Mistake(node.span, "unknown-name", f"there is no player {node.value}", hint)
                return value
            return None

        return self._checked(attempt, node.span)

    def _checked(self, attempt: Callable[[], _Result | None], span: Span) -> _Result:
        context = self._context
        with self._lock:
            instances = context.instances
            context.errors, context.footprints, context.near_miss_work, context.work = [], [], 0, 0
            try:
                result = assemble.settled(attempt, context)
            except GiveUp:
                result = None
            # The rules are finished, so what was checked here is not kept.
            context.instances = instances
            if context.errors or result is None:
                problem = Diagnostic(
                    span, "unknown-name", "this rests on a faulty rule", "mend the ruleset first"
                )
                raise RulesetError(_in_order(context.errors, span) or [problem])
            return result


def check(
    document: Document, players: int | None = None, options: Mapping[str, int | bool | str] | None = None
) -> Ruleset:
    """Raises `RulesetError` with every error found, or `UsageError` for players or options not allowed."""
    ruleset, errors = check_leniently(document, players, options)
    if ruleset is None or errors:
        raise RulesetError(errors)
    return ruleset


def check_leniently(
    document: Document,
    players: int | None = None,
    options: Mapping[str, int | bool | str] | None = None,
    seen: Seen | None = None,
) -> tuple[Ruleset | None, list[Diagnostic]]:
    """The errors, and as much of the ruleset as can be had in spite of them. That is not fit to run.

    A faulty expression becomes one of type NOTHING, a faulty statement is left out, and a `goto` or
    `next` line keeps the name of an unknown phase.
    """
    start = Span(document.root.span.source, 0, 0)
    try:
        size_limit.require_readable(document)
        allowed = settings.allowed_players(document.root.values["players"])
    except Mistake as mistake:
        return None, [mistake.diagnostic] if mistake.diagnostic else []
    context = Context(allowed, settings.seats(allowed, players), defines.instantiate, seen=seen)
    try:
        declared = declare.declare(document, options or {}, context)
        rules, listeners = assemble.settled(lambda: assemble.assemble(document, declared, context), context)
    except GiveUp:
        return None, _in_order(context.errors, start)
    errors = _in_order(context.errors, start)
    if context.failures and not errors:
        raise InternalError("part of the ruleset was left out, with no error to say why")
    return Ruleset(document, rules, declared.knobs, listeners, context) if rules.phases else None, errors


def _in_order(errors: list[Diagnostic], own: Span) -> list[Diagnostic]:
    """One for each place and code; the ruleset's own file first."""
    unique: dict[tuple[bool, str, int, str], Diagnostic] = {}
    for error in errors:
        if cell := error.span.source.cell_at(error.span.start):
            error = replace(error, message=f"{cell}: {error.message}")
        unique.setdefault((error.path != own.path, error.path, error.span.start, error.code), error)
    return [unique[key] for key in sorted(unique, key=lambda key: key[:3])]
