"""The journal in a saved game, which may come from anyone."""

import hashlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from rulesrun.diagnostics import UsageError
from rulesrun.table.shared.company import by_seat
from rulesrun.table.shared.journal import (
    LONGEST_TEXT,
    MOST_COMMENTS,
    MOST_REFUSALS,
    RATINGS,
    Journal,
    Moment,
    Remark,
    Rule,
    Timing,
)
from rulesrun.table.shared.seating import HUMAN
from rulesrun.text import seat_name

_MOST_SECONDS = 10**9
_LARGEST = 10**9  # of a line's number, or a picture's


def journal_in(saved: Mapping[str, Any], sitters: Sequence[str]) -> Journal:
    """`sitters` are taken to have made the moves that do not say. Raises UsageError with what is wrong."""
    seats = {seat_name(seat): seat for seat in range(len(sitters))}
    moves = _entries(saved, "moves")
    ratings = by_seat(saved, "ratings", len(sitters))
    if not all(type(rating) is int and rating in RATINGS for rating in ratings.values()):
        raise UsageError(f"'ratings' must be from {RATINGS[0]} to {RATINGS[-1]}")
    return Journal(
        _text(saved, "id") if "id" in saved else _id_by_deal(saved),
        _began(saved),
        tuple(_timing(move, sitters[_seat(move, seats)]) for move in moves),
        _remarks(saved, "comments", seats, MOST_COMMENTS),
        _remarks(saved, "refusals", seats, MOST_REFUSALS),
        ratings,
    )


def _id_by_deal(saved: Mapping[str, Any]) -> str:
    """For a game that was saved without one. It keeps this id if it is carried on."""
    return hashlib.sha256(json.dumps(saved.get("setup"), sort_keys=True).encode()).hexdigest()[:16]


def _began(saved: Mapping[str, Any]) -> str:
    if "began" not in saved:
        return ""
    try:
        return datetime.fromisoformat(_text(saved, "began")).astimezone(UTC).isoformat(timespec="seconds")
    except (ValueError, OverflowError):
        raise UsageError("'began' is not a time") from None


def _timing(move: Mapping[str, Any], sitter: str) -> Timing:
    for key in ("seconds", "thought"):
        if key in move and not (type(move[key]) in (int, float) and 0 <= move[key] <= _MOST_SECONDS):
            raise UsageError(f"a move's '{key}' is not a number of seconds")
    usual = "" if "seconds" in move or sitter == HUMAN else sitter[:LONGEST_TEXT]
    return Timing(move.get("seconds"), move.get("thought"), _text(move, "bot") if "bot" in move else usual)


def _remarks(saved: Mapping[str, Any], key: str, seats: Mapping[str, int], most: int) -> tuple[Remark, ...]:
    remarks, counts = [], Counter[int]()
    for number, entry in enumerate(_entries(saved, key), 1):
        try:
            seat, moment = _seat(entry, seats), _moment(entry, len(saved["moves"]))
            remarks.append(Remark(seat, moment, _text(entry, "text"), _rule(entry)))
        except UsageError as error:
            raise UsageError(f"in number {number} of its '{key}', {error}") from None
        counts[seat] += 1
        if counts[seat] > most:
            raise UsageError(f"{seat_name(seat)} has more than {most} '{key}'")
    return tuple(remarks)


def _moment(entry: Mapping[str, Any], moves: int) -> Moment:
    ahead = entry.get("ahead", [])
    if not isinstance(ahead, list) or not all(isinstance(move, str) for move in ahead):
        raise UsageError("'ahead' must list moves")
    return Moment(
        _number(entry, "after", moves),
        tuple(_entries(entry, "undone")),
        _number(entry, "held", _LARGEST) if "held" in entry else None,
        tuple(ahead),
        entry.get("hindsight") is True,
    )


def _rule(entry: Mapping[str, Any]) -> Rule | None:
    if "rule" not in entry:
        return None
    rule = entry["rule"] if isinstance(entry["rule"], dict) else {}
    return Rule(_text(rule, "file"), _number(rule, "line", _LARGEST), _text(rule, "code"))


def _entries(within: Mapping[str, Any], key: str) -> list[Mapping[str, Any]]:
    entries = within.get(key, [])
    if not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise UsageError(f"'{key}' must be a list of objects")
    return entries


def _seat(entry: Mapping[str, Any], seats: Mapping[str, int]) -> int:
    player = _text(entry, "player")
    if player not in seats:
        raise UsageError(f"there is no player '{player}'")
    return seats[player]


def _text(entry: Mapping[str, Any], key: str) -> str:
    text = entry.get(key)
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise UsageError(f"'{key}' must be text of at most {LONGEST_TEXT:,} characters")
    return text


def _number(entry: Mapping[str, Any], key: str, most: int) -> int:
    number = entry.get(key)
    if type(number) is not int or not 0 <= number <= most:
        raise UsageError(f"'{key}' must be a whole number from 0 to {most:,}")
    return number
