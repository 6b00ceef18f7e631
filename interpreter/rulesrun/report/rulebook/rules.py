"""Actions, triggers, modifiers and win conditions, each as an item of a rulebook."""

from __future__ import annotations

import re

from rulesrun.analysis.index import Rule, parts_behind
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import Kind
from rulesrun.report.rulebook.names import phase_title, whose, zone_noun
from rulesrun.report.rulebook.page import Item, capital, listed, sentence, strong, term
from rulesrun.report.rulebook.steps import Steps
from rulesrun.report.rulebook.tidying import without_last_return


class Writer(Steps):
    def applies(self, rule: Rule) -> bool:
        """False for a rule that the options switch off."""
        tests = [part for test in rule.conditions for part in _conjuncts(test)]
        return all(self.fixed(test) != 0 for test in tests)

    def details(self, rule: Rule, *, say_when: bool = True) -> list[Item]:
        with self.calling({rule.carrier.this: "this card"} if rule.carrier else {}):
            if isinstance(rule, m.Action):
                return self._action(rule, say_when)
            head = self._event(rule.event) if isinstance(rule, m.Trigger) else ""
            for kept, value in rule.before.items() if isinstance(rule, m.Trigger) else ():
                self.called[kept] = f"{self.thing(value)} as it was before the move"
            tests = listed([*self._live(rule.carrier), *filter(None, [self._conditions(rule)])])
            if isinstance(rule, m.Modifier):
                return [Item(sentence(self._modifier(rule, tests)))]
            inside = list(self._items(without_last_return(rule.body)))
            item = self._under(f"{head}, if {tests}" if tests else head, inside)
            return [Item(sentence(item.text), item.inside)]

    def cell_text(self, face: m.Face) -> list[str]:
        """What a card's cells say, a paragraph for each. The first effect goes without its column's name."""
        first = next((column for column in self.rules.columns if column.procedure), None)
        texts = []
        for column in self.rules.columns:
            if cell := column.cells.get(face.index):
                self.this = cell.parameters[0], face
                with self.calling({cell.parameters[0]: "this card"}):
                    text = self._cell(cell, column)
                self.this = None
                texts.append(
                    capital(text) if column is first else f"{strong(phase_title(column.name) + ':')} {text}"
                )
        return texts

    def _cell(self, cell: m.Define, column: m.Define) -> str:
        value = cell.expression
        if value is None:
            return " ".join(line for item in self.steps(cell.body) for line in item.lines())
        if isinstance(value, m.Call) and value.define.about:
            return sentence(self._about(value))
        if (fixed := self.fixed(value)) is not None:
            return self.value(fixed, column.result)
        return sentence(self.condition(value) if column.result.kind is Kind.TRUTH else self.thing(value))

    def win(self, win: m.Win) -> str:
        with self.calling({}, me="that player"):
            who = self.condition(win.who) if win.who else ""
            keys = [self.thing(key) for key in win.keys]
        if not win.when and not keys:
            return sentence(f"you win as soon as {self.condition(win.who)}") if win.who else "The game ends."
        with self.calling({}, me="the current player"):
            text = (
                sentence(f"the game ends when {self.condition(win.when)}") if win.when else "The game ends."
            )
        if who:
            return f"{text} A player wins if {who}. If that is true of nobody, nobody wins."
        if not keys:
            return f"{text} It is a draw."
        most = "highest" if win.highest else "lowest"
        ties = "".join(f" If tied, compare {key}." for key in keys[1:])
        yes = " Yes counts as higher than no." if any(key.type.kind is Kind.TRUTH for key in win.keys) else ""
        pick = f"For each player, work out {keys[0]}: the {most} wins."
        if own := re.fullmatch(r"that player's (\x01[^\x02]*\x02)", keys[0]):
            pick = f"The player with the {most} {own[1]} wins."
        return f"{text} {pick}{ties}{yes} Players who tie share the win."

    def _action(self, action: m.Action, say_when: bool) -> list[Item]:
        lines = [self.occasion(action)] if say_when else []
        picks = [choice.pick for choice in action.choices]
        lines += [f"choose {self.pick(choice.pick, choice.items, picks)}" for choice in action.choices]
        lines += self._requirements(action)
        lines += ["keep what you chose a secret"] * action.secret
        lines += [self._priority(action.priority)] if action.priority else []
        items = [Item(sentence(line)) for line in lines if line] + self.whole_steps(action.body)
        return items or [Item("Nothing happens.")]

    def _requirements(self, action: m.Action) -> list[str]:
        """One sentence, unless an "or" in several conditions would leave it open what goes with what."""
        tests = [part for test in action.conditions for part in _conjuncts(test) if self.fixed(part) is None]
        if sum(self._has_alternatives(test, True) for test in tests) > 1:
            return [f"allowed only if {self.condition(test)}" for test in tests]
        return [f"allowed only if {self.together(tests)}"] if tests else []

    def _conditions(self, rule: Rule) -> str:
        tests = [part for test in rule.conditions for part in _conjuncts(test)]
        return self.together([test for test in tests if self.fixed(test) is None])

    def occasion(self, action: m.Action) -> str:
        """When an action may be taken."""
        times = [f"during {strong(phase_title(name))}" for name in action.phases]
        times += [
            "at any time, even on another player's turn" if name == "anytime" else self._responding(name)
            for name in action.windows
        ]
        live = "".join(f", while {each}" for each in self._live(action.carrier))
        return f"you may do this {listed(list(dict.fromkeys(times)), 'or')}{live}"

    def _responding(self, window: str) -> str:
        askers: list[m.Phase | m.Action | m.Trigger] = [
            *self.rules.phases,
            *self.rules.actions,
            *self.rules.triggers,
        ]
        names = [
            strong(phase_title(each.name))
            for each in askers
            if any(isinstance(part, m.Offer) and part.window == window for part in parts_behind(*each.body))
        ]
        return f"in response to {listed(list(dict.fromkeys(names)), 'or')}" if names else "as a response"

    def _live(self, carrier: m.Carrier | None) -> list[str]:
        if carrier is None or len(carrier.zones) == len(self.rules.zones):
            return []
        zones = [whose("you", zone_noun(z)) if z.per_player else f"the {zone_noun(z)}" for z in carrier.zones]
        return [f"this card is in {listed(zones, 'or')}"]

    def _priority(self, priority: m.Expr) -> str:
        priority = self.plain(priority)
        if (fixed := self.fixed(priority)) is not None:
            ranked = {self.fixed(each.priority) for each in self.rules.actions if each.priority} - {0, None}
            rank = (
                f" (priority {fixed}; the highest goes first)"
                if len({n for n in ranked if n and n * fixed > 0}) > 1
                else ""
            )
            if fixed > 0:
                return f"if you can do this, you must{rank}"
            return f"allowed only if you have no other move{rank}" if fixed else ""
        if isinstance(priority, m.Op) and priority.operator is Operator.IF:
            test, then, otherwise = priority.args
            if (self.fixed(then), self.fixed(otherwise)) == (1, 0):
                return f"if you can choose so that {self.condition(test)}, you must"
        return f"you must make a move for which {self.thing(priority)} is as high as you can make it"

    def _event(self, event: m.CardEvent | m.TurnEvent | m.CallEvent | m.Whenever) -> str:
        match event:
            case m.CardEvent():
                if isinstance(event.card, m.Local):
                    self.called[event.card] = "that card"
                if event.owner:
                    self.called[event.owner] = "a player"
                card = "a card" if isinstance(event.card, m.Local) else self.thing(event.card)
                zone = "any pile" if isinstance(event.zones, m.Local) else self.some(event.zones, "a")
                if event.owner:
                    self.called[event.owner] = "that player"
                return f"when {card} {'goes to' if event.kind == 'enters' else 'leaves'} {zone}"
            case m.TurnEvent():
                return f"when a turn {event.kind}"
            case m.CallEvent(define=define):
                self.use_term(define)
                args = f" (with {listed([self._pattern(arg) for arg in event.args])})" if event.args else ""
                return f"{event.kind.replace('_', ' ')} the step {term(define.name)}{args}"
            case m.Whenever():
                return f"whenever {self.condition(event.condition)}"

    def _modifier(self, modifier: m.Modifier, tests: str) -> str:
        define = next(each for each in self.rules.defines if modifier in each.modifiers)
        self.use_term(define)
        of = f" of {listed([self._pattern(arg) for arg in modifier.args])}" if modifier.args else ""
        with self.calling({modifier.value: "usual" if _adds_to(modifier) else "the usual answer"}):
            change = f"the {term(define.name)}{of} is {self.thing(modifier.to)}"
        return f"if {tests}, {change}" if tests else change

    def _pattern(self, pattern: m.Pattern) -> str:
        return self.local(pattern) if isinstance(pattern, m.Local) else self.thing(pattern)


def _adds_to(modifier: m.Modifier) -> bool:
    to = modifier.to
    return isinstance(to, m.Op) and to.operator is Operator.ADD and isinstance(to.args[1], m.Const)


def _conjuncts(test: m.Expr) -> tuple[m.Expr, ...]:
    return test.args if isinstance(test, m.Op) and test.operator is Operator.AND else (test,)
