"""Which defines and actions an expression leads to."""

from collections.abc import Iterable, Iterator

from rulesrun.language.model import nodes
from rulesrun.language.model.walk import walk

Callee = nodes.Define | nodes.Action  # an action is reached by `can`


class Calls:
    def __init__(self, rules: nodes.Rules) -> None:
        self._actions = rules.actions
        self._callees: dict[Callee, list[Callee]] = {}

    def callees(self, caller: Callee) -> list[Callee]:
        if caller not in self._callees:
            self._callees[caller] = self._called_in(_parts_of(caller))
        return self._callees[caller]

    def calls_itself(self, define: nodes.Define) -> bool:
        return define in self._reached(self.callees(define))

    def may_be_modified(self, expr: nodes.Expr) -> bool:
        """Whether working it out may apply a modifier, which a playtest counts."""
        reached = self._reached(self._called_in([expr]))
        return any(isinstance(each, nodes.Define) and each.modifiers for each in reached)

    def may_search(self, expr: nodes.Expr) -> bool:
        """Whether working it out may run a query."""
        parts = [part for each in self._reached(self._called_in([expr])) for part in _parts_of(each)]
        return any(isinstance(part, nodes.Query) for part in walk(expr, *parts))

    def _reached(self, first: Iterable[Callee]) -> Iterator[Callee]:
        seen, waiting = set(), list(first)
        while waiting:
            if (callee := waiting.pop()) not in seen:
                seen.add(callee)
                waiting += self.callees(callee)
                yield callee

    def _called_in(self, parts: Iterable[nodes.Part]) -> list[Callee]:
        called: list[Callee] = []
        for part in walk(*parts):
            if isinstance(part, nodes.Call):
                called.append(part.define)
            elif isinstance(part, nodes.Can):
                called += [action for action in self._actions if action.key == part.key]
        return called


def _parts_of(caller: Callee) -> list[nodes.Part]:
    if isinstance(caller, nodes.Action):
        return [*(each.items for each in caller.choices), *caller.conditions]
    parts: list[nodes.Part] = list(caller.body)
    for modifier in caller.modifiers:
        parts += [arg for arg in modifier.args if isinstance(arg, nodes.Expr)]
        parts += [*modifier.conditions, modifier.to]
    return parts
