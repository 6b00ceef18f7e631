"""Which pictures a ruleset names, and what is said of those that cannot be shown."""

import io
import json
import random
import subprocess
import sys
import zlib

import pytest
from PIL import Image

import rulesrun
from look.studio import BLUE, GREEN, RED, colours, fronts, painter_of, png, svg, words_in, write
from rulesrun import limits
from rulesrun.cli import main
from rulesrun.diagnostics import RulesetError
from rulesrun.engine.game import compiled_of
from rulesrun.engine.learning.cache import key_of
from rulesrun.engine.saved import replay, to_saved
from rulesrun.engine.state import snapshot_of
from rulesrun.look import rasters
from rulesrun.reader import read
from rulesrun.report.faces.painter import Painter
from rulesrun.table.web.gallery import Gallery

ONE = "cards: [{name: Skiff, image: skiff.png}]\n"


def test_a_path_starts_from_the_file_that_it_is_written_in(tmp_path):
    text = """use: [parts/more.yaml]
cards:
  - {name: Skiff, image: art\\skiff.png}
  - {from: data/cards.csv, columns: {Art: image}, image: "art/{name}.png"}
"""
    files = {
        "parts/more.yaml": "format: 1\ncards: [{name: Raft, image: raft.png}]",
        "data/cards.csv": "Name,Art\nBarge,1-3 (big).png\nCounting House,\nBlank,none\n",
        "art/skiff.png": png(RED),
        "parts/raft.png": png(GREEN),
        "data/1-3 (big).png": png(BLUE),
        "art/Counting House.png": png(GREEN),
    }
    painter = painter_of(tmp_path, text, files)
    assert colours(painter) == {"Skiff": RED, "Raft": GREEN, "Barge": BLUE, "Counting House": GREEN}
    assert painter.warnings == []


def test_sides_and_later_rows_have_their_own_pictures(tmp_path):
    text = """attributes: {pips: 1..3}
cards:
  - {name: Die, sides: {pips: 1..3}, image: "{pips}.png"}
  - {name: Coin, sides: [{pips: 1, image: 3.png}, {pips: 2}], image: 1.png}
  - {name: Twice}
  - {name: Twice, image: 2.png}
"""
    painter = painter_of(tmp_path, text, {"1.png": png(RED), "2.png": png(GREEN), "3.png": png(BLUE)})
    expected = {"Die 1": RED, "Die 2": GREEN, "Die 3": BLUE, "Coin 1": BLUE, "Coin 2": RED, "Twice": GREEN}
    assert colours(painter) == expected


def test_an_attribute_called_image_is_still_an_attribute(tmp_path):
    text = "attributes: {image: [sun, moon]}\ncards: [{name: '{image} card', image: all}, {from: more.csv}]\n"
    path = write(tmp_path, text, {"more.csv": "Name,Image\nDusk,moon\n"})
    cards = rulesrun.load(path).position({"row": ["sun card", "moon card", "Dusk"]}).view(0).zones["row"]
    assert [card.attributes["image"] for card in cards] == ["sun", "moon", "moon"]
    assert rulesrun.lint(path) == []


def test_a_column_of_images_stops_no_game_that_it_did_not_stop_before(tmp_path):
    table = "Name,Image,Images,image\nSkiff,https://example.com/a.png,x,y\nRaft,2026-03-04,,\n,stray.png,,\n"
    path = write(tmp_path, "cards: [{from: cards.csv}]\n", {"cards.csv": table})
    assert [face.name for face in compiled_of(rulesrun.load(path)).rules.faces] == ["Skiff", "Raft"]
    found = rulesrun.lint(path)
    assert {each.severity for each in found} == {"warning"}
    assert [each.message for each in found if each.code == "bad-image"] == [
        "row 2, column B (Image): 'https://example.com/a.png' is not a path inside the ruleset's folder",
        "row 3, column B (Image): '2026-03-04' is not a kind of file that can be shown",
    ]


def test_an_unread_column_of_pictures_is_told_how_to_become_art(tmp_path):
    [found] = rulesrun.lint(write(tmp_path, "cards: [{from: a.csv}]\n", {"a.csv": "Name,Art\nSkiff,a.PNG\n"}))
    assert "`columns: {Art: image}`" in found.hint


def claiming(width, height):
    """A small PNG whose header claims this size."""
    header = b"IHDR" + width.to_bytes(4) + height.to_bytes(4) + png()[24:29]
    return png()[:12] + header + zlib.crc32(header).to_bytes(4) + png()[33:]


def noise(kind, size=(64, 64)):
    saved = io.BytesIO()
    Image.frombytes("RGB", size, random.Random(0).randbytes(3 * size[0] * size[1])).save(saved, kind)
    return saved.getvalue()


