"""Prints the table of speeds in `docs/performance.md`: `python tests/benchmarks/speed.py`.

Each figure is a ratio to a peer measured in the same run, as the median of interleaved repeats. Work on
one core is timed by the process's CPU time, so that a busy machine skews it less.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time

import batched
import pyspiel

import rulesrun

HEARTS = "hearts(pass_cards=false)"
PEERS = {
    "hearts": (4, HEARTS),
    "oh_hell": (4, "oh_hell(players=4,num_tricks_fixed=10)"),
    "euchre": (4, "euchre"),
    "crazy_eights": (4, "crazy_eights(players=4)"),
    "leduc": (2, "leduc_poker"),
}
DECISIONS_IN_HEARTS = 52
SIMULATIONS = 1000


def rate(work, seconds, clock=time.process_time):
    """Calls `work`, which returns how much it did, for about this long."""
    done, began = 0, clock()
    while clock() - began < seconds:
        done += work()
    return done / (clock() - began)


def peer_games(name):
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    seeds = iter(range(2**31))

    def work():
        for _ in range(20):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 20

    return work


def our_games(name, players, seconds, count=lambda report: report["games"], jobs=1):
    """One playtest, of a size that lasts about `seconds`, with the detail of a long one."""
    game = rulesrun.load(name, players)
    games = 500
    rulesrun.playtest(game, games=games, jobs=1)

    def work():
        return count(rulesrun.playtest(game, games=games, jobs=jobs, detail=games // 100).to_dict())

    while True:
        began = time.process_time()
        work()
        if time.process_time() - began > seconds:
            return work
        games *= 2


def our_search():
    game, bot = rulesrun.load("hearts"), rulesrun.bot(f"search:{SIMULATIONS}")

    def work():
        state, thought = game.start(random.randrange(10**6)), 0
        while not state.is_over:
            thought += len(state.moves()) > 1
            state.apply(bot.choose(state))
        return thought * SIMULATIONS

    work()  # compiles
    return work


def peer_search_bot(simulations, seed=0, uct_c=10.0):
    policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
    return pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), uct_c, simulations, -1, policy)


def peer_search():
    game, bot = pyspiel.load_game(HEARTS), peer_search_bot(SIMULATIONS)

    def work():
        state, thought = game.new_initial_state(), 0
        state.apply_action(0)
        while not state.is_terminal():
            legal = state.legal_actions()
            thinks = len(legal) > 1 and not state.is_chance_node()
            thought += thinks
            state.apply_action(bot.step(state) if thinks else random.choice(legal))
        return thought * SIMULATIONS

    return work


def peak_megabytes(games):
    """Asked of a small parent, as a child's figure starts from its parent's."""
    parent = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-m", "rulesrun", "hearts", "--games", str(games), "--json"]
    peak = int(subprocess.check_output([sys.executable, "-c", parent, *command]))
    return peak / (1024**2 if sys.platform == "darwin" else 1024)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.5, help="the least that each measurement lasts")
    arguments = parser.parse_args()
    seconds, repeats = arguments.seconds, range(arguments.repeats)

    def row(work, pairs, target):
        ours, peer = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratio = statistics.median(a / b for a, b in pairs)
        print(f"| {work} | {ours:,.0f} | {peer:,.0f} | {ratio:.2f} | {target} |", flush=True)
        return ratio

    def race(ours, peer, clock=time.process_time):
        return [(rate(ours, seconds, clock), rate(peer, seconds, clock)) for _ in repeats]

    print("| work | rulesrun | peer | ratio | target |\n|---|--:|--:|--:|--:|")
    ratios = [
        row(f"`{name}`, games a second", race(our_games(name, players, seconds), peer_games(peer)), "2.5")
        for name, (players, peer) in PEERS.items()
    ]
    print(f"| geometric mean of those five | | | {statistics.geometric_mean(ratios):.2f} | 4 |")
    hearts = peer_games(HEARTS)
    for name in ("spite", "palace"):
        ours = our_games(name, 2, seconds, lambda report: report["decisions"]["total"])
        pairs = race(ours, lambda: hearts() * DECISIONS_IN_HEARTS)
        row(f"`{name}`, decisions a second, against OpenSpiel's Hearts", pairs, "1.2")
    row("`hearts`, search simulations a second", race(our_search(), peer_search()), "6")
    row(
        "`hearts`, batched steps a second, with observations",
        [batched.measure(seconds) for _ in repeats],
        "3",
    )
    workers = [our_games("hearts", 4, 4 * seconds, jobs=jobs) for jobs in (2, 1)]
    row("`hearts`, games a second, two workers against one", race(*workers, time.perf_counter), "1.7")
    row(
        "peak MB, a million games against ten thousand",
        [(peak_megabytes(10**6), peak_megabytes(10**4))],
        "1.2 at most",
    )


if __name__ == "__main__":
    main()
