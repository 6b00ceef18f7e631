import random

import pytest

import rulesrun
from games.french_cards import card_numbers, dealt_round, names
from games.lock_step import in_order, peer, play_in_step, sizes

CARDS = card_numbers(suits="CDSH")


def action_of(move):
    return 52 + move.args["number"] if move.action == "bid" else CARDS[move.args["card"].name]


@sizes(20, 500)
@pytest.mark.parametrize(("players", "tricks"), [(3, 10), (4, 10), (5, 10), (6, 8), (7, 7)])
def test_lock_step(games, players, tricks):
    game = rulesrun.load("oh_hell", players=players)
    other = peer(f"oh_hell(players={players},num_tricks_fixed={tricks})")
    for seed in range(games):
        ours, theirs = game.start(seed), other.new_initial_state()
        cards = dealt_round(ours, range(players)) + names(ours, "upcard")
        chance = in_order([tricks, players - 1, *(CARDS[name] for name in cards)])
        play_in_step(ours, theirs, action_of=action_of, chance=chance, seed=seed)
        assert ours.payoffs == theirs.returns()


def test_a_match_goes_down_to_one_card_and_back_up_as_the_deal_moves_left():
    state = rulesrun.load("oh_hell", options={"match": True, "hand_size": 3}).start(0)
    rng, deals = random.Random(0), {}
    while not state.is_over:
        deals.setdefault(state.value("deals"), (len(state.zone("P1.hand")), state.player))
        state.apply(rng.choice(state.moves()))
    assert list(deals.values()) == [(3, 0), (2, 1), (1, 2), (2, 0), (3, 1)]
