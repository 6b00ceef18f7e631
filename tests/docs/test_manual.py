"""Runs the examples of the tutorial, reference and recipes, and holds the reference to the language."""

import io
import random
import re
import shlex
from pathlib import Path

import pytest
import yaml

import rulesrun
from rulesrun import bundled, limits
from rulesrun.cli import main
from rulesrun.engine.examples.run import run_examples
from rulesrun.language import check
from rulesrun.language.expressions import builtins, members, names
from rulesrun.language.syntax import parser
from rulesrun.reader import read, read_text, schema

ROOT = Path(__file__).parents[2]
PAGES = {name: (ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("tutorial", "language", "recipes")}
REFERENCE = PAGES["language"]
GRAMMAR = (ROOT / "grammar/rulesrun.lark").read_text("utf-8")


class Dumper(yaml.SafeDumper):
    pass


Dumper.add_representer(
    str, lambda it, text: it.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def blocks(page):
    """Each fenced block as its heading, its language and its text."""
    heading = ""
    for title, kind, text in re.findall(r"^#+ ([^\n]+)|^```(\w*)\n(.*?)^```", page, re.M | re.S):
        heading = title or heading
        if not title:
            yield heading, kind, text


def added(base, change):
    """Mappings merge, lists grow and other values are replaced."""
    if isinstance(base, dict) and isinstance(change, dict):
        return base | {key: added(base.get(key), value) for key, value in change.items()}
    return base + change if isinstance(base, list) and isinstance(change, list) else change


def with_addition(base, text):
    whole = added(*(yaml.load(each, yaml.BaseLoader) for each in (base, text)))
    return yaml.dump(whole, Dumper=Dumper, sort_keys=False, width=1000)


def rulesets(name):
    base = ""
    for heading, kind, text in blocks(PAGES[name]):
        assert kind == "yaml"
        base = text if text.startswith("format:") else base
        yield pytest.param(text, base, id=f"{name}: {heading}")


def check_ruleset(path):
    assert [each.message for each in rulesrun.lint(path)] == []
    assert [each.message for result in run_examples(read(path)) for each in result.problems] == []
    game = rulesrun.load(path)
    for seed in range(2):
        state, dice = game.start(seed), random.Random(seed)
        for _ in range(500):
            if not state.is_over:
                state.apply(dice.choice(state.moves()))
        assert state.is_over


@pytest.mark.parametrize(("text", "base"), [*rulesets("language"), *rulesets("recipes")])
def test_a_block_lints_clean_passes_its_examples_and_plays(text, base, tmp_path):
    path = tmp_path / "game.yaml"
    path.write_text(text if text is base else with_addition(base, text), "utf-8")
    check_ruleset(path)


def with_sections(ruleset, text):
    """As the tutorial tells its reader to: replace each section of the same name, or add it at the end."""
    for section in re.findall(r"^\w+:.*\n(?: .*\n)*", text, re.M):
        old = re.search(rf"^{section.partition(':')[0]}:.*\n(?:\n* .*\n)*", ruleset, re.M)
        ruleset = ruleset.replace(old[0], section) if old else f"{ruleset}\n{section}"
    return ruleset


def test_the_tutorial_from_start_to_end(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    path = tmp_path / "storm.yaml"
    for heading, kind, text in blocks(PAGES["tutorial"]):
        path = tmp_path / "harbour.yaml" if heading.startswith("Part 2") else path
        if kind == "csv":
            (tmp_path / "harbour.csv").write_text(text, "utf-8")
            continue
        if kind == "yaml":
            path.write_text(with_sections(path.read_text("utf-8"), text), "utf-8")
            continue
        assert kind == "console"
        for command, shown in re.findall(r"^\$ rulesrun (.*)\n((?:[^$].*\n)*)", text, re.M):
            status = main(shlex.split(command))
            printed = "".join(capsys.readouterr())
            assert status == int("error:" in shown), f"{command}\n{printed}"
            for line in shown.splitlines():
                pattern = ".*".join(re.escape(part.strip()) for part in line.split("..."))
                assert re.search(f"^{pattern}$", printed, re.M), f"{command}\n{printed}"
    check_ruleset(tmp_path / "storm.yaml")
    check_ruleset(tmp_path / "harbour.yaml")
    assert "Umbrella" in (tmp_path / "cards.html").read_text("utf-8")
    assert "Umbrella" in (tmp_path / "rules.html").read_text("utf-8")


def section(heading):
    return REFERENCE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def code_in(text):
    return re.findall(r"`([^`\n]+)`", text)


SECTIONS = {
    "a ruleset": "Top level",
    "an option": "Options",
    "a card": "Cards",
    "`look`": "Cards",
    "a zone": "Zones",
    "a variable": "Variables",
    "a phase": "Phases",
    "a phase's action": "Actions",
    "a shared action": "Actions",
    "an ability": "Abilities and triggers",
    "a trigger": "Abilities and triggers",
    "a win condition": "Winning",
    "an example": "Examples",
    "a step": "Examples",
    "a define with words": "Defines",
    "a condition with words": "Actions",
    "an attribute": "Cards",
    "a pick with words": "Actions",
    "a priority with words": "Actions",
    "a figure": "What people see",
    "a text with a condition": "What people see",
    "a strategy": "Strategies and the market",
    "`market`": "Strategies and the market",
}


def records(shape):
    if isinstance(shape, schema.Record):
        yield shape
        inner = [key.shape for key in shape.keys.values()]
    else:
        inner = [getattr(shape, part) for part in ("item", "value", "short", "long") if hasattr(shape, part)]
    for each in inner:
        yield from records(each)


def test_the_reference_has_every_key_in_a_table_of_its_own_section():
    found = list(records(schema.RULESET))
    assert {record.noun for record in found} == set(SECTIONS)
    for record in found:
        rows = [line for line in section(SECTIONS[record.noun]).splitlines() if line.startswith("| `")]
        assert set(record.keys) - set(code_in("\n".join(rows))) == set(), record.noun


def test_the_reference_has_an_example_of_every_statement():
    examples = re.findall(r"^\| `.+?` \| `(.+?)` \| ", section("Statements"), re.M)
    body = "\n".join(examples).replace("choose one: ", "choose one:\n  ") + "\n"
    statements = GRAMMAR.partition("?header:")[2].partition("?source:")[0]
    shown = {node.kind for node in parser.parse(body, "block").tree.walk()}
    assert set(re.findall(r"-> (\w+)", statements)) - shown == set()
    base = next(blocks(REFERENCE))[2]
    cards = [{"name": "Coin", "sides": {"rank": "2..3"}}]
    phases = {"playing": {"actions": {"play": {"do": body}}}}
    addition = yaml.dump({"attributes": {"effect": "effect"}, "cards": cards, "phases": phases})
    check(read_text(with_addition(base, addition)))


def test_the_reference_has_every_function_member_and_given_name():
    code = code_in(section("Expressions"))
    assert [name for name in builtins.FUNCTIONS if not any(c.startswith(f"{name}(") for c in code)] == []
    parts = [*members._OF_CARD, *members._OF_PLAYER, *members._OF_LIST]
    assert {*(f".{name}" for name in parts), *names._GIVEN} - set(code) == set()


def test_the_reference_states_the_real_limits():
    assert f"up to {limits.CALL_DEPTH} calls deep" in REFERENCE
    assert f"has more than {limits.MOVES:,}." in REFERENCE


def test_the_reference_describes_the_real_libraries():
    rows = re.findall(r"^\| `(\w+)` \|(.*)\|(.*)\|(.*)\|$", section("Libraries"), re.M)
    files = {path.stem: path.read_text("utf-8") for path in (bundled.RULESETS / "lib").glob("*.yaml")}
    assert {row[0] for row in rows} == set(files)
    for name, gives, needs, users in rows:
        assert [word for word in code_in(gives + needs) if word not in files[name]] == [], name
        for game in code_in(users):
            assert name in yaml.safe_load((bundled.RULESETS / f"{game}.yaml").read_text("utf-8"))["use"]


@pytest.mark.parametrize("name", PAGES)
def test_links_and_named_games_exist(name):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", PAGES[name]):
        path = ROOT / "docs" / (target or f"{name}.md")
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
    games = re.findall(r"--from ([a-z_]+)\b(?!\.csv)", PAGES[name]) + re.findall(
        r"[:,]\s`(\w+)`\sfor\s", PAGES["recipes"]
    )
    assert set(games) <= set(bundled.game_names())
