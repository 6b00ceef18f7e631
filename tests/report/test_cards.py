import io
import json
import re
import shlex
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

import rulesrun
from lint.linting import game
from look.studio import BLUE, GREEN, RED, painter_of, png, svg, words_in, write
from rulesrun import bundled
from rulesrun.cli import main
from rulesrun.language import check
from rulesrun.reader import read_text
from rulesrun.report import screenshots
from rulesrun.report.cards import cutouts, sheets
from rulesrun.report.faces.painter import Painter
from rulesrun.report.tabletop import tabletop_files

needs_chromium = pytest.mark.skipif(not shutil.which("chromium"), reason="needs `chromium` on the PATH")
PLAIN = """
    cards:
      - {name: <Joker>, copies: seats - 1, abilities: [wild(2), sweep], about: Tom & Jo}
      - {name: Token, copies: 2, in: hand}
    abilities:
      wild(n): {about: "Counts {n}."}
      sweep: {after: this enters pile, do: move pile to deck}
    """


def plain_sheets(paper="a4", **options):
    painter = Painter(check(read_text(game(PLAIN)), players=3))
    return sheets(painter, cutouts(painter.rules), paper, **options)


def cards_in(page):
    return [words_in(each) for each in re.findall("<article.*?</article>", page, re.S)]


