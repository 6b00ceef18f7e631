"""Reading and saving the files that are being edited.

A file's version is a digest of its bytes. A save names the version that it was made on, and is turned down
if the file has become another since.
"""

import posixpath
from itertools import count
from typing import Any

from rulesrun import limits
from rulesrun.reader.decoding import encoding_of, keeping_mark
from rulesrun.studio.folder import RULESET_SUFFIXES, TEXT_SUFFIXES, Folder, suffix_of, version_of
from rulesrun.studio.message import Message
from rulesrun.table.web.declined import Declined
from rulesrun.text import quoted


def read(folder: Folder, message: Message) -> dict[str, Any]:
    """The text has the file's own byte-order mark and line ends. It is None if there is no such file."""
    return _contents(folder.read(_text_file(message)))


def versions(folder: Folder, message: Message) -> dict[str, str | None]:
    return {name: version_of(folder.read(name)) for name in message.listed("names", str)}


def save(folder: Folder, message: Message) -> dict[str, Any]:
    """A file that has been removed is written afresh. A conflict comes with what the file now holds."""
    name = _text_file(message)
    old = folder.read(name)
    new = _bytes(name, message.text("text"), old)
    if old not in (None, new) and version_of(old) != message.optional("version", str):
        raise Declined(409, f"{quoted(name)} has been changed elsewhere.", _contents(old))
    if new != old:
        folder.write(name, new)
    return {"version": version_of(new)}


def replace(folder: Folder, message: Message) -> dict[str, Any]:
    """As `save`, for a card table that was edited as bytes."""
    name, new = message.text("name"), message.data("data")
    if version_of(folder.read(name)) != message.text("version"):
        raise Declined(409, f"{quoted(name)} has been changed elsewhere, so this change was not made.")
    folder.write(name, new)
    return {"version": version_of(new)}


def settle(folder: Folder, message: Message) -> dict[str, Any]:
    """Ends a conflict. The side that is not kept goes to a new file beside it, whose name is `aside`."""
    name = _text_file(message)
    theirs = folder.read(name)
    mine = _bytes(name, message.text("text"), theirs)
    kept, other = (mine, theirs) if message.flag("mine") or theirs is None else (theirs, mine)
    aside = None
    if other not in (None, kept):
        assert other is not None
        stem, suffix = posixpath.splitext(name)
        names = (f"{stem} (set aside {number}){suffix}" for number in count(1))
        aside = next(each for each in names if not folder.has(each))
        folder.write(aside, other)
    if kept != theirs:
        folder.write(name, kept)
    return _contents(kept) | {"aside": aside}


def _text_file(message: Message) -> str:
    name = message.text("name")
    if suffix_of(name) not in TEXT_SUFFIXES:
        raise Declined(403, f"{quoted(name)} is not a text file of a game.")
    return name


def _contents(data: bytes | None) -> dict[str, Any]:
    try:
        text = None if data is None else data.decode(*_codec(data))
    except UnicodeError:
        raise Declined(422, "The file is damaged: it ends in the middle of a character.") from None
    return {"text": text, "version": version_of(data)}


def _codec(data: bytes) -> tuple[str, str]:
    """The one by which the text keeps its byte-order mark, and bytes that are no character come back."""
    encoding = keeping_mark(encoding_of(data), data)
    if encoding == "cp1252" and data.isascii():
        encoding = "utf-8"
    return encoding, "surrogateescape" if encoding in ("utf-8", "cp1252") else "surrogatepass"


def _bytes(name: str, text: str, old: bytes | None) -> bytes:
    """In the encoding of `old`. A ruleset that outgrows Windows-1252 becomes UTF-8, which is read as well."""
    try:
        data = text.encode(*_codec(old or b""))
    except UnicodeEncodeError as error:
        if suffix_of(name) not in RULESET_SUFFIXES:
            char = quoted(text[error.start])
            raise Declined(422, f"Cannot save {quoted(name)}: its encoding has no {char}.") from None
        data = text.encode(errors="backslashreplace")
    if len(data) > 2 * limits.FILE_BYTES:
        raise Declined(413, f"Cannot save {quoted(name)}: it is too big to be part of a game.")
    return data
