"""Batched Hearts with observations, beside OpenSpiel's Hearts driven from Python.

On both sides a step is one decision: an observation, the legal actions, and a uniform choice
among them. Dealing and scoring are timed too. Run this file to print the figures.
"""

import random
import time

import numpy as np
import pyspiel
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from rulesrun.adapters.batched import Batch

GAMES = 2048
ROUNDS = 5  # the two sides take turns, so that a busy moment falls on both


def measure(seconds: float) -> tuple[float, float]:
    """Our steps a second and the peer's, of one core's CPU time. It takes about `seconds` in all."""
    sides = [_ours(), _peers()]
    steps, spent = [0, 0], [0.0, 0.0]
    for _ in range(ROUNDS):
        for index, play in enumerate(sides):
            start = time.thread_time()
            while (elapsed := time.thread_time() - start) < seconds / ROUNDS / len(sides):
                steps[index] += next(play)
            spent[index] += elapsed
    return steps[0] / spent[0], steps[1] / spent[1]


def _ours():
    batch, chance = Batch("hearts", GAMES), np.random.default_rng(0)

    def play(now):
        while True:
            for _ in range(52):  # a whole game, as its first steps cost more than its last
                legal = np.flatnonzero(now.masks)
                counts = np.bincount(legal // now.masks.shape[1])
                now = batch.step(legal[counts.cumsum() - 1 - chance.integers(counts)] % now.masks.shape[1])
            yield 52 * GAMES

    return play(batch.reset())


def _peers():
    """By its fastest way, which writes into one numpy array. Its Hearts has no tensor but this one."""
    game, chance = pyspiel.load_game("hearts(pass_cards=false)"), random.Random(0)
    observation = make_observation(game, INFO_STATE_OBS_TYPE)
    while True:
        state, steps = game.new_initial_state(), 0
        state.apply_action(0)  # no passing
        while (player := state.current_player()) != -4:  # until it is over
            if player >= 0:
                observation.set_from(state, player)
                steps += 1
            state.apply_action(chance.choice(state.legal_actions()))
        yield steps


if __name__ == "__main__":
    ours, peers = measure(10)
    print(f"rulesrun {ours:,.0f} steps/s, OpenSpiel {peers:,.0f} steps/s: {ours / peers:.1f} times as fast")
