"""Prints the processor time that the refusal at each limit takes, as a ratio to `rulesrun lint spite`.

Run `python tests/benchmarks/refusals.py` on Linux. Each command has 2 GB of addresses.
"""

import io
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import openpyxl

sys.path.insert(0, str(Path(__file__).parents[1]))

from big_rulesets import game, lines
from rulesrun import limits
from test_limits import ONE_CORE, PAST

REPEATS = 3
TABLE = game(cards="[{from: cards.csv}]")


def workbook():
    openpyxl.Workbook().save(packed := io.BytesIO())
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/sharedStrings.xml", bytes(limits.UNPACKED_BYTES + 1))
    return packed.getvalue()


def cases():
    """The files of each, and the command's last words. A limit of play is met only by playing."""
    for name, (make, words) in PAST.items():
        yield name, {"game.yaml": make()}, ["lint"] if "limit" in words else ["--games", "1", "--jobs", "1"]
    files = {
        "bytes": {"game.yaml": game() + "#" * limits.FILE_BYTES},
        "files": {
            "game.yaml": game(cards=lines("- {from: cards.csv}", limits.FILES + 1)),
            "cards.csv": "name\nA",
        },
        "YAML's nesting": {"game.yaml": game(cards="[" * 50_000 + "]" * 50_000)},
        "keys and values": {"game.yaml": game(cards=lines("- {name: c#}", limits.VALUES // 3 + 1))},
        "unpacked bytes": {"game.yaml": game(cards="[{from: cards.xlsx}]"), "cards.xlsx": workbook()},
        "rows": {"game.yaml": TABLE, "cards.csv": "name\n" + lines("c#", limits.TABLE_ROWS + 1)},
        "cells": {
            "game.yaml": TABLE,
            "cards.csv": "name\n" + lines("c#" + "," * 100, limits.TABLE_CELLS // 100),
        },
    }
    yield from ((name, each, ["lint"]) for name, each in files.items())


def cost(folder, *arguments):
    """Seconds, megabytes, and the last word in brackets of the first error."""

    def capped():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30,) * 2)

    command = [sys.executable, "-m", "rulesrun", *arguments]
    with tempfile.TemporaryFile("w+") as output:
        streams = {"stdout": output, "stderr": output}
        child = subprocess.Popen(command, cwd=folder, env=os.environ | ONE_CORE, preexec_fn=capped, **streams)
        usage = os.wait4(child.pid, 0)[2]
        output.seek(0)
        code = next((line.split()[-1] for line in output if "error:" in line), "none")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, code


def main():
    print("| limit | refused as | times an ordinary lint | MB |\n|---|---|--:|--:|")
    for name, files, words in cases():
        with tempfile.TemporaryDirectory() as folder:
            for file, content in files.items():
                Path(folder, file).write_bytes(content.encode() if isinstance(content, str) else content)
            arguments = [*words, "game.yaml"] if words == ["lint"] else ["game.yaml", *words]
            pairs = [(cost(folder, *arguments), cost(folder, "lint", "spite")) for _ in range(REPEATS)]
        ratio = statistics.median(refusal[0] / ordinary[0] for refusal, ordinary in pairs)
        _, megabytes, code = pairs[-1][0]
        print(f"| {name} | {code} | {ratio:.1f} | {megabytes} |", flush=True)


if __name__ == "__main__":
    main()
