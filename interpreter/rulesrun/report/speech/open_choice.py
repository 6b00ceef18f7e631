"""The `choose` that a game waits at: which rule asks, what led to it, and what the answer is for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulesrun.analysis.index import Code
from rulesrun.engine import events
from rulesrun.engine.inquiry import Inquiry, Running
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.types import CARD, NONE, Kind
from rulesrun.language.model.walk import blocks_in, children, free_locals, walk
from rulesrun.report.rulebook.conditions import Conditions
from rulesrun.report.rulebook.names import IT, phase_title
from rulesrun.report.rulebook.page import prose, words
from rulesrun.report.rulebook.rules import Writer
from rulesrun.report.rulebook.verbs import is_command
from rulesrun.report.speech.cases import Case
from rulesrun.report.speech.sentences import Speaker, as_heard, stopped

_FURTHEST_BACK = 12  # decisions, to the action that led here
_DEEPEST = 6  # calls, from a rule to its `choose`


class _Written(NamedTuple):
    choose: m.Choose  # as the ruleset has it, before a `choose 1..4` is split into single picks
    after: m.Block  # the rest of its block


class OpenChoice:
    def __init__(self, speaker: Speaker, inquiry: Inquiry, choose: m.Choose) -> None:
        self._speaker, self._inquiry, self.choose = speaker, inquiry, choose
        self._running = inquiry.running()
        self.written = _choices(speaker.compiled.rules).get(choose.so_far or choose.target) or _Written(
            choose, ()
        )
        pos, top = inquiry.now.pos, self._running[0] if self._running else None
        self.is_mine = _is_me(choose.chooser)
        me = pos.chooser if self.is_mine else top.me if top else pos.active
        # A number or a player in a local may have been worked out from a secret. A card guards its own.
        given = {
            local: value
            for local, value in inquiry.locals().items()
            if local.type.kind in (Kind.CARD, Kind.ZONE) or local is choose.so_far
        }
        self.case = Case(inquiry, me, given)

    @property
    def so_far(self) -> tuple[object, ...]:
        return tuple(self.case.given.get(self.choose.so_far, ())) if self.choose.so_far else ()

    def card_names(self) -> dict[m.Local, str]:
        """Of the cards that the effect has named so far, those that the chooser can see."""
        sight = self._inquiry.sight
        cards = {
            local: as_heard(sight, each, CARD)
            for local, each in self.case.given.items()
            if local.type == CARD
        }
        return {
            local: self._speaker.card(card.word)
            for local, card in cards.items()
            if isinstance(card, events.Named) and card.kind == "card" and not card.is_unseen
        }

    def limits(self) -> tuple[int, int] | None:
        """Of a `choose 1..4`, where the chooser can work them out."""
        choose = self.written.choose
        fewest, most = (
            None if each is None else self.case.value(each) for each in (choose.fewest, choose.most)
        )
        return None if fewest is None or most is None else (fewest, most)

    def asker(self) -> str:
        """The card or the action that asks, in its own words. Nothing, if the chooser cannot see the card."""
        for running in self._running:
            if (said := self._rule_in_words(running)) is not None:
                return said
        return ""

    def _rule_in_words(self, running: Running) -> str | None:
        speaker, sight, rule = self._speaker, self._inquiry.sight, running.rule
        if isinstance(rule, m.Define):
            is_cell = any(rule in column.cells.values() for column in speaker.compiled.rules.columns)
            if not is_cell:
                return None
            this, about = rule.parameters[0], ""
        elif rule.carrier:
            this, about = rule.carrier.this, prose(rule.about)
        else:
            return stopped(f"{phase_title(rule.name)}: {prose(rule.about)}") if rule.about else ""
        token = running.given.get(this, NONE)
        card = as_heard(sight, token, CARD)
        if not isinstance(card, events.Named) or card.kind != "card" or card.is_unseen:
            return ""
        face = speaker.compiled.rules.faces[sight.pos.cards[token].face]
        about = (
            about
            or prose(face.about)
            or " ".join(Writer(speaker.compiled.rules, seats_fixed=True).cell_text(face))
        )
        owner = "" if running.me == speaker.seat else f"{speaker.whose(running.me)} "
        return stopped(f"{owner}{speaker.card(card.word)}{f': {about}' if about else ' asks'}")

    def news(self, asking: Sequence[str | events.Value] = ()) -> str:
        """What has turned up since the action began, and whether it failed a test on the way here.

        After an author's `asking`, it is only the cards that neither that nor an earlier choice has told of.
        """
        cards: list[events.Named] = []
        for event in self._since_the_action():
            if asking and isinstance(event, events.Acted):
                cards.clear()
            is_up = isinstance(event, events.Shown) or (isinstance(event, events.Flipped) and event.up)
            if isinstance(event, events.Shown | events.Flipped) and is_up and self._is_pile(event.zone.word):
                cards += [card for card in event.cards if not card.is_unseen]
        named = {part.word for part in asking if isinstance(part, events.Named) and part.kind == "card"}
        if all(card.word in named for card in cards):
            return ""
        failed = self._failed_test() if len(cards) == 1 and not asking else ""
        return stopped(f"{self._speaker.cards([card.word for card in cards])} turned up{failed}")

    def _is_pile(self, zone: str) -> bool:
        """A card that is shown from a hand has not turned up."""
        number = self._speaker.compiled.zone_numbers.get(zone)
        return number is not None and self._inquiry.sight.is_ordered(number)

    def _since_the_action(self) -> list[events.Event]:
        now, found = self._inquiry.now, list[events.Event]()
        for step in now.steps[: -_FURTHEST_BACK - 1 : -1]:
            for line in reversed(step.lines(now.compiled, self._inquiry.sight.audience)):
                event = line.event
                is_action = isinstance(event, events.Acted) and event.number >= 0
                if is_action or isinstance(event, events.PhaseEntered | events.TurnPassed):
                    return found[::-1]
                found.append(event)
        return []

    def _failed_test(self) -> str:
        """The test that a card just shown must have failed, if there is no other way to this `choose`."""
        if not self._running:
            return ""
        ways = list(_ways_to(self.written.choose, self._running[-1].rule.body, ()))
        for test in ways[0] if len(ways) == 1 else ():
            if isinstance(test, m.Call):
                return f", and failed the “{words(test.define.name)}” test"
            writer = Conditions(self._speaker.compiled.rules, seats_fixed=True)
            with writer.calling(dict.fromkeys(free_locals(test), IT)):
                return f", and {writer.condition(test, False)}"
        return ""

    def purpose(self) -> str:
        """ " to tuck", from the first thing that is done with a chosen card."""
        match self._first_use():
            case m.Move(to=m.ZoneOf(zone=zone, owner=owner), bottom=bottom) if self._is_about(Kind.CARD):
                if owner is None or _is_me(owner):
                    target = self._speaker.whole_zone(zone, None if owner is None else self.case.me)
                    return f" to put {'under' if bottom else 'in'} {target}"
            case m.Do(call=m.Call(define=define, args=args)) if is_command(words(define.name)):
                if self._is_about(Kind.CARD) and _reads(args[0], self.written.choose.target):
                    return f" to {words(define.name)}"
        return ""

    def placing(self) -> str:
        """ "tuck 7", where a pile is chosen for a card."""
        match self._first_use():
            case m.Do(call=m.Call(define=define, args=(m.Read() as card, _))) if is_command(
                words(define.name)
            ):
                verb = words(define.name)
            case m.Move(cards=m.Op(args=(m.Read() as card,))):
                verb = "put"
            case _:
                return ""
        token = self.case.value(card)
        if not self._is_about(Kind.ZONE) or card.type != CARD or token is None:
            return ""
        return f"{verb} {self._speaker.heard(as_heard(self._inquiry.sight, token, CARD))}"

    def _is_about(self, kind: Kind) -> bool:
        return self.choose.target.type.kind is kind

    def _first_use(self) -> m.Part | None:
        target = self.written.choose.target
        deeds = (part for part in walk(*self.written.after) if isinstance(part, m.Move | m.Do))
        return next((each for each in deeds if any(_reads(part, target) for part in children(each))), None)


def _is_me(player: m.Expr) -> bool:
    return isinstance(player, m.Op) and player.operator is Operator.ME


def _reads(part: m.Part, local: m.Local) -> bool:
    """Whether it is the local itself, or a call that is given it."""
    if isinstance(part, m.Call) or (isinstance(part, m.Op) and part.operator is Operator.SINGLE):
        return any(_reads(arg, local) for arg in part.args)
    return isinstance(part, m.Read) and part.local is local


@lru_cache(maxsize=16)
def _choices(rules: m.Rules) -> dict[m.Local, _Written]:
    """Each `choose`, by the local that it sets. One that shares its local with another is left out."""
    found: dict[m.Local, list[_Written]] = {}
    waiting = list(Code(rules).blocks)
    for block in waiting:
        for at, statement in enumerate(block):
            waiting += blocks_in(statement).values()
            if isinstance(statement, m.Choose):
                found.setdefault(statement.target, []).append(_Written(statement, block[at + 1 :]))
    return {local: each[0] for local, each in found.items() if len(each) == 1}


def _ways_to(choose: m.Choose, block: m.Block, inside: tuple[m.Define, ...]) -> Iterator[list[m.Expr]]:
    """For each way from the block to the `choose`: the tests that a card shown there fails on it."""
    shown: set[m.Local] = set()
    for statement in block:
        if statement is choose:
            yield []
        elif isinstance(statement, m.Reveal | m.Flip):
            shown.update(local for local in free_locals(statement.cards) if local.type == CARD)
        elif isinstance(statement, m.Do) and isinstance(call := statement.call, m.Call):
            is_followed = call.define not in inside and len(inside) < _DEEPEST
            yield from _ways_to(choose, call.define.body, (*inside, call.define)) if is_followed else ()
        for name, inner in blocks_in(statement).items():
            test = statement.condition if isinstance(statement, m.If) and name == "otherwise" else None
            is_of_card = test is not None and len(read := free_locals(test)) == 1 and read[0] in shown
            for way in _ways_to(choose, inner, inside):
                yield [test, *way] if test and is_of_card else way
