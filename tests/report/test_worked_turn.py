import re

import pytest

from harness import bundled_game
from lint.linting import game
from rulesrun import bundled
from rulesrun.engine.game import compiled_of
from rulesrun.reader import read, read_text
from rulesrun.report.rulebook.book import rulebook
from rulesrun.report.rulebook.formats import as_html, as_markdown
from rulesrun.report.rulebook.page import Listing, Picture
from rulesrun.report.rulebook.worked import worked_example


def told(game):
    parts = list(worked_example(compiled_of(game)))
    lines = [
        line for part in parts if isinstance(part, Listing) for item in part.items for line in item.lines()
    ]
    return parts[0], [part for part in parts if isinstance(part, Picture)], lines


def faces_in(picture, title=None):
    places = [place for area in picture.areas if title in (None, area.title) for place in area.places]
    cards = [card for place in places for pile in place.piles for card in pile.cards]
    return [card.face.name for card in cards if card.face for _ in range(card.count)]


@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled.game_names())
def test_it_opens_the_game_of_its_seed_as_the_reader_sees_it(name):
    lead, pictures, lines = told(bundled_game(name))
    seat = int((re.findall(r"You are player (\d+)", lead) or ["1"])[0]) - 1
    view = bundled_game(name).start(int(re.search(r"seed (\d+)", lead)[1])).view(seat)
    known = [str(card) for zone in view.zones.values() for card in zone if card.name != "?"]
    drawn = faces_in(pictures[0])
    assert all(drawn.count(face) <= known.count(face) for face in drawn)
    assert bool(drawn) == bool(known)
    assert len(pictures) >= 2 and any("You" in line for line in lines)
    assert not [line for line in lines if re.search(r"[@\[\]_]|==|\bP\d|\?(?!”)", line)]


def test_a_rivals_hand_is_drawn_face_down_and_the_legal_cards_are_ringed():
    _, (before, after), _ = told(bundled_game("crazy_eights"))
    assert faces_in(before, "Player 2") == [] and len(faces_in(before, "You")) == 7
    [top], [hand] = faces_in(before, "The table"), before.areas[-1].places
    ringed = {card.face.name for card in hand.piles[0].cards if card.is_marked}
    assert ringed and ringed == {name for name in faces_in(before, "You") if {*name} & {*top, "8"}}
    assert faces_in(after, "The table")[-1] in ringed


def test_bids_come_before_the_first_trick():
    _, pictures, lines = told(bundled_game("spades"))
    verbs = re.findall(r"\x03(?:You|Player \d) (bid|play)", "\n".join(lines))
    assert verbs == ["bid"] * 4 + ["play"] * 4 and len(pictures) == 3
    assert any("the trick" in line for line in lines)


def test_the_page_is_the_same_each_time_and_stands_alone():
    first, second = (as_html(rulebook(read("kuhn"))) for _ in range(2))
    assert first == second
    assert "<script" not in first and not re.search(r'(src|href)="(?!#|data:)', first)
    sections = re.findall(r"<h2>([^<]*)</h2>", first)
    assert sections[:5] == ["What you need", "How to win", "Setting up", "A first turn", "Playing"]


@pytest.mark.parametrize(
    "fragment",
    [
        "phases:\n  setup: {do: 'move deck[99] to pile', next: play}\n  play: {actions: {wait: {}}}",
        "win:\n  - when: true",
    ],
    ids=["a fault", "over at once"],
)
def test_a_game_that_comes_to_no_decision_still_has_its_rules(fragment):
    text = as_markdown(rulebook(read_text(game(fragment))))
    assert "## Setting up" in text and "## A first turn" not in text
