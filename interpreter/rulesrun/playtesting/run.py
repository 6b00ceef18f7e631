"""One playtest, from the request to the report."""

from __future__ import annotations

import copy
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib import import_module
from typing import Any

from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.host import IN_BROWSER
from rulesrun.playtesting.figures import Playtest, WholePlaytest
from rulesrun.playtesting.merging import best_of
from rulesrun.playtesting.plan import Request, game_argument, plan_of
from rulesrun.playtesting.running.session import INTERRUPTED, Series, linted, session_for
from rulesrun.playtesting.wording import QUESTIONS
from rulesrun.progress import Progress


class Report:
    """What a playtest found. `str()` gives its answers in words."""

    def __init__(self, figures: WholePlaytest) -> None:
        self._figures = figures

    def __repr__(self) -> str:
        return f"<Report of {self._figures['games']:,} games of {self._figures['ruleset']}>"

    def __str__(self) -> str:
        answers = best_of(self._figures)["answers"]
        return "\n".join(f"{QUESTIONS[key]} {answer}" for key, answer in answers.items())

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return dict(copy.deepcopy(self._figures))


def figures_in(report: Report) -> WholePlaytest:
    """For rulesrun's own packages."""
    return report._figures


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a `report` of the games that had finished."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


def run_playtest(
    compiled: Compiled,
    request: Request,
    name: str | None,
    progress: Progress | None = None,
    early: Callable[[Playtest], None] | None = None,
) -> Report:
    """`name` is the ruleset as the user gave it. Before any learning, `early` is given the first figures."""
    plan = replace(plan_of(compiled, request), last_detailed=request.last_detailed)
    linted(compiled)
    game = game_argument(compiled, name)
    with session_for(request, progress, plan.has_python_seats) as session:
        plan = session.ready(plan)
        with ThreadPoolExecutor(1) as importer:  # Python is idle for much of the compiling
            if not IN_BROWSER:
                importer.submit(import_module, "numpy")
            session.compile(plan)
        from rulesrun.playtesting.measures.ladder import Rung, climb, is_worth_climbing
        from rulesrun.playtesting.running.totals import Totals, play_batch
        from rulesrun.playtesting.verdicts.report import figures_of

        series = Series(session, play_batch, plan, Totals(), "playing")
        rungs: list[Rung] = []
        learns = False
        with session.interruptible():
            series.play(request.games, plan)
            learns = request.skilled and not session.stopped and is_worth_climbing(plan, series.total)
            if learns and early:
                early(figures_of(session, plan, series.total, [], game, examples=False))
            is_default = request.games is None and request.ladder is None
            if request.ladder or (is_default and is_worth_climbing(plan, series.total)):
                climb(session, plan, request.ladder, rungs)
        if not series.total.games:
            raise KeyboardInterrupt
        figures: WholePlaytest = {**figures_of(session, plan, series.total, rungs, game), "skilled": None}
        if learns and not session.stopped:
            with session.interruptible():
                from rulesrun.playtesting.studies.skilled import skilled_figures

                played = [series.total, *(rung.series.total for rung in rungs)]
                figures["skilled"] = skilled_figures(session, plan, played, game, request.ladder)
            figures["stopped"] = session.stopped
    report = Report(figures)
    if session.stopped == INTERRUPTED:
        raise Interrupted(report)
    return report
