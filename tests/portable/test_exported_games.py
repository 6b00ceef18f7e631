"""Exported games are played to the end in Chromium, and what they hand back is read natively."""

import json
import re

import pytest

from look.studio import png
from portable.exported import Playtester
from portable.sites import hosted
from rulesrun.cli import main
from rulesrun.engine.saved import replay
from table.browsing import LAPTOP, PHONE, chromium, expect

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("export")]

COMMENT = "<b>Too</b> easy & quick"


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


def exported(folder, game, *flags):
    path = (folder / game).with_suffix(".html")
    assert main(["export", game, "--output", str(path), "--pace", "0", "--seed", "4", *flags]) == 0
    return path


def offline(browser, device, path):
    player = Playtester(browser, device)
    player.page.context.set_offline(True)
    player.page.goto(path.as_uri())
    return player


def check_quiet(player, *allowed):
    assert not player.errors
    assert all(url.startswith(("data:", "blob:", *allowed)) for url in player.requests)
    player.page.context.close()


def replayed(path):
    """The one game in the file, and its last position. Replaying checks each move and each shuffle."""
    [saved] = json.loads(path.read_text())["games"]
    return saved, list(replay(saved, str(path)))[-1]


def reviewed(path, capsys):
    capsys.readouterr()
    assert main(["review", str(path)]) == 0
    return capsys.readouterr().out


def test_spite_against_the_learned_bot_from_a_file(browser, tmp_path, capsys):
    path = exported(tmp_path, "spite", "--set", "stack_size=2", "--bots", "learned")
    player = offline(browser, LAPTOP, path)
    page = player.page
    page.get_by_label("The name of P1").fill("<i>Ann")
    player.sit("Deal")
    made = player.play(3)
    page.click("#comment")
    page.get_by_label("Your comment").fill(COMMENT)
    player.press("Save")
    expect(page.locator("#toast")).to_contain_text("kept")

    page.reload()
    player.sit("Carry on with the last game")
    made += player.play()
    page.click("#rate-4")
    expect(page.locator(".rating")).to_contain_text("Your rating")
    games, shown = player.handed_in(tmp_path, "Save for the designer"), player.state()

    saved, end = replayed(games)
    assert end.is_over and saved["seats"] == ["human", "learned"] and "links" not in saved
    own = [step.move for step in end.steps if step.player == 0]
    assert [move for move in own if move != "pass"] == [move for move in made if move != "pass"]
    assert shown["winners"] == list(end.outcome.winners)
    review = reviewed(games, capsys)
    assert COMMENT in review and "<i>Ann" in review
    check_quiet(player, path.as_uri())


def test_a_game_with_a_card_table_and_art_passed_round_a_phone(browser, tmp_path, capsys):
    game = tmp_path / "ships.yaml"
    assert main(["new", str(game), "--from", "corsairs"]) == 0
    (tmp_path / "own-back.png").write_bytes(png())
    game.write_text(re.sub(r"(?m)^look:\n(?: .*\n)*", "", game.read_text()) + "look: {back: own-back.png}\n")
    path = exported(tmp_path, str(game), "--set", "max_rounds=3", "--bots", "greedy")
    player = offline(browser, PHONE, path)
    page = player.page
    player.press("Notices")
    expect(page.locator("#sheet")).to_contain_text("Mozilla Public License")
    page.click("#sheet-close")
    player.press("Read the rules")
    expect(page.frame_locator("iframe").locator("h1")).to_contain_text("Corsairs")
    page.click("#sheet-close")
    page.get_by_label("Who plays P2").select_option("Person")
    player.sit("Deal")
    made = player.play(2)
    pictures = (
        "[...document.querySelectorAll('#felt *')].map((node) => getComputedStyle(node).backgroundImage)"
    )
    assert any(each.startswith('url("data:image/') for each in page.evaluate(pictures))
    assert not player.illegible()
    made += player.play()
    games = player.handed_in(tmp_path, "Save for the designer")

    _, end = replayed(games)
    assert end.is_over and {step.player for step in end.steps[1:]} == {0, 1}
    moves = iter(step.move for step in end.steps)
    assert all(move in moves for move in made)  # in order, among the answers that were not asked for
    assert "Corsairs" in reviewed(games, capsys)
    check_quiet(player, path.as_uri())


def test_from_a_static_host_and_cut_short(browser, tmp_path):
    whole = exported(tmp_path, "kuhn", "--bots", "random").read_bytes()
    (tmp_path / "cut.html").write_bytes(whole[: len(whole) // 2])
    player = Playtester(browser, LAPTOP)
    with hosted(tmp_path) as address:
        player.page.goto(f"{address}/cut.html")
        expect(player.page.locator("#lobby-news")).to_contain_text("cut short")
        player.page.goto(f"{address}/kuhn.html")
        player.sit("Deal")
        assert player.play() and player.state()["over"]
    check_quiet(player, f"{address}/cut.html", f"{address}/kuhn.html")
