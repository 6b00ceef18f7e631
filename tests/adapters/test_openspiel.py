import pickle
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy, rl_environment
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts

import rulesrun
from adapters.learning import bundled, every_state, small
from rulesrun.adapters import openspiel
from rulesrun.bundled import RULESETS


@cache
def loaded(name):
    return openspiel.load(bundled(name))


def ends_of(state, chance=1.0):
    """Each ending and its chance, when everyone plays at random."""
    if state.is_terminal():
        yield state, chance
    actions = state.legal_actions()
    for action, odds in state.chance_outcomes() or [(action, 1 / len(actions)) for action in actions]:
        yield from ends_of(state.child(action), chance * odds)


def information_states(game, player):
    """The states at which the player acts, by what it knows."""
    found = defaultdict(list)
    for state in every_state(game.new_initial_state()):
        if state.current_player() == player:
            found[state.information_state_string(player)].append(state)
    return found


def value_of(game, strategy):
    return expected_game_score.policy_value(game.new_initial_state(), [strategy] * 2)[0]


def figures_of(game):
    """Terminal histories, information states, and the exploitability of uniform play."""
    ends, known = 0, set()
    for state in every_state(game.new_initial_state()):
        ends += state.is_terminal()
        if state.current_player() >= 0:
            known.add(state.information_state_string())
    return ends, len(known), round(pyspiel.exploitability(game, pyspiel.UniformRandomPolicy(game)), 6)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("kuhn", (30, 12, 0.458333)),
        ("leduc", (5520, 936, 2.373611)),
        pytest.param("goofspiel", (13824, 3608, 0.708333), marks=pytest.mark.longest),
    ],
)
def test_openspiels_own_figures(name, figures):
    assert figures_of(loaded(name)) == figures


def test_a_shorter_goofspiel_has_openspiels_figures_too():
    theirs = pyspiel.load_game_as_turn_based("goofspiel(num_cards=3,imp_info=True)")
    assert figures_of(openspiel.load(rulesrun.load("goofspiel", options={"length": 3}))) == figures_of(theirs)


def one_die_each(faces):
    ours = openspiel.load(rulesrun.load("liars_dice", options={"dice": 1, "match": False, "faces": faces}))
    return ours, pyspiel.load_game(f"liars_dice(dice_sides={faces})")


@pytest.mark.parametrize("faces", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_one_die_liars_dice_is_openspiels_node_for_node(faces):
    pairs = set()

    def after_whole_moves(state):
        """A bid takes several actions here, and one there."""
        for child in map(state.child, state.legal_actions()):
            is_midway = child.current_player() == state.current_player() >= 0
            yield from after_whole_moves(child) if is_midway else [child]

    def compare(ours, theirs):
        assert (ours.current_player(), ours.returns()) == (theirs.current_player(), theirs.returns())
        if ours.is_chance_node():
            assert [odds for _, odds in ours.chance_outcomes()] == pytest.approx([1 / faces] * faces)
        elif not ours.is_terminal():
            pairs.add((ours.information_state_string(), theirs.information_state_string()))
        for following, action in zip(after_whole_moves(ours), theirs.legal_actions(), strict=True):
            compare(following, theirs.child(action))

    compare(*(game.new_initial_state() for game in one_die_each(faces)))
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs})


def test_and_so_it_has_openspiels_value():
    values = []
    for game in one_die_each(3):
        solver = cfr.CFRPlusSolver(game)
        for _ in range(60):
            solver.evaluate_and_update_policy()
        values.append(value_of(game, solver.average_policy()))
    assert values[0] == pytest.approx(values[1], abs=0.005)


def test_cfr_solves_kuhn():
    game = loaded("kuhn")
    solver = cfr.CFRSolver(game)
    for _ in range(300):
        solver.evaluate_and_update_policy()
    assert value_of(game, solver.average_policy()) == pytest.approx(-1 / 18, abs=1e-3)
    assert exploitability.exploitability(game, solver.average_policy()) < 0.005
    assert exploitability.exploitability(game, policy.UniformRandomPolicy(game)) == pytest.approx(11 / 24)


