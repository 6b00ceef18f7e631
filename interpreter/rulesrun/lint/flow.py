"""What can happen in a game: the phases that it can reach, and the rules that can apply in each.

Starting from the first phase and the starting position, facts are added until none is new. Whatever
this does not reach, no game reaches.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from enum import Flag, auto

from rulesrun.diagnostics import Span
from rulesrun.language import model as m
from rulesrun.lint.code import CARDS, SEATING, TURN, Code, Rule, walk
from rulesrun.lint.logic import contradict, implies, opposed
from rulesrun.lint.mentions import Mentions, words
from rulesrun.lint.values import ALWAYS, ANY, NEVER, Values, hull

Guard = tuple[m.Expr, bool]  # a condition, and whether it held


@dataclass(frozen=True)
class Edge:
    """A `next` line or a `goto`, with the rule that gets to it and the `if`s around it."""

    target: str
    span: Span
    rule: m.Action | m.Trigger | None = None
    guards: tuple[Guard, ...] = ()


@dataclass(eq=False)
class Visit:
    """What can happen while the game is in one phase."""

    phase: m.Phase
    edges: list[Edge] = field(default_factory=list)
    asks: bool = False  # the phase has actions
    pauses: bool = False  # someone may have to decide, in an effect if not in an action
    tests_next: bool = False
    writes: set[Hashable] = field(default_factory=set)
    rules: set[Rule] = field(default_factory=set)
    called: set[m.Define] = field(default_factory=set)
    windows: set[str] = field(default_factory=set)
    entered: set[m.Zone] = field(default_factory=set)
    left: set[m.Zone] = field(default_factory=set)


class _Exit(Flag):
    END = auto()
    RETURN = auto()
    BREAK = auto()
    GOTO = auto()


class Flow:
    """The options in `unsettled` may have any allowed value. With `trusting`, any condition may hold."""

    def __init__(
        self, rules: m.Rules, mentions: Mentions, unsettled: Collection[str], *, trusting: bool = False
    ) -> None:
        self.rules = rules
        self.mentions = mentions
        self.code = Code(rules)
        self.cards_vary = not mentions.in_section("cards").isdisjoint(unsettled)
        self.values = Values(rules, unsettled, cards_vary=self.cards_vary)
        self.visits: dict[str, Visit] = {}  # of the phases that can be reached, nearest the start first
        self.faces_in: dict[m.Zone, set[int]] = {zone: set() for zone in rules.zones}
        self.feeds: set[tuple[m.Zone, m.Zone]] = set()  # cards can go from the first to the second
        self.phases = {phase.name: phase for phase in rules.phases}
        self._numbers = {phase.name: number for number, phase in enumerate(rules.phases)}
        self._trusting = trusting
        self._listed = mentions.in_section("cards")
        self._offered: dict[str, list[m.Action]] = defaultdict(list)
        self._in_window: dict[str, list[m.Action]] = defaultdict(list)
        for action in rules.actions:
            for phase_name in action.phases:
                self._offered[phase_name].append(action)
            for window in action.windows:
                self._in_window[window].append(action)
        for batch in rules.batches:
            if batch.copies or self.cards_vary:
                self.faces_in[batch.zone].add(batch.face.index)
        declared = {key.value: node for key, node in mentions.declared("variables")}
        for variable in rules.variables:
            if words(declared.get(variable.name)).isdisjoint(unsettled):
                self.values.variables[variable] = hull([variable.start])
        self.values.eliminations = False
        self._news = bool(rules.phases)
        while self._news:
            self._news = False
            self._explore()

    def enter(self, phase: m.Phase | None) -> Values:
        """`values`, as they are in a phase, or for `None`, in any."""
        self.values.phase = self._numbers[phase.name] if phase else None
        return self.values

    def actions_of(self, phase: m.Phase) -> list[m.Action]:
        return self._offered.get(phase.name, [])

    def is_carried(self, carrier: m.Carrier | None) -> bool:
        """Whether a card with this ability can be where the ability is live."""
        if carrier is None or self._trusting or (self.cards_vary and carrier.ability.name in self._listed):
            return True
        return any(not carrier.faces.isdisjoint(self.faces_in[zone]) for zone in carrier.zones)

    def obstacle(self, rule: Rule) -> m.Expr | m.Choice | None:
        """A condition of the rule that never holds, or a choice that is always empty."""
        if self._trusting:
            return None
        if contradict(rule.conditions, self.values):
            return next(
                condition
                for count, condition in enumerate(rule.conditions, 1)
                if contradict(rule.conditions[:count], self.values)
            )
        choices = rule.choices if isinstance(rule, m.Action) else ()
        return next((choice for choice in choices if self.values.size(choice.items) == NEVER), None)

    def outranked_by(self, action: m.Action, phase: m.Phase) -> m.Action | None:
        """An action that is always legal in the phase, and has a higher priority."""

        def priority(of: m.Action) -> tuple[int, int]:
            return self.values.of(of.priority) if of.priority else (0, 0)

        for other in () if self._trusting or action.windows else self.actions_of(phase):
            sure = not (other.carrier or other.choices or other.conditions or other.windows)
            if sure and priority(other)[0] > priority(action)[1]:
                return other
        return None

    def shadow(self, phase: m.Phase, line: m.Next) -> m.Next | None:
        """An earlier `next` line that is taken whenever this one could be."""
        earlier: list[m.Expr] = []
        for other in phase.next[: phase.next.index(line)]:
            test = other.condition
            if test is None or implies(line.condition, test, self.values):
                return other
            if any(opposed(each, test, self.values) for each in earlier[-3:]):
                return other
            earlier.append(test)
        return None

    def visit(self, phase: m.Phase) -> Visit:
        self.enter(phase)
        actions = self.actions_of(phase)
        visit = Visit(phase, asks=bool(actions), pauses=bool(actions))
        run = _Run(self, visit, trusting=self._trusting)
        if phase is self.rules.phases[0]:
            visit.writes.add(TURN)
        stays = _Exit.END | _Exit.RETURN
        visit.tests_next = bool(run.effect(phase.body, None) & stays)
        if visit.tests_next and actions:
            exits = [run.rule(action) for action in actions if not self.outranked_by(action, phase)]
            exits += [run.rule(action) for action in self._in_window.get("anytime", ())]
            # If no action can apply, that is the one thing to report.
            visit.tests_next = not any(exits) or bool(phase.together) or any(each & stays for each in exits)
        known = -1
        while known != len(visit.rules):
            known = len(visit.rules)
            for window in sorted(visit.windows):
                for action in self._in_window.get(window, ()):
                    run.rule(action)
            for trigger in self.rules.triggers:
                if self._hears(trigger, visit):
                    run.rule(trigger)
        for line in phase.next:
            tests = [line.condition] if line.condition else []
            if self._trusting or (
                visit.tests_next and not contradict(tests, self.values) and not self.shadow(phase, line)
            ):
                visit.edges.append(Edge(line.phase, line.span, guards=tuple((test, True) for test in tests)))
        return visit

    def _explore(self) -> None:
        self.visits = {}
        waiting = [self.rules.phases[0].name]
        for name in waiting:
            if name not in self.visits:
                self.visits[name] = self.visit(self.phases[name])
                waiting += [edge.target for edge in self.visits[name].edges]
        self.enter(None)

    def _hears(self, trigger: m.Trigger, visit: Visit) -> bool:
        match trigger.event:
            case m.CardEvent(kind=kind, zones=zones):
                changed = visit.entered if kind == "enters" else visit.left
                heard = changed if isinstance(zones, m.Local) else changed & self.code.zones(zones)
                return bool(heard) or (kind == "leaves" and self._fed_and_left(zones, visit))
            case m.CallEvent(define=define):
                return define in visit.called
            case m.TurnEvent():
                return TURN in visit.writes
            case m.Whenever(condition=condition):
                return self._trusting or not contradict([condition], self.values)

    def _fed_and_left(self, zones: m.Pattern, visit: Visit) -> bool:
        # A card that was named in one zone may have passed through another since.
        return isinstance(zones, m.Expr) and not visit.entered.isdisjoint(self.code.zones(zones))

    def note_move(self, sources: Iterable[m.Zone], targets: Collection[m.Zone]) -> None:
        for source in sources:
            for target in targets:
                self.feeds.add((source, target))
                if not self.faces_in[source] <= self.faces_in[target]:
                    self.faces_in[target] |= self.faces_in[source]
                    self._news = True

    def note_value(self, variable: m.Variable, value: m.Expr) -> None:
        before = self.values.variables.get(variable, ANY)
        # Only constants are kept, so that `x += 1` does not take a round for each number.
        counts = any(isinstance(part, m.VariableOf | m.Call) for part in walk([value]))
        after = ANY if counts else hull([*before, *self.values.of(value)])
        self._news |= after != before
        self.values.variables[variable] = after

    def note_elimination(self) -> None:
        self._news |= not self.values.eliminations
        self.values.eliminations = True


class _Run:
    """Follows effects within one phase."""

    def __init__(self, flow: Flow, visit: Visit, *, trusting: bool) -> None:
        self._flow, self._visit, self._trusting = flow, visit, trusting
        self._rule: m.Action | m.Trigger | None = None
        self._waiting: list[tuple[m.Block, tuple[Guard, ...]]] = []
        self._followed: set[m.Define | m.Zone] = set()

    def rule(self, rule: m.Action | m.Trigger) -> _Exit:
        if rule in self._visit.rules or not self._flow.is_carried(rule.carrier) or self._flow.obstacle(rule):
            return _Exit(0)
        self._visit.rules.add(rule)
        return self.effect(rule.body, rule)

    def effect(self, body: m.Block, rule: m.Action | m.Trigger | None) -> _Exit:
        self._rule = rule
        if self._trusting:  # a diagram shows a procedure's `goto` for each rule that calls it
            self._followed.clear()
        exits = self._block(body, ())
        while self._waiting:
            self._block(*self._waiting.pop())
        return exits

    def _block(self, block: m.Block, guards: tuple[Guard, ...]) -> _Exit:
        exits = _Exit(0)
        for statement in block:
            own = self._statement(statement, guards)
            exits |= own & ~_Exit.END
            if _Exit.END not in own:
                return exits
        return exits | _Exit.END

    def _statement(self, statement: m.Statement, guards: tuple[Guard, ...]) -> _Exit:
        visit = self._visit
        for effect in self._flow.code.effects_in(statement):
            if isinstance(effect, m.Offer):
                visit.windows.add(effect.window)
                visit.pauses = True
            else:
                visit.called.add(effect.define)
                self._follow(effect.define, effect.define.body, guards)
        match statement:
            case m.If(condition=condition):
                test = ANY if self._trusting else self._flow.values.of(condition)
                exits = _Exit(0)
                if test != NEVER:
                    exits |= self._block(statement.then, (*guards, (condition, True)))
                if test != ALWAYS:
                    exits |= self._block(statement.otherwise, (*guards, (condition, False)))
                return exits
            case m.For() | m.While():
                return self._block(statement.body, guards) & ~_Exit.BREAK | _Exit.END
            case m.As():
                return self._block(statement.body, guards)
            case m.Goto():
                visit.edges.append(Edge(statement.phase, statement.span, self._rule, guards))
                return _Exit.GOTO
            case m.Return():
                return _Exit.RETURN
            case m.Break():
                return _Exit.BREAK
        self._change(statement, guards)
        return _Exit.END

    def _change(self, statement: m.Statement, guards: tuple[Guard, ...]) -> None:
        flow, visit, zones = self._flow, self._visit, self._flow.code.zones
        match statement:
            case m.Move():
                self._move(zones(statement.cards), zones(statement.to))
            case m.Slip():
                self._move(zones(statement.card), zones(statement.zone))
                visit.pauses = True
            case m.Deal():
                self._move(zones(statement.source), zones(statement.to))
                for zone, refill in flow.rules.when_empty.items():
                    if zone in zones(statement.source):
                        self._follow(zone, refill, guards)
            case m.Shuffle():
                visit.writes |= {CARDS, *zones(statement.zones)}
            case m.Flip():
                visit.writes.add(CARDS)
            case m.Choose():
                visit.pauses = True
            case m.Assign(target=m.VariableOf(variable=variable)):
                visit.writes.add(variable)
                flow.note_value(variable, statement.value)
            case m.PassTurn():
                visit.writes |= {TURN, *(each for each in flow.rules.variables if each.resets_each_turn)}
            case m.ReverseOrder():
                visit.writes.add(SEATING)
            case m.SitOut():
                visit.writes |= {SEATING, TURN}
                flow.note_elimination()

    def _move(self, sources: frozenset[m.Zone], targets: frozenset[m.Zone]) -> None:
        self._flow.note_move(sources, targets)
        self._visit.left |= sources
        self._visit.entered |= targets
        self._visit.writes |= {CARDS, *sources, *targets}

    def _follow(self, owner: m.Define | m.Zone, block: m.Block, guards: tuple[Guard, ...]) -> None:
        if owner not in self._followed:
            self._followed.add(owner)
            self._waiting.append((block, guards))
