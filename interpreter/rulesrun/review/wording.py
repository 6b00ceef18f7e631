"""The lines that a review has both on the screen and on its page."""

from rulesrun.playtesting.wording import counted
from rulesrun.report.rulebook.page import words
from rulesrun.review.answers import duration, unit_of
from rulesrun.review.figures import Comment, Game, Hurdle, Place, Review, Sitter, Source, Stall, Version
from rulesrun.text import listed

SECRETS = "This page shows each commenter's cards, so keep it from those who are still playing."
_WHEN = {
    "undone": ", after a move that was then taken back",
    "hindsight": ", looking back with all cards shown",
}


def summary(review: Review) -> str:
    parts = [counted(review["games"], "game")]
    if len(review["versions"]) > 1:
        parts[0] += f", under {len(review['versions'])} sets of rules that are kept apart"
    if review["repeats"]:
        parts.append(f"{counted(len(review['repeats']), 'repeat')} counted once")
    if review["skipped"]:
        parts.append(f"{len(review['skipped'])} skipped")
    return "; ".join(parts) + "."


def title(version: Version) -> str:
    return f"{version['ruleset']}, for {version['players']}"


def subtitle(version: Version) -> str:
    games = f"{counted(len(version['games']), 'game')} by the rules {version['rules']}"
    days = sorted({game["began"][:10] for game in version["games"] if game["began"]})
    when = "" if not days else f", on {days[0]}" if len(days) == 1 else f", from {days[0]} to {days[-1]}"
    differs = f" Changed from the version before: {listed(version['differs'], most=8)}." * bool(
        version["differs"]
    )
    return f"{games}{when}.{differs}"


def source(of: Source) -> str:
    return of["file"] + (f", game {of['game']}" if of["game"] else "")


def who(of: Place | Sitter) -> str:
    return of["player"] if of["name"] == of["player"] else f"{of['name']} ({of['player']})"


def where(place: Place) -> str:
    return f"turn {place['turn']}, in the phase '{words(place['phase'])}'"


def comment_heading(comment: Comment) -> str:
    if comment["when"] == "over":
        return f"{who(comment)}, once the game was over"
    return f"{who(comment)}, at {where(comment)}{_WHEN.get(comment['when'], '')}"


def stall(each: Stall) -> str:
    writing = " They wrote a comment meanwhile." * each["commented"]
    return f"{who(each)}, at {where(each)}. Asked: {each['prompt']} Chose: {each['move']}.{writing}"


def how_often(hurdle: Hurdle) -> str:
    often = (
        "Once" if hurdle["times"] == 1 else f"{hurdle['times']:,} times in {counted(hurdle['games'], 'game')}"
    )
    rule = hurdle["rule"]
    return f"{often}, by line {rule['line']} of {rule['file']}" if rule else often


def game_rows(version: Version) -> list[list[str]]:
    unit = unit_of(version)
    rows = [["game", "players", "result", unit, "time", "ratings"]]
    for game in version["games"]:
        time = "" if game["minutes"] is None else duration(60 * game["minutes"])
        ratings = ", ".join(f"{each['name']} {each['rating']}" for each in game["players"] if each["rating"])
        players = ", ".join(map(_sitter, game["players"]))
        rows.append([source(game), players, _result(game), str(game[unit]), time, ratings])
    return rows


def _sitter(sitter: Sitter) -> str:
    bots = f"{'/'.join(sitter['bots'])} bot"
    return (
        bots
        if not sitter["person"]
        else f"{sitter['name']} and a {bots}"
        if sitter["bots"]
        else sitter["name"]
    )


def _result(game: Game) -> str:
    winners = [who(each) for each in game["players"] if each["player"] in game["winners"]]
    return f"{listed(winners)} won" if winners else game["outcome"]
