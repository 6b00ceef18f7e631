"""Replays one saved game, and notes what happened in it."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulesrun.diagnostics import UsageError
from rulesrun.engine.decision import Asking
from rulesrun.engine.saved import replay
from rulesrun.engine.snapshot import Snapshot
from rulesrun.report.speech import Voice
from rulesrun.review.figures import Comment, Game, Place, Refusal, Seen, Sitter, Source, Stall, When
from rulesrun.review.versions import Rules, Shelf
from rulesrun.table.shared.foregone import has_one_answer
from rulesrun.table.shared.hidden_offers import is_pass, story
from rulesrun.table.shared.journal import Journal, Moment, Remark, Rule
from rulesrun.table.shared.match import people_in
from rulesrun.table.shared.names import called
from rulesrun.table.shared.recall import audience_at, recalled
from rulesrun.table.shared.saving import Entry
from rulesrun.table.shared.seating import HUMAN
from rulesrun.table.terminal.display import prompt_lines, spelt, table_lines
from rulesrun.text import command_text, seat_name

MOST_MOVES = 20_000  # in one game, with those that were taken back
BREAK_SECONDS = 600  # a longer wait for one move is taken for a break
MOST_STALLS = 5
_REMEMBERED = 40  # positions, which is enough for a round of sealed choices and the last lines of a log
_LOG_LINES = 6


@dataclass
class Found:
    """What people did and said in one game."""

    thoughts: list[tuple[str, float]] = field(default_factory=list)  # each in its phase
    stalls: list[Stall] = field(default_factory=list)
    refusals: list[tuple[Rule | None, Refusal]] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    legal: Counter[str] = field(default_factory=Counter)  # decisions of people at which each action was
    chosen: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Played:
    rules: Rules
    journal: Journal
    record: list[int]  # stands for the deal, and then for each move with its chance
    game: Game
    found: Found

    @property
    def is_over(self) -> bool:
        return self.game["outcome"] != "unfinished"


def source_of(entry: Entry) -> Source:
    return {"file": str(entry.path), "game": entry.number}


def read_game(entry: Entry, shelf: Shelf) -> Played:
    """Raises UsageError for a save that is damaged, too long or no person's, and RulesetError."""
    return _Reading(entry, shelf).played()


