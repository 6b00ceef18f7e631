"""Going through what a seat may pick, so that each move is offered once and no pick gives a card away."""

from collections.abc import Sequence

from rulesrun.compiler.layout import shape_of
from rulesrun.compiler.lower.queries import MOST_FUSED, Consumer, Queries, fused_body, is_op
from rulesrun.compiler.passes import Pass
from rulesrun.compiler.passes.zone_folds import tallied_zone
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Code, Lines, as_code, call, code, do, lines, when
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Op, Operator
from rulesrun.language.model.types import Kind, Type
from rulesrun.language.model.walk import children

_NEVER_REPEAT = (
    *(Operator.CARDS, Operator.RANGE, Operator.SINGLE),
    *(Operator.EVERYONE, Operator.PLAYERS, Operator.OTHERS, Operator.OPPONENTS),
    *(Operator.NEIGHBOURS, Operator.AROUND),
)
_FEW_OF = (Kind.ZONE, Kind.PLAYER, Kind.VALUE, Kind.TRUTH)  # so that weeding out repeats is quick


class Menu:
    """What is known before the game runs about the list that one pick is made from."""

    def __init__(self, program: Program, items: Expr, chooser_is_me: bool, after_cards: bool) -> None:
        """`after_cards`: the move has already picked a card, which its twins are no longer equal to."""
        self.program = program
        if items.type.depth == 1 and items.type.kind in _FEW_OF and not _is_plain(items):
            items = Op(items.type, items.span, Operator.DISTINCT, (items,))
        self.items = items
        holds_cards = items.type.kind is Kind.CARD
        self.may_be_blind = holds_cards and _may_be_blind(program, items, chooser_is_me)
        unordered = any(not zone.ordered for zone in program.rules.zones)
        self.has_twins = holds_cards and unordered and (program.layout.has_twins or self.may_be_blind)
        remembered = any(variable.type.kind is Kind.CARD for variable in program.rules.variables)
        self._twins_are_equal = not remembered and not after_cards

    @property
    def may_repeat(self) -> bool:
        """Whether `each` may come to the same pick twice."""
        if self.has_twins and (self.may_be_blind or self.program.layout.card_cells):
            return True
        if isinstance(self.items, nodes.CardSets):
            return not _is_plain(self.items.items) or (self.has_twins and not self._twins_are_equal)
        return not _is_plain(self.items) or (self.has_twins and self.items.type.depth > 1)

    def built(self, scope: Queries, seat: Code) -> Code:
        if isinstance(self.items, nodes.CardSets) and self.has_twins and self._twins_are_equal:
            items = scope.card_sets(self.items, seat)
        else:
            items = scope.value(self.items)
        if not self.may_be_blind or self.items.type.depth > 2:
            return items
        return call("blind_last" if self.items.type.depth == 1 else "blind_sets_last", items, seat)

    def each(self, scope: Queries, seat: Code, consume: Consumer, built: Code | None = None) -> Lines:
        """Feeds the consumer, from `built` if the list has been built already."""
        setup: Lines = []
        if self.has_twins and self.items.type.depth == 1:
            last = self.program.local()
            setup = lines("LAST = NONE", LAST=last)
            consume = self._skipping_twins(last, seat, consume)
        if built is None and (self.may_be_blind or isinstance(self.items, nodes.CardSets)):
            built = self.built(scope, seat)
        if built is None and self._goes_by_runs():
            return setup + self._each_run(scope, consume)
        if built is None:
            return setup + scope.each(self.items, consume)
        return setup + scope.loop(scope.row_of(built, self.items), self.items, consume)

    def _goes_by_runs(self) -> bool:
        zone = tallied_zone(self.program, self.items)
        is_sorted = zone is not None and not zone.zone.ordered
        return Pass.ZONE_PICKS in self.program.passes and is_sorted and self.has_twins and self.is_exact

    def _each_run(self, scope: Queries, consume: Consumer) -> Lines:
        """Steps over the copies that the tally shows to be twins, which the consumer would skip."""
        program = self.program
        assert isinstance(self.items, Op)
        zone, place, card = program.local(), program.local(), program.local(never_none=True)
        number = scope.value(self.items.args[0])
        program.loops += 1
        return lines(
            "Z = ZONE\nspend(pos.zones[Z].size, SITE)\nI = 0\n"
            "while I < pos.zones[Z].size:\n C = pos.zones[Z].cards[I]\n I += run_length(Z, C)\n BODY",
            Z=zone,
            ZONE=number,
            SITE=program.site(self.items),
            I=place,
            C=card,
            BODY=consume(as_code(card)),
        )

    def _skipping_twins(self, last: str, seat: Code, consume: Consumer) -> Consumer:
        def skipping(card: Code) -> Lines:
            if self._twins_are_equal:
                body = lines("LAST = CARD", LAST=last, CARD=card) + consume(card)
            else:
                # A rule may tell them apart, so a twin is skipped only after one that gave a move.
                template = "N = menu.count\nBODY\nif menu.count != N:\n LAST = CARD"
                body = lines(template, N=self.program.local(), BODY=consume(card), LAST=last, CARD=card)
            return when([code("not are_twins(LAST, CARD, SEAT)", LAST=last, CARD=card, SEAT=seat)], body)

        return skipping

    @property
    def is_exact(self) -> bool:
        return self._twins_are_equal or not self.has_twins


