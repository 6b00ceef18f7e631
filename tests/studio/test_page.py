"""The studio in Chromium, served and as a static site."""

import io
import zipfile
from urllib.parse import urlsplit

import pytest

from portable.sites import hosted
from rulesrun.cli import main
from rulesrun.engine.examples.run import run_examples
from rulesrun.portable.runtime import Runtime
from rulesrun.reader import read
from rulesrun.studio.static_site import write_site
from studio.studios import BREAKING_LINE, FRAGILE, served
from table.browsing import expect, wait_until

SOUND = FRAGILE.replace("card.value - 3", "card.value")
MARKUP = "<img src=x onerror=alert(1)></script><b id=bold>&amp;"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "studio"
    write_site(folder, Runtime(), precompile=False)
    with hosted(folder.parent) as address:
        yield f"{address}/studio/"


def opened(designer, link, root, text=SOUND):
    (root / "game.yaml").write_bytes(text.encode())
    designer.visit(f"{link}#game=game.yaml")
    expect(designer.editor).to_contain_text("format: 1")
    return root / "game.yaml"


def cost_of_skiff(page):
    return page.get_by_role("row").filter(has_text="Skiff").get_by_role("gridcell").nth(4)


def from_the_gallery_to_the_table_and_back(designer, address):
    page = designer.visit(address)
    designer.start("Corsairs", "Pirates")

    designer.editor.press("ControlOrMeta+End")
    page.locator(".cm-line", has_text="goal:").click()
    page.keyboard.press("End")
    designer.paste(" - hnad.size")
    designer.expect_verdict("1 error")
    expect(page.locator("#problems")).to_contain_text("Did you mean 'hand'?")
    designer.editor.press("ControlOrMeta+Home")
    page.locator("#problems button").click()
    for _ in "hnad":
        page.keyboard.press("Delete")
    page.keyboard.type("hand")
    designer.expect_verdict("No problems")

    designer.tab("Card table")
    cost_of_skiff(page).click()
    page.keyboard.type("9\n")
    designer.tab("Cards")
    expect(designer.frame("The cards").locator("figure", has_text="Skiff")).to_contain_text("9")

    report = designer.playtest(games=200)
    expect(report.locator("main")).to_contain_text("No. Of 200 games")
    expect(report.locator(".listing")).to_contain_text("- hand.size")
    designer.deal()
    designer.play_hint()

    designer.expect_saved()
    page.reload()
    designer.expect_verdict("No problems")
    designer.editor.press("ControlOrMeta+End")
    expect(designer.editor).to_contain_text("- hand.size")
    designer.tab("Card table")
    expect(cost_of_skiff(page)).to_have_text("9")
    designer.tab("Report")
    expect(designer.frame("The report").locator("main")).to_contain_text("No. Of 200 games")


@pytest.mark.slow
def test_a_designers_round_in_the_served_studio(designer, link, root, capsys):
    from_the_gallery_to_the_table_and_back(designer, link)
    assert "Skiff,3,,Guild,9," in (root / "pirates/corsairs.csv").read_text("utf-8")
    designer.tab("Play")
    designer.expect_own_move()
    with designer.page.expect_download() as download:
        designer.press("Download this game")
    assert main(["replay", str(download.value.path())]) == 0
    assert "P1: " in capsys.readouterr().out


@pytest.mark.slow
def test_a_designers_round_in_the_static_studio(designer, site):
    from_the_gallery_to_the_table_and_back(designer, site)
    with designer.page.expect_download() as download:
        designer.press("Download")
    with zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())) as packed:
        assert packed.namelist() == ["pirates/corsairs.csv", "pirates/pirates.yaml"]
        assert b"Skiff,3,,Guild,9," in packed.read("pirates/corsairs.csv")


@pytest.mark.longest
def test_the_static_studio_stops_work_shares_between_tabs_and_removes(designer, site, tmp_path):
    (tmp_path / "game.yaml").write_text(SOUND)
    first = designer.visit(site)
    designer.choose_files("Open files or a spreadsheet", [tmp_path / "game.yaml"])
    designer.expect_verdict("No problems")
    designer.panel.get_by_label("Bots").select_option("Random")
    designer.panel.get_by_label("Games").fill("100000000")
    designer.press("Playtest")
    expect(designer.panel.locator(".meter")).to_contain_text("of 100,000,000 games")
    assert len(first.workers) == 2
    with first.workers[1].expect_event("close"):
        designer.press("Stop")
    expect(designer.panel.locator(".remark")).to_have_text("Stopped.")
    expect(designer.playtest(games=50).locator("main")).to_contain_text("Of 50 games")

    second = designer.visit(first.url)
    designer.expect_verdict("No problems")
    designer.type_at_end("# from the second tab")
    expect(first.locator(".cm-content")).to_contain_text("# from the second tab")
    expect(first.locator(".panel:visible .remark")).to_contain_text("has changed since")
    second.get_by_role("link", name="Games").click()
    designer.press("Remove Fragile")
    designer.press("Remove")
    expect(second.get_by_role("region", name="Your games")).to_have_count(0)
    expect(first.locator("#notices")).to_contain_text("moved or removed")


