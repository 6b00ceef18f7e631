import random
import unicodedata

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from reader.reading import START, document, errors, plain
from rulesrun.diagnostics import RulesetError
from rulesrun.reader import read_text

GAME = """\
format: 1
name: Château
about: It\u2019s a café game.
players: 2
cards:
  - {name: "{rank}", rank: all, abilities: [zap(1, 2), wild]}
zones:
  hand: {seen_by: owner, ordered: false}
phases:
  play:
    do: |

      if hand is empty:
        say "Draw #1"  # out loud

      pass turn
    next:
      - over if hand is empty  # at last
  over:
"""

SAVED = {
    "byte-order mark": GAME.encode("utf-8-sig"),
    "utf-16": GAME.encode("utf-16"),
    "utf-16 big-endian, no mark": GAME.encode("utf-16-be"),
    "windows-1252": GAME.encode("cp1252"),
    "crlf": GAME.replace("\n", "\r\n"),
    "cr": GAME.replace("\n", "\r"),
    "non-breaking spaces": GAME.replace(" ", "\xa0"),
    "zero-width space": GAME.replace("zones", "zo\u200bnes"),
    "trailing blanks": GAME.replace("\n", "         \t\n"),
    "tab after a colon": GAME.replace(": ", ":\t"),
    "document marks": f"---\n{GAME}...\n",
    "closing dashes": f"---\n{GAME}---\n",
    "decomposed accents": unicodedata.normalize("NFD", GAME),
    "No": GAME.replace("false", "No"),
    "FALSE": GAME.replace("false", "FALSE"),
    "no last newline": GAME.rstrip(),
}


def test_a_clean_file():
    root = plain(document(GAME).root)
    assert root["name"] == "Château"
    assert root["cards"] == [{"name": "{rank}", "rank": "all", "abilities": ["zap(1, 2)", "wild"]}]
    assert root["phases"] == {
        "play": {
            "do": '\nif hand is empty:\n  say "Draw #1"  # out loud\n\npass turn\n',
            "next": ["over if hand is empty"],
        },
        "over": {},
    }


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved_it_reads_the_same(how):
    assert plain(document(SAVED[how]).root) == plain(document(GAME).root)


@pytest.mark.parametrize(
    ("text", "key", "value"),
    [
        ("variables: {on: no, yes: 010, 点: 1e3}", "variables", {"on": "no", "yes": "010", "点": "1e3"}),
        ("invariants: [f(a, g(b,c)) + h(1, 2), d]", "invariants", ["f(a, g(b,c)) + h(1, 2)", "d"]),
        ('invariants: [f(a, ")"), (b), c]', "invariants", ['f(a, ")")', "(b)", "c"]),
        ("cards: [{copies: min(2, 3), name: A}]", "cards", [{"copies": "min(2, 3)", "name": "A"}]),
        ("use:", "use", []),
        ("assumptions: Aces are high.", "assumptions", ["Aces are high."]),
        ("actions:\n  doubt:", "actions", {"doubt": {}}),
        ("about: >\n  One\n  line.", "about", "One line."),
        ("about: Fun # a comment", "about", "Fun"),
        ("about: 'Draw #1'", "about", "Draw #1"),
        ("goal: score #comment", "goal", "score"),
        ("define:\n  f: >\n    a and\n    b", "define", {"f": "a and b"}),
        ("define: {a: &one '1', b: *one}", "define", {"a": "1", "b": "1"}),
        (
            "zones:\n  a: &z {seen_by: nobody, piles: 2}\n  b: {piles: 3, <<: *z}",
            "zones",
            {"a": {"seen_by": "nobody", "piles": "2"}, "b": {"seen_by": "nobody", "piles": "3"}},
        ),
        ("", "name", "game"),
    ],
)
def test_what_is_read(text, key, value):
    assert plain(read_text(START + text).root)[key] == value


