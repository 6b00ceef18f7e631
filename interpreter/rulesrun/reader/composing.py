"""YAML text to nodes, refusing what stock YAML would misread in silence."""

from __future__ import annotations

import re
from typing import Any

import yaml

from rulesrun import limits
from rulesrun.diagnostics import Source, Span
from rulesrun.reader.decoding import UNREADABLE, decode
from rulesrun.reader.nodes import Entries, Items, Node, Text
from rulesrun.reader.problems import Problems, quoted
from rulesrun.reader.scalars import scalar

_CALL_PART = re.compile(r"""[()\n]|"[^"\n]*"|'[^'\n]*'""")


def compose(data: bytes, path: str, problems: Problems) -> Node:
    source = Source(path, decode(data))
    try:
        return _Composer(source, problems).document()
    except yaml.MarkedYAMLError as error:
        at = error.problem_mark.index
        raise problems.fatal(Span(source, at, at + 1), "bad-yaml", str(error.problem)) from None


class _Parser(yaml.BaseLoader):
    def scan_plain(self) -> Any:
        """Reads on past the commas of a call, so that `[f(a, b)]` is a list of one."""
        token = super().scan_plain()
        depth = token.value.count("(") - token.value.count(")")
        while depth > 0 and self.flow_level and self.peek() == ",":
            for part in _CALL_PART.finditer(self.buffer, self.pointer, self.pointer + 500):
                depth += {"(": 1, ")": -1}.get(part[0], 0)
                if depth == 0 or part[0] == "\n":
                    break
            if depth:
                break
            self.forward(part.end() - 1 - self.pointer)
            rest = super().scan_plain()
            token.end_mark = rest.end_mark
            token.value = " ".join(self.buffer[token.start_mark.index : rest.end_mark.index].split())
            depth = token.value.count("(") - token.value.count(")")
        return token


class _Composer:
    def __init__(self, source: Source, problems: Problems) -> None:
        self.source = source
        self.problems = problems
        self.parser: Any = _Parser(source.text)

    def document(self) -> Node:
        self.parser.get_event()
        if self.parser.check_event(yaml.StreamEndEvent):
            return Text("", Span(self.source, 0, 0))
        self.parser.get_event()
        return self.node()

    def node(self) -> Node:
        event = self.parser.get_event()
        start = event.start_mark.index
        if isinstance(event, yaml.ScalarEvent):
            return scalar(self.source, event.value, event.style or "", start, event.end_mark.index)
        children = []
        while not self.parser.check_event(yaml.CollectionEndEvent):
            children.append(self.node())
        span = Span(self.source, start, self.parser.get_event().end_mark.index)
        if isinstance(event, yaml.SequenceStartEvent):
            return Items(tuple(children), span)
        return Entries({k.value: v for k, v in zip(children[::2], children[1::2])}, {k.value: k for k in children[::2]}, span)
