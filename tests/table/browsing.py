"""People at a table, in Chromium. A module that imports this is skipped where there is no browser."""

import json
import math
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.table.shared.hidden_offers import is_offer
from table.tables import PATIENCE, at_rest

playwright = pytest.importorskip("playwright.sync_api", reason="the browser tests need playwright")
expect = playwright.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
if not CHROMIUM:
    pytest.skip("the browser tests need `chromium` on the PATH", allow_module_level=True)

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
SAME_SPOT = 45  # pixels, within which the page takes a quick second tap for an echo of the first


def script(name):
    """A function to be run in the page, from the folder `in_page`."""
    return (Path(__file__).with_name("in_page") / f"{name}.js").read_text("utf-8")


@contextmanager
def chromium():
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        expect.set_options(timeout=PATIENCE * 1000)
        yield browser
        browser.close()


def card(click):
    return f"#felt [data-click={json.dumps(click, ensure_ascii=False)}]"


def pile(name):
    return f'#felt [data-zone="{name}"]'


def thing(click):
    return pile(click.removeprefix("zone ")) if click.startswith("zone ") else card(click)


class Player:
    def __init__(self, browser, device):
        # Few pixels, because Chromium draws them without a graphics card.
        settings = {"reduced_motion": "reduce", "device_scale_factor": 0.25} | device
        self.page = browser.new_context(**settings).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.is_touch = "has_touch" in device
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._tools = self.page.context.new_cdp_session(self.page)
        self._last = (-SAME_SPOT, -SAME_SPOT)

    def open(self, link):
        self.link = link
        self.page.goto(link)
        self.page.wait_for_selector(".centre")
        return self.page

    def leave(self):
        """No script has failed, and nothing was asked of any other machine."""
        self.page.goto("about:blank")
        errors, requests, self.errors, self.requests = self.errors, self.requests, [], []
        assert not errors
        assert all(url.startswith("http://127.0.0.1:") for url in requests)

    def spot(self, selector):
        spot = self.page.evaluate(script("spot"), selector)
        if not spot and self.is_touch and self.page.locator("#peek").is_visible():
            self.page.locator("#peek").tap()
            spot = self.page.evaluate(script("spot"), selector)
        assert spot, f"nothing that matches {selector} can be clicked"
        return spot

    def tap(self, spot):
        self._last = spot
        (self.page.touchscreen.tap if self.is_touch else self.page.mouse.click)(*spot)

    def click(self, selector):
        """As a careful person would, who lets what has appeared under their finger settle."""
        spot = self.spot(selector)
        if math.dist(spot, self._last) < SAME_SPOT:
            self.page.wait_for_function(
                "([x, y]) => !document.elementFromPoint(x, y).closest('.settling')", arg=spot
            )
            spot = self.spot(selector)
        self.tap(spot)

    def drag(self, source, target):
        """The target is looked for once the card is in the air, as that is when it lights up."""
        x, y = self.spot(source)
        self._point("touchStart", x, y)
        self._point("touchMove", x + 12, y + 12)
        self.page.wait_for_selector(".ghost", state="attached")
        x, y = self.spot(target)
        self._point("touchMove", x, y)
        self._point("touchEnd", x, y)

    def _point(self, kind, x, y):
        if self.is_touch:
            points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
            self._tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            return
        self.page.mouse.move(x, y)
        if kind != "touchMove":
            (self.page.mouse.down if kind == "touchStart" else self.page.mouse.up)()

    def ticket(self):
        return self.page.evaluate("document.body.dataset.ticket")

    def offered(self, text):
        """The move as the server describes it, once the page offers it."""
        state = self.page.request.get(f"{self.link}/state").json()
        ticket = str(state["ticket"])
        self.page.wait_for_function("(ticket) => document.body.dataset.ticket === ticket", arg=ticket)
        return next(move for move in state["moves"] if move["text"] == text)

    def make(self, text):
        """Makes a move by clicking."""
        move, ticket = self.offered(text), self.ticket()
        action = f'#choices [data-action="{move["action"]}"]'
        whole = f"{action}[data-move={json.dumps(text, ensure_ascii=False)}]"
        for click in (click for pick in move["picks"] for click in pick["clicks"]):
            kind, _, word = click.partition(" ")
            if kind in ("card", "zone"):
                self.click(f"{thing(click)}.lit")
            elif self.page.locator(whole).count():
                break
            elif self.page.locator("#choices select").count():
                self.page.select_option("#choices select", word)
                self.click("#choices select + button")
            else:
                self.click(f"{action}[data-value={json.dumps(click, ensure_ascii=False)}]")
        if self.ticket() == ticket and self.page.locator(whole).count():
            self.click(whole)

    def illegible(self):
        """Each text on the page that is too small to read, or that is cut off."""
        return self.page.evaluate(script("illegible"))


def wait_until(page, holds):
    for _ in range(PATIENCE * 100):
        if holds():
            return
        page.wait_for_timeout(10)
    raise AssertionError("it never happened")


def play_by_clicking(match, players, most=None, make=Player.make):
    """People play as the greedy bot would, but take every chance to interrupt. Gives their moves."""
    bot, made = Bot(parse_bot("greedy"), 1), []
    while len(made) != most:
        wait_until(players[0].page, lambda: at_rest(match))
        now, length = match.now, len(match.history)
        if now.is_over or now.player not in match.people:
            if now.is_over:
                break
            continue
        move = now.moves[0 if is_offer(now) else bot.pick(now)]
        make(players[now.player], move.text)
        wait_until(players[0].page, lambda length=length: len(match.history) > length)
        assert match.history[length].steps[-1].move == move.text
        made.append((now, move))
    return made
