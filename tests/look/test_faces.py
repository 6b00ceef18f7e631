"""What is printed on a face, with the usual layout and with a designer's own."""

import re

import pytest

from look.studio import BLUE, fronts, painter_of, png, svg, words_in


def test_short_names_keep_their_numbers(tmp_path):
    text = """attributes: {north: 1..10, kind: [Spy, Ox]}
cards:
  - {name: Imp, north: 1}
  - {name: "{kind}", kind: all, north: 2}
  - {name: R2, north: 3}
  - {name: X, north: 4}
  - {name: "{north}", north: 10}
"""
    painter = painter_of(tmp_path, text)
    assert {name: words_in(html) for name, html in fronts(painter).items()} == {
        "Imp": "Imp 1 north",
        "Spy": "Spy 2 north",
        "Ox": "Ox 2 north",
        "R2": "R2 3 north",
        "X": "X 4 north",
        "10": "10 10",
    }
    assert [name for name, each in painter.prints.items() if each.index] == ["10"]


def test_a_cost_of_0_is_printed_and_a_blank_is_not(tmp_path):
    text = "attributes: {cost: 0..3, walls: 0..3}\ncards: [{from: cards.csv}]\n"
    drawn = fronts(painter_of(tmp_path, text, {"cards.csv": "Name,Cost,Walls\nPenny,0,\nFort,,2\n"}))
    assert list(map(words_in, drawn.values())) == ["Penny 0 cost", "Fort 2 walls"]


def test_an_attribute_that_is_not_shown_is_not_printed(tmp_path):
    text = "attributes: {cost: 0..3, tier: {values: 0..3, shown: nobody}}\n"
    painter = painter_of(tmp_path, text + "cards: [{name: Fort, cost: 1, tier: 2}]\n")
    assert words_in(fronts(painter)["Fort"]) == "Fort 1 cost"


def test_a_word_that_names_a_colour_has_it_and_no_other_value_takes_it(tmp_path):
    text = """attributes: {gem: [plain, ruby, jade, pearl], rubies: 0..3}
cards: [{name: "{gem} pin", gem: all, rubies: 1}]
"""
    prints = painter_of(tmp_path, text).prints
    assert [each.ink for each in prints.values()] == ["blue", "red", "green", "grey"]
    assert prints["jade pin"].stats[1].ink == "red"


def test_a_card_named_for_a_value_has_that_values_colour_and_sign(tmp_path):
    text = """attributes: {ground: [lawn, pond]}
cards: [{name: "{ground}", ground: all}, {name: "{ground} with a bench", ground: all}]
"""
    prints = painter_of(tmp_path, text).prints.values()
    assert [(each.ink, each.sign) for each in prints] == [("red", "●"), ("blue", "▲")] * 2


def test_a_numeral_is_a_playing_card_though_its_rank_is_spelt_out(tmp_path):
    text = """attributes: {rank: [3, K, seven, Two], suit: [C, H], cost: 0..9}
cards:
  - {name: "7{suit}", rank: seven, suit: all}
  - {name: "2", rank: Two}
  - {name: "4", cost: 5}
"""
    assert [each.index for each in painter_of(tmp_path, text).prints.values()] == ["7", "7", "2", ""]


def test_icons_stand_in_texts_and_for_attributes(tmp_path):
    text = """attributes: {cost: 0..3}
cards: [{name: Skiff, cost: 2, about: "At 3:1:2 odds, gain :coin: or :lost: but not :other:."}]
look: {icons: {coin: coin.svg, cost: coin.svg, lost: lost.svg}}
"""
    html = fronts(painter_of(tmp_path, text, {"coin.svg": svg()}))["Skiff"]
    assert re.findall(r'aria-label="(\w+)"', html) == ["cost", "coin"]
    assert words_in(html) == "Skiff 2 At 3:1:2 odds, gain or lost but not :other:."


