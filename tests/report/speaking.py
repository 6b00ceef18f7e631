"""Everything that a table could say at some positions of a game."""

import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from rulesrun.analysis.mentions import Mentions
from rulesrun.analysis.reachability import Flow
from rulesrun.diagnostics import RulesetError
from rulesrun.engine.examples.positions import position
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language import check
from rulesrun.reader import read
from rulesrun.reader.nodes import Entries, Items
from rulesrun.report.speech import Voice, text_of

UNWORDED = Path(__file__).parents[1] / "released" / "fixtures" / "rulesets"
WORDS = ("about", "label", "shown", "why_not")


@cache
def compiled_from(game, stripped=False):
    """For three players where that is allowed, so that there is someone to overhear."""
    document = read(game)
    if stripped:
        libraries = tuple(map(without_words, document.libraries))
        document = replace(document, root=without_words(document.root), libraries=libraries)
    allowed = check(document).rules.allowed_players
    return Compiled(check(document, 3 if 3 in allowed else None))


def without_words(node):
    """The bare rules, as a designer has them on the first day."""
    if isinstance(node, Items):
        return replace(node, items=tuple(map(without_words, node.items)))
    if isinstance(node, Entries):
        keys = {key: text for key, text in node.keys.items() if key not in WORDS}
        # An action may be called `show`, and only the figures at the top level are words.
        keys = {key: text for key, text in keys.items() if key != "show" or "format" not in keys}
        return replace(node, keys=keys, values={key: without_words(node.values[key]) for key in keys})
    return replace(node, value=re.sub(r' asking "[^"]*"', lambda found: " " * len(found[0]), node.value))


def history_of(compiled, seed, most=150):
    return history_from(Snapshot.start(compiled, seed), seed, most)


def history_from(start, seed, most):
    history, dice = [start], random.Random(seed)
    while not history[-1].is_over and len(history) < most:
        history.append(history[-1].after(dice.randrange(len(history[-1].moves))))
    return history


def unlike_positions(history, count):
    """The last of each kind of decision, and others spread through the game."""
    kinds = {(now.phase, now.decision and now.decision.forms): now for now in history}
    spread = history[:: max(1, len(history) // count)]
    return list({id(now): now for now in [*kinds.values(), *spread]}.values())


def histories_of(compiled):
    """A random game, and as many examples' positions and other games as it takes to reach every phase."""

    def others():
        for example in compiled.rules.examples:
            with suppress(RulesetError, KeyError):  # it is for other players or options, or has no position
                yield history_from(position(compiled, example.values["given"], 0), 0, 8)
        yield from (history_of(compiled, seed) for seed in range(2, 40))

    found, more = [history_of(compiled, 1)], others()
    while (missed := phases_missed(compiled, chain(*found))) and (history := next(more, None)):
        found += [history] * (phases_missed(compiled, history) & missed != missed)
    return found


def phases_missed(compiled, positions):
    """Of the phases with actions that the options leave in the game, those where no position rests."""
    return asking_phases(compiled) - {now.phase.name for now in positions}


@cache
def asking_phases(compiled):
    reached = Flow(compiled.rules, Mentions(compiled.ruleset.document), ()).visits
    return {phase for action in compiled.rules.actions for phase in action.phases if phase in reached}


def clicks_on(now, seat):
    """Every pile, player and card, as a page spells them. Of a long face-down pile, only the ends."""
    sight, clicks = now.sight(1 << seat), []
    for number, place in enumerate(now.compiled.layout.places):
        tokens = sight.tokens(number)
        tokens = [token for token in tokens if sight.knows(token) or token in (tokens[0], tokens[-1])]
        clicks += [
            ("card", f"{sight.name(token)}@{place.name}:{sight.first_alike(token)}") for token in tokens
        ]
        clicks.append(("zone", place.name))
    players = [("player", f"P{number + 1}") for number in range(now.compiled.rules.seats)]
    return list(dict.fromkeys(clicks + players))


def attempts_at(now, seat, dice, pairs):
    """Each single click, each action alone, and some clicks after a first one or after an action's button."""
    clicks = clicks_on(now, seat)
    actions = list(dict.fromkeys(action.name for action in now.compiled.rules.actions))
    own = [click for click in clicks if f"P{seat + 1}." in click[1]] or clicks
    for click in clicks:
        yield [click], None
    for action in actions:
        yield [], action
    for _ in range(pairs):
        yield [dice.choice(own), dice.choice(dice.choice([own, clicks]))], None
        yield [dice.choice(clicks)], dice.choice(actions)


def said_at(now, seat, pairs=20):
    """Pairs of what was asked for and what is said to the seat."""
    voice = Voice(now.compiled, seat)
    for clicks, action in attempts_at(now, seat, random.Random(0), pairs):
        yield f"click {action or ''} {clicks}", text_of(voice.why_not(now, clicks, action).sentence)
    for figure in voice.figures(now):
        yield "figure", f"{figure.name} {figure.word}"
    of_cards = voice.card_figures(now).values()
    yield from (("figure", " ".join(each)) for each in sorted(figure for some in of_cards for figure in some))
    if seat in now.deciders:
        asked = now.asking(seat)
        yield "prompt", " ".join(filter(None, map(text_of, voice.prompt(asked))))
        for form in {move.form.number: move.form for move in asked.menu}.values():
            yield "label", text_of(voice.title(asked, form))
            for index in range(len(form.picks)):
                yield "question", text_of(voice.question(asked, form, index))
        for index in range(0, len(asked.moves), len(asked.moves) // 40 + 1):
            yield "label", text_of(voice.label(asked, index))


def log_of(history, seat):
    compiled = history[0].compiled
    audience = compiled.layout.everyone if seat is None else 1 << seat
    lines = [line for now in history for line in now.steps[-1].lines(compiled, audience)]
    said = zip(lines, Voice(compiled, seat).log(lines, history), strict=True)
    return [(line.kind, text_of(sentence)) for line, sentence in said if sentence]
