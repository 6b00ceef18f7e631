import html
import re

import pytest
from markdown_it import MarkdownIt

from lint.linting import game
from rulesrun import bundled
from rulesrun.language import check
from rulesrun.reader import read, read_text
from rulesrun.report.graph import diagram
from rulesrun.report.graph_svg import as_svg
from rulesrun.report.rulebook.book import rulebook
from rulesrun.report.rulebook.formats import as_html, as_markdown


def book(fragment, *arguments):
    return as_markdown(rulebook(read_text(game(fragment)), *arguments, worked=False))


def text_of(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page.rpartition("</style>")[2])).split())


def in_the_open(text):
    return re.sub(r"<details>.*?</details>", "", text, flags=re.S)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("hand is not empty", "your hand is not empty"),
        ("not (pile.size > 2 and deck is empty)", "the pile has at most 2 cards or the deck is not empty"),
        ("pile.top.rank >= 12", "the rank of the top card of the pile is at least Q"),
        ("any(c.suit == H for c in hand)", "there is a card in your hand whose suit is hearts"),
        ("not any(c.suit == H for c in hand)", "there is no card in your hand whose suit is hearts"),
        ("not all(c.rank < 5 for c in hand)", "there is a card in your hand whose rank is at least 5"),
        ("all(p.hand is empty for p in others)", "for each other player, that player's hand is empty"),
        (
            "distinct(c.suit for c in hand).size > 2",
            "the number of different suits among the cards in your hand is",
        ),
        ("'\"QS\" not in hand'", "your hand holds no QS"),
        ("count(c.rank == K for c in pile) >= 3", "number of cards in the pile whose rank is K is at least"),
        ("'[16, 12][pile.size] > 12'", "the number in the list (16, 12) whose place is the number of cards"),
        ("pile[2].rank == K", "the second card from the bottom of the pile"),
        ("me.next.next == P1", "the player two places after you is player 1"),
        (
            "hand.size > (3 if pile is empty else 2 if deck is empty else 0)",
            "(3 if the pile is empty; 2 if the deck is empty; otherwise 0)",
        ),
        ("seats == 2 and (me == P1 or pile is empty)", "and either you are player 1 or the pile is empty"),
    ],
)
def test_condition(written, said):
    assert said in book(f"actions:\n  act:\n    during: play\n    when: {written}")


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("deal 5 - hand.size from deck to hand", "Deal cards from the deck to your hand until it has 5."),
        ("move pile to bottom of deck", "Move all the cards in the pile to the bottom of the deck."),
        ("move random(me.next.hand) to hand", "Move a random card in the next player's hand to your hand."),
        ("reveal top(3, deck) to me", "Look at the top 3 cards of the deck in secret."),
        (
            "may choose card from hand if card.suit == S",
            "You may choose a card in your hand whose suit is spades.",
        ),
        (
            "choose 1..3 laid from hand",
            "Choose 1 to 3 of the cards in your hand (call them the *laid* cards).",
        ),
        ("tell c.rank == A for c in hand", "for each card in your hand, whether its rank is A."),
        ("pass turn to max(p for p in players by p.hand.size)", "highest number of cards in their hand"),
        ("slip pile.top into deck", "put the top card of the pile anywhere you like in the deck."),
        ('say "{me} sweeps"', "your name\\] sweeps"),
        ("choose few from subsets(hand, 1)", "a set of 1 card from your hand"),
        ("eliminate me", "You are out."),
    ],
)
def test_statement(written, said):
    assert said in book(f"actions:\n  act:\n    during: play\n    do: {written}")


def steps_of(statements, more=""):
    """The lines that the rulebook gives for an action that does this."""
    body = "".join(f"\n      {line}" for line in statements)
    text = book(f"{more}\nactions:\n  act:\n    during: play\n    do: |{body}")
    return re.findall(r"(?m)^ +- (.*)", re.search(r"\*\*Act\.\*\*((\n  .*)*)", text)[1])


MARKER = "variables: {played: false}\ndefine:\n  put(card): played = true; move card to pile\n"


def test_a_marker_is_turned_on_once():
    said = steps_of(["let a = deck.bottom", "let b = deck.top", "put(a)", "put(b)"], MARKER)
    assert sum("marker on" in line for line in said) == 1 and sum("Move" in line for line in said) == 2


