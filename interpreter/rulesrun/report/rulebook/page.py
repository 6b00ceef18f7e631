"""The parts of a page, and the marks in their text.

Text is plain but for the marks that `term` and `strong` put in. Those are control characters, which `prose`
keeps out of a ruleset's own words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulesrun.diagnostics import printable
from rulesrun.text import listed as joined_list

if TYPE_CHECKING:
    from jinja2 import Template

    from rulesrun.language.model.nodes import Face
    from rulesrun.report.faces.painter import Painter

_MARKS = "\x01\x02\x03\x04"


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Item:
    text: str
    inside: Sequence[Item] = ()
    explains: str = ""  # a term, whose uses link here

    def lines(self) -> Iterator[str]:
        """Its text, and that of everything inside it."""
        yield self.text
        for each in self.inside:
            yield from each.lines()


@dataclass(frozen=True)
class Listing:
    items: Sequence[Item]
    numbered: bool = False


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Fold:
    """What a reader opens only to settle a doubt. It is printed in smaller type."""

    summary: str
    parts: Sequence[Part]


@dataclass(frozen=True)
class Drawn:
    face: Face | None  # None for a card that the reader cannot see
    count: int = 1
    notes: Sequence[str] = ()
    is_marked: bool = False
    is_die: bool = False


@dataclass(frozen=True)
class Gallery:
    """Cards as they are printed. `table` says the same, for a page with no pictures."""

    rows: Sequence[tuple[str, Sequence[Drawn]]]  # with captions. A row with none is of cards with text
    table: Table


@dataclass(frozen=True)
class Pile:
    label: str
    cards: Sequence[Drawn]
    under: int = 0  # further cards, which are not drawn


@dataclass(frozen=True)
class Place:
    """A zone of one player, or a shared one."""

    label: str
    piles: Sequence[Pile]
    columns: int = 0  # of a grid


@dataclass(frozen=True)
class Area:
    title: str
    figures: Sequence[str]
    places: Sequence[Place]
    empty: Sequence[str] = ()  # the names of the places that hold nothing


@dataclass(frozen=True)
class Picture:
    """A position, as one player sees it."""

    caption: str
    areas: Sequence[Area]
    marked: str = ""  # what the marked cards have in common, such as "you may pick"


Part = Heading | Listing | Table | Fold | Gallery | Picture | str  # a string is a paragraph


@dataclass(frozen=True)
class Book:
    title: str
    parts: Sequence[Part]
    painter: Painter


def prose(text: str) -> str:
    return printable(" ".join(text.split())).replace("\ufffe", "").replace("\uffff", "")


def card_text(text: str) -> str:
    """As `prose`, but with its lines kept."""
    return "\n".join(filter(None, map(prose, text.split("\n"))))


def words(name: str) -> str:
    return prose(name.replace("_", " "))


def term(name: str) -> str:
    return f"\x01{words(name)}\x02"


def strong(text: str) -> str:
    return f"\x03{text}\x04"


def has_terms(text: str) -> bool:
    return "\x01" in text


def unmarked(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, _MARKS)))


def capital(text: str) -> str:
    return re.sub(f"[^{_MARKS}]", lambda first: first[0].upper(), text, count=1)


def sentence(text: str) -> str:
    return capital(text) + ("" if not text or text.endswith((".", ":", "!", "?", "。", ".”")) else ".")


def listed(things: Sequence[str], last: str = "and") -> str:
    return joined_list(things, last, clarify=True)


def template(name: str) -> Template:
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup, escape

    tags = dict(zip(map(ord, _MARKS), ("<em>", "</em>", "<strong>", "</strong>"), strict=True))
    tags[ord("\n")] = "<br>"
    environment = Environment(
        loader=PackageLoader("rulesrun.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["marked"] = lambda text: Markup(str(escape(text)).translate(tags))
    environment.filters["kind"] = lambda part: type(part).__name__
    return environment.get_template(name)
