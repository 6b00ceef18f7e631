"""A coverage-guided fuzz of the reader, the parser, the checker and the quick lint. Needs `atheris`.

    python tests/fuzz/fuzz_ruleset.py FOLDER -max_total_time=1800

An input is a ruleset, then a form feed, then a file that it may read as lib.yaml, cards.csv, cards.tsv or
deck.txt, or as the sheet of cards.xlsx. A traceback or a hang does not stop the run: the smallest input of
each kind is kept in FOLDER/faults, with its traceback. Other flags are libFuzzer's.
"""

import importlib
import io
import pkgutil
import random
import re
import signal
import sys
import traceback
import zipfile
from pathlib import Path

import atheris
import openpyxl

with atheris.instrument_imports(include=["rulesrun"]):
    from rulesrun import bundled
    from rulesrun.diagnostics import RulesetError
    from rulesrun.linter import lint_document
    from rulesrun.reader import read_files

    for package in ("rulesrun.reader", "rulesrun.language", "rulesrun.analysis", "rulesrun.linter"):
        for module in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            importlib.import_module(module.name)

HANG_SECONDS = 10  # of processor time, instrumented
LONGEST = 4000
TOKEN = re.compile(rb"\w+|[^\w\s]")
FRAME = """format: 1
players: 2..3
options: {size: {default: 2, range: 1..3}, side: {default: left, one_of: [left, right]}}
attributes: {rank: [1..3, K], suit: [C, D], red: boolean}
zones:
  deck: {seen_by: nobody, when_empty: shuffle deck}
  hand: {per: player, seen_by: owner, ordered: false}
  row: {piles: 2, seen_by: everyone}
variables: {score: {per: player, start: 0}, lead: {type: suit}, hurt: {per: card, start: 0}}
win: [{when: deck is empty, highest: score}]
"""
CARDS = "cards: [{name: '{rank}{suit}', rank: all, suit: all}]\n"
PLAY = "phases:\n  play:\n    actions:\n      go:\n        choose: {card: hand}\n        do: |\n"
STATEMENTS = [
    "deal size from deck to each hand face up\nmove card to row[1]\nflip row.tops down",
    "let xs = c for c in hand if c.suit == lead by c.rank, c.suit\nscore += sum(x.rank for x in xs) // 2",
    "for p in others if p.score > 1:\n  as p:\n    may choose x from hand if x.red\n    reveal x to me",
    "while any(g.size > 1 for g in groups(hand, rank, 1..2)):\n  slip row[1][1] into deck\n  break",
    'if card == "KC":\n  say "{me} has {card}"\nelif lead is none: goto play\nelse:\n  pass turn to me.next',
    "choose 1..2 cards from hand\ntell c.red for c in cards\n"
    "record best = max(r.size for r in runs(hand, rank, 2))",
    "reverse order\neliminate random(players)\nrestore me\ncard.hurt = -1 if side == left else abs(seats)",
]
RULES = """define:
  power(c): c.rank + c.hurt
  hit(p): |
    if offer(answer, p) is none:
      return 1
    return 0
abilities:
  zap(n): {during: answer, in: hand, when: can(play.go), do: score += n}
triggers:
  a: {after: c enters p.hand, do: p.score += power(c)}
  b: {modifies: power(c), to: value + 1}
  c: {instead_of: hit(p), when: p == me, do: return 2}
  d: {whenever: score > 3, do: score = hit(me)}
"""
CELLS = """define:
  gain(n): {about: "Gain {n}.", do: score += n}
cards: [{from: cards.csv, columns: {Number: copies, Notes: none}, skip_rows: [Total], encoding: cp1252}]
\fName,Number,Effect,Need,Worth,Notes,Image
Purse,2,gain(2); gain(1) or gain(3),this.rank == K,hand.size + 1,x,art/{name}.png
Total,3,"if score > 1: may choose c from hand; move c to deck",,60 - 7 * seats
"""
DECKS = """cards: [{name: Imp, rank: 1}, {name: Die, sides: {rank: 1..3}}]
decks: {A: {Imp: 2}, B: {from: deck.txt}}
deck_rules: [{is: cards.size == 2, why_not: "it has {cards.size}"}]
\f// B\nDeck\n1x imp (M10) 146\nDie,1\nSideboard\n1 Imp
"""
WORDS_ON_SHOW = """show:
  left: deck.size
  best: {per: player, is: max(c.rank for c in hand), when: score > 0, seen_by: owner}
look: {size: 70x100mm, back: back.png, icons: {coin: coin.svg}}
strategies: {rush: {prefer: [go]}}
actions:
  lead:
    during: anytime
    label: [{if: deck is empty, say: "Lead {card}"}, "Beat {deck.top}"]
    choose: {card: {from: hand, why_not: "Not {card}."}}
    priority: {is: -1, why_not: Wait.}
    do: pause "{me} leads"
"""
SHEET = (
    '<sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c>'
    '<c r="B1" t="inlineStr"><is><t>rank</t></is></c></row>'
    '<row r="2"><c r="A2" t="str"><f>B2</f><v>x</v></c><c r="B2" s="0"><v>2.0</v></c></row></sheetData>'
    '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
)
ODD = ["\ufeff", "\xa0", "\u201c", "\u2660", "\xb2", "\u0663", "\r\n", "\t", "\x1b", "\x85", "&a ", "*a"]
ODD += ["<<: ", "---\n", "? ", "!!", "|\n", ">\n", '"\\ud800"', '"\\0"', "2147483648", "-1", "[]", "{}", "''"]


