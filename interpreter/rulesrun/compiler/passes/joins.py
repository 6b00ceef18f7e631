"""An action's first picks are gathered with no branch, and a card that fits no second pick is passed over.

Listing changes nothing, so the picks may all be found before any is tried. That needs conditions that never
give up early, and twins that are skipped whatever moves they gave. A card is passed over only if the first
condition is false with each second pick, by `face_sets`, and is then charged for the loop that it would have
run.
"""

import ast
from collections.abc import Callable
from typing import NamedTuple

from rulesrun.compiler.lower.picks import Menu
from rulesrun.compiler.lower.queries import Consumer, Queries, Row, Sink, is_op
from rulesrun.compiler.passes.face_sets import Faces, FaceSets, Place, by_sets, is_fit
from rulesrun.compiler.templates import Code, Lines, as_code, code, do, lines, when
from rulesrun.kernel.abi.codes import SET_BITS
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import CARD


class Join(NamedTuple):
    """A second pick whose list does not depend on the first, and the first condition on the two."""

    first: nodes.Local
    second: nodes.Local
    condition: nodes.Expr
    row: Callable[[], Row]  # writes the code that finds the list


def gathered(scope: Queries, menu: Menu, consume: Consumer, join: Join | None) -> Lines | None:
    """As `menu.each`."""
    program, items = scope.program, menu.items
    if items.type != CARD.listed or menu.may_be_blind or not menu.is_exact:
        return None
    if len(program.rules.faces) > SET_BITS or not (join and _may_join(scope, join)):
        join = None
    if not join and (scope.lies_ready(items) or is_op(items, Operator.SINGLE)):
        return None
    start, cards, last, faces = (program.local() for _ in range(4))
    card = as_code(program.local(never_none=True))
    # The plain code has the consumer inside its loops, where it takes its shape, and its steps, from them.
    shapes: dict[tuple[bool, int], tuple[Lines, int]] = {}
    may_be_none = False

    def under(item: Code, flag: Code) -> Lines:
        nonlocal may_be_none
        may_be_none |= not (isinstance(item, ast.Name) and item.id in program.never_none)
        shape, loops = (program.splitting, program.fusing), program.loops
        if shape not in shapes:
            tried = (
                _joined(scope, join, cards, faces, card, consume)
                if join
                else _each(scope, cards, card, consume(card))
            )
            shapes[shape] = tried, program.loops - loops
        program.loops = loops + shapes[shape][1]
        body: Lines = []
        if menu.has_twins:
            body, flag = scope.hold(
                code("F & (not are_twins(L, C, ME))", F=flag, L=last, C=item, ME=scope.me)
            )
            body += lines("L = either(F, C, L)", L=last, F=flag, C=item)
        if join:
            body += lines("FACES |= F << face_of(C)", FACES=faces, F=flag, C=item)
        return body + do("add_item_if", item, flag)

    gathering = scope.each(items, Sink(under))
    if may_be_none or len(shapes) != 1:
        return None
    [(tried, _)] = shapes.values()
    return lines(
        "START = scratch.waiting\nLAST = NONE\nFACES = 0\nGATHER\n"
        "if scratch.waiting != START:\n CARDS = finish_list(START)\n TRY",
        START=start,
        LAST=last,
        FACES=faces,
        GATHER=gathering,
        CARDS=cards,
        TRY=tried,
    )


def _each(scope: Queries, cards: str, card: Code, body: Lines) -> Lines:
    assert isinstance(card, ast.Name)
    loop = "for I in range(length_of(CARDS)):\n C = item_at(CARDS, I)\n BODY"
    return lines(loop, I=scope.program.local(), CARDS=cards, C=card.id, BODY=body)


def _fitting(scope: Queries, join: Join, item: str, faces: str, wanted: str) -> Callable[[FaceSets], Lines]:
    place = Place(scope.child({join.second: as_code(item)}), frozenset([join.first]))

    def write(sets: FaceSets) -> Lines:
        return lines("W |= X", W=wanted, X=sets.holds(join.condition, Faces(as_code(faces)), place).code)

    return write


def _may_join(scope: Queries, join: Join) -> bool:
    name = scope.program.local()
    return is_fit(scope, _fitting(scope, join, name, name, name))


def _joined(scope: Queries, join: Join, cards: str, faces: str, card: Code, consume: Consumer) -> Lines:
    program = scope.program
    row = join.row()
    loops = program.loops
    tried = consume(card)
    is_free = row.is_short and program.loops == loops + 1
    length, wanted, item = program.local(), program.local(), program.local(row.never_none)
    index, site = program.local(), program.site(join.condition)

    def pass_over(count: Code | int) -> Lines:
        return [] if is_free else do("spend", code("N * COUNT", N=length, COUNT=count), site)

    fitting = lines(
        "N = LENGTH\nW = 0\nfor I in range(N):\n ITEM = AT\n FIT",
        N=length,
        LENGTH=row.length,
        W=wanted,
        I=index,
        ITEM=item,
        AT=row.at(as_code(index)),
        FIT=by_sets(scope, _fitting(scope, join, item, faces, wanted)) or [],
    )
    fits = code("W >> face_of(C) & 1", W=wanted, C=card)
    trying = _each(scope, cards, card, when([fits], tried, pass_over(1)))
    return row.setup + fitting + when([as_code(wanted)], trying, pass_over(code("length_of(C)", C=cards)))
