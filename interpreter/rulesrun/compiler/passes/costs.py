"""What the plain code of an expression is sure not to do. Each answer errs towards False."""

from rulesrun.analysis.faults import cannot_overflow
from rulesrun.compiler.lower.queries import Queries, fused_body, is_op
from rulesrun.compiler.program import Program
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.walk import children

ORDERS = (Operator.LT, Operator.LE, Operator.GT, Operator.GE)
_OF_A_PILE = (Operator.SIZE, Operator.EMPTY, Operator.FIRST, Operator.LAST, Operator.IN)
_OF_A_FEW = (Operator.MIN, Operator.MAX, Operator.IN)
_TAKE_NONE = (
    *(Operator.AND, Operator.OR, Operator.NOT, Operator.IF, Operator.EQ, Operator.NE, Operator.NAME_OF),
    *(Operator.ME, Operator.ACTIVE, Operator.TURNS, Operator.PHASE, *_OF_A_PILE, *_OF_A_FEW),
)
_REFUSE_NONE = (*ORDERS, Operator.FACE_UP, Operator.ZONE_OF, Operator.OWNER)


def is_free(program: Program, expr: Expr) -> bool:
    """It is a single value that spends no steps and applies no modifier."""
    operands = _operands(expr)
    if expr.type.depth or isinstance(expr, nodes.Can) or not all(is_free(program, each) for each in operands):
        return False
    if isinstance(expr, nodes.Call):
        body = fused_body(expr)
        return body is not None and not program.calls.callees(expr.define) and is_free(program, body)
    return True


def is_harmless(scope: Queries, expr: Expr) -> bool:
    """It is free and cannot fault, so it may be worked out where the plain code would not."""
    operands = _operands(expr)
    if expr.type.depth or not all(is_harmless(scope, each) for each in operands):
        return False
    are_present = not any(map(scope.may_be_none, operands))
    match expr:
        case Op(operator=Operator.ADD | Operator.SUBTRACT):
            return are_present and cannot_overflow(expr)
        case Op():
            return expr.operator in _TAKE_NONE or (are_present and expr.operator in _REFUSE_NONE)
        case nodes.VariableOf(key=None) | nodes.ZoneOf() | nodes.AttributeOf() | nodes.Has():
            return are_present
    return isinstance(expr, nodes.Const | nodes.Read)


def _operands(expr: Expr) -> list[Expr]:
    """What is directly in it, looking through a list that the plain code neither builds nor loops over."""
    if isinstance(expr, Op) and expr.args and isinstance(items := expr.args[-1], Op):
        is_ready = expr.operator in _OF_A_PILE and is_op(items, Operator.CARDS)
        if is_ready or (expr.operator in _OF_A_FEW and is_op(items, Operator.LIST)):
            return [*expr.args[:-1], *items.args]
    return [each for each in children(expr) if isinstance(each, Expr)]