CARDS = """attributes: {cost: 0..9, fleet: [red, blue], swift: boolean, ally: effect}
define: {cheer(): {about: Cheer., do: say "Hurrah"}}
cards:
  - {name: "Wreckers' <Cove>", cost: 0, fleet: red, swift: true, about: "Tom & {Jo}"}
  - {name: Raft, ally: cheer()}
look: {front: look/card.html}
"""


def laid_out(folder, template, files=()):
    painter = painter_of(folder, CARDS, {"look/card.html": template, **dict(files)})
    own = [re.search("<template.*</template>", html, re.S) for html in fronts(painter).values()]
    return painter, *(each and each[0] for each in own)


def test_a_layout_fills_in_its_fields_as_text(tmp_path):
    template = '<h1 class="{fleet} {swift}">{name}</h1><b>{cost}</b><i>{ally}</i><p>{text}</p>'
    painter, cove, raft = laid_out(tmp_path, template)
    assert words_in(cove) == "Wreckers&#39; &lt;Cove&gt; 0 Tom &amp; {Jo}" and 'class="red swift"' in cove
    assert words_in(raft) == "Raft Cheer. Cheer." and "<b></b>" in raft
    assert painter.warnings == []


def test_a_layouts_pictures_start_from_its_own_folder_and_may_differ_by_card(tmp_path):
    template = (
        "<style>html body {background: url(../{name}.png); width: calc({cost}0 * 1mm)}</style><img src=a.svg>"
    )
    files = {"Wreckers' <Cove>.png": png(), "Raft.png": png(BLUE), "look/a.svg": svg()}
    painter, cove, raft = laid_out(tmp_path, template, files)
    first, frame, second = painter.art.names
    assert f"card-body {{background: var(--art-{first});width: calc(00 * 1mm);}}" in cove
    assert f"var(--art-{second})" in raft and f'<img style="content:var(--art-{frame});">' in raft


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("<b>{cots}</b>", "did you mean 'cost'?"),
        ("<script>alert(1)</script>", "a template cannot use <script>"),
        ('<link rel="stylesheet" href="card.css">', "put the CSS in a <style>"),
        ('<p onclick="go()">', "<p> cannot have 'onclick'"),
        ('<p data-style="background: url(//example.com)">', "<p> cannot have 'data-style'"),
        ("<style>@import 'fonts.css';</style>", "a template has no @ rules"),
        ("<style>p {background: image-set('a.png' 1x)}</style>", "cannot use image-set()"),
        ('<img src="https://example.com/a.png">', "is not a path inside the ruleset's folder"),
        ('<p style="background: url(../../a.png)">', "is not a path inside the ruleset's folder"),
        ('<img src="frame.png">', "'frame.png' is missing"),
    ],
)
def test_what_a_layout_cannot_have_is_left_out_and_named_at_its_line(tmp_path, line, said):
    painter, cove, _ = laid_out(tmp_path, f"<!doctype html>\n<title>Card</title><h1>{{name}}</h1>\n{line}")
    [found] = painter.warnings
    assert found.path.endswith("card.html") and found.line == 3 and said in str(found)
    assert "Cove" in cove and not re.search(r"alert|example|onclick|import|\.png|\.css|Card", cove)


@pytest.mark.parametrize(
    ("template", "said"),
    [
        ("<p>" * 301, "more than 300 tags and fields"),
        ("x" * 30_001, "more than 30,000 bytes"),
        ("<p>\n\x00", "a character that cannot be read, on line 2"),
    ],
    ids=["tags", "bytes", "binary"],
)
def test_a_layout_that_cannot_be_used_gives_way_to_the_usual_one(tmp_path, template, said):
    painter, cove, _ = laid_out(tmp_path, template)
    [found] = painter.warnings
    assert cove is None and found.code == "bad-template" and said in found.message


@pytest.mark.parametrize("odd", ["(" * 5000, "a{" * 5000, "a{b:" + "calc(" * 5000, "</style><![x[", "a{b:'"])
def test_no_css_is_too_odd_to_read(tmp_path, odd):
    _, cove, _ = laid_out(tmp_path, f"<h1>{{name}}</h1><style>{odd}")
    assert words_in(cove) == "Wreckers&#39; &lt;Cove&gt;"
