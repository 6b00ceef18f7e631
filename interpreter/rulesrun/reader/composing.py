"""A YAML file to nodes, refusing what stock YAML would misread in silence."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

import yaml

from rulesrun import limits
from rulesrun.diagnostics import Source, Span, did_you_mean
from rulesrun.reader.decoding import UNREADABLE, WORD_WITH_ACCENT, decode, is_legacy, unreadable
from rulesrun.reader.explaining import explain
from rulesrun.reader.nodes import Entries, Items, Node, Text
from rulesrun.reader.parsing import Parser
from rulesrun.reader.problems import Problems, too_big
from rulesrun.reader.scalars import scalar
from rulesrun.text import quoted

_TAB_INDENT = re.compile(r"^ *(\t)[ \t]*+[^#\n]", re.M)


def compose(data: bytes, path: str, problems: Problems) -> Node:
    """The file's one document. Problems that leave it readable are added; any other is raised."""
    source = source_of(data, path, problems)
    composer = Composer(source, problems)
    try:
        return composer.document()
    except yaml.MarkedYAMLError as error:
        explain(source, composer.parser, error, problems)
    except (ValueError, OverflowError):  # PyYAML hands the digits of an escape or a version to Python as is
        at = composer.parser.index
        problems.add(Span(source, at, at + 1), "bad-yaml", "this code is out of range")
    raise problems.error()


def source_of(data: bytes, path: str, problems: Problems) -> Source:
    """The text without trailing blanks and tabs, neither of which moves a line or a column."""
    text = "\n".join(line.rstrip(" \t") for line in decode(data).split("\n"))
    source = Source(path, text.replace("\t", " "))
    if found := UNREADABLE.search(text):
        span = Span(source, *found.span())
        raise problems.fatal(span, "bad-encoding", unreadable(found[0]), "save the file as plain UTF-8 text")
    if found := _TAB_INDENT.search(text):
        hint = "indent with spaces, here and on every other line; editors can convert a whole file"
        raise problems.fatal(Span(source, *found.span(1)), "bad-yaml", "this line's indent has a tab", hint)
    if is_legacy(data) and (word := WORD_WITH_ACCENT.search(text)):
        message = f"the file is not UTF-8, and read as Windows-1252 it has {quoted(word[0])}"
        problems.doubt(Span(source, *word.span()), "unstated-encoding", message, "save the file as UTF-8")
    return source


class _Anchored(NamedTuple):
    node: Node
    values: int
    characters: int
    depth: int


class Composer:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source = source
        self.problems = problems
        self.parser: Any = Parser(source.text)
        self.anchors: dict[str, _Anchored] = {}
        # So far, with every alias written out.
        self.values = 0
        self.characters = 0
        self.deepest = 0

    def document(self) -> Node:
        root: Node = Text("", Span(self.source, 0, 0))
        self.parser.get_event()
        while not self.parser.check_event(yaml.StreamEndEvent):
            start = self.parser.get_event()
            node = self.node(0)
            self.parser.get_event()
            if isinstance(root, Text) and not root.value:
                root = node
            elif not isinstance(node, Text) or node.value:
                message = "this starts a second YAML document"
                raise self.problems.fatal(self.span(start), "bad-yaml", message, "take out the '---' line")
        return root

    def node(self, depth: int) -> Node:
        event = self.parser.get_event()
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event, depth)
        if event.tag is not None:
            hint = "write 'not' to turn a condition round; put other text that starts with '!' in quotes"
            raise self.problems.fatal(
                self.span(event), "bad-yaml", "YAML drops a '!' and the word joined to it", hint
            )
        values, characters, deepest = self.values, self.characters, self.deepest
        self.deepest = depth
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self.count(event, 1, len(event.value), depth)
            node = self.scalar(event)
        else:
            self.count(event, 1, 0, depth + 1)
            node = self.collection(event, depth + 1)
        if event.anchor:
            size = (self.values - values, self.characters - characters, self.deepest - depth)
            self.anchors[event.anchor] = _Anchored(node, *size)
        self.deepest = max(deepest, self.deepest)
        return node

    def alias(self, event: Any, depth: int) -> Node:
        anchored = self.anchors.get(event.anchor)
        if anchored is None:
            hint = did_you_mean(event.anchor, self.anchors) or "put text that starts with '*' in quotes"
            message = f"no finished value above is marked {quoted('&' + event.anchor)}"
            raise self.problems.fatal(self.span(event), "bad-yaml", message, hint)
        self.count(event, anchored.values, anchored.characters, depth + anchored.depth)
        return anchored.node

    def count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self.values += values
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            raise too_big(self.span(event), "this is nested", limits.NESTING, "levels deep")
        aliases = "an alias counts as all that it stands for" if self.anchors else ""
        if self.values > limits.VALUES:
            hint = aliases or "a long card list can go in a table: '- from: cards.csv'"
            raise too_big(self.span(event), "the file has", limits.VALUES, "keys and values", hint)
        if self.characters > limits.FILE_BYTES:
            raise too_big(self.span(event), "the file has", limits.FILE_BYTES, "characters", aliases)

    def scalar(self, event: Any) -> Text:
        end = event.end_mark.index
        # The event's own start takes in any anchor or tag.
        start = self.parser.scalar_starts.pop(end) if event.value else end
        text = scalar(self.source, event.value, event.style or "", start, end)
        if event.style == '"' and (found := UNREADABLE.search(text.value)):
            hint = "for a plain backslash, use single quotes"
            self.problems.add(text.locate(*found.span()), "bad-encoding", unreadable(found[0]), hint)
        return text

    def collection(self, event: Any, depth: int) -> Items | Entries:
        children = []
        while not self.parser.check_event(yaml.CollectionEndEvent):
            children.append(self.node(depth))
        closing = self.parser.get_event()
        start = event.start_mark.index
        end = closing.end_mark.index if event.flow_style or not children else children[-1].span.end
        span = Span(self.source, start, max(start, end))
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(tuple(children), span)
        return self.entries(children, span)

    def entries(self, children: list[Node], span: Span) -> Entries:
        values: dict[str, Node] = {}
        keys: dict[str, Text] = {}
        own = set()
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Text) or not key.value:
                hint = "write a name before the colon; put text that starts with a bracket in quotes"
                self.problems.add(key.span, "bad-yaml", "this cannot be a key", hint)
            elif key.value in own:
                hint = f"the first is on line {keys[key.value].span.line}; join the two, or rename one"
                self.problems.add(key.span, "duplicate-key", f"{quoted(key.value)} is here twice", hint)
            elif key.value == "<<":
                for base in value.items if isinstance(value, Items) else (value,):
                    if not isinstance(base, Entries):
                        self.problems.add(key.span, "bad-yaml", "'<<' takes an alias of keys and values")
                        continue
                    for name in base.values:
                        values.setdefault(name, base.values[name])
                        keys.setdefault(name, base.keys[name])
            else:
                own.add(key.value)
                values[key.value] = value
                keys[key.value] = Text(key.value, key.span, offsets=key.offsets)
        return Entries(values, keys, span)

    def span(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)
