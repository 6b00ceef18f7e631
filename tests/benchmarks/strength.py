"""Prints the tables of bots' strength in `docs/performance.md`: `python tests/benchmarks/strength.py`.

One side has the first bot and the others have the second. That side moves round the table, and every
interval is 95%.
"""

import argparse
import statistics
import time

import pyspiel
from speed import HEARTS, our_search, peer_search, peer_search_bot, rate

import rulesrun
from rulesrun.bundled import game_names
from rulesrun.engine.game import compiled_of

FOUNDING = [("greedy", "random", 1000), ("search:1000", "greedy", 60)]
WINS = "win_share", "low", "high"
PAYOFFS = "mean_payoff", "payoff_low", "payoff_high"
Z = 1.96


def match(game, bot, rival, games):
    """The bot's figures from each place at the table. In a game with one side it has every seat."""
    sides = compiled_of(game).layout.sides
    figures = []
    for side in range(sides):
        bots = [bot if seat % sides == side else rival for seat in range(game.players)]
        report = rulesrun.playtest(game, games=games // sides, bots=bots, seed=side, detail=0).to_dict()
        figures.append(report["seats"][side])
    return figures


def pooled(figures, mean, low, high):
    """The mean over the places, and half the width of its interval."""
    margin = sum(((each[high] - each[low]) / 2) ** 2 for each in figures) ** 0.5 / len(figures)
    return statistics.mean(each[mean] for each in figures), margin


def mean_and_margin(values):
    return statistics.mean(values), Z * statistics.stdev(values) / len(values) ** 0.5


def hearts_against_ismcts(deals, peer_simulations, ours):
    """Our points less theirs, a seat, two seats each. Each deal is played twice, with the seats swapped."""
    game, peer_game = rulesrun.load("hearts"), pyspiel.load_game(HEARTS)
    numbers = {
        f"{rank}{suit}": 4 * r + s
        for r, rank in enumerate([*range(2, 11), *"JQKA"])
        for s, suit in enumerate("CDHS")
    }
    names = {number: name for name, number in numbers.items()}
    spent, gaps = [0.0, 0.0], []
    for deal in range(deals):
        gap = 0.0
        for side in (0, 1):
            state, mirror = game.start(deal), peer_game.new_initial_state()
            mirror.apply_action(0)
            for cards in zip(*(state.zone(f"P{seat}.hand") for seat in range(1, 5)), strict=True):
                for card in cards:
                    mirror.apply_action(numbers[card.name])
            bot, peer = rulesrun.bot(ours, deal), peer_search_bot(peer_simulations, deal)
            while not state.is_over:
                legal, theirs = mirror.legal_actions(), state.player % 2 != side
                began = time.process_time()
                if len(legal) > 1:
                    legal = [peer.step(mirror) if theirs else numbers[bot.choose(state).args["card"].name]]
                spent[theirs] += time.process_time() - began
                state.apply(f"play {names[legal[0]]}")
                mirror.apply_action(legal[0])
            gap += (
                sum(payoff * (1 if seat % 2 != side else -1) for seat, payoff in enumerate(state.payoffs)) / 4
            )
        gaps.append(gap)
    return *mean_and_margin(gaps), spent[0] / spent[1]


def founding(scale):
    print("| game, two players | bot | against | games | win share |\n|---|---|---|--:|--:|")
    for name in ("spite", "palace"):
        for bot, rival, games in FOUNDING:
            games = max(4, int(games * scale))
            share, margin = pooled(match(rulesrun.load(name, 2), bot, rival, games), *WINS)
            print(f"| `{name}` | `{bot}` | `{rival}` | {games} | {share:.1%} ± {margin:.1%} |", flush=True)


def every_game(scale):
    print("| game | games | mean payoff of `search:100` | of `random` in its place |\n|---|--:|--:|--:|")
    for name in game_names():
        game = rulesrun.load(name)
        plain = rulesrun.playtest(game, games=200, detail=0).to_dict()
        if plain["branching"] > 1:
            games = max(24, int(scale * 6000 / plain["decisions"]["mean"]) // 12 * 12)
            results = match(game, "search:100", "random", games), match(game, "random", "random", 3000)
            cells = ["{:.2f} ± {:.2f}".format(*pooled(each, *PAYOFFS)) for each in results]
            print(f"| `{name}` | {games} | {' | '.join(cells)} |", flush=True)


def ismcts(scale):
    deals, peer_simulations = max(2, int(150 * scale)), 500
    ours = f"search:{int(0.85 * peer_simulations * rate(our_search(), 1) / rate(peer_search(), 1))}"
    gap, margin, share = hearts_against_ismcts(deals, peer_simulations, ours)
    print(
        f"Hearts, {deals} deals played twice: `{ours}` took {gap:+.2f} ± {margin:.2f} points a seat compared "
        f"with ISMCTS at {peer_simulations} simulations, in {share:.0%} of its time."
    )


def main():
    parts = {part.__name__: part for part in (founding, every_game, ismcts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the numbers of games")
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            part(arguments.scale)
            print()


if __name__ == "__main__":
    main()
