"""A piece of long work, as those outside it see it."""

import asyncio
import threading
import time
from collections.abc import Callable

from rulesrun.progress import SHARES

_TELL_SECONDS = 0.1


class Task:
    def __init__(self, tell: Callable[[object], None]) -> None:
        self.tell = tell
        self.given_up = asyncio.Event()  # it was stopped before it had anything to report
        self._stop = threading.Event()
        self._told = 0.0

    def stop(self) -> None:
        """From the event loop. The work ends as it would at Ctrl-C, with a report of what had finished."""
        self._stop.set()
        if not self._told:
            self.given_up.set()

    def progress(self, label: str, done: int, planned: int) -> None:
        """A `Progress`. The work must call it often, since this is where it is stopped."""
        if self._stop.is_set():
            raise KeyboardInterrupt
        if time.monotonic() >= self._told + _TELL_SECONDS:
            self._told = time.monotonic()
            self.tell({"label": label, "done": done, "planned": abs(planned), "isGames": planned != SHARES})
