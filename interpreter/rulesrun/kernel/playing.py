"""The entry of a playtest with no thinking bots. It compiles faster than `contest`, which has them."""

from rulesrun.kernel.intrinsics import entry
from rulesrun.kernel.series import play_series


@entry
def play_games() -> None:
    play_series()
