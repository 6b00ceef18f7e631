"""`rulesrun review`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from rulesrun.cli import playing
from rulesrun.cli.common import Seed, check_output, expanded, write_output
from rulesrun.cli.playing import Html, Jobs, Json
from rulesrun.diagnostics import UsageError, printable
from rulesrun.progress import progress_bar
from rulesrun.report.diagnostics import wants_colour


def command(
    saves: Annotated[
        list[str],
        typer.Argument(metavar="SAVE", help="Saved games, collections of them, or folders of either."),
    ],
    bots: Annotated[
        str,
        typer.Option(
            "--bots",
            metavar="NAMES",
            help="The bots to compare people with. Default: learned if it is ready, or else greedy.",
        ),
    ] = "",
    games: Annotated[
        int | None,
        typer.Option(
            "--games",
            metavar="N",
            help="How many the bots play, or 0. By default, as many as take a few seconds.",
        ),
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    as_json: Json = False,
    html: Html = None,
) -> None:
    """Say what people's saved games show: wins, lengths, stalls, refusals, ratings and comments."""
    from rulesrun.playtesting.plan import Request
    from rulesrun.review.run import files_in, run_review
    from rulesrun.review.showing import as_page, as_text

    request = None if games == 0 else Request(games, bots, seed, jobs, ladder=0, detail=0)
    shows_text = playing.check_distinct(as_json, html)
    files = files_in([Path(each) for each in expanded(saves)])
    check_output(html)
    if html and html.exists() and any(file.exists() and html.samefile(file) for file in files):
        raise UsageError(f"will not write over '{html}': it is one of the saves")
    with progress_bar() as progress:
        review = run_review(files, request, progress)
    for skipped in review["skipped"]:
        print(printable(f"rulesrun: skipped: {skipped['message']}"), file=sys.stderr)
    if not review["games"]:
        raise UsageError("there is no game to review")
    if html:
        write_output(as_page(review), html)
    if as_json:
        playing.print_json(review)
    elif shows_text:
        print(as_text(review, colour=wants_colour(sys.stdout)))
