from harness import bundled_game, names


def test_you_see_every_hand_but_your_own():
    state = bundled_game("fireworks").start(0)
    view = state.view(0)
    assert names(view.zones["P1.hand"]) == ["?"] * 5
    assert names(view.zones["P2.hand"]) == names(state.zone("P2.hand"))


def test_a_hint_tells_which_cards_have_the_colour_and_which_do_not_and_no_more():
    state = bundled_game("fireworks").start(1)
    hand = state.zone("P2.hand")
    told = hand[0].colour
    state.apply(f"hint_colour P2 {told}")
    samples = [state.sample(1, seed).zone("P2.hand") for seed in range(30)]
    for sample in samples:
        assert [card.colour == told for card in sample] == [card.colour == told for card in hand]
    assert len({sample[0].height for sample in samples}) > 1


def test_a_hint_stays_with_its_card_as_the_hand_closes_up():
    state = bundled_game("fireworks").start(1)
    told = state.zone("P2.hand")[4].height
    state.apply(f"hint_height P2 {told}")
    state.apply("discard ?@hand:1")
    hinted, drawn = state.view(1).zones["P2.hand"][3:]
    assert {name[-1] for name in hinted.could_be} == {str(told)}
    assert len({name[-1] for name in drawn.could_be}) == 5
