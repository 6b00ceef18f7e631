"""The steps by which an example checks a position, or what a move did."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.examples.writing import Written
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.language.model.types import NONE, TRUTH, ZONE, Kind
from rulesrun.reader import Text
from rulesrun.text import seat_name

_MOST_LISTED = 30  # legal moves
_MOST_EXPECTED = 10


def of_position(real: Snapshot, staged: Snapshot) -> Iterator[tuple[str, Written]]:
    """Who is asked, and what they may do. Where the moves are too many to list, only the phase."""
    yield _standing(real)
    texts = [move.text for move in staged.moves]
    if 0 < len(texts) <= _MOST_LISTED:
        yield "moves", texts
    elif texts:
        yield "expect", f"phase == {real.phase.name}"


def of_move(before: Snapshot, after: Snapshot, staged: Sequence[Snapshot]) -> Iterator[tuple[str, Written]]:
    """What changed. `staged` are the example's own outcomes with several seeds: luck is not expected."""
    was, others = set(_facts(before)), [set(_facts(each)) for each in staged]
    changed = [fact for fact in _facts(after) if fact not in was and all(fact in each for each in others)]
    sayable = (fact for fact in changed if _can_be_said(after, fact))
    yield from (("expect", fact) for fact in islice(sayable, _MOST_EXPECTED))
    if all(_standing(each) == _standing(after) for each in staged):
        yield _standing(after)


def _can_be_said(now: Snapshot, fact: str) -> bool:
    """A name from a card table may have signs in it that no expression can hold."""
    try:
        now.compiled.ruleset.expression(Text.loose(fact, "expect"), TRUTH)
    except RulesetError:
        return False
    return True


def _standing(now: Snapshot) -> tuple[str, Written]:
    return (
        ("winners", list(map(seat_name, now.winners)))
        if now.player is None
        else ("asked", seat_name(now.player))
    )


def _facts(now: Snapshot) -> Iterator[str]:
    """Conditions that hold, the most telling first."""
    compiled, layout, sight = now.compiled, now.compiled.layout, now.sight(ALL_SEEING)
    yield f"phase == {now.phase.name}"
    for name, cell in layout.named_cells.items():
        held, value = layout.variable_cells[cell].type, now.pos.variables[cell]
        holder = layout.values[cell].holder
        if held.kind is not Kind.CARD and (holder is None or name.startswith(f"{seat_name(holder)}.")):
            word = f'"{compiled.word(value, held)}"' if held.kind is Kind.NAME else compiled.word(value, held)
            yield f"{name} is none" if value == NONE else f"{name} == {word}"
    for zone in range(len(layout.places)):
        name, tokens = compiled.word(zone, ZONE), sight.tokens(zone)
        yield f"{name}.size == {len(tokens)}"
        if tokens and sight.is_ordered(zone) and now.pos.cards[tokens[-1]].known:
            yield f'{name}.top == "{sight.card(tokens[-1]).name}"'
