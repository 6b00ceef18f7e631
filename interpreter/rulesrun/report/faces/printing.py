"""What is printed on each face, whatever it is then drawn on."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from rulesrun.analysis.index import Rule
from rulesrun.language import Ruleset
from rulesrun.language.model import nodes as m
from rulesrun.language.model.types import NONE, Kind
from rulesrun.look.fields import stated
from rulesrun.report.faces.inks import ink_named, inks_of, is_french, sign_of
from rulesrun.report.rulebook.names import phase_title
from rulesrun.report.rulebook.page import card_text, prose, strong
from rulesrun.report.rulebook.rules import Writer

_LONGEST_INDEX = 4


@dataclass(frozen=True)
class Stat:
    name: str  # the attribute's
    word: str  # blank for a truth, which is shown by its name
    is_number: bool
    ink: str


@dataclass(frozen=True)
class Print:
    """One with `die` is drawn as a die, one with an `index` as a playing card, and any other with a title."""

    title: str
    index: str
    die: str
    suit: str | None
    sign: str
    ink: str
    stats: Sequence[Stat]  # but for those that the index and the sign show
    text: Sequence[str]  # paragraphs, with the marks of the rulebook's pages
    cells: Mapping[str, str]  # what each of its effects, conditions and formulas says, by column


def prints_of(ruleset: Ruleset) -> dict[str, Print]:
    """By the name of the face."""
    printer = _Printer(ruleset.rules)
    given = stated(ruleset.document, ruleset.rules)
    return {face.name: printer.printed(face, given[face.name]) for face in ruleset.rules.faces}


class _Printer:
    def __init__(self, rules: m.Rules) -> None:
        self._rules = rules
        self._writer = Writer(rules, seats_fixed=True)
        self._inks = {each: inks_of(each) for each in rules.attributes if each.type.kind is Kind.VALUE}
        self._abilities: dict[m.Ability, str] = {}
        self._dice: dict[tuple[int, ...], m.Attribute | None] = {}

    def printed(self, face: m.Face, given: Collection[str]) -> Print:
        words = {each: each.word(face.attributes[each.name]) for each in self._rules.attributes}
        shown = [each for each in words if _is_printed(face, each, given)]
        printed = [each for each in shown if words[each] != face.name]
        named = [each for each in printed if each in self._inks]
        suit = min(named, key=lambda each: not (is_french(each) or ink_named(words[each])), default=None)
        index = _index(face, words, suit, printed)
        if not (suit or index):  # a card that is named for a value has that value's colour
            suit = next((each for each in shown if each in self._inks), None)
        cells = self._writer.cell_text(face)
        columns = [column.name for column in self._rules.columns if column.cells.get(face.index)]
        text = [card_text(face.about)] if face.about else cells
        return Print(
            title=prose(face.title),
            index=index,
            die=self._pips(face),
            suit=words[suit] if suit else None,
            sign=sign_of(suit, face.attributes[suit.name]) if suit else "",
            ink=self._ink(face, suit) if suit else ink_named(face.title),
            stats=[
                Stat(
                    each.name,
                    "" if each.type.kind is Kind.TRUTH else words[each],
                    each.type.kind is Kind.NUMBER,
                    self._ink(face, each),
                )
                for each in printed
                if not (index and (each is suit or words[each] == index))
            ],
            text=[*text, *(self._ability_text(ability, face) for ability in face.abilities)],
            cells={
                name: re.sub("^\x03.*?:\x04 ", "", said) for name, said in zip(columns, cells, strict=True)
            },
        )

    def _ink(self, face: m.Face, attribute: m.Attribute) -> str:
        inks = self._inks.get(attribute)
        return inks[face.attributes[attribute.name]] if inks else ink_named(attribute.name)

    def _pips(self, face: m.Face) -> str:
        """What a die shows: the one value in which its sides differ. Blank for anything else."""
        if face.sides not in self._dice:
            sides = [self._rules.faces[side].attributes for side in face.sides]
            varying = [
                each for each in self._rules.attributes if len({side[each.name] for side in sides}) > 1
            ]
            self._dice[face.sides] = varying[0] if len(sides) > 2 and len(varying) == 1 else None
        shown = None if face.about or face.cells or face.abilities else self._dice[face.sides]
        return shown.word(face.attributes[shown.name]) if shown else ""

    def _ability_text(self, ability: m.Ability, face: m.Face) -> str:
        """Its `about`, or else its rules in English, after its name unless that is the card's own."""
        if ability not in self._abilities:
            details = (item for rule in self._rules_of(ability) for item in self._writer.details(rule))
            self._abilities[ability] = card_text(ability.about) or " ".join(
                line for item in details for line in item.lines()
            )
        title, text = (
            " ".join([phase_title(ability.name), *map(prose, ability.arguments)]),
            self._abilities[ability],
        )
        return (
            text
            if text and title.casefold() == face.title.casefold()
            else f"{strong(title + '.')} {text}".strip()
        )

    def _rules_of(self, ability: m.Ability) -> list[Rule]:
        every = self._writer.code.every_rule
        own = {
            (rule.span, type(rule)): rule
            for rule in every
            if rule.carrier and rule.carrier.ability is ability
        }
        return [rule for rule in own.values() if self._writer.applies(rule)]


def _is_printed(face: m.Face, attribute: m.Attribute, given: Collection[str]) -> bool:
    """A 0 is printed if the card's row says 0, and not if it says nothing."""
    value = face.attributes[attribute.name]
    is_stated_number = attribute.type.kind is Kind.NUMBER and attribute.name in given
    is_blank = value == NONE or (
        value == 0 and not is_stated_number and attribute.type.kind is not Kind.VALUE
    )
    return attribute.shown and not is_blank


def _index(
    face: m.Face, words: Mapping[m.Attribute, str], suit: m.Attribute | None, printed: Sequence[m.Attribute]
) -> str:
    """The rank in a playing card's corner. A short name is one only if it is no word, and hides no number."""
    index = face.name
    if suit and words[suit].casefold() in index.casefold():
        rest = index.casefold().replace(words[suit].casefold(), "", 1).replace(" of ", "").strip(" -_")
        numeral = rest if rest.isdecimal() and is_french(suit) else index  # as when a rank is `seven`
        index = next((word for word in words.values() if word.casefold() == rest), numeral)
    if len(index) > _LONGEST_INDEX or face.cells or sum(map(str.isalpha, index)) > 1:
        return ""
    is_of_values = set(re.findall(r"\w+", index)) <= set(words.values())
    hides_none = index != face.name or not any(words[each].lstrip("-").isdecimal() for each in printed)
    is_numeral = index.isdecimal() and hides_none
    return index if is_of_values or is_numeral or all(each is suit for each in printed) else ""
