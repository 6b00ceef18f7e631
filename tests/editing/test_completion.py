import pytest

from editing.desk import GAME, typing
from rulesrun import editing

MOVE = "move card to pile"
CARD = {"cost", "colour", "effect", "name", "zone", "owner", "face_up", "place"}
PLAYER = {"hand", "points", "next", "previous", "others", "opponents", "seat", "team"}


def offers(game, old, new, **more):
    return [offer.text for offer in editing.complete(*typing(game, old, new, **more)).offers]


@pytest.mark.parametrize(
    ("old", "new", "exactly"),
    [
        (MOVE, "points += card.^", CARD),
        (MOVE, "if card.co^", CARD),
        (MOVE, "move card.^", CARD),
        (MOVE, "let n = count(c for c in hand if c.^", CARD),
        (MOVE, "let n = count(c.^ for c in hand)", CARD),
        (MOVE, "deal me.next.^", PLAYER),
        (MOVE, 'say "{pile.top.owner.^', PLAYER),
        (MOVE, "move pile.^ to hand", {"size", "top", "bottom"}),
        (MOVE, "goto ^", {"setup", "serving"}),
        (MOVE, "if card has ^", {"sweet"}),
        (MOVE, "if can(^", {"serve"}),
        (MOVE, 'if card == "^', {"Tea", "Scone", "Big Cake"}),
        (MOVE, "# a remark ^", set()),
        (MOVE, 'say "some ^words"', set()),
        ("when: fits(card)", "when: card.^", CARD),
        ("on {pile.top}", "on {card.^}", CARD),
        ("who.hand.size", "who.^", CARD | PLAYER | {"size", "top", "bottom", "tops", "cards"}),
        ("after: this enters pile", "during: ^", {"setup", "serving", "anytime"}),
        ("next: serving", "next: ^", {"setup", "serving"}),
        ("seen_by: nobody}", "seen_by: ^}", {"everyone", "owner", "others", "nobody"}),
        ("ordered: false}", "ordered: ^", {"true", "false"}),
        ("about: Put a card", "about: Put ^", set()),
        ("move: serve Big Cake", "move: ^", {"serve", "choose", "pass"}),
        ("move: serve Big Cake", "move: serve ^", {"Tea", "Scone", "Big Cake"}),
        ("colour: red", "colour: ^", {"red", "blue", "all", "size", "first"}),
        ("    next: serving", "    ^", {"about", "player", "together", "interruptible", "actions", "next"}),
        ("    highest: points", "    h^", {"about", "who", "highest", "lowest"}),
        ("- move: serve Big Cake", "- ^", {"move", "illegal", "moves", "expect", "asked", "winners"}),
    ],
)
def test_what_is_offered(old, new, exactly, game):
    assert set(offers(game, old, new)) == exactly


@pytest.mark.parametrize(
    ("old", "new", "some", "not_these"),
    [
        (MOVE, "^", {"move", "deal", "before", "card", "tip", "kitty", "pile"}, {"other", "n", "when"}),
        (MOVE, "move card to ^", {"pile", "before", "first", "max", "me"}, {"move", "other", "dish"}),
        ("tip(other)", "tip(^)", {"other", "before"}, set()),
        ("before = points", "before = ^", {"card"}, {"before"}),
        ("p.points += dish.cost", "p.points += ^", {"p", "dish"}, {"card", "this"}),
        ("points += bonus", "points += ^", {"bonus", "this"}, set()),
        ("size > size", "size > ^", {"who"}, set()),
        ("copies: size + 1", "copies: ^", {"size", "seats"}, {"hand", "gain"}),
        ("{seen_by: nobody}", "{seen_by: nobody, ^}", {"per", "piles"}, {"seen_by", "start"}),
        ("cost: 3, ", "^, ", {"cost", "in"}, {"copies"}),
        ("P1.points: 1", "^", {"points", "pile", "active"}, {"gain"}),
        ("players: 2\n", "players: 2\n^\n", {"teams", "goal"}, {"players", "zones"}),
        ("use: [", "use: [^, ", {"standard_deck"}, set()),
    ],
)
def test_what_is_in_scope(old, new, some, not_these, game):
    offered = set(offers(game, old, new))
    assert (some - offered, not_these & offered) == (set(), set())


def test_the_nearest_names_come_first(game):
    assert offers(game, "tip(other)", "tip(^)")[:4] == ["other", "before", "card", "deck"]


@pytest.mark.parametrize(
    ("old", "new", "taken", "result"),
    [
        ("    next: serving", "    ne^", "next", "\n    next: \n"),
        ("    next: serving", "    ne^: serving", "next", "\n    next: serving\n"),
        (MOVE, 'if card == "Big C^": pass turn', "Big Cake", 'card == "Big Cake": pass'),
    ],
)
def test_an_offer_replaces_what_has_been_typed_of_it(old, new, taken, result, game):
    draft, offset = typing(game, old, new)
    found = editing.complete(draft, offset)
    [offer] = [each for each in found.offers if each.text == taken]
    assert result in draft.text[: found.start] + offer.text + offer.ending + draft.text[found.end :]


@pytest.mark.parametrize("ends", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("sound", "broken"),
    [
        ("seen_by: nobody}", "seen_by: nobody"),
        ("highest: points", "highest: [points"),
        ("  setup:", " setup"),
    ],
)
def test_with_broken_yaml_elsewhere_names_come_from_the_last_good_text(sound, broken, ends, game):
    game.write_bytes(GAME.replace(sound, broken).replace("\n", ends).encode())
    assert not editing.is_readable(typing(game, MOVE, "^")[0])
    assert {"before", "card", "pile", "kitty", "gain"} <= set(offers(game, MOVE, "move ^", last_good=GAME))
    assert set(offers(game, MOVE, "move card.^", last_good=GAME)) >= CARD
    assert "priority" in offers(game, "when: fits(card)", "pri^", last_good=GAME)


def test_with_an_unknown_key_the_cards_of_a_table_come_from_the_last_good_text(game):
    game.write_bytes(GAME.replace("ordered", "orderd").encode())
    assert "Scone" in offers(game, MOVE, 'if card == "^', last_good=GAME)


def test_an_empty_file_is_offered_the_first_keys(tmp_path):
    found = editing.complete(editing.Draft(tmp_path / "new.yaml", ""), 0)
    assert [offer.text for offer in found.offers[:2]] == ["format", "name"]
