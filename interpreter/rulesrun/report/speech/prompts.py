"""What a player is being asked."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rulesrun.engine import events
from rulesrun.engine.decision import Asking
from rulesrun.engine.inquiry import Inquiry
from rulesrun.engine.moves.write import Form, tokens_in
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, NUMBER, Kind, Type, is_choice
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook.names import article, noun, plural
from rulesrun.report.rulebook.page import prose, words
from rulesrun.report.rulebook.verbs import is_command
from rulesrun.report.speech import log
from rulesrun.report.speech.cases import Case, picks_of
from rulesrun.report.speech.deeds import NO_ROLES, title_of, verb_of
from rulesrun.report.speech.open_choice import OpenChoice
from rulesrun.report.speech.priorities import pressing, ranked_moves
from rulesrun.report.speech.sentences import Sentence, Speaker, as_heard, continued, stopped
from rulesrun.text import listed

_OF_OTHERS = re.compile(r"^(The|An?|Each|Every\w*)\b|\b(their|they|(the|each|every|other) players?)\b")
_MOST_PLACES = 3
_COUNTS = ("count", "many", "how many", "amount", "size", "length")


class Prompt(NamedTuple):
    ask: Sentence
    about: Sentence


def prompt(speaker: Speaker, inquiry: Inquiry) -> tuple[str, str]:
    """For the seat that the position puts its decision to."""
    now = inquiry.now
    assert now.decision is not None
    match now.decision.kind:
        case Asking.CHOICE:
            return _choice(speaker, inquiry)
        case Asking.OFFER:
            verb = "interrupt" if now.decision.window == "anytime" else "respond"
            return f"You may {verb}.", _last_move(speaker, inquiry)
        case Asking.SEALED:
            return "Choose in secret.", what_to_do(speaker, inquiry)
    return f"Your {'turn' if now.pos.active == now.pos.chooser else 'move'}.", what_to_do(speaker, inquiry)


def what_to_do(speaker: Speaker, inquiry: Inquiry) -> str:
    """In a phase's own decision."""
    now, moves = inquiry.now, ranked_moves(inquiry)
    first = moves[0].form
    assert first.action is not None and now.decision is not None
    own = [form for form in now.decision.forms if form.action and now.phase.name in form.action.phases]
    if reason := pressing(speaker, inquiry):
        return reason.text
    forms = list({move.form.name: move.form for move in moves}.values())
    about = prose(now.phase.about)
    is_addressed = about and (re.search(r"\b[Yy]ou", about) or not _OF_OTHERS.search(about))
    is_left_one = len(forms) == 1 and first.action.about and not first.is_carried
    if is_addressed and not (is_left_one and len(own) > 1):
        return stopped(about)
    if len(forms) == 1 and (is_left_one or first.picks):
        return stopped(prose(first.action.about)) if is_left_one else question(speaker, inquiry, first, 0)
    titles = list(
        dict.fromkeys("play a card" if form.is_carried else title(speaker, inquiry, form) for form in forms)
    )
    if all(map(is_command, titles)):
        return stopped(listed([continued(each) for each in titles], "or"))
    return f"Choose {listed([f'“{each}”' for each in titles], 'or')}."


def title(speaker: Speaker, inquiry: Inquiry, form: Form) -> str:
    """An action before its picks are made: its label, if that needs none of them."""
    filled = Case(inquiry, inquiry.now.pos.chooser, {}).worded(form.action.label) if form.action else None
    return speaker.authored(filled, speaker.seat) if filled else title_of(form)


def question(speaker: Speaker, inquiry: Inquiry, form: Form, index: int) -> str:
    """For one pick of an action."""
    name, held = form.picks[index]
    if held.kind is Kind.NUMBER and not held.depth and words(name) in _COUNTS:
        return "Choose how many."
    values = [move.picks[index] for move in inquiry.now.menu if move.form.number == form.number]
    called = "place" if name in ("place", "position") and held == NUMBER else _attribute_of(form, index)
    what = wanted(speaker, inquiry, values, held, called)
    if any(earlier.kind is held.kind is Kind.CARD for _, earlier in form.picks[:index]):
        return f"Choose {what} as the {words(name)}." if name not in NO_ROLES else f"Choose {what}."
    if form.is_carried and index == 0:
        return f"Choose {what} to {verb_of(form).removesuffix(' that card')}."
    verb = words(form.name)
    is_object = (
        index == 0 and held.kind not in (Kind.PLAYER, Kind.ZONE) and is_command(verb) and " " not in verb
    )
    return f"Choose {what}{f' to {verb}{_with(form)}' * is_object}."


