"""`subsets`, `groups` and `runs` against brute force, as values and as the moves of a choice."""

import random
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from games.asking import asker
from harness import game_of
from rulesrun.engine.state import snapshot_of

RULES = """
    name: Sets
    players: 1
    attributes:
      rank: 1..6
      suit: [C, D, H]
    cards:
      - {name: "{rank}{suit}", rank: [1, 2, 3, 4, 6], suit: all, copies: 3}
      - {name: "{rank}X", rank: [2, 3], copies: 2}
    zones:
      deck: {seen_by: nobody}
      hand: {seen_by: everyone, ordered: false}
      row: {seen_by: everyone}
    variables: {fewest: 0, most: 0}
    phases:
      picking:
        actions:
          rest: {do: most = most}
          pick:
            choose:
              cards: SETS
            do: move cards to deck
    win:
      - when: most < 0
"""
SUITS = {"C": 0, "D": 1, "H": 2, "X": None}
KEYS = {"rank": lambda name: int(name[0]), "suit": lambda name: SUITS[name[1]], "name": lambda name: name}
DECK = [f"{rank}{suit}" for rank in (1, 2, 3, 4, 6) for suit in "CDH"] * 3 + ["2X", "3X"] * 2
SHAPES = [("subsets", None), *(("groups", key) for key in KEYS), ("runs", "rank"), ("runs", "suit")]
SOURCES = {
    "hand": ["hand"],
    "row": ["row"],
    "hand + row": ["hand", "row"],
    "(c for c in hand by -c.rank)": ["hand"],
}


def qualifies(shape, key, names):
    if shape == "subsets":
        return True
    keys = [KEYS[key](name) for name in names]
    if not keys or None in keys:
        return False
    return (
        len(set(keys)) == 1
        if shape == "groups"
        else sorted(keys) == [*range(min(keys), min(keys) + len(keys))]
    )


def brute_force(shape, key, cards, fewest, most):
    sets = (some for size in range(fewest, most + 1) for some in combinations(cards, size))
    return [some for some in sets if qualifies(shape, key, [card.name for card in some])]


def written(shape, key, source):
    return f"{shape}({source}, {f'{key}, ' if key else ''}fewest..most)"


@cache
def game_with(sets):
    return game_of(RULES.replace("SETS", sets))


def positions(game, zones):
    """Few cards from few names, so that copies are common. Sizes may be out of reach, or an empty range."""
    rng = random.Random(0)
    for _ in range(40):
        kinds = rng.sample(sorted(set(DECK)), rng.choice([3, 6, 17]))
        pool = [name for name in DECK if name in kinds]
        cards = rng.sample(pool, rng.randint(0, min(8, len(pool))))
        fewest = rng.randint(0, 3)
        most = max(0, fewest + rng.choice([-1, 0, 1, 2, 6]))
        given = {zone: cards[start :: len(zones)] for start, zone in enumerate(zones)}
        state = game.position(given | {"phase": "picking", "fewest": fewest, "most": most})
        yield state, [card for zone in zones for card in state.zone(zone)], fewest, most


@pytest.mark.parametrize(("shape", "key"), SHAPES)
def test_an_expression_lists_every_set_once_and_counts_copies_apart(shape, key):
    game, found = game_with("subsets(hand, 1)"), 0
    ask = asker(game, written(shape, key, "hand + row"))
    for state, cards, fewest, most in positions(game, ["hand", "row"]):
        now = snapshot_of(state)
        zones = (now.pos.zones[now.compiled.zone_numbers[name]] for name in ("hand", "row"))
        card_of = dict(
            zip((token for zone in zones for token in zone.cards[: zone.size]), cards, strict=True)
        )
        listed = [[card_of[token] for token in some] for some in ask(state)]
        expected = brute_force(shape, key, cards, fewest, most)
        assert Counter(map(frozenset, listed)) == Counter(map(frozenset, expected)), (cards, fewest, most)
        assert sorted(map(len, listed)) == sorted(map(len, expected))
        found += len(listed)
    assert found > 20


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(("shape", "key"), SHAPES)
def test_a_choice_offers_every_set_once_and_merges_copies_in_an_unordered_zone(shape, key, source):
    def picked(cards):
        return tuple(sorted((card.zone, card.name, card.place * (card.zone == "row")) for card in cards))

    game, found = game_with(written(shape, key, source)), 0
    for state, cards, fewest, most in positions(game, SOURCES[source]):
        moves = [move for move in state.moves() if move.action == "pick"]
        expected = {picked(some) for some in brute_force(shape, key, cards, fewest, most)}
        assert sorted(picked(move.args["cards"]) for move in moves) == sorted(expected), (cards, fewest, most)
        assert len({str(move) for move in moves}) == len(moves)
        for move in moves[-2:]:
            after = state.copy()
            after.apply(str(move))
            left = Counter(card.name for zone in SOURCES[source] for card in after.zone(zone))
            assert left + Counter(card.name for card in move.args["cards"]) == Counter(
                card.name for card in cards
            )
        found += len(moves)
    assert found > 20
