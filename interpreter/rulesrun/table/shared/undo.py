"""Whether a move can be taken back: not once anyone has learned something, or another person has moved."""

from collections.abc import Collection, Sequence

from rulesrun.diagnostics import IllegalMove
from rulesrun.engine.disclosure import discloses
from rulesrun.engine.snapshot import Snapshot
from rulesrun.table.shared.foregone import has_one_answer
from rulesrun.table.shared.hidden_offers import is_pass


def length_after_undo(history: Sequence[Snapshot], seat: int, people: Collection[int]) -> int:
    """How much of the history is left without the seat's last move. Raises IllegalMove.

    Passes count for nothing, so the answer does not show who had a chance to interrupt. Nor does the
    seat's own answer to a question that had only one.
    """
    if history[-1].is_over:
        raise IllegalMove("the game is over")
    learned = False
    for length in range(len(history) - 1, 0, -1):
        before, after = history[length - 1], history[length]
        mover = None if is_pass(before, after) else after.steps[-1].player
        if mover == seat and has_one_answer(before):
            mover = None
        if mover != seat and mover in people:
            raise IllegalMove("another player has moved since your last move")
        learned = learned or discloses(before, after)
        if mover == seat:
            if learned:
                raise IllegalMove("someone has learned something new from your last move, or since")
            return length
    raise IllegalMove("you have made no move to take back")


def can_undo(history: Sequence[Snapshot], seat: int, people: Collection[int]) -> bool:
    try:
        return length_after_undo(history, seat, people) > 0
    except IllegalMove:
        return False
