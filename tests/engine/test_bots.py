"""The bots find good moves in each kind of decision. `tests/benchmarks/strength.py` measures how good."""

import pytest

import rulesrun
from engine.small_table import small_state
from harness import bundled_game, play, random_play, under_cpython

THINKERS = ["greedy", "search:300"]


@pytest.mark.parametrize("name", ["spite", "palace"])
def test_greedy_beats_random_in_the_founding_games(name):
    for seat, bots in enumerate(["greedy,random", "random,greedy"]):
        report = rulesrun.playtest(bundled_game(name), games=60, bots=bots, jobs=1, detail=0).to_dict()
        assert report["seats"][seat]["low"] > 0.7


@pytest.mark.parametrize(
    ("name", "games"), [("hearts", 60), ("euchre", 150), ("goofspiel", 200), ("leduc", 600)]
)
def test_search_beats_random(name, games):
    game = bundled_game(name)
    searched, plain = (
        rulesrun.playtest(game, games=games, bots=[bot, *["random"] * (game.players - 1)], jobs=1).to_dict()
        for bot in ("search:50", "random")
    )
    assert searched["seats"][0]["payoff_low"] > plain["seats"][0]["mean_payoff"]


@pytest.mark.parametrize("bot", THINKERS)
@pytest.mark.parametrize("rules", ["goal: points", "payoff: points"])
def test_the_best_move_is_found_with_a_goal_or_without(bot, rules):
    state = small_state(
        action="choose: {x: 1..9}\npriority: 1", do="points = x * (12 - x)\ndone = true", rules=rules
    )
    assert str(rulesrun.bot(bot).choose(state)) == "go 6"


@pytest.mark.parametrize("bot", THINKERS)
def test_thousands_of_moves_are_coped_with(bot):
    action = "choose: {x: 1..70, y: 1..70}\npriority: 1"
    state = small_state(action=action, do="points = x + y\ndone = true", rules="goal: points\npayoff: points")
    assert sum(rulesrun.bot(bot).choose(state).args.values()) > 120


def test_search_looks_past_a_bait():
    do = """
        points = 5 if bait else 1
        if bait:
          P2 choose x from 0..9
          P2.points = x
        done = true
    """
    state = small_state(action="choose: {bait: [true, false]}\npriority: 1", do=do, rules="goal: points")
    assert str(rulesrun.bot("search:300").choose(state)) == "go false"


@pytest.mark.parametrize("bot", THINKERS)
def test_a_response_that_wins_is_made(bot):
    rules = "actions:\n  steal: {during: theft, when: me == P2, do: points = 9}\ngoal: points"
    state = play(small_state(do="points = 1\noffer(theft)\ndone = true", rules=rules), "go")
    assert str(rulesrun.bot(bot).choose(state)) == "steal"


@pytest.mark.parametrize("bot", ["greedy", "search:10"])
def test_a_bot_thinks_the_same_under_cpython(bot):
    game = bundled_game("leduc")
    for ours, theirs in zip(random_play(game, 1, 2), random_play(under_cpython(game), 1, 2), strict=True):
        if not ours.is_over:
            assert rulesrun.bot(bot, 3).choose(ours) == rulesrun.bot(bot, 3).choose(theirs)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gredy", "did you mean 'greedy'"),
        ("search:0", "from 1 to"),
        ("search:x", "from 1 to"),
        ("random:3", "only search"),
    ],
)
def test_a_wrong_name_is_explained(name, words):
    with pytest.raises(rulesrun.UsageError, match=words):
        rulesrun.bot(name)
