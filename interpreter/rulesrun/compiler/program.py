"""The kernel Python of one ruleset, as it is being written."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol

from rulesrun.compiler.calls import Calls
from rulesrun.compiler.layout import Layout, shape_of
from rulesrun.compiler.passes import NO_PASSES, Pass
from rulesrun.compiler.templates import Code, Lines, as_code, call, names_in
from rulesrun.diagnostics import Span
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Type


class Site(Protocol):
    """Whatever an event or a fault can point at: a statement, an expression or a rule."""

    @property
    def span(self) -> Span: ...


@dataclass
class Routine:
    """An effect that runs in a frame. Its first slots are filled by whoever pushes it."""

    number: int
    first_block: int
    slots: dict[nodes.Local, int] = field(default_factory=dict)
    shapes: list[int] = field(default_factory=list)

    def slot(self, local: nodes.Local) -> int:
        if local not in self.slots:
            self.slots[local] = self.spare_slot(local.type)
        return self.slots[local]

    def spare_slot(self, held: Type) -> int:
        self.shapes.append(shape_of(held))
        return len(self.shapes) - 1


class Program:
    """A ruleset's generated functions and constants. Every name is made up here, so no text of it is code."""

    def __init__(self, rules: nodes.Rules, passes: Pass = NO_PASSES) -> None:
        self.rules = rules
        self.passes = passes
        self.calls = Calls(rules)
        self.layout = Layout(rules)
        self.constants = self.layout.constants() | {
            "ELIMINATES": False,
            "REVERSES": False,
            "TELLS": False,
            "REMEMBERS": False,
        }
        self.tells_may_fault = False  # on a face that a card only might have, which takes tracking to find
        self.functions: list[ast.FunctionDef] = []
        self.sites: list[Site] = [rules]
        self.routines: list[Routine] = []
        self.block_count = 0
        self.action_numbers = {action: number for number, action in enumerate(rules.actions)}
        self.has_priorities = any(action.priority is not None for action in rules.actions)
        events = (trigger.event for trigger in rules.triggers)
        self.heard = {event.define for event in events if isinstance(event, nodes.CallEvent)}  # by triggers
        self.missing = {  # the attributes that some face lacks
            each
            for each in rules.attributes
            if any(face.attributes[each.name] == NONE for face in rules.faces)
        }
        self.windows = ["anytime"]
        self.questions: dict[int, tuple[Lines, Type]] = {}  # how each `choose` lists its moves, by site
        self.picked_slots: dict[int, int] = {}  # by site: where a `choose 1..4` keeps its picks so far
        self.firings: dict[nodes.Trigger | nodes.Modifier, int] = {}  # by their places in `counts.fired`
        self.records: dict[str, Type] = {}

        # Written on demand. `unwritten` holds those that have a name but no code yet.
        self.define_names: dict[nodes.Define, str] = {}
        self.can_names: dict[str, str] = {}
        self.rule_routines: dict[nodes.Define | nodes.Trigger, Routine] = {}
        self.unwritten: list[nodes.Define | nodes.Trigger | str] = []

        self.never_none: set[str] = set()
        self.lists_built = 0  # goes up with each expression that leaves a list in scratch space
        self.loops = 0  # written so far
        self.splitting = False  # the code being written is being written more than once
        self.fusing = 0  # how many defines deep it is

        self._numbers = count(1)
        self._attribute_tables: dict[nodes.Attribute, str] = {}
        self._tables: dict[tuple[int, ...], str] = {}

    def local(self, never_none: bool = False) -> str:
        name = f"v{next(self._numbers)}"
        if never_none:
            self.never_none.add(name)
        return name

    @contextmanager
    def apart(self, is_apart: bool = True) -> Iterator[None]:
        """Code written in the block has the shape, and so the steps, of a function of its own."""
        before = self.splitting, self.fusing
        if is_apart:
            self.splitting, self.fusing = False, 0
        yield
        self.splitting, self.fusing = before

    def name(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}"

    def site(self, site: Site) -> int:
        self.sites.append(site)
        return len(self.sites) - 1

    def table(self, values: Iterable[int]) -> str:
        table = tuple(map(int, values))
        if table not in self._tables:
            self._tables[table] = self.name("TABLE")
            self.constants[self._tables[table]] = table
        return self._tables[table]

    def attribute_table(self, attribute: nodes.Attribute) -> str:
        if attribute not in self._attribute_tables:
            values = (face.attributes[attribute.name] for face in self.rules.faces)
            self._attribute_tables[attribute] = self.table(values)
        return self._attribute_tables[attribute]

    def face_table(self, faces: frozenset[int]) -> str:
        return self.table(face.index in faces for face in self.rules.faces)

    def window(self, name: str) -> int:
        if name not in self.windows:
            self.windows.append(name)
        return self.windows.index(name)

    def firing(self, rule: nodes.Trigger | nodes.Modifier) -> int:
        return self.firings.setdefault(rule, len(self.firings))

    def block(self) -> int:
        self.block_count += 1
        return self.block_count - 1

    def routine(self, filled: Sequence[nodes.Local] = ()) -> Routine:
        routine = Routine(len(self.routines), self.block())
        for local in filled:
            routine.slot(local)
        self.routines.append(routine)
        return routine

    def routine_of(self, rule: nodes.Define | nodes.Trigger, filled: Sequence[nodes.Local]) -> Routine:
        if rule not in self.rule_routines:
            self.rule_routines[rule] = self.routine(filled)
            self.unwritten.append(rule)
        return self.rule_routines[rule]

    def function_of(self, define: nodes.Define) -> str:
        """The name of the define's function, whose parameters are `me` and then the define's own."""
        if define not in self.define_names:
            self.define_names[define] = self.name("define")
            self.unwritten.append(define)
        return self.define_names[define]

    def can_function(self, key: str) -> str:
        if key not in self.can_names:
            self.can_names[key] = self.name("can")
            self.unwritten.append(key)
        return self.can_names[key]

    def function(
        self, name: str, parameters: Sequence[str], body: Lines, result: str = "int", outline: bool = False
    ) -> None:
        typed = [ast.arg(each, as_code("Frame" if each == "frame" else "int")) for each in parameters]
        self.functions.append(
            ast.FunctionDef(
                name=name,
                args=ast.arguments([], typed, None, [], [], None, []),
                body=body or [ast.Pass()],
                decorator_list=[as_code("outline")] if outline else [],
                returns=ast.Constant(None) if result == "None" else as_code(result),
            )
        )

    def helper(self, body: Lines) -> Code:
        """Wraps statements that end in `return` in a function, and calls it. They may read outer locals."""
        read, written = set(), set()
        for name in names_in(body):
            if type(name.ctx) is ast.Store:
                written.add(name.id)
            elif name.id == "frame" or (name.id[0] == "v" and name.id[1:].isdigit()):
                read.add(name.id)
        parameters = sorted(read - written)
        helper = self.name("query")
        self.function(helper, parameters, body)
        return call(helper, *parameters)
