"""On Pyodide and the browser's WebAssembly, rulesrun gives the results that it gives natively."""

import pytest

from portable import errands
from portable.sites import worker_in

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("pyodide")]

PLAYTEST = """
import rulesrun
result = rulesrun.playtest(rulesrun.load("{game}"), games={games}, bots="{bots}", seed=3).to_dict()
del result["timing"]
"""
SMALL_LESSONS = """
import rulesrun
from rulesrun.engine.game import compiled_of
from rulesrun.engine.learning import policies, training
from rulesrun.playtesting.studies import trust
training.USUAL_WORK, trust.EFFORT = 250_000_000, 4_000_000
"""
TRAINING = (
    SMALL_LESSONS
    + """
result = policies.learned(compiled_of(rulesrun.load("kuhn")), jobs=2).digest
"""
)
BALANCE = (
    SMALL_LESSONS
    + """
from rulesrun.playtesting.balancing.run import run_balance
from rulesrun.playtesting.plan import Request
result = run_balance(compiled_of(rulesrun.load("corsairs")), Request(300, "learned"), "corsairs", None)
del result["timing"]
"""
)
FAULTS = """
import rulesrun
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language import check
from rulesrun.reader import read_text
chain = "".join(f"  d{n}(x): d{n + 1}(x) + 1\\n" for n in range(60))
text = f'''
format: 1
name: Faulty
players: 2
cards: [{{name: A, copies: 3}}]
zones: {{deck: {{seen_by: nobody}}}}
define:
{chain}  d60(x): x * 2000000000
phases:
  turn:
    actions: {{go: {{when: d0(deck.size) > 0, do: pass turn}}}}
win: [{{who: deck is empty}}]
'''
try:
    rulesrun.Game(Compiled(check(read_text(text)))).start().moves()
except rulesrun.RulesetError as error:
    result = [(each.code, each.line) for each in error.diagnostics]
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    from table.browsing import chromium

    with chromium() as browser, worker_in(browser, tmp_path_factory.mktemp("site")) as run:
        yield run


def natively(code):
    errand = errands.answer("run", code, print)
    with pytest.raises(StopIteration) as done:  # Playwright's event loop is running, so `asyncio.run` cannot
        errand.send(None)
    return done.value.value[1]


@pytest.mark.parametrize(
    "code",
    [
        pytest.param(PLAYTEST.format(game="spite", games=60, bots="random"), id="random"),
        pytest.param(PLAYTEST.format(game="leduc", games=20, bots="search:30,greedy"), id="thinking"),
        pytest.param(TRAINING, id="training"),
        pytest.param(BALANCE, id="balance", marks=pytest.mark.longest),
    ],
)
def test_results_are_the_same(run, code):
    assert run(code) == {"status": 200, "body": natively(code), "told": []}


def test_a_fault_at_the_end_of_a_long_chain_of_defines_is_the_same(run):
    assert run(FAULTS)["body"] == natively(FAULTS) == [["overflow", 68]]


def test_progress_arrives_and_an_exception_is_an_answer(run):
    answer = run("progress({'done': 1}); progress('two'); raise KeyError('k')")
    assert answer == {
        "status": 500,
        "body": {"error": "rulesrun has a bug: KeyError: 'k'"},
        "told": [{"done": 1}, "two"],
    }


def test_a_machines_memory_is_given_back_and_comes_clean(run):
    code = """
import gc, rulesrun
from rulesrun.engine.game import compiled_of
from rulesrun.engine.runtime import builds
executable, result = compiled_of(rulesrun.load("kuhn")).executable(builds.STATE), []
for _ in range(4):
    machine = executable.machine()
    result.append([machine._position, machine.pos.depth])
    machine.pos.depth = 9
    del machine
    gc.collect()
"""
    addresses, depths = zip(*run(code)["body"], strict=True)
    assert len(set(addresses)) < 4 and depths == (0, 0, 0, 0)


def test_the_browser_keeps_bytecode_for_its_next_start(run):
    kept = """async () => {
      const kept = (await import("./storage.js")).storage("rulesrun-bytecode");
      for (let tries = 0; tries < 1200 && !(await kept.all()).length; tries++)
        await new Promise((done) => setTimeout(done, 250));
    }"""
    code = "import json, rulesrun; result = [each.__file__.rpartition('.')[2] for each in (json, rulesrun)]"
    assert run(code)["body"] == ["py", "py"]
    run.page.evaluate(kept)
    run.start()
    assert run(code)["body"] == ["pyc", "pyc"]
