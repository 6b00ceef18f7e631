"""Ways to make a half-typed text readable, with a mark where the cursor is."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulesrun.language.syntax.parser import parse
from rulesrun.reader.nodes import Text

MARK = "the_cursor_is_here"

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
# An apostrophe inside a word opens no quotation.
_SIGN = re.compile(r"""[()\[\]{}"]|(?<!\w)'|'(?!\w)""")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n|\r|\n|\Z)")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
# What a statement or an expression may still need after its first expression.
_ENDINGS = ("", ":", " to me", " from me to me", " into me", " else 0", " for c in me")


def readable_forms(before: str, ending: str, after: str) -> Iterator[str]:
    """Texts that have the mark and `ending` between `before` and `after`, from the most faithful on.

    The first is the text itself, and the second has what is open on the mark's line closed. The others are
    for an error elsewhere, and keep less and less of what is round the mark.
    """
    *above, line = [each for each in _LINE.findall(before + MARK) if each]
    below = _REST_OF_LINE.sub("", after, count=1)
    closed = line + ending + _closers(line)
    yield before + MARK + ending + after
    yield "".join(above) + closed + below
    parents = _parents(above, line)
    for kept in parents:
        yield "".join(above[number] for number in parents if number < kept) + "".join(above[kept:]) + closed
    yield "".join(above[number] for number in parents) + closed


def finished(text: str, unparsed: Iterable[tuple[Text, str]]) -> str | None:
    """`text` with the marked line of code ended so that it parses. None if it does already, or cannot."""
    for code, start in unparsed:
        at = code.value.find(MARK)
        if at < 0 or not _is_unparsed(code.value, start, at):
            continue
        head, tail = code.value[: at + len(MARK)], code.value[at + len(MARK) :]
        rest = tail.partition("\n")[0]
        closers = _closers(head.rpartition("\n")[2])
        for ending in _ENDINGS:
            for end in (rest + _closers(head + rest) + ending, closers + ending, ending + closers):
                if MARK + rest in text and not _is_unparsed(head + end + tail[len(rest) :], start, at):
                    return text.replace(MARK + rest, MARK + end, 1)
    return None


def _is_unparsed(code: str, start: str, at: int) -> bool:
    return any(node.kind == "bad" and node.start <= at < node.end for node in parse(code, start).tree.walk())


def _closers(line: str) -> str:
    """The brackets and quotes that close those left open."""
    waiting: list[str] = []
    for sign in _SIGN.findall(line):
        if waiting[-1:] == [sign]:
            waiting.pop()
        elif sign not in ")]}":
            waiting.append(_CLOSERS.get(sign, sign))
    return "".join(reversed(waiting))


def _parents(above: list[str], line: str) -> list[int]:
    """The numbers of the lines that `line` is indented under, from the outermost."""
    parents = []
    indent = _indent(line)
    for number in reversed(range(len(above))):
        words = above[number].strip()
        if (":" in words or words == "-") and words[0] != "#" and _indent(above[number]) < indent:
            parents.append(number)
            indent = _indent(above[number])
    return parents[::-1]


def _indent(line: str) -> float:
    """An item of a list may start in the column of its key, and is still under it."""
    words = line.lstrip(" ")
    return len(line) - len(words) + words.startswith("- ") / 2
