"""Each case is a snippet with its one error between « and », the code, and words of the hint."""

import pytest

from language.rulesets_for_tests import errors, ruleset
from rulesrun import limits

STATEMENTS = [
    ("if rounds «=» 1: return", "syntax", "write '=='"),
    ("if fast «&&» fast: return", "syntax", "write 'and'"),
    ("if fast «||» fast: return", "syntax", "write 'or'"),
    ("if «!»fast: return", "syntax", "write 'not'"),
    ("if fast «AND» fast: return", "syntax", "write 'and'"),
    ("if rounds «=>» 1: return", "syntax", "'>='"),
    ("if 1 < rounds «<» 3: return", "syntax", "a < b and b < c"),
    ("if fast«»\n  return\nelse:\n  return", "syntax", "if CONDITION:"),
    ("if fast:\n  return\n«else if» fast:\n  return\nelse:\n  return", "syntax", "'elif'"),
    ("if fast:\n«return»", "syntax", "indent"),
    ("pass turn\n  «pass turn»\n  pass turn", "syntax", "line it up"),
    ("«for c in hand:»", "syntax", "indent"),
    ("«else:»\n  return", "syntax", "after the block"),
    ("pass turn «if» fast", "syntax", "'if CONDITION:' first"),
    ("move hand to deck «pass» turn", "syntax", "`do: |`"),
    ("rounds = rounds «/» 2", "syntax", "'//'"),
    ("rounds«++»", "syntax", "+= 1"),
    ("rounds = «1.5»", "syntax", "smaller units"),
    ("rounds = «(»1 + 2\nrounds = (3)", "syntax", "add the ')'"),
    ("«rounds == 1»", "syntax", "one '='"),
    ("«mvoe» hand to deck", "syntax", "did you mean 'move'?"),
    ("move hand «too» deck", "syntax", "did you mean 'to'?"),
    ("move «top of» deck to hand", "syntax", "ZONE.top"),
    ("let «in» = 1", "syntax", "use another"),
    ("let x = 1 «+»\nrounds = x", "syntax", "brackets"),
    ("choose c «in» hand\nreveal c", "syntax", "choose NAME from LIST"),
    ("if deck.top == «2C»: return", "syntax", '"2C"'),
    ("if trump is «H»: return", "syntax", "== H"),
    ("if deck.top has «not» wild: return", "syntax", "not card has"),
    ('say «"»hello', "syntax", "another quote"),
    ('say "a «{»b"', "syntax", "twice"),
    ('say "a {«roundz»}"', "unknown-name", "did you mean 'rounds'?"),
    ("rounds = «len»(hand)", "unknown-name", "hand.size"),
    ("rounds = deck.top.«rnak»", "unknown-name", "did you mean 'rank'?"),
    ("if deck.top.«wild»: return", "unknown-name", "card has wild"),
    ("if deck.top has «wlid»: return", "unknown-name", "did you mean 'wild'?"),
    ("if deck.top == «QS»: return", "unknown-name", '"QS"'),
    ('if trump == «"H"»: return', "unknown-name", "without them"),
    ("if passing == «across»: return", "unknown-name", "none, left"),
    ("if can(«rets»): return", "unknown-name", "did you mean 'rest'?"),
    ("goto «plya»", "unknown-name", "did you mean 'play'?"),
    ("«play»", "unknown-name", "goto play"),
    ("«x» = 1\nrounds = x", "unknown-name", "let x"),
    ("if fast:\n  let y = 1\nrounds = «y»", "unknown-name", "end of its block"),
    ("let x = «nope»\nfor c in x:\n  move c to x.hand", "unknown-name", "'none'"),
    ("pass turn to «P5»", "unknown-name", "P4"),
    ("move deck[«0»] to hand", "bad-value", "[1]"),
    ("if «hand»: return", "type-mismatch", "is not empty"),
    ("move «3» to hand", "type-mismatch", "deal 2 from"),
    ("move hand to «store»", "type-mismatch", "store[1]"),
    ("move «hand».top to deck", "type-mismatch", "ordered: false"),
    ('move «"Joker"» to deck', "type-mismatch", "first(c for c in hand"),
    ("deal 3 from deck to each «discard»", "type-mismatch", "per: player"),
    ("rounds = hand.«rank»", "type-mismatch", "only a card"),
    ("rounds = «hand» + 1", "type-mismatch", "'.size'"),
    ("rounds = 1 + «fast»", "type-mismatch", "1 if CONDITION else 0"),
    ("rounds += «[1]»", "type-mismatch", "'.size'"),
    ("rounds = «wounds»", "type-mismatch", "card.wounds"),
    ("rounds = max(«hand»)", "type-mismatch", "by c.rank"),
    ("rounds = «draw(1)»", "type-mismatch", "line of its own"),
    ("rounds = worth(deck.top) + «worth(me)»", "type-mismatch", "only a card"),
    ("let x = 1\nx = «me»", "type-mismatch", "'.seat'"),
    ("let x = me\nx = «[[]]»", "type-mismatch", "name a player"),
    ("let x = [1, «me»]", "type-mismatch", "one kind"),
    ("for i in «3»: return", "type-mismatch", "1..4"),
    ("if «trump == [H, S]»: return", "type-mismatch", "write 'in'"),
    ("if «trump == K»: return", "type-mismatch", "one kind"),
    ("if «deck.cards in hand»: return", "type-mismatch", "ask it of each"),
    ("record x = «deck.top»", "type-mismatch", "card.name"),
    ("«draw(1, 2)»", "wrong-arguments", "draw(n)"),
    ("reveal «top(deck)»", "wrong-arguments", "top(3, deck)"),
    ("«worth(deck.top)»", "not-allowed-here", "let NAME"),
    ("«break»", "not-allowed-here", "'return'"),
    ("return «3»", "not-allowed-here", "'return' alone"),
    ("«size» = 3", "not-allowed-here", "option is fixed"),
    ("«active» = P1", "not-allowed-here", "pass turn to"),
    ("reveal hand to «winners»", "not-allowed-here", "payoff"),
    ("reveal c for c in hand if «random(suit)» == H", "not-allowed-here", "work it out first"),
    ("choose c from hand if «offer(x)» is none", "not-allowed-here", "work it out first"),
    ("let «me» = 1", "bad-name", "another name"),
    ("rounds = «2147483648»", "limit", "2147483647"),
]
PAUSES = "ask(): choose c from hand"
DECLARATIONS = [
    ({"define": "«f»(x): |\n  if x:\n    return 1", "top": "goal: f(true)"}, "missing-return", "last line"),
    ({"define": "f: |\n  if fast: return 1\n  return «me»", "top": "goal: f"}, "type-mismatch", "same kind"),
    ({"define": "f(x): «x» + 1", "top": "goal: f(me)"}, "type-mismatch", "gives 'f' a player as 'x'"),
    ({"define": "f: hand «deck»", "top": "goal: f.size"}, "syntax", "operator"),
    ({"define": "f(x): x.«szie»"}, "unknown-name", "did you mean 'size'?"),
    ({"define": "f: |\n  rounds += 1\n  return 1", "top": "goal: «f»"}, "not-allowed-here", "'rounds += 1'"),
    ({"define": "f: winners.size", "top": "payoff: f\ngoal: «f»"}, "not-allowed-here", "payoff"),
    ({"define": "«hand»: 3"}, "duplicate-name", "rename"),
    ({"define": "f(a, «a»): 3", "top": "goal: f(1, 2)"}, "duplicate-name", "rename"),
    ({"define": "«flip»(c): flip c"}, "bad-name", "my_flip"),
    ({"variables": "«K»: 3"}, "duplicate-name", "rename"),
    ({"variables": "«players»: 3"}, "bad-name", "another name"),
    ({"variables": "«my-score»: 1", "top": "goal: my-score"}, "bad-name", "my_name"),
    ({"variables": "x: «none»", "do": "x = me"}, "type-mismatch", "type: player"),
    ({"variables": "x: «rounds»"}, "not-constant", "options and `seats`"),
    ({"variables": "x: {type: «suite»}", "do": "x = H"}, "unknown-name", "did you mean 'suit'?"),
    ({"zones": "z: {seen_by: «all»}", "do": "shuffle z"}, "bad-value", "everyone"),
    ({"zones": "z: {seen_by: «owner»}"}, "bad-value", "per: player"),
    ({"zones": "«z»: {seen_by: nobody, piles: 99999999}"}, "limit", "fewer zones"),
    (
        {"zones": "z: {seen_by: nobody, when_empty: «ask()»}", "define": PAUSES},
        "not-allowed-here",
        "to a phase",
    ),
    ({"zones": "z: {seen_by: nobody, when_empty: «goto play»}"}, "not-allowed-here", "to a phase"),
    ({"attributes": "x: [1..3, «2»]", "cards": "- {name: X, x: 1}"}, "duplicate-name", "counts on"),
    ({"attributes": "x: [«none», skip]", "cards": "- {name: X, x: skip}"}, "bad-name", "leave it out"),
    ({"attributes": "x: «many»", "top": "goal: deck.top.x"}, "bad-value", "0..8"),
    ({"cards": "- {name: «A+B»}"}, "bad-name", "joins cards"),
    ({"cards": "- {name: «none»}"}, "bad-name", "no card"),
    ({"cards": '- {name: "{«rnak»}"}'}, "unknown-name", "did you mean 'rank'?"),
    ({"cards": "- {name: X, rank: «15»}", "do": 'reveal "X"'}, "bad-value", "from 2 to A"),
    ({"cards": "- {name: X, «rnk»: 5}"}, "unknown-name", "did you mean 'rank'?"),
    ({"cards": "- {name: X, suit: «Z»}"}, "unknown-name", "C, D, H, S"),
    ({"cards": "- {name: «X», rank: all}"}, "duplicate-name", "different names"),
    ({"do": "if fast:\n«pass turn»"}, "syntax", "indent the lines"),
    ({"do": "rounds = «worth(me)»"}, "type-mismatch", "which has no 'rank'"),
    ({"do": "«pass turn»\n pass turn\n pass turn"}, "syntax", "line it up"),
    (
        {"cards": "- {name: «Y», abilities: [hit(1), hit(2)]}", "abilities": "hit(k): {during: play}"},
        "duplicate-name",
        "list it once",
    ),
    ({"cards": "- {name: X, copies: «2000000000»}"}, "limit", "fewer `copies`"),
    ({"cards": "- {name: X, copies: «1 // 0»}"}, "bad-value", "another number"),
    ({"cards": "- {name: X, copies: «seats - 3»}"}, "bad-value", "0 or more"),
    ({"cards": "- {name: X, in: «hnad»}"}, "unknown-name", "did you mean 'hand'?"),
    ({"cards": "- {name: X, abilities: [«wlid»]}"}, "unknown-name", "did you mean 'wild'?"),
    ({"options": "o: «sideways»", "top": "goal: o"}, "unknown-name", "one_of"),
    ({"options": "o: {default: «3», range: 5..6}"}, "bad-value", "from 5 to 6"),
    ({"triggers": "t: {after: c enters «discrad», do: reveal c}"}, "unknown-name", "did you mean 'discard'?"),
    ({"triggers": "t: {after: turn «start», do: return}"}, "syntax", "did you mean 'starts'?"),
    ({"triggers": "t: {before: «c enters hand», do: reveal c}"}, "syntax", "only `after`"),
    ({"triggers": "t: {after: draw(«me»), do: return}", "do": "draw(1)"}, "type-mismatch", "not in use"),
    ({"triggers": "t: {after: draw(n), do: rounds = «m»}"}, "unknown-name", ""),
    ({"triggers": "t: {modifies: «draw(n)», to: 1}", "do": "draw(1)"}, "not-allowed-here", "instead_of"),
    (
        {"triggers": "t: {after: «worth(c)», do: return}", "top": "goal: worth(deck.top)"},
        "not-allowed-here",
        "modifies",
    ),
    ({"triggers": "«t»: {do: return}"}, "bad-value", "`after`"),
    ({"abilities": "a: {after: «thsi» enters hand, do: return}"}, "unknown-name", "did you mean 'this'?"),
    ({"abilities": "a: {during: play, «after»: turn ends}"}, "bad-value", "two rules"),
    ({"abilities": "a(n): {during: play, do: rounds = n + «roundz»}"}, "unknown-name", "'rounds'"),
    ({"actions": "a: {during: «paly»}"}, "unknown-name", "did you mean 'play'?"),
    ({"actions": "a: {during: answer}", "do": "«ofer»(answer)"}, "unknown-name", "did you mean 'offer'?"),
    (
        {"actions": "a: {during: play, when: f}", "define": "f: can(«a»)"},
        "not-allowed-here",
        "shared condition",
    ),
    ({"actions": "a: {during: play, choose: {c: «hnad»}, do: reveal c}"}, "unknown-name", "'hand'"),
    ({"phases": "p: {next: «goto» play}"}, "syntax", "just the phase's name"),
    ({"win": "- {when: fast, highest: points, «lowest»: points}"}, "bad-value", "keep one"),
    ({"win": "- {when: fast, highest: «hand»}"}, "type-mismatch", "hand.size"),
    ({"top": "teams: «3»"}, "bad-value", "how many teams"),
]


