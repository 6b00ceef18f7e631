"""What the games of one version of the rules add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median

from rulesrun.playtesting.figures import ActionFigures
from rulesrun.playtesting.running.tallies import WHOLE_WIN
from rulesrun.playtesting.statistics import win_share
from rulesrun.review.figures import (
    AgainstBots,
    Findings,
    Game,
    Hurdle,
    PhaseThought,
    Range,
    Ratings,
    Refusal,
    SeatWins,
    Stall,
)
from rulesrun.review.reading import MOST_STALLS, Played
from rulesrun.table.shared.journal import RATINGS, Rule
from rulesrun.text import seat_name

# A stall is at least this long, and this many times the usual thought.
STALL_SECONDS, STALL_TIMES = 10, 3
_MOST_SENTENCES = 3  # of one rule's


def findings_of(played: Sequence[Played]) -> Findings:
    """All but how they compare with bots, and with another version."""
    rules, games = played[0].rules, [each.game for each in played]
    compiled, sides = rules.compiled, rules.compiled.layout.sides
    finished = [each.game for each in played if each.is_over]
    thoughts = [thought for each in played for thought in each.found.thoughts]
    usual = _range(seconds for _, seconds in thoughts)
    return {
        "ruleset": compiled.rules.name,
        "rules": rules.digest,
        "players": compiled.rules.seats,
        "options": dict(compiled.ruleset.settings),
        "differs": [],
        "games": games,
        "finished": len(finished),
        "seats": [_side_wins(finished, side, sides) for side in range(sides)] if finished else [],
        "against_bots": _against_bots(finished, sides),
        "turns": _range(game["turns"] for game in finished),
        "moves": _range(game["moves"] for game in finished),
        "minutes": _range(game["minutes"] for game in finished if game["minutes"] is not None),
        "thought": usual,
        "phases": sorted(_phases(thoughts), key=lambda phase: -phase["median"]),
        "stalls": _stalls(played, usual),
        "refusals": sorted(_hurdles(played), key=lambda each: (-each["games"], -each["times"])),
        "ratings": _ratings(finished),
        "actions": _actions(played),
        "bots": None,
        "bots_failed": None,
        "comments": [comment for each in played for comment in each.found.comments],
    }


def _range(values: Iterable[float]) -> Range | None:
    ordered = sorted(values)
    if not ordered:
        return None
    return {"count": len(ordered), "min": ordered[0], "median": round(median(ordered), 3), "max": ordered[-1]}


def _share(game: Game, side: int, sides: int) -> int:
    """As in a playtest, sides that tie split a win."""
    winning = [each for each in range(sides) if seat_name(each) in game["winners"]]
    return WHOLE_WIN // len(winning) if side in winning else 0


def _side_wins(games: Sequence[Game], side: int, sides: int) -> SeatWins:
    shares = [_share(game, side, sides) for game in games]
    players = [each["player"] for each in games[0]["players"][side::sides]]
    return {"players": players, "wins": sum(shares) / WHOLE_WIN, **win_share(Counter(shares), WHOLE_WIN)}


def _against_bots(games: Sequence[Game], sides: int) -> AgainstBots | None:
    """Of the games in which some sides had a person and some had none, and no seat changed hands."""
    shares, even, bots = [], [], set()
    for game in games:
        sitters = game["players"]
        peoples = {seat % sides for seat, each in enumerate(sitters) if each["person"]}
        if len(peoples) < sides and not any(each["person"] and each["bots"] for each in sitters):
            shares.append(sum(_share(game, side, sides) for side in peoples))
            even.append(bool(game["winners"]) * len(peoples) / sides)
            bots |= {bot for each in sitters for bot in each["bots"]}
    if not shares:
        return None
    wins = win_share(Counter(shares), WHOLE_WIN)
    return {
        "games": len(shares),
        "wins": sum(shares) / WHOLE_WIN,
        **wins,
        "even_share": fmean(even),
        "bots": sorted(bots),
    }


def _phases(thoughts: Sequence[tuple[str, float]]) -> Iterator[PhaseThought]:
    for phase in dict.fromkeys(phase for phase, _ in thoughts):
        if times := _range(seconds for each, seconds in thoughts if each == phase):
            yield {"phase": phase, **times}


def _stalls(played: Sequence[Played], usual: Range | None) -> list[Stall]:
    least = max(STALL_SECONDS, STALL_TIMES * usual["median"] if usual else 0)
    stalls = [stall for each in played for stall in each.found.stalls if stall["seconds"] >= least]
    return sorted(stalls, key=lambda stall: -stall["seconds"])[:MOST_STALLS]


def _hurdles(played: Sequence[Played]) -> Iterator[Hurdle]:
    """A rule goes by its code, as its line may differ between copies of one version."""
    groups: dict[tuple[bool, str], list[tuple[int, Rule | None, Refusal]]] = defaultdict(list)
    for number, game in enumerate(played):
        for rule, refusal in game.found.refusals:
            groups[rule is None, rule.code if rule else refusal["text"]].append((number, rule, refusal))
    for group in groups.values():
        sentences = [text for text, _ in Counter(each["text"] for *_, each in group).most_common()]
        _, rule, example = min(group, key=lambda met: (not met[2]["replay"], met[2]["text"] != sentences[0]))
        yield {
            "rule": {"file": rule.file, "line": rule.line, "code": rule.code} if rule else None,
            "times": len(group),
            "games": len({number for number, *_ in group}),
            "sentences": sentences[:_MOST_SENTENCES],
            "example": example,
        }


def _ratings(games: Sequence[Game]) -> Ratings:
    given = [each["rating"] for game in games for each in game["players"] if each["rating"]]
    return {
        "count": len(given),
        "mean": fmean(given) if given else None,
        "counts": list(map(given.count, RATINGS)),
    }


def _actions(played: Sequence[Played]) -> dict[str, ActionFigures]:
    keys = dict.fromkeys(action.key for action in played[0].rules.compiled.rules.actions)
    return {
        key: {
            "legal": sum(each.found.legal[key] for each in played),
            "chosen": sum(each.found.chosen[key] for each in played),
        }
        for key in keys
    }
