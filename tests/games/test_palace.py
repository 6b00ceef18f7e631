from collections import Counter
from itertools import permutations

import pytest

import rulesrun
from games.clauses import Clauses, loader, names, seen, some_of

CLAUSES = Clauses("palace", globals())
RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]


@pytest.fixture(scope="module")
def load():
    return loader(CLAUSES.path)


def deck(game):
    state = game.start(1)
    return Counter(card.name for zone in state.view(None).zones for card in state.zone(zone))


def arranged(game):
    state = game.start(1)
    while state.phase == "arrange":
        state.apply(state.moves()[0])
    return state


def test_two_or_three_play_with_53_cards(load):
    assert deck(load(2)) == deck(load(3)) == dict.fromkeys(RANKS, 4) | {"Joker": 1}


def test_four_to_six_play_with_68_cards(load):
    assert deck(load(4)) == deck(load(6)) == dict.fromkeys(RANKS, 5) | {"Joker": 3}
    with pytest.raises(rulesrun.UsageError):
        load(7)


def test_each_player_is_dealt_nine_hidden_cards(load):
    state = load(3).start(1)
    for owner, seat in permutations(range(3), 2):
        assert seen(state, seat, f"P{owner + 1}.hand") == ["?"] * 9


def test_the_rest_is_the_draw_pile(load):
    for players, left in {2: 35, 3: 26, 4: 32, 5: 23, 6: 14}.items():
        assert seen(load(players).start(1), 0, "draw") == ["?"] * left


def test_an_arranged_hand_and_stacks_are_private(load):
    state = arranged(load())
    assert seen(state, 1, "P1.hand") == ["?"] * 3
    for pile in ("P1.stack[1]", "P1.stack[2]", "P1.stack[3]"):
        assert seen(state, 1, pile) == ["?"] * 2
        assert seen(state, 0, pile) == names(state.zone(pile))


def test_opening_flips_come_in_any_order_and_none_is_seen_early(load):
    tops = ["9", "K", "4"]
    stacks = {f"P{seat + 1}.stack[1]": [3, top] for seat, top in enumerate(tops)}
    start = load(3).position({"phase": "opening_flip"} | stacks)
    for order in permutations(range(3)):
        state = start.copy()
        for seat in order:
            for other in set(range(3)) - {seat}:
                assert seen(state, seat, f"P{other + 1}.stack[1]") == ["?", "?"]
            view = state.view(seat)
            assert (view.log, view.variables) == (start.view(seat).log, start.view(seat).variables)
            state.apply(f"show {tops[seat]}", seat)
        assert (state.phase, state.player) == ("drawing", 1)


def test_three_stack_cards_are_public_and_three_are_not(load):
    state = arranged(load())
    while state.phase == "opening_flip":
        state.apply(state.moves()[0])
    for pile in (f"P{seat}.stack[{number}]" for seat in (1, 2) for number in (1, 2, 3)):
        assert seen(state, None, pile) == ["?", state.zone(pile)[-1].name]


def test_everyone_sees_a_gamble_that_fails(load):
    state = load(3).position({"phase": "drawing", "P1.hand": [3, 5, 6], "pile": ["A"], "draw": [4, "Q"]})
    state.apply("chance")
    for seat in (1, 2, None):
        assert "Q" in seen(state, seat, "P1.hand")
        assert any("Q" in line for line in state.view(seat).log)


def test_everyone_sees_a_blind_card_that_fails(load):
    position = {"phase": "shedding", "P1.stack[1]": ["Q"], "P2.stack[1]": [3], "pile": ["A"]}
    state = load(blind_play=True).position(position)
    assert seen(state, 1, "P1.stack[1]") == ["?"]
    state.apply("play_stack stack[1] 1")
    assert seen(state, 1, "P1.hand") == ["Q", "A"]


def test_a_tucked_card_is_hidden(load):
    def view(card):
        position = {"phase": "drawing", "P1.hand": [3, 5, 6], "P1.stack[1]": [8], "pile": ["A"]}
        state = load().position(position | {"draw": [4, 4]})
        for move in ("chance", f"choose {card}", "choose stack[1]"):
            state.apply(move)
        return state.view(1).to_dict()

    assert view("A") == view("3")


