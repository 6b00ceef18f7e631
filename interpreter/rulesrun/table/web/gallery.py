"""The cards' faces as a table's page gets them, and the pictures that it asks for."""

from __future__ import annotations

import copy
from functools import cache
from typing import Any

from rulesrun.language import Ruleset
from rulesrun.look.pictures import Picture
from rulesrun.reader import with_art_of

# A picture's name is a digest of it, so a browser may keep it. Opened by itself, it can do nothing.
PICTURE_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    "Cache-Control": "private, max-age=31536000, immutable",
}
_PIXELS = 800


class Gallery:
    def __init__(self, ruleset: Ruleset, game: str | None = None) -> None:
        """Rules that came from a saved game have no art, unless `game` says where their file is."""
        from rulesrun.report.faces.painter import Painter  # an exported game lacks what that needs

        if game is not None and ruleset.document.look.folder is None:
            ruleset = copy.copy(ruleset)
            ruleset.document = with_art_of(ruleset.document, game)
        self.ruleset, self._game = ruleset, game
        painter = Painter(ruleset)
        self.warnings = painter.warnings
        self._names, self._fitted = painter.art.names, cache(painter.art.picture)
        wide, high = painter.look.size
        self.fields: dict[str, Any] = {
            "css": painter.style_with({}),
            "shape": high / wide,
            "pictures": self._names,
            "fronts": [_for_page(painter.front(face)) for face in ruleset.rules.faces],
            "back": _for_page(painter.back()),
            "die": _for_page(painter.back(die=True)),
            "icons": [[name, _for_page(painter.icon(name))] for name in painter.look.icons],
        }

    def renewed(self, ruleset: Ruleset) -> Gallery:
        """The gallery for a new deal, with the art as it is now."""
        return Gallery(ruleset, self._game)

    def picture(self, name: str) -> Picture | None:
        return self._fitted(name, _PIXELS) if name in self._names else None

    def rulebook(self) -> str:
        """As HTML, with these faces in it."""
        from rulesrun.report.rulebook.book import rulebook
        from rulesrun.report.rulebook.formats import as_html

        return as_html(rulebook(self.ruleset.document, self.ruleset.rules.seats, self.ruleset.settings))


def _for_page(html: str) -> str:
    """The page's policy forbids `style` attributes, so its script applies them."""
    return str(html).replace(' style="', ' data-style="')
