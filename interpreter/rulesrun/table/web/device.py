"""Who holds the one device that several people share. Nobody is shown cards until they say who they are."""

from typing import Any

from rulesrun.engine.visibility import Sight, audience_of
from rulesrun.table.shared.hidden_offers import story
from rulesrun.table.web.declined import Declined
from rulesrun.table.web.room import Room


class Device:
    def __init__(self, room: Room) -> None:
        self._room = room
        people = room.match.people
        self.holder = people[0] if len(people) == 1 else None  # None shows what a spectator sees
        self._offered: int | None = None  # to whom it is being passed

    def fields(self) -> dict[str, Any] | None:
        """None for someone who plays alone."""
        people = self._room.match.people
        if len(people) < 2:
            return None
        wanted = self._wanted()
        following = next(iter(wanted), None) if self.holder not in wanted else None
        return {"people": people, "next": following if self._offered is None else self._offered}

    def hand(self, message: object) -> None:
        """`{"to": seat}` hides the cards, and `{"take": seat}` shows that seat's."""
        match message:
            case {"to": int(seat)} if seat in self._room.match.people:
                self.holder, self._offered = None, seat
            case {"take": int(seat)} if seat in self._room.match.people:
                self._give(seat)
            case _:
                raise Declined(400, "The message must name a player's seat.")

    def follow_play(self) -> None:
        """Changes hands unasked while there is nothing to hide, as in a game of dice."""
        wanted = self._wanted()
        if wanted and self.holder not in wanted and self._offered is None:
            seats = [seat for seat in (self.holder, wanted[0]) if seat is not None]
            if not any(map(self._has_secrets, seats)):
                self._give(wanted[0])

    def _give(self, seat: int) -> None:
        self.holder, self._offered = seat, None
        self._room.match.stopwatch.ask(seat)

    def _wanted(self) -> list[int]:
        """The people for whom play waits. That goes by public facts, so all who could respond are asked."""
        room = self._room
        clock = room.flow.clock_fields()
        if clock and clock["kind"] == "window":
            return [seat for seat in room.match.people if room.flow.may_go_on(seat)]
        if not room.flow.is_caught_up:
            return []
        deciders = room.match.decisions[-1].deciders
        return [seat for seat in room.match.people if self._is_asked(seat, is_decider=seat in deciders)]

    def _is_asked(self, seat: int, is_decider: bool) -> bool:
        """A chance to interrupt is a secret, and waits for nobody. A sealed choice may be made ahead."""
        state = self._room.feeds[seat].state
        return bool(state["moves"]) and (is_decider or state["asking"] != "offer")

    def _has_secrets(self, seat: int) -> bool:
        shown = self._room.feeds[seat].shown
        compiled, pos = shown.now.compiled, shown.now.pos
        own, common = (Sight(compiled, pos, audience_of(compiled, each)) for each in (seat, None))
        return (
            any(phase.together is not None for phase in compiled.rules.phases)
            or any(own.knows(token) != common.knows(token) for token in range(compiled.layout.card_count))
            or any(
                own.knows_variable(cell) != common.knows_variable(cell) for cell in range(len(pos.knowers))
            )
            or story(shown.history, own.audience) != story(shown.history, common.audience)
        )
