"""Cribbage: every hand's score, worked out by the ruleset's compiled code, and whole games of pegging."""

import random
from collections import Counter

import pytest

from games.asking import asker
from harness import bundled_game

RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
# The published number of hands, with their starter, that score 0, 1, 2 and so on.
SCORES = [
    *(1_009_008, 99_792, 2_813_796, 505_008, 2_855_676, 697_508, 1_800_268, 751_324, 1_137_236, 361_224),
    *(388_740, 51_680, 317_340, 19_656, 90_100, 9_168, 58_248, 11_196, 2_708, 0),
    *(8_068, 2_496, 444, 356, 3_680, 0, 0, 0, 76, 4),
]


def tally(question, starters):
    """The answers for every hand with each starter. `hand` is its lowest card, and `deck` those above."""
    game, answers = bundled_game("cribbage"), Counter()
    ask = asker(game, question)
    for starter in starters:
        rest = [card for card in CARDS if card != starter]
        for lowest in range(len(rest) - 3):
            given = {"starter": [starter], "P1.hand": [rest[lowest]], "deck": rest[lowest + 1 :]}
            answers.update(ask(game.position(given | {"phase": "pegging"})))
    return answers


@pytest.mark.slow
def test_every_hand_gives_the_published_scores():
    scores = tally("hand_score(hand + three, starter, false) for three in subsets(deck, 3)", CARDS)
    assert [scores[points] for points in range(30)] == SCORES
    assert scores.total() == 12_994_800


def test_the_published_scores_with_suits_taken_as_interchangeable():
    """The starter is a spade, and a hand stands for all those that reorder its clubs, diamonds and hearts."""
    clubs, diamonds, hearts = (f"count(c for c in hand + three if c.suit == {suit})" for suit in "CDH")
    answers = tally(
        f"100 * distinct([{clubs}, {diamonds}, {hearts}]).size + hand_score(hand + three, starter, false)"
        f" for three in subsets(deck, 3) if {clubs} >= {diamonds} and {diamonds} >= {hearts}",
        [rank + "S" for rank in RANKS],
    )
    orders = {1: 1, 2: 3, 3: 6}
    scores = [
        4 * sum(orders[unlike] * answers[100 * unlike + points] for unlike in orders) for points in range(30)
    ]
    assert scores == SCORES
    assert sum(scores) == 12_994_800


def pips(ranks):
    return sum(min(rank, 10) for rank in ranks)


def pegged(ranks):
    """What the last of these cards earns, leaving aside a go."""
    alike = next((back for back, rank in enumerate(reversed(ranks)) if rank != ranks[-1]), len(ranks))
    tails = (sorted(ranks[start:]) for start in range(len(ranks) - 2))
    run = next((len(tail) for tail in tails if tail == list(range(tail[0], tail[0] + len(tail)))), 0)
    return 2 * (pips(ranks) in (15, 31)) + [0, 0, 2, 6, 12][alike] + run


@pytest.mark.parametrize("players", [2, 3, 4])
def test_pegging_agrees_with_a_count_kept_beside_it(players):
    game, rng = bundled_game("cribbage", players), random.Random(players)
    sides = 3 if players == 3 else 2
    for _ in range(100):
        # Low cards make for long runs and fours alike. The last card is not played, so the show never starts.
        cards = rng.sample(CARDS[: rng.choice([16, 28, 48])], 4 * players)
        hands = [cards[seat::players] for seat in range(players)]
        given = {f"P{seat + 1}.hand": hand for seat, hand in enumerate(hands)}
        state = game.position(given | {"phase": "pegging", "dealer": f"P{players}", "starter": ["KS"]})
        scores, pile, seat = [0] * sides, [], 0

        def playable(seat, pile, hands=hands):
            return [card for card in hands[seat] if pips([*pile, RANKS.index(card[:-1]) + 1]) <= 31]

        while True:
            while [move.action for move in state.moves()] == ["go"]:
                state.apply("go")
            assert [state.value(f"P{side + 1}.score") for side in range(sides)] == scores
            assert state.player == seat
            assert {str(move) for move in state.moves()} == {f"play {card}" for card in playable(seat, pile)}
            if sum(map(len, hands)) == 1:
                break
            card = rng.choice(playable(seat, pile))
            state.apply(f"play {card}")
            hands[seat].remove(card)
            pile.append(RANKS.index(card[:-1]) + 1)
            scores[seat % sides] += pegged(pile)
            if not any(playable(other, pile) for other in range(players)):
                scores[seat % sides] += pips(pile) < 31
                pile = []
            in_turn = ((seat + step) % players for step in range(1, players + 1))
            seat = next(other for other in in_turn if playable(other, pile))


def test_a_go_tells_the_table_that_nothing_fits():
    state = bundled_game("cribbage").start(seed=2)
    while "go" not in (move.action for move in state.moves()):
        state.apply(state.moves()[-1])
    seat, room = state.player, 31 - pips(RANKS.index(card.name[:-1]) + 1 for card in state.zone("pile"))
    state.apply("go")
    for seed in range(20):
        held = state.sample(1 - seat, seed).zone(f"P{seat + 1}.hand")
        assert min(RANKS.index(card.name[:-1]) + 1 for card in held) > room
