"""A position as a picture, with only what one player can see of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby

from rulesrun.engine.snapshot import Snapshot
from rulesrun.language.model import nodes as m
from rulesrun.report.grids import part_in_use
from rulesrun.report.rulebook.names import phase_title, plural, zone_noun
from rulesrun.report.rulebook.page import Area, Drawn, Picture, Pile, Place, prose, words
from rulesrun.report.speech import Voice

_LONGEST_PILE = 7  # cards drawn of an ordered pile, from the top
_LONGEST_ROW = 30  # of a hand or a market


def picture_of(
    now: Snapshot, voice: Voice, seat: int, caption: str, marked: Collection[int] = (), why: str = ""
) -> Picture:
    """`marked` has the tokens of the cards to point out, and `why` what they have in common."""
    drawing = _Drawing(now, voice, seat, marked)
    seats = now.compiled.rules.seats
    owners = [*((seat + step) % seats for step in range(1, seats)), None, seat]
    areas = [area for owner in owners if (area := drawing.area(owner)).places or area.figures]
    cards = (card for area in areas for place in area.places for pile in place.piles for card in pile.cards)
    return Picture(caption, areas, why if any(card.is_marked for card in cards) else "")


def player_name(seat: int) -> str:
    return f"Player {seat + 1}"


class _Drawing:
    def __init__(self, now: Snapshot, voice: Voice, seat: int, marked: Collection[int]) -> None:
        self._rules, self._layout = now.compiled.rules, now.compiled.layout
        self._numbers = now.compiled.face_numbers
        self._sight, self._seat, self._marked = now.sight(1 << seat), seat, marked
        self._figures, self._card_figures = voice.figures(now), voice.card_figures(now)

    def area(self, owner: int | None) -> Area:
        """What lies before one player, or in the middle. Empty places are only named."""
        title = "The table" if owner is None else "You" if owner == self._seat else player_name(owner)
        figures = [
            f"{words(each.name)} {prose(each.word)}".strip() for each in self._figures if each.seat == owner
        ]
        numbered = [pair for pair in enumerate(self._layout.places) if pair[1].owner == owner]
        places, empty = [], []
        for zone, some in groupby(numbered, key=lambda pair: pair[1].zone):
            place = self._place(zone, [number for number, _ in some])
            if zone.grid or any(pile.cards for pile in place.piles):
                places.append(place)
            elif owner in (None, self._seat):
                empty.append(plural(zone_noun(zone)) if zone.piles else zone_noun(zone))
        return Area(title, figures, places, empty)

    def _place(self, zone: m.Zone, numbers: list[int]) -> Place:
        if zone.grid:
            return self._grid(zone, numbers, zone.grid[1])
        if zone.piles is None:
            return Place(phase_title(zone_noun(zone)), [self._pile(zone, numbers[0], "")])
        piles = [self._pile(zone, number, prose(zone.pile_label(at))) for at, number in enumerate(numbers, 1)]
        return Place(phase_title(zone_noun(zone)), [pile for pile in piles if pile.cards])

    def _grid(self, zone: m.Zone, numbers: list[int], columns: int) -> Place:
        down, across = part_in_use(columns, [bool(self._sight.tokens(number)) for number in numbers])
        piles = [
            self._pile(zone, numbers[row * columns + column], f"row {row + 1}, column {column + 1}", 1)
            for row in down
            for column in across
        ]
        return Place(phase_title(zone.name), piles, len(across))

    def _pile(self, zone: m.Zone, number: int, label: str, most: int = 0) -> Pile:
        tokens = self._sight.tokens(number)
        is_held = zone.seen_by in ("owner", "others")
        is_heap = zone.ordered and not is_held
        cards = list(self._runs(tokens, merging=not (is_held and (zone.ordered or len(tokens) <= 13))))
        most = most or (_LONGEST_PILE if is_heap else _LONGEST_ROW)
        return Pile(label, cards[-most:], sum(card.count for card in cards[:-most]))

    def _runs(self, tokens: list[int], *, merging: bool) -> Iterator[Drawn]:
        """Unseen cards that lie together are drawn once, with their number. With `merging`, so are copies."""
        for card, run in groupby(map(self._drawn, tokens)):
            count = len(list(run))
            is_one = (merging and not card.is_die) or (card.face is None and not card.is_marked)
            yield from [replace(card, count=count)] if is_one else [card] * count

    def _drawn(self, token: int) -> Drawn:
        sight = self._sight
        face = self._rules.faces[self._numbers[sight.name(token)]] if sight.knows(token) else None
        printed = {
            (each.name, each.word(face.attributes[each.name])) for each in self._rules.attributes if face
        }
        figures = [each for each in self._card_figures.get(token, ()) if each not in printed]
        notes = [f"{words(name)} {prose(word)}".strip() for name, word in figures]
        # Where all the pieces are dice, an unseen one is a die.
        is_die = all(len(each.sides) > 2 for each in ([face] if face else self._rules.faces))
        return Drawn(face, 1, notes, token in self._marked, is_die)
