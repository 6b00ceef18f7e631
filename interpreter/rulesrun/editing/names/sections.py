"""Which keys of a ruleset hold names or code, and which locals each of them has."""

from __future__ import annotations

from collections.abc import Mapping

from rulesrun import bundled
from rulesrun.editing.names import cards, code, examples
from rulesrun.editing.names.code import FIXED, Code, Scope
from rulesrun.editing.names.declarations import heading
from rulesrun.editing.names.index import (
    Declaration,
    Index,
    Locals,
    Room,
    Symbol,
    Use,
    entries_of,
    part_of,
    texts_of,
)
from rulesrun.reader.nodes import Entries, Node, Text, items_of, values_of
from rulesrun.reader.schema import CELL_KINDS

_EVENTS = ("after", "before", "instead_of", "modifies")
_TYPES = ("number", "boolean", "player", "card", "zone", "name", "phase")
_BOTS = ("random", "greedy", "search", "learned")

Fields = Mapping[str, Node]


def find_uses(index: Index) -> None:
    _declarations(index)
    cards.find_uses(index)
    for key, node in index.entries("define"):
        _define(index, key, node)
    for _, node in index.entries("phases"):
        _phase(index, values_of(node))
    for key, node in (*index.entries("actions"), *index.entries("triggers")):
        _rule(index, key.value, values_of(node), {})
    for key, node in index.entries("abilities"):
        _ability(index, key, values_of(node))
    for key, node in index.entries("show"):
        _figure(index, key, node)
    for _, node in index.entries("strategies"):
        _strategy(index, values_of(node))
    for node in index.sections("market"):
        _words(index, values_of(node), {"action": "action", "price": "attribute", "to": "zone"})
    for node in index.sections("deck_rules"):
        _conditions(index, node, _supplied("cards"))
    for line in (line for node in index.sections("win") for line in items_of(node)):
        _expressions(index, values_of(line), ("when", "who", "highest", "lowest"), {})
    for root in index.reading.roots.values():
        _expressions(index, values_of(root), ("payoff", "goal", "role", "invariants"), {})
    for example in (example for node in index.sections("examples") for example in items_of(node)):
        examples.example(index, example)


def _supplied(name: str) -> Scope:
    return {name: Symbol("supplied", name)}


def _expressions(index: Index, fields: Fields, keys: tuple[str, ...], scope: Locals) -> None:
    for key in keys:
        code.expressions(index, fields.get(key), scope)


def _fixed(index: Index, *nodes: Node | None) -> None:
    for node in nodes:
        code.expressions(index, node, {}, FIXED)


def _words(index: Index, fields: Fields, kinds: Mapping[str, str]) -> None:
    """Keys that hold a name of one kind, or a list of them."""
    for key, kind in kinds.items():
        for text in texts_of(fields.get(key)):
            index.refer(text, kind)


def _declarations(index: Index) -> None:
    _fixed(index, *index.sections("teams"))
    for text in (text for node in index.sections("use") for text in texts_of(node)):
        index.refer(text, words=sorted(path.stem for path in bundled.LIBRARIES.glob("*.yaml")))
    for _, node in index.entries("attributes"):
        values = values_of(node).get("values", node)
        if isinstance(values, Text) and code.WORD.fullmatch(values.value):
            index.refer(values, words=("boolean", *CELL_KINDS))
        else:
            _fixed(index, *(text for text in texts_of(values) if not code.WORD.fullmatch(text.value)))
    for _, node in index.entries("options"):
        _option(index, node)
    for _, node in index.entries("zones"):
        fields = values_of(node)
        _fixed(index, fields.get("piles"))
        _words(index, fields, {"group_by": "attribute"})
        code.statements(index, fields.get("when_empty"), {})
        for text in texts_of(fields.get("grid")):
            for word in code.WORD.finditer(text.value):
                index.refer(part_of(text, *word.span()), "option")
    for _, node in index.entries("variables"):
        fields = values_of(node)
        _fixed(index, fields.get("start", node), fields.get("range"))
        _words(index, fields, {"for_each": "attribute"})
        for text in texts_of(fields.get("type")):
            is_word = text.value in _TYPES and not index.find(text.value, "choice")
            index.refer(text, "attribute", *(() if is_word else ("option",)), words=_TYPES)


