"""Words for syntax errors, with the habits that people bring from other languages."""

from __future__ import annotations

import difflib
from typing import NamedTuple

from rulesrun.language.syntax import english_hints
from rulesrun.language.syntax.tree import RESERVED, Fault


class Word(NamedTuple):
    type: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


FORMS = {
    "move": "move CARDS to [bottom of] ZONE [at PLACE] [face up]",
    "deal": "deal NUMBER from ZONE to [bottom of] [each] ZONE [face up]",
    "shuffle": "shuffle ZONE",
    "flip": "flip CARDS [down]",
    "roll": "roll CARDS",
    "turn": "turn CARDS over, or turn CARDS to SIDE",
    "resolve": "resolve CARD.EFFECT",
    "reveal": "reveal CARDS [to PLAYERS]",
    "tell": "tell CONDITION for c in CARDS",
    "slip": "slip CARD into ZONE",
    "let": "let NAME = VALUE",
    "choose": '[PLAYER] [may] choose NAME from LIST [if CONDITION] [asking "TEXT"]',
    "pass": "pass turn [to PLAYER]",
    "reverse": "reverse order",
    "eliminate": "eliminate PLAYERS",
    "restore": "restore PLAYERS",
    "goto": "goto PHASE",
    "say": 'say "text, with any {value} in braces"',
    "pause": 'pause "Title of the picture"',
    "record": "record NAME = VALUE",
    "return": "return [VALUE]",
    "break": "break",
    "if": "if CONDITION:",
    "elif": "elif CONDITION:",
    "else": "else:",
    "for": "for NAME in LIST:",
    "while": "while CONDITION:",
    "as": "as PLAYER:",
}
_HEADERS = ("if", "elif", "else", "for", "while", "as")
_GENERAL = {
    "option": 'a line under `choose one:` reads: "LABEL" [if CONDITION]: STATEMENT',
    "next_line": "a `next` line reads: PHASE, or PHASE if CONDITION",
    "preference": "a line of a strategy reads: ACTION [if CONDITION] [by NUMBER]",
    "event": "an event reads: CARD enters ZONE, CARD leaves ZONE, turn starts, turn ends, or procedure(x)",
}
_SIGNS = {
    "===": "write '==' to compare",
    "!==": "write '!=' for 'is not equal to'",
    "&&": "write 'and'",
    "||": "write 'or'",
    "<>": "write '!=' for 'is not equal to'",
    "=>": "write '>=' for 'at least'",
    "=<": "write '<=' for 'at most'",
    "++": "write 'x += 1'",
    "**": "there are no powers: write 'x * x'",
    "*=": "write 'x = x * 2'",
    "/=": "write 'x = x // 2' to divide, or '!=' for 'is not equal to'",
    ":=": "write 'let x = 1' for a new name, and 'x = 2' to change it",
    "...": "a range has two dots: 1..4",
    "&": "write 'and'",
    "|": "write 'or'",
    "!": "write 'not'",
    "/": "write '//', which divides and rounds down",
    "^": "there are no powers: write 'x * x'",
    ";": "put each statement on a line of its own, under `do: |`",
    "{": "a list is written [a, b], and a block is indented under a line that ends in ':'",
    "}": "a list is written [a, b], and a block is indented under a line that ends in ':'",
    "?": "write 'a if CONDITION else b'",
    "\u2260": "write '!='",
    "\u2264": "write '<='",
    "\u2265": "write '>='",
    "\u00d7": "write '*'",
    "\u00f7": "write '//'",
    "\u2013": "write a plain '-'",
    "\u2014": "write a plain '-'",
    "\u2212": "write a plain '-'",
    "\u2026": "a range has two dots: 1..4",
}
_QUOTES = "\"'\u201c\u201d\u201e\u2018\u2019"
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def explain(words: list[Word], place: int, expected: set[str], start: str) -> Fault:
    """Why parsing `words` as `start` stopped at `words[place]`, which may be past the end."""
    general = _GENERAL.get(start, "write a value or a condition, such as: hand.size > 3")
    if not words:
        return Fault(0, 0, "nothing is written here", general)
    texts = [word.text for word in words]
    form = _form(texts[: place + 1]) if start == "line" else ""
    hint = f"this statement reads: {form}" if form else ""
    if place >= len(words):
        return _unfinished(words, expected, start, hint or general)
    word = words[place]
    for fault in (_sign(words, place), _number(words, place), _opening(words, place, start)):
        if fault is not None:
            return fault
    if plain := english_hints.word_hint(texts, place):
        return _at(word, f"'{word.text[:40]}' does not fit here", plain)
    if word.text in _QUOTES:
        return _at(word, "this quote is never closed", 'end the text with another quote on this line: "QS"')
    if word.text == "=":
        return _at(word, "'=' sets a value, and cannot stand here", "write '==' to compare")
    if word.text in _COMPARISONS and place > 1 and "AND" in expected and "NUMBER" not in expected:
        return _at(word, "comparisons cannot be chained", "write 'a < b and b < c', or 'b in 1..4'")
    if word.text in RESERVED and "NAME" in expected and "NUMBER" not in expected and "DOT" not in expected:
        return _at(word, f"'{word.text}' is a word of the language, so it cannot be a name", "use another")
    if word.text in ")]" and not _unclosed(words[:place]):
        return _at(word, f"this '{word.text}' closes nothing", "remove it, or add the opening bracket")
    if word.text != word.text.lower() and word.text.upper() in expected:
        return _at(word, f"'{word.text}' must be in small letters", f"write '{word.text.lower()}'")
    if place and texts[place - 1] in ("is", "not") and "is" in texts[max(0, place - 2) : place]:
        return _at(word, "'is' goes only with 'empty' and 'none'", "write '==', '!=' or 'in' to compare")
    if word.text == "of" and place and texts[place - 1] in ("top", "bottom", "size"):
        hint = f"write 'ZONE.{texts[place - 1]}'. A card goes on top with just 'to ZONE'"
        return Fault(words[place - 1].start, word.end, f"'{texts[place - 1]} of' does not fit here", hint)
    if texts[max(0, place - 2) : place] == ["has", "not"] or texts[place - 1 : place + 1] == ["not", "has"]:
        return _at(words[place - 1], "'not' goes before the card", "write 'not card has ABILITY'")
    if word.text == "then":
        return _at(word, "there is no 'then'", "end the line with ':', and indent what follows")
    if start == "line" and word.text == "if" and texts[0] not in _HEADERS:
        return _at(word, "'if' cannot follow a statement", "write 'if CONDITION:' first, with this under it")
    if start == "line" and place and word.text in FORMS and word.text not in RESERVED:
        if texts[0] in _HEADERS and ":" not in texts:
            return _at(word, f"a ':' is missing before '{word.text}'", hint)
        hint = "put each statement on a line of its own, under `do: |` (not `do: >`)"
    elif word.type == "NAME" and (near := _near(word.text, [name.lower() for name in expected])):
        hint = f"did you mean '{near}'?"
    elif word.type == "NAME" and place and words[place - 1].type == "NAME" and not hint:
        hint = "join two values with an operator such as 'and', '==' or '+'; a name has no spaces"
    return _at(word, f"'{word.text[:40]}' does not fit here", hint or general)


