"""Events as sentences."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import assert_never

from rulesrun.engine import events
from rulesrun.engine.inquiry import Inquiry
from rulesrun.engine.moves.write import form_of
from rulesrun.engine.pieces import UNSEEN
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model import nodes
from rulesrun.language.model.walk import free_locals
from rulesrun.report.rulebook.conditions import Conditions
from rulesrun.report.rulebook.names import IT, article
from rulesrun.report.rulebook.page import unmarked, words
from rulesrun.report.rulebook.verbs import for_several, is_command
from rulesrun.report.speech.cases import Case, Filled, picks_of
from rulesrun.report.speech.deeds import about_others, command, deed, title_of
from rulesrun.report.speech.sentences import Speaker
from rulesrun.text import counted, listed, plural

_LANDINGS = {"top": "to", "bottom": "to the bottom of", "somewhere": "somewhere into"}


def line(speaker: Speaker, event: events.Event, before: Case | None = None) -> str:
    """`before` is the case of a move just before it was made, which its label may need."""
    match event:
        case events.Acted():
            return _acted(speaker, event, before)
        case events.Said() | events.Paused():
            return speaker.authored(event.parts)
        case events.Moved():
            return _moved(speaker, event)
        case events.Shown():
            cards = f"{_cards(speaker, event.cards)} in {speaker.zone(event.zone.word)}"
            return f"{cards} {_be(event.cards)} shown to {_seats(speaker, event.seats)}"
        case events.Disclosed():
            return _disclosed(speaker, event)
        case events.Turned():
            return _turned(speaker, event)
        case events.Uncovered():
            verb = plural("turn", 1 + (len(event.cards) == 1))
            return f"{_cards(speaker, event.cards)} {verb} up on {speaker.zone(event.zone.word)}"
        case events.Flipped():
            how = f"turned face {'up' if event.up else 'down'} in {speaker.zone(event.zone.word)}"
            return f"{_cards(speaker, event.cards)} {_be(event.cards)} {how}"
        case events.Told():
            return listed([_told(speaker, event, answer) for answer in event.answers], clarify=True)
        case events.Shuffled():
            zone = speaker.zone(event.zone.word)
            return f"{zone} {'are' if re.search('[^su]s$', zone) else 'is'} shuffled"
        case events.PhaseEntered():
            return f"play goes on to {words(event.phase)}"
        case events.TurnPassed():
            return f"it is {speaker.whose(event.seat)} turn"
        case events.SatOut():
            verb = "are" if event.seat == speaker.seat else "is"
            return f"{speaker.player(event.seat)} {verb} {'out' if event.out else 'back in'}"
        case events.Reversed():
            return "the order of play is reversed"
        case _:
            assert_never(event)


def adds_nothing(event: events.Event, last: events.Event | None) -> bool:
    """ "7 goes from your hand to the pile" only repeats "You play 7"."""
    if isinstance(event, events.PhaseEntered):
        return True
    if not (isinstance(event, events.Moved | events.Shown) and isinstance(last, events.Acted)):
        return False
    moved = [card.word for card in event.cards]
    if isinstance(event, events.Shown):
        is_plain = event.seats is None
    else:
        is_plain = event.landing == "top" and not event.face_up and event.owner == last.seat
    picked = [
        [each.word for each in _singles(pick) if each.kind == "card"]
        for pick in (*last.picks, *filter(None, [last.carrier]))
    ]
    return (
        is_plain and last.action != "choose" and UNSEEN not in moved and sorted(moved) in map(sorted, picked)
    )


def cases_before(history: Sequence[Snapshot], audience: int, wanted: set[int]) -> dict[int, Case]:
    """By the `id` of its event, among those `wanted`: each move whose label depends on how things stood."""
    cases = {}
    for before, after in pairwise(history) if wanted else ():
        step = after.steps[-1]
        event = next((each.event for each in step.lines(after.compiled, audience)), None)
        # A sealed choice is heard only when the last one is in, and may then be another seat's.
        if isinstance(event, events.Acted) and id(event) in wanted and event.seat == step.player:
            action = form_of(after.compiled, event.number, event.question).action
            if action and action.label and event.seat in before.deciders:
                asked = before.asking(event.seat)
                for move, picked in zip(asked.moves, asked.menu, strict=True):
                    if move.text == step.move and picked.form.action is action:
                        cases[id(event)] = Case.of_move(Inquiry(before, audience), event.seat, picked)
    return cases


def _acted(speaker: Speaker, acted: events.Acted, before: Case | None) -> str:
    form = form_of(speaker.compiled, acted.number, acted.question)
    picks = (
        (acted.carrier, *acted.picks) if acted.carrier and len(acted.picks) < len(form.picks) else acted.picks
    )
    is_reader = acted.seat == speaker.seat
    if form.action and form.action.secret and not is_reader and any(_is_withheld(pick) for pick in picks):
        name = words(form.name)
        return f"{deed(speaker, acted.seat, name if is_command(name) else title_of(form))} in secret"
    label = _label(form.action, picks, before) if form.action else None
    if label is None:
        text = command(speaker, form, picks, acted.seat)
        return deed(speaker, acted.seat, text)
    parts, unsaid = label
    parts = [about_others(part) if isinstance(part, str) and not is_reader else part for part in parts]
    rest = listed([speaker.heard(pick, acted.seat) for pick in unsaid], clarify=True)
    return deed(speaker, acted.seat, speaker.authored(parts, acted.seat)) + f" ({rest})" * bool(unsaid)


def _is_withheld(pick: events.Value) -> bool:
    return isinstance(pick, events.Named) and pick.is_unseen and not pick.zone


def _label(
    action: nodes.Action, picks: Sequence[events.Value], before: Case | None
) -> tuple[Filled, list[events.Value]] | None:
    """The label, and the picks that it leaves out. A pick is named as the event names it, and no better."""
    heard = dict(zip(picks_of(action), picks, strict=True))
    is_fixed = len(action.label) == 1 and action.label[0].condition is None
    saying = action.label[0] if is_fixed else before.saying(action.label) if before else None
    if saying is None:
        return None
    parts: Filled = []
    for part in saying.words:
        if isinstance(part, nodes.Read) and part.local in heard:
            parts.append(heard[part.local])
        elif (filled := [part] if isinstance(part, str) else before and before.filled((part,))) is None:
            return None
        else:
            parts += filled or ()
    read = {local for part in saying.words if isinstance(part, nodes.Expr) for local in free_locals(part)}
    return parts, [value for local, value in heard.items() if local not in read]


def _moved(speaker: Speaker, moved: events.Moved) -> str:
    cards, is_one = _cards(speaker, moved.cards), len(moved.cards) == 1
    zones = speaker.compiled.zone_numbers
    source = speaker.zone(moved.source.word) if moved.source.word in zones else "outside the game"
    landing = f"to place {moved.landing} of" if isinstance(moved.landing, int) else _LANDINGS[moved.landing]
    way = f"from {source} {landing} {speaker.zone(moved.target.word)}"
    return f"{cards} {'goes' if is_one else 'go'}{' face up' * moved.face_up} {way}"


def _disclosed(speaker: Speaker, event: events.Disclosed) -> str:
    holder, _, name = event.name.rpartition(".")
    name, _, key = name.removesuffix("]").partition("[")
    owner = speaker.whose(int(holder[1:]) - 1) if holder else "the"
    what = " ".join(filter(None, [owner, speaker.value(key), words(name)]))
    shown = f"{what} is shown to {_seats(speaker, event.seats)}"
    return shown if event.value.word == UNSEEN else f"{shown}: {speaker.value(event.value.word)}"


def _turned(speaker: Speaker, event: events.Turned) -> str:
    verb, zone = "rolled" if event.rolled else "turned", speaker.zone(event.zone.word)
    pieces = "a piece" if len(event.cards) == 1 else counted(len(event.cards), "piece")
    done = f"{pieces} {_be(event.cards)} {verb} in {zone}"
    return done if all(card.is_unseen for card in event.cards) else f"{done}: {_cards(speaker, event.cards)}"


def _told(speaker: Speaker, told: events.Told, answer: events.Answer) -> str:
    tell = speaker.compiled.program.sites[told.site]
    assert isinstance(tell, nodes.Tell)
    which = {0: "no card", 1: "one card"}.get(answer.count, f"{answer.count} cards")
    if answer.places:
        which = f"{plural('card', answer.count)} {listed(list(map(str, answer.places)))}"
    subject, values = f"{which} in {speaker.zone(told.zone.word)}", dict(told.values)
    called = {
        local: speaker.heard(values[local.name])
        for local in free_locals(tell.question)
        if local.name in values
    }
    writer = Conditions(speaker.compiled.rules, seats_fixed=True)
    with writer.calling(called | {tell.card: IT}, me="the player"):
        clause = unmarked(writer.condition(tell.question, answer.holds))
    if found := re.fullmatch(r"its ([\w ]+?) is (not )?((?:(?! and | or ).)+)", clause):
        attribute, is_not, value = found.groups()
        is_named = not re.match(r"[-0-9]|(more|less|at|the|one) ", value) and not is_not
        link = "other than" if is_not else "of"
        clause = f"it has {f'the {attribute}' if is_named else f'{article(attribute)} {link}'} {value}"
    if clause.startswith("it ") and not re.search(r"\bits?\b", clause[3:]):
        return f"{subject} {for_several(clause[3:]) if answer.count > 1 else clause[3:]}"
    return f"it is true of {subject} that {clause}"


def _cards(speaker: Speaker, cards: events.Cards) -> str:
    return speaker.cards([card.word for card in cards])


def _be(cards: events.Cards) -> str:
    return "is" if len(cards) == 1 else "are"


def _seats(speaker: Speaker, seats: tuple[int, ...] | None) -> str:
    return "everyone" if seats is None else listed([speaker.player(seat) for seat in seats]) or "nobody"


def _singles(value: events.Value) -> Iterator[events.Named]:
    if isinstance(value, events.Named):
        yield value
    else:
        for item in value.items:
            yield from _singles(item)
