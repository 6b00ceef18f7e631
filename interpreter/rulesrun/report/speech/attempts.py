"""The moves that some clicks could have meant, and how near each comes to being legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from rulesrun.analysis.index import Code, parts_behind
from rulesrun.engine.inquiry import Inquiry
from rulesrun.engine.moves.parse import Reader
from rulesrun.engine.moves.write import Form
from rulesrun.engine.pieces import UNSEEN
from rulesrun.engine.visibility import Sight
from rulesrun.language.model import nodes
from rulesrun.language.model.types import CARD, NONE, ZONE, Kind, Type
from rulesrun.report.speech.cases import Case, picks_of
from rulesrun.report.speech.reasons import first_failing

Click = tuple[str, str]  # `card`, `zone`, `player` or `value`, and how a move spells it

_KINDS = {Kind.CARD: "card", Kind.ZONE: "zone", Kind.PLAYER: "player"}
_MOST_TRIED = 150  # for each action


class Stop(IntEnum):
    """What stops an attempt, in the order in which that is found out."""

    PICK = 0
    CONDITION = 1
    PRIORITY = 2
    NOTHING = 3


class Attempt(NamedTuple):
    form: Form
    case: Case  # with the picks as far as they go
    clicked: tuple[nodes.Local, ...]  # the picks that the clicks gave
    stop: Stop
    at: int = 0  # which pick or condition
    is_direct: bool = True  # no card stood for its pile, and no pile for its card or for an action

    @property
    def is_far(self) -> bool:
        """Whether something that was clicked is not in its list."""
        return self.stop is Stop.PICK and self.at < len(self.clicked)


def attempts(inquiry: Inquiry, seat: int, form: Form, clicks: Sequence[Click]) -> list[Attempt]:
    """The clicks fill the action's first picks, and the others take each value that they may."""
    action = form.action
    assert action is not None
    picks, sight = picks_of(action), inquiry.sight
    legal = {_key(sight, form, move.picks) for move in inquiry.now.menu if move.form.number == form.number}

    def go_on(
        case: Case, left: Sequence[Click], clicked: tuple[nodes.Local, ...], direct: bool
    ) -> Iterator[Attempt]:
        at = len(case.given)
        if at == len(picks):
            if len(left) <= 1 and all(_handles(sight, action, click, is_first=not clicked) for click in left):
                failing = first_failing(action.conditions, case)
                is_legal = _key(sight, form, [case.given[pick] for pick in picks]) in legal
                stop = Stop.NOTHING if is_legal else Stop.PRIORITY if failing is None else Stop.CONDITION
                yield Attempt(form, case, clicked, stop, 0 if is_legal else failing or 0, direct and not left)
            return
        pick, offered = picks[at], _offered(action, at, case)
        if not left:
            for value in offered or ():
                yield from go_on(case.adding({pick: value}), (), clicked, direct)
            if not offered:
                yield Attempt(form, case, clicked, Stop.PICK, at, direct)
        for value, used, is_itself in meanings(sight, seat, left, pick.type) if left else ():
            fitting = _fitting(sight, value, pick.type, offered or (), is_whole=used < len(left))
            for each in fitting:
                yield from go_on(
                    case.adding({pick: each}), left[used:], (*clicked, pick), direct and is_itself
                )
            if not fitting:
                yield Attempt(
                    form, case.adding({pick: value}), (*clicked, pick), Stop.PICK, at, direct and is_itself
                )

    return list(islice(go_on(Case(inquiry, seat, {}), clicks, (), True), _MOST_TRIED))


def meanings(sight: Sight, seat: int, clicks: Sequence[Click], held: Type) -> Iterator[tuple[Any, int, bool]]:
    """What the first clicks could be as one pick, how many that takes, and whether they are that thing."""
    wanted, (kind, word) = _KINDS.get(held.kind, "value"), clicks[0]
    reader, single = Reader(sight, seat), Type(held.kind, 0, held.attribute, held.of_option)

    def read(word: str, as_type: Type) -> Sequence[int]:
        pick = reader.pick(word, as_type)
        return pick.items[0] if pick and len(pick.items) == 1 else ()

    if kind == wanted and not held.depth:
        yield from ((value, 1, True) for value in read(word, single)[:1])
    elif kind in (wanted, "value") and held.depth == 1:
        taken: list[int] = []
        for used, click in enumerate(clicks, 1):
            for each in click[1].split("+") if click[0] in (wanted, "value") else [""]:
                found = [twin for value in read(each, single)[:1] for twin in _twins(sight, value, single)]
                if not (
                    free := [value for value in found if value not in taken or held.kind is not Kind.CARD]
                ):
                    return
                taken.append(free[0])
            if used == len(clicks) or clicks[used][0] != kind:
                yield tuple(taken), used, True
                return
    elif kind == "card" and held.kind is Kind.ZONE and not held.depth:
        yield from ((sight.zone_of(token), 1, False) for token in read(word, CARD)[:1] if token != NONE)
    elif kind == "zone" and held.kind is Kind.CARD:
        for zone in read(word, ZONE)[:1]:
            if zone != NONE and sight.is_ordered(zone) and (tokens := sight.tokens(zone)):
                yield (tokens[-1],) if held.depth else tokens[-1], 1, False


