"""What one seat, or all the spectators, have been sent."""

import asyncio
from contextlib import suppress
from typing import Any

from rulesrun.table.shared.hidden_offers import Shown


class Feed:
    """Its numbers count only this viewer's own updates, so they show nothing of what others are asked."""

    def __init__(self, first: int, shown: Shown) -> None:
        self.shown = shown
        self.version = first
        # Names the decision that the seat is looking at. Another's sealed choice does not change it.
        self.ticket = first
        self.spent = False  # a move has been accepted, or is waiting, on this ticket
        self.state: dict[str, Any] = {}
        self._decision: object = None
        self._changed = asyncio.Event()

    def update(self, shown: Shown, state: dict[str, Any], decision: object) -> None:
        self.shown = shown
        if state == self.state and decision == self._decision:
            return
        if decision != self._decision:
            self.ticket, self.spent = self.ticket + 1, False
        self.state, self._decision = state, decision
        self.version += 1
        self.wake()

    def wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._changed.wait(), seconds)