BOMB = "".join(f'<g id="g{n}">' + f'<use href="#g{n - 1}"/>' * 10 + "</g>" for n in range(1, 9))
LAUGHS = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
FLAWS = {
    "cut short": ("a.png", noise("PNG")[:4000], "is damaged: image file is truncated"),
    "a cut JPEG": ("a.jpg", noise("JPEG")[:1500], "is damaged"),
    "text": ("a.png", b"<html>Not found</html>", "is not a PNG, JPEG, WebP or GIF picture"),
    "a TIFF": ("a.png", png(kind="TIFF"), "is not a PNG, JPEG, WebP or GIF picture"),
    "empty": ("a.png", b"", "is empty"),
    "large": ("a.png", claiming(7000, 7000), "has 7,000 x 7,000 pixels, more than the 40,000,000"),
    "vast": ("a.png", claiming(90_000, 90_000), "has too many pixels"),
    "long": ("a.svg", svg(" " * limits.SVG_BYTES), "is more than 1,000,000 bytes long"),
    "unclosed": ("a.svg", svg("\n\n<g>"), "is damaged at line 3: mismatched tag"),
    "other XML": ("a.svg", "<html/>", "is not an SVG picture"),
    "uses": ("a.svg", svg('<g id="g0"/>' + BOMB), "has more than 100,000 shapes"),
    "a circle": ("a.svg", svg('<g id="a"><use href="#a"/></g>'), "inside themselves"),
    "entities": ("a.svg", f'<!DOCTYPE svg [<!ENTITY e0 "ha">{LAUGHS}]>' + svg("&e11;"), "is damaged"),
    "a file": ("a.svg", '<!DOCTYPE svg [<!ENTITY e SYSTEM "game.yaml">]>' + svg("&e;"), "is damaged"),
    "a kind": ("a.psd", png(), "is not a kind of file that can be shown"),
    "outside": ("../a.png", png(), "is not a path inside the ruleset's folder"),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_picture_that_cannot_be_shown_is_named_with_the_reason(tmp_path, flaw):
    name, content, said = FLAWS[flaw]
    painter = painter_of(tmp_path / "game", f"cards: [{{name: Skiff, image: {name}}}]\n", {name: content})
    [found] = painter.warnings
    assert (found.code, found.severity, found.line, found.span.text) == ("bad-image", "warning", 10, name)
    assert said in found.message and found.hint
    assert not painter.art.images and "Skiff" in fronts(painter)["Skiff"]


def test_a_missing_picture_is_a_warning_of_lint_and_cards(tmp_path, capsys):
    path = write(tmp_path, ONE, {"Skif.png": png()})
    [found] = rulesrun.lint(path)
    assert (found.code, found.severity, found.hint) == (
        "missing-image",
        "warning",
        "did you mean 'Skif.png'?",
    )
    assert main(["cards", str(path)]) == 0
    out, err = capsys.readouterr()
    assert "Skiff" in out and "game.yaml:10:30: warning: 'skiff.png' is missing" in err


def test_a_link_does_not_lead_out_of_the_folder(tmp_path):
    (tmp_path / "private.png").write_bytes(png())
    (tmp_path / "game").mkdir()
    (tmp_path / "game/skiff.png").symlink_to(tmp_path / "private.png")
    painter = painter_of(tmp_path / "game", ONE)
    assert not painter.art.names and "outside the ruleset's folder" in painter.warnings[0].message


def test_many_missing_pictures_are_counted(tmp_path):
    text = "attributes: {n: 1..200}\ncards: [{name: 'Card {n}', n: all, image: '{n}.png'}]\n"
    found = painter_of(tmp_path, text).warnings
    assert len(found) == 50 and "150 more are not shown" in found[-1].hint


@pytest.mark.parametrize(
    ("content", "colour"),
    [
        (png((0, 255, 255, 0), kind="JPEG", mode="CMYK"), (255, 0, 0)),
        (png(0x8000, mode="I;16"), (128, 128, 128)),
        (png((0, 0, 220, 100), mode="RGBA"), (0, 0, 220, 100)),
        (png(GREEN, kind="GIF"), GREEN),
        (png(GREEN, kind="WEBP", lossless=True), GREEN),
    ],
    ids=["CMYK", "16 bits", "translucent", "GIF", "WebP"],
)
def test_a_picture_keeps_its_colour(content, colour):
    shown = Image.open(io.BytesIO(rasters.fitted(content, 100).data))
    assert shown.getpixel((5, 5)) == pytest.approx(colour, abs=2)


def test_a_photograph_is_turned_upright_shrunk_and_rid_of_its_notes():
    notes = Image.Exif()
    notes[0x0112], notes[0x010E] = 6, "taken at home"
    picture = rasters.fitted(png(size=(400, 200), kind="JPEG", exif=notes), 100)
    assert Image.open(io.BytesIO(picture.data)).size == (50, 100) and b"home" not in picture.data


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        ("tarot", (70, 120)),
        ("70x100mm", (70, 100)),
        ("2.5 x 3.5 in", (63.5, 88.9)),
        ("6,3\u00d78,8 cm", (63, 88)),
    ],
)
def test_sizes(tmp_path, size, expected):
    assert read(write(tmp_path, f"look:\n  size: {size}\n")).look.size == expected


