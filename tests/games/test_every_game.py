"""The one harness that every bundled game goes through."""

import json
import pickle
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulesrun
from harness import all_zones, bundled_game, pieces_of, player_counts, random_play, texts, under_cpython
from rulesrun.bundled import game_names
from rulesrun.engine.examples.run import run_examples
from rulesrun.engine.game import compiled_of
from rulesrun.engine.saved import replay, to_saved
from rulesrun.engine.state import snapshot_of
from rulesrun.reader import read

pytestmark = pytest.mark.parametrize("name", game_names())


def views_of(state, game):
    return [state.view(seat).to_dict() for seat in [None, *range(game.players)]]


def largest(name):
    return bundled_game(name, player_counts(name)[-1])


def test_it_is_complete_and_its_examples_pass(name):
    rules = compiled_of(bundled_game(name)).rules
    assert rules.about and rules.assumptions and rules.goal and rules.invariants and rules.examples
    assert [str(problem) for result in run_examples(read(name)) for problem in result.problems] == []


@settings(max_examples=2)
@given(seed=st.integers(0, 2**64), length=st.integers(1, 120), many=st.booleans())
@pytest.mark.sampled
def test_random_play_survives_copy_pickle_and_replay(name, seed, length, many):
    game = largest(name) if many else bundled_game(name)
    states = list(random_play(game, seed, length))
    state = states[-1]
    assert pieces_of(state) == pieces_of(states[0])
    assert all(len(set(each.moves())) == len(each.moves()) for each in states)

    before = views_of(state, game)
    saved = json.loads(json.dumps(to_saved(snapshot_of(state))))
    *_, replayed = replay(saved, "saved.json", seed=seed + 1)
    for twin in (rulesrun.State(replayed), pickle.loads(pickle.dumps(state)), state.copy()):
        assert views_of(twin, game) == before
        assert all_zones(twin) == all_zones(state)
        for _ in range(20):
            if not twin.is_over:
                twin.apply(twin.moves()[-1])
    assert views_of(state, game) == before
    json.dumps(before)


@pytest.mark.sampled
@pytest.mark.slow
def test_cpython_and_webassembly_play_the_same_game(name):
    game = bundled_game(name)
    for ours, theirs in zip(random_play(game, 5, 60), random_play(under_cpython(game), 5, 60), strict=True):
        assert texts(ours.moves()) == texts(theirs.moves())
        assert snapshot_of(ours).position == snapshot_of(theirs).position
        assert snapshot_of(ours).steps == snapshot_of(theirs).steps
    assert snapshot_of(ours.sample(0, 1)).position == snapshot_of(theirs.sample(0, 1)).position


def test_a_sample_looks_the_same_to_its_seat_and_play_can_go_on(name):
    game = largest(name)
    for number, state in enumerate(islice(random_play(game, 1, 150), 0, None, 7)):
        for seat in {state.player or 0, number % game.players}:
            sample = state.sample(seat, number)
            assert sample.view(seat) == state.view(seat)
            assert pieces_of(sample) == pieces_of(state)
            assert all_zones(sample.sample(seat, 7)) == all_zones(state.sample(seat, 7))
            if not sample.is_over:
                sample.apply(sample.moves()[0])


def test_a_refusal_gives_away_no_secret(name):
    def answer(state, move):
        try:
            state.copy().apply(move)
        except rulesrun.IllegalMove as refusal:
            return str(refusal)
        return "allowed"

    states = [state for state in random_play(bundled_game(name), 2, 60) if not state.is_over]
    tried = sorted({str(move) for state in states for move in state.moves()[:2]})
    for state in states[::12]:
        sample = state.sample(state.player, 3)
        for move in ["resign", *tried[:: len(tried) // 6 + 1]]:
            assert answer(state, move) == answer(sample, move)


@pytest.mark.parametrize(
    "bot", ["greedy", "search:25", pytest.param("learned", marks=[pytest.mark.slow, pytest.mark.sampled])]
)
def test_a_bot_moves_the_same_whatever_it_cannot_see(name, bot):
    for number, state in enumerate(islice(random_play(largest(name), 3, 120), 0, None, 5)):
        if not state.is_over:
            other = state.sample(state.player, number)
            assert rulesrun.bot(bot, number).choose(state) == rulesrun.bot(bot, number).choose(other)


@pytest.mark.parametrize("games", [300, pytest.param(10_000, marks=[pytest.mark.slow, pytest.mark.sampled])])
def test_random_games_all_end_with_every_invariant_held(name, games):
    counts = player_counts(name)
    for players in counts if games > 300 else {counts[0], counts[-1]}:
        report = rulesrun.playtest(bundled_game(name, players), games=games, jobs=1, detail=0).to_dict()
        assert report["findings"] == []
        assert sum(report["outcomes"][end] for end in ("won", "drawn", "lost")) == games
