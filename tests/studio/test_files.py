"""Reading and saving: nothing is lost, and nothing outside the folder is touched."""

import os

import pytest

from rulesrun.studio.folder import version_of
from studio.studios import FRAGILE, encoded

TEXT = "name: Café\r\nabout: x\r\n"


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\r", "", 1).encode(),
    ],
)
def test_a_save_changes_only_what_was_edited(ask, root, data):
    (root / "game.yaml").write_bytes(data)
    read = ask("files/read", name="game.yaml")
    assert "Café" in read["text"]
    saved = ask("files/save", name="game.yaml", text=read["text"].replace("x", "y"), version=read["version"])
    assert (root / "game.yaml").read_bytes() == data.replace(b"x", b"y")
    assert ask("files/versions", names=["game.yaml", "no.yaml"]) == {
        "game.yaml": saved["version"],
        "no.yaml": None,
    }
    assert os.listdir(root) == ["game.yaml"]


def save_over(ask, name, old, text):
    (ask.root / name).write_bytes(old)
    return {"name": name, "text": text, "version": version_of(old)}


def test_a_damaged_byte_is_kept(ask, root):
    old = "é".encode() + b"\xff a"
    message = save_over(ask, "game.yaml", old, "")
    ask("files/save", **message | {"text": ask("files/read", name="game.yaml")["text"] + "b"})
    assert (root / "game.yaml").read_bytes() == old + b"b"


@pytest.mark.parametrize("old", [b"plain", "é".encode("cp1252")])
def test_a_ruleset_takes_any_character(ask, root, old):
    ask("files/save", **save_over(ask, "game.yaml", old, "é♥"))
    assert (root / "game.yaml").read_bytes() == "é♥".encode()


def test_a_table_keeps_the_encoding_that_its_ruleset_may_name(ask, root):
    status, body = ask.refusal("files/save", **save_over(ask, "cards.csv", b"\xe9", "é♥"))
    assert (status, body["error"]) == (422, "Cannot save 'cards.csv': its encoding has no '♥'.")
    assert (root / "cards.csv").read_bytes() == b"\xe9"


@pytest.mark.parametrize(("mine", "kept", "aside"), [(True, "mine", "theirs"), (False, "theirs", "mine")])
def test_a_conflict_loses_neither_side(ask, root, mine, kept, aside):
    message = save_over(ask, "game.yaml", b"first", "mine")
    (root / "game.yaml").write_text("theirs")
    (root / "game (set aside 1).yaml").write_text("earlier")
    status, body = ask.refusal("files/save", **message)
    assert (status, body["text"]) == (409, "theirs")
    assert ask("files/settle", name="game.yaml", text="mine", mine=mine)["aside"] == "game (set aside 2).yaml"
    assert {path.name: path.read_text() for path in root.iterdir()} == {
        "game.yaml": kept,
        "game (set aside 1).yaml": "earlier",
        "game (set aside 2).yaml": aside,
    }


def test_a_workbook_that_has_changed_is_not_replaced(ask, root):
    (root / "cards.xlsx").write_bytes(b"theirs")
    message = {"name": "cards.xlsx", "data": encoded({"": b"mine"})[""]}
    assert ask.refusal("files/replace", **message, version=version_of(b"first"))[0] == 409
    ask("files/replace", **message, version=version_of(b"theirs"))
    assert (root / "cards.xlsx").read_bytes() == b"mine"


def test_a_full_disk_leaves_the_old_file(ask, root, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    message = save_over(ask, "game.yaml", b"first", "second")
    monkeypatch.setattr(os, "fsync", full)
    assert (
        ask.refusal("files/save", **message)[1]["error"]
        == "Cannot save 'game.yaml': no space left on device."
    )
    assert {path.name: path.read_text() for path in root.iterdir()} == {"game.yaml": "first"}


def test_a_link_inside_the_folder_and_permissions_stay(ask, root):
    (root / "game.yaml").symlink_to("real.yaml")
    message = save_over(ask, "game.yaml", b"first", "second")
    (root / "real.yaml").chmod(0o640)
    ask("files/save", **message)
    assert (root / "game.yaml").is_symlink()
    assert ((root / "real.yaml").read_text(), (root / "real.yaml").stat().st_mode & 0o777) == (
        "second",
        0o640,
    )


OUT_OF_BOUNDS = [
    "../outside.yaml",
    "{outside}",
    "link.yaml",
    "dangling.yaml",
    "up/outside.yaml",
    "up/new.yaml",
    "..\\outside.yaml",
    "script.py",
    "to_script.yaml",
    ".hidden/game.yaml",
    "to_hidden/game.yaml",
    "a\0.yaml",
    "",
]


@pytest.mark.parametrize("name", OUT_OF_BOUNDS)
def test_only_a_games_files_in_the_folder_are_reached(ask, root, name):
    outside = root.parent / "outside.yaml"
    (root / ".hidden").mkdir()
    for path in (outside, root / "script.py", root / ".hidden/game.yaml"):
        path.write_text(FRAGILE)
    links = {"link.yaml": outside, "dangling.yaml": "../new.yaml", "up": "..", "to_script.yaml": "script.py"}
    for link, target in (links | {"to_hidden": ".hidden"}).items():
        (root / link).symlink_to(target)
    name, before = name.format(outside=outside), sorted(root.parent.rglob("*"))
    message = {"name": name, "game": name, "names": [name], "text": "x", "data": "", "mine": True, "task": ""}
    message |= {"version": version_of(FRAGILE.encode()), "files": encoded({"a.csv": b"a"})}
    paths = ["files/read", "files/versions", "files/save", "files/replace", "files/settle", "games/add"]
    paths += ["games/zipped", "loading/outline", "documents/rulebook", "studies/playtest", "tables/deal"]
    for path in paths:
        assert ask.refusal(path, **message)[0] == 403, path
    assert ask("games/gallery")["own"] == []
    assert sorted(root.parent.rglob("*")) == before
    assert outside.read_text() == FRAGILE


@pytest.mark.parametrize(
    "message", [{}, {"name": 3}, {"name": "a.yaml"}, {"name": "a.yaml", "text": "", "version": 1}]
)
def test_a_message_of_the_wrong_shape_is_refused(ask, root, message):
    (root / "a.yaml").write_text("a")
    assert ask.refusal("files/save", **message)[0] == 400
