"""A game's cards for Tabletop Simulator: sheets of faces, and a saved object with a deck for each pile.

The names of the fields are those of the Save File Format in its knowledge base.
"""

from __future__ import annotations

import hashlib
import io
import json
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from rulesrun.language.model import nodes as m
from rulesrun.report.faces.painter import Painter
from rulesrun.report.rulebook.page import prose, template, unmarked, words
from rulesrun.text import seat_name

Json = dict[str, Any]
Camera = Callable[[str, tuple[int, int]], Image.Image]  # takes a picture of a page, of this size

_ACROSS, _DOWN = 10, 7  # the most cards on a sheet. The last place is for the picture of a hidden card
_LONGEST_EDGE = 4096  # pixels
_WIDEST_CARD = 744
_PIXELS_PER_MILLIMETRE = 96 / 25.4
_DECKS_IN_A_ROW = 6
_NOTE = "Made by rulesrun cards, which replaces this file only while it is as it was made: "


def tabletop_files(painter: Painter, camera: Camera, folder: Path, stem: str) -> dict[Path, bytes]:
    """The pictures, and last the saved object, which names them by their whole paths.

    A picture's name holds a digest of it, since the simulator keeps what it has once loaded from a path.
    """
    files: dict[Path, bytes] = {}

    def keep(image: Image.Image, name: str) -> str:
        saved = io.BytesIO()
        image.save(saved, "PNG", compress_level=3)
        path = folder / f"{stem}-{name}-{hashlib.sha256(saved.getvalue()).hexdigest()[:10]}.png"
        files[path] = saved.getvalue()
        return str(path.resolve())

    piles = _piles(painter.rules)
    sides = {side for pile in piles.values() for face in pile for side in face.sides or [face.index]}
    faces = [painter.rules.faces[side] for side in sorted(sides)]
    sheets: dict[int, Json] = {}
    ids: dict[m.Face, int] = {}
    back, each = "", _ACROSS * _DOWN - 1
    for number, start in enumerate(range(0, len(faces), each), 1):
        image, across, down = _sheet(painter, faces[start : start + each], camera)
        cell = image.width // across, image.height // down
        back = back or keep(image.crop((image.width - cell[0], image.height - cell[1], *image.size)), "back")
        sheets[number] = {
            "FaceURL": keep(image, str(number)),
            "BackURL": back,
            "NumWidth": across,
            "NumHeight": down,
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        ids |= {face: 100 * number + place for place, face in enumerate(faces[start : start + each])}
    saved = {
        "SaveName": prose(painter.rules.name),
        "ObjectStates": list(_objects(painter, piles, ids, sheets)),
    }
    text = json.dumps(saved | {"Note": _note(saved)}, indent=2)
    return files | {folder / f"{stem}.json": text.encode()}


def is_untouched(content: bytes) -> bool:
    """Whether this is a saved object that was made here, and that nobody has changed since."""
    try:
        saved = json.loads(content)
    except (ValueError, RecursionError):
        return False
    return isinstance(saved, dict) and saved.pop("Note", None) == _note(saved)


def _note(saved: Json) -> str:
    return _NOTE + hashlib.sha256(json.dumps(saved).encode()).hexdigest()[:16]


def _piles(rules: m.Rules) -> dict[tuple[m.Zone, int], list[m.Face]]:
    """The cards of each zone and seat, as the game starts."""
    piles: dict[tuple[m.Zone, int], list[m.Face]] = {}
    for batch in rules.batches:
        for seat in rules.owners_of(batch) if batch.copies else ():
            piles.setdefault((batch.zone, seat), []).extend([batch.face] * batch.copies)
    return piles


def _sheet(painter: Painter, faces: Sequence[m.Face], camera: Camera) -> tuple[Image.Image, int, int]:
    """The picture, and how many places it has across and down: two at least, as the simulator needs."""
    wide, high = painter.look.size

    def card_width(across: int) -> int:
        down = max(2, math.ceil((len(faces) + 1) / across))
        widest = min(_WIDEST_CARD, _LONGEST_EDGE / across, _LONGEST_EDGE // down * wide / high)
        return int(widest) if down <= _DOWN else 0

    across = max(range(2, _ACROSS + 1), key=card_width)
    down = max(2, math.ceil((len(faces) + 1) / across))
    cell = card_width(across), round(card_width(across) * high / wide)
    blanks = [""] * (across * down - len(faces) - 1)
    drawn = [*map(painter.front, faces), *blanks, painter.back()]
    html = template("tabletop.html").render(
        faces=drawn,
        across=across,
        cell=cell,
        natural=(wide * _PIXELS_PER_MILLIMETRE, high * _PIXELS_PER_MILLIMETRE),
        policy=painter.POLICY,
        style=painter.style(max(cell), only_in="".join(drawn)),
    )
    return camera(html, (across * cell[0], down * cell[1])), across, down


def _objects(
    painter: Painter,
    piles: dict[tuple[m.Zone, int], list[m.Face]],
    ids: dict[m.Face, int],
    sheets: dict[int, Json],
) -> Iterator[Json]:
    def sheets_of(faces: Sequence[m.Face]) -> Json:
        return {str(number): sheets[number] for number in sorted({ids[face] // 100 for face in faces})}

    def card(face: m.Face, place: Json) -> Json:
        text = painter.look.spelt(unmarked("\n".join(painter.prints[face.name].text)))
        described = {"Nickname": prose(face.name), "Description": text}
        return {
            "Name": "Card",
            "Transform": place,
            **described,
            "CardID": ids[face],
            "CustomDeck": sheets_of([face]),
        }

    def piece(face: m.Face, place: Json) -> Json:
        """Its other sides are states. The one that shows is the state that is not listed."""
        others = enumerate((painter.rules.faces[side] for side in face.sides[1:]), 2)
        states = {str(number): card(side, place) for number, side in others}
        return card(face, place) | ({"States": states} if states else {})

    for number, ((zone, seat), faces) in enumerate(piles.items()):
        place = _transform(number, is_face_up=zone.seen_by == "everyone")
        if len(faces) == 1:  # a deck has two cards or more
            yield piece(faces[0], place)
            continue
        yield {
            "Name": "DeckCustom",
            "Transform": place,
            "Nickname": f"{seat_name(seat)} {words(zone.name)}" if zone.per_player else words(zone.name),
            "DeckIDs": [ids[face] for face in faces],
            "CustomDeck": sheets_of(faces),
            "ContainedObjects": [piece(face, place) for face in faces],
        }


def _transform(number: int, *, is_face_up: bool) -> Json:
    row, column = divmod(number, _DECKS_IN_A_ROW)
    return {
        **{"posX": 3.5 * column, "posY": 1.0, "posZ": -4.5 * row},
        **{"rotX": 0.0, "rotY": 180.0, "rotZ": 0.0 if is_face_up else 180.0},
        **{"scaleX": 1.0, "scaleY": 1.0, "scaleZ": 1.0},
    }
