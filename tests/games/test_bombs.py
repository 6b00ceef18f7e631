from itertools import islice

from harness import bundled_game, names, play, random_play


def position(**zones):
    given = {name.replace("_", "."): cards for name, cards in zones.items()}
    return bundled_game("bombs", 3).position({"phase": "playing"} | given)


def test_only_its_finder_knows_where_a_bomb_went():
    deck = ["Gear", "Bolt", "Rivet", "Bomb"]
    top, deep = (play(position(deck=deck), "draw", f"choose {depth}") for depth in (0, 2))
    assert names(deep.view(0).zones["deck"]) == ["?", "Bomb", "?", "?"]
    assert [top.view(seat) for seat in (1, 2, None)] == [deep.view(seat) for seat in (1, 2, None)]


def test_a_periscope_shows_three_cards_to_one_player_until_a_shuffle():
    state = play(position(deck=["Gear", "Bolt", "Bomb", "Rivet"], P1_hand=["Periscope", "Jumble"]), "peek")
    assert names(state.view(0).zones["deck"]) == ["?", "Bolt", "Bomb", "Rivet"]
    assert names(state.view(1).zones["deck"]) == ["?"] * 4
    assert names(play(state, "jumble").view(0).zones["deck"]) == ["?"] * 4


def test_a_veto_that_is_held_back_leaves_no_trace():
    held = play(position(P1_hand=["Duck"], P3_hand=["Veto"]), "duck", "pass")
    lacking = play(position(P1_hand=["Duck"], P3_hand=["Gear"]), "duck")
    assert [held.view(seat) for seat in (0, 1, None)] == [lacking.view(seat) for seat in (0, 1, None)]


def test_a_gift_is_known_only_to_the_two_players():
    state = play(position(P1_hand=["Beg"], P2_hand=["Gear", "Bolt"]), "beg P2", "choose Gear")
    assert [names(state.view(seat).zones["P1.hand"]) for seat in range(3)] == [["Gear"], ["Gear"], ["?"]]
    assert "Gear" not in " ".join(state.view(2).log)


def test_no_sample_puts_a_bomb_in_a_hand():
    for number, state in enumerate(islice(random_play(bundled_game("bombs", 3), 0), 0, None, 2)):
        sample = state.sample(number % 3, number)
        assert not any("Bomb" in names(sample.zone(f"P{seat}.hand")) for seat in (1, 2, 3))
