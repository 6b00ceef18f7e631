"""What a `tell` makes public, as a sentence."""

from __future__ import annotations

import re
from functools import lru_cache

from rulesrun.analysis.index import Code, parts_behind
from rulesrun.engine import events
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.language.model.walk import free_locals, walk
from rulesrun.report.rulebook.conditions import Conditions
from rulesrun.report.rulebook.names import IT, article
from rulesrun.report.rulebook.page import unmarked
from rulesrun.report.rulebook.verbs import for_several
from rulesrun.report.speech.sentences import Speaker
from rulesrun.text import listed, plural

_LINKS = {"not ": "other than", "more than ": "above", "less than ": "below"}


def told(speaker: Speaker, event: events.Told) -> str:
    return listed([_answer(speaker, event, answer) for answer in event.answers], clarify=True)


def is_implied(compiled: Compiled, event: events.Told) -> bool:
    """Whether it says only that a player held no card that the rules would have made them play.

    Bots must be told that, but people take it from the move.
    """
    is_none = all(answer.count == 0 for answer in event.answers)
    return is_none and _is_about_the_legal_moves(compiled.rules, _tell_of(compiled, event))


def _tell_of(compiled: Compiled, event: events.Told) -> m.Tell:
    tell = compiled.program.sites[event.site]
    assert isinstance(tell, m.Tell)
    return tell


@lru_cache(maxsize=256)
def _is_about_the_legal_moves(rules: m.Rules, tell: m.Tell) -> bool:
    def tests_in(parts: list[m.Part]) -> set[str]:
        calls = {part.define.name for part in parts if isinstance(part, m.Call)}
        return calls | {part.ability for part in parts if isinstance(part, m.Has)}

    zones = [part for part in walk(tell.cards) if isinstance(part, m.ZoneOf)]
    is_own = zones and all(
        isinstance(each.owner, m.Op) and each.owner.operator is Operator.ME for each in zones
    )
    limits = [each for action in rules.actions for each in (*action.conditions, action.priority) if each]
    return bool(is_own and tests_in(parts_behind(tell.question)) & tests_in(parts_behind(*limits)))


@lru_cache(maxsize=256)
def _is_of_a_top_card(rules: m.Rules, tell: m.Tell) -> bool:
    match tell.cards:
        case m.Op(operator=Operator.SINGLE, args=(m.Read(local=local),)):
            assigns = [part for part in Code(rules).parts if isinstance(part, m.Assign)]
            cards = [
                each.value
                for each in assigns
                if isinstance(each.target, m.Read) and each.target.local is local
            ]
        case m.Op(operator=Operator.SINGLE, args=(card,)):
            cards = [card]
        case _:
            return False
    return bool(cards) and all(map(_is_top, cards))


def _is_top(card: m.Expr) -> bool:
    match card:
        case m.Op(operator=Operator.LAST, args=(m.Op(operator=Operator.CARDS),)):
            return True
    return False


def _answer(speaker: Speaker, event: events.Told, answer: events.Answer) -> str:
    rules, tell, values = speaker.compiled.rules, _tell_of(speaker.compiled, event), dict(event.values)
    which = {0: "no card", 1: "one card"}.get(answer.count, f"{answer.count} cards")
    if answer.places:
        which = f"{plural('card', answer.count)} {listed(list(map(str, answer.places)))}"
    subject = f"{which} {speaker.within(event.zone.word)}"
    if answer.count == 1 and _is_of_a_top_card(rules, tell):
        subject = f"the top card of {speaker.zone(event.zone.word)}"
    called = {
        local: speaker.heard(values[local.name])
        for local in free_locals(tell.question)
        if local.name in values
    }
    writer = Conditions(rules, seats_fixed=True)
    with writer.calling(called | {tell.card: IT}, me="the player"):
        clause = unmarked(writer.condition(tell.question, answer.holds))
    if found := re.fullmatch(rf"its ([\w ]+?) is ({'|'.join(_LINKS)})?((?:(?! and | or ).)+)", clause):
        attribute, how, value = found.groups()
        is_named = not (how or re.match(r"[-0-9]|(at|the|one) ", value))
        having = f"the {attribute}" if is_named else f"{article(attribute)} {_LINKS.get(how, 'of')}"
        clause = f"it has {having} {value}"
    if clause.startswith("it ") and not re.search(r"\bits?\b", clause[3:]):
        return f"{subject} {for_several(clause[3:]) if answer.count > 1 else clause[3:]}"
    return f"it is true of {subject} that {clause}"
