"""The expressions of one function body."""

import ast
import ctypes
from abc import ABC, abstractmethod
from typing import Any

from rulesrun.compiler.link import Unit
from rulesrun.compiler.wasm.arithmetic import binary, built_in, unary
from rulesrun.compiler.wasm.rows import is_row_intrinsic, row_intrinsic
from rulesrun.compiler.wasm.values import (
    ACCESS,
    INT,
    TRUTH,
    VOID,
    ConstantTable,
    Jump,
    Location,
    Operand,
    Untranslatable,
    Value,
    as_kind,
    common_kind,
    constant,
)

_LANES: dict[Any, str] = {ctypes.c_uint8: "i8x16", ctypes.c_uint16: "i16x8"}
_CLEARED_BY_STORES = 256  # bytes; `memory.fill` is a call into the runtime


class Expressions(ABC):
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.bound: dict[str, Operand] = {}

    @abstractmethod
    def new_local(self, kind: str) -> str: ...

    @abstractmethod
    def place_of_table(self, table: ConstantTable) -> Location: ...

    @abstractmethod
    def new_label(self) -> str: ...

    @abstractmethod
    def call(self, name: str, args: list[Operand], jump: Jump | None = None) -> Operand:
        """Given a jump, it may make that in place of giving a value, and its result is then VOID."""

    def value(self, node: ast.expr) -> Value:
        return self.as_value(self.thing(node))

    def as_value(self, thing: Operand) -> Value:
        if type(thing) is Value:
            return thing
        raise Untranslatable("a record or an array is used as a number")

    def place(self, node: ast.expr) -> Location:
        thing = self.thing(node)
        if type(thing) is Location:
            return thing
        raise Untranslatable("this is no record or array")

    def thing(self, node: ast.expr) -> Operand:
        match node:
            case ast.Name():
                return self.bound.get(node.id) or self._global(node.id)
            case ast.Constant(value=int() | float() as number):
                return constant(number)
            case ast.Attribute() | ast.Subscript():
                part = self.part(node)
                return part.load() if type(part) is Location and part.layout in ACCESS else part
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._call(name, node.args)
            case ast.BinOp():
                return binary(node.op, self.value(node.left), self.value(node.right), self.new_local)
            case ast.Compare(ops=[op], comparators=[right]):
                return binary(op, self.value(node.left), self.value(right), self.new_local)
            case ast.UnaryOp():
                operand = self.test(node.operand) if type(node.op) is ast.Not else self.value(node.operand)
                return unary(node.op, operand, self.new_local)
            case ast.BoolOp():
                return self._logic(type(node.op) is ast.And, node.values, as_test=False)
            case ast.IfExp():
                return self._conditional(node)
        raise Untranslatable(f"'{ast.unparse(node)}' is not kernel Python")

    def test(self, node: ast.expr) -> Value:
        """An expression of which only the truth matters."""
        if type(node) is ast.BoolOp:
            return self._logic(type(node.op) is ast.And, node.values, as_test=True)
        return self.value(node)

    def jump(self, node: ast.expr, jump: Jump) -> str | bool:
        """Code that jumps or goes on, with no truth held in between; or the truth, if it is a constant."""
        match node:
            case ast.UnaryOp(op=ast.Not()):
                code = self.jump(node.operand, Jump(jump.label, not jump.truth))
                return code if isinstance(code, str) else not code
            case ast.BoolOp():
                return self._jumps(node.values, jump, settling=type(node.op) is ast.Or)
            case ast.Call(func=ast.Name(id=name), keywords=[]) if name in self.unit.functions:
                value = self.as_value(self.call(name, [self.thing(arg) for arg in node.args], jump))
                return value.code if value.kind == VOID else jump.on(value)
        return jump.on(self.value(node))

    def _jumps(self, operands: list[ast.expr], jump: Jump, settling: bool) -> str | bool:
        """For an `and` or an `or`, which the first operand whose truth is `settling` settles."""
        early = jump if jump.truth == settling else Jump(self.new_label(), settling)
        parts = []
        for operand in operands:
            code = self.jump(operand, jump if operand is operands[-1] else early)
            if isinstance(code, str):
                parts.append(code)
            elif code == settling or operand is operands[-1]:
                if not parts:
                    return code
                parts.append(jump.surely(code))
                break
        return " ".join(parts) if early is jump else f"(block {early.label} {' '.join(parts)})"

    def part(self, node: ast.Attribute | ast.Subscript) -> Location | Value:
        """A field or an element. It is a Value only for a constant index into a table."""
        if isinstance(node, ast.Attribute):
            record = self.place(node.value)
            layout = next(
                (kind for name, kind in getattr(record.layout, "_fields_", ()) if name == node.attr), None
            )
            if layout is None:
                raise Untranslatable(f"there is no field '{node.attr}'")
            return Location(record.base, record.offset + getattr(record.layout, node.attr).offset, layout)
        array, index = self.thing(node.value), self.value(node.slice)
        if isinstance(array, ConstantTable):
            if index.constant is not None and 0 <= index.constant < len(array.values):
                return constant(array.values[index.constant])
            if index.is_plain and len(set(array.values)) == 1:
                return constant(array.values[0])
            array = self.place_of_table(array)
        if not isinstance(array, Location) or not issubclass(array.layout, ctypes.Array):
            raise Untranslatable("this is no array")
        item: Any = array.layout._type_
        size = ctypes.sizeof(item)
        if index.constant is not None and 0 <= index.constant < array.layout._length_:
            return Location(array.base, array.offset + index.constant * size, item)
        step = f"(i32.wrap_i64 {as_kind(index, INT)})"
        step = step if size == 1 else f"(i32.mul {step} (i32.const {size}))"
        return Location(step if array.base is None else f"(i32.add {array.base} {step})", array.offset, item)

    def _global(self, name: str) -> Operand:
        if name in self.unit.records:
            return Location(self.unit.base, *self.unit.records[name])
        found = self.unit.names.get(name)
        if isinstance(found, (int, float)):
            return constant(found)
        if isinstance(found, tuple):
            return ConstantTable(found)
        raise Untranslatable(f"'{name}' is no local, constant or record")

    def _logic(self, is_and: bool, operands: list[ast.expr], as_test: bool) -> Value:
        values: list[Value] = []
        for operand in operands:
            value = self.test(operand) if as_test else self.value(operand)
            settles = value.constant is not None and bool(value.constant) != is_and
            if value.constant is None or settles or (operand is operands[-1] and not (as_test and values)):
                values.append(value)
            if settles:
                break
        result = values.pop()
        for value in reversed(values):
            kind = TRUTH if as_test or value.kind == result.kind == TRUTH else INT
            rest = as_kind(result, kind)
            if kind == TRUTH:
                test, early = as_kind(value, TRUTH), f"(i32.const {int(not is_and)})"
            else:
                held = self.new_local(INT)
                test = f"(i64.ne (local.tee {held} {as_kind(value, INT)}) (i64.const 0))"
                early = f"(local.get {held})"
            then, otherwise = (rest, early) if is_and else (early, rest)
            result = Value(f"(if (result {kind}) {test} (then {then}) (else {otherwise}))", kind)
        return result

    def _conditional(self, node: ast.IfExp) -> Operand:
        failed, done = self.new_label(), self.new_label()
        is_selected = {type(node.body), type(node.orelse)} <= {ast.Name, ast.Constant}
        test = self.test(node.test) if is_selected else self.jump(node.test, Jump(failed, False))
        known = test.constant if isinstance(test, Value) else None if isinstance(test, str) else test
        if known is not None:
            return self.thing(node.body if known else node.orelse)
        then, otherwise = self.value(node.body), self.value(node.orelse)
        kind = common_kind(then, otherwise)
        first, second = as_kind(then, kind), as_kind(otherwise, kind)
        if isinstance(test, Value):
            return Value(f"(select {first} {second} {as_kind(test, TRUTH)})", kind)
        return Value(
            f"(block {done} (result {kind}) (block {failed} {test} (br {done} {first})) {second})", kind
        )

    def _call(self, name: str, args: list[ast.expr]) -> Operand:
        if name in self.unit.functions:
            return self.call(name, [self.thing(arg) for arg in args])
        if is_row_intrinsic(name):
            return row_intrinsic(name, [self.thing(arg) for arg in args], self.new_local)
        match name, args:
            case "trap", []:
                return Value("(unreachable)", VOID)
            case "len", [table] if isinstance(found := self.thing(table), ConstantTable):
                return constant(len(found.values))
            case "copy_bytes", [target, source, count]:
                addresses = f"{self.place(target).address} {self.place(source).address}"
                return Value(
                    f"(memory.copy {addresses} (i32.wrap_i64 {as_kind(self.value(count), INT)}))", VOID
                )
            case "match_lanes", [array, start, wanted]:
                lanes, shape = self._lanes(array, start)
                splat = f"({shape}.splat (i32.wrap_i64 {as_kind(self.value(wanted), INT)}))"
                bits = f"({shape}.bitmask ({shape}.eq (v128.load {lanes.operand}) {splat}))"
                return Value(f"(i64.extend_i32_u {bits})", INT)
            case "copy_lanes", [array, target, source]:
                (to, _), (origin, _) = self._lanes(array, target), self._lanes(array, source)
                return Value(f"(v128.store {to.operand} (v128.load {origin.operand}))", VOID)
            case "clear", [target]:
                return Value(self._clear(self.place(target)), VOID)
        return built_in(name, [self.value(arg) for arg in args], self.new_local)

    def _lanes(self, array: ast.expr, start: ast.expr) -> tuple[Location, str]:
        first = self.part(ast.Subscript(array, start))
        if not isinstance(first, Location) or first.layout not in _LANES:
            raise Untranslatable("lanes are of 8 or 16 bits")
        return first, _LANES[first.layout]

    def _clear(self, place: Location) -> str:
        size = ctypes.sizeof(place.layout)
        if size > _CLEARED_BY_STORES or size % 4:
            return f"(memory.fill {place.address} (i32.const 0) (i32.const {size}))"
        held = self.new_local("i32")
        # The last of the wide stores may overlap the one before it.
        width, kind, zero = (16, "v128", "i64x2 0 0") if size >= 16 else (4, "i32", "0")
        offsets = [place.offset + min(at, size - width) for at in range(0, size, width)]
        stores = [f"({kind}.store offset={at} (local.get {held}) ({kind}.const {zero}))" for at in offsets]
        return f"(local.set {held} {place.base or '(i32.const 0)'}) {' '.join(stores)}"
