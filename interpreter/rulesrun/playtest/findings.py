"""Games that broke down, grouped by cause."""

from __future__ import annotations

from array import array
from typing import Any

from rulesrun.diagnostics import Diagnostic
from rulesrun.playtest.dealer import Breakdown
from rulesrun.playtest.fairness import OUTCOME_NAMES
from rulesrun.playtest.plan import Plan, command_line
from rulesrun.playtest.totals import Totals

_MOST_EXAMPLES = 10


def findings_of(plan: Plan, totals: Totals, game: str, examples: bool) -> list[dict[str, Any]]:
    """Errors first, and of those the commonest."""

    def rank(breakdown: Breakdown) -> tuple[Any, ...]:
        return breakdown.problem.severity, -totals.causes[breakdown.cause], breakdown.cause

    findings = []
    for place, breakdown in enumerate(sorted(totals.shortest.values(), key=rank)):
        flags: list[object] = ["--game", breakdown.game]
        if plan.has_python_seats and breakdown.picks:
            flags += ["--picks", ",".join(str(pick + 1) for pick in array("H", breakdown.picks))]
        findings.append(
            {
                **placed(breakdown.problem),
                "outcome": OUTCOME_NAMES[breakdown.outcome],
                "games": totals.causes[breakdown.cause],
                "bots": plan.bot_names,
                "game": breakdown.game,
                "moves": breakdown.decisions,
                "phase": plan.compiled.rules.phases[breakdown.phase].name,
                "replay": command_line("watch", game, plan, *flags),
                **_example(plan, breakdown, examples and place < _MOST_EXAMPLES),
            }
        )
    return findings


def placed(problem: Diagnostic) -> dict[str, Any]:
    return problem.to_dict() | {"source": problem.span.source.line(problem.line)}


def _example(plan: Plan, breakdown: Breakdown, wanted: bool) -> dict[str, Any]:
    return {}
