"""A small game whose cards are given, and the grid's messages about it."""

import base64
from dataclasses import dataclass
from pathlib import Path

from rulesrun.studio import grid

GAME = """\
format: 1
players: 2
attributes:
  cost: 0..99
  power: 0..99
  effect: effect
cards:
{cards}
zones:
  deck: {{seen_by: everyone}}  # all of them
phases:
  playing:
    actions:
      stop: {{do: eliminate me}}
win:
  - who: count(players) == 1 and me in players
"""


def game_with(cards):
    return GAME.format(cards=cards.rstrip("\n"))


@dataclass
class Typist:
    """Works the grid of the game in a folder, and saves each edit as the page would."""

    folder: Path
    place: int = 0  # of the sheet
    game: str = "game.yaml"

    def ask(self, action, **more):
        return grid.answer(self.folder, action, {"game": self.game, "texts": {}, **more})

    @property
    def sheet(self):
        return self.ask("read")["sheets"][self.place]

    @property
    def cells(self):
        return [row["cells"] for row in self.sheet["rows"]]

    def edit(self, action, **more):
        sheet = self.sheet
        answer = self.ask(action, sheet=sheet["id"], version=sheet["version"], **more)
        path = self.folder / answer["file"]
        assert _bytes(answer["before"]) == path.read_bytes()
        path.write_bytes(_bytes(answer["after"]))
        return path.read_bytes()

    def set(self, *cells):
        return self.edit(
            "set", cells=[dict(zip(("row", "column", "text"), each, strict=True)) for each in cells]
        )

    def insert(self, row):
        return self.edit("insert", row=row)

    def remove(self, row, last=None):
        return self.edit("remove", row=row, last=last or row)


def _bytes(content):
    return content["text"].encode() if "text" in content else base64.b64decode(content["base64"])


def typist_of(folder, cards, **files):
    (folder / "game.yaml").write_bytes(game_with(cards).encode())
    for suffix, data in files.items():
        (folder / f"cards.{suffix}").write_bytes(data)
    return Typist(folder)
