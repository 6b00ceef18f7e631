"""rulesrun works once installed, with no checkout to lean on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# The build tools and dependencies that are already here will do, so nothing is downloaded.
OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(project):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", project.parent, project)
    return next(project.parent.glob("rulesrun-*.whl"))


def git_url(project):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], ["commit", "--message", "Copy"]):
        run("git", *settings, *command, cwd=project, env=environment)
    return f"git+{project.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_rulesrun_playtests_in_an_empty_folder(package, tmp_path):
    project, installed, empty = tmp_path / "project", tmp_path / "installed", tmp_path / "empty"
    for folder in ("interpreter", "grammar", "rulesets"):
        shutil.copytree(ROOT / folder, project / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, project)
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        *OFFLINE,
        "--no-compile",
        "--target",
        installed,
        package(project),
    )
    project.rename(tmp_path / "gone")
    empty.mkdir()
    outside = {"cwd": empty, "env": {**os.environ, "PYTHONPATH": str(installed)}}

    where = "import rulesrun.bundled as b, rulesrun.reader as r; r.read('spite'); print(b.GRAMMAR)"
    assert Path(run(sys.executable, "-c", where, **outside).strip()).is_relative_to(installed)
    command = shutil.which("rulesrun", path=installed / "bin")
    assert "Spite & Malice" in run(command, "spite.yaml", "--games", "20", **outside)
    assert not list(empty.iterdir())
