"""Runs a unit on the browser's own WebAssembly, inside Pyodide's memory, where ctypes can see its records."""

import weakref
from collections.abc import Callable
from functools import partial

import worker  # `portable/static/worker.js` supplies it
from pyodide.ffi import to_js

from rulesrun.compiler.link import Unit
from rulesrun.compiler.wasm import translate_hosted
from rulesrun.compiler.wasm.binary import assemble
from rulesrun.engine.runtime.instances import Instance, deep_recursion
from rulesrun.kernel.abi.intrinsics import Trap

_STOPS = {"trap": Trap, "stack": RecursionError}


class BrowserCode:
    def __init__(self, unit: Unit) -> None:
        with deep_recursion():
            text, self._tables = translate_hosted(unit)
        self._unit, self._module = unit, worker.compile(to_js(assemble(text)))

    def instance(self) -> Instance:
        made = worker.instantiate(self._module, self._unit.size, to_js(self._tables))
        if made is None:
            raise MemoryError
        run = partial(_run, made.run)
        weakref.finalize(run, made.free)
        return Instance(made.base, run, {name: partial(run, name) for name in self._unit.entries})


def _run(run: Callable[[str], str], entry: str) -> None:
    if stop := run(entry):
        raise _STOPS[stop]
