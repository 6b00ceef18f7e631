"""Prints what lint costs after a keystroke, as a share of the first release's quick lint.

Run `python tests/benchmarks/editing.py [GAME...]`, with git for the release. A line is typed into each of its
games, a character at a time. After each, today's `editing.problems` and the release's `rulesrun.lint` check
the same text. Each has a process that stays up, they take turns, and their processor times are added up.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from progress import ROOT, python, unpack_release

STATEMENT = "if turns > 99: record late = turns"
WAYS = ("a statement", "a number", "a new key")
# For each path that it reads, it lints that file and prints the seconds taken and whether it has an error.
LINTER = """
import json, pathlib, sys, time, rulesrun
{imports}
for line in sys.stdin:
    path = pathlib.Path(line.strip())
    text = path.read_text("utf-8")
    began = time.process_time()
    found = {call}
    taken = time.process_time() - began
    print(json.dumps([taken, any(each.severity == "error" for each in found)]), flush=True)
"""
NOW = LINTER.format(
    imports="from rulesrun import editing", call="editing.problems(editing.Draft(path, text), quick=True)"
)
THEN = LINTER.format(imports="", call="rulesrun.lint(path, quick=True)")


def keystrokes(text):
    """For each of `WAYS`, the texts that the typing goes through.

    A half-typed statement mostly has an error, a number never has, and a half-typed key is not even YAML.
    """
    block = re.search(r"^ +do: \|\n( +)", text, re.M)
    phase = re.search(r"^phases:\n(?:.*#.*\n)*  \w+:\n", text, re.M)

    def typed(at, lead, line, end):
        return [text[:at] + lead + line[:count] + end + text[at:] for count in range(1, len(line) + 1)]

    return [
        typed(block.end(), "", STATEMENT, f"\n{block[1]}"),
        typed(block.end(), "record n = ", "123456789", f"\n{block[1]}"),
        typed(phase.end(), "    ", "player: active", "\n"),
    ]


def times(linters, path, texts):
    """The seconds that all the texts took, for each linter."""
    taken = []
    for text in texts:
        path.write_text(text, "utf-8")
        answers = []
        for linter in linters:
            print(path, file=linter.stdin, flush=True)
            answers.append(json.loads(linter.stdout.readline()))
        seconds, verdicts = zip(*answers, strict=True)
        assert len(set(verdicts)) == 1, f"only one finds an error in\n{text}"
        taken.append(seconds)
    return [sum(side) for side in zip(*taken, strict=True)]


def main(names):
    shares = []
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        release, pipes = unpack_release(Path(folder)), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        linters = [
            stack.enter_context(python(tree, Path(folder) / "cache", "-c", script, **pipes))
            for tree, script in ((ROOT, NOW), (release, THEN))
        ]
        print(f"| game | {' | '.join(WAYS)} | all |\n|---|--:|--:|--:|--:|")
        for name in names or sorted(path.stem for path in (release / "rulesets").glob("*.yaml")):
            path = release / "rulesets" / f"{name}.yaml"
            text = path.read_text("utf-8")
            times(linters, path, [text])  # as when the file is opened
            typing = keystrokes(text)
            pairs = [times(linters, path, texts) for texts in typing]
            now, then = (sum(side) for side in zip(*pairs, strict=True))
            shares.append([*(one / other for one, other in pairs), now / then])
            each = 1000 / sum(map(len, typing))
            cells = " | ".join(f"{share:.2f}" for share in shares[-1])
            print(f"| `{name}` | {cells} ({now * each:.0f} of {then * each:.0f} ms) |", flush=True)
    for title, summary in (("median", statistics.median), ("highest", max)):
        print(f"| {title} | {' | '.join(f'{summary(way):.2f}' for way in zip(*shares, strict=True))} |")


if __name__ == "__main__":
    main(sys.argv[1:])
