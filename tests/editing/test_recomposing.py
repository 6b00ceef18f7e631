"""Composing only what changed gives just what composing the whole file does."""

import random
import re

import pytest

from rulesrun import bundled, limits
from rulesrun.diagnostics import RulesetError
from rulesrun.language.syntax import parser
from rulesrun.reader import Entries, Items, composing, parsing
from rulesrun.reader.problems import Problems
from rulesrun.reader.recomposing import Recomposer

TYPED = [
    *"ab1 :-#|>[]{},\"'&*!?%\\\t\né\u2028",
    *("  ", ": ", "- ", "\n\n", "\r\n", "\n  ", "\n    - ", "\n---\n", "\n...\n", "\n? a\n", "\n  ? a\n"),
    *(" &a ", " *a ", "\n  <<: {a: 1}", "\nname: b", ": |\n", ": |+\n\n", ": >-\n", " f(a, b)", "\n# c\n"),
]
ODD = """\
# A remark
---
first: &a [1, 2]
kept:   # a remark
  text: |+
    one

  # a remark
  folded: >-
    two
      three
  plain: runs
    on and on, for long enough that the entry that holds it is worth cutting into pieces
  empty:
  "quoted key": 'and a
    quoted value'
  level:
  - a
  -
  - - b
    - c: |
        d
  base: &b {x: 1}
  merged: {<<: *b, y: "\\u00e9"}
listed:
  - name: an item that is long enough, with the others, for the list to be worth cutting into pieces
    more: [a,
      b]
  - plain item
    that runs on
  - |
    block
  - {a: f(b, c)}
last: |
  no line end"""


def marks(node):
    """All that there is to a node, with its keys in order."""
    if isinstance(node, Entries):
        inner = [(name, marks(node.keys[name]), marks(value)) for name, value in node.values.items()]
    else:
        inner = [marks(item) for item in node.items] if isinstance(node, Items) else node
    return type(node), node.span, inner


def outcome(compose, text):
    problems = Problems()
    try:
        return marks(compose(text.encode(), "game.yaml", problems)), problems.error().diagnostics
    except RulesetError as error:
        return None, error.diagnostics


def changed(text, dice):
    lines = text.split("\n")
    at, number = dice.randrange(len(text)), dice.randrange(len(lines))
    edge = dice.choice([found.start() for found in re.finditer(r"$|(?<=  )\S|^\S", text, re.M)])
    match dice.randrange(8):
        case 0:
            return text[:at] + text[at + dice.randint(1, 3) :]
        case 1:
            lines[number] = dice.choice([" ", "  ", ""]) + lines[number].removeprefix(
                dice.choice([" ", "  "])
            )
        case 2:
            lines.insert(dice.choice([number, dice.randrange(len(lines))]), lines[number])
        case 3:
            del lines[number]
        case 4 | 5:
            return text[:edge] + dice.choice(TYPED) + text[edge:]
        case _:
            return text[:at] + dice.choice(TYPED) + text[at:]
    return "\n".join(lines)


def edit_at_random(text, seed, rounds):
    dice, recomposer, sound = random.Random(seed), Recomposer(), 0
    for _ in range(rounds):
        new = changed(text, dice)
        whole = outcome(composing.compose, new)
        assert outcome(recomposer.compose, new) == whole, new
        if whole[0] and not whole[1]:
            sound += 1
            text = new if dice.random() < 0.3 else text
    assert rounds / 4 < sound < rounds


def test_after_any_edit_of_odd_yaml_the_result_is_that_of_a_whole_read():
    edit_at_random(ODD, 0, 300)


@pytest.mark.longest
@pytest.mark.parametrize("name", ["kuhn", "tumblers", "corsairs"])
def test_after_any_edit_of_a_game_the_result_is_that_of_a_whole_read(name):
    edit_at_random((bundled.RULESETS / f"{name}.yaml").read_text("utf-8"), name, 60)


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_a_keystroke_parses_only_its_own_entry(name, monkeypatch):
    text, recomposer, parsed = (bundled.RULESETS / f"{name}.yaml").read_text("utf-8"), Recomposer(), []
    assert outcome(recomposer.compose, text) == outcome(composing.compose, text)
    monkeypatch.setattr(composing, "Parser", lambda text: parsed.append(text) or parsing.Parser(text))
    recomposer.compose(text.replace("name: ", "name: x", 1).encode(), "game.yaml", Problems())
    assert [each.partition(":")[0] for each in parsed] == ["name"]


@pytest.mark.parametrize(("limit", "value"), [("VALUES", 50), ("NESTING", 4), ("FILE_BYTES", 300)])
def test_the_limits_are_on_the_whole_file(limit, value, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    text = ODD.replace("*b", "{}")
    found = outcome(Recomposer().compose, text)
    assert found == outcome(composing.compose, text)
    assert [each.code for each in found[1]] == ["too-big"]


def test_a_keystroke_in_a_block_parses_only_its_own_line(monkeypatch):
    def shape(parsed):
        return [(node.kind, node.start, node.end, node.text) for node in parsed.tree.walk()], parsed.faults

    block = 'let n = 1\nfor c in hand:\n  if c.cost > n: say "{c}"\n  move [c,\n    c] to pile\nflip (\n'
    typed = block.replace("1", "100")
    monkeypatch.setattr(parser, "_kept_lines", {})
    afresh = shape(parser.parse.__wrapped__(typed, "block"))
    parser._kept_lines.clear()
    parser.parse.__wrapped__(block, "block")
    read, lines = parser._read, []
    monkeypatch.setattr(parser, "_read", lambda tokens, start: lines.append(tokens[0]) or read(tokens, start))
    assert shape(parser.parse.__wrapped__(typed, "block")) == afresh
    assert sorted(lines) == ["flip", "let"]
