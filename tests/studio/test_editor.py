"""The editor's messages, its words, and its copy of CodeMirror."""

import json
import re
from pathlib import Path

import pytest

from editing.desk import GAME, KITTY, MENU, copy_of, lay_out
from rulesrun.diagnostics import UsageError
from rulesrun.studio import editor

ROOT = Path(__file__).parents[2]
STATIC = Path(editor.__file__).parent / "static"


def ask(folder, action, pointer="^", text=GAME, file="game.yaml", game="game.yaml", **more):
    """The place is counted as the page counts it: in UTF-16, and without a byte-order mark."""
    *above, line = (
        text[: text.index(pointer.replace("^", "")) + pointer.index("^")].lstrip("\ufeff").split("\n")
    )
    place = {"line": len(above) + 1, "column": len(line.encode("utf-16-le")) // 2 + 1}
    return editor.answer(folder, action, {"game": game, "texts": {file: text}, "file": file, **place, **more})


def test_columns_are_the_pages(tmp_path):
    lay_out(tmp_path)
    text = "\ufeff" + GAME.replace("\n", "\r\n")
    found = ask(tmp_path, "hover", "has {^points}", text)
    assert (found["name"], found["line"], found["column"], found["endColumn"]) == ("points", 55, 29, 35)
    found = ask(tmp_path, "hover", "^format", text)
    assert (found["name"], found["column"], found["endColumn"]) == ("format", 1, 7)


def test_while_a_library_is_shown_the_problems_are_the_whole_games(tmp_path):
    lay_out(tmp_path)
    (tmp_path / "menu.csv").write_text(MENU.replace("gain(1)", "gian(1)"), "utf-8")
    answer = ask(
        tmp_path, "problems", "^", KITTY.replace("r.points", "r.pints"), "rules/kitty.yaml", quick=True
    )
    places = [(each["file"], each["line"], each["letter"]) for each in answer["problems"]]
    assert (places, answer["isReadable"]) == ([("menu.csv", 2, "E"), ("rules/kitty.yaml", 6, "")], True)


def test_a_definition_in_a_bundled_library_comes_with_its_lines(tmp_path):
    text = copy_of("euchre", tmp_path).read_text("utf-8")
    [place] = ask(tmp_path, "definition", "p^lay_to_trick(", text)["places"]
    first, *rest = place["excerpt"].splitlines()
    assert (place["file"], place["library"], first.partition("(")[0]) == ("", "trick_taking", "play_to_trick")
    assert rest and all(line.startswith("  ") for line in rest)


def test_nothing_outside_the_folder_is_read(tmp_path):
    (folder := tmp_path / "studio").mkdir()
    lay_out(folder)
    outside = GAME.replace("rules/", "studio/rules/").replace("menu.csv", "studio/menu.csv")
    (tmp_path / "other.yaml").write_text(outside, "utf-8")
    assert ask(folder, "rename", "t^ip(other)", name="thank")["places"] == 2
    (folder / "link.yaml").symlink_to(tmp_path / "other.yaml")
    for game in ("../other.yaml", "link.yaml", str(tmp_path / "other.yaml")):
        with pytest.raises(UsageError, match="not a file in the studio's folder"):
            ask(folder, "problems", game=game, quick=True)


@pytest.mark.parametrize(
    ("action", "more", "reason"),
    [
        ("hover", {"line": 0}, "count from 1"),
        ("hover", {"texts": {}}, "no text for 'game.yaml'"),
        ("hover", {"game": "gone.yaml"}, "there is no file 'gone.yaml'"),
        ("format", {}, "no action 'format'"),
    ],
)
def test_a_bad_message_is_refused(action, more, reason, tmp_path):
    lay_out(tmp_path)
    with pytest.raises(UsageError, match=reason):
        ask(tmp_path, action, **more)


def test_the_coloured_keywords_are_the_grammars():
    grammar = re.sub(r"(?m)(?:^| )// .*", "", (ROOT / "grammar/rulesrun.lark").read_text("utf-8"))
    script = (STATIC / "editor-language.js").read_text("utf-8")
    lists = re.findall(r"const (?:RESERVED|OPENING|JOINING) = words\(`([^`]*)`", script)
    assert set(" ".join(lists).split()) == set(re.findall(r'"([a-z]+)"', grammar))


def test_the_bundle_has_pinned_versions_their_licences_and_all_that_is_used():
    lock = (ROOT / "tools/codemirror/package-lock.json").read_text("utf-8")
    packages = json.loads(lock)["packages"]
    asked = packages.pop("")["devDependencies"]
    locked = {path.removeprefix("node_modules/"): each["version"] for path, each in packages.items()}
    assert asked.items() <= locked.items() and "://" not in lock
    notices = (STATIC / "codemirror-licences.txt").read_text("utf-8")
    licensed = dict(re.findall(r"^== (\S+) (\S+)\n\n(?:MIT License|Copyright)", notices, re.M))
    assert licensed == {name: version for name, version in locked.items() if "esbuild" not in name}
    exports = re.search(r"export ?\{([^}]*)\};\s*\Z", (STATIC / "codemirror.js").read_text("utf-8"))[1]
    scripts = "".join(path.read_text("utf-8") for path in STATIC.glob("editor*.js"))
    assert set(re.findall(r"\bcm\s*\.(\w+)", scripts)) == set(re.findall(r"as (\w+)", exports))
