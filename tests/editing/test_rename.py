import random
import re

import openpyxl
import pytest
from PIL import Image

import rulesrun
from editing.desk import GAME, KITTY, MENU, at, copy_of, save
from rulesrun import bundled, editing
from rulesrun.editing import CannotRename, Draft
from rulesrun.editing.drafts import read
from rulesrun.editing.names import index_of
from rulesrun.editing.sameness import difference
from rulesrun.engine.examples.run import run_examples
from rulesrun.language import check
from rulesrun.reader import read as read_file
from rulesrun.reader import read_text

FILES = {"game.yaml": GAME, "rules/kitty.yaml": KITTY, "menu.csv": MENU}


def texts(game):
    return {name: (game.parent / name).read_bytes().decode("utf-8-sig") for name in FILES}


@pytest.mark.parametrize(
    ("pointer", "uses"),
    [
        ("before = p^oints", r"\bpoints\b"),
        ("to p^ile", r"(?<!the )\bpile\b"),
        ("each h^and", r"\bhand\b"),
        ("deal s^ize", r"(?<!\.)\bsize\b"),
        ("  g^ain(n)", r"\bgain\b"),
        ("gain(^n)", r"\bn\b"),
        ("t^ip(other)", r"\btip\b"),
        ("{b^efore}", r"\bbefore\b"),
        ("{b^onus}", r"\bbonus\b"),
        ("d^ish.cost", r"\bdish\b"),
        ("w^ho.hand", r"\bwho\b"),
        ("move c^ard", r"card(?=: hand|\)\n +do| to pile|\.effect|\.cost\])"),
        ("dish.c^ost", r"\b[cC]ost\b"),
        ("card.e^ffect", r"(?<!: )\b[eE]ffect\b"),
        ("[r^ed, blue]", r"\bred\b"),
        ("== g^uest", r"\bguest\b"),
        ("if f^irst", r"\bfirst\b"),
        ("next: s^erving", r"\bserving\b"),
        ("move: s^erve", r"\bserve\b"),
        ("[s^weet", r"\bsweet\b"),
        ("serve B^ig Cake", "Big Cake"),
        ("T^ea.cost", r"\bTea\b"),
    ],
)
def test_every_use_is_renamed_and_nothing_else(pointer, uses, game):
    save(editing.rename(*at(game, pointer), "nöel"))
    assert texts(game) == {name: re.sub(uses, "nöel", text) for name, text in FILES.items()}


@pytest.mark.slow
def test_the_game_of_these_tests_passes_its_example(game):
    assert [result.problems for result in run_examples(read_file(game))] == [[]]


@pytest.mark.parametrize(
    ("pointer", "name", "reason"),
    [
        ("to p^ile", "two words", "cannot be a name"),
        ("to p^ile", "", "cannot be a name"),
        ("to p^ile", "deck", "'deck' is already a zone"),
        ("to p^ile", "points", "'points' is already a"),
        ("to p^ile", "me", "a word of the language"),
        ("to p^ile", "if", "would have an error"),
        ("to p^ile", "dish", "would have an error"),
        ("{b^efore}", "points", "'points' on line 55 of game.yaml would come to mean something else"),
        ("deal s^ize", "who", "'size' on line 26 of game.yaml would come to mean something else"),
        ("  g^ain(n)", "max", "part of the language"),
        ("serve B^ig Cake", "Tea", "'Tea' is already a card"),
        ("serve B^ig Cake", "Cake, big", "would have an error"),
        ("in o^thers", "rivals", "'others' is a word of the language"),
        ("t^his enters", "it", "'this' is a word of the language"),
        ("so f^ar", "near", "there is no name here"),
    ],
)
def test_a_name_that_would_change_the_game_is_refused(pointer, name, reason, game):
    with pytest.raises(CannotRename, match=re.escape(reason)):
        editing.rename(*at(game, pointer), name)


@pytest.mark.parametrize(
    ("name", "pointer", "reason"),
    [
        ("hearts", "c^ollect(", "'collect' is in the bundled library 'trick_taking'"),
        ("hearts", '"Q^S"', "is in the bundled library 'standard_deck'"),
        ("spite", "build 2 b^uild[1]", None),
        ("spite", "build ^2 build[1]", "'2' is made from '{value}'"),
        ("fireworks", "[r^ed", "would become"),
        ("kuhn", "[^J", "the card 'J' would become 'fresh'"),
    ],
)
def test_what_a_bundled_library_or_a_pattern_names_is_refused(name, pointer, reason, tmp_path):
    draft, offset = at(copy_of(name, tmp_path), pointer)
    if reason is None:  # the zone, and not the action of the same name
        assert "move: build 2 fresh[1]" in editing.edited(editing.rename(draft, offset, "fresh"))[draft.path]
        return
    with pytest.raises(CannotRename, match=re.escape(reason)):
        editing.rename(draft, offset, "fresh")


def refusal(game, pointer, text=None):
    with pytest.raises(CannotRename) as raised:
        editing.rename(*at(game, pointer, text), "fresh")
    return str(raised.value)


def test_a_ruleset_with_an_error_is_refused(game):
    assert "mend the error on line 39" in refusal(
        game, "to p^ile", GAME.replace("shuffle deck", "shuffle dek")
    )


