#!/usr/bin/env python3
"""Runs rulesrun from this checkout, first installing what it needs into `.venv`.

python3 run.py spite.yaml     takes any arguments of `rulesrun`
python3 run.py --tests        takes any further arguments of pytest
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
TEST_EXTRAS = "[dev,rl,cluster]"


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"rulesrun needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["--tests"]
    try:
        set_up(TEST_EXTRAS if testing else "")
    except OSError as error:
        sys.exit(f"Could not set up {VENV}: {error}")
    except KeyboardInterrupt:
        return 130
    if testing:
        os.chdir(ROOT)
        return hand_over("-m", "pytest", "--numprocesses=logical", *arguments[1:])
    # -P keeps Python files that lie beside a ruleset from being imported.
    return hand_over("-P", "-m", "rulesrun", *arguments)


def set_up(extras: str) -> None:
    """Installs the project, unless the last install that finished was of this one with these extras."""
    project = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)  # a moved checkout is a new one
    digest = hashlib.sha256(project).hexdigest()
    stamp = VENV / "rulesrun-installed"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() in (digest + extras, digest + TEST_EXTRAS):
        return
    print(f"Installing rulesrun{extras} into {VENV}. This happens once.", file=sys.stderr, flush=True)
    stamp.unlink(missing_ok=True)
    if not PYTHON.exists():
        for link in PYTHON.parent.glob("python*"):  # left by a Python that has since been removed
            if not link.exists():
                link.unlink()
        venv.create(VENV, symlinks=os.name != "nt")
    if not succeeds(PYTHON, "-c", "import pip"):
        add_pip()
    if not install([PYTHON, "-m", "pip"], "--editable", f".{extras}"):
        sys.exit("The install failed, for the reason above. Run the same command to try again.")
    succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "interpreter")  # an editable install leaves this undone
    stamp.write_text(digest + extras)


def add_pip() -> None:
    """Debian and Ubuntu package `ensurepip` apart from Python. Without it, the system's pip does the job."""
    if succeeds(PYTHON, "-m", "ensurepip"):
        return
    if importlib.util.find_spec("pip") and install([sys.executable, "-m", "pip", "--python", PYTHON], "pip"):
        return
    sys.exit(
        "This Python has no working pip or ensurepip, so it cannot install packages.\n"
        "On Debian or Ubuntu, run `sudo apt install python3-venv`, then this command again."
    )


def install(pip: list[str | Path], *what: str) -> bool:
    command = [*pip, "install", "--quiet", "--disable-pip-version-check", "--no-user", *what]
    return subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def hand_over(*arguments: str) -> int:
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, which decides what it means.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
