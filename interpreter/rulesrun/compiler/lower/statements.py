"""Statements that act on the table and never pause. Any triggers that they set off are left queued."""

from collections.abc import Sequence
from typing import assert_never

from rulesrun.analysis.faults import may_fault_on_a_face
from rulesrun.compiler.layout import shape_of
from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.queries import Consumer, is_op
from rulesrun.compiler.passes import Pass, zone_folds
from rulesrun.compiler.templates import Code, Lines, as_code, call, code, do, lines, when
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Op, Operator
from rulesrun.language.model.types import Kind
from rulesrun.language.model.walk import walk


def act(scope: Scope, statement: nodes.Deed | nodes.Assign) -> Lines:
    program = scope.program
    match statement:
        case nodes.Move():
            return _move(scope, statement) + do("turn_tops")
        case nodes.Deal():
            return _deal(scope, statement) + do("turn_tops")
        case nodes.Shuffle():
            return _for_all(scope, statement.zones, lambda zone: do("shuffle_zone", zone)) + do("turn_tops")
        case nodes.Flip():
            return _for_all(scope, statement.cards, lambda card: do("flip_card", card, statement.up))
        case nodes.Reveal():
            setup, seats = scope.hold(seat_set(scope, statement.players))
            return setup + _for_all(scope, statement.cards, lambda card: do("reveal_card", card, seats))
        case nodes.Tell():
            program.constants["TELLS"] = True
            program.tells_may_fault |= may_fault_on_a_face(statement, program.rules)
            asked = _announce(scope, "EVENT_TELLING", statement, named_in(statement))
            told = _for_all(scope, statement.cards, lambda card: _tell(scope, statement, card))
            tracked = "if work.tracking:\n start_tell()\nTOLD\nif work.tracking:\n finish_tell()"
            told = lines(tracked, TOLD=told)
            if Pass.ZONE_FOLDS in program.passes and (unheard := zone_folds.told(scope, statement)):
                told = when([code("LISTENS or work.tracking")], told, unheard)
            return _unless_imagined(asked + told)
        case nodes.Assign(target=variable):
            assert isinstance(variable, nodes.VariableOf)
            return _assign(scope, variable, statement)
        case nodes.Roll():
            return _for_all(scope, statement.cards, lambda card: do("roll_piece", card))
        case nodes.Turn():
            if statement.side is None:
                return _for_all(scope, statement.cards, lambda card: do("turn_over", card))
            setup, side = scope.hold(scope.present(statement.side))
            site = program.site(statement)
            return setup + _for_all(scope, statement.cards, lambda card: do("turn_to", card, side, site))
        case nodes.Disclose():
            return do("disclose", scope.cell_number(statement.secret), seat_set(scope, statement.players))
        case nodes.ReverseOrder():
            program.constants["REVERSES"] = True
            return do("reverse_order")
        case nodes.SitOut():
            program.constants["ELIMINATES"] = True
            return _for_all(scope, statement.players, lambda seat: do("sit_out", seat, statement.out))
        case nodes.Say():
            return spoken(scope, "EVENT_SAID", statement, statement.parts)
        case nodes.Pause():
            return _pause(scope, statement)
        case nodes.Record():
            program.records.setdefault(statement.name, statement.value.type)
            return do(
                "count_record", list(program.records).index(statement.name), scope.value(statement.value)
            )
        case _:
            assert_never(statement)


def _assign(scope: Scope, target: nodes.VariableOf, assign: nodes.Assign) -> Lines:
    value, variable = scope.value(assign.value), target.variable
    if variable.allowed and variable.type.kind is Kind.NUMBER:
        value = call("within", value, variable.allowed[0], variable.allowed[-1], scope.program.site(assign))
    if variable.is_secret:
        return do("set_variable", value, scope.cell_number(target))
    if target.holder is not None and variable.per == "card":
        return do("set_card_value", value, scope.present(target.holder), scope.program.layout.cells[variable])
    return lines("CELL = X", X=value, CELL=scope.cell(target))


def _pause(scope: Scope, pause: nodes.Pause) -> Lines:
    """It uses up no steps. A playtest works out its title's values only so that their faults are found."""
    values = [part for part in pause.parts if isinstance(part, nodes.Expr)]
    said = _announce(scope, "EVENT_PAUSED", pause, values)
    free = "if LISTENS or work.counting:\n LEFT = work.steps\n SAID\n work.steps = LEFT"
    return lines(free, LEFT=scope.program.local(), SAID=said) if values else said


def spoken(scope: Scope, kind: str, site: nodes.Statement, words: nodes.Words) -> Lines:
    """Logs an event of this kind, followed by the values in the words."""
    return _unless_imagined(
        _announce(scope, kind, site, [part for part in words if isinstance(part, nodes.Expr)])
    )


