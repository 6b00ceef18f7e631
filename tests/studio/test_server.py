"""The server's guards, and the command."""

import json
import signal
import subprocess
import sys

import httpx
import pytest

from rulesrun.cli import main
from studio.studios import FRAGILE
from table.tables import PATIENCE

SAVE = {"name": "new.yaml", "text": "x"}


def test_only_the_link_is_answered_and_only_for_its_own_page(link, root):
    site = link.rsplit("/", 2)[0]
    with httpx.Client(trust_env=False) as client:
        for address in (f"{site}/", f"{site}/guess/", f"{site}/guess/static/main.js", f"{site}/é/"):
            assert client.get(address).status_code == 403
        assert client.post(f"{site}/guess/files/save", json=SAVE).status_code == 403
        for headers in ({"origin": "https://other.test"}, {"origin": "null"}, {"host": "rebound.test"}):
            assert client.post(f"{link}files/save", json=SAVE, headers=headers).status_code == 403
        assert client.post(f"{link}files/save", content=json.dumps(SAVE)).status_code == 415
        for path in ("files/save", "static/%2e%2e/server.py", "static/%2e%2e%2fserver.py"):
            assert client.get(link + path).status_code == 404
        assert not list(root.iterdir())

        assert client.post(f"{link}files/save", json=SAVE, headers={"origin": site}).json()["status"] == 200
        assert client.post(f"{link}files/__class__", json={}).json()["status"] == 404
        page = client.get(link.rstrip("/"), follow_redirects=True)
        assert "frame-ancestors 'self'" in page.headers["content-security-policy"]
        assert page.headers["referrer-policy"] == "same-origin"


def test_the_command_serves_a_rulesets_folder_until_ctrl_c(root):
    (root / "my game.yaml").write_text(FRAGILE)
    words = [sys.executable, "-m", "rulesrun", "studio", "games/my game.yaml", "--port", "0"]
    with subprocess.Popen(words, cwd=root.parent, stdout=-1, stderr=-1, text=True) as process:
        try:
            link, _, first = process.stdout.readline().strip().partition("#")
            assert (link[:17], first) == ("http://127.0.0.1:", "game=my+game.yaml")
            read = httpx.post(
                f"{link}files/read", json={"name": "my game.yaml"}, trust_env=False, timeout=PATIENCE
            )
            assert read.json()["body"]["text"] == FRAGILE
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["herts"], "did you mean 'hearts'?"),
        (["notes.txt"], "opens a ruleset such as my_game.yaml"),
        (["--output", "."], "it holds other files"),
        (["--output", "notes.txt"], "not a directory"),
        (["hearts", "--output", "site"], "leave out GAME"),
        (["--runtime", "."], "goes with --output"),
    ],
)
def test_a_wrong_call_is_explained(root, monkeypatch, capsys, words, said):
    monkeypatch.chdir(root)
    (root / "notes.txt").write_text("mine")
    assert main(["studio", *words]) == 2
    assert said in capsys.readouterr().err
    assert [path.name for path in root.iterdir()] == ["notes.txt"]
