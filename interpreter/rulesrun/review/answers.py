"""A version's findings as short answers to a designer's questions."""

from collections.abc import Iterator
from typing import Literal

from rulesrun.playtesting.figures import ActionFigures, Wins
from rulesrun.playtesting.statistics import share
from rulesrun.playtesting.wording import bots_named, counted, number
from rulesrun.report.rulebook.page import words
from rulesrun.review.figures import Findings, Range, SeatWins
from rulesrun.review.reading import BREAK_SECONDS
from rulesrun.review.totals import STALL_SECONDS, STALL_TIMES
from rulesrun.table.shared.journal import RATINGS
from rulesrun.text import listed

QUESTIONS = {
    "trust": "What can it show?",
    "wins": "Who won?",
    "length": "How long was it?",
    "stalls": "Did people stall?",
    "refusals": "What was refused?",
    "ratings": "Did they like it?",
    "bots": "Are the bots alike?",
}
_HANDFUL = 30
_FOR_AN_EDGE = 200  # games, to tell a share of 60% from 50% four times in five at the 5% level
_FEWEST_CHANCES = 10  # to take an action, for people's use of it to be compared
_LEAST_GAP = 0.15  # between the shares of their chances that people and bots take
_MOST_NAMED = 3


def answers_to(found: Findings) -> dict[str, str]:
    parts = (_trust, _wins, _length, _stalls, _refusals, _ratings, _bots)
    answers = {key: " ".join(part(found)) for key, part in zip(QUESTIONS, parts, strict=True)}
    return {key: answer for key, answer in answers.items() if answer}


def percent(part: float) -> str:
    """Whole, since a few games bear no more. Only none and all are 0% and 100%."""
    return f"{part if part in (0, 1) else min(max(part, 0.01), 0.99):.0%}"


def tally(wins: float) -> str:
    """A tie splits a win."""
    return f"{round(wins, 2):g}"