ACTION = "actions:\n  a:\n    "
# What follows START, with § where the caret belongs; the code; and words from the message or hint.
MISTAKES = [
    ("about: Note§: aces are high", "bad-yaml", "'Note: aces are high'"),
    ("assumptions:\n  - §Note: aces are high", "wrong-shape", "colon"),
    ("about: Draw §#1", "cut-text", "quotes"),
    ("name: §#1", "cut-text", "quotes"),
    ("about: The §# of cards", "cut-text", "quotes"),
    (ACTION + 'do: say "Draw §#1"', "cut-text", "quotes"),
    ("goal: §! done", "bad-yaml", "'not'"),
    ("goal: §!done", "bad-yaml", "'not'"),
    ("goal: §*2", "bad-yaml", "quotes"),
    ("goal: §&& b", "bad-yaml", "quotes"),
    ("goal: §- hand.size", "bad-yaml", "'- hand.size'"),
    ("goal: > §3", "bad-yaml", "quotes"),
    ("about: §@home", "bad-yaml", "'@home'"),
    ("goal: 1\n§goal: 2", "duplicate-key", "line 4"),
    (ACTION + 'when: §"QS" in hand', "bad-yaml", """'"QS" in hand'"""),
    ('invariants:\n  - §"QS" in hand', "bad-yaml", """'"QS" in hand'"""),
    (ACTION + "when: §[1] == xs", "bad-yaml", "'[1] == xs'"),
    ("cards:\n  - name: §{rank}{suit}", "bad-yaml", "'{rank}{suit}'"),
    ("cards:\n  - name: {§rank}", "wrong-shape", "quotes"),
    ("cards:\n  - {name: “§{rank}”}", "bad-yaml", "curly"),
    ("cards:\n  - {name: §“Joker”}", "bad-yaml", "curly"),
    ("cards:\n  - {name: A, about: One, §two}", "missing-value", "comma"),
    ("cards:\n  - §{copies: 2}", "missing-key", "'name'"),
    ("§cards:\n  name: A", "wrong-shape", "'- '"),
    (ACTION + "§do: >\n      shuffle deck\n      pass turn", "joined-lines", "do: |"),
    (ACTION + "§do:\n      shuffle deck\n      pass turn", "joined-lines", "do: |"),
    ("define:\n  §f(): >\n    let a = 1\n    return a", "joined-lines", "f(): |"),
    (ACTION + "§do:\n      shuffle deck\n      if a:\n        pass turn", "bad-yaml", "do: |"),
    (ACTION + "do:\n      §if a:\n        pass turn", "wrong-shape", "do: |"),
    (ACTION + "do:\n      §- pass turn", "wrong-shape", "do: |"),
    (ACTION + "do: if a§: pass turn", "bad-yaml", "do: |"),
    (ACTION + "do: | §pass turn", "bad-yaml", "next line"),
    (ACTION + "do: |\n       §shuffle deck\n      pass turn", "bad-yaml", "remove 1 space"),
    (ACTION + "do: |\n      shuffle deck\n     §pass turn", "bad-yaml", "add 1 space"),
    (ACTION + "§do:", "missing-value", "'do'"),
    (ACTION + "when: a\n      §do: b", "bad-yaml", "too far"),
    (ACTION + "when: a\n   §do: b", "bad-yaml", "indent"),
    (ACTION + "when: a\n    §do b\n", "bad-yaml", "no colon"),
    ("actions:\n  §a\n    do: b", "bad-yaml", "no colon"),
    ("goal§:score\n", "bad-yaml", "space"),
    ("zones:\n  a: {§seen_by:nobody}", "unknown-key", "space"),
    ("zones:\n§\ta: {seen_by: nobody}", "bad-yaml", "tab"),
    ("zones:\n  a: §{seen_by: nobody\n  b: {seen_by: nobody}", "bad-yaml", "never closed"),
    ("use: §[standard_deck\n", "bad-yaml", "never closed"),
    ("zones:\n  a: {seen_by: nobody per§: player}", "bad-yaml", "comma"),
    ("invariants: [store§[1] is empty]", "bad-yaml", "quotes"),
    ('about: §"Fun\ngoal: 1', "bad-yaml", "never closed"),
    ('about: §"Fun\nname: "Game"', "bad-yaml", "never closed"),
    ('about: "C:§\\games"', "bad-yaml", "single quotes"),
    ('about: "§\\e[2J"', "bad-encoding", "U+001B"),
    ('about: "§\\ud800"', "bad-encoding", "U+D800"),
    ('about: "\\U§FFFFFFFF"', "bad-yaml", "out of range"),
    ("about: a§\x1b[2J", "bad-encoding", "U+001B"),
    ("§```", "bad-yaml", "Markdown"),
    ("§---\ngoal: 1", "bad-yaml", "second"),
    ("§[a]: 1", "bad-yaml", "key"),
    ("§zone:", "unknown-key", "did you mean 'zones'?"),
    ("zones:\n  a: {§seenby: nobody}", "unknown-key", "did you mean 'seen_by'?"),
    ("zones:\n  §a:", "missing-key", "everyone, owner"),
    ("zones:\n  §- a", "wrong-shape", "not a list"),
    ("goal: §[a, b]", "wrong-shape", "one value"),
    ("examples:\n  - name: A\n    steps:\n      - move: a\n        §expect: b", "wrong-shape", "'- '"),
]


