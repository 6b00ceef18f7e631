"""What things are called for one reader, and sentences in which a page can draw the cards.

Text is put together as plain strings, in which a card or a value is a mark that `Speaker.parts` turns into a
`Mention`. The marks are control characters, which `prose` keeps out of anyone's own words.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from rulesrun.diagnostics import printable
from rulesrun.engine import events
from rulesrun.engine.pieces import UNSEEN
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.visibility import Sight
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.report.rulebook.names import SUITS, has_french_suits, plural, zone_noun
from rulesrun.report.rulebook.page import prose, unmarked, words
from rulesrun.text import counted, listed, seat_name

_MARK = re.compile("\x05([0-9]+)\x06")
_PLAIN = {"true": "yes", "false": "no"}
MOST_NAMED = 8
_SURFACES = re.compile(r"\b(block|board|field|stage|table)$")
_TAKES_AN = re.compile(r"[aeio]|8|1[18]\b", re.IGNORECASE)


class Mention(NamedTuple):
    kind: Literal["card", "zone", "player", "value"]
    word: str  # as the API spells it
    text: str


Sentence = tuple[str | Mention, ...]


def text_of(sentence: Sentence) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in sentence)


def capital(text: str) -> str:
    text = unmarked(text)
    return text[:1].upper() + text[1:]


def stopped(text: str) -> str:
    """`text` as a sentence, with its capital and its full stop."""
    text = capital(text.strip())
    return text + "." * bool(text and not re.search("[.!?:…。][\"”')]?$", text))


def continued(text: str) -> str:
    """An author's sentence as the rest of another."""
    return text[:1].lower() + text[1:] if re.match("[A-Z]([a-z]| )", text) else text


