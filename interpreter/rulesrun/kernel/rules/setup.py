"""Setting the table, and starting each call into the kernel from a clean slate."""

from rulesrun.kernel.abi.codes import STAGE_ENTER
from rulesrun.kernel.abi.intrinsics import outline
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.abi.sizes import VARIABLE_STARTS, VARIABLES, WATCHERS, ZONES
from rulesrun.kernel.knowledge.clues import allow_face, blur
from rulesrun.kernel.rules.secrets import set_variable
from rulesrun.kernel.rules.tallies import recount
from rulesrun.kernel.rules.zones import reset_values
from rulesrun.kernel.runtime.faults import refill_steps, work
from rulesrun.kernel.runtime.lists import scratch


def recover() -> None:
    """Clears what a trap may have left half done."""
    work.fault = 0
    work.level = 0
    work.nesting = 0
    work.dealing = 0
    scratch.top = 0
    scratch.waiting = 0
    refill_steps()


@outline
def set_table() -> None:
    """Completes a position that is all zeroes but for its cards' faces and its zones' cards."""
    pos.stage = STAGE_ENTER
    for index in range(VARIABLES):
        set_variable(VARIABLE_STARTS[index], index)
    for zone in range(ZONES + 1):
        pile = pos.zones[zone]
        for place in range(pile.size):
            card = pile.cards[place]
            held = pos.cards[card]
            held.zone = zone
            held.known = WATCHERS[zone]
            reset_values(held)
            allow_face(pos.clues[card], held.face)
        blur(zone)
        recount(zone)