@pytest.mark.parametrize(("marked", "code", "words"), MISTAKES)
def test_a_mistake_is_named_at_its_place(marked, code, words):
    text = START + marked
    found = errors(read_text, text.replace("§", ""))[0]
    assert (found.code, found.span.start) == (code, text.index("§")), str(found)
    assert words in f"{found.message} {found.hint}"
    assert "\x1b" not in str(found)


def test_several_mistakes_in_one_run():
    assert [found.line for found in errors(read_text, START + 'about: a: b\ngoal: "a" + 1\nname: %')] == [
        4,
        5,
        6,
    ]
    found = errors(read_text, "format: 1\nplayer: 2\nzones: 3\ngoal: [1]\n")
    assert [(each.line, each.code) for each in found] == [
        (2, "unknown-key"),
        (3, "wrong-shape"),
        (4, "wrong-shape"),
        (1, "missing-key"),
    ]


def test_a_later_format_is_refused_before_its_keys_are_judged():
    assert [found.code for found in errors(read_text, "format: 2\nboards: 1")] == ["unknown-format"]


def test_a_damaged_letter_does_not_garble_the_others():
    [found] = errors(document, (START + "name: é\nabout: ").encode() + b"caf\xe9")
    assert (found.code, found.line, found.column) == ("bad-encoding", 5, 11)


@pytest.mark.parametrize(
    "written",
    [
        "a + target + b",
        "a +\n      b  +\n\n      target",
        "'it''s ''a'' target'",
        '"\\"a\\" \\u00e9\\t\\x20\\\\ \\\n    target"',
        "|  # a target comment\n    if a:\n\n      b target\n    c",
        ">-\n    a\n    b target",
        "&anchor a target",
    ],
)
def test_locate_is_exact_in_every_style(written):
    source = f"{START}define:\n  f: {written}\n"
    text = read_text(source).root.values["define"].values["f"]
    start = text.value.index("target")
    span = text.locate(start, start + 6)
    assert (span.start, span.end) == (source.rindex("target"), source.rindex("target") + 6)


def test_locate_finds_a_blocks_line_ends_and_indents():
    source = f"{START}define:\n  f: |\n    if a:\n      b\n"
    text = read_text(source).root.values["define"].values["f"]
    places = [text.locate(at, at + 1) for at in range(len(text.value))]
    assert "".join(source[place.start : place.end] for place in places) == text.value
    assert (places[6].line, places[6].column) == (7, 5)


@given(st.text("ab é'\"\\#:\n", min_size=1).filter(str.strip), st.sampled_from([None, "'", '"', "|", ">"]))
def test_locate_finds_each_letter_whatever_yaml_wrote(value, style):
    source = START + yaml.dump({"goal": value}, default_style=style, width=8, allow_unicode=True)
    text = read_text(source).root.values["goal"]
    assert text.value.split() == value.split()
    letters = [(at, char) for at, char in enumerate(text.value) if char.isalpha()]
    starts = [text.locate(at, at + 1).start for at, _ in letters]
    assert [text.span.source.text[start] for start in starts] == [char for _, char in letters]
    assert starts == sorted(set(starts))


def test_a_damaged_file_is_read_or_refused_with_a_place():
    rng = random.Random(0)
    refused = 0
    for _ in range(600):
        text = GAME
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = (
                text[:at] + rng.choice([*"\n :#-[]{}()'\"\\|>!&*?%,\t", ""]) + text[at + rng.randint(0, 3) :]
            )
        try:
            read_text(text)
        except RulesetError as error:
            refused += 1
            assert all(0 <= found.span.start <= len(text) and str(found) for found in error.diagnostics)
    assert 100 < refused < 600
