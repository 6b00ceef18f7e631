import subprocess
import sys
import unicodedata

import openpyxl
import pytest

import rulesrun
from editing.desk import GAME, KITTY, MENU, copy_of
from rulesrun import bundled, editing
from rulesrun.editing import Draft

WRONG = GAME.replace("up from {before}", "up from {béfore}")
SAVED_AS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "blanks": lambda text: text.replace("\n", " \t\n").replace("has {", "\u200bhas\u00a0{"),
    "separators": lambda text: text.replace("\n", "\u2028", 3),
}


def errors(draft, **how):
    return [each for each in editing.problems(draft, **how) if each.severity == "error"]


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_problem_is_placed_in_the_text_as_the_editor_has_it(form, game):
    [problem] = errors(Draft(game, SAVED_AS[form](WRONG)), quick=True)
    assert unicodedata.normalize("NFC", problem.place.written) == "béfore"
    assert (problem.code, problem.hint) == ("unknown-name", "did you mean 'before'?")


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("  pile: {", "  pile {"),
        ("seen_by", "seenby"),
        ("Tea], P2", "Tee], P2"),
        ("set: {f", "set: {g"),
    ],
)
def test_the_problems_are_those_that_lint_finds_in_the_saved_file(old, new, quick, game):
    text = GAME.replace(old, new)
    found = editing.problems(Draft(game, text), quick=quick)
    game.write_text(text, "utf-8")
    expected = rulesrun.lint(game, quick=quick)
    assert expected
    assert [(each.code, each.message, each.place.line) for each in found] == [
        (each.code, each.message, each.line) for each in expected
    ]


def test_a_problem_in_a_table_is_at_its_word_in_the_file(game):
    (game.parent / "menu.csv").write_bytes(MENU.replace("gain(2)", "gian(2)").encode("utf-8-sig"))
    [problem] = errors(Draft(game, GAME))
    place = problem.place
    assert (place.path.name, place.line, place.written) == ("menu.csv", 3, "gian")
    assert place.cell == "row 3, column E (Effect)"


def test_a_problem_in_a_workbook_has_its_cell(game):
    book = openpyxl.Workbook()
    for row in (["name", "effect"], ["Tea", "gian(1)"], ["Scone", ""]):
        book.active.append(row)
    book.save(game.parent / "menu.xlsx")
    [problem] = errors(Draft(game, GAME.replace("menu.csv", "menu.xlsx")))
    assert (problem.place.path.name, problem.place.cell) == ("menu.xlsx", "row 2, column B (effect)")


def test_an_unsaved_library_is_read_in_place_of_its_file_and_through_the_game_that_uses_it(game):
    library, text = game.parent / "rules/kitty.yaml", KITTY.replace("payer.points", "payer.pints")
    for draft in (Draft(game, GAME, {library: text}), Draft(library, text)):
        assert [(each.place.path, each.place.written) for each in errors(draft)] == [(library, "pints")]
    assert editing.problems(Draft(library, KITTY)) == []


def test_a_library_that_no_game_uses_has_its_keys_checked(tmp_path):
    path = tmp_path / "kitty.yaml"
    assert editing.problems(Draft(path, KITTY)) == []
    [problem] = editing.problems(Draft(path, KITTY.replace("start", "strat")))
    assert (problem.code, problem.place.written) == ("unknown-key", "strat")


@pytest.mark.parametrize("path", sorted(bundled.LIBRARIES.glob("*.yaml")), ids=lambda path: path.name)
def test_a_bundled_library_has_no_problems(path):
    assert editing.problems(Draft(path, path.read_text("utf-8"))) == []


@pytest.mark.slow
def test_editing_needs_no_server_kernel_or_thread(tmp_path):
    script = """if True:
        import sys, threading, pathlib
        threading.Thread.start = None
        from rulesrun import editing
        path = pathlib.Path(sys.argv[1])
        draft = editing.Draft(path, path.read_text("utf-8"))
        at = draft.text.index("money += n")
        assert editing.problems(draft) == []
        assert editing.complete(draft, at).offers
        assert editing.hover(draft, at) and editing.definition(draft, at)
        assert editing.rename(draft, at, "gold")
        print({"pygls", "lsprotocol", "wasmtime", "numpy"} & set(sys.modules))
    """
    command = [sys.executable, "-c", script, copy_of("corsairs", tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("set()\n", "")
