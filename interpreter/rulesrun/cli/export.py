"""`rulesrun export`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from rulesrun.cli.common import (
    Decks,
    Game,
    Players,
    Settings,
    check_output,
    compile_game,
    warn,
    with_decks,
    write_output,
)
from rulesrun.cli.sitting import Pace, Seed, check_seconds, tell
from rulesrun.diagnostics import UsageError
from rulesrun.engine.bots import BotKind, LearnedBot, parse_bot
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.playtesting.plan import Request
from rulesrun.playtesting.running.session import session_for
from rulesrun.playtesting.studies.trust import trust_in
from rulesrun.portable.export import Export
from rulesrun.portable.runtime import Runtime
from rulesrun.progress import progress_bar
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.seating import HUMAN, SEARCH, strongest_ready
from rulesrun.table.web.flow import USUAL_PACE
from rulesrun.table.web.gallery import Gallery

RuntimeFolder = Annotated[
    Path | None,
    typer.Option("--runtime", metavar="FOLDER", help="Take Pyodide from here, on a machine with no network."),
]


def command(
    game: Game,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Default: GAME.html.")
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            "--bots",
            metavar="NAME",
            help="The one bot for every seat that no person takes. Default: learned, unless search beats it.",
        ),
    ] = None,
    players: Players = None,
    settings: Settings = None,
    decks: Decks = None,
    seed: Seed = None,
    pace: Pace = USUAL_PACE,
    runtime: RuntimeFolder = None,
) -> None:
    """Write one HTML file that plays the game in a browser, with no network and nothing to install."""
    check_seconds("--pace", pace)
    if bots is not None and ("," in bots or bots.strip() == HUMAN):
        raise UsageError("--bots takes one bot here: whoever opens the file chooses the seats for people")
    compiled = compile_game(game, players, with_decks(settings, decks))
    named = None if bots is None else parse_bot(bots, compiled)
    output = output or Path(f"{Path(game).stem}.html")
    document = compiled.ruleset.document
    check_output(output, document)
    _check_replaceable(output)
    Match.deal(compiled, [HUMAN] * compiled.rules.seats, seed or 0)  # a setup that breaks down does so here
    gallery, source = Gallery(compiled.ruleset), Runtime(runtime, tell)
    warn(gallery.warnings)
    source.pyodide()  # before any training, so that a lack of network is told at once
    bot = named.ready(compiled) if named else _strongest(compiled)
    page = Export(compiled, gallery, bot, pace, seed).page(source).encode(errors="replace")
    write_output(page, output, document)
    tell(f"Wrote {output}: {len(page) / 1e6:.1f} MB, with the {bot} bot. Send it, or put it on any web host.")


def _strongest(compiled: Compiled) -> BotKind:
    """A game for one has its bot only for hints, which is not worth the wait."""
    if compiled.rules.seats == 1:
        return parse_bot(strongest_ready(compiled)).ready(compiled)
    with progress_bar() as progress, session_for(Request(), progress) as session:
        learned = LearnedBot().ready(compiled, progress=progress)
        assert isinstance(learned, LearnedBot)
        trust_in(session, compiled, learned)
    return parse_bot(SEARCH) if strongest_ready(compiled) == SEARCH else learned


def _check_replaceable(output: Path) -> None:
    """Only an earlier export may be written over."""
    if output.is_file() and output.stat().st_size:
        with output.open("rb") as file:
            if b'<dialog id="lobby"' not in file.read(1_000_000):
                raise UsageError(
                    f"will not write over '{output}', which is no exported game: name a new file"
                )
