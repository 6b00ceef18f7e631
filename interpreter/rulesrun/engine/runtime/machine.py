"""Compiles a unit and runs its entries, on wasmtime or, for tests and debugging, under CPython."""

from __future__ import annotations

import ctypes
import mmap
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import wasmtime

from rulesrun.compiler.link import Unit
from rulesrun.compiler.wasm import translate
from rulesrun.diagnostics import InternalError
from rulesrun.engine.runtime import code_cache
from rulesrun.kernel.abi import codes
from rulesrun.kernel.abi.intrinsics import Trap

if TYPE_CHECKING:
    from rulesrun.kernel.abi.position import Position
    from rulesrun.kernel.rules.counters import Counts, Ledger
    from rulesrun.kernel.rules.moves import Menu
    from rulesrun.kernel.runtime.chance import Tape
    from rulesrun.kernel.runtime.event_log import Log
    from rulesrun.kernel.runtime.faults import Work
    from rulesrun.kernel.runtime.lists import Scratch

_IMPORTED_BY = os.getpid()
_GUARD_BYTES = 256 * 1024 * 1024  # of address space. A record that lies further in costs a check at each use
_PYTHON_DEPTH = 20_000
_compiling = threading.RLock()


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


class _LeftAtExit:
    """Late in shutdown wasmtime's own module is gone, and freeing one of its objects prints a traceback."""

    def __del__(self: Any, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():
            self.close()


class _Engine(_LeftAtExit, wasmtime.Engine): ...


class _Module(_LeftAtExit, wasmtime.Module): ...


class _Store(_LeftAtExit, wasmtime.Store): ...


class Machine:
    """One instance of a unit, with memory of its own. Use it from one thread at a time.

    Each record of the unit is an attribute, as in `machine.pos`. These are views into the instance's
    memory and must not outlive the machine: hand out copies. These are the records of every build;
    `records.py` has a subclass with the rest of each build's.
    """

    pos: Position
    work: Work
    scratch: Scratch
    menu: Menu
    tape: Tape
    log: Log
    counts: Counts
    ledger: Ledger

    def __init__(self, unit: Unit, address: int, owner: object) -> None:
        self.unit = unit
        self._owner = owner
        self._entries: dict[str, Callable[[], None]] = {}
        self.records = {name: kind.from_address(address + at) for name, (at, kind) in unit.records.items()}
        vars(self).update(self.records)
        self._position = address + unit.records["pos"][0] if "pos" in unit.records else 0

    def run(self, entry: str) -> bool:
        """Calls an entry. Gives False if the rules were at fault; `work.fault` then says how."""
        try:
            self._entries[entry]()
        except (wasmtime.Trap, Trap, RecursionError) as trap:
            overflowed = getattr(trap, "trap_code", None) == wasmtime.TrapCode.STACK_OVERFLOW
            if overflowed or isinstance(trap, RecursionError):
                self.work.fault = self.work.site * codes.FAULTS + codes.FAULT_TOO_DEEP
            elif not self.work.fault:
                raise InternalError(f"the kernel stopped with no cause: {trap}") from trap
            return False
        return True

    def save(self) -> bytes:
        """A copy of the position, without its unused frames."""
        names = self.unit.names
        return ctypes.string_at(self._position, names["FIXED_BYTES"] + self.pos.depth * names["FRAME_BYTES"])

    def load(self, position: bytes) -> None:
        ctypes.memmove(self._position, position, len(position))

    def unpacked(self, value: int, depth: int, kind: type = tuple) -> Any:
        """A value of the kernel's, with its lists copied out of scratch space as `kind`."""
        if not depth:
            return value
        cells = self.scratch.cells
        items = cells[value + 1 : value + 1 + cells[value]]
        return kind(self.unpacked(item, depth - 1, kind) for item in items)


_Machine = TypeVar("_Machine", bound=Machine)


class Executable(Generic[_Machine]):
    """A compiled unit, from which any thread can make machines of the class `kind`."""

    def __init__(self, unit: Unit, kind: type[_Machine], cpython: bool = False) -> None:
        self.unit = unit
        self._kind = kind
        self._cpython = cpython
        self._modules: dict[bool, tuple[wasmtime.Engine, wasmtime.Module]] = {}
        if not cpython:
            self._module(frugal=False)

    def machine(self) -> _Machine:
        if self._cpython:
            return self._python_machine()
        try:
            return self._wasm_machine(frugal=False)
        except wasmtime.WasmtimeError:
            return self._wasm_machine(frugal=True)  # there is a cap on address space

    def _module(self, frugal: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
        if frugal not in self._modules:
            engine = _engine(frugal, os.getpid())
            self._modules[frugal] = engine, _module_of(self.unit, engine, frugal)
        return self._modules[frugal]

    def _wasm_machine(self, frugal: bool) -> _Machine:
        engine, module = self._module(frugal)
        store = _Store(engine)
        exports: Any = wasmtime.Instance(store, module, []).exports(store)
        machine = self._kind(self.unit, ctypes.addressof(exports["memory"].data_ptr(store).contents), store)
        for name in self.unit.entries:
            machine._entries[name] = _bound(exports[name], store)
        return machine

    def _python_machine(self) -> _Machine:
        from rulesrun.compiler import cpython

        memory = (ctypes.c_char * self.unit.size).from_buffer(mmap.mmap(-1, self.unit.size))
        machine = self._kind(self.unit, ctypes.addressof(memory), memory)
        with deep_recursion():
            names = cpython.load(self.unit, machine.records)
        for name in self.unit.entries:
            machine._entries[name] = deep_recursion()(names[name])
        return machine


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


def _bound(function: Any, store: wasmtime.Store) -> Callable[[], None]:
    def run() -> None:
        function(store)

    return run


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


def cores() -> int:
    """How many this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
