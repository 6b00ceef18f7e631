"""Rules written as a rulebook would say them get one error, whose hint says what to write."""

import pytest

from language.rulesets_for_tests import errors, ruleset
from rulesrun.diagnostics import RulesetError
from rulesrun.reader import read_text

STATEMENTS = [
    ("draw 1 from deck", "deal 1 from deck to hand"),
    ("Put deck.top on discard", "move card to pile"),
    ("deal 2 cards to hand", "deal NUMBER from ZONE to ZONE"),
    ("deal one from deck to hand", "in figures: 1"),
    ("deal 1 from deck to each player", "'to each hand'"),
    ("deal 1 from deck to next.hand", "'me.next'"),
    ("deal 1 from deck to me.partner.hand", "first(p.others - p.opponents)"),
    ("move 1 from deck to hand", "deal 1 from deck to hand"),
    ("move deck.top from deck to hand", "leave out 'from'"),
    ("move card to discard", "`card: hand`"),
    ("let cards = [deck.top]\nmove card to discard", "did you mean 'cards'?"),
    ("move hand to discard face down", "`seen_by: nobody`"),
    ("deal 1 from deck to each store[1] face down", "`seen_by: nobody`"),
    ("shuffle the deck", "leave out 'the'"),
    ("end turn", "'pass turn'"),
    ("end game", "under `win`"),
    ("skip me.next", "'pass turn' twice"),
    ("win", "under `win`"),
    ("me wins", "under `win`"),
    ("add 1 to points", "points += 1"),
    ("points + 1", "'+='"),
    ("repeat 2:\n  pass turn", "for n in 1..3:"),
    ("if me's points > 1: return", "a dot"),
    ("if points is greater than 3: return", "write '>'"),
    ('if hand contains "QS": return', "CARD in ZONE"),
    ('if hand has "QS": return', "CARD in ZONE"),
    ("if trump == H or S: return", "x in [a, b]"),
    ("if rounds == 1 or 2: return", "x in [a, b]"),
    ('let reason = "the most cards"', "only `say` takes text"),
]
DECLARATIONS = [
    ({"zones": "won: {per: team, seen_by: everyone}"}, "p.team == me.team"),
    ({"cards": "- {name: X, count: 2}"}, "`copies`"),
]


@pytest.mark.parametrize(("parts", "hint"), [({"do": do}, hint) for do, hint in STATEMENTS] + DECLARATIONS)
def test_the_hint_says_what_to_write(parts, hint):
    (error,) = errors(ruleset(**parts))
    assert hint in error.hint


@pytest.mark.parametrize(
    "do",
    [
        "move hand to deck face down",
        "if rounds == 1 or true: return",
        "let a = 1\nlet one = a\nlet player = me\nplayer.points = one",
        "deal 1 from deck to first(others - opponents).hand",
        "reveal c for p in players if p.team == me.team for c in p.hand",
    ],
)
def test_near_neighbours_and_what_the_hints_advise_are_accepted(do):
    assert not errors(ruleset(do, top="teams: 2"))


@pytest.mark.parametrize(
    ("action", "hint"),
    [("if: fast", "'when'"), ("effect: pass turn", "'do'"), ("choose: card from hand", "`card: hand`")],
)
def test_keys_in_other_words(action, hint):
    with pytest.raises(RulesetError) as caught:
        read_text(ruleset(actions=f"act:\n  during: play\n  {action}"))
    (error,) = caught.value.diagnostics
    assert hint in error.hint
