"""What the back ends share: what each gives a machine, and room for the compiler's recursion."""

import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol

_PYTHON_DEPTH = 20_000
_compiling = threading.RLock()


class Instance(NamedTuple):
    address: int  # of its memory, which is zero at first
    owner: object  # the memory lasts as long as this does
    entries: Mapping[str, Callable[[], None]]  # each raises Trap, or RecursionError if the stack is full


class Code(Protocol):
    def instance(self) -> Instance: ...


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Raises Python's recursion limit, so that the compiler can follow the deepest ruleset allowed."""
    with _compiling:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(max(before, _PYTHON_DEPTH))
        try:
            yield
        finally:
            sys.setrecursionlimit(before)
