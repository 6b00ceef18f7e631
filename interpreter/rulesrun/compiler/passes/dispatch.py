"""A card jumps to its own rules by its face, so the number of rules on other cards costs nothing.

It is sound because the rules of one jump share no face, and a rule is in a later jump than every earlier rule
that shares a face with it. So each card meets its rules in their order.
"""

from collections.abc import Sequence

from rulesrun.compiler.passes import Pass
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Code, Lines, code, switch, when

_MOST_TESTED = 3  # rules that are quicker to test one by one


def by_face(program: Program, card: Code, rules: Sequence[tuple[frozenset[int], Lines]]) -> Lines:
    """Runs the code of each rule whose faces include the card's."""
    if Pass.DISPATCH not in program.passes or len(rules) <= _MOST_TESTED:
        return [line for faces, body in rules for line in when([has_face(program, faces, card)], body)]
    jumps: list[tuple[list[int], dict[int, Lines]]] = []
    met = [0] * len(program.rules.faces)  # how many jumps each face has been through
    for faces, body in rules:
        at = max((met[face] for face in faces), default=0)
        if at == len(jumps):
            jumps.append(([0] * len(met), {}))
        table, cases = jumps[at]
        cases[len(cases) + 1] = body
        for face in faces:
            table[face], met[face] = len(cases), at + 1
    return [
        line
        for table, cases in jumps
        for line in switch(code("TABLE[face_of(C)]", TABLE=program.table(table), C=card), cases)
    ]


def if_held(program: Program, pile: Code, faces: frozenset[int], scan: Lines, skipped: Lines) -> Lines:
    """Runs `skipped` in place of `scan` if the tallied pile has no card with one of the faces."""
    if Pass.DISPATCH not in program.passes:
        return scan
    return when([code("faces_in(Z) & SOME", Z=pile, SOME=sum(1 << face for face in faces))], scan, skipped)


def has_face(program: Program, faces: frozenset[int], card: Code) -> Code:
    return code("HAS[face_of(C)]", HAS=program.face_table(faces), C=card)
