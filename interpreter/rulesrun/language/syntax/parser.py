"""Text to parse trees: lines, keywords that double as names, and indented blocks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from lark import Token, Tree
from lark.exceptions import UnexpectedToken

from rulesrun import limits
from rulesrun.language.syntax import error_hints, lark_cache
from rulesrun.language.syntax.tree import ABSENT, RESERVED, Fault, Parsed, Syntax

HEADERS = frozenset({"if", "elif", "else", "for", "while", "as", "choose_one", "option"})
# Keywords that a ruleset may have used as names before they were keywords.
LATER_WORDS = frozenset({"asking", "at", "one", "over", "pause", "resolve", "roll", "turn"})
_LEAVES = frozenset({"name", "number", "string", "sign"})
_CHAINS = frozenset({"either", "both", "sum"})
_BEFORE_ANY_WORD = frozenset({"DOT", "GOTO", "RECORD", "HAS"})
_READINGS = 8  # how many keywords of a line are tried as names
_MOST_KEPT = 20_000
_kept_lines: dict[object, tuple[Syntax, int]] = {}  # by their tokens, each with where it started


class _Unreadable(Exception):
    def __init__(self, fault: Fault) -> None:
        self.fault = fault


@lru_cache(maxsize=_MOST_KEPT)
def parse(text: str, start: str) -> Parsed:
    """`text` as the grammar's rule `start`, or as a "block" or "cell" of lines. A fault gives "bad"."""
    tokens = lark_cache.tokens(text)
    if start in ("block", "cell"):
        return _Layout(text, _lines(list(_parted(tokens, start == "cell")))).parsed()
    try:
        return Parsed(_read([token for token in tokens if token.type != "LINE_END"], start))
    except _Unreadable as error:
        return Parsed(Syntax("bad", 0, len(text), text=text), (error.fault,))


def _parted(tokens: list[Token], is_cell: bool) -> Iterator[Token]:
    """A `;` ends a line. Outside a cell it does not after a colon, where it could mean two things."""
    has_colon = False
    for token in tokens:
        has_colon = token == ":" or (has_colon and token.type != "LINE_END")
        yield token.update("LINE_END") if token == ";" and (is_cell or not has_colon) else token


def _read_line(tokens: list[Token]) -> Syntax:
    """A keystroke changes one line of a block, so the others are kept, and only moved."""
    first = tokens[0].start_pos or 0
    key = tuple([(token.type, token.value, (token.start_pos or 0) - first) for token in tokens])
    if known := _kept_lines.get(key):
        return _moved(known[0], first - known[1])
    if len(_kept_lines) >= _MOST_KEPT:
        _kept_lines.clear()
    line = _read(tokens, "line")
    _kept_lines[key] = line, first
    return line


def _moved(node: Syntax, by: int) -> Syntax:
    if not node:
        return node
    parts = tuple([_moved(part, by) for part in node.parts])
    return Syntax(node.kind, node.start + by, node.end + by, parts, node.text)


def _read(tokens: list[Token], start: str) -> Syntax:
    """Keywords are keywords wherever they can be. If that fails, each in turn is tried as a name."""
    if len(tokens) > limits.LINE_WORDS:
        message = f"this has more than {limits.LINE_WORDS} words and signs"
        first = tokens[0].start_pos or 0
        raise _Unreadable(Fault(first, first + len(tokens[0]), message, "split it up with `define`", "limit"))
    if start == "line" and tokens[0].type == "STRING" and ":" in tokens:
        start = "option"
    named = [
        _as_name(token) if _is_later(token, before, start) else token
        for before, token in zip(["", *tokens], tokens, strict=False)
    ]
    outcome = _best_reading(named, start)
    if not isinstance(outcome, Tree) and any(a is not b for a, b in zip(named, tokens, strict=True)):
        other = _best_reading(tokens, start)
        if isinstance(other, Tree) or other[0] > outcome[0]:
            outcome, named = other, tokens
    if isinstance(outcome, Tree):
        return _convert(outcome, 0)
    words = [error_hints.Word(token.type, token.value, token.start_pos or 0) for token in named]
    raise _Unreadable(error_hints.explain(words, outcome[0], outcome[1], start))


def _is_later(token: Token, before: str, start: str) -> bool:
    if token == "turn":  # `pass turn` and `turn starts` have always been there
        return start in ("line", "option") and before in ("", ":")
    return token.value in LATER_WORDS


def _as_name(token: Token) -> Token:
    return Token.new_borrow_pos("NAME", token.value, token)


def _best_reading(tokens: list[Token], start: str) -> Tree[Token] | tuple[int, set[str]]:
    doubtful: list[int] = []
    outcome = _feed(tokens, start, -1, doubtful)
    for place in doubtful[:_READINGS]:
        if isinstance(outcome, Tree):
            break
        other = _feed(tokens, start, place, [])
        if isinstance(other, Tree) or (other[0] > max(outcome[0], place + 1) and tokens[place] != "let"):
            outcome = other
    return outcome


def _feed(
    tokens: list[Token], start: str, as_name: int, doubtful: list[int]
) -> Tree[Token] | tuple[int, set[str]]:
    """The tree, or else the place where parsing stopped and the tokens that could have stood there."""
    parser: Any = lark_cache.parser().parse_interactive("", start)
    previous = "DOT" if start in ("next_line", "preference") else ""
    place = 0
    try:
        for token in tokens:
            if token.type != "NAME" and token.value.isalpha() and "NAME" in (choices := parser.choices()):
                free = token.value not in RESERVED
                if previous in _BEFORE_ANY_WORD or place == as_name or (free and token.type not in choices):
                    token = _as_name(token)
                elif free:
                    doubtful.append(place)
            parser.feed_token(token)
            previous = token.type
            place += 1
        tree: Tree[Token] = parser.feed_eof()
    except UnexpectedToken as error:
        return place, set(error.expected)
    return tree


