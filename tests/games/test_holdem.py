"""Limit hold'em: the betting against OpenSpiel's, and side pots against a chip-by-chip count."""

import random
from fractions import Fraction

import pytest

import rulesrun
from games.asking import asker
from games.lock_step import in_order, peer, play_in_step
from games.test_poker_hands import CARDS
from harness import bundled_game


@pytest.mark.parametrize(("players", "blinds", "opener"), [(2, "2 1", 2), (3, "1 2 0", 3), (4, "1 2 0 0", 3)])
def test_a_deal_with_deep_stacks_is_openspiels(players, blinds, opener):
    game = rulesrun.load("holdem", players, {"deals": 1, "buy_in": 400})
    other = peer(
        f"universal_poker(betting=limit,numPlayers={players},blind={blinds},firstPlayer={opener} 1 1 1,"
        "numRounds=4,raiseSize=2 2 4 4,maxRaises=3 4 4 4,numSuits=4,numRanks=13,"
        f"numHoleCards=2,numBoardCards=0 3 1 1,stack={' '.join(['400'] * players)})"
    )

    def action_of(move):
        return ["fold", "call", "raise"].index(move.action)

    def choose(rng, moves):
        return rng.choices(moves, [1 if move.action == "fold" else 4 for move in moves])[0]

    for seed in range(100):
        ours, theirs = game.position({"button": f"P{players}"}, seed), other.new_initial_state()
        dealt = [card for seat in range(players) for card in ours.zone(f"P{seat + 1}.hand")]
        chance = in_order(CARDS.index(card.name) for card in (*dealt, *reversed(ours.zone("deck"))))
        play_in_step(ours, theirs, action_of=action_of, chance=chance, seed=seed, choose=choose)
        # OpenSpiel cuts an odd chip into fractions.
        assert ours.payoffs == pytest.approx(theirs.returns(), abs=0.9), seed


def test_each_chip_goes_to_the_best_hand_that_matched_it():
    game, rng = rulesrun.load("holdem", 5, {"deals": 1}), random.Random(0)
    strengths = asker(game, "strength(p) for p in players")
    for _ in range(200):
        cards = rng.sample(CARDS[-20:], 15)
        # A multiple of 60 splits evenly between any number of players.
        paid = [60 * rng.randint(1, 4) for _ in range(5)]
        live = [seat for seat in range(5) if seat == paid.index(max(paid)) or rng.random() < 0.7]
        given = {"board": cards[10:]}
        for seat in range(5):
            own = {"hand": cards[2 * seat : 2 * seat + 2], "paid": paid[seat], "folded": seat not in live}
            given |= {f"P{seat + 1}.{key}": value for key, value in own.items()}
        strength = strengths(game.position(given | {"phase": "betting"}))
        won = [Fraction(0)] * 5
        for chip in (chip for amount in paid for chip in range(1, amount + 1)):
            best = max(strength[seat] for seat in live if paid[seat] >= chip)
            takers = [seat for seat in live if paid[seat] >= chip and strength[seat] == best]
            for seat in takers:
                won[seat] += Fraction(1, len(takers))
        all_in = {f"P{seat + 1}.chips": 0 for seat in range(5)}
        state = game.position(given | all_in | {"phase": "street", "stake": max(paid)})
        assert [state.value(f"P{seat + 1}.chips") for seat in range(5)] == won, given


def test_a_big_blind_who_is_short_still_costs_the_others_two():
    state = bundled_game("holdem", 3).position({"P3.chips": 1})
    state.apply("call")
    assert [state.value(f"P{seat}.paid") for seat in (1, 2, 3)] == [2, 1, 1]


def test_a_hand_that_wins_unopposed_is_not_shown():
    state = bundled_game("holdem").start()
    held = [card.name for card in state.zone("P2.hand")]
    state.apply("fold")
    first_deal = " ".join(state.view(0).log).split("deck shuffled")[1]
    assert "P2 takes 3" in first_deal
    assert not any(name in first_deal for name in held)
