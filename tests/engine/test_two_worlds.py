"""Two games that a seat cannot tell apart give it the same views and samples while its logs agree."""

import random
from itertools import accumulate

import pytest

from harness import all_zones, bundled_game, play, player_counts
from rulesrun.bundled import game_names

_MOST_TRIED = 12


def _following(twin, seat, move, told):
    """The twin after a move that tells the seat the same as `told`, or None if none is found."""
    moves = sorted(twin.moves(), key=lambda each: (each != move, each.action != move.action))
    for each in moves[: 1 if twin.player == seat else _MOST_TRIED]:
        after = play(twin.copy(), each)
        if after.view(seat).log == told:
            return after
    return None


def _asked(state):
    return (
        (state.winners, state.payoffs) if state.is_over else (state.player, state.view(state.player).prompt)
    )


def compare_worlds(state, seat, seed, moves):
    """Whenever the seat's logs part, a new twin is drawn. Gives the number of moments compared."""
    rng, twin, compared = random.Random(seed), None, 0
    for number in range(moves):
        if state.is_over:
            break
        twin = twin or state.sample(seat, number)
        move = rng.choice(state.moves())
        same_chooser = twin.player == state.player
        state.apply(move)
        twin = _following(twin, seat, move, state.view(seat).log) if same_chooser else None
        # The rules may ask another seat, or end and score the game, by cards that this one cannot see.
        if twin is None or _asked(twin) != _asked(state):
            twin = None
            continue
        assert state.view(seat) == twin.view(seat)
        assert all_zones(state.sample(seat, 5)) == all_zones(twin.sample(seat, 5))
        compared += 1
    return compared


def compare_at_least(moments, game, seeds, moves):
    counts = (compare_worlds(game.start(seed), seed % game.players, seed, moves) for seed in seeds)
    assert any(total >= moments for total in accumulate(counts))


def three_or_so(name):
    """With three players, two can share a secret."""
    return bundled_game(name, min(player_counts(name), key=lambda players: abs(players - 3)))


@pytest.mark.parametrize("name", game_names())
@pytest.mark.sampled
def test_what_a_seat_cannot_see_changes_nothing_that_it_is_given(name):
    game = three_or_so(name)
    compare_at_least(25, game, seeds=range(5000), moves=20)


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", game_names())
def test_nor_does_it_in_longer_games(name):
    game = three_or_so(name)
    compare_at_least(120, game, seeds=range(5000, 25000), moves=120)
