"""The first text of a new ruleset, and the files that go with it. Nothing is written here."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from rulesrun.diagnostics import printable
from rulesrun.reader import Document, read, read_files

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")
_STARTER = Path(__file__).with_name("starter.yaml")


class Beginning(NamedTuple):
    text: str
    files: dict[str, bytes]  # by their paths from the ruleset's folder


def starter(file: Path) -> Beginning:
    """A small game that is named after its `file`."""
    return Beginning(named(_STARTER.read_text("utf-8"), _title(file)), {})


def named(text: str, name: str) -> str:
    """The ruleset `text`, whose `name` is on one line, with another."""
    return re.sub(r"(?m)^name:.*", lambda _: f"name: {_as_yaml(name)}", text, count=1)


def round_table(data: bytes, path: str, file: Path) -> Beginning:
    """A game round the card table at `path` from the folder of `file`. Raises RulesetError for a bad cell."""
    from rulesrun.language import check
    from rulesrun.starting.table_starter import starter_for

    text = starter_for(data, path, _as_yaml(_title(file)), file.parent.resolve())
    check(read_files({file.name: text.encode(errors="backslashreplace"), path: data}, file.name))
    return Beginning(text, {path: data})


def copy_of(game: str) -> Beginning:
    """A game with the libraries, card tables and art of its own."""
    document = read(game)
    own = {name: data for name, data in document.files.items() if name != document.main and ":" not in name}
    return Beginning(document.root.span.source.text, own | _art_of(document))


def _title(file: Path) -> str:
    return printable(" ".join(re.split(r"[\s_-]+", file.stem)).strip()).capitalize() or "My game"


def _as_yaml(name: str) -> str:
    return name if re.fullmatch(r"[\w ]+", name) else json.dumps(printable(name), ensure_ascii=False)


def _art_of(document: Document) -> dict[str, bytes]:
    """A ruleset with mistakes can still be copied, with the art of the cards that can be made out."""
    from rulesrun.language import check_leniently
    from rulesrun.look.art import Art

    ruleset, _ = check_leniently(document)
    return Art(document, ruleset.rules).files() if ruleset else {}
