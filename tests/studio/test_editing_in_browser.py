"""The editor and the grid in Chromium, under a policy that allows no inline style and no data: picture."""

import io

import openpyxl
import pytest

from editing.desk import GAME, KITTY, MENU, copy_of, lay_out
from studio.sheets import game_with
from table.browsing import expect

STRICT = {"content-security-policy": "default-src 'self'"}


class Desk:
    def __init__(self, designer, link):
        def strictly(route):
            response = route.fetch()
            route.fulfill(response=response, headers=response.headers | STRICT)

        self.designer, self.refused = designer, []
        designer.context.route(link, strictly)
        designer.context.grant_permissions(["clipboard-read", "clipboard-write"])
        designer.context.on("console", lambda line: "Policy" in line.text and self.refused.append(line.text))
        self.page = designer.visit(f"{link}#game=game.yaml")
        self.type, self.said = self.page.keyboard.type, self.page.locator(".cm-said")
        expect(designer.editor).to_contain_text("format")

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key.replace("Ctrl", "ControlOrMeta"))

    def go_after(self, text):
        self.designer.editor.press("ControlOrMeta+Home")
        self.keys("Ctrl+f")
        self.type(text)
        self.keys("Enter", "Escape", "ArrowRight")

    def cell(self, text):
        return self.page.get_by_role("gridcell", name=text, exact=True)

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.keys("Ctrl+v")

    def saved(self, path):
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        self.designer.expect_saved()
        assert not self.refused
        return path.read_bytes()


@pytest.mark.slow
def test_by_keyboard_a_rule_is_broken_mended_followed_and_renamed(root, link, designer):
    game, text = lay_out(root), "\ufeff" + GAME.replace("earned.", "<b>earned</b>.")
    game.write_bytes(text.replace("\n", "\r\n").encode())
    desk = Desk(designer, link)
    page = desk.page
    desk.go_after("resolve card.effect")
    expect(page.locator(".cm-activeLine .tok-keyword")).to_have_text("resolve")
    desk.keys("Enter")
    desk.type("points += card.cos")
    expect(page.locator(".cm-lintRange-error")).to_have_text("cos")
    expect(page.locator(".cm-tooltip [aria-selected]")).to_contain_text("costan attribute")
    desk.keys("Enter")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    text = text.replace("card.effect\n", "card.effect\n          points += card.cost\n")
    assert desk.saved(game) == text.replace("\n", "\r\n").encode()

    desk.go_after("🍰 {me} has {poi")
    desk.keys("F1")
    expect(desk.said).to_have_text(
        "points is a variable for each player: a numberWhat you have <b>earned</b>."
    )
    desk.keys("F2")
    desk.type("kitty\n")
    expect(desk.said).to_contain_text("'kitty' is already a variable")
    page.get_by_label("New name").fill("merit")
    desk.keys("Enter")
    expect(desk.said).to_contain_text("in game.yaml, menu.csv, rules/kitty.yaml")
    assert desk.saved(game) == text.replace("points", "merit").replace("\n", "\r\n").encode()
    assert desk.saved(root / "menu.csv") == MENU.replace("points", "merit").encode("utf-8-sig")
    assert desk.saved(root / "rules/kitty.yaml") == KITTY.replace("points", "merit").encode()

    desk.go_after("  tip")
    desk.keys("F12")
    expect(page.locator(".cm-visited")).to_have_text("  tip(payer): |")
    page.locator(".cm-line").get_by_text("payer.merit").hover(position={"x": 90, "y": 8})
    expect(page.locator(".cm-tooltip-hover")).to_contain_text("merit is a variable")
    desk.keys("Escape", "Tab")
    expect(designer.editor).not_to_be_focused()


@pytest.mark.longest
def test_an_answer_about_an_older_text_is_dropped(root, link, designer):
    lay_out(root)
    desk, held = Desk(designer, link), []
    expect(desk.page.locator("#verdict")).to_contain_text("warning")
    desk.page.route("**/editor/problems", lambda route: held.append(route))
    with desk.page.expect_request("**/editor/problems"):
        designer.editor.press("ControlOrMeta+End")
        desk.page.keyboard.insert_text("nonsense: 1")
    desk.keys("Ctrl+z")
    with desk.page.expect_request("**/editor/problems"):
        held[0].continue_()
    designer.expect_verdict("Checking…")
    expect(desk.page.locator(".cm-lintRange-error")).to_have_count(0)
    desk.page.unroute_all()
    expect(desk.page.locator("#verdict")).to_contain_text("warning")


