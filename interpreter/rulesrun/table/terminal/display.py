"""The table, the log, the prompt and the menu as lines for a terminal."""

import re
import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from pathlib import PurePath
from typing import TextIO

from rulesrun.analysis.index import parts_behind
from rulesrun.diagnostics import IllegalMove, printable
from rulesrun.engine.moves.write import tokens_in
from rulesrun.engine.narration import Line
from rulesrun.engine.pieces import UNSEEN, Card, Move
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import Sight, audience_of
from rulesrun.language.model import nodes
from rulesrun.language.model.types import NONE
from rulesrun.report.diagnostics import wants_colour
from rulesrun.report.grids import part_in_use
from rulesrun.report.rulebook.page import prose, words
from rulesrun.report.speech import Sentence, Voice, text_of
from rulesrun.table.shared.faces import faces_of
from rulesrun.table.shared.wording import word_for
from rulesrun.text import seat_name

_STYLES = {"bold": "1", "dim": "2", "warning": "33"}
_LINE_STYLES = {"move": "bold", "say": "bold", "pause": "bold", "cards": "dim", "phase": "dim"}
_MOST_NAMED = 20  # of an ordered zone, from the top
_GLUE = "\N{NO-BREAK SPACE}"
_EMPTY = "-"
_PRICES = ("cost", "price")

CardFigures = Mapping[int, Sequence[tuple[str, str]]]


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._colour = wants_colour(stream)

    def say(self, text: str = "", style: str = "") -> None:
        for line in map(printable, text.split("\n")):
            print(
                f"\x1b[{_STYLES[style]}m{line}\x1b[0m" if style and self._colour else line, file=self._stream
            )

    def wrapped(self, start: str, text: str, style: str = "") -> None:
        """Long text goes on under where it began."""
        width = max(shutil.get_terminal_size().columns - 1, len(start) + 30)
        lines = textwrap.wrap(
            printable(text), width, initial_indent=start, subsequent_indent=" " * len(start)
        )
        self.say("\n".join(lines) or start.rstrip(), style)

    def narrate(
        self,
        voice: Voice,
        lines: Sequence[Line],
        history: Sequence[Snapshot] = (),
        audience: int | None = None,
    ) -> None:
        for line, sentence in zip(lines, voice.log(lines, history, audience), strict=True):
            if sentence:
                self.log_line(line, spelt(voice, sentence))

    def log_line(self, line: Line, text: str) -> None:
        indent = "    " if line.kind in ("cards", "say") else ""
        self.say(indent + printable(text), _LINE_STYLES.get(line.kind, ""))

    def clear(self) -> None:
        """The scrollback too, where the last player's hand is."""
        if self._stream.isatty():
            self._stream.write("\x1b[H\x1b[2J\x1b[3J")


def spelt(voice: Voice, sentence: Sentence) -> str:
    """As text alone, in which an icon is its name."""
    return voice.compiled.ruleset.document.look.spelt(text_of(sentence))


def prompt_lines(voice: Voice, asked: Snapshot) -> list[str]:
    """What is asked, and then any more that there is to say of it."""
    return [spelt(voice, sentence) for sentence in voice.prompt(asked) if sentence]


def refusal_text(voice: Voice, asked: Snapshot, typed: str, refused: IllegalMove) -> str:
    """Why a typed move was not made. Where it could not be read, the message says how to write it."""
    reply = voice.why_not_typed(asked, typed)
    if reply is None:
        return str(refused)
    rule = f" ({PurePath(reply.rule.path).name}, line {reply.rule.line})" if reply.rule else ""
    return spelt(voice, reply.sentence) + rule


