"""Generated programs: every back end plays them alike, and expressions mean what plain Python says."""

import json
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, Phase, given, note, settings
from hypothesis import strategies as st

import rulesrun
from compiler.generated_expressions import DEFINES, ITEMS
from compiler.generated_rulesets import AURA, MODIFIER, RELAYS, SETUP, Rulesets, under
from harness import pieces_of, texts
from report.speaking import log_of, said_at
from rulesrun.engine.bots import RandomBot
from rulesrun.engine.moves.find import find_move
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.saved import replay, to_saved
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.state import snapshot_of
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.language import check
from rulesrun.playtesting.plan import Plan
from rulesrun.playtesting.running.driver import Dealer
from rulesrun.reader import read_text

MOVES = 40
EXPRESSIONS = 25  # in one ruleset

# These change no game, but with them every move, turn and call is compiled as one that may pause.
IDLE_TRIGGERS = """\
triggers:
  idle1: {after: c leaves z, when: fuel > 99, do: n = 0}
  idle2: {after: turn ends, when: fuel > 99, do: n = 0}
  idle3: {before: deed1(k), when: fuel > 99, do: n = 0}
  idle4: {after: chore(xs), when: fuel > 99, do: n = 0}
"""

# Drawing each choice from Hypothesis gives mostly trivial programs, and each costs a compile.
writers = st.randoms(use_true_random=True)


def examples(count):
    return settings(max_examples=count, phases=[Phase.generate], suppress_health_check=list(HealthCheck))


def attempt(step, *args):
    """The next moment, or the words of the fault in the rules."""
    try:
        return step(*args)
    except rulesrun.RulesetError as error:
        return str(error)


def playtested(compiled, seed):
    """The moves of a playtest's first game, how many were on offer, and the position where it stopped."""
    dealer = Dealer(Plan(compiled, (RandomBot(),) * compiled.rules.seats, seed, MOVES))
    faults = [each.problem.code for each in dealer.play(1, 1) if each.problem.code != "unfinished"]
    series = dealer.series
    return series.picks[: series.decisions], series.offered, compiled.read(dealer.machine.save()), faults


def table_of(pos):
    cards = [(card.face, card.zone, card.known, card.face_up, list(card.values)) for card in pos.cards]
    piles = [pile.cards[: pile.size] for pile in pos.zones]
    return cards, piles, list(pos.variables), pos.active, pos.turns, pos.phase, pos.out, pos.winners


def cards_of(now):
    return pieces_of(rulesrun.State(now))


