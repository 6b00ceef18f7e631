"""Going through an action's picks, one inside another, with each condition tested as soon as it may be."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.picks import Menu
from rulesrun.compiler.lower.queries import Row
from rulesrun.compiler.passes import Pass, joins, zone_picks
from rulesrun.compiler.passes.costs import is_free
from rulesrun.compiler.templates import Code, Lines, as_code, lines, when
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import NONE, Kind
from rulesrun.language.model.walk import children, walk

_ON_NUMBERS = {Operator.LT, Operator.LE, Operator.GT, Operator.GE, Operator.ADD, Operator.SUBTRACT}
_HARMLESS = {
    *_ON_NUMBERS,
    *(Operator.AND, Operator.OR, Operator.NOT, Operator.EQ, Operator.NE),
    *(Operator.CARDS, Operator.SIZE, Operator.EMPTY),
    *(Operator.ME, Operator.ACTIVE, Operator.PHASE, Operator.TURNS, Operator.PLAYERS),
}


def each_move(
    scope: Scope, action: nodes.Action, menus: Sequence[Menu] | None, consume: Callable[[Scope], Lines]
) -> Lines:
    """Runs the consumer's code for each set of picks that meets the conditions.

    With `menus`, the consumer lists the move, and the code returns once no later picks could meet the
    conditions. Without them, twins are not merged.
    """
    picking = _Picking(scope, action, menus, consume)
    unbuilt = [line for name in picking.hoisted.values() for line in lines("LIST = -1", LIST=name)]
    return unbuilt + picking.tested(scope, 0)


class _Picking:
    def __init__(
        self,
        scope: Scope,
        action: nodes.Action,
        menus: Sequence[Menu] | None,
        consume: Callable[[Scope], Lines],
    ) -> None:
        self._action, self._choices, self._menus, self._consume = action, action.choices, menus, consume
        # A condition that could fault waits for every pick: an empty choice may be what guards it.
        # One that could fault only on a number that is `none` waits for the conditions above it.
        self._due: list[tuple[int, nodes.Expr]] = []
        for each in action.conditions:
            guards = [at for at, _ in self._due] if _needs_numbers(each) else []
            level = max([self._level_of(each), *guards]) if _is_harmless(each) else len(self._choices)
            self._due.append((level, each))
        # A list that no earlier pick changes is built once, when it is first needed.
        self.hoisted = {
            index: scope.program.local()
            for index, choice in enumerate(self._choices)
            if index > 0 and self._level_of(choice.items) == 0 and not scope.lies_ready(choice.items)
        }
        self._is_joining = False  # the list of the second pick has been built

    def tested(self, scope: Scope, level: int) -> Lines:
        """What follows once this many picks are made."""
        conditions = [(scope.value(each), self._level_of(each)) for each in self._due_at(level)]
        body = self._consume(scope) if level == len(self._choices) else self._picked(scope, level)
        for condition, needs in reversed(conditions):
            body = when(
                [condition], body, lines("return") if self._menus and level > 0 and needs == 0 else None
            )
        return body

    def _level_of(self, expr: nodes.Expr) -> int:
        """How many picks must be made before it can be worked out."""
        read = {part.local for part in walk(expr) if isinstance(part, nodes.Read)}
        return max([0, *(index + 1 for index, choice in enumerate(self._choices) if choice.pick in read)])

    def _due_at(self, level: int) -> list[nodes.Expr]:
        return [each for at, each in self._due if at == level]

    def _picked(self, scope: Scope, level: int) -> Lines:
        choice, menus = self._choices[level], self._menus

        def go_on(item: Code) -> Lines:
            return self.tested(scope.child({choice.pick: item}), level + 1)

        if menus and level == 0 and (quick := self._by_passes(scope, menus[0], go_on)):
            return quick
        if level not in self.hoisted:
            return menus[level].each(scope, scope.me, go_on) if menus else scope.each(choice.items, go_on)
        built = as_code(self.hoisted[level])
        setup = [] if level == 1 and self._is_joining else self._building(scope, level)
        if menus:
            return setup + menus[level].each(scope, scope.me, go_on, built)
        return setup + scope.loop(scope.row_of(built, choice.items), choice.items, go_on)

    def _building(self, scope: Scope, level: int) -> Lines:
        menus = self._menus
        value = menus[level].built(scope, scope.me) if menus else scope.value(self._choices[level].items)
        return lines("if LIST < 0:\n LIST = X", LIST=self.hoisted[level], X=value)

    def _by_passes(self, scope: Scope, menu: Menu, go_on: Callable[[Code], Lines]) -> Lines | None:
        program = scope.program
        if any(at > 0 and self._level_of(each) == 0 for at, each in self._due):
            return None
        written = None
        if Pass.ZONE_PICKS in program.passes:
            written = zone_picks.listed(scope, self._action, menu, self._due_at(1))
        if written is None and Pass.JOINS in program.passes:
            written = joins.gathered(scope, menu, go_on, self._join(scope))
            self._is_joining = False
        return written

    def _join(self, scope: Scope) -> joins.Join | None:
        if len(self._choices) != 2 or self._due_at(1) or not self._due_at(2):
            return None
        first, second = self._choices
        piles = second.items
        is_ready = isinstance(piles, nodes.ZoneOf) and self._level_of(piles) == 0
        is_ready = is_ready and all(
            is_free(scope.program, each) for each in children(piles) if isinstance(each, nodes.Expr)
        )
        if (
            second.pick.type.kind is Kind.CARD
            or second.pick.type.depth
            or not (is_ready or 1 in self.hoisted)
        ):
            return None

        def row() -> Row:
            if is_ready:
                return scope.row(piles)
            self._is_joining = True
            setup, built = self._building(scope, 1), scope.row_of(as_code(self.hoisted[1]), piles)
            return replace(built, setup=setup + built.setup)

        return joins.Join(first.pick, second.pick, self._due_at(2)[0], row)


def _needs_numbers(condition: nodes.Expr) -> bool:
    return any(
        isinstance(part, nodes.Op)
        and part.operator in _ON_NUMBERS
        and any(isinstance(each, nodes.VariableOf | nodes.Read) for each in part.args)
        for part in walk(condition)
    )


def _is_harmless(condition: nodes.Expr) -> bool:
    for part in walk(condition):
        if isinstance(part, nodes.VariableOf) and part.variable.start == NONE and _needs_numbers(condition):
            return False
        if isinstance(part, nodes.Op):
            if part.operator not in _HARMLESS:
                return False
        elif isinstance(part, (nodes.VariableOf, nodes.ZoneOf)):
            if getattr(part, "key", None) or not all(isinstance(each, nodes.Op) for each in children(part)):
                return False
        elif not isinstance(part, (nodes.Const, nodes.Read)):
            return False
    return True