def _option(index: Index, node: Node) -> None:
    fields = values_of(node)
    declared = {each.span for choices in index.declarations.values() for each in choices}
    listed = [text for text in texts_of(fields.get("one_of")) if text.span not in declared]
    _fixed(index, fields.get("range"), *listed)
    for text in texts_of(fields.get("default", node)):
        if "one_of" in fields and not listed:
            index.refer(text, "choice")
        else:
            _fixed(index, text)


def _define(index: Index, key: Text, node: Node) -> None:
    scope = {name.value: index.bind("parameter", name) for name in heading(key)[1:]}
    fields = node.values if isinstance(node, Entries) else {"is": node}
    code.definition(index, fields.get("is"), scope)
    code.statements(index, fields.get("do"), scope)
    code.wording(index, fields.get("about"), scope)
    code.wording(index, fields.get("why_not"), scope)


def _phase(index: Index, fields: Fields) -> None:
    code.statements(index, fields.get("do"), {})
    _expressions(index, fields, ("player", "together"), {})
    code.statements(index, fields.get("next"), {}, "next_line")
    for key, action in entries_of(fields.get("actions")):
        _rule(index, key.value, values_of(action), {})


def _ability(index: Index, key: Text, fields: Fields) -> None:
    name, *parameters = heading(key)
    constants = {each.value: index.bind("constant", each) for each in parameters}
    for part in (part for text in texts_of(fields.get("about")) for part in code.filled_in(text)):
        for found in code.WORD.finditer(part.value):
            word = part_of(part, *found.span())
            index.note(word.value, Use(word.span, constants.get(word.value), Room((), constants)))
    _rule(index, name.value, fields, constants | _supplied("this"))


def _rule(index: Index, name: str, fields: Fields, scope: Scope) -> None:
    """An action, a trigger or a modifier."""
    _words(index, fields, {"in": "zone"})
    for text in texts_of(fields.get("during")):
        index.refer(text, "phase", "window", words=("anytime",))
    for text in (text for key in _EVENTS for text in texts_of(fields.get(key))):
        Code(index, text).event(scope)
    if "modifies" in fields:
        scope |= _supplied("value")
    for key, node in entries_of(fields.get("choose")):
        code.expressions(index, values_of(node).get("from", node), scope)
        scope[key.value] = index.declare(Symbol("pick", key.value, name), Declaration(key.span))
        _sayings(index, values_of(node).get("why_not"), scope)
    _conditions(index, fields.get("when"), scope)
    _conditions(index, fields.get("priority"), scope)
    _expressions(index, fields, ("whenever", "to"), scope)
    _sayings(index, fields.get("label"), scope)
    code.statements(index, fields.get("do"), scope)


def _conditions(index: Index, node: Node | None, scope: Locals) -> None:
    """Expressions, each of which may be a mapping of `is` and `why_not`."""
    for item in items_of(node):
        code.expressions(index, values_of(item).get("is", item), scope)
        _sayings(index, values_of(item).get("why_not"), scope)


def _sayings(index: Index, node: Node | None, scope: Locals) -> None:
    for item in items_of(node):
        code.expressions(index, values_of(item).get("if"), scope)
        code.wording(index, values_of(item).get("say", item), scope)


def _figure(index: Index, key: Text, node: Node) -> None:
    """A figure that has the name of a variable or an attribute stands in its place."""
    fields = node.values if isinstance(node, Entries) else {"is": node}
    is_of_card = any(text.value == "card" for text in texts_of(fields.get("per")))
    if symbol := index.find(key.value, *(("attribute", "variable") if is_of_card else ("variable",))):
        index.refer(key, symbol.kind)
    else:
        index.declare(Symbol("figure", key.value), Declaration(key.span, node))
    _words(index, fields, {"in": "zone"})
    _expressions(index, fields, ("is", "when"), _supplied("card") if is_of_card else {})


def _strategy(index: Index, fields: Fields) -> None:
    for text in texts_of(fields.get("bot")):
        index.refer(text, words=_BOTS)
    for text in (text for key in ("avoid", "prefer") for text in texts_of(fields.get(key))):
        line, action = Code(index, text), text.value.partition(" ")[0]
        tree = line.parse("preference")
        index.refer(part_of(text, 0, len(action)), "action", words=("pass",))
        scope = {
            each.name: each for each in index.declarations if (each.kind, each.owner) == ("pick", action)
        }
        scope |= _supplied("this") if index.find(action, "ability") else {}
        if tree.kind == "bad":
            line.unparsed(part_of(text, len(action), len(text.value)), scope)
        line.walk_all(tree.parts[1:], scope)
