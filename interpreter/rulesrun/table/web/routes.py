"""Where each legal move would take its cards, so that a card can be put there by hand.

Moves are tried on a sample, so a route shows nothing that the seat does not know.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.decision import Asking
from rulesrun.engine.events import Transfer
from rulesrun.engine.moves.write import Picked, tokens_in
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model.types import NONE, Kind
from rulesrun.table.shared.hidden_offers import is_offer, passing
from rulesrun.table.web.habits import Habits

_MOST_TRIED = 150  # moves. Of a longer list, only what the rules' text says is known
_MOST_SEALED = 20  # the same, where every other seat must choose before a card moves


class Route(NamedTuple):
    source: int | None = None  # the zone that a move with no card to pick takes from
    targets: tuple[int, ...] = ()  # where its cards may go, if the move does not pick that place
    is_gamble: bool = False  # what comes of it depends on a card that the seat cannot see


@lru_cache(maxsize=16)  # a table describes one position several times
def routes_of(asked: Snapshot, seat: int) -> list[Route]:
    """One for each move of `asked.menu`."""
    router = _Router(asked, seat)
    return [router.route(picked, move.text) for picked, move in zip(asked.menu, asked.moves, strict=True)]


class _Router:
    def __init__(self, asked: Snapshot, seat: int) -> None:
        self._seat, self._layout = seat, asked.compiled.layout
        self._sight = asked.sight(1 << seat)
        self._habits = Habits.of(asked.compiled.rules)
        self._is_sealed = asked.asks(Asking.SEALED)
        self._sample: Snapshot | None = None
        if len(asked.menu) <= (_MOST_SEALED if self._is_sealed else _MOST_TRIED):
            with suppress(RulesetError):
                self._sample = asked.sample(seat, 0)
        tried = self._sample.moves if self._sample else []
        self._indexes = {move.text: index for index, move in enumerate(tried)}

    def route(self, picked: Picked, text: str) -> Route:
        picks = [(value, held) for value, (_, held) in zip(picked.picks, picked.form.picks, strict=True)]
        things = [(value, held) for value, held in picks if held.kind in (Kind.CARD, Kind.ZONE)]
        cards = [token for thing in things for token in tokens_in(*thing)]
        is_blind = not all(map(self._sight.knows, cards))
        if cards and len(things) == 1:
            source = self._sight.zone_of(cards[0])
            if is_blind or text not in self._indexes:
                return Route(None, self._stated(picked, source), is_blind)
            return Route(None, self._reached(text, source))
        if not picks and not picked.form.is_pass:
            return self._taking(picked, text, None)
        if len(things) == 1 and not cards and not things[0][1].depth and things[0][0] != NONE:
            pile = things[0][0]
            filling = self._taking(picked, text, pile)
            return filling if filling.source is not None else Route(None, self._reached(text, pile))
        return Route(is_gamble=is_blind)

    def _taking(self, picked: Picked, text: str, pile: int | None) -> Route:
        """For a move that picks no card, the route of the first that it moves, or that it puts on `pile`."""
        action = picked.form.action
        if action is None or self._is_sealed or not self._habits.handling(action):
            return Route()
        first = next((each for each in self._transfers(text) if pile in (None, each.target)), None)
        if first is None or self._layout.places[first.source].owner not in (None, self._seat):
            return Route()
        is_unseen = not all(map(self._sight.knows, self._sight.tokens(first.source)[-1:]))
        if is_unseen and self._habits.judges_cards(action):
            return Route(first.source, self._stated(picked, first.source), is_gamble=True)
        return Route(first.source, (first.target,) if pile is None else ())

    def _reached(self, text: str, source: int) -> tuple[int, ...]:
        first = next((each for each in self._transfers(text) if each.source == source), None)
        return (first.target,) if first and first.target != source else ()

    def _stated(self, picked: Picked, source: int) -> tuple[int, ...]:
        """The zones that the action names outright as somewhere for a card from `source` to go."""
        action, places = picked.form.action, self._layout.places
        if action is None or source == len(places):
            return ()
        zones = self._habits.named_targets(action, places[source].zone)
        targets = (self._layout.place(zone, self._seat if zone.per_player else 0) for zone in zones)
        return tuple(target for target in targets if target != source)

    def _transfers(self, text: str) -> Iterator[Transfer]:
        """The cards that the move carries, once others have passed on it or made their sealed choices."""
        if self._sample is None or text not in self._indexes:
            return
        now, index = self._sample, self._indexes[text]
        with suppress(RulesetError):
            for _ in range(now.compiled.rules.seats):
                now = now.after(index)
                carried = now.steps[-1].transfers(now.compiled)
                yield from (
                    each for each in carried if max(each.source, each.target) < len(self._layout.places)
                )
                decision = now.decision
                if decision is None or decision.is_fresh or decision.kind is Asking.CHOICE:
                    return
                if is_offer(now) and not decision.in_effect:
                    return
                index = passing(now) if is_offer(now) else 0
