"""Moves in words: as a command on a button, and as something that a player did."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from rulesrun.analysis.index import parts_behind
from rulesrun.engine import events
from rulesrun.engine.moves.write import Form
from rulesrun.language.model import nodes
from rulesrun.language.model.types import CARD, PLAYER, ZONE, Kind, Type, is_choice
from rulesrun.report.rulebook.names import phase_title, zone_noun
from rulesrun.report.rulebook.page import prose, words
from rulesrun.report.rulebook.verbs import is_command, is_whole, third_person
from rulesrun.report.speech.cases import picks_of
from rulesrun.report.speech.sentences import Speaker, capital, continued
from rulesrun.text import counted, listed

_PREPOSITIONS = ("at", "from", "into", "on", "onto", "to", "under", "with")
NOTHINGS = (events.Named("value", "none"), events.Named("value", "nobody"), events.Several((), 1))
NO_ROLES = ("card", "cards", "mine", "theirs", "own", "other")  # names of picks that say nothing of their use
_SOURCES = ("source", "origin")
_THINGS = {CARD: "card", PLAYER: "player", ZONE: "pile"}


def title_of(form: Form) -> str:
    """An action apart from its picks. Where its name is no command, the start of its label stands for it."""
    name = phase_title(form.name)
    if is_command(name) or form.action is None or len(form.action.label) != 1:
        return name
    if form.action.carrier and len(form.action.carrier.faces) == 1:
        return name  # which is as good as the card's own
    picks, text = picks_of(form.action), ""
    for part in form.action.label[0].words:
        if isinstance(part, str):
            text += part
        elif any(f"a {each}" in text for each in _THINGS.values()):
            text = re.sub(rf" ({'|'.join(_PREPOSITIONS)}|for|against) $", "", text)
            break
        elif isinstance(part, nodes.Read) and part.local in picks and part.type in _THINGS:
            text += f"a {_THINGS[part.type]}"
        else:
            return name
    return prose(text)


def _plain_label(form: Form) -> str:
    """The label, if it is always the same."""
    match form.action.label if form.action else ():
        case [nodes.Saying(condition=None, words=[str() as text])]:
            return prose(text)
    return ""


def verb_of(form: Form) -> str:
    """What follows "you can", such as "lay off" or "choose “Done”"."""
    name = words(form.name)
    if form.is_carried:
        return f"{_using(form)} that card"
    if label := _plain_label(form) or (title_of(form) if title_of(form) != phase_title(name) else ""):
        return continued(label) if is_whole(label) else f"choose “{label}”"
    name = name.partition(" ")[0] if _names_a_pick(form) else re.sub(" (hand)$", r" your \1", name)
    if is_whole(name):
        return name
    if form.picks and form.picks[0][1].kind is not Kind.PLAYER and is_command(name):
        return f"{name} that"
    return f"{'use' if form.picks else 'choose'} “{title_of(form)}”"


def command(speaker: Speaker, form: Form, picks: Sequence[events.Value], doer: int | None) -> str:
    """A move with no label: "build 7 on build pile 1", or if its name is no verb, "Wild: Bury and 4"."""
    name, said = words(form.name), [_picked(speaker, pick, doer) for pick in picks]
    if form.action is None:
        return "pass" if form.is_pass else _answer(form, picks[0], said[0])
    if form.is_carried:
        # "On P2 and P2's 10" says no more than "on P2's 10".
        marks = [each for each in said[1:] if not any(other.startswith(f"{each}'s ") for other in said)]
        marks = [each for each in marks if each != "you" or not any(x.startswith("your ") for x in said)]
        return f"{_using(form)} {said[0]}" + f" on {listed(marks, clarify=True)}" * bool(marks)
    cards = [at for at, (_, held) in enumerate(form.picks) if held.kind is Kind.CARD]
    roles = [at for at in cards if len(cards) > 1 and form.picks[at][0] not in NO_ROLES]
    for at in roles:
        said[at] += f" as the {words(form.picks[at][0])}"
    if not is_command(name):
        return title_of(form) + f": {listed(said, clarify=True)}" * bool(said)
    verb, _, rest = name.partition(" ")
    if _names_a_pick(form):
        name = verb
    elif any(zone.per_player and words(zone.name) == rest for zone in speaker.compiled.rules.zones):
        name = f"{verb} {'your' if doer is None else speaker.whose(doer, doer)} {rest}"
    text, others = name, list[str]()
    for at, ((pick, held), value, each) in enumerate(zip(form.picks, picks, said, strict=True)):
        if (
            held.kind is Kind.ZONE
            and not held.depth
            and not (isinstance(value, events.Named) and value.is_unseen)
        ):
            text += f" {_preposition(form, pick, at)} {each}"
        elif at not in roles and (
            at == 0 or (cards == [1] and at == 1 and form.picks[0][1].kind is Kind.ZONE)
        ):
            text = f"{name} {each}{text.removeprefix(name)}"
        else:
            others.append(_with_its_name(pick, held, each))
    return text + f" with {listed(others, clarify=True)}" * bool(others)


def deed(speaker: Speaker, seat: int, text: str) -> str:
    """A command or a label as what the seat did: "P2 builds 7 on build pile 1"."""
    who, is_reader = speaker.player(seat), seat == speaker.seat
    if not is_whole(text):
        title, colon, picks = capital(text).partition(": ")
        return f"{who} {'choose' if is_reader else 'chooses'} “{title}”" + f", with {picks}" * bool(colon)
    text = continued(text)
    return f"{who} {text}" if is_reader else f"{who} {third_person(text)}"


def about_others(text: str) -> str:
    """An author's command to one player, as another reads of it."""
    pronouns = {"your": "their", "yourself": "themselves", "yours": "theirs", "you": "they"}
    return re.sub(r"\byou(?:rself|rs|r)?\b", lambda found: pronouns[found[0]], text)


