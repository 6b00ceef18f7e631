"""What a game is played with: its cards, the places for them, and what the players keep track of."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from rulesrun.language.model import nodes as m
from rulesrun.language.model.types import NONE, TRUTH, Kind
from rulesrun.report.rulebook.names import Names, article, phase_title, plural, zone_noun
from rulesrun.report.rulebook.page import (
    Drawn,
    Gallery,
    Item,
    Listing,
    Part,
    Table,
    card_text,
    listed,
    prose,
    sentence,
    strong,
    term,
    words,
)
from rulesrun.report.rulebook.rules import Writer

_MOST_DRAWN = 150  # kinds of card. A longer list is given only as a table
_SEEN = {
    "everyone": "face up",
    "owner": "only the owner may look",
    "others": "everyone but the owner may look",
    "nobody": "face down, and nobody may look",
}
_SECRET = _SEEN | {"nobody": "nobody may look"}
_TOP_SEEN = {
    "everyone": "the top card is always turned face up",
    "owner": "the owner may look at the top card",
    "others": "everyone but the owner may look at the top card",
}


def printed(face: m.Face, names: Names) -> dict[str, str]:
    """The attributes that a face has, and their values as shown. A truth is shown by its name alone."""
    return {
        words(attribute.name): "" if attribute.type == TRUTH else names.value(value, attribute.type)
        for attribute in names.rules.attributes
        if (value := face.attributes[attribute.name]) not in (NONE, 0)
        or (value == 0 and 0 in attribute.labels)
    }


def face_text(face: m.Face, writer: Writer) -> list[str]:
    """A card's own paragraphs: its `about`, or else what its cells say."""
    return [card_text(face.about)] if face.about else writer.cell_text(face)


def ability_title(ability: m.Ability) -> str:
    return " ".join([phase_title(ability.name), *map(prose, ability.arguments)])


def pieces_of(rules: m.Rules) -> str:
    are_dice = {len(face.sides) > 2 for face in rules.faces}
    return "cards" if True not in are_dice else "dice" if False not in are_dice else "cards and dice"


def cards(games: Sequence[m.Rules], names: Writer) -> Iterator[Part]:
    """`games` has the rules for each number of players."""
    yield sentence(
        f"{pieces_of(names.rules)} in all: {_by_players(games, [str(game.card_count) for game in games])}"
    )
    counts = [Counter[tuple[object, str]]() for _ in games]
    rows: dict[object, dict[str, m.Batch]] = {}
    for game, count in zip(games, counts, strict=True):
        for batch in game.batches:
            count[batch.span, batch.face.name] += batch.copies
            if batch.owner is None and (batch.copies or game.decks):
                rows.setdefault(batch.span, {}).setdefault(batch.face.name, batch)
    table, plain, with_text = [], list[tuple[str, list[Drawn]]](), dict[str, Drawn]()
    starts = {batch.zone.name for row in rows.values() for batch in row.values()}
    for span, row in rows.items():
        first, faces = next(iter(row.values())), [batch.face for batch in row.values()]
        pieces = [prose(name) for name in dict.fromkeys(face.title for face in faces)]
        game = next(game for game in games if first in game.batches)
        sides = [game.faces[side] for face in faces for side in dict.fromkeys(face.sides)]
        each = " of each" * (len(faces) > 1) + " per player" * first.zone.per_player
        copies = _by_players(games, [str(max(count[span, name] for name in row)) for count in counts], each)
        titles, shown = pieces, [printed(face, names) for face in sides or faces]
        values = {
            key: list(dict.fromkeys(one[key] for one in shown if key in one)) for one in shown for key in one
        }
        notes = [ability_title(ability) for ability in first.face.abilities]
        own = next((face for face in names.rules.faces if face.name == first.face.name), first.face)
        about = " ".join(face_text(own, names)) if len({face.about for face in faces}) == 1 else ""
        notes += [f"{len(first.face.sides)} sides"] * bool(sides)
        number = copies if first.copies or not game.decks else "as the decks list"
        start = f"{'own' if first.zone.per_player else 'the'} {zone_noun(first.zone)}" * bool(first.copies)
        caption = number + f", in {start.replace('own', 'their', 1)}" * (bool(start) and len(starts) > 1)
        caption += f", with {len(first.face.sides)} sides" * (len(first.face.sides) > 2)
        if first.face.abilities or own.cells or any(face.about for face in faces):
            for face in faces:
                _add(with_text, face, caption.replace(" of each", ""))
        else:
            plain.append((caption, [Drawn(face, is_die=len(face.sides) > 2) for face in faces]))
        table.append(
            [
                _shortened(titles),
                number,
                "; ".join(
                    f"{key} as named"
                    if len(some) > 1 and some == titles
                    else f"{key} {_shortened(some)}".strip()
                    for key, some in values.items()
                ),
                " ".join(filter(None, [about, ", ".join(notes)])),
                start,
            ]
        )
    columns = ["Card", "Copies", "Shows", "Special", "Starts in"]
    keep = [n for n in range(len(columns)) if any(row[n] for row in table)]
    if table:
        listing = Table([columns[n] for n in keep], [[row[n] for n in keep] for row in table])
        drawn = [*_merged(plain), *[("", list(with_text.values()))] * bool(with_text)]
        yield Gallery(drawn, listing) if sum(len(some) for _, some in drawn) <= _MOST_DRAWN else listing
    if names.rules.decks:
        yield "Each player plays one of these decks:"
        yield Listing([Item(_deck(deck, names.rules)) for deck in names.rules.decks])
    for attribute in names.rules.attributes:
        order = [names.value(value, attribute.type) for value in attribute.values[:60]]
        if attribute.labels and attribute.type.kind is Kind.NUMBER:
            yield f"In order, the {plural(words(attribute.name))} are {', '.join(order)}."


