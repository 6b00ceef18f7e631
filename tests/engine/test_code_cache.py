"""Machine code is compiled once, and whatever becomes of its cache, the games are the same."""

import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rulesrun
from rulesrun import bundled
from rulesrun.engine.runtime import code_cache, native

KUHN = (bundled.RULESETS / "kuhn.yaml").read_text(encoding="utf-8")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(code_cache, "_folder", lambda: tmp_path / "code")
    return tmp_path / "code"


@pytest.fixture
def translations(monkeypatch):
    units, translate = [], native.translate
    monkeypatch.setattr(native, "translate", lambda unit: units.append(unit) or translate(unit))
    return units


def lengths(game="kuhn", **options):
    return rulesrun.playtest(rulesrun.load(game, options=options), 50).to_dict()["decisions"]


def test_a_build_is_compiled_once_and_kept_in_private(folder, translations):
    assert lengths() == lengths()
    [entry] = folder.iterdir()
    assert len(translations) == 1
    assert [stat.S_IMODE(each.stat().st_mode) for each in (folder, entry)] == [0o700, 0o600]


def test_other_rules_have_other_code_and_other_comments_do_not(folder, translations, tmp_path):
    (tmp_path / "game.yaml").write_text(f"# A comment.\n{KUHN}")
    assert lengths() == lengths("game.yaml") and len(translations) == 1
    assert lengths("leduc") != lengths("leduc", buy_in=2) and len(translations) == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda entry: entry.write_bytes(entry.read_bytes()[:-99]),
        lambda entry: entry.write_bytes(entry.read_bytes().replace(b"\x55\x48\x89\xe5", b"\xcc" * 4) + b"!"),
        lambda entry: code_cache.store(entry.name, b"what wasmtime will not load"),
    ],
)
def test_a_damaged_entry_is_compiled_again(folder, translations, damage):
    first = lengths()
    damage(*folder.iterdir())
    assert [lengths(), lengths()] == [first] * 2 and len(translations) == 2


def test_code_that_another_user_could_have_written_is_not_run(folder, translations):
    first = lengths()
    folder.chmod(0o777)
    assert lengths() == first and len(translations) == 2


def test_a_cache_that_cannot_be_written_only_costs_time(folder, translations):
    folder.write_text("in the way")
    assert lengths() == lengths() and len(translations) == 2


def test_the_cache_is_bounded(folder, monkeypatch):
    lengths("leduc")
    [old] = folder.iterdir()
    monkeypatch.setattr(code_cache, "MOST_BYTES", old.stat().st_size * 3 // 2)
    lengths("leduc", buy_in=2)
    assert len(list(folder.iterdir())) == 1 and not old.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="the variable is Linux's")
def test_processes_share_one_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    program = "import rulesrun; print(rulesrun.load('kuhn').start(3).moves())"
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(subprocess.check_output, [[sys.executable, "-c", program]] * 2))) == 1
    assert len(list((tmp_path / "rulesrun" / "code").iterdir())) == 1
