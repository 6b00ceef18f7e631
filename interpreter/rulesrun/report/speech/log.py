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
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NUMBER
from rulesrun.language.model.walk import free_locals
from rulesrun.report.rulebook.page import words
from rulesrun.report.rulebook.verbs import is_command
from rulesrun.report.speech.cases import Case, Filled, picks_of
from rulesrun.report.speech.deeds import NOTHINGS, about_others, command, deed, title_of
from rulesrun.report.speech.sentences import MOST_NAMED, Speaker
from rulesrun.report.speech.telling import is_implied, told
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
            cards = f"{_cards(speaker, event.cards)} {speaker.within(event.zone.word)}"
            return f"{cards} {_be(event.cards)} shown to {_seats(speaker, event.seats)}"
        case events.Disclosed():
            return _disclosed(speaker, event)
        case events.Turned():
            return _turned(speaker, event)
        case events.Uncovered():
            verb = plural("turn", 1 + (len(event.cards) == 1))
            return f"{_cards(speaker, event.cards)} {verb} up on {speaker.zone(event.zone.word)}"
        case events.Flipped():
            how = f"turned face {'up' if event.up else 'down'} {speaker.within(event.zone.word)}"
            return f"{_cards(speaker, event.cards)} {_be(event.cards)} {how}"
        case events.Told():
            return told(speaker, event)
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


def adds_nothing(compiled: Compiled, event: events.Event, last: events.Event | None) -> bool:
    """ "7 goes from your hand to the pile" only repeats "You play 7"."""
    if isinstance(event, events.PhaseEntered):
        return True
    if isinstance(event, events.Acted):
        return _is_a_step_in_choosing(compiled, event)
    if isinstance(event, events.Told):
        return is_implied(compiled, event)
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


def _is_a_step_in_choosing(compiled: Compiled, acted: events.Acted) -> bool:
    """Of several cards that are chosen one by one: the end of that, or one that the reader cannot see."""
    asker = form_of(compiled, acted.number, acted.question).asker
    if not (isinstance(asker, nodes.Choose) and asker.so_far):
        return False
    return all(
        pick in NOTHINGS or (isinstance(pick, events.Named) and pick.is_unseen) for pick in acted.picks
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
    # "Play one card" tells the number that its `if` asks about, and "Bury their card" tells of Bury.
    tested = [local for each in action.label if each.condition for local in free_locals(each.condition)]
    read |= {local for local in tested if local.type == NUMBER}
    text = " ".join(part for part in parts if isinstance(part, str)).casefold()
    if action.carrier and isinstance(card := picks[0], events.Named) and card.word.casefold() in text:
        read.add(action.carrier.this)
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
    faces, count = speaker.compiled.rules.faces, len(event.cards)
    kinds = {face.title: len(face.sides) > 2 for face in faces if len(face.sides) > 1}
    if all(kinds.values()):
        pieces, verb = "a die" if count == 1 else f"{count} dice", "rolled" if event.rolled else "turned"
    else:
        noun = "piece" if any(kinds.values()) else "card"
        pieces = f"a {noun}" if count == 1 else counted(count, noun)
        verb = "turned at random" if event.rolled else "turned over"
    done = f"{pieces} {speaker.within(event.zone.word)} {_be(event.cards)} {verb}"
    if any(card.is_unseen for card in event.cards) or count > MOST_NAMED:
        return done
    if list(kinds.values()) == [True]:  # all the dice are alike
        [title] = kinds
        return f"{done}: {listed([words(card.word.removeprefix(title)) for card in event.cards])}"
    return f"{done}: {_cards(speaker, event.cards)}"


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
