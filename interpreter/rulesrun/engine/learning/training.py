"""Trains a policy by self-play, in rounds.

While one round's games are studied, the next round's are played with the weights from before. Every size
and rate follows from counts of work, so the policy is the same on any machine and any number of threads.
"""

from __future__ import annotations

import math
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from rulesrun.engine.learning.gifts import Giving
from rulesrun.engine.learning.policy import Policy, Weights
from rulesrun.engine.learning.practising import Drill, Tally, Trail, practise, useful_senses
from rulesrun.engine.learning.seating import landmarks_of
from rulesrun.engine.learning.student import Student, take_on, weights_of
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.host import IN_BROWSER

USUAL_WORK = 68_000_000_000  # in the units of `work_in`, each about a nanosecond of one core

_PARTS = 8  # of a round, which threads play at the same time
_FIRST_ROUND = 300  # choices
_LARGEST_ROUND = 4000
_ROUND_GAMES = 200
_LONG_GAME = 10  # choices for each seat
_ROUND_WORK = 150_000_000
_ROW_WORK = 2_250_000  # a small game has few features, so a choice counts as this much over their number
_WITHOUT_CHOICES = 200  # games, after which a game is taken to have none

Pending = Callable[[], Trail]


@dataclass(frozen=True)
class Recipe:
    """A pair is a setting's value at the start of training and at its end."""

    rate: float = 0.25
    scene_share: float = 0.3
    critic_rate: float = 0.08
    decay: float = 0.8
    clip: float = 0.3
    impatience: float = 0.08  # 1 less the discount at the start. Halfway there is none
    entropy: tuple[float, float] = (0.07, 0.02)
    mixing: tuple[float, float] = (0.2, 0.08)  # more entropy, for the shortest games
    shaping: tuple[float, float] = (1.0, 0.1)  # the weight of the gain in `goal`, beside 1 for the result
    whims: tuple[float, float] = (0.05, 0.015)  # the share of the pairs of action and face
    habits: float = 0.4  # the share of games


_RECIPE = Recipe()


def train(
    compiled: Compiled,
    effort: float,
    seed: int,
    jobs: int,
    start: Policy | None = None,
    progress: Callable[[float], None] | None = None,
    recipe: Recipe = _RECIPE,
    giving: Giving | None = None,
) -> Policy:
    """`effort` is a multiple of the usual work. `progress` is given the share of it that is done."""
    senses = useful_senses(compiled)
    student = Student(compiled, seed)
    if start:
        take_on(student.player, start.player, 0.25)
        take_on(student.critic, start.critic, 0.25)
    course = _Course(compiled, effort, recipe, 0.5 if start else 0.0)
    with _threads(jobs) as launch:

        def next_round() -> list[Pending]:
            weights = weights_of(student.player)
            drill = Drill(
                compiled,
                weights,
                senses,
                seed,
                course.at(recipe.whims),
                recipe.habits,
                round(course.span),
                giving,
            )
            return [launch(drill, games) for games in course.next_games(weights)]

        playing = next_round()
        while playing:
            following = next_round()
            trails = [pending() for pending in playing]
            course.count(sum((trail.tally for trail in trails), Tally()))
            course.set_lesson(student)
            student.study(trails)
            playing = following
            if progress:
                progress(course.done)
    return Policy(
        weights_of(student.player),
        weights_of(student.critic),
        np.array(sorted(senses), np.int64),
        np.array(landmarks_of(compiled), np.int64),
        course.sharpness(),
        course.total.games,
    )


def work_in(tally: Tally, cards: int) -> int:
    """A count that goes roughly with the time taken to play these games and to study them."""
    return (
        2 * tally.steps
        + 50 * tally.terms
        + 600 * tally.options
        + (1500 + 20 * cards) * tally.choices
        + 300 * tally.decisions
        + 2000 * tally.games
    )


