"""Every bundled game, through every adapter."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

from adapters.learning import bundled, random_actions
from rulesrun.adapters import batched, openspiel, pettingzoo
from rulesrun.adapters._decision import Decision
from rulesrun.adapters._encoding import encoder_of
from rulesrun.bundled import game_names
from rulesrun.engine.game import compiled_of
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.state import State

SIZES = [
    pytest.param(1, id="short", marks=pytest.mark.sampled),
    pytest.param(10, id="long", marks=[pytest.mark.slow, pytest.mark.sampled]),
]


def passes_openspiel_test(game, size):
    pyspiel.random_sim_test(openspiel.load(game, max_steps=30 * size), 1 + size // 10, True, False)


def passes_pettingzoo_tests(game, size):
    api_test(pettingzoo.env(game, max_steps=60 * size), 100 * size)
    seed_test(lambda: pettingzoo.env(game), 15 * size)


def batch_plays_as_pettingzoo_does(game, size):
    steps = 80 * size
    batch, env = batched.Batch(game, 1, seed=5, max_steps=steps), pettingzoo.env(game, max_steps=steps)
    now, chance = batch.reset(), np.random.default_rng(0)
    env.reset(seed=5)
    for _ in range(steps + 10):
        seen = env.observe(env.agent_selection)
        assert env.agent_selection == f"player_{now.players[0]}"
        assert np.array_equal(seen["observation"], now.observations[0])
        assert np.array_equal(seen["action_mask"], now.masks[0])
        actions = random_actions(now.masks, chance)
        now = batch.step(actions)
        env.step(actions[0])
        assert np.allclose(now.rewards[0], list(env.rewards.values()))
        assert (now.terminated[0], now.truncated[0]) == (
            env.terminations["player_0"],
            env.truncations["player_0"],
        )
        if now.terminated[0] or now.truncated[0]:
            env.reset()


def decisions(game, size, clues=False):
    """Some of those in random games."""
    compiled, chance = compiled_of(game), random.Random(0)
    now = Snapshot.start(compiled, 0)
    for number in range(100 * size):
        if number % 4 == 0 or now.is_over:
            yield Decision(encoder_of(compiled, clues), now)
        now = Snapshot.start(compiled, number) if now.is_over else now.after(chance.randrange(len(now.menu)))
        now = replace(now, steps=())


def moves_reached(decision):
    for action in decision.legal:
        following = decision.after(action)
        if isinstance(following, int):
            yield following
        else:
            assert len(following.legal) > 1
            yield from moves_reached(following)


def each_move_is_picked_in_one_way(game, size):
    for decision in decisions(game, size):
        assert sorted(moves_reached(decision)) == list(range(len(decision.now.menu)))


def unseen_cards_change_nothing(game, size):
    """With `clues` too, in the long run."""
    for number, decision in enumerate(decisions(game, size, clues=size > 1)):
        for seat in range(game.players):
            other = replace(decision, now=decision.now.sample(seat, number))
            assert np.array_equal(decision.observe(seat), other.observe(seat))
            assert seat != decision.player or decision.legal == other.legal


def observations_agree_with_views(game, size):
    for decision in decisions(game, size):
        encoding = decision.encoder.encoding
        for seat in range(game.players):
            parts, view = encoding.parts(decision.observe(seat)), State(decision.now).view(seat)
            for name, zone in view.zones.items():
                owner, _, pile = name.rpartition(".")
                steps = (int(owner[1:]) - 1 - seat) % game.players if owner else 0
                row = encoding.zones.index(f"me{f'+{steps}' if steps else ''}.{pile}" if owner else pile)
                counts = {
                    encoding.faces[face]: parts["cards"][row, face]
                    for face in np.flatnonzero(parts["cards"][row])
                }
                assert counts == Counter(str(card) for card in zone if card.name != "?")
                assert parts["sizes"][row] == len(zone)


CHECKS = [
    passes_openspiel_test,
    passes_pettingzoo_tests,
    batch_plays_as_pettingzoo_does,
    each_move_is_picked_in_one_way,
    unseen_cards_change_nothing,
    observations_agree_with_views,
]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("name", game_names())
def test_game(name, check, size):
    check(bundled(name), size)
