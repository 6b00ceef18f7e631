"""What expressions and statements do. `trace` gains a digit at each point of interest."""

import pytest

from engine.small_table import small_state
from harness import names, play, texts

HAND = {"P1.hand": ["1C", "3C", "3D", "5D"], "pile": ["2C", "4D", "2D"]}

VALUES = {
    "-7 // 2": "-4",
    "-7 % 3": "2",
    "abs(2 - 9) + min(3, 4) * max(1, 2)": "13",
    "sum(c.rank for c in hand if c.suit == D)": "8",
    "count(c.rank == 3 for c in hand)": "2",
    "(c for c in hand + pile by -c.rank, c.suit)": "5D, 4D, 3C, 3D, 2C, 2D, 1C",
    "max(c for c in pile by -c.rank)": "2C",
    "min(c for c in hand if c.rank > 9 by c.rank)": "none",
    "top(2, pile)": "4D, 2D",
    "top(9, pile).size + top(-1, pile).size": "3",
    "distinct(c.rank for c in hand + pile)": "1, 3, 5, 2, 4",
    "[1, 1, 2, 3] - [1, 3, 4]": "1, 2",
    "[1, 2] < [1, 2, 0] and [2] > [1, 9]": "true",
    "(a * b for a in 1..3 for b in a..2)": "1, 2, 4",
    "pile[2].zone": "pile",
    "first(c for c in hand).owner": "P1",
    "P3.others": "P1, P2",
    "P1.previous": "P3",
    "row.tops is empty and deck.top is not none": "true",
    "3 in 1..2 or pile.top in hand": "false",
    "can(wait)": "true",
}


def test_expressions():
    state = play(small_state(HAND, do="\n".join(f'say "{{{text}}}"' for text in VALUES)), "go")
    assert dict(zip(VALUES, state.view(0).log[1:], strict=True)) == VALUES


def test_cards_keep_their_order_and_lose_their_values_when_they_change_zone():
    do = """
        pile.top.wear = 4
        pile.bottom.wear = 5
        move top(2, pile) to bottom of pile
        move pile.top to row[1]
    """
    state = play(small_state(HAND, do=do), "go")
    assert [(card.name, card.wear) for card in state.zone("pile")] == [("4D", 0), ("2D", 4)]
    assert [(card.name, card.wear) for card in state.zone("row[1]")] == [("2C", 0)]


@pytest.mark.parametrize(
    ("count", "stock", "pile", "dealt"),
    [(5, ["1C", "2C"], ["3C", "4C"], 4), (5, [], [], 0), (10**9, ["1C"], ["3C", "4C"], 3)],
)
def test_a_deal_refills_and_stops_when_there_is_no_card(count, stock, pile, dealt):
    state = play(small_state({"stock": stock, "pile": pile}, do=f"deal {count} from stock to hand"), "go")
    assert sorted(names(state.zone("P1.hand"))) == sorted(stock + pile)
    assert len(state.zone("P1.hand")) == dealt


def test_loops_go_on_after_a_pause_with_their_lists():
    do = """
        for p in players:
          let seen = c for c in pile
          as p:
            while true:
              may choose x from 1..2
              if x is none:
                break
              points += x * seen.size
          move pile.top to deck
    """
    state = play(small_state(HAND, do=do), "go", "choose 2", "choose 1", "choose none")
    assert state.player == 1
    play(state, "choose 1", "choose none", "choose 2", "choose none")
    assert [state.value(f"P{seat}.points") for seat in (1, 2, 3)] == [9, 2, 2]


def test_kept_lists_are_reclaimed():
    rules = """
        define:
          grown(xs): |
            n += 1
            return top(30, xs + [n])
    """
    do = "let fixed = [7, 8]\nlet xs = [0]\nwhile n < 2000:\n  xs = grown(xs)\ntrace = sum(xs + fixed)"
    assert play(small_state(do=do, rules=rules), "go").value("trace") == sum(range(1971, 2001)) + 15


