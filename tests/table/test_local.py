"""A table on one device. Whoever holds it is shown their own seat, and between players nobody's."""

import asyncio
from contextlib import contextmanager

import pytest

from look.studio import png
from rulesrun.table.web.local import LocalTable
from table.tables import AMBUSH, PATIENCE, ambush, dealt, in_loop


class Page:
    def __init__(self, table):
        self.table, self.state = table, {"version": ""}

    async def look(self):
        status, state = await self.table.answer(f"state?after={self.state['version']}&now", None)
        self.state = state if status == 200 else self.state
        return self.state

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not holds(self.state if "seat" in self.state else await self.look()):
                self.state = (await self.table.answer(f"state?after={self.state['version']}", None))[
                    1
                ] or self.state
        return self.state

    async def post(self, what, **message):
        status, _ = await self.table.answer(what, message)
        await self.look()
        return status

    async def move(self, text):
        return await self.post("move", ticket=(await self.look())["ticket"], move=text)

    def hand(self, seat):
        return [card["name"] for card in self.state["zones"][f"P{seat}.hand"]]


@contextmanager
def at(match):
    table = LocalTable(match, pace=0)
    try:
        yield Page(table)
    finally:
        table.close()


@in_loop
async def test_someone_alone_has_their_seat_and_the_bot_answers():
    match = ambush([1, 5], [2, 3], seats=["human", "greedy"])
    with at(match) as page:
        assert (await page.look())["device"] is None and page.hand(1) == ["1", "5"]
        assert await page.move("play 1") == 200
        await page.until(lambda state: state["moves"] and len(match.history) > 2)
    assert [step.player for step in match.now.steps[1:]] == [0, 1]


@in_loop
async def test_no_hand_is_shown_until_its_player_takes_the_device():
    with at(ambush([1, 5], [2, 3])) as page:
        assert (await page.look())["device"] == {"people": [0, 1], "next": 0}
        assert page.hand(1) == page.hand(2) == ["?", "?"]
        assert await page.move("play 1") == 403

        await page.post("device", take=0)
        ticket = page.state["ticket"]
        assert await page.move("play 1") == 200
        assert (page.state["device"]["next"], page.hand(1), page.hand(2)) == (1, ["5"], ["?", "?"])

        await page.post("device", to=1)
        assert (page.state["seat"], page.hand(1), page.hand(2)) == (None, ["?"], ["?", "?"])

        await page.post("device", take=1)
        assert (page.state["device"]["next"], page.hand(1), page.hand(2)) == (None, ["?"], ["2", "3"])
        for late in (ticket, ticket + 1):
            assert await page.post("move", ticket=late, move="pass") == 409


@in_loop
async def test_the_device_goes_round_the_same_way_whoever_could_interrupt_or_respond():
    async def shown(second_hand):
        with at(ambush([1, 5], second_hand)) as page:
            await page.post("device", take=0)
            states = [page.state]
            await page.move("draw")
            states.append(page.state)
            await page.post("device", take=1)
            await page.post("go", ticket=page.state["ticket"])
            await page.until(lambda state: state["moves"] and not state["clock"])
            assert len(page.hand(1)) == 3
            return [(state["device"], state["clock"], state["zones"]) for state in states]

    plain = await shown([2, 3])
    assert [device["next"] for device, _, _ in plain] == [None, 1]
    assert await shown(["Trap", "Veto"]) == plain


@in_loop
async def test_anyone_may_take_the_device_to_interrupt():
    match = ambush([1, 5], ["Trap", 3])
    with at(match) as page:
        await page.post("device", take=1)
        assert await page.move("trap") == 200
        assert len(page.hand(1)) == 3 and page.state["device"]["next"] == 0


@in_loop
async def test_with_nothing_to_hide_the_device_changes_hands_by_itself():
    with at(dealt("pig")) as page:
        first = (await page.look())["seat"]
        for _ in range(20):
            await page.move(page.state["moves"][-1]["text"])
            if page.state["seat"] != first:
                break
        assert {first, page.state["seat"]} == {0, 1}


@pytest.mark.parametrize("message", [{}, {"take": 2}, {"to": "P1"}, [], {"take": None}])
@in_loop
async def test_the_device_goes_only_to_a_person(message):
    with at(ambush([1], [2], [3], seats=["human", "human", "random"])) as page:
        assert (await page.table.answer("device", message))[0] == 400


@in_loop
async def test_a_new_game_hides_the_cards_again():
    with at(ambush([1], [2, 3])) as page:
        await page.post("device", take=0)
        await page.move("play 1")
        await page.post("device", take=1)
        assert page.state["over"] and await page.post("restart", deal=page.state["deal"]) == 200
        assert page.state["seat"] is None and not page.state["over"]


@in_loop
async def test_it_has_the_rulebook_and_the_pictures(tmp_path):
    (tmp_path / "back.png").write_bytes(png())
    (path := tmp_path / "game.yaml").write_text(AMBUSH.read_text() + "look: {back: back.png}\n")
    with at(dealt(path)) as page:
        [name, *_] = (await page.table.answer("layout", None))[1]["look"]["pictures"]
        assert (await page.table.answer(f"art?name={name}", None))[1]["address"].startswith("data:image/")
        assert "Ambush" in (await page.table.answer("rules", None))[1]["html"]