def _with(form: Form) -> str:
    """ " with", where the label has that before the first pick, as "Attack {mark} with {card}" does."""
    assert form.action is not None
    for saying in form.action.label:
        for before, part in pairwise(saying.words):
            if isinstance(part, nodes.Read) and part.local is picks_of(form.action)[0]:
                return " with" * (isinstance(before, str) and before.endswith(" with "))
    return ""


def _attribute_of(form: Form, index: int) -> str:
    """What a number is of, where the list is such as `distinct(c.height for c in hand)`."""
    at = index - form.is_carried
    parts = walk(form.action.choices[at].items)[:3] if form.action and at >= 0 else []
    results = [part.result for part in parts if isinstance(part, nodes.Query)]
    return next((words(each.attribute.name) for each in results if isinstance(each, nodes.AttributeOf)), "")


def wanted(
    speaker: Speaker, inquiry: Inquiry, values: Sequence[Any], held: Type, called: str = "", many: str = ""
) -> str:
    """ "a card from your hand", from the values that are on offer. `many` is such as "up to 4"."""
    one = called or noun(Type(held.kind, attribute=held.attribute))
    head = f"{many} {plural(one)}" if many else plural(one) if held.depth else article(one)
    places = speaker.compiled.layout.places
    if held.kind is Kind.CARD:
        numbers = [inquiry.sight.zone_of(token) for value in values for token in tokens_in(value, held)]
    elif held.kind is Kind.ZONE and not held.depth:
        numbers = [value for value in values if value != NONE]
    else:
        return head
    zones = {
        (places[number].zone, places[number].owner): number for number in numbers if number < len(places)
    }
    if not zones or len(zones) > _MOST_PLACES:
        return head
    where = listed([speaker.whole_zone(*each) for each in zones], "or")
    if held.kind is Kind.CARD:
        return f"{head} from {where}"
    if all(zone.grid for zone, _ in zones):
        return f"{head.replace('pile', 'place')} in {where}"
    return f"{many or 'one'} of {where}" if all(zone.piles for zone, _ in zones) else where


def _choice(speaker: Speaker, inquiry: Inquiry) -> tuple[str, str]:
    now, choose = inquiry.now, inquiry.choice()
    assert now.decision is not None
    if choose is None:
        return "Choose in secret how many cards will lie above it.", ""
    asking, held = OpenChoice(speaker, inquiry, choose), choose.target.type
    about = [asking.news(now.decision.asking or ()), asking.asker()]
    many = _how_many(asking.limits()) if choose.so_far else ""
    if now.decision.asking:
        ask = stopped(speaker.authored(now.decision.asking))
        about = [*about[:1], f"Choose {many}, one at a time." * bool(many and many != "1")]
    elif is_choice(held):
        ask = "You may choose one." if choose.optional else "Choose one."
    else:
        what = wanted(speaker, inquiry, [move.picks[0] for move in now.menu], held, many=many * (many != "1"))
        may = "You may choose" if asking.written.choose.optional else "Choose"
        placing = asking.placing()
        ask = f"{may} where to {placing}: {what}." if placing else f"{may} {what}{asking.purpose()}."
    if choose.so_far and asking.so_far:
        chosen = as_heard(inquiry.sight, asking.so_far, choose.so_far.type, is_picked=True)
        about.append(f"So far you have chosen {speaker.heard(chosen)}.")
    return ask, " ".join(filter(None, about))


def _how_many(limits: tuple[int, int] | None) -> str:
    if limits is None:
        return "some"
    fewest, most = limits
    return (
        str(most) if fewest >= most or most == 1 else f"up to {most}" if fewest < 1 else f"{fewest} to {most}"
    )


def _last_move(speaker: Speaker, inquiry: Inquiry) -> str:
    """What there is to respond to: the last action, and anything that the rules have said since."""
    now, said = inquiry.now, list[str]()
    for step in reversed(now.steps):
        for line in reversed(step.lines(now.compiled, inquiry.sight.audience)):
            event = line.event
            if isinstance(event, events.Said) and not said:
                said.append(stopped(log.line(speaker, event)))
            elif isinstance(event, events.TurnPassed) or (
                isinstance(event, events.Acted) and event.number >= 0
            ):
                return " ".join([stopped(log.line(speaker, event)), *said])
    return " ".join(said)
