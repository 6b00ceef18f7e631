"""A wrong indent or a lost key is reported on its own line, not on the later one where YAML notices."""

import pytest

from reader.reading import START, errors
from rulesrun.reader import read_text

SLIPS = [
    (START + "actions:\n  a:\n     §about: x\n    during: over\n    do: pass turn", "remove 1 space "),
    (START + "actions:\n  a:\n   §about: x\n    during: over\n    do: pass turn", "add 1 space "),
    (START + "actions:\n  a:\n    during: over\n  §do: |\n      pass turn", "add 2 spaces"),
    (
        START + "actions:\n  a:\n   §about: >\n      Long words.\n    during: over\n    do: pass turn",
        "add 1 space ",
    ),
    (START + "about: >\n   §Long words,\n  and more.\n  And more.", "remove 1 space "),
    (START + "variables:\n§a: 1\n  b: 2", "add 2 spaces"),
    (START + "examples:\n  - name: x\n    steps:\n        §- move: a\n      - move: b", "remove 2 spaces"),
    (START + "assumptions:\n  - One.\n    §- Two.", "joins it to the item above"),
    (START + "assumptions:\n §- One.\n  - Two.\n  - Three.", "add 1 space "),
    (START + "actions:\n  a:\n    during: over\n      §if n:\n        pass turn", "'do: |'"),
    (START + "goal: score\n\n  §- deck is empty", "no key above it"),
    ("format: 1\nplayers: 2\ndefine:\n  f: 1\n\n  §play:\n    next: play", "'phases:'"),
]


@pytest.mark.parametrize(("marked", "words"), SLIPS)
def test_the_line_at_fault_is_named(marked, words):
    found = errors(read_text, marked.replace("§", ""))[0]
    assert found.span.start == marked.index("§"), str(found)
    assert words in f"{found.message} {found.hint}"


def test_a_misspelt_key_is_not_taken_for_a_statement_out_of_line():
    text = START + "actions:\n  a:\n    do: |\n      pass turn\n    abuot: x"
    assert errors(read_text, text)[0].hint == "did you mean 'about'?"
