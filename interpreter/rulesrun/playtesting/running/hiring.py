"""Chooses who plays a request's games: this thread, a pool of threads, or a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from rulesrun.diagnostics import UsageError
from rulesrun.host import IN_BROWSER, cores
from rulesrun.playtesting.plan import Request
from rulesrun.playtesting.running.workers import Threads, Workers


@contextmanager
def hired(request: Request, in_this_thread: bool = False) -> Iterator[Workers]:
    workers: Workers
    if request.scheduler is not None:
        if in_this_thread:
            raise UsageError(
                "a bot that is a Python object plays in this process, so it cannot use a scheduler"
            )
        from rulesrun.playtesting.running.cluster import Cluster

        workers = Cluster(request.scheduler)
    else:
        workers = Workers() if in_this_thread or IN_BROWSER else Threads(request.jobs or cores())
    try:
        yield workers
    finally:
        workers.close()
