"""What the commands that play games between bots share."""

from __future__ import annotations

from typing import Annotated

import typer

Bots = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="NAMES",
        help="random, greedy, search or search:N. One for all seats, or one a seat with commas between.",
    ),
]
GameCount = Annotated[
    int | None,
    typer.Option("--games", metavar="N", help="How many games. By default, as many as take a few seconds."),
]
Jobs = Annotated[int | None, typer.Option("--jobs", metavar="N", help="Threads. By default, one a core.")]
MaxMoves = Annotated[
    int, typer.Option("--max-moves", metavar="N", help="A game that needs more moves is unfinished.")
]
Json = Annotated[bool, typer.Option("--json", help="Print everything, as JSON.")]
