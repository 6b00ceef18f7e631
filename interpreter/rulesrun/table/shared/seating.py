"""Who sits where. A seat holds `human` or the name of a bot."""

from weakref import WeakKeyDictionary

from rulesrun.diagnostics import UsageError
from rulesrun.engine.bots import parse_bot
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.text import seat_name

HUMAN = "human"
SEARCH = "search"

# The strongest bot of each game for which that was settled elsewhere, as it is for an exported one.
settled: WeakKeyDictionary[Compiled, str] = WeakKeyDictionary()


def strongest_ready(compiled: Compiled) -> str:
    """`learned`, if the game has been learned and that bot has not lost to search; or else `search`."""
    if compiled in settled:
        return settled[compiled]
    from rulesrun.playtesting.studies.trust import is_learned_best

    return "learned" if is_learned_best(compiled) else SEARCH


def named_in(bots: str, compiled: Compiled) -> list[str]:
    """The names in a `--bots` list, checked."""
    names = [name.strip() for name in bots.split(",")]
    return [name if name == HUMAN else str(parse_bot(name, compiled)) for name in names]


def seated(names: list[str], seats: int) -> list[str]:
    """One name stands for every seat but the first, which is a person's."""
    if len(names) == 1:
        return [HUMAN, *names * (seats - 1)]
    if len(names) != seats:
        raise UsageError(f"--bots names {len(names)} seats, but this game has {seats}")
    return names


def seat_named(name: str, seats: int) -> int:
    names = [seat_name(seat) for seat in range(seats)]
    if name.upper() not in names:
        raise UsageError(f"there is no seat '{name}': this game has {', '.join(names)}")
    return names.index(name.upper())