def test_procedures_in_an_expression_run_in_order_and_only_if_needed():
    rules = """
        define:
          mark(digit): |
            trace = trace * 10 + digit
            return digit
    """
    do = """
        n = trace + mark(1) + trace + mark(2)
        if mark(3) == 0 and mark(9) == 9 or mark(4) == 4 or mark(9) == 9:
          points = mark(5) if n == 4 else mark(9)
    """
    state = play(small_state(do=do, rules=rules), "go")
    assert (state.value("trace"), state.value("n"), state.value("P1.points")) == (12345, 4, 5)


def test_choosing_several_asks_one_at_a_time():
    state = play(small_state(HAND, do="choose 2..3 cards from hand\nmove cards to row[1]"), "go", "choose 5D")
    assert texts(state.moves()) == ["choose 1C", "choose 3C", "choose 3D"]
    state.apply("choose 1C")
    assert texts(state.moves()) == ["choose 3C", "choose 3D", "choose none"]
    state.apply("choose none")
    assert names(state.zone("row[1]")) == ["5D", "1C"]


def test_triggers_run_card_by_card_depth_first_and_from_the_active_player():
    rules = """
        triggers:
          first_rule:
            after: card enters row[1]
            do: |
              trace = trace * 10 + 1
              if card.rank == 4:
                move card to row[2]
          nested:
            after: card enters row[2]
            do: trace = trace * 10 + 2
        abilities:
          watch:
            in: field
            after: card enters row[1]
            when: card.zone == row[1]
            do: trace = trace * 10 + 5 + me.seat
    """
    given = HAND | {"active": "P2", "P1.field": ["Owl"], "P3.field": ["Owl"]}
    cards = "- {name: Owl, copies: 3, abilities: [watch]}"
    state = play(small_state(given, do="move top(2, pile) to row[1]", rules=rules, cards=cards), "go")
    assert state.value("trace") == 12_186


def test_instead_of_replaces_a_call_but_not_inside_itself():
    rules = """
        define:
          hit(amount): |
            trace = trace * 10 + amount
            return amount
        triggers:
          warning: {before: hit(x), do: trace = trace * 10 + 8}
          halved:
            instead_of: hit(x)
            when: x > 1
            do: return hit(x // 2)
          echo: {after: hit(x), do: trace = trace * 10 + 9}
    """
    state = play(small_state(do="n = hit(4)", rules=rules), "go")
    assert (state.value("trace"), state.value("n")) == (8829, 2)


def test_turn_order_is_data():
    rules = """
        triggers:
          closing: {after: turn ends, do: trace = trace * 10 + active.seat}
          opening: {after: turn starts, do: trace = trace * 10 + active.seat}
    """
    do = "reverse order\npass turn\neliminate P2\npass turn\nrestore P2\npass turn to P2"
    state = play(small_state(do=do, rules=rules), "go")
    assert (state.value("trace"), state.value("turns"), state.player) == (133112, 3, 1)


def test_a_standing_rule_runs_until_it_no_longer_holds_and_before_win():
    rules = """
        triggers:
          overflow:
            whenever: n > 0
            do: |
              n -= 1
              P2.points += 1
    """
    state = play(small_state(do="n = 3\npoints = 2\ndone = true", rules=rules), "go")
    assert state.winners == [1]
    assert state.payoffs == pytest.approx([-1 / 3, 2 / 3, -1 / 3])


def test_goto_ends_its_block_and_changes_phase_once_the_action_is_over():
    rules = """
          later:
            do: trace = trace * 10 + 3
            next: main
        define:
          leave(): |
            trace = 1
            if n == 0:
              goto later
            trace = 9
    """
    assert play(small_state(do="leave()\ntrace = trace * 10 + 2", rules=rules), "go").value("trace") == 123


def test_the_cards_of_a_tell_may_come_from_a_procedure():
    rules = "define:\n  drawn(): |\n    deal 1 from deck to stock\n    return stock.top"
    state = play(small_state(do="tell c.rank > 0 for c in drawn()", rules=rules), "go")
    assert state.view(0).log[-1] == "told: 'c.rank > 0' is true of card 1 in stock"


def test_none_stops_the_choosing_of_several_truths():
    state = play(small_state(do="choose 0..2 answers from [true, false]\nn = answers.size"), "go")
    assert play(state, "choose false", "choose none").value("n") == 1
