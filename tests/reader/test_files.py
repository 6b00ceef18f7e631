import os

import pytest

from reader.reading import START, document, errors, plain
from rulesrun import bundled
from rulesrun.diagnostics import UsageError
from rulesrun.reader import read, read_files

LIBRARY = "format: 1\n"


@pytest.fixture
def write(tmp_path):
    """Writes a file in the game's folder, which has a library and a table just outside it."""
    (tmp_path / "outside.yaml").write_text(LIBRARY)
    (tmp_path / "outside.csv").write_text("name\nSecret\n")

    def write(name, text):
        path = tmp_path / "my games é" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return write


def test_a_document_carries_all_its_files_and_no_path_of_this_machine(write):
    write("parts/a.yaml", LIBRARY + "name: A\nuse: [../b.yml, standard_deck]\ncards: [{from: a.csv}]")
    write("parts/a.csv", "name,rank\nJoker,2\n")
    write("b.yml", LIBRARY + "name: B")
    first = read(write("game.yaml", START + r"use: [parts\a.yaml, ./b.yml, standard_deck]"))
    assert [plain(library)["name"] for library in first.libraries] == ["B", "Standard deck", "A"]
    assert plain(first.libraries[2])["cards"] == [{"name": "Joker", "rank": "2"}]
    assert set(first.files) == {
        "game.yaml",
        "parts/a.yaml",
        "parts/a.csv",
        "b.yml",
        "bundled:standard_deck.yaml",
    }
    again = read_files(first.files, first.main)
    assert list(map(plain, (again.root, *again.libraries))) == list(
        map(plain, (first.root, *first.libraries))
    )


def test_a_saved_game_keeps_the_bundled_library_that_it_was_played_with():
    files = {"g.yaml": (START + "use: standard_deck").encode(), "bundled:standard_deck.yaml": b"format: 1"}
    assert plain(read_files(files, "g.yaml").libraries[0]) == {"format": "1"}


def test_a_file_comes_before_a_bundled_game(write, monkeypatch):
    monkeypatch.setattr(bundled, "RULESETS", write("shipped/snap.yaml", START + "name: Bundled").parent)
    monkeypatch.chdir(write("mine.yaml", START).parent)
    assert plain(read("snap").root)["name"] == plain(read("snap.yaml").root)["name"] == "Bundled"
    write("snap.yaml", START + "name: Mine")
    assert plain(read("snap.yaml").root)["name"] == "Mine"


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("snpa", "mean 'snap'"),
        ("mine", "mean 'mine.yaml'"),
        ("zzz", "rulesrun list"),
        (".", "folder"),
        ("\0/\0", "x00"),
    ],
)
def test_a_game_that_is_not_there(game, words, write, monkeypatch):
    monkeypatch.setattr(bundled, "RULESETS", write("shipped/snap.yaml", START).parent)
    monkeypatch.chdir(write("mine.yaml", START).parent)
    with pytest.raises(UsageError, match=words):
        read(game)


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("use: ../outside.yaml", "refused-file", "inside"),
        ("use: parts/../../outside.yaml", "refused-file", "inside"),
        ("use: OUTSIDE/outside.yaml", "refused-file", "inside"),
        (r"use: C:\outside.yaml", "refused-file", "inside"),
        (r"cards: [{from: ..\outside.csv}]", "refused-file", "inside"),
        ("cards: [{from: notes.txt}]", "refused-file", ".csv"),
        ("use: notes.txt", "refused-file", ".yaml"),
        ("use: part.yaml", "missing-file", "did you mean 'parts.yaml'?"),
        ("use: standard_dek", "missing-file", "did you mean 'standard_deck'?"),
        ("use: standard_deck.yaml", "missing-file", "write 'standard_deck'"),
        ("use: " + "x" * 5000 + ".yaml", "missing-file", "no file"),
        ("use: game.yaml", "include-cycle", "game.yaml uses"),
    ],
    ids=lambda value: value[:40],
)
def test_what_a_ruleset_may_not_bring_in(line, code, words, write, tmp_path):
    write("notes.txt", "name\nSecret\n")
    write("parts.yaml", LIBRARY)
    [found] = errors(read, write("game.yaml", START + line.replace("OUTSIDE", str(tmp_path))))
    assert (found.code, found.line) == (code, 4)
    assert words in f"{found.message} {found.hint}"


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and named pipes")
def test_links_lead_only_to_files_of_their_kind_in_the_folder(write, tmp_path):
    folder = write("real.yaml", LIBRARY).parent
    (folder / "inside.yaml").symlink_to("real.yaml")
    (folder / "out.yaml").symlink_to(tmp_path / "outside.yaml")
    (folder / "up").symlink_to(tmp_path)
    (folder / "notes.yaml").symlink_to(write("notes.txt", LIBRARY))
    (folder / "loop.yaml").symlink_to("loop.yaml")
    os.mkfifo(folder / "pipe.yaml")
    assert len(read(write("game.yaml", START + "use: inside.yaml")).libraries) == 1
    game = write("game.yaml", START + "use: [out.yaml, up/outside.yaml, notes.yaml, pipe.yaml, loop.yaml]")
    assert [found.code for found in errors(read, game)] == ["refused-file"] * 4 + ["missing-file"]


def test_a_cycle_is_spelled_out():
    files = {"a_yaml": LIBRARY + "use: b.yaml", "b_yaml": LIBRARY + "use: a.yaml"}
    [found] = errors(document, START + "use: a.yaml", **files)
    assert (found.path, found.line) == ("b.yaml", 2)
    assert "a.yaml uses b.yaml uses a.yaml" in found.hint


def test_a_library_is_no_game():
    [found] = errors(document, START + "use: a.yaml", a_yaml=LIBRARY + "players: 2")
    assert (found.path, found.line, found.message) == ("a.yaml", 2, "a library has no key 'players'")


def test_a_path_with_a_control_character_is_refused(write):
    found = errors(read, write("game.yaml", START + r'use: ["a\0.yaml"]'))
    assert "refused-file" in [each.code for each in found]