def _at(word: Word, message: str, hint: str) -> Fault:
    return Fault(word.start, word.end, message, hint)


def _form(texts: list[str]) -> str:
    if ":" in texts[:-1]:
        texts = texts[texts.index(":") + 1 :]
    return FORMS.get("choose" if "choose" in texts else texts[0], "")


def _near(text: str, words: list[str]) -> str:
    known = [*FORMS, *RESERVED, "from", "into", "to", "by", "has", "turn", "order", "face", "up", "down"]
    known += ["enters", "leaves", "starts", "ends", "of", "may"]
    near = difflib.get_close_matches(text.lower()[:40], sorted(set(known) & set(words)), n=1, cutoff=0.7)
    return near[0] if near else ""


def _unclosed(words: list[Word]) -> list[Word]:
    opened: list[Word] = []
    for word in words:
        if word.text in ("(", "["):
            opened.append(word)
        elif word.text in (")", "]") and opened:
            opened.pop()
    return opened


def _unfinished(words: list[Word], expected: set[str], start: str, hint: str) -> Fault:
    last = words[-1]
    texts = [word.text for word in words]
    if opened := _unclosed(words):
        closing = ")" if opened[-1].text == "(" else "]"
        hint = f"add the '{closing}'. Inside a YAML [...] or {{...}}, put quotes round anything with a comma"
        return _at(opened[-1], f"this '{opened[-1].text}' is never closed", hint)
    if start == "line" and texts[0] in _HEADERS and "COLON" in expected:
        return Fault(last.end, last.end, f"a ':' is missing at the end of this '{texts[0]}' line", hint)
    if "ELSE" in expected and "if" in texts[1:] and "else" not in texts:
        hint = "write 'a if CONDITION else b', or put a statement under a line 'if CONDITION:'"
        return _at(words[texts.index("if", 1)], "this 'if' has no 'else'", hint)
    if fault := _sign(words, len(words) - 1):
        return fault
    if start == "line" and last.text in ("and", "or", "+"):
        hint = "to go on over several lines, put brackets round the whole condition"
    return _at(last, f"something is missing after '{last.text[:40]}'", hint)


