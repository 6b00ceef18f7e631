"""Bytes to text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import codecs
import json
import re
import unicodedata

_LINE_END = re.compile("\r\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# Normalized a short run at a time, as that takes quadratic time in a heap of accents.
_ACCENTED = re.compile(r".?[^\x00-\x7f]{1,200}")
# Control characters but tab and newline, halves of surrogate pairs, and the mark of a byte that was not text.
UNREADABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
WORD_WITH_ACCENT = re.compile(r"\b[a-zA-Z]*+[^\W\x00-\x7f]\w*+")
# Python has codecs by these names, but no file is saved in them.
_NOT_FOR_FILES = ("idna", "punycode", "undefined", "unicode-escape", "raw-unicode-escape")


def decode(data: bytes, encoding: str | None = None) -> str:
    """Tidy text. What could not be decoded is left as a character that `UNREADABLE` finds."""
    return tidy(data.decode(encoding or encoding_of(data), errors="replace"))


def is_encoding(name: str) -> bool:
    try:
        b"a".decode(name, errors="replace")
        return codecs.lookup(name).name not in _NOT_FOR_FILES
    except (LookupError, ValueError):
        return False


def is_legacy(data: bytes) -> bool:
    """Whether `decode`, told no encoding, takes letters of `data` from Windows-1252."""
    return not data.isascii() and encoding_of(data) == "cp1252"


def tidy(text: str) -> str:
    """`text` with one spelling for line ends, spaces and accented letters."""
    if text.isascii():
        return text.replace("\r\n", "\n").replace("\r", "\n")
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text)))
    return _ACCENTED.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def encoding_of(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # tells the UTFs apart, with or without a byte-order mark
    # Windows-1252 only if no UTF-8 letter is in the file, as it would garble them in silence.
    return "cp1252" if encoding == "utf-8" and data.decode(errors="ignore").isascii() else encoding


def keeping_mark(encoding: str, data: bytes) -> str:
    """The form of `encoding` that leaves a byte-order mark of `data` in the text, and so writes it back."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        return f"{name}-{'le' if data.startswith(codecs.BOM_UTF16_LE) else 'be'}"
    return name.removesuffix("-sig")


def unreadable(char: str) -> str:
    """What to say of a character that `UNREADABLE` found."""
    if char == "\ufffd":
        return "a character here is damaged, or in an encoding that is not the file's"
    return f"there is a control character here, U+{ord(char):04X}"
