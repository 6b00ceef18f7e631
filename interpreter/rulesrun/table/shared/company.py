"""The people and bots at a table: all that a saved game holds besides the game itself."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rulesrun.diagnostics import UsageError
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.table.shared.names import renamed
from rulesrun.table.shared.seating import HUMAN, SEARCH, named_in, seated
from rulesrun.text import seat_name

KEYS = ("seats", "links", "names", "ahead")
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")


@dataclass(frozen=True)
class Company:
    seats: list[str]  # `human`, or the name of a bot
    names: list[str]  # "" for a player who has given none
    links: dict[str, str] = field(default_factory=dict)  # the secret in each link, by `P1` or `spectators`
    ahead: dict[int, list[str]] = field(default_factory=dict)  # sealed choices for rounds still to come

    @staticmethod
    def from_saved(saved: Mapping[str, Any], compiled: Compiled) -> Company:
        """Raises UsageError with what is wrong."""
        count = compiled.rules.seats
        seats, links = saved.get("seats", seated([SEARCH], count)), saved.get("links", {})
        if not isinstance(seats, list) or len(seats) != count:
            raise UsageError(f"'seats' must list {count} names")
        if any(named_in(str(name), compiled) != [name] for name in seats if name != SEARCH):
            raise UsageError("'seats' must name a bot or 'human' for each seat")
        tokens = list(links.values()) if isinstance(links, dict) else [None]
        if not all(isinstance(each, str) and _TOKEN.fullmatch(each) for each in tokens):
            raise UsageError("'links' holds something that is no link")
        if len(set(tokens)) < len(tokens):
            raise UsageError("two of its 'links' are the same")
        names = [""] * count
        for seat, name in by_seat(saved, "names", count).items():
            if not isinstance(name, str):
                raise UsageError("'names' holds something that is not text")
            names = renamed(names, seat, name)
        ahead = by_seat(saved, "ahead", count)
        if not all(isinstance(moves, list) and set(map(type, moves)) <= {str} for moves in ahead.values()):
            raise UsageError("'ahead' must list moves")
        return Company(seats, names, links, ahead)

    def with_only(self, seats: list[str]) -> Company:
        """These sitters for good: a seat that goes to a bot loses its link and its name."""
        bots = {seat for seat, sitter in enumerate(seats) if sitter != HUMAN}
        return Company(
            seats,
            ["" if seat in bots else name for seat, name in enumerate(self.names)],
            {key: link for key, link in self.links.items() if key not in map(seat_name, bots)},
            {seat: moves for seat, moves in self.ahead.items() if seat not in bots},
        )

    def to_saved(self) -> dict[str, Any]:
        names = {seat_name(seat): name for seat, name in enumerate(self.names) if name}
        ahead = {seat_name(seat): moves for seat, moves in self.ahead.items() if moves}
        parts = zip(KEYS, (self.seats, self.links, names, ahead), strict=True)
        return {key: part for key, part in parts if part}


def by_seat(saved: Mapping[str, Any], key: str, count: int) -> dict[int, Any]:
    entries, seats = saved.get(key, {}), {seat_name(seat): seat for seat in range(count)}
    if not isinstance(entries, dict) or entries.keys() - seats.keys():
        raise UsageError(f"'{key}' must go by seat, from P1 to {seat_name(count - 1)}")
    return {seats[name]: value for name, value in entries.items()}
