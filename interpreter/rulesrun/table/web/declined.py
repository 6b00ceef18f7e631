"""The answer to a request that changed nothing."""

from collections.abc import Mapping
from typing import Any


class Declined(Exception):
    """`status` is as in HTTP. `fields` go to the page beside the message."""

    def __init__(self, status: int, message: str, fields: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.answer = {"error": message, **(fields or {})}
