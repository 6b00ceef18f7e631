"""Making moves with a finger, a mouse or the keys, and never by accident."""

import re

import pytest

from rulesrun.engine.bots import Bot, parse_bot
from rulesrun.engine.state import snapshot_of
from rulesrun.table.shared.foregone import is_foregone
from rulesrun.table.shared.match import Match
from table.browsing import (
    PHONE,
    SIDEWAYS,
    Player,
    expect,
    pile,
    play_by_clicking,
    thing,
    wait_until,
)
from table.tables import ambush, dealt, game, play, served

MOVE_TO = "(node, {x, y}) => Object.assign(node.style, {left: `${x}px`, top: `${y}px`})"
KLONDIKE = {"phase": "playing", "waste": ["AS"]}


def staged(name, position, seats=1):
    return Match([snapshot_of(game(name, seats).position(position))], ["human"] * seats, seed=1)


def face(name):
    return f'#felt [data-face="{name}"]'


def made(player, match):
    """The moves of the match, once there is one."""
    wait_until(player.page, lambda: len(match.history) > 1)
    return [now.steps[-1].move for now in match.history[1:]]


def seed_of(name, seats, is_wanted, most):
    """The first deal that people finish as wanted in `play_by_clicking`, within so many moves."""
    for seed in range(500):
        match, bot = dealt(name, seats, seed), Bot(parse_bot("greedy"), 1)
        while not (now := match.now).is_over and len(match.history) <= most:
            match.play(now.player, 0 if is_foregone(match.history, match.people) else bot.pick(now))
        if now.is_over and is_wanted(match):
            return seed
    raise AssertionError("no deal is as wanted")


@pytest.mark.parametrize("device", [0, 1], ids=["mouse", "finger"])
def test_a_card_is_dragged_to_where_it_goes_and_a_wrong_one_is_refused(players, device):
    player, match = players[device], ambush([1, 9, 7], [5], pile=[6])
    with served(match) as links:
        page = player.open(links["P1"])
        player.drag(face(1), pile("pile"))
        expect(page.locator("#toast.bad")).to_contain_text("value")
        player.drag(face(7), "header h1")
        expect(page.locator(".chosen, .ghost")).to_have_count(0)
        player.drag(face(9), pile("pile"))
        assert made(player, match) == ["play 9"]


def test_a_tap_on_any_empty_foundation_takes_an_ace(players):
    phone, match = players[1], staged("klondike", KLONDIKE)
    with served(match) as links:
        page = phone.open(links["P1"])
        phone.click(face("AS"))
        expect(page.locator(".landing")).to_have_attribute("data-zone", "foundation[1]")
        phone.click(pile("foundation[3]"))
        assert made(phone, match) == ["found AS"]


def test_the_empty_stock_redeals_and_the_waste_does_not(players):
    laptop, match = players[0], dealt("klondike", ["human"])
    play(match, *["P1 draw"] * 24)
    with served(match) as links:
        page = laptop.open(links["P1"])
        expect(page.locator(f"{pile('waste')}.lit")).to_have_count(0)
        laptop.click(pile("stock"))
        wait_until(page, lambda: match.now.steps[-1].move == "redeal")


def test_a_card_is_carried_to_a_place_that_the_rules_ask_for_first(players):
    laptop, match = players[0], dealt("parkland")
    with served(match) as links:
        laptop.open(links["P1"])
        move = laptop.offered(match.now.moves[-1].text)
        site, plot = (pick["clicks"][0] for pick in move["picks"])
        laptop.drag(thing(plot), thing(site))
        assert made(laptop, match) == [move["text"]]


def test_a_second_tap_does_not_land_on_a_new_button(browser):
    phone, match = Player(browser, PHONE), dealt("builder")
    with served(match) as links:
        phone.page.clock.install(time=0)
        page = phone.open(links["P1"])
        page.clock.pause_at(3600)
        spot = phone.spot('[data-move="market"]')
        phone.tap(spot)
        expect(page.locator('[data-move="done"]')).to_be_visible()
        phone.tap(spot := phone.spot('[data-move="done"]'))
        expect(page.locator("#toast")).to_contain_text("only just appeared")
        assert made(phone, match) == ["market"]
        page.clock.run_for(1000)
        phone.tap(spot)
        wait_until(page, lambda: match.now.steps[-1].move == "done")
    phone.leave()


