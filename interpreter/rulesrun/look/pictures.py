"""A picture as a page gets it, and why a file cannot be one."""

import base64
from dataclasses import dataclass

from rulesrun.text import quoted


class Flawed(Exception):
    """A file cannot be shown. `problem` follows the file's name in a message."""

    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem, hint)
        self.problem, self.hint = problem, hint

    def about(self, path: str) -> str:
        return f"{quoted(path)} {self.problem}"


@dataclass(frozen=True)
class Picture:
    data: bytes
    media_type: str

    @property
    def address(self) -> str:
        """The picture itself as a URL, for a page that is one file."""
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"
