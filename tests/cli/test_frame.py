import os
import subprocess
import sys
import types
from pathlib import Path

import pytest

from rulesrun.cli import COMMANDS, main
from rulesrun.cli.common import Game, Players, parse_settings, write_output
from rulesrun.diagnostics import UsageError


@pytest.fixture
def game(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["new", "game.yaml"]) == 0
    capsys.readouterr()
    return Path("game.yaml")


def playtest_is(monkeypatch, command):
    monkeypatch.setitem(sys.modules, "rulesrun.cli.playtest", types.SimpleNamespace(command=command))


def test_help_lists_every_command(capsys):
    assert main(["--help"]) == 0
    assert set(COMMANDS) <= set(capsys.readouterr().out.split())
    assert main([]) == 2


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("rulesrun 0.")


@pytest.mark.parametrize(
    "line", ["game.yaml --players 3", "--players 3 game.yaml", "playtest game.yaml --players 3"]
)
def test_game_alone_is_playtested(game, monkeypatch, line):
    calls = []

    def command(game: Game, players: Players = None):
        calls.append((game, players))

    playtest_is(monkeypatch, command)
    assert main(line.split()) == 0
    assert calls == [("game.yaml", 3)]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("lnit game.yaml", "did you mean 'lint'?"),
        ("--players 3 lint game.yaml", "the command comes first"),
        ("lint missing.yaml", "missing.yaml"),
        ("lint game.yaml --colour", "--colour"),
        ("lint game.yaml --players 9", "2 to 4"),
        ("lint game.yaml --set hand_sise=3", "hand_size"),
        ("lint game.yaml --set hand_size", "NAME=VALUE"),
        ("graph game.yaml --output .", "folder"),
        ("graph game.yaml --output nowhere/phases.svg", "no folder"),
        ("graph game.yaml --output phases.png", "--format"),
        ("cards game.yaml --output cards.pdf", "cards.html"),
    ],
)
def test_wrong_call(game, capsys, line, said):
    assert main(line.split()) == 2
    out, err = capsys.readouterr()
    assert not out and said in err


@pytest.mark.parametrize("name", ["graph", "rulebook", "cards"])
def test_faulty_ruleset(game, capsys, name):
    game.write_text(game.read_text().replace("shuffle deck", "shuffle dekc"))
    assert main([name, "game.yaml"]) == 1
    out, err = capsys.readouterr()
    assert not out and "[unknown-name]" in err


def test_interrupt_is_quiet(game, monkeypatch, capsys):
    def command(game: Game):
        raise KeyboardInterrupt

    playtest_is(monkeypatch, command)
    assert main(["game.yaml"]) == 130
    assert not capsys.readouterr().err.strip()


def test_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([sys.executable, "-m", "rulesrun", "schema"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_text_that_the_terminal_cannot_show(game):
    game.write_text(game.read_text().replace("shuffle deck", "shuffle 山札"), encoding="utf-8")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-m", "rulesrun", "lint", game], capture_output=True, env=environment
    )
    assert done.returncode == 1 and rb"\u5c71" in done.stdout and b"Traceback" not in done.stderr


def test_only_the_command_that_runs_is_imported(game):
    script = "import sys; from rulesrun.cli import main; main(['lint', 'game.yaml']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "rulesrun.cli.lint" in loaded
    assert not {"rulesrun.cli.graph", "networkx", "jinja2", "wasmtime"} & set(loaded)


@pytest.mark.parametrize("line", ["cards game.yaml", "rulebook game.yaml --format html", "schema"])
@pytest.mark.parametrize("target", ["game.yaml", "link.yaml"])
def test_output_never_replaces_the_ruleset(game, line, target):
    Path("link.yaml").symlink_to(game)
    before = game.read_bytes()
    assert main([*line.split(), "--output", target]) == 2
    assert game.read_bytes() == before


def test_output_never_replaces_a_card_table(game):
    game.write_text(game.read_text().replace("cards:\n", "cards:\n  - from: more.csv\n"))
    Path("more.csv").write_text("name,number\nSeven,1\n")
    assert main(["cards", "game.yaml", "--output", "more.csv"]) == 2
    assert Path("more.csv").read_text().startswith("name")


def test_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    (tmp_path / "out").write_text("old")
    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(UsageError, match="no space"):
        write_output("new", tmp_path / "out")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_setting_given_twice():
    assert parse_settings(["a=1", " a = 1", "b=x=y"]) == {"a": "1", "b": "x=y"}
    with pytest.raises(UsageError, match="two values"):
        parse_settings(["a=1", "a=2"])
