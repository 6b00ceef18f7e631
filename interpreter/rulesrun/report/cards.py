"""Sheets of cards to print at true size and cut out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from rulesrun.diagnostics import UsageError
from rulesrun.language.model import nodes as m
from rulesrun.report.faces.painter import PRINT_PIXELS, Painter
from rulesrun.report.rulebook.page import prose, template

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres
TITLE_END = ": cards to print</title>"  # by which a file is known to be sheets
_MARGIN = 7  # millimetres, for the cut marks and for what a printer cannot reach


@dataclass(frozen=True)
class Cutout:
    """One piece of card. With no `reverse` it has the back that all cards share."""

    front: m.Face
    reverse: m.Face | None = None


def cutouts(rules: m.Rules, *, backs: bool = False) -> Counter[Cutout]:
    """How many of each to print, in the order of the card list. Each side of a piece is a card of its own.

    But with `backs`, a two-sided piece is printed back to back, unless it starts where it must be hidden.
    """
    copies = Counter[Cutout]()
    for batch in rules.batches:
        sides = [rules.faces[side] for side in dict.fromkeys(batch.face.sides or [batch.face.index])]
        is_turned_over = backs and len(batch.face.sides) == 2 and batch.zone.seen_by == "everyone"
        for each in [Cutout(sides[0], sides[-1])] if is_turned_over else map(Cutout, sides):
            copies[each] += batch.copies * len(rules.owners_of(batch))
    return Counter({each: copies[each] for each in sorted(+copies, key=lambda each: each.front.index)})


def changes(now: Painter, before: Painter, *, backs: bool = False) -> tuple[Counter[Cutout], Counter[Cutout]]:
    """What to print, and what to take out, to make the cards printed from `before` into those of `now`."""

    def by_looks(painter: Painter) -> tuple[Counter[object], dict[object, Cutout]]:
        counts, examples = Counter[object](), dict[object, Cutout]()
        for each, copies in cutouts(painter.rules, backs=backs).items():
            looks = painter.look.size, painter.front(each.front), backs and _reverse(each, painter)
            counts[looks] += copies
            examples[looks] = each
        return counts, examples

    (wanted, new), (owned, old) = by_looks(now), by_looks(before)
    return (
        Counter({new[looks]: copies for looks, copies in (wanted - owned).items()}),
        Counter({old[looks]: copies for looks, copies in (owned - wanted).items()}),
    )


def sheets(
    painter: Painter, copies: Mapping[Cutout, int], paper: str, *, backs: bool = False, bleed: float = 0
) -> str:
    """One HTML file. With `backs`, each sheet is followed by its reverse, for turning on the long edge."""
    size = painter.look.size
    across, down = (
        int((room - 2 * _MARGIN) // (edge + 2 * bleed))
        for room, edge in zip(PAPERS[paper], size, strict=True)
    )
    if not across or not down:
        with_bleed = f" with {bleed:g} mm of bleed" * bool(bleed)
        raise UsageError(f"a card of {size[0]:g} x {size[1]:g} mm{with_bleed} does not fit on {paper} paper")
    drawn = {each: (painter.front(each.front), _reverse(each, painter) if backs else None) for each in copies}
    cards = [drawn[each] for each, count in copies.items() for _ in range(count)]
    return template("cards.html").render(
        title=prose(painter.rules.name),
        players=painter.rules.seats,
        pages=[cards[start : start + across * down] for start in range(0, len(cards), across * down)],
        paper=PAPERS[paper],
        card=size,
        across=across,
        down=down,
        backs=backs,
        bleed=bleed,
        policy=painter.POLICY,
        style=painter.style(
            PRINT_PIXELS, only_in="".join(front + (back or "") for front, back in drawn.values())
        ),
    )


def _reverse(cutout: Cutout, painter: Painter) -> Markup:
    return painter.front(cutout.reverse) if cutout.reverse else painter.back()
