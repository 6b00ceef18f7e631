import json
from pathlib import Path

import pytest

from lint.linting import game
from rulesrun.cli import main

NAME = "my, game.yaml"


@pytest.fixture
def lint(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(fragment, *flags):
        Path(NAME).write_text(game(fragment))
        return main(["lint", NAME, *flags]), capsys.readouterr().out

    return run


WARNING, ERROR = "options: {size: 3}", "goal: 100 % hnad.size"


@pytest.mark.parametrize(
    ("fragment", "plain", "strict"), [("", 0, 0), (WARNING, 0, 1), (ERROR, 1, 1), ("a: [", 1, 1)]
)
def test_exit_status(lint, fragment, plain, strict):
    assert (lint(fragment)[0], lint(fragment, "--strict")[0]) == (plain, strict)


def test_text(lint):
    assert lint(WARNING)[1].splitlines()[:3] == [
        f"{NAME}:23:11: warning: nothing uses the option 'size' [unused-option]",
        "   23 | options: {size: 3}",
        "      |           ^^^^",
    ]


def test_json(lint):
    [found] = json.loads(lint(ERROR, "--format", "json")[1])
    assert list(found) == ["path", "line", "column", "severity", "code", "message", "hint"]
    assert (found["path"], found["line"], found["column"], found["code"]) == (NAME, 23, 13, "unknown-name")
    assert json.loads(lint("", "--format", "json")[1]) == []


def test_github(lint):
    [line] = lint(ERROR, "--format", "github")[1].splitlines()
    assert line.startswith("::error file=my%2C game.yaml,line=23,col=13,title=unknown-name::")
    assert "%0Adid you mean 'hand'?" in line


def test_sarif(lint):
    log = json.loads(lint(WARNING, "--format", "sarif")[1])
    [result] = log["runs"][0]["results"]
    assert log["version"] == "2.1.0" and result["level"] == "warning"
    assert log["runs"][0]["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "unused-option"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%2C%20game.yaml"},
        "region": {"startLine": 23, "startColumn": 11, "endColumn": 15},
    }
