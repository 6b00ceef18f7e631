"""Finding the `given`, the seed and the moves by which an example reaches a position of a real game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import NamedTuple

from rulesrun import limits
from rulesrun.diagnostics import RulesetError, UsageError
from rulesrun.engine.decision import Asking
from rulesrun.engine.examples import positions
from rulesrun.engine.examples.writing import Given, given_for
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.table.shared.hidden_offers import is_interrupt, passing

_SEEDS = 300  # tried, where chance has a part in the moves since the last position that can be stated
_MOST_MOVES = 300  # in an example
_MOST_TRIED = 200  # other spellings of one move


class NoExample(UsageError):
    """The message is a sentence that says why."""


class Staged(NamedTuple):
    given: Given | None  # None for the usual start
    seed: int
    moves: list[str]
    now: Snapshot  # where these lead


def stagings(history: Sequence[Snapshot], seed: int | None) -> Iterator[Staged]:
    """Ways to reach the end of `history`, which differ only in their seeds. `seed` is the deal's, if known.

    Raises NoExample if there is none.
    """
    recent = range(len(history) - 1, max(len(history) - _MOST_MOVES, 0) - 1, -1)
    start = next((at for at in recent if _can_be_stated(history[at])), None)
    is_found = False
    for staged in _from_given(history[start:]) if start is not None else ():
        is_found = True
        yield staged
    if is_found:
        return
    if len(history) <= _MOST_MOVES:
        usable = seed if seed is not None and abs(seed) <= limits.LARGEST_NUMBER else 0
        with suppress(RulesetError):
            deal = Snapshot.start(history[0].compiled, usable)
            if _is_like(deal, history[0]) and (whole := _followed(Staged(None, usable, [], deal), history)):
                yield whole
                return
    raise NoExample(_why_not(history, start))


def in_seat_order(history: Sequence[Snapshot]) -> list[Snapshot]:
    """The same game with its sealed choices made as an example makes them, from the lowest seat.

    Of a round that is not over, those that were made ahead of a lower seat's are left out.
    """
    ordered, at = [history[0]], 1
    while at < len(history):
        now = history[at - 1]
        count = len(now.deciders) if now.asks(Asking.SEALED) else 1
        made = history[at : at + count]
        steps = {each.steps[-1].player: each.steps[-1] for each in made}
        if list(steps) == now.deciders[: len(steps)]:
            ordered += made
        else:
            for seat in takewhile(steps.__contains__, now.deciders):
                index = [move.text for move in now.moves].index(steps[seat].move)
                now = now.after(index, made[-1].steps[-1].chance if len(now.deciders) == 1 else ())
                ordered.append(now)
        at += count
    return ordered


def followed(staged: Staged, history: Sequence[Snapshot]) -> Staged | None:
    """Makes the moves of `history`, whatever chance makes of the last. None if the example cannot."""
    if len(history) < 2 or not history[-1].steps[-1].chance:
        return _followed(staged, history)
    before = _followed(staged, history[:-1])
    step = history[-1].steps[-1]
    if before is None or step.player != before.now.player:
        return None
    index = next((at for at, move in enumerate(before.now.moves) if move.text == step.move), None)
    return None if index is None else _after(before, index)


def _can_be_stated(now: Snapshot) -> bool:
    return now.decision is not None and (now.decision.is_fresh or is_interrupt(now)) and not now.pos.backwards


def _from_given(history: Sequence[Snapshot]) -> Iterator[Staged]:
    compiled = history[0].compiled
    given = given_for(compiled, history[0].pos)
    entries = positions.as_entries(given)
    with suppress(RulesetError):
        table = positions.laid(compiled, entries)
        for seed in range(_SEEDS):
            staged = Staged(given, seed, [], positions.started(table, seed))
            # A stated position starts by offering interrupts, which the table may be past.
            while not _is_like(staged.now, history[0]):
                if not is_interrupt(staged.now):
                    return
                staged = _after(staged, passing(staged.now))
            if reached := _followed(staged, history):
                yield reached
            elif not any(now.steps[-1].chance for now in history[1:]):
                return


def _followed(staged: Staged, history: Sequence[Snapshot]) -> Staged | None:
    """Makes the moves of `history`, to the same effect. None if the example cannot."""
    for before, after in pairwise(history):
        step, moves = after.steps[-1], staged.now.moves
        action = next(move.action for move in before.moves if move.text == step.move)
        # In a stated position nobody remembers a hidden card, so a move may be spelt differently there.
        same = [at for at, move in enumerate(moves) if move.text == step.move]
        indexes = same or [at for at, move in enumerate(moves) if move.action == action][:_MOST_TRIED]
        tried = (_after(staged, index) for index in indexes)
        found = next((each for each in tried if _is_like(each.now, after)), None)
        if found is None:
            return None
        staged = found
    return staged


def _after(staged: Staged, index: int) -> Staged:
    return staged._replace(moves=[*staged.moves, staged.now.moves[index].text], now=staged.now.after(index))


def _is_like(staged: Snapshot, real: Snapshot) -> bool:
    """In all that decides what is legal and what comes of it, but for the order of a pile unseen by all."""
    ours, theirs = given_for(staged.compiled, staged.pos), given_for(real.compiled, real.pos)
    sight = real.sight(ALL_SEEING)
    for zone, place in enumerate(real.compiled.layout.places):
        is_unseen = not any(real.pos.cards[token].known for token in sight.tokens(zone))
        if is_unseen and sorted(ours.get(place.name, ())) == sorted(theirs.get(place.name, ())):
            ours[place.name] = theirs[place.name] = []
    return ours == theirs and _question(staged) == _question(real)


def _question(now: Snapshot) -> object:
    decision = now.decision
    asked = decision and (decision.kind, decision.deciders, decision.in_effect and now.pos.question)
    return asked, now.pos.backwards, now.outcome


def _why_not(history: Sequence[Snapshot], start: int | None) -> str:
    if history[-1].pos.backwards:
        return "Play is going the other way round here, which an example's `given` cannot state."
    if start is None:
        return "The game is still being set up, and an example cannot state a position until play has begun."
    if any(now.steps[-1].chance for now in history[start + 1 :]):
        then = (
            "Take one from before its last move."
            if history[-1].is_over
            else "Finish the move, and try again."
        )
        return f"Chance has had a part in this move, and an example cannot say how it falls. {then}"
    return "This position depends on something that `given` cannot state, such as a card out of the game."
