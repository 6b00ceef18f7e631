import numpy as np
import pytest

import rulesrun
from adapters.learning import bundled, game_of, legal_names, pick, random_actions, small
from rulesrun.adapters import batched, pettingzoo
from rulesrun.bundled import RULESETS


def started(game, **settings):
    env = pettingzoo.env(game, **settings)
    env.reset(seed=0)
    return env


def parts_for(env, seat):
    return env.encoding.parts(env.observe(f"player_{seat}")["observation"])


def test_hearts_is_one_step_a_card():
    env = started(bundled("hearts"))
    for _ in range(52):
        assert legal_names(env) == [f"card {move.args['card'].name}" for move in env.game_state.moves()]
        pick(env, legal_names(env)[0])
    assert all(env.terminations.values())


@pytest.mark.parametrize(
    ("number", "names"),
    [
        (3, ["number 3"]),
        (19, ["number 19"]),
        (20, ["one more", "number 1", "number 0"]),
        (39, ["one more", "number 1", "number 19"]),
        (45, ["one more", "number 2"]),
        (2147483647, ["one more", "one more"]),
        (-3, ["minus", "number 3"]),
        (-500, ["minus", "one more"]),
    ],
)
def test_any_number_can_be_picked(number, names):
    numbers = '"[3, 19, 20, 39, 45, 2147483647, -3, -500]"'
    env = started(small(f"  play: {{actions: {{say: {{choose: {{n: {numbers}}}, do: total = n}}}}}}"))
    pick(env, *names)
    assert env.game_state.value("total") == number
    assert list(parts_for(env, 1)["variable total"]) == [max(-32767, min(number, 32767)), 0]


def test_a_list_is_its_items_and_an_end():
    env = started(
        small("""
  deal: {do: move deck to hand, next: play}
  play: {actions: {lay: {choose: {some: "subsets(hand, 1..2)"}, do: move some to table}}}""")
    )
    pick(env, "card C1")
    assert legal_names(env) == ["card C2", "card C3", "end of list"]
    picked = [env.encoding.actions[action] for action in np.flatnonzero(parts_for(env, 0)["picked"])]
    assert picked == ["lay", "card C1", "zone me.hand"]
    assert not parts_for(env, 1)["picked"].any()
    pick(env, "card C3")
    assert [card.name for card in env.game_state.zone("table")] == ["C1", "C3"]
    assert list(parts_for(env, 1)["depth"]) == [2, 0, 1]


def test_cards_chosen_one_at_a_time_are_named():
    env = started(
        small("""
  deal: {do: "move deck to hand\\nchoose 2..2 some from hand\\nmove some to table", next: play}
  play: {actions: {stop: {do: done = true}}}""")
    )
    pick(env, "card C2")
    assert list(np.flatnonzero(parts_for(env, 0)["named"])) == [1]
    assert not parts_for(env, 1)["named"].any()


def test_an_unseen_card_goes_by_its_place():
    env = started(small("  play: {actions: {turn: {choose: {card: deck}, do: move card to table}}}"))
    assert legal_names(env) == ["number 1", "number 2", "number 3"]
    pick(env, "number 3")
    assert env.game_state.zone("table")[0].name == "C1"


def test_copies_that_differ_only_in_a_variable_are_counted_off():
    env = started(
        game_of("""
format: 1
players: 1
cards: [{name: Wolf, copies: 2}]
zones: {pack: {seen_by: everyone, ordered: false}}
variables: {wounds: {per: card, start: 0}}
phases: {play: {actions: {hit: {choose: {wolf: pack}, do: wolf.wounds += 1}}}}
win: [{who: any(wolf.wounds == 3 for wolf in pack)}]
""")
    )
    pick(env, "card Wolf")
    assert legal_names(env) == ["number 1", "number 2"]
    assert parts_for(env, 0)["variable wounds"].tolist() == [[1]]


def test_seats_count_from_the_observer():
    game = small("  play: {actions: {point: {choose: {whom: others}, do: pass turn to whom}}}", players=3)
    env = started(game)
    pick(env, "player me+2")
    assert (env.agent_selection, legal_names(env)) == ("player_2", ["player me+1", "player me+2"])
    assert [parts_for(env, seat)["active"].argmax() for seat in range(3)] == [2, 1, 0]


def test_clues_are_shown_on_request():
    game = small("""
  deal: {do: "move deck.top to P2.hand\\ntell c.rank < 3 for c in P2.hand", next: play}
  play: {actions: {stop: {do: done = true}}}""")
    assert list(parts_for(started(game, clues=True), 0)["could_be me+1.hand"]) == [1, 1, 0]
    assert "could_be me+1.hand" not in parts_for(started(game), 0)


def test_a_hand_that_its_owner_cannot_see_always_has_its_clues():
    places = parts_for(started(bundled("fireworks")), 0)
    assert places["places me.hand"][0].all()
    assert places["places me+1.hand"][0].sum() == 1


@pytest.mark.parametrize("name", ["palace", "fireworks"])
def test_the_kernel_does_the_same_as_plain_python(name):
    text, chance = (RULESETS / f"{name}.yaml").read_text(), np.random.default_rng(0)
    ours, plain = batched.Batch(bundled(name), 2), batched.Batch(game_of(text, cpython=True), 2)
    now, expected = ours.reset(), plain.reset()
    for _ in range(40):
        assert all(map(np.array_equal, now, expected))
        actions = random_actions(now.masks, chance)
        now, expected = ours.step(actions), plain.step(actions)


def test_a_game_too_big_to_observe_is_refused():
    text = """
format: 1
players: 1
attributes: {n: 1..3000}
cards: [{name: "C{n}", n: all}]
zones: {row: {seen_by: everyone, piles: 900}}
phases: {play: {actions: {wait: {do: pass turn}}}}
win: [{when: turns > 3}]
"""
    with pytest.raises(rulesrun.UsageError, match="too big to encode"):
        pettingzoo.env(game_of(text))
