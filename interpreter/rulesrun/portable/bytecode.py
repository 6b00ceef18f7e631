"""Runs on Pyodide, whose Python alone can make its bytecode. A start from that takes half the time."""

import asyncio
import importlib.util
import marshal
import sys
from importlib import import_module

from rulesrun.portable.archives import unzipped, zipped

_UNCHECKED = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)  # a header that is not compared with any source
_READ_AS_SOURCE = "rulesrun/kernel/"  # by the linker
_NEEDS_DOCSTRINGS = ("numpy/", "networkx/")


async def compiled(archive: bytes, root: str, modules: list[str]) -> bytes:
    """The archive that is imported from `root`, with bytecode for all that `modules` and this run import.

    The rest stays as source, as a rare path may want it.
    """
    for name in modules:
        import_module(name)
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    files = unzipped(archive)
    for name in [name for name in files if name.endswith(".py") and f"{root}/{name}" in used]:
        level = 0 if name.startswith(_NEEDS_DOCSTRINGS) else 2  # without them an export is a megabyte smaller
        code = compile(files[name], f"{root}/{name}", "exec", dont_inherit=True, optimize=level)
        content = _UNCHECKED + marshal.dumps(code)
        if name.startswith(_READ_AS_SOURCE):
            files[importlib.util.cache_from_source(name)] = content
        else:
            files[f"{name}c"] = content
            del files[name]
        await asyncio.sleep(0)  # a game may be going on
    return zipped(files)
