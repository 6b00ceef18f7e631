"""`Rules` to kernel Python: everything that `kernel.abi.sizes` and `kernel.abi.hooks` declare."""

from collections import Counter
from collections.abc import Sequence

from rulesrun import limits
from rulesrun.compiler.layout import picks_of, shape_of
from rulesrun.compiler.lower import actions, routines
from rulesrun.compiler.lower.effects import Effect
from rulesrun.compiler.lower.functions import write_function
from rulesrun.compiler.lower.hooks import write_questions
from rulesrun.compiler.lower.refusals import write_explain
from rulesrun.compiler.lower.triggers import triggers_on, write_card_listener
from rulesrun.compiler.passes import NO_PASSES, Pass
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import code, do, lines, switch
from rulesrun.language.model import nodes

_KEPT_PER_CARD = 8
_KEPT_BESIDES = 1024
_FRAMES_BESIDES = 1024  # for calls and sealed choices
_SWEEPS = 64  # of every card at once, whose triggers may all be waiting


def lower(rules: nodes.Rules, probes: Sequence[nodes.Expr] = (), passes: Pass = NO_PASSES) -> Program:
    """`probes` are extra expressions for the hook `probe`. They and `passes` leave the layout as it is."""
    program = Program(rules, passes)
    constants = program.constants
    constants["HEARS_CARDS"] = bool(triggers_on(program, "enters") or triggers_on(program, "leaves"))

    action_routines = [program.routine(picks_of(action)) for action in rules.actions]
    Effect(program, program.routine()).finish()  # `phase_machine.IDLE`
    for action, routine in zip(rules.actions, action_routines, strict=True):
        routines.write_action(program, action, routine)
    constants["PHASE_ROUTINES"] = tuple(routines.write_plain(program, phase.body) for phase in rules.phases)
    refills = {zone: routines.write_plain(program, body) for zone, body in rules.when_empty.items()}
    constants["REFILLS"] = (*(refills.get(place.zone, -1) for place in program.layout.places), -1)

    write_card_listener(program, "enters", "hear_entering", "HEARD_ENTERING")
    write_card_listener(program, "leaves", "hear_leaving", "HEARD_LEAVING")
    actions.write_listing(program)
    write_explain(program)
    write_questions(program, probes)
    write_unwritten(program)
    _write_dispatchers(program)
    _size_frames(program)
    return program


def write_unwritten(program: Program) -> None:
    """Writes the functions and routines that have been asked for, and those that they ask for."""
    while program.unwritten:
        _write(program, program.unwritten.pop(0))


def _write(program: Program, wanted: nodes.Define | nodes.Trigger | str) -> None:
    if isinstance(wanted, str):
        actions.write_can(program, wanted)
    elif isinstance(wanted, nodes.Trigger):
        routines.write_trigger(program, wanted)
    elif wanted.procedure:
        routines.write_procedure(program, wanted)
    else:
        write_function(program, wanted)


def _write_dispatchers(program: Program) -> None:
    blocks = {block: do(f"block_{block}", "frame") for block in range(program.block_count)}
    program.function("run_block", ["frame"], switch(code("frame.block"), blocks), "None", outline=True)
    question = code("pos.question")
    listings = {site: listing for site, (listing, _) in program.questions.items()}
    program.function("list_choice", ["frame"], switch(question, listings), "None", outline=True)
    shapes = {site: lines("return X", X=shape_of(held)) for site, (_, held) in program.questions.items()}
    program.function("choice_shape", [], switch(question, shapes) + lines("return 0"))


def _size_frames(program: Program) -> None:
    slots = max(1, *(len(routine.shapes) for routine in program.routines))
    shapes = [
        shape
        for routine in program.routines
        for shape in routine.shapes + [0] * (slots - len(routine.shapes))
    ]
    keeps_lists = any(shape > 1 for shape in shapes) or any(
        define.result.depth for define in program.rules.defines if define.procedure
    )
    program.constants |= {
        "SLOTS": slots,
        "SLOT_SHAPES": tuple(shapes),
        "FIRST_BLOCKS": tuple(routine.first_block for routine in program.routines),
        "KEPT_CELLS": _KEPT_BESIDES + _KEPT_PER_CARD * program.layout.card_count if keeps_lists else 1,
        "FRAMES": _FRAMES_BESIDES + min(limits.WAITING_TRIGGERS, _SWEEPS * _triggers_in_a_sweep(program)),
        "FIRINGS": len(program.firings),
        "RECORDS": len(program.records),
    }


def _triggers_in_a_sweep(program: Program) -> int:
    """The most that one statement can set off. Room for them is only reserved, but every position has it."""
    faces = program.rules.faces
    copies = Counter(
        side for pile in program.layout.opening for face in pile for side in {face, *faces[face].sides}
    )
    total = 0
    for trigger in program.rules.triggers:
        carrier, event = trigger.carrier, trigger.event
        listeners = sum(max(1, copies[face]) for face in carrier.faces) if carrier else 1
        hears_any_card = isinstance(event, nodes.CardEvent) and not (
            carrier and isinstance(event.card, nodes.Read) and event.card.local is carrier.this
        )
        total += listeners * (program.layout.card_count if hears_any_card else 1)
    return total