class _Course:
    """How far training has got, and the sizes and rates that follow from that."""

    def __init__(self, compiled: Compiled, effort: float, recipe: Recipe, head_start: float) -> None:
        self._compiled, self._effort, self._recipe, self._head_start = compiled, effort, recipe, head_start
        self.total = self._latest = Tally()
        self.done = 0.0
        self._dealt = self._rows = 0
        self._squares: tuple[float, float] | None = None  # running means, of results and of gains in `goal`

    @property
    def _stage(self) -> float:
        return self._head_start + (1 - self._head_start) * self.done

    def at(self, ends: tuple[float, float]) -> float:
        return ends[0] + (ends[1] - ends[0]) * self._stage

    def next_games(self, weights: Weights) -> list[range]:
        """The next round in parts, or none once the work is done."""
        self._rows = len(weights.keys)
        total, latest = self.total, self._latest
        if self.done >= 1 or (total.games >= _WITHOUT_CHOICES and not total.choices):
            return []
        games = 2
        if latest.games:
            choices = min(_FIRST_ROUND + total.choices // 40, _LARGEST_ROUND)
            by_choices = choices * latest.games // max(latest.choices, 1)
            by_work = _ROUND_WORK * latest.games // work_in(latest, self._compiled.layout.card_count)
            games = max(games, min(by_choices, by_work, 4 * latest.games, _ROUND_GAMES))
        first, self._dealt = self._dealt, self._dealt + games
        parts = min(games, _PARTS)
        return [range(*ends) for ends in pairwise(first + games * part // parts for part in range(parts + 1))]

    def count(self, tally: Tally) -> None:
        self.total, self._latest = self.total + tally, tally
        by_work = work_in(self.total, self._compiled.layout.card_count) / USUAL_WORK
        by_choices = self.total.choices * _ROW_WORK / (USUAL_WORK * max(self._rows, 100))
        self.done = min(1.0, max(self.done, by_work / self._effort, by_choices / self._effort))
        results, gains = tally.result_squares / tally.games, tally.gain_squares / tally.games
        old = self._squares or (results, gains)
        share = max(tally.games / self.total.games, min(tally.games / 1000, 0.2))
        self._squares = old[0] + share * (results - old[0]), old[1] + share * (gains - old[1])

    def set_lesson(self, student: Student) -> None:
        assert self._squares is not None
        recipe, lesson, stage = self._recipe, student.lesson, self._stage
        cooling = min(1.0, 2.04 - 2 * stage)
        # A short game turns on mixing its moves, and self-play circles round the right mix instead of
        # settling on it unless the steps are small and the entropy bonus is large.
        length = max(0.1, min(self.span / _LONG_GAME, 1.0))
        lesson.rate, lesson.scene_share = recipe.rate * cooling * length, recipe.scene_share
        lesson.entropy = self.at(recipe.entropy) + (1 - length) * self.at(recipe.mixing)
        lesson.critic_rate = recipe.critic_rate * max(cooling, 0.3)
        lesson.decay, lesson.clip = recipe.decay, recipe.clip
        lesson.discount = 1 - recipe.impatience * max(0.0, 1 - 2 * stage) ** 2
        first, last = recipe.shaping
        shaping = (
            max(last, first + (last - first) * 2 * stage) * length**2 if self._compiled.rules.goal else 0.0
        )
        least = 0.4 if self._compiled.rules.payoff is None else 1.0
        lesson.result_weight = 1 / max(math.sqrt(self._squares[0]), least) / (1 + shaping)
        lesson.gain_weight = shaping / max(math.sqrt(self._squares[1]), 1.0) / (1 + shaping)

    @property
    def span(self) -> float:
        """How many choices a seat makes in a game, of late."""
        return self._latest.choices / max(self._latest.games, 1) / self._compiled.rules.seats

    def sharpness(self) -> float:
        """Small doubts add up over a long game, while in a short one the mix of moves is the strategy."""
        return max(1.0, min(self.span / 2.5, 4.0))


@contextmanager
def _threads(jobs: int) -> Iterator[Callable[[Drill, range], Pending]]:
    """Gives a function that starts some games. With one job they are played when they are asked for."""
    stop = threading.Event()
    if jobs == 1 or IN_BROWSER:
        yield lambda drill, games: partial(practise, drill, games, stop)
        return
    pool = ThreadPoolExecutor(min(jobs, _PARTS), "rulesrun")
    try:
        yield lambda drill, games: pool.submit(practise, drill, games, stop).result
    finally:
        stop.set()
        pool.shutdown(wait=False, cancel_futures=True)
