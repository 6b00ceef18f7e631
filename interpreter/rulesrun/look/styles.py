"""A template's CSS, parsed and written out again with nothing that fetches."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import Any

import tinycss2

ROOT = "card-body"  # the element that stands for a template's `body`
# Every other function is dropped, since some, such as image-set(), take an address.
_FUNCTIONS = re.compile(
    r"var|calc|min|max|clamp|round|mod|rem|abs|sign|pow|sqrt|a?(sin|cos|tan)|atan2|attr|counters?"
    r"|rgba?|hsla?|hwb|(ok)?(lab|lch)|color|color-mix|(repeating-)?(linear|radial|conic)-gradient"
    r"|(translate|scale|rotate|skew)([xyz]|3d)?|matrix(3d)?|perspective|repeat|minmax|fit-content"
    r"|blur|brightness|contrast|drop-shadow|grayscale|hue-rotate|invert|opacity|saturate|sepia"
    r"|circle|ellipse|inset|polygon|path|rect|xywh"
)
_DEEPEST = 20  # brackets inside one another


class _Dropped(Exception):
    """A declaration cannot be kept. It holds the text at fault, and what is said of it."""


class StyleCleaner:
    def __init__(self, picture: Callable[[str], str], leave_out: Callable[[str, str], None]) -> None:
        """`picture` gives the CSS for a path. `leave_out` is told of each text that is dropped, and why."""
        self._picture, self._leave_out = picture, leave_out

    def sheet(self, css: str) -> str:
        """The rules of a `<style>`, with no `<` that could end it."""
        return self._parts(tinycss2.parse_stylesheet(css), 0).replace("<", r"\3c ")

    def declarations(self, css: str) -> str:
        """The value of a `style` attribute."""
        return self._parts(tinycss2.parse_blocks_contents(css), 0)

    def _parts(self, parts: Iterable[Any], depth: int) -> str:
        kept = []
        for part in parts:
            try:
                kept.append(self._part(part, depth))
            except _Dropped as dropped:
                self._leave_out(*dropped.args)
        return "".join(kept)

    def _part(self, part: Any, depth: int) -> str:
        if part.type in ("whitespace", "comment"):
            return ""
        if part.type == "at-rule":
            raise _Dropped(f"@{part.at_keyword}", "a template has no @ rules")
        if part.type == "error" or depth > _DEEPEST:
            raise _Dropped("<style", "part of its CSS cannot be read")
        if part.type == "declaration":
            value = self._tokens(part.value, depth, is_value=True)
            return f"{tinycss2.serialize_identifier(part.name)}:{value}{'!important' * part.important};"
        inside = self._parts(tinycss2.parse_blocks_contents(part.content), depth + 1)
        selector = self._tokens(part.prelude, depth, is_value=False)
        selector = re.sub(r"(?<![^\s,>])(?:html\s+body|html|body|:root)(?![\w-])", ROOT, selector)
        return f"{selector}{{{inside}}}"

    def _tokens(self, tokens: Iterable[Any], depth: int, *, is_value: bool) -> str:
        if depth > _DEEPEST:
            raise _Dropped("<style", "its CSS has too many brackets inside one another")
        return "".join(self._token(token, depth + 1, is_value) for token in tokens)

    def _token(self, token: Any, depth: int, is_value: bool) -> str:
        match token.type:
            case "comment":
                return " "  # without which its neighbours could join into something else
            case "url":
                return self._picture(token.value)
            case "function" if token.lower_name == "url":
                return self._picture(
                    next((each.value for each in token.arguments if each.type == "string"), "")
                )
            case "function" if is_value and not _FUNCTIONS.fullmatch(token.lower_name):
                raise _Dropped(f"{token.name}(", f"a template cannot use {token.name}()")
            case "function":
                name = tinycss2.serialize_identifier(token.name)
                return f"{name}({self._tokens(token.arguments, depth, is_value=is_value)})"
            case "() block" | "[] block":
                # The space keeps a name before the bracket from becoming a function's.
                opening = " (" if token.type == "() block" else "["
                return f"{opening}{self._tokens(token.content, depth, is_value=is_value)}{token.type[1]}"
            case "{} block" | "error" | "at-keyword":
                raise _Dropped("<style", "part of its CSS cannot be read")
        return str(token.serialize())


def escaped(word: str) -> str:
    """A card's word as it may stand anywhere in CSS: in a number, a name, a string or an address."""
    return "".join(char if char.isalnum() or char in "-_" else f"\\{ord(char):06x}" for char in word)
