"""`rulesrun cards`."""

import os
import sys
from collections import Counter
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rulesrun.cli.common import (
    Game,
    Output,
    Players,
    Settings,
    check_output,
    parse_settings,
    read_game,
    warn,
    write_output,
)
from rulesrun.diagnostics import UsageError, printable
from rulesrun.language import Ruleset, check
from rulesrun.report.cards import TITLE_END, Cutout, changes, cutouts, sheets
from rulesrun.report.faces.painter import Painter
from rulesrun.text import counted, listed, quoted

_WIDEST_BLEED = 10
_TITLE_WITHIN = 1_100_000  # bytes from the start of the sheets, however long the game's name is


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


def command(
    game: Game,
    paper: Annotated[
        Paper, typer.Option("--paper", case_sensitive=False, help="The size of a sheet.")
    ] = Paper.a4,
    backs: Annotated[
        bool, typer.Option("--backs", help="Follow each sheet with its backs, for two-sided printing.")
    ] = False,
    bleed: Annotated[
        float, typer.Option("--bleed", metavar="MM", help="Carry each card's colours this far past its edge.")
    ] = 0,
    since: Annotated[
        str | None,
        typer.Option(
            "--since", metavar="GAME", help="Only the cards that are new or changed since this ruleset."
        ),
    ] = None,
    tts: Annotated[
        Path | None,
        typer.Option(
            "--tts", metavar="FOLDER", help="Write decks for Tabletop Simulator there, and no sheets."
        ),
    ] = None,
    browser: Annotated[
        str | None,
        typer.Option(
            "--browser", metavar="PATH", help="With --tts: the Chrome, Chromium or Edge that draws."
        ),
    ] = None,
    output: Output = None,
    players: Players = None,
    settings: Settings = None,
) -> None:
    """Make HTML sheets of cards with cut marks. Print them from a browser, at 100%."""
    if tts is not None and (output or backs or bleed or since):
        raise UsageError(
            "--tts writes whole decks with their backs: leave out --output, --backs, --bleed and --since"
        )
    if tts is None and browser:
        raise UsageError("--browser goes with --tts")
    if not 0 <= bleed <= _WIDEST_BLEED:
        raise UsageError(f"--bleed takes 0 to {_WIDEST_BLEED} millimetres, not {bleed:g}")
    if output and output.suffix.lower() in (".pdf", ".png", ".svg"):
        raise UsageError(
            f"sheets are HTML: write '{output.with_suffix('.html')}', and print that from a browser"
        )
    ruleset = check(read_game(game), players, parse_settings(settings))
    check_output(output, ruleset.document)
    _refuse_own_file(output)
    painter = _painter(ruleset)
    copies = cutouts(ruleset.rules, backs=backs)
    if tts is not None:
        _write_decks(painter, tts, Path(ruleset.document.main).stem, browser)
    elif since is None or (copies := _changed(painter, since, backs)):
        write_output(sheets(painter, copies, paper.value, backs=backs, bleed=bleed), output, ruleset.document)
    else:
        _tell(f"no card is new or changed since '{since}', so nothing was written")
        return
    printed = {face.name for each in copies for face in (each.front, each.reverse) if face}
    if cut := [quoted(name) for name in painter.overfull() if name in printed]:
        _tell(f"warning: the text of {listed(cut, most=20)} does not fit; shorten it")
    total = counted(copies.total() if tts is None else ruleset.rules.card_count, "card")
    _tell(total + f", for --players {ruleset.rules.seats}" * (len(ruleset.rules.allowed_players) > 1))


def _painter(ruleset: Ruleset) -> Painter:
    painter = Painter(ruleset)
    warn(painter.warnings)
    return painter


def _refuse_own_file(path: Path | None) -> None:
    """Only earlier sheets, or an empty file, may be replaced."""
    if path is None or str(path) == "-" or not path.is_file():
        return
    with path.open("rb") as file:
        start = file.read(_TITLE_WITHIN)
    if start and TITLE_END.encode() not in start:
        raise UsageError(f"will not write over '{path}': it is not sheets of cards; give another name")


def _changed(painter: Painter, since: str, backs: bool) -> Counter[Cutout]:
    """The earlier game is taken with its default options, and with as many players if it allows that."""
    earlier = check(read_game(since))
    if painter.rules.seats != earlier.rules.seats and painter.rules.seats in earlier.rules.allowed_players:
        earlier = check(earlier.document, painter.rules.seats)
    new, old = changes(painter, _painter(earlier), backs=backs)
    for what, copies in (("take out", old), ("add", new)):
        if copies:
            _tell(f"{what}: {', '.join(f'{count} {each.front.name}' for each, count in copies.items())}")
    return new


def _write_decks(painter: Painter, folder: Path, stem: str, browser: str | None) -> None:
    from rulesrun.report.screenshots import find_browser, screenshot
    from rulesrun.report.tabletop import is_untouched, tabletop_files

    if not painter.rules.card_count:
        raise UsageError("this game has no cards")
    program, saved = find_browser(browser), folder / f"{stem}.json"
    try:
        if os.path.lexists(saved) and not (saved.is_file() and is_untouched(saved.read_bytes())):
            raise UsageError(
                f"will not write over '{saved}': it is yours, or has been edited; use another folder"
            )
        folder.mkdir(parents=True, exist_ok=True)
        files = tabletop_files(painter, partial(screenshot, program, within=folder), folder, stem)
        for path, data in files.items():
            if path != saved and os.path.lexists(path) and not (path.is_file() and path.read_bytes() == data):
                raise UsageError(f"will not write over '{path}': it has been edited; use another folder")
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror or str(error)
        raise UsageError(f"cannot write decks with '{error.filename or folder}': {reason.lower()}") from None
    for path, data in files.items():
        write_output(data, path)
        _tell(f"wrote {path}")
    _tell(
        f"copy {saved.name} to Tabletop Simulator's Saves/Saved Objects folder, and leave the pictures here"
    )


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr)
