"""Why not? Turns the things that a player clicked into the move that they most likely meant."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from rulesrun.engine.moves.find import find_move
from rulesrun.engine.moves.refusal import Refused
from rulesrun.engine.moves.write import Form
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model.types import Kind
from rulesrun.report.speech import Reply, Voice
from rulesrun.table.web.fields import because, reply_fields
from rulesrun.text import seat_name

Click = tuple[str, str]  # `card`, `zone`, `player` or `value`, and how a move spells it

_KINDS = {Kind.CARD: "card", Kind.ZONE: "zone", Kind.PLAYER: "player"}
_MOST_TRIED = 60  # for each action


def why_fields(
    voice: Voice, now: Snapshot, clicks: Sequence[Click], action: str | None
) -> tuple[Reply, dict[str, Any]]:
    """The answer to any clicks: a sentence, and beside it the API's own message if they spell a move."""
    seat = voice.seat
    refused = why_not(now.asking(seat), clicks, action) if seat in now.deciders and seat is not None else None
    released = {"why": str(refused)} | because(refused.refusal) if refused else {"why": ""}
    reply = voice.why_not(now, clicks, action)
    return reply, released | reply_fields(reply)


def why_not(asked: Snapshot, clicks: Sequence[Click], action: str | None = None) -> Refused | None:
    """The refusal of the move that comes nearest to being legal. None if no action takes such picks."""
    refusals = []
    for form in asked.decision.forms if asked.decision else ():
        if action in (None, form.name):
            for text in islice(_spellings(asked, form, list(clicks)), _MOST_TRIED):
                try:
                    find_move(asked, text)
                except Refused as refused:
                    refusals.append(refused)
    return max(refusals, key=lambda refused: refused.refusal.nearness, default=None)


def _spellings(now: Snapshot, form: Form, clicks: list[Click]) -> Iterator[str]:
    """The clicks fill the first picks. The others take every value worth trying."""
    ways: list[list[str]] = []
    for _, held in form.picks:
        kind = _KINDS.get(held.kind, "value")
        taken: list[str] = []
        while clicks and clicks[0][0] == kind and (held.depth or not taken):
            taken.append(clicks.pop(0)[1])
        if taken:
            ways.append(["+".join(taken)])
        elif clicks:
            return
        elif held.kind is Kind.ZONE:
            ways.append(list(now.compiled.zone_numbers))
        elif held.kind is Kind.PLAYER:
            ways.append([seat_name(seat) for seat in range(now.compiled.rules.seats)])
        else:
            ways.append(["1" if held.kind is Kind.NUMBER else "none"])
    if not clicks:
        yield from (" ".join([form.name, *words]) for words in product(*ways))
