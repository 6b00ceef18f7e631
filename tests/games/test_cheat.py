from harness import bundled_game, names, play

HANDS = {"phase": "claiming", "P1.hand": ["2C", "5H", "9D"], "P2.hand": ["3C", "KD"], "P3.hand": ["4C"]}


def lay(card):
    return play(bundled_game("cheat").position(HANDS), "lay", f"choose {card}", "choose none")


def test_a_lie_looks_just_like_the_truth():
    truth, lie = lay("2C"), lay("9D")
    assert truth.view(0) != lie.view(0)
    assert [truth.view(seat) for seat in (1, 2, None)] == [lie.view(seat) for seat in (1, 2, None)]


def test_a_doubt_shows_only_the_last_cards_and_each_player_follows_their_own():
    state = play(lay("9D"), "pass", "pass", "lay", "choose KD", "choose none", "doubt")
    assert names(state.view(0).zones["P2.hand"]) == ["9D", "KD", "?"]
    assert names(state.view(2).zones["P2.hand"]) == ["KD", "?", "?"]
