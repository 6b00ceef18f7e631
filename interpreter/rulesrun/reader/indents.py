"""Finds the one line whose indent is wrong. YAML often notices only on a later line, which is right."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulesrun.diagnostics import Diagnostic, RulesetError, Span
from rulesrun.reader.checking import mapping
from rulesrun.reader.composing import compose
from rulesrun.reader.nodes import Entries, Items, Node, Text
from rulesrun.reader.problems import Problems
from rulesrun.reader.shapes import Record

_SYMPTOMS = ("bad-yaml", "wrong-shape", "unknown-key", "missing-value", "joined-lines")
_KEY_OR_ITEM = re.compile(r"- |(?!else:)[\w.\[\]]+(?:\(.*?\))?:(?:\s|$)")
_OPENING = re.compile(r"(?::|[|>][-+]?)\s*$")  # a line under which deeper ones belong
_MOST_REREAD = 80_000  # characters, in all the tries together


def with_cause(found: list[Diagnostic], shape: Record) -> list[Diagnostic]:
    """If moving one line, or adding a key above one, mends the first error, that is reported instead."""
    first = found[0]
    if first.code not in _SYMPTOMS or len(first.span.source.text) > 10 * _MOST_REREAD:
        return found
    part = _Part(first, shape)
    cause = part.cause()
    if cause is None or (cause.line == first.line and first.code != "bad-yaml"):
        return found
    return [cause, *(each for each in found if each.path != first.path or each.line - 1 not in part.numbers)]


class _Part:
    """The entries round an error, under their section's key. Lines go by their index in the file."""

    def __init__(self, error: Diagnostic, shape: Record) -> None:
        self.source, self.shape = error.span.source, shape
        self.lines = self.source.text.split("\n")
        self.indents = {
            number: len(line) - len(words)
            for number, line in enumerate(self.lines)
            if (words := line.lstrip(" ")) and words[0] != "#"
        }
        levels = set(self.indents.values()) - {0}
        self.step = min(levels, key=lambda level: (level % 2, level), default=2)
        wrong = error.line
        self.above = [number for number in self.indents if number < wrong]
        self.numbers = self._extent([number for number in self.indents if number >= wrong])
        self.allowance = _MOST_REREAD

    def _extent(self, below: list[int]) -> list[int]:
        """Two entries either way, as the wrong line may itself look like the start of one."""
        before = [number for number in self.above if self.indents[number] <= self.step]
        after = [number for number in below if self.indents[number] <= self.step]
        start, end = (before[-3:] or [0])[0], (after[1:] or [len(self.lines)])[0]
        section = [number for number in before if number < start and not self.indents[number]][-1:]
        numbers = [number for number in self.indents if start <= number < end]
        return numbers if self.indents.get(start) == 0 else section + numbers

    def cause(self) -> Diagnostic | None:
        suspects = self._suspects()
        levels = {self.indents[number] for number in self.numbers} | {0, self.step}
        levels |= {self.indents[number] + self.step for number in suspects}
        moves = [(n, to) for n in suspects for to in levels if 0 < abs(to - self.indents[n]) <= 2 * self.step]
        moves.sort(key=lambda move: (not self._is_one_step_in(*move), abs(move[1] - self.indents[move[0]])))
        if self._reads(-1, "") or not self.above:
            return None
        for number in suspects:
            for key in self._lacking_keys(number):
                if self._reads(number, f"{key}:\n{self.lines[number]}"):
                    return self._at(number, "what starts here has no key above it", f"add the line '{key}:'")
        for number in suspects:
            heading = " " * (self.indents[number] - self.step) + "do: |"
            if self._lacks_heading(number) and self._reads(number, f"{heading}\n{self.lines[number]}"):
                return self._at(number, "these statements have no key above them", "add the line 'do: |'")
        for number, to in moves:
            if self._reads(number, " " * to + self.lines[number].lstrip(" ")):
                by = abs(to - self.indents[number])
                way, mend = ("too far", "remove") if to < self.indents[number] else ("too little", "add")
                hint = f"{mend} {by} space{'s' * (by > 1)} before it, to line it up with what it belongs with"
                return self._at(number, f"this line is indented {way}", hint)
        return None

    def _suspects(self) -> list[int]:
        """The error's line, the two before, and each that starts or ends a level above them."""
        suspects = self.above[:-4:-1]
        level = max((self.indents[number] for number in suspects), default=0)
        for earlier, later in zip(self.above[-2::-1], self.above[::-1], strict=False):
            if earlier < self.numbers[0] or len(suspects) > 12:
                break
            if self.indents[earlier] < level:
                level = self.indents[earlier]
                suspects += [later, earlier]
        return [number for number in dict.fromkeys(suspects) if number in self.numbers]

    def _is_one_step_in(self, number: int, level: int) -> bool:
        outer = (self.indents[each] for each in self.numbers[self.numbers.index(number) :: -1][1:])
        return level == next((each + self.step for each in outer if each < level), 0)

    def _lacking_keys(self, number: int) -> list[str]:
        """The sections that every ruleset needs and this one lacks, if a paragraph starts at this line."""
        if self.indents[number] != self.step or number - 1 in self.indents:
            return []
        needed = [key for key, known in self.shape.keys.items() if known.required]
        return [key for key in needed if not any(line.lstrip().startswith(f"{key}:") for line in self.lines)]

    def _lacks_heading(self, number: int) -> bool:
        before = max((each for each in self.numbers if each < number), default=number)
        deeper = self.indents[number] > self.indents[before] and not _OPENING.search(self.lines[before])
        return deeper and not _KEY_OR_ITEM.match(self.lines[number].lstrip(" "))

    def _reads(self, changed: int, line: str) -> bool:
        """Whether the part is sound with this line in place of one, and the line is what it looks like."""
        if self.allowance < 0:
            return False
        lines = [line if number == changed else self.lines[number] for number in self.numbers]
        text = "\n".join(lines)
        self.allowance -= len(text)
        if self.allowance < 0:
            return False
        problems = Problems()
        try:
            root = compose(text.encode(), "", problems)
            whole = Span(root.span.source, 0, 0)
            mapping(root, self.shape, Text("", whole), problems)
        except RulesetError:
            return False
        if any(each.span != whole for each in problems.error().diagnostics):
            return False
        if not line:
            return True
        start = sum(len(each) + 1 for each in lines[: self.numbers.index(changed)])
        if _KEY_OR_ITEM.match(line.lstrip(" ")):
            return any(start <= each.span.start < start + len(line) for each in _parts(root))
        if text[:start].rstrip().endswith((": >", ": >-")):  # the first line of folded text
            return True
        blocks = (each.span for each in _parts(root) if isinstance(each, Text) and each.block)
        return any(block.start < start + len(line) <= block.end + 1 for block in blocks)

    def _at(self, number: int, message: str, hint: str) -> Diagnostic:
        start = sum(len(line) + 1 for line in self.lines[:number]) + self.indents[number]
        return Diagnostic(Span(self.source, start, start + 1), "bad-yaml", message, hint)


def _parts(node: Node) -> Iterator[Node]:
    """Every key, item and value under it."""
    inner: tuple[Node, ...] = node.items if isinstance(node, Items) else ()
    for each in (*node.keys.values(), *node.values.values()) if isinstance(node, Entries) else inner:
        yield each
        yield from _parts(each)