def menu_rows(
    voice: Voice, asked: Snapshot, steps: Sequence[tuple[str, Sequence[Move]]]
) -> list[tuple[str, str]]:
    """Each line of a menu as it is typed, and a note: its label, its price and, once, what it does."""
    places = {move: index for index, move in enumerate(asked.moves)}
    sight, figures = asked.sight(1 << asked.pos.chooser), voice.card_figures(asked)
    rows, explained, prompt = [], set(), " ".join(prompt_lines(voice, asked))
    for typed, moves in steps:
        picked = [asked.menu[places[move]] for move in moves]
        form, action = picked[0].form, picked[0].form.action
        # A move that is typed in notation, such as `launch ?@hand:2`, needs its words even with no label.
        label_of = voice.label if re.search(r"[?@\[]", typed) else voice.authored_label
        label = label_of(asked, places[moves[0]]) if len(moves) == 1 else ()
        cards = {
            token
            for each in picked
            if each.picks
            for token in tokens_in(each.picks[0], each.form.picks[0][1])
        }
        is_paid_for = (
            action is not None and len(cards) == 1 and _reads_the_price(asked.compiled.rules, action)
        )
        notes = [spelt(voice, label), _price(sight, figures, cards.pop()) if is_paid_for else ""]
        notes = [each[:1].upper() + each[1:].rstrip(".") + "." for each in notes if each]
        if action and form.number not in explained:
            explained.add(form.number)
            about = spelt(voice, (prose(action.about),))
            if about not in prompt:
                notes = [*(each for each in notes if not about.startswith(each)), about]
        rows.append((typed, " ".join(filter(None, notes))))
    return rows


def _price_in(rules: nodes.Rules) -> nodes.Attribute | None:
    return rules.market.price or next((each for each in rules.attributes if each.name in _PRICES), None)


def _reads_the_price(rules: nodes.Rules, action: nodes.Action) -> bool:
    """A card that has been bought keeps its printed cost, but playing it may be free."""
    parts = parts_behind(*action.conditions, *(choice.items for choice in action.choices))
    return any(isinstance(part, nodes.AttributeOf) and part.attribute is _price_in(rules) for part in parts)


def _price(sight: Sight, figures: CardFigures, token: int) -> str:
    """What a card costs: its figure of that name if it has one, else the printed number."""
    rules = sight.compiled.rules
    price = _price_in(rules)
    worked_out = dict(figures.get(token, ()))
    if name := next((each for each in (price and price.name, *_PRICES) if each in worked_out), None):
        return f"costs {worked_out[name]}"
    if price is None or not sight.knows(token):
        return ""
    return f"costs {price.word(rules.faces[sight.pos.cards[token].face].attributes[price.name])}"


def table_lines(voice: Voice, now: Snapshot, audience: int | None = None) -> Iterator[str]:
    """The shared zones, then each seat's, with the reader's last. Piles read from bottom to top."""
    compiled, seat = now.compiled, voice.seat
    seats, first = compiled.rules.seats, 0 if seat is None else seat + 1
    sight = now.sight(audience_of(compiled, seat) if audience is None else audience)
    figures, of_cards = voice.figures(now, audience), voice.card_figures(now, audience)
    width = max((len(zone.name) for zone in compiled.rules.zones), default=0)
    for owner in [None, *((first + step) % seats for step in range(seats))]:
        title = "Table" if owner is None else _title(voice, now, owner)
        values = [f"{each.name} {each.word}".strip() for each in figures if each.seat == owner]
        yield f"{title}  {', '.join(values)}".rstrip()
        numbers = [number for number, place in enumerate(compiled.layout.places) if place.owner == owner]
        for zone, piles in groupby(numbers, lambda number: compiled.layout.places[number].zone):
            rows = _rows(zone, [_pile(sight, of_cards, number) for number in piles])
            lines = rows if zone.grid else [line for row in rows for line in _folded(row, width + 4)]
            for at, line in enumerate(lines):
                yield f"  {words(zone.name) * (at == 0):{width}}  {line}"


def _folded(row: str, indent: int) -> list[str]:
    """A long row of cards, broken only between them."""
    room = max(shutil.get_terminal_size().columns - 1 - indent, 30)
    if ", " in row:
        row = re.sub(r"(?<!,) ", _GLUE, row)
    lines = textwrap.wrap(row, room, break_long_words=False, break_on_hyphens=False)
    return [line.replace(_GLUE, " ") for line in lines]


def _title(voice: Voice, now: Snapshot, seat: int) -> str:
    """A move names a player by their seat, so that is given beside any name of their own."""
    name = text_of(voice.name(seat))
    title = seat_name(seat) + f" {name}" * (name != seat_name(seat))
    return title + " (you)" * (seat == voice.seat) + " (out)" * (now.pos.out >> seat & 1)


