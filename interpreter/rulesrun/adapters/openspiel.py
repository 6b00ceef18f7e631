"""A ruleset as an OpenSpiel game. Importing this registers the game `rulesrun`."""

from __future__ import annotations

import hashlib
import json
import os
import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

import numpy as np

from rulesrun import bundled, limits
from rulesrun.adapters import _arguments
from rulesrun.adapters._encoding import Encoding, encoder_of
from rulesrun.adapters._tree import Node, most_outcomes
from rulesrun.adapters.batched import Batch
from rulesrun.diagnostics import UsageError
from rulesrun.engine import game as engine
from rulesrun.engine.runtime.compiled import Compiled

with _arguments.needing("open_spiel"):
    import pyspiel  # type: ignore[import-not-found]

__all__ = ["load"]

_Utility = pyspiel.GameType.Utility
_DEFAULTS = {
    "ruleset": "kuhn",
    "players": 0,
    "options": "",
    "digest": "",
    "max_steps": _arguments.MAX_STEPS,
    "clues": False,
    "utility": "",
}
_TRIAL_GAMES, _TRIAL_STEPS = 250, 1000  # side by side, to see whether a `payoff` is zero-sum
_HISTORY_CELLS = 256
_REMEMBERED_BYTES = 160_000_000  # of the nodes that a game keeps, for solvers that walk its tree many times

_loaded: dict[str, Compiled] = {}  # by digest: OpenSpiel copies a game by its parameters alone


def load(
    game: _arguments.GameLike,
    *,
    max_steps: int = _arguments.MAX_STEPS,
    clues: bool = False,
    zero_sum: bool | None = None,
) -> Any:
    """A `pyspiel.Game`. A game that reaches `max_steps` actions ends there and pays nothing.

    Unless `zero_sum` is given, a ruleset with its own `payoff` is taken to be zero-sum if random games are.
    """
    compiled = _arguments.compiled_from(game)
    digest = _digest(compiled)
    _loaded.setdefault(digest, compiled)
    changed = compiled.ruleset.changes
    return _Game(
        {
            "ruleset": quote(_source_of(compiled)),
            "players": compiled.rules.seats,
            "digest": digest,
            "clues": bool(clues),
            "max_steps": _arguments.positive("max_steps", max_steps),
        }
        | ({"options": quote(json.dumps(changed))} if changed else {})
        | ({} if zero_sum is None else {"utility": "zero_sum" if zero_sum else "general_sum"})
    )


def _source_of(compiled: Compiled) -> str:
    document = compiled.ruleset.document
    name = Path(document.main).stem
    if name in bundled.game_names() and not os.path.exists(name):
        data = (bundled.RULESETS / f"{name}.yaml").read_bytes()
        if data == document.files[document.main]:
            return name
    return os.path.abspath(compiled.rules.span.path)


def _digest(compiled: Compiled) -> str:
    ruleset = compiled.ruleset
    whole = sorted(ruleset.document.files.items()), compiled.rules.seats, sorted(ruleset.settings.items())
    # Digits alone would be read as a number.
    return "h" + hashlib.sha256(repr(whole).encode()).hexdigest()[:16]


def _compiled_for(parameters: Mapping[str, Any]) -> Compiled:
    if parameters["digest"] in _loaded:
        return _loaded[parameters["digest"]]
    source, options = unquote(parameters["ruleset"]), json.loads(unquote(parameters["options"]) or "{}")
    compiled = engine.compiled_of(engine.load(source, parameters["players"] or None, options))
    if parameters["digest"] not in ("", _digest(compiled)):
        raise UsageError(f"the ruleset '{source}' has changed since this game was saved")
    return _loaded.setdefault(_digest(compiled), compiled)


@lru_cache(maxsize=32)
def _undecided(compiled: Compiled) -> Compiled:
    return Compiled(compiled.ruleset, undecided=True)


@lru_cache(maxsize=32)
def _seems_zero_sum(compiled: Compiled) -> bool:
    rules, sides = compiled.rules, compiled.layout.sides
    if rules.payoff is None or sides == 1:
        return sides > 1 and rules.seats % sides == 0
    batch, random, paid = Batch(engine.Game(compiled), _TRIAL_GAMES), np.random.default_rng(0), 0
    try:
        now = batch.reset()
    except UsageError:  # nobody has a decision
        return False
    for _ in range(_TRIAL_STEPS):
        now = batch.step((now.masks * (1 + random.random(now.masks.shape, np.float32))).argmax(axis=1))
        if now.rewards.sum(axis=1).any():
            return False
        paid += int(now.rewards.any(axis=1).sum())
        if paid >= 4 * _TRIAL_GAMES:
            break
    return paid > 0


