from harness import bundled_game, names, play


def position(first, second, third, deck=("Sentry", "Sentry", "Innkeeper")):
    given = {"phase": "playing", "deck": list(deck), "P1.hand": first, "P2.hand": second, "P3.hand": third}
    return bundled_game("courier", 3).position(given)


def seen(state, hand):
    return [names(state.view(seat).zones[hand]) for seat in range(3)]


def test_a_spy_follows_a_card_through_a_turn_and_a_trade():
    state = position(
        ["Spy", "Envoy"], ["Treaty"], ["Smuggler"], deck=["Spy", "Sentry", "Sentry", "Innkeeper"]
    )
    play(state, "play Spy", "choose P2", "play Innkeeper")
    assert seen(state, "P2.hand") == [["Treaty"], ["Treaty"], ["?"]]

    state = position(["Spy", "Envoy"], ["Treaty"], ["Sentry"], deck=["Spy", "Sentry", "Sentry", "Smuggler"])
    play(state, "play Spy", "choose P2", "play Smuggler", "choose P3")
    assert names(state.view(0).zones["P3.hand"]) == ["Treaty", "?"]


def test_a_spy_cannot_tell_which_of_two_alike_was_played():
    def spied(drawn):
        state = position(["Spy", "Envoy"], ["Innkeeper"], ["Sentry"], deck=["Sentry", "Sentry", drawn])
        return play(state, "play Spy", "choose P2", "play Innkeeper").view(0)

    assert spied("Innkeeper") == spied("Treaty")


def test_a_duel_shows_the_winners_card_to_the_loser_and_only_a_bound_to_the_rest():
    state = play(position(["Duellist", "Envoy"], ["Inspector"], ["Sentry"]), "play Duellist", "choose P2")
    assert seen(state, "P1.hand") == [["Envoy"], ["Envoy"], ["?"]]
    assert state.view(2).zones["P1.hand"][0].could_be == ("Smuggler", "Envoy", "Treaty")


def test_a_wrong_guess_rules_the_card_out():
    state = position(["Sentry", "Spy"], ["Duellist"], ["Envoy"])
    play(state, "play Sentry", "choose P3", "choose Treaty")
    held = {state.sample(0, seed).zone("P3.hand")[0].name for seed in range(60)}
    assert "Treaty" not in held and len(held) > 3
