"""Faces as a browser draws them: on the table, on sheets and in the rulebook."""

import io
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from PIL import Image

from look.studio import BLUE, GREEN, RED, png, svg, write
from rulesrun import bundled
from rulesrun.cli import main
from table.tables import dealt, served

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the browser tests need `chromium` on the PATH")

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Draws these cards over the table's page, each so many pixels wide.
DRAW = """async (cards) => {
  const { drawCard } = await import("./static/cards.js");
  const layout = await (await fetch(`${location.pathname}/layout`)).json();
  document.querySelector("#bench")?.remove();
  const bench = Object.assign(document.createElement("div"), { id: "bench" });
  bench.style.cssText = "position: absolute; top: 0; z-index: 99; display: flex; flex-wrap: wrap; gap: 12px";
  for (const { width, count, ...card } of cards) {
    bench.append(drawCard(layout, card, count));
    bench.lastChild.style.fontSize = `${width / 5}px`;
  }
  document.body.append(bench);
}"""
# For each card: the words that can be seen, and what is wrong with any of them.
READ = """() => [...document.querySelectorAll("#bench .card")].map((card) => {
  const [whole, words, faults] = [card.getBoundingClientRect(), [], []];
  const name = card.querySelector(".face-name, .face-corner");
  for (const root of [card, card.querySelector("card-front")?.shadowRoot].filter(Boolean)) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const [node, range] = [walker.currentNode, new Range()];
      range.selectNode(node);
      const [box, style] = [range.getBoundingClientRect(), getComputedStyle(node.parentElement)];
      if (!box.width || style.visibility === "hidden" || !node.data.trim()) continue;
      const scale = root === card ? 1 : whole.width / root.host.offsetWidth;
      words.push(node.data.trim());
      if (parseFloat(style.fontSize) * scale < 10.99) faults.push(`${node.data} is small`);
      const isOut = box.left < whole.left - 1 || box.right > whole.right + 1 || box.bottom > whole.bottom + 3;
      if (isOut && !node.parentElement.matches(".count")) faults.push(`${node.data} is cut`);
    }
  }
  for (const badge of card.querySelectorAll(".count, .marks span:not([hidden])")) {
    const isOver = name && badge.getBoundingClientRect().top < name.getBoundingClientRect().bottom - 1;
    if (isOver) faults.push("a badge covers the name");
  }
  return { words: words.join(" "), faults };
})"""


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def drawn(page, link, cards):
    if page.url != link:
        page.goto(link)
    page.evaluate(DRAW, cards)
    return page.evaluate(READ)