@pytest.mark.parametrize(
    ("between", "more"),
    [
        ("played = false", ""),
        ("if pile is empty: played = false", ""),
        ("move hand to pile", "triggers:\n  undo: {after: card enters pile, do: played = false}"),
    ],
)
def test_and_again_if_it_may_have_gone_off(between, more):
    said = steps_of(["played = true", between, "played = true"], f"variables: {{played: false}}\n{more}")
    assert sum("marker on" in line for line in said) == 2


@pytest.mark.parametrize(
    ("statements", "said"),
    [
        (["deal 0 from deck to hand"], ["Nothing happens."]),
        (
            ["deal 1 if pile is empty else 0 from deck to hand"],
            ["If the pile is empty, deal 1 card from the deck to your hand."],
        ),
        (
            ["deal 0 if pile is empty else 2 from deck to hand"],
            ["If the pile is not empty, deal 2 cards from the deck to your hand."],
        ),
        (["luck += 3 if pile is empty else 0"], ["If the pile is empty, add 3 to the *luck*."]),
        (["for p in players: record held = p.hand.size"], ["Nothing happens."]),
        (["shuffle deck", "return"], ["Shuffle the deck."]),
        (
            ["if pile is empty: return", "shuffle deck"],
            ["If the pile is empty, skip the rest of these steps.", "Shuffle the deck."],
        ),
        (
            ["if pile is empty: record e = 1", "elif deck is empty: shuffle pile"],
            ["If the pile is empty, do nothing.", "Otherwise, if the deck is empty, shuffle the pile."],
        ),
    ],
)
def test_steps_that_do_nothing_are_left_out(statements, said):
    assert steps_of(statements, "variables: {luck: 0}") == said


def test_a_procedure_with_no_steps_is_a_cue():
    text = book(
        """
        define:
          activate(card): return
        triggers:
          spark: {after: activate(card), do: shuffle deck}
        actions:
          act: {during: play, choose: {card: hand}, do: activate(card)}
        """
    )
    assert "*Activate* (with the card) is the cue for **Spark**." in text and "kip the rest" not in text


def test_the_authors_words_are_in_the_open_and_the_exact_rule_is_folded():
    text = book(
        """
        variables: {tally: {start: 0, shown: nobody}}
        define:
          worth(card): 13 if card == "QS" else 1 if card.suit == H else 0
        actions:
          act:
            about: Dump a card that scores.
            during: play
            choose: {card: hand}
            when: worth(card) > tally
          other: {during: play, do: shuffle pile}
        """
    )
    shown = in_the_open(text)
    assert "Dump a card that scores." in shown and "Shuffle the pile." in shown
    for exact in ("Allowed only if the *worth*", "To work out the *worth*", "*Tally*"):
        assert exact in text and exact not in shown


def test_a_term_links_to_its_meaning():
    page = as_html(rulebook(read("spite"), 2, worked=False))
    links, anchors = re.findall(r'href="#([^"]*)"', page), re.findall(r' id="(term[^"]*)"', page)
    assert links and set(links) <= set(anchors) and len(anchors) == len(set(anchors))


def test_setting_up_does_not_clear_away_a_deal_that_has_not_been_played():
    text = (
        as_markdown(rulebook(read("euchre"), worked=False))
        .partition("## Setting up")[2]
        .partition("\n## ")[0]
    )
    assert "Deal 5 cards" in in_the_open(text)
    assert "Set the *trump* to none" in text and "Set the *trump*" not in in_the_open(text)


def test_term_is_explained_once_after_its_first_use():
    text = book(
        """
        define:
          worth(card): 13 if card == "QS" else 1 if card.suit == H else 0
        actions:
          act: {during: play, choose: {card: hand}, when: worth(card) > 0, priority: worth(card)}
        """
    )
    assert text.count("To work out the *worth* of the card") == 1
    steps = (
        "If the card is a QS, the answer is 13.",
        "Otherwise, if the card's suit is hearts",
        "Otherwise, the answer is 0.",
    )
    places = [text.index(each) for each in ("Allowed only if the *worth* of the card", *steps)]
    assert places == sorted(places)


def test_every_number_of_players_or_just_one():
    fragment = "cards:\n  - {name: Joker, copies: 1 if seats < 4 else 2}"
    assert "53 with 2 or 3 players, 54 with 4" in book(fragment)
    assert "Cards in all: 54." in book(fragment, 4)