def seeds():
    def game(statements):
        return PLAY + "".join(f"          {line}\n" for line in statements.splitlines())

    small = FRAME + game("pass turn")
    yield from (FRAME + CARDS + game(each) for each in STATEMENTS)
    yield small + "cards: [{name: A, abilities: [zap(1)], in: hand, copies: seats}]\n" + RULES
    yield small + "use: [lib.yaml]\n\fformat: 1\n" + CARDS + "define: {twice(n): n * 2}\n"
    yield small + 'cards: [{from: cards.csv}]\n\fTitle\nName;Rank;Suit;Red;Copies\n{suit};2,0;"C, D";Yes;2\n'
    yield small + "cards: [{from: cards.tsv, copies: 2}]\n\fname\trank\tin\nA{rank}\tall\thand\n"
    yield small + "cards: [{from: cards.xlsx, sheet: Sheet}]\n\f" + SHEET
    columns = "red: boolean, effect: effect, need: condition, worth: formula}"
    yield FRAME.replace("red: boolean}", columns) + game("resolve card.effect") + CELLS
    yield small.replace("ordered: false", "holds: deck") + DECKS
    yield small + CARDS + WORDS_ON_SHOW
    for path in (bundled.RULESETS / "kuhn.yaml", Path(bundled.__file__).parent / "starting" / "starter.yaml"):
        yield re.sub(r"(?m)^ *(#|about:).*\n", "", path.read_text(encoding="utf-8"))


def vocabulary():
    texts = [path.read_text(encoding="utf-8") for path in sorted(bundled.RULESETS.glob("*.yaml"))]
    grammar = (bundled.RULESETS.parent / "grammar" / "rulesrun.lark").read_text(encoding="utf-8")
    lines = {line.strip() for text in [*texts, *seeds()] for line in text.splitlines()}
    words = {*re.findall(r'"([^"\s\\]{1,8})"', grammar), *re.findall(r"\w+", " ".join(seeds())), *ODD}
    words |= {word for text in texts for word in re.findall(r"\b(?:min|top|first|count|subsets)\(", text)}
    return [each.encode() for each in sorted(words)], [each.encode() for each in sorted(lines)]


WORDS, LINES = vocabulary()
openpyxl.Workbook().save(BLANK := io.BytesIO())


def mutate(data, longest, seed):
    """Mostly by words and lines, which gets past YAML to the language; else libFuzzer's own way."""
    chance = random.Random(seed)
    tokens, lines, way = list(TOKEN.finditer(data)), data.split(b"\n"), chance.randrange(10)
    if way < 3 or not tokens:
        return atheris.Mutate(data, longest)
    if way < 8:
        token, other = chance.choice(tokens), chance.choice(tokens)
        word = chance.choice([chance.choice(WORDS), other[0], data[other.start() :][:30].split(b"\n")[0]])
        new = chance.choice([word, word, word, b"", token[0] + b" " + word, token[0] + b"." + word])
        return (data[: token.start()] + new + data[token.end() :])[:longest]
    at = chance.randrange(len(lines))
    indent = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    new = indent + chance.choice([chance.choice(LINES), chance.choice(lines).lstrip()])
    lines[at : at + 1] = chance.choice([[], [new], [lines[at], new]])
    return b"\n".join(lines)[:longest]


def workbook(sheet):
    with zipfile.ZipFile(BLANK) as blank, zipfile.ZipFile(saved := io.BytesIO(), "w") as book:
        for name in blank.namelist():
            book.writestr(name, blank.read(name).replace(b"<sheetData></sheetData>", sheet))
    return saved.getvalue()


def examine(data):
    ruleset, _, other = data.partition(b"\f")
    files = {"game.yaml": ruleset} | dict.fromkeys(("lib.yaml", "cards.csv", "cards.tsv", "deck.txt"), other)
    if b"cards.xlsx" in ruleset:
        files["cards.xlsx"] = workbook(other)
    try:
        found = lint_document(read_files(files, "game.yaml"), quick=True)
    except RulesetError as error:
        found = error.diagnostics
    for diagnostic in found:
        assert b"\x1b" not in str(diagnostic).encode()


class Hang(BaseException):
    pass


def hang(*_):
    raise Hang


def attempt(data):
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        examine(data)
    except (Exception, Hang) as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "rulesrun" in Path(frame.filename).parts] or frames
        kept = FAULTS / f"{type(error).__name__}-{Path(last[-1].filename).stem}-{last[-1].lineno}.input"
        if not kept.exists() or len(data) < kept.stat().st_size:
            kept.write_bytes(data)
            kept.with_suffix(".txt").write_text(traceback.format_exc(), errors="backslashreplace")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    FAULTS, CORPUS = Path(sys.argv[1]) / "faults", Path(sys.argv[1]) / "corpus"
    for folder in (FAULTS, CORPUS):
        folder.mkdir(parents=True, exist_ok=True)
    for number, text in enumerate(seeds()):
        (CORPUS / f"seed{number}").write_bytes(text.encode())
    dictionary = Path(sys.argv[1]) / "dictionary"
    dictionary.write_text("".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in WORDS))
    signal.signal(signal.SIGVTALRM, hang)
    flags = [f"-dict={dictionary}", f"-max_len={LONGEST}", "-mutate_depth=2", "-print_final_stats=1"]
    flags += [f"-artifact_prefix={FAULTS}/", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], str(CORPUS), *flags], attempt, custom_mutator=mutate)
    atheris.Fuzz()
