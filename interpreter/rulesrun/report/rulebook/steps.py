"""Statements as instructions to a player, and the explanations of the terms that they use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import assert_never

from rulesrun.diagnostics import printable
from rulesrun.language.expressions.words import about_call
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import TRUTH, Kind
from rulesrun.language.model.walk import children, walk
from rulesrun.report.rulebook.conditions import Conditions
from rulesrun.report.rulebook.names import (
    YOU,
    agree,
    is_expression,
    noun,
    phase_title,
    plural,
    result_of,
    whose,
)
from rulesrun.report.rulebook.page import (
    Item,
    capital,
    listed,
    prose,
    sentence,
    strong,
    term,
    unmarked,
    words,
)
from rulesrun.report.rulebook.tidying import steady_variables, without_last_return

_Simple = m.Deed | m.Slip | m.Assign | m.Break | m.Return | m.Choose | m.PassTurn | m.Goto


class Steps(Conditions):
    def __init__(self, rules: m.Rules, *, seats_fixed: bool) -> None:
        super().__init__(rules, seats_fixed=seats_fixed)
        self.explained: set[tuple[object, ...]] = set()  # the keys of `terms` that need explaining no more
        self._steady = steady_variables(rules)
        self.this: tuple[m.Local, m.Face] | None = None  # the card whose cell is being written

    def steps(self, block: m.Block) -> list[Item]:
        return [Item(sentence(item.text), item.inside) for item in self._items(block)]

    def whole_steps(self, body: m.Block) -> list[Item]:
        """The steps of a block after which nothing is left to do."""
        return self.steps(without_last_return(body))

    def new_terms(self, leaving_to: Steps | None = None) -> list[Item]:
        """What the terms mean that have been used since this was last asked.

        `leaving_to` is a writer that will give the exact meaning of just those that have an `about`.
        """
        items = []
        while waiting := [name for name in self.terms if name not in self.explained]:
            self.explained.update(waiting)
            for name in waiting:
                define = self.terms[name]
                with self.calling({}):
                    if leaving_to and define.about:
                        leaving_to.use_term(define)
                        items += [] if define.procedure else [Item(self._its_words(define))]
                        continue
                    items.append(replace(self._with_its_words(define), explains=words(define.name)))
                if leaving_to:
                    leaving_to.explained.add(name)
        return items

    def pick(self, local: m.Local, items: m.Expr, rivals: Iterable[m.Local] = ()) -> str:
        """What is chosen. From here on, `local` has a name that the reader has been given."""
        what, kind = self.some(items, "a"), noun(local.type)
        if local.type.depth == 1:
            kind = plural(noun(local.type.item))
        alone = not any(other is not local and other.type == local.type for other in rivals)
        if words(local.name) == kind:
            self.called[local] = f"the {kind}"
            return what
        if alone and local.type.kind is not Kind.TRUTH and kind not in ("number", "value"):
            self.called[local] = f"the chosen {kind}"
            return what
        self.called[local] = self.local(local)
        return f"{what} (call this {self.local(local)})"

    def _with_its_words(self, define: m.Define) -> Item:
        """What a term means, after what its author says of it."""
        meaning = self._meaning(define)
        return Item(self._its_words(define), [meaning]) if define.about and not define.procedure else meaning

    def _its_words(self, define: m.Define) -> str:
        reads = tuple(m.Read(each.type, each.span, each) for each in define.parameters)
        call = m.Call(define.result, define.span, define, reads)
        about = about_call(call, self.rules.labels, None, self._in_prose)
        return f"{capital(term(define.name))}: {sentence(prose(about))}"

    def _meaning(self, define: m.Define) -> Item:
        names = [self.local(parameter) for parameter in define.parameters]
        for parameter, name in zip(define.parameters, names, strict=True):
            unique = names.count(name) == 1
            name = "this player" if name == "the player" else name
            self.called[parameter] = name if unique else f"{noun(parameter.type)} {term(parameter.name)}"
            if constant := define.constants.get(parameter.name):
                self.called[parameter] = self.value(constant.value, constant.type)
        args = [self.called[parameter] for parameter in define.parameters]
        single = is_expression(define) and not _is_choice(self.plain(result_of(define)))
        if define.result == TRUTH:
            head = self.passes(define, args)
            if single:
                return Item(sentence(f"{head} if {self.condition(result_of(define))}"))
            return Item(f"To find out whether {head}:", self.steps(define.body))
        if define.procedure:
            using = f" (with {listed(args)})" if args else ""
            return self._procedure(define, capital(term(define.name)) + using)
        reads = tuple(m.Read(each.type, each.span, each) for each in define.parameters)
        head = self.whole(m.Call(define.result, define.span, define, reads))
        if single:
            return Item(sentence(f"{head}: {self.thing(result_of(define))}"))
        return Item(f"To work out {head}:", self.steps(define.body))

    def _procedure(self, define: m.Define, head: str) -> Item:
        """A procedure's steps, and the rules that wait for it. With no steps it is only a cue for those."""
        waiting = [
            strong(phase_title(each.name))
            for each in self.rules.triggers
            if isinstance(each.event, m.CallEvent) and each.event.define.name == define.name
        ]
        rules = listed(list(dict.fromkeys(waiting)))
        if steps := self.whole_steps(define.body):
            return Item(f"{head} means:", steps + [Item(f"See also {rules}.")] * bool(rules))
        return Item(f"{head} is the cue for {rules}." if rules else f"{head} does nothing.")

    def _items(self, block: m.Block) -> Iterator[Item]:
        """A step is left out if it only sets a variable to what an earlier one did."""
        settled: dict[m.Variable, str] = {}
        for item, statement in self._sources(block):
            match statement:
                case m.Assign(target=m.VariableOf(variable=variable), value=value) if (
                    variable in self._steady and self.fixed(value) is not None and variable.per == "game"
                ):
                    if settled.get(variable) == item.text:
                        continue
                    settled[variable] = item.text
                case _ if not isinstance(statement, m.Deed) or self.code.effects_in(statement):
                    settled.clear()
            yield item

    def _sources(self, block: m.Block) -> Iterator[tuple[Item, m.Statement]]:
        """Each step with the statement that it tells of. Short procedures are put in."""
        statements = iter(block)
        for statement in statements:
            call = statement.call if isinstance(statement, m.Do) else None
            if (
                isinstance(call, m.Call)
                and not (call.define.column or call.define.about)
                and self.is_short(call)
            ):
                with self.putting_in(call):
                    yield from list(self._sources(call.define.body))
                continue
            if isinstance(statement, m.Choose) and statement.labels:
                branches = list(islice(statements, len(statement.labels)))
                yield self._choice_in_words(statement, branches), statement
                continue
            for offer in walk(*(child for child in children(statement) if isinstance(child, m.Expr))):
                if isinstance(offer, m.Offer):
                    yield Item(self._offer(offer)), statement
            for item in self._statement(statement):
                yield item, statement

    def _offer(self, offer: m.Offer) -> str:
        answers = [
            strong(phase_title(each.name)) for each in self.rules.actions if offer.window in each.windows
        ]
        how = f" with {listed(list(dict.fromkeys(answers)), 'or')}" if answers else ""
        return f"in turn, give {self.some(offer.players, 'every')} the chance to respond{how}, until one does"

    def _choice_in_words(self, choice: m.Choose, branches: list[m.Statement]) -> Item:
        tests = {
            part.args[1].span: part.args[0]
            for part in walk(choice.items)
            if isinstance(part, m.Op) and part.operator is Operator.IF and part.type == choice.items.type
        }
        answers = [each for each in branches if isinstance(each, m.If)]
        if all(len(each.then) == 1 and each.then[0].span == each.span for each in answers):  # `a() or b()`
            return Item(" or ".join(item.text for each in answers for item in self._items(each.then)))
        who, inside = self.thing(choice.chooser), []
        for label, answer in zip(choice.labels, answers, strict=True):
            only = f" (only if {self.condition(tests[answer.span])})" if answer.span in tests else ""
            inside.append(Item(f"{strong(prose(label))}{only}:", self.steps(answer.then)))
        verb = "may choose" if choice.optional else "choose" if who == YOU else "chooses"
        return Item(f"{verb if who == YOU and not choice.optional else f'{who} {verb}'} one:", inside)

    def _about(self, call: m.Call) -> str:
        """What the define's own words say of the call, as a clause."""
        call = replace(call, args=tuple(map(self.plain, call.args)))
        with self.putting_in(call):
            text = prose(about_call(call, self.rules.labels, self.this, self._in_prose)).removesuffix(".")
        return text[:1].lower() + text[1:] if text[1:2].islower() else text

    def _in_prose(self, expr: m.Expr) -> str:
        """A value inside an author's sentence, which can hold no marks."""
        return unmarked(self.thing(expr))

    def _under(self, head: str, inside: list[Item]) -> Item:
        if len(inside) < 2 and not any(item.inside for item in inside):
            return Item(f"{head}, {inside[0].text if inside else 'do nothing'}")
        return Item(f"{head}:", [Item(sentence(item.text), item.inside) for item in inside])

    def _branches(self, first: m.If) -> Iterator[Item]:
        """An `if` with its `elif`s and `else`, less the branches at the end in which nothing happens."""
        branches: list[tuple[m.Expr, list[Item]]] = []
        rest: m.Block = (first,)
        while len(rest) == 1 and isinstance(each := rest[0], m.If) and self.fixed(each.condition) is None:
            branches.append((each.condition, list(self._items(each.then))))
            rest = each.otherwise
        otherwise = list(self._items(rest))
        # A condition that asks a player something is a step in itself.
        while branches and not (otherwise or branches[-1][1] or self.code.effects_in(first)):
            branches.pop()
        if len(branches) == 1 and otherwise and not branches[0][1]:
            yield self._under(f"if {self.condition(first.condition, False)}", otherwise)
            return
        for number, (condition, inside) in enumerate(branches):
            yield self._under(f"{'otherwise, ' * bool(number)}if {self.condition(condition)}", inside)
        if otherwise:
            yield self._under("otherwise", otherwise)

    def _statement(self, statement: m.Statement) -> Iterator[Item]:
        match statement:
            case m.If() if (fixed := self.fixed(statement.condition)) is not None:
                yield from self._items(statement.then if fixed else statement.otherwise)
            case m.Return(value=m.Expr() as value) | m.Assign(value=value) if _is_choice(self.plain(value)):
                yield from self._statement(self._by_cases(value, lambda each: replace(statement, value=each)))
            case m.Deal(count=count) if _is_choice(self.plain(count)):
                yield from self._statement(self._by_cases(count, lambda n: replace(statement, count=n)))
            case m.Assign(
                value=m.Op(operator=Operator.ADD | Operator.SUBTRACT, args=(old, change)) as sum_
            ) if _is_choice(self.plain(change)):
                yield from self._statement(
                    self._by_cases(change, lambda n: replace(statement, value=replace(sum_, args=(old, n))))
                )
            case m.If():
                yield from self._branches(statement)
            case m.For(item=item):
                short = len(item.name) == 1 or words(item.name) == noun(item.type)
                name = self.pronouns([item])[item] if short else self.local(item)
                head = f"for {self.filtered(m.Clause(item, statement.items, None), 'every')}"
                head += "" if name.startswith("that ") else f" ({name})"
                with self.calling({item: name}):
                    inside = list(self._items(statement.body))
                if inside:
                    yield self._under(head, inside)
            case m.While():
                head = f"as long as {self.condition(statement.condition)}"
                yield self._under(head, list(self._items(statement.body)))
            case m.As():
                who = self.thing(statement.player)
                with self.calling({}, me=YOU):
                    inside = self.steps(statement.body)
                if inside:
                    yield Item(f"{agree(who, 'does')} this, as “you”:", inside)
            case m.Do(call=m.Call(define=define, args=args)) if define.column:
                yield Item(f"carry out {whose(self.thing(args[0]), words(define.name))}")
            case m.Do(call=m.Call() as call) if call.define.about:
                self.use_term(call.define)  # a card's text stands alone, but a rulebook gives the exact rule
                yield Item(self._about(call) + f" ({term(call.define.name)})" * (self.this is None))
            case m.Do(call=m.Call(define=define, args=args)):
                self.use_term(define)
                given = f" (with {listed([self.thing(arg) for arg in args])})" if args else ""
                yield Item(term(define.name) + given)
            case m.Do():
                pass
            case _:
                if text := self._simple(statement):
                    yield Item(text)

    def _by_cases(self, value: m.Expr, using: Callable[[m.Expr], m.Statement]) -> m.Statement:
        """A statement that uses `a if c else b`, as an `if` with a statement for each."""
        value = self.plain(value)
        if not (isinstance(value, m.Op) and _is_choice(value)):
            return using(value)
        then, otherwise = (self._by_cases(arm, using) for arm in value.args[1:])
        return m.If(value.span, value.args[0], (then,), (otherwise,))

    def _simple(self, statement: _Simple) -> str:
        match statement:
            case m.Assign():
                return self._assignment(statement.target, self.plain(statement.value))
            case m.Choose():
                return self._choice(statement)
            case m.Break():
                return "stop repeating"
            case m.Return(value=value):
                return f"the answer is {self.thing(value)}" if value else "skip the rest of these steps"
            case m.PassTurn(to=player):
                return f"the turn passes to {self.thing(player) if player else 'the next player'}"
            case m.ReverseOrder():
                return "the order of play is reversed"
            case m.SitOut():
                who = self.some(statement.players, "every")
                return f"{agree(who, 'is')} {'out' if statement.out else 'back in'}"
            case m.Goto():
                return f"go to {strong(phase_title(statement.phase))}"
            case m.Say():
                return f"announce: “{''.join(map(self._announced, statement.parts))}”"
            case m.Move():
                cards = self.some(statement.cards, "the").replace("the cards in ", "all the cards in ", 1)
                return f"move {cards}{self._destination(statement)}"
            case m.Deal():
                return self._deal(statement)
            case m.Shuffle():
                return f"shuffle {self.some(statement.zones, 'the')}"
            case m.Flip():
                return f"turn {self.some(statement.cards, 'the')} face {'up' if statement.up else 'down'}"
            case m.Reveal(players=m.Op(operator=Operator.EVERYONE | Operator.PLAYERS)):
                return f"show {self.some(statement.cards, 'the')} to everyone"
            case m.Reveal():
                cards, who = self.some(statement.cards, "the"), self.some(statement.players, "the")
                return f"look at {cards} in secret" if who == YOU else f"show {cards} to {who} only"
            case m.Roll():
                pieces = self.some(statement.cards, "the")
                if any(len(face.sides) == 2 for face in self.rules.faces):
                    return f"turn {pieces} to a side at random"
                return f"roll {pieces.replace('the cards', 'the dice', 1)}"
            case m.Turn():
                side = f"to side {self.thing(statement.side)}" if statement.side else "over"
                return f"turn {self.some(statement.cards, 'the')} {side}"
            case m.Disclose():
                is_open = isinstance(statement.players, m.Op) and not statement.players.args
                who = (
                    "everyone"
                    if is_open and statement.players.type.depth
                    else self.some(statement.players, "the")
                )
                return f"show {self.thing(statement.secret)} to {who}"
            case m.Tell():
                with self.calling({statement.card: "it"}):
                    question = self.condition(statement.question)
                return f"everyone is told, for {self.some(statement.cards, 'every')}, whether {question}"
            case m.Slip():
                card, zone = self.thing(statement.card), self.thing(statement.zone)
                return f"in secret, put {card} anywhere you like in {zone}"
            case m.Record() | m.Pause():
                return ""
            case _:
                assert_never(statement)

    def _announced(self, part: str | m.Expr) -> str:
        if isinstance(part, str):
            return printable(part)
        return "[your name]" if (what := self.thing(part)) == YOU else f"[{what}]"

    def _destination(self, statement: m.Move | m.Deal) -> str:
        where = "to the bottom of" if statement.bottom else "to"
        at = (
            f", at place {self.thing(statement.at)} from the bottom"
            if isinstance(statement, m.Move) and statement.at
            else ""
        )
        return f"{' face up' * statement.face_up} {where} {self.thing(statement.to)}{at}"

    def _deal(self, deal: m.Deal) -> str:
        count = self.plain(deal.count)
        with self.calling({deal.each: "each player"} if deal.each else {}):
            way = f"from {self.thing(deal.source)}{self._destination(deal)}"
            match count:
                case m.Op(
                    operator=Operator.SUBTRACT, args=(full, m.Op(operator=Operator.SIZE, args=(held,)))
                ) if self.pile(held) == self.thing(deal.to):
                    return f"deal cards {way} until it has {self.thing(full)}"
        if (fixed := self.fixed(count)) is not None:
            if fixed < 1:
                return ""
            short = deal.each and fixed * self.rules.seats > self.rules.card_count
            return f"deal {fixed} card{'s' * (fixed != 1)} {way}" + ", or as many as there are" * bool(short)
        return f"deal cards {way}, as many as {self.thing(count)}"

    def _choice(self, choice: m.Choose) -> str:
        who = self.thing(choice.chooser)
        verb = "may choose" if choice.optional else "choose" if who == YOU else "chooses"
        start = verb if who == YOU and not choice.optional else f"{who} {verb}"
        if choice.fewest is None or choice.most is None:
            return f"{start} {self.pick(choice.target, choice.items, self.called)}"
        fewest, most = self.thing(choice.fewest), self.thing(choice.most)
        count = fewest if fewest == most else f"{fewest} to {most}"
        return f"{start} {count} of {self.some(choice.items, 'the')} (call them {self.local(choice.target)})"

    def _assignment(self, target: m.Read | m.VariableOf, value: m.Expr) -> str:
        name = self.thing(target)
        update = value.operator if isinstance(value, m.Op) and len(value.args) == 2 else None
        old, change = value.args if isinstance(value, m.Op) and update else (value, value)
        if update and self.thing(old) != name:
            update = None
        if isinstance(target, m.VariableOf) and target.type == TRUTH:
            on, off = self._marking(target)
            if (fixed := self.fixed(value)) is not None:
                return on if fixed else off
            if update is Operator.OR:
                return f"if {self.condition(change)}, {on}"
            return f"if {self.condition(value)}, {on}; if not, {off}"
        if update in (Operator.ADD, Operator.SUBTRACT) and self.fixed(self.plain(change)) == 0:
            return ""
        if update is Operator.ADD:
            return f"add {self.thing(change)} to {name}"
        if update is Operator.SUBTRACT:
            return f"take {self.thing(change)} from {name}"
        if isinstance(target, m.VariableOf):
            return f"set {name} to {self.thing(value, target)}"
        if name == unmarked(name):
            return f"“{name}” now means {self.thing(value)}"
        return f"let {name} be {self.thing(value, target)}"

    def _marking(self, target: m.VariableOf) -> tuple[str, str]:
        name = term(target.variable.name)
        if target.holder is None:
            return f"turn the {name} marker on", f"turn the {name} marker off"
        who = "yourself" if (holder := self.thing(target.holder)) == YOU else holder
        return f"mark {who} {name}", f"take the {name} mark off {who}"


def _is_choice(value: m.Expr) -> bool:
    return isinstance(value, m.Op) and value.operator is Operator.IF
