"""What the page sent, read with its shape checked."""

import base64
from typing import TypeVar

from rulesrun.table.web.declined import Declined

_Value = TypeVar("_Value")


class Message:
    def __init__(self, sent: object) -> None:
        if not isinstance(sent, dict):
            raise Declined(400, "A message must be an object.")
        self.fields: dict[str, object] = sent

    def get(self, key: str) -> object:
        return self.fields.get(key)

    def required(self, key: str, kind: type[_Value]) -> _Value:
        return _checked(key, self.get(key), kind)

    def optional(self, key: str, kind: type[_Value]) -> _Value | None:
        return None if self.get(key) is None else self.required(key, kind)

    def text(self, key: str) -> str:
        return self.required(key, str)

    def flag(self, key: str) -> bool:
        return self.optional(key, bool) or False

    def listed(self, key: str, kind: type[_Value]) -> list[_Value]:
        return [_checked(key, each, kind) for each in self.optional(key, list) or ()]

    def texts(self, key: str) -> dict[str, str]:
        return {name: _checked(key, each, str) for name, each in (self.optional(key, dict) or {}).items()}

    def data(self, key: str) -> bytes:
        return _decoded(key, self.text(key))

    def files(self, key: str) -> dict[str, bytes]:
        return {name: _decoded(key, text) for name, text in self.texts(key).items()}


def encoded(data: bytes) -> str:
    """Bytes travel as base64."""
    return base64.b64encode(data).decode()


def _decoded(key: str, text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise Declined(400, f"The message's '{key}' is not base64.") from None


def _checked(key: str, value: object, kind: type[_Value]) -> _Value:
    if not isinstance(value, kind) or type(value) is not kind:  # `true` is no number
        raise Declined(400, f"The message's '{key}' is missing or of the wrong kind.")
    return value
