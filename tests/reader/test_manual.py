"""The examples and figures of docs/files.md."""

import re
from pathlib import Path

from reader.reading import START, document, errors, plain
from rulesrun import limits

PAGE = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")


def test_each_trap_is_an_error_and_its_mend_is_not():
    rows = re.findall(r"^\| `(.+?)` \|.+\| `(.+)` \|$", PAGE.partition("## Libraries")[0], re.M)
    assert len(rows) == 8
    for wrong, right in rows:
        assert errors(document, START + wrong)[0].line == 4
        assert right.partition(":")[0] in document(START + right).root.values


def test_the_card_table():
    ruleset, table = re.findall(r"```\w+\n(.*?)```", PAGE, re.S)
    hen = plain(document(START + ruleset, cards_csv=table).root)["cards"][1]
    assert hen == {"name": "Hen", "cost": "3", "copies": "2", "abilities": ["beast", "brood(2)"]}


def test_the_limits():
    names = ["FILE_BYTES", "FILES", "NESTING", "VALUES", "UNPACKED_BYTES", "TABLE_ROWS", "TABLE_CELLS"]
    assert re.findall(r"\| ([\d,]+) \|$", PAGE, re.M) == [f"{getattr(limits, name):,}" for name in names]