def _game_type(name: str, utility: Any, players: range) -> Any:
    return pyspiel.GameType(
        short_name="rulesrun",
        long_name=name,
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
    )


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, given: Mapping[str, Any]) -> None:
        parameters = _DEFAULTS | dict(given)
        compiled = _compiled_for(parameters)
        rules, encoder = compiled.rules, encoder_of(_undecided(compiled), parameters["clues"])
        max_steps = _arguments.positive("max_steps", parameters["max_steps"])
        if parameters["utility"] not in ("", "zero_sum", "general_sum"):
            raise UsageError(f"utility is zero_sum or general_sum, not {parameters['utility']!r}")
        is_zero_sum = (
            parameters["utility"] == "zero_sum" if parameters["utility"] else _seems_zero_sum(compiled)
        )
        is_shared = rules.payoff is None and compiled.layout.sides == 1
        utility = (
            _Utility.ZERO_SUM if is_zero_sum else _Utility.IDENTICAL if is_shared else _Utility.GENERAL_SUM
        )
        mean = 0.0 if is_shared else 1 / compiled.layout.sides
        largest = float(limits.LARGEST_NUMBER)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoder.encoding.actions),
            max_chance_outcomes=most_outcomes(compiled),
            num_players=rules.seats,
            min_utility=0 - mean if rules.payoff is None else -largest,
            max_utility=1 - mean if rules.payoff is None else largest,
            utility_sum=0.0 if is_zero_sum else None,
            max_game_length=max_steps,
        )
        stated = {name: value for name, value in parameters.items() if value != _DEFAULTS[name]}
        stated["ruleset"] = parameters["ruleset"]
        super().__init__(_game_type(rules.name, utility, rules.allowed_players), info, stated)
        self.encoding = encoder.encoding
        self._is_zero_sum = is_zero_sum
        self._root = Node.root(encoder, max_steps)
        self._room = _REMEMBERED_BYTES // (4000 + 2 * len(self._root.decision.now.position))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> _State:
        return _State(self, self._root)

    def make_py_observer(
        self, kind: Any = None, params: Mapping[str, Any] | None = None
    ) -> _Observer | _PartObserver:
        if isinstance(kind, Mapping):  # OpenSpiel leaves out a kind that it does not have
            kind, params = None, kind
        if params:
            raise UsageError(f"an observer takes no parameters, but was given {params}")
        is_own = kind is None or kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind is None or (kind.public_info and is_own):
            return _Observer(self.encoding, kind is not None and kind.perfect_recall)
        is_public = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.NONE
        if kind.perfect_recall or not (is_own or is_public):
            raise UsageError("an observer sees what one player does, or the public or private part of that")
        return _PartObserver(is_public)

    def _child(self, node: Node, action: int) -> Node:
        if action in node.children:
            return node.children[action]
        child = node.child(action)
        if self._is_zero_sum and child.is_terminal and abs(sum(child.decision.now.payoffs)) > 1e-9:
            raise UsageError(
                f"this game was taken to be zero-sum, but has paid {child.decision.now.payoffs}; "
                "load it with zero_sum=False"
            )
        if self._room > 0:
            self._room -= 1
            node.children[action] = child
        return child


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game, node: Node) -> None:
        super().__init__(game)
        self._node = node

    def __str__(self) -> str:
        return self._node.text

    def current_player(self) -> int:
        node = self._node
        if node.player is not None:
            return node.player
        return int(pyspiel.PlayerId.TERMINAL if node.is_terminal else pyspiel.PlayerId.CHANCE)

    def is_terminal(self) -> bool:
        return self._node.is_terminal

    def returns(self) -> list[float]:
        return self._node.decision.now.payoffs

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self._node.outcomes.items())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        """As `State.sample`. The result has no `history()`."""
        return _State(self.get_game(), self._node.resampled(player, int(sampler() * 2**53)))

    def _legal_actions(self, player: int) -> list[int]:
        return self._node.decision.legal

    def _apply_action(self, action: int) -> None:
        self._node = self.get_game()._child(self._node, action)

    def _action_to_string(self, player: int, action: int) -> str:
        pending, encoding = self._node.pending, self._node.decision.encoder.encoding
        if player != pyspiel.PlayerId.CHANCE:
            return encoding.actions[action]
        is_face = pending is not None and action < len(pending.faces)
        return f"card {encoding.faces[action]}" if is_face else f"lot {action}"


class _Observer:
    """With perfect recall, the tensor goes on with the seat's history, hashed a line at a time."""

    def __init__(self, encoding: Encoding, has_recall: bool) -> None:
        self._size, self._has_recall = encoding.size, has_recall
        self.tensor = np.zeros(encoding.size + _HISTORY_CELLS * has_recall, np.float32)
        self.dict = encoding.parts(self.tensor[: encoding.size])
        if has_recall:
            self.dict["history"] = self.tensor[encoding.size :]

    def set_from(self, state: _State, player: int) -> None:
        seat = _seat(state, player)
        self.tensor[: self._size] = state._node.decision.observe(seat)
        if self._has_recall:
            lines = enumerate(state._node.information(seat).split("\n"))
            hashes = np.array([zlib.crc32(f"{place} {line}".encode()) for place, line in lines])
            signs = (hashes >> 31) * 2 - 1
            self.tensor[self._size :] = np.bincount(hashes % _HISTORY_CELLS, signs, _HISTORY_CELLS)

    def string_from(self, state: _State, player: int) -> str:
        seat = _seat(state, player)
        return state._node.information(seat) if self._has_recall else state._node.view(seat)


class _PartObserver:
    """What every seat sees, or what one sees beyond that. It has strings and no tensor."""

    def __init__(self, is_public: bool) -> None:
        self._is_public = is_public
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: _State, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: _State, player: int) -> str:
        node = state._node
        return node.public_view if self._is_public else node.private_view(_seat(state, player))


def _seat(state: _State, player: int) -> int:
    if player not in range(state.num_players()):
        raise UsageError(f"there is no player {player!r}")
    return int(player)


# The factory is a class because OpenSpiel lets go of it after Python has shut down, too late to free it.
pyspiel.register_game(
    _game_type("A rulesrun ruleset", _Utility.GENERAL_SUM, range(1, limits.PLAYERS + 1)), _Game
)
