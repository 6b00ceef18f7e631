"""What the bundled games tell people: their figures, prompts and refusals."""

import re

import pytest

import rulesrun
from harness import bundled_game, play
from rulesrun.analysis.index import Code
from rulesrun.bundled import game_names
from rulesrun.engine.state import snapshot_of
from rulesrun.language import check
from rulesrun.language.model import nodes
from rulesrun.reader import read
from rulesrun.report.speech import Voice, text_of


def heard(state, seat=0):
    now = snapshot_of(state)
    return Voice(now.compiled, seat), now


def figures(state, seat=0):
    voice, now = heard(state, seat)
    return {(each.seat, each.name.replace("_", " ")): each.word for each in voice.figures(now)}


def refusal(state, move):
    voice, now = heard(state, state.player)
    return text_of(voice.why_not_typed(now, move).sentence)


def buttons(state):
    voice, now = heard(state, state.player)
    return [text_of(voice.label(now, index)) for index in range(len(now.moves))]


@pytest.mark.parametrize("name", game_names())
def test_every_decision_and_ending_has_the_authors_words(name):
    rules = check(read(name)).rules
    asking = {phase for action in rules.actions for phase in action.phases}
    assert [phase.name for phase in rules.phases if phase.name in asking and not phase.about] == []
    assert [action.key for action in rules.actions if not action.about] == []
    choices = [part for part in Code(rules).parts if isinstance(part, nodes.Choose)]
    assert [each.span.text for each in choices if not (each.asking or each.labels)] == []


def test_holdem_shows_the_pot_and_the_price_and_no_bookkeeping():
    state = bundled_game("holdem").start(1)
    assert figures(state) == {
        (None, "pot"): "3",
        (None, "button"): "P1",
        (None, "deal"): "1",
        (None, "deals in all"): "10",
        (0, "chips"): "39",
        (0, "paid"): "1",
        (0, "to call"): "1",
        (1, "chips"): "38",
        (1, "paid"): "2",
    }
    assert buttons(state) == ["Fold", "Call 1", "Raise by 2"]
    assert buttons(play(state, "call")) == ["Check", "Raise by 2"]
    assert buttons(play(state, "call")) == ["Check", "Bet 2"]


def test_gin_shows_each_player_only_their_own_deadwood():
    hand = ["AC", "2C", "3C", "7D", "7H", "7S", "KD", "QS", "4H", "5S"]
    state = bundled_game("gin_rummy").position({"phase": "drawing", "P1.hand": hand, "P2.hand": ["9C"]})
    assert figures(state)[0, "deadwood"] == "29" and (1, "deadwood") not in figures(state)
    assert figures(state, 1)[1, "deadwood"] == "9" and (0, "deadwood") not in figures(state, 1)


def test_builder_shows_everyones_land_though_the_decks_are_face_down():
    shown = figures(bundled_game("builder").start(1))
    assert shown[0, "land"] == shown[1, "land"] == "3"


def test_duel_shows_power_and_health_as_they_now_are():
    given = {"phase": "main", "P1.field": ["Stag", "Bear"], "Bear.wounds": 4}
    voice, now = heard(bundled_game("duel").position(given))
    shown = {now.sight(1).name(token): dict(some) for token, some in voice.card_figures(now).items()}
    assert shown["Bear"] == {"power": "7", "health": "3"} and shown["Stag"] == {"power": "3", "health": "3"}


SPITE = {"phase": "play", "P1.hand": ["7", "9"], "P1.stack": ["5", "2"], "P2.stack": ["6"], "P2.hand": ["8"]}
TRICK = {"phase": "play", "P2.taken": ["2C"], "P1.hand": ["3H", "4C"]}


