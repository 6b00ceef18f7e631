"""Events, decisions and refusals as JSON fields, so that a page never has to read English."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import Any

from rulesrun.engine import events
from rulesrun.engine.decision import Decision
from rulesrun.engine.events import Event, Named, Value
from rulesrun.engine.moves.refusal import Refusal
from rulesrun.engine.narration import Line, Part, route_of, sentence_of
from rulesrun.engine.snapshot import Snapshot
from rulesrun.report.speech import Reply, Sentence, Voice


def event_fields(event: Event) -> dict[str, Any]:
    """Every event has its `kind`, and all but a move have a sentence in `parts`."""
    if isinstance(event, events.Acted):
        picks = [_parts(_singles(pick)) or _parts([Named("value", "none")]) for pick in event.picks]
        return {"kind": "move", "seat": event.seat, "action": event.action, "picks": picks}
    kind, parts = sentence_of(event)
    fields = {"kind": "next" if isinstance(event, events.TurnPassed) else kind, "parts": _parts(parts)}
    if isinstance(event, events.Moved):
        return fields | {
            "cards": [card.word for card in event.cards],
            "route": _parts(route_of(event)),
            "owner": event.owner,
            "plain": event.landing == "top" and not event.face_up,
        }
    return fields


def decision_fields(decision: Decision) -> dict[str, Any]:
    return {
        "window": decision.window,
        "pick": decision.pick,
        "fewest": decision.fewest,
        "most": decision.most,
    }


def log_fields(
    voice: Voice, lines: Sequence[Line], history: Sequence[Snapshot] = (), audience: int | None = None
) -> list[dict[str, Any]]:
    """Each event with its `sentence`, which is empty if the line adds nothing."""
    said = zip(lines, voice.log(lines, history, audience), strict=True)
    return [event_fields(line.event) | {"sentence": sentence_parts(sentence)} for line, sentence in said]


def prompt_fields(voice: Voice, asked: Snapshot) -> dict[str, Any]:
    """What is asked, and the words for each kind of move that is legal, by its number."""
    prompt = voice.prompt(asked)
    forms = {move.form.number: move.form for move in asked.menu}
    return {
        "ask": sentence_parts(prompt.ask),
        "about": sentence_parts(prompt.about),
        "forms": {
            number: {
                "title": sentence_parts(voice.title(asked, form)),
                "about": form.action.about if form.action else "",
                "questions": [
                    sentence_parts(voice.question(asked, form, at)) for at in range(len(form.picks))
                ],
            }
            for number, form in forms.items()
        },
    }


def move_fields(voice: Voice, asked: Snapshot, index: int) -> dict[str, Any]:
    authored = voice.authored_label(asked, index)
    return {
        "label": sentence_parts(authored or voice.label(asked, index)),
        "form": asked.menu[index].form.number,
        "labelled": bool(authored),
    }


def reply_fields(reply: Reply | None) -> dict[str, Any]:
    """A refusal as a sentence, with the code that it comes from kept apart."""
    if reply is None:
        return {}
    rule = reply.rule and {
        "file": PurePath(reply.rule.path).name,
        "line": reply.rule.line,
        "code": reply.rule.text,
    }
    return {"sentence": sentence_parts(reply.sentence), "rule": rule}


def sentence_parts(sentence: Sentence) -> list[Any]:
    return [part if isinstance(part, str) else part._asdict() for part in sentence]


def because(refusal: Refusal | None) -> dict[str, Any]:
    """The field that goes with the text of a refusal, if there is one."""
    if refusal is None:
        return {}
    parts = [
        word if isinstance(word, str) else {"kind": "quoted", "word": word.text} for word in refusal.words
    ]
    return {"because": parts}


def _parts(parts: Iterable[Part]) -> list[Any]:
    return [
        part if isinstance(part, str) else {"kind": part.kind, "word": part.word} for part in parts if part
    ]


def _singles(value: Value) -> Iterator[Named]:
    if isinstance(value, Named):
        yield value
    else:
        for item in value.items:
            yield from _singles(item)
