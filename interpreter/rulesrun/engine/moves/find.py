"""Finds the legal move that a text means, or says why there is none, giving away no secret."""

from rulesrun.diagnostics import IllegalMove, did_you_mean
from rulesrun.engine.moves.parse import Reader, Reading
from rulesrun.engine.moves.refusal import Refusal, Refused, UnclearMove, some_of, text_of
from rulesrun.engine.moves.why_not import nearest_refusal, not_on_offer, what_to_try
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import Sight
from rulesrun.text import seat_name

_LONGEST_MOVE = 2000


def find_move(now: Snapshot, text: str) -> int:
    """The place in `now.moves` of the move that `text` means. Raises Refused, unless the game is over."""
    seat = now.player
    if seat is None:
        raise IllegalMove("the game is over")
    written = [move.text for move in now.moves]
    if text in written:
        return written.index(text)
    text = " ".join(text[:_LONGEST_MOVE].split())
    sight = now.sight(1 << seat)
    try:
        readings = readings_of(now, sight, seat, text)
        found = [
            index for index, move in enumerate(now.menu) if any(each.fits(move, sight) for each in readings)
        ]
        if len(found) > 1:
            raise UnclearMove(f"it could be {text_of(some_of([written[index] for index in found]))}")
        if not found:
            raise Refused(_why_not(now, seat, text))
    except Refused as refused:
        raise type(refused)(refused.refusal, f"{seat_name(seat)} cannot '{text}': ") from None
    return found[0]


def readings_of(now: Snapshot, sight: Sight, seat: int, text: str) -> list[Reading]:
    """The ways to read a text as a move that belongs here, legal or not. Raises Refused if there is none."""
    assert now.decision is not None
    offered = [form for form in now.decision.forms if f"{text} ".startswith(f"{form.name} ")]
    if offered:
        name = max((form.name for form in offered), key=len)
        return Reader(sight, seat).readings(
            text[len(name) :], [form for form in offered if form.name == name]
        )
    known = [*(action.name for action in now.compiled.rules.actions), "pass"]
    if any(f"{text} ".startswith(f"{name} ") for name in [*known, "choose"]):
        raise Refused(not_on_offer(now))
    name = text.partition(" ")[0]
    hint = did_you_mean(name, [*known, *(form.name for form in now.decision.forms)]) or what_to_try(now).text
    raise UnclearMove(f"no action is called '{name}'; {hint}")


def _why_not(true: Snapshot, seat: int, text: str) -> Refusal:
    """Asks a sample, so that the answer owes nothing to cards that the seat cannot see."""
    now = true if true.compiled.undecided else true.sample(seat, 0)
    return nearest_refusal(now, seat, readings_of(now, now.sight(1 << seat), seat, text))
