"""`rulesrun serve`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from rulesrun.cli.common import Decks, Players, Settings, parse_settings, warn, with_decks
from rulesrun.cli.sitting import (
    Bots,
    Game,
    Pace,
    Resume,
    Save,
    Seed,
    check_seconds,
    match_for,
    start_saving,
    tell,
)
from rulesrun.diagnostics import printable
from rulesrun.engine.runtime import builds
from rulesrun.table.shared.reload import Watcher
from rulesrun.table.shared.seating import HUMAN
from rulesrun.table.web.flow import USUAL_PACE, Tempo
from rulesrun.table.web.hosting import USUAL_PORT, address_of, listen, run
from rulesrun.table.web.room import Room
from rulesrun.text import command_text, seat_name

_HOST, _COUNTDOWN = "127.0.0.1", 5.0


def command(
    game: Game = None,
    bots: Bots = None,
    players: Players = None,
    settings: Settings = None,
    decks: Decks = None,
    seed: Seed = None,
    resume: Resume = None,
    save: Save = None,
    host: Annotated[
        str,
        typer.Option("--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in."),
    ] = _HOST,
    port: Annotated[
        int | None,
        typer.Option(
            "--port", metavar="N", min=0, max=65535, help=f"0 picks a free one. Default: {USUAL_PORT}."
        ),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that players use, as of a tunnel or proxy."),
    ] = None,
    pace: Pace = USUAL_PACE,
    countdown: Annotated[
        float,
        typer.Option(
            "--countdown", metavar="SECONDS", help="The time that players have to respond. 0 sets no limit."
        ),
    ] = _COUNTDOWN,
) -> None:
    """Play in browsers. Each seat gets a private link, and bots can fill the seats that stay empty."""
    check_seconds("--pace", pace)
    check_seconds("--countdown", countdown)
    match = match_for(game, players, with_decks(settings, decks), seed, bots, resume, HUMAN)
    with listen(host, port) as listener:
        address = address_of(listener, host, url)
        flags = {
            "--host": None if host == _HOST else host,
            "--port": str(listener.getsockname()[1]),
            "--url": url,
            "--pace": None if pace == USUAL_PACE else f"{pace:g}",
            "--countdown": None if countdown == _COUNTDOWN else f"{countdown:g}",
        }

        def resuming(path: Path) -> str:
            """The command that brings the same people back to this save, on the same links."""
            given = [word for flag, value in flags.items() if value is not None for word in (flag, value)]
            return command_text("rulesrun", "serve", *filter(None, [game]), "--resume", str(path), *given)

        # Options that the host has set stay so on new rules. The others follow the file.
        options = match.compiled.ruleset.changes if resume else parse_settings(with_decks(settings, decks))
        links, watcher = dict(match.links), Watcher(game, options) if game else None
        room = Room(match, Tempo(pace, countdown, time.monotonic), tell, watcher, game, command=resuming)
        warn(room.gallery.warnings)
        path = start_saving(match, game, save, has_changed=bots is not None or match.links != links)

        if len(match.people) < len(match.seats):
            match.compiled.executable(builds.BOT)  # now, so that compiling does not slow the first answers

        tell(f"{match.compiled.rules.name}. Each link is private: whoever has it plays that seat.")
        for seat, sitter in enumerate(match.seats):
            token = match.links.get(seat_name(seat))
            line = f"{address}/{token}{'  (host)' * (seat == room.host)}" if token else f"{sitter} bot"
            print(printable(f"{seat_name(seat):11}{line}  {match.company.names[seat]}".rstrip()))
        print(printable(f"Spectators {address}/{match.links['spectators']}"), flush=True)
        tell(f"Saved after every move. Ctrl-C stops; to carry on: {resuming(path)}")
        run(room, listener, address)
