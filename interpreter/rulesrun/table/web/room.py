"""A match with people in their browsers. Use it from one event loop; only thinking is done in threads."""

from __future__ import annotations

import asyncio
import math
import secrets
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from rulesrun.diagnostics import IllegalMove, RulesetError, UsageError
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.moves.refusal import Refused
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.report.speech import Reply, Voice
from rulesrun.table.shared.hidden_offers import Shown, moments
from rulesrun.table.shared.match import SPECTATORS, Match, hint
from rulesrun.table.shared.reload import Revision, Watcher
from rulesrun.table.shared.saving import SaveFailed, SaveFile
from rulesrun.table.shared.seating import HUMAN, strongest_ready
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.feed import Feed
from rulesrun.table.web.feedback import Feedback
from rulesrun.table.web.fields import because, reply_fields
from rulesrun.table.web.flow import Flow, Tempo
from rulesrun.table.web.gallery import Gallery
from rulesrun.table.web.layout import layout_of
from rulesrun.table.web.presence import Presence
from rulesrun.table.web.scene import scene_of
from rulesrun.table.web.state import decision_of, play_fields, what_came_first
from rulesrun.table.web.threads import in_thread
from rulesrun.table.web.why_not import Click, why_fields
from rulesrun.text import listed, seat_name

_Result = TypeVar("_Result")
_WATCH_SECONDS = 0.5
_RETRY_SECONDS = 2.0


