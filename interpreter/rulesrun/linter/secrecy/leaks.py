"""Rules that let a player's moves, the log, a variable or a bot's goal depend on cards out of sight.

What an effect makes public is judged when someone next decides, so it may show the cards a line later.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import assert_never

from rulesrun.analysis.reachability import Flow
from rulesrun.diagnostics import Diagnostic, Span
from rulesrun.language.model import nodes as m
from rulesrun.language.model.folding import constant_value
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import Kind
from rulesrun.language.model.walk import walk
from rulesrun.linter.checks.dead import ends
from rulesrun.linter.codes import finding, place, quote
from rulesrun.linter.secrecy.tracing import NOTHING, Trace, Tracer, joined
from rulesrun.linter.secrecy.who_sees import ACTIVE, PUBLIC, SOMEONE, TOP, Cards, Showing, Sight, Table, Who

_MOST_CALLS = 2_000  # followed from one rule
_DEEPEST_CALL = 20
_ANYONE = Who("me", roams=True)
_MOVES = "which moves are legal", "the player", "let them choose blind, or show the cards first with `reveal`"
_GOAL = "the goal", "the player", "a bot would be judged on cards that it has to guess; count what it can see"
_SHOW = "some players", "if that is meant, `reveal` the cards or `tell` the answer"
_ASKED = "what this asks", "the player", "`reveal` the cards to them first"
_Leak = tuple[str, str, str]  # what depends on the cards, who cannot see them, and what to do


class _TooLong(Exception):
    pass


def check(flow: Flow) -> Iterator[Diagnostic]:
    table = Table(flow)
    if table.secret:
        found = _follow_rules(table)
        # A rule may read a variable before the one that puts an unseen card in it has been followed.
        yield from _follow_rules(table) if table.remembered else found


def _follow_rules(table: Table) -> list[Diagnostic]:
    flow, rules = table.flow, table.flow.rules
    found: list[Diagnostic] = []
    revealed: dict[str, list[Showing]] = {}  # on the way into each phase
    done: set[m.Action | m.Trigger | m.Modifier] = set()
    for name, visit in flow.visits.items():
        phase = visit.phase
        opening = _Effect(Sight(table, revealed.get(name, ())), ACTIVE, found)
        opening.run(phase.body)
        shown, onward = opening.still_shown(), opening.still_shown()
        me = _ANYONE if phase.together else opening.player(phase.player) if phase.player else ACTIVE
        for rule in sorted(visit.rules - done, key=lambda rule: (rule.span.path, rule.span.start)):
            effect = _Effect(Sight(table, shown), _ANYONE, found)
            if isinstance(rule, m.Action):
                effect.me = _ANYONE if rule.windows else me
                effect.action(rule)
            elif isinstance(rule, m.Trigger):
                effect.me = _ANYONE if rule.carrier else ACTIVE
                effect.trigger(rule)
            onward += [each for each in effect.still_shown() if each not in onward]
        done |= visit.rules
        for edge in visit.edges:
            revealed.setdefault(edge.target, []).extend(onward[-20:])
    for block in rules.when_empty.values():
        _Effect(Sight(table), SOMEONE, found).run(block)
    if rules.goal:
        _Effect(Sight(table), _ANYONE, found).goal(rules.goal)
    return found


class _Effect(Tracer):
    def __init__(self, sight: Sight, me: Who, found: list[Diagnostic]) -> None:
        super().__init__(sight, me)
        self._found = found
        self._calls: list[m.Call] = []
        self._budget = _MOST_CALLS
        self._results: dict[object, Trace] = {}
        self._returned = NOTHING
        self._under: frozenset[Cards] = frozenset()  # the faces that the `if`s around here depend on
        self._public: list[tuple[frozenset[Cards], Span, str, bool]] = []
        self._kept: dict[m.Local, Cards] = {}  # locals that held a secret during a pause
        self._stored: list[tuple[m.Variable, frozenset[Cards]]] = []  # cards put in variables
        self._reveals: list[Showing] = list(sight.showings)

    def still_shown(self) -> list[Showing]:
        """What has been revealed, in terms that hold in later effects."""
        return [
            Showing(
                replace(each.cards, owner=SOMEONE, time=0),
                PUBLIC if each.audience == PUBLIC else SOMEONE,
                inf,
            )
            for each in self._reveals
            if each.until == inf and all(isinstance(mark, str | Operator) for mark in each.cards.marks)
        ]

    def goal(self, goal: m.Expr) -> None:
        with suppress(_TooLong):
            self._report(self.sight.hidden(self.trace(goal).faces, self.me, face_down=True), goal.span, _GOAL)

    def action(self, action: m.Action) -> None:
        if carrier := action.carrier:
            self._bind_this(carrier)
            hidden = self.sight.hidden(self.locals[carrier.this].cards, self.me)
            if hidden:
                message = f"'{action.name}' is offered by unseen cards in '{hidden[0].zone.name}'"
                hint = "say where the ability is live, as in `in: hand`"
                self._found.append(finding("hidden-information", action.span, message, hint))
                return
        with suppress(_TooLong):
            read = []
            for choice in action.choices:
                items = self.trace(choice.items)
                self._pick(choice.pick, items)
                self.locals[choice.pick] |= Trace(faces=self.secret(choice.pick, self.me, choice.items))
                read.append((items.faces, choice.items.span))
            tests = [*action.conditions, *([action.priority] if action.priority else [])]
            read += [(self.trace(test).faces, test.span) for test in tests]
            for faces, span in read:
                self._report(self.sight.hidden(faces, self.me), span, _MOVES)
            self.run(action.body)

    def trigger(self, trigger: m.Trigger) -> None:
        event = trigger.event
        with suppress(_TooLong):
            if isinstance(event, m.CardEvent) and event.kind == "enters" and isinstance(event.zones, m.Expr):
                card = event.card.local if isinstance(event.card, m.Read) else event.card
                if isinstance(card, m.Local):
                    self.locals[card] = self.trace(event.zones).narrowed(TOP)
            self.run(trigger.body)

    def run(self, block: m.Block) -> None:
        with suppress(_TooLong):
            self._block(block)
            self.pause()

    def pause(self) -> None:
        for faces, span, what, in_part in self._public:
            self._report(self.sight.hidden(faces, PUBLIC, in_part=in_part), span, (what, *_SHOW))
        self._public = []
        for variable, stored in self._stored:
            mark = f"variable {variable.name}"
            for cards in self.sight.hidden(stored, PUBLIC):
                self.sight.table.remembered[variable].add(Cards(cards.zone, SOMEONE, 0).narrowed(mark))
        self._stored = []
        for local, trace in self.locals.items():
            if local.type.kind is not Kind.CARD and (hidden := self.sight.hidden(trace.faces, PUBLIC)):
                self._kept[local] = hidden[0]

    def read(self, expr: m.Read) -> Trace:
        if expr.local in self._kept:
            what = f"'{expr.local.name}' is kept while a player decides, and"
            hint = "work it out after the decision, or `reveal` the cards first"
            self._report([self._kept.pop(expr.local)], expr.local.span, (what, _SHOW[0], hint))
        return super().read(expr)

    def bind_item(self, local: m.Local, items: Trace) -> None:
        self._kept.pop(local, None)
        super().bind_item(local, items)

    def call(self, call: m.Call, args: list[Trace]) -> Trace:
        define = call.define
        if len(self._calls) >= _DEEPEST_CALL or any(outer.define is define for outer in self._calls):
            return joined(args)
        key = (define, self.me, self.sight.time, *args)
        if key not in self._results or define.procedure:
            self._budget -= 1
            if self._budget < 0:
                raise _TooLong
            outer, under, before = self._returned, self._under, set(self.locals)
            for parameter, arg in zip(define.parameters, args, strict=True):
                self._set(parameter, arg)
            self._calls.append(call)
            self._returned, self._under = NOTHING, under if define.procedure else frozenset()
            if define.column:
                self._cells(call)
            else:
                self._block(define.body)
            self._results[key] = self._returned | self._modified(call, args)
            self._calls.pop()
            self._returned, self._under = outer, under
            self.locals = {local: trace for local, trace in self.locals.items() if local in before}
        return self._results[key]

    def _cells(self, call: m.Call) -> None:
        """Follows every cell of a column. Which of them runs depends on the card's face."""
        column = call.define
        this = m.Read(column.parameters[0].type, call.span, column.parameters[0])
        which = Trace(faces=self.faces_of(this, call, lambda face: column.cells.get(face.index)).faces)
        self._returned |= which
        blocks = [each.then for each in column.body if isinstance(each, m.If)]
        self._budget += len(blocks)
        self._branches(which, *blocks)

    def _modified(self, call: m.Call, args: list[Trace]) -> Trace:
        """The faces that the modifiers of a call depend on, their own cards' among them."""
        faces: set[Cards] = set()
        flow = self.sight.table.flow
        for modifier in call.define.modifiers:
            for pattern, arg in zip(modifier.args, args, strict=True):
                if isinstance(pattern, m.Local):
                    self._set(pattern, arg)
            read = [*modifier.conditions, modifier.to, *(a for a in modifier.args if isinstance(a, m.Expr))]
            if carrier := modifier.carrier:
                this = [
                    arg
                    for pattern, arg in zip(modifier.args, args, strict=True)
                    if isinstance(pattern, m.Read) and pattern.local is carrier.this
                ]
                holding = [zone for zone in flow.rules.zones if carrier.faces & flow.faces_in[zone]]
                live = [zone for zone in holding if zone in carrier.zones and len(flow.faces_in[zone]) > 1]
                # One that speaks of its holder is taken to apply to the caller's own cards alone.
                is_own = any(isinstance(part, m.Op) and part.operator is Operator.ME for part in walk(*read))
                owner = self.me if is_own else Who(carrier.this, roams=True)
                if this:
                    faces |= {
                        replace(each, read_at=modifier.span) for each in this[0].cards if each.zone in live
                    }
                elif not set(holding) <= set(carrier.zones):
                    faces |= {
                        Cards(zone, owner, self.sight.time, whole=False, read_at=modifier.span)
                        for zone in live
                    }
                self.locals[carrier.this] = this[0] if this else NOTHING
            faces |= joined(map(self.trace, read)).faces
        return Trace(faces=frozenset(faces))

    def _bind_this(self, carrier: m.Carrier) -> None:
        faces_in = self.sight.table.flow.faces_in
        zones = [zone for zone in carrier.zones if carrier.faces & faces_in[zone] and len(faces_in[zone]) > 1]
        cards = (Cards(zone, self.me if zone.per_player else SOMEONE, 0) for zone in zones)
        self.locals[carrier.this] = Trace(frozenset(cards)).narrowed(carrier.this).narrowed(TOP)

    def _set(self, local: m.Local, trace: Trace) -> None:
        self._kept.pop(local, None)
        self.locals[local] = trace

    def _pick(self, local: m.Local, items: Trace) -> None:
        self.bind_item(local, items.narrowed(local))

    def _block(self, block: m.Block) -> None:
        for statement in block:
            self._statement(statement)

    def _statement(self, statement: m.Statement) -> None:
        match statement:
            case m.Assign(target=target):
                if isinstance(target, m.Read):
                    self._set(target.local, self.trace(statement.value) | Trace(faces=self._under))
                elif target.variable.is_secret:
                    self._keep_secret(target, statement)
                else:
                    what = f"the variable '{target.variable.name}' is public, but"
                    value = self.trace(statement.value)
                    self._publish(value.faces, statement.span, what)
                    holder = self.trace(target.holder).faces if target.holder else frozenset()
                    self._publish(holder | self._under, statement.span, f"{what} setting it", in_part=True)
                    if target.type.kind is Kind.CARD:
                        self._stored.append((target.variable, value.cards))
                        self.holding[target.variable] = value.cards
            case m.Say() | m.Pause():
                shown = [self.faces_of(part, part) for part in statement.parts if isinstance(part, m.Expr)]
                self._publish(joined(shown).faces, statement.span, "what this says")
                self._publish(self._under, statement.span, "whether this is said", in_part=True)
            case m.Return():
                if statement.value:
                    self._returned |= self.trace(statement.value) | Trace(faces=self._under)
            case m.Do(call=value) | m.Record(value=value) | m.PassTurn(to=value):
                if value:
                    self.trace(value)
            case m.If():
                self._if(statement)
            case m.While():
                self._branches(self.trace(statement.condition), statement.body, ())
            case m.For():
                items = self.trace(statement.items)
                self.bind_item(statement.item, items)
                self._branches(items, statement.body, ())
            case m.As():
                outer, self.me = self.me, self.player(statement.player)
                self._block(statement.body)
                self.me = outer
            case m.Choose():
                chooser, items = self.player(statement.chooser), self.trace(statement.items)
                self._report(self.sight.hidden(items.faces, chooser), statement.items.span, _MOVES)
                for part in (each for each in statement.asking if isinstance(each, m.Expr)):
                    self._report(
                        self.sight.hidden(self.faces_of(part, part).faces, chooser), part.span, _ASKED
                    )
                self.pause()
                self._pick(statement.target, items)
            case m.Slip():
                self.pause()
            case m.Move() | m.Deal() | m.Shuffle() | m.Reveal() | m.Flip() | m.Tell() | m.Roll() | m.Turn():
                self._handle_cards(statement)
            case m.Disclose(secret=secret):
                stand_in = self.secret(secret.variable, self.player(secret.holder), secret)
                self._reveal(Trace(stand_in), self._audience(statement.players))
            case m.Break() | m.Goto() | m.ReverseOrder() | m.SitOut():
                pass
            case _:
                assert_never(statement)

    def _handle_cards(self, statement: m.Handling) -> None:
        sight = self.sight
        match statement:
            case m.Move():
                self._arrive(self.trace(statement.cards), statement)
            case m.Deal():
                if statement.each:
                    self.bind_item(statement.each, Trace(who=_ANYONE))
                self.trace(statement.count)
                source = self.trace(statement.source)
                for zone in self._arrive(source.narrowed(TOP) | source.narrowed(Operator.TOP), statement):
                    sight.disturb(zone)
            case m.Shuffle():
                for cards in self.trace(statement.zones).cards:
                    sight.disturb(cards.zone)
            case m.Reveal():
                self._reveal(self.trace(statement.cards), self._audience(statement.players))
            case m.Roll() | m.Turn():
                for cards in self.trace(statement.cards).cards:
                    sight.disturb(cards.zone)
            case m.Flip():
                if statement.up:
                    self._reveal(self.trace(statement.cards), PUBLIC)
            case m.Tell():
                sight.show(_unfiltered(self.trace(statement.cards).cards), PUBLIC, lasting=True)
            case _:
                assert_never(statement)

    def _keep_secret(self, target: m.VariableOf, assign: m.Assign) -> None:
        """Those who see a secret variable learn whatever goes into it."""
        faces, seen_by = self.trace(assign.value).faces | self._under, target.variable.seen_by
        zone = self.sight.table.stand_ins[target.variable]
        if seen_by != "nobody":
            reader = self.player(target.holder) if seen_by == "owner" else SOMEONE
            leak = f"the secret '{zone.name}'", "those who see it", _SHOW[1]
            self._report(
                [each for each in self.sight.hidden(faces, reader) if each.zone is not zone],
                assign.span,
                leak,
            )
        self.sight.disturb(zone)

    def _audience(self, players: m.Expr) -> Who:
        is_everyone = isinstance(players, m.Op) and not players.args and players.type.depth
        return PUBLIC if is_everyone else self.player(players)

    def _reveal(self, trace: Trace, audience: Who) -> None:
        before = len(self.sight.showings)
        self.sight.show(_unfiltered(trace.cards), audience, lasting=True)
        self._reveals += self.sight.showings[before:]

    def _arrive(self, moved: Trace, statement: m.Move | m.Deal) -> list[m.Zone]:
        targets = list(self.trace(statement.to).cards)
        for target in targets:
            audiences = {target.zone.seen_by, target.zone.top_seen_by}
            if statement.face_up or any(self.sight.table.is_open(target.zone, each) for each in audiences):
                self.sight.show(moved.cards, PUBLIC, lasting=False)
                self._reveal(Trace(frozenset(filter(_is_remembered, moved.cards))), PUBLIC)
            elif audiences != {"nobody"}:
                self.sight.show(moved.cards, target.owner if "owner" in audiences else SOMEONE, lasting=False)
        if not targets:  # such as `card.zone`, which may be anywhere
            self.sight.show(moved.cards, PUBLIC, lasting=False)
        return [target.zone for target in targets]

    def _if(self, statement: m.If) -> None:
        """A `reveal` that only one branch makes excuses what that branch does, and no more."""
        test, sight = self.trace(statement.condition), self.sight
        earlier, reveals = len(self._public), len(self._reveals)
        self._branches(test, statement.then, statement.otherwise)
        blocks = (statement.then, statement.otherwise)
        revealing = [
            block for block in blocks if any(isinstance(part, m.Reveal | m.Disclose) for part in walk(*block))
        ]
        is_left = any(ends(each) for block in blocks if block not in revealing for each in block)
        if len(revealing) != 1 or is_left or test.faces or not _is_open_question(statement.condition):
            return
        self._public[earlier:] = [
            each for each in self._public[earlier:] if sight.hidden(each[0], PUBLIC, in_part=each[3])
        ]
        unsure = self._reveals[reveals:]
        sight.showings = [each for each in sight.showings if not any(each is one for one in unsure)]
        del self._reveals[reveals:]

    def _branches(self, test: Trace, *blocks: m.Block) -> None:
        under, start, kept = self._under, self.locals, self._kept
        self._under |= test.faces
        after: dict[m.Local, Trace] = {}
        kept_after: dict[m.Local, Cards] = {}
        for block in blocks:
            self.locals, self._kept = dict(start), dict(kept)
            self._block(block)
            if not any(map(ends, block)):
                after |= {local: trace | after.get(local, NOTHING) for local, trace in self.locals.items()}
                kept_after |= self._kept
        self.locals, self._kept, self._under = start | after, kept_after, under

    def _publish(self, faces: frozenset[Cards], span: Span, what: str, *, in_part: bool = False) -> None:
        if faces:
            self._public.append((faces, self._own_line(span), what, in_part))

    def _own_line(self, span: Span) -> Span:
        """`span`, or if that is in a library, the ruleset's call that led there."""
        main = self.sight.table.flow.rules.span.path
        spans = [span, *(call.span for call in reversed(self._calls))]
        return next((each for each in spans if each.path == main), span)

    def _report(self, hidden: list[Cards], span: Span, leak: _Leak) -> None:
        if hidden:
            (what, reader, advice), cards, span = leak, hidden[0], self._own_line(span)
            message = f"{what} depends on cards in '{cards.zone.name}' that {reader} cannot see"
            if cards.zone in self.sight.table.stand_ins.values():
                message = f"{what} depends on the secret '{cards.zone.name}', which {reader} cannot see"
                advice = "if that is meant, `reveal` it first; otherwise keep what follows from it secret too"
            if cards.read_at and (where := place(cards.read_at, span)) != place(span, span):
                advice = f"{quote(cards.read_at)} on {where} looks at them\n{advice}"
            self._found.append(finding("hidden-information", span, message, advice))


def _is_remembered(cards: Cards) -> bool:
    return any(isinstance(mark, str) and mark.startswith("variable ") for mark in cards.marks)


def _is_open_question(condition: m.Expr) -> bool:
    """False for a test that options settle, or that may only ask whether there is anything to show."""
    return constant_value(condition) is None and not any(
        part.type.kind in (Kind.CARD, Kind.ZONE, Kind.PLAYER) or isinstance(part, m.Call)
        for part in walk(condition)
        if isinstance(part, m.Expr) and not (isinstance(part, m.Op) and part.operator is Operator.ME)
    )


def _unfiltered(cards: Iterable[Cards]) -> list[Cards]:
    """Showing the cards that pass a test shows that the rest fail it, and the designer means that."""
    return [
        replace(each, marks=frozenset(mark for mark in each.marks if not isinstance(mark, m.Query)))
        for each in cards
    ]
