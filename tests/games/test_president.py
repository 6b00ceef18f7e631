import random

import pytest

import rulesrun
from games.french_cards import names

ORDER = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]


def play_deal(state, players, rng):
    """Checks every decision against the rules, and gives the seats in the order that they went out."""
    hands = {seat: names(state, f"P{seat + 1}.hand") for seat in range(players)}
    seat, to_beat, yet_to_pass, out = state.player, [], set(), []
    while len(out) < players - 1:
        hand = hands[seat]
        sets = [[rank] * size for rank in ORDER for size in range(1, hand.count(rank) + 1)]
        if to_beat:
            higher = ORDER[ORDER.index(to_beat[0]) + 1 :]
            sets = [[], *(cards for cards in sets if len(cards) == len(to_beat) and cards[0] in higher)]
        legal = {f"play {'+'.join(cards)}" if cards else "pass": cards for cards in sets}
        assert state.player == seat
        assert sorted(map(str, state.moves())) == sorted(legal)
        move = rng.choice(list(legal))
        state.apply(move)
        for card in legal[move]:
            hand.remove(card)
        if not hand:
            out.append(seat)
        if legal[move]:
            to_beat, yet_to_pass = legal[move], {other for other in hands if hands[other]}
        yet_to_pass.discard(seat)
        if not yet_to_pass:
            to_beat = []
        seat = next(other % players for other in range(seat + 1, 2 * players) if hands[other % players])
    return [*out, seat]


@pytest.mark.parametrize("players", range(3, 8))
def test_a_whole_game_follows_the_rules(players):
    state, rng = rulesrun.load("president", players=players).start(players), random.Random(players)
    scores = [0] * players
    for deal in range(3):
        president, vice, *_, scum = play_deal(state, players, rng)
        scores[president] += 2
        scores[vice] += 1
        if deal < 2:
            before = names(state, f"P{scum + 1}.hand")
            assert (state.phase, state.player) == ("exchanging", president)
            gift = rng.choice(state.moves())
            state.apply(gift)
            assert sorted(names(state, f"P{scum + 1}.hand")) == sorted([*before, gift.args["card"].name])
            assert state.player == president
    assert state.payoffs == scores
    assert state.winners == [seat for seat in range(players) if scores[seat] == max(scores)]


def test_the_scum_hands_over_their_highest_card():
    game = rulesrun.load("president")
    for seed in range(20):
        dealt = sorted(names(game.start(seed), "P3.hand"), key=ORDER.index)
        state = game.position({"president": "P1", "scum": "P3"}, seed)
        assert sorted(names(state, "P3.hand"), key=ORDER.index) == dealt[:-1]
        assert dealt[-1] in names(state, "P1.hand")