class _Reading:
    def __init__(self, entry: Entry, shelf: Shelf) -> None:
        self._entry, self._saved = entry, entry.saved()
        self._rules = shelf.rules_of(self._saved, entry.where)
        company, self._journal = people_in(self._saved, self._rules.compiled, entry.where)
        self._sitters, self._names = company.seats, called(company.names)
        self._history: deque[Snapshot] = deque(maxlen=_REMEMBERED)
        self._people: set[int] = set()  # who chose a move, or said or met something
        self._bots: dict[int, set[str]] = defaultdict(set)
        self._commenting: set[int] = set()  # at the decision that is open
        remarks = [*self._journal.comments, *self._journal.refusals]
        if len(self._journal.timings) + sum(len(each.moment.undone) for each in remarks) > MOST_MOVES:
            raise UsageError(f"{entry.where}: this saved game has more than {MOST_MOVES:,} moves")

    def played(self) -> Played:
        journal, found = self._journal, Found()
        comments, refusals = _by_moment(journal.comments), _by_moment(journal.refusals)
        thoughts = {
            at: each.thought for at, each in enumerate(journal.timings, 1) if each.thought is not None
        }
        thoughts = {at: seconds for at, seconds in thoughts.items() if seconds <= BREAK_SECONDS}
        slowest = heapq.nlargest(MOST_STALLS, thoughts, key=thoughts.__getitem__)
        for after, now in enumerate(replay(self._saved, self._entry.where, rules=self._rules.compiled)):
            if after:
                before = self._history[-1]
                if after in thoughts:
                    found.thoughts.append((before.phase.name, thoughts[after]))
                if after in slowest:
                    found.stalls.append(self._stall(before, now, thoughts[after]))
                self._note_move(before, now, found)
            self._history.append(now)
            found.comments += (self._comment(number, each) for number, each in comments[after])
            found.refusals += ((each.rule, self._refusal(each)) for _, each in refusals[after])
        self._people |= {each.seat for each in (*journal.comments, *journal.refusals)} | set(journal.ratings)
        if not self._people:
            raise UsageError(f"{self._entry.where}: no person made a move in this game")
        record = [hash((step.player, step.move, step.chance)) for step in self._history[-1].steps]
        return Played(self._rules, journal, record, self._game(), found)

    def _note_move(self, before: Snapshot, after: Snapshot, found: Found) -> None:
        step, bot = after.steps[-1], self._journal.timings[len(before.steps) - 1].bot
        seat, has_passed = step.player or 0, is_pass(before, after)
        if bot:
            self._bots[seat].add(bot)
        elif not has_one_answer(before):
            asked = before.asking(seat)
            actions = [picked.form.action for picked in asked.menu]
            chosen = actions[[move.text for move in asked.moves].index(step.move)]
            found.legal.update({action.key for action in actions if action})
            found.chosen.update([chosen.key] if chosen else [])
            self._people |= set() if has_passed else {seat}
        if before.asks(Asking.SEALED):
            self._commenting.discard(seat)
        elif not has_passed:
            self._commenting.clear()

    def _game(self) -> Game:
        end, times = self._history[-1], [each.seconds for each in self._journal.timings]
        played = [each for each in times if each is not None and each <= BREAK_SECONDS]
        is_timed = bool(times) and None not in times
        return {
            **source_of(self._entry),
            "began": self._journal.began or None,
            "players": list(map(self._sitter, range(len(self._names)))),
            "outcome": end.outcome.ending if end.outcome else "unfinished",
            "winners": list(map(seat_name, end.winners)),
            "phase": end.phase.name,
            "turns": end.pos.turns,
            "moves": len(times),
            "minutes": round(sum(played) / 60, 2) if is_timed else None,
            "breaks": sum((each or 0) > BREAK_SECONDS for each in times),
            "replay": self._command(),
        }

    def _sitter(self, seat: int) -> Sitter:
        """A seat that never had to move goes by who sat there last."""
        last, bots = self._sitters[seat], sorted(self._bots[seat])
        is_idle = seat not in self._people and not bots
        return {
            "player": seat_name(seat),
            "name": self._names[seat],
            "person": last == HUMAN if is_idle else seat in self._people,
            "bots": [last] if is_idle and last != HUMAN else bots,
            "rating": self._journal.ratings.get(seat) if self._history[-1].is_over else None,
        }

    def _stall(self, before: Snapshot, after: Snapshot, seconds: float) -> Stall:
        step = after.steps[-1]
        seat = step.player or 0
        asked, voice = before.asking(seat), self._voice(seat)
        label = voice.label(asked, [move.text for move in asked.moves].index(step.move))
        return {
            **self._place(seat, before, self._command_to(seat)),
            "seconds": seconds,
            "prompt": prompt_lines(voice, asked)[0],
            "move": spelt(voice, label),
            "commented": seat in self._commenting,
        }

    def _refusal(self, refusal: Remark) -> Refusal:
        seat, moment = refusal.seat, refusal.moment
        command = None if moment.undone or moment.ahead else self._command_to(seat)
        return {**self._place(seat, self._history[-1], command), "text": refusal.text}

    def _comment(self, number: int, comment: Remark) -> Comment:
        seat, moment, voice = comment.seat, comment.moment, self._voice(comment.seat)
        shown = recalled(list(self._history), seat, moment, self._names, self._entry.where)
        now, audience = shown.now, audience_at(shown, seat, moment)
        sentences = voice.log(story(shown.history, audience), shown.history, audience)
        is_asked = seat in now.deciders and not moment.hindsight
        saw: Seen = {
            "log": [spelt(voice, each) for each in sentences if each][-_LOG_LINES:],
            "table": list(table_lines(voice, now, audience)),
            "prompt": " ".join(prompt_lines(voice, now.asking(seat))) if is_asked else "",
        }
        if not moment.hindsight:
            self._commenting.add(seat)
        place = self._place(seat, now, self._command("--comment", str(number)))
        return {**place, "text": comment.text, "when": _when(moment, now), "saw": saw}

    def _place(self, seat: int, now: Snapshot, command: str | None) -> Place:
        return {
            **source_of(self._entry),
            "player": seat_name(seat),
            "name": self._names[seat],
            "after": len(self._history[-1].steps) - 1,
            "turn": now.pos.turns + 1,
            "phase": now.phase.name,
            "replay": command,
        }

    def _voice(self, seat: int) -> Voice:
        return Voice(self._rules.compiled, seat, self._names)

    def _command_to(self, seat: int) -> str:
        return self._command("--at", str(len(self._history[-1].steps) - 1), "--seat", seat_name(seat))

    def _command(self, *flags: str) -> str:
        path, number = str(self._entry.path), self._entry.number
        game = [] if number is None else ["--game", str(number)]
        return command_text(
            "rulesrun", "replay", f"./{path}" if path.startswith("-") else path, *game, *flags
        )


def _by_moment(remarks: Sequence[Remark]) -> dict[int, list[tuple[int, Remark]]]:
    """Each with its number from 1, by the moves that came before it."""
    found = defaultdict(list)
    for number, remark in enumerate(remarks, 1):
        found[remark.moment.after].append((number, remark))
    return found


def _when(moment: Moment, now: Snapshot) -> When:
    if moment.undone:
        return "undone"
    return "over" if now.is_over else "hindsight" if moment.hindsight else "playing"
