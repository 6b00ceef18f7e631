import random

import pytest

import rulesrun
from games.french_cards import card_numbers, dealt_round, names
from games.lock_step import in_order, peer, play_in_step, sizes

CARDS = card_numbers()
HOLD, LEFT, ACROSS, RIGHT = range(4)  # OpenSpiel's first chance node


def action_of(move):
    return CARDS[move.args["card"].name]


def deal(state, direction):
    return [direction, *(CARDS[name] for name in dealt_round(state, range(4)))]


@sizes(300, 1000)
def test_lock_step_without_passing(games):
    game, other, moons = rulesrun.load("hearts"), peer("hearts(pass_cards=false)"), 0
    for seed in range(games):
        ours, theirs = game.start(seed), other.new_initial_state()
        play_in_step(ours, theirs, action_of=action_of, chance=in_order(deal(ours, HOLD)), seed=seed)
        assert ours.payoffs == theirs.returns()
        assert ours.winners == [seat for seat in range(4) if ours.payoffs[seat] == max(ours.payoffs)]
        moons += sum(ours.payoffs) == 26
    assert moons > 0


def pass_in_step(ours, theirs, rng):
    """OpenSpiel asks each seat for all three cards in turn; here the seats give one at a time, together."""
    decisions = {seat: [] for seat in range(4)}
    for _ in range(12):
        legal = theirs.legal_actions()
        action = rng.choice(legal)
        decisions[theirs.current_player()].append((legal, action))
        theirs.apply_action(action)
    for _ in range(12):
        legal, action = decisions[ours.player].pop(0)
        moves = {action_of(move): move for move in ours.moves()}
        assert sorted(moves) == legal
        ours.apply(moves[action])


@sizes(60, 600)
def test_lock_step_with_passing(games):
    game, other = rulesrun.load("hearts", options={"passing": True}), peer("hearts")
    for seed in range(games):
        earlier = seed % 4
        direction = [LEFT, RIGHT, ACROSS, HOLD][earlier]
        ours, theirs = game.position({"deals": earlier}, seed), other.new_initial_state()
        for outcome in deal(ours, direction):
            theirs.apply_action(outcome)
        if direction != HOLD:
            pass_in_step(ours, theirs, random.Random(-seed))
        play_in_step(ours, theirs, action_of=action_of, chance=in_order([]), seed=seed)
        assert [payoff - 26 * earlier for payoff in ours.payoffs] == theirs.returns()


@pytest.mark.parametrize("seed", range(3))
def test_a_match_stops_at_the_first_deal_that_takes_someone_to_100(seed):
    state = rulesrun.load("hearts", options={"passing": True, "target": 100}).start(seed)
    rng, passed_in = random.Random(seed), set()
    while not state.is_over:
        assert max(state.value(f"P{seat}.score") for seat in range(1, 5)) < 100
        if state.phase == "pass_cards":
            passed_in.add(state.value("deals"))
        state.apply(rng.choice(state.moves()))
    scores = [state.value(f"P{seat}.score") for seat in range(1, 5)]
    assert max(scores) >= 100
    assert state.winners == [seat for seat in range(4) if scores[seat] == min(scores)]
    assert passed_in == {deal for deal in range(state.value("deals")) if deal % 4 != 3}


def test_only_the_giver_knows_where_passed_cards_went():
    state = rulesrun.load("hearts", options={"passing": True}).start(0)
    given = set()
    while state.phase == "pass_cards":
        move = state.moves()[-1]
        if state.player == 0:
            given.add(move.args["card"].name)
        state.apply(move)
    assert len(given) == 3
    assert all(given <= set(names(state.sample(0, seed), "P2.hand")) for seed in range(20))
    assert not all(given <= set(names(state.sample(2, seed), "P2.hand")) for seed in range(20))


def test_a_player_who_did_not_follow_suit_is_never_imagined_to_hold_it():
    state, rng = rulesrun.load("hearts").start(0), random.Random(0)
    voids = set()
    while len(voids) < 4:
        move, trick = rng.choice(state.moves()), state.zone("trick")
        if trick and move.args["card"].suit != trick[0].suit:
            voids.add((move.player, trick[0].suit))
        state.apply(move)
    for seed in range(40):
        sample = state.sample(seed % 4, seed)
        for seat, suit in voids:
            assert all(card.suit != suit for card in sample.zone(f"P{seat + 1}.hand"))
