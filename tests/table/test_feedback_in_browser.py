"""Commenting and rating, in Chromium."""

import pytest

from table.browsing import expect, wait_until
from table.tables import ambush, served

MARKUP = "<img src=x onerror=alert(1)> Undo? Hint?"


@pytest.mark.slow
def test_a_player_comments_while_play_goes_on_and_rates_the_game(players):
    match = ambush([1, 2], [9])
    laptop, phone = players
    with served(match) as links:
        first, second = laptop.open(links["P1"]), phone.open(links["P2"])
        phone.click("#comment")
        second.keyboard.type(MARKUP)
        laptop.make("play 1")
        expect(second.locator("#prompt")).to_contain_text("Your turn")
        assert not phone.illegible()
        second.get_by_role("button", name="Save").click()
        expect(second.locator("#toast")).to_have_text("Your comment is kept with the game.")

        first.keyboard.press("c")
        first.keyboard.type("half")
        first.keyboard.press("Escape")
        phone.make("play 9")
        first.locator("#rate-4").click()
        expect(first.locator(".rating")).to_contain_text("★★★★☆")
        expect(second.locator(".rating")).to_contain_text("☆☆☆☆☆")
        assert not phone.illegible()
        first.get_by_role("button", name="Say why").click()
        expect(first.get_by_label("Your comment")).to_have_value("half")
        first.keyboard.press("Control+Enter")
        wait_until(first, lambda: len(match.journal.comments) == 2)
        assert "onerror" not in first.content()
    comments = [(each.seat, each.text, each.moment.after) for each in match.journal.comments]
    assert comments == [(1, MARKUP, 0), (0, "half", 2)] and match.journal.ratings == {0: 4}
