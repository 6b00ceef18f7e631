"""The functions that each ruleset supplies. The compiler writes them; these are their contracts."""

from rulesrun.kernel.abi.position import Frame


def run_block(frame: Frame) -> None:
    """Runs the top frame to its end, or until it calls, sets off triggers, pauses or jumps."""
    raise NotImplementedError


def hear_entering(card: int, zone: int) -> None:
    """Pushes a frame for each trigger that the card sets off by entering the zone, the first to run first."""
    raise NotImplementedError


def hear_leaving(card: int, zone: int) -> None:
    """Pushes a frame for each trigger that the card sets off by leaving the zone."""
    raise NotImplementedError


def start_standing_rule() -> bool:
    """Pushes a frame for the first `whenever` that holds, if any does."""
    raise NotImplementedError


def game_ends() -> bool:
    """Tests `win`, and calls `end_game` if it is met."""
    raise NotImplementedError


def next_phase(interrupted: bool) -> int:
    """Where `next` leads, or -1. After an interrupt, a line with no condition does not count."""
    raise NotImplementedError


def phase_deciders() -> int:
    """The seat that decides in this phase, or the set of them in a `together` phase."""
    raise NotImplementedError


def list_phase(seat: int) -> None:
    """Adds to `menu` the seat's moves of this phase's actions."""
    raise NotImplementedError


def list_window(window: int, seat: int) -> None:
    """Adds to `menu` the moves with which the seat can answer the window."""
    raise NotImplementedError


def list_choice(frame: Frame) -> None:
    """Adds to `menu` the answers to the open `choose`."""
    raise NotImplementedError


def choice_shape() -> int:
    """The shape of what the open `choose` asks for."""
    raise NotImplementedError


def goal_of(seat: int) -> int:
    raise NotImplementedError


def payoff_of(seat: int) -> int:
    raise NotImplementedError


def role_of(seat: int) -> int:
    raise NotImplementedError


def rank_move(line: int, index: int, seat: int) -> int:
    """NONE unless move number `index` of `menu` meets that line of a strategy, and then its `by`."""
    raise NotImplementedError


def broken_invariant() -> int:
    """The number of the first invariant that does not hold, or -1."""
    raise NotImplementedError


def remembered_card(index: int) -> int:
    """The card in the index-th of the variables that hold cards, or -1 if there are not so many."""
    raise NotImplementedError


def explain(picks: int, action: int, seat: int) -> int:
    """Why the list of picks is not a move of this action, as a REASON. Priorities are not considered."""
    raise NotImplementedError


def probe(index: int) -> int:
    """The value of one of the extra expressions that this build was given."""
    raise NotImplementedError


def answer_to(question: int, given: int, seat: int) -> int:
    """The value of an expression that a table asks about, for this list of its locals and this `me`."""
    raise NotImplementedError
