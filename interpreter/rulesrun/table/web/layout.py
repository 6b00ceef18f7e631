"""How each zone is laid on the table, worked out from its declaration and from how it is used."""

import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.moves.write import tokens_in
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.engine.snapshot import Snapshot
from rulesrun.engine.visibility import ALL_SEEING
from rulesrun.language.model import nodes
from rulesrun.table.shared.faces import faces_of
from rulesrun.table.shared.hidden_offers import is_offer
from rulesrun.table.web.habits import Habits

_GAMES, _DECISIONS = 3, 70
_LONGEST_ROW = 9
_LONGEST_DISPLAY = 25
_MOVES_READ = 100  # of each decision


@dataclass
class _Use:
    most: int = 0  # cards in one of its piles
    picked: int = 0  # decisions that offered one of its cards
    dug: bool = False  # one of them was not on top
    has_dice: bool = False
    counts_up: bool = True  # a pile's top card always gave its size, as when building up from an ace
    loses_cards: bool = False
    faces: set[str] = field(default_factory=set)  # the names of those that lay in it


def layout_of(compiled: Compiled) -> dict[str, Any]:
    """All that a page needs to know of the rules. It owes nothing to the game being played."""
    rules, (uses, sources) = compiled.rules, _survey(compiled)
    hands = [
        zone
        for zone in rules.zones
        if (zone.per_player or rules.seats == 1)
        and zone.piles is None
        and zone.seen_by in ("owner", "others")
    ]
    hand = max(hands, key=lambda zone: (zone.name == "hand", uses[zone].picked), default=None)
    habits, faces = Habits.of(rules), faces_of(compiled)
    titled = {name for name, face in faces.items() if not face["index"] and not face["die"]}
    dice = {name for name, face in faces.items() if face["die"]}

    def is_mostly(zone: nodes.Zone, kind: set[str]) -> bool:
        held = uses[zone].faces or set(faces)
        return 2 * len(held & kind) > len(held)

    styles = {zone: _style(zone, uses[zone], is_mostly(zone, titled)) for zone in rules.zones}
    return {
        "name": rules.name,
        "about": rules.about,
        "seats": rules.seats,
        "teams": rules.teams,
        "scored": rules.payoff is not None,
        "faces": faces,
        "zones": [
            {
                "name": zone.name,
                "about": zone.about,
                "style": "hand" if zone is hand else styles[zone],
                "perPlayer": zone.per_player,
                "piles": zone.piles,
                "labels": [zone.pile_label(pile) for pile in range(1, (zone.piles or 0) + 1)],
                "grid": zone.grid,
                "named": zone.named_by is not None,
                "ordered": zone.ordered,
                "seenBy": zone.seen_by,
                "topSeenBy": zone.top_seen_by,
                "room": uses[zone].most,
                "consulted": zone in habits.consulted,
                "picked": bool(uses[zone].picked),
                "countsUp": uses[zone].counts_up,
                "titled": is_mostly(zone, titled),
                "dice": is_mostly(zone, dice),
                "groupBy": _grouping(zone),
                "receives": habits.receivers(zone),
            }
            for zone in rules.zones
        ],
        # An action with no picks that always takes from one pile, as `draw` does, is a click on that pile.
        "taps": [
            {"action": action.name, "phases": action.phases, "zone": zone.name}
            for action, zones in sources.items()
            for zone in zones
            if zone and len(zones) == 1 and zone is not hand and zone.piles is None
            if styles[zone] in ("pile", "heap")
        ],
    }


