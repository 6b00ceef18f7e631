"""When things happen at a table: what each seat is shown, and when the game moves on by itself.

Every wait here has a limit, and neither its length nor what is shown meanwhile depends on a hidden card.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rulesrun.engine.decision import Asking
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.stops import undecided
from rulesrun.table.shared.beats import Beat, beats_left, beats_of
from rulesrun.table.shared.foregone import is_foregone
from rulesrun.table.shared.hidden_offers import (
    Shown,
    is_interrupt,
    is_offer,
    is_response,
    passing,
    takes_interrupts,
)
from rulesrun.table.shared.match import Match
from rulesrun.table.web.motion import carried
from rulesrun.table.web.presence import Presence

USUAL_PACE = 0.9
WAIT_SECONDS = 20.0  # that one "Wait!" lasts
# How many paces a held picture stays up. Between these it goes by how much there is to take in.
_SHORTEST_HOLD, _SHORTEST_RESULT, _LONGEST_HOLD = 1.5, 4, 8

Thoughts = dict[tuple[int, int], int]  # the move that a bot means to make, by `_key` of its decision


@dataclass(frozen=True)
class Tempo:
    pace: float  # the least time before a bot's move. At 0 no picture is held either
    countdown: float  # of a response window. At 0 there is none, and play waits for those who can answer
    clock: Callable[[], float]


class Flow:
    """The match may run ahead of what is shown. Nobody can move until the beats have caught up with it."""

    def __init__(self, match: Match, tempo: Tempo, presence: Presence) -> None:
        self._match, self._tempo, self._presence = match, tempo, presence
        self.thoughts: Thoughts = {}  # replaced when the game moves on, so that a late thought is lost
        self.moment = 0  # counts the pictures that everyone has been shown
        self.flown = 0  # how many of the cards that the last move carried have been seen to go
        self._beats: deque[Beat] = deque()
        self._queue(beats_of(match.history) if len(match.history) == 1 else beats_left(match.history))
        self._begin()

    @property
    def is_caught_up(self) -> bool:
        return not self._beats

    def restart_clock(self) -> None:
        self._since = self._tempo.clock()

    def shown_to(self, seat: int | None) -> Shown:
        """Each person is asked at once, as if those before them had passed."""
        match = self._match
        if self._beats:
            offer = self._offer_to(seat) if self._is_window_open() else None
            history = match.history if offer else self._beats[0].history
            return Shown(offer or history[-1], history, match.names)
        last = match.decisions[-1]
        now = self._offer_to(seat) or (match.rehearsal(seat) if seat in match.people else None)
        is_unasked = is_offer(last) or self._is_foregone
        return Shown(now or (undecided(last) if is_unasked else last), match.history, match.names)

    def play(self, seat: int, asked: Snapshot, index: int) -> bool:
        """Makes a person's move from what they were shown, and passes for those who have not spoken.

        False if a bot that comes before them had already decided to act, which it now has.
        """
        match = self._match
        if is_offer(asked) and index == passing(asked):
            self.go_on(seat)
        elif asked.asks(Asking.SEALED) and match.rehearsal(seat):
            match.choose_ahead(seat, asked.moves[index].text)
        else:
            place = len(asked.steps) - len(match.now.steps)
            for earlier, offer in enumerate(match.decisions[:place]):
                if self._answers(offer):
                    self._make(earlier, offer, self.thoughts[_key(offer)])
                    return False
            self._make(place, asked, index)
        return True

    def undo(self, seat: int) -> None:
        length = len(self._match.history)
        self._match.undo(seat)
        if len(self._match.history) < length:
            self.thoughts, self.flown = {}, 0
            self._beats = deque(beats_left(self._match.history))
            self._begin()

    def may_wait(self, seat: int) -> bool:
        """Once for each picture. Anyone who could have a reason may, so that asking shows no card."""
        if seat in self._waits or seat in self._done or seat not in self._match.people:
            return False
        if self._beats:
            return self.may_go_on(seat)
        last = self._match.decisions[-1]
        is_in = seat not in last.compiled.layout.seats_in(last.pos.out)
        is_others = last.asks(Asking.SEALED) or (last.asks(Asking.TURN) and last.player != seat)
        return is_in and is_others and takes_interrupts(last) and seat not in self._match.passing

    def wait(self, seat: int) -> None:
        self._waits[seat] = self._tempo.clock() + WAIT_SECONDS

    def may_go_on(self, seat: int) -> bool:
        if self._beats:
            return seat in self._waiting() or seat in self._awaited()
        last = self._match.decisions[-1]
        is_in_the_way = self._offer_to(seat) is not None and (is_offer(last) or seat in last.deciders)
        return seat in self._waiting() or is_in_the_way

    def go_on(self, seat: int) -> None:
        """The seat has seen enough, passes, or takes back its "Wait!"."""
        if seat in self._waits:
            self._waits[seat] = -math.inf
        self._done.add(seat)

    def is_held_up(self, seat: int) -> bool:
        """Whether the seat's move must wait for someone else who said "Wait!" first."""
        return self._waiting()[:1] not in ([], [seat])

    def clock_fields(self) -> dict[str, Any] | None:
        """What everyone is waiting for, and for how many seconds in all. None if no clock is running."""
        if waiting := self._waiting():
            return {"kind": "wait", "seats": waiting, "seconds": WAIT_SECONDS}
        if not self._beats:
            return None
        beat = self._beats[0]
        seconds = self._length(beat) if self._length(beat) < math.inf else 0
        return {
            "kind": "window" if beat.is_window else "hold",
            "seats": beat.stop.invited,
            "seconds": seconds,
        }

    def seconds_left(self) -> float:
        ends = [self._waits[seat] for seat in self._waiting()] or [
            self._since + self._length(beat) for beat in list(self._beats)[:1]
        ]
        return max([0.0, *(end - self._tempo.clock() for end in ends if end < math.inf)])

    def deadlines(self) -> Iterator[float]:
        """The times at which `step` may have something new to do."""
        yield from self._waits.values()
        yield self._since + self._tempo.pace
        if self._beats:
            yield self._since + self._length(self._beats[0])

    def to_think_about(self) -> Snapshot | None:
        """The next decision for a bot. They think while pictures are held, so that it takes no extra time."""
        for now in self._match.decisions:
            for seat in now.deciders:
                if seat not in self._match.people and _key(now.asking(seat)) not in self.thoughts:
                    return now.asking(seat)
            if self._answers(now):
                break
        return None

    def note_thought(self, thoughts: Thoughts, asked: Snapshot, index: int) -> None:
        """`thoughts` is what `self.thoughts` was when the bot began."""
        thoughts[_key(asked)] = index

    def step(self) -> bool:
        """Does one thing that is due, and says whether there was one. Nothing is while nobody is there."""
        people = self._match.people
        if self._waiting() or (people and not any(map(self._presence.is_here, people))):
            return False
        if self._beats:
            return self._end_beat()
        self._match.note_turn()
        return self._pass_first_offer() or self._move_unasked()

    def _end_beat(self) -> bool:
        beat = self._beats[0]
        has_bots = not set(beat.stop.invited) <= set(self._match.people)
        is_everyone_done = bool(self._match.people) and not self._awaited()
        if not is_everyone_done and self._tempo.clock() < self._since + self._length(beat):
            return False
        if has_bots and not self._is_paced():
            return False
        if not self._is_window_open():
            self.flown = len(carried(self._beats.popleft().history))
            self._begin()
            return True
        if self.to_think_about():
            return False
        offers = self._match.decisions
        place = next((at for at, offer in enumerate(offers) if self._answers(offer)), len(offers) - 1)
        offer = offers[place]
        self._make(place, offer, self.thoughts[_key(offer)] if self._answers(offer) else passing(offer))
        return True

    def _pass_first_offer(self) -> bool:
        """Records that an interrupt was turned down. What anyone is shown stays as it is."""
        now, *later = self._match.decisions
        if not is_interrupt(now):
            return False
        if now.player in self._match.people:
            declines = self._offer_to(now.player) is None
        else:
            declines = self.thoughts.get(_key(now)) == passing(now)
        if declines:
            self._match.advance(later[:1] or [now.after(passing(now))])
        return declines

    def _move_unasked(self) -> bool:
        """Makes a bot's move, a sealed choice that was made ahead, or the only answer to a question."""
        match = self._match
        for place, now in enumerate(match.decisions):
            for seat in now.deciders:
                asked = now.asking(seat)
                if self._is_foregone:
                    index = 0 if self._is_paced() else None
                elif seat in match.people:
                    index = match.chosen_ahead(seat)
                elif is_offer(now) and not self._answers(now):
                    index = None
                else:
                    is_unseen = now.asks(Asking.SEALED) and not takes_interrupts(now)
                    index = self.thoughts.get(_key(asked)) if is_unseen or self._is_paced() else None
                if index is not None:
                    self._make(place, asked, index)
                    return True
        return False

    def _make(self, place: int, asked: Snapshot, index: int) -> None:
        """Makes a move at `match.decisions[place]`, after passing on the offers before it."""
        match, after = self._match, asked.after(index)
        match.advance([*match.decisions[1 : place + 1], after])
        is_still_sealed = asked.asks(Asking.SEALED) and not after.steps[-1].events
        self.thoughts = {}
        if not is_still_sealed:
            is_pass = is_offer(asked) and index == passing(asked)
            self.flown = len(carried(self._beats[0].history)) if is_pass and self._beats else 0
            self._beats.clear()
            self._queue(beats_of(match.history))
            self._begin()

    def _queue(self, beats: list[Beat]) -> None:
        self._beats += (beat for beat in beats if beat.is_window or self._tempo.pace)

    def _begin(self) -> None:
        """A new picture is up."""
        self.moment += 1
        self._is_foregone = is_foregone(self._match.history, self._match.people)
        self._done: set[int] = set()
        self._waits: dict[int, float] = {}  # when each seat's "Wait!" ends, in the order that they came
        self.restart_clock()

    def _length(self, beat: Beat) -> float:
        pace, countdown = self._tempo.pace, self._tempo.countdown
        if not beat.is_window:
            shortest = _SHORTEST_RESULT if beat.stop.is_result else _SHORTEST_HOLD
            return pace * min(max(beat.stop.sights - 0.5, shortest), _LONGEST_HOLD)
        if set(beat.stop.invited).isdisjoint(self._match.people):
            return pace
        return max(pace, countdown) if countdown else math.inf

    def _awaited(self) -> set[int]:
        """The people who could end the beat early, and have not said that they are done."""
        beat, match = self._beats[0], self._match
        if not beat.is_window:
            return set(filter(self._presence.is_here, match.people)) - self._done
        invited = set(beat.stop.invited).intersection(match.people) - self._done - match.passing
        if self._tempo.countdown:
            return invited
        return {seat for seat in invited if self._is_window_open() and self._offer_to(seat)}

    def _waiting(self) -> list[int]:
        return [seat for seat, end in self._waits.items() if self._tempo.clock() < end]

    def _is_paced(self) -> bool:
        return self._tempo.clock() >= self._since + self._tempo.pace

    def _is_window_open(self) -> bool:
        """Whether the match itself rests in the window that is on show, since someone can answer."""
        return len(self._beats) == 1 and is_response(self._match.now)

    def _offer_to(self, seat: int | None) -> Snapshot | None:
        if seat not in self._match.people or seat in self._done or seat in self._match.passing:
            return None
        return next((now for now in self._match.decisions if is_offer(now) and now.player == seat), None)

    def _answers(self, now: Snapshot) -> bool:
        """Whether this is an offer to a bot that has decided to take it up."""
        is_bots = is_offer(now) and now.player not in self._match.people
        return is_bots and self.thoughts.get(_key(now), passing(now)) != passing(now)


def _key(asked: Snapshot) -> tuple[int, int]:
    return len(asked.steps), asked.pos.chooser