@pytest.mark.parametrize("device", [0, 1], ids=["mouse", "finger"])
def test_a_gamble_waits_for_its_button(players, device):
    position = {"phase": "drawing", "active": "P1", "pile": ["K"], "P1.hand": [3, 4, 5], "P2.hand": [6, 7, 8]}
    player, match = players[device], staged("palace", position, seats=2)
    with served(match) as links:
        page = player.open(links["P1"])
        for chosen in (1, 0, 1):
            player.click(pile("draw"))
            expect(page.locator(".chosen")).to_have_count(chosen)
        expect(page.locator("#prompt")).to_contain_text("gamble")
        assert len(match.history) == 1
        player.click('[data-move="chance"]')
        assert made(player, match)[0] == "chance"


def test_to_read_a_card_is_no_mistake_and_a_tap_out_of_turn_says_whose_turn_it_is(players):
    phone, match = players[1], ambush([1, "Veto"], [5], spent=["Trap"], pile=[6])
    with served(match) as links:
        page = phone.open(links["P1"])
        for name, answer in (("Trap", "Trap is in"), ("Veto", "lower than 6")):
            phone.click(face(name))
            expect(page.locator("#peek")).to_contain_text(name)
            expect(page.locator("#toast")).to_contain_text(answer)
            expect(page.locator("#toast")).not_to_have_class("bad")
        phone.open(links["P2"])
        phone.click(face(5))
        expect(page.locator("#toast")).to_have_text("It is P1\N{RIGHT SINGLE QUOTATION MARK}s turn.")


def test_a_card_held_up_to_be_read_hides_no_next_step_and_a_tap_on_it_presses_nothing(players):
    phone, match = players[1], ambush([1, "Trap", "Veto"], [5], spent=["Trap"])
    with served(match) as links:
        page = phone.open(links["P1"])
        phone.click(f"{pile('spent')} .card")
        deck = page.locator(pile("deck")).bounding_box()
        expect(page.locator("#peek")).to_be_visible()
        page.locator("#peek").evaluate(MOVE_TO, deck)
        phone.tap((deck["x"] + deck["width"] / 2, deck["y"] + deck["height"] / 2))
        expect(page.locator("#peek")).to_be_hidden()
        phone.make("knock")
        assert made(phone, match) == ["knock"]
    with served(dealt("spite", ["human", "human", "greedy"], 2991)) as links:
        phone.open(links["P2"])
        phone.click(f"{face('Bury')}.lit")
        expect(page.locator(".card.chosen")).to_have_count(1)
        expect(page.locator("#peek")).to_be_hidden()


def test_a_partner_sees_what_has_been_told_and_the_sky_is_by_colour(players):
    match = dealt("fireworks")
    hint = next(move for move in match.now.moves if move.action == "hint_height")
    play(match, f"P1 {hint.text}")
    height = str(hint.args["told"])
    with served(match) as links:
        page = players[1].open(links["P1"])
        cards = page.locator(".opponent .slot").all()
        assert len(cards) == 5
        for slot in cards:
            expect(slot.locator(".told")).to_have_text(height)
            is_told = slot.locator(".card").get_attribute("data-face").endswith(height)
            expect(slot.locator(".denied")).to_have_count(0 if is_told else 1)
        players[1].open(links["P2"])
        expect(page.locator(f"{pile('sky')} .named small")).to_have_text(
            ["red", "gold", "green", "blue", "white"]
        )


def test_a_grid_is_drawn_in_rows_and_columns_and_dice_as_dice(players):
    phone = players[1]
    with served(dealt("ninefold")) as links:
        page = phone.open(links["P1"])
        boxes = [each.bounding_box() for each in page.locator('[data-zone^="board["]').all()]
        across, down = (sorted({round(box[way]) for box in boxes}) for way in "xy")
        assert [(round(box["x"]), round(box["y"])) for box in boxes] == [(x, y) for y in down for x in across]
        assert len(across) == len(down) == 3
    match = dealt("liars_dice")
    with served(match) as links:
        page = phone.open(links["P1"])
        rolled = page.request.get(f"{links['P1']}/state").json()["zones"]["P1.cup"]
        pips = [each.locator("i").count() for each in page.locator(".near .die").all()]
        assert sorted(pips) == sorted(int(die["name"][-1]) for die in rolled)
        expect(page.get_by_role("img", name="unseen die")).to_have_count(len(rolled))


