"""How much skill counts: one side with a better bot against the rest, with the seats rotated."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from rulesrun.engine.bots import BotKind
from rulesrun.kernel import codes
from rulesrun.playtest.fairness import Standings
from rulesrun.playtest.intervals import Estimate, jointly
from rulesrun.playtest.plan import RANDOM, Plan
from rulesrun.playtest.session import Series, Session
from rulesrun.playtest.totals import Totals, play_batch

_GREEDY = BotKind(codes.BOT_GREEDY, 0)
_SEARCH = BotKind(codes.BOT_SEARCH, 200)
_QUICK_SEARCH = BotKind(codes.BOT_SEARCH, 50)
_RUNG_EFFORT = 700_000_000
_MOST_GAMES = 2_000
_CHEAP = 300  # games of the first rung that its effort pays for, if the ladder is to have a third


@dataclass(frozen=True)
class Rung:
    plan: Plan
    series: Series[Totals]


def climb(session: Session, plan: Plan, games: int | None, rungs: list[Rung]) -> None:
    """Adds each rung as it begins. With no number of `games`, it plays what a quick run can afford."""
    sides = plan.compiled.layout.sides

    def play(bot: BotKind, others: BotKind, effort: int) -> Totals:
        seats = tuple(others if seat % sides else bot for seat in range(len(plan.seats)))
        rung = replace(plan, seats=seats, rotating=True, last_detailed=0)
        first = max(sides, 2)
        if games is None:
            rung = replace(rung, most_effort=effort // first)
        session.compile(rung)
        label = f"{bot} against {others}" if sides > 1 else str(bot)
        series = Series(session, play_batch, rung, Totals(), label, "ladder_seconds")
        rungs.append(Rung(rung, series))
        if games is None:
            series.play_within(effort, first, first, _MOST_GAMES, lambda count: count // sides * sides)
        else:
            series.play_to(whole := -(-games // sides) * sides, whole)
        return series.total

    if sides == 1:
        play(RANDOM, RANDOM, _RUNG_EFFORT // 10)
    greedy = play(_GREEDY, RANDOM, _RUNG_EFFORT)
    is_roomy = games is not None or greedy.games >= _CHEAP
    search = _SEARCH if games is not None or greedy.games >= _MOST_GAMES // 2 else _QUICK_SEARCH
    has_third = sides > 1 and is_roomy
    play(search, RANDOM, _RUNG_EFFORT // (1 + has_third))
    if has_third:
        play(search, _GREEDY, _RUNG_EFFORT // 2)


def ladder_figures(rungs: list[Rung]) -> list[dict[str, Any]]:
    played = [rung for rung in rungs if rung.series.total.games]
    figures, baseline = [], None
    for rung in played:
        standings, names = Standings(rung.plan.compiled, rung.series.total), rung.plan.bot_names
        outcomes, games = standings.outcomes(), rung.series.total.games
        if standings.sides > 1:
            lead = standings.edge(0)
        else:
            baseline = baseline or standings.payoff(0)
            lead = _less(standings.payoff(0), baseline)
        is_clear = lead.differs(jointly(len(played) - (standings.sides == 1)))
        figures.append(
            {
                "bot": names[0],
                "against": names[1] if standings.sides > 1 else None,
                "games": games,
                "outcomes": outcomes,
                **standings.seat(0),
                "even_share": outcomes["won"] / games / standings.sides if standings.sides > 1 else None,
                "verdict": ("better" if lead.value > 0 else "worse")
                if is_clear and not (lead.error == 0 and games < 6)
                else "cannot tell",
            }
        )
    return figures


def _less(one: Estimate, other: Estimate) -> Estimate:
    return Estimate(one.value - other.value, (one.error**2 + other.error**2) ** 0.5, one.games)
