"""Joins kernel modules and a ruleset's own code into one unit, which either back end can run."""

import ast
import ctypes
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

from rulesrun.compiler.program import Program
from rulesrun.diagnostics import InternalError
from rulesrun.kernel.abi import codes, intrinsics, rows
from rulesrun.kernel.bots.policy import senses

GENERATED = "<ruleset>"
_PACKAGE = "rulesrun.kernel."
KERNEL = Path(intrinsics.__file__).parents[1]
_SUPPLIED = (
    "abi.intrinsics",
    "abi.codes",
    "abi.sizes",
    "abi.hooks",
    "abi.rows",
    "bots.policy.senses",
    "learning.encoding",
)
_CALLED_BY_RULESETS = (
    "rules.effects",
    "rules.card_sets",
    "rules.zones",
    "rules.turns",
    "rules.sides",
    "rules.secrets",
    "rules.grids",
    "knowledge.tells",
    "rules.counters",
    "rules.offers",
)
_ALIGNMENT = 64


@dataclass(frozen=True)
class Function:
    tree: ast.FunctionDef
    path: str

    def is_marked(self, decorator: str) -> bool:
        return any(isinstance(each, ast.Name) and each.id == decorator for each in self.tree.decorator_list)


@dataclass(frozen=True)
class Definition:
    """A statement at the top of a module that is run as the unit is linked, and the names that it binds."""

    code: CodeType
    names: tuple[str, ...]


@dataclass
class Unit:
    """Kernel Python in one namespace. Each record made at the top of a module has a fixed address."""

    names: dict[str, Any]  # constants and record classes
    functions: dict[str, Function] = field(default_factory=dict)
    records: dict[str, tuple[int, Any]] = field(default_factory=dict)
    entries: list[str] = field(default_factory=list)
    constants: set[str] = field(default_factory=set)  # those of `names` that a module of the unit defines
    size: int = _ALIGNMENT
    base: str | None = None  # WebAssembly text for where its memory starts, if that is not at 0

    def add(self, module: "Module", export: bool = False) -> None:
        for part in module.parts:
            if isinstance(part, Function):
                self._claim(part.tree.name)
                self.functions[part.tree.name] = part
                if export and part.is_marked("entry"):
                    self.entries.append(part.tree.name)
            elif isinstance(part, Definition):
                for name in part.names:
                    self._claim(name)
                    self.constants.add(name)
                exec(part.code, self.names)
            else:
                name, kind = part
                self._claim(name)
                self.records[name] = self.size, self.names[kind]
                self.size += -(-ctypes.sizeof(self.names[kind]) // _ALIGNMENT) * _ALIGNMENT

    def records_at(self, address: int) -> dict[str, Any]:
        """Views of the records in a memory that starts there."""
        return {name: kind.from_address(address + at) for name, (at, kind) in self.records.items()}

    def _claim(self, name: str) -> None:
        if name in self.functions or name in self.records or name in self.constants:
            raise InternalError(f"two things in the kernel are called '{name}'")


@dataclass(frozen=True)
class Module:
    imports: tuple[str, ...]  # kernel modules
    parts: tuple[Function | Definition | tuple[str, str], ...]  # a pair is a record's name and class

    @staticmethod
    def parse(source: str, path: str) -> "Module":
        imports: list[str] = []
        parts: list[Function | Definition | tuple[str, str]] = []
        for statement in ast.parse(source, path).body:
            match statement:
                case ast.ImportFrom(module=str(module)) if module.startswith(_PACKAGE):
                    imports.append(module.removeprefix(_PACKAGE))
                case ast.FunctionDef():
                    parts.append(Function(statement, path))
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name(kind), [], [])):
                    parts.append((name, kind))
                case _:
                    code = compile(ast.Module([statement], []), path, "exec", dont_inherit=True)
                    parts.append(Definition(code, _names_bound(statement)))
        return Module(tuple(imports), tuple(parts))


def _names_bound(statement: ast.stmt) -> tuple[str, ...]:
    if isinstance(statement, ast.ClassDef):
        return (statement.name,)
    nodes = ast.walk(statement)
    return tuple(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))


def empty_unit(constants: Mapping[str, object]) -> Unit:
    """A unit with only the intrinsics, the codes and `constants`, none of which a module may define again."""
    names = {**vars(intrinsics), **vars(rows), **vars(codes), **constants}
    return Unit(names, constants=set(names))


def link(program: Program, module: str, constants: Mapping[str, object] = {}) -> Unit:
    """The unit whose entries are those of one kernel module, such as "entries.state".

    `constants` join the program's own as values for what the modules in `_SUPPLIED` only declare.
    """
    unlearned = {name: value for name, value in vars(senses).items() if name.isupper()}
    unit = empty_unit({**unlearned, **program.constants, **constants})
    for name in _in_import_order([*_CALLED_BY_RULESETS, module], []):
        unit.add(_kernel_module(name), export=name == module)
    unit.add(Module((), tuple(Function(tree, GENERATED) for tree in program.functions)))
    return unit


@cache
def _kernel_module(name: str) -> Module:
    path = KERNEL.joinpath(*name.split(".")).with_suffix(".py")
    return Module.parse(path.read_text(encoding="utf-8"), str(path))


def _in_import_order(names: Iterable[str], order: list[str]) -> list[str]:
    for name in names:
        if name not in order and name not in _SUPPLIED:
            _in_import_order(_kernel_module(name).imports, order)
            order.append(name)
    return order
