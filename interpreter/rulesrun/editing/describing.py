"""What the name or key at an offset is, and where it is declared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulesrun.editing import vocabulary
from rulesrun.editing.drafts import Draft, Reading, read
from rulesrun.editing.keys import records
from rulesrun.editing.names import index_of
from rulesrun.editing.names.index import Index, Symbol, Use, texts_of
from rulesrun.editing.places import Place, tidy_offset
from rulesrun.language.expressions.conversions import describe
from rulesrun.language.model.nodes import Attribute, Option, Variable
from rulesrun.language.model.types import NOTHING, Type
from rulesrun.reader.folders import path_under
from rulesrun.reader.nodes import Node, Text, items_of, values_of
from rulesrun.reader.schema import CELL_KINDS, RULESET
from rulesrun.text import listed

_NOUNS = {
    "attribute": "an attribute",
    "option": "an option",
    "action": "an action",
    "ability": "an ability",
    "window": "a window for actions out of turn",
    "record": "a figure for the playtest report",
    "constant": "a constant of this ability",
    "pattern": "a name from the event",
    "given": "a name that every ruleset has",
    "supplied": "a name that this rule is given",
    "function": "a function of the language",
    "member": "a member",
}
_OWNED = {"value": "a value of", "choice": "a choice of", "pick": "a pick of"}


@dataclass(frozen=True)
class Description:
    place: Place  # the word that is described
    name: str  # with its parameters
    what: str  # such as "a zone for each player"
    type: str  # such as "a list of cards", or "" if it has none or none is known
    about: str

    def __str__(self) -> str:
        heading = f"{self.name}: {self.what}" + f"; {self.type}" * bool(self.type)
        return f"{heading}\n\n{self.about}".strip()


def hover(draft: Draft, offset: int) -> Description | None:
    reading = read(draft)
    index, path, at = index_of(reading), reading.shown(draft.path), tidy_offset(draft.text, offset)
    use = index.use_at(path, at)
    if use and (symbol := use.symbol):
        declarations = index.declarations.get(symbol, ())
        name = next((each.heading for each in declarations if each.heading), symbol.name)
        return Description(
            reading.place(use.span), name, what_is(symbol, index), _type(use, index), about(symbol, index)
        )
    for entries, record in records(reading.roots.get(path or ""), RULESET):
        for name, key in entries.keys.items():
            if name in record.keys and key.span.start <= at <= key.span.end:
                what = f"a key of {record.noun}"
                return Description(reading.place(key.span), name, what, "", record.keys[name].help)
    return None


def definition(draft: Draft, offset: int) -> list[Place]:
    """Where the name is declared, or the start of the file that is named there.

    There are several places for actions that share a name, and for the rows of one card.
    """
    reading = read(draft)
    index, path, at = index_of(reading), reading.shown(draft.path), tidy_offset(draft.text, offset)
    use = index.use_at(path, at)
    if use is None or use.symbol is None:
        return _named_files(reading, path or "", at)
    spans = list(dict.fromkeys(each.span for each in index.declarations.get(use.symbol, ())))
    if use.symbol.kind in ("define", "option"):  # the ruleset's own replaces a library's
        spans = spans[:1]
    elif use.symbol.kind == "pick":
        spans = [each.local.span for each in index.reads(use.span) if each.local.span in spans][:1] or spans
    return [reading.place(span) for span in spans]


def what_is(symbol: Symbol, index: Index) -> str:
    if symbol.kind in _OWNED:
        return f"{_OWNED[symbol.kind]} '{symbol.owner}'"
    if symbol.kind == "action" and index.find(symbol.name, "ability") == symbol:
        return "an action that a card grants"
    per = index.field(symbol, "per")
    return _NOUNS.get(symbol.kind, f"a {symbol.kind}") + f" for each {per}" * bool(per)


def about(symbol: Symbol, index: Index) -> str:
    if symbol.is_built_in:
        return vocabulary.WORDS[symbol.kind][symbol.name]
    faces = index.rules.faces if index.rules and symbol.kind == "card" else ()
    return next((face.about for face in faces if face.title == symbol.name), index.field(symbol, "about"))


def _type(use: Use, index: Index) -> str:
    assert use.symbol is not None
    if use.symbol.kind == "attribute":
        node = index.declarations[use.symbol][0].node
        if isinstance(node, Text) and node.value.lower() in CELL_KINDS:
            return f"each card's {node.value.lower()}"
    types = index.types(use.whole or use.span) or _declared_types(use.symbol, index)
    nouns = dict.fromkeys(describe(each) for each in types if each != NOTHING)
    return listed([noun for noun in nouns if noun != f"a {use.symbol.kind}"], "or")


def _declared_types(symbol: Symbol, index: Index) -> list[Type]:
    types = [held for each in index.declarations.get(symbol, ()) for held in index.types(each.span)]
    if rules := index.rules:
        named: dict[str, Sequence[Variable | Option | Attribute]]
        named = {"variable": rules.variables, "option": rules.options, "attribute": rules.attributes}
        types += [each.type for each in named.get(symbol.kind, ()) if each.name == symbol.name]
        types += [each.result for each in rules.defines if Symbol("define", each.name) == symbol]
    uses = (use for use in index.uses if use.symbol == symbol and not symbol.is_built_in)
    return types or next(filter(None, (index.types(use.whole or use.span) for use in uses)), [])


def _named_files(reading: Reading, path: str, at: int) -> list[Place]:
    fields = values_of(reading.roots.get(path))
    rows: list[Node] = [*items_of(fields.get("cards")), *values_of(fields.get("decks")).values()]
    nodes = [fields.get("use"), *(values_of(row).get("from") for row in rows)]
    for name in (text for node in nodes for text in texts_of(node) if text.span.start <= at <= text.span.end):
        key = path_under(path.replace("\\", "/").rpartition("/")[0], name.value) or ""
        for shown in (reading.folder.shown(key), f"rulesrun/lib/{name.value}.yaml"):
            if shown in reading.folder.read or shown in reading.roots:
                file = reading.file(shown)
                return [Place(file.path, file.text, 0, 0)]
    return []
