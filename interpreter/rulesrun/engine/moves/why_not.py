"""Finds the rule that stops a move."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from rulesrun.engine.decision import Asking
from rulesrun.engine.hearing import said_in
from rulesrun.engine.moves.parse import Reading
from rulesrun.engine.moves.refusal import Quoted, Reason, Refusal, Words, some_of
from rulesrun.engine.moves.write import Form
from rulesrun.engine.narration import line_of
from rulesrun.engine.runtime import builds
from rulesrun.engine.snapshot import Snapshot
from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Kind

_MOST_TRIED = 400  # ways to take the cards that a move names


def nearest_refusal(now: Snapshot, seat: int, readings: Iterable[Reading]) -> Refusal:
    """The refusal of whichever way to take the readings comes nearest to being legal."""
    refusals = [
        _refusal(now, seat, reading, picks)
        for reading in readings
        if reading.form.action is not None
        for picks in islice(_ways_to_pick(now, reading), _MOST_TRIED)
    ]
    return max(refusals, key=lambda refusal: refusal.nearness) if refusals else what_to_try(now)


def what_to_try(now: Snapshot) -> Refusal:
    return Refusal(Reason.OTHER, ("try ", *some_of(now.moves)))


def not_on_offer(now: Snapshot) -> Refusal:
    if now.asks(Asking.CHOICE):
        return Refusal(Reason.OTHER, ("there is a choice to make first: ", *some_of(now.moves)))
    if now.asks(Asking.OFFER):
        return Refusal(Reason.OTHER, ("this is only a chance to respond, with ", *some_of(now.moves)))
    return Refusal(Reason.OTHER, ("that is not done in phase ", Quoted(now.phase.name)))


def _ways_to_pick(now: Snapshot, reading: Reading) -> Iterator[tuple[Any, ...]]:
    """An item that means nothing here is tried as `none`. The seat's own cards are tried first."""
    owners = [place.owner for place in now.compiled.layout.places]

    def nearest_first(tokens: Sequence[int]) -> list[int]:
        return sorted(
            tokens, key=lambda token: token != NONE and owners[now.pos.cards[token].zone] != now.player
        )

    ways: list[list[Any]] = []
    for wanted, (_, held) in zip(reading.picks, reading.form.picks, strict=True):
        if wanted is None:
            assert reading.form.action and reading.form.action.carrier
            faces, sight = reading.form.action.carrier.faces, now.sight(1 << now.pos.chooser)
            held_cards = enumerate(now.pos.cards)
            items = [
                [
                    t
                    for t, card in held_cards
                    if card.face in faces and card.zone < len(owners) and sight.knows(t)
                ]
            ]
        else:
            items = [list(item) for item in wanted.items]
        items = [(nearest_first(item) if held.kind is Kind.CARD else item) or [NONE] for item in items]
        if not held.depth:
            ways.append(items[0])
            continue
        sets = islice(product(*items), 50 * _MOST_TRIED)
        unlike = (each for each in sets if held.kind is not Kind.CARD or len(set(each)) == len(each))
        ways.append(list(islice(unlike, _MOST_TRIED)) or [(NONE,)])
    return product(*ways)


def _refusal(now: Snapshot, seat: int, reading: Reading, picks: tuple[Any, ...]) -> Refusal:
    action = reading.form.action
    assert action is not None
    if action.carrier and picks[0] == NONE:
        index, reason = 0, codes.REASON_CARRIER
    else:
        index, reason = divmod(_explain(now, seat, reading.form, picks), codes.REASONS)
    words: Words
    if reason == codes.REASON_CARRIER:
        assert action.carrier is not None
        zones = " or ".join(zone.name for zone in action.carrier.zones)
        return Refusal(
            Reason.CARRIER, ("it takes a card with the ability ", Quoted(action.name), f" in {zones}")
        )
    if reason == codes.REASON_CHOICE:
        pick = index + reading.form.is_carried
        choice, wanted = action.choices[index], reading.picks[pick]
        chosen = wanted.text if wanted else "it"
        words = (f"the {choice.pick.name} must be one of ", *_cited(choice.items), f", and {chosen} is not")
        return Refusal(Reason.PICK, words, pick, choice.items.span)
    if reason == codes.REASON_CONDITION:
        condition = action.conditions[index]
        machine = now.compiled.machine(builds.QUERY)
        said = line_of(said_in(now.compiled, machine, codes.EVENT_SAID, seat)).text
        meaning = condition.define.expression if isinstance(condition, nodes.Call) else None
        words = (
            "it needs ",
            *_cited(condition),
            *((", that is, ", Quoted(meaning.span.text)) if meaning else ()),
            *((f". {said}",) if said else ()),
        )
        return Refusal(Reason.CONDITION, words, index, condition.span)
    first = [(picked.form.action, move.text) for picked, move in zip(now.menu, now.moves, strict=True)]
    first = [(other, text) for other, text in first if other and other.phases] or first
    priority = (first[0][0].priority if first and first[0][0] else None) or action.priority
    words = (*some_of([text for _, text in first]), " comes first")
    if priority is None:
        return Refusal(Reason.PRIORITY, words)
    return Refusal(Reason.PRIORITY, (*words, ", by the priority ", *_cited(priority)), span=priority.span)


def _cited(expr: nodes.Expr) -> Words:
    return Quoted(expr.span.text), f" (line {expr.span.line})"


def _explain(now: Snapshot, seat: int, form: Form, picks: tuple[Any, ...]) -> int:
    machine = now.compiled.machine(builds.QUERY)
    machine.load(now.position)
    machine.log.count = 0
    cells = [0]
    values = []
    for pick in picks:
        if isinstance(pick, tuple):
            values.append(len(cells))
            cells += [len(pick), *pick]
        else:
            values.append(pick)
    inquiry = machine.inquiry
    inquiry.subject, inquiry.seat, inquiry.picks = form.number, seat, len(cells)
    cells += [len(values), *values]
    machine.scratch.cells[: len(cells)] = cells
    inquiry.top = len(cells)
    # A fault here means that a pick makes no sense to the rules, which a legal move's never do.
    answer: int = inquiry.answer if machine.run("ask_why_not") else codes.REASON_NONE
    return answer
