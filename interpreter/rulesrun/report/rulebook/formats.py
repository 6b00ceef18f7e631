"""A rulebook written out as HTML or as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from rulesrun.report.rulebook.page import (
    Book,
    Drawn,
    Fold,
    Gallery,
    Heading,
    Item,
    Listing,
    Part,
    Picture,
    Pile,
    Place,
    Table,
    capital,
    prose,
    strong,
    template,
)
from rulesrun.text import counted

_TAGS = str.maketrans(
    {"\x01": "<em>", "\x02": "</em>", "\x03": "<strong>", "\x04": "</strong>", "\n": "<br>"}
)
_STARS = str.maketrans({"\x01": "*", "\x02": "*", "\x03": "**", "\x04": "**", "\n": "<br>"})


def as_html(book: Book) -> str:
    """One file, which runs no script and fetches nothing."""
    explaining: dict[str, Item] = {}
    for item in _items_in(book.parts):
        explaining.setdefault(escape(item.explains.casefold()), item)
    explaining.pop("", None)
    anchors = {id(item): f"term-{number}" for number, item in enumerate(explaining.values(), 1)}

    def marked(text: str, within: Item | None = None) -> Markup:
        def link(term: re.Match[str]) -> str:
            item = explaining.get(term[1].casefold(), explaining.get(f"is {term[1].casefold()}"))
            return term[0] if item in (None, within) else f'<a href="#{anchors[id(item)]}">{term[0]}</a>'

        linked = re.sub("\x01([^\x02]*)\x02", link, escape(text))
        return book.painter.with_icons(Markup(linked.translate(_TAGS)))

    page = template("rulebook.html")
    return page.render(book=book, marked=marked, anchor=lambda item: anchors.get(id(item)))


def _items_in(parts: Sequence[Part]) -> Iterator[Item]:
    for part in parts:
        if isinstance(part, Fold):
            yield from _items_in(part.parts)
        elif isinstance(part, Listing):
            yield from part.items


def as_markdown(book: Book) -> str:
    return _Markdown(book).blocks([Heading(1, book.title), *book.parts]) + "\n"


class _Markdown:
    def __init__(self, book: Book) -> None:
        self._spelt = book.painter.look.spelt

    def blocks(self, parts: Sequence[Part]) -> str:
        return "\n\n".join("\n".join(self._lines(part)) for part in parts)

    def _lines(self, part: Part) -> Iterator[str]:
        match part:
            case Heading():
                yield f"{'#' * part.level} {self._inline(part.text)}"
            case Listing():
                for number, item in enumerate(part.items, 1):
                    yield from self._item(item, "", f"{number}. " if part.numbered else "- ")
            case Table():
                rows = [[self._inline(cell) for cell in row] for row in (part.columns, *part.rows)]
                for row in (rows[0], ["---"] * len(part.columns), *rows[1:]):
                    yield f"| {' | '.join(row)} |"
            case Fold():
                yield f"<details><summary>{escape(part.summary)}</summary>\n"
                yield self.blocks(part.parts)
                yield "\n</details>"
            case Gallery():
                yield from self._lines(part.table)
            case Picture():
                key = f" The cards in bold are those that {part.marked}." * bool(part.marked)
                yield self.blocks([part.caption + key, _as_table(part)])
            case str():
                yield self._inline(part)

    def _item(self, item: Item, indent: str, bullet: str) -> Iterator[str]:
        yield f"{indent}{bullet}{self._inline(item.text)}"
        for each in item.inside:
            yield from self._item(each, indent + " " * len(bullet), "- ")

    def _inline(self, text: str) -> str:
        text = re.sub(r"[\\`*_\[\]|#~$]|&(?=#?\w+;)", r"\\\g<0>", self._spelt(text))
        text = text.replace("<", "&lt;").replace(">", "&gt;")
        text = re.sub(r"^(\d+(?=[.)](?: |$))|(?=[-+=]))", r"\1\\", text)  # or it would start a list
        return text.translate(_STARS)


def _as_table(picture: Picture) -> Table:
    rows = []
    for area in picture.areas:
        lines = [("", ", ".join(area.figures))] * bool(area.figures)
        lines += [line for place in area.places for line in _place_lines(place)]
        lines += [(capital(", ".join(area.empty)), "empty")] * bool(area.empty)
        rows += [[area.title * (number == 0), *line] for number, line in enumerate(lines)]
    return Table(["Whose", "Where", "What"], rows)


def _place_lines(place: Place) -> list[tuple[str, str]]:
    if place.columns:
        starts = range(0, len(place.piles), place.columns)
        rows = [" / ".join(map(_pile_text, place.piles[start : start + place.columns])) for start in starts]
        return [(place.label, "\n".join(rows))]
    return [(f"{place.label} {pile.label}".strip(), _pile_text(pile)) for pile in place.piles]


def _pile_text(pile: Pile) -> str:
    return (
        ", ".join([f"{pile.under} more under"] * bool(pile.under) + [*map(_card_text, pile.cards)]) or "empty"
    )


def _card_text(card: Drawn) -> str:
    if card.face is None:
        name = f"{counted(card.count, 'piece' if card.is_die else 'card')} unseen"
    else:
        name = prose(card.face.name) + f" \N{MULTIPLICATION SIGN}{card.count}" * (card.count > 1)
    return (strong(name) if card.is_marked else name) + f" ({', '.join(card.notes)})" * bool(card.notes)