class Room:
    def __init__(
        self,
        match: Match,
        tempo: Tempo,
        report: Callable[[str], None],
        watcher: Watcher | None = None,
        game: str | None = None,
        first: int | None = None,
        command: Callable[[Path], str] = str,
        gallery: Gallery | None = None,
    ) -> None:
        """Updates are numbered from `first`: by default the time, so that no run reuses another's numbers.

        `report` tells whoever runs the table, and `command` gives what they would type to resume a save.
        `game` is where the ruleset is, so that a resumed game finds its art.
        """
        first = time.time_ns() // 1_000_000 if first is None else first
        self.match = match
        self.layout = _prepared(match.compiled)
        self.gallery = gallery or Gallery(match.compiled.ruleset, game)
        self.presence = Presence(tempo.clock)
        self.flow = Flow(match, tempo, self.presence)
        self.feedback = Feedback(tempo.clock)
        self.closed = False
        self.after_fault = "The host's terminal says how."
        self._tempo, self._report, self._watcher, self._command = tempo, report, watcher, command
        self._deal = first
        self._revision: Revision | None = None
        self._news: dict[str, Any] = {"number": first, "text": ""}
        self._fault = ""
        self._stalled_until = self._ticked_at = -math.inf
        self._changed = asyncio.Event()

        seats = {seat_name(seat): seat for seat in range(len(match.seats))}
        for name in [*(name for name, seat in seats.items() if seat in match.people), SPECTATORS]:
            match.links.setdefault(name, secrets.token_urlsafe(16))
        viewers: dict[str, int | None] = {name: seats[name] for name in seats if name in match.links}
        self.viewers = viewers | {SPECTATORS: None}
        self.host = next(iter(viewers.values()), None)
        self.feeds = {seat: Feed(first, self.flow.shown_to(seat)) for seat in self.viewers.values()}
        self._thinking = {seat: asyncio.Lock() for seat in self.feeds}
        self._publish()

    def viewer(self, token: str) -> int | None:
        for name, seat in self.viewers.items():
            if secrets.compare_digest(self.match.links[name].encode(), token.encode(errors="replace")):
                return seat
        raise Declined(403, "This link is not for this table. Ask the host for yours.")

    @property
    def in_charge(self) -> int | None:
        """The host; or while the host has gone, the first person who is still here."""
        if self.host is None or (self.host in self.match.people and not self.presence.has_gone(self.host)):
            return self.host
        return next(filter(self.presence.is_here, self.match.people), self.host)

    def join(self, seat: int | None) -> None:
        """The seat's page has been heard from. Its player takes over from a bot that stood in."""
        if seat is None:
            return
        is_new = not self.presence.is_here(seat)
        if self.match.seats[seat] != HUMAN:
            self._seat(HUMAN, [seat], f"{self.match.names[seat]} takes over from the bot.")
        if not any(map(self.presence.is_here, self.match.people)):
            self.flow.restart_clock()
            self.match.stopwatch.restart()
        self.presence.note(seat)
        if is_new:
            self.match.stopwatch.ask(seat)
            self.tick()

    def state(self, seat: int | None) -> dict[str, Any]:
        feed = self.feeds[seat]
        return feed.state | {"version": feed.version, "ticket": feed.ticket, "left": self.flow.seconds_left()}

    async def move(self, seat: int, ticket: int, text: str) -> None:
        """Returns once the move is saved, which is at once unless someone else has said "Wait!"."""
        feed = self.feeds[seat]
        asked = self._asked(seat, ticket)
        try:
            index = find_move(asked, text)
        except Refused as refused:
            reply = Voice(asked.compiled, seat, self.match.names).why_not_typed(asked, text)
            self.feedback.refused(seat, ticket, reply or Reply((str(refused),)))
            raise Declined(422, str(refused), because(refused.refusal) | reply_fields(reply)) from None
        feed.spent = True
        try:
            await self._until_free(seat, ticket)
            is_made = self._playing(self.flow.play, seat, feed.shown.now.asking(seat), index)
        finally:
            if feed.ticket == ticket:
                feed.spent = False
        self._moved()
        if not is_made:
            raise Declined(409, what_came_first(feed.shown, seat))

    def undo(self, seat: int, ticket: int) -> None:
        self._check(seat, ticket)
        if not self.flow.is_caught_up and not self._fault:
            raise Declined(422, "You cannot undo until the table has moved on.")
        try:
            self._saving(self.flow.undo, seat)
        except IllegalMove as refusal:
            raise Declined(422, f"You cannot undo: {refusal}.") from None
        self._moved()

    def wait(self, seat: int) -> None:
        """Stops the others, and any countdown, while the seat thinks.

        It takes no ticket, since whoever asks just as a move lands still wants the time.
        """
        if not self.flow.may_wait(seat):
            raise Declined(409, "There is nothing to wait for now.")
        self.flow.wait(seat)
        self.tick()

    def go_on(self, seat: int, ticket: int) -> None:
        """Does nothing if the picture that the seat had seen enough of has already gone."""
        if ticket == self.feeds[seat].ticket and self.flow.may_go_on(seat):
            self.flow.go_on(seat)
            self.tick()

    def set_passing(self, seat: int, on: bool) -> None:
        (self.match.passing.add if on else self.match.passing.discard)(seat)
        self.tick()

    def rename(self, seat: int, name: str) -> None:
        self.keep(self.match.rename, seat, name)

    def keep(self, change: Callable[..., None], *arguments: Any) -> None:
        """Saves something that a player has entered, or tells them why it will not do."""
        try:
            self._saving(change, *arguments)
        except UsageError as error:
            raise Declined(422, f"That will not do: {error}.") from None
        self.tick()

    async def hint(self, seat: int, ticket: int) -> str:
        async with self._thinking[seat]:
            asked = self._asked(seat, ticket)
            try:
                return asked.moves[await in_thread(hint, asked)].text
            except RulesetError as error:
                raise Declined(422, self._broke_down(error)) from None

    async def why_not(
        self, seat: int | None, ticket: int, clicks: Sequence[Click], action: str | None
    ) -> dict[str, Any]:
        async with self._thinking[seat]:
            self._check(seat, ticket)
            now = self.feeds[seat].shown.now
            voice = Voice(now.compiled, seat, self.match.names)
            reply, fields = await in_thread(why_fields, voice, now, clicks, action)
            if seat is not None and seat in now.deciders:
                self.feedback.refused(seat, ticket, reply)
            return fields

    def review(self, moment: int) -> dict[str, Any]:
        """A position of a finished game, with every card shown."""
        if not self._is_over():
            raise Declined(403, "The cards are shown once the game is over.")
        lengths = moments(self.match.history)
        if moment not in range(len(lengths)):
            raise Declined(400, "The game has no such moment.")
        history = self.match.history[: lengths[moment]]
        return scene_of(Shown(history[-1], history, self.match.names), None, ALL_SEEING)

    def fill_seats(self, only: int | None = None) -> None:
        """Bots take the seats whose links nobody has opened; or `only` this one, whose player is not here."""
        if only is not None and (only not in self.match.people or self.presence.is_here(only)):
            raise Declined(409, "Only a player who is not here can be replaced.")
        if seats := self._absent() if only is None else [only]:
            names = listed([self.match.names[seat] for seat in seats])
            news = f"{'A bot now plays' if len(seats) == 1 else 'Bots now play'} for {names}."
            self._seat(strongest_ready(self.match.compiled), seats, news)
            self.tick()

    async def restart(self, seat: int, deal: int) -> None:
        """A new game in a new file, on the new rules if there are any. The links and names stay."""
        old, revision = self.match, self._revision if seat == self.host else None
        revised = revision.compiled if revision else None
        if deal != self._deal:
            raise Declined(409, "The game has already been restarted.")
        if not revised and not self._is_over() and not self._fault:
            raise Declined(409, "The game is not over, and there are no new rules.")
        layout = await in_thread(_prepared, revised) if revised else self.layout
        gallery = await in_thread(self.gallery.renewed, (revised or old.compiled).ruleset)
        if self.match is not old:
            raise Declined(409, "The game has already been restarted.")
        try:
            compiled = revised or old.compiled  # nobody is kept waiting while new rules are learned
            seats = [
                strongest_ready(compiled) if revised and name == "learned" else name for name in old.seats
            ]
            match = Match.deal(compiled, seats, old.seed, old.game + 1)
        except RulesetError as error:
            raise Declined(422, self._broke_down(error)) from None
        match.company = replace(old.company, seats=seats, ahead={})
        if old.file:
            match.file = self._saving(old.file.following)
            self._saving(match.save)
        if isinstance(match.file, SaveFile):
            self._report(f"A new game. To carry on with it later: {self._command(match.file.path)}")
        self.match, self.layout, self._deal = match, layout, self._deal + 1
        self.gallery = gallery
        self.flow = Flow(match, self._tempo, self.presence)
        if revised and self._revision is revision:
            self._revision = None
        self._announce(f"{match.names[seat]} has started a new game{', on new rules' * bool(revised)}.")
        self._moved()

    def close(self) -> None:
        self.closed = True
        self._changed.set()
        for feed in self.feeds.values():
            feed.wake()

    async def changed(self) -> None:
        """Waits until the feeds are next brought up to date, or the room is closed."""
        await self._changed.wait()

    def tick(self) -> None:
        """Does all that is due by the clock, and brings every feed up to date."""
        self._ticked_at = self._tempo.clock()
        try:
            while self._ticked_at >= self._stalled_until and self._playing(self.flow.step):
                self._fault = ""
        except Declined as declined:
            # A full disk may mend itself, but a fault in the rules waits for an undo or a restart.
            self._stall(str(declined), _RETRY_SECONDS if declined.status == 507 else math.inf)
        self._publish()

    async def run(self) -> None:
        """Keeps the table going until it is closed."""
        await asyncio.gather(self._keep_time(), self._run_bots(), self._watch_rules())

    async def _keep_time(self) -> None:
        while not self.closed:
            deadlines = [*self.flow.deadlines(), *self.presence.deadlines(), self._stalled_until]
            due = min((each for each in deadlines if self._ticked_at < each < math.inf), default=None)
            try:
                await asyncio.wait_for(self._changed.wait(), due and max(0, due - self._tempo.clock()))
            except TimeoutError:
                self.tick()

    async def _run_bots(self) -> None:
        while not self.closed:
            flow, thoughts = self.flow, self.flow.thoughts
            asked = None if self._stalled_until == math.inf else flow.to_think_about()
            if asked is None or asked.player is None:
                await self._changed.wait()
                continue
            try:
                flow.note_thought(thoughts, asked, await in_thread(self.match.bot(asked.player).pick, asked))
            except (RulesetError, UsageError) as error:
                if thoughts is self.flow.thoughts:
                    self._stall(self._broke_down(error) if isinstance(error, RulesetError) else str(error))
            self.tick()

    async def _watch_rules(self) -> None:
        while self._watcher and not self.closed:
            playing: Compiled = self.match.compiled
            if self._watcher.has_news(playing):
                revision = await in_thread(self._watcher.load, playing)
                if revision and revision != self._revision:
                    self._report(
                        revision.errors or "The rules have changed. The host's page offers a restart."
                    )
                self._revision = revision
                self._publish()
            await asyncio.sleep(_WATCH_SECONDS)

    def _check(self, seat: int | None, ticket: int) -> None:
        feed = self.feeds[seat]
        if ticket != feed.ticket:
            raise Declined(409, what_came_first(feed.shown, seat))
        if feed.spent:
            raise Declined(409, "You have already made this move.")

    def _asked(self, seat: int, ticket: int) -> Snapshot:
        self._check(seat, ticket)
        now = self.feeds[seat].shown.now
        if seat not in now.deciders:
            raise Declined(409, "The game is over." if now.is_over else "It is not your move.")
        return now.asking(seat)

    async def _until_free(self, seat: int, ticket: int) -> None:
        feed = self.feeds[seat]
        while not self.closed and feed.ticket == ticket:
            if not self.flow.is_held_up(seat):
                return
            await self._changed.wait()
        raise Declined(409, "The table has closed." if self.closed else what_came_first(feed.shown, seat))

    def _playing(self, change: Callable[..., _Result], *arguments: Any) -> _Result:
        try:
            return self._saving(change, *arguments)
        except RulesetError as error:
            self._fault = self._broke_down(error)
            self._publish()
            raise Declined(422, self._fault) from None

    def _saving(self, change: Callable[..., _Result], *arguments: Any) -> _Result:
        try:
            return change(*arguments)
        except SaveFailed as error:
            self._report(str(error))
            raise Declined(507, "The game could not be saved. The host's terminal says why.") from None

    def _moved(self) -> None:
        self._fault, self._stalled_until = "", -math.inf
        self.tick()

    def _stall(self, fault: str, seconds: float = math.inf) -> None:
        self._fault, self._stalled_until = fault, self._tempo.clock() + seconds

    def _broke_down(self, error: RulesetError) -> str:
        """The whole message may name hidden cards, so the players get only its place."""
        self._report(str(error))
        return f"The rules broke down at line {error.diagnostics[0].line}. {self.after_fault}"

    def _seat(self, sitter: str, seats: Sequence[int], news: str) -> None:
        sitters = [sitter if seat in seats else name for seat, name in enumerate(self.match.seats)]
        self._saving(self.match.reseat, sitters)
        for seat in seats:
            self.presence.forget(seat)
            self.match.passing.discard(seat)
        self._announce(news)

    def _announce(self, text: str) -> None:
        self._news = {"number": self._news["number"] + 1, "text": text}

    def _absent(self) -> list[int]:
        return [seat for seat in self.match.people if not self.presence.has_come(seat)]

    def _is_over(self) -> bool:
        return self.match.now.is_over and self.flow.is_caught_up

    def _publish(self) -> None:
        match = self.match
        for seat, feed in self.feeds.items():
            shown = self.flow.shown_to(seat)
            state = scene_of(shown, seat) | play_fields(match, self.flow, shown, seat)
            state |= {
                "seat": seat,
                "deal": self._deal,
                "seats": match.seats[:],
                "names": match.names,
                "absent": self._absent(),
                "gone": list(map(self.presence.has_gone, range(len(match.seats)))),
                "host": seat is not None and seat == self.in_charge,
                "news": self._news,
                "fault": self._fault,
            }
            if self._revision and seat is not None and seat == self.host:
                state["revision"] = {"errors": self._revision.errors}
            feed.update(shown, state, (self._deal, decision_of(match, self.flow, shown, seat)))
            if seat is not None:
                self.feedback.note(match, seat, feed.ticket, shown)
        self._changed.set()
        self._changed = asyncio.Event()


def _prepared(compiled: Compiled) -> dict[str, Any]:
    """The layout. The words are compiled now too, as a delay at the first offer would give it away."""
    Voice(compiled, None).warm()
    return layout_of(compiled)
