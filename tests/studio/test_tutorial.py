"""Follows the tutorial in the studio, pressing what it says to press."""

import re

import pytest

from docs.test_manual import PAGES, blocks, check_ruleset, with_sections
from rulesrun.studio.site import page_files
from table.browsing import expect

TUTORIAL = PAGES["tutorial"]


def test_whatever_the_tutorial_says_to_press_is_on_the_page():
    page = b"".join(data for name, data in page_files("").items() if "codemirror" not in name).decode()
    labels = {" ".join(each.split()) for each in re.findall(r"\*\*([^*.]+)\*\*", TUTORIAL)}
    assert len(labels) > 15
    assert [each for each in labels if each not in page and not each[0].isdecimal()] == []


@pytest.mark.longest
def test_the_tutorial_in_the_studio(designer, link, root, tmp_path):
    boxes = iter([text for _, kind, text in blocks(TUTORIAL) if kind != "console"])

    def put_in_next_box(file, verdict="No problems"):
        designer.rewrite(with_sections(file.read_text("utf-8"), next(boxes)))
        designer.expect_verdict(verdict)
        designer.expect_saved()

    def what_if(change):
        designer.tab("What if")
        designer.panel.get_by_label("Change").fill(change)
        designer.press("Compare")
        expect(designer.frame("The comparison").locator("main")).to_contain_text(change)

    page, storm = designer.visit(link), root / "storm/storm.yaml"
    designer.start("Start a new game", "Storm")
    designer.tab("Play")
    designer.press("Watch bots")
    designer.press("Forward")
    expect(designer.panel.locator(".told")).to_contain_text("P1: ")
    expect(designer.playtest("Random").locator("#fair + p")).to_contain_text("P1 wins most")

    put_in_next_box(storm)
    designer.tab("Cards")
    expect(designer.frame("The cards").locator("figcaption", has_text="gold6")).to_be_attached()
    put_in_next_box(storm, "1 error")
    expect(page.locator("#problems")).to_contain_text("Did you mean 'hand'?")
    put_in_next_box(storm)
    put_in_next_box(storm)
    designer.tab("Examples")
    for passed in (1, 2):
        put_in_next_box(storm)
        expect(designer.panel.locator(".examples > li", has_text="Storm")).to_have_count(passed)
        expect(designer.panel).to_contain_text(f"{passed} passed, 0 failed")

    page.get_by_label("Players").select_option("4")
    expect(designer.playtest("Random").locator("main")).to_contain_text("P4")
    page.get_by_label("Players").select_option("2")
    expect(designer.playtest("Search against random").locator("main")).to_contain_text("search:50")
    expect(designer.playtest("Random, then learned").locator("#trust")).to_be_attached()
    what_if("storm_size=4")
    designer.deal()
    designer.play_hint()
    designer.press("my last move")
    expect(page.locator("#toast")).to_contain_text("Added the example")
    designer.expect_saved()
    check_ruleset(storm)

    (tmp_path / "harbour.csv").write_text(next(boxes), "utf-8")
    page.get_by_role("link", name="Games").click()
    designer.choose_files("Open files or a spreadsheet", [tmp_path / "harbour.csv"])
    expect(page.locator("#title")).to_have_text("Harbour")
    put_in_next_box(root / "harbour/harbour.yaml")
    designer.tab("Cards")
    expect(designer.frame("The cards").locator("figure", has_text="Ferry")).to_contain_text(
        "Earn 2. Score 2."
    )
    what_if("Galleon.cost=4")
    assert next(boxes, None) is None
