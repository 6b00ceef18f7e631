"""What a seat knows, and the samples that are drawn from it."""

from collections import Counter
from itertools import permutations

from engine.small_table import small_game, small_state
from harness import all_zones, names, play

SAMPLES = 1200


def seen(state, seat, zone):
    return names(state.view(seat).zones[zone])


def sampled(state, seat, zone, count=SAMPLES):
    return Counter(tuple(names(state.sample(seat, seed).zone(zone))) for seed in range(count))


def is_even(counts):
    """Within four standard deviations of each outcome being as likely as any other."""
    expected = counts.total() / len(counts)
    return all(abs(count - expected) < 4 * expected**0.5 for count in counts.values())


def test_a_pile_picked_up_stays_known_until_a_card_leaves_the_hand_unseen():
    given = {"P1.hand": ["1C"], "pile": ["5C", "2C"]}
    state = play(small_state(given, do="move pile to hand\nchoose c from hand\nmove c to deck"), "go")
    assert seen(state, 1, "P1.hand") == ["2C", "5C", "?"]
    assert all({"2C", "5C"} <= set(hand) for hand in sampled(state, 1, "P1.hand", 50))
    views = [play(state.copy(), f"choose {card}").view(1) for card in ("1C", "2C", "5C")]
    assert names(views[0].zones["P1.hand"]) == ["?", "?"]
    assert views[0] == views[1] == views[2]
    assert seen(play(state, "choose 5C"), 0, "deck")[-1] == "5C"


def test_a_hand_passed_on_whole_can_be_followed():
    state = play(
        small_state({"P1.hand": ["1C"], "pile": ["5C"]}, do="move pile to hand\nmove hand to P2.hand"), "go"
    )
    assert [seen(state, seat, "P2.hand") for seat in range(3)] == [["1C", "5C"], ["1C", "5C"], ["5C", "?"]]


def test_a_card_shown_on_its_way_is_followed_and_the_rest_stay_known():
    do = "move pile to hand\nlet c = first(hand)\nreveal c\nmove c to P2.hand"
    state = play(small_state({"P1.hand": ["1C"], "pile": ["5C"]}, do=do), "go")
    assert (seen(state, 2, "P1.hand"), seen(state, 2, "P2.hand")) == (["5C"], ["1C"])


def test_nobody_can_tell_which_copy_was_played():
    parts = {"given": {"pile": ["3C"], "stock": ["3C"]}}
    draws = ["move pile to hand\nmove stock to hand", "let c = pile.top\nmove stock to hand\nmove c to hand"]
    states = [play(small_state(**parts, do=f"{draw}\nmove first(hand) to row[1]"), "go") for draw in draws]
    assert [seen(state, 1, "P1.hand") for state in states] == [["?"], ["?"]]
    assert all_zones(states[0].sample(1, 4)) == all_zones(states[1].sample(1, 4))


def test_a_peek_is_private_and_a_shuffle_ends_it():
    state = play(
        small_state({"deck": ["1C", "2C"]}, do="reveal deck.top to me\nchoose x from 1..2\nshuffle deck"),
        "go",
    )
    assert (seen(state, 0, "deck"), seen(state, 1, "deck")) == (["?", "2C"], ["?", "?"])
    assert "2C" not in " ".join(state.view(1).log + state.view(None).log)
    assert seen(play(state, "choose 1"), 0, "deck") == ["?", "?"]


def test_only_the_one_who_slips_a_card_knows_where_it_is():
    do = "reveal deck.top\nslip pile.top into deck"
    state = play(small_state({"deck": ["1C", "2C"], "pile": ["5D"]}, do=do), "go")
    ends = [play(state.copy(), f"choose {above}") for above in range(3)]
    assert [seen(end, 0, "deck") for end in ends] == [["?", "2C", "5D"], ["?", "5D", "2C"], ["5D", "?", "2C"]]
    assert ends[0].view(1) == ends[1].view(1) == ends[2].view(1)
    assert all_zones(ends[0].sample(1, 9)) == all_zones(ends[2].sample(1, 9))