@pytest.fixture
def cards(tmp_path, monkeypatch, capsys):
    """Runs the command on game.yaml, and gives what it wrote and what it said."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        assert main(["cards", "game.yaml", *arguments]) == status
        return capsys.readouterr()

    return run


def test_every_copy_is_printed_with_its_text():
    printed = Counter(cards_in(plain_sheets()))
    joker = (
        "&lt;Joker&gt; Tom &amp; Jo Wild 2. Counts 2. "
        "Sweep. When this card goes to the pile, move all the cards in the pile to the deck."
    )
    assert (printed.total(), printed["Q ♠\ufe0e Q ♠\ufe0e"], printed[joker], printed["Token"]) == (
        60,
        1,
        2,
        6,
    )


@pytest.mark.parametrize("name", bundled.game_names())
@pytest.mark.sampled
def test_a_bundled_games_cards_have_their_art_and_room_for_their_text(name, capsys):
    assert main(["cards", name]) == 0
    out, err = capsys.readouterr()
    assert re.fullmatch(rf"{out.count('<article')} cards?(, for --players \d+)?\n", err)


def test_a_picture_is_in_the_file_once_however_many_cards_show_it(cards):
    write(
        ".",
        "cards: [{name: Skiff, copies: 30, image: a.png}]\nlook: {back: b.png}\n",
        {"a.png": png(), "b.png": png(BLUE)},
    )
    assert (cards().out.count("data:image/"), cards("--backs").out.count("data:image/")) == (1, 2)


def test_a_two_sided_piece_is_printed_back_to_back_unless_it_starts_hidden(cards):
    rows = "[{name: Gate, sides: {n: 1..2}, in: row}, {name: Trap, sides: {n: 3..4}}]"
    write(".", f"attributes: {{n: 1..4}}\ncards: {rows}\n")
    assert cards_in(cards().out) == ["Gate 1 n", "Gate 2 n", "Trap 3 n", "Trap 4 n"]
    assert cards_in(cards("--backs").out) == ["Gate 1 n", "Trap 3 n", "Trap 4 n", "Gate 2 n", "", ""]


def test_only_what_has_changed_is_printed_again(cards):
    text = "attributes: {cost: 0..9}\ncards: [{from: cards.csv}]\n"
    top = "Name,Cost,Copies,Image\n"
    old = top + "Same,1,2,a.png\nDearer,1,2,\nMore,1,2,\nFewer,1,2,\nRedrawn,1,1,b.png\nGone,1,1,\n"
    new = top + "New,1,1,\nSame,1,2,c.png\nDearer,2,2,\nMore,1,5,\nFewer,1,1,\nRedrawn,1,1,b.png\n"
    write("old", text, {"cards.csv": old, "a.png": png(RED), "b.png": png(GREEN)})
    write(".", text, {"cards.csv": new, "c.png": png(RED), "b.png": png(BLUE)})
    out, err = cards("--since", "old/game.yaml")
    assert Counter(cards_in(out)) == {
        "New 1 cost": 1,
        "Dearer 2 cost": 2,
        "More 1 cost": 3,
        "Redrawn 1 cost": 1,
    }
    assert err.splitlines() == [
        "take out: 2 Dearer, 1 Fewer, 1 Redrawn, 1 Gone",
        "add: 1 New, 2 Dearer, 3 More, 1 Redrawn",
        "7 cards",
    ]
    assert "nothing was written" in cards("--since", "game.yaml", "--output", "none.html").err
    assert not Path("none.html").exists()


def test_only_earlier_sheets_are_written_over(cards):
    write(".", "cards: [{name: Skiff}]\n", {"notes.html": "My notes"})
    cards("--output", "cards.html")
    cards("--output", "cards.html", "--backs")
    assert len(cards_in(Path("cards.html").read_text("utf-8"))) == 2
    assert "will not write over 'notes.html'" in cards("--output", "notes.html", status=2).err
    assert Path("notes.html").read_text() == "My notes"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--bleed nan", "--bleed takes 0 to 10 millimetres"),
        ("--bleed 5", "a card of 190 x 200 mm with 5 mm of bleed does not fit on a4 paper"),
        ("--since nothing.yaml", "no file or bundled game is called 'nothing.yaml'"),
        ("--tts decks --backs", "leave out --output, --backs"),
        ("--tts decks", "drawn by a browser, and no Chrome, Chromium or Edge was found"),
        ("--tts decks --browser nowhere", "there is no program 'nowhere'"),
    ],
)
def test_a_wrong_call_says_why(cards, monkeypatch, arguments, said):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    write(".", "cards: [{name: Skiff}]\nlook: {size: 190x200mm}\n")
    assert said in cards(*arguments.split(), status=2).err
    assert not Path("decks").exists()


def printed_pages(folder, html):
    """Each page of the PDF that Chromium prints, at ten pixels to the millimetre."""
    (folder / "cards.html").write_text(html, encoding="utf-8")
    browser = [
        "chromium",
        "--headless",
        "--no-sandbox",
        "--disable-background-networking",
        "--user-data-dir=profile",
    ]
    for command in (
        [*browser, "--no-pdf-header-footer", "--print-to-pdf=cards.pdf", "cards.html"],
        ["pdftoppm", "-r", "254", "-png", "cards.pdf", "page"],
    ):
        subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=60)
    return [Image.open(path).convert("RGB") for path in sorted(folder.glob("page-*.png"))]


def marks_along(pixels):
    """The millimetres at which a line of pixels turns dark."""
    dark = [red < 128 for red, _, _ in pixels]
    return [place / 10 for place in range(1, len(dark)) if dark[place] and not dark[place - 1]]


@pytest.mark.slow
@needs_chromium
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs `pdftoppm` on the PATH")
@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_printed_cut_marks_are_a_card_apart(tmp_path, paper, size):
    painter = painter_of(tmp_path, "cards: [{name: Skiff, copies: 10}]\n")
    _, page = printed_pages(tmp_path, sheets(painter, cutouts(painter.rules), paper))
    left, top = (size[0] - 189) / 2, (size[1] - 264) / 2
    assert (page.width / 10, page.height / 10) == pytest.approx(size, abs=0.3)
    across = marks_along(page.getpixel((x, round(top * 10) - 30)) for x in range(page.width))
    down = marks_along(page.getpixel((round(left * 10) - 30, y)) for y in range(page.height))
    assert across == pytest.approx([left + 63 * n for n in range(4)], abs=0.25)
    assert down == pytest.approx([top + 88 * n for n in range(4)], abs=0.25)


@pytest.mark.slow
@needs_chromium
def test_a_back_lies_behind_its_front_and_both_bleed_past_the_cut_marks(tmp_path):
    sync_api = pytest.importorskip("playwright.sync_api")
    files = {
        "card.html": "<style>div {height: 100%; background: #dc0000}</style><div></div>",
        "b.png": png(BLUE),
    }
    painter = painter_of(
        tmp_path, "cards: [{name: Skiff}]\nlook: {size: 50x80mm, front: card.html, back: b.png}\n", files
    )
    (tmp_path / "cards.html").write_text(
        sheets(painter, cutouts(painter.rules), "a4", backs=True, bleed=3), "utf-8"
    )
    with sync_api.sync_playwright() as driver:
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page()
        page.goto((tmp_path / "cards.html").as_uri())
        front, back = (
            Image.open(io.BytesIO(each.screenshot())).convert("RGB") for each in page.locator(".sheet").all()
        )

    def extent(image, colour):
        mask = Image.new("1", image.size)
        mask.putdata([pixel == colour for pixel in zip(*[iter(image.tobytes())] * 3, strict=True)])
        return [edge * 25.4 / 96 for edge in mask.getbbox()]

    assert extent(front, RED) == pytest.approx([21, 19.5, 21 + 56, 19.5 + 86], abs=0.6)
    assert extent(back, BLUE) == pytest.approx([210 - 21 - 56, 19.5, 210 - 21, 19.5 + 86], abs=0.6)
    assert re.findall(r'd="M([\d.]+) [\d.]+v', (tmp_path / "cards.html").read_text("utf-8"))[:2] == [
        "24.0",
        "74.0",
    ]


# The fields that Tabletop Simulator's "Save File Format" gives each class, of those that are written here.
SAVE_STATE = {"SaveName": str, "Note": str, "ObjectStates": list}
OBJECT_STATE = {
    **{"Name": str, "Transform": dict, "Nickname": str, "Description": str, "CardID": int},
    **{"DeckIDs": list, "CustomDeck": dict, "ContainedObjects": list, "States": dict},
}
CUSTOM_DECK = {
    "FaceURL": str,
    "BackURL": str,
    "NumWidth": int,
    "NumHeight": int,
    "BackIsHidden": bool,
    "UniqueBack": bool,
}
TRANSFORM = {part + axis: float for part in ("pos", "rot", "scale") for axis in "XYZ"}


def fits(fields, state):
    return all(type(value) is fields[key] for key, value in state.items())


def objects_in(states):
    for each in states:
        yield each
        yield from objects_in([*each.get("ContainedObjects", ()), *each.get("States", {}).values()])


def test_the_saved_object_has_the_documented_form(tmp_path):
    text = """attributes: {n: 1..70, pips: 1..3}
