"""`rulesrun play`."""

import sys
from contextlib import suppress

from rulesrun.cli.common import Decks, Players, Settings, with_decks
from rulesrun.cli.sitting import Bots, Game, Resume, Save, Seed, match_for, start_saving, tell
from rulesrun.diagnostics import UsageError
from rulesrun.table.terminal.display import Screen
from rulesrun.table.terminal.terminal import Terminal
from rulesrun.text import command_text


def command(
    game: Game = None,
    bots: Bots = None,
    players: Players = None,
    settings: Settings = None,
    decks: Decks = None,
    seed: Seed = None,
    resume: Resume = None,
    save: Save = None,
) -> None:
    """Play in the terminal: as P1 against search bots, unless --bots says otherwise."""
    match = match_for(game, players, with_decks(settings, decks), seed, bots, resume)
    if not match.people:
        raise UsageError("--bots names no human; `rulesrun watch` narrates a game between bots")
    if game and resume:
        tell(f"Playing by the rules that are kept in '{resume}'.")
    name = command_text(str(start_saving(match, game, save, has_changed=bots is not None)))
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` its editing keys)
    elif hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(errors="replace")
    try:
        Terminal(match, Screen(sys.stdout)).play()
    finally:
        sys.stdout.flush()
        if match.now.is_over:
            tell(f"To step through it with all cards shown: rulesrun replay {name} --step")
        else:
            tell(f"\nThe game is saved. To carry on: rulesrun play --resume {name}")
