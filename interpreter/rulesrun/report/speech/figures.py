"""The figures on the table: the variables that a player keeps track of, and what `show` adds."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from rulesrun.analysis.prospects import idle_counters, spent_variables
from rulesrun.engine import events
from rulesrun.engine.inquiry import Inquiry
from rulesrun.engine.pieces import UNSEEN
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.report.rulebook.page import prose, words
from rulesrun.report.speech.cases import Case
from rulesrun.report.speech.sentences import Speaker, as_heard, text_of


class Figure(NamedTuple):
    seat: int | None
    name: str
    word: str  # empty for a truth, which is shown only while it holds
    about: str


def figures(speaker: Speaker, inquiry: Inquiry) -> list[Figure]:
    rules = speaker.compiled.rules
    found = list(_variables(speaker, inquiry))
    for figure in rules.figures:
        for seat in {"game": [None], "card": []}.get(figure.per, list(range(rules.seats))):
            if (word := _worked_out(speaker, inquiry, figure, seat)) is not None:
                found.append(Figure(seat, words(figure.name), word, prose(figure.about)))
    return found


def card_figures(speaker: Speaker, inquiry: Inquiry) -> dict[int, list[tuple[str, str]]]:
    found: dict[int, list[tuple[str, str]]] = {}
    for figure in speaker.compiled.rules.figures:
        for number, place in enumerate(speaker.compiled.layout.places if figure.card else ()):
            for token in inquiry.sight.tokens(number) if place.zone in figure.zones else ():
                if (word := _worked_out(speaker, inquiry, figure, place.owner, token)) is not None:
                    found.setdefault(token, []).append((figure.name, word))
    return found


def _worked_out(
    speaker: Speaker, inquiry: Inquiry, figure: nodes.Figure, owner: int | None, card: int = NONE
) -> str | None:
    """None if it is not drawn for this reader."""
    layout, audience = speaker.compiled.layout, inquiry.sight.audience

    def is_for(who: nodes.Audience) -> bool:
        step = layout.sides if figure.per == "team" else layout.rules.seats
        own = 0 if owner is None else sum(1 << seat for seat in range(owner % step, layout.rules.seats, step))
        seats = {"owner": own, "others": layout.everyone & ~own}.get(who, layout.everyone)
        return who != "nobody" and seats & audience == audience

    if not is_for(figure.shown):
        return None
    knowing = Inquiry(inquiry.now, ALL_SEEING) if is_for(figure.seen_by) else inquiry
    case = Case(
        knowing,
        inquiry.now.pos.active if owner is None else owner,
        {figure.card: card} if figure.card else {},
    )
    value = case.value(figure.value) if figure.when is None or case.value(figure.when) else None
    return None if value is None else _word(speaker, knowing, value, figure.value.type)


def _word(speaker: Speaker, inquiry: Inquiry, value: int, held: Type) -> str | None:
    if value in (NONE, ()) or (held.kind is Kind.TRUTH and not held.depth):
        return "" if value == 1 else None
    heard = as_heard(inquiry.sight, value, held)
    if isinstance(heard, events.Named) and heard.is_unseen:
        return UNSEEN
    return text_of(speaker.parts(speaker.heard(heard, as_you=False)))


def _variables(speaker: Speaker, inquiry: Inquiry) -> Iterator[Figure]:
    sight, layout, rules = inquiry.sight, speaker.compiled.layout, speaker.compiled.rules
    replaced = {words(figure.name) for figure in rules.figures if figure.per != "card"}
    counters, spent = idle_counters(rules), spent_variables(rules, inquiry.now.phase)
    for name, number in layout.named_cells.items():
        cell, value = layout.values[number], sight.pos.variables[number]
        variable, is_known = cell.variable, sight.knows_variable(number)
        is_shown = layout.cell_watchers(cell, variable.shown) & sight.audience == sight.audience
        if not is_shown or variable.shown == "nobody" or words(variable.name) in replaced:
            continue
        if variable in spent or (variable in counters and is_known and value == 0):
            continue
        if (word := _word(speaker, inquiry, value, variable.type) if is_known else UNSEEN) is not None:
            seat = None if cell.holder is None else int(name[1:].partition(".")[0]) - 1
            by = variable.for_each
            counter = "" if by is None or cell.key is None else f"{by.word(cell.key)} "
            yield Figure(seat, words(counter + variable.name), word, prose(variable.about))
