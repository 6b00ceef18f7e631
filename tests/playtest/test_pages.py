"""The HTML pages, in a real browser, and the CSV tables."""

import csv
import shutil

import pytest

from playtest.planted import SPOILS, race, run

NAMES = ["<img src=x onerror=alert(1)>", "=SUM(A1)", "</table><b>&amp;"]
MARKED_UP = (
    SPOILS.replace("format: 1", "format: 1\nname: </title><script>alert(2)</script>")
    .replace(
        '"c{value}", value: 1..30}',
        '"c{value}", value: 1..3}\n' + "\n".join(f"  - name: '{each}'" for each in NAMES),
    )
    .replace("1..6", "1..2")
)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Opens `page.html` offline on a phone's screen. It must fit, and ask for nothing."""
    context = browser.new_context(viewport={"width": 360, "height": 700}, offline=True)

    def visit():
        page, requests, complaints = context.new_page(), [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("dialog", lambda dialog: complaints.append(dialog.message))
        page.goto((tmp_path / "page.html").as_uri())
        assert (requests, complaints) == ([page.url], [])
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.locator("script, img").count() == 0
        return page

    yield visit
    context.close()


def test_a_playtests_page_has_findings_first_and_its_charts(write, capsys, visit):
    write(race(when="turns < 14", effect="record stride = stride\n          record who = me"))
    assert run(capsys, "game.yaml --games 500 --ladder 4 --html page.html")[0] == 1
    page = visit()
    assert page.locator("h2").all_inner_texts()[:3] == ["Findings", "Does it break?", "Is it fair?"]
    assert page.locator("pre.example").inner_text().startswith("  - name: stuck in play\n")
    boxes = [
        bar.bounding_box() for bar in page.get_by_role("img", name="Turns in a game").locator("rect").all()
    ]
    assert len(boxes) == 10 and all(box["height"] > 0 and 0 < box["x"] < 360 - box["width"] for box in boxes)
    page.emulate_media(media="print")
    assert page.locator("pre.example").is_visible() and page.pdf().startswith(b"%PDF")


def test_comparisons_and_sweeps_have_pages(write, capsys, visit):
    write(race())
    run(capsys, "compare game.yaml --change length=9 --games 300 --html page.html")
    assert "higher" in visit().get_by_role("row", name="turns").inner_text()
    run(capsys, "sweep game.yaml --vary length=2..4 --games 50 --target '9 turns' --html page.html")
    assert visit().get_by_role("img", name="Median turns by length").locator("circle").count() == 3


def test_names_stay_text_in_the_page(write, capsys, visit):
    write(MARKED_UP)
    assert run(capsys, "game.yaml --games 300 --html page.html")[0] == 0
    page = visit()
    assert page.title() == "</title><script>alert(2)</script>: playtest"
    assert page.locator("#card-table strong").count() == 0  # no card does anything
    assert set(NAMES) < set(page.locator("#card-table td:first-child").all_inner_texts())


def test_names_stay_text_in_a_spreadsheet(write, capsys):
    write(MARKED_UP.replace('c == "Dragon"', 'c == "=SUM(A1)"'))
    run(capsys, "game.yaml --games 300 --csv cards.csv")
    with open("cards.csv", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows[3:6]] == [NAMES[0], "'=SUM(A1)", NAMES[2]]
    assert min(float(row["low"]) for row in rows) < 0  # a negative number is still a number
    run(capsys, "sweep game.yaml --vary dragon=true --games 500 --csv sweep.csv")
    with open("sweep.csv", newline="") as file:
        assert next(csv.DictReader(file))["strongest_card.name"] == "'=SUM(A1)"