@pytest.mark.parametrize(
    ("name", "given", "move", "said"),
    [
        ("spite", SPITE, "build 7 build[1]", "That pile needs a 1 next."),
        ("spite", SPITE | {"P1.hand": ["1", "9"]}, "store 9 store[1]", "You must play your 1 first."),
        (
            "spite",
            SPITE | {"build[1]": ["1"], "frozen": True},
            "build 2@stack build[1]",
            "Freeze has locked your UP card for the rest of this turn.",
        ),
        (
            "palace",
            {"phase": "shedding", "pile": ["6"], "P1.stack[1]": ["5"], "P2.stack[1]": ["3"]},
            "play_stack stack[1] 1",
            "5 is lower than the 6 on the pile.",
        ),
        ("hearts", TRICK, "play 3H", "You may not lead a heart until hearts are broken."),
        ("hearts", TRICK | {"trick": ["9C"]}, "play 3H", "was led, and you must follow suit."),
    ],
)
def test_a_refusal_gives_the_rule_that_was_broken(name, given, move, said):
    assert refusal(bundled_game(name).position(given), move).endswith(said)


def test_palace_says_that_a_gamble_failed_and_what_is_being_chosen():
    given = {"phase": "drawing", "pile": ["9"], "draw": ["K", "4"], "P1.hand": ["3"], "P1.stack[1]": ["5"]}
    voice, now = heard(play(bundled_game("palace").position(given), "chance"))
    assert list(map(text_of, voice.prompt(now))) == [
        "Your gamble failed: 4 was too low, so you took the pile. Choose a card to tuck.",
        "",
    ]


def log_after(state, *moves, seat=0):
    history = [snapshot_of(state)]
    for move in moves:
        history.append(snapshot_of(play(state, move)))
    lines = [line for now in history[1:] for line in now.steps[-1].lines(now.compiled, 1 << seat)]
    return [text_of(each) for each in Voice(history[0].compiled, seat).log(lines, history) if each]


def test_spite_says_whose_card_was_buried():
    state = bundled_game("spite").position(SPITE | {"P1.hand": ["Bury", "9"], "P2.stack": ["6", "7"]})
    assert buttons(state)[-2:] == ["Bury your own UP card", "Bury P2's UP card"]
    assert log_after(state, "bury P2", seat=1)[0] == "P1 buries your UP card."


def test_a_refusal_has_the_article_that_its_number_needs():
    given = SPITE | {"build[1]": list("1234567")}
    assert refusal(bundled_game("spite").position(given), "build 7 build[1]") == "That pile needs an 8 next."


def test_duel_says_whose_wizard_is_attacked():
    state = bundled_game("duel").position({"phase": "main", "P1.field": ["Bear"], "Bear.ready": True})
    assert "Attack P2's Wizard with Bear" in buttons(state)
    assert log_after(state, "attack Bear Wizard", seat=1)[0] == "P1 attacks your Wizard with Bear."


def test_a_void_that_the_move_shows_is_not_logged():
    state = bundled_game("hearts").position(TRICK | {"trick": ["9D"], "P2.hand": ["5D"]})
    assert log_after(state, "play 4C") == ["You play 4C.", "It is P2's turn."]


def test_dice_are_rolled_as_dice():
    said = log_after(bundled_game("liars_dice").start(1), "bid 6 1", "liar")
    assert re.fullmatch(r"2 dice in your cup are rolled: \d and \d\.", said[-2])
    assert said[-1] == "3 dice in P2's cup are rolled."


def test_gin_prompts_the_player_who_lays_down():
    given = {"phase": "defending", "knocker": "P2", "P1.hand": ["2C", "3C", "4C"]}
    voice, now = heard(bundled_game("gin_rummy").position(given))
    assert text_of(voice.prompt(now).about).startswith("Lay down your own melds")


def test_only_the_moles_hear_that_they_are_shown_to_each_other():
    state = bundled_game("moles").start(1)
    are_moles = [str(state.zone(f"P{seat}.badge")[0]) == "Mole" for seat in range(1, 6)]
    have_heard = [any("shown" in line for line in state.view(seat).log) for seat in range(5)]
    assert have_heard == are_moles and sum(are_moles) == 2


def test_the_apis_refusal_still_cites_the_rule_before_the_authors_sentence():
    position = {"phase": "play", "P1.hand": [7, 9], "P1.stack": [3], "P2.stack": [8]}
    released = r"it needs 'fits\(card, pile\)' \(line \d+\), that is, 'card.value == pile.size \+ 1'"
    with pytest.raises(rulesrun.IllegalMove, match=rf"{released}\. That pile needs a 1 next\.$"):
        rulesrun.load("spite").position(position).apply("build 7 build[1]")