def _rows(zone: nodes.Zone, piles: Sequence[Sequence[str]]) -> list[str]:
    if zone.piles is None:
        return list(piles[0])
    if zone.grid:
        return _grid(zone.grid[1], ["; ".join(pile) for pile in piles])
    texts = [f"[{zone.pile_label(number)}] {'; '.join(pile)}" for number, pile in enumerate(piles, 1)]
    return texts if sum(map(len, texts)) > 60 else ["   ".join(texts)]


def _grid(columns: int, squares: Sequence[str]) -> list[str]:
    """Each square has its row and column before it, as a move has them."""
    down, across = part_in_use(columns, [text != _EMPTY for text in squares])
    cells = [[f"[{row + 1},{at + 1}] {squares[row * columns + at]}" for at in across] for row in down]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def _pile(sight: Sight, figures: CardFigures, number: int) -> list[str]:
    """One line, or with `group_by` one for each value that its cards have."""
    zone, tokens = sight.compiled.layout.places[number].zone, sight.tokens(number)
    if zone.group_by is None or not tokens:
        return [_cards(sight, figures, tokens, zone.ordered)]
    groups: dict[int, list[int]] = {}
    for token in tokens:
        face = sight.compiled.rules.faces[sight.pos.cards[token].face]
        groups.setdefault(face.attributes[zone.group_by.name] if sight.knows(token) else NONE, []).append(
            token
        )
    return [
        f"{zone.group_by.word(value)}: " * (value != NONE) + _cards(sight, figures, group, zone.ordered)
        for value, group in sorted(groups.items())
    ]


def _cards(sight: Sight, figures: CardFigures, tokens: Sequence[int], ordered: bool) -> str:
    skipped = max(0, len(tokens) - _MOST_NAMED) if ordered and tokens and sight.knows(tokens[0]) else 0
    drawn = [_drawn(sight, token) for token in tokens[skipped:]]
    notes = [_notes(sight.compiled, sight.card(token), figures.get(token, ())) for token in tokens[skipped:]]
    said = [f"({skipped} more)"] if skipped else []
    for word, group in groupby(
        f"{name}({note})" if note else name for name, note in zip(drawn, notes, strict=True)
    ):
        count = len(list(group))
        if word == UNSEEN:
            said.append(f"({count} hidden)")
        else:
            said += [word] * count if count < 4 else [f"{word} x{count}"]
    needs_commas = any(" " in each for each in (*drawn, *notes))
    return (", " if needs_commas else " ").join(said) or _EMPTY


def _drawn(sight: Sight, token: int) -> str:
    return _dice(sight.compiled).get(name := sight.name(token), name)


@lru_cache(maxsize=4)
def _dice(compiled: Compiled) -> dict[str, str]:
    """Each side of a die is its value in brackets, with the die's name if there are several kinds."""
    sides = {name: face for name, face in faces_of(compiled).items() if face["die"]}
    are_alike = len({face["title"] for face in sides.values()}) == 1
    return {name: f"{face['title']} " * (not are_alike) + f"[{face['die']}]" for name, face in sides.items()}


def _notes(compiled: Compiled, card: Card, figures: Sequence[tuple[str, str]]) -> str:
    notes = [f"{words(name)} {word}".strip() for name, word in figures]
    notes += [
        words(each.name) + ("" if value is True else f" {word_for(compiled, value, each.type)}")
        for each in compiled.layout.card_cells
        if each.shown != "nobody" and each.name not in dict(figures)
        if (value := card.variables[each.name]) != compiled.plain(each.start, each.type)
    ]
    if card.could_be:
        faces = [compiled.rules.faces[compiled.face_numbers[name]] for name in card.could_be]
        for each in compiled.rules.attributes:
            left, every = (
                {face.attributes[each.name] for face in some} for some in (faces, compiled.rules.faces)
            )
            if left != every and each.shown:
                ruled_out = len(left) > len(every) / 2
                values = sorted(every - left if ruled_out else left)
                notes.append(
                    "not " * ruled_out + "/".join(compiled.word(value, each.type) for value in values)
                )
    return ", ".join(notes)
