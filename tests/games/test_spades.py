import random

import pytest

import rulesrun
from games.french_cards import RANKS


def modest(rng, moves):
    """Uniform bids are nearly always too high, which would leave most of the scoring untried."""
    return rng.choice(moves[:5] if moves[0].action == "bid" else moves)


def play_deal(state, rng):
    """Checks every card decision against the rules, and gives each seat's bid and tricks."""
    bids, tricks, broken = {}, [0] * 4, False
    leader = state.player
    for _ in range(4):
        move = modest(rng, state.moves())
        bids[move.player] = move.args["number"]
        state.apply(move)
    for _ in range(13):
        played = {}
        for seat in [(leader + step) % 4 for step in range(4)]:
            hand = [card.name for card in state.zone(f"P{seat + 1}.hand")]
            if played:
                allowed = [name for name in hand if name[-1] == played[leader][-1]]
            else:
                allowed = [name for name in hand if broken or name[-1] != "S"]
            assert state.player == seat
            assert [move.args["card"].name for move in state.moves()] == (allowed or hand)
            played[seat] = rng.choice(allowed or hand)
            broken |= played[seat][-1] == "S"
            state.apply(f"play {played[seat]}")
        suit = "S" if any(name[-1] == "S" for name in played.values()) else played[leader][-1]
        _, leader = max((RANKS.index(name[:-1]), seat) for seat, name in played.items() if name[-1] == suit)
        tricks[leader] += 1
    return bids, tricks


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_game_agrees_with_a_score_sheet(seed):
    state, rng = rulesrun.load("spades", options={"most_deals": 10}).start(seed), random.Random(seed)
    scores, bags = [0, 0], [0, 0]
    for deal in range(10):
        assert state.player == deal % 4
        bids, tricks = play_deal(state, rng)
        for side in (0, 1):
            nils = [tricks[seat] for seat in (side, side + 2) if bids[seat] == 0]
            bid, taken = bids[side] + bids[side + 2], tricks[side] + tricks[side + 2] - sum(nils)
            extra = max(0, taken - bid) + sum(nils)
            penalties, bags[side] = divmod(bags[side] + extra, 10)
            scores[side] += (10 * bid if taken >= bid else -10 * bid) + extra - 100 * penalties
            scores[side] += sum(-100 if took else 100 for took in nils)
        assert [state.value("P1.score"), state.value("P2.score")] == scores
        if scores[0] != scores[1] and (max(scores) >= 500 or min(scores) <= -200):
            break
    assert state.is_over
    assert state.winners == [seat for seat in range(4) if scores[seat % 2] == max(scores)]
    assert state.payoffs == [scores[0] - scores[1], scores[1] - scores[0]] * 2
