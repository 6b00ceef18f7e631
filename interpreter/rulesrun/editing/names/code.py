"""The names in expressions and statements, scoped as the checker scopes them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesrun.diagnostics import Span
from rulesrun.editing.names.index import Declaration, Index, Locals, Room, Symbol, Use, part_of, texts_of
from rulesrun.language.expressions import builtins
from rulesrun.language.model.nodes import Const
from rulesrun.language.model.types import CARD, NAME, PLAYER, Kind
from rulesrun.language.syntax.parser import parse
from rulesrun.language.syntax.tree import Syntax
from rulesrun.reader.nodes import Node, Text

# The kinds that a bare name may be, in the order in which they hide one another.
DECLARED = ("zone", "variable", "option", "define", "value")
BARE = (*DECLARED, "given", "attribute", "choice", "phase", "window")
FIXED = ("option", "value", "attribute", "choice", "given")
WORD = re.compile(r"(?:[^\W\d]|[\u2660-\u2667])[\w\u0300-\u036f\u2660-\u2667]*")

_IN_EXPRESSION = (*BARE, "function")
_IN_STATEMENT = (*_IN_EXPRESSION, "statement")
_BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}?")
_TOKEN = re.compile(rf"""#.*|"[^"\n]*"?|'[^'\n]*'?|{WORD.pattern}|\S""")
_SEAT = re.compile(r"P[1-9][0-9]*")
_WORD_KINDS = {
    "can": ("action",),
    "offer": ("window", "phase"),
    "groups": ("attribute",),
    "runs": ("attribute",),
}
_AFTER = {"goto": ("phase",), "has": ("ability",)}
_BINDERS = ("let", "for", "choose")
_SETTABLE = ("local", "parameter")

Scope = dict[str, Symbol]


def expressions(
    index: Index, node: Node | None, scope: Locals, kinds: tuple[str, ...] = _IN_EXPRESSION
) -> None:
    """A scalar or a YAML list. `kinds` are those worth offering there."""
    for text in texts_of(node):
        # YAML takes the quotes off a card's name that stands alone.
        is_known = text.value in scope or text.value.isdigit() or index.find(text.value, *BARE)
        if index.find(text.value, "card") and not is_known:
            index.refer(text, "card")
        else:
            code = Code(index, text, kinds)
            code.walk(code.parse("expression"), dict(scope))


def statements(index: Index, node: Node | None, scope: Locals, start: str = "block") -> None:
    for text in texts_of(node):
        code = Code(index, text)
        code.walk(code.parse(start), dict(scope))


def definition(index: Index, node: Node | None, scope: Locals) -> None:
    """A define's body, which is a block unless it only parses as one expression."""
    if not isinstance(node, Text) or (
        parse(node.value, "block").faults and not parse(node.value, "expression").faults
    ):
        expressions(index, node, scope)
    else:
        statements(index, node, scope)


def filled_in(text: Text) -> Iterator[Text]:
    """What stands between braces in a text for people."""
    return (part_of(text, *found.span(1)) for found in _BRACES.finditer(text.value) if found[1] is not None)


def wording(index: Index, node: Node | None, scope: Locals) -> None:
    for text in texts_of(node):
        for part in filled_in(text):
            expressions(index, part, scope)