@pytest.mark.parametrize(
    ("parts", "code", "hint"), [({"do": do}, *rest) for do, *rest in STATEMENTS] + DECLARATIONS, ids=str
)
def test_one_mistake_gives_one_error_at_its_place(parts, code, hint):
    before, rest = ruleset(**parts).split("«")
    marked, after = rest.split("»")
    (error,) = errors(before + marked + after)
    assert (error.line, error.column) == (before.count("\n") + 1, len(before) - before.rfind("\n"))
    assert (error.span.text, error.code) == (marked, code)
    assert error.hint and hint in error.hint


def test_all_errors_come_in_one_run_in_file_order():
    do = (
        "rounds = foo + bar\nmove hand\nfor c in baz:\n  rounds = me\n  reveal c\nlet a = f(1)\nlet b = f(me)"
    )
    found = errors(ruleset(do, define="f(x): qux", cards="- {name: X, rank: 99}", top="goal: hand"))
    assert [error.span.text for error in found] == ["99", "qux", "foo", "bar", "hand", "baz", "me", "hand"]


@pytest.mark.parametrize(
    ("players", "code"), [("0", "bad-value"), ("4..2", "bad-value"), ("2-4", "bad-value"), ("2..99", "limit")]
)
def test_the_number_of_players(players, code):
    (error,) = errors(ruleset().replace("players: 2..4", f"players: {players}"))
    assert (error.line, error.code) == (2, code)


