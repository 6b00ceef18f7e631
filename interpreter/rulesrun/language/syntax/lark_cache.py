"""The Lark parser. Building its tables is slow, so they are kept in the user's cache folder."""

from __future__ import annotations

import contextlib
import hashlib
import io
import os
import threading
from pathlib import Path

import lark
import platformdirs

from rulesrun.bundled import GRAMMAR

_STARTS = ["expression", "items", "next_line", "preference", "event", "line", "option", "unread"]
_lock = threading.Lock()
_parser: lark.Lark | None = None


def parser() -> lark.Lark:
    """The one parser, which threads may share."""
    global _parser
    with _lock:
        if _parser is None:
            _parser = load(platformdirs.user_cache_path("rulesrun", appauthor=False))
            _lex(_parser, "x")  # Lark builds its lexer on first use, which must not happen in two threads
        return _parser


def tokens(text: str) -> list[lark.Token]:
    return _lex(parser(), text)


def _lex(using: lark.Lark, text: str) -> list[lark.Token]:
    return list(using.parse_interactive(text, "line").lexer_thread.lex(None))  # type: ignore[no-untyped-call]


def load(folder: Path) -> lark.Lark:
    """A parser from the tables in `folder`. Missing or damaged ones are rebuilt, and saved if possible."""
    grammar = (GRAMMAR / "rulesrun.lark").read_text(encoding="utf-8")
    version = f"{grammar}{_STARTS}{lark.__version__}"
    path = folder / f"grammar-{hashlib.sha256(version.encode()).hexdigest()[:16]}.tables"
    with contextlib.suppress(OSError):
        saved = path.read_bytes()
        if saved[:32] == hashlib.sha256(saved[32:]).digest():
            return lark.Lark.load(io.BytesIO(saved[32:]))
    built = lark.Lark(grammar, parser="lalr", lexer="basic", start=_STARTS, propagate_positions=True)
    tables = io.BytesIO()
    built.save(tables)
    draft = path.with_suffix(f".{os.getpid()}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(hashlib.sha256(tables.getvalue()).digest() + tables.getvalue())
        draft.replace(path)
    except OSError:
        with contextlib.suppress(OSError):
            draft.unlink()
    return built