def test_a_folded_seat_looks_out_of_play(players):
    match = dealt("holdem", ["human"] * 3)
    folder = match.now.player
    play(match, f"P{folder + 1} fold")
    with served(match) as links:
        page = players[0].open(links["P2"])
        expect(page.locator(".seat.out .avatar")).to_have_text([f"P{folder + 1}"])


def by_keys(player, text):
    """Steps to each thing with the arrow key, checking that whatever has the focus has a role and a name."""
    move, page, ticket = player.offered(text), player.page, player.ticket()
    wanted = [thing(click) for pick in move["picks"] for click in pick["clicks"]]
    for selector in [*wanted, f'[data-move="{text}"]']:
        if player.ticket() != ticket:
            return
        for _ in range(30):
            page.keyboard.press("ArrowRight")
            focused = page.locator(":focus")
            assert re.match(r"""- '?button "\w""", focused.aria_snapshot())
            if focused.evaluate("(node, selector) => node.matches(selector)", selector):
                break
        page.keyboard.press("Enter")


def test_a_game_by_keyboard_alone_is_told_to_a_screen_reader(players):
    laptop, match = players[0], ambush([3, 7, 9], [1, 1, 2], seats=["human", "greedy"])
    with served(match) as links:
        page = laptop.open(links["P1"])
        expect(page.get_by_role("group", name="Your hand: 3 cards")).to_be_visible()
        play_by_clicking(match, [laptop], make=by_keys)
        expect(page.locator("#prompt[aria-live]")).to_contain_text("win")
        expect(page.get_by_role("log")).to_contain_text("You play")
        expect(page.locator("#dock :focus")).to_have_count(1)


def by_placing(phone, text):
    """Taps the card and then where it goes, for every move that can be made so."""
    move = phone.offered(text)
    clicks = [click for pick in move["picks"] for click in pick["clicks"]]
    if move.get("to") and clicks and all(click.startswith("card ") for click in clicks):
        for selector in [*map(thing, clicks), pile(move["to"][0])]:
            phone.click(f"{selector}.lit")
    else:
        phone.make(text)
    assert not phone.illegible()


@pytest.mark.slow
def test_palace_on_a_phone_to_the_end(players):
    """The other player has no page: their moves are posted."""
    seats, phone = ["human"] * 2, players[1]
    match = dealt("palace", seats, seed_of("palace", seats, lambda match: match.now.winners == [0], 90))

    def make(player, text):
        if player is phone:
            return by_placing(phone, text)
        ticket = page.request.get(f"{links['P2']}/state").json()["ticket"]
        assert page.request.post(f"{links['P2']}/move", data={"ticket": ticket, "move": text}).ok

    with served(match) as links:
        page = phone.open(links["P1"])
        moves = play_by_clicking(match, [phone, None], make=make)
        assert {"place", "show", "play", "play_stack"} <= {
            move.action for now, move in moves if not now.player
        }
        expect(page.locator(".verdict")).to_have_text("You win!")


def by_dragging(phone, text):
    move = phone.offered(text)
    clicks = [pick["clicks"][0] for pick in move["picks"]]
    if clicks:
        phone.drag(thing(clicks[0]), thing(clicks[1]) if clicks[1:] else pile(move["to"][0]))
    else:
        phone.click(pile("stock"))
    assert not phone.page.locator("#felt.scrolls").count()


@pytest.mark.slow
def test_klondike_by_dragging_on_a_phone_held_sideways_to_the_end(browser):
    phone = Player(browser, SIDEWAYS)
    match = dealt("klondike", ["human"], seed_of("klondike", ["human"], lambda match: match.now.winners, 125))
    with served(match) as links:
        page = phone.open(links["P1"])
        assert not phone.illegible()
        play_by_clicking(match, [phone], make=by_dragging)
        expect(page.locator(".verdict")).to_have_text("You win!")
    phone.leave()
