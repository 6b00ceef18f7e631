"""The work that takes long. Each function reports to a `Task`, which is also how it is stopped."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rulesrun.engine.bots import BotKind
from rulesrun.engine.examples.run import run_examples
from rulesrun.engine.snapshot import Step
from rulesrun.playtesting.balancing.run import run_balance
from rulesrun.playtesting.figures import Finding, Playtest
from rulesrun.playtesting.merging import best_of
from rulesrun.playtesting.plan import LAST_GAME, Request, plan_of, whole_number
from rulesrun.playtesting.run import Interrupted, figures_in, run_playtest
from rulesrun.playtesting.running.one_game import watch_game
from rulesrun.playtesting.studies.compare import Version, run_comparison
from rulesrun.report.pages import balance_page, comparison_page, playtest_page
from rulesrun.studio.folder import Folder
from rulesrun.studio.loading import compiled_of, document_of
from rulesrun.studio.message import Message
from rulesrun.studio.places import problem_of
from rulesrun.studio.task import Task
from rulesrun.table.web.declined import Declined

_PICKS = re.compile(r" --picks \W?([0-9,]+)\W?$")


def playtest(folder: Folder, message: Message, task: Task) -> dict[str, Any]:
    """With `skilled`, the random bots' report is told as `early`, before the learning starts."""
    compiled = compiled_of(folder, message)
    request = replace(_request(message), skilled=message.flag("skilled"))

    def page(figures: Playtest) -> dict[str, Any]:
        html = playtest_page(figures, compiled.rules.span.source.text)
        return {"html": html, "games": _games_of(figures["findings"], figures["seed"])}

    def early(figures: Playtest) -> None:
        task.tell({"early": page(figures)})

    try:
        report = run_playtest(compiled, request, message.text("game"), task.progress, early)
    except Interrupted as interruption:
        report = interruption.report
    return page(best_of(figures_in(report)))


def balance(folder: Folder, message: Message, task: Task) -> dict[str, Any]:
    request = Request(message.optional("games", int), "learned")
    figures = run_balance(compiled_of(folder, message), request, message.text("game"), task.progress)
    return {"html": balance_page(figures), "games": _games_of(figures["findings"], figures["seed"])}


def compare(folder: Folder, message: Message, task: Task) -> dict[str, Any]:
    """The rules as they are, against the same with `changes` to options or to cards' numbers."""
    game, changes = message.text("game"), message.texts("changes")
    a, b = Version(compiled_of(folder, message), game), Version(compiled_of(folder, message, changes), game)
    figures = run_comparison((a, b), _request(message), [], task.progress)
    games: dict[str, dict[str, Any]] = {}
    for side, settings in (("a", {}), ("b", changes)):
        found = [each for each in figures["findings"] if each["in"] == side]
        games |= _games_of(found, figures["a"]["seed"], settings)
    return {"html": comparison_page(figures), "games": games}


def examples(folder: Folder, message: Message, task: Task) -> dict[str, Any]:
    results = run_examples(document_of(folder, message))
    return {
        "examples": [
            {"name": each.name, "problems": list(map(problem_of, each.problems))} for each in results
        ]
    }


def watch(folder: Folder, message: Message, task: Task) -> dict[str, Any]:
    """The sound moves of one game of a playtest, and if it broke down, how and at what move."""
    compiled = compiled_of(folder, message, message.texts("settings"))
    number = whole_number("game", message.get("number"), 1, LAST_GAME)
    plan = plan_of(compiled, _request(message))
    seats = (each.ready(compiled, None, task.progress) for each in plan.seats if isinstance(each, BotKind))
    plan, steps = replace(plan, seats=tuple(seats)), list[Step]()

    def note(step: Step) -> None:
        steps.append(step)
        task.progress("playing the game", 0, 0)

    watched = watch_game(plan, number, note, message.listed("picks", int))
    return {
        "moves": [step.move for step in steps[1:]],
        "isDealt": bool(steps),
        "lastMove": None if watched.is_told or watched.last_move is None else str(watched.last_move),
        "problem": watched.breakdown and problem_of(watched.breakdown.problem),
    }


def _request(message: Message) -> Request:
    bots, seed = message.optional("bots", str) or "random", message.optional("seed", int) or 0
    request = Request(message.optional("games", int), bots, seed)
    if request.names_python_bots or "learned:" in bots.lower().replace(" ", ""):
        raise Declined(403, "The studio does not take bots from files. The command line does.")
    return request


def _games_of(
    findings: Iterable[Finding], seed: int, settings: dict[str, str] | None = None
) -> dict[str, dict[str, Any]]:
    """What to ask `watch` for, by the command that the report shows for each finding."""
    games: dict[str, dict[str, Any]] = {}
    for each in findings:
        game: dict[str, Any] = {"number": each["game"], "seed": seed, "settings": settings}
        if " --bots " in each["replay"]:
            game["bots"] = ",".join(each["bots"])
        elif picks := _PICKS.search(each["replay"]):  # the bots have no name, so their moves are given
            game["picks"] = [int(pick) - 1 for pick in picks[1].split(",")]
        games[each["replay"]] = game
    return games
