import io
import re

from harness import game_of
from rulesrun.cli import main
from rulesrun.engine.game import compiled_of
from rulesrun.engine.view import view_of
from rulesrun.table.shared.match import Match
from rulesrun.table.terminal.display import Screen
from rulesrun.table.terminal.terminal import Terminal, next_steps
from table.tables import AMBUSH, ambush, dealt
from table.test_time import QUESTIONS, showdown


def session(match, *typed):
    """What is printed, with each prompt and its answer."""
    stream, lines = io.StringIO(), iter(typed)

    def ask(prompt):
        line = next(lines, "quit")
        print(prompt + line, file=stream)
        return line

    Terminal(match, Screen(stream), ask).play()
    return stream.getvalue()


def test_a_game_is_played_to_its_end_across_a_resume(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert main(["play", str(AMBUSH), "--bots", "random", "--seed", "4"]) == 0
    assert "rulesrun play --resume ambush-1.json" in capsys.readouterr().err
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 500))
    assert main(["play", "--resume", "ambush-1.json"]) == 0
    result = capsys.readouterr().out.partition("\nHow was the game?")[0].splitlines()[-1]
    assert main(["replay", "ambush-1.json"]) == 0
    assert "win" in result and capsys.readouterr().out.splitlines()[-1] == result


def test_why_not_hint_undo_and_help():
    match = ambush([1, 9, "Veto"], [7], pile=[6], seats=["human", "random"])
    said = session(match, "play 1", "99", "plya 9", "hint", "cards", "help", "knock", "undo", "undo")
    for words in (
        "Here 1 is lower than 6. (ambush.yaml, line ",
        "Type a number from 1 to 4.",
        "did you mean 'play'?",
        "The bot would play: ",
        "Veto: Stop a draw.",
        "Your last move is taken back.",
        "You cannot undo: you have made no move to take back.",
    ):
        assert words in " ".join(said.split())
    assert len(match.history) == 1


def test_passing_the_keyboard_shows_each_hand_only_to_its_owner():
    said = session(ambush([1, 2], [5, 6]), "", "play 1", "", "quit")
    _, first, second = said.split("Pass the keyboard")
    assert "hand   1 2" in first and "5 6" not in first
    assert "hand   5 6" in second and "P1 plays 1." in second and "hand   2" not in second


def test_skip_passes_on_interrupts_until_ones_own_turn():
    match = ambush([1, 2], ["Trap", 5])
    said = session(match, "", "skip", "", "knock", "knock", "pass", "")
    assert said.count("You may interrupt.") == 1
    assert match.now.player == 1 and not match.passing


def test_a_name_is_used_and_kept_as_text():
    match = ambush([1], [5], seats=["human", "random"])
    said = session(match, "name P2", "name Ann \x1b[2J", "name  Ann Lee", "play 1")
    assert "'P2' would be taken for another player" in said and "characters that can be seen" in said
    assert "Ann Lee> play 1" in said and "\nAnn Lee wins.\n" in said


def test_a_showdown_is_printed_as_it_stood():
    match = showdown("reveal P2.hand", 'pause "Showdown"')
    [card] = view_of(match.now, 1).zones["P2.hand"]
    held, after = session(match, "", "go").partition("Showdown")[2].split("Table")[1:]
    assert f"P2  points 0\n  hand  {card}\n" in held and "P2  points 0\n  hand  (1 hidden)" in after


def test_palace_is_set_up_with_one_turn_each_at_the_keyboard():
    match = dealt("palace")
    said = session(match, "", *["1"] * 6, "", *["1"] * 6)
    assert said.count("Pass the keyboard") == 2 and match.now.phase.name == "opening_flip"


def test_a_question_with_one_answer_is_not_asked():
    match = Match.deal(compiled_of(game_of(QUESTIONS)), ["human", "random"], 1)
    session(match, "rob")
    assert [step.move for step in match.now.steps[1:]] == ["rob", "choose P2"]


def test_many_moves_are_reached_step_by_step():
    def reached(moves):
        steps = next_steps(moves)
        assert len(steps) <= 12
        return [move for _, group in steps for move in (group if len(group) == 1 else reached(group))]

    moves = dealt("cribbage").now.moves
    assert len(moves) > 12
    assert sorted(map(str, reached(moves))) == sorted(map(str, moves))


def test_long_text_is_wrapped_under_its_column(monkeypatch):
    monkeypatch.setenv("COLUMNS", "41")
    Screen(stream := io.StringIO()).wrapped("  1  draw  ", "word " * 8)
    assert stream.getvalue() == "  1  draw  word word word word word word\n           word word\n"


def test_text_cannot_drive_the_terminal():
    said = session(ambush([1], [5], seats=["human", "random"]), "play \x1b[2J")
    assert said.count("\x1b") == 1  # as it was typed
    assert "cannot 'play \\x1b[2J'" in said


def test_the_start_of_a_move_narrows_the_menu():
    match = ambush([1, 9], [7], seats=["human", "random"])
    narrowed = session(match, "Play", "2").partition("P1> Play\n")[2].partition("P1> ")[0]
    assert [line.split()[1:3] for line in narrowed.splitlines() if line[2] != " "] == [
        ["play", "1"],
        ["play", "9"],
    ]
    assert match.history[1].steps[-1].move == "play 9"


def test_a_large_grid_is_drawn_only_where_it_is_in_use():
    said = session(dealt("parkland", ["human", "random"]))
    assert "[4,3] -  [4,4] Gate  [4,5] -\n" in said and "[2," not in said.partition("P1: ")[0]


def test_a_long_row_breaks_between_its_cards(monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    table = session(dealt("builder", ["human", "random"])).partition("Table")[2].partition("ashes")[0]
    rows = table.splitlines()[1:-1]
    assert len(rows) > 4 and max(map(len, rows)) < 60 and all(re.search(r"\) x\d+,?$", row) for row in rows)


def test_an_action_with_no_legal_move_is_told_why_and_notation_has_its_words():
    said = " ".join(session(dealt("fireworks", ["human", "random"]), "discard", "launch").split())
    assert "All 8 hints are in stock, so you may not discard." in said
    assert "2 launch ?@hand:2 Launch card 2 of your hand." in said
