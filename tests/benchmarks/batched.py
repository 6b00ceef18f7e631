"""Batched Hearts with observations, beside OpenSpiel's Hearts driven from Python.

A step is one decision, chosen at random. Dealing and scoring are timed too. Run this file for the figures.
"""

import random
import time

import numpy as np
import pyspiel
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from rulesrun.adapters.batched import Batch

GAMES = 2048
PEER_GAMES = 16  # few enough for its observations to stay in the cache
ROUNDS = 5  # the sides take turns, so that a busy moment falls on all of them
PEER = "hearts(pass_cards=false)"
OVER = int(pyspiel.PlayerId.TERMINAL)


def measure(seconds: float) -> tuple[float, float]:
    """Our steps a second and the peer's at the same job, of one core's CPU time. It takes `seconds`."""
    ours, peers = _rates([_ours(), _peer_filling_arrays()], seconds)
    return ours, peers


def _rates(sides, seconds):
    """Each side is a generator of how many more steps it has made."""
    steps, spent = [0] * len(sides), [0.0] * len(sides)
    for side in sides:
        next(side)  # compiles and warms up
    for _ in range(ROUNDS):
        for index, side in enumerate(sides):
            start = time.thread_time()
            while (elapsed := time.thread_time() - start) < seconds / ROUNDS / len(sides):
                steps[index] += next(side)
            spent[index] += elapsed
    return [count / duration for count, duration in zip(steps, spent, strict=True)]


def _ours():
    batch, chance = Batch("hearts", GAMES), np.random.default_rng(0)
    now, actions = batch.reset(), len(batch.encoding.actions)
    while True:
        for _ in range(52):  # a whole game, as its first steps cost more than its last
            legal = np.flatnonzero(now.masks)
            counts = np.bincount(legal // actions)
            now = batch.step(legal[counts.cumsum() - 1 - chance.integers(counts)] % actions)
        yield 52 * GAMES


def _dealt(game, chance):
    state = game.new_initial_state()
    state.apply_action(0)  # no passing
    for card in chance.sample(range(52), 52):
        state.apply_action(card)
    return state


def _peer_filling_arrays():
    """Observations, masks and rewards for a batch, by OpenSpiel's fastest way to a tensor."""
    game, chance = pyspiel.load_game(PEER), random.Random(0)
    observation = make_observation(game, INFO_STATE_OBS_TYPE)  # its Hearts has no other tensor
    observations = np.zeros((PEER_GAMES, observation.tensor.size), np.float32)
    masks, rewards = np.zeros((PEER_GAMES, 52), np.bool_), np.zeros((PEER_GAMES, 4), np.float32)
    while True:
        states = [_dealt(game, chance) for _ in range(PEER_GAMES)]
        for _ in range(52):
            masks.fill(False)
            for row, state in enumerate(states):
                observation.set_from(state, state.current_player())
                observations[row] = observation.tensor
                legal = state.legal_actions()
                masks[row].put(legal, True)
                state.apply_action(chance.choice(legal))
        rewards[:] = [state.returns() for state in states]
        yield 52 * PEER_GAMES


def _peer_one_game_at_a_time(as_lists):
    """It keeps no observation and makes no mask."""
    game, chance = pyspiel.load_game(PEER), random.Random(0)
    observe = make_observation(game, INFO_STATE_OBS_TYPE).set_from
    observe = pyspiel.State.information_state_tensor if as_lists else observe
    while True:
        state = _dealt(game, chance)
        while (player := state.current_player()) != OVER:
            observe(state, player)
            state.apply_action(chance.choice(state.legal_actions()))
        yield 52


if __name__ == "__main__":
    sides = {
        "rulesrun, a batch": _ours(),
        "OpenSpiel, filling the same arrays": _peer_filling_arrays(),
        "OpenSpiel, set_from alone": _peer_one_game_at_a_time(as_lists=False),
        "OpenSpiel, information_state_tensor": _peer_one_game_at_a_time(as_lists=True),
    }
    rates = _rates(list(sides.values()), 12)
    for name, rate in zip(sides, rates, strict=True):
        print(f"{name:36} {rate:9,.0f} steps/s   rulesrun is {rates[0] / rate:4.1f} times as fast")