class Code:
    """One scalar."""

    def __init__(self, index: Index, text: Text, kinds: tuple[str, ...] = _IN_EXPRESSION) -> None:
        self.index, self.text, self.kinds = index, text, kinds

    def parse(self, start: str) -> Syntax:
        parsed = parse(self.text.value, start)
        if parsed.faults:
            self.index.unparsed.append((self.text, start))
        return parsed.tree

    def part(self, node: Syntax) -> Text:
        return part_of(self.text, node.start, node.end)

    def span(self, node: Syntax) -> Span:
        return self.text.locate(node.start, node.end)

    def walk(self, node: Syntax, scope: Scope) -> None:
        """`scope` gains what the node binds for the lines after it."""
        parts, index = node.parts, self.index
        inner = dict(scope) if node.body or node.kind in ("for", "query", "tell") else scope
        match node.kind:
            case "name":
                self.name(self.part(node), scope, self.kinds)
            case "evaluate" if parts[0].kind == "name":
                self.name(self.part(parts[0]), scope, _IN_STATEMENT)
            case "string":
                index.refer(self.inside(node), "card")
            case "member":
                self.walk(parts[0], scope)
                self.member(self.part(parts[1]), self.span(parts[0]), self.span(node))
            case "call":
                self.call(node, scope)
            case "has":
                self.walk(parts[0], scope)
                index.refer(self.part(parts[1]), "ability")
            case "is_test":
                self.walk(parts[0], scope)
                index.refer(self.part(parts[2]), words=("empty", "none", "not"))
            case "goto" | "next_line":
                index.refer(self.part(parts[0]), "phase")
                self.walk_all(parts[1:], scope)
            case "say" | "pause" | "option":
                wording(index, self.inside(parts[0]), scope)
                self.walk_all(parts[1:], scope)
            case "choose_one":
                self.walk(parts[0], scope)
                wording(index, self.inside(parts[2]) if parts[2] else None, scope)
            case "let":
                self.walk(parts[1], scope)
                scope[parts[0].text] = index.bind("local", self.part(parts[0]))
            case "record":
                index.declare(Symbol("record", parts[0].text), Declaration(self.span(parts[0])))
                self.walk(parts[1], scope)
            case "for" | "clause":
                self.among(parts[0], parts[1], inner)
                self.walk_all(parts[2:], inner)
            case "tell":
                self.among(parts[1], parts[2], inner)
                self.walk(parts[0], inner)
            case "query":
                self.walk_all((*parts[1:], parts[0]), inner)
            case "choose":
                self.choose(node, scope)
            case "bad":
                self.unparsed(self.part(node), scope)
                inner |= scope
            case _:
                self.walk_all(parts, scope)
        self.walk_all(node.body, inner)

    def walk_all(self, nodes: tuple[Syntax, ...], scope: Scope) -> None:
        for node in nodes:
            self.walk(node, scope)

    def inside(self, string: Syntax) -> Text:
        return part_of(self.text, string.start + 1, string.end - 1)

    def name(self, name: Text, scope: Locals, kinds: tuple[str, ...]) -> None:
        symbol = scope.get(name.value) or self.index.find(name.value, *self.constant_kinds(name.span), *BARE)
        self.index.note(name.value, Use(name.span, symbol, Room(kinds, {} if symbol else dict(scope))))

    def constant_kinds(self, span: Span) -> tuple[str, ...]:
        """A phase or an option's choice may share a name with a zone. What it is compared with says which."""
        for expr in self.index.seen.get(span, ()):
            if isinstance(expr, Const) and not expr.setting:
                return ("phase",) if expr.type.kind is Kind.PHASE else ("choice",) * expr.type.of_option
        return ()

    def member(self, name: Text, subject: Span | None, whole: Span | None) -> None:
        index, types = self.index, self.index.types(subject)
        is_card = not types or any(each in (CARD, NAME) or each.kind is Kind.NOTHING for each in types)
        is_player = not types or any(each == PLAYER or each.kind is Kind.NOTHING for each in types)
        symbol = index.find(name.value, "attribute") if is_card else None
        if symbol is None and (declared := index.find(name.value, "zone", "variable")):
            per = index.field(declared, "per")
            symbol = (
                declared if (is_card and per == "card") or (is_player and per in ("player", "team")) else None
            )
        symbol = symbol or index.find(name.value, "member", "attribute", "zone", "variable")
        index.note(name.value, Use(name.span, symbol, Room(("member",), subject=subject), whole))

    def call(self, node: Syntax, scope: Scope) -> None:
        index, name, args = self.index, self.part(node.parts[0]), node.parts[1:]
        order = ("define", "function") if name.value in builtins.YIELDING else ("function", "define")
        symbol = index.find(name.value, *order)
        index.note(name.value, Use(name.span, symbol, Room(order), self.span(node)))
        word_at = builtins.WORD_AT.get(name.value) if symbol and symbol.is_built_in else None
        for place, arg in enumerate(args):
            if place == word_at and name.value == "can" and arg.kind == "member":
                index.refer(self.part(arg.parts[0]), "phase")
                index.refer(self.part(arg.parts[1]), "action")
            elif (
                place == word_at and arg.kind == "name" and not (name.value == "offer" and arg.text in scope)
            ):
                index.refer(self.part(arg), *_WORD_KINDS[name.value])
            else:
                self.walk(arg, scope)

    def among(self, name: Syntax, source: Syntax, scope: Scope, known: Symbol | None = None) -> None:
        """Binds `name` to each item of a list, which may have an `if` about it."""
        items, *conditions = source.parts if source.kind == "filtered" else (source,)
        self.walk(items, scope)
        if known is not None:
            self.index.note(name.text, Use(self.span(name), known, Room()))
        scope[name.text] = known or self.index.bind("local", self.part(name))
        self.walk_all(tuple(conditions), scope)

    def choose(self, node: Syntax, scope: Scope) -> None:
        """`choose` sets a local or one of its own file's variables, if one has the name."""
        who, _, size, name, source, question = node.parts
        index = self.index
        self.walk_all((who, size), scope)
        wording(index, self.inside(question) if question else None, scope)
        known = scope.get(name.text)
        if known is None and (variable := index.find(name.text, "variable")):
            is_own = index.declarations[variable][0].span.path == self.text.span.path
            known = variable if is_own and index.field(variable, "per") != "card" else None
        elif known is not None and known.kind not in _SETTABLE:
            known = None
        self.among(name, source, scope, known)

    def pattern(self, node: Syntax, scope: Scope) -> None:
        """A part of an event. A name that is not in use takes whatever is there."""
        is_new = node.kind == "name" and node.text not in scope and not _SEAT.fullmatch(node.text)
        if is_new and not self.index.find(node.text, *DECLARED, "given", "choice"):
            name = self.part(node)
            self.index.note(name.value, Use(name.span, None, Room(("zone",), dict(scope))))
            scope[node.text] = self.index.bind("pattern", name)
        else:
            self.walk(node, scope)

    def event(self, scope: Scope) -> None:
        tree = self.parse("event")
        call = tree.parts[0] if tree.kind == "call_event" else tree
        if tree.kind == "card_event":
            card, _, place = tree.parts
            self.pattern(card, scope)
            root = place.parts[0] if place.kind == "index" else place
            if root.kind == "member":
                self.pattern(root.parts[0], scope)
                self.member(self.part(root.parts[1]), self.span(root.parts[0]), self.span(root))
                self.walk_all(place.parts[1:] if root is not place else (), scope)
            else:
                self.pattern(place, scope)
        elif call.kind in ("name", "call"):
            name, *patterns = call.parts or (call,)
            self.index.refer(self.part(name), "define", words=("turn starts", "turn ends"))
            for each in patterns:
                self.pattern(each, scope)
        else:
            self.walk(tree, scope)

    def unparsed(self, line: Text, scope: Scope) -> None:
        """Code with a syntax error. Each word is taken for what the words before it suggest."""
        index = self.index
        tokens = [part_of(line, *found.span()) for found in _TOKEN.finditer(line.value)]
        words = ["", "", *(token.value for token in tokens)]
        places = list(zip(words, words[1:], tokens, strict=False))
        for _, before, token in places:
            if before in _BINDERS and WORD.fullmatch(token.value) and token.value not in scope:
                scope[token.value] = index.bind("local", token)
        for earlier, before, token in places:
            if token.value[0] in "\"'" and (before in ("say", "pause", "asking", "")):
                wording(index, token, scope)
            elif token.value[0] in "\"'":
                index.refer(part_of(token, 1, max(1, len(token.value.rstrip("\"'")))), "card")
            elif not WORD.fullmatch(token.value) or before in _BINDERS:
                continue
            elif before == ".":
                self.member(token, None, None)
            elif kinds := _AFTER.get(before) or (
                before == "(" and earlier in ("can", "offer") and _WORD_KINDS[earlier]
            ):
                index.refer(token, *kinds)
            else:
                self.name(token, scope, _IN_STATEMENT if before in ("", ":") else self.kinds)
