"""What the table says, word for word."""

from functools import cache

import pytest

import rulesrun
from harness import game_of, play
from report.speaking import UNWORDED, clicks_on
from rulesrun.engine.state import snapshot_of
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.report.speech import Voice, text_of
from rulesrun.table.terminal.display import menu_rows, refusal_text, table_lines
from rulesrun.table.terminal.terminal import next_steps
from rulesrun.table.web.why_not import why_fields

SHOP = """
    players: 2
    attributes:
      cost: 0..9
      colour: [red, blue]
      pips: {values: 0..6, shown: nobody}
    cards:
      - {name: Axe, cost: 3, colour: red, copies: 3}
      - {name: Bow, cost: 5, colour: blue, copies: 3}
      - {name: Toll, cost: 1, colour: red, copies: 2, abilities: [toll]}
      - {name: Die, sides: {pips: 1..6}, in: tray}
    zones:
      deck: {seen_by: nobody}
      market: {seen_by: everyone, ordered: false, group_by: colour}
      tray: {seen_by: everyone}
      hand: {per: player, seen_by: owner, ordered: false}
      field: {per: player, seen_by: everyone}
    variables:
      coins: {per: player, start: 3}
      bid: {per: player, start: 0, range: 0..9, seen_by: owner}
    define:
      price(card): card.cost
      bid_of(p): p.bid
    abilities:
      toll: {about: Everything costs 1 more., in: field, modifies: price(card), to: value + 1}
    show:
      wealth: sum(p.coins for p in everyone)
      next cost: deck.top.cost
      held: {per: player, is: sum(c.cost for c in hand)}
      counted: {per: player, is: sum(c.cost for c in hand), seen_by: everyone, when: me == P2}
      doubled: {per: player, is: 2 * bid_of(me)}
      broke: {per: player, is: coins == 0}
      cost: {per: card, is: price(card), in: [market, deck]}
    phases:
      shopping:
        actions:
          buy:
            choose: {card: market}
            when: price(card) <= coins
            do: move card to hand
          lay:
            label:
              - {if: field is empty, say: "Open your field with {card}"}
              - Add {card} to your {field.size} cards
            choose:
              card:
                from: hand
                why_not:
                  - {if: card in market, say: "Buy {card} first."}
                  - Only what you hold can be laid.
            priority: {is: 1 if card == "Toll" else 0, why_not: "Your {card} must go down first."}
            do: move card to field
          peek:
            when: deck.top.cost > 4
          rest:
            priority: {is: -1, why_not: You still have things to do.}
    """


@cache
def game(name):
    return game_of(SHOP) if name == "shop" else rulesrun.load(UNWORDED / f"{name}.yaml")


def at(name, given, *moves):
    return snapshot_of(play(game(name).position(given), *moves))


def shop(**changes):
    given = {"phase": "shopping", "deck": ["Bow", "Axe"], "market": ["Axe", "Bow"], "rest": "tray"}
    return at("shop", given | {"P1.hand": ["Axe"], "P2.hand": ["Bow"]} | changes)


def answer(now, *things, action=None, seat=0):
    """A thing is the start of a card's key, or a pile."""
    every = clicks_on(now, seat)
    clicks = [
        ("zone", thing)
        if ("zone", thing) in every
        else [each for each in every if each[1].startswith(thing)][-1]
        for thing in things
    ]
    return text_of(Voice(now.compiled, seat).why_not(now, clicks, action).sentence)


def prompt(now):
    return " ".join(map(text_of, Voice(now.compiled, now.player).prompt(now))).strip()


def story(history, seat, names=()):
    compiled = history[0].compiled
    lines = [line for now in history[1:] for line in now.steps[-1].lines(compiled, 1 << seat)]
    return [text_of(each) for each in Voice(compiled, seat, names).log(lines, history) if each]


SPITE = {"phase": "play", "P1.hand": ["7"], "P1.stack": ["9", "8"], "P2.stack": ["9", "9"], "P2.hand": []}


def test_a_condition_is_the_rulebooks_sentence_with_its_values_and_the_code_kept_apart():
    now = at("spite", SPITE)
    _, fields = why_fields(Voice(now.compiled, 0), now, [("card", "7@P1.hand:1"), ("zone", "build[1]")], None)
    assert fields["sentence"] == [
        "You can build only if that card's value is 1 more than the number of cards in that pile. "
        "Here that means 1, not 7."
    ]
    assert (fields["rule"]["file"], fields["rule"]["code"]) == ("spite.yaml", "card.value == pile.size + 1")
    assert "it needs 'fits(card, pile)' (line 133)" in fields["why"]


def test_what_is_owed_is_both_the_prompt_and_the_refusal():
    now = at("spite", SPITE | {"P1.hand": ["1", "7"]})
    assert answer(now, "7@") == "You must build your 1 first."
    assert prompt(now) == "Your turn. You must build your 1 first."


def test_a_marker_is_named_by_the_card_that_set_it():
    now = at("spite", SPITE | {"frozen": True})
    assert answer(now, "8@") == "Freeze stops that: the UP card may not be played this turn."
    assert answer(now, "?@draw").startswith("You cannot use that card in the draw pile now. End your turn")


def test_a_click_out_of_turn_is_told_whose_turn_it_is():
    now = at("spite", SPITE)
    assert (
        text_of(Voice(now.compiled, 1, ["Ann"]).why_not(now, [("zone", "draw")]).sentence)
        == "It is Ann's turn."
    )
    assert why_fields(Voice(now.compiled, None), now, [("zone", "draw")], None)[1]["why"] == ""


def test_a_card_stands_for_its_pile_where_that_is_the_nearest_rule():
    given = {
        "phase": "shedding",
        "pile": ["6"],
        "P1.stack[1]": ["5"],
        "P1.stack[2]": ["9"],
        "P2.stack[1]": ["9"],
    }
    assert answer(at("palace", given), "5@").endswith("Here 5 is lower than 6.")


def test_a_choice_says_what_turned_up_that_it_failed_and_what_is_chosen():
    given = {"phase": "drawing", "pile": ["K"], "draw": ["9", "4"], "P1.hand": ["3"], "P1.stack[1]": ["5"]}
    given |= {"P2.stack[1]": ["5"], "rest": "burnt"}
    assert prompt(at("palace", given, "chance")).startswith(
        "Choose a card from your hand to tuck. 4 turned up, and failed the “beats” test. Chance: Turn up"
    )
    assert prompt(at("palace", given, "chance", "choose K")).startswith("Choose where to tuck K: one of your")


def test_a_choice_names_the_card_that_asks_and_how_many():
    given = {"phase": "working", "P1.hand": ["Bonfire", "Penny", "Plot"]}
    assert prompt(at("builder", given, "play Bonfire", "choose Plot")) == (
        "Choose up to 4 cards from your hand to put in the ashes. "
        "Bonfire: Burn up to four cards from your hand. So far you have chosen Plot."
    )


def test_a_phase_that_speaks_of_the_other_player_is_no_prompt():
    given = {"phase": "defending", "knocker": "P2", "P1.hand": ["2C", "3C", "4C"]}
    assert prompt(at("gin_rummy", given)) == "Your turn. Choose “Meld” or “Done”."


def test_a_hint_is_a_sentence():
    before = at("fireworks", {"phase": "playing", "P1.hand": ["red3"], "P2.hand": ["red2", "red1", "blue1"]})
    after = before.after([move.text for move in before.moves].index("hint_height P2 1"))
    assert story([before, after], 1, ["Ann", "Ben"])[:2] == [
        "Ann hints you with 1.",
        "Cards 2 and 3 in your hand have a height of 1.",
    ]


@pytest.mark.parametrize(("name", "hidden"), [("spite", {"idle turns", "rescues"}), ("palace", {"opening"})])
def test_bookkeeping_is_left_off_the_table(name, hidden):
    now = snapshot_of(game(name).start(1))
    for _ in range(20 * (name == "palace")):
        now = now.after(0)
    assert hidden.isdisjoint(figure.name for figure in Voice(now.compiled, 0).figures(now))


def test_a_counter_is_shown_once_it_counts():
    now = at("spite", SPITE | {"idle_turns": 2})
    assert [(each.name, each.word) for each in Voice(now.compiled, 0).figures(now)] == [("idle turns", "2")]


def test_a_modifier_is_named_by_its_card():
    assert answer(shop(**{"P2.field": ["Toll"]}), "Axe@market", action="buy") == (
        "You can buy only if the price of that card is at most your coins. Here 4 is more than 3. "
        "That is with Toll in effect: everything costs 1 more."
    )
    assert "Toll" not in answer(shop(**{"P2.hand": ["Toll"]}), "Bow@market", action="buy")


def test_a_rule_that_reads_a_hidden_card_gives_no_value_away():
    said = answer(shop(), action="peek")
    assert said == "You can peek only if the cost of the top card of the deck is more than 4."


def test_the_authors_words_for_picks_and_priorities():
    assert answer(shop(), "Bow@market", action="lay") == "Buy Bow first."
    assert answer(shop(), "?@deck", action="lay") == "Only what you hold can be laid."
    assert answer(shop(), action="rest") == "You still have things to do."
    assert answer(shop(**{"P1.hand": ["Axe", "Toll"]}), "Axe@P1") == "Your Toll must go down first."


def test_a_label_is_the_button_and_as_it_then_stood_the_log():
    before = shop(**{"P1.field": ["Bow", "Axe"], "market": ["Axe"], "deck": ["Bow"]})
    index = [move.text for move in before.moves].index("lay Axe")
    assert text_of(Voice(before.compiled, 0).label(before, index)) == "Add Axe to your 2 cards"
    assert story([before, before.after(index)], 1) == ["P1 adds Axe to their 2 cards."]


def test_a_label_is_inflected_as_a_command_and_a_pause_does_not_repeat_a_say():
    ruleset = SHOP.replace(
        "peek:\n",
        'peek:\n            label: Eyeball the deck\n            do: say "A look!"; pause "A look"\n',
    )
    before = snapshot_of(game_of(ruleset).position({"phase": "shopping", "deck": ["Bow"], "rest": "market"}))
    after = before.after([move.text for move in before.moves].index("peek"))
    assert story([before, after], 1) == ["P1 eyeballs the deck.", "A look!"]


def test_a_figure_is_shown_only_to_those_who_know_what_it_reads():
    now = shop(**{"P1.bid": 4, "P2.bid": 1, "P2.coins": 0})

    def seen(seat, audience=None):
        figures = Voice(now.compiled, seat).figures(now, audience)
        return {(each.seat, each.name): each.word for each in figures if each.name not in ("coins", "bid")}

    public = {(None, "wealth"): "3", (1, "counted"): "5", (1, "broke"): ""}
    first, second = {(0, "held"): "3", (0, "doubled"): "8"}, {(1, "held"): "5", (1, "doubled"): "2"}
    assert [seen(None), seen(0), seen(1)] == [public, public | first, public | second]
    assert seen(None, ALL_SEEING) == public | first | second | {(None, "next cost"): "3"}


def test_the_last_hidden_card_is_no_more_readable_than_the_others():
    now = shop(**{"P2.hand": [], "deck": ["Bow"]})
    voice = Voice(now.compiled, 0)
    assert "next cost" not in [each.name for each in voice.figures(now)]
    assert sorted(voice.card_figures(now).values()) == [[("cost", "3")], [("cost", "5")]]


def test_the_terminal_draws_figures_groups_dice_and_prices():
    now = shop(**{"P2.field": ["Toll"], "P1.coins": 9, "rest": "P2.hand", "tray": ["Die 4"]})
    voice = Voice(now.compiled, 0)
    assert list(table_lines(voice, now))[:5] == [
        "Table  wealth 12",
        "  deck    (2 hidden)",
        "  market  red: Axe(cost 4)",
        "          blue: Bow(cost 6)",
        "  tray    [4]",
    ]
    assert menu_rows(voice, now, next_steps(now.moves)) == [
        ("buy Axe", "Costs 4."),
        ("buy Bow", "Costs 6."),
        ("lay Axe", "Open your field with Axe."),
    ]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("buy Bow", "Here 5 is more than 3. (game.yaml, line "),
        ("rest", "You still have things to do."),
        ("buy Toll", "Choose a card from the market to buy."),
        ("buy Axe@field", "You see no such card to pick."),
        ("bye Axe", "no action is called 'bye'"),
    ],
)
def test_a_typed_move_is_refused_in_the_same_words(typed, said):
    now = shop()
    with pytest.raises(rulesrun.IllegalMove) as refused:
        rulesrun.State(now).apply(typed)
    assert said in refusal_text(Voice(now.compiled, 0), now, typed, refused.value)
