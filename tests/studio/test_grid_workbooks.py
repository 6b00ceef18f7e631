"""The grid writes back only what was edited: in workbooks."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.table import Table

from rulesrun.diagnostics import UsageError
from rulesrun.studio import editor
from studio.sheets import Typist, typist_of

FROM = "  - from: cards.xlsx"
ROWS = [["name", "cost", "power", "about"], ["Tea", 1, 2, "Hot"], ["Bun", 3, 4]]
CARDS_XML = "xl/worksheets/sheet1.xml"


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(change=lambda sheet, notes: None):
    """Each formula has the saved result 7, which openpyxl would leave out."""
    book = openpyxl.Workbook()
    book.active.title = "My cards"
    for row in ROWS:
        book.active.append(row)
    notes = book.create_sheet("Notes")
    notes["A1"] = 5
    change(book.active, notes)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts(saved.getvalue()).items():
            archive.writestr(name, re.sub(rb"</f><v ?(?:/>|></v>)", b"</f><v>7</v>", part))
    return packed.getvalue()


def opened(data, **how):
    return openpyxl.load_workbook(io.BytesIO(data), **how)


def put(**cells):
    def change(sheet, notes):
        for name, value in cells.items():
            (notes if name.startswith("n") else sheet)[name.removeprefix("n")] = value

    return change


def test_an_edit_keeps_formats_formulas_comments_charts_and_other_sheets(tmp_path):
    def change(sheet, notes):
        sheet["B2"].font = sheet["B3"].font = Font(bold=True)
        sheet["A2"].comment = Comment("Too cheap?", "me")
        sheet["C3"] = "=Notes!A1+2"
        chart = BarChart()
        chart.add_data(Reference(sheet, 2, 1, 2, 3))
        notes.add_chart(chart)

    before = workbook(change)
    after = typist_of(tmp_path, FROM, xlsx=before).set(
        (1, 1, "9"), (2, 3, "<b> & 007"), (3, 0, "007"), (3, 1, "2")
    )
    assert [name for name, part in parts(before).items() if parts(after)[name] != part] == [CARDS_XML]
    sheet = opened(after, data_only=True, read_only=True).active
    assert list(sheet.values)[1:] == [
        ("Tea", 9, 2, "Hot"),
        ("Bun", 3, 7, "<b> & 007"),
        ("007", 2, None, None),
    ]
    sheet = opened(after).active
    assert (sheet["C3"].value, sheet["B2"].font.b, sheet["B4"].font.b) == ("=Notes!A1+2", True, True)


@pytest.mark.parametrize(
    ("cells", "locked"),
    [
        ({"C2": "=B2*2"}, {"B2", "C2"}),
        ({"C2": "=Notes!B1", "nB1": "='My cards'!$B$3+A1"}, {"B3", "C2"}),
        ({"C2": "=MAX(B:B)"}, {"B1", "B2", "B3", "B4", "C2"}),
        ({"C2": '=SUMIF(A2:A3,"Tea",B2)'}, {"A2", "A3", "B2", "B3", "C2"}),
        ({"C2": ArrayFormula("C2:C3", "=B2:B3*2")}, {"B2", "B3", "C2", "C3"}),
        ({"C2": '=INDIRECT("B2")'}, {f"{letter}{row}" for letter in "ABCDE" for row in "1234"}),
        ({"C2": "=budget"}, {f"{letter}{row}" for letter in "ABCDE" for row in "1234"}),
        ({"nB1": "=SUM('My cards'!B2:B3)"}, set()),
        ({"D2": CellRichText("Very ", TextBlock(InlineFont(b=True), "hot"))}, {"D2"}),
    ],
)
def test_a_cell_is_read_only_if_the_game_reads_a_formula_that_uses_it(cells, locked, tmp_path):
    typist = typist_of(tmp_path, FROM, xlsx=workbook(put(**cells)))
    rows = typist.sheet["rows"]
    assert {f"{'ABCDE'[int(column)]}{row['number']}" for row in rows for column in row["locks"]} == locked
    for name in sorted(locked)[:2]:
        with pytest.raises(UsageError, match=f"{name} is read-only"):
            typist.set((int(name[1]) - 1, "ABCDE".index(name[0]), "8"))


def test_a_result_that_an_edit_makes_wrong_is_left_for_the_spreadsheet_to_work_out(tmp_path):
    cells = put(A4="Total", B4="=SUM(B2:B3)", C4="=SUM(C2:C3)", nB1="='My cards'!B4", nB2="=A1")
    typist = typist_of(tmp_path, f"{FROM}\n    skip_rows: [Total]", xlsx=workbook(cells))
    after = typist.set((1, 1, "5"))
    results = opened(after, data_only=True)
    assert [results.active[name].value for name in ("B4", "C4")] == [None, 7]
    assert [results["Notes"][name].value for name in ("B1", "B2")] == [None, 7]
    assert opened(after)["Notes"]["B1"].value == "='My cards'!B4"
    assert typist.cells[3][:3] == ["Total", "=SUM(B2:B3)", "7"]


def test_rows_move_with_their_formats_where_nothing_names_them(tmp_path):
    def change(sheet, notes):
        sheet["A3"].font, sheet.row_dimensions[3].height, notes["B1"] = Font(italic=True), 40, "=A1"

    typist = typist_of(tmp_path, FROM, xlsx=workbook(change))
    typist.insert(2)
    typist.set((2, 0, "Jam"))
    sheet = opened(typist.remove(1)).active
    assert [row[:2] for row in sheet.values] == [("name", "cost"), ("Jam", None), ("Bun", 3)]
    typist.insert(1)
    sheet = opened((tmp_path / "cards.xlsx").read_bytes()).active
    assert (sheet["A4"].value, sheet["A4"].font.i, sheet.row_dimensions[4].height) == ("Bun", True, 40)


@pytest.mark.parametrize(
    ("change", "locked"),
    [
        (put(C3="=Notes!A1"), (2, 2)),
        (put(nB1="='My cards'!B3"), None),
        (put(nB1='=INDIRECT("x")'), None),
        (lambda sheet, _: sheet.merge_cells("D2:D3"), (2, 3)),
        (lambda sheet, _: sheet.add_table(Table(displayName="Cards", ref="A1:D3")), (0, 1)),
        (lambda sheet, _: setattr(sheet["A3"], "comment", Comment("Why?", "me")), None),
    ],
)
def test_rows_stay_where_something_names_them(change, locked, tmp_path):
    typist = typist_of(tmp_path, FROM, xlsx=workbook(change))
    for edit in (typist.insert, typist.remove):
        with pytest.raises(UsageError, match="rows are not moved here"):
            edit(1)
    if locked:
        with pytest.raises(UsageError, match="is read-only"):
            typist.set((*locked, "9"))
    assert opened(typist.set((3, 0, "Jam"))).active["A4"].value == "Jam"


def test_a_protected_sheet_a_damaged_file_and_a_new_formula_are_refused(tmp_path):
    protected = workbook(lambda sheet, _: sheet.protection.enable())
    for data, text, reason in [
        (protected, "2", "the sheet is protected"),
        (workbook()[:-40], "2", "not a workbook that can be read"),
        (workbook(), "=C2", "a formula has to be written in a spreadsheet"),
    ]:
        with pytest.raises(UsageError, match=reason):
            typist_of(tmp_path, FROM, xlsx=data).set((1, 1, text))


def test_a_problem_tells_which_sheet_it_is_on(tmp_path):
    cards = f"{FROM}\n    sheet: My cards\n{FROM}\n    sheet: Notes"
    typist_of(tmp_path, cards, xlsx=workbook(put(nA1="name", nB1="cost", nA2="Jam", nB2=500)))
    answer = editor.answer(tmp_path, "problems", {"game": "game.yaml", "texts": {}, "quick": True})
    [problem] = [each for each in answer["problems"] if each["severity"] == "error"]
    assert (problem["file"], problem["row"], problem["letter"]) == ("cards.xlsx", 2, "B")
    assert [Typist(tmp_path, place).sheet["table"] == problem["table"] for place in (0, 1)] == [False, True]