def check_moves(now):
    assert len(set(now.moves)) == len(now.moves), texts(now.moves)
    if all(held.depth < 2 for move in now.menu for _, held in move.form.picks):
        for index in range(0, len(now.moves), len(now.moves) // 5 + 1):
            # The space keeps it from being found among the written moves, so it has to be read.
            assert find_move(now, f" {now.moves[index]}") == index


def check_sample(now, seat, discreet):
    state = rulesrun.State(now)
    sample = state.sample(seat, 1)
    ours, theirs = state.view(seat), sample.view(seat)
    if not discreet:  # the rules may offer moves that depend on cards that the seat cannot see
        ours, theirs = replace(ours, moves=[]), replace(theirs, moves=[])
    assert ours == theirs
    assert cards_of(snapshot_of(sample)) == cards_of(now)


def check_speech(moments):
    """Whatever the rules are, the table has an answer for every click, and a sentence for every event."""
    said = [*said_at(moments[-1], moments[-1].player or 0, pairs=5), *log_of(moments, 0)]
    assert [asked for asked, text in said if not text.strip()] == []


def check_ruleset(text, discreet, seed):
    ruleset = check(read_text(text))
    compiled = Compiled(ruleset)
    watched = Compiled(check(read_text(text.replace("triggers:\n", IDLE_TRIGGERS)))) if seed % 2 else compiled
    picks, offered, end, faults = playtested(watched, seed)
    now, plain = (attempt(Snapshot.start, each, seed) for each in (compiled, Compiled(ruleset, cpython=True)))
    moments = []
    for index in [*picks, None]:
        if isinstance(now, str):
            assert now == plain
            assert faults and f"[{faults[0]}]" in now and index is None
            break
        assert (now.position, now.steps, texts(now.moves)) == (
            plain.position,
            plain.steps,
            texts(plain.moves),
        )
        moments.append(now)
        check_moves(now)
        assert cards_of(now) == cards_of(moments[0])
        if len(moments) % 3 == 0:
            check_sample(now, len(moments) // 3 % compiled.rules.seats, discreet)
        if len(moments) == 5 and seed % 3 == 0:
            check_speech(moments)
        if index is not None:
            offered -= len(now.moves)
            now, plain = attempt(now.after, index), attempt(plain.after, index)
    else:
        assert (faults, offered, table_of(end)) == ([], 0, table_of(now.pos))
    if moments:
        *_, replayed = replay(json.loads(json.dumps(to_saved(moments[-1]))), "saved.json")
        assert replayed.log(ALL_SEEING) == moments[-1].log(ALL_SEEING)
        assert table_of(replayed.pos) == table_of(moments[-1].pos)
    return len(moments), faults


def check_generated_ruleset(rng):
    discreet = rng.random() < 0.5
    text = Rulesets(rng.randrange, discreet).ruleset()
    note(text)
    return check_ruleset(text, discreet, rng.randrange(1000))


def worded(value, held):
    """As `say` words it."""
    if held.endswith("*"):
        return ", ".join(worded(item, held[:-1]) for item in value) or "nothing"
    return f"P{value + 1}" if held == "player" else "none" if value is None else str(value).lower()


def table_for_meanings(state, writer):
    view = state.view(None)
    zones = {name: list(state.zone(name)) for name in view.zones}
    seats = {"me": state.player, "active": view.active, "seats": writer.players, "sides": writer.sides}
    return zones | dict(view.variables) | seats | {"turns": view.turns, "out": view.out}


def check_generated_expressions(rng):
    """Each is said by an action of its own, with some of its parts passed through procedures."""
    writer = Rulesets(rng.randrange)
    kinds = [*ITEMS, *(f"{item}*" for item in ITEMS), "card?"]
    actions, written = "", []
    for index in range(EXPRESSIONS):
        held = rng.choice([kind for kind in kinds if kind != "card"])
        writer.wrap = writer.relayed if index % 2 else None
        written.append((held, writer.write(held, {}, rng.randint(1, 3))))
        sizes = "; {item.size for item in value}" * held.endswith("**")
        actions += under(
            f"say{index}:", under("do: |", f'let value = {written[-1][1].text}\nsay "{{value}}{sizes}"\n')
        )
    setup = SETUP + "move deck.top to field face up\ndeal 1 from deck to row[2]\nP2.points = 5\npass turn\n"
    setup += "pile.top.wear = 3\n" + "eliminate P1\n" * (writer.players > 2)
    text = (
        writer.table()
        + under("define:", DEFINES + RELAYS)
        + under("abilities:", AURA)
        + under("triggers:", MODIFIER)
        + under("phases:", under("main:", under("do: |", setup) + under("actions:", actions)))
        + "win:\n  - when: n == 0\n"
    )
    game = rulesrun.Game(Compiled(check(read_text(text))))
    for start in map(game.start, range(3)):
        at = table_for_meanings(start, writer)
        for index, (held, expression) in enumerate(written):
            value = expression.meaning(at)
            expected = worded(value, held)
            if held.endswith("**"):
                expected += "; " + worded([len(item) for item in value], "number*")
            state = start.copy()
            state.apply(f"say{index}")
            while texts(state.moves()) == ["choose 1"]:
                state.apply("choose 1")
            assert snapshot_of(state).log(ALL_SEEING)[-1].text.lower() == expected.lower(), expression.text


@examples(6)
@given(writers)
def test_a_generated_ruleset_plays_alike_on_every_back_end(rng):
    check_generated_ruleset(rng)


@examples(6)
@given(writers)
def test_generated_expressions_mean_what_plain_python_says(rng):
    check_generated_expressions(rng)


@pytest.mark.slow
@examples(30)
@given(writers)
def test_many_generated_programs(rng):
    check_generated_ruleset(rng)
    check_generated_expressions(rng)
