"""No optimising pass changes a move, a fault, a count or the steps that a game spends."""

import random

import pytest

from compiler.generated_rulesets import Rulesets
from compiler.pass_rulesets import PassRulesets
from rulesrun.bundled import game_names
from rulesrun.compiler.cpython import source_of
from rulesrun.compiler.passes import ALL_PASSES, NO_PASSES, Pass
from rulesrun.engine.bots import parse_bot
from rulesrun.engine.runtime import builds
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language import check
from rulesrun.playtesting.plan import Plan
from rulesrun.playtesting.running.driver import Dealer
from rulesrun.reader import read, read_text


def played(compiled, games, bot):
    """Each game's moves and end. A game that faults has spent steps on the way, which may differ."""
    seats = (parse_bot(bot, compiled),) * compiled.rules.seats
    for game in range(1, games + 1):
        dealer = Dealer(Plan(compiled, seats, 5, 300, last_detailed=games))
        ends = [each.outcome for each in dealer.play(game, 1) if each.problem.code != "unfinished"]
        machine, series = dealer.machine, dealer.series
        yield series.picks[: series.decisions], series.offered, ends
        if not ends:
            pos, fired = machine.pos, dict(zip(compiled.program.firings, machine.counts.fired, strict=True))
            piles = [pile.cards[: pile.size] for pile in pos.zones]
            yield series.effort, fired, bytes(machine.details), bytes(pos.cards), list(pos.variables), piles


def check_alike(ruleset, games, passes=ALL_PASSES, bot="random"):
    quick, plain = (played(Compiled(ruleset, passes=each), games, bot) for each in (passes, NO_PASSES))
    assert list(quick) == list(plain)


def shaped(seed):
    return check(read_text(PassRulesets(random.Random(seed)).ruleset()))


@pytest.mark.parametrize(
    "seed", [*range(6), *(pytest.param(each, marks=pytest.mark.slow) for each in range(6, 40))]
)
def test_rulesets_of_the_shapes_that_passes_look_for(seed):
    check_alike(shaped(seed), 40)


@pytest.mark.slow
@pytest.mark.parametrize("one", Pass)
def test_each_pass_alone(one):
    check_alike(shaped(one.value), 40, one)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 103))
def test_in_the_samples_of_a_bot_that_thinks(seed):
    check_alike(shaped(seed), 3, bot="search:10")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_rulesets_of_any_shape(seed):
    check_alike(check(read_text(Rulesets(random.Random(seed).randrange).ruleset())), 10)


@pytest.mark.sampled
@pytest.mark.parametrize("name", game_names())
def test_a_bundled_game(name):
    check_alike(check(read(name)), 20)


@pytest.mark.parametrize("one", Pass)
def test_each_pass_finds_something_to_do_in_those_rulesets(one):
    def code(ruleset, passes):
        return source_of(Compiled(ruleset, passes=passes).linked(builds.PLAYTEST_RANDOM))

    assert any(code(ruleset, one) != code(ruleset, NO_PASSES) for ruleset in map(shaped, range(6)))
