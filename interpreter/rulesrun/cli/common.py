"""What several commands share: the declarations of their arguments, and writing their output.

A command takes `game: Game, players: Players = None, settings: Settings = None, seed: Seed = 0`.
"""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from rulesrun.diagnostics import Diagnostic, UsageError
from rulesrun.writing import replace_whole

if TYPE_CHECKING:
    from rulesrun.engine.runtime.compiled import Compiled
    from rulesrun.reader.nodes import Document

_Format = TypeVar("_Format")

Game = Annotated[str, typer.Argument(metavar="GAME", help="A ruleset's file, or a bundled game's name.")]
Games = Annotated[list[str], typer.Argument(metavar="GAME", help="Rulesets' files, or bundled games' names.")]
Players = Annotated[int | None, typer.Option("--players", metavar="N", help="The number of players.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change an option, or a number such as Skiff.cost. May be repeated.",
    ),
]
Decks = Annotated[
    str | None,
    typer.Option(
        "--decks", metavar="NAMES", help="The deck for all seats, or one a seat with commas between."
    ),
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed gives the same games.")]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write to this file, not to standard output."),
]


def expanded(games: Sequence[str]) -> list[str]:
    """With patterns such as `games/*.yaml` filled in, which the shells of Windows leave to the program."""
    matches = ([] if os.path.exists(game) else sorted(glob.glob(game)) for game in games)
    return [path for game, found in zip(games, matches, strict=True) for path in found or [game]]


def read_game(game: str) -> Document:
    """Reads a ruleset, and warns if its cards may have been misread."""
    from rulesrun.reader import read

    document = read(game)
    warn(document.misreadings)
    return document


def warn(warnings: Sequence[Diagnostic]) -> None:
    from rulesrun.report.diagnostics import as_text, wants_colour

    if warnings:
        print(as_text(warnings, colour=wants_colour(sys.stderr)), file=sys.stderr)


def compile_game(game: str, players: int | None, settings: Iterable[str] | None) -> Compiled:
    from rulesrun.engine.runtime.compiled import Compiled
    from rulesrun.language import check

    return Compiled(check(read_game(game), players, parse_settings(settings)))


def parse_settings(settings: Iterable[str] | None, flag: str = "--set") -> dict[str, str]:
    """Each `NAME=VALUE` given after `flag`, by name."""
    options: dict[str, str] = {}
    for setting in settings or ():
        name, _, value = (part.strip() for part in setting.partition("="))
        if not name or not value:
            raise UsageError(f"{flag} takes NAME=VALUE, not '{setting}'")
        if options.setdefault(name, value) != value:
            raise UsageError(f"{flag} gives '{name}' two values, {options[name]} and {value}")
    return options


def with_decks(settings: list[str] | None, decks: str | None) -> list[str] | None:
    """`--decks` is short for a setting."""
    return settings if decks is None else [*(settings or ()), f"decks={decks}"]


def format_for(
    chosen: _Format | None, output: Path | None, by_suffix: Mapping[str, _Format], default: _Format
) -> _Format:
    """The format that was asked for, else the one that the output file's name suggests."""
    if chosen is not None:
        return chosen
    if output is None or not output.suffix:
        return default
    if output.suffix.lower() not in by_suffix:
        raise UsageError(
            f"cannot tell the format from the name '{output}': "
            f"end it in one of {', '.join(by_suffix)}, or give --format"
        )
    return by_suffix[output.suffix.lower()]


def check_output(path: Path | None, *documents: Document) -> None:
    """Refuse a path that cannot be written, or that holds a file which one of `documents` read.

    `write_output` does this too; call it first when the output takes long to make.
    """
    if path is None:
        return
    try:
        target = Path(os.path.realpath(path))
        if path.is_dir():
            raise UsageError(f"cannot write '{path}': it is a folder")
        if not path.exists() and not target.parent.is_dir():
            raise UsageError(f"cannot write '{path}': there is no folder '{path.parent}'")
        if path.is_file() and (
            _was_read(path, documents) or any(each.look.names(path) for each in documents)
        ):
            raise UsageError(f"will not write over '{path}': it is part of the ruleset")
        if not os.access(path if path.exists() else target.parent, os.W_OK):
            raise UsageError(f"cannot write '{path}': permission denied")
    except OSError as error:
        raise _unwritable(path, error) from None


def write_output(content: str | bytes, path: Path | None, *documents: Document) -> None:
    """Write `content` as UTF-8 to `path`, whole or not at all, or for `None` or `-`, to standard output."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    if path is None or str(path) == "-":
        _write_standard_output(data)
        return
    check_output(path, *documents)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
            path.write_bytes(data)
        else:
            replace_whole(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, error) from None


def write_table(rows: Sequence[Mapping[str, object]], path: Path, *documents: Document) -> None:
    """A workbook if the file's name ends in .xlsx, and otherwise CSV."""
    from rulesrun.report.spreadsheet import as_csv, as_workbook

    content = as_workbook(rows) if path.suffix.lower() == ".xlsx" else as_csv(rows)
    write_output(content, path, *documents)
    if isinstance(content, str) and not content.isascii() and str(path) != "-":
        print("Excel misreads accents in a .csv file. For Excel, end the name in .xlsx.", file=sys.stderr)


def _write_standard_output(data: bytes) -> None:
    # Redirected output is a file to be opened elsewhere, so it is UTF-8 whatever the locale.
    if sys.stdout.isatty() or not hasattr(sys.stdout, "buffer"):
        sys.stdout.write(data.decode("utf-8", "replace"))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)


def _was_read(path: Path, documents: Iterable[Document]) -> bool:
    # Going by content also catches links and other spellings of the path.
    size = path.stat().st_size
    return any(
        len(data) == size and data == path.read_bytes()
        for document in documents
        for data in document.files.values()
    )


def _unwritable(path: Path, error: OSError) -> UsageError:
    return UsageError(f"cannot write '{path}': {(error.strerror or str(error)).lower()}")
