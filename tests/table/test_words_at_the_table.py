"""The players' sentences reach a page: in answer to clicks and moves, and with the state."""

from harness import bundled_game
from rulesrun.engine.state import snapshot_of
from rulesrun.table.shared.match import Match
from table.tables import in_loop, opened

SPITE = {"phase": "play", "P1.hand": ["7", "9"], "P1.stack": ["5", "2"], "P2.stack": ["6"], "P2.hand": ["8"]}


def seated(name, given):
    return opened(Match([snapshot_of(bundled_game(name).position(given))], ["human"] * 2, seed=1))


def spoken(parts):
    return "".join(part if isinstance(part, str) else part["text"] for part in parts)


async def answer(seat, *clicks):
    return (await seat.about_turn("why", clicks=list(clicks))).json()


@in_loop
async def test_a_refusal_is_a_sentence_with_its_code_apart_and_the_apis_message_beside_it():
    async with seated("spite", SPITE) as (_, (first, second, _)):
        reply = await answer(first, "card 7@P1.hand:1", "zone build[1]")
        assert spoken(reply["sentence"]) == "That pile needs a 1 next."
        assert reply["rule"]["code"] == "fits(card, pile)" and reply["why"].startswith("P1 cannot 'build")
        assert (await first.move("build 7 build[1]")).json()["sentence"] == reply["sentence"]
        assert spoken((await answer(second, "card 8@P2.hand:1"))["sentence"]) == "It is P1's turn."


@in_loop
async def test_what_is_owed_is_the_prompt_and_the_answer():
    async with seated("spite", SPITE | {"P1.hand": ["1", "9"]}) as (_, (first, *_)):
        nine = (await first.look())["zones"]["P1.hand"][1]["key"]
        assert spoken(first.state["decision"]["about"]) == "You must play your 1 first."
        assert spoken((await answer(first, f"card {nine}"))["sentence"]) == "You must play your 1 first."


@in_loop
async def test_a_frozen_card_and_a_low_stack_get_their_own_reasons():
    async with seated("spite", SPITE | {"build[1]": ["1"], "frozen": True}) as (_, (first, *_)):
        assert spoken((await answer(first, "card 2@P1.stack:2"))["sentence"]).startswith("Freeze has locked")
    given = {
        "phase": "shedding",
        "pile": ["6"],
        "P1.stack[1]": ["5"],
        "P1.stack[2]": ["9"],
        "P2.stack[1]": ["3"],
    }
    async with seated("palace", given) as (_, (first, *_)):
        reply = await answer(first, "card 5@P1.stack[1]:1")
        assert spoken(reply["sentence"]) == "5 is lower than the 6 on the pile."


@in_loop
async def test_a_failed_gamble_is_told_to_both_players():
    given = {"phase": "drawing", "pile": ["9"], "draw": ["K", "4"], "P1.hand": ["3"], "P1.stack[1]": ["5"]}
    async with seated("palace", given) as (_, (first, second, _)):
        await first.move("chance")
        asked = await first.until(lambda state: state["asking"] == "choice")
        assert spoken(asked["decision"]["ask"]).startswith("Your gamble failed: 4 was too low")
        log = [spoken(each["sentence"]) for each in (await second.look())["events"]]
        assert "P1's gamble fails, as 4 is lower than 9." in log