def test_samples_are_uniform_and_keep_separate_decks_apart():
    given = {"pile": ["1C", "2C", "3C", "4C"]}
    state = play(small_state(given, do="move pile to stock\nshuffle stock\nshuffle deck"), "go")
    counts = sampled(state, 1, "stock")
    assert set(counts) == set(permutations(given["pile"]))
    assert is_even(counts)


def test_samples_honour_overlapping_clues_evenly():
    do = """
        move pile to stock
        shuffle stock
        tell c.rank == 5 for c in stock.top
        tell c.rank == 4 for c in stock.bottom
        tell c.rank == 3 for c in stock[2]
    """
    cards = ["1C", "3C", "4C", "5C"]
    state = play(small_state({"pile": cards}, seed=1, do=do), "go")
    true = names(state.zone("stock"))

    def answers(order):
        return order[3] == "5C", order[0] == "4C", order[1] == "3C"

    counts = sampled(state, 1, "stock")
    assert set(counts) == {order for order in permutations(cards) if answers(order) == answers(true)}
    assert len(counts) > 3 and is_even(counts)


def test_the_clues_of_a_hand_do_not_show_which_card_left_it():
    do = 'tell c.rank < 3 for c in hand\nmove stock to hand\nmove first(c for c in hand if c == "1C") to pile'
    told = play(small_state({"P1.hand": ["1C"], "stock": ["2C"]}, do=do), "go")
    drawn = play(small_state({"P1.hand": ["2C"], "stock": ["1C"]}, do=do), "go")
    assert told.view(1) == drawn.view(1)
    assert "5D" in told.view(1).zones["P1.hand"][0].could_be


def test_a_sealed_choice_is_hidden_and_redrawn():
    rules = """
          bid:
            together: players
            actions:
              offer_up: {choose: {x: 1..3}, do: points = x}
            next: main
        goal: points
    """
    state = play(small_state(do="goto bid", rules=rules), "go")
    low, high = play(state.copy(), "offer_up 1"), play(state.copy(), "offer_up 3")
    assert low.view(1) == high.view(1)

    def first_bids(state, seat):
        ends = [play(state.sample(seat, seed), "offer_up 1", "offer_up 1") for seed in range(30)]
        return [end.value("P1.points") for end in ends]

    assert first_bids(low, 1) == first_bids(high, 1)
    assert set(first_bids(low, 1)) == {1, 2, 3}
    assert set(first_bids(high, 0)) == {3}


def test_a_made_up_position_does_not_show_which_hidden_cards_are_where():
    states = [
        small_state({"P2.hand": [one], "stock": [other]}) for one, other in [("1C", "5D"), ("3C", "2D")]
    ]
    assert all_zones(states[0].sample(0, 1)) == all_zones(states[1].sample(0, 1))
    assert len(sampled(states[0], 0, "P2.hand", 200)) == 10


def test_nothing_is_lost_track_of_when_every_card_of_a_hand_goes():
    given = {"P1.hand": ["1C"], "pile": ["5C"], "row[1]": ["2D"]}
    state = play(small_state(given, do="move pile to hand\nmove row[1] + hand to P2.hand"), "go")
    assert seen(state, 2, "P2.hand") == ["2D", "5C", "?"]
    state = play(small_state({"pile": ["5C"]}, do="move pile to hand\nmove hand + row[1] to stock"), "go")
    assert seen(state, 2, "stock") == ["5C"]


def test_the_log_says_what_was_told_and_where_a_pick_lay():
    given = {"stock": ["1C", "3C", "3D"], "P2.field": ["2C"]}
    do = "tell c.rank == asked for c in stock\ntell c.suit == C for c in stock.top\nmove card to pile"
    state = small_state(given, action="choose: {asked: 3..4, card: stock, mark: P2.field}", do=do)
    assert play(state, "go 3 ?@stock:2 2C").view(2).log[:3] == [
        "P1: go 3 3C@stock:2 2C@P2.field",
        "told: 'c.rank == 3' is true of cards 2, 3 in stock",
        "told: 'c.suit == C' is false of card 3 in stock",
    ]