def zone_clicked(sight: Sight, click: Click) -> int | None:
    """The pile that was clicked, or that holds the card that was."""
    kind, word = click
    name = word.rpartition("@")[2].partition(":")[0] if kind == "card" else word
    return sight.compiled.zone_numbers.get(name) if kind in ("card", "zone") else None


def _twins(sight: Sight, value: int, held: Type) -> list[int]:
    if held.kind is not Kind.CARD or value == NONE:
        return [value]
    return [
        each for each in sight.tokens(sight.zone_of(value)) if sight.identity(each) == sight.identity(value)
    ]


def _offered(action: nodes.Action, at: int, case: Case) -> Sequence[Any] | None:
    """The values that a pick may take, by its own list alone."""
    if not action.carrier or at > 0:
        listed: Sequence[Any] | None = case.value(action.choices[at - bool(action.carrier)].items)
        return listed
    sight, carrier = case.inquiry.sight, action.carrier
    return [
        token
        for number, place in enumerate(sight.compiled.layout.places)
        if place.zone in carrier.zones
        and case.me == (sight.pos.active if place.owner is None else place.owner)
        for token in sight.tokens(number)
        if sight.knows(token) and sight.pos.cards[token].face in carrier.faces
    ]


def _fitting(sight: Sight, value: Any, held: Type, offered: Sequence[Any], is_whole: bool) -> list[Any]:
    """Those on offer that the value stands for. Some cards stand for the sets that they are part of."""
    if held.depth:
        wanted = Counter(looks(sight, item, held.item) for item in value)
        sets = [
            each for each in offered if len(each) == len(value) or (len(each) > len(value) and not is_whole)
        ]
        found = [
            each for each in sets if not wanted - Counter(looks(sight, item, held.item) for item in each)
        ]
        return sorted(found, key=len)
    same = [each for each in offered if looks(sight, each, held) == looks(sight, value, held)][:1]
    if same or held.kind is not Kind.ZONE:
        return same
    # Where the rules offer only the first of several empty piles, any of them means that one.
    places = sight.compiled.layout.places
    place = places[value] if 0 <= value < len(places) else None
    if place is None or place.zone.grid or place.zone.named_by or sight.tokens(value):
        return []
    empty = [each for each in offered if 0 <= each < len(places) and not sight.tokens(each)]
    return [each for each in empty if (places[each].zone, places[each].owner) == (place.zone, place.owner)][
        :1
    ]


def looks(sight: Sight, value: Any, held: Type) -> object:
    """Equal for values that are one and the same pick."""
    if held.depth:
        return frozenset(Counter(looks(sight, item, held.item) for item in value).items())
    is_card = held.kind is Kind.CARD and value != NONE
    return (
        sight.identity(value)
        if is_card and sight.zone_of(value) < len(sight.compiled.layout.places)
        else value
    )


def _key(sight: Sight, form: Form, picks: Sequence[Any]) -> tuple[object, ...]:
    return tuple(looks(sight, value, held) for value, (_, held) in zip(picks, form.picks, strict=True))


def _handles(sight: Sight, action: nodes.Action, click: Click, is_first: bool) -> bool:
    """Whether a click on a pile that the action does not pick could mean it, as it takes or puts there."""
    zone = zone_clicked(sight, click)
    if zone is None:
        return False
    place = sight.compiled.layout.places[zone]
    sources, targets = _zones_handled(sight.compiled.rules, action)
    if place.owner not in (None, sight.pos.chooser):
        return False
    if not is_first:
        return place.zone in targets
    if (
        click[0] == "card"
        and not click[1].startswith(UNSEEN)
        and not click[1].endswith(f":{len(sight.tokens(zone))}")
    ):
        return False  # a card that can be told from the top one was meant for itself
    return place.zone.ordered and place.zone in (sources if sight.tokens(zone) else sources | targets)


@lru_cache(maxsize=1024)
def _zones_handled(
    rules: nodes.Rules, action: nodes.Action
) -> tuple[frozenset[nodes.Zone], frozenset[nodes.Zone]]:
    """Where the action's first move of cards takes them from, and where it puts them."""
    code, parts = Code(rules), parts_behind(*action.body)
    named = frozenset(part.zone for part in parts if isinstance(part, nodes.ZoneOf))
    for part in parts:
        if isinstance(part, nodes.Statement) and (moves := part.facts().moves):
            sources, targets = (
                each if len(each) < len(rules.zones) else named for each in map(code.zones, moves)
            )
            return sources, targets
    return frozenset(), frozenset()
