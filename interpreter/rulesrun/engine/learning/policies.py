"""Gets the policy for a game: from the cache, by training, or from a file."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from rulesrun.diagnostics import UsageError
from rulesrun.engine.learning import cache, training
from rulesrun.engine.learning.gifts import Giving
from rulesrun.engine.learning.policy import NotAPolicy, Policy
from rulesrun.engine.learning.seating import landmarks_of
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.host import cores
from rulesrun.progress import SHARES, Progress, progress_bar

WARM_EFFORT = 0.25  # of the usual, for a start from the policy of a game that differs a little

_in_use: WeakKeyDictionary[Compiled, dict[str, Policy]] = WeakKeyDictionary()
_training = threading.Lock()


def learned(
    compiled: Compiled,
    effort: float = 1.0,
    seed: int = 0,
    start: Policy | None = None,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    label: str = "learning",
    giving: Giving | None = None,
) -> Policy:
    """It depends on the game, `effort`, `seed`, `start` and `giving` alone. The cache only saves the time."""
    key = _key(compiled, effort, seed, start, giving)
    if policy := _kept(compiled, key):
        return policy
    with _training, ExitStack() as stack:
        if policy := _kept(compiled, key):  # another thread has just trained it
            return policy
        watch = _watcher(progress or stack.enter_context(progress_bar()), label)
        policy = training.train(compiled, effort, seed % 2**32, jobs or cores(), start, watch, giving=giving)
        cache.store(key, policy.to_bytes())
        _in_use[compiled][key] = policy
    return policy


def already_learned(compiled: Compiled) -> Policy | None:
    """The usual policy, if it can be had without training."""
    return _kept(compiled, _key(compiled, 1.0, 0, None))


def from_file(path: str, compiled: Compiled) -> Policy:
    """Raises UsageError if it is no policy, or one for another game."""
    try:
        if Path(path).exists() and not Path(path).is_file():
            raise NotAPolicy("it is not a file")
        policy = Policy.from_bytes(Path(path).read_bytes())
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise UsageError(f"cannot read the policy '{path}': {cause.lower()}") from None
    except NotAPolicy as error:
        raise UsageError(f"cannot use '{path}' as a policy: {error}") from None
    if not is_for(policy, compiled):
        raise UsageError(
            f"the policy '{path}' was trained on another game, whose zones and actions have other names\n"
            "  train one for this game with `rulesrun learn GAME --output FILE`"
        )
    return policy


def is_for(policy: Policy, compiled: Compiled) -> bool:
    """Whether the two games share most of their zones and actions."""
    ours, theirs = set(landmarks_of(compiled)), set(policy.names.tolist())
    return 3 * len(ours & theirs) >= 2 * min(len(ours), len(theirs))


def _key(
    compiled: Compiled, effort: float, seed: int, start: Policy | None, giving: Giving | None = None
) -> str:
    work = float(effort * training.USUAL_WORK)
    return cache.key_of(compiled, "policy", work, seed, start and start.digest, giving)


def _kept(compiled: Compiled, key: str) -> Policy | None:
    policies = _in_use.setdefault(compiled, {})
    if key not in policies and (content := cache.fetch(key)):
        with suppress(NotAPolicy):
            policies[key] = Policy.from_bytes(content)
    return policies.get(key)


def _watcher(progress: Progress | None, label: str) -> Callable[[float], None] | None:
    return (lambda done: progress(label, int(done * -SHARES), SHARES)) if progress else None
