"""A table on one device, with no server: one person against bots, or several who pass it round."""

from __future__ import annotations

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from rulesrun.table.shared.match import Match
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.device import Device
from rulesrun.table.web.flow import USUAL_PACE, Tempo
from rulesrun.table.web.gallery import Gallery
from rulesrun.table.web.presence import POLL_SECONDS
from rulesrun.table.web.requests import act, read
from rulesrun.table.web.room import Room
from rulesrun.table.web.threads import in_thread

_TICKETS = 10**9  # between two seats' numbers, so that nothing meant for one seat is taken for another


class LocalTable:
    """Make it inside a running event loop, and close it when it is done with."""

    def __init__(
        self,
        match: Match,
        pace: float = USUAL_PACE,
        game: str | None = None,
        report: Callable[[str], None] = print,
        gallery: Gallery | None = None,
    ) -> None:
        # Nobody is hurried. With company, a window waits for all who could respond, as that tells nothing.
        countdown = math.inf if len(match.people) > 1 else 0
        self.room = Room(match, Tempo(pace, countdown, time.monotonic), report, game=game, gallery=gallery)
        self.room.after_fault = "That is a fault for the designer to mend."
        for number, feed in enumerate(self.room.feeds.values()):
            feed.ticket += number * _TICKETS
        for seat in match.people:
            self.room.presence.keep(seat)
            match.stopwatch.ask(seat)
        self._device = Device(self.room)
        self._version, self._seen = time.time_ns() // 1_000_000, object()
        self._running = asyncio.ensure_future(self.room.run())
        self.room.tick()

    @property
    def match(self) -> Match:
        return self.room.match

    def close(self) -> None:
        self.room.close()
        self._running.cancel()

    async def answer(self, path: str, message: object | None) -> tuple[int, object]:
        """A status and a JSON value, as a server would give the page. Only a POST has a `message`."""
        what, _, query = path.partition("?")
        try:
            if message is None:
                body = await self._read(what, dict(parse_qsl(query, keep_blank_values=True)))
            else:
                body = await self._act(what, message)
        except Declined as declined:
            return declined.status, declined.answer
        return (204, None) if body is None else (200, body)

    async def _read(self, what: str, query: dict[str, str]) -> dict[str, Any] | None:
        match what:
            case "state":
                return await self._next_state(query.get("after"), 0 if "now" in query else POLL_SECONDS)
            case "rules":
                return {"html": await in_thread(self.room.gallery.rulebook)}
            case "art":
                picture = await in_thread(self.room.gallery.picture, query.get("name", ""))
                return {"address": picture and picture.address}
        return await read(self.room, self._device.holder, what, query)

    async def _act(self, what: str, message: object) -> dict[str, Any]:
        room, seat = self.room, self._device.holder
        if what == "device":
            self._device.hand(message)
            room.tick()
            return {}
        if what == "go" and (clock := room.flow.clock_fields()) and clock["kind"] == "hold":
            for other in set(self.match.people) - {seat}:  # they have all seen the one screen
                room.go_on(other, room.feeds[other].ticket)
        answer = await act(room, room.in_charge if what == "restart" else seat, what, message)
        if what == "restart":
            self._device = Device(room)
            room.tick()
        return answer

    async def _next_state(self, known: str | None, seconds: float) -> dict[str, Any] | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not self.room.closed and known == str(self._refreshed()):
                    await self.room.changed()
        if known == str(self._refreshed()):
            return None
        holder = self._device.holder
        own = {"version": self._version, "device": self._device.fields(), "host": holder is not None}
        return self.room.state(holder) | own

    def _refreshed(self) -> int:
        """The number of what the page should show now."""
        self._device.follow_play()
        holder = self._device.holder
        seen = holder, self.room.feeds[holder].version, self._device.fields()
        if seen != self._seen:
            self._version, self._seen = self._version + 1, seen
        return self._version