def _unless_imagined(body: Lines) -> Lines:
    """For what changes no play. A real game runs it even if nobody listens, so that its faults are found."""
    return when([code("LISTENS or work.counting or work.tracking")], body)


def seat_set(scope: Scope, players: nodes.Expr) -> Code:
    seats = scope.program.local()
    adding = scope.each(
        players, lambda seat: lines("if P != NONE:\n S |= 1 << P", S=seats, P=seat), brief=True
    )
    return scope.program.helper(lines("S = 0\nLOOP\nreturn S", S=seats, LOOP=adding))


def _for_all(scope: Scope, items: nodes.Expr, consume: Consumer) -> Lines:
    """The list is worked out before the first item is acted on. `none` is left out."""
    if is_op(items, Operator.SINGLE):
        return scope.each(items, consume)
    row = scope.row_of(scope.value(items), items)
    return scope.loop(row, items, lambda item: when([code("X != NONE", X=item)], consume(item)))


def _move(scope: Scope, move: nodes.Move) -> Lines:
    cards = move.cards
    if move.at:
        where = scope.present(move.to), scope.present(move.at)
        return do("move_cards_at", scope.value(cards), *where, move.face_up, scope.program.site(move))
    mover = "move_cards"
    if isinstance(cards, Op) and cards.operator in (Operator.SINGLE, Operator.CARDS):
        mover = "move_card" if cards.operator is Operator.SINGLE else "move_zone"
        cards = cards.args[0]
    return do(mover, scope.value(cards), scope.present(move.to), move.bottom, move.face_up)


def _deal(scope: Scope, deal: nodes.Deal) -> Lines:
    program = scope.program
    setup, count = scope.hold(scope.present(deal.count))
    more, source = scope.hold(scope.present(deal.source))
    setup += more
    if deal.each is None:
        more, target = scope.hold(scope.present(deal.to))
        one = lines(
            "if not deal_one(A, B, BOTTOM, UP):\n return 0",
            A=source,
            B=target,
            BOTTOM=deal.bottom,
            UP=deal.face_up,
        )
        setup += more
    else:
        seat = program.local(never_none=True)
        target = scope.child({deal.each: as_code(seat)}).present(deal.to)
        one = lines(
            "for I in range(SEATS):\n"
            " P = seat_after(pos.active, I)\n"
            " if is_in(P) and not deal_one(A, B, BOTTOM, UP):\n"
            "  return 0",
            I=program.local(),
            P=seat,
            A=source,
            B=target,
            BOTTOM=deal.bottom,
            UP=deal.face_up,
        )
    rounds = "for I in range(N):\n spend(1, 0)\n ONE\nreturn 0"
    return setup + lines("X", X=program.helper(lines(rounds, I=program.local(), N=count, ONE=one)))


def _tell(scope: Scope, tell: nodes.Tell, card: Code) -> Lines:
    """The card's clue keeps the faces that would have given the same answer."""
    program = scope.program
    lend = "set_face(CARD, {})" if program.calls.may_search(tell.question) else "pos.cards[CARD].face = {}"
    return lines(
        "ANSWER = 1 if QUESTION else 0\n"
        "if LISTENS:\n"
        " write_told(CARD, SITE, ANSWER)\n"
        "if work.tracking and note_answer(CARD, ANSWER):\n"
        " REAL = face_of(CARD)\n"
        " LEFT = work.steps\n"
        " for FACE in range(FACES):\n"
        "  if has_face(telling.worth_trying, FACE):\n"
        f"   {lend.format('FACE')}\n"
        "   if (1 if QUESTION else 0) == ANSWER:\n"
        "    allow_answer(CARD, FACE)\n"
        "   work.steps = LEFT\n"
        f" {lend.format('REAL')}",
        QUESTION=scope.child({tell.card: card}).value(tell.question),
        CARD=card,
        SITE=program.site(tell),
        **{name: program.local() for name in ("ANSWER", "REAL", "LEFT", "FACE")},
    )


def named_in(tell: nodes.Tell) -> list[nodes.Read]:
    """The locals in a `tell`'s question that the log replaces with their values."""
    parts = list(walk(tell.question))
    own = {tell.card, *(part.item for part in parts if isinstance(part, nodes.Clause))}
    return [
        part
        for part in parts
        if isinstance(part, nodes.Read)
        and part.local not in own
        and shape_of(part.type) == 0
        and part.span.text == part.local.name
    ]


def _announce(scope: Scope, kind: str, statement: nodes.Statement, parts: Sequence[nodes.Expr]) -> Lines:
    setup: Lines = []
    written = do("write_event", kind, scope.program.site(statement), 0)
    for part in parts:
        held, value = scope.hold(scope.value(part))
        setup += held
        written += do("write_value", value, shape_of(part.type))
    return setup + when([code("LISTENS")], written)
