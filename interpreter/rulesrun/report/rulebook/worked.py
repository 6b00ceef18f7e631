"""The first turns of a real game, told move by move with pictures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rulesrun.engine.decision import Asking
from rulesrun.engine.events import TurnPassed
from rulesrun.engine.moves.write import tokens_in
from rulesrun.engine.narration import Line
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.report.rulebook.example import Example, Go, example_of
from rulesrun.report.rulebook.names import phase_title
from rulesrun.report.rulebook.page import Item, Listing, Part, Picture, listed, prose, sentence, strong
from rulesrun.report.rulebook.pictures import picture_of, player_name
from rulesrun.report.speech import Voice, text_of
from rulesrun.text import counted

_MOST_OPENING_MOVES = 8  # told one by one before the first usual turn
_MOST_LINES = 8  # of what one move led to
_MOST_CHOICES = 4  # named as the reader's


def worked_example(compiled: Compiled) -> Iterator[Part]:
    if example := example_of(compiled):
        yield from _Teller(compiled, example).parts()


class _Teller:
    def __init__(self, compiled: Compiled, example: Example) -> None:
        self._compiled, self._example, self._seat = compiled, example, example.seat
        self._voice = Voice(
            compiled, example.seat, [player_name(seat) for seat in range(compiled.rules.seats)]
        )

    def parts(self) -> Iterator[Part]:
        example, seats = self._example, self._compiled.rules.seats
        who = f" You are player {self._seat + 1}." * (seats > 1)
        yield (
            f"This is the start of a real game for {counted(seats, 'player')}, dealt with seed "
            f"{example.seed}.{who} The pictures show only what you can see, and each pile has its top "
            "on the right."
        )
        if example.prelude:
            yield picture_of(example.start, self._voice, self._seat, "The table after setting up.")
            yield from self._prelude(example.prelude)
        before, after = example.turn[0][0], example.turn[-1][-1]
        yield self._choosing(before)
        yield self._moves(example.turn)
        yield self._outcome(before, after)
        if example.replies:
            yield "Play goes on:"
            yield self._moves(example.replies)
        if outcome := (example.replies or example.turn)[-1][-1].outcome:
            winners = ["you" if seat == self._seat else f"player {seat + 1}" for seat in outcome.winners]
            yield f"That ends this game, which is won by {listed(winners) or 'nobody'}."

    def _prelude(self, goes: Sequence[Go]) -> Iterator[Part]:
        if sum(len(go[0].deciders) for go in goes) <= _MOST_OPENING_MOVES or len(goes) <= 2:
            yield self._moves(goes)
        else:
            yield self._moves(goes[: max(1, _MOST_OPENING_MOVES // 2 // len(goes[0][0].deciders))])
            stages = dict.fromkeys(strong(phase_title(go[0].phase.name)) for go in goes)
            yield f"The players go on like this to the end of {listed(list(stages))}."

    def _choosing(self, now: Snapshot) -> Picture:
        first_picks = [(move.picks, move.form.picks) for move in now.asking(self._seat).menu]
        offered = {
            token
            for values, picks in first_picks
            for value, (_, held) in zip(values, picks, strict=True)
            for token in tokens_in(value, held)
        }
        sight = now.sight(1 << self._seat)
        alike = {sight.identity(token) for token in offered}
        tokens = [token for zone in {each[0] for each in alike} for token in sight.tokens(zone)]
        marked = {token for token in tokens if sight.identity(token) in alike}
        return picture_of(now, self._voice, self._seat, "Your first turn.", marked, "you may pick")

    def _outcome(self, before: Snapshot, after: Snapshot) -> Picture:
        then, now = before.sight(1 << self._seat), after.sight(1 << self._seat)
        tokens = (token for zone in range(len(self._compiled.layout.places)) for token in now.tokens(zone))
        moved = {each for each in tokens if now.knows(each) and then.zone_of(each) != now.zone_of(each)}
        return picture_of(after, self._voice, self._seat, "After your turn.", moved, "have moved")

    def _moves(self, goes: Sequence[Go]) -> Listing:
        return Listing([item for go in goes for item in self._go(go)], numbered=True)

    def _go(self, go: Go) -> Iterator[Item]:
        """The first line says who did what, and the rest what came of it."""
        heard: list[tuple[Line, str]] = []
        for before, after in pairwise(go):
            is_pass = before.asks(Asking.OFFER) and after.steps[-1].move == "pass"
            told = after.steps[-1].lines(self._compiled, 1 << self._seat)
            told = told[1:] if is_pass and before.player == self._seat else told
            said = zip(told, self._voice.log(told, [before, after]), strict=True)
            heard += [(line, prose(text_of(each))) for line, each in said if each and line.kind != "pause"]
        if heard and isinstance(heard[-1][0].event, TurnPassed):  # the next move says whose turn it is
            heard.pop()
        lines = [text for _, text in heard]
        if lines:
            more = [f"There are {len(lines) - _MOST_LINES} more steps."] * (len(lines) > _MOST_LINES + 1)
            first, *rest = map(sentence, lines[:_MOST_LINES] + more if more else lines)
            yield Item(f"{self._choices(go[0])} {strong(first)}".strip(), [Item(each) for each in rest])

    def _choices(self, now: Snapshot) -> str:
        """What the reader could have done, if this was their decision."""
        if self._seat not in now.deciders:
            return ""
        asked = now.asking(self._seat)
        by_kind: dict[int, list[int]] = {}
        for index, move in enumerate(asked.menu):
            by_kind.setdefault(move.form.number, []).append(index)
        for some in by_kind.values():  # neighbours differ little, so those far apart come first
            step = max(1, (len(some) - 1) // (_MOST_CHOICES - 1))
            some[:] = dict.fromkeys([*some[::step], *some])
        # One move of each kind comes first, so that a long list still shows what can be done.
        ranked = sorted((rank, index) for some in by_kind.values() for rank, index in enumerate(some))
        named = sorted(index for _, index in ranked[: max(_MOST_CHOICES, min(len(by_kind), 7))])
        labels = list(dict.fromkeys(prose(text_of(self._voice.label(asked, index))) for index in named))
        if len(ranked) == 1:
            return "You have only one move."
        quoted = [f"“{label}”" for label in labels]
        if len(named) < len(ranked):
            return f"You have {len(ranked)} moves to choose from, such as {listed(quoted)}."
        return f"You may choose {listed(quoted, 'or')}."
