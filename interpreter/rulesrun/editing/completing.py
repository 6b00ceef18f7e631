"""What may be written at an offset.

The word there is replaced by a mark, and the text is read again to see where the mark ends up.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulesrun.editing import vocabulary
from rulesrun.editing.describing import about, what_is
from rulesrun.editing.drafts import Draft, composed, is_game, read
from rulesrun.editing.keys import records, words_for
from rulesrun.editing.mending import MARK, finished, readable_forms
from rulesrun.editing.names import index_of
from rulesrun.editing.names.code import WORD
from rulesrun.editing.names.index import Index, Room, Symbol, texts_of
from rulesrun.language.model.nodes import ZoneOf
from rulesrun.language.model.types import CARD, NAME, PLAYER, ZONE, Kind
from rulesrun.reader.nodes import Node
from rulesrun.reader.schema import RULESET

_LETTERS = re.compile(r"[\w\u0300-\u036f\u2660-\u2667]*")
_BEFORE_KEY = re.compile(r"(?:^\ufeff?[ -]*|[{,] *)\Z")
_MEMBER_OF = {CARD: "card", NAME: "card", PLAYER: "player"}


@dataclass(frozen=True)
class Offer:
    text: str
    kind: str  # "key", "word", or the kind of a name, such as "zone", "define" or "local"
    what: str = ""
    about: str = ""
    ending: str = ""  # what to put after it: the colon of a new key


@dataclass(frozen=True)
class Completion:
    """Each offer goes in place of the characters `start` to `end`. An editor filters them as one types."""

    start: int
    end: int
    offers: list[Offer]  # the nearest in scope first


def complete(draft: Draft, offset: int) -> Completion:
    text = draft.text
    offset = max(0, min(offset, len(text)))
    start, end = offset - _word_length(text[:offset][::-1]), offset + _word_length(text[offset:])
    before, after = text[:start], text[end:]
    line = re.split("[\r\n]", before[-500:])[-1]
    endings = [""]
    if _BEFORE_KEY.search(line) and not after.lstrip(" ").startswith(":"):
        endings.append(": ")
    offers: dict[str, Offer] = {}
    first = start
    for ending in reversed(endings):
        marked = next((each for each in readable_forms(before, ending, after) if composed(each, "")), None)
        if marked is None:
            continue
        index = _index(replace(draft, text=marked), draft)
        found = list(_keys(index, draft, ending))
        for use in (use for use in index.uses if MARK in use.span.text):
            written = use.span.source.text[use.span.start : use.span.end]
            if before.endswith(lead := written.partition(MARK)[0]):  # a card's name may have several words
                first = min(first, start - len(lead))
            found += _names(use.room, index)
        offers |= {
            offer.text: offer for offer in found if offer.text not in offers and MARK not in offer.text
        }
    return Completion(first, offset, list(offers.values()))


def _word_length(text: str) -> int:
    found = _LETTERS.match(text)
    return found.end() if found else 0


def _index(marked: Draft, draft: Draft) -> Index:
    """The checker gives no type to what is before a dot until its line parses, so that line is finished."""
    as_game = is_game(draft.text) or is_game(draft.last_good)  # the marked text may be only a part
    reading = read(marked, as_game=as_game)
    earlier = None
    if reading.document is None and draft.last_good:
        earlier = read(replace(draft, text=draft.last_good))
    index = index_of(reading, earlier)
    if f".{MARK}" in marked.text and (whole := finished(marked.text, index.unparsed)):
        again = read(replace(marked, text=whole), as_game=as_game)
        return index_of(again, earlier) if again.roots else index
    return index


def _keys(index: Index, draft: Draft, ending: str) -> Iterator[Offer]:
    root: Node | None = index.reading.roots.get(index.reading.shown(draft.path) or "")
    for entries, record in records(root, RULESET):
        for name, key in record.keys.items():
            if MARK in entries.keys and name not in entries.keys:
                yield Offer(name, "key", f"a key of {record.noun}", key.help, ending)
            elif any(text.value == MARK for text in texts_of(entries.values.get(name))):
                yield from (Offer(word, "word") for word in words_for(key.shape))


def _names(room: Room, index: Index) -> Iterator[Offer]:
    symbols = list(room.locals.values())[::-1]
    for kind in room.kinds:
        if kind == "member":
            symbols += _members(room, index)
        else:
            symbols += [symbol for (own, _), symbol in index.meanings.items() if own == kind]
    offered: set[str] = set()
    for symbol in symbols:
        if symbol.name not in offered and (symbol.kind == "card" or WORD.fullmatch(symbol.name)):
            offered.add(symbol.name)
            yield Offer(symbol.name, symbol.kind, what_is(symbol, index), about(symbol, index))
    yield from (Offer(word, "word") for word in room.words if word not in offered)


def _members(room: Room, index: Index) -> Iterator[Symbol]:
    holders = _holders(room, index)
    for (kind, _), symbol in index.meanings.items():
        per = "card" if kind == "attribute" else index.field(symbol, "per") * (kind in ("zone", "variable"))
        if per.replace("team", "player") in holders:
            yield symbol
    yield from (Symbol("member", name) for holder in holders for name in vocabulary.MEMBERS[holder])


def _holders(room: Room, index: Index) -> list[str]:
    """The keys of `vocabulary.MEMBERS` that fit what is before the dot: all, if its type is not known."""
    grids = {symbol.name for symbol in index.declarations if index.field(symbol, "grid")}
    zones = (
        [each.zone.name for each in index.seen.get(room.subject, ()) if isinstance(each, ZoneOf)]
        if room.subject
        else []
    )
    in_grid = bool(grids.intersection(zones) if zones else grids)
    types = [held for held in index.types(room.subject) if held.kind is not Kind.NOTHING or held.depth]
    if not types:
        return [holder for holder in vocabulary.MEMBERS if in_grid or holder not in ("grid", "square")]
    holders = []
    for held in types:
        holders += [_MEMBER_OF[held]] if held in _MEMBER_OF else []
        holders += ["list"] * (held.depth > 0 or held == ZONE) + ["square"] * (held == ZONE and in_grid)
        holders += ["piles"] * (held == ZONE.listed or held.depth > 1) + ["grid"] * (
            held == ZONE.listed and in_grid
        )
    return list(dict.fromkeys(holders))
