"""Runs a unit on wasmtime."""

import ctypes
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import wasmtime

from rulesrun.compiler.link import Unit
from rulesrun.compiler.wasm import translate
from rulesrun.engine.runtime import code_cache
from rulesrun.engine.runtime.instances import Instance, deep_recursion
from rulesrun.kernel.abi.intrinsics import Trap

_IMPORTED_BY = os.getpid()
_GUARD_BYTES = 256 * 1024 * 1024  # of address space. A record that lies further in costs a check at each use


class _LeftAtExit:
    """Late in shutdown wasmtime's own module is gone, and freeing one of its objects prints a traceback."""

    def __del__(self: Any, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.close()


class _Engine(_LeftAtExit, wasmtime.Engine): ...


class _Module(_LeftAtExit, wasmtime.Module): ...


class _Store(_LeftAtExit, wasmtime.Store): ...


class NativeCode:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._modules: dict[bool, tuple[wasmtime.Engine, wasmtime.Module]] = {}
        self._module(frugal=False)

    def instance(self) -> Instance:
        try:
            return self._instance(frugal=False)
        except wasmtime.WasmtimeError:
            return self._instance(frugal=True)  # there is a cap on address space

    def _module(self, frugal: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
        if frugal not in self._modules:
            engine = _engine(frugal, os.getpid())
            self._modules[frugal] = engine, _module_of(self._unit, engine, frugal)
        return self._modules[frugal]

    def _instance(self, frugal: bool) -> Instance:
        engine, module = self._module(frugal)
        store = _Store(engine)
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        entries = {name: partial(_run, exports[name], store) for name in self._unit.entries}
        return Instance(ctypes.addressof(exports["memory"].data_ptr(store).contents), store, entries)


def _module_of(unit: Unit, engine: wasmtime.Engine, frugal: bool) -> wasmtime.Module:
    with deep_recursion():
        key = code_cache.key_of(unit, frugal)
    if code := code_cache.fetch(key):
        with suppress(wasmtime.WasmtimeError):
            return _Module.deserialize(engine, code)
    with deep_recursion():
        text = translate(unit)
    module = _Module(engine, text)
    code_cache.store(key, bytes(module.serialize()))
    return module


def _run(function: Any, store: wasmtime.Store) -> None:
    try:
        function(store)
    except wasmtime.Trap as trap:
        kind = RecursionError if trap.trap_code == wasmtime.TrapCode.STACK_OVERFLOW else Trap
        raise kind(trap) from None


@cache
def _engine(frugal: bool, process: int) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.max_wasm_stack = 256 * 1024  # a deeper one can overrun a small thread's own stack
    config.parallel_compilation = process == _IMPORTED_BY  # its threads do not survive a fork
    config.memory_init_cow = False
    config.memory_guard_size = _GUARD_BYTES
    config.macos_use_mach_ports = False  # with them, a forked child panics at its first trap
    if frugal:
        config.parallel_compilation = False
        config.memory_reservation = 64 * 1024 * 1024
        config.memory_guard_size = 64 * 1024
        config.memory_reservation_for_growth = 0
    return _Engine(config)
