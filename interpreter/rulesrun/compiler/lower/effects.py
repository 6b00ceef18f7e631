"""Effects, as blocks of code that a frame steps through.

A block ends wherever the effect may have to wait: at a call, a decision, or a statement that can set off
triggers. Control flow with no such place inside it stays within one block.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rulesrun.compiler.layout import shape_of
from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.folds import nothing
from rulesrun.compiler.lower.hoisting import hoist, is_call
from rulesrun.compiler.lower.inlining import copy_calls
from rulesrun.compiler.lower.picks import Menu, drop_if_repeated
from rulesrun.compiler.lower.queries import is_op
from rulesrun.compiler.lower.statements import act, spoken
from rulesrun.compiler.lower.triggers import push, queue_all, triggers_on
from rulesrun.compiler.program import Program, Routine
from rulesrun.compiler.templates import Code, Lines, call, code, do, lines, when
from rulesrun.kernel.abi import codes
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Op, Operator
from rulesrun.language.model.types import CARD, NUMBER, PLAYER, TRUTH, ZONE, Type
from rulesrun.language.model.walk import walk

FINISH = lines("pos.depth -= 1\nreturn")


@dataclass(frozen=True)
class _Slot:
    index: int
    type: Type

    @property
    def cell(self) -> Code:
        return code("frame.slots[I]", I=self.index)

    @property
    def value(self) -> Code:
        return call("recall", self.cell, self.type.depth) if self.type.depth else self.cell

    def store(self, value: Code | int) -> Lines:
        return lines(
            "CELL = X", CELL=self.cell, X=call("keep", value, self.type.depth) if self.type.depth else value
        )


class Effect:
    """Writes the blocks of one routine. Add to `out`, then call `finish`."""

    def __init__(self, program: Program, routine: Routine, me_is_fixed: bool = False) -> None:
        self.program = program
        self.routine = routine
        self.out: Lines = []
        self._block = routine.first_block
        self._me = code("frame.me")  # as a callee inherits it: NONE if it follows the turn
        self.scope = Scope(program, self._me if me_is_fixed else call("acting", self._me))
        self._breaks: list[Lines] = []
        for local in routine.slots:
            self.slot(local)

    def slot(self, local: nodes.Local) -> _Slot:
        slot = _Slot(self.routine.slot(local), local.type)
        self.scope.bound[local] = slot.value
        return slot

    def spare(self, held: Type) -> _Slot:
        return _Slot(self.routine.spare_slot(held), held)

    def finish(self, body: nodes.Block = (), of: nodes.Define | None = None) -> None:
        """`of` is the procedure whose body it is."""
        self._statements(hoist(copy_calls(body, self.program.heard, (of,) if of else ())))
        self.out += FINISH
        self._start(-1)

    def wait(self, started: Lines) -> None:
        """Ends the block with code that pushes frames or asks something. The next block follows on."""
        following = self.program.block()
        self.out += lines("frame.block = B", B=following) + started
        self._start(following)

    def wait_for_triggers(self, queuing: Lines) -> None:
        self.wait(lines("N = pos.depth\nBODY\norder_triggers(N)", N=self.program.local(), BODY=queuing))

    def _start(self, block: int) -> None:
        self.program.function(f"block_{self._block}", ["frame"], self.out, "None")
        self._block, self.out = block, []

    def _jump(self, block: int) -> Lines:
        return lines("frame.block = B\nreturn", B=block)

    def _nested(self, write: Callable[[], None]) -> Lines:
        outer, self.out = self.out, []
        write()
        inner, self.out = self.out, outer
        return inner

    def _statements(self, block: nodes.Block) -> None:
        for statement in block:
            self._statement(statement)

    def _waits(self, *statements: nodes.Statement) -> bool:
        return any(
            is_call(part)
            or (isinstance(part, nodes.Statement) and (part.facts().pauses or self._is_heard(part)))
            for part in walk(*statements)
        )

    def _is_heard(self, statement: nodes.Statement) -> bool:
        facts = statement.facts()
        if facts.moves:
            return bool(self.program.constants["HEARS_CARDS"])
        if facts.passes_turn:
            return bool(triggers_on(self.program, "ends") or triggers_on(self.program, "starts"))
        return False

    def _statement(self, statement: nodes.Statement) -> None:
        scope = self.scope
        site = self.program.site(statement)
        self.out += lines("work.site = SITE", SITE=site)
        match statement:
            case nodes.If():
                self._if(statement)
            case nodes.While():
                self._while(statement, site)
            case nodes.For():
                self._for(statement, site)
            case nodes.Break():
                self.out += self._breaks[-1]
            case nodes.Return():
                self._return(statement.value)
            case nodes.Goto():
                self.out += lines("pos.target = P", P=self.program.layout.phases[statement.phase]) + FINISH
            case nodes.As():
                self._as(statement)
            case nodes.Do():
                self._call(statement.call)
            case nodes.Assign(target=nodes.Read(local=local)) if is_call(statement.value):
                self._call(statement.value)
                self.out += lines("CELL = frame.answer", CELL=self.slot(local).cell)
            case nodes.Assign(target=nodes.Read(local=local)):
                self._simple(lambda: self.slot(local).store(scope.value(statement.value)))
            case nodes.Choose():
                self._choose(statement, site)
            case nodes.Slip():
                self._slip(statement, site)
            case nodes.PassTurn():
                self._pass_turn(statement)
            case _ if self._is_heard(statement):
                self.wait_for_triggers(act(scope, statement))
            case _:
                self._simple(lambda: act(scope, statement))

    def _simple(self, write: Callable[[], Lines]) -> None:
        """Frees the statement's lists, so that a long loop does not run out of room."""
        before = self.program.lists_built
        body = write()
        if self._breaks and self.program.lists_built != before:
            body = lines("N = scratch.top\nBODY\nscratch.top = N", N=self.program.local(), BODY=body)
        self.out += body

    def _if(self, statement: nodes.If) -> None:
        condition = self.scope.value(statement.condition)
        if not self._waits(statement):
            then = self._nested(lambda: self._statements(statement.then))
            self.out += when([condition], then, self._nested(lambda: self._statements(statement.otherwise)))
            return
        otherwise = self.program.block()
        after = self.program.block() if statement.otherwise else otherwise
        self.out += when([code("not C", C=condition)], self._jump(otherwise))
        self._statements(statement.then)
        self.out += self._jump(after)
        self._start(otherwise)
        if statement.otherwise:
            self._statements(statement.otherwise)
            self.out += self._jump(after)
            self._start(after)

    def _loop(
        self, statement: nodes.While | nodes.For, goes_on: Callable[[], Code], each_round: Lines
    ) -> None:
        if not self._waits(statement):
            condition = goes_on()
            self._breaks.append(lines("break"))
            body = each_round + self._nested(lambda: self._statements(statement.body))
            self.out += lines("while C:\n BODY", C=condition, BODY=body)
        else:
            head, after = self.program.block(), self.program.block()
            self.out += self._jump(head)
            self._start(head)
            self._breaks.append(self._jump(after))
            self.out += when([code("not C", C=goes_on())], self._jump(after)) + each_round
            self._statements(statement.body)
            self.out += self._jump(head)
            self._start(after)
        self._breaks.pop()

    def _while(self, statement: nodes.While, site: int) -> None:
        each_round = lines("work.loop = SITE\nspend(ROUND_STEPS, SITE)", SITE=site)
        self._loop(statement, lambda: self.scope.value(statement.condition), each_round)
        self.out += lines("work.loop = 0")

    def _for(self, statement: nodes.For, site: int) -> None:
        items, at = statement.items, self.spare(NUMBER)
        if isinstance(items, Op) and is_op(items, Operator.RANGE):
            last = self.spare(NUMBER)
            self.out += at.store(self.scope.present(items.args[0])) + last.store(
                self.scope.present(items.args[1])
            )
            # Counting up to one before the next keeps the counter within 32 bits.
            self.out += lines("AT -= 1", AT=at.cell)
            length, item = last.cell, at.cell
        else:
            held = self.spare(items.type)
            self._simple(lambda: held.store(self.scope.value(items)) + at.store(0))
            length, item = code("pos.kept[L]", L=held.cell), code("pos.kept[L + AT]", L=held.cell, AT=at.cell)
        cell = self.slot(statement.item).cell
        each_round = lines("spend(1, SITE)\nAT += 1\nCELL = X", SITE=site, AT=at.cell, CELL=cell, X=item)
        self._loop(statement, lambda: code("AT < N", AT=at.cell, N=length), each_round)

    def _return(self, result: nodes.Expr | None) -> None:
        if result is not None:
            value = self.scope.value(result)
            self.answer(call("keep", value, result.type.depth) if result.type.depth else value)
        self.out += FINISH

    def answer(self, value: Code) -> None:
        """Gives the caller a result. A list must be a kept one."""
        self.out += lines("pos.frames[pos.depth - 2].answer = X", X=value)

    def _as(self, statement: nodes.As) -> None:
        player = self.spare(PLAYER)
        self.out += player.store(self.scope.present(statement.player))
        outer = self._me, self.scope.me
        self._me = self.scope.me = player.cell
        self._statements(statement.body)
        self._me, self.scope.me = outer

    def _call(self, expr: nodes.Expr) -> None:
        if isinstance(expr, nodes.Call) and expr.define.procedure:
            routine = self.program.routine_of(expr.define, expr.define.parameters)
            started = push(self.program, routine, self._me, [*map(self.scope.value, expr.args)])
        elif isinstance(expr, nodes.Offer):
            window = self.program.window(expr.window)
            started = do("open_window", window) + do("invite_all", self.scope.value(expr.players))
        else:
            self._simple(lambda: self.scope.hold(self.scope.value(expr))[0])
            return
        self.wait(lines("frame.answer = X", X=nothing(expr.type)) + started)

    def _choose(self, choose: nodes.Choose, site: int) -> None:
        program, scope, held = self.program, self.scope, choose.target.type
        chooser = code("pos.chooser")
        menu = Menu(program, choose.items, is_op(choose.chooser, Operator.ME), after_cards=False)

        def add(item: Code) -> Lines:
            body = do("add_answer", item, site)
            if menu.may_repeat or not menu.is_exact:
                body += drop_if_repeated(codes.MOVE_CHOOSE, [(item, held)], chooser)
            return when([code("X != NONE", X=item)], body)

        listing = menu.each(scope, chooser, add)
        if any(isinstance(part, nodes.Expr) for part in choose.asking):
            listing += spoken(scope, "EVENT_ASKING", choose, choose.asking)
        program.questions[site] = listing, held
        if choose.so_far:
            program.picked_slots[site] = self.routine.slot(choose.so_far)
        self.wait(do("ask_choice", site, scope.present(choose.chooser), choose.optional))
        picked = self.spare(held)
        self.out += lines("CELL = frame.answer\nframe.answer = 0", CELL=picked.cell)
        if menu.may_be_blind and held.depth == 0:
            self.out += picked.store(call("pick_blind", picked.cell, chooser, scope.value(choose.items)))
        self.out += when([code("LISTENS")], do("write_choice", picked.cell, shape_of(held)))
        value = code("X == 1", X=picked.cell) if held == TRUTH else picked.cell
        self.out += lines("CELL = X", CELL=self.slot(choose.target).cell, X=value)

    def _slip(self, slip: nodes.Slip, site: int) -> None:
        card, zone = self.spare(CARD), self.spare(ZONE)
        self.out += card.store(self.scope.value(slip.card)) + zone.store(self.scope.present(slip.zone))
        listing = lines(
            "if CARD != NONE:\n for N in range(deepest_slip(CARD, ZONE) + 1):\n  add_answer(N, SITE)",
            CARD=card.cell,
            ZONE=zone.cell,
            N=self.program.local(),
            SITE=site,
        )
        self.program.questions[site] = listing, NUMBER
        self.wait(do("ask_choice", site, self.scope.me, 0))
        slipped = lines(
            "if CARD != NONE:\n"
            " slip_card(CARD, ZONE, frame.answer, pos.chooser)\n"
            "frame.answer = 0\n"
            "turn_tops()",
            CARD=card.cell,
            ZONE=zone.cell,
        )
        self.wait_for_triggers(slipped)

    def _pass_turn(self, statement: nodes.PassTurn) -> None:
        target = self.scope.present(statement.to) if statement.to else code("next_player(pos.active)")
        if not self._is_heard(statement):
            self.out += do("pass_turn", target)
            return
        if statement.to:
            held = self.spare(PLAYER)
            self.out += held.store(target)
            target = held.cell
        self.wait_for_triggers(queue_all(self.program, triggers_on(self.program, "ends")))
        self.wait_for_triggers(
            do("pass_turn", target) + queue_all(self.program, triggers_on(self.program, "starts"))
        )
