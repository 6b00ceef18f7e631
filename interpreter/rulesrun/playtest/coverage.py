"""Which of the ruleset's own rules came into play."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from rulesrun.diagnostics import Span
from rulesrun.engine.compiled import Compiled
from rulesrun.language import model
from rulesrun.playtest.dealer import action_keys
from rulesrun.playtest.totals import Totals

_NEVER = {
    "phase": "never entered",
    "action": "never chosen",
    "trigger": "never fired",
    "modifier": "never applied",
    "win": "never met",
}


def action_figures(compiled: Compiled, totals: Totals) -> dict[str, dict[str, int]]:
    """`legal` counts the decisions at which the action had a move."""
    legal, chosen = totals.sums["legal"].tolist(), totals.sums["chosen"].tolist()
    return {
        key: {"legal": legal[at], "chosen": chosen[at]} for at, key in enumerate(action_keys(compiled), 2)
    }


def coverage_of(compiled: Compiled, totals: Totals, ladder: Sequence[Totals]) -> list[dict[str, Any]]:
    """A row for each rule in the ruleset's own file, in the order of its lines."""
    rows: dict[tuple[str, int], dict[str, Any]] = {}
    for played, column in [(totals, "count"), *((each, "ladder_count") for each in ladder if each.games)]:
        for kind, name, span, count in _uses(compiled, played):
            if span.path == compiled.rules.span.path:
                new = {"kind": kind, "name": name, "line": span.line, "column": span.column}
                row = rows.setdefault((kind, span.start), new | {"count": 0, "ladder_count": 0})
                row[column] += int(count)
    actions = action_figures(compiled, totals)
    for row in rows.values():
        never_legal = row["kind"] == "action" and not actions[row["name"]]["legal"]
        unused = "never legal" if never_legal else _NEVER[row["kind"]]
        row["status"] = "used" if row["count"] or row["ladder_count"] else unused
    return sorted(rows.values(), key=lambda row: (row["line"], row["column"]))


def _uses(compiled: Compiled, totals: Totals) -> Iterator[tuple[str, str, Span, int]]:
    rules, sums = compiled.rules, totals.sums
    for phase, count in zip(rules.phases, sums["phases_entered"], strict=True):
        yield "phase", phase.name, phase.span, count
    spans = {action.key: action.span for action in rules.actions}
    for key, counts in action_figures(compiled, totals).items():
        yield "action", key, spans[key], counts["chosen"]
    fired = dict(zip(compiled.program.firings, sums["fired"], strict=True))
    modifiers = [modifier for define in rules.defines for modifier in define.modifiers]
    standing: list[model.Trigger | model.Modifier] = [*rules.triggers, *modifiers]
    for rule in standing:
        yield (
            "trigger" if isinstance(rule, model.Trigger) else "modifier",
            rule.name,
            rule.span,
            fired.get(rule, 0),
        )
    for win, count in zip(rules.wins, sums["wins_met"], strict=True):
        condition = win.when or win.who
        yield "win", condition.span.text if condition else win.span.text, win.span, count
