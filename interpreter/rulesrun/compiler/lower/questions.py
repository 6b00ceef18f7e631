"""The hook `answer_to`, which works out what a table asks: figures, labels and the parts of a failed rule."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from rulesrun.analysis.index import Code, for_people, guards
from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.ruleset import write_unwritten
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Lines, call, lines, switch
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Operator
from rulesrun.language.model.types import Kind
from rulesrun.language.model.walk import children, free_locals, walk


class Question(NamedTuple):
    number: int
    locals: tuple[nodes.Local, ...]  # in the order in which their values are given


def add_questions(program: Program) -> dict[Expr, Question]:
    """The position's layout does not change. Reading a secret goes through a check from here on."""
    number, given, seat = program.local(), program.local(), program.local(never_none=True)
    questions: dict[Expr, Question] = {}
    cases: dict[int, Lines] = {}
    for expr in filter(_takes_code, _askable(program)):
        question = questions[expr] = Question(len(cases), free_locals(expr))
        bound = {local: call("item_at", given, at) for at, local in enumerate(question.locals)}
        answer = program.helper(lines("return X", X=Scope(program, seat, bound).value(expr)))
        cases[question.number] = lines("return X", X=answer)
    program.function("answer_to", [number, given, seat], switch(number, cases) + lines("return 0"))
    write_unwritten(program)
    if program.constants["HAS_SECRETS"]:
        for function in program.functions:
            _SecretsChecked().visit(function)
    return questions


class _SecretsChecked(ast.NodeTransformer):
    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Subscript(ast.Attribute(ast.Name("pos"), "variables"), cell, ast.Load()):
                return call("open_variable", cell)
        return node


def _takes_code(expr: Expr) -> bool:
    """A constant or a local needs none, and what pauses or draws lots cannot be asked."""
    return not isinstance(expr, nodes.Const | nodes.Read) and not any(
        isinstance(part, nodes.Offer)
        or (isinstance(part, nodes.Call) and part.define.procedure)
        or (isinstance(part, nodes.Op) and part.operator is Operator.RANDOM)
        for part in walk(expr)
    )


def _askable(program: Program) -> list[Expr]:
    """What is shown, and each rule that can stop a move, with the parts that could be to blame."""
    rules = program.rules
    whole = for_people(rules)
    whole += [part for action in rules.actions for say in action.why_not.values() for part in _filled(say)]
    waiting = [expr for action in rules.actions for expr in guards(action)]
    waiting += [site.items for site in program.sites if isinstance(site, nodes.Choose)]
    for part in Code(rules).parts_in_play:
        if isinstance(part, nodes.Choose) and part.fewest and part.most:
            whole += [part.fewest, part.most]
    found: dict[Expr, None] = {}
    while waiting:
        expr = waiting.pop()
        if expr not in found:
            found[expr] = None
            waiting += _parts_to_blame(expr)
            whole += _filled(expr.define.why_not) if isinstance(expr, nodes.Call) else []
    return list(found | dict.fromkeys(whole))


def _filled(say: nodes.Say | None) -> list[Expr]:
    return [part for part in say.parts if isinstance(part, Expr)] if say else []


def _parts_to_blame(expr: Expr) -> Iterator[Expr]:
    """Conditions and lists are taken apart. Of a number, only what a modifier may have changed is."""
    for part in walk(expr):
        if isinstance(part, nodes.Call) and part.define.modifiers:
            yield from part.args
            for modifier in part.define.modifiers:
                yield from (*modifier.conditions, *(arg for arg in modifier.args if isinstance(arg, Expr)))
    if isinstance(expr, nodes.Op) and expr.operator is Operator.IF:
        yield from expr.args
    elif expr.type.depth or expr.type.kind is Kind.TRUTH:
        for child in children(expr):
            inside = children(child) if isinstance(child, nodes.Clause) else [child]
            yield from (each for each in inside if isinstance(each, Expr))
        if isinstance(expr, nodes.Call):
            defines = expr.define.cells.values() if expr.define.column else [expr.define]
            yield from (define.expression for define in defines if define.expression)
