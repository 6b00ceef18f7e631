"""PyYAML's errors, put as what a designer typed and what to type instead."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any

import yaml

from rulesrun.diagnostics import Source, Span
from rulesrun.reader.parsing import Parser
from rulesrun.reader.problems import Problems

# A line's indent and dashes, and its key if it has one. The value starts where the match ends.
_LEAD = re.compile(r""" *(?:- +)*(?:(?P<key>[^\s"'\[{#][^:\n]*|"[^"\n]*"):(?: +|$))?""", re.M)
_HOLDS_STATEMENTS = re.compile(r"do|when_empty|.*\)")
_MOST_ROUNDS = 5
_LONGEST_RETRIED = 50_000


@dataclass(frozen=True)
class _Cause:
    at: int
    message: str
    hint: str
    value_at: int | None = None  # if only this one-line value is at fault, so that the rest can be read


def explain(source: Source, parser: Parser, error: yaml.MarkedYAMLError, problems: Problems) -> None:
    """Adds the error's cause, and those of later errors for as long as each is confined to its line."""
    text = source.text
    for _ in range(_MOST_ROUNDS):
        cause = _Error(text, error, parser.last_scalar).cause()
        at = min(cause.at, len(text.rstrip()))
        problems.add(Span(source, at, at + 1), "bad-yaml", cause.message, cause.hint)
        if cause.value_at is None or len(text) > _LONGEST_RETRIED:
            return
        end = _line_end(text, cause.value_at)
        text = text[: cause.value_at] + "x" * (end - cause.value_at) + text[end:]
        parser = Parser(text)
        try:
            while parser.get_event() and parser.flow_level < _MOST_ROUNDS:  # type: ignore[no-untyped-call]
                pass
        except yaml.MarkedYAMLError as later:
            error = later
        except (ValueError, OverflowError):
            return
        else:
            return


class _Error:
    def __init__(self, text: str, error: Any, last_scalar: Any) -> None:
        self.text = text
        self.problem: str = error.problem or ""
        self.context: str = error.context or ""
        self.at: int = error.problem_mark.index
        self.line: int = error.problem_mark.line
        self.opened = error.context_mark  # where the thing that was being read began
        self.last = last_scalar
        self.lead = self.lead_of(self.at)

    def cause(self) -> _Cause:
        if "escape" in self.problem:
            return _Cause(self.at - 1, "in double quotes, a backslash starts a code", "use single quotes")
        if self.text.startswith("```", self.at):
            return _Cause(self.at, "this line is Markdown, not YAML", "delete both ``` lines")
        if unclosed := self.unclosed_quote():
            return unclosed
        if self.context.startswith("while parsing a flow"):
            return self.in_brackets()
        if self.problem == "mapping values are not allowed here":
            return self.stray_colon()
        if self.problem == "could not find expected ':'":
            return self.in_block(self.opened.index) or self.missing_colon(self.opened.index)
        if self.context == "while scanning a block scalar":
            hint = "start the text on the next line, indented; or if the sign is part of it, put it in quotes"
            return _Cause(self.at, f"nothing may follow '{self.text[self.opened.index]}' on its line", hint)
        if "cannot start any token" in self.problem or self.at > self.first_on_line(self.at):
            return self.special_start()
        hint = "line it up with the lines that it belongs with; in a list, each of them starts with '- '"
        return self.in_block(self.at) or _Cause(self.at, "this line's indent fits nothing above it", hint)

    def unclosed_quote(self) -> _Cause | None:
        if self.context == "while scanning a quoted scalar":
            start = self.opened.index
        elif self.last and self.last.style in ("'", '"') and self.last_spans_lines():
            start = self.last.start_mark.index  # it ran on to the next quote in the file
        else:
            return None
        return _Cause(start, "this quote is never closed", f"end the text with a straight {self.text[start]}")

    def last_spans_lines(self) -> bool:
        return bool(self.last.start_mark.line < self.last.end_mark.line == self.line)

    def in_brackets(self) -> _Cause:
        char = self.text[self.at : self.at + 1]
        before = self.text[self.lead.start() : self.at].rstrip()
        if re.search("[\u201c\u2018\u201e]", before):
            return _Cause(self.at, "curly quotes do not hold text together", 'use straight quotes: "')
        if self.opened and self.opened.line != self.line and (not before or self.lead["key"]):
            bracket = self.text[self.opened.index]
            if bracket in "[{":
                hint = f"close it, or put the comma that is missing before line {self.line + 1}"
                return _Cause(self.opened.index, f"this '{bracket}' is never closed", hint)
        if char == ":":
            hint = "put a comma before the key, or quotes round text that has a colon"
            return _Cause(self.at, "this colon is inside a value", hint)
        if char in ("[", "{", "?") or before.endswith(("'", '"', "}", "]")):
            hint = "put a comma between items, and single quotes round an item that has brackets, ? or quotes"
            return _Cause(self.at, "inside [ ] or { }, YAML ends the item here", hint)
        hint = "check that each [ and { is closed, with one comma between items"
        return _Cause(self.at, "something is missing here", hint)

    def stray_colon(self) -> _Cause:
        if not (self.last and self.last.plain and self.last_spans_lines()):
            if _HOLDS_STATEMENTS.fullmatch(self.lead["key"] or ""):
                hint = f"write '{self.lead['key']}: |' and put the statements under it"
            else:
                hint = f"put the whole text in quotes{self.requoted()}"
            return _Cause(self.at, "YAML takes this colon for the end of a key", hint, self.lead.end())
        start = self.last.start_mark.index
        lead = self.lead_of(start)
        if lead["key"]:
            hint = f"line {self.last.start_mark.line + 1} already has its value; line the two up"
            if _HOLDS_STATEMENTS.fullmatch(lead["key"]):
                hint += f", or write '{lead['key']}: |' and put the statements under it"
            return _Cause(self.first_on_line(self.at), "this line is indented too far", hint)
        above = self.lead_of(len(self.text[: lead.start()].rstrip()))
        if _HOLDS_STATEMENTS.fullmatch(above["key"] or ""):
            hint = f"write '{above['key']}: |'"
            return _Cause(above.start("key"), "several statements need a '|' after the colon", hint)
        return self.missing_colon(start)

    def missing_colon(self, start: int) -> _Cause:
        line = self.text[start : _line_end(self.text, start)]
        if tight := re.match(r"[\w.\[\]]+(:\S|\uff1a)", line):
            return _Cause(start + tight.start(1), "a key ends with a colon and a space", "write ': '")
        hint = "write 'key: value'; or if it goes on from the line above, indent it further"
        return _Cause(start, "this line has no colon", hint)

    def in_block(self, at: int) -> _Cause | None:
        """A line that was meant to be in the `|` block above it, but is left of the block's first line."""
        indent = at - self.lead_of(at).start()
        above = self.text[: at - indent].rstrip().split("\n")
        while above and (not above[-1].strip() or _indent(above[-1]) > indent):
            first = above.pop()
            if above and re.search(r": +\|[-+]? *(#.*)?$", above[-1]) and _indent(above[-1]) < indent:
                hint = "line up the statements of a block"
                if indent == _indent(above[-1]) + 2:
                    start = sum(len(line) + 1 for line in above) + _indent(first)
                    return _Cause(start, "this statement is indented further than those after it", hint)
                return _Cause(at, "this statement is indented less than the first of its block", hint)
        return None

    def special_start(self) -> _Cause:
        start = self.lead.end()
        char = self.text[start : start + 1]
        if start > self.at or not char.strip():
            start, char = self.at, self.text[self.at : self.at + 1]
        if char in ("'", '"'):
            message = "YAML ends this value at its closing quote"
        elif char in ("[", "{"):
            message = "YAML ends this value at its closing bracket"
        else:
            message = f"YAML does not take '{char}' here as text"
        return _Cause(start, message, f"put the whole value in quotes{self.requoted()}", start)

    def requoted(self) -> str:
        value = self.text[self.lead.end() : _line_end(self.text, self.at)].strip()
        return ": '" + value.replace("'", "''") + "'" if 0 < len(value) < 100 else ""

    def lead_of(self, at: int) -> re.Match[str]:
        lead = _LEAD.match(self.text, self.text.rfind("\n", 0, at) + 1)
        assert lead  # every part of the pattern is optional
        return lead

    def first_on_line(self, at: int) -> int:
        start = self.lead_of(at).start()
        return start + _indent(self.text[start:at])


def _line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
