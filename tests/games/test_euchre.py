import random

import rulesrun
from games.french_cards import card_numbers, dealt_round, names
from games.lock_step import in_order, peer, play_in_step, sizes

CARDS = card_numbers(lowest="9")
SUITS = {"C": 25, "D": 26, "H": 27, "S": 28}
CALLS = {"decline": 24, "go_alone": 29, "with_partner": 30}


def mostly_declining(rng, moves):
    """Uniform play reaches the stuck dealer once in a thousand deals."""
    decline = [move for move in moves if move.action == "decline"]
    return decline[0] if decline and rng.random() < 0.7 else rng.choice(moves)


def actions_with(upcard):
    def action_of(move):
        if move.action in CALLS:
            return CALLS[move.action]
        if move.action in ("order", "name"):
            return SUITS[move.args.get("chosen", upcard.suit)]
        return CARDS[move.args["card"].name]

    return action_of


@sizes(500, 5000)
def test_lock_step(games):
    game, other = rulesrun.load("euchre"), peer("euchre")
    scores, most_declines = set(), 0
    for seed in range(games):
        dealer = seed % 4
        ours, theirs = game.position({"dealer": f"P{dealer + 1}"}, seed), other.new_initial_state()
        cards = dealt_round(ours, [(dealer + step) % 4 for step in range(4)]) + names(ours, "upcard")
        made = play_in_step(
            ours,
            theirs,
            action_of=actions_with(ours.zone("upcard")[0]),
            chance=in_order([dealer, *(CARDS[name] for name in cards)]),
            seed=seed,
            choose=mostly_declining,
        )
        assert ours.payoffs == theirs.returns()
        assert ours.winners == [seat for seat in range(4) if ours.payoffs[seat] > 0]
        scores.add(ours.payoffs[ours.value("maker")])
        most_declines = max(most_declines, sum(move.action == "decline" for move in made))
    assert scores == {-2, 1, 2, 4}
    assert most_declines == 7


def test_a_match_goes_to_ten_with_everyone_back_in_for_each_deal():
    state, rng = rulesrun.load("euchre", options={"target": 10}).start(0), random.Random(0)
    while not state.is_over:
        if state.phase == "ordering":
            assert [len(state.zone(f"P{seat}.hand")) for seat in range(1, 5)] == [5] * 4
        state.apply(rng.choice(state.moves()))
    assert len(state.winners) == 2
    assert [state.value(f"P{seat + 1}.points") >= 10 for seat in range(4)] == [
        seat in state.winners for seat in range(4)
    ]


def test_everyone_remembers_the_card_that_the_dealer_picked_up():
    state = rulesrun.load("euchre").start(0)
    [turned] = names(state, "upcard")
    state.apply("order")
    state.apply(state.moves()[0])
    assert all(turned in names(state.sample(0, seed), "P4.hand") for seed in range(20))
