import pytest

from rulesrun.diagnostics import IllegalMove
from table.tables import ambush, dealt, play


def test_it_restores_the_whole_position_a_move_at_a_time():
    match = ambush([1, 2], [5])
    start = match.now
    play(match, "P1 knock", "P1 pass")
    match.undo(0)
    match.undo(0)
    assert match.now.position == start.position
    with pytest.raises(IllegalMove, match="no move to take back"):
        match.undo(0)


@pytest.mark.parametrize("move", ["P1 play 1", "P1 draw"])
def test_not_once_anyone_has_seen_a_card(move):
    with pytest.raises(IllegalMove, match="learned something"):
        play(ambush([1, 2], [5]), move).undo(0)


def test_past_a_bots_move_but_not_a_persons():
    against_bot = play(ambush([1, 2], [5], seats=["human", "random"]), "P1 pass", "P2 knock")
    against_bot.undo(0)
    assert len(against_bot.history) == 1
    with pytest.raises(IllegalMove, match="another player has moved"):
        play(ambush([1, 2], [5]), "P1 pass", "P2 pass").undo(0)


def test_turning_down_an_interrupt_is_no_move():
    match = play(ambush([1, 2], ["Trap"]), "P2 pass", "P1 knock", "P2 pass")
    match.undo(0)
    assert [step.move for step in match.now.steps[1:]] == ["pass"]


def test_a_sealed_choice_only_until_it_is_opened():
    match = dealt("goofspiel", ["human", "random"])
    match.play(0, 0)
    match.undo(0)
    match.play(0, 1)
    match.play(1, 0)
    with pytest.raises(IllegalMove, match="learned something"):
        match.undo(0)
