"""Each limit refuses its file, in a process whose memory and processor time are capped."""

import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from reader.reading import START, document
from rulesrun import limits

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

CAPPED = """
import os, resource, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # openpyxl imports numpy, which reserves memory for each core
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from rulesrun.diagnostics import RulesetError
from rulesrun.reader import read
try:
    read(sys.argv[1])
except RulesetError as error:
    print(error)
"""


def with_workbook(rows=b"", after=b"", padding=0):
    openpyxl.Workbook().save(empty := io.BytesIO())
    with (
        zipfile.ZipFile(empty) as source,
        zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            with target.open(name, "w") as part:
                part.write(source.read(name).replace(b"</sheetData>", rows + b"</sheetData>" + after))
                for _ in range(padding if "worksheets" in name else 0):
                    part.write(b" " * 2**20)
    return {"game.yaml": START + "cards: [{from: a.xlsx}]", "a.xlsx": saved.getvalue()}


def aliases(first, each):
    lines = (f"  a{n}: &a{n} {each.replace('*', f'*a{n - 1}')}" for n in range(1, 60))
    return {"game.yaml": f"{START}define:\n  a0: &a0 {first}\n" + "\n".join(lines)}


def chain():
    files = {f"{n}.yaml": f"format: 1\nuse: {n + 1}.yaml" for n in range(2 * limits.FILES)}
    return {"game.yaml": START + "use: 0.yaml", **files}


def with_table(text, times=1):
    return {"game.yaml": START + "cards:\n" + "  - from: a.csv\n" * times, "a.csv": text}


TOO_BIG = {
    "file": (lambda: {"game.yaml": START + "#" * limits.FILE_BYTES}, "bytes long"),
    "nesting": (lambda: {"game.yaml": START + "goal: " + "[" * 500_000}, "levels deep"),
    "nested lists": (lambda: {"game.yaml": START + "goal:\n" + "- " * 400_000}, "levels deep"),
    "values": (lambda: {"game.yaml": START + "use: [" + "a," * 400_000 + "]"}, "keys and values"),
    "open calls": (lambda: {"game.yaml": START + "use: [" + "f(a," * 200_000 + "]"}, "keys and values"),
    "heaped accents": (
        lambda: {"game.yaml": START + "about: a" + "\u0301\u0316" * 100_000 + "\ngoal: " + "[" * 99},
        "levels deep",
    ),
    "wide aliases": (lambda: aliases("1", "[*, *, *, *]"), "keys and values"),
    "deep aliases": (lambda: aliases("1", "[*]"), "levels deep"),
    "long aliases": (lambda: aliases("x" * 10_000, "[*, *]"), "characters"),
    "chain of libraries": (chain, "files"),
    "one table many times": (lambda: with_table("name\nA", 1000), "files"),
    "rows": (lambda: with_table("name\n" + "A\n" * 400_000), "rows"),
    "rows in all": (lambda: with_table("name\n" + "A\n" * 6000, 2), "rows"),
    "columns": (lambda: with_table("name\nA" + "," * 900_000), "cells"),
    "zip bomb": (lambda: with_workbook(padding=60), "unpacks"),
    "far columns": (
        lambda: with_workbook(b"".join(b'<row><c r="XFD%d"/></row>' % n for n in range(1, 9999))),
        "cells",
    ),
    "far rows": (lambda: with_workbook(b'<row r="999999999999"/>'), "cells"),
    "vast merge": (
        lambda: with_workbook(
            b"<row><c><v>1</v></c></row>", b'<mergeCells><mergeCell ref="A1:XFD1048576"/></mergeCells>'
        ),
        "cells",
    ),
}


@pytest.mark.parametrize("case", TOO_BIG)
def test_past_a_limit(case, tmp_path):
    make, words = TOO_BIG[case]
    for name, data in make().items():
        (tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, "game.yaml"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    first = done.stdout.partition("\n")[0]
    assert words in first
    assert first.endswith("[too-big]")


def test_just_within_the_limits():
    nested = "[" * (limits.NESTING - 2) + "1" + "]" * (limits.NESTING - 2)
    assert "f" in document(f"{START}define:\n  f: {nested}").root.values["define"].values
    table = "name\n" + "A\n" * limits.TABLE_ROWS
    assert (
        len(document(START + "cards: [{from: a.csv}]", a_csv=table).root.values["cards"].items)
        == limits.TABLE_ROWS
    )
