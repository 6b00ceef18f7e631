"""`rulesrun replay`."""

import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from rulesrun.diagnostics import UsageError
from rulesrun.engine.saved import replay
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import ALL_SEEING, audience_of
from rulesrun.report.speech import Voice
from rulesrun.table.shared.hidden_offers import moments, story
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.recall import audience_at, recalled
from rulesrun.table.shared.saving import Entry, read_games
from rulesrun.table.shared.seating import seat_named
from rulesrun.table.terminal.display import Screen, prompt_lines, table_lines
from rulesrun.table.terminal.feedback import quotation
from rulesrun.text import counted


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game, or a collection of them.")],
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="Tell it as this seat saw it, such as P2, or 'all'."),
    ] = None,
    step: Annotated[
        bool, typer.Option("--step", help="Show the table after each move, and wait for Enter.")
    ] = False,
    game: Annotated[
        int | None, typer.Option("--game", metavar="N", help="Only this game of a collection, from 1.")
    ] = None,
    at: Annotated[
        int | None,
        typer.Option("--at", metavar="N", help="Stop after this many moves; with --step, start there."),
    ] = None,
    comment: Annotated[
        int | None,
        typer.Option("--comment", metavar="N", help="Tell it up to this comment, as its writer saw it."),
    ] = None,
) -> None:
    """Narrate a saved game: with all cards shown if it is over, else with what everyone has seen."""
    entries, screen = read_games(file), Screen(sys.stdout)
    if game is not None:
        if game - 1 not in range(len(entries)):
            raise UsageError(f"there is no game {game}: '{file}' holds {counted(len(entries), 'game')}")
        entries = [entries[game - 1]]
    if len(entries) > 1 and (step or at is not None or comment is not None):
        raise UsageError(f"'{file}' holds {len(entries)} games: choose one with --game N")
    if comment is not None:
        if step or seat is not None or at is not None:
            raise UsageError("a comment has its own seat and moment: leave out --seat, --step and --at")
        return _tell_comment(screen, entries[0], comment)
    for entry in entries:
        if len(entries) > 1:
            screen.say("\n" * (entry.number != 1) + f"Game {entry.number} of {len(entries)}", "bold")
        _tell_game(screen, list(replay(entry.saved(), entry.where)), seat, step, at)


def _tell_game(
    screen: Screen, history: list[Snapshot], seat: str | None, step: bool, stop: int | None
) -> None:
    end, compiled = history[-1], history[-1].compiled
    viewer = None if seat in (None, "all") else seat_named(str(seat), compiled.rules.seats)
    sees_all = seat == "all" or (seat is None and end.is_over)
    audience = ALL_SEEING if sees_all else audience_of(compiled, viewer)
    if stop is not None and stop not in range(len(history)):
        raise UsageError(f"--at takes 0 to {len(history) - 1}, which is how many moves the game has")

    voice = Voice(compiled, viewer)
    screen.say(f"{compiled.rules.name}, for {compiled.rules.seats}", "bold")
    lengths = moments(history) if step else [len(history) if stop is None else stop + 1]
    at = first = next(at for at, length in enumerate(lengths) if length > (stop or 0))
    while 0 <= at < len(lengths):
        told = len(story(history[: lengths[at - 1]], audience)) if at and at != first else 0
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
        at, first = max(0, at - 1) if typed == "b" else at + 1, 0
    if lengths[-1] < len(history):
        _tell_question(screen, voice, history[lengths[-1] - 1])
        screen.say(f"That is after {stop} of {counted(len(history) - 1, 'move')}.", "bold")
    else:
        screen.say(str(end.outcome or "The game is not over."), "bold")


def _tell_comment(screen: Screen, entry: Entry, number: int) -> None:
    match = Match.from_saved(entry.saved(), entry.where)
    comments, compiled = match.journal.comments, match.compiled
    if number - 1 not in range(len(comments)):
        raise UsageError(f"there is no comment {number}: this game has {counted(len(comments), 'comment')}")
    comment = comments[number - 1]
    seat, moment = comment.seat, comment.moment
    shown = recalled(match.history[: moment.after + 1], seat, moment, match.names, entry.where)
    voice, audience = Voice(compiled, seat, match.names), audience_at(shown, seat, moment)
    screen.say(f"{compiled.rules.name}, for {compiled.rules.seats}", "bold")
    screen.narrate(voice, story(shown.history, audience), shown.history, audience)
    screen.say("\n" + "\n".join(table_lines(voice, shown.now, audience)) + "\n")
    if not moment.hindsight:
        _tell_question(screen, voice, shown.now)
    if moment.undone:
        screen.say(f"The last {counted(len(moment.undone), 'move')} here would later be taken back.")
    screen.say(f"{match.names[seat]} wrote:", "bold")
    screen.say("\n".join(quotation(comment.text, shutil.get_terminal_size().columns)))


def _tell_question(screen: Screen, voice: Voice, now: Snapshot) -> None:
    if voice.seat is not None and voice.seat in now.deciders:
        screen.wrapped("", " ".join(prompt_lines(voice, now.asking(voice.seat))))
