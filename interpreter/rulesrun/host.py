"""Where this Python runs: in a process of its own, or on Pyodide in a browser's worker."""

import os
import sys

# A browser has no threads, sockets or lasting files, and only the packages that `portable` brings.
IN_BROWSER = sys.platform == "emscripten"


def cores() -> int:
    """How many this process may use."""
    if IN_BROWSER:
        return 1
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