def _sign(words: list[Word], place: int) -> Fault | None:
    """A sign from another language. The lexer may have cut it in two."""
    for first, last in ((place - 1, place), (place, place + 1), (place, place)):
        if first >= 0 and last < len(words):
            start, end = words[first].start, words[last].end
            sign = "".join(word.text for word in words[first : last + 1])
            if sign in _SIGNS and len(sign) == end - start:
                return Fault(start, end, f"'{sign}' is not part of the language", _SIGNS[sign])
    return None


def _number(words: list[Word], place: int) -> Fault | None:
    word = words[place]
    if place > 1 and word.type == words[place - 2].type == "NUMBER" and words[place - 1].text == ".":
        hint = "count in smaller units, such as halves or hundredths"
        return Fault(words[place - 2].start, word.end, "numbers are whole", hint)
    before = words[place - 1]
    if place and before.type == "NUMBER" and word.type == "NAME" and before.end == word.start:
        name = before.text + word.text
        hint = f"a card's name goes in quotes: \"{name}\". To multiply, write '*'"
        return Fault(before.start, word.end, "a name cannot start with a digit", hint)
    return None


def _opening(words: list[Word], place: int, start: str) -> Fault | None:
    """A line whose first word is the trouble."""
    first = words[0]
    if start != "line":
        if place == 1 and first.text in FORMS and (first.text, start) != ("turn", "event"):
            hint = "a statement belongs under `do`"
            if start == "next_line":
                hint = "a `next` line is just the phase's name: PHASE, or PHASE if CONDITION"
            return _at(first, f"'{first.text}' starts a statement, which cannot stand here", hint)
        if place == 0 and first.text == "if" and start == "expression":
            return _at(
                first, "a value cannot start with 'if'", "write the condition alone, or 'a if c else b'"
            )
        return None
    if place == 1 and [first.text, words[1].text] == ["else", "if"]:
        return Fault(first.start, words[1].end, "'else if' is one word here", "write 'elif'")
    if place == 0 and first.text in RESERVED:
        hint = "to go on over several lines, put brackets round the whole condition"
        return _at(first, f"a line cannot start with '{first.text}'", hint)
    if place != 1 or first.type != "NAME" or words[1].text in _SIGNS:
        return None
    if hint := english_hints.verb_hint([word.text for word in words]):
        return _at(first, f"no statement starts with '{first.text[:40]}'", hint)
    if near := _near(first.text, list(FORMS)):
        return _at(first, f"no statement starts with '{first.text[:40]}'", f"did you mean '{near}'?")
    if words[1].type in ("NAME", "NUMBER", "STRING") and not _near(words[1].text, ["choose", "may", "if"]):
        hint = f"statements start with one of: {', '.join(FORMS)}. A procedure is called as name(...)"
        return _at(first, f"no statement starts with '{first.text[:40]}'", hint)
    return None
