"""Kuhn poker, Leduc poker and Goofspiel against OpenSpiel: moves, returns, and what each seat knows."""

import pytest

import rulesrun
from games.lock_step import in_order, peer, play_in_step
from harness import bundled_game, names

GAMES = 500


def check_against(game, other, action_of, outcomes_of, games=GAMES, knowledge=True):
    """Two decisions must look alike to our decider exactly when they do to OpenSpiel's."""
    pairs = set()
    for seed in range(games):
        ours, theirs = game.start(seed), other.new_initial_state()

        def choose(rng, moves, ours=ours, theirs=theirs):
            if knowledge:
                seen = (ours.player, *ours.view(ours.player).log)
                pairs.add((seen, theirs.information_state_string()))
            return rng.choice(moves)

        chance = in_order(outcomes_of(ours))
        play_in_step(ours, theirs, action_of=action_of, chance=chance, seed=seed, choose=choose)
        assert ours.payoffs == theirs.returns(), seed
    assert len({seen for seen, _ in pairs}) == len({told for _, told in pairs}) == len(pairs)
    return len(pairs)


def test_kuhn_poker_is_openspiels():
    def dealt(state):
        return ["JQK".index(state.zone(zone)[0].name) for zone in ("P1.hand", "P2.hand")]

    def action_of(move):
        return int(move.action in ("bet", "call"))

    assert check_against(bundled_game("kuhn"), peer("kuhn_poker"), action_of, dealt) == 12


def test_leduc_poker_is_openspiels():
    cards = ["JS", "JH", "QS", "QH", "KS", "KH"]

    def dealt(state):
        return [cards.index(state.zone(zone)[-1].name) for zone in ("P1.hand", "P2.hand", "deck")]

    def action_of(move):
        return ["fold", "call", "raise"].index(move.action)

    assert check_against(bundled_game("leduc"), peer("leduc_poker"), action_of, dealt) > 400


def prizes(state):
    return [card.worth - 1 for card in (*state.zone("offered"), *reversed(state.zone("prizes")))]


def bid(move):
    return move.args["card"].worth - 1


def test_goofspiel_is_openspiels_with_bids_hidden():
    other = peer("goofspiel(num_cards=4,imp_info=true)")
    assert check_against(bundled_game("goofspiel"), other, bid, prizes) > 800


def test_the_full_game_of_goofspiel_is_openspiels():
    game = rulesrun.load("goofspiel", options={"length": 13, "open_bids": True})
    check_against(game, peer("goofspiel(num_cards=13)"), bid, prizes, games=50, knowledge=False)


@pytest.mark.parametrize(("open_bids", "seen"), [(False, ["?"]), (True, ["3"])])
def test_a_bid_is_shown_only_if_bids_are_open(open_bids, seen):
    state = rulesrun.load("goofspiel", options={"open_bids": open_bids}).start()
    state.apply("bid 1")
    state.apply("bid 3")
    assert names(state.view(0).zones["P2.bids"]) == seen


def test_a_short_stack_in_leduc_goes_all_in_and_the_cards_decide():
    state = rulesrun.load("leduc", options={"buy_in": 2}).start(seed=1)
    state.apply("raise")
    assert [move.action for move in state.moves()] == ["fold", "call"]
    state.apply("call")
    assert state.is_over
    assert len(state.zone("board")) == 1
