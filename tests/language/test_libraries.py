"""Where the cards of a library start, and which file an error is put in."""

import pytest

from rulesrun.language import check_leniently
from rulesrun.reader import read_files

HAND = "hand: {per: player, seen_by: owner}"
TABLE = "table: {seen_by: everyone}"
CARDS = "cards: [{name: Ace}]\n"
DECK = "zones: {deck: {seen_by: nobody}}\n"


def checked(library, zones, more=""):
    game = f"format: 1\nplayers: 2\nuse: lib.yaml\nzones: {{{zones}}}\nphases: {{over: {{}}}}\n{more}"
    files = {"game.yaml": game.encode(), "lib.yaml": f"format: 1\n{library}".encode()}
    return check_leniently(read_files(files, "game.yaml"))


@pytest.mark.parametrize(
    ("library", "zones", "starts"),
    [
        (CARDS + DECK, HAND, ["deck", "hand"]),
        (CARDS + DECK, TABLE, ["deck", "table"]),
        (CARDS, f"{TABLE}, {HAND}", ["table", "table"]),
        (CARDS, HAND, ["hand", "hand"]),
    ],
)
def test_a_card_starts_in_the_first_zone_of_its_own_file(library, zones, starts):
    ruleset, errors = checked(library, zones, "cards: [{name: Joker}]")
    assert not errors
    assert [batch.zone.name for batch in ruleset.rules.batches] == starts


def test_one_librarys_cards_are_not_dealt_to_every_hand_past_anothers_deck():
    [error] = checked("use: standard_deck\n" + DECK, HAND)[1]
    assert (error.path, error.span.text) == ("game.yaml", "hand")
    assert "every 'hand' or in 'deck'" in error.message


def test_a_wrong_type_in_a_define_that_a_library_calls_is_the_defines_fault():
    [error] = checked("goal: worth(1)", TABLE, "define:\n  worth(n): n + true")[1]
    assert (error.path, error.span.text) == ("game.yaml", "true")
