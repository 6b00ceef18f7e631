"""Plays a game here and in OpenSpiel at once, move for move."""

import random

import pytest


def peer(name):
    """An OpenSpiel game, its simultaneous moves taken in seat order. Skips the test without OpenSpiel."""
    return pytest.importorskip("pyspiel").load_game_as_turn_based(name)


def sizes(quick, full):
    """Sets `games` to `quick`, under --slow to a quarter of `full`, and under --every-game to `full`."""
    larger = [pytest.param(full // 4, marks=pytest.mark.slow), pytest.param(full, marks=pytest.mark.longest)]
    return pytest.mark.parametrize("games", [quick, *(each for each in larger if each.values[0] > quick)])


def in_order(outcomes):
    """A `chance` for `play_in_step` whose outcomes are all known at the start."""
    waiting = iter(outcomes)
    return lambda ours, theirs: next(waiting)


def play_in_step(ours, theirs, *, action_of, chance, seed, choose=None):
    """Plays both states to the end, checking at each decision who decides and what is legal.

    `action_of(move)` is OpenSpiel's action for one of our moves. `chance(ours, theirs)` is the outcome of
    one of its chance nodes, asked when ours is already at the next decision. `choose(rng, moves)` picks a
    move, by default uniformly. Returns the moves made; the caller compares the returns.
    """
    rng, made = random.Random(seed), []

    def where():
        return f"seed {seed}, after {[str(move) for move in made]}\n{theirs}"

    while True:
        while theirs.is_chance_node():
            outcome = chance(ours, theirs)
            assert outcome in theirs.legal_actions(), where()
            theirs.apply_action(outcome)
        assert ours.is_over == theirs.is_terminal(), where()
        if ours.is_over:
            return made
        moves = ours.moves()
        assert ours.player == theirs.current_player(), where()
        assert sorted(action_of(move) for move in moves) == sorted(theirs.legal_actions()), where()
        move = choose(rng, moves) if choose else rng.choice(moves)
        theirs.apply_action(action_of(move))
        ours.apply(move)
        made.append(move)
