"""Which functions are inlined in their callers, and which loops are unrolled."""

import ast
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from rulesrun.compiler.link import Unit

_SMALL = 200  # operations, with all that is inlined in the function
_MOST_ROUNDS = 8
_UNROLLED = 400  # operations, in all the rounds of a loop
_LOOP = 12  # what a loop counts as
_BRANCHES = (ast.If, ast.IfExp)
_WORK = (ast.stmt, ast.BinOp, ast.Compare, ast.Subscript, ast.Attribute)


@dataclass
class Survey:
    """What is in a function, leaving out branches that a module constant rules out."""

    size: int = 0
    calls: list[str] = field(default_factory=list)
    stores: Counter[str] = field(default_factory=Counter)
    loads: Counter[str] = field(default_factory=Counter)
    has_loop: bool = False


class Inlining:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.surveys: dict[str, Survey] = {}
        self._call_sites: Counter[str] = Counter()
        self._sizes: dict[str, int] = {}
        self._recursive: set[str] = set()
        waiting = list(unit.entries)
        while waiting:
            name = waiting.pop()
            if name not in self.surveys:
                survey = self.surveys[name] = self._survey(unit.functions[name].tree.body)
                self._call_sites.update(survey.calls)
                waiting += survey.calls

    def is_inlined(self, name: str) -> bool:
        function = self._unit.functions[name]
        if function.is_marked("outline") or name in self._unit.entries:
            return False
        size = self._size(name)
        if name in self._recursive:
            return False
        return size <= _SMALL or self._call_sites[name] == 1 or function.is_marked("inline")

    def is_unrolled(self, function: str, counter: str, body: list[ast.stmt], rounds: int) -> bool:
        """Each round gets its own copy of a name that is set only once, so nothing outside may read one."""
        if rounds > _MOST_ROUNDS:
            return False
        whole, inside = self.surveys[function], self._survey(body)
        own = [name for name in (counter, *inside.stores) if whole.stores[name] == 1]
        is_closed = all(inside.loads[name] == whole.loads[name] for name in own)
        return is_closed and not inside.has_loop and rounds * self._weight(inside) <= _UNROLLED

    def _weight(self, survey: Survey) -> int:
        return survey.size + sum(self._sizes[each] for each in survey.calls if self.is_inlined(each))

    def _size(self, name: str) -> int:
        if self._sizes.get(name) == -1:
            self._recursive.add(name)
        elif name not in self._sizes:
            self._sizes[name] = -1
            self._sizes[name] = self._weight(self.surveys[name])
        return self._sizes[name]

    def _survey(self, body: list[ast.stmt]) -> Survey:
        survey = Survey()
        waiting: list[Any] = list(body)
        while waiting:
            node = waiting.pop()
            kind = type(node)
            if kind is ast.Name:
                (survey.stores if type(node.ctx) is ast.Store else survey.loads)[node.id] += 1
                continue
            if kind is ast.Constant or not isinstance(node, ast.AST):
                continue
            if isinstance(node, _BRANCHES) and (known := self._known(node.test)) is not None:
                live = node.body if known else node.orelse
                waiting += live if isinstance(live, list) else [live]
                continue
            is_loop = kind is ast.For or kind is ast.While
            survey.has_loop |= is_loop
            survey.size += _LOOP if is_loop else isinstance(node, _WORK)
            if (
                isinstance(node, ast.Call)
                and isinstance(node.func, ast.Name)
                and node.func.id in self._unit.functions
            ):
                survey.calls.append(node.func.id)
            for name in node._fields:
                value = getattr(node, name, None)
                waiting += value if type(value) is list else [value]
        return survey

    def _known(self, test: ast.expr) -> bool | None:
        """The truth of a test that starts with a switch such as `HAS_TWINS`, if that settles it."""
        if isinstance(test, ast.Name):
            switch = self._unit.names.get(test.id)
            return switch if isinstance(switch, bool) else None
        if (
            isinstance(test, ast.BoolOp)
            and isinstance(test.op, ast.And)
            and self._known(test.values[0]) is False
        ):
            return False
        return None
