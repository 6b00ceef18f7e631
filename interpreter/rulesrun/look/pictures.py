"""A picture as a page gets it, and why a file cannot be one."""

import base64
from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from rulesrun.host import IN_BROWSER
from rulesrun.text import quoted

MOST_BYTES = 1_400_000  # Chromium drops a CSS variable of more than 2 MiB, and base64 adds a third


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


class Rasters(Protocol):
    def check(self, data: bytes) -> None: ...

    def fitted(self, data: bytes, pixels: int) -> Picture: ...


def rasters() -> Rasters:
    """The module that reads pictures made of pixels. Pillow is slow to import, so that waits until now."""
    return cast(Rasters, import_module(f"rulesrun.look.{'undecoded' if IN_BROWSER else 'rasters'}"))
