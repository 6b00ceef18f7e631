"""Which moves are offered, how they are written and read, and why one is refused."""

import pytest

import rulesrun
from engine.small_table import small_state
from harness import names, play, texts


def offered(given, action):
    return texts(small_state(given, action=action).moves())[1:]


def test_a_card_is_located_only_as_far_as_it_must_be():
    given = {
        "P1.hand": ["1C", "1C", "2C"],
        "pile": ["2C", "3C", "3C"],
        "deck": ["4C"],
        "P2.hand": ["5C", "5D"],
    }
    assert offered(given, "choose: {card: hand + pile + deck + P2.hand}") == [
        *("go 1C", "go 2C@hand", "go 2C@pile", "go 3C@pile:2", "go 3C@pile:3"),
        *("go ?@deck:1", "go ?@P2.hand"),
    ]


def test_longer_spellings_are_accepted():
    state = small_state({"P1.hand": ["1C", "1D"]}, action="choose: {cards: 'subsets(hand, 2)', to: row}")
    for text in ("go 1C+1D row[2]", "go  1D@P1.hand:2 + 1C@hand row[2]"):
        assert play(state.copy(), text).view(0).log == ["P1: go 1C+1D row[2]"]


def test_copies_merge_unless_something_tells_them_apart():
    given = {"P1.hand": ["1C", "1C", "2C"]}
    assert offered(given, "choose: {a: hand, b: hand}\nwhen: a != b") == ["go 1C 1C", "go 1C 2C", "go 2C 1C"]
    worn = given | {"1C@P1.hand:2.wear": 3}
    assert offered(worn, "choose: {a: hand}") == ["go 1C@hand:1", "go 1C@hand:2", "go 2C"]


def test_a_repeated_pick_is_one_move():
    assert offered({}, "choose: {x: (a % 20 for a in 0..99)}") == [f"go {number}" for number in range(20)]


def test_a_blind_pick_takes_any_of_the_unseen_cards():
    game_state = small_state({"P2.hand": ["1C", "5D"]}, action="choose: {c: P2.hand}", do="move c to hand")
    taken = [names(play(game_state.sample(1, seed), "go ?@P2.hand").zone("P1.hand")) for seed in range(200)]
    assert 70 < taken.count(["1C"]) < 130
    assert taken.count(["1C"]) + taken.count(["5D"]) == 200


def test_a_move_names_its_picks():
    action = "choose: {card: hand, to: row, who: others, s: suit}"
    move = small_state({"P1.hand": ["4D"]}, action=action).moves()[1]
    assert (move.action, str(move)) == ("go", "go 4D row[1] P2 C")
    assert (move.args["card"].rank, move.args["to"], move.args["who"], move.args["s"]) == (
        4,
        "row[1]",
        1,
        "C",
    )


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("og 1C", "no action is called 'og'"),
        ("go", "write it as 'go CARD'"),
        ("go 9X", "no card is called '9X'"),
        ("go 5C", "the card must be one of 'hand'"),
        ("go 1C", "it needs 'card.rank > 1'"),
        ("go 2C", "'go 3C' comes first, by the priority 'card.rank'"),
        ("choose 1", "not done in phase 'main'"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(move, reason):
    action = "choose: {card: hand}\nwhen: card.rank > 1\npriority: card.rank"
    state = small_state({"P1.hand": ["1C", "2C", "3C"], "P2.hand": ["5C"]}, action=action)
    before = state.view(0)
    with pytest.raises(rulesrun.IllegalMove) as refusal:
        state.apply(move)
    assert reason in str(refusal.value)
    assert state.view(0) == before


INTERRUPT = {
    "cards": "- {name: Jab, copies: 3, abilities: [jab]}",
    "rules": "abilities:\n  jab: {during: anytime, in: hand, do: move this to pile}",
    "action": "priority: 1",
}


def test_interrupts_are_offered_round_the_table_and_outside_priorities():
    state = small_state({"P1.hand": ["Jab"], "P2.hand": ["Jab"], "P3.hand": ["Jab"]}, **INTERRUPT)
    assert (state.player, texts(state.moves())) == (1, ["jab", "pass"])
    assert play(state, "pass", "jab").player == 1
    assert (play(state, "pass").player, texts(state.moves())) == (0, ["go", "jab"])


def test_nobody_else_knows_who_was_asked():
    asked = small_state({"P2.hand": ["Jab"]}, **INTERRUPT)
    unasked = small_state({"P2.hand": ["1C"]}, **INTERRUPT)
    assert asked.view(2) == unasked.view(2)
    asked.apply("pass")
    assert [asked.view(seat) == unasked.view(seat) for seat in (0, 1, 2, None)] == [True, False, True, True]


def test_a_condition_is_guarded_by_those_above_it():
    other = "      other: {choose: {c: hand}, when: ['c.rank > 3', 'n > 1']}\nabout: A guard."
    state = small_state({"P1.hand": ["1C"]}, do="n = first(c.rank for c in field)", rules=other)
    assert texts(play(state, "go").moves()) == ["wait", "go"]


def test_an_action_that_is_both_a_phases_and_an_interrupt_is_offered_once():
    state = small_state(
        {"P1.hand": ["Zap"], "P2.hand": ["Zap"]},
        cards="- {name: Zap, copies: 2, abilities: [zap]}",
        rules="abilities:\n  zap: {in: hand, during: [main, anytime], do: n += 1}",
    )
    assert texts(state.moves()) == ["zap", "pass"]
    assert texts(play(state, "pass").moves()) == ["wait", "go", "zap"]


def test_no_two_ways_to_choose_nothing_are_written_alike():
    state = small_state(
        {"P1.hand": ["1C"]}, do="may choose s from subsets(hand, 0..1)\nchoose t from [[], [s]]"
    )
    assert texts(play(state, "go").moves()) == ["choose none", "choose 1C"]
    assert texts(play(state, "choose none").moves()) == ["choose none", "choose none,"]
