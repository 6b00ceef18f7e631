"""When an open file is linted: after a pause in typing, and never for a text that has since changed."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from rulesrun import editing
from rulesrun.editing import Draft, Problem

PAUSE = 0.2  # seconds without a change before the quick lint
IDLE = 0.8  # and further seconds before the full one


class Checker:
    """Each kind of lint has a thread, so that neither a request nor a quick lint waits for a full one."""

    def __init__(self, report: Callable[[str, Draft, list[Problem]], None]) -> None:
        self.last_good: dict[str, str] = {}  # by URI
        self._report = report
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._quick, self._full = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def check(self, uri: str, draft: Draft) -> None:
        self.drop(uri)
        self._tasks[uri] = asyncio.create_task(self._lint(uri, draft))

    def drop(self, uri: str) -> None:
        """A lint that has not started never does, and one that has is not reported."""
        if task := self._tasks.pop(uri, None):
            task.cancel()

    async def _lint(self, uri: str, draft: Draft) -> None:
        run = asyncio.get_running_loop().run_in_executor
        await asyncio.sleep(PAUSE)
        found = await run(self._quick, partial(editing.problems, draft, quick=True))
        if await run(self._quick, editing.is_readable, draft):
            self.last_good[uri] = draft.text
        self._report(uri, draft, found)
        await asyncio.sleep(IDLE)
        self._report(uri, draft, await run(self._full, editing.problems, draft))
