"""Everything that a table could say at some positions of a game."""

import random
from functools import cache
from pathlib import Path

from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.language import check
from rulesrun.reader import read
from rulesrun.report.speech import Voice, text_of

UNWORDED = Path(__file__).parents[1] / "released" / "fixtures" / "rulesets"


@cache
def compiled_from(game):
    """For three players where that is allowed, so that there is someone to overhear."""
    allowed = check(document := read(game)).rules.allowed_players
    return Compiled(check(document, 3 if 3 in allowed else None))


def history_of(compiled, seed, most=150):
    history, dice = [Snapshot.start(compiled, seed)], random.Random(seed)
    while not history[-1].is_over and len(history) < most:
        history.append(history[-1].after(dice.randrange(len(history[-1].moves))))
    return history


def unlike_positions(history, count):
    """The last of each kind of decision, as far as there is room, and others spread through the game."""
    kinds = {(now.phase, now.decision and now.decision.forms): now for now in history}
    spread = history[:: max(1, len(history) // count)]
    return list({id(now): now for now in [*list(kinds.values())[: 2 * count], *spread]}.values())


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
