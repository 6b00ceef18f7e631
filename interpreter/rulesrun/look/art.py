"""Finds and checks every file that a ruleset's look names."""

from __future__ import annotations

import hashlib
import posixpath
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from rulesrun import limits
from rulesrun.diagnostics import Diagnostic, Source, Span, did_you_mean
from rulesrun.host import IN_BROWSER
from rulesrun.language.model.nodes import Batch, Rules
from rulesrun.look.fields import stated, words_of
from rulesrun.look.pictures import Flawed, Picture, rasters
from rulesrun.reader.decoding import UNREADABLE, decode
from rulesrun.reader.folders import Refused, path_under
from rulesrun.reader.look import FIELD, PICTURE_SUFFIXES, FileName, RowArt
from rulesrun.reader.nodes import Document, Text
from rulesrun.text import listed

if TYPE_CHECKING:
    from rulesrun.look.template import Template

TEXT = "text"  # the field for all that a card says, unless the ruleset has an attribute of this name
_MOST_WARNINGS = 50


class _Missing(Flawed):
    pass


@dataclass(frozen=True)
class _File:
    key: str
    most: int  # bytes


class Art:
    """A picture goes by a digest of its content, so its name says nothing and changes when it is redrawn.

    What cannot be shown is left out, with a warning. With no folder, as in a saved game, all is left out
    without one.
    """

    def __init__(self, document: Document, rules: Rules) -> None:
        self._look = look = document.look
        self._warnings: dict[tuple[Span, str], Diagnostic] = {}
        self._found: dict[str, str | Flawed] = {}  # by path: the picture's name, or why it has none
        self._pictures: dict[str, _File] = {}  # by name
        self._read: list[_File] = []
        given = stated(document, rules)
        self.words = {face.name: words_of(face, rules, given[face.name]) for face in rules.faces}
        self.images: dict[str, str] = {}  # by the name of the face
        self.back = self._picture(look.back) if look.back else None
        self.icons = {icon: name for icon, file in look.icons.items() if (name := self._picture(file))}
        for batch in rules.batches:
            if batch.span in look.rows:
                self._add_images(batch, look.rows[batch.span], rules)
        self.template = self._template(look.front, rules) if look.front else None

    @property
    def warnings(self) -> list[Diagnostic]:
        found = list(self._warnings.values())
        if len(found) > _MOST_WARNINGS:
            last, rest = found[_MOST_WARNINGS - 1], len(found) - _MOST_WARNINGS
            found[_MOST_WARNINGS - 1 :] = [replace(last, hint=f"{last.hint}\n{rest:,} more are not shown")]
        return found

    @property
    def names(self) -> list[str]:
        return list(self._pictures)

    def picture(self, name: str, pixels: int) -> Picture | None:
        """None for a name that is not known, or a file that has been spoilt since it was checked."""
        if name not in self._pictures:
            return None
        file = self._pictures[name]
        try:
            if _is_svg(file.key):
                from rulesrun.look import svg

                return svg.cleaned(self._contents(file))[0]
            return rasters().fitted(self._contents(file), pixels)
        except Flawed:
            return None

    def files(self) -> dict[str, bytes]:
        """Every file that is shown, by its path from the ruleset's folder."""
        return {file.key: self._contents(file) for file in self._read}

    def _add_images(self, batch: Batch, row: RowArt, rules: Rules) -> None:
        sides = batch.face.sides or (batch.face.index,)
        own = row.sides * len(sides) if len(row.sides) == 1 else row.sides
        if len(own) != len(sides):
            for unplaced in filter(None, own):
                hint = 'list the sides one by one, or give the card one path for all: "art/die{pips}.png"'
                self._warn(unplaced.text.span, "bad-image", "it is not clear which side has this image", hint)
            own = (None,) * len(sides)
        for side, file in zip(sides, own, strict=True):
            face = rules.faces[side].name
            if face not in self.images and (written := file or row.own):
                path = _filled(written.text.value, self.words[face])
                if path and (name := self._picture(replace(written, text=Text(path, written.text.span)))):
                    self.images[face] = name

    def _picture(self, written: FileName) -> str | None:
        if self._look.folder is None:
            return None
        try:
            key = _key(written, PICTURE_SUFFIXES)
            if key not in self._found:
                self._found[key] = self._checked(key, written.text)
            if isinstance(found := self._found[key], Flawed):
                raise found
            return found
        except _Missing as flaw:
            self._warn(written.text.span, "missing-image", flaw.about(written.text.value), flaw.hint)
        except Flawed as flaw:
            self._report(written.text, "bad-image", flaw)
        return None

    def _checked(self, key: str, written: Text) -> str | Flawed:
        if len(self._read) >= limits.PICTURES:
            return Flawed(f"is past the limit of {limits.PICTURES:,} pictures", "let cards share pictures")
        file = _File(key, limits.SVG_BYTES if _is_svg(key) else limits.PICTURE_BYTES)
        try:
            data = self._contents(file)
            if _is_svg(key):
                from rulesrun.look import svg

                if left_out := svg.cleaned(data)[1]:
                    problem = f"is shown without {listed(left_out, most=3)}"
                    hint = (
                        "a picture runs nothing and fetches nothing: embed what it needs, or save it as a PNG"
                    )
                    self._report(written, "bad-image", Flawed(problem, hint))
            else:
                rasters().check(data)
        except Flawed as flaw:
            return flaw.with_traceback(None)
        name = hashlib.sha256(data).hexdigest()[:16]
        self._pictures[name] = file
        self._read.append(file)
        return name

    def _template(self, written: FileName, rules: Rules) -> Template | None:
        if self._look.folder is None:
            return None
        if IN_BROWSER:  # Pyodide has no nh3 to make it safe
            hint = "the installed rulesrun shows it; here cards have the usual face"
            self._report(written.text, "bad-template", Flawed("cannot be shown on this site", hint))
            return None
        from rulesrun.look.template import Template

        def picture(path: Text) -> str:
            return variable(
                self._picture(FileName(path, posixpath.dirname(file.key))) if path.value else None
            )

        attributes = [each.name for each in rules.attributes] + [each.name for each in rules.columns]
        try:
            file = _File(_key(written, (".html", ".htm")), limits.TEMPLATE_BYTES)
            source = Source(self._look.folder.shown(file.key), decode(self._contents(file)))
            if odd := UNREADABLE.search(source.text):
                line = Span(source, *odd.span()).line
                raise Flawed(f"has a character that cannot be read, on line {line}", "save it as UTF-8")
            template = Template(source, dict.fromkeys(["name", TEXT, *attributes]), picture, self._note)
        except Flawed as flaw:
            self._report(written.text, "bad-template", flaw)
            return None
        self._read.append(file)
        for words in self.words.values():
            template.filled(words, {})  # finds the pictures that it names for each card
        return template

    def _contents(self, file: _File) -> bytes:
        folder = self._look.folder
        assert folder is not None
        try:
            data = folder.get(file.key, file.most)
        except Refused as refusal:
            raise Flawed(str(refusal), "put the file itself under the ruleset's folder") from None
        if data is None:
            inside, name = posixpath.split(file.key)
            is_told = len(self._warnings) < _MOST_WARNINGS
            hint = did_you_mean(name, folder.names(inside)) if is_told else ""
            raise _Missing(
                "is missing", hint or "a path starts from the folder of the file that it is written in"
            )
        if len(data) > file.most:
            raise Flawed(f"is more than {file.most:,} bytes long", "save a smaller copy")
        if not data:
            raise Flawed("is empty", "save or copy it again")
        return data

    def _report(self, written: Text, code: str, flaw: Flawed) -> None:
        self._warn(written.span, code, flaw.about(written.value), flaw.hint)

    def _warn(self, span: Span, code: str, message: str, hint: str) -> None:
        cell = span.source.cell_at(span.start)
        self._note(Diagnostic(span, code, f"{cell}: {message}" if cell else message, hint, "warning"))

    def _note(self, warning: Diagnostic) -> None:
        self._warnings.setdefault((warning.span, warning.message), warning)


def variable(name: str | None) -> str:
    """The CSS that stands for a picture. A page defines it once, however many cards show it."""
    return f"var(--art-{name})" if name else "none"


def _filled(path: str, words: dict[str, str]) -> str:
    """Blank if the card lacks an attribute that the path is made from."""
    if any(words.get(field) == "" for field in FIELD.findall(path)):
        return ""
    return FIELD.sub(lambda field: words.get(field[1], field[0]), path)


def _key(written: FileName, suffixes: tuple[str, ...]) -> str:
    key = path_under(written.start, written.text.value)
    if key is None:
        hint = "nothing is fetched: put the file beside the ruleset or under its folder, and give that path"
        raise Flawed("is not a path inside the ruleset's folder", hint)
    if not key.lower().endswith(suffixes):
        raise Flawed(
            "is not a kind of file that can be shown", f"its name must end in {listed(suffixes, 'or')}"
        )
    return key


def _is_svg(key: str) -> bool:
    return key.lower().endswith(".svg")