@pytest.mark.longest
def test_dictated_lines_disturb_no_others(root, link, designer):
    game = copy_of("corsairs", root).rename(root / "game.yaml")
    before, desk = game.read_bytes(), Desk(designer, link)
    designer.editor.press("ControlOrMeta+End")
    desk.page.keyboard.insert_text("# one\n# two\n")
    expect(designer.editor).to_contain_text("# two")
    assert desk.saved(game) == before + b"# one\n# two\n"


@pytest.mark.slow
def test_a_table_is_worked_like_a_spreadsheet(root, link, designer):
    table = lay_out(root).with_name("menu.csv")
    desk = Desk(designer, link)
    designer.tab("Card table")
    desk.cell("Tea").click()
    desk.keys("Tab", "Tab")
    desk.type("50\n")
    expect(desk.cell("50")).to_have_attribute("aria-invalid", "true")
    desk.cell("50").click()
    expect(desk.page.locator(".grid-status")).to_contain_text("not among the values of 'cost'")
    desk.type("5\n")
    desk.keys("ArrowDown", "Home")
    for text, key in zip(
        ["<i>Jam", "1", "2", "Pie", "3"], ["Tab", "Tab", "Enter", "Tab", "Enter"], strict=True
    ):
        desk.type(text)
        desk.keys(key)
    desk.paste('Bun\t1\t4\tred\t"gain(1); say ""hi"""\r\nTart\t2\r\n')
    rows = '<i>Jam;1;2;;\r\nPie;3;;;\r\nBun;1;4;red;"gain(1); say ""hi"""\r\nTart;2;;;\r\n'
    text = MENU.replace("2;1;blue", "2;5;blue") + rows
    assert desk.saved(table) == text.encode("utf-8-sig")

    desk.cell("<i>Jam").click()
    desk.keys("Shift+ArrowDown", "Shift+ArrowRight", "Ctrl+c")
    assert desk.page.evaluate("navigator.clipboard.readText()") == "<i>Jam\t1\nPie\t3"
    designer.press("Remove row")
    designer.press("Add row")
    desk.type("Oat\n")
    after = text.replace("<i>Jam;1;2;;\r\nPie;3;;;\r\n", "").replace("Tart", "Oat;;;;\r\nTart")
    assert desk.saved(table) == after.encode("utf-8-sig")
    desk.keys("Ctrl+z", "Ctrl+z", "Ctrl+z")
    assert desk.saved(table) == text.encode("utf-8-sig")


@pytest.mark.slow
def test_a_workbook_and_the_yamls_own_cards_are_edited_and_no_other_edit_is_overwritten(root, link, designer):
    book, path = openpyxl.Workbook(), root / "cards.xlsx"
    for row in (["name", "cost", "note"], ["Tea", 1, "=1+1"]):
        book.active.append(row)
    book.save(path)
    text = game_with("  - {from: cards.xlsx, columns: {note: none}}\n  - {name: Bun, cost: 2}  # stale")
    (root / "game.yaml").write_text(text, "utf-8")
    desk = Desk(designer, link)
    refusal = desk.page.locator(".grid-refusal")
    designer.tab("Card table")
    desk.cell("=1+1").dblclick()
    expect(refusal).to_have_text("This cell is read-only: it is the formula =1+1.")
    desk.cell("1").click()
    desk.type("7\n")
    assert list(openpyxl.load_workbook(io.BytesIO(desk.saved(path))).active.values)[1] == ("Tea", 7, "=1+1")

    desk.cell("7").click()
    desk.type("8")
    book.active.insert_rows(2)
    book.active["A2"] = "Jam"
    book.save(path)
    theirs = path.read_bytes()
    expect(desk.cell("Jam")).to_be_visible()
    desk.keys("Enter")
    expect(refusal).to_contain_text("“8” was not entered")
    designer.press("Undo")
    expect(refusal).to_contain_text("changed elsewhere")
    assert desk.saved(path) == theirs

    designer.press("game.yaml")
    desk.cell("2").click()
    desk.type("200\n")
    expect(desk.cell("200")).to_have_attribute("aria-invalid", "true")
    assert desk.saved(root / "game.yaml").decode() == text.replace("cost: 2", "cost: 200")
    designer.tab("game.yaml")
    expect(desk.page.locator(".cm-lintRange-error")).to_have_text("200")
    designer.editor.press("ControlOrMeta+z")
    assert desk.saved(root / "game.yaml").decode() == text
