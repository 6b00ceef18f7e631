"""What may still come of a game from a phase on: the phases ahead, and the variables that still matter."""

from __future__ import annotations

from functools import lru_cache

from rulesrun.analysis.index import Code, for_people, guards, parts_behind
from rulesrun.language.model import nodes as m
from rulesrun.language.model.types import Kind


@lru_cache(maxsize=256)
def phases_from(rules: m.Rules, start: m.Phase) -> frozenset[str]:
    """It and those that may follow. A `goto` in a rule that any phase may run counts for them all."""
    found, waiting = {start.name}, [start]
    for phase in waiting:
        rest = [statement for rule in _rules_in(rules, {phase.name}) for statement in rule.body]
        targets = {part.phase for part in parts_behind(*phase.body, *rest) if isinstance(part, m.Goto)}
        targets |= {way.phase for way in phase.next}
        waiting += [each for each in rules.phases if each.name in targets - found]
        found |= targets
    return frozenset(found)


@lru_cache(maxsize=256)
def spent_variables(rules: m.Rules, phase: m.Phase) -> frozenset[m.Variable]:
    """Those that nothing will read or set again, once the game is in this phase."""
    ahead = phases_from(rules, phase)
    later: list[m.Part | None] = [*_results(rules), *(win.when for win in rules.wins), *for_people(rules)]
    later += [part for rule in _rules_in(rules, ahead) for part in (*guards(rule), *rule.body)]
    later += [statement for block in rules.when_empty.values() for statement in block]
    for each in rules.phases:
        if each.name in ahead:
            later += [*each.body, each.player, each.together, *(way.condition for way in each.next)]
    read = Code(rules).reads(later)
    return frozenset(variable for variable in rules.variables if variable not in read)


@lru_cache(maxsize=16)
def idle_counters(rules: m.Rules) -> frozenset[m.Variable]:
    """Numbers that start at 0 and bear on no move or result: shared ones, and those that only set up."""
    conditions = [expr for action in rules.actions for expr in guards(action)]
    bearing = Code(rules).reads([*_results(rules), *conditions])
    asking = [phase for phase in rules.phases if any(phase.name in each.phases for each in rules.actions)]
    return frozenset(
        each
        for each in rules.variables
        if each.type.kind is Kind.NUMBER and each.start == 0 and each not in bearing
        if each.per == "game" or any(each in spent_variables(rules, phase) for phase in asking)
    )


def _results(rules: m.Rules) -> list[m.Expr | None]:
    return [rules.payoff, *(expr for win in rules.wins for expr in (win.who, *win.keys))]


def _rules_in(rules: m.Rules, phases: set[str] | frozenset[str]) -> list[m.Action | m.Trigger]:
    return [*(each for each in rules.actions if each.windows or phases & set(each.phases)), *rules.triggers]
