"""A position that is made up, as in an example's `given`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from rulesrun.diagnostics import Diagnostic, RulesetError, did_you_mean
from rulesrun.engine.moves.parse import Reader
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.runtime.evaluate import evaluate
from rulesrun.engine.runtime.records import memory_of
from rulesrun.engine.snapshot import Snapshot, lay_table
from rulesrun.engine.visibility import ALL_SEEING, Sight
from rulesrun.language.model import nodes
from rulesrun.language.model.types import CARD, NONE, NUMBER, PLAYER, Kind
from rulesrun.reader import Entries, Items, Node, Text
from rulesrun.reader.nodes import items_of
from rulesrun.reader.schema import GIVEN_KEYS
from rulesrun.text import seat_name

if TYPE_CHECKING:
    from rulesrun.kernel.abi.position import Position


def as_entries(given: Mapping[str, Any]) -> Entries:
    """A Python mapping, as if it had been written in a ruleset."""

    def node(key: str, value: Any) -> Node:
        if isinstance(value, list | tuple):
            return Items(tuple(node(key, item) for item in value), Text.loose(str(value), key).span)
        word = "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
        return Text.loose(word, key)

    keys = {str(key): Text.loose(str(key), "position") for key in given}
    values = {str(key): node(str(key), value) for key, value in given.items()}
    return Entries(values, keys, Text.loose("", "position").span)


def position(compiled: Compiled, given: Entries, seed: int) -> Snapshot:
    """Raises RulesetError, at the entry that is wrong."""
    return started(laid(compiled, given), seed)


def laid(compiled: Compiled, given: Entries) -> Snapshot:
    """The table of a `position`, which can be `started` with any seed."""
    return _Given(compiled, given).table()


def started(table: Snapshot, seed: int) -> Snapshot:
    return table.run("start_given", seed)


def _error(node: Node, code: str, message: str, hint: str) -> RulesetError:
    return RulesetError([Diagnostic(node.span, code, message, hint)])


def text_of(node: Node) -> Text:
    if not isinstance(node, Text):
        raise _error(node, "type-mismatch", "this should be a single value", "write it without brackets")
    return node


def _texts(node: Node) -> list[Text]:
    return [text_of(item) for item in items_of(node)]


class _Given:
    def __init__(self, compiled: Compiled, given: Entries) -> None:
        self.compiled = compiled
        self.entries = given
        self.given = given.values
        self.active = self._player(self.given["active"]) if "active" in self.given else 0

    def table(self) -> Snapshot:
        compiled = self.compiled
        zones = {key: number for key in self.given if (number := self._zone(key)) is not None}
        table = lay_table(compiled, self._piles(zones))
        pos = compiled.read(table)
        pos.active = self.active
        if "turns" in self.given:
            pos.turns = compiled.ruleset.constant(text_of(self.given["turns"]), NUMBER)
        if "out" in self.given:
            pos.out = sum({1 << self._player(node) for node in _texts(self.given["out"])})
            if pos.out and not compiled.program.constants["ELIMINATES"]:
                raise _error(
                    self.given["out"], "bad-example", "nobody is ever out in this game", "leave 'out' out"
                )
        pos.phase = self._phase()
        for key in self.given:
            if key not in zones and key not in GIVEN_KEYS:
                self._set_variable(pos, key)
        if "face_up" in self.given:
            wanted = self.given["face_up"]
            expr = compiled.ruleset.expression(
                wanted if isinstance(wanted, Items) else text_of(wanted), CARD.listed
            )
            for token in evaluate(Compiled(compiled.ruleset, [expr]), bytes(memory_of(pos)), 0, expr):
                if token != NONE:
                    pos.cards[token].face_up = 1
        pos.target = -1 if "phase" in self.given else 0
        return Snapshot(compiled, bytes(memory_of(pos))[: len(table)])

    def _player(self, node: Node) -> int:
        text, seats = text_of(node), self.compiled.rules.seats
        if text.span.path in GIVEN_KEYS and text.value.isdecimal() and int(text.value) < seats:
            return int(text.value)  # from Python, where seats are numbers
        seat = self.compiled.ruleset.constant(text, PLAYER)
        if seat == NONE:
            raise _error(node, "unknown-name", f"there is no player '{text.value}'", f"write P1 to P{seats}")
        return seat

    def _phase(self) -> int:
        if "phase" not in self.given:
            return 0
        name, phases = text_of(self.given["phase"]), self.compiled.layout.phases
        if name.value not in phases:
            hint = did_you_mean(name.value, phases) or f"the phases are {', '.join(phases)}"
            raise _error(name, "unknown-name", f"no phase is called '{name.value}'", hint)
        return phases[name.value]

    def _zone(self, name: str) -> int | None:
        numbers, name = self.compiled.zone_numbers, name.replace(", ", ",")
        return numbers.get(name, numbers.get(f"{seat_name(self.active)}.{name}"))

    def _piles(self, named: Mapping[str, int]) -> list[list[int]]:
        """The faces in each zone, and last those that are out of the game."""
        compiled = self.compiled
        piles = [list(pile) for pile in compiled.layout.opening] + [[]]
        copies = Counter(face for pile in piles for face in pile)
        spare = [face for zone in sorted(set(named.values())) for face in piles[zone]]
        others = [pile for zone, pile in enumerate(piles) if zone not in named.values()]
        filled = set()
        for key, zone in named.items():
            if zone in filled:
                raise _error(self.entries.keys[key], "duplicate-name", "this zone is given twice", "keep one")
            filled.add(zone)
            piles[zone] = []
            for name in _texts(self.given[key]):
                face = self._face(name)
                piece = (*compiled.rules.faces[face].sides, face)[0]  # as it starts
                source = next((pile for pile in [spare, *others] if piece in pile), None)
                if source is None and compiled.rules.decks:
                    source, piece = self._any_deck_card(spare, others)
                if source is None:
                    message = f"there are not enough cards called '{name.value}'"
                    raise _error(name, "bad-example", message, f"this game has {copies[piece]} of them")
                source.remove(piece)
                piles[zone].append(face)
        rest = -1
        if "rest" in self.given:
            name = text_of(self.given["rest"])
            found = self._zone(name.value)
            if found is None:
                hint = did_you_mean(name.value, compiled.zone_numbers) or "name one pile, such as 'draw'"
                raise _error(name, "unknown-name", f"no zone is called '{name.value}'", hint)
            rest = found
        piles[rest][:0] = spare
        return piles

    def _any_deck_card(self, spare: list[int], others: list[list[int]]) -> tuple[list[int] | None, int]:
        """With decks, any card of the pool may be named. It replaces the largest pile's bottom card."""
        source = spare or max(others, key=len)
        return (source, source[0]) if source else (None, 0)

    def _face(self, name: Text) -> int:
        faces = self.compiled.face_numbers
        if name.value in self.compiled.sides_called:
            return faces[self.compiled.sides_called[name.value][0]]
        if name.value not in faces:
            hint = did_you_mean(name.value, faces) or f"cards have names such as '{next(iter(faces), '')}'"
            raise _error(name, "unknown-name", f"no card is called '{name.value}'", hint)
        return faces[name.value]

    def _set_variable(self, pos: Position, key: str) -> None:
        compiled, layout = self.compiled, self.compiled.layout
        holder, _, name = key.rpartition(".")
        named = (
            layout.variable_cells[cell]
            for known, cell in layout.named_cells.items()
            if known.endswith(f".{name}") or known == name
        )
        variable = next(named, None) or next((each for each in layout.card_cells if each.name == name), None)
        if variable is None or (variable.per == "game" and holder) or (variable.per == "card" and not holder):
            known = [*compiled.zone_numbers, *Sight(compiled, pos, ALL_SEEING).variables(), *GIVEN_KEYS]
            hint = did_you_mean(key, known) or "write a zone as 'draw', 'P1.hand' or 'build[2]'"
            raise _error(
                self.entries.keys[key], "unknown-name", f"no zone or variable is called '{key}'", hint
            )
        whose = Text(holder, self.entries.keys[key].span)
        value, cell = self._value(pos, variable, text_of(self.given[key])), layout.cells[variable]
        if variable.per == "card":
            for token in self._cards(pos, whose):
                pos.cards[token].values[cell] = value
            return
        if variable.allowed is not None and value != NONE and value not in variable.allowed:
            raise _error(self.given[key], "bad-example", f"'{name}' cannot be {value}", "keep to its `range`")
        seat = self._player(whose) if holder else self.active
        pos.variables[layout.named_cells[name if variable.per == "game" else f"{seat_name(seat)}.{name}"]] = (
            value
        )

    def _value(self, pos: Position, variable: nodes.Variable, text: Text) -> int:
        kind = variable.type.kind
        if text.value != "none" and kind is Kind.CARD:
            return self._cards(pos, text)[0]
        if kind is Kind.ZONE and (zone := self._zone(text.value)) is not None:
            return zone
        return self.compiled.ruleset.constant(text, variable.type)

    def _cards(self, pos: Position, text: Text) -> Sequence[int]:
        wanted = Reader(Sight(self.compiled, pos, ALL_SEEING), self.active).pick(text.value.strip('"'), CARD)
        if wanted is None or not wanted.items[0] or text.value == "none":
            hint = (
                did_you_mean(text.value, self.compiled.face_numbers) or "write a card as in a move: 7@P1.hand"
            )
            raise _error(text, "unknown-name", f"there is no card '{text.value}' in this position", hint)
        return wanted.items[0]
