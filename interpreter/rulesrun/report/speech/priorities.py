"""Why some moves come before others."""

from __future__ import annotations

from rulesrun.engine.inquiry import Inquiry
from rulesrun.engine.moves.write import Picked, tokens_in
from rulesrun.language.model import nodes
from rulesrun.report.rulebook.page import words
from rulesrun.report.rulebook.verbs import is_command
from rulesrun.report.speech.cases import Case
from rulesrun.report.speech.deeds import title_of, verb_of
from rulesrun.report.speech.reasons import Reason
from rulesrun.report.speech.sentences import Speaker, stopped
from rulesrun.text import listed

_MOST_NAMED = 5


def rank_of(action: nodes.Action, case: Case) -> int | None:
    return case.value(action.priority) if action.priority else 0


def ranked_moves(inquiry: Inquiry) -> list[Picked]:
    """The legal moves among which priorities count. Interrupts stand beside a phase's own."""
    now = inquiry.now
    moves = [move for move in now.menu if move.form.action]
    own = [move for move in moves if move.form.action and now.phase.name in move.form.action.phases]
    return own or moves


def owed(speaker: Speaker, inquiry: Inquiry, seat: int) -> Reason | None:
    """What the seat must do before anything of a lower priority."""
    moves = ranked_moves(inquiry)
    if not moves or (action := moves[0].form.action) is None:
        return None
    rule = action.priority.span if action.priority else None
    case = Case.of_move(inquiry, seat, moves[0])
    if (rank_of(action, case) or 0) > 0 and (filled := case.worded(action.why_first)):
        return Reason(stopped(speaker.authored(filled)), rule, True)
    forms = {move.form.name: move.form for move in moves}
    if len(forms) > 1 or not (is_command(words(action.name)) or action.carrier):
        return Reason(
            f"You must choose {listed([f'“{title_of(each)}”' for each in forms.values()], 'or')} first.", rule
        )
    decision = inquiry.now.decision
    first = " first" * bool(decision and len(decision.forms) > 1)
    verb = verb_of(moves[0].form).removesuffix(" card").removesuffix(" that")
    return Reason(f"You must {verb}{_first_cards(speaker, inquiry, moves, seat)}{first}.", rule)


def pressing(speaker: Speaker, inquiry: Inquiry) -> Reason | None:
    """What is owed, where that keeps the seat from the phase's other actions."""
    now, moves = inquiry.now, ranked_moves(inquiry)
    own = [action for action in now.compiled.rules.actions if now.phase.name in action.phases]
    if len(own) < 2 or not moves or (action := moves[0].form.action) not in own or action is None:
        return None
    rank = rank_of(action, Case.of_move(inquiry, now.pos.chooser, moves[0])) or 0
    return owed(speaker, inquiry, now.pos.chooser) if rank > 0 else None


def outranked(speaker: Speaker, action: nodes.Action, case: Case, doing: str) -> Reason:
    """Why a move that meets its own conditions is not legal."""
    rule = action.priority.span if action.priority else None
    if (rank_of(action, case) or 0) < 0:
        if filled := case.worded(action.why_first):
            return Reason(stopped(speaker.authored(filled)), rule, True)
        if isinstance(action.priority, nodes.Const) or not action.choices:
            return Reason(f"You can {doing} only when you have no other move.", rule)
    reason = owed(speaker, case.inquiry, case.me) or Reason(f"You cannot {doing} now.")
    return reason._replace(rule=reason.rule or rule)


def _first_cards(speaker: Speaker, inquiry: Inquiry, moves: list[Picked], seat: int) -> str:
    """ " your 1", from the first pick of each move."""
    sight = inquiry.sight
    tokens = [
        token for move in moves if move.picks for token in tokens_in(move.picks[0], move.form.picks[0][1])
    ]
    names = list(dict.fromkeys(map(sight.name, tokens)))
    if not tokens:
        return ""
    if len(names) > _MOST_NAMED or not all(map(sight.knows, tokens)):
        return " another card"
    is_own = all(sight.compiled.layout.places[sight.zone_of(token)].owner == seat for token in tokens)
    return f" {'your ' * is_own}{listed([speaker.card(name) for name in names], 'or')}"
