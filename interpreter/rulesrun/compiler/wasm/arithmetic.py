"""Operators and built-in functions on numbers, with Python's meaning. Constants are folded."""

import ast
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from rulesrun.compiler.wasm.values import (
    FLOAT,
    INT,
    TRUTH,
    Untranslatable,
    Value,
    as_kind,
    common_kind,
    constant,
)

NewLocal = Callable[[str], str]

# Each operator in Python, on whole numbers, and on floats.
_OPERATORS: dict[type, tuple[Callable[[Any, Any], Any], str, str]] = {
    ast.Add: (operator.add, "add", "add"),
    ast.Sub: (operator.sub, "sub", "sub"),
    ast.Mult: (operator.mul, "mul", "mul"),
    ast.Div: (operator.truediv, "", "div"),
    ast.FloorDiv: (operator.floordiv, "div_s", ""),
    ast.Mod: (operator.mod, "rem_s", ""),
    ast.BitAnd: (operator.and_, "and", ""),
    ast.BitOr: (operator.or_, "or", ""),
    ast.BitXor: (operator.xor, "xor", ""),
    ast.LShift: (operator.lshift, "shl", ""),
    ast.RShift: (operator.rshift, "shr_s", ""),
    ast.Eq: (operator.eq, "eq", "eq"),
    ast.NotEq: (operator.ne, "ne", "ne"),
    ast.Lt: (operator.lt, "lt_s", "lt"),
    ast.LtE: (operator.le, "le_s", "le"),
    ast.Gt: (operator.gt, "gt_s", "gt"),
    ast.GtE: (operator.ge, "ge_s", "ge"),
}


def binary(op: ast.operator | ast.cmpop, left: Value, right: Value, new_local: NewLocal) -> Value:
    if type(op) not in _OPERATORS:
        raise Untranslatable(f"there is no operator {type(op).__name__}")
    fold, on_ints, on_floats = _OPERATORS[type(op)]
    divides = isinstance(op, (ast.FloorDiv, ast.Mod, ast.Div))
    if left.constant is not None and right.constant is not None and not (divides and right.constant == 0):
        return constant(fold(left.constant, right.constant))
    kind = FLOAT if isinstance(op, ast.Div) else common_kind(left, right)
    if kind == INT and (simpler := _simpler(op, left, right)):
        return simpler
    name = on_floats if kind == FLOAT else on_ints
    if not name:
        raise Untranslatable(f"{type(op).__name__} takes whole numbers")
    if divides and kind == INT:
        return _floored(isinstance(op, ast.Mod), left, right, new_local)
    result = TRUTH if isinstance(op, ast.cmpop) else kind
    return Value(f"({kind}.{name} {as_kind(left, kind)} {as_kind(right, kind)})", result)


def _simpler(op: ast.operator | ast.cmpop, left: Value, right: Value) -> Value | None:
    """Keeps truths as truths, which Cranelift would widen and test again."""
    if left.kind == right.kind == TRUTH and isinstance(op, ast.BitAnd | ast.BitOr):
        return Value(f"(i32.{_OPERATORS[type(op)][1]} {left.code} {right.code})", TRUTH)
    for truth, other in ((left, right), (right, left)):
        if truth.kind == TRUTH and (type(op), other.constant) in ((ast.BitAnd, 1), (ast.NotEq, 0)):
            return truth
    return None


def _floored(remainder: bool, left: Value, right: Value, new_local: NewLocal) -> Value:
    """Divides, or takes the remainder, rounding down as Python does. WebAssembly rounds toward zero."""
    top, by = as_kind(left, INT), right.constant
    if by is not None and by > 0 and by.bit_count() == 1:
        if remainder:
            return Value(f"(i64.and {top} (i64.const {by - 1}))", INT)
        return Value(f"(i64.shr_s {top} (i64.const {by.bit_length() - 1}))", INT)
    a, b, r = new_local(INT), new_local(INT), new_local(INT)
    setup = f"(local.set {a} {top}) (local.set {b} {as_kind(right, INT)})"
    setup += f" (local.set {r} (i64.rem_s (local.get {a}) (local.get {b})))"
    signs_differ = f"(i64.lt_s (i64.xor (local.get {r}) (local.get {b})) (i64.const 0))"
    is_off = f"(i32.and (i64.ne (local.get {r}) (i64.const 0)) {signs_differ})"
    if remainder:
        result = f"(i64.add (local.get {r}) (select (local.get {b}) (i64.const 0) {is_off}))"
    else:
        result = f"(i64.sub (i64.div_s (local.get {a}) (local.get {b})) (i64.extend_i32_u {is_off}))"
    return Value(f"(block (result i64) {setup} {result})", INT)


def unary(op: ast.unaryop, value: Value, new_local: NewLocal) -> Value:
    if isinstance(op, ast.Not):
        if value.constant is not None:
            return constant(not value.constant)
        return Value(f"(i32.eqz {as_kind(value, TRUTH)})", TRUTH)
    if isinstance(op, ast.Invert):
        return binary(ast.BitXor(), value, constant(-1), new_local)
    return binary(ast.Sub(), constant(0), value, new_local) if isinstance(op, ast.USub) else value


# Each function in Python, its argument's kind, its result's kind and its instruction.
_FUNCTIONS: dict[str, tuple[Callable[[Any], Any], str, str, str]] = {
    "int": (int, FLOAT, INT, "i64.trunc_f64_s"),
    "float": (float, INT, FLOAT, "f64.convert_i64_s"),
    "square_root": (math.sqrt, FLOAT, FLOAT, "f64.sqrt"),
    "bit_count": (int.bit_count, INT, INT, "i64.popcnt"),
    "lowest_bit": (lambda bits: (bits & -bits).bit_length() - 1, INT, INT, "i64.ctz"),
}


def built_in(name: str, args: Sequence[Value], new_local: NewLocal) -> Value:
    if name == "abs" and len(args) == 1:
        held = new_local(kind := common_kind(args[0], args[0]))
        negated = unary(ast.USub(), Value(f"(local.get {held})", kind), new_local)
        return built_in(
            "max", [Value(f"(local.tee {held} {as_kind(args[0], kind)})", kind), negated], new_local
        )
    if name in ("min", "max") and len(args) == 2:
        left, right = args
        if left.constant is not None and right.constant is not None:
            return constant((min if name == "min" else max)(left.constant, right.constant))
        kind = common_kind(left, right)
        a, b = new_local(kind), new_local(kind)
        comparison = ("le" if name == "min" else "ge") + "_s" * (kind == INT)
        test = f"({kind}.{comparison} (local.get {a}) (local.get {b}))"
        return Value(
            f"(select (local.tee {a} {as_kind(left, kind)}) (local.tee {b} {as_kind(right, kind)}) {test})",
            kind,
        )
    if name not in _FUNCTIONS or len(args) != 1:
        raise Untranslatable(f"there is no function '{name}' of {len(args)} arguments")
    fold, takes, gives, instruction = _FUNCTIONS[name]
    if args[0].constant is not None:
        return constant(fold(args[0].constant))
    if name in ("int", "float") and (args[0].kind == FLOAT) == (gives == FLOAT):
        return Value(as_kind(args[0], gives), gives)
    return Value(f"({instruction} {as_kind(args[0], takes)})", gives)
