"""`rulesrun list`."""

import re
import shutil
import sys
import textwrap

from rulesrun import bundled
from rulesrun.reader.composing import compose
from rulesrun.reader.nodes import Entries, Text
from rulesrun.reader.problems import Problems

# Reading only these keys of each game takes a small part of the time that reading all of it would.
_HEADING = re.compile(r"(?m)^(?:name|about|players):.*\n(?:(?:[ \t].*)?\n)*")


def command() -> None:
    """List the bundled games. Any of these names will do as GAME."""
    games = {name: _heading(name) for name in bundled.game_names()}
    width = max(map(len, ["game", *games]))
    room = max(30, shutil.get_terminal_size().columns - width - 12) if sys.stdout.isatty() else sys.maxsize
    print(f"{'game':{width}}  players  about")
    for name, game in games.items():
        lines = textwrap.wrap(f"{game.get('name', name)}. {game.get('about', '')}", room)
        print(f"{name:{width}}  {game['players']:7}  " + f"\n{'':{width + 11}}".join(lines))


def _heading(name: str) -> dict[str, str]:
    text = (bundled.RULESETS / f"{name}.yaml").read_text(encoding="utf-8")
    node = compose("".join(_HEADING.findall(text)).encode(), name, Problems())
    assert isinstance(node, Entries)
    return {
        key: " ".join(value.value.split()) for key, value in node.values.items() if isinstance(value, Text)
    }
