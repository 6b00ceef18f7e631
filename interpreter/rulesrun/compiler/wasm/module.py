"""A whole module: the functions that the entries reach, calls between them, and constant tables."""

import ast
import ctypes
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from rulesrun.compiler.link import Function, Unit
from rulesrun.compiler.wasm.inlining import Inlining
from rulesrun.compiler.wasm.statements import Statements
from rulesrun.compiler.wasm.values import (
    BASE,
    FLOAT,
    INT,
    VOID,
    ConstantTable,
    Jump,
    Location,
    Operand,
    Untranslatable,
    Value,
    as_kind,
    constant,
)

_PAGE = 65536
_DEEPEST_COPY = 24
_MOST_COPIES = 1500  # in one function: the memory that wasmtime needs to compile it grows as their square
_KINDS = {"int": INT, "bool": INT, "float": FLOAT}


def translate(unit: Unit) -> str:
    """WebAssembly text that exports `memory` and the unit's entries, and imports nothing.

    Anything outside kernel Python raises InternalError, with its file and line.
    """
    module = _Module(unit)
    functions = module.functions()
    pages = (unit.size + len(module.data)) // _PAGE + 1
    data = "".join(f"\\{byte:02x}" for byte in module.data)
    memory = f'(memory (export "memory") {pages} {pages})\n(data (i32.const {unit.size}) "{data}")'
    return "\n".join(["(module", memory, *functions, ")"])


def translate_hosted(unit: Unit) -> tuple[str, bytes]:
    """The text of a module that lives in its host's `memory`, from `base` on, and its constant tables.

    The host puts the tables after the unit's records.
    """
    module = _Module(replace(unit, base=BASE))
    imports = '(import "host" "memory" (memory 1)) (import "host" "base" (global $base i32))'
    return "\n".join(["(module", imports, *module.functions(), ")"]), bytes(module.data)


class _Module:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.inlining = Inlining(unit)
        self.labels = count()
        self.wanted = list(unit.entries)
        self._tables: dict[tuple[int, ...], Location] = {}
        self.data = bytearray()

    def functions(self) -> list[str]:
        return [self._function(name) for name in self.wanted]  # the list grows as calls are met

    def place_of_table(self, values: tuple[int, ...]) -> Location:
        if values not in self._tables:
            low, high = min(values, default=0), max(values, default=0)
            item: Any = ctypes.c_uint8 if low >= 0 and high < 256 else ctypes.c_int64
            table = (item * len(values))(*values)
            self._tables[values] = Location(self.unit.base, self.unit.size + len(self.data), type(table))
            self.data += bytes(table) + bytes(-ctypes.sizeof(table) % 8)
        return self._tables[values]

    def type_of(self, annotation: ast.expr | None) -> Any:
        """A kind of value, or a record class."""
        if isinstance(annotation, ast.Constant) and annotation.value is None:
            return VOID
        name = annotation.id if isinstance(annotation, ast.Name) else ""
        found = _KINDS.get(name) or self.unit.names.get(name)
        if isinstance(found, str) or (isinstance(found, type) and issubclass(found, ctypes.Structure)):
            return found
        raise Untranslatable("every parameter and result must be an int, a bool, a float or a record")

    def _function(self, name: str) -> str:
        body = _Body(self, self.unit.functions[name], _Locals(), "", 0)
        parameters, setup = [], []
        for index, arg in enumerate(body.function.tree.args.args):
            wanted = self.type_of(arg.annotation)
            parameters.append(f"(param $p{index} {_stack_kind(wanted)})")
            setup.append(body.bind(arg.arg, _thing(f"(local.get $p{index})", wanted), borrow=True))
        code = body.run()
        export = f'(export "{name}")' if name in self.unit.entries else ""
        declared = " ".join(f"(local $v{index} {kind})" for index, kind in enumerate(body.locals.kinds))
        return " ".join([f"(func ${name}", export, *parameters, body.signature, declared, *setup, code, ")"])


@dataclass
class _Locals:
    kinds: list[str] = field(default_factory=list)
    copies: int = 0  # of other functions, which share these locals


