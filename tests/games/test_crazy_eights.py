import pytest

import rulesrun
from games.french_cards import RANKS, card_numbers, dealt_round, names
from games.lock_step import in_order, peer, play_in_step, sizes

CARDS = card_numbers()
CALLS = {"draw": 52, "pass": 53}
COSTS = dict(zip(RANKS, [2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10, 1], strict=True))


def action_of(move):
    if move.action == "name":
        return 54 + "CDHS".index(move.args["chosen"])
    return CALLS[move.action] if move.action in CALLS else CARDS[move.args["card"].name]


def cost_in_open_spiel(name):
    """It charges a pip card by its number in the pack, which is a bug, and an ace as a court card."""
    rank = name[:-1]
    return 50 if rank == "8" else 10 if rank in ("J", "Q", "K", "A") else CARDS[name] + 2


def eager(rng, moves):
    """Uniform play draws so much that hardly anyone goes out."""
    return rng.choice([move for move in moves if move.action == "play"] or moves)


@sizes(16, 500)
@pytest.mark.parametrize("players", [2, 4, 6])
def test_lock_step(games, players):
    game, other = rulesrun.load("crazy_eights", players=players), peer(f"crazy_eights(players={players})")
    endings = set()
    for seed in range(games):
        ours, theirs = game.start(seed), other.new_initial_state()
        cards = dealt_round(ours, range(players)) + names(ours, "pile") + names(ours, "stock")[::-1]
        chance = in_order([52 + players - 1, *(CARDS[name] for name in cards)])
        made = play_in_step(
            ours,
            theirs,
            action_of=action_of,
            chance=chance,
            seed=seed,
            choose=eager if seed % 4 == 0 else None,
        )
        hands = [names(ours, f"P{seat + 1}.hand") for seat in range(players)]
        assert theirs.returns() == [-sum(map(cost_in_open_spiel, hand)) for hand in hands]
        assert ours.payoffs == [-sum(COSTS[name[:-1]] for name in hand) for hand in hands]
        assert ours.winners == [seat for seat in range(players) if ours.payoffs[seat] == max(ours.payoffs)]
        endings.add(made[-1].action)
    assert "play" in endings
    assert "pass" in endings or games < 500


def test_the_pile_never_starts_with_an_eight():
    game = rulesrun.load("crazy_eights")
    assert all(game.start(seed).zone("pile")[0].name[0] != "8" for seed in range(100))
