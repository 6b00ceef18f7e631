"""The grid writes back only what was edited: in cards that the YAML lists."""

import pytest

from editing.desk import copy_of
from rulesrun import bundled
from rulesrun.diagnostics import UsageError
from studio.sheets import Typist, game_with, typist_of

CARDS = """\
  # The cheap ones
  - {name: Tea,   cost:  1, power: "2", abilities: [hot, zap(1, 2)]}  # too strong?
  - from: cards.csv

  # The dear ones
  - name: 'Big Cake'  # working title
    cost: [3, 4]
    power: 5  # was 6
    about: |
      Sweet.
      Very #1.
"""
NAME, COST, POWER, ABILITIES, EFFECT, COPIES, IN, ABOUT = range(8)
TEA = '  - {name: Tea,   cost:  1, power: "2", abilities: [hot, zap(1, 2)]}  # too strong?\n'


def test_the_cells_read_as_in_a_table(tmp_path):
    assert typist_of(tmp_path, CARDS).cells == [
        ["name", "cost", "power", "abilities", "effect", "copies", "in", "about"],
        ["Tea", "1", "2", "hot, zap(1, 2)", "", "", "", ""],
        ["Big Cake", "3, 4", "5", "", "", "", "", "Sweet.\nVery #1."],
        [""] * 8,
    ]


@pytest.mark.parametrize(("mark", "ends"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (lambda it: it.set((1, COST, "7")), "cost:  1", "cost:  7"),
        (lambda it: it.set((1, POWER, "3, 4")), '"2"', "[3, 4]"),
        (lambda it: it.set((1, ABILITIES, "cold")), "[hot, zap(1, 2)]", "[cold]"),
        (lambda it: it.set((1, NAME, "Thé: #1, {cost}")), "Tea", '"Thé: #1, {cost}"'),
        (lambda it: it.set((1, EFFECT, "f(1, 2); g(3)")), "2)]}", '2)], effect: "f(1, 2); g(3)"}'),
        (lambda it: it.set((1, COST, ""), (1, POWER, "")), ',   cost:  1, power: "2"', ""),
        (lambda it: it.set((1, ABILITIES, ""), (1, IN, "deck")), "abilities: [hot, zap(1, 2)]", "in: deck"),
        (lambda it: it.set((2, NAME, "Bun")), "'Big Cake'", "Bun"),
        (lambda it: it.set((2, COST, "")), "    cost: [3, 4]\n", ""),
        (lambda it: it.set((2, POWER, "")), "power: 5  # was 6", "# was 6"),
        (lambda it: it.set((2, ABOUT, "One.\nTwo.")), "Sweet.\n      Very #1.", "One.\n      Two."),
        (lambda it: it.set((2, COPIES, "seats + 1")), "#1.\n", "#1.\n    copies: seats + 1\n"),
        (lambda it: it.set((3, NAME, "Jam"), (3, COST, "2")), "#1.\n", "#1.\n  - name: Jam\n    cost: 2\n"),
        (lambda it: it.insert(2), "csv\n", "csv\n  - name: New card\n"),
        (lambda it: it.insert(1), TEA, "  - name: New card\n" + TEA),
        (lambda it: it.remove(1), TEA, "  # too strong?\n"),
        (lambda it: it.remove(2), CARDS[CARDS.index("  - name: 'B") :], "  # working title\n  # was 6\n"),
    ],
)
def test_an_edit_changes_its_own_text_alone(edit, old, new, mark, ends, tmp_path):
    def saved(cards):
        return (mark + game_with(cards).replace("\n", ends)).encode()

    (tmp_path / "game.yaml").write_bytes(saved(CARDS))
    assert CARDS.count(old) == 1
    assert edit(Typist(tmp_path)) == saved(CARDS.replace(old, new))


SHARED = """\
  - &tea {name: Tea, cost: &low 1}
  - {<<: *tea, name: Bun}
  - {name: Jam, cost: *low, power: 1}
  - {name: Die, sides: {power: 1..6}}
  - name: Pie
    power:
      - 1  # rare
      - 2
"""


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda it: it.set((1, 1, "2")), "an alias shares it"),
        (lambda it: it.set((2, 1, "2")), "an alias shares it"),
        (lambda it: it.set((3, 1, "2")), "an alias shares it"),
        (lambda it: it.set((1, 2, "2")), "would change more than was edited"),
        (lambda it: it.remove(1), "would change more than was edited"),
        (lambda it: it.set((4, 3, "2")), "it has parts of its own"),
        (lambda it: it.set((5, 2, "2")), "a comment there would be lost"),
        (lambda it: it.set((3, 0, "")), "a card needs a name"),
        (lambda it: it.set((0, 1, "price")), "the heading 'cost' is read-only"),
        (lambda it: it.set((3, 2, "2"), (3, 30, "x")), "past the last column"),
        (lambda it: it.remove(1, 5), "`cards` would be empty"),
    ],
)
def test_what_would_change_more_is_refused(edit, reason, tmp_path):
    typist = typist_of(tmp_path, SHARED)
    with pytest.raises(UsageError, match=reason):
        edit(typist)
    assert typist.set((3, 2, "")).decode() == game_with(SHARED.replace("*low, power: 1", "*low"))


def test_a_list_in_brackets_keeps_its_rows(tmp_path):
    typist = typist_of(tmp_path, "  [{cost: 1, name: Tea}, {name: Bun}]")
    assert b"  [{name: Tea}, {name: Bun, cost: 2}]\n" in typist.set((1, 1, ""), (2, 1, "2"))
    for edit in (lambda: typist.remove(1), lambda: typist.set((3, 0, "Jam"))):
        with pytest.raises(UsageError, match=r"a list in \[ \]"):
            edit()


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_in_a_bundled_game_a_card_can_be_added_changed_and_removed(name, tmp_path):
    game = copy_of(name, tmp_path).name
    sheets = Typist(tmp_path, game=game).ask("read")["sheets"]
    assert sheets
    for place, sheet in enumerate(sheets):
        if not sheet["file"]:
            assert "bundled library" in sheet["readOnly"]
            continue
        typist, before = Typist(tmp_path, place, game), (tmp_path / sheet["file"]).read_bytes()
        last = len(sheet["rows"]) - 1
        typist.set((last, 0, "Fresh, new"), (last, 1, "2"))
        assert typist.cells[last][:2] == ["Fresh, new", "2"]
        assert typist.remove(last) == before