def duration(seconds: float) -> str:
    if seconds < 60:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{round(seconds) // 60} min {round(seconds) % 60} s".removesuffix(" 0 s")


def side_of(seat: SeatWins) -> str:
    return "+".join(seat["players"])


def unit_of(found: Findings) -> Literal["turns", "moves"]:
    """Some games never pass the turn."""
    return "turns" if any(game["turns"] for game in found["games"]) else "moves"


def rate(action: ActionFigures) -> str:
    return percent(action["chosen"] / action["legal"]) if action["legal"] else ""


def _interval(wins: Wins) -> str:
    return f"from {percent(wins['low'])} to {percent(wins['high'])}"


def _range(values: Range, unit: str) -> str:
    if values["min"] == values["max"]:
        return counted(values["median"], unit)
    ends = f"{number(values['min'])} to {counted(values['max'], unit)}"
    return f"{ends}, with a median of {number(values['median'])}"


def _trust(found: Findings) -> Iterator[str]:
    games, seats = found["finished"], found["seats"]
    if not games:
        yield "Nothing about balance or length: no game was finished."
        return
    first = seats[0]
    whose = "the chance of winning" if len(seats) == 1 else f"{side_of(first)}'s true share of the wins"
    lead = (
        "Little about balance"
        if games < _HANDFUL
        else "Only a large imbalance"
        if games < _FOR_AN_EDGE
        else "A fair amount"
    )
    yield f"{lead}: after {counted(games, 'finished game')},"
    yield f"{whose} could be anything {_interval(first)}."
    if games < _FOR_AN_EDGE:
        yield f"Telling 60% from 50% takes about {_FOR_AN_EDGE} games."
        yield "Go by the comments, stalls and refusals."
    else:
        yield "That takes each game to be independent, which those of the same few people are not."


def _wins(found: Findings) -> Iterator[str]:
    games, seats, against = found["finished"], found["seats"], found["against_bots"]
    if len(seats) == 1:
        yield f"Of {counted(games, 'finished game')}, the players won {tally(seats[0]['wins'])}."
    elif seats:
        wins = listed([f"{side_of(seat)} won {tally(seat['wins'])}" for seat in seats])
        yield f"Of {counted(games, 'finished game')}, {wins}."
        if unwon := sum(game["outcome"] in ("drawn", "lost") for game in found["games"]):
            yield f"Nobody won {unwon}."
    if against:
        won, even = tally(against["wins"]), tally(against["even_share"] * against["games"])
        yield f"Against {listed(against['bots'], most=_MOST_NAMED)} bots,"
        yield f"people won {won} of {against['games']}, where an even share is {even}."
        yield "So the seats' wins owe something to who sat there."
    if left := len(found["games"]) - games:
        yield f"{counted(left, 'unfinished game')} {'is' if left == 1 else 'are'} not counted."


def _length(found: Findings) -> Iterator[str]:
    unit, minutes = unit_of(found), found["minutes"]
    if not (length := found[unit]):
        return
    yield f"{_range(length, unit[:-1])}."
    if minutes is None:
        yield "These saves do not hold their times."
        return
    least, middle, most = (
        duration(60 * each) for each in (minutes["min"], minutes["median"], minutes["max"])
    )
    timed = f", in the {counted(minutes['count'], 'game')} with times" * (minutes["count"] < length["count"])
    yield (
        f"It took {middle}" if least == most else f"It took {least} to {most}, with a median of {middle}"
    ) + f"{timed}."
    if breaks := sum(game["breaks"] for game in found["games"] if game["outcome"] != "unfinished"):
        yield f"That leaves out {counted(breaks, 'break')} of over {BREAK_SECONDS // 60} minutes."


def _stalls(found: Findings) -> Iterator[str]:
    usual, phases = found["thought"], found["phases"]
    if usual is None:
        yield "These saves do not say how long people thought."
    else:
        yield f"The median of {counted(usual['count'], 'decision')} took {duration(usual['median'])}."
        if len(phases) > 1 and phases[0]["median"] >= max(2 * usual["median"], 1):
            slowest = phases[0]
            yield f"In the phase '{words(slowest['phase'])}' it was {duration(slowest['median'])}."
        least = duration(max(STALL_SECONDS, STALL_TIMES * usual["median"]))
        yield (
            f"The longest took {duration(usual['max'])}."
            if found["stalls"]
            else f"None took as long as {least}."
        )
    if left := [words(game["phase"]) for game in found["games"] if game["outcome"] == "unfinished"]:
        where = listed(
            [f"{left.count(phase)} in the phase '{phase}'" for phase in dict.fromkeys(left)], most=_MOST_NAMED
        )
        yield f"Games left unfinished: {where}."


def _refusals(found: Findings) -> Iterator[str]:
    hurdles, unknown = found["refusals"], sum(not game["began"] for game in found["games"])
    if hurdles:
        times = sum(each["times"] for each in hurdles)
        yield f"{counted(times, 'attempt')}, for {counted(len(hurdles), 'reason')}."
    elif unknown < len(found["games"]):
        yield "Nothing."
    if unknown:
        yield f"{counted(unknown, 'game')} began before saves held refusals."


def _ratings(found: Findings) -> Iterator[str]:
    ratings = found["ratings"]
    if ratings["mean"] is None:
        yield "Nobody gave a rating."
    elif ratings["count"] == 1:
        yield f"One rating: {ratings['mean']:.0f} out of {RATINGS[-1]}."
    else:
        given = [
            f"{count} gave {stars}" for stars, count in zip(RATINGS, ratings["counts"], strict=True) if count
        ]
        yield f"{ratings['mean']:.1f} out of {RATINGS[-1]}, from {ratings['count']} ratings:"
        yield f"{listed(given[::-1])}."


def _bots(found: Findings) -> Iterator[str]:
    bots, unit = found["bots"], unit_of(found)
    if found["bots_failed"]:
        yield f"They could not play: {found['bots_failed']}."
    if bots is None:
        return
    length = bots[unit]
    yield f"In {counted(bots['games'], 'game')}, {bots_named(bots['bots'])}"
    yield f"took a median of {counted(length['median'], unit[:-1])},"
    yield f"and {length['p5']:,} to {length['p95']:,} in nine of ten."
    if bots["unfinished"]:
        yield f"They did not finish {bots['unfinished']:,}."
    if lengths := [game[unit] for game in found["games"] if game["outcome"] != "unfinished"]:
        apart = {
            "shorter": sum(each < length["p5"] for each in lengths),
            "longer": sum(each > length["p95"] for each in lengths),
        }
        outside = [
            f"{count} {'was' if count == 1 else 'were'} {way}" for way, count in apart.items() if count
        ]
        yield (
            f"Of people's games, {listed(outside)}." if outside else "People's games were all in that range."
        )
    for seat, theirs in zip(found["seats"][:1], bots["seats"], strict=False):
        who = "They won" if len(found["seats"]) == 1 else f"Among the bots {side_of(seat)} won"
        fits = seat["low"] <= theirs["high"] and theirs["low"] <= seat["high"]
        verdict = "do not rule out" if fits else "do not bear out"
        yield f"{who} {percent(theirs['win_share'])}, which people's games {verdict}."
    yield from _habits(found["actions"], bots["actions"])


def _habits(people: dict[str, ActionFigures], bots: dict[str, ActionFigures]) -> Iterator[str]:
    gaps = {}
    for key, ours in people.items():
        theirs = bots[key]
        if min(ours["legal"], theirs["legal"]) >= _FEWEST_CHANCES:
            one, other = share(ours["chosen"], ours["legal"]), share(theirs["chosen"], theirs["legal"])
            if one["high"] < other["low"] or other["high"] < one["low"]:
                gaps[key] = abs(one["share"] - other["share"])
    for key in sorted(gaps, key=lambda key: -gaps[key])[:_MOST_NAMED]:
        if gaps[key] >= _LEAST_GAP:
            ours = people[key]
            yield f"People chose {key} at {ours['chosen']:,} of {ours['legal']:,} chances ({rate(ours)}),"
            yield f"and bots at {rate(bots[key])}."
