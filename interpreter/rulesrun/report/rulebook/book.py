"""The sections of a rulebook, in the order in which a new player needs them.

What is in the open is enough to play by. It is the author's words wherever there are any, and the exact rule
is then folded away beside them. Where there are none, the exact rule stands in the open.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from rulesrun.analysis.index import Rule
from rulesrun.analysis.mentions import Mentions
from rulesrun.analysis.reachability import Flow, TooBig
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.language import Ruleset, check
from rulesrun.language.model import nodes as m
from rulesrun.language.model.types import TRUTH
from rulesrun.reader.nodes import Document, Node, Text, items_of, values_of
from rulesrun.report.faces.painter import Painter
from rulesrun.report.rulebook import asides, components
from rulesrun.report.rulebook.page import (
    Book,
    Fold,
    Heading,
    Item,
    Listing,
    Part,
    capital,
    card_text,
    listed,
    prose,
    sentence,
    strong,
    words,
)
from rulesrun.report.rulebook.rules import Writer
from rulesrun.report.rulebook.stages import Stages
from rulesrun.report.rulebook.worked import worked_example


def rulebook(
    document: Document,
    players: int | None = None,
    options: Mapping[str, int | bool | str] | None = None,
    *,
    worked: bool = True,
) -> Book:
    """For these options, and with no `players`, for every number of players at once.

    The `worked` example plays a game for the fewest of those players, and so compiles the rules.
    """
    first = check(document, players, options)
    counts = first.rules.allowed_players[1:] if players is None else ()
    games = [first.rules, *(check(document, count, options).rules for count in counts)]
    parts = _Sections(document, games).parts(first if worked else None)
    return Book(prose(first.rules.name), list(parts), Painter(first))


def rules_of(ability: m.Ability, writer: Writer) -> list[Rule]:
    every = writer.code.every_rule
    unique = {
        (rule.span, type(rule)): rule for rule in every if rule.carrier and rule.carrier.ability is ability
    }
    return [rule for rule in unique.values() if writer.applies(rule)]


class _Sections:
    def __init__(self, document: Document, games: Sequence[m.Rules]) -> None:
        self._games, self._rules = games, games[0]
        self._mentions = Mentions(document)
        self._plain, self._exact = (Writer(self._rules, seats_fixed=len(games) == 1) for _ in range(2))
        self._stages = Stages(self._plain, self._exact)

    def parts(self, played: Ruleset | None) -> Iterator[Part]:
        rules, stages = self._rules, self._stages
        yield from filter(None, [prose(rules.about), self._players()])
        yield from self._section("What you need", self._components())
        yield from self._section("How to win", self._winning())
        yield from self._section("Setting up", stages.setting_up())
        yield from self._section("A first turn", worked_example(Compiled(played)) if played else iter(()))
        reached = self._reached()
        rest = [phase for phase in rules.phases if phase not in stages.opening and phase.name in reached]
        yield from self._section("Playing", stages.playing(rest))
        yield from self._section("Special cards", self._abilities())
        yield from self._section("Other rules", self._other_rules())
        yield from self._section("Finer points", _listing([Item(prose(each)) for each in rules.assumptions]))
        yield from self._section("Variations", _listing([self._option(each) for each in rules.options]))
        terms = [*self._exact.new_terms(), *components.named_numbers(rules)]
        yield from _folded("What the terms in the exact rules mean", terms)

    def _section(self, title: str, body: Iterator[Part]) -> Iterator[Part]:
        if parts := [*body, *self._stages.terms()]:
            yield Heading(2, title)
            yield from parts

    def _players(self) -> str:
        counts = [game.seats for game in self._games]
        said = [f"For {components.numbers(counts)} player{'s' * (counts[-1] > 1)}."]
        by_teams: dict[int, list[int]] = {}
        for game in self._games:
            if game.teams and game.teams < game.seats:
                by_teams.setdefault(game.teams, []).append(game.seats)
        for teams, some in by_teams.items():
            when = f"with {components.numbers(some)} players, " * (some != counts)
            how = "you all win or lose together" if teams == 1 else f"play in {teams} teams"
            said.append(sentence(when + how))
        if max(by_teams, default=1) > 1:
            said.append("Seats go to the teams in turn, and partners win together.")
        if counts[-1] > 1:
            said.append(f"Turns go to the left.{self._who_starts()}")
        return " ".join(said)

    def _who_starts(self) -> str:
        """Nothing, if the setup says."""
        handing = [
            phase for phase in self._rules.phases if any(each.to for each in asides.passes_in(phase.body))
        ]
        if any(phase in self._stages.opening for phase in handing):
            return ""
        return f" Player 1 starts{', unless a rule below says who does' * bool(handing)}."

    def _components(self) -> Iterator[Part]:
        rules = self._rules
        pieces = components.pieces_of(rules)
        yield Heading(3, capital(pieces))
        yield from components.cards(self._games, self._plain)
        if rules.zones:
            yield Heading(3, f"Where {pieces} lie")
            refills = {zone: self._plain.whole_steps(do) for zone, do in rules.when_empty.items()}
            yield components.zones(self._games, refills)
        about = {key.value: _about(node) for key, node in self._mentions.declared("variables")}
        kept, bookkeeping = components.variables(self._games, self._plain, about)
        if kept := kept + components.figures(rules):
            yield Heading(3, "What to keep track of")
            yield Listing(kept)
        yield from _folded("What else the exact rules keep track of", bookkeeping)

    def _winning(self) -> Iterator[Part]:
        rules = self._rules
        written = items_of(self._mentions.document.root.values.get("win"))
        abouts = (
            [_about(node) for node in written] if len(written) == len(rules.wins) else [""] * len(rules.wins)
        )
        wins = [
            (win, about)
            for win, about in zip(rules.wins, abouts, strict=True)
            if not win.when or self._plain.fixed(win.when) != 0
        ]
        # A number goes with the last line that reads it, as the earlier ones are the exceptions.
        given = self._stages.numbers
        numbers = [given.of([win.when, win.who]) if about else "" for win, about in reversed(wins)][::-1]
        yield from _listing(
            [
                Item(f"{about} {some}".strip() if about else self._plain.win(win))
                for (win, about), some in zip(wins, numbers, strict=True)
            ]
        )
        exact = [Item(self._exact.win(win)) for win, _ in wins if any(abouts)]
        if rules.payoff:
            exact.append(Item(sentence(f"the game is worth this to you: {self._exact.thing(rules.payoff)}")))
        yield from _folded("The exact rule: winning", exact)

    def _reached(self) -> set[str]:
        """The phases that the options leave in the game."""
        try:
            return {name for game in self._games for name in Flow(game, self._mentions, ()).visits}
        except (TooBig, RecursionError):
            return {phase.name for phase in self._rules.phases}

    def _abilities(self) -> Iterator[Part]:
        holders: dict[m.Ability, list[str]] = {}
        for face in self._rules.faces:
            for ability in face.abilities:
                holders.setdefault(ability, []).append(prose(face.name))
        shown, folded = [], []
        for ability in self._rules.abilities:
            if names := holders.get(ability):
                title, rules = components.ability_title(ability), rules_of(ability, self._plain)
                on = listed(names if len(names) <= 8 else [*names[:6], f"{len(names) - 6} more"])
                head = strong(f"{title}.") if on == title else f"{strong(title)} (on {on})."
                writer = self._exact if ability.about else self._plain
                details = [item for rule in rules for item in writer.details(rule)]
                if not ability.about:
                    shown.append(Item(head, details))
                    continue
                times = [sentence(self._plain.occasion(rule)) for rule in rules if isinstance(rule, m.Action)]
                shown.append(Item(" ".join([head, card_text(ability.about), *times])))
                folded += [Item(strong(f"{title}."), details)] * bool(details)
        yield from _listing(shown)
        yield from _folded("The exact rule: special cards", folded)

    def _other_rules(self) -> Iterator[Part]:
        others = {
            rule.span: rule
            for rule in self._plain.code.every_rule
            if not rule.carrier
            and self._plain.applies(rule)
            and (not isinstance(rule, m.Action) or rule.windows)
        }
        shown, folded = self._stages.rules(others.values(), say_when=True)
        yield from _listing(shown)
        yield from _folded("The exact rule: other rules", folded)

    def _option(self, option: m.Option) -> Item:
        def shown(value: int) -> str:
            return self._plain.value(value, option.type)

        allowed = option.allowed
        if isinstance(allowed, range):
            choices = f" It may be from {shown(allowed[0])} to {shown(allowed[-1])}."
        else:
            choices = f" It may be {listed([shown(each) for each in allowed], 'or')}." if allowed else ""
        used = f"These rules use {shown(option.value)}."
        if option.type == TRUTH:
            used, choices = f"In these rules it is {'on' if option.value else 'off'}.", ""
        said = [strong(sentence(words(option.name))), prose(option.about), used]
        return Item(" ".join(filter(None, said)) + choices)


def _listing(found: list[Item]) -> Iterator[Part]:
    if found:
        yield Listing(found)


def _folded(summary: str, found: list[Item]) -> Iterator[Part]:
    if found:
        yield Fold(summary, [Listing(found)])


def _about(node: Node) -> str:
    about = values_of(node).get("about")
    return prose(about.value) if isinstance(about, Text) else ""