def middle_of(locator):
    image = Image.open(io.BytesIO(locator.screenshot())).convert("RGB")
    return image.getpixel((image.width // 2, image.height // 2))


def shows(locator, colour):
    """The table fetches a picture when it is first drawn, so this looks again until it has come."""
    return any(middle_of(locator) == colour for _ in range(100))


def table_of(game):
    return served(dealt(game, ["human"] * 2))


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", ["builder", "duel", "corsairs", "hamlet", "jewellers", "tumblers", "scopa"])
def test_every_card_can_be_read_at_every_size(page, name):
    match = dealt(bundled.RULESETS / f"{name}.yaml", ["human"] * 3 if name == "tumblers" else ["human"] * 2)
    with served(match) as links:
        faces = page.request.get(f"{links['P1']}/layout").json()["faces"]
        cards = [
            {"name": each, "width": width, "count": 12}
            for each, face in faces.items()
            for width in (35 if face["index"] or face["die"] else 60, 85, 130)
        ]
        for card, seen in zip(cards, drawn(page, links["P1"], cards), strict=True):
            face = faces[card["name"]]
            numbers = [
                word for _, word in face["stats"] if word.lstrip("-").isdecimal() and not face["index"]
            ]
            assert not seen["faults"], card
            assert face["die"] or seen["words"].startswith(face["index"] or face["title"]), card
            assert face["die"] or re.search(".*".join(map(re.escape, numbers)), seen["words"]), card


GAME = """attributes: {cost: 0..9, power: 0..9, pips: 1..6}
cards:
  - {name: Merchantman, cost: 0, power: 2, about: "Gain :coin: and then draw a card.", image: ship.png}
  - {name: Die, sides: {pips: 1..6}}
look: {size: tarot, back: back.png, icons: {coin: coin.svg}%s}
"""
FILES = {
    "ship.png": png(RED),
    "back.png": png(BLUE),
    "coin.svg": svg(),
    "card.html": "<style>p {position: absolute; top: 0} div {height: 100%}</style>"
    "<div>{image}</div><p>Own {name} {power} {text}</p>",
}


def test_a_small_card_is_its_name_and_its_numbers_as_the_rules_have_them(page, tmp_path):
    card = {"name": "Merchantman", "figures": [["power", "5"], ["wounds", "1"]], "marks": [["tired", "true"]]}
    unseen = [{"name": "?", "width": 60}, {"name": "?", "width": 60, "isDie": True}]
    with table_of(write(tmp_path, GAME % "", FILES)) as links:
        small, large, *_ = drawn(page, links["P1"], [card | {"width": 60}, card | {"width": 240}, *unseen])
        assert small == {"words": "Merchantman 0 cost 5 power 1 wounds tired", "faults": []}
        assert large == {"words": f"{small['words']} Gain and then draw a card.", "faults": []}
        cards = page.locator("#bench .card").all()
        assert [round(each.bounding_box()["height"]) for each in cards] == [103, 411, 103, 60]
        assert shows(cards[1], RED) and shows(cards[2], BLUE) and shows(cards[1].locator(".face-icon"), GREEN)
        assert cards[3].get_attribute("aria-label") == "unseen die"


def test_a_designers_own_front_is_the_same_on_the_table_and_on_paper(page, tmp_path):
    path = write(tmp_path, GAME % ", front: card.html", FILES)
    card = {"name": "Merchantman", "figures": [["power", "5"]]}
    with table_of(path) as links:
        small, large = drawn(page, links["P1"], [card | {"width": 70}, card | {"width": 240}])
        assert small == {"words": "Merchantman 0 cost 5 power", "faults": []}
        assert large == {"words": "Own Merchantman 5 Gain and then draw a card.", "faults": []}
        assert [shows(each, RED) for each in page.locator("#bench .card").all()] == [True, True]
    assert main(["cards", str(path), "--output", str(tmp_path / "cards.html")]) == 0
    page.goto((tmp_path / "cards.html").as_uri())
    first = page.locator("article").first
    assert middle_of(first) == RED and middle_of(first.locator("card-front .face-icon")) == GREEN
    assert first.locator("card-front p").inner_text().split()[:3] == ["Own", "Merchantman", "2"]


@pytest.fixture
def listener():
    """The address of a server on this machine, and the paths that it has been asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


HOSTILE_HTML = r"""<h1>{name}</h1><img src="bad.svg">
<script>fetch("AT/script")</script><img src="AT/img" srcset="AT/srcset 2x" onerror="fetch('AT/onerror')">
<link rel="stylesheet" href="AT/link"><iframe src="AT/iframe"></iframe><object data="AT/object"></object>
<video poster="AT/poster"></video><table background="AT/table"><tr><td>a</table>
<svg onload="fetch('AT/onload')"><image href="AT/inline"/></svg>
<p style="background: url(AT/style)" data-style="background: url(AT/data)">a</p>
<div style="position: fixed; inset: -999px; background: #0000dc; z-index: 999"></div>
<style>
@import url(AT/import);
@font-face { font-family: x; src: url(AT/font) }
h1 { font-family: x; background: \75rl(AT/escaped); border-image: image-set("AT/set" 1x) }
h1::before { --a: "AT/variable"; content: -webkit-image-set(var(--a) 1x) }
h1::after { content: "\3c/style><img src=AT/breakout>" }
td { --b: //**/* "*/; background: url(AT/comment); x: "; list-style: url/**/(AT/joined) }
:host { position: fixed !important; inset: 0 !important }
</style></card-body></template></card-front></div></div><img src="AT/after">
<meta http-equiv="refresh" content="1; AT/refresh">
"""
HOSTILE_SVG = svg(
    """<script>fetch("AT/svg-script")</script>
    <style>@import "AT/svg-import"; rect {fill: url(AT/svg-fill)}</style>
    <image href="AT/svg-image" width="9" height="9"/><a><set attributeName="href" to="AT/svg-set"/></a>
    <foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="AT/svg-html"/></foreignObject>""",
    """onload="fetch('AT/svg-onload')" """,
)


@pytest.mark.parametrize("has_policy", [True, False], ids=["as shipped", "by the sanitisers alone"])
def test_a_hostile_layout_or_svg_runs_nothing_and_fetches_nothing(browser, tmp_path, listener, has_policy):
    address, asked = listener
    files = {"card.html": HOSTILE_HTML.replace("AT", address), "bad.svg": HOSTILE_SVG.replace("AT", address)}
    name = f"""'</b><img src=x onerror="fetch(`{address}/name`)">'"""
    look = "look: {front: card.html, back: bad.svg, icons: {bad: bad.svg}}\n"
    path = write(
        tmp_path,
        f"cards: [{{name: {name}, about: ':bad:', image: bad.svg, in: row}}, {{name: Two}}]\n{look}",
        files,
    )
    assert main(["cards", str(path), "--backs", "--output", str(tmp_path / "cards.html")]) == 0
    assert main(["rulebook", str(path), "--output", str(tmp_path / "rules.html")]) == 0
    with browser.new_context(bypass_csp=not has_policy) as context, table_of(path) as links:
        page = context.new_page()
        [picture] = page.request.get(f"{links['P1']}/layout").json()["look"]["pictures"]
        pages = [(tmp_path / each).as_uri() for each in ("cards.html", "rules.html")]
        for each in (*pages, f"{links['P1']}/rules", f"{links['P1']}/art?name={picture}"):
            page.goto(each)
        drawn(page, links["P1"], [{"name": name[1:-1], "width": 300}, {"name": "?", "width": 300}])
        assert middle_of(page.locator("#bench .card").first) == BLUE != middle_of(page.locator("#dock"))
        assert asked == []
        page.goto((tmp_path / "bad.svg").as_uri())  # unguarded, the same files do call the listener
        page.goto((tmp_path / "card.html").as_uri())
    assert {"/svg-image", "/img", "/escaped"} <= set(asked)
