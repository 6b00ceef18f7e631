"""What a page is told of the course of play, besides the scene itself."""

from typing import Any

from rulesrun.engine.decision import Asking
from rulesrun.engine.events import Acted, Moved, Paused, Said
from rulesrun.engine.visibility import audience_of
from rulesrun.report.speech import Voice, text_of
from rulesrun.table.shared.hidden_offers import Shown, is_interrupt, is_pass, moments, story, takes_interrupts
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.undo import can_undo
from rulesrun.table.web.flow import Flow
from rulesrun.table.web.motion import flights, start_of_deal

_MOST_SENTENCES = 4  # of what another player's move did


def play_fields(match: Match, flow: Flow, shown: Shown, seat: int | None) -> dict[str, Any]:
    log = story(shown.history, audience_of(match.compiled, seat))
    is_paused = not flow.is_caught_up and log and isinstance(log[-1].event, Paused)
    length = _length_at_last_move(shown)
    is_interrupted = length > 1 and is_interrupt(shown.history[length - 2]) and seat == shown.now.pos.active
    return {
        "flights": flights(shown.history, flow.flown),
        "fresh": start_of_deal(match.compiled, log),
        "clock": flow.clock_fields(),
        "pause": text_of(Voice(match.compiled, seat, shown.names).line(log[-1].event)) if is_paused else "",
        "interrupted": _last_move(shown, seat) if is_interrupted else "",
        "mayWait": seat is not None and flow.may_wait(seat),
        "mayGo": seat is not None and flow.may_go_on(seat),
        "undo": seat is not None and flow.is_caught_up and _can_undo(match, seat),
        "passing": seat in match.passing,
        "rating": None if seat is None else match.journal.ratings.get(seat),
        "moments": len(moments(match.history)) if shown.now.is_over else 0,
    }


def decision_of(match: Match, flow: Flow, shown: Shown, seat: int | None) -> object:
    """Differs whenever the seat has a new decision, or a new picture, in front of it."""
    now = shown.now
    moves = now.asking(seat).moves if seat is not None and seat in now.deciders else []
    texts = [move.text for move in moves]
    if texts and seat is not None and now.asks(Asking.SEALED) and not takes_interrupts(now):
        # A seat that has run ahead keeps its decision while the others' rounds catch up.
        made = sum(step.player == seat for step in now.steps) + len(match.company.ahead.get(seat, ()))
        return made, now.phase.name, texts
    return flow.moment, texts


def what_came_first(shown: Shown, seat: int | None) -> str:
    """Why something that the seat sent has come too late."""
    return _last_move(shown, seat) or "The table moved on before that arrived."


def _last_move(shown: Shown, seat: int | None) -> str:
    """The last move and what it did, if it was another player's."""
    compiled, length = shown.now.compiled, _length_at_last_move(shown)
    if shown.history[length - 1].steps[-1].player in (None, seat):
        return ""
    audience = audience_of(compiled, seat)
    lines = story(shown.history, audience)[len(story(shown.history[: length - 1], audience)) :]
    sentences = zip(lines, Voice(compiled, seat, shown.names).log(lines, shown.history), strict=True)
    told = [
        text_of(each) for line, each in sentences if each and isinstance(line.event, Acted | Moved | Said)
    ]
    return " ".join(told[:_MOST_SENTENCES])


def _length_at_last_move(shown: Shown) -> int:
    """Passes are left out, as the viewer may not know of them."""
    history, length = shown.history, len(shown.history)
    while length > 1 and is_pass(history[length - 2], history[length - 1]):
        length -= 1
    return length


def _can_undo(match: Match, seat: int) -> bool:
    return bool(match.company.ahead.get(seat)) or can_undo(match.history, seat, match.people)
