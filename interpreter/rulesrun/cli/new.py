"""`rulesrun new`."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from rulesrun import limits
from rulesrun.cli.schema import schema_text
from rulesrun.diagnostics import UsageError, printable
from rulesrun.starting.beginnings import TABLE_SUFFIXES, Beginning, copy_of, round_table, starter
from rulesrun.text import command_text

SCHEMA_FILE = "rulesrun.schema.json"
_SCHEMA_LINE = re.compile(r"(?m)^#\s*yaml-language-server:.*\n")


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The ruleset to write, such as my_game.yaml.")],
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="GAME",
            help="Copy this game, and the files that it reads; or start from this spreadsheet of cards.",
        ),
    ] = None,
) -> None:
    """Write a small playable ruleset to start from, and beside it the schema for editors.

    No file is ever written over.
    """
    if file.suffix.lower() not in (".yaml", ".yml") and not os.path.lexists(file):
        file = file.with_name(f"{file.name}.yaml")
    if os.path.lexists(file):
        raise UsageError(f"'{file}' is there already; give another name")
    if source is None:
        text, needed = starter(file)
    elif Path(source).suffix.lower() in TABLE_SUFFIXES:
        text, needed = _round_table(Path(source), file)
    else:
        text, needed = copy_of(source)
    text = f"# yaml-language-server: $schema=./{SCHEMA_FILE}\n{_SCHEMA_LINE.sub('', text)}"
    files = {file.parent / name: data for name, data in needed.items()}
    if file in files:
        raise UsageError(f"the game reads a file called '{file.name}'; give another name")
    if not os.path.lexists(file.parent / SCHEMA_FILE):
        files[file.parent / SCHEMA_FILE] = schema_text().encode()
    for path in _create({**files, file: text.encode(errors="backslashreplace")}):
        print(printable(f"wrote {path}"), file=sys.stderr)
    print(printable(f"playtest it with: rulesrun {command_text(str(file))}"), file=sys.stderr)


def _round_table(table: Path, file: Path) -> Beginning:
    """A table that lies outside the ruleset's folder is copied there. Raises RulesetError for a bad cell."""
    if not table.is_file():
        raise UsageError(f"there is no file '{table}'")
    try:
        with table.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read '{table}': {(error.strerror or str(error)).lower()}") from None
    folder, whole = file.parent.resolve(), table.resolve()
    path = whole.relative_to(folder).as_posix() if whole.is_relative_to(folder) else table.name
    return round_table(data, path, file)


def _create(files: dict[Path, bytes]) -> list[Path]:
    """Writes all the files that are missing, or none. One that is there must be the same."""
    written: list[Path] = []
    try:
        for path, data in files.items():
            if os.path.lexists(path) and not (path.is_file() and path.read_bytes() == data):
                raise UsageError(f"the game needs its own '{path}', and another is there; use another folder")
        for path, data in files.items():
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("xb") as stream:
                    written.append(path)
                    stream.write(data)
    except OSError as error:
        for each in written:
            each.unlink()
        raise UsageError(f"cannot write '{path}': {(error.strerror or str(error)).lower()}") from None
    return written