def _convert(tree: Tree[Token] | Token | None, depth: int) -> Syntax:
    if not isinstance(tree, Tree):
        return ABSENT
    kind, start, end = str(tree.data), tree.meta.start_pos, tree.meta.end_pos
    if kind in _LEAVES:
        return Syntax(kind, start, end, text=" ".join(map(str, tree.children)))
    terms = (len(tree.children) + 1) // 2 if kind in ("sum", "product") else len(tree.children)
    if kind in _CHAINS and terms > limits.CHAIN:
        message = f"more than {limits.CHAIN} things are joined here"
        raise _Unreadable(Fault(start, end, message, "use a list or a query, or split it up", "limit"))
    depth += terms - 1 if kind == "product" else terms if kind == "query" else 1
    if depth > limits.CODE_NESTING:
        message = f"this is nested more than {limits.CODE_NESTING} deep"
        raise _Unreadable(Fault(start, end, message, "give its parts names under `define`", "limit"))
    return Syntax(kind, start, end, tuple([_convert(child, depth) for child in tree.children]))


def _lines(tokens: list[Token]) -> list[list[Token]]:
    """A line end inside brackets does not end the line, unless the bracket is never closed."""
    opened: list[int] = []
    closes: dict[int, int] = {}
    for place, token in enumerate(tokens):
        if token.type in ("LPAR", "LSQB"):
            opened.append(place)
        elif token.type in ("RPAR", "RSQB") and opened:
            closes[opened.pop()] = place
    lines: list[list[Token]] = [[]]
    inside_until = -1
    for place, token in enumerate(tokens):
        inside_until = max(inside_until, closes.get(place, -1))
        if token.type != "LINE_END":
            lines[-1].append(token)
        elif place > inside_until:
            lines.append([])
    return [line for line in lines if line]


class _Layout:
    """Puts each line under the one that it is indented from."""

    def __init__(self, text: str, lines: list[list[Token]]) -> None:
        self.text = text
        self.faults: list[Fault] = []
        self.waiting = [self._line(tokens) for tokens in reversed(lines)]

    def parsed(self) -> Parsed:
        body = self._block(-1, 0) if self.waiting else ()
        return Parsed(Syntax("block", 0, len(self.text), body=body), tuple(self.faults))

    def _line(self, tokens: list[Token]) -> tuple[int, Syntax]:
        start, end = tokens[0].start_pos or 0, tokens[-1].end_pos or 0
        before = self.text[self.text.rfind("\n", 0, start) + 1 : start].expandtabs(4)
        indent = len(before) - len(before.lstrip()) if ";" in before else len(before)
        try:
            return indent, _read_line(tokens)
        except _Unreadable as error:
            self.faults.append(error.fault)
            return indent, Syntax("bad", start, end, text=" ".join(tokens))

    def _block(self, outer: int, depth: int) -> tuple[Syntax, ...]:
        lines: list[Syntax] = []
        level = before = self._level(outer)
        while self.waiting and self.waiting[-1][0] > outer:
            indent, line = self.waiting.pop()
            if indent not in (level, before):
                hint = "line it up with the lines of its block; only a line that ends in ':' starts a new one"
                message = "this line is indented differently from the lines before it"
                self.faults.append(Fault(line.start, line.end, message, hint))
                if line.kind in ("elif", "else"):
                    lines.append(Syntax("bad", line.start, line.end))
            before = indent
            lines.append(self._with_body(line, indent, depth))
        return tuple(lines)

    def _level(self, outer: int) -> int:
        """The indent of the block that starts here: its first line's, unless that is the odd one out."""
        (first, line), *others = takewhile(lambda each: each[0] > outer, reversed(self.waiting))
        rest = [indent for indent, _ in others]
        level = min(rest, default=first)
        if first in rest or (level > first and line.kind in (*HEADERS, "bad")):
            return first
        outvoted = len(rest) > 1 and (level < first or (level - first) % 2)
        return level if outvoted or (outer >= 0 and level == outer + 2) else first

    def _with_body(self, line: Syntax, indent: int, depth: int) -> Syntax:
        if line.kind in HEADERS and line.parts[-1]:
            return replace(line, parts=line.parts[:-1], body=line.parts[-1:])
        if line.kind in HEADERS:
            line = replace(line, parts=line.parts[:-1])
        elif line.kind != "bad":
            return line
        if not self.waiting or self.waiting[-1][0] <= indent:
            if line.kind != "bad":
                # A plain statement that comes next, level with it, is what was meant to be under it.
                level, after = self.waiting[-1] if self.waiting else (-1, line)
                at = after if level == indent and after.kind not in ("elif", "else", "bad") else line
                message = f"nothing is under {'this' if at is line else 'the'} '{line.kind}'"
                message += "" if at is line else " above this line"
                hint = "indent the lines that belong to it by two more spaces"
                self.faults.append(Fault(at.start, at.end, message, hint))
            return line
        if depth < limits.CODE_NESTING:
            return replace(line, body=self._block(indent, depth + 1))
        while self.waiting and self.waiting[-1][0] > indent:
            self.waiting.pop()
        message = f"blocks are nested more than {limits.CODE_NESTING} deep"
        hint = "make the inner part a procedure under `define`"
        self.faults.append(Fault(line.start, line.end, message, hint, "limit"))
        return line
