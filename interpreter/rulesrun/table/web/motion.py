"""What the last move did with cards, so that a page can show it happening. All of it is public."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rulesrun.engine.events import Acted, Moved, Transfer
from rulesrun.engine.narration import Line
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.table.shared.hidden_offers import is_pass


def flights(history: Sequence[Snapshot], flown: int = 0) -> list[tuple[str, str, int]]:
    """How many cards went from each zone to each other one, but for the first `flown`."""
    places = history[-1].compiled.layout.places
    routes = Counter((each.source, each.target) for each in carried(history)[flown:])
    return [(places[start].name, places[end].name, count) for (start, end), count in sorted(routes.items())]


def swept(history: Sequence[Snapshot]) -> dict[str, Any] | None:
    """A shared pile that was added to and then cleared away, as a trick is, before anyone could look."""
    now, moved = history[-1], carried(history)
    places, sight = now.compiled.layout.places, now.sight(now.compiled.layout.everyone)
    for zone in dict.fromkeys(each.target for each in moved):
        place = places[zone]
        if place.owner is None and place.zone.seen_by == "everyone" and not sight.tokens(zone):
            last = max(at for at, each in enumerate(moved) if each.target == zone)
            cleared = [each for each in moved[last + 1 :] if each.source == zone]
            if cleared:
                names = [each.card for each in cleared]
                return {"zone": place.name, "to": places[cleared[0].target].name, "cards": names}
    return None


def carried(history: Sequence[Snapshot]) -> list[Transfer]:
    """The cards moved by the last move, whose effects may be spread over the passes that follow it."""
    start = len(history) - 1
    while start and is_pass(history[start - 1], history[start]):
        start -= 1
    zones = len(history[-1].compiled.layout.places)
    return [
        each
        for now in history[start:]
        for each in now.steps[-1].transfers(now.compiled)
        if max(each.source, each.target) < zones
    ]


def start_of_deal(compiled: Compiled, log: Sequence[Line]) -> int:
    """The line of the log at which several players were last dealt cards. Moves before it are stale."""
    owners = {place.name: place.owner for place in compiled.layout.places}
    dealt: set[int | None] = set()
    for number in reversed(range(len(log))):
        event = log[number].event
        if isinstance(event, Acted):
            dealt.clear()
        elif isinstance(event, Moved) and event.owner is None:
            dealt.add(owners.get(event.target.word))
            if len(dealt - {None}) > 1:
                return number
    return 0
