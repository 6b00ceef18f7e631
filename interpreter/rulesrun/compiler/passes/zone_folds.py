"""Questions about the faces in one zone, such as `any(c.suit == led for c in hand)`, are put to its tally.

It is sound by `face_sets`. The plain loop pays for every card before it starts, even if it stops early.
"""

from collections.abc import Callable

from rulesrun.compiler.lower.queries import MOST_FUSED, Queries, fused_body
from rulesrun.compiler.passes.costs import is_harmless
from rulesrun.compiler.passes.face_sets import Faces, FaceSets, Place, by_sets
from rulesrun.compiler.program import Program, Site
from rulesrun.compiler.templates import Code, Lines, as_code, call, code, do, lines
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import TRUTH

_ANSWERS = {
    Operator.SIZE: "copies_among(ZONE, KEPT)",
    Operator.EMPTY: "KEPT == 0",
    Operator.FIRST: "first_among(ZONE, KEPT) if KEPT else NONE",
    Operator.ANY: "MET != 0",
    Operator.IN: "MET != 0",
    Operator.ALL: "MET == KEPT",
}


def tallied_zone(program: Program, items: Expr) -> nodes.ZoneOf | None:
    """The zone of which `items` are all the cards, if it keeps a tally."""
    match items:
        case Op(operator=Operator.CARDS, args=[nodes.ZoneOf() as zone]) if (
            zone.zone in program.layout.tallied
        ):
            return zone
    return None


def query_of(program: Program, items: Expr, fused: int = 0) -> nodes.Query | None:
    """The query over one tallied zone that `items` is, or that the defines which it calls stand for."""
    if program.fusing + fused < MOST_FUSED and (body := fused_body(items)):
        return query_of(program, body, fused + 1)
    match items:
        case nodes.Query(clauses=[clause], keys=()) if tallied_zone(program, clause.items):
            return items
    return None


def in_zone(
    scope: Queries, items: Expr, site: Site, write: Callable[[Queries, Code, Faces], Lines | None]
) -> Lines | None:
    """Pays for the loop over the zone of `items`, and gives `write` the scope, the zone and its faces."""
    program = scope.program
    if isinstance(items, nodes.Call):
        inner: list[Lines | None] = []

        def inside(within: Queries) -> Lines:
            body = fused_body(items)
            assert body is not None
            inner.append(in_zone(within, body, site, write))
            return inner[0] or []

        written = scope.fused(items, inside)
        return None if inner[0] is None else written
    zone = tallied_zone(program, items.clauses[0].items if isinstance(items, nodes.Query) else items)
    assert zone is not None
    number, faces = program.local(never_none=True), program.local()
    if (body := write(scope, as_code(number), Faces(as_code(faces), is_whole=True))) is None:
        return None
    program.loops += 1
    setup = "Z = ZONE\nspend(pos.zones[Z].size, SITE)\nF = faces_in(Z)"
    return lines(setup, Z=number, ZONE=scope.value(zone), SITE=program.site(site), F=faces) + body


def folded(scope: Queries, fold: Op) -> Lines | None:
    """The body of the fold's function."""
    items, operator = fold.args[-1], fold.operator
    if operator not in _ANSWERS or (query := query_of(scope.program, items)) is None:
        return None
    clause = query.clauses[0]
    question: Expr | None = None
    if operator is Operator.IN:
        if query is not items or not is_harmless(scope, fold.args[0]):
            return None
        question = Op(TRUTH, fold.span, Operator.EQ, (query.result, fold.args[0]))
    elif operator in (Operator.ANY, Operator.ALL):
        question = query.result
    elif not passes_on(query):
        return None

    def write(inner: Queries, zone: Code, faces: Faces) -> Lines | None:
        def answer(sets: FaceSets) -> Lines:
            place = Place(inner, frozenset([clause.item]))
            kept = sets.holds(clause.condition, faces, place)
            met = sets.holds(question, kept, place)
            return lines("return X", X=code(_ANSWERS[operator], ZONE=zone, KEPT=kept.code, MET=met.code))

        if operator is Operator.SIZE:
            return by_sets(inner, answer, lambda some: call("copies_among", zone, some))
        return by_sets(inner, answer, may_stop=True)

    return in_zone(scope, items, query, write)


def told(scope: Queries, tell: nodes.Tell) -> Lines | None:
    """What is left of a `tell` that nobody hears or keeps track of: its steps and its faults."""
    if tallied_zone(scope.program, tell.cards) is None:
        return None

    def write(inner: Queries, zone: Code, faces: Faces) -> Lines | None:
        def ask(sets: FaceSets) -> Lines:
            sets.holds(tell.question, faces, Place(inner, frozenset([tell.card])))
            return do(
                "spend", code("pos.zones[Z].size", Z=zone), 0
            )  # for the list that the plain code builds

        return by_sets(inner, ask, lambda some: call("copies_among", zone, some))

    return in_zone(scope, tell.cards, tell.cards, write)


def passes_on(query: nodes.Query) -> bool:
    return isinstance(query.result, nodes.Read) and query.result.local is query.clauses[-1].item
