"""`rulesrun studio`."""

import os
import secrets
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

import typer

from rulesrun import bundled
from rulesrun.cli.export import RuntimeFolder
from rulesrun.cli.sitting import tell
from rulesrun.diagnostics import UsageError

_HOST = "127.0.0.1"
_USUAL_PORT = 8643


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]", help="A ruleset to open, a bundled game to copy, or a folder to work in."
        ),
    ] = None,
    port: Annotated[
        int | None,
        typer.Option(
            "--port", metavar="N", min=0, max=65535, help=f"0 picks a free one. Default: {_USUAL_PORT}."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FOLDER", help="Write the studio there as a static site."),
    ] = None,
    runtime: RuntimeFolder = None,
) -> None:
    """Edit, playtest and play games in a browser. It works in the ruleset's folder, or else in this one."""
    if output is None and runtime is not None:
        raise UsageError("--runtime goes with --output")
    if output is None:
        _serve(*_opening(game), port, no_browser)
    elif game is not None or port is not None:
        raise UsageError("a static studio starts at its gallery: leave out GAME and --port")
    else:
        _write_site(output, runtime)


def _opening(game: str | None) -> tuple[Path, dict[str, str]]:
    """The folder to work in, and what the page is to show first."""
    from rulesrun.reader.documents import path_of
    from rulesrun.studio.folder import RULESET_SUFFIXES, is_game_file

    if game is None or os.path.isdir(game):
        return Path(game or "."), {}
    if not os.path.lexists(game) and (path := path_of(game)).parent == bundled.RULESETS:
        return Path(), {"copy": path.stem}
    path = Path(os.path.realpath(path_of(game)))
    if path.suffix.lower() not in RULESET_SUFFIXES or not is_game_file(path.name):
        raise UsageError(f"the studio opens a ruleset such as my_game.yaml, not '{game}'")
    return path.parent, {"game": path.name}


def _serve(root: Path, first: dict[str, str], port: int | None, no_browser: bool) -> None:
    from rulesrun.studio.answering import Studio
    from rulesrun.studio.folder import Folder
    from rulesrun.studio.server import application
    from rulesrun.table.web.hosting import address_of, listen, serve

    studio, token = Studio(Folder(root)), secrets.token_urlsafe(16)
    with listen(_HOST, port, _USUAL_PORT) as listener:
        address = address_of(listener, _HOST, None)
        served = application(studio, address, token)
        link = f"{address}/{token}/" + f"#{urlencode(first)}" * bool(first)
        tell(f"The studio works in {studio.folder.root}. Its link is private:")
        print(link, flush=True)
        tell("Edits are saved as you make them. Ctrl-C stops.")
        if not no_browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        serve(served, listener, studio.close)


def _write_site(folder: Path, runtime: Path | None) -> None:
    from rulesrun.portable.runtime import Runtime
    from rulesrun.studio.static_site import check_folder, write_site

    check_folder(folder)
    size = write_site(folder, Runtime(runtime, tell))
    tell(f"wrote {folder}, {size / 1e6:.1f} MB. Put it on any static web host; it does not open as a file.")
