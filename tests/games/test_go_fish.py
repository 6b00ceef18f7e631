from harness import bundled_game, names, play, random_play


def ranks(cards):
    return [card.rank for card in cards]


def test_samples_honour_what_an_ask_has_proved():
    state = bundled_game("go_fish").start(0)
    wanted = next(
        move for move in state.moves() if move.args["wanted"] not in ranks(state.zone("P2.hand"))
    ).args["wanted"]
    state.apply(f"ask P2 {wanted}")
    for seed in range(30):
        assert wanted in ranks(state.sample(1, seed).zone("P1.hand"))
        assert wanted not in ranks(state.sample(0, seed).zone("P2.hand"))


def test_asking_again_does_not_give_away_a_second_card():
    def seen_by_the_other(drawn):
        given = {"phase": "asking", "P1.hand": ["7H", "9C"], "P2.hand": ["2C"]}
        state = bundled_game("go_fish").position(given | {"pond": ["QS", "QH", drawn, "KS", "KH"]})
        return play(state, "ask P2 7", "ask P1 2", "ask P2 9", "ask P1 2", "ask P2 7").view(1)

    assert seen_by_the_other("7C") == seen_by_the_other("3C")


def test_a_book_is_laid_at_once_and_all_thirteen_are_made():
    for state in random_play(bundled_game("go_fish", 4), 0):
        for seat in range(1, 5):
            held = ranks(state.zone(f"P{seat}.hand"))
            assert all(held.count(rank) < 4 for rank in held)
    assert sum(state.payoffs) == 13
    assert names(state.zone("pond")) == []
