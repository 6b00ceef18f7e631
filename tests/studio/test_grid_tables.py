"""The grid writes back only what was edited: in .csv files."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesrun.diagnostics import UsageError
from studio.sheets import typist_of

FROM = "  - from: cards.csv"
TABLE = 'My cards\n\nname,cost,about\n# cheap ones\nCafé,  1 ,"a, b"\n"Tea",2\nTotal,3,\n'
SKIPPING = f"{FROM}\n    skip_rows: [Total]"


def saved_as(text, delimiter, ends, mark, encoding):
    text = text.replace("a, b", "a~ b").replace(",", delimiter).replace("~", ",")
    return (mark + text.replace("\n", ends)).encode(encoding)


@pytest.mark.parametrize(
    "form",
    [
        (",", "\n", "", "utf-8"),
        (";", "\r\n", "\ufeff", "utf-8"),
        (";", "\r\n", "", "cp1252"),
        ("\t", "\r\n", "\ufeff", "utf-16-le"),
        ("\t", "\n", "\ufeff", "utf-16-be"),
        ("|", "\r", "", "utf-8"),
    ],
)
def test_each_edit_changes_its_own_bytes_alone(form, tmp_path):
    typist = typist_of(tmp_path, SKIPPING, csv=saved_as(TABLE, *form))
    rows = typist.sheet["rows"]
    assert [(row["number"], row["isCard"]) for row in rows if row["isCard"]] == [(5, True), (6, True)]
    assert rows[2]["cells"] == ["Café", "1", "a, b", ""]

    text = TABLE.replace("  1 ", "  17 ")
    assert typist.set((2, 1, "17")) == saved_as(text, *form)
    text = text.replace('"Tea",2', '"Thé",2,"say ""no"""')
    assert typist.set((3, 0, "Thé"), (3, 2, 'say "no"')) == saved_as(text, *form)
    text = text.replace("Total", ",,\nTotal")
    assert typist.insert(4) == saved_as(text, *form)
    text = text.replace("about", "about,power") + ",,\nCake,,,5\n"
    assert typist.set((0, 3, "power"), (7, 0, "Cake"), (7, 3, "5")) == saved_as(text, *form)
    assert typist.remove(2, 4) == saved_as(text[: text.index("Café")] + text[text.index("Total") :], *form)


def test_a_last_line_with_no_end_stays_so(tmp_path):
    typist = typist_of(tmp_path, FROM, csv=b"name,cost\r\nTea,")
    assert typist.set((1, 1, "1"), (2, 0, "Bun")) == b"name,cost\r\nTea,1\r\nBun,"
    assert typist.remove(2) == b"name,cost\r\nTea,1"


def test_a_stated_encoding_is_kept_and_what_it_lacks_is_refused(tmp_path):
    typist = typist_of(tmp_path, f"{FROM}\n    encoding: cp1251", csv="name\nЧиж\n".encode("cp1251"))
    assert typist.set((2, 0, "Щи")) == "name\nЧиж\nЩи\n".encode("cp1251")
    with pytest.raises(UsageError, match="cp1251, which has no 'é'"):
        typist.set((1, 0, "Thé"))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("name\nThé\n".encode() + b"Caf\xe9\n", "some of its bytes are not utf-8"),
        (b'name,cost\n"Tea,1\n', "it cannot be shown, as"),
        (b"cost\n1\n", "no row has the heading 'name'"),
        ('name,about\nTea,\u00a0"a,b"\n'.encode(), "its quotes are too unusual"),
    ],
)
def test_a_table_that_could_not_be_kept_is_read_only(data, reason, tmp_path):
    typist = typist_of(tmp_path, FROM, csv=data)
    assert reason in typist.sheet["readOnly"]
    with pytest.raises(UsageError, match=reason):
        typist.set((1, 0, "Bun"))


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda it: it.set((0, 0, "nom")), "no row has the heading 'name'"),
        (lambda it: it.set((1, 0, "a\0b")), r"U\+0000"),
        (lambda it: it.set((-1, 0, "a")), "the grid ends at"),
        (lambda it: it.remove(0), "choose a row of cards"),
        (lambda it: it.remove(1), "`skip_rows` has 'row 3'"),
        (lambda it: it.insert(2), "`skip_rows` has 'row 3'"),
        (lambda it: it.ask("set", sheet=it.sheet["id"], version="0", cells=[]), "the file changed"),
        (lambda it: it.ask("read", game="../game.yaml"), "not a file in the studio's folder"),
    ],
)
def test_what_is_refused(edit, reason, tmp_path):
    data = b"name,cost\nTea,1\nSum,1\nBun,2\n"
    typist = typist_of(tmp_path, f"{FROM}\n    skip_rows: [row 3]", csv=data)
    with pytest.raises(UsageError, match=reason):
        edit(typist)
    assert typist.remove(3) == b"name,cost\nTea,1\nSum,1\n"


def test_the_grid_is_there_to_mend_an_error_but_needs_the_yaml(tmp_path):
    typist = typist_of(tmp_path, FROM, csv=b"name,cost\nTea,1.5\n")
    assert typist.set((1, 1, "2")) == b"name,cost\nTea,2\n"
    answer = typist.ask("read", texts={"game.yaml": "format: 1\ncards: [\n"})
    assert (answer["sheets"], "until line 2 of game.yaml is mended" in answer["whyNone"]) == ([], True)


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(0, 2), st.text('a,;"\n é#', max_size=5)), max_size=4)
)
def test_another_reader_finds_what_was_typed(tmp_path_factory, cells):
    folder = tmp_path_factory.mktemp("typed")
    typist = typist_of(folder, FROM, csv=b'name,cost,about\r\nTea,1,"x"\r\nBun\r\n')
    expected = {(1, 0): "Tea", (1, 1): "1", (1, 2): "x", (2, 0): "Bun"}
    for row, column, text in cells:
        try:
            typist.set((row, column, text))
            expected[row, column] = text.strip()
        except UsageError as refusal:  # the reader drops blanks between a quote and a comma
            assert '" ' in text, refusal
    rows = list(csv.reader(io.StringIO((folder / "cards.csv").read_bytes().decode(), newline="")))
    found = {
        (row, column): text for row, own in enumerate(rows) for column, text in enumerate(own) if row and text
    }
    assert found == {spot: text for spot, text in expected.items() if text}
