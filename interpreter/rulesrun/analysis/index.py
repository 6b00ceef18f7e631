"""All the code of one `Rules`, and what each piece of it reads and where its cards come from."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property

from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import Kind
from rulesrun.language.model.walk import children, values_in, walk

Rule = m.Action | m.Trigger | m.Modifier

# What code can read or change: a Zone, a Variable, a Local, or one of these.
TURN, SEATING, PHASE, CARDS, CHANCE = "turn", "seating", "phase", "any card's place", "chance"
_READ_BY = {
    Operator.ACTIVE: {TURN},
    Operator.TURNS: {TURN},
    Operator.PHASE: {PHASE},
    Operator.RANDOM: {CHANCE},
    **{
        op: {CARDS}
        for op in (Operator.ZONE_OF, Operator.OWNER, Operator.FACE_UP, Operator.CARD_NAMED, Operator.PLACE)
    },
    **{
        op: {SEATING}
        for op in (Operator.PLAYERS, Operator.OTHERS, Operator.OPPONENTS, Operator.NEXT, Operator.PREVIOUS)
    },
}


def guards(rule: Rule) -> list[m.Expr]:
    """The expressions of a rule that are not in its body."""
    found = list(rule.conditions)
    if isinstance(rule, m.Action):
        return found + [choice.items for choice in rule.choices] + ([rule.priority] if rule.priority else [])
    if isinstance(rule, m.Modifier):
        return [*found, rule.to, *(arg for arg in rule.args if isinstance(arg, m.Expr))]
    return [*found, *rule.before.values()] + [
        value for value in values_in(rule.event) if isinstance(value, m.Expr)
    ]


def for_people(rules: m.Rules) -> list[m.Expr]:
    """The expressions that only a table works out: those of figures, labels and reasons."""
    sayings = [each for action in rules.actions for wording in action.wordings for each in wording]
    parts = [part for each in sayings for part in (each.condition, *each.words)]
    parts += [part for figure in rules.figures for part in (figure.value, figure.when)]
    return [part for part in parts if isinstance(part, m.Expr)]


class Code:
    def __init__(self, rules: m.Rules) -> None:
        self.rules = rules
        self._zones: dict[m.Expr, frozenset[m.Zone]] = {}
        self._effects: dict[m.Statement, list[m.Call | m.Offer]] = {}

    @cached_property
    def has_sides(self) -> bool:
        """Whether what a card shows can change."""
        return any(face.sides for face in self.rules.faces)

    @cached_property
    def modifiers(self) -> list[m.Modifier]:
        return [modifier for define in self.rules.defines for modifier in define.modifiers]

    @cached_property
    def every_rule(self) -> list[Rule]:
        return [*self.rules.actions, *self.rules.triggers, *self.modifiers]

    @cached_property
    def blocks(self) -> list[m.Block]:
        """The outermost blocks."""
        rules = self.rules
        owners: list[m.Phase | m.Action | m.Trigger | m.Define]
        owners = [*rules.phases, *rules.actions, *rules.triggers, *rules.defines]
        return [owner.body for owner in owners] + list(rules.when_empty.values())

    @cached_property
    def parts(self) -> list[m.Part]:
        """Every statement, expression and clause."""
        rules = self.rules
        lines = [each for way in rules.strategies for line in (way.avoid, *way.prefer) for each in line]
        judging = [part for each in lines for part in (each.condition, each.by)]
        judging += [rules.payoff, rules.goal, rules.role, *rules.invariants]
        return walk(*judging, *for_people(rules)) + self.parts_in_play

    @cached_property
    def parts_in_play(self) -> list[m.Part]:
        """The same, less words, figures, and what only judges a game, such as `payoff` and strategies."""
        rules = self.rules
        tops: list[m.Part | None] = [statement for block in self.blocks for statement in block]
        tops += [expr for rule in self.every_rule for expr in guards(rule)]
        for phase in rules.phases:
            tops += [phase.player, phase.together, *(line.condition for line in phase.next)]
        for win in rules.wins:
            tops += [win.when, win.who, *win.keys]
        return walk(*tops)

    @cached_property
    def facts(self) -> list[m.Facts]:
        """Those of every statement."""
        return [part.facts() for part in self.parts if isinstance(part, m.Statement)]

    def effects_in(self, statement: m.Statement) -> list[m.Call | m.Offer]:
        """The procedure calls and offers in a statement's own expressions."""
        if statement not in self._effects:
            self._effects[statement] = [
                part
                for part in walk(*(child for child in children(statement) if isinstance(child, m.Expr)))
                if isinstance(part, m.Offer) or (isinstance(part, m.Call) and part.define.procedure)
            ]
        return self._effects[statement]

    def reads(self, parts: Iterable[m.Part | None], *, me_is_active: bool = True) -> set[Hashable]:
        """Everything that the values of `parts` may depend on."""
        found: set[Hashable] = set()
        waiting = walk(*parts)
        for part in waiting:
            match part:
                case m.ZoneOf():
                    found.add(part.zone)
                case m.Read():
                    found |= {part.local, *([CARDS] if part.type.kind is Kind.ZONE else [])}
                case m.VariableOf(variable=variable):
                    follows_cards = variable.per == "card" or variable.type.kind is Kind.ZONE
                    found |= {variable, *([CARDS] if follows_cards else [])}
                case m.AttributeOf() | m.Has() | m.CardSets() | m.Op(operator=Operator.NAME_OF) if (
                    self.has_sides
                ):
                    found.add(CARDS)
                case m.Op(operator=Operator.ME):
                    found |= {TURN} if me_is_active else set()
                case m.Op():
                    found |= _READ_BY.get(part.operator, set())
                case m.Offer() | m.Choose():
                    found.add(CHANCE)
                case m.Can(key=key) if key not in found:
                    found |= {key, CARDS, TURN, PHASE}
                    waiting += walk(
                        *(e for rule in self.rules.actions if rule.key == key for e in guards(rule))
                    )
                case m.Call(define=define) if define not in found:
                    found |= {define, *([CARDS] if define.modifiers else [])}
                    found |= {CHANCE} if define.procedure else set()
                    waiting += walk(*define.body, *(e for rule in define.modifiers for e in guards(rule)))
        return found

    def zones(self, expr: m.Expr) -> frozenset[m.Zone]:
        """The zones that `expr` may be, or that its cards may have been in when they were named."""
        if expr not in self._zones:
            self._zones[expr] = self._trace(expr)
        return self._zones[expr]

    def _trace(self, start: m.Expr) -> frozenset[m.Zone]:
        found: set[m.Zone] = set()
        seen: set[object] = set()
        waiting: list[m.Expr | m.Local | m.Zone] = [start]
        while waiting:
            each = waiting.pop()
            if isinstance(each, m.Zone):
                found.add(each)
            elif each not in seen and each.type.kind in (Kind.CARD, Kind.ZONE):
                seen.add(each)
                waiting += self._taken_from(each)
        return frozenset(found)

    def _taken_from(self, each: m.Expr | m.Local) -> Iterable[m.Expr | m.Local | m.Zone]:
        match each:
            case m.Local() if each in self._bindings:
                return self._bindings[each]
            case m.Read():
                return [each.local]
            case m.ZoneOf():
                return [each.zone]
            case m.Const():
                return []
            case m.Query():
                return [each.result]
            case m.CardSets():
                return [each.items]
            case m.Op() if each.operator not in (Operator.ZONE_OF, Operator.CARD_NAMED):
                return each.args
            case m.Call(define=define) if not define.modifiers and not define.procedure:
                return [
                    part.value for part in walk(*define.body) if isinstance(part, m.Return) and part.value
                ]
        return self.rules.zones

    @cached_property
    def _bindings(self) -> dict[m.Local, list[m.Expr | m.Zone]]:
        """What each local is given. Those that an event binds are left out: they may be anything."""
        given: dict[m.Local, list[m.Expr | m.Zone]] = defaultdict(list)
        for action in self.rules.actions:
            if action.carrier:
                given[action.carrier.this] += action.carrier.zones
            for choice in action.choices:
                given[choice.pick].append(choice.items)
        for figure in self.rules.figures:
            if figure.card:
                given[figure.card] += figure.zones
        for part in self.parts:
            match part:
                case m.Clause() | m.For():
                    given[part.item].append(part.items)
                case m.Choose():
                    given[part.target].append(part.items)
                case m.Assign(target=m.Read(local=local)):
                    given[local].append(part.value)
                case m.Call():
                    for parameter, arg in zip(part.define.parameters, part.args, strict=True):
                        given[parameter].append(arg)
        listeners: list[m.Trigger | m.Modifier] = [*self.rules.triggers, *self.modifiers]
        for rule in listeners:
            bound = (
                (*values_in(rule.event), *rule.before)
                if isinstance(rule, m.Trigger)
                else (*rule.args, rule.value)
            )
            for each in (*bound, rule.carrier and rule.carrier.this):
                if isinstance(each, m.Local):
                    given[each] += self.rules.zones
        return dict(given)


def parts_behind(*parts: m.Part) -> list[m.Part]:
    """`parts` and everything inside them, with the bodies of the defines that they call."""
    found, called = walk(*parts), set()
    for part in found:
        if isinstance(part, m.Call) and part.define not in called:
            called.add(part.define)
            found += walk(*part.define.body)
    return found