def drop_if_repeated(action: int, picks: Sequence[tuple[Code, Type]], seat: Code) -> Lines:
    """Takes back the move that has just been added, if the seat could not tell it from an earlier one."""
    key = as_code(action + 2)
    for value, held in picks:
        key = call("fold_look", key, value, shape_of(held), seat)
    return do("drop_if_repeated", key)


def _is_plain(items: Expr, fused: int = 0) -> bool:
    """No item comes twice, and twins are neighbours."""
    match items:
        case nodes.Query(clauses=[clause], keys=()):
            return _passes_on(items.result, clause.item) and _is_plain(clause.items, fused)
        case Op(operator=Operator.LIST):
            return len({arg.value for arg in items.args if isinstance(arg, nodes.Const)}) == len(items.args)
        case Op(operator=Operator.WITHOUT):
            return _is_plain(items.args[0], fused)
        case Op(operator=Operator.IF):
            return all(_is_plain(branch, fused) for branch in items.args[1:])
        case Op(operator=Operator.JOIN, args=[left, right]):
            ours, theirs = _zones_of(left), _zones_of(right)
            apart = ours is not None and theirs is not None and not ours & theirs
            return apart and _is_plain(left, fused) and _is_plain(right, fused)
        case Op(operator=Operator.DISTINCT):
            return items.type.kind is not Kind.CARD
        case nodes.Call() if fused < MOST_FUSED and (body := fused_body(items)):
            return _is_plain(body, fused + 1)
    return isinstance(items, nodes.ZoneOf) or is_op(items, *_NEVER_REPEAT)


def _passes_on(result: Expr, item: nodes.Local) -> bool:
    """Whether a query gives each item itself, or the card at one end of each pile."""
    match result:
        case Op(operator=Operator.FIRST | Operator.LAST, args=[Op(operator=Operator.CARDS, args=[pile])]):
            result = pile
    return isinstance(result, nodes.Read) and result.local is item


def _zones_of(expr: Expr) -> set[nodes.Zone] | None:
    """The zones that some cards or piles are all in, if that is plain to see."""
    match expr:
        case nodes.ZoneOf():
            return {expr.zone}
        case nodes.Const():
            return set()
        case nodes.Query(clauses=[clause]) if _passes_on(expr.result, clause.item):
            return _zones_of(clause.items)
        case Op(operator=Operator.CARDS | Operator.SINGLE | Operator.FIRST | Operator.LAST):
            return _zones_of(expr.args[0])
        case Op(operator=Operator.IF | Operator.JOIN):
            left, right = map(_zones_of, expr.args[-2:])
            return None if left is None or right is None else left | right
    return None


def _may_be_blind(program: Program, items: Expr, chooser_is_me: bool) -> bool:
    """Whether the list might hold a card of an unordered zone that the chooser does not see."""
    hidden = {zone for zone in program.rules.zones if not zone.ordered and zone.seen_by != "everyone"}
    inner: set[nodes.Local] = set()  # these only pass on what the expression itself names
    seen: set[nodes.Define] = set()
    parts: list[nodes.Part] = []
    waiting: list[nodes.Part] = [items]
    while waiting and hidden:
        part = waiting.pop()
        parts.append(part)
        if isinstance(part, nodes.Clause):
            inner.add(part.item)
            waiting.append(part.items)
        elif isinstance(part, nodes.Call) and part.define not in seen:
            seen.add(part.define)
            inner.update(part.define.parameters)
            waiting += [*part.args, *part.define.body, *(each.to for each in part.define.modifiers)]
            chooser_is_me &= not part.define.modifiers
        elif not isinstance(part, Expr) or part.type.kind in (Kind.CARD, Kind.ZONE):
            waiting += children(part)
            chooser_is_me &= not isinstance(part, nodes.As)
    for part in parts:
        if isinstance(part, nodes.ZoneOf):
            own = chooser_is_me and part.owner is not None and is_op(part.owner, Operator.ME)
            if part.zone in hidden and not (own and part.zone.seen_by == "owner"):
                return True
        elif isinstance(part, Expr) and part.type.kind in (Kind.CARD, Kind.ZONE):
            outer = isinstance(part, nodes.Read) and part.local not in inner
            if (
                outer
                or isinstance(part, nodes.VariableOf)
                or is_op(part, Operator.ZONE_OF, Operator.CARD_NAMED)
            ):
                return True
    return False
