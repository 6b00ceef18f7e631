"""The command line. Command NAME is the function `command` of the module `rulesrun.cli.NAME`.

A command prints its results, and ends badly by raising `RulesetError`, `UsageError` or `typer.Exit`.
"""

from __future__ import annotations

import atexit
import errno
import functools
import gc
import importlib
import os
import re
import sys
from collections.abc import Callable, Sequence
from itertools import pairwise

from rulesrun import bundled
from rulesrun.cli.streams import abandon_output, prepare_streams
from rulesrun.diagnostics import RulesetError, UsageError, did_you_mean, printable

COMMANDS = {
    "studio": "Edit, playtest and play games in a browser.",
    "playtest": "Play many games with bots and report on them.",
    "lint": "Find mistakes in rulesets without playing them.",
    "test": "Run the examples in rulesets.",
    "watch": "Narrate one game between bots.",
    "replay": "Narrate a saved game.",
    "review": "Say what people's saved games show, with their comments.",
    "compare": "Measure what a change to the rules does.",
    "sweep": "Playtest a range of values of an option.",
    "balance": "Rate every card, and suggest prices.",
    "matchups": "Play strategies or decks against each other.",
    "learn": "Train a bot for longer, and see how good it is.",
    "play": "Play in the terminal.",
    "serve": "Play in browsers.",
    "export": "Write one HTML file that plays the game.",
    "new": "Write a small playable ruleset to start from.",
    "list": "List the bundled games.",
    "graph": "Draw the phases and the ways between them.",
    "rulebook": "Write the rules out for players.",
    "cards": "Make sheets of cards to print and cut out.",
    "schema": "Print the JSON Schema of a ruleset, for editors.",
    "lsp": "Serve an editor with lint, completion and renaming.",
}

RULESET_AT_FAULT = 1
WRONG_CALL = 2
_INTERRUPTED = 130  # as a shell reports SIGINT
_PIPE_CLOSED = 141  # and SIGPIPE
_UNWRITTEN: dict[int | None, str] = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk quota is used up",
    errno.EFBIG: "the file would be larger than is allowed",
    errno.EBADF: "standard output is closed",
    errno.EAGAIN: "its reader is not ready",
    errno.EIO: "the device failed",
}
# How threads, shared libraries and wasmtime say that they were refused memory.
_NO_MEMORY = re.compile("can't start new thread|failed to map segment|mmap failed|[Cc]annot allocate memory")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and give the exit status."""
    if arguments is None:
        _start_quickly()
    prepare_streams()
    try:
        # Here the name `list` may be the command's module.
        status = _run(sys.argv[1:] if arguments is None else [*arguments])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (BrokenPipeError, _PipeClosed):
        abandon_output()
        return _PIPE_CLOSED
    except Exception as error:
        if (trouble := _trouble_with_the_machine(error)) is None:
            raise
        abandon_output()
        print(f"rulesrun: error: {trouble}", file=sys.stderr)
        return WRONG_CALL
    return status


def _trouble_with_the_machine(error: Exception) -> str | None:
    """What to say of an error that is neither the ruleset's nor a bug in rulesrun."""
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, MemoryError) or number == errno.ENOMEM or _NO_MEMORY.search(str(error)):
        return "there is not enough memory; raise the limit on it, or use fewer --jobs"
    return f"cannot write the output: {_UNWRITTEN[number]}" if number in _UNWRITTEN else None


def _start_quickly() -> None:
    """Spares a short run from collecting garbage as it imports and exits, and from numpy's threads."""
    gc.set_threshold(50_000, 10, 100)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class _PipeClosed(Exception):
    """Carries a broken pipe past typer, which would exit with the status that blames the ruleset."""


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"] and not os.path.isfile("help"):
        arguments = [*arguments[1:2], "--help"]
    if not arguments or arguments[0] in ("-h", "--help"):
        print(_overview(), file=sys.stdout if arguments else sys.stderr)
        return 0 if arguments else WRONG_CALL
    if arguments[0] == "--version":
        from importlib.metadata import version

        print(f"rulesrun {version('rulesrun')}")
        return 0
    try:
        return _invoke(*_split(arguments))
    except RulesetError as error:
        from rulesrun.report.diagnostics import as_text, wants_colour

        print(as_text(error.diagnostics, colour=wants_colour(sys.stderr)), file=sys.stderr)
        return RULESET_AT_FAULT
    except UsageError as error:
        print("\n".join(map(printable, f"rulesrun: error: {error}".split("\n"))), file=sys.stderr)
        return WRONG_CALL


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    """The command and its arguments. With no command named, it is `playtest`."""
    first = arguments[0]
    if first in COMMANDS:
        return first, arguments[1:]
    if not first.startswith("-") and not _is_game(first):
        known = [*COMMANDS, *bundled.game_names()]
        swapped = [name for name in known if sorted(name) == sorted(first)]
        hint = did_you_mean(first, swapped or known)
        if first.isidentifier():
            hint = hint or "`rulesrun --help` lists the commands, and `rulesrun list` the games"
            raise UsageError(f"no command, file or bundled game is called '{first}'\n  {hint}")
    values = {word for flag, word in pairwise(arguments) if flag.startswith("-")}
    late = next((word for word in arguments if word in COMMANDS and word not in values), None)
    if late:
        raise UsageError(f"the command comes first: write `rulesrun {late} ...`")
    return "playtest", arguments


def _is_game(word: str) -> bool:
    return any(map(os.path.exists, (word, f"{word}.yaml"))) or word in bundled.game_names()


def _invoke(name: str, arguments: list[str]) -> int:
    import typer

    command: Callable[..., None] = importlib.import_module(f"rulesrun.cli.{name}").command

    @functools.wraps(command)
    def guarded(**values: object) -> None:
        try:
            command(**values)
        except BrokenPipeError:
            raise _PipeClosed from None

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        name, help=command.__doc__ or COMMANDS[name], context_settings={"help_option_names": ["-h", "--help"]}
    )(guarded)
    try:
        typer.main.get_command(app).main(arguments, prog_name=f"rulesrun {name}")
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def _overview() -> str:
    return "\n".join(
        [
            "Usage: rulesrun GAME [OPTIONS]",
            "       rulesrun COMMAND [ARGUMENTS]",
            "",
            "  Playtest, lint and play a card game whose rules are one YAML file.",
            "  GAME is a file or a bundled game. With no command, it is playtested.",
            "",
            "Commands:",
            *(f"  {name:10}{summary}" for name, summary in COMMANDS.items()),
            "",
            "Options:",
            "  --version   Show the version.",
            "  -h, --help  Show this, or after a command, its own options.",
        ]
    )
