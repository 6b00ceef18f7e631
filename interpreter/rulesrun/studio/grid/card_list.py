"""The cards that a YAML file lists under `cards`. An edit replaces the text of its own values."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from rulesrun.diagnostics import Span
from rulesrun.editing.drafts import File, composed
from rulesrun.editing.places import Place, place_of
from rulesrun.reader.decoding import tidy
from rulesrun.reader.nodes import Entries, Items, Node, Text, items_of, values_of
from rulesrun.reader.schema import CELL_KINDS
from rulesrun.reader.tables.rows import split_list
from rulesrun.studio.grid import yaml_text
from rulesrun.studio.grid.sheet import CannotEdit, Cell, Changes, Row, Sheet, Splice, by_row, spliced
from rulesrun.studio.grid.yaml_text import Plain, end_of, is_flow, pairs_of, plain, spelt

_USUAL_KEYS = ("copies", "in", "abilities", "about")
_NEVER_LISTS = ("name", "about", "copies", "in", "image")
_DASH = re.compile(r"^ *-\s+\Z", re.M)
_NEW_NAME = "New card"


class CardList(Sheet):
    def __init__(self, file: File, root: Node, attributes: Mapping[str, Node], *, is_bundled: bool) -> None:
        super().__init__(file, file.path.name)
        self.root, self.attributes, self.source = root, attributes, root.span.source
        self.text = file.data.decode(errors="replace")
        listed = values_of(root)["cards"]
        self.items = items_of(listed)
        self.cards = {  # by their places in the list
            place: item
            for place, item in enumerate(self.items)
            if isinstance(item, Entries) and "from" not in item.values
        }
        self.places = [-1, *self.cards]  # by row
        used = [key for card in self.cards.values() for key in card.values if key != "about"]
        self.keys = list(dict.fromkeys(["name", *used, *attributes, *_USUAL_KEYS]))
        self.uses = Counter(each.span.start for each in yaml_text.scalars_of(root))
        self.comments = yaml_text.comments_of(root)
        self._lay_out()
        if is_bundled:
            self.read_only = f"these cards are in the bundled library '{file.path.stem}'"
        elif self.text.encode() != file.data or "\0" in self.text:
            self.read_only = "the file is not UTF-8; save it as UTF-8"
        elif not isinstance(listed, Items):
            self.read_only = "`cards` is not a list; start each card with '- '"
        elif is_flow(listed):
            self.fixed_rows = "`cards` is a list in [ ], so add and remove cards in the text"

    def _lay_out(self) -> None:
        self.rows = [Row(0, [Cell(key, "it is a key of the cards") for key in self.keys])]
        for number, card in enumerate(self.cards.values(), 1):
            cells = [self._cell(card, key) for key in self.keys]
            self.rows.append(Row(number, cells, True, self._place(card.span.start, end_of(card))))
        self.rows.append(Row(len(self.rows), [Cell() for _ in self.keys]))

    def _place(self, start: int, end: int) -> Place:
        return place_of(Span(self.source, start, end), self.file.path, self.text)

    def _cell(self, card: Entries, key: str) -> Cell:
        node, start = card.values.get(key), card.keys[key].span.start if key in card.keys else 0
        if node is None:
            return Cell(lock="it is written in the text" * (key == "sides"))
        text = self._shown(key, plain(node))
        place = self._place(start, max(start, node.span.end))
        if any(self.uses[each.span.start] > 1 for each in yaml_text.scalars_of(node)):
            return Cell(text, "an alias shares it with other places; change it in the text", place)
        if key == "sides" or not all(isinstance(item, Text) for item in items_of(node)):
            return Cell(text, "it has parts of its own; change it in the text", place)
        return Cell(text, place=place)

    def _shown(self, key: str, value: Plain) -> str:
        """A list is written as in a card table: with commas, and in [ ] if it has one item."""
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            items = ", ".join(map(str, value))
            return items if len(value) > 1 or key == "abilities" else f"[{items}]"
        return value if isinstance(value, str) else spelt(value)

    def _value(self, key: str, text: str) -> Plain:
        text, declared = tidy(text).replace("\t", " ").strip(), self.attributes.get(key)
        if key in _NEVER_LISTS or (isinstance(declared, Text) and declared.value.lower() in CELL_KINDS):
            return "\n".join(line.rstrip() for line in text.split("\n"))
        items = split_list(Text.loose(text, ""))
        return plain(items) if key == "abilities" or len(items.items) > 1 or text.startswith("[") else text

    def cell(self, row: int, column: int) -> Cell:
        if column >= len(self.keys):
            return Cell(lock="declare another under `attributes` first")
        return self.rows[min(row, len(self.rows) - 1)].cells[column]

    def name_of(self, row: int, column: int) -> str:
        if column >= len(self.keys):
            return "what is past the last column"
        return f"'{self.keys[column]}' in row {row}" if row else f"the heading '{self.keys[column]}'"

    def with_cells(self, changes: Changes) -> bytes:
        expected = [plain(item) for item in self.items]
        splices: list[Splice] = []
        for row, texts in by_row(changes).items():
            new = {
                self.keys[column]: self._value(self.keys[column], text)
                for column, text in texts.items()
                if text
            }
            gone = {self.keys[column] for column, text in texts.items() if not text}
            if "name" in gone:
                raise CannotEdit("a card needs a name; to take the card out, remove its row")
            if row < len(self.places):
                card = self.cards[self.places[row]]
                splices += self._changed(card, new, gone)
                kept = {key: plain(node) for key, node in card.values.items() if key not in gone}
                expected[self.places[row]] = kept | new
            elif self.fixed_rows:
                raise CannotEdit(self.fixed_rows)
            else:
                expected.append(added := {"name": _NEW_NAME, **new})
                end = self._line_end(end_of(self.items[-1]))
                splices.append((end, end, "\n" + self._item(added)))
        return self._checked(splices, expected)

    def with_row(self, before: int) -> bytes:
        """It goes under the item above, and so above any comment that heads the next."""
        place, expected = self.places[before], [plain(item) for item in self.items]
        added: dict[str, Plain] = {"name": _NEW_NAME}
        expected.insert(place, added)
        end = self._line_end(end_of(self.items[place - 1])) if place else self._dash(self.items[0]) - 1
        return self._checked([(end, end, "\n" + self._item(added))], expected)

    def without_rows(self, rows: range) -> bytes:
        gone = [self.places[row] for row in rows]
        if len(gone) == len(self.items):
            raise CannotEdit("`cards` would be empty; add the next card first")
        splices = [self._without_lines(self._dash(self.items[at]), end_of(self.items[at])) for at in gone]
        return self._checked(splices, [plain(item) for at, item in enumerate(self.items) if at not in gone])

    def _changed(self, card: Entries, new: dict[str, Plain], gone: set[str]) -> Iterator[Splice]:
        pairs, text = pairs_of(card), self.source.text
        kept = [pair for key, pair in pairs.items() if key not in gone]
        if not kept:
            raise CannotEdit("nothing would be left of that card's own keys; change it in the text")
        indent = " " * Span(self.source, min(pairs.values()).start, 0).column
        yield min(pairs.values()).start, kept[0].start, ""
        for (_, before), (key, pair) in pairwise(pairs.items()):
            if key in gone and pair > kept[0]:
                yield (
                    (before.end, pair.end, "") if is_flow(card) else self._without_lines(pair.start, pair.end)
                )
        end = max(pairs.values()).end
        for key, value in new.items():
            if key in pairs:
                old, (_, colon, stop) = card.values[key], pairs[key]
                gap = re.match(r" +(?=[^\s#])", text[colon:stop])
                is_block = isinstance(old, Text) and old.block and isinstance(value, str)
                written = "|" + f"\n{value}".replace("\n", f"\n {indent}") if is_block else spelt(value)
                yield colon, stop, (gap[0] if gap else " ") + written
            elif is_flow(card):
                yield end, end, f", {spelt(key)}: {spelt(value)}"
            else:
                yield self._line_end(end), self._line_end(end), f"\n{indent[1:]}{spelt(key)}: {spelt(value)}"

    def _item(self, card: dict[str, Plain]) -> str:
        """In the style of the last card."""
        lead = self._indent(self._dash(self.items[-1]))
        if is_flow(self.cards[self.places[-1]]):
            return f"{lead}- {spelt(card)}"
        return f"{lead}- " + f"\n{lead}  ".join(
            f"{spelt(key)}: {spelt(value)}" for key, value in card.items()
        )

    def _dash(self, item: Node) -> int:
        """Where the line starts that has the item's dash."""
        found = _DASH.search(self.source.text, max(0, item.span.start - 200), item.span.start)
        if found is None:
            raise CannotEdit("the list is not laid out with a '- ' before each card; change it in the text")
        return found.start()

    def _indent(self, start: int) -> str:
        line = self.source.text[start : self._line_end(start)]
        return line[: len(line) - len(line.lstrip(" "))]

    def _line_end(self, offset: int) -> int:
        end = self.source.text.find("\n", offset)
        return len(self.source.text) if end < 0 else end

    def _without_lines(self, start: int, end: int) -> Splice:
        """Each comment on them stays, on a line of its own."""
        start, end = self.source.text.rfind("\n", 0, start), self._line_end(end)
        comments = (each[0] for each in self.comments if start <= each.start() < end)
        return start, end, "".join(f"\n{self._indent(start + 1)}{each}" for each in comments)

    def _checked(self, splices: list[Splice], expected: list[Plain]) -> bytes:
        ending = found[0] if (found := re.search("\r\n|[\r\n]", self.text)) else "\n"
        places = ((self._place(start, end), new.replace("\n", ending)) for start, end, new in splices)
        text = spliced(self.text, ((place.start, place.end, new) for place, new in places))
        after = composed(text, "")
        others = {key: plain(node) for key, node in values_of(self.root).items()}
        if after is None or plain(after) != others | {"cards": expected}:
            raise CannotEdit("that would change more than was edited, as an alias can; change it in the text")
        if [each[0] for each in yaml_text.comments_of(after)] != [each[0] for each in self.comments]:
            raise CannotEdit("a comment there would be lost; change it in the text")
        return text.encode()
