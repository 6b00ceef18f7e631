"""What a ruleset says of how its cards look. No file is opened here, so art costs a playtest nothing."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulesrun import limits
from rulesrun.diagnostics import Span, did_you_mean
from rulesrun.reader.folders import Disk, path_under
from rulesrun.reader.nodes import Entries, Items, Node, Text, items_of, values_of
from rulesrun.reader.problems import Problems
from rulesrun.text import quoted

IMAGE = "image"  # the key of a card's art, unless the ruleset has an attribute of this name
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg")
FIELD = re.compile(r"\{(\w+)\}")
SIZES = {"poker": (63, 88), "bridge": (57, 89), "mini": (44, 63), "tarot": (70, 120), "square": (70, 70)}

_MILLIMETRES = {"mm": 1, "cm": 10, "in": 25.4}
_LENGTH = r"([0-9]{1,4}(?:[.,][0-9]{1,3})?)"
_SIZE = re.compile(rf"{_LENGTH} *(mm|cm|in)? *[x\u00d7] *{_LENGTH} *(mm|cm|in)")


@dataclass(frozen=True)
class FileName:
    """A path as it was written, and the folder, under the ruleset's, that it starts from."""

    text: Text
    start: str


@dataclass(frozen=True)
class RowArt:
    """The `image` of a row of `cards`, and that of each item of its `sides`."""

    own: FileName | None
    sides: tuple[FileName | None, ...]


@dataclass(frozen=True)
class Look:
    size: tuple[float, float] = SIZES["poker"]  # width and height, in millimetres
    front: FileName | None = None
    back: FileName | None = None
    icons: Mapping[str, FileName] = field(default_factory=dict)
    rows: Mapping[Span, RowArt] = field(default_factory=dict)  # by the span of the row
    folder: Disk | None = None  # where the files are. A saved game has none

    def with_icons(self, text: str, icon: Callable[[str], str]) -> str:
        """`text` with each `:name:` that names an icon replaced by `icon(name)`."""
        if not self.icons:
            return text
        return re.sub(f":({'|'.join(map(re.escape, self.icons))}):", lambda found: icon(found[1]), text)

    def spelt(self, text: str) -> str:
        """`text` for where no picture can be shown: an icon is its name."""
        return self.with_icons(text, lambda name: name.replace("_", " "))

    def names(self, file: Path) -> bool:
        """Whether the look names this file, or would for a card of some name."""
        if not self.folder or not (key := self.folder.key_of(file)):
            return False
        paths = {path_under(each.start, each.text.value) for each in self._file_names()}
        return any(fnmatch.fnmatch(key, FIELD.sub("*", path.replace("[", "[[]"))) for path in paths if path)

    def _file_names(self) -> Iterator[FileName]:
        yield from filter(None, (self.front, self.back, *self.icons.values()))
        for row in self.rows.values():
            yield from filter(None, (row.own, *row.sides))


class LookReader:
    """Takes `look` and each `image` out of a ruleset and its libraries, which leaves only the rules."""

    def __init__(self, start_of: Callable[[Span], str], problems: Problems) -> None:
        """`start_of` gives the folder of the file in which something was written."""
        self._start_of, self._problems = start_of, problems
        self._rows: dict[Span, RowArt] = {}

    def without_image(self, row: Entries) -> Entries:
        own, sides = self._file(row.values.get(IMAGE)), row.values.get("sides")
        of_sides = tuple(self._file(values_of(side).get(IMAGE)) for side in items_of(sides))
        if own or any(of_sides):
            self._rows[row.span] = RowArt(own, of_sides)
        if sides is not None:
            bare = tuple(
                without(side, IMAGE) if isinstance(side, Entries) else side for side in items_of(sides)
            )
            sides = Items(bare, sides.span) if isinstance(sides, Items) else bare[0]
            row = replace(row, values={**row.values, "sides": sides})
        return without(row, IMAGE)

    def look(self, parts: Iterable[Entries]) -> Look:
        """A later one of `parts` overrides an earlier one, key by key and icon by icon."""
        keys: dict[str, Node] = {}
        icons: dict[str, FileName] = {}
        for part in parts:
            own = values_of(part.values.get("look"))
            keys |= own
            icons |= self._icons(own.get("icons"))
        front, back = self._file(keys.get("front")), self._file(keys.get("back"))
        return Look(self._size(keys.get("size")), front, back, icons, self._rows)

    def _file(self, node: Node | None) -> FileName | None:
        if isinstance(node, Text):
            return None if node.value == "none" else FileName(node, self._start_of(node.span))
        if node is not None:
            hint = 'one path can serve a row of several cards, as in "art/{name}.png"'
            self._problems.add(node.span, "wrong-shape", "'image' holds one file's name, not a list", hint)
        return None

    def _icons(self, node: Node | None) -> dict[str, FileName]:
        for key in node.keys.values() if isinstance(node, Entries) else ():
            if not re.fullmatch(r"\w+(?:[ -]\w+)*", key.value):
                message = f"an icon cannot be called {quoted(key.value)}"
                self._problems.add(key.span, "bad-name", message, "use letters and digits, with no colons")
        return {name: file for name, value in values_of(node).items() if (file := self._file(value))}

    def _size(self, node: Node | None) -> tuple[float, float]:
        if not isinstance(node, Text):
            return Look.size
        written = node.value.strip().lower()
        if written in SIZES:
            return SIZES[written]
        if not (found := _SIZE.fullmatch(written)):
            hint = f"write {', '.join(SIZES)}, or the width and height with a unit: 70x120mm, 2.5x3.5in"
            message = f"{quoted(node.value)} is not a size of card"
            self._problems.add(node.span, "bad-value", message, did_you_mean(written, SIZES) or hint)
            return Look.size
        width, height = (
            round(float(length.replace(",", ".")) * _MILLIMETRES[unit], 2)
            for length, unit in ((found[1], found[2] or found[4]), (found[3], found[4]))
        )
        if not limits.SHORTEST_EDGE <= min(width, height) <= max(width, height) <= limits.LONGEST_EDGE:
            hint = f"each edge must be from {limits.SHORTEST_EDGE} to {limits.LONGEST_EDGE} mm"
            self._problems.add(node.span, "bad-value", f"a card cannot be {width:g} x {height:g} mm", hint)
        return width, height


def without(entries: Entries, key: str) -> Entries:
    if key not in entries.values:
        return entries
    values = {name: value for name, value in entries.values.items() if name != key}
    return Entries(values, {name: entries.keys[name] for name in values}, entries.span)
