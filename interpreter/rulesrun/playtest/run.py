"""One playtest, from the request to the report."""

from __future__ import annotations

import copy
from dataclasses import replace
from typing import Any

from rulesrun.engine.compiled import Compiled
from rulesrun.playtest import pace
from rulesrun.playtest.advice import warnings_of
from rulesrun.playtest.answers import QUESTIONS, answers_to
from rulesrun.playtest.cards import card_figures
from rulesrun.playtest.coverage import action_figures, coverage_of
from rulesrun.playtest.fairness import Standings
from rulesrun.playtest.findings import findings_of, placed
from rulesrun.playtest.intervals import spread_of
from rulesrun.playtest.ladder import Rung, climb, ladder_figures
from rulesrun.playtest.plan import LAST_GAME, Plan, Request, game_argument, plan_of
from rulesrun.playtest.session import INTERRUPTED, Progress, Series, linted, session_for
from rulesrun.playtest.totals import Totals, play_batch

FORMAT = 1
_FEWEST_DETAILED = 2_000
_DETAILED_ONE_IN = 20


class Report:
    """What a playtest found. `str()` gives its answers in words."""

    def __init__(self, figures: dict[str, Any]) -> None:
        self._figures = figures

    def __repr__(self) -> str:
        return f"<Report of {self._figures['games']:,} games of {self._figures['ruleset']}>"

    def __str__(self) -> str:
        return "\n".join(f"{QUESTIONS[key]} {answer}" for key, answer in self._figures["answers"].items())

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return copy.deepcopy(self._figures)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a `report` of the games that had finished."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def run_playtest(
    compiled: Compiled, request: Request, name: str | None, progress: Progress | None = None
) -> Report:
    """`name` is the ruleset as the user gave it."""
    plan = replace(plan_of(compiled, request), last_detailed=last_detailed(request))
    lint = linted(compiled)
    rungs: list[Rung] = []
    with session_for(request, progress, plan.has_python_seats) as session:
        series = Series(session, play_batch, plan, Totals(), "playing")
        with session.interruptible():
            session.compile(plan)
            series.play(request.games, plan)
            if request.ladder or (
                request.ladder is request.games is None and _wants_ladder(plan, series.total)
            ):
                climb(session, plan, request.ladder, rungs)
    totals = series.total
    if not totals.games:
        raise KeyboardInterrupt

    game = game_argument(compiled, name)
    runs = [(plan, totals), *((rung.plan, rung.series.total) for rung in rungs)]
    standings = Standings(compiled, totals)
    figures = {
        **heading_of(plan),
        "games": totals.games,
        "detailed_games": totals.detailed,
        "stopped": session.stopped,
        "findings": findings_of(runs, game, examples=False),
        "warnings": [],
        "lint": list(map(placed, lint)),
        "answers": {},
        **measures(compiled, totals, standings),
        "ladder": ladder_figures(rungs),
        "coverage": coverage_of(compiled, totals, [rung.series.total for rung in rungs]),
        "assumptions": list(compiled.rules.assumptions),
        "timing": session.timing,
    }
    figures["warnings"] = warnings_of(plan, standings, figures, game)
    figures["answers"] = answers_to(figures)
    if session.stopped != INTERRUPTED:
        with session.interruptible():
            figures["findings"] = findings_of(runs, game, examples=True)
    if session.stopped == INTERRUPTED:
        raise Interrupted(Report(figures | {"stopped": INTERRUPTED}))
    return Report(figures)


def heading_of(plan: Plan) -> dict[str, Any]:
    compiled = plan.compiled
    return {
        "format": FORMAT,
        "ruleset": compiled.rules.name,
        "players": compiled.rules.seats,
        "options": dict(compiled.ruleset.settings),
        "seed": plan.seed,
        "bots": plan.bot_names,
        "max_moves": plan.max_moves,
    }


def last_detailed(request: Request) -> int:
    if request.detail is not None:
        return request.detail
    return LAST_GAME if request.games is None else max(_FEWEST_DETAILED, request.games // _DETAILED_ONE_IN)


def _wants_ladder(plan: Plan, totals: Totals) -> bool:
    """Not where nobody has a choice, nor where the rules have yet to be mended."""
    has_choices = totals.offered > totals.forced
    return has_choices and not plan.has_python_seats and 2 * totals.causes.total() < totals.games


def measures(compiled: Compiled, totals: Totals, standings: Standings) -> dict[str, Any]:
    decisions, fairness = spread_of(totals.decisions), standings.figures()
    return {
        "outcomes": standings.outcomes(),
        "seats": [standings.seat(seat) for seat in range(standings.seats)],
        "fairness": fairness,
        "decisions": decisions,
        "turns": spread_of(totals.turns),
        "phases": pace.phase_figures(compiled, totals),
        "branching": totals.offered / (decisions["total"] or 1),
        "choices": pace.choice_figures(totals),
        "tension": pace.tension_figures(totals),
        "actions": action_figures(compiled, totals),
        "cards": card_figures(compiled, totals, fairness["even_share"]),
        "records": pace.record_figures(compiled, totals),
    }
