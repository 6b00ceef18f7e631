"""The entry that works out one of a ruleset's own expressions for a table, and changes nothing."""

from rulesrun.kernel.abi.codes import FAULT_NONE_USED
from rulesrun.kernel.abi.hooks import answer_to
from rulesrun.kernel.abi.intrinsics import entry
from rulesrun.kernel.abi.position import pos
from rulesrun.kernel.entries.query import inquiry
from rulesrun.kernel.rules.setup import recover
from rulesrun.kernel.runtime.faults import fail
from rulesrun.kernel.runtime.lists import scratch


@entry
def ask_question() -> None:
    recover()
    scratch.top = inquiry.top
    inquiry.answer = answer_to(inquiry.subject, inquiry.picks, inquiry.seat)


def open_variable(cell: int) -> int:
    """A variable's value. It faults if no seat knows it, which is how the asker marks a secret."""
    if pos.knowers[cell] == 0:
        fail(FAULT_NONE_USED, 0)
    return pos.variables[cell]
