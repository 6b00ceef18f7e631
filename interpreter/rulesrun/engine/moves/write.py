"""Writing moves as text, as briefly as the other legal moves allow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rulesrun.compiler.layout import picks_of
from rulesrun.engine.pieces import UNSEEN, Move
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.visibility import Sight
from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Kind, Type


class Form(NamedTuple):
    """A kind of move: one of the ruleset's actions, `pass` or `choose`."""

    number: int
    name: str
    picks: tuple[tuple[str, Type], ...]
    action: nodes.Action | None = None
    asker: nodes.Choose | nodes.Slip | None = None  # the statement that a `choose` answers

    @property
    def is_pass(self) -> bool:
        return self.number == codes.MOVE_PASS

    @property
    def is_carried(self) -> bool:
        return self.action is not None and self.action.carrier is not None


class Picked(NamedTuple):
    """A move as the kernel has it: cards are tokens, and lists are tuples."""

    form: Form
    picks: tuple[Any, ...]


def form_of(compiled: Compiled, number: int, question: int) -> Form:
    if number == codes.MOVE_PASS:
        return Form(number, "pass", ())
    if number == codes.MOVE_CHOOSE:
        asking = compiled.program.sites[question]
        name = asking.target.name if isinstance(asking, nodes.Choose) else "above"
        picks = ((name, compiled.program.questions[question][1]),)
        assert isinstance(asking, nodes.Choose | nodes.Slip)
        return Form(number, "choose", picks, asker=asking)
    action = compiled.rules.actions[number]
    return Form(number, action.name, tuple((pick.name, pick.type) for pick in picks_of(action)), action)


def tokens_in(value: Any, held: Type) -> Iterator[int]:
    if held.kind is Kind.CARD:
        if held.depth:
            for item in value:
                yield from tokens_in(item, held.item)
        elif value != NONE:
            yield value


def joined(words: Sequence[str], depth: int) -> str:
    sign = "+" if depth == 1 else "," * (depth - 1)
    return f"none{sign}" if list(words) == ["none"] else sign.join(words) or "none"


def write_moves(sight: Sight, seat: int, menu: Sequence[Picked]) -> list[Move]:
    """Each pick is spelled against its rivals: the picks of the moves that are the same up to there."""
    words: list[list[str]] = [[] for _ in menu]
    for slot in range(max((len(move.picks) for move in menu), default=0)):
        rivals: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, move in enumerate(menu):
            if slot < len(move.picks):
                rivals[move.form.name, *words[index]].append(index)
        for indexes in rivals.values():
            picks = [(menu[index].picks[slot], menu[index].form.picks[slot][1]) for index in indexes]
            speller = _Speller(sight, seat, {token for pick in picks for token in tokens_in(*pick)})
            for index, pick in zip(indexes, picks, strict=True):
                words[index].append(speller.spell(*pick))

    moves = []
    for move, spelled in zip(menu, words, strict=True):
        if move.form.is_carried and _goes_without_saying(sight.compiled, move.form, spelled[0]):
            spelled = spelled[1:]
        args = {
            name: sight.pick(value, held)
            for (name, held), value in zip(move.form.picks, move.picks, strict=True)
        }
        moves.append(Move(" ".join([move.form.name, *spelled]), move.form.name, args, seat))
    return moves


def _goes_without_saying(compiled: Compiled, form: Form, card: str) -> bool:
    """Only one kind of card has an action of this name, and there is no doubt which copy is meant."""
    namesakes = [action for action in compiled.rules.actions if action.name == form.name]
    return "@" not in card and sum(len(each.carrier.faces) if each.carrier else 1 for each in namesakes) == 1


class _Speller:
    def __init__(self, sight: Sight, seat: int, rivals: set[int]) -> None:
        self._sight = sight
        self._seat = seat
        self._namesakes: dict[str, set[tuple[Any, ...]]] = defaultdict(set)
        for token in rivals:
            self._namesakes[sight.name(token)].add(sight.identity(token))

    def spell(self, value: Any, held: Type) -> str:
        if held.depth:
            return joined([self.spell(item, held.item) for item in value], held.depth)
        if held.kind is not Kind.CARD or value == NONE:
            return self._sight.compiled.word(value, held, self._seat)
        sight = self._sight
        name, identity = sight.name(value), sight.identity(value)
        namesakes, zone = self._namesakes[name], identity[0]
        if name != UNSEEN and len(namesakes) == 1:
            return name
        located = f"{name}@{sight.compiled.word(zone, Type(Kind.ZONE), self._seat)}"
        is_alone = sum(other[0] == zone for other in namesakes) == 1
        if is_alone and not (name == UNSEEN and sight.is_ordered(zone)):
            return located
        return f"{located}:{sight.first_alike(value)}"