def test_a_file_that_another_game_uses_is_not_changed(game):
    (game.parent / "second.yaml").write_text(GAME, "utf-8")
    assert refusal(game, "t^ip(other)") == "'tip' is in kitty.yaml, which second.yaml uses too"
    assert editing.rename(*at(game, "to p^ile"), "fresh")


def test_a_table_that_cannot_be_edited_as_text_is_not_changed(game):
    (game.parent / "menu.csv").write_bytes(MENU.encode("cp1252"))
    assert "not UTF-8" in refusal(game, "  g^ain(n)")
    book = openpyxl.Workbook()
    for row in (["name", "effect"], ["Tea", "gain(1)"], ["Scone", ""]):
        book.active.append(row)
    book.save(game.parent / "menu.xlsx")
    assert "a workbook is not edited" in refusal(game, "  g^ain(n)", GAME.replace("menu.csv", "menu.xlsx"))


def test_an_answer_that_an_example_quotes_keeps_its_words(game):
    text = GAME.replace('{about: "Gain {n}.", do', "{do").replace(
        "do: points += bonus", "do: gain(1) or gain(2)"
    )
    assert editing.rename(*at(game, "  g^ain(n)", text), "fresh")
    assert 'the answer "gain(1)"' in refusal(game, "  g^ain(n)", text + '      - move: choose "gain(1)"\n')


def test_a_word_of_a_move_that_could_be_two_things_is_not_guessed_at(game):
    text = GAME.replace("setup:", "pile:") + "      - move: choose pile\n"
    assert "could be a zone or a phase" in refusal(game, "to p^ile", text)


def test_a_phase_and_a_zone_of_one_name_are_told_apart(game):
    text = GAME.replace("setup:", "pile:") + "invariants: [phase != pile or pile is empty]\n"
    edits = editing.rename(*at(game, "p^ile:\n    do", text), "fresh")
    assert "[phase != fresh or pile is empty]" in editing.edited(edits)[game]


def test_the_look_of_cards_is_kept(game):
    Image.new("RGB", (8, 8)).save(game.parent / "Big Cake.png")
    (game.parent / "front.html").write_text(
        '<style>.red {color: red}</style><p class="{colour}">{cost} :cost:</p>'
    )
    text = GAME.replace("{name: Big Cake,", '{name: Big Cake, image: "{name}.png",').replace(
        "Gain {n}.", "{n} :cost:"
    )
    text += "look: {front: front.html, icons: {cost: Big Cake.png}}\n"
    assert "pictures" in refusal(game, "serve B^ig Cake", text)
    assert "front.html has the word 'red'" in refusal(game, "[r^ed", text)
    after = editing.edited(editing.rename(*at(game, "dish.c^ost", text), "price"))
    assert "{price} :price:" in after[game.parent / "front.html"]
    assert "{n} :price:" in after[game] and "icons: {price:" in after[game]


def test_the_comparison_of_rules_tells_a_respelling_from_a_change():
    def rules(first, second, used, number=1):
        text = f"format: 1\nplayers: 2\nphases:\n  p:\n    do: let {first} = 1; let {second} = 2; "
        return check(read_text(text + f"record n = {used} + {number}\n")).rules

    before = rules("a", "b", "a")
    assert difference(before, rules("c", "b", "c"), "a", "c") is None
    assert difference(before, rules("c", "b", "c", 2), "a", "c").text == "1"
    assert difference(before, rules("b", "b", "b"), "a", "b") is not None


def played(path):
    game, record = rulesrun.load(path), []
    for seed in range(2):
        state, dice = game.start(seed), random.Random(seed)
        while not state.is_over and len(record) < 150 * (seed + 1):
            moves = state.moves()
            record.append((state.player, len(moves)))
            state.apply(dice.choice(moves))
        record.append(sorted(len(zone) for zone in state.view(None).zones.values()))
    return record


def rename_some(path, most):
    """Renames one name of each kind in turn, until `most` have been tried. Gives the refusals."""
    dice, refusals = random.Random(path.name), []
    for number in range(most):
        draft = Draft(path, path.read_text("utf-8"))
        index = index_of(read(draft))
        lent = {use.symbol for use in index.uses if index.reading.is_bundled(use.span.path)}
        own = [use for use in index.uses if use.symbol in index.declarations and use.symbol not in lent]
        own = [use for use in own if use.span.path == path.name and use.symbol.kind != "card"]
        kinds = sorted({use.symbol.kind for use in own}, reverse=True)
        use = dice.choice([use for use in own if use.symbol.kind == kinds[number % len(kinds)]])
        try:
            save(editing.rename(draft, use.span.start, f"fresh_{number}"))
        except CannotRename as reason:
            refusals.append(str(reason))
    return refusals


@pytest.mark.longest
@pytest.mark.parametrize("name", bundled.game_names())
def test_a_bundled_game_plays_the_same_after_many_renames(name, tmp_path):
    path = copy_of(name, tmp_path)
    before = played(path)
    refusals = rename_some(path, 10)
    assert [each for each in refusals if not re.search("could be a card|would become", each)] == []
    assert len(refusals) < 3
    assert played(path) == before
    assert [problem for result in run_examples(read_file(path)) for problem in result.problems] == []
