"""Finding the rules that apply: the cards whose abilities are live, and the patterns that an event fits."""

from collections.abc import Callable, Container, Sequence
from itertools import groupby
from typing import TypeVar

from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.folds import equal
from rulesrun.compiler.lower.queries import Row, cards_of
from rulesrun.compiler.passes.dispatch import by_face, has_face, if_held
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Code, Lines, all_of, as_code, code, do, lines, when
from rulesrun.language.model import nodes

_Rule = TypeVar("_Rule", nodes.Action, nodes.Trigger, nodes.Modifier)
_Listener = TypeVar("_Listener", nodes.Trigger, nodes.Modifier)


def is_live(program: Program, carrier: nodes.Carrier, card: Code) -> Code:
    return all_of([_is_in(program, carrier.zones, card), has_face(program, carrier.faces, card)])


def _is_in(program: Program, zones: Container[nodes.Zone], card: Code) -> Code:
    table = program.table([*(place.zone in zones for place in program.layout.places), False])
    return code("LIVE[pos.cards[C].zone]", LIVE=table, C=card)


def controller(card: Code) -> Code:
    return code("acting(OWNERS[pos.cards[C].zone])", C=card)


def each_carried(
    program: Program,
    rules: Sequence[_Rule],
    seat: Code,
    visit: Callable[[_Rule, Scope], Lines],
    skip_twins: bool = False,
) -> Lines:
    """Visits each rule on each of the seat's cards where it is live, in a scope that has `this`."""
    carried = [(rule, rule.carrier) for rule in rules if rule.carrier and rule.carrier.faces]
    body: Lines = []
    for zone in program.rules.zones:
        live = [(rule, carrier) for rule, carrier in carried if zone in carrier.zones]
        if live:
            scan = _scan(program, zone, live, seat, visit, skip_twins and not zone.ordered)
            body += scan if zone.per_player else when([code("SEAT == pos.active", SEAT=seat)], scan)
    return body


def _scan(
    program: Program,
    zone: nodes.Zone,
    live: Sequence[tuple[_Rule, nodes.Carrier]],
    seat: Code,
    visit: Callable[[_Rule, Scope], Lines],
    skip_twins: bool,
) -> Lines:
    scope, last = Scope(program, seat), program.local()
    carrying = frozenset().union(*(carrier.faces for _, carrier in live))

    def visit_card(card: Code) -> Lines:
        visits = [(carrier.faces, visit(rule, scope.child({carrier.this: card}))) for rule, carrier in live]
        body = by_face(program, card, visits) if len(live) > 1 else visits[0][1]
        if skip_twins:
            body = lines("if not are_twins(L, C, SEAT):\n L = C\n BODY", L=last, C=card, SEAT=seat, BODY=body)
        return when([has_face(program, carrying, card)], body)

    def visit_pile(pile: Code) -> Lines:
        cards = cards_of(pile)
        scan = lines("L = NONE", L=last) + scope.loop(cards, live[0][0], visit_card)
        if zone not in program.layout.tallied:
            return scan
        return if_held(program, pile, carrying, scan, do("spend", cards.length, program.site(live[0][0])))

    piles = zone.piles or 1
    first = code("A + SEAT * N", A=program.layout.first_place[zone], SEAT=seat, N=piles * zone.per_player)
    setup, first = scope.hold(first)
    if piles == 1:
        return setup + visit_pile(first)
    return scope.loop(Row(setup, as_code(piles), lambda at: code("A + I", A=first, I=at)), zone, visit_pile)


def patterns_of(rule: nodes.Trigger | nodes.Modifier) -> Sequence[nodes.Pattern]:
    """The places of the rule's event, but for the zone of a card event."""
    event = rule if isinstance(rule, nodes.Modifier) else rule.event
    if isinstance(event, nodes.CardEvent):
        return [event.card]
    return event.args if isinstance(event, (nodes.Modifier, nodes.CallEvent)) else []


def each_listener(
    program: Program,
    rules: Sequence[_Listener],
    args: Sequence[Code],
    visit: Callable[[_Listener, Scope], Lines],
) -> Lines:
    """Visits the rules whose patterns fit `args`: the ruleset's, then cards' from `active` round."""

    def if_it_fits(rule: _Listener, scope: Scope) -> Lines:
        tests = []
        for pattern, arg in zip(patterns_of(rule), args, strict=True):
            if isinstance(pattern, nodes.Local):
                scope = scope.child({pattern: arg})
            else:
                tests.append(equal(scope.value(pattern), arg, pattern.type.depth))
        return when(tests, visit(rule, scope))

    body: Lines = []
    named: list[tuple[_Listener, nodes.Carrier, Code]] = []  # those whose card the event itself names
    searched = []
    for rule in rules:
        if rule.carrier is None:
            body += if_it_fits(rule, Scope(program, code("pos.active")))
            continue
        places = zip(patterns_of(rule), args, strict=True)
        this = [
            arg for each, arg in places if isinstance(each, nodes.Read) and each.local is rule.carrier.this
        ]
        if this:
            named.append((rule, rule.carrier, this[0]))
        else:
            searched.append(rule)

    in_rounds = bool(searched) or len({id(card) for _, _, card in named}) > 1
    steps, seat = program.local(), program.local(never_none=True)
    cards: Lines = []
    for card, some in groupby(named, key=lambda each: each[2]):
        cards += _if_named(program, card, seat, in_rounds, [each[:2] for each in some], if_it_fits)
    if not in_rounds:
        return body + cards
    cards += each_carried(program, searched, as_code(seat), if_it_fits)
    rounds = "for I in range(SEATS):\n SEAT = seat_after(pos.active, I)\n BODY"
    return body + lines(rounds, I=steps, SEAT=seat, BODY=cards)


def _if_named(
    program: Program,
    card: Code,
    seat: str,
    in_rounds: bool,
    rules: Sequence[tuple[_Listener, nodes.Carrier]],
    visit: Callable[[_Listener, Scope], Lines],
) -> Lines:
    """Visits the live rules on the card. In rounds that waits for its controller's turn as `seat`."""
    visits = [
        (
            carrier.faces,
            when(
                [_is_in(program, carrier.zones, card)],
                visit(rule, Scope(program, seat, {carrier.this: card})),
            ),
        )
        for rule, carrier in rules
    ]
    zones = {zone for _, carrier in rules for zone in carrier.zones}
    may_hear: list[Code] = [code("C != NONE", C=card), _is_in(program, zones, card)]
    body = by_face(program, card, visits)
    if in_rounds:
        return when([*may_hear, code("OWNER == SEAT", OWNER=controller(card), SEAT=seat)], body)
    return when(may_hear, lines("SEAT = OWNER", SEAT=seat, OWNER=controller(card)) + body)