def test_leduc_is_openspiels_node_for_node_and_so_has_its_value():
    pairs = set()

    def compare(ours, theirs):
        assert (ours.current_player(), ours.returns()) == (theirs.current_player(), theirs.returns())
        if ours.is_chance_node():
            assert ours.chance_outcomes() == theirs.chance_outcomes()
        elif not ours.is_terminal():
            pairs.add((ours.information_state_string(), theirs.information_state_string()))
        for action in theirs.legal_actions():
            name = theirs.action_to_string(action).lower()
            compare(ours.child(action if ours.is_chance_node() else names.index(name)), theirs.child(action))
        assert len(ours.legal_actions()) == len(theirs.legal_actions())

    names = loaded("leduc").encoding.actions
    compare(loaded("leduc").new_initial_state(), pyspiel.load_game("leduc_poker").new_initial_state())
    assert len(pairs) == len(dict(pairs)) == len({theirs for _, theirs in pairs})


def test_an_offered_interrupt_does_not_show():
    game = small(
        """
  deal: {do: "shuffle deck\\ndeal 1 from deck to P2.hand", next: play}
  play: {actions: {stop: {do: done = true}, rest: {do: done = true}}}""",
        "actions: {object: {during: anytime, when: any(c.rank == 3 for c in hand), do: done = true}}",
    )
    tree = openspiel.load(game)
    assert len(information_states(tree, 1)) == 1
    [states] = information_states(tree, 0).values()
    assert len(states) == 3
    assert len({tuple(state.observation_tensor(0)) for state in states}) == 1


def test_an_offered_response_does_not_show():
    game = small(
        """
  deal:
    do: |
      shuffle deck
      deal 1 from deck to P2.hand
      total = 1
      done = offer(reply) is not none
      total = 2
    next: play
  play: {actions: {stop: {do: done = true}, rest: {do: done = true}}}""",
        "actions: {object: {during: reply, when: any(c.rank == 3 for c in hand), do: total = 5}}",
    )
    [states] = information_states(openspiel.load(game), 0).values()
    assert len(states) == 3


def test_a_seat_recalls_what_the_log_leaves_out():
    game = small("""
  roll: {do: total = random(1..2), next: hide}
  hide:
    actions:
      hide: {do: "total = 0\\nslip deck.top into deck\\npass turn to P2"}
    next: guess
  guess:
    actions: {guess: {do: pass turn to P1}}
    next: last
  last: {actions: {stop: {do: done = true}}}""")
    tree = openspiel.load(game)

    def at_the_end(player, action):
        return [
            states for known, states in information_states(tree, player).items() if known.endswith(action)
        ]

    assert [len(states) for states in at_the_end(0, "stop")] == [1] * 6  # two rolls and three depths
    assert [len(states) for states in at_the_end(1, "guess")] == [3] * 2


def test_a_seat_recalls_its_sealed_choice_and_sees_no_other():
    tree = openspiel.load(
        small("""
  bid:
    together: players
    actions: {bid: {choose: {n: 1..3}, do: done = true}}""")
    )
    assert len(information_states(tree, 1)) == 1
    start = tree.new_initial_state()
    assert len({start.child(action).information_state_string(0) for action in start.legal_actions()}) == 3


def test_an_open_shuffle_is_seen():
    game = small("""
  mix: {do: "move deck to table\\nshuffle table", next: play}
  play: {actions: {stop: {do: done = true}}}""")
    assert len(information_states(openspiel.load(game), 0)) == 6


@pytest.mark.parametrize(
    ("effect", "odds"),
    [
        ("shuffle deck; total = deck.top.rank", [1 / 3] * 3),
        ("let c = deck.top; shuffle deck; total = 1 if c == deck.top else 2", [1 / 3, 2 / 3]),
        ("shuffle deck; move deck.top to table; shuffle deck; total = deck.top.rank", [1 / 3] * 3),
        ("shuffle deck; move deck to hand; deal 1 from hand to table; total = table.top.rank", [1 / 3] * 3),
        (
            "shuffle deck; let c = deck.top; shuffle deck; total = 1 + abs(c.rank - deck.top.rank)",
            [3 / 9, 4 / 9, 2 / 9],
        ),
        ("total = random(1..251)", [1 / 251] * 251),
    ],
)
def test_chance_nodes_give_true_odds(effect, odds):
    lines = "\\n".join([*effect.split("; "), "done = true"])
    tree = openspiel.load(small(f'  play: {{actions: {{go: {{do: "{lines}"}}}}}}', "payoff: total"))
    found = Counter()
    for state, chance in ends_of(tree.new_initial_state()):
        found[state.returns()[0]] += chance
        assert max(state.history()) < tree.max_chance_outcomes()
    assert found == pytest.approx(dict(enumerate(odds, 1)))


