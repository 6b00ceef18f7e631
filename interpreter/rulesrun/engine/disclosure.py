"""Whether a move let anyone learn something, which is what makes it impossible to take back."""

from collections import Counter

from rulesrun.engine.hearing import records_in
from rulesrun.engine.snapshot import Snapshot
from rulesrun.kernel.abi import codes

_ABOUT_A_CARD = (codes.EVENT_CARD, codes.EVENT_MOVED, codes.EVENT_SHOWN, codes.EVENT_FLIPPED)
_TELLING = (codes.EVENT_TOLD, codes.EVENT_SAID, codes.EVENT_PAUSED, codes.EVENT_DISCLOSED, codes.EVENT_TURNED)


def discloses(before: Snapshot, after: Snapshot) -> bool:
    step, pos = after.steps[-1], before.pos
    events = records_in(step.events)
    unsealed = pos.asking == codes.ASK_SEALED and bool(events) and pos.sealing.bit_count() > 1
    if step.chance or unsealed or any(each.kind in _TELLING for each in events):
        return True
    seen: dict[int, int] = {}
    for event in events:
        if event.kind in _ABOUT_A_CARD:
            seen[event.subject] = seen.get(event.subject, 0) | event.seen
    places = before.compiled.layout.places

    def kind_of(token: int) -> tuple[int, int]:
        """Equal cards of an unordered zone count as one kind: which copy was played is a secret."""
        card = pos.cards[token]
        ordered = card.zone == len(places) or places[card.zone].zone.ordered
        return (-1, token) if ordered else (card.zone, card.face)

    kinds = [kind_of(token) for token in range(before.compiled.layout.card_count)] if seen else []
    for seat in range(before.compiled.rules.seats):
        known = Counter(kind for token, kind in enumerate(kinds) if pos.cards[token].known >> seat & 1)
        if Counter(kinds[token] for token, seats in seen.items() if seats >> seat & 1) - known:
            return True
    return False
