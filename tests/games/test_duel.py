from harness import bundled_game, play


def test_a_fizzle_that_is_held_back_leaves_no_trace():
    def position(card):
        given = {"phase": "main", "P1.mana": 1, "P1.hand": ["Stoat"], "P2.mana": 2, "P2.hand": [card]}
        return bundled_game("duel").position(given)

    held, lacking = play(position("Fizzle"), "beast Stoat", "pass"), play(position("Bear"), "beast Stoat")
    assert held.view(0) == lacking.view(0)


def test_a_duel_in_which_nobody_does_anything_still_ends():
    state = bundled_game("duel").start(0)
    while not state.is_over and state.value("turns") < 100:
        state.apply("end")
    assert state.winners == [0]
