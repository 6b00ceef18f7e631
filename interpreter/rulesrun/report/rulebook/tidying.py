"""Statements without those that a player would find pointless, such as dealing no cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rulesrun.analysis.index import parts_behind
from rulesrun.language.model import nodes as m
from rulesrun.language.model.nodes import Operator
from rulesrun.report.rulebook.names import Names


def without_last_return(block: m.Block) -> m.Block:
    """A `return` with no value and no step after it skips nothing."""
    match block:
        case (*rest, m.Return(value=None)):
            return without_last_return(tuple(rest))
        case (*rest, m.If() as last):
            then, otherwise = without_last_return(last.then), without_last_return(last.otherwise)
            return (*rest, replace(last, then=then, otherwise=otherwise))
    return block


def steady_variables(rules: m.Rules) -> set[m.Variable]:
    """Those that keep their value while cards move, as no trigger or `when_empty` sets them."""
    blocks = [*(trigger.body for trigger in rules.triggers), *rules.when_empty.values()]
    reached = [
        part for part in parts_behind(*(s for b in blocks for s in b)) if isinstance(part, m.Statement)
    ]
    passes_turn = any(part.facts().passes_turn for part in reached)
    set_there = {part.facts().sets for part in reached}
    return {
        each
        for each in rules.variables
        if each.per != "card" and each not in set_there and not (passes_turn and each.resets_each_turn)
    }


class FirstTime:
    """The steps that do something as the game starts. A deal that comes round again has more to clear up."""

    def __init__(self, names: Names) -> None:
        self._names = names
        rules = names.rules
        self._touched: set[object] = {batch.zone for batch in rules.batches if batch.copies}
        self._touched |= {zone for zone in rules.zones if zone.holds_deck}
        self._is_sure = True  # nothing has happened that `_touched` does not tell of

    def needed(self, block: Iterable[m.Statement]) -> m.Block:
        """Give it the blocks in the order in which they run."""
        return tuple(self._needed(block))

    def _needed(self, block: Iterable[m.Statement]) -> Iterator[m.Statement]:
        for statement in block:
            if isinstance(statement, m.For):
                if body := self.needed(statement.body):
                    yield statement if len(body) == len(statement.body) else replace(statement, body=body)
            elif not (self._is_sure and self._is_idle(statement)):
                self._note(statement)
                yield statement

    def _is_idle(self, statement: m.Statement) -> bool:
        match statement:
            case m.Assign(target=m.VariableOf(variable=variable), value=value):
                is_same = self._names.fixed(value) == variable.start
                return is_same and variable not in self._touched
            case m.Move(cards=cards):
                return not self._names.code.zones(cards) & self._touched
            case m.SitOut(out=False):
                return Operator.PLAYERS not in self._touched
        return False

    def _note(self, statement: m.Statement) -> None:
        for part in parts_behind(statement):
            if isinstance(part, m.Offer):
                self._is_sure = False
            if isinstance(part, m.Statement):
                facts = part.facts()
                if self._names.rules.triggers and (
                    facts.moves or facts.passes_turn or isinstance(part, m.Do)
                ):
                    self._is_sure = False
                self._touched |= {facts.sets, *[Operator.PLAYERS] * facts.eliminates}
                self._touched |= self._names.code.zones(facts.moves[1]) if facts.moves else set()
