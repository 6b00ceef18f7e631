import rulesrun
from harness import bundled_game, names, play


def test_only_the_top_of_each_column_is_known_at_first():
    view = bundled_game("klondike").start(0).view(0)
    for size in range(1, 8):
        assert [name == "?" for name in names(view.zones[f"column[{size}]"])] == [True] * (size - 1) + [False]
    assert names(view.zones["stock"]) == ["?"] * 24


def test_the_stock_is_remembered_on_the_second_pass():
    state = bundled_game("klondike").start(0)
    stock = names(state.zone("stock"))
    play(state, *["draw"] * 24, "redeal")
    assert names(state.view(0).zones["stock"]) == stock


def test_a_bot_wins_some_deals_and_not_all():
    outcomes = rulesrun.playtest(bundled_game("klondike"), games=20, bots="greedy").to_dict()["outcomes"]
    assert outcomes["won"] > 0 and outcomes["lost"] > 0
    assert outcomes["won"] + outcomes["lost"] == 20
