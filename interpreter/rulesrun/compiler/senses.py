"""What the learned bot can tell apart in a ruleset: all that `kernel/bots/policy/senses.py` declares."""

import re
import zlib
from collections.abc import Iterable

from rulesrun.compiler.layout import picks_of
from rulesrun.compiler.lower.ruleset import write_unwritten
from rulesrun.compiler.program import Program, Site
from rulesrun.compiler.templates import as_code, call, lines, switch
from rulesrun.kernel.bots.policy import senses
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Kind, Type

_MOST_TABLE_SENSES = 24
_MOST_CARD_SENSES = 12
_MOST_TRAITS = 8
_MOST_RANKS = 48
_MOST_SUITS = 16
_WAYS = {
    Kind.NUMBER: senses.AS_NUMBER,
    Kind.PLAYER: senses.AS_PLAYER,
    Kind.ZONE: senses.AS_ZONE,
    Kind.CARD: senses.AS_CARD,
}


def name_of(*words: object) -> int:
    """The hash by which a policy knows a thing."""
    return zlib.crc32(" ".join(map(str, words)).encode(errors="replace")) >> 1


def add_senses(program: Program) -> None:
    """Adds the learned bot's tables, and the hook `sense`. The position's layout does not change."""
    traits = _traits(program.rules)
    program.constants |= {"LEARNS": True} | _write_senses(program)
    program.constants |= _zones(program) | _moves(program) | _faces(program.rules, traits)
    program.constants |= _variables(program, traits)


def _table(values: Iterable[object]) -> tuple[int, ...]:
    return tuple(int(value) for value in values) or (0,)  # type: ignore[call-overload]


def _way(held: Type) -> int:
    return _WAYS.get(held.kind, senses.AS_LABEL)


def _write_senses(program: Program) -> dict[str, object]:
    cells = {cell for column in program.rules.columns for cell in column.cells.values()}

    def taking(*parameters: list[Type]) -> list[nodes.Define]:
        return [
            define
            for define in program.rules.defines
            if not define.procedure and not define.result.depth and define not in cells
            if define.result.kind in (Kind.NUMBER, Kind.TRUTH)
            if [each.type for each in define.parameters] in parameters
        ]

    of_table = taking([], [Type(Kind.PLAYER)])[:_MOST_TABLE_SENSES]
    defines = of_table + taking([Type(Kind.CARD)])[:_MOST_CARD_SENSES]
    index, seat, argument = (program.local() for _ in range(3))
    values = {
        number: lines("return X", X=call(program.function_of(each), seat, *[argument] * len(each.parameters)))
        for number, each in enumerate(defines)
    }
    write_unwritten(program)
    body = switch(as_code(index), values) + lines("return 0")
    program.function("sense", [index, seat, argument], body, outline=True)
    return {
        "TABLE_SENSES": len(of_table),
        "SENSES": len(defines),
        "SENSE_NAMES": _table(name_of("define", each.name) for each in defines),
        "SENSE_TAKES_PLAYER": _table(len(each.parameters) for each in of_table),
    }


def _zones(program: Program) -> dict[str, object]:
    rules, places = program.rules, program.layout.places
    names = []
    for seat in range(rules.seats):
        for place in places:
            whose = "" if place.owner is None else (place.owner - seat) % rules.seats
            is_placed = place.zone.grid or place.zone.named_by  # so that its piles are not all alike
            names.append(name_of("zone", place.short_name if is_placed else place.zone.name, whose))
        names.append(0)
    blind = bool(program.constants["TELLS"]) and any(
        zone.per_player and zone.seen_by == "others" and zone.ordered for zone in rules.zones
    )
    decks = [*rules.when_empty, *(batch.zone for batch in rules.batches)]
    heaps = [
        number
        for number, place in enumerate(places)
        if blind and place.owner is None and place.zone.seen_by == "everyone" and not place.zone.ordered
    ]
    return {
        "ZONE_NAMES": _table(names),
        "PILED": _table([*(place.pile is not None for place in places), 0]),
        "BUILDS_UP": any(zone.piles and not (zone.per_player or zone.grid) for zone in rules.zones)
        and any(zone.per_player and zone.ordered and not zone.piles for zone in rules.zones),
        "HAS_DECKS": any(zone.per_player and zone.seen_by == "nobody" for zone in decks),
        "HAS_BLIND_HANDS": blind,
        "OPEN_HEAPS": tuple(heaps[:3]),
    }


