"""Compiles a unit for one of the back ends, and runs its entries."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rulesrun.compiler.link import Unit
from rulesrun.diagnostics import InternalError
from rulesrun.engine.runtime.instances import Code, Instance
from rulesrun.host import IN_BROWSER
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

    def __init__(self, unit: Unit, instance: Instance) -> None:
        self.unit = unit
        address, self._owner, self._entries = instance
        self.records = unit.records_at(address)
        vars(self).update(self.records)
        self._position = address + unit.records["pos"][0] if "pos" in unit.records else 0

    def run(self, entry: str) -> bool:
        """Calls an entry. Gives False if the rules were at fault; `work.fault` then says how."""
        try:
            self._entries[entry]()
        except (Trap, RecursionError) as trap:
            if isinstance(trap, RecursionError):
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
        self._code = _code_of(unit, cpython)

    def machine(self) -> _Machine:
        return self._kind(self.unit, self._code.instance())


def _code_of(unit: Unit, cpython: bool) -> Code:
    if cpython:
        from rulesrun.engine.runtime.interpreted import InterpretedCode

        return InterpretedCode(unit)
    if IN_BROWSER:
        from rulesrun.engine.runtime.browser import BrowserCode

        return BrowserCode(unit)
    from rulesrun.engine.runtime.native import NativeCode

    return NativeCode(unit)
