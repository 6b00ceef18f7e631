"""Whatever is tapped on a phone, the page answers, in words that can be read and that are not code."""

import random
import re
from pathlib import Path

import pytest

from rulesrun import bundled
from rulesrun.engine.decision import Asking
from rulesrun.table.shared.match import Match
from table.browsing import script
from table.tables import AMBUSH, dealt, game, served

# The released rulesets are from before a ruleset could give the table its words.
WORDLESS = Path(__file__).parents[1] / "released/fixtures/rulesets"
CODE = re.compile(r"[=<>\[\]{}@_]|[a-zA-Z]\.[a-z]|[a-z]\(|\S:\d|\b(undefined|null|NaN|true|false)\b|Choose: ")
EVERYTHING_SAID = """() => [
  ...document.querySelectorAll("#log li, #felt :is(.figure, .bubble, .said, .label), #phase"),
].map((node) => node.textContent).concat(
  [...document.querySelectorAll("[aria-label]")].map((node) => node.ariaLabel),
)"""


def positions(name, depths):
    """One random game after about each number of moves, and at its first choice inside an effect."""
    match, luck = dealt(name, ["human"] * game(name).players), random.Random(1)
    while not match.now.is_over and len(match.history) < max(depths) + 20:
        match.play(match.now.player, luck.randrange(len(match.now.moves)))
    history = match.history
    unforced = [at for at, now in enumerate(history) if len(now.moves) > 1] or [0]
    nearest = {min(unforced, key=lambda at, depth=depth: abs(at - depth)) for depth in depths}
    choices = [at for at in unforced if history[at].asks(Asking.CHOICE)]
    return [Match(history[: at + 1], match.seats, seed=1) for at in sorted({*nearest, *choices[:1]})]


def tap_everything(phone, link):
    page = phone.open(link)
    assert not phone.illegible()
    result = page.evaluate(script("click_everything"))
    taps = result["taps"]
    assert taps
    assert not [(tap["held"], tap["name"], tap["said"][:2]) for tap in taps if tap["isSilent"]]
    said = {text for tap in taps for text in tap["said"]} | set(page.evaluate(EVERYTHING_SAID))
    assert not [text for text in said if CODE.search(text)]
    assert set(result["sent"]) <= {move["text"] for move in page.request.get(f"{link}/state").json()["moves"]}


def check(phone, name, depths):
    for count, match in enumerate(positions(name, depths)):
        now = match.now
        with served(match) as links:
            tap_everything(phone, links[f"P{now.player + 1}"])
            if count == 0 and len(match.people) > 1:
                tap_everything(phone, links[f"P{(now.player - 1) % len(match.people) + 1}"])
        assert match.now is now


def test_a_ruleset_with_no_words(players):
    check(players[1], AMBUSH, [4])


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_every_bundled_game(players, name):
    check(players[1], name, [1, 25])


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", sorted(path.stem for path in WORDLESS.glob("*.yaml")))
def test_the_released_rulesets_with_no_words(players, name):
    check(players[1], WORDLESS / f"{name}.yaml", [16])


def test_the_checks_notice_code_and_text_that_cannot_be_read(players):
    for text in (
        "card.value == 1",
        "?@draw:97",
        "fits(card, pile)",
        "build[1]",
        "in_reach",
        "Choose: under.",
    ):
        assert CODE.search(text)
    with served(dealt()) as links:
        page = players[1].open(links["P1"])
        page.locator(".label").first.evaluate("(node) => node.style.fontSize = '9px'")
        page.locator("h1").evaluate(
            "(node) => Object.assign(node.style, {width: '20px', overflow: 'hidden'})"
        )
        assert players[1].illegible() == ['"Ambush" is cut off by title', '"deck" is 9px']
