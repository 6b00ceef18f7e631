"""Where the page is told that a move's cards go, and what it is told of each zone."""

import pytest

from rulesrun.engine.game import compiled_of
from rulesrun.table.shared.hidden_offers import Shown
from rulesrun.table.web.habits import Habits
from rulesrun.table.web.layout import layout_of
from rulesrun.table.web.scene import scene_of
from table.tables import ambush, dealt, game, play


def routes(match, seat=0):
    moves = scene_of(Shown(match.now, match.history), seat)["moves"]
    return {
        move["text"]: {key: move[key] for key in ("from", "to", "gamble") if key in move} for move in moves
    }


def test_a_card_goes_to_its_pile_and_a_draw_comes_from_the_deck():
    assert routes(ambush([9], ["Veto"], pile=[6])) == {
        "play 9": {"to": ["pile"]},
        "draw": {"from": "deck", "to": ["P1.hand"]},
        "knock": {},
        "pass": {},
    }


def test_a_sealed_choice_has_its_place_before_the_others_choose():
    assert {tuple(route["to"]) for route in routes(dealt("palace"), 1).values()} == {("P2.stack[1]",)}


def test_an_unseen_card_is_a_gamble_that_may_go_to_any_place_that_the_rules_name():
    launches = [route for text, route in routes(dealt("fireworks")).items() if text.startswith("launch")]
    assert launches == [{"to": ["sky", "duds"], "gamble": True}] * 5


def test_a_move_that_fills_a_picked_place_says_where_the_card_comes_from():
    match = dealt("golf")
    for _ in range(4):
        play(match, f"P{match.now.player + 1} {match.now.moves[0].text}")
    assert routes(match)["take layout[1,1]"] == {"from": "discards"}


def test_a_zone_names_the_actions_that_fill_it_without_picking_it():
    zones = layout_of(compiled_of(game("klondike")))["zones"]
    assert {zone["name"]: zone["receives"] for zone in zones if zone["receives"]} == {"foundation": ["found"]}


@pytest.mark.parametrize(("name", "truths"), [("holdem", ["folded"]), ("palace", []), ("courier", [])])
def test_only_a_truth_that_takes_a_player_out_of_the_deal_benches_them(name, truths):
    assert [each.name for each in Habits.of(compiled_of(game(name)).rules).benching] == truths