def chain_of_defines(length):
    define = "".join(f"d{i}: d{i + 1} + 1\n" for i in range(length)) + f"d{length}: 1"
    return {"define": define, "top": "goal: d0"}


def nested_blocks(depth, do="return"):
    return "".join("  " * i + "if fast:\n" for i in range(depth)) + "  " * depth + do


@pytest.mark.parametrize(
    "parts",
    [
        {"do": "rounds = " + " + ".join(["rounds"] * limits.CHAIN)},
        {"do": "if " + " and ".join(["fast"] * limits.CHAIN) + ": return"},
        {"do": "if fast: return\n" + "elif fast: return\n" * (limits.CHAIN - 1)},
        {"do": nested_blocks(limits.CODE_NESTING, "rounds = " + "abs(" * 38 + "1" + ")" * 38)},
        chain_of_defines(limits.CALL_DEPTH - 1),
    ],
)
def test_big_rules_within_the_limits_are_fine(parts):
    assert errors(ruleset(**parts)) == []


@pytest.mark.parametrize(
    "parts",
    [
        {"do": "rounds = " + " + ".join(["1"] * (limits.CHAIN + 1))},
        {"do": "rounds = " + "-" * 2000 + "1"},
        {"do": "rounds = " + "9" * 5000},
        {"do": "rounds = " + "(" * limits.LINE_WORDS + "1" + ")" * limits.LINE_WORDS},
        {"do": "let x = me" + ".next" * 2000},
        {"do": "let x = []\nx = [x]"},
        {"do": "if fast: return\n" + "elif fast: return\n" * limits.CHAIN},
        {"do": nested_blocks(200)},
        {"define": "f(x): f([x])", "top": "goal: f(1)"},
        {"attributes": "x: [0..2000000000]"},
        {"attributes": "x: 0..2000000000", "cards": '- {name: "{x}", x: all}'},
        chain_of_defines(limits.CALL_DEPTH + 1),
    ],
)
def test_past_a_limit_there_is_one_refusal(parts):
    assert [error.code for error in errors(ruleset(**parts))] == ["limit"]


def test_checking_stops_after_too_much_work_or_too_many_errors(monkeypatch):
    monkeypatch.setattr(limits, "ERRORS", 10)
    assert len(errors(ruleset("move hand\n" * 50))) == 10
    monkeypatch.setattr(limits, "EXPRESSIONS", 100)
    assert [error.code for error in errors(ruleset("rounds = 1\n" * 50))] == ["limit"]