def test_a_set_that_is_picked_blind_is_any_set():
    game = small_game(do="choose pair from subsets(P2.hand, 2)\nmove pair to pile")
    states = (game.position({"phase": "main", "P2.hand": ["1D", "2C", "5D"]}, seed) for seed in range(40))
    left = {play(state, "go", "choose ?+?").zone("P2.hand")[0].name for state in states}
    assert left == {"1D", "2C", "5D"}


def test_sets_on_offer_do_not_show_where_unseen_cards_come_in_a_hand():
    game = small_game(do="move pile to P2.hand\nchoose pair from subsets(P2.hand, 1..2)")
    offers = [
        play(game.position({"phase": "main", "pile": ["3C", "4C"], "P2.hand": hand}), "go").moves()
        for hand in (["1D", "2C"], ["1D", "5D"], ["3D", "5D"], ["5C", "5D"])
    ]
    assert len(offers[0]) == 7
    assert all(each == offers[0] for each in offers)


def test_a_secret_pick_from_a_hand_that_was_just_shown_stays_secret():
    state = small_state({"P1.hand": ["1C", "3C"]}, do="reveal hand\nchoose c from hand\nmove c to stock")
    assert play(state, "go", "choose 3C").view(1).log[-2:] == ["P1: choose ?", "a card from P1.hand to stock"]
    assert seen(state, 1, "stock") == seen(state, 1, "P1.hand") == ["?"]


def test_a_tell_about_part_of_a_hand_does_not_show_which_card_answered():
    do = (
        "tell c.rank == 1 for c in deck.top\ndeal 1 from deck to hand\n"
        "tell c.suit == D for c in first(c for c in hand if c.suit == D)"
    )
    states = [
        play(small_state({"P1.hand": [old], "deck": [new], "rest": "stock"}, do=do), "go")
        for old, new in [("1D", "3C"), ("1C", "3D")]
    ]
    assert states[0].view(1) == states[1].view(1)
    assert all(any("D" in name for name in hand) for hand in sampled(states[0], 1, "P1.hand", 50))


def test_a_tell_that_a_known_card_answers_says_nothing_of_the_others():
    do = "move pile to hand\ntell c.rank == 3 for c in first(c for c in hand if c.rank == 3)"
    states = [play(small_state({"P1.hand": [old], "pile": ["3D"]}, do=do), "go") for old in ("3C", "5C")]
    assert states[0].view(1) == states[1].view(1)


def test_a_sealed_choice_stays_secret_while_an_earlier_one_takes_effect():
    rules = """
          bid:
            together: "[P1, P2]"
            actions:
              put:
                choose: {k: 1..3}
                do: |
                  choose j from 1..2
                  points = k
            next: main
        about: Each bid pauses before it counts.
    """
    game = small_game(do="goto bid", rules=rules)

    def bids(made):
        state = play(game.position({"phase": "main"}), "go", "put 2", made)
        ends = [play(state.sample(0, seed), "choose 1", "choose 1") for seed in range(20)]
        return [(end.value("P1.points"), end.value("P2.points")) for end in ends]

    assert bids("put 1") == bids("put 3")
    assert set(bids("put 1")) == {(2, 1), (2, 2), (2, 3)}


def test_the_order_of_blind_picks_does_not_show_where_a_marked_card_comes_in_a_hand():
    given = {"P2.hand": ["1D", "5D"]}
    states = [
        small_state(given | {f"{card}.wear": 1}, action="choose: {c: P2.hand}") for card in ("1D", "5D")
    ]
    assert len(states[0].moves()) == 3
    assert states[0].moves() == states[1].moves()
