"""`rulesrun replay`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rulesrun.engine.saved import replay
from rulesrun.engine.visibility import ALL_SEEING, audience_of
from rulesrun.report.speech import Voice
from rulesrun.table.shared.hidden_offers import moments, story
from rulesrun.table.shared.saving import read_saved
from rulesrun.table.shared.seating import seat_named
from rulesrun.table.terminal.display import Screen, table_lines


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="Tell it as this seat saw it, such as P2, or 'all'."),
    ] = None,
    step: Annotated[
        bool, typer.Option("--step", help="Show the table after each move, and wait for Enter.")
    ] = False,
) -> None:
    """Narrate a saved game: with all cards shown if it is over, else with what everyone has seen."""
    history = list(replay(read_saved(file), str(file)))
    end, compiled = history[-1], history[-1].compiled
    viewer = None if seat in (None, "all") else seat_named(str(seat), compiled.rules.seats)
    sees_all = seat == "all" or (seat is None and end.is_over)
    audience = ALL_SEEING if sees_all else audience_of(compiled, viewer)

    screen, voice = Screen(sys.stdout), Voice(compiled, viewer)
    screen.say(f"{compiled.rules.name}, for {compiled.rules.seats}", "bold")
    lengths = moments(history) if step else [len(history)]
    at = 0
    while 0 <= at < len(lengths):
        told = len(story(history[: lengths[at - 1]], audience)) if at else 0
        for line in story(history[: lengths[at]], audience)[told:]:
            screen.log_line(line, line.text)  # moves as the file spells them
        screen.say("\n" + "\n".join(table_lines(voice, history[lengths[at] - 1], audience)) + "\n")
        if at == len(lengths) - 1:
            break
        try:
            typed = (
                input(f"Move {at} of {len(lengths) - 1}. Enter goes on, b back, q stops. ").strip().lower()
            )
        except (EOFError, UnicodeError):
            typed = ""
        if typed == "q":
            return
        at = max(0, at - 1) if typed == "b" else at + 1
    screen.say(str(end.outcome or "The game is not over."), "bold")
