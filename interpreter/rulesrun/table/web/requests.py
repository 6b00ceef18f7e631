"""What a page may ask and do, as JSON values. It knows nothing of how they travel."""

from collections.abc import Mapping
from typing import Any

from rulesrun.table.web.declined import Declined
from rulesrun.table.web.presence import POLL_SECONDS
from rulesrun.table.web.room import Room

_MOST_CLICKS = 60
_FIELDS: dict[str, dict[str, tuple[type, ...]]] = {
    "move": {"ticket": (int,), "move": (str,)},
    "why": {"ticket": (int,), "clicks": (list,), "action": (str, type(None))},
    "hint": {"ticket": (int,)},
    "undo": {"ticket": (int,)},
    "wait": {},
    "go": {"ticket": (int,)},
    "passing": {"on": (bool,)},
    "name": {"name": (str,)},
    "comment": {"ticket": (int,), "text": (str,), "moment": (int, type(None))},
    "rate": {"ticket": (int,), "rating": (int,)},
    "fill": {"seat": (int, type(None))},
    "restart": {"deal": (int,)},
}
_HOST_ONLY = ("fill", "restart")


async def read(room: Room, seat: int | None, what: str, query: Mapping[str, str]) -> dict[str, Any] | None:
    """None if the state is still the version that came `after`, once it has had time to change."""
    match what:
        case "state":
            room.join(seat)
            feed, known = room.feeds[seat], query.get("after")
            if known == str(feed.version) and "now" not in query and not room.closed:
                await feed.wait(POLL_SECONDS)
            return None if known == str(feed.version) else room.state(seat)
        case "layout":
            return room.layout | {"look": room.gallery.fields}
        case "review":
            moment = query.get("moment", "")
            return room.review(int(moment) if moment.isdecimal() and len(moment) < 10 else -1)
    raise Declined(404, "There is no such thing to ask for.")


def check_exists(what: str) -> None:
    if what not in _FIELDS:
        raise Declined(404, "There is no such thing to do.")


async def act(room: Room, seat: int | None, what: str, message: object) -> dict[str, Any]:
    fields = _checked(what, message)
    if what == "why":
        clicks = fields["clicks"]
        is_sound = len(clicks) <= _MOST_CLICKS and all(isinstance(each, str) for each in clicks)
        if not is_sound or not (clicks or fields.get("action")):
            raise Declined(400, "The message's 'clicks' must list what was clicked.")
        parts = [click.partition(" ")[::2] for click in clicks]
        return await room.why_not(seat, fields["ticket"], parts, fields.get("action"))
    if seat is None:
        raise Declined(403, "Spectators only watch.")
    room.join(seat)
    if what in _HOST_ONLY and seat != room.in_charge:
        raise Declined(403, "Only the host can do that.")
    match what:
        case "move":
            await room.move(seat, fields["ticket"], fields["move"])
        case "hint":
            return {"move": await room.hint(seat, fields["ticket"])}
        case "undo":
            room.undo(seat, fields["ticket"])
        case "wait":
            room.wait(seat)
        case "go":
            room.go_on(seat, fields["ticket"])
        case "passing":
            room.set_passing(seat, fields["on"])
        case "name":
            room.rename(seat, fields["name"])
        case "comment":
            room.keep(room.feedback.comment, seat, fields["ticket"], fields["text"], fields.get("moment"))
        case "rate":
            room.keep(room.feedback.rate, seat, fields["ticket"], fields["rating"])
        case "fill":
            room.fill_seats(fields.get("seat"))
        case "restart":
            await room.restart(seat, fields["deal"])
    return {}


def _checked(what: str, message: object) -> dict[str, Any]:
    check_exists(what)
    fields = _FIELDS[what]
    if not isinstance(message, dict) or message.keys() - fields.keys():
        raise Declined(400, f"The message must be an object with only: {', '.join(fields) or 'nothing'}.")
    for name, kinds in fields.items():
        if type(message.get(name)) not in kinds:
            raise Declined(400, f"The message's '{name}' is missing or of the wrong kind.")
    return message
