"""The gallery, and games going in and out as files."""

import base64
import io
import zipfile

import pytest

import rulesrun
from rulesrun import bundled
from studio.studios import FRAGILE, encoded

PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return archive.getvalue()


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_gallery_has_every_bundled_game(ask):
    boxes = [box for family in ask("games/gallery")["families"] for box in family["games"]]
    assert sorted(box["game"] for box in boxes) == bundled.game_names()
    assert all(box["about"] and box["players"] for box in boxes)


def test_each_copy_has_its_own_files(ask, root):
    games = [ask("games/start", name="My ../Band!", **{"from": "warband"})["game"] for _ in range(2)]
    assert games == ["my_band/my_band.yaml", "my_band-2/my_band.yaml"]
    assert ask("loading/outline", game=games[1])["files"] == [
        f"my_band-2/{name}" for name in ("my_band.yaml", "warband.csv", "warband_wall.txt")
    ]
    assert rulesrun.lint(root / games[1]) == []
    assert [box["game"] for box in ask("games/gallery")["own"]] == games
    assert ask.refusal("games/start", name="x", **{"from": "../lib/melds"})[0] == 404


def test_a_broken_game_is_still_listed_and_opened(ask, root):
    game = ask("games/start", name="Storm")["game"]
    (root / game).write_text("name: [")
    (root / "library.yaml").write_text("format: 1\ndefine: {}\n")
    (root / "loose.yaml").write_text(FRAGILE)
    assert [box["name"] for box in ask("games/gallery")["own"]] == ["Fragile", "storm"]
    assert ask("loading/outline", game=game) == {"name": "storm", "isRead": False, "files": [game]}


def test_a_game_goes_out_and_comes_in_with_its_tables_and_art(ask, root):
    game = ask("games/start", name="Town", **{"from": "builder"})["game"]
    assert ask("games/add", game=game, files=encoded({"back.svg": PICTURE})) == {"added": ["art/back.svg"]}
    archive = base64.b64decode(ask("games/zipped", game=game)["data"])
    assert ask("games/bring", files=encoded({"town.zip": archive})) == {
        "game": "town-2/town.yaml",
        "left": [],
    }
    assert files_in(root / "town-2") == files_in(root / "town")
    assert set(files_in(root / "town")) == {"town.yaml", "builder.csv", "art/back.svg"}


def test_a_file_is_replaced_only_with_leave(ask, root):
    game = ask("games/start", name="Town", **{"from": "builder"})["game"]
    files = encoded({"builder.csv": b"name\nNew\n", "more.csv": b"name\n"})
    before = files_in(root)
    assert ask.refusal("games/add", game=game, files=files)[1]["taken"] == ["builder.csv"]
    assert files_in(root) == before
    ask("games/add", game=game, files=files, replace=True)
    assert (root / "town/builder.csv").read_bytes() == b"name\nNew\n"


def test_a_zip_puts_only_a_games_files_in_a_new_folder(ask, root):
    members = {"lib.yaml": "format: 1", "g.yaml": FRAGILE, "../up.yaml": "x", "/top.yaml": "x", "run.py": "x"}
    brought = ask("games/bring", files=encoded({"g.zip": zipped(members)}))
    assert brought == {"game": "g/g.yaml", "left": ["../up.yaml", "/top.yaml", "run.py"]}
    assert set(files_in(root.parent)) == {"games/g/g.yaml", "games/g/lib.yaml"}


def test_a_spreadsheet_gets_a_game_round_it(ask, root):
    table = "Title;Number;Cost\r\nRaft;10;0\r\nSkiff;10;1\r\n".encode("utf-8-sig")
    game = ask("games/bring", files=encoded({"Harbour cards.csv": table}))["game"]
    assert game == "harbour_cards/harbour_cards.yaml"
    assert ask("documents/cards", game=game)["cards"] == 20


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.zip": b"not a zip"}, "it is damaged"),
        ({"a.png": b""}, "Choose a ruleset"),
        ({"a.xlsx": b"not a workbook"}, "Cannot start from 'a.xlsx'"),
        ({"g.yaml": FRAGILE.encode(), "big.csv": b"a" * 1_000_001}, "over the limit"),
    ],
)
def test_files_that_make_no_game_leave_nothing(ask, root, files, words):
    assert words in ask.refusal("games/bring", files=encoded(files))[1]["error"]
    assert not list(root.iterdir())
