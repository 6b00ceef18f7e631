"""How large a face's text can be, by an estimate: a printed sheet runs no script to measure it."""

import math

from rulesrun.report.faces.printing import Print
from rulesrun.report.rulebook.page import unmarked
from rulesrun.text import width

_POINTS = [half / 2 for half in range(20, 7, -1)]  # the sizes of type, from the largest
_COMFORTABLE = 7.5  # points. The picture gives up its room before the text is made smaller than this
_MILLIMETRES = 0.3528  # to the point
_LETTER = 0.6  # of the type's size: the width of a letter in a wide font, and its share of a ragged margin
_LINE = 1.2


def unit_of(size: tuple[float, float]) -> float:
    """The millimetres in faces.css's `--u`: a hundredth of a card's width, or less if the card is squat."""
    return min(size[0], size[1] / 1.39) / 100


def type_size(printed: Print, size: tuple[float, float], has_image: bool) -> float | None:
    """The size of the text in units. None if it does not fit even in the smallest type that can be read."""
    unit = unit_of(size)
    across, down = size[0] / unit - 15, size[1] / unit - 14
    stats = sum(3.6 * width(stat.name + stat.word) + 8 for stat in printed.stats)
    down -= 9 * math.ceil(stats / across)
    down -= 45 if printed.index else 4 + 9 * math.ceil(width(printed.title) * 4.5 / across)
    lines = [line for text in printed.text for line in unmarked(text).split("\n")]
    for picture, least in ((55 if has_image else 25, _COMFORTABLE), (25, _COMFORTABLE - 1), (0, 0)):
        for points in (each for each in _POINTS if each >= least):
            letter = points * _MILLIMETRES / unit
            rows = sum(math.ceil(width(line) * letter * _LETTER / across) for line in lines)
            if (rows * _LINE + 0.35 * len(printed.text)) * letter <= down - picture:
                return round(min(letter, 6.5), 2)
    return None


def smallest_type(size: tuple[float, float]) -> float:
    return round(_POINTS[-1] * _MILLIMETRES / unit_of(size), 2)
