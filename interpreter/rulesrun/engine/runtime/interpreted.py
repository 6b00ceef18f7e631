"""Runs a unit under CPython, for tests and debugging."""

import ctypes
import mmap

from rulesrun.compiler import cpython
from rulesrun.compiler.link import Unit
from rulesrun.engine.runtime.instances import Instance, deep_recursion


class InterpretedCode:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit

    def instance(self) -> Instance:
        unit = self._unit
        memory = (ctypes.c_char * unit.size).from_buffer(mmap.mmap(-1, unit.size))
        address = ctypes.addressof(memory)
        with deep_recursion():
            names = cpython.load(unit, unit.records_at(address))
        return Instance(address, memory, {name: deep_recursion()(names[name]) for name in unit.entries})
