from harness import bundled_game, names


def test_a_pick_is_secret_until_all_have_chosen():
    first = bundled_game("draft", 3).start(0)
    second = first.copy()
    first.apply(first.moves()[0])
    second.apply(second.moves()[-1])
    assert [first.view(seat) for seat in (1, 2, None)] == [second.view(seat) for seat in (1, 2, None)]


def test_a_hand_is_followed_round_the_table():
    state = bundled_game("draft", 3).start(0)
    for known in (["P1"], ["P1", "P2"], ["P1", "P2", "P3"]):
        view = state.view(0)
        assert [seat for seat in ("P1", "P2", "P3") if "?" not in names(view.zones[f"{seat}.hand"])] == known
        for _ in range(3):
            state.apply(state.moves()[0])
