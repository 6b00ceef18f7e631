"""Runs the commands in docs/designers.md."""

import re
import shlex
from pathlib import Path

import pytest
import yaml

from rulesrun.cli import main

PAGE = (Path(__file__).parents[2] / "docs" / "designers.md").read_text(encoding="utf-8")
_, HOOKS, WORKFLOW = map(yaml.safe_load, re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL))
CHECKS = [f"{hook['entry']} games/*.yaml" for hook in HOOKS["repos"][0]["hooks"]]
CHECKS += [
    step["run"] for step in WORKFLOW["jobs"]["check"]["steps"] if step.get("run", "").startswith("rulesrun")
]


def test_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in re.findall(r"(?m)^rulesrun (.*)", PAGE):
        assert main(shlex.split(line)) == 0, line
    starts = {
        "phases.svg": "<svg",
        "rules.md": "# My game",
        "rules.html": "<!doctype",
        "cards.html": "<!doctype",
    }
    for name, start in starts.items():
        assert Path(name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize("line", CHECKS)
def test_checks_pass_a_good_game_and_fail_a_bad_one(tmp_path, monkeypatch, line):
    monkeypatch.chdir(tmp_path)
    main(["new", "games/a.yaml"])
    arguments = shlex.split(line.replace("*", "a"))[1:]
    assert main(arguments) == 0
    Path("games/a.yaml").write_text(Path("games/a.yaml").read_text().replace("when: matches(card)", ""))
    assert main(arguments) == 1
