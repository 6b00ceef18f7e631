"""The table as it stood in the middle of a move, such as at a `pause`."""

from dataclasses import replace

from rulesrun.engine.hearing import first_records
from rulesrun.engine.snapshot import Snapshot, Step, lay_table
from rulesrun.kernel.abi import codes


def cut_short(before: Snapshot | None, after: Snapshot, count: int) -> Snapshot:
    """The moment in `after`'s last step when only `count` of its records had been written.

    The step is run again, by the same chance, from `before`, which is None for the deal. The result is to be
    looked at: it has no decision, and no game goes on from it.
    """
    compiled, step = after.compiled, after.steps[-1]
    if before is None or step.player is None:
        start, entry, move = Snapshot(compiled, lay_table(compiled, compiled.layout.opening)), "start_game", 0
    else:
        start = before.asking(step.player)
        entry, move = "make_move", [each.text for each in start.moves].index(step.move)
    machine = start.loaded(step.chance)
    machine.step.move, machine.log.stop = move, count + 1
    try:
        machine.run(entry)
    finally:
        machine.log.stop = 0
    machine.pos.asking, machine.pos.winners = codes.ASK_NOBODY, 0
    cut = Step(step.player, step.move, first_records(step.events, count), step.chance)
    return replace(after, position=machine.save(), steps=(*after.steps[:-1], cut), is_whole=False)