class _Body(Statements):
    """The body of one function. If it is being inlined, `label` is where its `return` goes.

    Given a `jump`, it makes that on its result, and gives none.
    """

    def __init__(
        self,
        module: _Module,
        function: Function,
        shared: _Locals,
        label: str,
        depth: int,
        jump: Jump | None = None,
    ) -> None:
        super().__init__(module.unit, function, module.inlining.surveys[function.tree.name].stores)
        self.module = module
        self.locals = shared
        self.result = module.type_of(function.tree.returns)
        self.signature = f"(result {_stack_kind(self.result)})" if self.result != VOID else ""
        self._label = label
        self._depth = depth
        self._jump = jump
        self._returns: list[tuple[str, Operand | None]] = []

    def new_local(self, kind: str) -> str:
        self.locals.kinds.append(kind)
        return f"$v{len(self.locals.kinds) - 1}"

    def new_label(self) -> str:
        return f"$l{next(self.module.labels)}"

    def place_of_table(self, table: ConstantTable) -> Location:
        return self.module.place_of_table(table.values)

    def is_unrolled(self, name: str, body: list[ast.stmt], rounds: int) -> bool:
        return self.module.inlining.is_unrolled(self.function.tree.name, name, body, rounds)

    def run(self) -> str:
        code = self.block(self.function.tree.body)
        return f"{code} (unreachable)" if self.result != VOID else code

    def leave(self, node: ast.expr | None) -> str:
        if (node is None) != (self.result == VOID):
            raise Untranslatable("this does not return what its function says")
        result: Operand | None
        if node and self._jump:
            test = self.jump(node, self._jump)
            code = f"{self._jump.surely(test)} (br {self._label})"
            self._returns.append((code, None if isinstance(test, str) else constant(test)))
            return code
        result = self.thing(node) if node else None
        value = "" if result is None else _code(result, self.result)
        code = f"(br {self._label} {value})" if self._label else f"(return {value})"
        self._returns.append((code, result))
        return code

    def call(self, name: str, args: list[Operand], jump: Jump | None = None) -> Operand:
        function = self.unit.functions[name]
        parameters = function.tree.args.args
        if len(args) != len(parameters):
            raise Untranslatable(f"'{name}' takes {len(parameters)} arguments")
        types = [self.module.type_of(parameter.annotation) for parameter in parameters]
        codes = [_code(arg, wanted) for arg, wanted in zip(args, types, strict=True)]
        is_full = self._depth == _DEEPEST_COPY or self.locals.copies == _MOST_COPIES
        if is_full or not self.module.inlining.is_inlined(name):
            if name not in self.module.wanted:
                self.module.wanted.append(name)
            return _thing(f"(call ${name} {' '.join(codes)})", self.module.type_of(function.tree.returns))
        self.locals.copies += 1
        copy = _Body(self.module, function, self.locals, self.new_label(), self._depth + 1, jump)
        setup = ""
        for parameter, arg, wanted, code in zip(parameters, args, types, codes, strict=True):
            setup += copy.bind(parameter.arg, Value(code, FLOAT) if wanted == FLOAT else arg, borrow=True)
        return copy._as_expression(setup)

    def _as_expression(self, setup: str) -> Operand:
        code = self.run()
        if len(self._returns) == 1 and self.result != FLOAT:
            [(leaving, result)] = self._returns
            if result is not None and not setup and code == f"{leaving} (unreachable)":
                return result  # the body was one `return`, so a constant stays a constant
        if self._jump:
            return Value(f"(block {self._label} {setup} {code})", VOID)
        return _thing(f"(block {self._label} {self.signature} {setup} {code})", self.result)


def _stack_kind(wanted: Any) -> str:
    return wanted if isinstance(wanted, str) else "i32"


def _thing(code: str, wanted: Any) -> Operand:
    return Value(code, wanted) if isinstance(wanted, str) else Location(code, 0, wanted)


def _code(thing: Operand, wanted: Any) -> str:
    if isinstance(thing, Value) and isinstance(wanted, str):
        return as_kind(thing, wanted)
    if isinstance(thing, Location) and thing.layout is wanted:
        return thing.address
    raise Untranslatable(f"this is not of type {getattr(wanted, '__name__', wanted)}")
