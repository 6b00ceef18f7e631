"""Questions that have only one answer, which the table gives without asking."""

from collections.abc import Collection, Sequence

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.decision import Asking
from rulesrun.engine.snapshot import Snapshot

_SAMPLES = 8
_MOST_IN_A_ROW = 50  # rules that ask such questions for ever must not hang the table


def has_one_answer(now: Snapshot) -> bool:
    return now.asks(Asking.CHOICE) and len(now.menu) == 1


def is_foregone(history: Sequence[Snapshot], people: Collection[int]) -> bool:
    """Whether the question now asked has one answer, and every other person could tell as much.

    Otherwise it is asked after all, since an instant answer would tell them something of a hidden hand.
    """
    now, recent = history[-1], history[-_MOST_IN_A_ROW:]
    if not has_one_answer(now) or (len(recent) == _MOST_IN_A_ROW and all(map(has_one_answer, recent))):
        return False
    others = [seat for seat in people if seat != now.player]
    try:
        return all(len(now.sample(seat, seed).menu) == 1 for seat in others for seed in range(_SAMPLES))
    except RulesetError:
        return False