cards:
  - {name: "Card {n}", n: all, copies: 2}
  - {name: Die, sides: {pips: all}, in: row}
  - {name: Unused, copies: 0}
"""
    shown = []

    def camera(html, size):
        shown.append(cards_in(html))
        return Image.new("RGB", size)

    *pictures, content = tabletop_files(painter_of(tmp_path, text), camera, tmp_path, "game").values()
    saved = json.loads(content)
    deck, die = saved["ObjectStates"]
    assert fits(SAVE_STATE, saved) and (deck["Name"], die["Name"]) == ("DeckCustom", "Card")
    assert (deck["Transform"]["rotZ"], die["Transform"]["rotZ"]) == (180, 0)
    assert (
        deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
        and len(deck["DeckIDs"]) == 140
    )
    assert [each["Nickname"] for each in objects_in([die])] == ["Die 1", "Die 2", "Die 3"]
    assert list(deck["CustomDeck"]) == ["1", "2"] and list(die["States"]) == ["2", "3"]
    for each in objects_in(saved["ObjectStates"]):
        assert fits(OBJECT_STATE, each) and fits(TRANSFORM, each["Transform"])
        assert all(fits(CUSTOM_DECK, sheet) for sheet in each["CustomDeck"].values())
    for card in deck["ContainedObjects"]:
        number, place = divmod(card["CardID"], 100)
        sheet = card["CustomDeck"][str(number)]
        assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
        assert place + 1 < sheet["NumWidth"] * sheet["NumHeight"] == len(shown[number - 1])
        assert shown[number - 1][place].startswith(f"{card['Nickname']} ")
    for image in map(Image.open, map(io.BytesIO, pictures)):
        assert (image.format, image.mode) == ("PNG", "RGB") and max(image.size) <= 4096


def test_decks_replace_only_a_saved_object_that_is_as_it_was_made(cards, monkeypatch):
    monkeypatch.setattr(screenshots, "find_browser", lambda _: "browser")
    monkeypatch.setattr(screenshots, "screenshot", lambda _, html, size, within: Image.new("RGB", size))
    write(".", "cards: [{name: Skiff, copies: 2}]\n", {"decks/game.png": "Mine", "file": "Mine"})
    cards("--tts", "decks")
    cards("--tts", "decks", "--set", "Skiff.copies=3")
    saved = Path("decks/game.json")
    assert len(json.loads(saved.read_bytes())["ObjectStates"][0]["DeckIDs"]) == 3
    saved.write_text(edited := saved.read_text().replace("Skiff", "My skiff"))
    assert "will not write over 'decks/game.json'" in cards("--tts", "decks", status=2).err
    assert "it is not a folder" in cards("--tts", "file", status=2).err
    assert [saved.read_text(), Path("decks/game.png").read_text(), Path("file").read_text()] == [
        edited,
        "Mine",
        "Mine",
    ]


@pytest.mark.slow
@needs_chromium
def test_the_manuals_examples(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(
        r"```(\w+)\n(.*?)```", (Path(__file__).parents[2] / "docs/cards.md").read_text("utf-8"), re.S
    )
    art = {
        "art/skiff.png": png(RED),
        "art/Barge.svg": svg(),
        "art/back.png": png(BLUE),
        "art/coin.svg": svg(),
    }
    write(".", dict(blocks)["yaml"], art | {"card.html": dict(blocks)["html"]}, "harbour.yaml", rules="")
    assert rulesrun.lint("harbour.yaml") == []
    for line in (line for kind, text in blocks if kind == "sh" for line in text.splitlines()):
        assert main(shlex.split(line)[1:]) == 0
        assert "warning" not in capsys.readouterr().err
    assert Path("changed.html").read_text("utf-8").count("<article") == 4

    [deck] = json.loads(Path("decks/harbour.json").read_bytes())["ObjectStates"]
    [sheet] = deck["CustomDeck"].values()
    faces, back = Image.open(sheet["FaceURL"]), Image.open(sheet["BackURL"])
    assert len(list(Path("decks").iterdir())) == 3 and back.width / back.height == pytest.approx(
        63 / 88, abs=0.002
    )
    assert faces.size == (back.width * sheet["NumWidth"], back.height * sheet["NumHeight"])
    assert {back.getpixel((3, 3)), back.getpixel((back.width - 3, back.height - 3))} == {BLUE}
    for card in deck["ContainedObjects"]:
        row, column = divmod(card["CardID"] % 100, sheet["NumWidth"])
        middle = faces.getpixel((int((column + 0.5) * back.width), int((row + 0.5) * back.height)))
        assert middle == {"Skiff": RED, "Barge": GREEN}[card["Nickname"]]