def test_samples_keep_the_cards_that_were_seen_picked_up(load):
    position = {"phase": "drawing", "active": "P2", "P2.hand": [3, 5, 6], "pile": [9, 9, "K"]}
    state = load().position(position | {"draw": [7, 4], "P1.hand": [8, 8, 8], "rest": "draw"})
    state.apply("chance")
    hands = [Counter(names(state.sample(0, seed).zone("P2.hand"))) for seed in range(50)]
    assert all(hand >= Counter(["9", "9", "K", "4"]) and hand.total() == 7 for hand in hands)
    assert any(hand != hands[0] for hand in hands)


# For each clause, a change to the ruleset that breaks it.
BREAKS = {
    "P1": ("copies: 1 if seats < 4", "copies: 2 if seats < 4"),
    "P2": ("seats < 4", "seats < 5"),
    "P3": ("deal 9 from", "deal 10 from"),
    "P4": ("draw: {seen_by: nobody", "draw: {seen_by: everyone"),
    "P5": ("if s.size < 2)", "if s.size < 3)"),
    "P6": ("seen_by: owner, ordered", "seen_by: everyone, ordered"),
    "P7": (
        "hand\n        do: move",
        "c for c in hand if c.name not in (s.bottom.name for s in stack if s.size > 1)\n        do: move",
    ),
    "P8": ("piles: 3, seen_by: owner", "piles: 3, seen_by: owner, top_seen_by: everyone"),
    "P9": ("pass turn to max(", "pass turn to min("),
    "P10": ("rank: [2..10, J, Q, K, A]", "rank: [A, 2..10, J, Q, K]"),
    "P11": ("flip p.stack.tops", "flip p.stack.cards"),
    "P12": ("groups(hand, rank, 1..5)", "subsets(hand, 1..5)"),
    "P13": ("card.rank >= pile.top.rank", "card.rank > pile.top.rank"),
    "P14": (" or card has always", ""),
    "P15": ("pile is empty or card has always or", "card has always or pile is not empty and"),
    "P16": ("deal 3 - hand.size", "deal 1"),
    "P17": ("if not again:", "if again:"),
    "P18": ("when: beats(cards.top)", "when: beats(cards.top) and cards.size >= count(c for c in pile)"),
    "P19": ("move turned to hand", "move turned to bottom of draw"),
    "P20": (
        "        do: |\n          gamble(draw",
        "        priority: -1\n        do: |\n          gamble(draw",
    ),
    "P21": ("move turned to pile", "move turned to hand"),
    "P22": ("    move pile to hand\n", "    move pile.top to hand\n"),
    "P23": ("move card to bottom of under", "move card to under"),
    "P24": ("tuck_away(card)\n  finish_turn", "tuck_away(card)\n        again = true\n  finish_turn"),
    "P25": ("alike(top(4, pile))\n    do", "count(c for c in pile if c.rank == card.rank) >= 4\n    do"),
    "P26": ("tucking if draw is empty", "tucking if draw is empty and pile is empty"),
    "P27": ("do: tuck(card, under)", "do: |\n          tuck(card, under)\n          tucked = true"),
    "P28": ("do: tuck(card, under)", "do: tuck(card, stack[1])"),
    "P29": ("is: hand is empty,", "is: true,"),
    "P30": ("or beats(source.top)", "or beats(source.bottom)"),
    "P31": ("alike(top(count, source))", "true"),
    "P32": ("    move pile to hand\n", "    move pile.top to hand\n"),
    "P33": ('{card}?"\n    tuck(card, under)\n', '{card}?"\n'),
    "P34": ("and stack.cards is empty", "and stack[1] is empty"),
}


def test_every_clause_names_its_proof_and_has_a_break():
    CLAUSES.check_table("P", 34)
    CLAUSES.check_breaks(BREAKS)


@pytest.mark.parametrize("clause", some_of(BREAKS))
def test_breaking_a_rule_fails_its_clause(clause, tmp_path):
    assert not CLAUSES.holds(clause, *BREAKS[clause], tmp_path)
