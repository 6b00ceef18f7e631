"""Hover, go to definition, and the index of names under them."""

import random

import pytest

from editing.desk import GAME, at
from editing.test_recomposing import changed
from rulesrun import bundled, editing
from rulesrun.editing import Draft, vocabulary
from rulesrun.editing.drafts import read
from rulesrun.editing.names import index_of
from rulesrun.language.expressions import builtins, members, names
from rulesrun.language.model import nodes


@pytest.mark.parametrize(
    ("pointer", "said"),
    [
        ("card to p^ile", "pile: a zone\n\nWhat has been served."),
        ("before = ^points", "points: a variable for each player; a number\n\nWhat you have earned."),
        ("  poi^nts: {", "points: a variable for each player; a number\n\nWhat you have earned."),
        ("from {before^}", "before: a local; a number"),
        ("move c^ard", "card: a pick of 'serve'; a card"),
        ("tip(o^ther)", "other: a local; a player"),
        ("when: f^its", "fits(card): a define; true or false"),
        ("  g^ain(n)", "gain(n): a define\n\nGain {n}."),
        ("w^ho.hand", "who: a parameter"),
        ("deal s^ize", "size: an option; a number\n\nHow many cards each player is dealt."),
        ("who.hand.s^ize", "size: a member\n\nHow many items or cards there are."),
        ("dish.c^ost", "cost: an attribute; a number"),
        ("d^ish.cost", "dish: a name from the event; a card"),
        ("card.e^ffect", "effect: an attribute; each card's effect"),
        ("colour: r^ed", "red: a value of 'colour'; a 'colour' value"),
        (
            "in o^thers",
            "others: a name that every ruleset has; a list of players\n\n" + vocabulary.GIVEN["others"],
        ),
        ("move: s^erve", "serve: an action\n\nPut a card on the pile."),
        ("move: serve Big C^ake", "Big Cake: a card\n\nCosts 3."),
        ("or^dered", "ordered: a key of a zone\n\n`false` for a zone with no top or bottom, such as a hand."),
        ("so f^ar", "None"),
        ("been s^erved", "None"),
    ],
)
def test_hover(pointer, said, game):
    assert str(editing.hover(*at(game, pointer))) == said


@pytest.mark.parametrize(
    ("pointer", "file", "line", "word"),
    [
        ("from {b^efore}", "game.yaml", "let before = points  # so far", "before"),
        ("by c^ard.cost", "game.yaml", "choose: {card: hand}", "card"),
        ("{c^ard} does", "game.yaml", "fits(card):", "card"),
        ("next: s^erving", "game.yaml", "serving:", "serving"),
        ("[s^weet(2)", "game.yaml", "sweet(bonus):", "sweet"),
        ("first: g^uest", "game.yaml", "first: {default: host, one_of: [host, guest]}", "guest"),
        ("t^ip(other)", "kitty.yaml", "tip(payer): |", "tip"),
        ("serve T^ea", "menu.csv", "Tea;2;1;blue;gain(1)", "Tea"),
        ("rules/k^itty", "kitty.yaml", "format: 1", ""),
        ("m^enu.csv", "menu.csv", "Name;Copies;Cost;Colour;Effect", ""),
    ],
)
def test_definition(pointer, file, line, word, game):
    [place] = editing.definition(*at(game, pointer))
    assert (place.path.name, place.text.splitlines()[place.line - 1].strip(), place.written) == (
        file,
        line,
        word,
    )


def test_definition_leads_into_a_bundled_library_unless_the_game_replaces_the_define():
    euchre = bundled.RULESETS / "euchre.yaml"
    [place] = editing.definition(*at(euchre, "p^lay_to_trick("))
    assert (place.path, place.written) == (bundled.LIBRARIES / "trick_taking.yaml", "play_to_trick")
    assert [place.path for place in editing.definition(*at(euchre, "i^s_trump("))] == [euchre]


def test_from_a_library_definition_leads_to_what_the_game_supplies(game):
    [place] = editing.definition(*at(game.parent / "rules/kitty.yaml", "payer.p^oints"))
    assert (place.path, place.written) == (game, "points")


def test_names_are_known_in_spite_of_errors_elsewhere(game):
    text = GAME.replace("ordered", "orderd").replace("move card to pile", "move card pile")
    assert editing.hover(*at(game, "move c^ard", text)).what == "a pick of 'serve'"


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_the_index_binds_each_name_as_the_checker_does(name):
    path = bundled.RULESETS / f"{name}.yaml"
    index = index_of(read(Draft(path, path.read_text("utf-8"))))
    uses = {use.whole or use.span: use for use in index.uses if use.symbol}
    compared = 0
    for span, checked in index.seen.items():
        for each in checked:
            match each:
                case nodes.Read(local=declared) if span.text.isidentifier() and span.text not in ("this",):
                    pass
                case nodes.ZoneOf(zone=declared) | nodes.AttributeOf(attribute=declared):
                    pass
                case nodes.VariableOf(variable=declared, key=None) | nodes.Call(define=declared):
                    pass
                case _:
                    continue
            if uses[span].symbol.kind != "supplied":
                own = [use.span for use in index.uses if use.symbol == uses[span].symbol]
                assert declared.span in own, span.text
                compared += 1
    assert compared > 10


def test_the_vocabulary_is_the_checkers():
    assert set(vocabulary.FUNCTIONS) == set(builtins.FUNCTIONS)
    assert set(vocabulary.GIVEN) == {*names._GIVEN, "seats", "true", "false", "none"}
    known = {*members._OF_CARD, *members._OF_PLAYER, *members._OF_PILE, *members._OF_LIST, "rows", "columns"}
    assert set(vocabulary.WORDS["member"]) == known


@pytest.mark.slow
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.longest) for seed in range(1, 6))]
)
def test_no_text_and_no_offset_raises_anything_but_a_refusal(seed, game):
    dice = random.Random(seed)
    texts = [
        "",
        "\0\0a",
        "\ud800",
        "[",
        "- a",
        "a",
        "\ufeff",
        "players: 2\nzones: 3\ncards: {a: b}\nuse: {a: b}",
    ]
    texts.append('players: 2\nuse: ["\\0.yaml", "\\ud800.yaml"]')
    for text in [*texts, *(changed(changed(GAME, dice), dice) for _ in range(10))]:
        draft, offset = Draft(game, text, last_good=GAME), dice.randint(0, len(text))
        places = [each.place for each in editing.problems(draft, quick=True)] + editing.definition(
            draft, offset
        )
        assert all(0 <= place.start <= place.end <= len(place.text) for place in places)
        completion = editing.complete(draft, offset)
        assert 0 <= completion.start <= completion.end == offset
        editing.hover(draft, offset)
        try:
            editing.rename(draft, offset, "fresh")
        except editing.CannotRename as reason:
            assert str(reason)
