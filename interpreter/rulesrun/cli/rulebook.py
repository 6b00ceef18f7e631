"""`rulesrun rulebook`."""

from enum import StrEnum
from typing import Annotated

import typer

from rulesrun.cli.common import (
    Game,
    Output,
    Players,
    Settings,
    format_for,
    parse_settings,
    read_game,
    warn,
    write_output,
)
from rulesrun.report.rulebook.book import rulebook
from rulesrun.report.rulebook.formats import as_html, as_markdown


class Format(StrEnum):
    markdown = "markdown"
    html = "html"


_BY_SUFFIX = {
    **dict.fromkeys((".md", ".markdown", ".txt"), Format.markdown),
    **dict.fromkeys((".html", ".htm"), Format.html),
}


def command(
    game: Game,
    form: Annotated[
        Format | None, typer.Option("--format", help="Default: by the output file's name, else markdown.")
    ] = None,
    output: Output = None,
    players: Players = None,
    settings: Settings = None,
) -> None:
    """Write the rules out for players. Without --players, they cover every number of players."""
    form = format_for(form, output, _BY_SUFFIX, Format.markdown)
    document = read_game(game)
    book = rulebook(document, players, parse_settings(settings))
    write_output(as_html(book) if form is Format.html else as_markdown(book), output, document)
    warn(book.painter.warnings)
