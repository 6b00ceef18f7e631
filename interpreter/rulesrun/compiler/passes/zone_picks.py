"""An action that picks one card of a tallied zone gets its moves from sets of faces.

It is sound by `face_sets`, and because such a zone is sorted by face, so the moves keep their order. The seat
must see the zone, and nothing may tell twins apart. Of the moves that meet the conditions, the plain code too
is left with those of the highest priority.
"""

from collections.abc import Sequence

from rulesrun.compiler.lower.picks import Menu
from rulesrun.compiler.lower.queries import Queries
from rulesrun.compiler.passes.face_sets import Faces, FaceSets, Place, Unfit, by_sets
from rulesrun.compiler.passes.zone_folds import in_zone, passes_on, query_of, tallied_zone
from rulesrun.compiler.templates import Code, Lines, as_code, call, do, lines, when
from rulesrun.language.model import nodes

_MOST_PRIORITIES = 8


def listed(
    scope: Queries, action: nodes.Action, menu: Menu, conditions: Sequence[nodes.Expr]
) -> Lines | None:
    """`conditions` are those that wait for the pick. Each must read it."""
    program, items = scope.program, menu.items
    query = query_of(program, items)
    zone = tallied_zone(program, query.clauses[0].items if query else items)
    if zone is None or zone.zone.ordered or (query and not passes_on(query)):
        return None
    if len(action.choices) > 1 or action.carrier or menu.may_be_blind or not menu.is_exact:
        return None
    site = program.site(action)
    picked = Place(scope, frozenset([action.choices[0].pick]))

    def write(inner: Queries, number: Code, faces: Faces) -> Lines | None:
        def offer(sets: FaceSets) -> Lines:
            allowed = faces
            if query:
                clause = query.clauses[0]
                allowed = sets.holds(clause.condition, faces, Place(inner, frozenset([clause.item])))
            sets.weigh = lambda some: call("picks_among", number, some, scope.me)
            for condition in conditions:
                allowed = sets.holds(condition, allowed, picked)
            best, priority = _best(sets, action.priority, allowed, picked)
            tests = [best, call("admits", priority)] if program.has_priorities else []
            return when(
                tests, do("offer_faces", number, best, program.action_numbers[action], scope.me, site)
            )

        return by_sets(inner, offer, lambda some: call("copies_among", number, some))

    return in_zone(scope, items, items, write)


def _best(sets: FaceSets, priority: nodes.Expr | None, allowed: Faces, place: Place) -> tuple[Code, Code]:
    """The faces that have the highest priority, and that priority."""
    if priority is None:
        return allowed.code, as_code(0)
    cases = sets.cases(priority, allowed, place)
    sets.present(cases, priority)
    ranks: dict[int, list[Faces]] = {}
    for faces, values in cases:
        if not isinstance(values, tuple):
            raise Unfit
        for rank in set(values):
            ranks.setdefault(rank, []).append(sets.among(faces, [each == rank for each in values]))
    if len(ranks) > _MOST_PRIORITIES:
        raise Unfit
    program = place.scope.program
    best, highest = program.local(), program.local()
    sets.out += lines("BEST = 0\nHIGHEST = 0", BEST=best, HIGHEST=highest)
    for rank in sorted(ranks):
        some = program.local()
        sets.out += lines("SOME = 0", SOME=some)
        for faces in ranks[rank]:
            sets.out += lines("SOME |= FACES", SOME=some, FACES=faces.code)
        raised = "BEST = SOME if SOME else BEST\nHIGHEST = RANK if SOME else HIGHEST"
        sets.out += lines(raised, BEST=best, SOME=some, HIGHEST=highest, RANK=rank)
    return as_code(best), as_code(highest)
