"""What commands print for programs: JSON key paths, CSV columns, annotations and the schema's keys."""

import csv
import re
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from released.using import FIXTURES, PROBES, SAMPLER, key_paths, printed_json, run

FAULTS, LUCKY = PROBES / "faults.yaml", PROBES / "lucky.yaml"
_SETTINGS = (".options", ".settings", ".best", ".fixed", ".varied")
_MAPS = (*_SETTINGS, ".phases", ".actions", ".records", ".values", ".position")
_WORDS = (".format", ".stopped", ".outcome", ".kind", ".status", ".severity", ".in")


@cache
def playtests():
    """Runs that between them fill every key of a report."""
    runs = [
        [SAMPLER, "--games", 300, "--ladder", 2],
        [LUCKY, "--games", 2000],
        [LUCKY, "--games", 4, "--max-moves", 1],
        [LUCKY, "--games", 201, "--set", "spin=true"],
        [FAULTS, "--games", 100],
        [PROBES / "stall.yaml", "--games", 100],
    ]
    return [printed_json("playtest", *words, "--json") for words in runs]


def facts():
    yield from key_paths("playtest", playtests(), _MAPS, _WORDS)
    yield from _skilled()
    yield from _comparisons()
    yield from _review()
    with TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        yield from _sweeps(table)
        yield from _balance(table)
        run("playtest", LUCKY, "--games", 2, "--csv", table)
        yield from _columns("playtest", table)
    yield from key_paths("lint", [printed_json("lint", SAMPLER, "--format", "json")])
    yield from key_paths("lint sarif", [printed_json("lint", SAMPLER, "--format", "sarif")])
    yield from _ruleset_keys(printed_json("schema"))
    annotation = run("lint", SAMPLER, "--format", "github").output.split("::")[1]
    yield from (f"lint github property {name}" for name in re.findall(r"[ ,](\w+)=", annotation))


def _skilled():
    """The skilled report has the usual keys, so only the others are followed down."""
    report = printed_json("playtest", "leduc", "--json")
    yield from (f"playtest .skilled has {key}" for key in report["skilled"])
    yield from key_paths("playtest .skilled.trust", [report["skilled"]["trust"]])
    yield from (f"learn has {key}" for key in printed_json("learn", "kuhn", "--effort", 1, "--json"))


def _review():
    saves = [FIXTURES / "collections", FIXTURES / "saves/table-commented.json", SAMPLER]
    review = printed_json("review", *saves, "--bots", "random", "--games", 20, "--json")
    return key_paths("review", [review], _MAPS, (".format", ".outcome", ".when"))


def _ruleset_keys(schema, path=""):
    for key, inner in schema.get("properties", {}).items():
        yield f"schema {path}.{key} is a key"
        yield from _ruleset_keys(inner, f"{path}.{key}")
    yield from (f"schema {path} takes {word}" for word in schema.get("enum", []))
    for keyword, step in (("additionalProperties", ".*"), ("items", "[]"), ("then", ""), ("else", "")):
        if isinstance(schema.get(keyword), dict):
            yield from _ruleset_keys(schema[keyword], path + step)
    for inner in schema.get("anyOf", []):
        yield from _ruleset_keys(inner, path)


def _comparisons():
    runs = [[SAMPLER, "--change", "rounds=3", "--games", 100], [FAULTS, LUCKY, "--games", 20]]
    printed = [printed_json("compare", *words, "--json") for words in runs]
    yield from key_paths("compare", printed, (*_MAPS, ".differences"), _WORDS)
    yield from (f"compare .differences has {key}" for each in printed for key in each["differences"])


def _sweeps(table):
    runs = [
        [SAMPLER, "--vary", "rounds=2", "--set", "loud=true", "--games", 100, "--target", "median 9 turns"],
        [LUCKY, "--vary", "edge=6", "--games", 1000, "--target", "seats within 2%"],
        [FAULTS, "--vary", "copies_each=0,20", "--games", 20],
    ]
    printed = []
    for words in runs:
        printed.append(printed_json("sweep", *words, "--json", "--csv", table))
        yield from _columns("sweep", table)
    yield from key_paths("sweep", printed, _MAPS, _WORDS)


def _balance(table):
    cards = printed_json("balance", PROBES / "stall.yaml", "--games", 8000, "--json", "--csv", table)
    yield from key_paths("balance", [cards], _MAPS, _WORDS[:2])
    yield from _columns("balance", table)
    matches = printed_json("matchups", PROBES / "stall.yaml", "--games", 20, "--json", "--csv", table)
    yield from key_paths("matchups", [matches], _MAPS, _WORDS[:2])
    yield from _columns("matchups", table)


def _columns(command, table):
    with table.open(encoding="utf-8", newline="") as file:
        return [f"{command} csv column {name}" for name in next(csv.reader(file))]
