"""A ruleset's faces as HTML, with the CSS and the pictures that go with them."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Mapping
from importlib import resources
from typing import Any

from markupsafe import Markup, escape

from rulesrun.diagnostics import Diagnostic
from rulesrun.language import Ruleset
from rulesrun.language.model.nodes import Face
from rulesrun.language.model.types import Kind
from rulesrun.look.art import TEXT, Art, variable
from rulesrun.report.faces.fitting import smallest_type, type_size
from rulesrun.report.faces.printing import Print, Stat, prints_of
from rulesrun.report.rulebook.page import template, words
from rulesrun.text import width

PRINT_PIXELS = 1500  # along a picture's longer edge: 300 to the inch on a tarot card
_EMBLEMS = "✦❖✺❀☾◈✪❂✤✹❉◉"
_ART = re.compile(r"var\(--art-(\w+)\)")


class Painter:
    """Reads and checks the ruleset's art when it is made."""

    # For a page that holds faces: whatever a template or a picture says, it runs and fetches nothing.
    POLICY = (
        "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )

    def __init__(self, ruleset: Ruleset) -> None:
        self.rules, self.look = ruleset.rules, ruleset.document.look
        self.art = Art(ruleset.document, ruleset.rules)
        self.prints = prints_of(ruleset)
        self._has_suits = any(each.suit for each in self.prints.values())  # then no other card takes a colour
        self._macros: Any = template("face.html").module
        self._initials = _initials(
            [each.name for each in self.rules.attributes if each.type.kind is not Kind.VALUE]
        )
        self._used: dict[str, None] = {}  # the pictures drawn so far

    @property
    def warnings(self) -> list[Diagnostic]:
        return self.art.warnings

    def front(self, face: Face, *, brief: bool = False) -> Markup:
        """A face as wide as its box. A `brief` one is for a small box: its name, numbers and picture."""
        printed, image = self.prints[face.name], self.art.images.get(face.name)
        seed = zlib.crc32(printed.title.encode(errors="replace"))
        hue = (215 + 27 * int(printed.index)) if printed.index.isdecimal() else seed
        style = {
            "--hue": hue % 360,
            "--type": self._type_size(face) or smallest_type(self.look.size),
            "--letters": width(printed.die or printed.index) or _letters(printed.title),
            "--image": variable(image),
        }
        drawn = self._macros.front(
            printed,
            ink=printed.ink or ("plain" if self._has_suits else "hued"),
            style=";".join(f"{key}:{value}" for key, value in style.items()),
            brief=brief,
            has_image=image is not None,
            emblem=printed.sign or _EMBLEMS[seed // 360 % len(_EMBLEMS)],
            stats=[
                self._stat(stat, printed)
                for stat in sorted(printed.stats, key=lambda each: not each.is_number)
            ],
            text=[self._text(each) for each in printed.text],
            own=self._own_front(face, printed),
        )
        return self._noted(drawn)

    def back(self, *, die: bool = False) -> Markup:
        return self._noted(self._macros.back(die, self.art.back and variable(self.art.back)))

    def icon(self, name: str) -> Markup:
        """Its picture, or without one its name."""
        picture = self.art.icons.get(name)
        return (
            self._noted(self._macros.icon(words(name), variable(picture))) if picture else escape(words(name))
        )

    def with_icons(self, html: Markup) -> Markup:
        return Markup(self.look.with_icons(html, self.icon))

    def overfull(self) -> list[str]:
        """The faces whose text does not fit even in the smallest type. Of a template that is not known."""
        faces = () if self.art.template else self.rules.faces
        return [face.name for face in faces if self._type_size(face) is None]

    def style(self, pixels: int = 600, only_in: str | None = None) -> Markup:
        """The CSS for a page that is one file, with the pictures of some HTML, or else all drawn so far."""
        names = self._used if only_in is None else dict.fromkeys(_ART.findall(only_in))
        pictures = {name: self.art.picture(name, pixels) for name in names}
        return self.style_with({name: picture.address for name, picture in pictures.items() if picture})

    def style_with(self, addresses: Mapping[str, str]) -> Markup:
        """The CSS, with each picture at the address given for it."""
        wide, high = self.look.size
        pictures = "".join(f'--art-{name}:url("{address}");\n' for name, address in addresses.items())
        shape = f"--face-shape:{wide}/{high};--face-wide:{wide}mm;--face-high:{high}mm;"
        css = (resources.files("rulesrun.report") / "templates/faces.css").read_text("utf-8")
        return Markup(f":root{{{shape}\n{pictures}}}\n{css}")

    def _type_size(self, face: Face) -> float | None:
        return type_size(self.prints[face.name], self.look.size, face.name in self.art.images)

    def _text(self, text: str) -> Markup:
        return self.with_icons(self._macros.marked(text))

    def _stat(self, stat: Stat, printed: Print) -> Markup:
        """Nothing for a value that the title names, as that of "Ruby pin" does."""
        if stat.word and not stat.is_number and stat.word.casefold() in printed.title.casefold().split():
            return Markup()
        key = stat.word if stat.word and not stat.is_number else stat.name
        icon = self.icon(key) if key in self.art.icons else ""
        return Markup(
            self._macros.stat(stat, words(stat.name), words(stat.word), self._initials.get(stat.name), icon)
        )

    def _own_front(self, face: Face, printed: Print) -> Markup | None:
        if self.art.template is None or printed.die:
            return None
        plain = self.art.words[face.name]
        shown: Callable[[str, str], str] = self._macros.field
        markup = {TEXT: str(Markup("<br>").join(map(self._text, printed.text)))}
        markup |= {
            column.name: self._text(printed.cells.get(column.name, "")) for column in self.rules.columns
        }
        markup |= {name: word and shown(name, words(word)) for name, word in plain.items()}
        return Markup(self.art.template.filled(plain, markup | {"name": escape(printed.title)}))

    def _noted(self, html: str) -> Markup:
        self._used |= dict.fromkeys(_ART.findall(html))
        return Markup(html.strip())


def _letters(title: str) -> int:
    """How many letters a line must hold: all of a short title, else its longest word or a third of it."""
    longest = max(map(width, title.split()), default=0)
    return max(8, width(title) if width(title) <= 16 else min(20, max(longest, 16, width(title) // 3)))


def _initials(names: list[str]) -> dict[str, str]:
    """The shortest start of each name that tells it from the others, within three letters."""

    def start(name: str) -> str:
        others = [each for each in names if each != name]
        starts = (name[:1], name[:2])
        return next(
            (each for each in starts if not any(other.startswith(each) for other in others)), name[:3]
        )

    return {name: start(name) for name in names}
