"""With default options, uniform random play gives the figures that OpenSpiel's games do."""

import math

import pytest

import rulesrun

GAMES = 20_000

# OpenSpiel 2.0.2 at four players over as many games: each figure with its standard error.
# Its Crazy Eights scores pip cards wrongly, so there is no return to compare.
FIGURES = {
    "hearts": {"decisions": (52, 0), "branching": (3.4724, 0.0022), "return": (19.367, 0.009)},
    "oh_hell": {"decisions": (44, 0), "branching": (3.9513, 0.0016), "return": (3.400, 0.010)},
    "euchre": {"decisions": (21.400, 0.019), "branching": (2.2946, 0.0013), "return": (0, 0)},
    "crazy_eights": {"decisions": (82.58, 0.10), "branching": (2.4766, 0.0011)},
}


@pytest.mark.parametrize("name", FIGURES)
def test_random_play_matches_open_spiel(name):
    report = rulesrun.playtest(rulesrun.load(name, players=4), games=GAMES, jobs=1).to_dict()
    assert report["outcomes"]["won"] == GAMES
    ours = {
        "decisions": report["decisions"]["mean"],
        "branching": report["branching"],
        "return": sum(seat["mean_payoff"] for seat in report["seats"]) / 4,
    }
    for figure, (theirs, error) in FIGURES[name].items():
        # Both sides are samples, so their difference has √2 times the error of one.
        assert ours[figure] == pytest.approx(theirs, abs=3 * math.sqrt(2) * error + 1e-9), figure
