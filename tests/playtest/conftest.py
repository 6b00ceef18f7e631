import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a ruleset into the working folder, which is empty."""
    monkeypatch.chdir(tmp_path)

    def write(text, name="game.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write
