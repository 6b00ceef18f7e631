"""From a match and a ruleset's text to an example that has been seen to pass."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, islice

from rulesrun.diagnostics import RulesetError
from rulesrun.engine.decision import Asking
from rulesrun.engine.examples.run import run_examples
from rulesrun.engine.examples.writing import Steps, example_for
from rulesrun.engine.snapshot import Snapshot
from rulesrun.reader import Document, Items, Text, read_files
from rulesrun.reader.decoding import tidy
from rulesrun.reader.nodes import items_of, values_of
from rulesrun.table.example import checks
from rulesrun.table.example.placing import Insertion, insertion
from rulesrun.table.example.staging import NoExample, Staged, followed, in_seat_order, stagings
from rulesrun.table.shared.foregone import has_one_answer
from rulesrun.table.shared.hidden_offers import is_interrupt, is_pass
from rulesrun.table.shared.match import Match
from rulesrun.text import seat_name

_LUCKS = 12  # seeds in which a fact must hold, to be expected of a move that chance has a part in


def example_edit(
    match: Match, text: str, name: str = "", last_move: bool = False, files: Mapping[str, bytes] | None = None
) -> Insertion:
    """An edit of the ruleset `text` that adds an example of the match's position, or of a person's last move.

    `files` are the ruleset's other files, by default those that the match is played by. Raises NoExample.
    """
    played = match.compiled.ruleset.document

    def read(ruleset: str) -> Document:
        own = {played.main: ruleset.encode(errors="surrogatepass")}
        return read_files({**(played.files if files is None else files), **own}, played.main)

    try:
        root = read(text).root
        title, staged, steps = (_of_move if last_move else _of_position)(match)
        known = [values_of(each).get("name") for each in items_of(root.values.get("examples"))]
        name = " ".join(tidy(name).split()) or _unused(
            title, [each.value for each in known if isinstance(each, Text)]
        )
        edit = insertion(text, root, example_for(match.compiled, name, staged.given, staged.seed, steps))
        _try(read(edit.applied(text)), len(known))
    except RulesetError as error:
        first = error.diagnostics[0]
        raise NoExample(
            f"No example can be added while line {first.line} has an error: {first.message}."
        ) from None
    return edit


def _of_position(match: Match) -> tuple[str, Staged, Steps]:
    history = match.history[:]
    for later in match.decisions[1:]:  # the table does not stop to show that a bot may interrupt
        if is_interrupt(history[-1]) and history[-1].player not in match.people:
            history.append(later)
    history = in_seat_order(history)
    now, staged = history[-1], next(stagings(history, match.seed))
    title = (
        "How the game ends"
        if now.player is None
        else f"What {seat_name(now.player)} may do in {now.phase.name}"
    )
    return title, staged, [*_moves(staged.moves), *checks.of_position(now, staged.now)]


def _of_move(match: Match) -> tuple[str, Staged, Steps]:
    history = in_seat_order(match.history)
    at = _last_choice(history, match.people)
    if at is None or len(_choices(history, match.people)) < len(_choices(match.history, match.people)):
        raise NoExample(
            "No move of yours has been played out yet." if at is None else "Your choice is still sealed."
        )
    end = at
    while end + 1 < len(history) and _is_unfinished(history[end]) and not history[end].steps[-1].chance:
        end += 1
    lucks = _LUCKS if history[end].steps[-1].chance else 1
    starts = list(islice(stagings(history[:at], match.seed), lucks))
    ends = [followed(each, history[at - 1 : end + 1]) for each in starts]
    outcomes = [each.now for each in ends if each]
    if ends[0] is None:
        raise NoExample(
            "That move picks a hidden card that was remembered, and an example's players remember none."
        )
    lead, step = starts[0].moves, history[at].steps[-1]
    steps = [
        *_moves(lead),
        *_moves(ends[0].moves[len(lead) :]),
        *checks.of_move(history[at - 1], history[end], outcomes),
    ]
    return f"What comes of {step.move} in {history[at - 1].phase.name}", ends[0], steps


def _choices(history: Sequence[Snapshot], people: Sequence[int]) -> list[int]:
    """Where in the history a person has just made a move of their own choosing."""
    return [
        at
        for at in range(1, len(history))
        if history[at].steps[-1].player in people
        if not is_pass(history[at - 1], history[at]) and not has_one_answer(history[at - 1])
    ]


def _last_choice(history: Sequence[Snapshot], people: Sequence[int]) -> int | None:
    return max(_choices(history, people), default=None)


def _is_unfinished(now: Snapshot) -> bool:
    decision = now.decision
    return (
        decision is not None
        and not decision.is_fresh
        and (decision.in_effect or decision.kind is Asking.SEALED)
    )


def _moves(moves: list[str]) -> Steps:
    return [("move", moves[0] if len(moves) == 1 else moves)] if moves else []


def _unused(title: str, taken: Sequence[str]) -> str:
    names = (title if number == 1 else f"{title}, {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _try(document: Document, place: int) -> None:
    """Runs the new example alone, as `rulesrun test` would."""
    root, examples = document.root, document.root.values.get("examples")
    added = items_of(examples)[place:]
    if examples is None or len(added) != 1:
        raise NoExample(
            "The ruleset's `examples` are written in a way that cannot be added to. Write them as a list."
        )
    alone = replace(root, values={**root.values, "examples": Items(added, examples.span)})
    for problem in run_examples(replace(document, root=alone))[-1].problems:
        raise NoExample(
            f"The example would fail by the rules as they are written now: {problem.message}. "
            "If they have changed since this game was dealt, deal again."
        )
