"""The page, in Chromium."""

import pytest

from playtest.markets import shop
from rulesrun import bundled
from rulesrun.cli import main
from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.table.shared.hidden_offers import is_offer
from rulesrun.table.shared.reload import Watcher
from table.browsing import expect, play_by_clicking, wait_until
from table.tables import AMBUSH, ambush, dealt, game, served


def is_short_and_spiteful(match):
    """A person may interrupt at once, and the game takes 25 to 50 moves as `play_by_clicking` plays it."""
    if not is_offer(match.now) or match.now.player not in match.people:
        return False
    bot = Bot(parse_bot("greedy"), 1)
    while not (now := match.now).is_over and len(match.history) <= 50:
        is_person = now.player in match.people
        mover = bot if is_person else match.bot(now.player)
        match.play(now.player, 0 if is_person and is_offer(now) else mover.pick(now))
    return now.is_over and len(match.history) > 25


@pytest.mark.longest
def test_two_browsers_and_a_bot_play_spite_and_malice_to_the_end(players):
    seats = ["human", "human", "greedy"]
    seed = next(
        seed for seed in range(2000) if is_short_and_spiteful(dealt("spite", seats, seed, stack_size=2))
    )
    match = dealt("spite", seats, seed, stack_size=2)
    with served(match) as links:
        pages = [player.open(links[name]) for player, name in zip(players, ("P1", "P2"), strict=True)]
        made = play_by_clicking(match, players)
        assert any(is_offer(now) and move.action != "pass" for now, move in made)
        for page in pages:
            expect(page.locator(".verdict")).to_contain_text("win")
        pages[0].get_by_text("Step through").click()
        pages[0].get_by_label("Back").click()
        expect(pages[0].locator(".seat.winner, #felt .card.back")).to_have_count(0)


@pytest.mark.longest
def test_palace_is_played_through_its_sealed_flips(players):
    match = dealt("palace", ["human", "human"])
    with served(match) as links:
        for player, name in zip(players, ("P1", "P2"), strict=True):
            player.open(links[name])
        made = play_by_clicking(match, players, most=18)
    assert [move.player for _, move in made if move.action == "show"] == [0, 1]
    assert made[-1][1].action not in ("place", "show")


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_the_first_moves_of_every_game(players, name):
    player = players[bundled.game_names().index(name) % 2]
    match = dealt(name, ["human"] + ["random"] * (game(name).players - 1))
    with served(match) as links:
        page = player.open(links["P1"])
        assert play_by_clicking(match, [player], most=2)
        assert (
            page.evaluate("(felt => felt.scrollWidth - felt.clientWidth)(document.getElementById('felt'))")
            <= 1
        )


@pytest.mark.longest
@pytest.mark.parametrize("name", bundled.game_names())
def test_thirty_moves_of_every_game_at_its_largest(players, name):
    device = bundled.game_names().index(name) % 2  # a laptop and a phone by turns
    seats = dealt(name, ["human"] * game(name).players).compiled.rules.allowed_players[-1]
    match = dealt(name, ["human"] + ["random"] * (seats - 1))
    with served(match) as links:
        players[device].open(links["P1"])
        assert play_by_clicking(match, [players[device]], most=30)


def test_the_balance_page_sorts_its_table(players, tmp_path):
    (tmp_path / "game.yaml").write_text(shop())
    words = ["balance", str(tmp_path / "game.yaml"), "--games", "3000", "--html", str(tmp_path / "page.html")]
    assert main(words) == 0
    page = players[0].page
    page.goto("about:blank")
    page.set_content((tmp_path / "page.html").read_text("utf-8"))
    for heading, first in (("card", "Dust"), ("card", "Urn4"), ("worth", "Dust"), ("worth", "Gem")):
        page.get_by_role("button", name=heading).click()
        expect(page.locator(".sortable td").first).to_have_text(first)


def test_why_not_hint_undo_and_a_click_on_the_deck(players):
    player, match = players[0], ambush([1, 9], [5], pile=[6])
    with served(match) as links:
        page = player.open(links["P1"])
        expect(page.locator(".card.lit")).to_have_attribute("data-face", "9")
        player.click('.near [data-face="1"]')
        expect(page.locator("#toast")).to_contain_text("value")
        expect(page.locator("#toast code")).to_have_count(0)
        page.get_by_role("button", name="rule", exact=True).click()
        expect(page.locator("#toast code")).to_contain_text("card.value >= pile.top.value")
        page.click("#hint")
        expect(page.locator("#toast")).to_contain_text("Hint: ")
        player.make("knock")
        expect(page.locator("#log")).to_have_text("You knock.")
        page.click("#undo")
        expect(page.locator("#log")).to_be_empty()
        player.click('.lit[data-zone="deck"]')
        expect(page.locator(".near .card")).to_have_count(3)


def test_a_set_of_cards_and_an_interrupt_by_keyboard(players):
    page, match = players[0].page, dealt("cribbage")
    with served(match) as links:
        players[0].open(links[f"P{match.now.player + 1}"])
        for key in ("ArrowRight", "Enter", "Escape", "ArrowRight", "Space", "Enter"):
            page.keyboard.press(key)
        expect(page.locator(".card.chosen")).to_have_count(2)
        page.keyboard.press("Enter")
        wait_until(page, lambda: len(match.history) == 2)
    match = ambush([1, 2], ["Trap", 5])
    with served(match) as links:
        players[0].open(links["P2"])
        expect(page.locator("#prompt")).to_contain_text("You may interrupt")
        for key in ("ArrowRight", "Enter"):
            page.keyboard.press(key)
        wait_until(page, lambda: match.now.steps[-1].move == "trap")


def test_a_reload_or_a_dropped_connection_loses_nothing(players):
    (one, other), match = players, ambush([1, 2], [5, 6])
    with served(match) as links:
        page = one.open(links["P1"])
        other.open(links["P2"])
        one.make("play 1")
        expect(page.locator(".near .card")).to_have_count(1)
        page.route("**/state*", lambda route: route.abort())
        page.reload()
        expect(page.locator(".notice")).to_contain_text("connection is lost")
        other.make("play 5")
        page.unroute("**/state*")
        expect(page.locator('[data-zone="pile"] .card')).to_have_count(2)
        expect(page.locator(".notice.bad")).to_have_count(0)


def test_the_host_restarts_on_new_rules_whose_text_stays_text(players, tmp_path):
    rules, sly = tmp_path / "ambush.yaml", "<img src=x onerror=alert(1)>"
    rules.write_text(AMBUSH.read_text())
    with served(dealt(seats=["human", "random"]), watcher=Watcher(str(rules), {})) as links:
        page = players[0].open(links["P1"])
        rules.write_text(AMBUSH.read_text().replace("next: playing", f"next: {sly}"))
        expect(page.locator(".notice pre")).to_contain_text(sly)
        edited = AMBUSH.read_text().replace("name: Ambush", f"name: {sly}").replace("Stop a draw.", sly)
        rules.write_text(
            edited.replace("deal 3 from", "deal 9 from").replace(
                "2, abilities: [veto", "40, abilities: [veto"
            )
        )
        page.get_by_text("Restart on the new rules").click()
        page.get_by_role("button", name="Start a new game").click()
        expect(page.locator("h1")).to_have_text(sly)
        expect(page.locator('.near [data-face="Veto"]').first).to_contain_text(sly)
        expect(page.locator("img")).to_have_count(0)
        assert "&lt;img" in page.request.get(f"{links['P1']}/rules").text()
