"""Tries everything, legal or not, in every game, and finds no code, no notation, no silence and no secret."""

import re
from dataclasses import replace

import pytest

from report.speaking import (
    UNWORDED,
    clicks_on,
    compiled_from,
    histories_of,
    history_of,
    log_of,
    phases_missed,
    said_at,
    unlike_positions,
)
from rulesrun.bundled import game_names
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.report.speech import Reply, Voice, text_of

NOTATION = re.compile(
    r"""[=<>@_\[\]{}\\\x00-\x1f] | \w\.[a-z] | \w\( | \w\+\w | \w:\d | \.\.[^.] | (?<!\w)\? | [ ]{2} | [ ][.,]
    | \b(None|True|False|line[ ]\d+)\b | (?<!\w)'[^']+'(?!\w)""",
    re.X,
)
QUICK = ("spite", "palace", "holdem", "duel")
WORDLESS = [
    pytest.param(str(path), id=path.stem, marks=() if path.stem in QUICK else pytest.mark.slow)
    for path in sorted(UNWORDED.glob("*.yaml"))
]


def flaw_in(kind, text):
    if not text.strip():
        return "silence"
    if kind == "figure":
        text = text.removesuffix(" ?")  # a secret is drawn so
    if found := NOTATION.search(text):
        return found[0]
    is_sentence = kind not in ("figure", "label", "pause")
    return "no full stop" if is_sentence and not re.search("[.!?][”)]?$", text) else None


@pytest.mark.parametrize(
    "text",
    [
        "It needs fits(card, pile).",
        "8@P1.stack:8 is not one of them.",
        "?",
        "Choose from in_reach.",
        "Told: 'c.height' is true.",
        "Build 1 on build[1].",
        "play stack stack 3 1",
        "",
    ],
)
def test_the_check_finds_what_the_table_used_to_say(text):
    assert flaw_in("click", text)


def check_game(game, stripped=False):
    compiled = compiled_from(game, stripped)
    histories = histories_of(compiled)
    said = [each for history in histories for seat in (0, None) for each in log_of(history, seat)]
    positions = unlike_positions([now for history in reversed(histories) for now in history], 2)
    assert phases_missed(compiled, positions) == set()
    for number, now in enumerate(positions):
        seat = now.player or 0
        said += (ours := list(said_at(now, seat, pairs=10)))
        if number == 0:
            said += said_at(now, (seat + 1) % compiled.rules.seats, pairs=0)
        if not now.is_over:
            # Nothing that is said may tell this position from another that looks the same to the seat.
            theirs = list(said_at(replace(now.sample(seat, number), steps=now.steps), seat))
            counted = tuple(each.name for each in compiled.rules.figures if each.seen_by != "nobody")
            assert [each for each in ours if each not in theirs and not each[1].startswith(counted)] == []
    assert {(flaw, text) for kind, text in said if (flaw := flaw_in(kind, text))} == set()


def top_of_the_deck(voice, now, clicks, action):
    return Reply((f"It is {now.sight(ALL_SEEING).name(now.pos.zones[0].cards[0])}.",))


@pytest.mark.parametrize(
    ("method", "broken"),
    [
        ("why_not", lambda *_: Reply(("It needs fits(card, pile).",))),
        ("why_not", lambda *_: Reply(())),
        ("why_not", top_of_the_deck),
        ("prompt", lambda *_: (("Choose:",), ("in_reach.",))),
        ("log", lambda voice, lines, history: [(line.text,) for line in lines]),
    ],
    ids=["code", "silence", "a secret", "a name", "the API's log"],
)
def test_the_check_fails_a_table_that_says(method, broken, monkeypatch):
    check_game("kuhn")
    monkeypatch.setattr(Voice, method, broken)
    with pytest.raises(AssertionError):
        check_game("kuhn")


@pytest.mark.parametrize("name", ["spite", "tumblers"])
def test_clicks_that_no_page_would_send_are_answered_too(name):
    words = [
        "",
        "none",
        "P0",
        "P999",
        "-3",
        "999999999",
        "?",
        "?@",
        "?@none",
        "1@hand:0",
        "hand[9]",
        "a+b",
        "\0",
    ]
    clicks = [(kind, word) for kind in ("card", "zone", "player", "value", "other") for word in words]
    for now in unlike_positions(history_of(compiled_from(name), 1), 2):
        voice, first = Voice(now.compiled, now.player), clicks_on(now, now.player or 0)
        for tried in [[click] for click in clicks] + [[first[len(first) // 2], click] for click in clicks]:
            for action in (None, "no such action"):
                assert flaw_in("click", text_of(voice.why_not(now, tried, action).sentence)) is None


@pytest.mark.sampled
@pytest.mark.parametrize("name", game_names())
def test_bundled_game(name):
    check_game(name)


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", sorted(set(game_names()) - {path.stem for path in UNWORDED.iterdir()}))
def test_bundled_game_stripped_of_its_words(name):
    rules = compiled_from(name, True).rules
    assert not rules.figures and not any(action.about or action.label for action in rules.actions)
    check_game(name, True)


@pytest.mark.parametrize("path", WORDLESS)
def test_ruleset_with_no_words_of_its_own(path):
    check_game(path)
