"""How long moves take at a table."""

import time
from collections.abc import Callable


class Stopwatch:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._moved = clock()
        self._asked: dict[int, float] = {}
        self._ahead: dict[tuple[int, str], float | None] = {}

    @property
    def since_move(self) -> float:
        return self._clock() - self._moved

    def restart(self) -> None:
        """A move has been made, or someone has come to a table that was empty."""
        self._moved = self._clock()

    def take_back(self, seconds: float) -> None:
        """Moves that are undone were still played, so their time goes to the next one."""
        self._moved -= seconds

    def ask(self, seat: int) -> None:
        """The seat's player has just been shown something new."""
        self._asked[seat] = self._clock()

    def keep_ahead(self, seat: int, move: str) -> None:
        """The player has chosen a move that will be made when its round comes."""
        self._ahead[seat, move] = self._since_asked(seat)

    def thought(self, seat: int, move: str, is_ahead: bool) -> float | None:
        """How long the player took over this move. None if that was not seen here."""
        return self._ahead.get((seat, move)) if is_ahead else self._since_asked(seat)

    def _since_asked(self, seat: int) -> float | None:
        return self._clock() - self._asked[seat] if seat in self._asked else None
