"""Past a limit the command refuses, and at it a game is played, with memory and processor time capped."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import big_rulesets as big
from big_rulesets import game, lines
from rulesrun import limits, load
from rulesrun.compiler.lower import ruleset
from rulesrun.compiler.wasm import translate
from rulesrun.engine.runtime import builds

DOCS = Path(__file__).parents[1] / "docs"
# Less than the 4 GB of addresses that wasmtime asks for first, so the engine must fall back.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 2**30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[1]),) * 2)
from rulesrun.cli import main
sys.exit(main(["game.yaml", "--games", "4", "--jobs", "1"]))
"""
ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}  # each thread reserves addresses
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")


def many_uses():
    cards = lines("- {name: c#, abilities: [zap(#)]}", 500)
    return game(cards=cards, abilities="zap(k):\n  after: turn ends\n  do: |\n" + "    n = n + k\n" * 100)


PAST = {
    "cards": (lambda: big.cards(limits.CARDS + 1), "more than 5000 cards [limit]"),
    "zones": (lambda: big.cards_and_zones(9, limits.ZONES + 1), "more than 1000 zones"),
    "players": (lambda: big.players(limits.PLAYERS + 1), "[limit]"),
    "moves": (lambda: big.moves(limits.MOVES + 1), "[too-many-moves]"),
    "steps": (lambda: game("while n >= 0: n = 1"), "[endless-loop]"),
    "call depth": (lambda: big.recursion(limits.CALL_DEPTH + 1), "[too-deep]"),
    "nesting": (lambda: big.blocks(limits.CODE_NESTING + 1), "more than 40 deep [limit]"),
    "words": (lambda: big.statements(99_000 // 2), "words and signs [limit]"),
    "expressions": (many_uses, "expressions [limit]"),
    "defines": (lambda: game(define=lines("f#: #", limits.DEFINE_USES + 1)), "defines [limit]"),
    "chain of defines": (lambda: big.functions(limits.CALL_DEPTH + 1), "use each other [limit]"),
    "branches": (lambda: big.elifs(limits.CHAIN + 1), "[limit]"),
    "list items": (lambda: game("n = (x for x in 1..3000000 by -x)[1]"), "[list-too-long]"),
    "kept lists": (lambda: game("let xs = 1..5000\nchoose n from xs"), "[list-too-long]"),
}
AT = {
    "cards and zones": lambda: big.cards_and_zones(limits.CARDS, limits.ZONES),
    "players": lambda: big.players(limits.PLAYERS),
    "branches that pause": lambda: big.elifs_that_pause(limits.CHAIN),
    "procedures": lambda: big.procedures(limits.CALL_DEPTH - 1),
    "loops": lambda: big.loops(limits.CODE_NESTING),
    "no zones or cards": big.no_zones,
    "no actions": big.no_actions,
}
ALSO_AT = {
    "cards": lambda: big.cards(limits.CARDS),
    "zones": lambda: big.zones(limits.ZONES),
    "moves": lambda: big.moves(limits.MOVES),
    "phases": lambda: big.phases(1000),
    "phases with actions": lambda: big.phases_with_actions(1000),
    "branches": lambda: big.elifs(limits.CHAIN),
    "branches in a function": lambda: big.elifs_in_a_function(limits.CHAIN),
    "terms": lambda: big.terms(limits.CHAIN),
    "functions": lambda: big.functions(limits.CALL_DEPTH),
    "doubling functions": lambda: big.doubling_functions(limits.CALL_DEPTH),
    "list functions": lambda: big.list_functions(limits.CALL_DEPTH),
    "doubling procedures": lambda: big.doubling_procedures(limits.CALL_DEPTH - 1),
    "recursion": lambda: big.recursion(limits.CALL_DEPTH),
    "blocks": lambda: big.blocks(limits.CODE_NESTING),
    "brackets": lambda: big.brackets(limits.CODE_NESTING),
    "conditionals": lambda: big.conditionals(limits.CODE_NESTING),
    "queries": lambda: big.queries(6),
    "clauses": lambda: big.clauses(30),
    "statements": lambda: big.statements(10_000),
    "variables": lambda: big.variables(1000),
    "abilities": lambda: big.abilities(300),
    "no cards": big.no_cards,
}


def capped(text, seconds, folder, monkeypatch):
    """The cap on time is several times what is needed: it is there to catch a hang."""
    (folder / "game.yaml").write_text(text)
    for name, value in ONE_CORE.items():
        monkeypatch.setenv(name, value)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, str(seconds)], cwd=folder, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


@on_linux
@pytest.mark.parametrize("case", PAST)
def test_past_a_limit(case, tmp_path, monkeypatch):
    make, words = PAST[case]
    status, output = capped(make(), 8, tmp_path, monkeypatch)
    assert status == 1, output
    assert words in re.search(r"game.yaml:\d+:\d+: error: .*", output)[0]


@on_linux
@pytest.mark.parametrize("case", [*AT, *(pytest.param(case, marks=pytest.mark.longest) for case in ALSO_AT)])
def test_at_a_limit(case, tmp_path, monkeypatch):
    status, output = capped((AT | ALSO_AT)[case](), 60, tmp_path, monkeypatch)
    assert status == 0, output


def test_a_long_effect_is_not_copied_into_one_vast_function(tmp_path):
    """wasmtime's memory goes with a function's locals times its branches."""
    from rulesrun.engine.game import compiled_of

    (tmp_path / "game.yaml").write_text(big.statements(1500))
    text = translate(compiled_of(load(tmp_path / "game.yaml")).linked(builds.PLAYTEST_RANDOM))
    assert max(function.count("(local $") for function in text.split("(func ")) < 1500


def test_the_manual_states_every_limit():
    page, files = ((DOCS / name).read_text(encoding="utf-8") for name in ("limits.md", "files.md"))
    stated = {name: int(n.replace(",", "")) for n, name in re.findall(r"([\d,]+)<!-- (\w+) -->", page)}
    real = {name: value for name, value in vars(limits).items() if name.isupper()}
    real |= {"KEPT_PER_CARD": ruleset._KEPT_PER_CARD, "KEPT_BESIDES": ruleset._KEPT_BESIDES}
    on_files = ["FILE_BYTES", "FILES", "NESTING", "VALUES", "UNPACKED_BYTES", "TABLE_ROWS", "TABLE_CELLS"]
    figures = re.findall(r"\| ([\d,]+) \|\n", files.partition("## Limits on files")[2])
    assert figures == [f"{real.pop(name):,}" for name in on_files]
    assert stated == real
