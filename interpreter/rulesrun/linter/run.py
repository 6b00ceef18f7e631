"""Runs the checks over the variants of a ruleset, and puts their findings together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from rulesrun.analysis.mentions import Mentions
from rulesrun.analysis.reachability import Flow, TooBig
from rulesrun.analysis.variants import Plan, Setting, Variant
from rulesrun.diagnostics import Diagnostic, Span, UsageError
from rulesrun.language import Ruleset, check_leniently
from rulesrun.language.model.nodes import Rules
from rulesrun.linter.checks import dead, endings, examples, phases, resets, setup, shuffles, unused
from rulesrun.linter.codes import unknown_checks, without_silenced
from rulesrun.linter.secrecy import known_cards, leaks
from rulesrun.look.art import Art
from rulesrun.reader.nodes import Document

Check = Callable[[Flow], Iterable[Diagnostic]]

# Reported if found in any variant.
FAULTS: tuple[Check, ...] = (endings.check, setup.check, shuffles.check)
# Reported only if found in every variant, and not in a library.
DEAD: tuple[Check, ...] = (
    phases.unreachable,
    phases.dead_next_lines,
    dead.rules,
    dead.wins,
    unused.names,
    unused.cards,
    unused.never_filled,
)
# Run on one variant, as the text alone decides them.
ONCE: tuple[Check, ...] = (
    dead.statements,
    endings.endless_whiles,
    leaks.check,
    known_cards.check,
    resets.check,
)


def run_checks(
    document: Document, players: int | None, options: Mapping[str, Setting], *, quick: bool
) -> list[Diagnostic]:
    ruleset, errors = check_leniently(document, players, options)
    mentions = Mentions(document)
    if ruleset is None or errors:
        return errors + list(without_silenced([*document.misreadings, *_despite_errors(document, mentions)]))
    survey = _Survey(document, mentions, ruleset.rules, options)
    chosen = survey.first
    variants = [chosen] if quick else list(dict.fromkeys([chosen, *survey.plan.spread(players, options)]))
    found = survey.faults(variants)
    flows = [flow for variant in variants if (flow := survey.flow(variant))]
    if flows:
        found += survey.run(ONCE, max(flows, key=lambda flow: flow.rules.seats)) + survey.dead()
    if flows and not quick:
        found += examples.check([flow.rules for flow in flows])
        found += Art(document, ruleset.rules).warnings
    if survey.gave_up:
        message = "the rules are too big or too deeply nested for every check to be made"
        found.append(Diagnostic(ruleset.rules.span, "limit", message, "rely on playtests", "warning"))
    found += [*document.doubts, *unknown_checks(document.root.span.source)]
    unique = {_key(each): each for each in reversed([*survey.errors(variants), *without_silenced(found)])}
    main = document.root.span.path
    return sorted(
        unique.values(), key=lambda each: (each.path != main, each.path, each.span.start, each.code)
    )


def unreached_phases(ruleset: Ruleset) -> set[str]:
    """The phases that no allowed game reaches."""
    survey = _Survey(ruleset.document, Mentions(ruleset.document), ruleset.rules, ruleset.settings)
    lost = {phase.name for phase in ruleset.rules.phases}
    for variant in survey.plan.every_game():
        if lost and (flow := survey.flow(variant)):
            lost -= flow.visits.keys()
    return set() if survey.gave_up else lost


class _Survey:
    def __init__(
        self, document: Document, mentions: Mentions, rules: Rules, options: Mapping[str, Setting]
    ) -> None:
        self.gave_up = False
        self.plan = Plan(rules)
        self.first = Variant(rules.seats, tuple(sorted(options.items())))
        self._document, self._mentions, self._rules = document, mentions, rules
        self._errors: dict[Variant, list[Diagnostic]] = {}
        self._flows: dict[Variant, Flow | None] = {self.first: self._follow(rules)}

    def flow(self, variant: Variant) -> Flow | None:
        """None for a variant that has errors, or options that do not go together."""
        if variant not in self._flows:
            self._flows[variant] = None
            with suppress(UsageError):
                ruleset, errors = check_leniently(self._document, variant.players, dict(variant.options))
                self._errors[variant] = errors
                if ruleset and not errors:
                    self._flows[variant] = self._follow(ruleset.rules)
        return self._flows[variant]

    def errors(self, variants: list[Variant]) -> Iterator[Diagnostic]:
        for variant in variants:
            yield from (self._under(variant, error) for error in self._errors.get(variant, ()))

    def faults(self, variants: list[Variant]) -> list[Diagnostic]:
        found = {variant: self.run(FAULTS, flow) for variant in variants if (flow := self.flow(variant))}
        keys = [set(map(_key, faults)) for faults in found.values()]
        return [
            each if all(_key(each) in some for some in keys) else self._under(variant, each)
            for variant, faults in found.items()
            for each in faults
        ]

    def dead(self) -> list[Diagnostic]:
        main, first = self._document.root.span.path, self.flow(self.first)
        claims = [each for each in self.run(DEAD, first) if each.path == main] if first else []
        claims = list(without_silenced(claims))
        for variant in self.plan.every_game():
            if claims and variant != self.first:
                flow = self.flow(variant)
                agreed = set(map(_key, self.run(DEAD, flow))) if flow else set()
                claims = [each for each in claims if _key(each) in agreed]
        return claims

    def _follow(self, rules: Rules) -> Flow | None:
        try:
            return None if self.gave_up else Flow(rules, self._mentions, self.plan.unsettled)
        except (TooBig, RecursionError):
            self.gave_up = True
            return None

    def run(self, checks: Iterable[Check], flow: Flow) -> list[Diagnostic]:
        found: list[Diagnostic] = []
        for each in checks:
            try:
                found.extend(each(flow))
            except RecursionError:
                self.gave_up = True
        return found

    def _under(self, variant: Variant, found: Diagnostic) -> Diagnostic:
        flags = variant.flags(self._rules)
        return replace(found, message=f"{found.message} (with {flags})") if flags else found


def _despite_errors(document: Document, mentions: Mentions) -> Iterator[Diagnostic]:
    root = document.root
    yield from (each for each in phases.never_named(mentions) if each.path == root.span.path)
    if "win" not in root.values:
        yield endings.no_win(Span(root.span.source, 0, 0))


def _key(diagnostic: Diagnostic) -> tuple[str, str, int]:
    return diagnostic.code, diagnostic.path, diagnostic.span.start
