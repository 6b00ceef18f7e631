"""Prints the tables of `docs/performance.md` that race rulesrun against itself.

Run `python tests/benchmarks/progress.py` on Linux, with git for the first release. Each figure is a ratio of
processor times, as the median of repeats in which the two sides take turns.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from many_abilities import duel_of

ROOT = Path(__file__).parents[2]
RELEASE = "b7731ef"
GAMES = {
    "builder": 4000,
    "duel": 8000,
    "draft": 10_000,
    "cribbage": 4000,
    "go_fish": 10_000,
    "klondike": 3000,
}
# For each line that it reads, it plays that many games and prints its decisions a second.
PLAYER = """
import sys, time, rulesrun
game = rulesrun.load(sys.argv[1])
rulesrun.playtest(game, games=1, jobs=1)
for line in sys.stdin:
    began = time.process_time()
    report = rulesrun.playtest(game, games=int(line), jobs=1, detail=int(line) // 100).to_dict()
    print(report["decisions"]["total"] / (time.process_time() - began), flush=True)
"""


def python(tree, cache, *arguments, **pipes):
    environment = os.environ | {"PYTHONPATH": str(tree / "interpreter"), "XDG_CACHE_HOME": str(cache)}
    return subprocess.Popen([sys.executable, *map(str, arguments)], env=environment, text=True, **pipes)


def rates(sides, cache, games, repeats):
    """Decisions a second, with a column for each tree and game of `sides`."""

    def rate(player):
        print(games, file=player.stdin, flush=True)
        return float(player.stdout.readline())

    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        players = [
            stack.enter_context(python(tree, cache, "-c", PLAYER, game, **pipes)) for tree, game in sides
        ]
        return [list(map(rate, players)) for _ in range(repeats + 1)][1:]


def cost(tree, cache, *arguments):
    """Seconds of processor time, and megabytes at the peak."""
    _, status, usage = os.wait4(python(tree, cache, *arguments, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def row(work, pairs, target, form="{:,.0f}"):
    one, other = (form.format(statistics.median(side)) for side in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"| {work} | {one} | {other} | {ratio:.2f} | {target} |", flush=True)
    return ratio


def unpack_release(folder):
    release = folder / "release"
    release.mkdir()
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", RELEASE])
    subprocess.run(["tar", "-x", "-C", release], input=archive, check=True)
    return release


def against_the_release(folder, repeats):
    release, cache = unpack_release(folder), folder / "cache"
    ratios = [
        row(
            f"`{name}`, decisions a second", rates([(ROOT, name), (release, name)], cache, games, repeats), ""
        )
        for name, games in GAMES.items()
    ]
    print(f"| geometric mean of those six | | | {statistics.geometric_mean(ratios):.2f} | 2 |")
    command = ("-m", "rulesrun", "spite", "--games", 1)
    starts = [[cost(tree, cache, *command)[0] for tree in (ROOT, release)] for _ in range(2 * repeats + 1)]
    row("seconds for a second `rulesrun spite --games 1`", starts[1:], "0.5 at most", "{:.2f}")


def by_kinds_of_card(folder, repeats):
    few, many, most = (folder / f"{kinds}.yaml" for kinds in (30, 300, 3000))
    for path in (few, many, most):
        path.write_text(duel_of(int(path.stem)), encoding="utf-8")
    pairs = rates([(ROOT, few), (ROOT, many)], folder / "cache", 30_000, repeats)
    row("decisions a second, 30 kinds of card against 300", pairs, "1.5 at most")
    loads = [cost(ROOT, folder / path.stem, "-m", "rulesrun", path, "--games", 1) for path in (most, many)]
    seconds, megabytes = zip(*loads, strict=True)
    row("seconds for a first run of one game, 3,000 kinds against 300", [seconds], "10 at most", "{:.1f}")
    row("peak MB of that run", [megabytes], "10 at most")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder:
        print("| work | now | first release | ratio | target |\n|---|--:|--:|--:|--:|")
        against_the_release(Path(folder), repeats)
        print("\n| work | the one | the other | ratio | target |\n|---|--:|--:|--:|--:|")
        by_kinds_of_card(Path(folder), repeats)


if __name__ == "__main__":
    main()
