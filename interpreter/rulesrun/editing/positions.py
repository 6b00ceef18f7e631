"""Between offsets in a text and an editor's lines and columns, both from 0."""

from __future__ import annotations

import bisect
import re
from functools import lru_cache

_LINE_END = re.compile("\r\n|[\r\n]")  # an editor's, which are fewer than Python's
_UNIT_BYTES = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Positions:
    """A column counts units of the editor's encoding."""

    def __init__(self, encoding: str) -> None:
        self._codec, self._unit = _UNIT_BYTES[encoding]

    def offset(self, text: str, line: int, column: int) -> int:
        """A position past the end of its line, or of the text, is at that end."""
        starts = _line_starts(text)
        if line >= len(starts):
            return len(text)
        start = starts[line]
        end = found.start() if (found := _LINE_END.search(text, start)) else len(text)
        offsets = range(start, end + 1)
        return offsets[bisect.bisect_right(offsets, column, key=lambda at: self._units(text[start:at])) - 1]

    def position(self, text: str, offset: int) -> tuple[int, int]:
        starts = _line_starts(text)
        line = bisect.bisect_right(starts, offset) - 1
        return line, self._units(text[starts[line] : offset])

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, errors="surrogatepass")) // self._unit


@lru_cache(maxsize=8)
def _line_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in _LINE_END.finditer(text))]
