"""Small games with art, written into a folder."""

import io
import re
from pathlib import Path

from PIL import Image

from rulesrun.language import check
from rulesrun.reader import read
from rulesrun.report.faces.painter import Painter

RULES = """\
format: 1
players: 2
zones:
  deck: {seen_by: nobody}
  row: {seen_by: everyone}
phases:
  setup: {do: shuffle deck, next: play}
  play: {actions: {turn_up: {do: deal 1 from deck to row}}}
win: [{when: deck is empty}]
"""  # what follows is from line 10
RED, GREEN, BLUE = (220, 0, 0), (0, 160, 0), (0, 0, 220)


def png(colour=RED, size=(40, 40), kind="PNG", mode="RGB", **options):
    saved = io.BytesIO()
    Image.new(mode, size, colour).save(saved, kind, **options)
    return saved.getvalue()


def svg(inside='<rect width="9" height="9" fill="#00a000"/>', attributes=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" {attributes}>{inside}</svg>'


def write(folder, text, files=(), name="game.yaml", rules=RULES):
    for path, content in {name: rules + text, **dict(files)}.items():
        Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, path).write_bytes(content.encode() if isinstance(content, str) else content)
    return Path(folder, name)


def painter_of(folder, text, files=()):
    return Painter(check(read(write(folder, text, files))))


def fronts(painter):
    return {face.name: painter.front(face) for face in painter.rules.faces}


def colours(painter):
    """The colour of each face's picture."""
    pictures = {face: painter.art.picture(name, 100) for face, name in painter.art.images.items()}
    return {face: Image.open(io.BytesIO(each.data)).getpixel((0, 0)) for face, each in pictures.items()}


def words_in(html):
    return " ".join(re.sub(r"<(style|abbr)>.*?</\1>|<[^>]*>", " ", html, flags=re.S).split())
