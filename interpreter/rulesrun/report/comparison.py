"""A comparison in words."""

from __future__ import annotations

from rulesrun.playtesting.figures import Comparison, Difference
from rulesrun.playtesting.wording import bots_named, counted, number, percent, points, setting
from rulesrun.report.screen import BOLD, FAINT, STOPPED, YELLOW, Screen

FOOTNOTE = (
    "The ranges of B - A all hold together 95 times in 100.",
    "Better means fairer, nearer to a target, or fewer games drawn, tied or broken.",
)


def as_text(figures: Comparison, *, colour: bool = False) -> str:
    screen = Screen(colour)
    for key, name in zip("AB", names_of(figures), strict=True):
        screen.line(f"{key}: {name}", BOLD)
    screen.line(subtitle(figures))
    if figures["stopped"]:
        screen.line(STOPPED[figures["stopped"]], YELLOW)
    screen.line()
    for finding in figures["findings"]:
        screen.findings([finding], f"In {finding['in'].upper()}, ")
    screen.wrapped(figures["answer"])
    screen.line()
    rows = [cells(key, each) for key, each in shown(figures).items()]
    screen.table([["", "A", "B", "B - A", ""], *rows], heading=True)
    screen.line()
    for line in FOOTNOTE:
        screen.line(line, FAINT)
    return str(screen)


def names_of(figures: Comparison) -> list[str]:
    """Each ruleset, with the settings in which they differ."""
    both = figures["a"], figures["b"]
    a, b = ({"players": each["players"], **each["options"]} for each in both)
    # A card's number, such as Skiff.cost, is among the settings only of the side that changed it.
    named = [name for name in a | b if (name in a and name in b) or "." in name]
    differing = [name for name in named if a.get(name) != b.get(name)]
    return [
        ", ".join([each["path"], *(f"{name}={setting(own[name])}" for name in differing if name in own)])
        for each, own in zip(both, (a, b), strict=True)
    ]


def subtitle(figures: Comparison) -> str:
    a = figures["a"]
    return f"{counted(figures['games'], 'paired game')}, {bots_named(a['bots'])}, seed {a['seed']}"


def shown(figures: Comparison) -> dict[str, Difference]:
    """The differences, but for those of what never happened."""
    differences = figures["differences"].items()
    return {key: each for key, each in differences if each["a"] or each["b"] or key.endswith("win_share")}


def cells(key: str, difference: Difference) -> list[str]:
    is_share = key.startswith("outcomes.") or (key.endswith(".win_share") and not key.startswith("records."))
    level = percent if is_share else number

    def change(value: float) -> str:
        return points(value) if is_share else number(value, signed=True)

    gap = change(difference["difference"]) + " points" * is_share
    if difference["low"] is not None and difference["high"] is not None:
        gap += f" ({change(difference['low'])} to {change(difference['high'])})"
    verdict = difference["verdict"]
    if difference["games_needed"]:
        verdict += f"; about {difference['games_needed']:,} games would"
    elif difference["low"] == difference["high"] == 0:
        verdict += "; the same in every game"
    return [difference["label"], level(difference["a"]), level(difference["b"]), gap, verdict]
