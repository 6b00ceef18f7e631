"""What the reader's tests share."""

import pytest

from rulesrun.diagnostics import RulesetError
from rulesrun.reader import Entries, Items, read_files

START = "format: 1\nplayers: 2\nphases: {over: {}}\n"  # the least that reads; what follows is from line 4


def plain(node):
    if isinstance(node, Entries):
        return {key: plain(value) for key, value in node.values.items()}
    return [plain(item) for item in node.items] if isinstance(node, Items) else node.value


def document(text, **others):
    """`others` are further files: `cards_csv` is cards.csv."""
    files = {"game.yaml": text} | {name.replace("_", "."): data for name, data in others.items()}
    encoded = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return read_files(encoded, "game.yaml")


def errors(read, *arguments, **options):
    with pytest.raises(RulesetError) as raised:
        read(*arguments, **options)
    return raised.value.diagnostics
