"""Defines that change nothing, as plain functions, with the modifiers that apply to them."""

from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.folds import nothing
from rulesrun.compiler.lower.listeners import each_listener
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Lines, as_code, call, code, do, lines, switch, when
from rulesrun.diagnostics import InternalError
from rulesrun.language.model import nodes


def write_function(program: Program, define: nodes.Define) -> None:
    me = program.local(never_none=True)
    names = [program.local() for _ in define.parameters]
    args = [as_code(name) for name in names]
    scope = Scope(program, me, dict(zip(define.parameters, args, strict=True)))

    before = program.lists_built
    body = _by_cell(scope, define) if define.column else _block(scope, define.body)
    if not isinstance(define.body[-1], nodes.Return):
        body += lines("return X", X=nothing(define.result))
    plain = program.name("body")
    program.function(plain, [me, *names], body)
    result = call(plain, me, *names)

    if define.modifiers:
        value = program.local()

        def modify(modifier: nodes.Modifier, scope: Scope) -> Lines:
            scope = scope.child({modifier.value: as_code(value)})
            applied = do("count_firing", program.firing(modifier))
            applied += lines("V = X", V=value, X=scope.value(modifier.to))
            return when([scope.value(condition) for condition in modifier.conditions], applied)

        modified = each_listener(program, define.modifiers, args, modify)
        result = program.helper(lines("V = X\nMODIFY\nreturn V", V=value, X=result, MODIFY=modified))

    if program.lists_built != before and not define.result.depth:
        result = code("released(scratch.top, X)", X=result)
    site = program.site(define)
    entry = do("spend", 1, site) if program.calls.callees(define) else []
    if program.calls.calls_itself(define):
        entry += do("descend", site)
        result = call("ascend", result)
    program.function(program.function_of(define), [me, *names], entry + lines("return X", X=result))


def _by_cell(scope: Scope, column: nodes.Define) -> Lines:
    """Jumps to the card's own cell by a table, so the number of cells costs nothing."""
    program, card = scope.program, scope.bound[column.parameters[0]]
    cells = {cell: number for number, cell in enumerate(dict.fromkeys(column.cells.values()), 1)}
    table = program.table(
        cells[cell] if (cell := column.cells.get(face.index)) else 0 for face in program.rules.faces
    )
    calls = {
        at: lines("return X", X=call(program.function_of(cell), scope.me, card)) for cell, at in cells.items()
    }
    number = code("TABLE[face_of(present(CARD, 0))]", TABLE=table, CARD=card)
    return switch(number, calls) + _block(scope, column.body[-1:])


def _block(scope: Scope, block: nodes.Block) -> Lines:
    return [line for statement in block for line in _statement(scope, statement)]


def _statement(scope: Scope, statement: nodes.Statement) -> Lines:
    program = scope.program
    match statement:
        case nodes.Assign(target=nodes.Read(local=local)):
            value = scope.value(statement.value)
            return lines("N = X", N=_name(scope, local), X=value)
        case nodes.If():
            condition = scope.value(statement.condition)
            return when([condition], _block(scope, statement.then), _block(scope, statement.otherwise))
        case nodes.For():
            return scope.loop(
                scope.row(statement.items),
                statement,
                lambda item: (
                    lines("N = X", N=_name(scope, statement.item), X=item) + _block(scope, statement.body)
                ),
            )
        case nodes.While():
            return lines(
                "while C:\n spend(ROUND_STEPS, SITE)\n BODY",
                C=scope.value(statement.condition),
                SITE=program.site(statement),
                BODY=_block(scope, statement.body),
            )
        case nodes.Break():
            return lines("break")
        case nodes.Return(value=nodes.Expr() as result):
            return lines("return X", X=scope.value(result))
        case nodes.As():
            setup, me = scope.hold(scope.present(statement.player))
            return setup + _block(Scope(program, me, scope.bound), statement.body)
    raise InternalError(f"cannot compile '{statement.span.text}' in a function")


def _name(scope: Scope, local: nodes.Local) -> str:
    if local not in scope.bound:
        scope.bound[local] = as_code(scope.program.local())
    name: str = vars(scope.bound[local])["id"]
    return name
