"""Prints the table of `docs/performance.md` for rulesrun in a browser.

Run `python tests/benchmarks/browser.py`, with Chromium installed. A browser's worker has no processor clock,
so both sides go by the wall's, and take turns.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from portable.exported import Playtester
from portable.sites import worker_in
from table.browsing import LAPTOP, chromium

REPEATS = 5
PLAYTESTS = [("spite", "random", 6000), ("hearts", "random", 100_000), ("builder", "greedy", 600)]
RATE = """
import sys, time, rulesrun
loaded = vars(sys).setdefault("games", {{}})
game = loaded.get("{game}") or loaded.setdefault("{game}", rulesrun.load("{game}"))
began = time.perf_counter()
rulesrun.playtest(game, games={games}, bots="{bots}", jobs=1, detail={games} // 100)
result = {games} / (time.perf_counter() - began)
"""


def natively(code):
    exec(code, names := {})
    return names["result"]


def seconds_to_the_table(browser, path):
    player, began = Playtester(browser, LAPTOP), time.perf_counter()
    player.page.goto(path.as_uri())
    player.sit("Deal")
    seconds = time.perf_counter() - began
    player.page.context.close()
    return seconds


def main():
    print("| work | in Chromium | natively | ratio | target |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        with worker_in(browser, Path(scratch)) as run:
            for game, bots, games in PLAYTESTS:
                code = RATE.format(game=game, bots=bots, games=games)
                pairs = [(run(code)["body"], natively(code)) for _ in range(REPEATS + 1)][1:]
                ours, native = map(statistics.median, zip(*pairs, strict=True))
                ratio = statistics.median(one / other for one, other in pairs)
                print(
                    f"| `{game}`, {bots} games a second | {ours:,.0f} | {native:,.0f} | {ratio:.2f} | 0.7 |"
                )
        path = Path(scratch, "spite.html")
        subprocess.run([sys.executable, "-m", "rulesrun", "export", "spite", "--output", path], check=True)
        megabytes = path.stat().st_size / 1e6
        print(f"| MB in an export of `spite`, with its learned bot | {megabytes:.1f} | | | under 12 |")
        seconds = statistics.median(seconds_to_the_table(browser, path) for _ in range(3))
        print(f"| seconds from opening that file to its first deal | {seconds:.1f} | | | |")


if __name__ == "__main__":
    main()