@pytest.mark.parametrize(
    ("look", "said"),
    [
        ("size: pokr", "did you mean 'poker'?"),
        ("size: 63x88", "with a unit"),
        ("size: 63x88in", "each edge must be from 20 to 200 mm"),
        ("icons: {':coin:': coin.png}", "with no colons"),
    ],
)
def test_a_mistake_in_the_look_is_an_error(tmp_path, look, said):
    with pytest.raises(RulesetError) as raised:
        read(write(tmp_path, f"look:\n  {look}\n"))
    assert raised.value.diagnostics[0].line == 11 and said in str(raised.value)


WHOLE = """cards: [{name: Skiff, about: "+2 :trade:.", image: skiff.png, copies: 3}]
look: {front: card.html, back: back.svg, icons: {trade: coin.svg}}
"""
WHOLE_FILES = {
    "skiff.png": png(),
    "back.svg": svg(),
    "coin.svg": svg("<circle r='4'/>"),
    "card.html": "<style>body {background: url(paper/grain.png)}</style>{name}{image}{text}",
    "paper/grain.png": png(BLUE),
}


def test_redrawn_art_changes_no_policys_key(tmp_path):
    before = key_of(compiled_of(rulesrun.load(write(tmp_path, WHOLE, WHOLE_FILES))))
    path = write(tmp_path, WHOLE, {"skiff.png": png(BLUE), "card.html": "{name}"})
    assert key_of(compiled_of(rulesrun.load(path))) == before


def test_a_playtest_opens_no_art(tmp_path):
    script = """import sys
from rulesrun.cli import main
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
main(["playtest", "game.yaml", "--games", "2", "--bots", "random"])
print(*opened, *sys.modules, sep="\\n")"""
    write(tmp_path, WHOLE, WHOLE_FILES)
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    lines = done.stdout.splitlines()
    assert "game.yaml" in lines and not {"PIL", "nh3", "tinycss2"} & set(lines)
    assert not [line for line in lines if line.endswith(tuple(WHOLE_FILES))]


def test_a_saved_game_holds_no_art_and_finds_it_beside_its_ruleset(tmp_path):
    path = write(tmp_path, WHOLE, WHOLE_FILES)
    saved = json.loads(json.dumps(to_saved(snapshot_of(rulesrun.load(path).start(1)))))
    assert list(saved["files"]) == ["game.yaml"]
    ruleset = next(replay(saved, "saved.json")).compiled.ruleset
    painter = Painter(ruleset)
    assert words_in(fronts(painter)["Skiff"]) == "Skiff +2 trade." and painter.warnings == []
    assert (
        len(Gallery(ruleset).fields["pictures"]),
        len(Gallery(ruleset, str(path)).fields["pictures"]),
    ) == (0, 4)


def test_a_copy_of_a_game_has_its_art(tmp_path):
    path = write(tmp_path / "old", WHOLE, WHOLE_FILES)
    assert main(["new", str(tmp_path / "new/game.yaml"), "--from", str(path)]) == 0
    assert rulesrun.lint(tmp_path / "new/game.yaml") == []
    assert (tmp_path / "new/paper/grain.png").read_bytes() == png(BLUE)


def test_a_ruleset_round_a_table_takes_its_art(tmp_path):
    write(tmp_path, "", {"cards.csv": "Name,Cost,Art\nSkiff,1,a.png\nRaft,2,a.png\n", "a.png": png()})
    assert main(["new", str(tmp_path / "mine.yaml"), "--from", str(tmp_path / "cards.csv")]) == 0
    assert colours(Painter(compiled_of(rulesrun.load(tmp_path / "mine.yaml")).ruleset)) == {
        "Skiff": RED,
        "Raft": RED,
    }


@pytest.mark.parametrize("line", ["cards -o card.html", "rulebook -o card.html", "graph -o back.svg"])
def test_no_command_writes_over_art(tmp_path, monkeypatch, capsys, line):
    monkeypatch.chdir(write(tmp_path, WHOLE, WHOLE_FILES).parent)
    command, flag, name = line.split()
    assert main([command, "game.yaml", flag, name]) == 2
    assert "it is part of the ruleset" in capsys.readouterr().err
    assert (tmp_path / name).read_text() == WHOLE_FILES[name]
