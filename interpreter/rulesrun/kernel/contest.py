"""The entry of a playtest in which some seat has a bot that thinks."""

from rulesrun.kernel.bots import decide
from rulesrun.kernel.intrinsics import entry
from rulesrun.kernel.opening import recover
from rulesrun.kernel.playouts import mind
from rulesrun.kernel.position import pos
from rulesrun.kernel.series import ANSWERED, OUTSIDE, SLICE_EFFORT, WAITING, play_series, series


@entry
def play_games() -> None:
    slice_end = series.effort + SLICE_EFFORT
    if mind.busy:
        recover()
        count_thought()
    while series.effort < slice_end:
        if series.stage != WAITING:
            play_series()
        if series.stage != WAITING:
            return
        seat = mind.seat if mind.busy else pos.chooser
        if series.kinds[seat] == OUTSIDE:
            return
        series.answer = decide(series.kinds[seat], series.simulations[seat], series.streams[seat])
        count_thought()
        if series.answer >= 0:
            series.stage = ANSWERED


def count_thought() -> None:
    series.effort += mind.effort
    mind.effort = 0
