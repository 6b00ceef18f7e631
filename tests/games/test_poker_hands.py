"""The ranking of poker hands, worked out by the library's compiled code."""

import random
from collections import Counter
from itertools import combinations

import pytest

from games.asking import asker
from harness import bundled_game

RANKS = [*map(str, range(2, 11)), "J", "Q", "K", "A"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"]
# From a high card up to a straight flush: the hands of each kind, and how many of them differ in value.
HANDS = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
VALUES = [1_277, 2_860, 858, 858, 10, 1_277, 156, 156, 10]
SHAPES = {(1, 1, 1, 1, 1): 0, (2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7}


def position(game, board, deck=()):
    return game.position({"phase": "betting", "board": list(board), "deck": list(deck)})


def by_the_book(five):
    """The kind of five cards, then their ranks in the order that breaks ties."""
    held = Counter(RANKS.index(card[:-1]) + 2 for card in five)
    ranks = sorted(held, key=lambda rank: (-held[rank], -rank))
    flush = len({card[-1] for card in five}) == 1
    if ranks == [14, 5, 4, 3, 2]:
        return [8 if flush else 4, 5]
    if len(ranks) == 5 and ranks[0] - ranks[4] == 4:
        return [8 if flush else 4, ranks[0]]
    return [5 if flush else SHAPES[tuple(held[rank] for rank in ranks)], *ranks]


def test_every_hand_of_five_gives_the_textbook_counts():
    game = bundled_game("holdem")
    ask = asker(game, "hand_value(board + three)[1] for three in subsets(deck, 3)")
    kinds = Counter()
    for first, second in combinations(range(49), 2):
        kinds.update(ask(position(game, [CARDS[first], CARDS[second]], CARDS[second + 1 :])))
    assert [kinds[kind] for kind in range(9)] == HANDS
    assert kinds.total() == 2_598_960


@pytest.mark.slow
def test_every_hand_of_five_has_one_of_the_7462_values():
    game = bundled_game("holdem")
    ask = asker(game, "hand_value(board + three) for three in subsets(deck, 3)")
    values = set()
    for first, second in combinations(range(49), 2):
        values.update(map(tuple, ask(position(game, [CARDS[first], CARDS[second]], CARDS[second + 1 :]))))
    assert [sum(value[0] == kind for value in values) for kind in range(9)] == VALUES


def test_seven_cards_are_worth_their_best_five():
    game, rng, kinds = bundled_game("holdem"), random.Random(0), set()
    ask = asker(game, "hand_value(board)")
    # Short decks make the rare hands common, and the hands that are two things at once.
    decks = [CARDS, CARDS[:16], CARDS[::2], CARDS[:20] + CARDS[-4:], CARDS[:20:2] + CARDS[-12::2]]
    for deck in decks * 200:
        seven = rng.sample(deck, 7)
        value = ask(position(game, seven))
        assert value == max(map(by_the_book, combinations(seven, 5))), seven
        kinds.add(value[0])
    assert kinds == set(range(9))