def _using(form: Form) -> str:
    assert form.action and form.action.carrier
    is_held = all(zone.per_player and zone.seen_by != "everyone" for zone in form.action.carrier.zones)
    return "play" if is_held else "use"


@lru_cache(maxsize=1024)
def _names_a_pick(form: Form) -> bool:
    """Whether the name is a verb and then what is picked, as `hint_colour` and `play_stack` are."""
    name = words(form.name)
    nouns = {words(each) for pick, held in form.picks for each in (pick, held.attribute)}
    for choice in form.action.choices if form.action else ():
        for part in parts_behind(choice.items):
            nouns |= {zone_noun(part.zone)} if isinstance(part, nodes.ZoneOf) else set()
            nouns |= {words(part.attribute.name)} if isinstance(part, nodes.AttributeOf) else set()
    return is_command(name) and " " in name and name.partition(" ")[2] in nouns


def _picked(speaker: Speaker, pick: events.Value, doer: int | None) -> str:
    if isinstance(pick, events.Named) and pick.is_unseen:
        if not pick.zone:
            return "something secret"
        place = pick.where.partition(":")[2]
        return f"{f'card {place} of' if place else 'a card from'} {speaker.zone(pick.zone, doer)}"
    return speaker.with_owner(pick, doer)


def _answer(form: Form, pick: events.Value, said: str) -> str:
    [(_, held)] = form.picks
    if pick in NOTHINGS:
        if isinstance(form.asker, nodes.Choose) and form.asker.so_far:
            return "choose no more"
        return "choose nobody" if held.kind is Kind.PLAYER else "choose nothing"
    if isinstance(form.asker, nodes.Slip):
        return f"leave {counted(int(said), 'card')} above it"
    return f"choose “{capital(said)}”" if is_choice(held) else f"choose {said}"


def _preposition(form: Form, pick: str, at: int) -> str:
    if pick in _PREPOSITIONS:
        return pick
    has_card = any(held.kind is Kind.CARD for _, held in form.picks)
    if pick in _SOURCES or (not has_card and at == 0 and form.name.startswith(("take", "draw", "play"))):
        return "from"
    return "on" if has_card else "at"


def _with_its_name(pick: str, held: Type, said: str) -> str:
    """A number means little alone."""
    name = words(held.attribute or pick)
    is_named = held.attribute or name in ("count", "amount", "number", "price")
    return f"{name} {said}" if held.kind is Kind.NUMBER and not held.depth and is_named else said