def _style(zone: nodes.Zone, use: _Use, is_titled: bool) -> str:
    """`pile` shows the top card, `heap` the last few, `row` and `column` all, `market` one of each kind."""
    if zone.grid:
        return "pile"
    if zone.piles is not None and is_titled and not zone.ordered and zone.seen_by != "nobody":
        return "row"  # a column would cover what is printed on them
    if zone.piles is not None and (zone.seen_by != "nobody" or use.picked):
        return "pile" if use.counts_up and use.most else "column"
    if use.has_dice and use.most <= _LONGEST_DISPLAY:
        return "row"
    if zone.seen_by == "nobody" and not use.dug:
        return "pile"
    is_tableau = is_titled and zone.per_player and not use.loses_cards
    if not zone.ordered and zone.seen_by == "everyone" and (use.picked or is_tableau):
        return "market"
    is_display = not zone.ordered and not zone.per_player
    if use.most <= _LONGEST_ROW or use.dug or (is_display and use.most <= _LONGEST_DISPLAY):
        return "row"
    return "pile" if zone.per_player else "heap"


def _grouping(zone: nodes.Zone) -> dict[str, Any] | None:
    by = zone.group_by
    return None if by is None else {"attribute": by.name, "values": [by.word(value) for value in by.values]}


def _survey(compiled: Compiled) -> tuple[dict[nodes.Zone, _Use], dict[nodes.Action, set[nodes.Zone | None]]]:
    """Watches the start of a few random games, always the same ones."""
    uses: dict[nodes.Zone, _Use] = defaultdict(_Use)
    sources: dict[nodes.Action, set[nodes.Zone | None]] = defaultdict(set)
    luck = random.Random(0)
    for game in range(_GAMES):
        with suppress(RulesetError):
            now = Snapshot.start(compiled, 0, game + 1)
            for _ in range(_DECISIONS):
                _note(now, uses)
                if now.is_over:
                    break
                index = luck.randrange(len(now.menu))
                form, before, now = now.menu[index].form, now, now.after(index)
                source = _tapped(before, now)
                if form.action and not form.picks and (source or not is_offer(now)):
                    sources[form.action].add(source)
    return uses, sources


def _tapped(before: Snapshot, now: Snapshot) -> nodes.Zone | None:
    """The zone, shared or the mover's own, that the last move first took a card from.

    If the move turned that whole zone over to make an empty stock again, it is the stock.
    """
    step, places = now.steps[-1], now.compiled.layout.places
    first = next(iter(step.transfers(now.compiled)), None)
    if first is None or first.source == len(places):
        return None
    is_restocked = (
        first.target < len(places)
        and places[first.target].zone.seen_by == "nobody"
        and places[first.source].zone.seen_by != "nobody"
        and not before.sight(ALL_SEEING).tokens(first.target)
        and not now.sight(ALL_SEEING).tokens(first.source)
    )
    place = places[first.target if is_restocked else first.source]
    return place.zone if place.owner in (None, step.player) else None


def _note(now: Snapshot, uses: dict[nodes.Zone, _Use]) -> None:
    sight, places = now.sight(ALL_SEEING), now.compiled.layout.places
    for each in now.steps[-1].transfers(now.compiled):
        if (
            max(each.source, each.target) < len(places)
            and places[each.source].zone is not places[each.target].zone
        ):
            uses[places[each.source].zone].loses_cards = True
    for number, place in enumerate(places):
        if pile := sight.tokens(number):
            use, by = uses[place.zone], place.zone.group_by
            faces = [now.compiled.rules.faces[now.compiled.face_numbers[sight.name(token)]] for token in pile]
            use.has_dice |= len(faces[-1].sides) > 2
            use.most = max(use.most, len(pile))
            use.faces.update(face.name for face in faces)
            runs = defaultdict(list)
            for face in faces:
                runs[face.attributes[by.name] if by else None].append(face)
            use.counts_up &= all(len(run) in run[-1].attributes.values() for run in runs.values())
    offered = {
        token
        for move in now.menu[:_MOVES_READ]
        for value, (_, held) in zip(move.picks, move.form.picks, strict=True)
        for token in tokens_in(value, held)
    }
    for token in offered:
        if (number := sight.zone_of(token)) < len(places):
            use = uses[places[number].zone]
            use.picked += 1
            use.dug |= sight.tokens(number)[-1] != token
