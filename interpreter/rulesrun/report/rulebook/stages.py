"""The phases of a game as a rulebook gives them: the author's words, and then the exact rule folded away."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from rulesrun.analysis.index import Rule, parts_behind
from rulesrun.language.model import nodes as m
from rulesrun.language.model.walk import walk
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
        self.opening = self._opening()

    def setting_up(self) -> Iterator[Part]:
        """An `about` seldom gives the numbers, so plain steps, such as a deal, stay in the open."""
        first_time = FirstTime(self._plain)
        for phase in self.opening:
            comes_again = self._rules.phases[0].name in self._ways_in
            if comes_again or len(self.opening) > 1:
                yield Heading(3, phase_title(phase.name))
            yield from filter(None, [prose(phase.about)])
            needed = first_time.needed(phase.body)
            needed = self._without_terms(needed) if phase.about else needed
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
            start = f" Start at {_named(phases[0].name)}." * (phases[0] is self._rules.phases[0])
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
                shown.append(Item(" ".join(said)))
                folded.append(Item(title, self._exact.details(rule, say_when=say_when)))
            else:
                shown.append(Item(title, self._plain.details(rule, say_when=say_when)))
        return shown, folded

    def _asides(self, rule: Rule, say_when: bool) -> Iterator[str]:
        """What an `about` takes for granted: when the action may be taken, and where play goes after it."""
        if isinstance(rule, m.Action):
            yield from [sentence(self._plain.occasion(rule))] if say_when else []
            if phase := _leads_to(rule):
                yield f"Then go to {_named(phase)}."
            elif any(isinstance(each, m.PassTurn) and each.to is None for each in rule.body):
                yield "Then the turn passes."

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
        yield from filter(None, [prose(phase.about)])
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
        for line in phase.next:
            start, go = "Otherwise" if said else "Then", f"go to {_named(line.phase)}"
            if line.condition is None or (fixed := self._plain.fixed(line.condition)):
                return " ".join([*said, f"{start} {go}."])
            if fixed is None:
                said.append(f"{start}, if {self._plain.condition(line.condition)}, {go}.")
        if not all(map(_leads_to, actions := self._actions(phase))):
            by = (
                ""
                if phase.together or phase.player or self._rules.seats == 1
                else ", by whoever has the turn"
            )
            leaves = any(isinstance(part, m.Goto) for each in actions for part in parts_behind(*each.body))
            start = "Otherwise" if said else "Unless the move leads elsewhere," if leaves else "Then"
            said.append(f"{start} this stage is played again{by}.")
        return " ".join(said)


def _leads_to(action: m.Action) -> str:
    """The phase that the action always goes to, if there is one."""
    *before, last = action.body or [None]
    is_sure = isinstance(last, m.Goto) and not any(
        isinstance(part, m.Goto | m.Return) for part in walk(*before)
    )
    return last.phase if isinstance(last, m.Goto) and is_sure else ""


def _named(phase: str) -> str:
    return strong(phase_title(phase))


def _numbered(steps: list[Item]) -> list[Part]:
    return [Listing(steps, numbered=True)] if steps else []
