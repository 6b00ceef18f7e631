"""What an author's `about` takes for granted: the options' numbers, who is next, and where play goes."""

from __future__ import annotations

import re
from collections.abc import Iterable

from rulesrun.analysis.index import parts_behind
from rulesrun.language.model import nodes as m
from rulesrun.language.model.types import NUMBER
from rulesrun.language.model.walk import walk
from rulesrun.report.rulebook.names import phase_title
from rulesrun.report.rulebook.page import listed, strong, words

_TELLS_OF_THE_TURN = re.compile(
    r"\b(turn passes|pass(es)? (the (turn|die|dice)|to)|ends? (your|the) turn|turn ends|next player)\b",
    re.IGNORECASE,
)


def named(phase: str) -> str:
    return strong(phase_title(phase))


class Numbers:
    """The options' numbers, each given once, as an `about` can only say "the target"."""

    def __init__(self, rules: m.Rules) -> None:
        self._untold = [each for each in rules.options if each.type == NUMBER]

    def of(self, parts: Iterable[m.Part | None]) -> str:
        used = {part.setting for part in parts_behind(*filter(None, parts)) if isinstance(part, m.Const)}
        said = [f"“{words(each.name)}” is {each.value}" for each in self._untold if each.name in used]
        self._untold = [each for each in self._untold if each.name not in used]
        return f"In these rules, {listed(said)}." if said else ""


def turn_after(body: m.Block, about: str) -> str:
    is_news = always_passes(body) and not _TELLS_OF_THE_TURN.search(about)
    return "Then the turn passes." * is_news


def always_passes(block: m.Block, inside: tuple[m.Define, ...] = ()) -> bool:
    """Whether every way through it gives the turn to the next player."""
    for statement in block:
        match statement:
            case m.PassTurn():
                return statement.to is None
            case m.If() if all(always_passes(each, inside) for each in (statement.then, statement.otherwise)):
                return True
            case m.Do(call=m.Call(define=define)) if define not in inside:
                if always_passes(define.body, (*inside, define)):
                    return True
        if any(isinstance(part, m.Goto | m.Return) for part in walk(statement)):
            return False
    return False


def passes_in(block: m.Block) -> list[m.PassTurn]:
    return [part for part in parts_behind(*block) if isinstance(part, m.PassTurn)]


def leads_to(block: m.Block) -> str:
    """The phase that the block always goes to, if there is one."""
    *before, last = block or [None]
    is_sure = isinstance(last, m.Goto) and not any(
        isinstance(part, m.Goto | m.Return) for part in walk(*before)
    )
    return last.phase if isinstance(last, m.Goto) and is_sure else ""


def may_lead_to(block: m.Block) -> str:
    """ "**Naming** or **Scoring**", of all that the block can go to."""
    phases = dict.fromkeys(part.phase for part in parts_behind(*block) if isinstance(part, m.Goto))
    return listed([named(each) for each in phases], "or")
