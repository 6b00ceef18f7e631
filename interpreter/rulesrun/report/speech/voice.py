"""`Voice`: everything that a table says to one reader."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rulesrun.diagnostics import Span
from rulesrun.engine import events
from rulesrun.engine.decision import Asking
from rulesrun.engine.inquiry import Inquiry, prepare
from rulesrun.engine.moves.find import readings_of
from rulesrun.engine.moves.parse import Reading
from rulesrun.engine.moves.refusal import Refused, UnclearMove
from rulesrun.engine.moves.write import Form
from rulesrun.engine.narration import Line
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import Sight, audience_of
from rulesrun.language.model.types import NONE, Kind
from rulesrun.report.speech import figures, log, prompts
from rulesrun.report.speech.attempts import Click
from rulesrun.report.speech.cases import Case
from rulesrun.report.speech.deeds import command
from rulesrun.report.speech.refusals import Refusing, not_asked
from rulesrun.report.speech.sentences import Sentence, Speaker, as_heard, capital, stopped, text_of

_MOST_KEPT = 20_000  # sentences of one reader's log


class Reply(NamedTuple):
    sentence: Sentence
    rule: Span | None = None  # the code that stops the move


class Voice:
    """`seat` is the reader, or None for a spectator. `names` are the players' own, by seat.

    Nothing that it says owes anything to what the reader does not know.
    """

    def __init__(self, compiled: Compiled, seat: int | None, names: Sequence[str] = ()) -> None:
        self.compiled = compiled
        self.seat = seat
        self._names = tuple(names)
        self._speaker = Speaker(compiled, seat, names)
        self._latest: Inquiry | None = None

    def warm(self) -> None:
        """Does now the compiling that the first prompt or figure would wait for."""
        prepare(self.compiled)

    def name(self, seat: int) -> Sentence:
        return self._speaker.parts(self._speaker.name(seat))

    def line(self, event: events.Event) -> Sentence:
        return self._line(event, None)

    def log(
        self, lines: Sequence[Line], history: Sequence[Snapshot] = (), audience: int | None = None
    ) -> list[Sentence]:
        """A sentence for each line, which is empty if the line adds nothing.

        With the `history` that the lines came from, a move reads as its label did when it was made.
        """
        heard = [line.event for line in lines]
        # A page is sent its whole log at every move, so each event is worded only once.
        said = _said_to(self.compiled, self.seat, self._names, bool(history))
        new = {id(event): event for event in heard if id(event) not in said}
        cases = log.cases_before(history, self._audience(audience), set(new))
        said |= {key: (event, self._line(event, cases.get(key))) for key, event in new.items()}
        sentences = [said[id(event)][1] for event in heard]
        if len(said) > _MOST_KEPT:
            _said_to.cache_clear()
        kept: list[Sentence] = []
        last: events.Event | None = None
        before: Sentence = ()
        for event, sentence in zip(heard, sentences, strict=True):
            is_idle = log.adds_nothing(self.compiled, event, last) or _is_echo(event, sentence, before)
            kept.append(() if is_idle else sentence)
            if not (is_idle and isinstance(event, events.Told | events.Shown)):
                last, before = event, sentence
        return kept

    def prompt(self, asked: Snapshot) -> prompts.Prompt:
        return prompts.Prompt(*map(self._speaker.parts, prompts.prompt(self._speaker, self._inquiry(asked))))

    def question(self, asked: Snapshot, form: Form, index: int) -> Sentence:
        """For one pick of a kind of move."""
        if form.action is None:
            return self.prompt(asked).ask
        return self._speaker.parts(prompts.question(self._speaker, self._inquiry(asked), form, index))

    def title(self, asked: Snapshot, form: Form) -> Sentence:
        """The button of a kind of move, before its picks are made."""
        return self._speaker.parts(capital(prompts.title(self._speaker, self._inquiry(asked), form)))

    def label(self, asked: Snapshot, index: int) -> Sentence:
        """The button of `asked.moves[index]`."""
        speaker, move, sight = self._speaker, asked.menu[index], self._inquiry(asked).sight
        if authored := self.authored_label(asked, index):
            return authored
        picks = [
            _as_picked(sight, as_heard(sight, value, held, is_picked=True), value)
            for value, (_, held) in zip(move.picks, move.form.picks, strict=True)
        ]
        text = command(speaker, move.form, picks, self.seat)
        if move.form.action is None and not move.form.is_pass:
            text = text.removeprefix("choose ").removeprefix("“").removesuffix("”")
        return speaker.parts(capital(text))

    def authored_label(self, asked: Snapshot, index: int) -> Sentence:
        """The action's own `label`, filled in. Empty if it has none that the reader can work out."""
        move = asked.menu[index]
        if not (move.form.action and move.form.action.label):
            return ()
        filled = Case.of_move(self._inquiry(asked), asked.pos.chooser, move).worded(move.form.action.label)
        return self._speaker.parts(capital(self._speaker.authored(filled or (), self.seat)))

    def figures(self, now: Snapshot, audience: int | None = None) -> list[figures.Figure]:
        return figures.figures(self._speaker, self._inquiry(now, audience))

    def card_figures(self, now: Snapshot, audience: int | None = None) -> dict[int, list[tuple[str, str]]]:
        """By token: the name and the value of each figure that the card has."""
        return figures.card_figures(self._speaker, self._inquiry(now, audience))

    def why_not(self, now: Snapshot, clicks: Sequence[Click], action: str | None = None) -> Reply:
        """The answer to any clicks at all. With none, it says why the action is not allowed."""
        if self.seat is None or self.seat not in now.deciders:
            return Reply(self._speaker.parts(not_asked(self._speaker, now)))
        reason = Refusing(self._speaker, self._inquiry(now.asking(self.seat))).reason(clicks, action)
        return Reply(self._speaker.parts(reason.text), reason.rule)

    def why_not_typed(self, asked: Snapshot, text: str) -> Reply | None:
        """For a move that the rules refuse. None if the text cannot be read as one."""
        sight, text = self._inquiry(asked).sight, " ".join(text.split())
        try:
            readings = readings_of(asked, sight, asked.pos.chooser, text)
        except UnclearMove:
            is_name = any(action.name == text for action in self.compiled.rules.actions)
            return self.why_not(asked, (), text) if is_name else None
        except Refused:
            return self.why_not(asked, (), text.partition(" ")[0])
        clicks = next(filter(None, (_clicks(sight, each, asked.pos.chooser) for each in readings)), None)
        if clicks is None and any(reading.picks for reading in readings):
            ask, about = prompts.prompt(self._speaker, self._inquiry(asked))
            said = f"You see no such {'card' if _lacks_a_card(readings[0]) else 'thing'} to pick."
            return Reply(self._speaker.parts(f"{said} {ask if asked.asks(Asking.CHOICE) else about}".strip()))
        return self.why_not(asked, clicks or (), readings[0].form.name)

    def _line(self, event: events.Event, before: Case | None) -> Sentence:
        text = log.line(self._speaker, event, before)
        return self._speaker.parts(text if isinstance(event, events.Paused) else stopped(text))

    def _audience(self, audience: int | None) -> int:
        return audience_of(self.compiled, self.seat) if audience is None else audience

    def _inquiry(self, now: Snapshot, audience: int | None = None) -> Inquiry:
        latest, audience = self._latest, self._audience(audience)
        if latest is None or latest.now is not now or latest.sight.audience != audience:
            latest = self._latest = Inquiry(now, audience)
        return latest


