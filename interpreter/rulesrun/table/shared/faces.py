"""What is printed on each kind of card, as plain values for the terminal and the page."""

from typing import Any

from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language.model.nodes import Face
from rulesrun.report.faces.printing import Print, prints_of
from rulesrun.report.rulebook.page import unmarked


def faces_of(compiled: Compiled) -> dict[str, dict[str, Any]]:
    prints = prints_of(compiled.ruleset)
    return {face.name: _fields(face, prints[face.name], compiled) for face in compiled.rules.faces}


def _fields(face: Face, printed: Print, compiled: Compiled) -> dict[str, Any]:
    text = compiled.ruleset.document.look.spelt(unmarked("\n".join(printed.text)))
    return {
        "index": printed.index,
        "title": face.title,
        "die": printed.die,
        "sign": printed.sign,
        "suit": printed.suit,
        "ink": printed.ink,
        "number": face.index,
        "values": {
            each.name: compiled.word(face.attributes[each.name], each.type)
            for each in compiled.rules.attributes
        },
        "stats": [[stat.name, stat.word] for stat in printed.stats],
        "text": [line for line in text.split("\n") if line],
    }
