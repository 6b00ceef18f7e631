"""Waits, held pictures, names and restarts, in Chromium."""

from itertools import takewhile

import pytest

from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.engine.stops import stops_in
from rulesrun.table.shared.foregone import is_foregone
from rulesrun.table.shared.hidden_offers import is_offer, open_decisions, passing
from rulesrun.table.shared.reload import Watcher
from rulesrun.table.web.presence import GONE_SECONDS
from table.browsing import LAPTOP, Player, expect, wait_until
from table.tables import AMBUSH, Clock, ambush, dealt, served


def is_short_and_spiteful(match):
    """P2 could interrupt P1's first move, and with nobody interrupting the game takes 12 to 24 moves."""
    now, bot, count = match.now, Bot(parse_bot("greedy"), 1), 0
    if not is_offer(now) or now.player != 1:
        return False
    while not now.is_over and count <= 24:
        count += not is_offer(now)
        now = now.after(passing(now) if is_offer(now) else bot.pick(now))
    return now.is_over and count >= 12


@pytest.mark.slow
def test_spite_is_played_to_its_end_while_one_player_sits_on_spite_cards(players):
    deals = (dealt("spite", ["human"] * 2, seed, stack_size=2) for seed in range(2000))
    match, bot, chances = next(filter(is_short_and_spiteful, deals)), Bot(parse_bot("greedy"), 1), 0
    with served(match, countdown=5) as links:
        pages = [player.open(links[name]) for player, name in zip(players, ("P1", "P2"), strict=True)]
        expect(pages[1].locator("#prompt")).to_contain_text("interrupt")
        expect(pages[1].get_by_role("button", name="Wait!")).to_be_visible()
        while not (now := match.now).is_over:
            asked = open_decisions(now)[-1]
            move = asked.moves[bot.pick(asked)]
            chances += is_offer(now) and now.player == 1
            if not is_foregone([now], match.people):
                players[asked.player].make(move.text)
            wait_until(pages[0], lambda asked=asked: len(match.now.steps) > len(asked.steps))
        for page in pages:
            expect(page.locator(".verdict")).to_contain_text("win")
    assert chances >= 3


def since_last_pause(state):
    return takewhile(lambda event: event["kind"] != "pause", reversed(state["events"]))


@pytest.mark.slow
def test_six_seat_holdem_is_played_to_its_end_with_each_showdown_on_the_table(players):
    """The clock stands still but for the bots' turns, so a showdown stays up until it is dismissed."""
    player, clock = players[0], Clock()
    match, showdowns = dealt("holdem", ["human"] + ["greedy"] * 5, deals=2), 0
    with served(match, pace=0.5, clock=clock) as links:
        page = player.open(links["P1"])
        while not (state := page.request.get(f"{links['P1']}/state").json())["over"]:
            if state["clock"]:
                hands = [cards for zone, cards in state["zones"].items() if zone.endswith(".hand")]
                shown = sum(len(cards) for cards in hands if cards and cards[0]["name"] != "?")
                expect(page.locator("#felt .hand .card:not(.back)")).to_have_count(shown)
                expect(page.locator('[data-zone="board"] .card')).to_have_count(len(state["zones"]["board"]))
                if shown >= 4:
                    showdowns += 1
                    expect(page.locator(".said")).to_contain_text("from the pot")
                    assert len(state["zones"]["board"]) == 5
                page.request.post(f"{links['P1']}/go", data={"ticket": state["ticket"]})
            elif state["moves"]:
                if showdowns and not state["zones"]["board"]:
                    player.offered(state["moves"][0]["text"])
                    spoken = {each["seat"] for each in since_last_pause(state) if each["kind"] == "move"}
                    expect(page.locator(".bubble")).to_have_count(len(spoken - {0}))
                player.make(
                    next(each["text"] for each in state["moves"] if each["text"] in ("check", "call"))
                )
                wait_until(page, lambda: not player.ticket())
            else:
                clock.time += 0.5
                page.request.post(f"{links['P1']}/passing", data={"on": False})
        expect(page.locator(".verdict")).to_contain_text("win")
    assert showdowns == 2


