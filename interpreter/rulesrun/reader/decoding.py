"""Bytes to text, however an editor or a spreadsheet saved them."""

from __future__ import annotations

import codecs
import re
import unicodedata

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\n|[\r\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# Control characters but tab and newline, halves of surrogate pairs, and the mark of a byte that was not text.
UNREADABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")


def decode(data: bytes) -> str:
    """Tidy text. What could not be decoded is left as a character that `UNREADABLE` finds."""
    return tidy(data.decode(_encoding(data), errors="replace"))


def tidy(text: str) -> str:
    """`text` with one spelling for line ends, spaces and accented letters."""
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start[1::2].count(0) > len(start) // 4:
        return "utf-16-le"
    if start[::2].count(0) > len(start) // 4:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Reading a damaged UTF-8 file as Windows-1252 would garble its good letters in silence.
        return "cp1252" if data.decode("utf-8", errors="ignore").isascii() else "utf-8"
    return "utf-8"
