"""What a playtest counts from inside the rules. The rules call these; they count in real games only."""

from typing import Annotated

from rulesrun.kernel.intrinsics import I64, inline, record
from rulesrun.kernel.shape import FIRINGS, PHASES, WINS
from rulesrun.kernel.work import work


@record
class Counts:
    phases_entered: Annotated[list[I64], PHASES]
    fired: Annotated[list[I64], FIRINGS]
    wins_met: Annotated[list[I64], WINS]


counts = Counts()


@inline
def count_phase(phase: int) -> None:
    counts.phases_entered[phase] += work.counting


@inline
def count_firing(index: int) -> None:
    counts.fired[index] += work.counting


@inline
def count_win(index: int) -> None:
    counts.wins_met[index] += work.counting


@inline
def count_dealt(card: int, zone: int) -> None:
    """`deal` has just put the card in the zone."""


@inline
def count_record(index: int, value: int) -> None:
    """A `record` statement ran. The value may be NONE."""
