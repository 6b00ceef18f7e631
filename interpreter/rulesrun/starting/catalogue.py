"""The bundled games by family, and what a ruleset's box would say."""

import re
import tomllib
from dataclasses import dataclass

from rulesrun import bundled
from rulesrun.diagnostics import RulesetError
from rulesrun.reader.composing import compose
from rulesrun.reader.nodes import Text, values_of
from rulesrun.reader.problems import Problems

# Reading only these keys of each game takes a small part of the time that reading all of it would.
_HEADING = re.compile(r"(?m)^(?:name|about|players):.*\n(?:(?:[ \t].*)?\n)*")


@dataclass(frozen=True)
class Box:
    game: str  # as a command names it
    name: str
    players: str
    about: str


def families() -> dict[str, list[Box]]:
    named = tomllib.loads((bundled.RULESETS / "families.toml").read_text(encoding="utf-8"))
    return {
        family: [box_of(game, (bundled.RULESETS / f"{game}.yaml").read_text("utf-8")) for game in games]
        for family, games in named.items()
    }


def box_of(game: str, text: str) -> Box:
    """What cannot be made out of `text` is left blank, but for the name, which is then `game`."""
    try:
        values = values_of(compose("".join(_HEADING.findall(f"{text}\n")).encode(), game, Problems()))
    except RulesetError:
        values = {}
    said = {key: " ".join(value.value.split()) for key, value in values.items() if isinstance(value, Text)}
    return Box(game, said.get("name") or game, said.get("players", ""), said.get("about", ""))
