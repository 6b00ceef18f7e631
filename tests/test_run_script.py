"""`run.py`, on a checkout whose pip only notes what it was asked to install."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PIP = """
import os, sys
print("pip chatter")
if os.path.exists("offline"):
    sys.exit(1)
with open("installs", "a") as log:
    print(sys.argv[-1], file=log)
"""
ECHO = "import sys; print(__name__, sys.argv[1:]); sys.exit(3)"


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "a checkout"
    (tmp_path / "mocks").mkdir()
    (tmp_path / "mocks/pip.py").write_text(f"if __name__ == '__main__': exec({PIP!r})")
    (tmp_path / "mocks/rulesrun.py").write_text(ECHO)
    (tmp_path / "mocks/pytest.py").write_text(ECHO)
    root.mkdir()
    (root / "pyproject.toml").write_text("first")
    shutil.copy(Path(__file__).parent.parent / "run.py", root)
    return root


def run(checkout, *arguments):
    environment = {**os.environ, "PYTHONPATH": str(checkout.parent / "mocks")}
    command = [sys.executable, checkout / "run.py", *arguments]
    return subprocess.run(command, cwd=checkout.parent, env=environment, capture_output=True, text=True)


def test_it_installs_once_and_passes_on_arguments_output_and_status(checkout):
    (checkout.parent / "rulesrun.py").write_text("print('a file beside the ruleset')")
    first = run(checkout, "my game.yaml", "--json")
    assert (first.returncode, first.stdout) == (3, "__main__ ['my game.yaml', '--json']\n")
    assert "pip chatter" in first.stderr
    assert run(checkout, "list").stderr == ""
    assert run(checkout, "--tests", "-x").stdout == "__main__ ['--numprocesses=logical', '-x']\n"
    run(checkout, "list")
    (checkout / "pyproject.toml").write_text("second")
    run(checkout, "list")
    assert (checkout / "installs").read_text().split() == [".", ".[dev,rl,cluster]", "."]


def test_a_failed_install_is_tried_again(checkout):
    (checkout / "offline").touch()
    failed = run(checkout, "list")
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "The install failed" in failed.stderr
    (checkout / "offline").unlink()
    assert run(checkout, "list").returncode == 3


def test_a_python_that_cannot_install_says_what_to_do(checkout):
    for module in ("pip", "ensurepip"):
        (checkout.parent / f"mocks/{module}.py").write_text("raise SystemExit(1)")
    failed = run(checkout, "list")
    assert failed.returncode == 1
    assert "apt install python3-venv" in failed.stderr
