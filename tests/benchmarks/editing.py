"""Prints what lint costs after a keystroke, as a share of a quick lint: `python tests/benchmarks/editing.py`.

A line is typed into each game, a character at a time. After each, `editing.problems` and `rulesrun.lint`
check the same text, taking turns to go first, and their processor times are added up. Names of games may be
given; the default is all.
"""

import gc
import re
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import rulesrun
from rulesrun import bundled, editing

STATEMENT = "if turns > 99: record late = turns"


def keystrokes(text):
    """Each way of typing, with the texts that it goes through.

    A half-typed statement mostly has an error, a number never has, and a half-typed key is not even YAML.
    """
    block = re.search(r"^ +do: \|\n( +)", text, re.M)
    phase = re.search(r"^phases:\n(?:.*#.*\n)*  \w+:\n", text, re.M)

    def typed(at, lead, line, end):
        return [text[:at] + lead + line[:count] + end + text[at:] for count in range(1, len(line) + 1)]

    return {
        "a statement": typed(block.end(), "", STATEMENT, f"\n{block[1]}"),
        "a number": typed(block.end(), "record n = ", "123456789", f"\n{block[1]}"),
        "a new key": typed(phase.end(), "    ", "player: active", "\n"),
    }


def times(path, texts):
    """The seconds that all the texts took: after a keystroke, and in a quick lint."""
    taken = [0.0, 0.0]
    for number, text in enumerate(texts):
        path.write_text(text, "utf-8")
        for way in (0, 1) if number % 2 else (1, 0):
            gc.collect()  # or one way would pay for the other's garbage
            start = time.process_time()
            if way:
                rulesrun.lint(path, quick=True)
            else:
                editing.problems(editing.Draft(path, text), quick=True)
            taken[way] += time.process_time() - start
    return taken


def main(names):
    shares = {}
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(bundled.RULESETS, folder, dirs_exist_ok=True)
        for name in names or bundled.game_names():
            path = Path(folder) / f"{name}.yaml"
            text = path.read_text("utf-8")
            times(path, [text])  # as when the file is opened
            gc.freeze()
            cells = []
            for way, texts in keystrokes(text).items():
                after, whole = times(path, texts)
                shares.setdefault(way, []).append(after / whole)
                each = 1000 / len(texts)
                cells.append(f"{way} {after / whole:.2f} ({after * each:.0f} of {whole * each:.0f} ms)")
            print(f"{name:14}", ", ".join(cells), flush=True)
    for way, found in shares.items():
        print(f"{way}: median {statistics.median(found):.2f}, highest {max(found):.2f}")


if __name__ == "__main__":
    main(sys.argv[1:])
