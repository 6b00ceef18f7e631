"""What players are called. A seat with no name of its own has "", and goes by `P1` and so on."""

import re
import unicodedata
from collections.abc import Sequence

from rulesrun.diagnostics import UsageError, printable
from rulesrun.text import seat_name

LONGEST_NAME = 16


def renamed(names: Sequence[str], seat: int, name: str) -> list[str]:
    """The names once the seat has taken this one. Raises UsageError for one that would mislead."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if name.upper() == seat_name(seat):
        name = ""
    if len(name) > LONGEST_NAME:
        raise UsageError(f"a name has at most {LONGEST_NAME} characters")
    is_blank = all(unicodedata.category(char)[0] in "CMZ" for char in name)
    if printable(name) != name or (name and is_blank):
        raise UsageError("a name must be made of characters that can be seen")
    if re.fullmatch(r"you|p[0-9]+", name, re.IGNORECASE):
        raise UsageError(f"'{name}' would be taken for another player")
    if name and any(other.casefold() == name.casefold() for at, other in enumerate(names) if at != seat):
        raise UsageError(f"another player is called '{name}'")
    return [*names[:seat], name, *names[seat + 1 :]]


def called(names: Sequence[str]) -> tuple[str, ...]:
    """What to call each seat."""
    return tuple(name or seat_name(seat) for seat, name in enumerate(names))