class Speaker:
    def __init__(self, compiled: Compiled, seat: int | None, names: Sequence[str]) -> None:
        self.compiled = compiled
        self.seat = seat
        self._names = names
        self._mentions: dict[Mention, int] = {}
        self._has_suits = has_french_suits(compiled.rules)

    def parts(self, text: str) -> Sentence:
        mentions = list(self._mentions)
        pieces = enumerate(_MARK.split(unmarked(text)))
        return tuple(mentions[int(piece)] if at % 2 else piece for at, piece in pieces if piece)

    def _marked(self, mention: Mention) -> str:
        return f"\x05{self._mentions.setdefault(mention, len(self._mentions))}\x06"

    def name(self, seat: int) -> str:
        given = prose(self._names[seat]) if seat < len(self._names) else ""
        return self._marked(Mention("player", seat_name(seat), given or seat_name(seat)))

    def player(self, seat: int) -> str:
        return "you" if seat == self.seat else self.name(seat)

    def whose(self, seat: int, doer: int | None = None) -> str:
        """`doer` is the subject of the sentence."""
        return "your" if seat == self.seat else "their" if seat == doer else f"{self.name(seat)}'s"

    def card(self, name: str) -> str:
        return "a hidden card" if name == UNSEEN else self._marked(Mention("card", name, prose(name)))

    def cards(self, names: Sequence[str]) -> str:
        copies = Counter(names)
        hidden = copies.pop(UNSEEN, 0)
        known = []
        for name in names:
            if copies[name] > 2:
                known.append(f"{self.card(name)} \N{MULTIPLICATION SIGN}{copies.pop(name)}")
            elif copies[name]:
                known.append(self.card(name))
        if not known or len(known) > MOST_NAMED:
            return "a card" if len(names) == 1 else counted(len(names), "card")
        return listed(known + [self.card(UNSEEN) if hidden == 1 else f"{hidden} hidden cards"] * bool(hidden))

    def zone(self, name: str, doer: int | None = None) -> str:
        """A pile, by its full name in the API."""
        if name not in self.compiled.zone_numbers:
            return "nowhere"
        place = self.compiled.layout.places[self.compiled.zone_numbers[name]]
        zone, owner = place.zone, "the" if place.owner is None else self.whose(place.owner, doer)
        if place.pile is None:
            return f"{owner} {zone_noun(zone)}"
        label = zone.pile_label(place.pile)
        if zone.grid:
            return f"row {label.replace(',', ', column ')} of {owner} {words(zone.name)}"
        if zone.named_by and not label.isdecimal():
            return f"{owner} {self.value(label)} {zone_noun(zone)}"
        return f"{owner} {zone_noun(zone)} {label}".removeprefix("the ")

    def within(self, name: str) -> str:
        """ "in your hand", or "on the table"."""
        zone = self.zone(name)
        return f"{'on' if _SURFACES.search(zone) else 'in'} {zone}"

    def whole_zone(self, zone: nodes.Zone, owner: int | None) -> str:
        """All the piles of a zone together."""
        noun = words(zone.name) if zone.grid else plural(zone_noun(zone)) if zone.piles else zone_noun(zone)
        return f"{'the' if owner is None else self.whose(owner)} {noun}"

    def value(self, word: str) -> str:
        """Anything but a card, a zone or a player, from its spelling in the API."""
        if self._has_suits and word in SUITS:
            return self._marked(Mention("value", word, SUITS[word]))
        if not word.startswith('"'):
            return words(_PLAIN.get(word, word))
        # An answer such as `heal(3)`, whose define has no `about`, is labelled with its code.
        call = re.fullmatch(r'"(\w+)\((.*)\)"', word)
        return words(f"{call[1]} {call[2]}") if call else prose(word.strip('"'))

    def heard(self, value: events.Value, doer: int | None = None, *, as_you: bool = True) -> str:
        """A value in an event. An author's verbs are in the third person, so their words never say "you"."""
        if isinstance(value, events.Several):
            singles = [item for item in value.items if isinstance(item, events.Named) and item.kind == "card"]
            if singles and len(singles) == len(value.items):
                return self.cards([item.word for item in singles])
            said = [self.heard(item, doer, as_you=as_you) for item in value.items]
            return listed(said, clarify=True) or "nothing"
        match value.kind:
            case "card":
                return self.card(value.word)
            case "zone":
                return self.zone(value.zone or value.word, doer)
            case "player":
                seat = _seat_of(value)
                if as_you and seat == doer:
                    return "yourself" if seat == self.seat else "themselves"
                return self.player(seat) if as_you else self.name(seat)
        return self.value(value.word)

    def with_owner(self, value: events.Value, doer: int | None) -> str:
        """As `heard`, but a card of another player's is said to be theirs."""
        is_card = isinstance(value, events.Named) and value.kind == "card" and not value.is_unseen
        number = self.compiled.zone_numbers.get(value.zone) if isinstance(value, events.Named) else None
        owner = self.compiled.layout.places[number].owner if is_card and number is not None else None
        return ("" if owner is None or owner == doer else f"{self.whose(owner)} ") + self.heard(value, doer)

    def authored(self, parts: Sequence[str | events.Value], doer: int | None = None) -> str:
        """An author's words, with the values that were filled into them. A label has a `doer`."""
        text = ""
        for part, following in zip(parts, [*parts[1:], ""], strict=False):
            if isinstance(part, str):
                part = part.removeprefix("'s") if text.endswith(("'s", "your", "their", " own")) else part
                text += printable(re.sub(r"\s+", " ", part))
                continue
            is_possessive = isinstance(following, str) and following.startswith("'s ")
            if doer is None:
                said = self.heard(part, as_you=False)
            elif is_possessive and isinstance(part, events.Named) and part.kind == "player":
                seat = _seat_of(part)
                said = self.whose(seat, doer) + " own" * (seat == doer)
            else:
                has_owner = re.search(r"('s|\b(an?|the|own|your|their)) $", text, re.IGNORECASE)
                said = self.heard(part, doer) if has_owner else self.with_owner(part, doer)
            # An author cannot know whether "a {card}" will be a 7 or an 8.
            if re.search(r"(^| )a $|(^|[.!?] )A $", text) and _TAKES_AN.match(text_of(self.parts(said))):
                text = f"{text[:-1]}n "
            text += said
        return text.strip()


def _seat_of(player: events.Named) -> int:
    return int(player.word[1:]) - 1


def as_heard(sight: Sight, value: Any, held: Type, *, is_picked: bool = False) -> events.Value:
    """A value of the kernel's, as an event would have it. A seat can name a known card that it picks."""
    compiled = sight.compiled
    if held.depth:
        items = [as_heard(sight, item, held.item, is_picked=is_picked) for item in value]
        return events.Several(tuple(items), held.depth)
    if value == NONE:
        return events.Named("value", "nobody" if held.kind is Kind.PLAYER else "none")
    match held.kind:
        case Kind.CARD:
            name = sight.name(value) if is_picked else _pointed_at(sight, value)
            return events.Named("card", name, zone=compiled.word(sight.zone_of(value), Type(Kind.ZONE)))
        case Kind.NAME:
            return events.Named("card", compiled.word(value, held))
        case Kind.ZONE:
            return events.Named("zone", compiled.word(value, held))
        case Kind.PLAYER:
            return events.Named("player", seat_name(value))
    return events.Named("value", compiled.word(value, held))


def _pointed_at(sight: Sight, token: int) -> str:
    is_in_play = sight.zone_of(token) < len(sight.compiled.layout.places)
    return str(sight.variable(token, Type(Kind.CARD))) if is_in_play else sight.name(token)
