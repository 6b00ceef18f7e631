"""Stands in for `rasters` on Pyodide, which has no Pillow. The browser gets the file as it is."""

import re

from rulesrun.look.pictures import MOST_BYTES, Flawed, Picture

_SIGNATURES = {"png": rb"\x89PNG", "jpeg": rb"\xff\xd8\xff", "gif": rb"GIF8", "webp": rb"(?s)RIFF....WEBP"}


def check(data: bytes) -> None:
    fitted(data, 0)


def fitted(data: bytes, pixels: int) -> Picture:
    kind = next((kind for kind, start in _SIGNATURES.items() if re.match(start, data)), None)
    if kind is None:
        raise Flawed("is not a PNG, JPEG, WebP or GIF picture", "export it again")
    if len(data) > MOST_BYTES:
        hint = "save a smaller copy, or use the installed rulesrun, which shrinks pictures"
        raise Flawed(f"is more than the {MOST_BYTES:,} bytes that this site can show", hint)
    return Picture(data, f"image/{kind}")
