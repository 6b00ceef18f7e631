"""One playtest, from the request to the report."""

from __future__ import annotations

import copy
import time
from dataclasses import replace
from typing import Any

from rulesrun.engine.compiled import Compiled
from rulesrun.playtest.dealer import action_keys
from rulesrun.playtest.fairness import Standings
from rulesrun.playtest.findings import findings_of
from rulesrun.playtest.intervals import spread_of
from rulesrun.playtest.plan import Request, game_argument, plan_of
from rulesrun.playtest.totals import Totals, play_batch
from rulesrun.playtest.workers import hired


class Report:
    def __init__(self, figures: dict[str, Any]) -> None:
        self._figures = figures

    def to_dict(self) -> dict[str, Any]:
        return copy.deepcopy(self._figures)


def run_playtest(compiled: Compiled, request: Request, name: str | None) -> Report:
    plan = replace(plan_of(compiled, request), last_detailed=request.detail or 0)
    began = time.perf_counter()
    compiled.build(plan.module)
    built = time.perf_counter()
    totals = Totals()
    with hired(request, plan.has_python_seats) as workers:
        for _, batch in workers.batches(play_batch, plan, range(1, (request.games or 1000) + 1)):
            totals += batch
    standings = Standings(compiled, totals)
    decisions = spread_of(totals.decisions)
    return Report(
        {
            "format": 1,
            "ruleset": compiled.rules.name,
            "players": compiled.rules.seats,
            "options": dict(compiled.ruleset.settings),
            "seed": plan.seed,
            "bots": plan.bot_names,
            "games": totals.games,
            "outcomes": standings.outcomes(),
            "seats": [standings.seat(seat) for seat in range(standings.seats)],
            "decisions": decisions,
            "branching": totals.offered / max(1, decisions["total"]),
            "actions": {
                key: {"legal": int(totals.sums["legal"][at]), "chosen": int(totals.sums["chosen"][at])}
                for at, key in enumerate(action_keys(compiled), 2)
            },
            "findings": findings_of(plan, totals, game_argument(compiled, name), True),
            "effort": totals.effort,
            "timing": {"compile_seconds": built - began, "play_seconds": time.perf_counter() - built},
        }
    )