def named_numbers(rules: m.Rules) -> Iterator[Item]:
    """What a king is as a number matters only to the exact rules, and is seldom what it scores."""
    for attribute in rules.attributes:
        if attribute.labels and attribute.type.kind is Kind.NUMBER:
            worth = listed([f"{prose(label)} counts {value}" for value, label in attribute.labels.items()])
            yield Item(f"Where {article(words(attribute.name))} is used as a number, {worth}.")


def _add(cards: dict[str, Drawn], face: m.Face, number: str) -> None:
    """A card that starts in several places is drawn once, with its number in each."""
    earlier = cards[face.name].notes if face.name in cards else []
    cards[face.name] = Drawn(face, notes=[*earlier, f"{'and' if earlier else 'Copies:'} {number}"])


def _merged(rows: Sequence[tuple[str, list[Drawn]]]) -> Iterator[tuple[str, list[Drawn]]]:
    """Rows that follow each other with the same number of copies, as one."""
    for number, run in groupby(rows, key=lambda row: row[0].replace(" of each", "")):
        cards = [card for _, some in run for card in some]
        yield re.sub(r"^\d+", r"\g<0> of each", number) if len(cards) > 1 else number, cards


def _deck(deck: m.Deck, rules: m.Rules) -> str:
    cards = ", ".join(f"{copies} {prose(rules.faces[face].title)}" for face, copies in deck.copies.items())
    return f"{strong(sentence(prose(deck.name)))} {cards}."


def zones(games: Sequence[m.Rules], refills: Mapping[m.Zone, list[Item]]) -> Listing:
    items = []
    for number, zone in enumerate(games[0].zones):
        name = zone_noun(zone) if zone.piles is None else plural(zone_noun(zone))
        if zone.piles is None:
            count = "each player has one" if zone.per_player else "shared"
        else:
            count = _by_players(games, [str(game.zones[number].piles) for game in games])
            count = f"each player has {count}" if zone.per_player else f"the players share {count}"
        count += f", in {zone.grid[0]} rows of {zone.grid[1]}" if zone.grid else ""
        count += f", one for each {words(zone.named_by.name)}" if zone.named_by else ""
        facts = [count, _SEEN[zone.seen_by]]
        facts += [_TOP_SEEN[zone.top_seen_by]] if zone.top_seen_by != "nobody" else []
        text = " ".join(filter(None, [strong(sentence(name)), prose(zone.about), sentence("; ".join(facts))]))
        inside = (
            [Item("When a card must be dealt from it and it is empty:", refills[zone])]
            if zone in refills
            else []
        )
        items.append(Item(text, inside))
    return Listing(items)


def variables(
    games: Sequence[m.Rules], names: Names, about: Mapping[str, str]
) -> tuple[list[Item], list[Item]]:
    """Those that players keep track of, and the bookkeeping that the ruleset keeps off the table."""
    items: tuple[list[Item], list[Item]] = [], []
    for number, variable in enumerate(games[0].variables):
        starts = [game.variables[number].start for game in games]
        if variable.type == TRUTH:
            start = f"a marker that starts {_by_players(games, ['on' if each else 'off' for each in starts])}"
        else:
            start = f"starts as {_by_players(games, [names.value(each, variable.type) for each in starts])}"
        facts = [f"one for each {variable.per}"] if variable.per != "game" else []
        facts += [f"a counter for each {words(variable.for_each.name)}"] if variable.for_each else []
        facts += [f"a secret: {_SECRET[variable.seen_by]}"] if variable.is_secret else []
        facts += [start, *(["goes back to that when the turn passes"] if variable.resets_each_turn else [])]
        facts += ["goes back to that when the card moves"] if variable.per == "card" else []
        said = [about.get(variable.name, ""), sentence("; ".join(facts))]
        text = f"{sentence(term(variable.name))} {' '.join(filter(None, said))}"
        items[variable.shown == "nobody"].append(Item(text, explains=words(variable.name)))
    return items


def figures(rules: m.Rules) -> list[Item]:
    """What the ruleset's `show` works out and explains, unless that is a variable that is listed already."""
    listed_already = {words(each.name) for each in rules.variables if each.shown != "nobody"}
    return [
        Item(f"{sentence(term(each.name))} {prose(each.about)}")
        for each in rules.figures
        if each.about and words(each.name) not in listed_already
    ]


def numbers(some: Sequence[int]) -> str:
    """Such as "2 to 5" or "4 or 6", for numbers in rising order."""
    if len(some) > 2 and some[-1] - some[0] == len(some) - 1:
        return f"{some[0]} to {some[-1]}"
    return listed([str(each) for each in some], "or")


def _by_players(games: Sequence[m.Rules], values: Sequence[str], unit: str = "") -> str:
    """Such as "4 with 2 or 3 players, 5 with 4 to 6"."""
    if len(set(values)) == 1:
        return values[0] + unit
    said: list[str] = []
    for value, run in groupby(zip(games, values, strict=True), key=lambda pair: pair[1]):
        seats = numbers([game.seats for game, _ in run])
        said.append(f"{value} with {seats}" if said else f"{value}{unit} with {seats} players")
    return ", ".join(said)


def _shortened(names: Sequence[str]) -> str:
    return ", ".join(names if len(names) <= 13 else [*names[:5], "\N{HORIZONTAL ELLIPSIS}", names[-1]])
