"""Prints the table of time and memory in `docs/limits.md`: `python tests/benchmarks/growth.py`. Linux only.

The big ruleset is ten copies of Spite & Malice, the largest bundled game, each with its own names for
every card, zone, rule and example. A game starts by drawing one of the ten.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from rulesrun import bundled
from rulesrun.reader import read

NAMED = ("zones", "variables", "define", "abilities", "phases")
COPIED = (*NAMED, "assumptions", "cards", "win", "invariants", "examples")
COMMANDS = {
    "lint": "-m rulesrun lint GAME",
    "compile": "-c __import__('rulesrun').load('GAME').start()",
    "playtest": "-m rulesrun GAME --games 1000 --jobs 1",
}


def multiplied(times):
    text = (bundled.RULESETS / "spite.yaml").read_text(encoding="utf-8")
    root = read(bundled.RULESETS / "spite.yaml").root.values
    names = {key.partition("(")[0] for section in NAMED for key in root[section].values}
    names |= {card.values["name"].value for card in root["cards"].items} - {"{value}"}
    sections = dict(re.findall(r"(?ms)^(\w+):(.*?)(?=^\w|\Z)", text))

    def copy(section, n):
        body = re.sub(rf"\b(?:{'|'.join(names)})\b", rf"\g<0>_{n}", sections[section])
        if section == "cards":
            body = body.replace('"{value}"', f'"{{value}}_{n}"')
            body = re.sub(r"(?m)^(?!.*in:)(.*)\}$", rf"\1, in: draw_{n}}}", body)
        if section == "examples":  # cards by their numbers, but not a pile's number or a count
            listed = r"(?m)^ *(?:P\d\.|draw|discard|build|- move|- illegal|- (?=\w+ \w))\S* .*"
            body = re.sub(listed, lambda line: numbered(line[0], n), body)
            body = re.sub(r'"(\d+)"', rf'"\1_{n}"', body)
        if section == "win":
            body = re.sub(r"(who|when): ", rf"\1: variant == {n} and ", body)
        if section == "invariants":
            body = body.replace("  - ", f"  - variant != {n} or ")
        return body.replace("    given:\n", f"    given:\n      variant: {n}\n")

    own = {section: "".join(copy(section, n) for n in range(times)) for section in COPIED}
    ways = "".join(f"      - setup_{n} if variant == {n}\n" for n in range(times))
    own["phases"] = f"\n  start:\n    do: variant = random(0..{times - 1})\n    next:\n{ways}{own['phases']}"
    own["variables"] += "  variant: -1\n"
    own["goal"] = copy("goal", 0)
    return "".join(f"{key}:{own.get(key, body)}" for key, body in sections.items())


def numbered(line, n):
    return re.sub(r"(?<![\w:.])(?<!\w\[)\d+\b", rf"\g<0>_{n}", line)


def cost(command, game):
    """Seconds of processor time, and megabytes at the peak."""
    arguments = [sys.executable, *(word.replace("GAME", str(game)) for word in command.split())]
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        small, big = bundled.RULESETS / "spite.yaml", Path(folder) / "ten.yaml"
        big.write_text(multiplied(10), encoding="utf-8")
        print(
            f"| | `spite`, {small.stat().st_size:,} bytes | ten times, {big.stat().st_size:,} bytes | ratio |"
        )
        print("|---|--:|--:|--:|")
        for name, command in COMMANDS.items():
            a, b, c, d = *cost(command, small), *cost(command, big)
            print(f"| {name} | {a:.1f} s, {b:.0f} MB | {c:.1f} s, {d:.0f} MB | {c / a:.1f}, {d / b:.1f} |")


if __name__ == "__main__":
    main()
