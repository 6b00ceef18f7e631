"""What an expression is, once translated: a number on the stack, or a place in memory."""

import ctypes
from dataclasses import dataclass
from typing import Any, NamedTuple

INT, FLOAT, TRUTH, VOID = "i64", "f64", "i32", ""
BASE = "(global.get $base)"  # where a hosted module's memory starts

# How each kind of field is loaded and stored.
ACCESS: dict[Any, tuple[str, str]] = {
    ctypes.c_uint8: ("i64.load8_u", "i64.store8"),
    ctypes.c_int16: ("i64.load16_s", "i64.store16"),
    ctypes.c_uint16: ("i64.load16_u", "i64.store16"),
    ctypes.c_int32: ("i64.load32_s", "i64.store32"),
    ctypes.c_uint32: ("i64.load32_u", "i64.store32"),
    ctypes.c_int64: ("i64.load", "i64.store"),
    ctypes.c_double: ("f64.load", "f64.store"),
}


class Untranslatable(Exception):
    """The code is not kernel Python. Whoever catches this knows the line."""


class Value(NamedTuple):
    code: str
    kind: str
    constant: Any = None

    @property
    def is_plain(self) -> bool:
        """Whether the code is cheap to repeat and changes nothing."""
        return self.constant is not None or self.code.startswith("(local.get")


class Location(NamedTuple):
    """A record, an array or a field, at `offset` from the address that `base` computes, if any."""

    base: str | None
    offset: int
    layout: Any

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same place at every use."""
        return self.base in (None, BASE)

    @property
    def address(self) -> str:
        if self.base is None:
            return f"(i32.const {self.offset})"
        return f"(i32.add {self.base} (i32.const {self.offset}))" if self.offset else self.base

    @property
    def operand(self) -> str:
        return f"offset={self.offset} {self.base or '(i32.const 0)'}"

    def load(self) -> Value:
        return Value(
            f"({ACCESS[self.layout][0]} {self.operand})", FLOAT if self.layout is ctypes.c_double else INT
        )

    def store(self, value: Value) -> str:
        stored = as_kind(value, FLOAT if self.layout is ctypes.c_double else INT)
        return f"({ACCESS[self.layout][1]} {self.operand} {stored})"


@dataclass(frozen=True)
class ConstantTable:
    """A module's constant tuple of whole numbers."""

    values: tuple[int, ...]


Operand = Value | Location | ConstantTable


class Jump(NamedTuple):
    """Where to go if a test has this truth."""

    label: str
    truth: bool

    def on(self, test: Value) -> str | bool:
        if test.constant is not None:
            return bool(test.constant)
        truth = as_kind(test, TRUTH)
        return f"(br_if {self.label} {truth if self.truth else f'(i32.eqz {truth})'})"

    def surely(self, code: str | bool) -> str:
        """The code of a test, also where its truth is a constant."""
        return code if isinstance(code, str) else f"(br {self.label})" * (code == self.truth)


def constant(number: float) -> Value:
    if isinstance(number, float):
        return Value(f"(f64.const {number.hex()})", FLOAT, number)
    if not -(2**63) <= number < 2**63:
        raise Untranslatable(f"{number} does not fit in 64 bits")
    return Value(f"(i64.const {int(number)})", INT, int(number))


def as_kind(value: Value, kind: str) -> str:
    if value.kind == kind:
        return value.code
    if value.kind == VOID:
        raise Untranslatable("this has no value")
    if kind == TRUTH:
        if value.constant is not None:
            return f"(i32.const {int(bool(value.constant))})"
        return f"({value.kind}.ne {value.code} ({value.kind}.const 0))"
    if kind == FLOAT:
        return f"(f64.convert_i64_s {as_kind(value, INT)})"
    if value.kind == FLOAT:
        raise Untranslatable("a float is used as a whole number")
    return f"(i64.extend_i32_u {value.code})"


def common_kind(left: Value, right: Value) -> str:
    return FLOAT if FLOAT in (left.kind, right.kind) else INT
