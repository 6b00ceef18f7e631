"""`rulesrun list`."""

import shutil
import sys
import textwrap

from rulesrun import bundled
from rulesrun.starting.catalogue import families


def command() -> None:
    """List the bundled games by family. Any of these names will do as GAME."""
    width = max(map(len, ["game", *bundled.game_names()]))
    room = max(30, shutil.get_terminal_size().columns - width - 12) if sys.stdout.isatty() else sys.maxsize
    print(f"{'game':{width}}  players  about")
    for family, boxes in families().items():
        print(f"\n{family}:")
        for box in boxes:
            lines = textwrap.wrap(f"{box.name}. {box.about}", room)
            print(f"{box.game:{width}}  {box.players:7}  " + f"\n{'':{width + 11}}".join(lines))
