"""Hiding who is offered a chance to interrupt or respond.

A seat is shown the same run of positions whether or not anyone else is asked.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.decision import Asking
from rulesrun.engine.narration import Line
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.stops import is_only_a_pass


class Shown(NamedTuple):
    now: Snapshot
    history: Sequence[Snapshot]  # what the viewer is told has led to it
    names: Sequence[str] = ()  # what each seat is called


def is_offer(now: Snapshot) -> bool:
    return now.asks(Asking.OFFER)


def is_interrupt(now: Snapshot) -> bool:
    """Whether this is an offer between actions, which can be turned down with no card moving."""
    return now.decision is not None and is_offer(now) and not now.decision.in_effect


def is_response(now: Snapshot) -> bool:
    """Whether this is an offer in the middle of an effect."""
    return is_offer(now) and not is_interrupt(now)


def takes_interrupts(now: Snapshot) -> bool:
    """Whether the rules let players interrupt in this phase, whatever cards they hold."""
    return now.phase.interruptible and any("anytime" in each.windows for each in now.compiled.rules.actions)


def passing(now: Snapshot) -> int:
    """Which of the moves at an offer turns it down."""
    return next(index for index, move in enumerate(now.menu) if move.form.is_pass)


def is_pass(before: Snapshot, after: Snapshot) -> bool:
    """An offer was turned down. A ruleset's own action may be called `pass` too."""
    return is_offer(before) and after.steps[-1].move == "pass"


def open_decisions(now: Snapshot) -> list[Snapshot]:
    """`now`, and each decision that follows from it by passes alone. People are asked all of these at once.

    They are the offers of one window, or else the interrupts and then the decision that they come before.
    """
    decisions = [now]
    with suppress(RulesetError):
        while is_offer(last := decisions[-1]):
            after = last.after(passing(last))
            if is_response(last) and not (is_response(after) and is_only_a_pass(after)):
                break
            decisions.append(after)
    return decisions


def story(history: Sequence[Snapshot], audience: int) -> list[Line]:
    """The log, less the lines that only say that an offer was turned down."""
    lines: list[Line] = []
    for number, now in enumerate(history):
        step = now.steps[-1]
        told = step.lines(now.compiled, audience)
        if number and is_pass(history[number - 1], now) and audience & ~(1 << (step.player or 0)) == 0:
            told = told[1:]
        lines += told
    return lines


def moments(history: Sequence[Snapshot]) -> list[int]:
    """How long the history was at each position that someone made a move in, and at its end."""
    played = range(1, len(history))
    return [*(at for at in played if not is_pass(history[at - 1], history[at])), len(history)]
