"""One game at a table: its history, who sits where, and its save."""

from __future__ import annotations

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from rulesrun.diagnostics import UsageError
from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.engine.decision import Asking
from rulesrun.engine.rehearsal import awaiting, rehearsed
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.saved import replay, to_saved
from rulesrun.engine.snapshot import Snapshot
from rulesrun.report.speech import Reply, text_of
from rulesrun.table.shared.company import KEYS, Company
from rulesrun.table.shared.foregone import has_one_answer
from rulesrun.table.shared.hidden_offers import is_offer, is_pass, open_decisions, passing, takes_interrupts
from rulesrun.table.shared.journal import JOURNAL_KEYS, Journal, Moment, Timing
from rulesrun.table.shared.journal_reading import journal_in
from rulesrun.table.shared.names import called, renamed
from rulesrun.table.shared.saving import Keeper, SaveFailed, SaveFile, read_saved
from rulesrun.table.shared.seating import HUMAN, SEARCH, strongest_ready
from rulesrun.table.shared.stopwatch import Stopwatch
from rulesrun.table.shared.undo import length_after_undo

SPECTATORS = "spectators"


class Match:
    """Every change is saved before it takes effect, so one that raises has changed nothing."""

    def __init__(
        self, history: Sequence[Snapshot], seats: Sequence[str], seed: int | None = None, game: int = 1
    ) -> None:
        """Without a seed, the bots' luck has nothing to do with the cards'."""
        self.history = list(history)
        self.compiled = history[0].compiled
        self.company = Company(list(seats), [""] * len(seats))
        self.journal = Journal.new(len(self.history) - 1)
        self.stopwatch = Stopwatch()
        self.seed = seed
        self.game = game
        self.passing: set[int] = set()  # the seats that turn down every offer until their next turn
        self.file: Keeper | None = None
        self._bots: dict[int, Bot] = {}
        self._extras: dict[str, Any] = {}
        self._decisions: list[Snapshot] = []

    @staticmethod
    def deal(compiled: Compiled, seats: Sequence[str], seed: int | None = None, game: int = 1) -> Match:
        return Match([Snapshot.start(compiled, _or_fresh(seed), game)], seats, seed, game)

    @staticmethod
    def resume(path: Path, seed: int | None = None) -> Match:
        """The file is not written to until the next change."""
        file = SaveFile(path)
        match = Match.from_saved(read_saved(path), str(path), seed)
        match.file = file
        return match

    @staticmethod
    def from_saved(saved: Mapping[str, Any], where: str, seed: int | None = None) -> Match:
        """`where` names the save in the UsageError that a damaged one raises."""
        history = list(replay(saved, where, _or_fresh(seed)))
        company, journal = people_in(saved, history[0].compiled, where)
        match = Match(history, company.seats, seed)
        match.company, match.journal = company, journal
        match._extras = {key: value for key, value in saved.items() if key not in (*KEYS, *JOURNAL_KEYS)}
        return match

    @property
    def now(self) -> Snapshot:
        return self.history[-1]

    @property
    def seats(self) -> list[str]:
        return self.company.seats

    @property
    def links(self) -> dict[str, str]:
        return self.company.links

    @property
    def names(self) -> tuple[str, ...]:
        """What each seat is called."""
        return called(self.company.names)

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if name == HUMAN]

    @property
    def decisions(self) -> list[Snapshot]:
        """`now`, and the decisions that are open beside it because only passes lie between."""
        if not self._decisions or self._decisions[0] is not self.now:
            self._decisions = open_decisions(self.now)
        return self._decisions

    def keep_in(self, file: Keeper) -> None:
        self.file = file
        self.save()

    def save(self) -> None:
        self._change(self.now, self.company)

    def reseat(self, seats: Sequence[str]) -> None:
        ahead = {seat: moves for seat, moves in self.company.ahead.items() if seats[seat] == HUMAN}
        self._change(self.now, replace(self.company, seats=list(seats), ahead=ahead))
        self._bots.clear()

    def rename(self, seat: int, name: str) -> None:
        """Raises UsageError for a name that will not do."""
        self._change(self.now, replace(self.company, names=renamed(self.company.names, seat, name)))

    def comment(self, seat: int, text: str, moment: Moment | None = None) -> None:
        """It is about now, unless a moment is given. Raises UsageError for one that cannot be kept."""
        journal = self.journal.with_comment(seat, moment or self._moment(seat), text)
        self._change(self.now, self.company, journal)

    def rate(self, seat: int, rating: int) -> None:
        """Raises UsageError for a rating that is off the scale."""
        self._change(self.now, self.company, self.journal.with_rating(seat, rating))

    def note_refusal(self, seat: int, reply: Reply, moment: Moment | None = None) -> None:
        """If it cannot be saved now, it goes with the next change: the player must still be answered."""
        text = self.compiled.ruleset.document.look.spelt(text_of(reply.sentence))
        journal = self.journal.with_refusal(seat, moment or self._moment(seat), text, reply.rule)
        if journal is not self.journal:
            self.journal = journal
            with suppress(SaveFailed):
                self.save()

    def play(self, seat: int, index: int) -> None:
        """Makes move number `index` of `now.asking(seat).moves`."""
        self.advance([self.now.asking(seat).after(index)])
        self.note_turn()

    def advance(self, positions: Sequence[Snapshot]) -> None:
        """Makes the moves that lead through these positions. One save takes them all, however many."""
        end = positions[-1]
        ahead = self.company.ahead if end.asks(Asking.SEALED) and end.phase is self.now.phase else {}
        left = {seat: moves[seat == end.steps[-1].player :] for seat, moves in ahead.items()}
        timings = (*self.journal.timings, *self._timings(positions))
        self._change(end, replace(self.company, ahead=left), replace(self.journal, timings=timings))
        self.history += positions
        self.stopwatch.restart()

    def note_turn(self) -> None:
        """Passing on interrupts ends when the seat's own turn comes."""
        if self.passing and self.decisions[-1].asks(Asking.TURN, Asking.SEALED):
            self.passing -= set(self.decisions[-1].deciders)

    def pass_for_those_passing(self) -> None:
        while is_offer(self.now) and (seat := self.now.player) in self.passing:
            assert seat is not None
            self.play(seat, passing(self.now))

    def rehearsal(self, seat: int) -> Snapshot | None:
        """The table as the seat's sealed choices will leave it, if they move cards and are not yet opened.

        The seat is among its deciders if it can go on to the next round's choice without waiting.
        """
        now = self.now
        if not now.asks(Asking.SEALED) or takes_interrupts(now):
            return None
        start = next((each for each in reversed(self.history) if _starts_round(each)), now)
        sealed = [step.move for step in now.steps[len(start.steps) :] if step.player == seat]
        moves = [*sealed, *self.company.ahead.get(seat, ())]
        if not moves or not (result := rehearsed(start, seat, moves)):
            return None
        table, goes_on = result
        return awaiting(table, now, [*now.deciders, *[seat] * goes_on])

    def choose_ahead(self, seat: int, move: str) -> None:
        """Keeps one of the moves of the seat's `rehearsal` until its round comes."""
        self._keep_ahead(seat, [*self.company.ahead.get(seat, ()), move])
        self.stopwatch.keep_ahead(seat, move)

    def chosen_ahead(self, seat: int) -> int | None:
        """The move that the seat has already chosen for this round. If it no longer fits, all are dropped."""
        moves = self.company.ahead.get(seat)
        if not moves or not self.now.asks(Asking.SEALED) or seat not in self.now.deciders:
            return None
        legal = [move.text for move in self.now.asking(seat).moves]
        if moves[0] in legal:
            return legal.index(moves[0])
        self._keep_ahead(seat, [])
        return None

    def undo(self, seat: int) -> None:
        if moves := self.company.ahead.get(seat):
            self._keep_ahead(seat, moves[:-1])
        else:
            length = length_after_undo(self.history, seat, self.people)
            seconds = sum(each.seconds or 0 for each in self.journal.timings[length - 1 :])
            self._change(self.history[length - 1], self.company, self.journal.cut(self.now.steps, length - 1))
            self.stopwatch.take_back(seconds)
            del self.history[length:]

    def get_bots_ready(self) -> None:
        """Does any training, and reads any policy's file, before play begins. Raises UsageError."""
        for name in set(self.seats) - {HUMAN}:
            parse_bot(name, self.compiled).ready(self.compiled)

    def bot(self, seat: int) -> Bot:
        if seat not in self._bots:
            self._bots[seat] = Bot(
                parse_bot(self.seats[seat], self.compiled), _or_fresh(self.seed), self.game, seat
            )
        return self._bots[seat]

    def _keep_ahead(self, seat: int, moves: list[str]) -> None:
        self._change(self.now, replace(self.company, ahead=self.company.ahead | {seat: moves}))

    def _moment(self, seat: int) -> Moment:
        return Moment(len(self.history) - 1, ahead=tuple(self.company.ahead.get(seat, ())))

    def _timings(self, positions: Sequence[Snapshot]) -> Iterator[Timing]:
        """The table often passes for a person, or gives an only answer, so those have no `thought`."""
        for before, after in pairwise([self.now, *positions]):
            step, seconds = after.steps[-1], self.stopwatch.since_move if after is positions[-1] else 0
            seat = step.player or 0
            if seat not in self.people:
                yield Timing(seconds, bot=self.seats[seat])
            elif is_pass(before, after) or has_one_answer(before):
                yield Timing(seconds)
            else:
                yield Timing(
                    seconds, self.stopwatch.thought(seat, step.move, bool(self.company.ahead.get(seat)))
                )

    def _change(self, now: Snapshot, company: Company, journal: Journal | None = None) -> None:
        journal = journal or self.journal
        if self.file:
            self.file.write(journal.added_to(self._extras | to_saved(now) | company.to_saved()))
        self.company, self.journal = company, journal


def people_in(saved: Mapping[str, Any], compiled: Compiled, where: str) -> tuple[Company, Journal]:
    """Who played a saved game, and what they met and said. Raises UsageError."""
    try:
        company = Company.from_saved(saved, compiled)
        return company, journal_in(saved, company.seats)
    except UsageError as error:
        raise UsageError(f"{where}: this saved game is damaged: {error}") from None


def hint(asked: Snapshot) -> int:
    """The move of the strongest bot that is ready. Its seed is fixed, so it uses only what the seat knows."""
    name = strongest_ready(asked.compiled)
    return Bot(parse_bot("search:1000" if name == SEARCH else name), 0).pick(asked)


def _starts_round(now: Snapshot) -> bool:
    return now.decision is not None and now.decision.is_fresh


def _or_fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed
