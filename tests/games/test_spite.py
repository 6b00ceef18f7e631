from collections import Counter
from itertools import islice

import pytest

from games.clauses import Clauses, loader, names, random_game, seen, some_of

CLAUSES = Clauses("spite", globals())
DECK = Counter({str(value): 8 for value in range(1, 13)}, Malice=8, Bury=2, Raid=2, Freeze=2)
WILDS = {"Bury", "Raid", "Freeze"}
TWELVE = list(range(1, 13))


@pytest.fixture(scope="module")
def load():
    return loader(CLAUSES.path)


def sizes(state, zone, players):
    return [len(state.zone(f"P{seat}.{zone}")) for seat in range(1, players + 1)]


def test_only_the_seats_in_use_get_a_stack(load):
    for players in (2, 5):
        state = load(players).start(3)
        zones = state.view(None).zones
        assert sizes(state, "stack", players) == [8] * players
        assert len([name for name in zones if name.endswith(".stack")]) == players
        assert Counter(card.name for name in zones for card in state.zone(name)) == DECK


def test_the_deck_is_shuffled(load):
    for zone in ("P1.stack", "draw"):
        first, same, other = (names(load().start(seed).zone(zone)) for seed in (1, 1, 2))
        assert first == same != other


def test_each_player_is_dealt_four_cards(load):
    state = load().start(1)
    # By the first decision the starting player has drawn a fifth.
    assert sizes(state, "hand", 2) == [4 + (seat == state.value("active")) for seat in (0, 1)]
    assert len(state.zone("draw")) == 86 - 1


def test_only_the_up_card_of_a_stack_is_seen(load):
    state = load().start(1)
    for seat in (0, 1, None):
        assert seen(state, seat, "P1.stack") == ["?"] * 7 + [state.zone("P1.stack")[-1].name]


def test_the_highest_up_card_starts(load):
    ties = 0
    for seed in range(40):
        state = load(3).start(seed)
        ups = [state.zone(f"P{seat}.stack")[-1].value for seat in (1, 2, 3)]
        assert state.value("active") == ups.index(max(ups))
        ties += ups.count(max(ups)) > 1
    assert ties


def test_no_wild_starts_in_a_stack(load):
    hands = set()
    for seed in range(30):
        state = load(5).start(seed)
        assert not WILDS & {card.name for seat in range(1, 6) for card in state.zone(f"P{seat}.stack")}
        hands |= set(names(state.zone("P1.hand")))
    assert hands & WILDS


def test_the_options_size_the_stacks_and_the_stores(load):
    state = load(stack_size=3, store_piles=2).start(1)
    assert sizes(state, "stack", 2) == [3, 3]
    assert [name for name in state.view(0).zones if "P1.store" in name] == ["P1.store[1]", "P1.store[2]"]


def test_nobody_learns_the_card_that_malice_gives(load):
    def views(card):
        position = {"phase": "play", "P1.hand": ["Malice", 9], "build[1]": TWELVE, "draw": [8, card]}
        state = load(3).position(position | {"P1.stack": [3], "P2.stack": [3], "P3.stack": [4, 5, 6]})
        state.apply("build Malice build[1]")
        asked = [state.view(seat).to_dict() for seat in (0, 1, 2, None)]
        state.apply("choose P3")
        assert names(state.zone("P3.stack")) == [card, "4", "5", "6"]
        return asked + [state.view(seat).to_dict() for seat in (0, 1, 2, None)]

    assert views("7") == views("10")


def test_a_stored_card_is_public(load):
    state = load().position({"phase": "play", "P1.hand": [4, 9], "P1.stack": [3], "P2.stack": [3]})
    state.apply("store 9 store[1]")
    assert seen(state, 1, "P1.store[1]") == ["9"]


def test_no_turn_ends_with_a_one_in_hand(load):
    ended = held = 0
    for seed in range(4):
        active = None
        for state in islice(random_game(load(), seed), 300):
            if active not in (None, state.value("active")):
                assert "1" not in names(state.zone(f"P{active + 1}.hand"))
                ended += 1
            active = state.value("active")
            held += "1" in names(state.zone(f"P{active + 1}.hand"))
    assert ended > 100 and held > 10


def test_nobody_can_tell_which_seven_was_played(load):
    """P2 raids a 7, then draws another 7 or a 9, and builds a 7."""

    def view(drawn):
        position = {"phase": "play", "P1.hand": [11], "P1.store[1]": [7], "P2.hand": ["Raid"]}
        position |= {"build[1]": TWELVE[:6], "draw": [10, 10, 10, drawn], "P1.stack": [3], "P2.stack": [3]}
        state = load().position(position)
        state.apply("raid P1 7")
        assert seen(state, 0, "P2.hand") == ["7"]
        state.apply("store 11 store[1]")
        state.apply("build 7 build[1]")
        return state.view(0).to_dict()

    assert view(7) == view(9)


# For each clause, a change to the ruleset that breaks it.
BREAKS = {
    "S1": ("who: stack is empty", "who: hand is empty and store.cards is empty and me == active"),
    "S2": ("default: 8,", "default: 7,"),
    "S3": ("      shuffle draw\n      deal stack_size", "      deal stack_size"),
    "S4": ("deal 4 from", "deal 5 from"),
    "S5": ("seen_by: nobody, top_seen_by", "seen_by: owner, top_seen_by"),
    "S6": ("pass turn to max(", "pass turn to min("),
    "S7": ("deal 5 - hand.size", "deal 5"),
    "S8": ("    when_empty: |\n      move discard to draw\n", "    when_empty: |\n"),
    "S9": ("card.value == pile.size + 1", "card.value == pile.size + 1 or pile is empty"),
    "S10": ("card.value == 1 or", "(card.value == 1 and card in hand) or"),
    "S11": (" or (card.value == 2 and card in hand)", ""),
    "S12": ("1 if owed(card) else 0", "1"),
    "S13": ("hand + store.tops", "hand + store.cards"),
    "S14": ("card.value == pile.size + 1", "card.value >= pile.size + 1"),
    "S15": ("none if frozen else", "none if frozen or played else"),
    "S16": ("do: goto refill", "do: goto next_turn"),
    "S17": ("card.value == 1 or", "(card.value == 1 and not played) or"),
    "S18": ("if c.value > 2\n", "if c.value > 2 or c.value == 1\n"),
    "S19": (" or (card.value == 2 and card in hand)", ""),
    "S20": ("if c.value > 2\n", "if c.value > 1\n"),
    "S21": ("value: 13,", "value: 12,"),
    "S22": ("choose victim from opponents", "choose victim from players"),
    "S23": ("to bottom of victim.stack\n      move", "to bottom of victim.stack face up\n      move"),
    "S24": ("move this.zone to discard", "move this to discard"),
    "S25": ("          put(card, pile)\n          put(cover", "          put(cover"),
    "S26": ("least: 3", "least: 2"),
    "S27": ("if c.value == pile.size + 2", "if c.value == pile.size + 2 or (c has wild and c != card)"),
    "S28": ("c for c in in_reach if c.value ==", "c for c in hand + stack if c.value =="),
    "S29": ("if c.value > 2\n", "if c.value > 2 or c has wild\n"),
    "S30": ("move victim.stack.top to bottom of victim.stack", "move victim.stack.top to discard"),
    "S31": ("any_time or me == active", "me == active"),
    "S32": ("      move this to discard\n      move victim", "      move this to draw\n      move victim"),
    "S33": ("move victim.stack.top to bottom of", "move victim.stack.bottom to bottom of"),
    "S34": ("stored = true\n          goto next_turn", "stored = true"),
    "S35": ("is: storable is empty", "is: true"),
    "S36": ("      pass turn\n", "      pass turn to active.previous\n"),
    "S37": ("          move hand to discard\n", ""),
    "S38": ("who: stack is empty", "who: stack is empty and hand is empty"),
}


def test_every_clause_names_its_proof_and_has_a_break():
    CLAUSES.check_table("S", 38)
    CLAUSES.check_breaks(BREAKS)


def test_a_harmless_change_fails_no_clause(tmp_path):
    assert CLAUSES.holds("S34", "Cards put by", "Cards for later", tmp_path)


@pytest.mark.parametrize("clause", some_of(BREAKS))
def test_breaking_a_rule_fails_its_clause(clause, tmp_path):
    assert not CLAUSES.holds(clause, *BREAKS[clause], tmp_path)