@pytest.mark.slow
def test_changes_made_elsewhere_are_taken_up_and_a_conflict_loses_nothing(designer, link, root):
    windows = "\ufeff" + SOUND.replace("\n", "\r\n")
    file = opened(designer, link, root, windows)
    file.write_bytes(f"{windows}# theirs\r\n".encode())
    expect(designer.editor).to_contain_text("# theirs")
    designer.type_at_end("# mine\n")
    designer.expect_saved()
    assert file.read_bytes() == f"{windows}# theirs\r\n# mine\r\n".encode()

    def write_first(route):
        file.write_text(f"{SOUND}# theirs again\n")
        route.continue_()

    designer.page.route("**/files/save", write_first, times=1)
    designer.paste("# mine again")
    expect(designer.page.locator("#notices")).to_contain_text("changed elsewhere")
    designer.page.on("dialog", lambda dialog: dialog.accept())
    designer.page.reload()
    designer.press("Keep mine")
    designer.expect_saved()
    assert file.read_bytes() == f"{windows}# theirs\r\n# mine\r\n# mine again".encode()
    assert (root / "game (set aside 1).yaml").read_text() == f"{SOUND}# theirs again\n"


@pytest.mark.slow
def test_an_edit_outlives_the_server_and_the_tab(designer, root):
    with served(root) as link:
        file = opened(designer, link, root)
    designer.type_at_end("# typed in the dark")
    expect(designer.page.locator("#notices")).to_contain_text("Your edit is kept in this browser")
    expect(designer.page.locator("#saving")).to_have_text("Not saved")
    designer.page.close()
    assert file.read_text() == SOUND
    with served(root, urlsplit(link).port) as link:
        designer.visit(f"{link}#game=game.yaml")
        expect(designer.editor).to_contain_text("# typed in the dark")
        designer.expect_saved()
        assert file.read_text() == f"{SOUND}# typed in the dark"
        assert designer.page.evaluate("localStorage.length") == 0


@pytest.mark.slow
def test_a_finding_opens_its_line_and_its_game_and_a_position_becomes_an_example(designer, link, root):
    file = opened(designer, link, root, FRAGILE)
    report = designer.playtest(games=50)
    report.get_by_role("link", name=f"game.yaml, line {BREAKING_LINE}").click()
    expect(designer.page.locator(".cm-visited")).to_contain_text("card.value - 3")
    report.get_by_role("button", name="Step through this game").click()
    expect(designer.panel.locator(".remark")).to_contain_text("play c3")
    expect(designer.frame("The table").locator('[data-zone$=".hand"] [data-face]')).to_have_count(6)

    designer.rewrite(SOUND)
    designer.press("Watch bots")
    expect(designer.panel.locator(".extras")).to_contain_text("Move 0 of 6")
    designer.press("Forward")
    expect(designer.frame("The table").locator("#log .move")).to_have_count(1)

    designer.deal()
    designer.play_hint()
    designer.press("my last move")
    wait_until(designer.page, lambda: "examples:" in file.read_text())
    assert [result.problems for result in run_examples(read(file))] == [[]]
    designer.tab("Examples")
    expect(designer.panel).to_contain_text("1 passed, 0 failed")


@pytest.mark.slow
def test_names_and_card_text_stay_text(designer, link, root):
    text = SOUND.replace("name: Fragile", f"name: '{MARKUP}'\nabout: '{MARKUP}'")
    text = text.replace("zones:", f"  - {{name: '<b id=bold>', value: 1, about: '{MARKUP}'}}\nzones:")
    text += f"examples:\n  - {{name: '{MARKUP}', steps: [move: '{MARKUP}']}}\n"
    (root / "<b id=bold>.yaml").write_text(text)
    page = designer.visit(link)

    def check(place, words=MARKUP):
        expect(place).to_contain_text(words)
        assert [frame.locator("#bold, img[src=x]").count() for frame in page.frames] == [0] * len(page.frames)

    check(page.locator("a.tile"))
    page.locator("a.tile").click()
    check(page.locator("#title"))
    check(designer.playtest(games=20).locator("h1"))
    for tab, title in (("Cards", "The cards"), ("Rulebook", "The rulebook"), ("Phases", "The phase diagram")):
        designer.tab(tab)
        check(designer.frame(title).locator("svg title" if tab == "Phases" else "body"))
    designer.tab("Examples")
    check(designer.panel)
    check(designer.deal().locator("#title"))


@pytest.mark.longest
def test_a_swollen_worker_is_replaced_and_the_work_goes_on(designer, site):
    def with_no_room(route):
        script = route.fetch().text()
        assert "MOST_BYTES = 500e6" in script
        route.fulfill(body=script.replace("500e6", "1"), content_type="text/javascript")

    designer.context.route("**/workers.js", with_no_room)
    page = designer.visit(site)
    wait_until(page, lambda: page.workers)
    first = page.workers[0]
    designer.start("Start a new game", "Storm")
    wait_until(page, lambda: first not in page.workers)
    designer.type_at_end("# after the change")
    designer.expect_verdict("No problems")
    designer.expect_saved()
    designer.context.unroute("**/workers.js")
    page.reload()
    designer.editor.press("ControlOrMeta+End")
    expect(designer.editor).to_contain_text("# after the change")
