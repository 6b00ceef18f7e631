"""Saved games: the rules, the moves, and how chance fell. `docs/saved-games.md` gives the format."""

import base64
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from rulesrun.diagnostics import IllegalMove, UsageError
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.runtime.compiled import REVISION, Compiled
from rulesrun.engine.runtime.faults import ChanceWanted, WrongChance
from rulesrun.engine.snapshot import Snapshot, Step
from rulesrun.language import check
from rulesrun.reader import read_files
from rulesrun.text import seat_name

FORMAT = 1
_LARGEST = 2**31 - 1


def to_saved(now: Snapshot) -> dict[str, Any]:
    """The game so far, as JSON."""
    if not now.is_whole:
        raise UsageError("only a game that was played from its start can be saved")
    ruleset = now.compiled.ruleset
    [start, *steps] = now.steps
    return {
        "format": FORMAT,
        "revision": now.compiled.revision,
        "ruleset": ruleset.document.main,
        "files": {name: _written(content) for name, content in ruleset.document.files.items()},
        "players": ruleset.rules.seats,
        "options": dict(ruleset.settings),
        "setup": _outcomes(start.chance),
        "moves": list(map(saved_move, steps)),
    }


def saved_move(step: Step) -> dict[str, Any]:
    chance = {"chance": _outcomes(step.chance)} if step.chance else {}
    return {"player": seat_name(step.player or 0), "move": step.move} | chance


def parse_saved(content: bytes, path: str) -> dict[str, Any]:
    """A saved game, or a collection of them. Raises UsageError if this release cannot open it."""
    try:
        saved = json.loads(content)
    except json.JSONDecodeError as error:
        raise UsageError(
            f"{path}:{error.lineno}:{error.colno}: this saved game is damaged: {error.msg}"
        ) from None
    except (ValueError, RecursionError):
        raise UsageError(f"{path}: this is not a saved game: it is not JSON text") from None
    return checked(saved, path)


def checked(saved: object, path: str) -> dict[str, Any]:
    """Raises UsageError unless it has a format that this release can open."""
    if not isinstance(saved, dict) or type(saved.get("format")) is not int:
        raise UsageError(f"{path}: this is not a saved game: it has no 'format'")
    if saved["format"] != FORMAT:
        raise UsageError(
            f"{path}: this saved game has format {saved['format']}, which needs a newer rulesrun"
        )
    if type(revision := saved.get("revision")) is int and revision > REVISION:
        raise UsageError(f"{path}: this saved game has revision {revision}, which needs a newer rulesrun")
    return saved


def rules_in(saved: Mapping[str, Any], path: str) -> Compiled:
    """Raises UsageError where the record is damaged, and RulesetError if its rules are at fault."""
    with _reading(path, "its rules"):
        files = {name: _read(content) for name, content in _field(saved, "files", dict).items()}
        document = read_files(files, _field(saved, "ruleset", str))
        ruleset = check(document, _field(saved, "players", int), _field(saved, "options", dict))
        return Compiled(ruleset, revision=_field({"revision": 1, **saved}, "revision", int))


def replay(
    saved: Mapping[str, Any], path: str, seed: int = 0, rules: Compiled | None = None
) -> Iterator[Snapshot]:
    """The game at its start and after each move. The seed is for chance once the record has run out.

    `rules` are what `rules_in` gives, if the caller has that already. It raises as `rules_in` does.
    """
    compiled = rules or rules_in(saved, path)
    with _reading(path, "its rules"):
        moves = _field(saved, "moves", list)
    with _reading(path, "its setup"):
        start = Snapshot.start(compiled, seed, len(moves) + 1, _tape(_field(saved, "setup", list)))
    yield start
    yield from played_on(start, moves, path)


def played_on(now: Snapshot, moves: Iterable[object], path: str, called: str = "move") -> Iterator[Snapshot]:
    """The game after each of these saved moves."""
    seats = {seat_name(seat): seat for seat in range(now.compiled.rules.seats)}
    for move in moves:
        with _reading(path, f"{called} {len(now.steps)}"):
            player = _field(move, "player", str)
            if player not in seats:
                raise UsageError(f"there is no player '{player}'")
            assert isinstance(move, dict)
            asked = now.asking(seats[player])
            chance = _tape(_field(move, "chance", list) if "chance" in move else [])
            now = asked.after(find_move(asked, _field(move, "move", str)), chance)
        yield now


@contextmanager
def _reading(path: str, where: str) -> Iterator[None]:
    try:
        yield
    except (ChanceWanted, WrongChance):
        raise UsageError(f"{path}: this saved game is damaged at {where}: its shuffles do not fit") from None
    except (UsageError, IllegalMove) as error:
        raise UsageError(f"{path}: this saved game is damaged at {where}: {error}") from None


def _field(entries: Any, key: str, kind: type) -> Any:
    if not isinstance(entries, dict) or type(entries.get(key)) is not kind:
        raise UsageError(f"'{key}' is missing or of the wrong kind")
    return entries[key]


def _written(content: bytes) -> dict[str, str]:
    try:
        return {"text": content.decode("utf-8")}
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(content).decode("ascii")}


def _read(written: Any) -> bytes:
    try:
        if isinstance(written, dict) and "base64" in written:
            return base64.b64decode(_field(written, "base64", str), validate=True)
        return bytes(_field(written, "text", str), "utf-8")
    except ValueError as error:
        raise UsageError(f"a file in it cannot be read: {error}") from None


def _outcomes(tape: Sequence[int]) -> list[dict[str, Any]]:
    outcomes: list[dict[str, Any]] = []
    at = 0
    while at < len(tape):
        count = tape[at]
        if count < 0:
            outcomes.append({"shuffle": list(tape[at + 1 : at + 1 - count])})
            at += 1 - count
        else:
            outcomes.append({"random": tape[at + 1], "of": count})
            at += 2
    return outcomes


def _tape(outcomes: Sequence[Any]) -> list[int]:
    tape: list[Any] = []
    for outcome in outcomes:
        if isinstance(outcome, dict) and "shuffle" in outcome:
            order = _field(outcome, "shuffle", list)
            tape += [-len(order), *order]
        else:
            tape += [_field(outcome, "of", int), _field(outcome, "random", int)]
    if not all(type(cell) is int and abs(cell) <= _LARGEST for cell in tape):
        raise WrongChance
    return tape
