"""Waits, held pictures, names and restarts, in Chromium."""

import pytest

from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.table.shared.foregone import is_foregone
from rulesrun.table.shared.hidden_offers import is_offer, open_decisions, passing
from rulesrun.table.shared.reload import Watcher
from rulesrun.table.web.presence import GONE_SECONDS
from table.browsing import expect, wait_until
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
                last_said = [each for each in state["events"] if each["kind"] == "say"][-1:]
                if shown >= 4 and "from the pot" in str(last_said):
                    showdowns += 1
                    expect(page.locator(".said")).to_contain_text("from the pot")
                    assert len(state["zones"]["board"]) == 5
                page.request.post(f"{links['P1']}/go", data={"ticket": state["ticket"]})
            elif state["moves"]:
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
