from itertools import islice

from harness import bundled_game, names, play, random_play


def test_showing_a_fence_twice_does_not_give_away_a_second():
    given = {"phase": "working", "P1.hand": ["Foreman", "Crows"], "P2.hand": ["Fence", "Fence", "Plot"]}
    state = play(bundled_game("builder").position(given), "play Foreman", "choose Crows", "fence", "fence")
    assert names(state.view(0).zones["P2.hand"]) == ["Fence", "?", "?"]


def test_samples_keep_each_players_cards_in_their_own_deck():
    def holdings(state, seat):
        zones = ("deck", "hand", "table", "discard")
        return sorted(card.name for zone in zones for card in state.zone(f"P{seat}.{zone}"))

    for number, state in enumerate(islice(random_play(bundled_game("builder"), 0, 200), 0, None, 10)):
        sample = state.sample(0, number)
        assert [holdings(sample, seat) for seat in (1, 2)] == [holdings(state, seat) for seat in (1, 2)]
