"""Playtests and the rest of the long work, and the tables."""

import asyncio
import threading

import pytest

import rulesrun
from rulesrun.engine.learning import policies
from rulesrun.report.pages import playtest_page
from studio.studios import BREAKING_LINE, FRAGILE
from table.tables import PATIENCE, in_loop

SOUND = FRAGILE.replace("card.value - 3", "card.value")
GAME = {"game": "game.yaml", "task": "one"}


@pytest.fixture(autouse=True)
def sound_game(root):
    (root / "game.yaml").write_text(SOUND)


def test_the_report_is_the_commands(ask, root, monkeypatch):
    monkeypatch.chdir(root)
    expected = playtest_page(rulesrun.playtest("game.yaml", 300).to_dict(), SOUND)
    assert ask("studies/playtest", **GAME, games=300)["html"] == expected


def test_the_random_bots_report_comes_before_the_learning(ask):
    told = []
    page = ask("studies/playtest", **GAME, skilled=True, tell=told.append)["html"]
    early = next(each["early"]["html"] for each in told if "early" in each)
    assert "Does it break?" in early
    assert ("How good are the bots?" in early, "How good are the bots?" in page) == (False, True)


def test_a_comparison_names_the_cards_number_that_was_changed(ask):
    page = ask("studies/compare", **GAME, games=20, changes={"c1.value": "2"})["html"]
    assert (page.count("game.yaml, c1.value=2"), page.count("c1.value")) == (1, 1)


def test_a_mistake_comes_with_its_place(ask, root):
    (root / "game.yaml").write_text(SOUND.replace("points +=", "pionts +="))
    for path in ("studies/playtest", "documents/rulebook", "documents/cards", "tables/deal"):
        status, body = ask.refusal(path, **GAME)
        assert (status, body["problems"][0]["file"], body["problems"][0]["line"]) == (
            422,
            "game.yaml",
            BREAKING_LINE,
        )


@pytest.mark.parametrize("bots", ["bot.py:Bot", "random, bot.py:Bot", "learned:../policy", " learned:policy"])
def test_no_bot_comes_from_a_file(ask, root, monkeypatch, bots):
    monkeypatch.chdir(root)
    (root / "bot.py").write_text("open('ran', 'w').close()")
    for path in ("studies/playtest", "studies/compare", "studies/watch"):
        assert ask.refusal(path, **GAME, bots=bots, number=1)[0] == 403
    assert ask.refusal("tables/deal", **GAME, against=bots)[0] == 400
    assert not (root / "ran").exists()


async def endless_playtest(ask):
    """It is under way, and has finished some games."""
    begun = threading.Event()
    playing = asyncio.ensure_future(
        ask.answer("studies/playtest", lambda told: told["done"] and begun.set(), **GAME, games=4_000_000_000)
    )
    assert await asyncio.to_thread(begun.wait, PATIENCE)
    return playing


async def players_have_gone():
    async with asyncio.timeout(PATIENCE):
        while any(thread.name.startswith("rulesrun") for thread in threading.enumerate()):
            await asyncio.sleep(0.01)


@in_loop
async def test_stopping_gives_a_report_of_what_had_finished(ask):
    playing = await endless_playtest(ask)
    await ask.granted("studies/stop", task="one")
    status, body = await playing
    assert status == 200
    assert "this covers the games that had finished" in body["html"]
    await players_have_gone()


@in_loop
async def test_work_that_has_yet_to_begin_is_not_waited_for(ask):
    with policies._training:  # as when another study is learning
        rating = asyncio.ensure_future(ask.answer("studies/balance", **GAME))
        await asyncio.sleep(0)
        await ask.granted("studies/stop", task="one")
        assert await rating == (499, {"error": "Stopped."})
    await players_have_gone()


@in_loop
async def test_work_that_nobody_waits_for_is_called_off(ask):
    (await endless_playtest(ask)).cancel()
    await players_have_gone()


@in_loop
async def test_a_findings_game_is_stepped_through_to_the_move_that_breaks(ask, root):
    (root / "game.yaml").write_text(FRAGILE)
    [found] = (await ask.granted("studies/playtest", **GAME, games=50))["games"].values()
    watched = await ask.granted("studies/watch", **GAME, **found)
    assert (watched["lastMove"], watched["problem"]["line"]) == ("play c3", BREAKING_LINE)

    whole = await ask.granted("studies/watch", **GAME, number=1, picks=[0])
    (root / "game.yaml").write_text(SOUND)
    mended = await ask.granted("studies/watch", **GAME, number=1, picks=[0])
    assert (len(mended["moves"]), mended["problem"]) == (6, None)
    assert mended["moves"][: len(whole["moves"]) + 1] == [*whole["moves"], "play c3"]

    replay = await ask.granted("tables/replay", **GAME, number=1, moves=mended["moves"])
    assert replay["moments"] == 7
    for moment in (4, 1):
        shown = await ask.granted("tables/show", table=replay["table"], moment=moment)
        assert shown["move"] == f"P{2 - moment % 2}: {mended['moves'][moment - 1]}"
        zones = (await ask.granted("tables/carry", table=replay["table"], path="state"))["body"]["zones"]
        assert [f"play {card['name']}" for card in zones["pile"]] == mended["moves"][:moment]
        assert len({card["name"] for cards in zones.values() for card in cards}) == 6
    ask.studio.close()


@in_loop
async def test_a_fault_at_the_table_is_told_in_full(ask, root):
    (root / "game.yaml").write_text(FRAGILE.replace("card.value - 3", "pile.size - 1"))
    table = await ask.granted("tables/deal", **GAME, against="random")
    state = {"moves": [], "version": ""}
    while not state["moves"]:
        state = (await ask.granted("tables/carry", **table, path=f"state?after={state['version']}"))["body"]
    move = {"ticket": state["ticket"], "move": state["moves"][0]["text"]}
    answer = await ask.granted("tables/carry", **table, path="move", message=move)
    assert answer["fault"].startswith(f"game.yaml:{BREAKING_LINE}:")
    await ask.granted("tables/leave", **table)
    assert (await ask.answer("tables/carry", **table, path="state"))[0] == 404
