"""Saved games, through the commands."""

import io
import json
import os
import re
import signal
from pathlib import Path

import httpx
import pytest

from rulesrun.cli import main
from rulesrun.engine.view import view_of
from rulesrun.table.shared.match import Match
from rulesrun.table.shared.saving import SaveFailed, SaveFile
from rulesrun.table.web.hosting import listen
from table.tables import AMBUSH, PATIENCE, command_serving, dealt

SAVES = Path(__file__).with_name("saves")
DOCS = Path(__file__).parents[2] / "docs"
# These files never change: each later release must tell the same story from them.
FORMAT_1 = json.loads((SAVES / "endings.json").read_text())


@pytest.mark.parametrize("name", FORMAT_1)
def test_format_1_replays(name):
    end = Match.resume(SAVES / name).now
    view = view_of(end, None, 0)
    zones = {name: " ".join(map(str, zone)) for name, zone in view.zones.items() if zone}
    assert {"moves": len(end.steps) - 1, "winners": view.winners, "zones": zones} == FORMAT_1[name]


def test_replay_shows_all_cards_only_of_a_finished_game(capsys):
    def narrated(name, *flags):
        assert main(["replay", str(SAVES / name), *flags]) == 0
        return capsys.readouterr().out

    assert "hidden)" not in narrated("ambush.json")
    assert "hidden)" in narrated("ambush.json", "--seat", "P2")
    assert "hidden)" in narrated("palace-unfinished.json")
    assert "hidden)" not in narrated("palace-unfinished.json", "--seat", "all")
    assert main(["replay", str(SAVES / "ambush.json"), "--seat", "P9"]) == 2


def test_a_ruleset_is_not_taken_for_a_damaged_save(capsys):
    assert main(["replay", str(AMBUSH)]) == 2
    assert "is a ruleset, not a saved game" in capsys.readouterr().err


def test_replay_steps_both_ways(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("\n\nb\nq\n"))
    assert main(["replay", str(SAVES / "ambush.json"), "--step"]) == 0
    said = capsys.readouterr().out
    assert [line.split()[1] for line in said.splitlines() if line.startswith("Move ")] == ["0", "1", "2", "1"]


def changed(**keys):
    return lambda text: json.dumps(json.loads(text) | keys)


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "not a saved game"),
        (changed(format=2), "newer rulesrun"),
        (changed(setup=[]), "shuffles do not fit"),
        (changed(moves=[{"player": "P1", "move": "fly"}]), "at move 1"),
        (changed(seats=["human"]), "'seats'"),
        (changed(seats=["human", 7, None]), "no bot is called"),
        (changed(names={"P9": "Ann"}), "'names' must go by seat"),
        (changed(names={"P1": "Ann\x07"}), "characters that can be seen"),
        (changed(ahead={"P1": [7]}), "'ahead'"),
        (changed(links={"P1": "short"}), "'links'"),
        (changed(links={"P1": "a" * 22, "spectators": "a" * 22}), "'links'"),
    ],
)
@pytest.mark.parametrize("command", ["play", "serve"])
def test_a_damaged_save_gets_a_clear_error_and_is_left_alone(tmp_path, capsys, command, damage, complaint):
    path = tmp_path / "game.json"
    path.write_text(text := damage((SAVES / "ambush.json").read_text()))
    assert main([command, "--resume", str(path)]) == 2
    error = capsys.readouterr().err
    assert complaint in error and "game.json" in error
    assert (path.read_text(), os.listdir(tmp_path)) == (text, ["game.json"])


def test_a_new_game_never_replaces_a_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    Path("ambush-1.json").write_text("mine")
    assert main(["play", str(AMBUSH), "--save", "ambush-1.json"]) == 2
    assert main(["play", str(AMBUSH)]) == main(["play", str(AMBUSH)]) == 0
    assert "--resume ambush-3.json" in capsys.readouterr().err
    assert Path("ambush-1.json").read_text() == "mine"
    deals = [json.loads(Path(f"ambush-{number}.json").read_text())["setup"] for number in (2, 3)]
    assert deals[0] != deals[1]


def test_a_failed_write_leaves_the_last_save(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    match = dealt()
    match.keep_in(SaveFile.new(tmp_path / "game.json"))
    before = (tmp_path / "game.json").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveFailed, match="no space left"):
        match.play(match.now.player, 0)
    assert (len(match.history), os.listdir(tmp_path)) == (1, ["game.json"])
    assert (tmp_path / "game.json").read_bytes() == before


def test_a_killed_server_resumes_with_its_links_and_every_accepted_move(tmp_path):
    def state(link):
        return httpx.get(f"{link}/state", timeout=PATIENCE, trust_env=False).json()

    def move(link, seen):
        message = {"ticket": seen["ticket"], "move": seen["moves"][0]["text"]}
        return httpx.post(f"{link}/move", json=message, timeout=PATIENCE, trust_env=False).status_code

    with command_serving(tmp_path, "palace", "--port", 0) as (process, links):
        assert all(link.startswith("http://127.0.0.1:") for link in links.values())
        for name in ("P1", "P2", "P2"):
            old = state(links[name])
            assert move(links[name], old) == 200
        before = state(links["P2"])
        process.kill()
    with command_serving(tmp_path, "--resume", "palace-1.json", "--port", 0) as (process, again):
        assert [link[-22:] for link in again.values()] == [link[-22:] for link in links.values()]
        after = state(again["P2"])
        assert all(after[key] == before[key] for key in ("zones", "log", "deciders", "moves"))
        assert move(again["P2"], old) == 409
        assert move(again["P1"], state(again["P1"])) == 200
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]


@pytest.mark.parametrize(
    "flags",
    [
        ["--bots", "human,clever"],
        ["--bots", "human,human", "--players", "3"],
        ["--pace", "nan"],
        ["--url", "cards", "--port", "0"],
        ["--resume", "missing.json"],
        ["--resume", str(SAVES / "ambush.json"), "--players", "2"],
    ],
)
def test_a_wrong_call_writes_nothing(tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    assert main(["serve", str(AMBUSH), *flags]) == 2
    assert os.listdir(tmp_path) == []


def test_the_manuals_saved_game_replays_as_it_says(tmp_path, capsys):
    (tmp_path / "game.json").write_text(
        (DOCS / "saved-games.md").read_text().split("```json")[1].split("```")[0]
    )
    assert main(["replay", str(tmp_path / "game.json")]) == 0
    said = capsys.readouterr().out
    # The deck starts with its first row, the 1, on top. Reversed, it has the 3 there.
    assert "3 from deck to P1.hand" in said and said.endswith("P1 wins.\n")


@pytest.mark.parametrize("line", re.findall(r"^\$ rulesrun (.*)", (DOCS / "playing.md").read_text(), re.M))
def test_the_manuals_commands_set_up_a_table(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    monkeypatch.setattr("rulesrun.cli.serve.listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr("rulesrun.cli.serve.run", lambda *_: None)
    assert main(line.split()) == 0
    assert Match.resume(tmp_path / f"{line.split()[1]}-1.json").people
