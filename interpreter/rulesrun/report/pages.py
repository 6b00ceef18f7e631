"""Playtests and other studies as pages that need nothing else to open."""

from __future__ import annotations

import base64
import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rulesrun.diagnostics import printable
from rulesrun.playtesting import wording
from rulesrun.playtesting.balancing.answers import QUESTIONS as BALANCE_QUESTIONS
from rulesrun.playtesting.balancing.figures import Balance
from rulesrun.playtesting.figures import (
    Comparison,
    Length,
    PlayedRow,
    Playtest,
    RuleUse,
    SweepFigures,
)
from rulesrun.playtesting.matchups.answers import QUESTIONS as MATCHUP_QUESTIONS
from rulesrun.playtesting.matchups.figures import Matchups
from rulesrun.playtesting.measures.fairness import start_moves
from rulesrun.playtesting.studies.sweep import length_unit, settings_named, was_played
from rulesrun.playtesting.verdicts import answers
from rulesrun.report import balance, charts, comparison, matchups, playtest, screen, sweep
from rulesrun.report.charts import Point

_MOST_LINES = 8


def playtest_page(figures: Playtest, source: str) -> str:
    """`source` is the text of the ruleset, on which coverage is shown."""
    rules: dict[int, list[RuleUse]] = defaultdict(list)
    for row in figures["coverage"]:
        rules[row["line"]].append(row)
    listing = [(number, text, rules[number]) for number, text in enumerate(source.rstrip().split("\n"), 1)]
    weighed = sorted(
        (card for card in figures["cards"] if card["effect"] is not None),
        key=lambda card: -wording.effect_of(card),
    )
    others = [card for card in figures["cards"] if card["effect"] is None and card["playable"]]
    return render("playtest.html", figures, text=playtest, listing=listing, weighed=weighed, others=others)


def comparison_page(figures: Comparison) -> str:
    return render("comparison.html", figures, text=comparison)


def balance_page(figures: Balance) -> str:
    market, cards = figures["market"], balance.ranked(figures)
    rated = [card for card in cards if card["worth"] is not None and card["how"] == market["how"]]
    dots = [
        charts.Dot(
            card["name"], card["price"] or 0, _point(card, "worth"), card["verdict"] in ("strong", "weak")
        )
        for card in rated
    ]
    due = [(card["price"] or 0, card["expected"]) for card in rated if card["expected"] is not None]
    title = f"Worth by {market['price']}. The line is what a card is due"
    chart = (
        charts.scatter(dots, due, title, lambda worth: f"{100 * worth:+g}")
        if dots and market["price"]
        else None
    )
    return render(
        "balance.html",
        figures,
        text=balance,
        cards=cards,
        chart=chart,
        sorting=sorting_script(),
        questions=BALANCE_QUESTIONS,
    )


def matchups_page(figures: Matchups) -> str:
    return render("matchups.html", figures, text=matchups, questions=MATCHUP_QUESTIONS)


def sweep_page(figures: SweepFigures) -> str:
    """The option with the most values runs along the charts, with a line for each setting of the others."""
    across = max(figures["varied"], key=lambda name: len(figures["varied"][name]))
    labels = list(map(wording.setting, figures["varied"][across]))
    groups: dict[str, dict[str, PlayedRow]] = defaultdict(dict)
    for row in figures["rows"]:
        rest = {name: value for name, value in row["settings"].items() if name != across}
        if was_played(row):
            groups[settings_named(rest)][wording.setting(row["settings"][across])] = row
    names = list(groups)
    panels = []
    for start in range(0, len(names), _MOST_LINES):
        rows = [[groups[name].get(label) for label in labels] for name in names[start : start + _MOST_LINES]]
        drawn = _sweep_charts(rows, labels, across, length_unit(figures["rows"]))
        panels.append((names[start : start + _MOST_LINES], list(drawn)))
    return render("sweep.html", figures, text=sweep, panels=panels)


def _sweep_charts(
    rows: Sequence[Sequence[PlayedRow | None]], labels: Sequence[str], across: str, unit: Length
) -> Iterator[Markup]:
    def series(figure: Callable[[PlayedRow], Point | None]) -> list[list[Point | None]]:
        return [[figure(row) if row else None for row in line] for line in rows]

    def starter(row: PlayedRow) -> Point | None:
        fairness = row["fairness"]
        return _point(fairness["from_starter"][0], "win_share") if start_moves(fairness) else None

    lengths = series(lambda row: Point(row[unit]["median"], row[unit]["p5"], row[unit]["p95"]))
    yield charts.lines(
        labels, lengths, f"Median {unit} by {across}, and the range of nine games in ten", within=[0]
    )
    seats = series(lambda row: _point(row["seats"][0], "win_share"))
    yield charts.lines(labels, seats, f"P1's share of the wins, by {across}", _short_percent)
    if any(map(any, starters := series(starter))):
        yield charts.lines(labels, starters, f"The starter's share of the wins, by {across}", _short_percent)


def _point(figures: Mapping[str, Any], key: str) -> Point:
    """The figure under `key` with its interval. The templates call it too."""
    value = figures[key]
    return Point(value, *(value if figures[end] is None else figures[end] for end in ("low", "high")))


def sorting_script() -> dict[str, Markup]:
    """The script that sorts tables, and the hash by which the page allows it and no other."""
    script = (Path(__file__).parent / "templates/sorting.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": Markup(script), "hash": Markup(f"sha256-{digest}")}


def _short_percent(share: float) -> str:
    return f"{round(100 * share, 1):g}%"


def _as_text(value: Any) -> Any:
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    return "\n".join(map(printable, value.replace("\t", " ").split("\n")))


def render(template: str, figures: Mapping[str, object], **names: object) -> str:
    environment = Environment(
        loader=PackageLoader("rulesrun.report"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = {"charts": charts, "say": wording, "answers": answers, "screen": screen}
    environment.globals.update(helpers, point=_point, start_moves=start_moves, short_percent=_short_percent)
    return environment.get_template(template).render(f=figures, **names) + "\n"
