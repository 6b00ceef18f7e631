"""The statements of one function body, whether it stands alone or is inlined."""

import ast
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence

from rulesrun.compiler.link import Function, Unit
from rulesrun.compiler.wasm.arithmetic import binary
from rulesrun.compiler.wasm.expressions import Expressions
from rulesrun.compiler.wasm.values import (
    ACCESS,
    FLOAT,
    INT,
    VOID,
    Jump,
    Location,
    Operand,
    Untranslatable,
    Value,
    as_kind,
    constant,
)
from rulesrun.diagnostics import InternalError

_ENDS = (ast.Return, ast.Break, ast.Continue)


class Statements(Expressions):
    def __init__(self, unit: Unit, function: Function, stores: Counter[str]) -> None:
        super().__init__(unit)
        self.function = function
        self._stores = stores + Counter(arg.arg for arg in function.tree.args.args)
        self._variables: dict[str, str] = {}  # the WebAssembly local of each name that is set more than once
        self._loops: list[tuple[str, str]] = []  # the labels for `break` and `continue`
        self.ended = False  # the last statement translated never goes on to the next

    @abstractmethod
    def is_unrolled(self, name: str, body: list[ast.stmt], rounds: int) -> bool: ...

    @abstractmethod
    def leave(self, result: ast.expr | None) -> str:
        """The code of a `return`."""

    def bind(self, name: str, thing: Operand, borrow: bool = False) -> str:
        """Sets a name. One that is set only once keeps a constant, or with `borrow` another's local."""
        if self._stores[name] > 1:
            return self._set_variable(name, thing)
        if isinstance(thing, Value) and thing.constant is None and not (borrow and thing.is_plain):
            kind = FLOAT if thing.kind == FLOAT else INT
            local = self.new_local(kind)
            self.bound[name] = Value(f"(local.get {local})", kind)
            return f"(local.set {local} {as_kind(thing, kind)})"
        if isinstance(thing, Location) and not thing.is_fixed:
            local = self.new_local("i32")
            self.bound[name] = thing._replace(base=f"(local.get {local})")
            return f"(local.set {local} {thing.base})"
        self.bound[name] = thing
        return ""

    def _set_variable(self, name: str, thing: Operand) -> str:
        held: Operand
        if isinstance(thing, Location):
            kind, code = "i32", thing.address
        else:
            kind = FLOAT if self.as_value(thing).kind == FLOAT else INT
            code = as_kind(self.as_value(thing), kind)
        local = self._variables.get(name) or self.new_local(kind)
        read = f"(local.get {local})"
        held = Location(read, 0, thing.layout) if isinstance(thing, Location) else Value(read, kind)
        if self.bound.setdefault(name, held) != held:
            raise Untranslatable(f"'{name}' changes its type")
        self._variables[name] = local
        return f"(local.set {local} {code})"

    def block(self, statements: Sequence[ast.stmt]) -> str:
        self.ended = False
        parts = []
        for statement in statements:
            try:
                parts.append(self._statement(statement))
            except Untranslatable as error:
                line = getattr(statement, "lineno", self.function.tree.name)
                raise InternalError(f"{self.function.path}:{line}: {error}") from None
            if self.ended:
                break
        return "\n".join(filter(None, parts))

    def _statement(self, node: ast.stmt) -> str:
        self.ended = isinstance(node, _ENDS)
        match node:
            case ast.Assign(targets=[target]):
                return self._assign(target, self.thing(node.value))
            case ast.Expr(value=ast.Constant()) | ast.Pass():
                return ""
            case ast.Expr():
                result = self.thing(node.value)
                if isinstance(result, Location):
                    return f"(drop {result.address})"
                result = self.as_value(result)
                return result.code if result.kind == VOID else f"(drop {result.code})"
            case ast.If():
                return self._if(node)
            case ast.Return():
                return self.leave(node.value)
            case ast.AugAssign():
                return self._update(node)
            case ast.While(orelse=[]):
                return self._while(node)
            case ast.For(
                target=ast.Name(id=name), iter=ast.Call(func=ast.Name(id="range"), args=args), orelse=[]
            ):
                return self._for(name, [self.value(arg) for arg in args], node.body)
            case ast.Break() | ast.Continue():
                return f"(br {self._loops[-1][type(node) is ast.Continue]})"
            case ast.Match():
                return self._match(node)
        raise Untranslatable(f"this {type(node).__name__} statement is not kernel Python")

    def _field(self, target: ast.expr) -> Location:
        place = self.part(target) if isinstance(target, (ast.Attribute, ast.Subscript)) else None
        if not isinstance(place, Location) or place.layout not in ACCESS:
            raise Untranslatable("only a local or a number in a record can be set")
        return place

    def _assign(self, target: ast.expr, thing: Operand) -> str:
        if isinstance(target, ast.Name):
            return self.bind(target.id, thing)
        place, value = self._field(target), self.as_value(thing)
        if place.is_fixed or value.is_plain or str(place.base).startswith("(local.get"):
            return place.store(value)
        held = self.new_local(value.kind)  # Python works out the value before the place
        return f"(local.set {held} {value.code}) {place.store(Value(f'(local.get {held})', value.kind))}"

    def _update(self, node: ast.AugAssign) -> str:
        if isinstance(node.target, ast.Name):
            updated = binary(node.op, self.value(node.target), self.value(node.value), self.new_local)
            return self.bind(node.target.id, updated)
        place, setup = self._field(node.target), ""
        if not place.is_fixed:
            held = self.new_local("i32")
            setup, place = f"(local.set {held} {place.base}) ", place._replace(base=f"(local.get {held})")
        return setup + place.store(binary(node.op, place.load(), self.value(node.value), self.new_local))

    def _if(self, node: ast.If) -> str:
        failed, done = self.new_label(), self.new_label()
        test = self.jump(node.test, Jump(failed, False))
        if not isinstance(test, str):
            return self.block(node.body if test else node.orelse)
        then, then_ended = self.block(node.body), self.ended
        otherwise = self.block(node.orelse)
        self.ended &= then_ended
        if not otherwise:
            return f"(block {failed} {test} {then})"
        return f"(block {done} (block {failed} {test} {then} (br {done})) {otherwise})"

    def _round(self, done: str, start: str, body: list[ast.stmt]) -> str:
        following = self.new_label()
        self._loops.append((done, following))
        code = f"(block {following} {start} {self.block(body)})"
        self._loops.pop()
        self.ended = False
        return code

    def _while(self, node: ast.While) -> str:
        leave, again = Jump(self.new_label(), False), self.new_label()
        test = leave.surely(self.jump(node.test, leave))
        body = self._round(leave.label, "", node.body)
        return f"(block {leave.label} (loop {again} {test} {body} (br {again})))"

    def _for(self, name: str, args: list[Value], body: list[ast.stmt]) -> str:
        first, stop = (constant(0), args[0]) if len(args) == 1 else args[:2]
        step = args[2].constant if len(args) == 3 else 1
        if not step:
            raise Untranslatable("the step of a range must be a constant")
        if first.constant is not None and stop.constant is not None:
            rounds = len(range(first.constant, stop.constant, step))
            if rounds == 0:
                return ""
            if rounds == 1 or self.is_unrolled(name, body, rounds):
                return self._unrolled(name, range(first.constant, stop.constant, step), body)
        counter, end = self.new_local(INT), self.new_local(INT)
        setup = f"(local.set {counter} {as_kind(first, INT)}) (local.set {end} {as_kind(stop, INT)})"
        test = f"(i64.{'lt_s' if step > 0 else 'gt_s'} (local.get {counter}) (local.get {end}))"
        start = self.bind(name, Value(f"(local.get {counter})", INT), borrow=True)
        advance = f"(local.set {counter} (i64.add (local.get {counter}) (i64.const {step})))"
        done, again = self.new_label(), self.new_label()
        loop = f"(loop {again} {self._round(done, start, body)} {advance} (br_if {again} {test}))"
        return f"{setup} (block {done} (br_if {done} (i32.eqz {test})) {loop})"

    def _unrolled(self, name: str, numbers: range, body: list[ast.stmt]) -> str:
        done = self.new_label()
        copies = [self._round(done, self.bind(name, constant(number)), body) for number in numbers]
        return f"(block {done} {' '.join(copies)})"

    def _match(self, node: ast.Match) -> str:
        """Writes a `match` on numbers from 0 as a jump table."""
        subject = self.value(node.subject)
        done = self.new_label()
        labels: dict[int, str] = {}
        for case in node.cases:
            number = (
                self.value(case.pattern.value).constant if isinstance(case.pattern, ast.MatchValue) else None
            )
            if not isinstance(number, int) or number < 0 or case.guard:
                raise Untranslatable("a case must be a constant, 0 or more")
            labels[number] = self.new_label()
        targets = " ".join(labels.get(number, done) for number in range(max(labels) + 1))
        parts = [f"block {done}", *(f"block {label}" for label in reversed(labels.values()))]
        parts.append(f"(br_table {targets} {done} (i32.wrap_i64 {as_kind(subject, INT)}))")
        parts += [f"end {self.block(case.body)} (br {done})" for case in node.cases]
        self.ended = False
        return "\n".join([*parts, "end"])