@lru_cache(maxsize=32)
def _said_to(*reader: object) -> dict[int, tuple[events.Event, Sentence]]:
    """Sentences by the `id` of their event, which is kept with them so that no other takes that `id`."""
    return {}


def _is_echo(event: events.Event, sentence: Sentence, before: Sentence) -> bool:
    """A pause's title often repeats what has just been said."""
    return isinstance(event, events.Paused) and text_of(before).startswith(text_of(sentence))


def _as_picked(sight: Sight, heard: events.Value, value: int) -> events.Value:
    """A card that the chooser cannot see goes by its place."""
    if isinstance(heard, events.Named) and heard.is_unseen and sight.is_ordered(sight.zone_of(value)):
        return events.Named("card", heard.word, f":{sight.first_alike(value)}", heard.zone)
    return heard


def _lacks_a_card(reading: Reading) -> bool:
    picks = zip(reading.picks, reading.form.picks, strict=True)
    return any(held.kind is Kind.CARD and not (wanted and all(wanted.items)) for wanted, (_, held) in picks)


def _clicks(sight: Sight, reading: Reading, seat: int) -> list[Click] | None:
    """A typed move as clicks. Of cards with one name the seat's own is meant, and first its hand's."""
    compiled, clicks = sight.compiled, list[Click]()
    places = compiled.layout.places

    def nearest(token: int) -> tuple[bool, bool, int]:
        place = places[sight.zone_of(token)]
        return place.owner != seat, place.zone.ordered, -sight.first_alike(token)

    for wanted, (_, held) in zip(reading.picks, reading.form.picks, strict=True):
        if wanted is None:
            assert reading.form.action and reading.form.action.carrier
            faces = reading.form.action.carrier.faces
            known = [
                token for zone in range(len(places)) for token in sight.tokens(zone) if sight.knows(token)
            ]
            items: Sequence[Sequence[int]] = [[each for each in known if sight.pos.cards[each].face in faces]]
        else:
            items = wanted.items
        for meanings in items:
            if not meanings:
                return None
            if held.kind is Kind.CARD and meanings[0] != NONE:
                token = min(meanings, key=nearest)
                key = f"{sight.name(token)}@{places[sight.zone_of(token)].name}:{sight.first_alike(token)}"
                clicks.append(("card", key))
            else:
                kind = held.kind.value if held.kind in (Kind.CARD, Kind.ZONE, Kind.PLAYER) else "value"
                clicks.append((kind, compiled.word(meanings[0], held)))
    return clicks
