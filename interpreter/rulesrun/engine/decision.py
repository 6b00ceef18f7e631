"""What a position waits for: a decision, or nothing more, as the game has its outcome."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Literal

from rulesrun.engine.events import Value
from rulesrun.engine.moves.write import Form, form_of
from rulesrun.engine.runtime.compiled import Compiled
from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.language.model.folding import constant_value
from rulesrun.text import seat_name

if TYPE_CHECKING:
    from rulesrun.kernel.abi.position import Position

Ending = Literal["won", "drawn", "lost"]
_ENDINGS: dict[int, Ending] = {codes.WON: "won", codes.DRAWN: "drawn", codes.LOST: "lost"}


class Asking(Enum):
    TURN = "turn"  # one of the phase's actions
    SEALED = "sealed"  # the same, from several seats at once and in secret
    CHOICE = "choice"  # a `choose` or a `slip`, in the middle of an effect
    OFFER = "offer"  # a chance to interrupt or respond


_ASKING = {
    codes.ASK_PHASE: Asking.TURN,
    codes.ASK_SEALED: Asking.SEALED,
    codes.ASK_CHOICE: Asking.CHOICE,
    codes.ASK_OFFER: Asking.OFFER,
}


@dataclass(frozen=True)
class Decision:
    kind: Asking
    deciders: tuple[int, ...]  # in a `together` phase, everyone who has yet to choose
    seen_deciding: int | None  # whom the other seats see deciding. They never see an offer
    forms: tuple[Form, ...]  # the kinds of move that belong here, whether or not one of them is legal
    prompt: str
    in_effect: bool  # an effect has paused for it
    is_fresh: bool  # it is between actions and nobody has sealed a choice, so `given` can state the position
    window: str = ""  # of an offer: `anytime`, or the name in an `offer`
    pick: str = ""  # the name in a `choose` that has no words of its own
    has_figures: bool = False  # the prompt has values to be filled in, which takes the kernel
    fewest: int | None = None  # with `most`, the limits of a `choose 1..4`, where they are constants
    most: int | None = None
    asking: tuple[str | Value, ...] = ()  # the prompt in parts, if it is the `asking` of a `choose`


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    winners: tuple[int, ...]
    payoffs: tuple[float, ...] | None  # None if the ruleset states no `payoff`

    def __str__(self) -> str:
        return self.told(seat_name)

    def told(self, name: Callable[[int], str]) -> str:
        """The outcome in a sentence or two, given what to call each seat."""
        winners = " and ".join(map(name, self.winners))
        result = {
            "won": f"{winners} win{'s' * (len(self.winners) == 1)}.",
            "drawn": "The game is drawn.",
            "lost": "The game is lost: nobody wins.",
        }[self.ending]
        if self.payoffs is None:
            return result
        payoffs = ", ".join(f"{name(seat)} {each:.0f}" for seat, each in enumerate(self.payoffs))
        return f"{result} Payoffs: {payoffs}."


def decision_in(compiled: Compiled, pos: Position) -> Decision | None:
    """None if the game is over or stuck."""
    kind = _ASKING.get(pos.asking)
    if kind is None:
        return None
    phase = compiled.rules.phases[pos.phase]
    window = compiled.program.windows[pos.question] if kind is Asking.OFFER else ""
    question = compiled.program.sites[pos.question] if kind is Asking.CHOICE else None
    choose = question if isinstance(question, nodes.Choose) else None
    prompt, seen_deciding = phase.about or phase.name.replace("_", " "), pos.chooser
    if kind is Asking.OFFER:
        prompt = "interrupt, or pass" if pos.question == codes.ANYTIME else f"respond ({window}), or pass"
        seen_deciding = pos.decider if pos.depth == 0 else codes.NONE
    elif kind is Asking.CHOICE:
        prompt = _question(choose) if choose else "choose how many cards lie above it"
    return Decision(
        kind,
        deciders=compiled.layout.seats_in(pos.unsealed if kind is Asking.SEALED else 1 << pos.chooser),
        seen_deciding=None if seen_deciding == codes.NONE else seen_deciding,
        forms=tuple(
            form_of(compiled, each, pos.question) for each in _offered(compiled, kind, phase, window)
        ),
        prompt=prompt,
        in_effect=pos.depth > 0,
        is_fresh=kind is Asking.TURN or (kind is Asking.SEALED and pos.unsealed == pos.sealing),
        window=window,
        pick=choose.target.name if choose and not (choose.asking or choose.labels) else "",
        has_figures=choose is not None and any(isinstance(part, nodes.Expr) for part in choose.asking),
        fewest=constant_value(choose.fewest) if choose and choose.fewest else None,
        most=constant_value(choose.most) if choose and choose.most else None,
        asking=tuple(part for part in choose.asking if isinstance(part, str)) if choose else (),
    )


def _question(choose: nodes.Choose) -> str:
    words = "".join(part for part in choose.asking if isinstance(part, str))
    return words or ("choose one" if choose.labels else choose.span.text)


def _offered(compiled: Compiled, kind: Asking, phase: nodes.Phase, window: str) -> list[int]:
    actions = enumerate(compiled.rules.actions)
    if kind is Asking.CHOICE:
        return [codes.MOVE_CHOOSE]
    if kind is Asking.OFFER:
        return [*(number for number, action in actions if window in action.windows), codes.MOVE_PASS]
    interrupts = kind is Asking.TURN and phase.interruptible
    return [
        number
        for number, action in actions
        if phase.name in action.phases or (interrupts and "anytime" in action.windows)
    ]


def outcome_in(compiled: Compiled, pos: Position) -> Outcome | None:
    """None until the game is over."""
    if pos.asking != codes.GAME_OVER:
        return None
    payoffs = None if compiled.rules.payoff is None else tuple(map(float, pos.payoffs))
    return Outcome(_ENDINGS[pos.outcome], compiled.layout.seats_in(pos.winners), payoffs)


def shared_payoffs(compiled: Compiled, winners: int) -> list[float]:
    """The payoffs of a ruleset that states none: the winning sides share 1, less the mean of all sides."""
    sides = compiled.layout.sides
    winning = {seat % sides for seat in compiled.layout.seats_in(winners)}
    mean = 1 / sides if winning and sides > 1 else 0.0
    return [
        (1 / len(winning) if seat % sides in winning else 0.0) - mean for seat in range(compiled.rules.seats)
    ]
