"""What `play`, `serve` and `export` share: their arguments, and the match that these ask for."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rulesrun.cli.common import compile_game
from rulesrun.diagnostics import UsageError, printable
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import SaveFile
from rulesrun.table.shared.seating import named_in, seated, strongest_ready

_LONGEST_SECONDS = 60

Game = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help="A ruleset's file, or a bundled game's name.")
]
Bots = Annotated[
    str | None,
    typer.Option(
        "--bots",
        metavar="NAMES",
        help="One a seat, with commas between: human, random, greedy, search, search:N, learned or "
        "learned:FILE. A single name is for every seat but P1.",
    ),
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", metavar="N", help="The same seed gives the same deal. Default: a new one."),
]
Pace = Annotated[
    float, typer.Option("--pace", metavar="SECONDS", help="The least time before each move of a bot.")
]
Resume = Annotated[Path | None, typer.Option("--resume", metavar="FILE", help="Carry on with a saved game.")]
Save = Annotated[
    Path | None,
    typer.Option(
        "--save", metavar="FILE", help="A new file to keep the game in. Default: GAME-1.json, or -2."
    ),
]


def check_seconds(flag: str, seconds: float) -> None:
    if not 0 <= seconds <= _LONGEST_SECONDS:
        raise UsageError(f"{flag} takes 0 to {_LONGEST_SECONDS} seconds, not {seconds:g}")


def match_for(
    game: str | None,
    players: int | None,
    settings: list[str] | None,
    seed: int | None,
    bots: str | None,
    resume: Path | None,
    usual: str | None = None,
) -> Match:
    """`usual` takes the seats that `bots` does not speak for: by default the strongest bot that is ready.

    Nothing is written yet.
    """
    if resume is not None:
        if players is not None or settings:
            raise UsageError("a saved game has its own players and options: leave out --players and --set")
        match = Match.resume(resume, seed)
        if bots is not None:
            match.company = match.company.with_only(seated(named_in(bots, match.compiled), len(match.seats)))
        match.get_bots_ready()
        return match
    if game is None:
        raise UsageError("name a GAME to play, or a saved game with --resume FILE")
    if players is None and bots and "," in bots:
        players = bots.count(",") + 1
    compiled = compile_game(game, players, settings)
    names = [usual or strongest_ready(compiled)] if bots is None else named_in(bots, compiled)
    match = Match.deal(compiled, seated(names, compiled.rules.seats), seed)
    match.get_bots_ready()
    return match


def start_saving(match: Match, game: str | None, save: Path | None, has_changed: bool) -> Path:
    """Gives the file. That of a resumed game is written at once only if its table `has_changed`."""
    if save is not None:
        match.keep_in(SaveFile.new(save))
    elif match.file is None:
        match.keep_in(SaveFile.numbered(Path(f"{Path(game or 'game').stem}-1.json")))
    elif has_changed:
        match.save()
    assert isinstance(match.file, SaveFile)
    return match.file.path


def tell(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)
