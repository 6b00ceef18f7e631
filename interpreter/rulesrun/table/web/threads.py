"""Slow work, off the event loop."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from typing import Any, TypeVar

from rulesrun.host import IN_BROWSER

_Result = TypeVar("_Result")
_BREATH_SECONDS = 0.02  # with no threads, what has just happened goes to the page before the work begins

_jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
_idle = threading.Semaphore(0)


async def in_thread(work: Callable[..., _Result], *arguments: Any) -> _Result:
    """As `asyncio.to_thread`, but a long search does not keep the process from ending.

    Threads are used again, since each has machines of its own.
    """
    if IN_BROWSER:
        await asyncio.sleep(_BREATH_SECONDS)
        return work(*arguments)
    done: Future[_Result] = Future()

    def job() -> None:
        if done.set_running_or_notify_cancel():
            try:
                done.set_result(work(*arguments))
            except Exception as error:
                done.set_exception(error)

    if not _idle.acquire(blocking=False):
        threading.Thread(target=_serve, daemon=True).start()
    _jobs.put(job)
    return await asyncio.wrap_future(done)


def _serve() -> None:
    while True:
        _jobs.get()()
        _idle.release()
