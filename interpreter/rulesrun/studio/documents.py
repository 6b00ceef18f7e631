"""The pages that are made from the rules alone: the rulebook, the cards and the phase diagram."""

from collections import Counter
from typing import Any

from rulesrun.language import check
from rulesrun.report.cards import PAPERS, cutouts, sheets
from rulesrun.report.faces.painter import Painter
from rulesrun.report.graph import diagram
from rulesrun.report.graph_svg import as_svg
from rulesrun.report.rulebook.book import rulebook as parts_of
from rulesrun.report.rulebook.formats import as_html
from rulesrun.report.rulebook.page import template
from rulesrun.studio.folder import Folder
from rulesrun.studio.loading import document_of
from rulesrun.studio.message import Message
from rulesrun.studio.places import place_of
from rulesrun.table.web.declined import Declined

_PIXELS = 500  # along a picture's longer edge, on a screen


def rulebook(folder: Folder, message: Message) -> dict[str, Any]:
    return {"html": as_html(parts_of(document_of(folder, message), message.optional("players", int), {}))}


def phases(folder: Folder, message: Message) -> dict[str, Any]:
    """`places` are by the ids of the diagram's boxes."""
    ruleset = check(document_of(folder, message), message.optional("players", int))
    drawn = diagram(ruleset)
    boxes = zip(drawn.boxes[1:-1], ruleset.rules.phases, strict=True)
    return {"svg": as_svg(drawn), "places": {box.id: place_of(phase.span) for box, phase in boxes}}


def cards(folder: Folder, message: Message) -> dict[str, Any]:
    """Each different card once, with how many there are."""
    painter = _painter(folder, message)
    copies = Counter({each.front: count for each, count in cutouts(painter.rules).items()})
    overfull = set(painter.overfull())
    faces = [
        {"front": painter.front(face), "name": face.name, "copies": count, "is_cut": face.name in overfull}
        | place_of(face.span)
        for face, count in copies.items()
    ]
    back = painter.back()
    page = template("proofs.html").render(faces=faces, back=back, painter=painter, pixels=_PIXELS)
    return {"html": page, "cards": painter.rules.card_count, "kinds": len(faces)}


def printed_cards(folder: Folder, message: Message) -> dict[str, Any]:
    paper, backs, painter = message.text("paper"), message.flag("backs"), _painter(folder, message)
    if paper not in PAPERS:
        raise Declined(400, f"The paper must be one of {', '.join(PAPERS)}.")
    return {"html": sheets(painter, cutouts(painter.rules, backs=backs), paper, backs=backs)}


def _painter(folder: Folder, message: Message) -> Painter:
    return Painter(check(document_of(folder, message), message.optional("players", int)))
