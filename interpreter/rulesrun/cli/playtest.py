"""`rulesrun playtest`."""

import json

import typer

from rulesrun.cli import RULESET_AT_FAULT
from rulesrun.cli.common import Game, Players, Seed, Settings, parse_settings
from rulesrun.cli.playing import Bots, GameCount, Jobs, Json, MaxMoves
from rulesrun.engine.game import compiled_of, load
from rulesrun.playtest import MAX_MOVES
from rulesrun.playtest.plan import Request
from rulesrun.playtest.run import run_playtest


def command(
    game: Game,
    games: GameCount = None,
    players: Players = None,
    settings: Settings = None,
    seed: Seed = 0,
    bots: Bots = "random",
    jobs: Jobs = None,
    max_moves: MaxMoves = MAX_MOVES,
    as_json: Json = False,
) -> None:
    """Play many games with bots and report on them."""
    compiled = compiled_of(load(game, players, parse_settings(settings)))
    report = run_playtest(compiled, Request(games, bots, seed, jobs, max_moves), game).to_dict()
    if as_json:
        print(json.dumps(report, indent=2))
    else:
        del report["decisions"]["histogram"]
        print("\n".join(f"{key}: {value}" for key, value in report.items()))
    if report["outcomes"]["stuck"] or report["outcomes"]["failed"]:
        raise typer.Exit(RULESET_AT_FAULT)
