"""PyYAML's parser, taught that a call's commas belong to the call."""

# mypy: allow-untyped-calls

from __future__ import annotations

import re
from typing import Any

import yaml

_CALL_PART = re.compile(r"""[()\n]|"[^"\n]*"|'[^'\n]*'""")
_LONGEST_CALL = 500


class Parser(yaml.BaseLoader):
    """Gives events, with every scalar as text."""

    def __init__(self, text: str) -> None:
        self.last_scalar: Any = None  # the token, which often explains an error just after it
        self.scalar_starts: dict[int, int] = {}  # by where the scalar ends
        self._unclosed_line = -1  # searched in vain for a closing bracket; once is enough
        super().__init__(text)

    def skip_to(self, start: int) -> None:
        """Leaves out the lines before the one that starts there, and keeps the places of the rest."""
        self.pointer = self.index = start
        self.line = self.buffer.count("\n", 0, start)

    def scan_plain(self) -> Any:
        """Reads `[f(a, b)]` as a list of one."""
        token: Any = super().scan_plain()
        depth = token.value.count("(") - token.value.count(")")
        while depth > 0 and self.flow_level and self.peek() == "," and self.line != self._unclosed_line:
            closing = _closing(self.buffer, self.pointer, depth)
            if closing is None:
                self._unclosed_line = self.line
                break
            arguments = self.buffer[self.pointer : closing]
            self.forward(len(arguments))
            rest = super().scan_plain()
            token.value += arguments + rest.value
            token.end_mark = rest.end_mark
            depth = rest.value.count("(") - rest.value.count(")") + 1
        return self._note(token)

    def scan_flow_scalar(self, style: str) -> Any:
        return self._note(super().scan_flow_scalar(style))

    def scan_block_scalar(self, style: str) -> Any:
        return self._note(super().scan_block_scalar(style))

    def _note(self, token: Any) -> Any:
        self.last_scalar = token
        self.scalar_starts[token.end_mark.index] = token.start_mark.index
        return token


def _closing(text: str, start: int, depth: int) -> int | None:
    """Where the bracket is that closes `depth` open ones, if it is on this line."""
    for part in _CALL_PART.finditer(text, start, start + _LONGEST_CALL):
        if part[0] == "\n":
            break
        depth += {"(": 1, ")": -1}.get(part[0], 0)
        if depth == 0:
            return part.start()
    return None