@pytest.mark.parametrize(
    ("teams", "players", "said"),
    [
        ("2 if seats == 4 else seats", None, "For 2 to 4 players. With 4 players, play in 2 teams. Seats"),
        ("2 if seats == 4 else seats", 4, "For 4 players. Play in 2 teams. Seats"),
        ("2 if seats == 4 else seats", 3, "For 3 players. Turns go"),
        ("1", None, "For 2 to 4 players. You all win or lose together. Turns go"),
    ],
)
def test_teams_only_where_there_are_partners(teams, players, said):
    assert said in book(f"teams: {teams}", players)


def test_alternatives_in_a_define_are_marked():
    define = "define:\n  stocked: deck is not empty or pile is not empty\n"
    text = book(f"{define}actions:\n  act: {{during: play, when: hand is empty and stocked}}")
    assert "and either the deck is not empty or the pile is not empty" in text


def test_rule_that_an_option_switches_off():
    fragment = "options: {cheats: false}\nactions:\n  peek: {during: play, when: cheats, do: reveal deck.top}"
    assert "Peek" not in book(fragment)
    assert "Peek" in book(fragment, None, {"cheats": True})


def test_define_that_is_constant_is_folded_away():
    define = "define:\n  is_trump(card): false\n"
    text = book(f"{define}actions:\n  act: {{during: play, when: is_trump(pile.top) or hand is empty}}")
    assert "Allowed only if your hand is empty." in text and "trump" not in text


def test_phase_that_an_option_switches_off():
    fragment = """
        options: {swaps: false}
        phases:
          play: {actions: {wait: {}}, next: swapping if swaps}
          swapping: {next: play}
        """
    assert "Swapping" not in book(fragment)
    assert "### Swapping" in book(fragment, None, {"swaps": True})


def test_authors_text_stays_text():
    text = "1. <script>x</script> *a* [b](c) | `d` &amp; # \\e"
    fragment = f"name: '{text}'\nabout: '{text}'\nassumptions: ['{text}']\ncards:\n  - {{name: '{text}'}}"
    written = rulebook(read_text(game(fragment)))
    page, rendered = as_html(written), MarkdownIt().enable("table").render(as_markdown(written))
    assert "<script>" not in page + rendered
    assert text_of(rendered).count(text) >= 4 and text_of(page).count(text) >= 5


@pytest.mark.parametrize("name", bundled.game_names())
def test_bundled_game_has_a_rulebook_and_a_diagram(name):
    document = read(name)
    ruleset = check(document)
    text = as_markdown(rulebook(document, ruleset.rules.seats, worked=False))
    assert not re.search(
        r"==|[a-z]\\_[a-z]|\w\.size|\b0 cards (from|to)", re.sub(r"(?s)## Finer.*?(<details>|$)", "", text)
    )
    aim = in_the_open(text).partition("## How to win")[2].partition("\n## ")[0]
    assert aim.strip() and "*" not in aim  # it is all in the author's words
    assert 'class="unreachable"' not in as_svg(diagram(ruleset))
    assert "switched off" not in text and "anything at all" not in text


STAGE = """
    options:
      goal_score: {default: 30}
    variables:
      points: {per: player, start: 0}
    define:
      finish(): |
        BODY
    phases:
      play:
        about: Do something.
        actions:
          act: {about: Score a point., do: points += 1; finish()}
      rest:
        actions:
          wait: {do: goto play}
    win:
      - {about: The first to the goal wins., who: points >= goal_score}
    """


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("pass turn", "Score a point. Then the turn passes.\n\nThen this stage is played again, by the next"),
        (
            "if points > 3: pass turn",
            "Score a point.\n\nThen this stage is played again, usually by the next",
        ),
        ("pass turn to P1", "Score a point.\n\nThen this stage is played again, by whoever has the turn."),
        ("points += 1", "Score a point.\n\nThen this stage is played again, by the same player."),
        ("if points > 3: goto rest", "Score a point. This may lead to **Rest**."),
    ],
)
def test_an_about_is_followed_by_who_plays_next_and_where(body, said):
    assert said in in_the_open(book(STAGE.replace("BODY", body)))


def test_an_about_is_followed_by_the_numbers_that_it_cannot_give():
    text = book(STAGE.replace("BODY", "points += goal_score"))
    assert "The first to the goal wins. In these rules, “goal score” is 30." in text
    assert text.count("“goal score” is 30") == 1
