"""What the text of the rules says of how things are handled at the table."""

from __future__ import annotations

from functools import cached_property, lru_cache

from rulesrun.analysis.index import Code, parts_behind
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import Kind

Handling = nodes.Move | nodes.Deal


class Habits:
    def __init__(self, rules: nodes.Rules) -> None:
        self._rules = rules
        self._code = Code(rules)
        self._parts = {action: parts_behind(*action.body) for action in rules.actions}

    @staticmethod
    @lru_cache(maxsize=4)
    def of(rules: nodes.Rules) -> Habits:
        return Habits(rules)

    def handling(self, action: nodes.Action) -> list[Handling]:
        """The statements by which the action itself moves cards."""
        return [part for part in self._parts[action] if isinstance(part, Handling)]

    def judges_cards(self, action: nodes.Action) -> bool:
        """Whether what the action does may depend on what is printed on a card."""
        tests = parts_behind(*(part.condition for part in self._parts[action] if isinstance(part, nodes.If)))
        return any(
            isinstance(part, nodes.AttributeOf | nodes.Has) or _is(part, Operator.NAME_OF) for part in tests
        )

    def named_targets(self, action: nodes.Action, source: nodes.Zone) -> list[nodes.Zone]:
        """The single piles, shared or the mover's own, to which the action may move a card of `source`."""
        named = [
            part.to.zone
            for part in self.handling(action)
            if source in self._code.zones(_taken(part)) and isinstance(part.to, nodes.ZoneOf)
            if part.to.zone.piles is None and (part.to.owner is None or _is(part.to.owner, Operator.ME))
        ]
        return list(dict.fromkeys(named))

    def receivers(self, zone: nodes.Zone) -> list[str]:
        """The actions that may put what they pick in the zone, though they do not pick the zone."""
        names = []
        for action in self._rules.actions:
            things = [each for each in action.choices if each.pick.type.kind in (Kind.CARD, Kind.ZONE)]
            sources = self._code.zones(things[0].items) if len(things) == 1 else frozenset()
            for part in self.handling(action):
                if sources & self._code.zones(_taken(part)) and self._code.zones(part.to) == {zone}:
                    names.append(action.name)
        return list(dict.fromkeys(names))

    @cached_property
    def consulted(self) -> set[nodes.Zone]:
        """The zones that the rules look at. The others are only where cards are put out of the way."""
        parts = self._code.parts_in_play
        carried: set[nodes.Expr] = set()
        for part in parts:
            if isinstance(part, Handling):
                carried.add(part.to)
            if isinstance(part, nodes.Move) and isinstance(part.cards, nodes.Op):
                carried.update(part.cards.args if part.cards.operator is Operator.CARDS else ())
        return {part.zone for part in parts if isinstance(part, nodes.ZoneOf) and part not in carried}

    @cached_property
    def benching(self) -> list[nodes.Variable]:
        """The truths that take a player out until the next deal, as folding does.

        An action sets one, only a phase clears it, and whose turn comes next depends on it.
        """
        in_actions = [part for parts in self._parts.values() for part in parts]
        everywhere = self._code.parts_in_play
        turns = [part.to for part in everywhere if isinstance(part, nodes.PassTurn)]
        read = self._code.reads([*turns, *(phase.player for phase in self._rules.phases)])
        lets = [part for part in everywhere if isinstance(part, nodes.Assign)]
        read |= self._code.reads(
            part.value for part in lets if part.facts().sets in read - {*self._rules.variables}
        )
        return [
            variable
            for variable in self._rules.variables
            if variable in read and variable.per == "player" and variable.type.kind is Kind.TRUTH
            if _values_given(variable, in_actions) == {1} and 0 in _values_given(variable, everywhere)
            if not (variable.is_secret or variable.for_each)
        ]


def _taken(part: Handling) -> nodes.Expr:
    return part.cards if isinstance(part, nodes.Move) else part.source


def _is(part: nodes.Part, operator: Operator) -> bool:
    return isinstance(part, nodes.Op) and part.operator is operator


def _values_given(variable: nodes.Variable, parts: list[nodes.Part]) -> set[int | None]:
    """None stands for any value that is worked out."""
    return {
        part.value.value if isinstance(part.value, nodes.Const) else None
        for part in parts
        if isinstance(part, nodes.Assign) and part.facts().sets is variable
    }
