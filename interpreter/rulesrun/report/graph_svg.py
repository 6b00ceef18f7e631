"""A phase diagram as SVG, with no need for Graphviz.

Phases stand in one column, in the order of the file. An arrow to the next box goes straight down; the rest
run in lanes, forward on the right and back on the left. Each has its own row, so no label is crossed.
"""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from rulesrun.report.graph import Arrow, Box, Diagram
from rulesrun.report.rulebook.page import template

_LETTER, _LINE, _LANE, _MARGIN = 7.4, 15, 14, 16  # pixels, for 12-pixel type of fixed width


@dataclass
class _Route:
    arrow: Arrow
    side: int  # -1 for the left, 1 for the right, 0 for straight down
    first: int  # the boxes that it spans
    last: int
    lane: int = 0
    leaves: float = 0
    arrives: float = 0


def as_svg(drawn: Diagram) -> str:
    routes = _routes(drawn)
    half = max(_width([box.title + "   ", *box.notes]) for box in drawn.boxes) / 2 + 14
    # How far the first lane on each side is from the middle.
    reach = {
        side: half + 30 + _width(line for route in routes if route.side == side for line in route.arrow.label)
        for side in (-1, 1)
    }
    down = {route.arrow.source: route for route in routes if route.side == 0}
    reach[1] = max(reach[1], 20 + _width(line for route in down.values() for line in route.arrow.label))
    extent = {
        side: reach[side] + _LANE * max((route.lane for route in routes if route.side == side), default=0)
        for side in (-1, 1)
    }
    middle = _MARGIN + extent[-1]
    at_box: dict[Box, list[_Route]] = defaultdict(list)
    for route in routes:
        for box in dict.fromkeys((route.arrow.source, route.arrow.target)):
            at_box[box].append(route)
    y, boxes = float(_MARGIN), []
    for box in drawn.boxes:
        rows = max(_place(box, [each for each in at_box[box] if each.side == side], y) for side in (-1, 1))
        height = max(rows, _LINE * len(box.notes) + 34)
        top = y + (height - _LINE * len(box.notes)) / 2 + 5
        boxes.append({"box": box, "x": middle - half, "y": y, "height": height, "text": top})
        y += height
        gap = 30 + _LINE * len(down[box].arrow.label if box in down else ())
        if box in down:
            down[box].leaves, down[box].arrives = y, y + gap
        y += gap
    return template("graph.svg").render(
        title=drawn.title,
        width=middle + extent[1] + _MARGIN,
        height=y - 30 + _MARGIN,
        middle=middle,
        box_width=2 * half,
        line=_LINE,
        boxes=boxes,
        arrows=[_drawn(route, middle, half, reach) for route in routes],
    )


def _routes(drawn: Diagram) -> list[_Route]:
    place = {box: number for number, box in enumerate(drawn.boxes)}
    routes = []
    for arrow in drawn.arrows:
        start, end = place[arrow.source], place[arrow.target]
        side = 0 if end == start + 1 else 1 if end > start else -1
        routes.append(_Route(arrow, side, min(start, end), max(start, end)))
    # Arrows to one box from one side share a lane. Short runs take the inner lanes.
    bundles: dict[tuple[int, Box], list[_Route]] = defaultdict(list)
    for route in routes:
        if route.side:
            bundles[route.side, route.arrow.target].append(route)
    spans = {
        key: range(min(r.first for r in run), max(r.last for r in run) + 1) for key, run in bundles.items()
    }
    taken: dict[tuple[int, int], set[int]] = defaultdict(set)
    for key in sorted(bundles, key=lambda key: len(spans[key])):
        lane = next(n for n in range(len(bundles)) if taken[key[0], n].isdisjoint(spans[key]))
        taken[key[0], lane].update(spans[key])
        for route in bundles[key]:
            route.lane = lane
    return routes


def _place(box: Box, routes: list[_Route], top: float) -> float:
    """Gives each arrow on one side of a box its row, and returns the height that they take."""
    y = top
    arriving = [route for route in routes if route.arrow.target == box]
    y += 17 if arriving else 0
    for route in arriving:
        route.arrives = y
    for route in routes:
        if route.arrow.source == box:
            y += 14 + _LINE * len(route.arrow.label)
            route.leaves = y
    return y + 12 - top


def _drawn(route: _Route, middle: float, half: float, reach: dict[int, float]) -> dict[str, object]:
    side, lines = route.side, len(route.arrow.label)
    if side:
        edge, lane = middle + side * half, middle + side * (reach[side] + _LANE * route.lane)
        path = f"M{edge:g} {route.leaves:g}H{lane:g}V{route.arrives:g}H{edge:g}"
        x, y = edge + side * 8, route.leaves - 5 - _LINE * (lines - 1)
    else:
        path, x, y = f"M{middle:g} {route.leaves:g}V{route.arrives:g}", middle + 8, route.leaves + 22
    return {"arrow": route.arrow, "path": path, "x": x, "y": y, "anchor": "end" if side < 0 else "start"}


def _width(lines: Iterable[str]) -> int:
    letters = (sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line) for line in lines)
    return round(_LETTER * max(letters, default=0))
