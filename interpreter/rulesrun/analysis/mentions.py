"""Which names a ruleset's text mentions. The model cannot say: it has folded constants away."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from rulesrun.reader.nodes import Document, Entries, Items, Node, Text

_WORD = re.compile(r"[^\s!-/:-@\[-^`{-~]+")  # anything but blanks and ASCII punctuation
_STRING_OR_COMMENT = re.compile(r"""("[^"\n]*")|#.*""")
_NOT_RULES = ("format", "name", "about", "assumptions", "use", "examples")


def texts(node: Node | None) -> Iterator[Text]:
    """Every scalar under `node` but keys and `about` texts."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Items):
        for item in node.items:
            yield from texts(item)
    elif isinstance(node, Entries):
        for key, value in node.values.items():
            if key != "about":
                yield from texts(value)


def code(text: Text) -> str:
    """`text` without its comments."""
    value = text.value
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "", value) if "#" in value else value


def words(node: Node | None) -> set[str]:
    return set(_WORD.findall(" ".join(map(code, texts(node)))))


def bare(heading: str) -> str:
    """`fits`, of `fits(card, pile)`."""
    return heading.partition("(")[0].strip()


class Mentions:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._files = (*document.libraries, document.root)
        self._defines = {bare(key.value): words(body) for key, body in self.declared("define")}
        sections = {key for file in self._files for key in file.values} - {*_NOT_RULES, "define"}
        outside_defines = set[str]().union(*map(self.in_section, sections))
        self.in_examples = self.in_section("examples")
        self.in_rules = outside_defines.union(*self._defines.values())
        # What the game or an example gets to, and not only a define that is itself unused.
        self.needed = self.through_defines(outside_defines | self.in_examples)

    def declared(self, section: str) -> list[tuple[Text, Node]]:
        """The keys and values of a top-level mapping, libraries' first."""
        nodes = (file.values.get(section) for file in self._files)
        return [
            (node.keys[key], value)
            for node in nodes
            if isinstance(node, Entries)
            for key, value in node.values.items()
        ]

    def section(self, name: str) -> list[Node]:
        return [file.values[name] for file in self._files if name in file.values]

    def in_section(self, name: str) -> set[str]:
        return set[str]().union(*map(words, self.section(name)))

    def through_defines(self, names: Iterable[str]) -> set[str]:
        found = set(names)
        waiting = list(found)
        while waiting:
            new = self._defines.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found
