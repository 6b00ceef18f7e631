"""SVG files, written out again with nothing that runs or fetches.

Pages show one only as an image, where browsers run and fetch nothing either.
"""

import base64
import binascii
import re
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from rulesrun import limits
from rulesrun.look.pictures import Flawed, Picture, rasters
from rulesrun.reader.decoding import decode
from rulesrun.text import quoted

_NAMESPACE = "http://www.w3.org/2000/svg"
_RESPELT = {"{http://www.w3.org/1999/xlink}href": "href"}
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_REFUSED = {"script": "a script", "handler": "a script", "foreignObject": "HTML"}
_ANIMATIONS = ("set", "animate", "animateMotion", "animateTransform", "discard")
_EMBEDDED = re.compile(r"data:image/(?:png|jpe?g|webp|gif);base64,(.*)", re.S)
_FETCH = re.compile(r"""@import[^;]*;?|url\(\s*+['"]?+(?!#|data:)[^)]*\)?""", re.I)
_AGAIN = "export it again, as a plain SVG or as a PNG"


def cleaned(data: bytes) -> tuple[Picture, list[str]]:
    """The picture, and what was left out of it. Raises Flawed."""
    left_out: list[str] = []
    try:
        root = ElementTree.fromstring(decode(data).lstrip())
        if root.tag not in ("svg", f"{{{_NAMESPACE}}}svg"):
            raise Flawed("is not an SVG picture", _AGAIN)
        _clean(root, left_out)
        if _shapes(root, {each.get("id"): each for each in root.iter()}, {}) > limits.SVG_SHAPES:
            raise Flawed(f"has more than {limits.SVG_SHAPES:,} shapes", "save it as a PNG")
        root.set("xmlns", _NAMESPACE)
        written = ElementTree.tostring(root, encoding="unicode").encode()
    except ElementTree.ParseError as error:
        raise Flawed(f"is damaged at line {error.position[0]}: {ErrorString(error.code)}", _AGAIN) from None
    except RecursionError:
        raise Flawed("has shapes too deep inside one another, or inside themselves", _AGAIN) from None
    if len(written) > limits.SVG_BYTES:
        raise Flawed(f"is more than {limits.SVG_BYTES:,} bytes when it is written out", "save it as a PNG")
    return Picture(written, "image/svg+xml"), list(dict.fromkeys(left_out))


def _clean(element: ElementTree.Element, left_out: list[str]) -> None:
    def without_fetches(css: str) -> str:
        left_out.extend(quoted(each) for each in _FETCH.findall(css))
        return _FETCH.sub("", css)

    element.tag = _name(element)
    written, element.attrib = element.attrib, {}
    for key, value in written.items():
        key = _RESPELT.get(key, key)
        if key.lower().startswith("on"):
            left_out.append("a script")
        elif key == "href" and not _is_inside(value):
            left_out.append(f"a link to {quoted(value)}")
        elif key == _SPACE or not key.startswith("{"):
            element.set(key, without_fetches(value))
    if element.tag == "style":
        element.text = without_fetches("".join(element.itertext()))
        del element[:]
    left_out += [_REFUSED[_name(child)] for child in element if _name(child) in _REFUSED]
    # What still has a namespace is an editor's own notes.
    element[:] = [
        child
        for child in element
        if _name(child) not in (*_REFUSED, *_ANIMATIONS) and "{" not in _name(child)
    ]
    for child in element:
        _clean(child, left_out)


def _name(element: ElementTree.Element) -> str:
    return element.tag.removeprefix(f"{{{_NAMESPACE}}}")


def _is_inside(address: str) -> bool:
    """Whether a link is to something in the file itself. A picture embedded there is held to the limits."""
    if embedded := _EMBEDDED.fullmatch(address):
        try:
            rasters().check(base64.b64decode(embedded[1]))
        except (binascii.Error, ValueError):
            raise Flawed("holds a damaged picture", _AGAIN) from None
        except Flawed as flaw:
            raise Flawed(f"holds a picture that {flaw.problem}", flaw.hint) from None
    return bool(embedded) or address.startswith("#")


def _shapes(
    element: ElementTree.Element,
    by_id: dict[str | None, ElementTree.Element],
    counts: dict[ElementTree.Element, int],
) -> int:
    """How many elements a browser makes of this one: a few lines of `use` can stand for millions."""
    if element not in counts:
        used = by_id.get(element.get("href", "")[1:]) if element.tag == "use" else None
        inside = [*element] if used is None else [used]
        counts[element] = 1 + sum(_shapes(each, by_id, counts) for each in inside)
    return counts[element]
