"""The phases of a game as a rulebook gives them: the author's words, and then the exact rule folded away."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulesrun.analysis.index import Rule
from rulesrun.language.model import nodes as m
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook import asides
from rulesrun.report.rulebook.asides import named
from rulesrun.report.rulebook.names import phase_title
from rulesrun.report.rulebook.page import (
    Fold,
    Heading,
    Item,
    Listing,
    Part,
    has_terms,
    listed,
    prose,
    sentence,
    strong,
)
from rulesrun.report.rulebook.rules import Writer
from rulesrun.report.rulebook.tidying import FirstTime


class Stages:
    """`plain` writes what is in the open, and `exact` what is folded, so each knows the terms it has used."""

    def __init__(self, plain: Writer, exact: Writer) -> None:
        self._plain, self._exact, self._rules = plain, exact, plain.rules
        gotos = [part.phase for part in plain.code.parts if isinstance(part, m.Goto)]
        self._ways_in = gotos + [line.phase for phase in self._rules.phases for line in phase.next]
        self.numbers = asides.Numbers(self._rules)
        self.opening = self._opening()

    def setting_up(self) -> Iterator[Part]:
        """An `about` seldom gives the numbers, so plain steps, such as a deal, stay in the open."""
        first_time = FirstTime(self._plain)
        for phase in self.opening:
            comes_again = self._rules.phases[0].name in self._ways_in
            if comes_again or len(self.opening) > 1:
                yield Heading(3, phase_title(phase.name))
            needed = first_time.needed(phase.body)
            if phase.about:
                every, needed = needed, self._without_terms(needed)
                numbers = self.numbers.of(each for each in every if each not in needed)
                yield f"{prose(phase.about)} {numbers}".strip()
            yield from _numbered(self._steps(needed, self._plain))
            yield from filter(None, [self._next(phase)])
            if needed != phase.body and (steps := self._steps(phase.body, self._exact)):
                yield Fold(f"The exact rule: {phase_title(phase.name)}", _numbered(steps))

    def _without_terms(self, block: m.Block) -> m.Block:
        """The steps that need no explaining, or all of them if there is a choice, which needs its answers."""
        if any(isinstance(each, m.Choose) for each in walk(*block)):
            return block
        said = {each: self._steps((each,), self._exact) for each in block}
        return tuple(
            each for each in block if not any(has_terms(line) for item in said[each] for line in item.lines())
        )

    def playing(self, phases: Sequence[m.Phase]) -> Iterator[Part]:
        if len(phases) > 1:
            start = f" Start at {named(phases[0].name)}." * (phases[0] is self._rules.phases[0])
            yield f"Play moves between the stages below.{start}"
        if phases:
            anytime = any("anytime" in each.windows for each in self._rules.actions)
            interrupts = " Some moves, listed after the stages, may be made at any time." * anytime
            yield f"“You” is the player whose turn it is, or who is choosing.{interrupts}"
        for phase in phases:
            yield from self._stage(phase)
            yield from self.terms()

    def terms(self) -> Iterator[Part]:
        """What the terms mean that the open text has used since this was last asked."""
        if terms := self._plain.new_terms(leaving_to=self._exact):
            yield "What these terms mean:"
            yield Listing(terms)

    def rules(self, rules: Iterable[Rule], *, say_when: bool) -> tuple[list[Item], list[Item]]:
        """The items for the open, and those to fold. A rule with no `about` is given whole in the open."""
        shown, folded = [], []
        for rule in rules:
            title = strong(sentence(phase_title(rule.name)))
            if rule.about:
                said = [title, prose(rule.about), *self._asides(rule, say_when)]
                shown.append(Item(" ".join(filter(None, said))))
                folded.append(Item(title, self._exact.details(rule, say_when=say_when)))
            else:
                shown.append(Item(title, self._plain.details(rule, say_when=say_when)))
        return shown, folded

    def _asides(self, rule: Rule, say_when: bool) -> Iterator[str]:
        if isinstance(rule, m.Action):
            yield sentence(self._plain.occasion(rule)) if say_when else ""
            lists = [choice.items for choice in rule.choices]
            yield self.numbers.of([*lists, *rule.conditions, *rule.body])
            passing = asides.turn_after(rule.body, rule.about)
            if phase := asides.leads_to(rule.body):
                yield f"Then {'the turn passes. Go' if passing else 'go'} to {named(phase)}."
            else:
                yield passing
                yield f"This may lead to {ways}." if (ways := asides.may_lead_to(rule.body)) else ""

    def _opening(self) -> list[m.Phase]:
        """The first phase, if it asks nothing, and those like it that only the one before leads to."""
        phases = {phase.name: phase for phase in self._rules.phases}
        opening, phase = list[m.Phase](), self._rules.phases[0]
        while not self._actions(phase) and (not opening or self._ways_in.count(phase.name) == 1):
            if phase in opening:
                break
            opening.append(phase)
            if len(phase.next) != 1:
                break
            phase = phases[phase.next[0].phase]
        return opening

    def _stage(self, phase: m.Phase) -> Iterator[Part]:
        title, actions = phase_title(phase.name), self._actions(phase)
        folded: list[Part] = []
        yield Heading(3, title)
        said = [prose(phase.about)]
        if phase.about and not actions:
            said += [self.numbers.of(phase.body), asides.turn_after(phase.body, phase.about)]
        yield from filter(None, [" ".join(filter(None, said))])
        # Where there is a choice to make, the `about` is its prompt, and leaves out the steps before it.
        if phase.about and not actions:
            folded += _numbered(self._steps(phase.body, self._exact))
        else:
            yield from _numbered(self._steps(phase.body, self._plain))
        if actions:
            shown, exact = self.rules([each for each in actions if not each.carrier], say_when=False)
            cards = list(dict.fromkeys(phase_title(each.name) for each in actions if each.carrier))
            note = f"{strong('Use a card.')} See {listed(cards)} under Special cards."
            yield self._who_acts(phase, len(actions))
            yield Listing(shown + [Item(note)] * bool(cards))
            folded += [Listing(exact)] * bool(exact)
        yield from filter(None, [self._next(phase)])
        if folded:
            yield Fold(f"The exact rule: {title}", folded)

    def _steps(self, body: m.Block, writer: Writer) -> list[Item]:
        with writer.calling({}):
            return writer.whole_steps(body)

    def _actions(self, phase: m.Phase) -> list[m.Action]:
        return [
            each for each in self._rules.actions if phase.name in each.phases and self._plain.applies(each)
        ]

    def _who_acts(self, phase: m.Phase, count: int) -> str:
        what = "one of these" if count > 1 else "this"
        if phase.together:
            who = self._plain.some(phase.together, "every")
            return sentence(f"{who} decides on {what} in secret. Then they all carry it out, in seat order:")
        if phase.player is None:
            return sentence(f"do {what}:")
        with self._plain.calling({}, me="the current player"):
            return sentence(f"{self._plain.thing(phase.player)} does {what}:")

    def _next(self, phase: m.Phase) -> str:
        said: list[str] = []
        actions = self._actions(phase)
        if phase.about and not actions and (ways := asides.may_lead_to(phase.body)):
            said.append(f"This may lead to {ways}.")
        for line in phase.next:
            start, go = "Otherwise" if said else "Then", f"go to {named(line.phase)}"
            if line.condition is None or (fixed := self._plain.fixed(line.condition)):
                return " ".join([*said, f"{start} {go}."])
            if fixed is None:
                said.append(f"{start}, if {self._plain.condition(line.condition)}, {go}.")
        if staying := [each for each in actions if not asides.leads_to(each.body)]:
            leaves = any(asides.may_lead_to(each.body) for each in actions)
            start = "Otherwise" if said else "Unless the move leads elsewhere," if leaves else "Then"
            said.append(f"{start} this stage is played again{self._by_whom(phase, staying)}.")
        return " ".join(said)

    def _by_whom(self, phase: m.Phase, actions: Sequence[m.Action]) -> str:
        """Who has the turn after one of the actions."""
        if phase.together or phase.player or self._rules.seats == 1:
            return ""
        passes = [asides.passes_in(each.body) for each in actions]
        elsewhere = [phase.body, *(trigger.body for trigger in self._rules.triggers)]
        if any(map(asides.passes_in, elsewhere)):
            return ", by whoever has the turn"
        if all(asides.always_passes(each.body) for each in actions):
            return ", by the next player"
        if all(any(each.to is None for each in some) for some in passes):
            return ", usually by the next player"
        return ", by whoever has the turn" if any(passes) else ", by the same player"


def _numbered(steps: list[Item]) -> list[Part]:
    return [Listing(steps, numbered=True)] if steps else []