def _moves(program: Program) -> dict[str, object]:
    rules, sites = program.rules, range(len(program.sites))
    most = max([1, *(len(picks_of(action)) for action in rules.actions)])
    picks = [
        (action, pick) for action in rules.actions for pick in [*picks_of(action), *[None] * most][:most]
    ]
    asked = {site: held for site, (_, held) in program.questions.items()}
    return {
        "PHASE_NAMES": _table(name_of("phase", phase.name) for phase in rules.phases),
        "WINDOW_NAMES": _table(name_of("window", name) for name in program.windows),
        "ACTION_NAMES": _table(name_of("action", action.key) for action in rules.actions),
        "PICK_NAMES": _table(name_of("pick", action.key, pick and pick.name) for action, pick in picks),
        "PICK_WAYS": _table(_way(pick.type) if pick else 0 for _, pick in picks),
        "QUESTION_NAMES": _table(_question_name(program.sites[at]) if at in asked else 0 for at in sites),
        "QUESTION_WAYS": _table(_way(asked[site]) if site in asked else 0 for site in sites),
        "PICKED_SLOTS": _table(program.picked_slots.get(site, -1) for site in sites),
    }


def _question_name(site: Site) -> int:
    """It leaves out the prompt, so that rewording one costs no policy what it has learned."""
    text = re.sub(r' asking "[^"]*"', "", site.span.text)
    return name_of(text, *(site.labels if isinstance(site, nodes.Choose) else ()))


def _traits(rules: nodes.Rules) -> list[nodes.Attribute]:
    return [each for each in rules.attributes if len(_printed(rules, each)) > 1][:_MOST_TRAITS]


def _printed(rules: nodes.Rules, attribute: nodes.Attribute) -> list[int]:
    return sorted({face.attributes[attribute.name] for face in rules.faces})


def _faces(rules: nodes.Rules, traits: list[nodes.Attribute]) -> dict[str, object]:
    numbers = [each for each in traits if each.type.kind is Kind.NUMBER]
    rank = max(numbers, key=lambda each: len(_printed(rules, each)), default=None)
    order = _printed(rules, rank) if rank else []
    places = [order.index(face.attributes[rank.name]) if rank else 0 for face in rules.faces]
    ranks = [place * min(len(order), _MOST_RANKS) // max(len(order), 1) for place in places]
    labelled = [each for each in traits if each.type.kind is Kind.VALUE]
    labels = [tuple(face.attributes[each.name] for each in labelled) for face in rules.faces]
    numbered = {each: number % _MOST_SUITS for number, each in enumerate(sorted(set(labels)))}
    values = [face.attributes[each.name] for face in rules.faces for each in traits]
    return {
        "TRAITS": len(traits),
        "TRAIT_NAMES": _table(name_of("attribute", each.name) for each in traits),
        "TRAIT_IS_NUMBER": _table(each in numbers for each in traits),
        "TRAIT_VALUES": _table(-1 if value == NONE else value for value in values),
        "FACE_NAMES": _table(name_of("card", face.name) for face in rules.faces),
        "RANK_TRAIT": traits.index(rank) if rank else -1,
        "RANK_COUNT": max(ranks, default=0) + 1,
        "SUIT_COUNT": max(numbered.values(), default=0) + 1,
        "RANK_VALUES": _table(max(value, -1) for value in order[:: max(1, len(order) // _MOST_RANKS)]),
        "FACE_RANKS": _table(ranks),
        "FACE_SUITS": _table(numbered[each] for each in labels),
        "SUIT_FACES": _table(
            sum(1 << bit for bit, each in enumerate(labels[first : first + 32]) if numbered[each] == suit)
            for suit in sorted(set(numbered.values()))
            for first in range(0, len(labels), 32)
        ),
    }


def _variables(program: Program, traits: list[nodes.Attribute]) -> dict[str, object]:
    layout, seats = program.layout, program.rules.seats
    cells = layout.variable_cells
    names = [
        name_of("variable", each.name, (cell - layout.cell(each, seat)) % cells.count(each))
        for seat in range(seats)
        for cell, each in enumerate(cells)
    ]
    by_name = {each.name: number for number, each in enumerate(traits)}
    return {
        "VARIABLE_NAMES": _table(names),
        "VARIABLE_WAYS": _table(_way(each.type) for each in cells),
        "VARIABLE_TRAITS": _table(by_name.get(each.type.scale, -1) for each in cells),
        "MARK_NAMES": _table(name_of("variable", each.name) for each in layout.card_cells),
        "MARK_TRAITS": _table(by_name.get(each.type.scale, -1) for each in layout.card_cells),
        "MARK_WAYS": _table(_way(each.type) for each in layout.card_cells),
    }
