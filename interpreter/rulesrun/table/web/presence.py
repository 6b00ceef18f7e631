"""Who is at the table. A page that is open keeps asking for news, so one that falls silent has gone."""

import math
from collections.abc import Callable, Iterator

POLL_SECONDS = 8.0  # the longest that a page is kept waiting for news
GONE_SECONDS = 15.0


class Presence:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._heard: dict[int, float] = {}

    def note(self, seat: int) -> None:
        self._heard[seat] = max(self._clock(), self._heard.get(seat, -math.inf))

    def keep(self, seat: int) -> None:
        """The seat's player shares the room's own device, and so is never missed."""
        self._heard[seat] = math.inf

    def forget(self, seat: int) -> None:
        self._heard.pop(seat, None)

    def has_come(self, seat: int) -> bool:
        return seat in self._heard

    def is_here(self, seat: int) -> bool:
        return seat in self._heard and self._clock() < self._heard[seat] + GONE_SECONDS

    def has_gone(self, seat: int) -> bool:
        return self.has_come(seat) and not self.is_here(seat)

    def deadlines(self) -> Iterator[float]:
        return (heard + GONE_SECONDS for heard in self._heard.values())