def test_utility():
    kinds = pyspiel.GameType.Utility
    found = {name: loaded(name).get_type().utility for name in ("kuhn", "hearts", "fireworks")}
    assert found == {"kuhn": kinds.ZERO_SUM, "hearts": kinds.GENERAL_SUM, "fireworks": kinds.GENERAL_SUM}
    assert openspiel.load(bundled("kuhn"), zero_sum=False).get_type().utility == kinds.GENERAL_SUM


def test_a_wrong_zero_sum_is_reported():
    state = openspiel.load(small("  play: {actions: {go: {do: done = true}}}", "payoff: 1"), zero_sum=True)
    with pytest.raises(rulesrun.UsageError, match="zero_sum=False"):
        state.new_initial_state().apply_action(0)


def test_an_endless_game_is_cut_off():
    game = openspiel.load(small("  play: {actions: {wait: {do: total += 1}}}"), max_steps=5)
    [(end, _)] = ends_of(game.new_initial_state())
    assert (len(end.history()), game.max_game_length(), end.returns()) == (5, 5, [0, 0])


def test_an_illegal_action_changes_nothing():
    state = loaded("kuhn").new_initial_state()
    for _ in range(3):
        with pytest.raises(rulesrun.IllegalMove):
            state.apply_action(77)
        state.apply_action(state.legal_actions()[0])
    assert len(state.history()) == 3


def test_a_state_goes_to_another_process(tmp_path):
    path = tmp_path / "odd (name), a=b.yaml"
    path.write_text((RULESETS / "goofspiel.yaml").read_text() + "\n# a copy\n")
    game = openspiel.load(rulesrun.load(path, options={"length": 5}))
    state = game.new_initial_state()
    for _ in range(4):
        state.apply_action(state.legal_actions()[-1])
    script = (
        "import pickle, sys, rulesrun.adapters.openspiel; game, state = pickle.load(sys.stdin.buffer);"
        "print(game, state.child(state.legal_actions()[0]).information_state_string(0))"
    )

    def elsewhere():
        return subprocess.run(
            [sys.executable, "-c", script], input=pickle.dumps((game, state)), capture_output=True
        )

    done = elsewhere()
    expected = f"{game} {state.child(state.legal_actions()[0]).information_state_string(0)}\n"
    assert (done.returncode, done.stdout.decode()) == (0, expected)
    path.write_text(path.read_text() + "# changed\n")
    assert b"has changed" in elsewhere().stderr


def test_it_loads_by_name_and_drives_an_environment():
    environment = rl_environment.Environment(pyspiel.load_game("rulesrun(ruleset=kuhn)"))
    now = environment.reset()
    while not now.last():
        now = environment.step([now.observations["legal_actions"][now.current_player()][0]])
    assert sorted(now.rewards) == [-1, 1]


def test_information_set_search_calls_with_the_best_card():
    game = loaded("kuhn")
    state = game.new_initial_state()
    for action in (0, 2, game.encoding.actions.index("bet")):
        state.apply_action(action)
    chance = np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, chance), 2, 50, random_state=chance)
    assert state.action_to_string(bot.step(state)) == "call"


def test_information_state_tensors_tell_apart_what_the_strings_do():
    game = rulesrun.adapters.openspiel.load("leduc")
    tensors, waiting = {}, [game.new_initial_state()]
    while waiting and len(tensors) < 200:
        state = waiting.pop()
        if state.current_player() >= 0:
            tensor = tuple(state.information_state_tensor())
            assert len(tensor) == game.information_state_tensor_size()
            assert tensors.setdefault(state.information_state_string(), tensor) == tensor
        waiting += map(state.child, state.legal_actions())
    assert len(set(tensors.values())) == len(tensors) == 200


def test_open_spiels_own_playthrough():
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    text = playthrough("rulesrun(ruleset=kuhn)", None, seed=1)
    [*_, public] = (line for line in text.split("\n") if line.startswith("PublicObservationString"))
    assert "IsTerminal() = True" in text
    assert "phase = " in public
    assert "PrivateObservationString(0)" in text
