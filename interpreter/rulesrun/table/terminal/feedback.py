"""Comments and ratings in the terminal."""

import sys
import textwrap
from collections.abc import Callable

from rulesrun.diagnostics import UsageError, printable
from rulesrun.table.shared.journal import RATINGS
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import SaveFailed
from rulesrun.table.terminal.display import Screen

_MOST_MISSES = 3
_QUITS = ("quit", "exit", "q")


def comment(match: Match, screen: Screen, seat: int, text: str) -> bool:
    """Says whether it was kept."""
    try:
        match.comment(seat, text)
    except SaveFailed:
        raise
    except UsageError as error:
        screen.say(f"That will not do: {error}.", "warning")
        return False
    screen.say("Your comment is kept with the game. The other players are not shown it.")
    return True


def ask_for_ratings(match: Match, screen: Screen, ask: Callable[[str], str]) -> None:
    """Asks each person who has not yet rated the finished game, until one quits or the input ends.

    A number alone is not taken, since it may have been meant for a menu.
    """
    scale = f"a number from {RATINGS[0]} (poor) to {RATINGS[-1]} (great)"
    for seat in (each for each in match.people if each not in match.journal.ratings):
        screen.say(f"\nHow was the game? Type rate and {scale}, with any comment after it. Enter skips this.")
        misses = 0
        while seat not in match.journal.ratings and misses < _MOST_MISSES:
            typed = ask(f"{match.names[seat]}> ").strip().removeprefix("/")
            command, _, rest = typed.partition(" ")
            number, _, words = rest.strip().partition(" ")
            if typed.lower() in _QUITS:
                return
            if not typed:
                break
            if command.lower() == "comment":
                comment(match, screen, seat, rest)
            elif command.lower() != "rate" or number.rstrip(".,:") not in map(str, RATINGS):
                misses += 1
                screen.say("That is not kept. Type it like this: rate 4 It dragged at the end.", "warning")
            elif not words.strip() or comment(match, screen, seat, words):
                match.rate(seat, int(number[0]))
                screen.say("Your rating is kept. Thank you.")


def forget_typing() -> None:
    """So that the up arrow does not show the next player what the last one typed."""
    if readline := sys.modules.get("readline"):
        readline.clear_history()


def quotation(text: str, width: int) -> list[str]:
    """A comment with every line marked, so that none can pass for a line of rulesrun's own."""
    lines = (printable(line.replace("\t", " ")) for line in text.split("\n"))
    return [f"  > {row}" for line in lines for row in textwrap.wrap(line, max(width - 4, 30)) or [""]]
