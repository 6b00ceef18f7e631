"""Pyodide is fetched once, checked, and explained when it cannot be had. A folder on loopback is the CDN."""

import hashlib
import io
import sys
import tarfile

import pytest

from portable.sites import hosted
from rulesrun.diagnostics import UsageError
from rulesrun.engine import cache
from rulesrun.portable import runtime
from rulesrun.portable.runtime import Runtime

FILES = {name: f"the content of {name}".encode() for name in runtime.PYODIDE_FILES}


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """A folder of stand-ins for Pyodide's files, on a machine with no npm and an empty cache."""
    folder = tmp_path / "package"
    folder.mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    monkeypatch.setattr(
        runtime, "PYODIDE_FILES", {name: hashlib.sha256(FILES[name]).hexdigest() for name in FILES}
    )
    monkeypatch.setattr(cache, "folder_for", lambda name: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path / "programs"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with hosted(folder) as address:
        monkeypatch.setattr(runtime, "CDN", address)
        yield folder


def install_npm(folder, script):
    program = folder.parent / "programs" / "npm"
    program.parent.mkdir()
    program.write_text(f"#!{sys.executable}\nimport shutil, sys\n{script}\n")
    program.chmod(0o755)


def test_it_is_fetched_once(shelf):
    told = []
    assert Runtime(tell=told.append).pyodide() == FILES
    (shelf / "pyodide.mjs").unlink()
    assert Runtime(tell=told.append).pyodide() == FILES
    assert told == [f"Fetching Pyodide {runtime.PYODIDE}. This happens once."]


def test_a_damaged_cache_is_filled_again(shelf):
    Runtime().pyodide()
    next((shelf.parent / "cache").iterdir()).write_bytes(b"spoilt")
    assert Runtime().pyodide() == FILES


def test_a_file_that_has_been_changed_is_refused_and_not_kept(shelf):
    (shelf / "pyodide.asm.wasm").write_bytes(b"something else")
    with pytest.raises(UsageError, match=r"pyodide\.asm\.wasm is damaged.*checksum"):
        Runtime().pyodide()
    assert not (shelf.parent / "cache").exists()


def test_with_no_network_the_message_says_what_to_do(shelf, monkeypatch):
    with hosted(shelf) as closed:
        monkeypatch.setattr(runtime, "CDN", closed)
    with pytest.raises(
        UsageError, match=r"(?s)cannot fetch Pyodide.*refused.*--runtime FOLDER.*npm pack pyodide@"
    ):
        Runtime().pyodide()


def test_npm_is_used_where_it_is_installed(shelf):
    with tarfile.open(packed := shelf.parent / f"pyodide-{runtime.PYODIDE}.tgz", "w:gz") as archive:
        archive.add(shelf, "package")
        archive.addfile(tarfile.TarInfo("../stray"), io.BytesIO())
    (shelf / "pyodide.mjs").unlink()
    install_npm(shelf, f"shutil.copy({str(packed)!r}, '.')")
    assert Runtime().pyodide() == FILES


def test_npms_own_reason_is_passed_on(shelf):
    install_npm(shelf, "sys.exit('npm notice x\\nnpm error code ENOTFOUND')")
    with pytest.raises(UsageError, match=r"(?s)npm error code ENOTFOUND\n.*--runtime FOLDER"):
        Runtime().pyodide()


def test_a_given_folder_is_checked_too(shelf):
    assert Runtime(shelf).pyodide() == Runtime(shelf.parent).pyodide() == FILES
    (shelf / "python_stdlib.zip").write_bytes(b"of another version")
    with pytest.raises(
        UsageError, match=r"--runtime: its python_stdlib\.zip is damaged, or of another version"
    ):
        Runtime(shelf).pyodide()
    with pytest.raises(UsageError, match=r"(?s)--runtime: cannot read .*numpy.*pip download numpy=="):
        Runtime(shelf).numpy()
