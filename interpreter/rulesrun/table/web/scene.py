"""A position as JSON for one viewer's page. All of it comes from that viewer's view."""

from collections.abc import Mapping, Sequence
from typing import Any

from rulesrun.engine.moves.write import Picked
from rulesrun.engine.pieces import UNSEEN, Move
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.view import View, view_of
from rulesrun.engine.visibility import Sight, audience_of
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.report.speech import Voice
from rulesrun.table.shared.hidden_offers import Shown, story
from rulesrun.table.shared.wording import variables_of, word_for
from rulesrun.table.web.fields import decision_fields, log_fields, move_fields, prompt_fields
from rulesrun.table.web.habits import Habits
from rulesrun.table.web.motion import flights, swept
from rulesrun.table.web.routes import Route, routes_of
from rulesrun.text import seat_name

_LOG_LINES = 250


def scene_of(shown: Shown, seat: int | None, audience: int | None = None) -> dict[str, Any]:
    now, compiled = shown.now, shown.now.compiled
    audience = audience_of(compiled, seat) if audience is None else audience
    view, voice = view_of(now, seat, audience), Voice(compiled, seat, shown.names)
    keys = _Keys(now.sight(audience), now.sight(compiled.layout.everyone))
    log = story(shown.history, audience)
    asked = now.asking(seat) if view.moves and seat is not None else None
    decision = asked.decision if asked else None
    menu = asked.menu if asked else []
    return {
        "phase": view.phase,
        "active": view.active,
        "deciders": view.waiting or ([] if view.player is None else [view.player]),
        "out": view.out,
        "benched": _benched(now, view),
        "zones": keys.zones(voice.card_figures(now, audience)),
        "variables": variables_of(compiled, view),
        "figures": [figure._asdict() for figure in voice.figures(now, audience)],
        "log": [[line.kind, line.text] for line in log[-_LOG_LINES:]],
        "events": log_fields(voice, log[-_LOG_LINES:], shown.history, audience),
        "logged": len(log),
        "flights": flights(shown.history),
        "swept": swept(shown.history),
        "asking": decision.kind.value if decision else "",
        "decision": decision_fields(decision) | prompt_fields(voice, asked) if asked and decision else None,
        "prompt": view.prompt,
        "moves": _moves(asked, seat, keys, voice) if asked and seat is not None else [],
        "actions": {each.form.name: each.form.action.about for each in menu if each.form.action},
        "over": view.is_over,
        "winners": view.winners,
        "payoffs": view.payoffs,
    }


def _benched(now: Snapshot, view: View) -> list[int]:
    """The seats that take no more part in this deal."""
    rules = now.compiled.rules
    return [
        seat
        for seat in range(rules.seats)
        if any(view.variables[f"{seat_name(seat)}.{each.name}"] for each in Habits.of(rules).benching)
    ]


def _moves(asked: Snapshot, seat: int, keys: "_Keys", voice: Voice) -> list[dict[str, Any]]:
    moves = zip(asked.moves, asked.menu, routes_of(asked, seat), strict=True)
    return [
        keys.clicks(move, picked) | keys.route(route) | move_fields(voice, asked, index)
        for index, (move, picked, route) in enumerate(moves)
    ]


class _Keys:
    """A card's key is its long spelling in a move. Cards that are one and the same pick share a key."""

    def __init__(self, sight: Sight, public: Sight) -> None:
        self._sight, self._public = sight, public
        self._compiled = sight.compiled

    def key(self, token: int) -> str:
        zone = self._compiled.layout.places[self._sight.zone_of(token)].name
        return f"{self._sight.name(token)}@{zone}:{self._sight.first_alike(token)}"

    def zones(self, figures: Mapping[int, Sequence[tuple[str, str]]]) -> dict[str, list[dict[str, Any]]]:
        return {
            place.name: [self._drawn(token, figures.get(token)) for token in self._sight.tokens(zone)]
            for zone, place in enumerate(self._compiled.layout.places)
        }

    def _drawn(self, token: int, figures: Sequence[tuple[str, str]] | None) -> dict[str, Any]:
        card, layout = self._sight.card(token), self._compiled.layout
        marks = [
            [variable.name, self._word(card.variables[variable.name], variable.type)]
            for variable in layout.card_cells
            if variable.shown != "nobody" and variable.name not in dict(figures or ())
            if card.variables[variable.name] != self._compiled.plain(variable.start, variable.type)
        ]
        # A card that faces away from its holder shows the others what the holder has been told of it.
        faces_away = (
            card.name != UNSEEN and layout.places[self._sight.zone_of(token)].zone.seen_by == "others"
        )
        extras = {
            "up": card.face_up,
            "marks": marks,
            "figures": figures,
            "couldBe": self._narrowed(card.could_be),
            "told": faces_away and self._narrowed(self._public.card(token).could_be),
        }
        return {"name": str(card), "key": self.key(token)} | {k: v for k, v in extras.items() if v}

    def _narrowed(self, faces: Sequence[str]) -> Sequence[str]:
        return faces if len(faces) < len(self._compiled.rules.faces) else ()

    def route(self, route: Route) -> dict[str, Any]:
        places = self._compiled.layout.places
        fields = {
            "from": route.source is not None and places[route.source].name,
            "to": [places[target].name for target in route.targets],
            "gamble": route.is_gamble,
        }
        return {name: value for name, value in fields.items() if value}

    def clicks(self, move: Move, picked: Picked) -> dict[str, Any]:
        """Each pick is the things to click for it, in any order: one, unless it is a set."""
        return {
            "text": move.text,
            "action": move.action,
            "picks": [
                {"name": name, "clicks": self._clicks(value, held)}
                for (name, held), value in zip(picked.form.picks, picked.picks, strict=True)
            ],
        }

    def _clicks(self, value: Any, held: Type) -> Sequence[str]:
        if held.depth == 1 and value and held.kind in (Kind.CARD, Kind.ZONE, Kind.PLAYER):
            return [click for item in value for click in self._clicks(item, held.item)]
        is_single = not held.depth and value != NONE
        if is_single and held.kind is Kind.CARD:
            return [f"card {self.key(value)}"]
        kind = held.kind.value if is_single and held.kind in (Kind.ZONE, Kind.PLAYER) else "value"
        return [f"{kind} {self._word(self._sight.pick(value, held), held)}"]

    def _word(self, value: Any, held: Type) -> str:
        if held.depth:
            return ("+" if held.depth == 1 else ",").join(self._word(x, held.item) for x in value) or "none"
        return word_for(self._compiled, value, held)
