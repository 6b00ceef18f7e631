"""A designer's layout for the front of a card: HTML and CSS with {fields}, made safe to show.

nh3 keeps only the tags and attributes listed here, and closes what was left open. What it gives is then
written out again for each card, with every value escaped and every address replaced by a picture's variable.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cache
from html.parser import HTMLParser

import nh3

from rulesrun import limits
from rulesrun.diagnostics import Diagnostic, Source, Span, did_you_mean
from rulesrun.look.pictures import Flawed
from rulesrun.look.styles import ROOT, StyleCleaner, escaped
from rulesrun.reader.look import FIELD, IMAGE
from rulesrun.reader.nodes import Text

_TAGS = {
    *("div", "span", "p", "br", "hr", "img", "style", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"),
    *("b", "i", "u", "s", "em", "strong", "small", "sub", "sup", "q", "cite", "center"),
    *("header", "footer", "main", "section", "article", "aside", "figure", "figcaption"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "thead", "tbody", "tfoot", "tr", "th", "td"),
}
_FRAME = {"html", "head", "body", "meta", "title"}  # of a whole page. They are dropped without a word
_DROPPED_WHOLE = {"script", "title", "svg", "math", "iframe", "object", "noscript", "textarea", "template"}
_ATTRIBUTES = {"class", "id", "style", "lang", "dir", "alt", "width", "height", "colspan", "rowspan"}
_OWN_IMAGE = f"{{{IMAGE}}}"
_HINTS = {
    "link": "put the CSS in a <style> in this file",
    "svg": 'save the drawing as a file, and show it with <img src="drawing.svg">',
}
_USUAL_HINT = (
    "a template is plain HTML and CSS: it runs nothing, and shows only pictures from the ruleset's folder"
)
_BASE = (
    f"{ROOT}{{display:flow-root;position:relative;width:100%;height:100%;background:#fff;color:#000;"
    "font:10pt/1.2 system-ui,sans-serif}*{box-sizing:border-box}"
    "card-words{display:contents;visibility:var(--words,visible)}"
    ":where(img.image){display:block;width:100%;height:100%;object-fit:cover}"
    ":where(.face-icon){display:inline-block;width:1.15em;height:1.15em;vertical-align:-.2em;"
    "background:var(--icon) center/contain no-repeat}"
)


@dataclass(frozen=True)
class _Tag:
    name: str
    attributes: Mapping[str, str]
    is_end: bool = False


class _Parts(HTMLParser):
    """HTML as a list of tags and texts, and apart from them the text of its `<style>`s."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.parts: list[_Tag | str] = []
        self.css = ""
        self._in_style = False
        self.feed(text)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._in_style = tag == "style"
        if not self._in_style:
            self.parts.append(_Tag(tag, {key: value or "" for key, value in attrs}))

    def handle_endtag(self, tag: str) -> None:
        self._in_style = False
        if tag != "style":
            self.parts.append(_Tag(tag, {}, is_end=True))

    def handle_data(self, data: str) -> None:
        if self._in_style:
            self.css += f"{data}\n"
        else:
            self.parts.append(data)

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Browsers read `<![...` as a comment, where older Pythons raise an error."""
        return self.parse_bogus_comment(i, report)


class Template:
    def __init__(
        self,
        source: Source,
        fields: Collection[str],
        picture: Callable[[Text], str],
        warn: Callable[[Diagnostic], None],
    ) -> None:
        """`picture` gives the CSS for a path that is written here. Raises Flawed if it has too many parts."""
        self._source, self._fields, self._picture, self._warn = source, fields, picture, warn
        safe = nh3.clean(
            source.text,
            tags=_TAGS,
            clean_content_tags=_DROPPED_WHOLE,
            attributes={"*": _ATTRIBUTES, "img": {"src"}},
            url_schemes={
                "http",
                "https",
                "data",
                "file",
            },  # kept only to be reported: no `src` is written out
        )
        parsed = _Parts(safe)
        self._parts, self._css = parsed.parts, parsed.css
        tags = sum(isinstance(part, _Tag) and not part.is_end for part in self._parts)
        if tags + len(FIELD.findall(source.text)) > limits.TEMPLATE_PARTS:
            raise Flawed(
                f"has more than {limits.TEMPLATE_PARTS} tags and fields", "lay out one card, not all"
            )
        cleaner = StyleCleaner(self._address, self._leave_out)
        self._sheet, self._declarations = cache(cleaner.sheet), cache(cleaner.declarations)
        self._report_what_is_dropped()

    def filled(self, words: Mapping[str, str], markup: Mapping[str, str]) -> str:
        """One card, as the content of a shadow root.

        `words` has each field as plain text, for attributes and CSS. `markup` has them as HTML, for text.
        """
        css = self._sheet(_fill(self._css, words, escaped))
        body = (
            self._tag(part, words) if isinstance(part, _Tag) else self._text(part, markup)
            for part in self._parts
        )
        return f"<style>{_BASE}{css}</style><{ROOT}>{''.join(body).strip()}</{ROOT}>"

    def _tag(self, tag: _Tag, words: Mapping[str, str]) -> str:
        if tag.is_end:
            return f"</{tag.name}>"
        attributes = {key: _fill(value, words) for key, value in tag.attributes.items()}
        style = self._declarations(_fill(tag.attributes.get("style", ""), words, escaped))
        if tag.name == "img":
            style = f"content:{self._address(attributes.pop('src', ''))};{style}"
            attributes.pop("alt", None)  # a browser would draw it in place of the picture
        attributes["style"] = style
        written = "".join(f' {key}="{html.escape(value)}"' for key, value in attributes.items() if value)
        return f"<{tag.name}{written}>"

    def _text(self, text: str, markup: Mapping[str, str]) -> str:
        """Words are wrapped, so that a card too small for them can hide them. A blank leaves nothing."""
        runs = [text] if IMAGE in self._fields else text.split(_OWN_IMAGE)
        filled = (_fill(html.escape(run), markup) for run in runs)
        wrapped = (f"<card-words>{run}</card-words>" if run.strip() else run for run in filled)
        return '<img class="image" style="content:var(--image)">'.join(wrapped)

    def _address(self, path: str) -> str:
        if path.strip() == _OWN_IMAGE:
            return "var(--image)"
        return self._picture(Text(path.strip(), self._span(path, path.rpartition("/")[0], "src", "url(")))

    def _report_what_is_dropped(self) -> None:
        for part in _Parts(self._source.text).parts:
            if not isinstance(part, _Tag) or part.is_end or part.name in _FRAME - {"body"}:
                continue
            if part.name not in _TAGS | _FRAME:
                self._leave_out(
                    f"<{part.name}", f"a template cannot use <{part.name}>", _HINTS.get(part.name)
                )
                continue
            allowed = (
                set() if part.name == "body" else _ATTRIBUTES | ({"src"} if part.name == "img" else set())
            )
            for key in part.attributes.keys() - allowed:
                self._leave_out(f"{key}=", f"in a template <{part.name}> cannot have '{key}'")
        known = [*self._fields, IMAGE]
        for field in FIELD.finditer(self._source.text):
            if field[1] not in known:
                hint = did_you_mean(field[1], known) or f"the fields are {', '.join(known)}"
                span = Span(self._source, *field.span())
                self._warn(Diagnostic(span, "bad-template", f"a card has no '{field[1]}'", hint, "warning"))

    def _leave_out(self, written: str, why: str, hint: str | None = None) -> None:
        message = f"{why}, so that is left out"
        self._warn(Diagnostic(self._span(written), "bad-template", message, hint or _USUAL_HINT, "warning"))

    def _span(self, *texts: str) -> Span:
        """Where the first of `texts` that is in the file first stands. The sanitiser keeps no places."""
        found = (re.search(re.escape(text), self._source.text, re.I) for text in texts if text)
        return Span(self._source, *next((each.span() for each in found if each), (0, 0)))


def _fill(text: str, values: Mapping[str, str], spell: Callable[[str], str] = str) -> str:
    return FIELD.sub(lambda field: spell(values[field[1]]) if field[1] in values else field[0], text)