def test_wait_a_countdown_and_being_interrupted(players):
    (ann, ben), match = players, ambush([1, 2], ["Trap", 5])
    with served(match, countdown=5, clock=Clock()) as links:
        mine, theirs = ann.open(links["P1"]), ben.open(links["P2"])
        theirs.get_by_role("button", name="Give a name").click()
        theirs.get_by_role("textbox", name="Your name").fill("<i>Ben")
        theirs.keyboard.press("Enter")
        expect(theirs.locator("#sheet")).to_be_hidden()
        ben.click("#timing .wait")
        expect(mine.locator("#timing")).to_contain_text("<i>Ben said “Wait!”")
        ann.make("knock")
        expect(mine.locator("#prompt")).to_contain_text("Your move will be made when play goes on")
        ben.make("trap")
        expect(mine.locator("#toast")).to_contain_text("<i>Ben")
        expect(mine.locator("#log")).to_contain_text("<i>Ben")

        mine.keyboard.press("h")
        expect(mine.locator("#toast.hint")).to_contain_text("Hint: ")
        ann.make("draw")
        expect(mine.locator("#timing")).to_contain_text("<i>Ben may respond")
        expect(theirs.locator("#prompt")).to_contain_text("You have no response")
        assert not ben.illegible()
        theirs.keyboard.press("g")
        expect(mine.locator(".near .card")).to_have_count(4)


def test_a_hint_stays_and_a_tap_meant_for_the_clocks_button_makes_no_move(browser):
    laptop, clock, match = Player(browser, LAPTOP), Clock(), ambush([1, 2], [5, 6])
    with served(match, countdown=5, clock=clock) as links:
        laptop.page.clock.install(time=0)
        page = laptop.open(links["P2"])
        page.clock.pause_at(3600)
        ticket = page.request.get(f"{links['P1']}/state").json()["ticket"]
        page.request.post(f"{links['P1']}/move", data={"ticket": ticket, "move": "draw"})
        expect(page.locator("#timing .seconds")).to_have_text("5")
        spot = laptop.spot("#timing .go")
        clock.time += 5
        page.request.post(f"{links['P1']}/passing", data={"on": False})
        laptop.offered("knock")
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).dataset.move", spot)
        length = len(match.history)
        laptop.tap(spot)
        expect(page.locator("#toast")).to_contain_text("only just appeared")
        assert len(match.history) == length

        page.keyboard.press("H")
        expect(page.locator("#toast")).to_contain_text("Hint: ")
        page.clock.run_for(30_000)
        expect(page.locator("#toast")).to_be_visible()
    laptop.leave()


@pytest.mark.slow
def test_the_end_of_a_round_stays_up_with_the_score_of_each_of_four_seats(players):
    phone, clock, match = players[1], Clock(), dealt("draft", ["human"] * 4)
    while not stops_in(match.now.after(0)):
        match.play(match.now.player, 0)
    with served(match, pace=1, clock=clock) as links:
        page = phone.open(links[f"P{match.now.player + 1}"])
        if is_foregone(match.history, match.people):
            clock.time += 1
            page.reload()
        else:
            phone.make(match.now.moves[0].text)
        expect(page.locator(".said span")).to_have_count(4)
        expect(page.locator("#prompt")).to_contain_text("Tide 1 is scored")
        assert not phone.illegible()
        phone.click("#timing .go")
        expect(page.locator(".near .hand .card.lit")).not_to_have_count(0)


def test_the_host_replaces_a_player_who_has_gone_and_is_asked_before_a_restart(players, tmp_path):
    (ann, ben), clock, rules = players, Clock(), tmp_path / "ambush.yaml"
    rules.write_text(AMBUSH.read_text())
    match = dealt()
    with served(match, watcher=Watcher(str(rules), {}), clock=clock) as links:
        mine, theirs = ann.open(links["P1"]), ben.open(links["P2"])
        rules.write_text(AMBUSH.read_text().replace("deal 3 from", "deal 5 from"))
        mine.get_by_text("Restart on the new rules").click()
        mine.get_by_text("Keep playing").click()
        mine.get_by_text("Restart on the new rules").click()
        expect(theirs.locator(".near .card")).to_have_count(3)
        mine.get_by_role("button", name="Start a new game").click()
        expect(theirs.locator(".notice.news")).to_contain_text("P1 has started a new game")
        expect(theirs.locator(".near .card")).to_have_count(5)

        theirs.goto("about:blank")
        clock.time += GONE_SECONDS
        mine.reload()
        mine.get_by_text("Let a bot play for P2").click()
        expect(mine.locator(".notice.news")).to_contain_text("A bot now plays for P2.")
