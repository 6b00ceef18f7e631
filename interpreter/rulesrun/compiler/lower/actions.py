"""The code that lists an action's moves, and says whether it has any."""

from collections.abc import Sequence

from rulesrun.compiler.layout import picks_of
from rulesrun.compiler.lower.expressions import Scope
from rulesrun.compiler.lower.listeners import each_carried
from rulesrun.compiler.lower.picking import each_move
from rulesrun.compiler.lower.picks import Menu, drop_if_repeated
from rulesrun.compiler.program import Program
from rulesrun.compiler.templates import Lines, as_code, call, code, do, lines, switch, when
from rulesrun.language.model import nodes
from rulesrun.language.model.types import Kind


def menus_of(program: Program, action: nodes.Action) -> list[Menu]:
    menus = []
    after_cards = action.carrier is not None
    for choice in action.choices:
        menus.append(Menu(program, choice.items, chooser_is_me=True, after_cards=after_cards))
        after_cards |= choice.pick.type.kind is Kind.CARD
    return menus


def write_listing(program: Program) -> None:
    """The hooks `list_phase` and `list_window`."""
    actions = program.rules.actions
    names = {action: _write_action(program, action) for action in actions}
    seat = program.local(never_none=True)

    def listing(offered: Sequence[nodes.Action], in_window: bool = False) -> Lines:
        def visit(action: nodes.Action, scope: Scope) -> Lines:
            # An `anytime` action that is also the phase's own is already among the decider's moves.
            listed = [program.layout.phases[name] for name in action.phases if in_window]
            unlisted = [code("pos.asking != ASK_PHASE or pos.phase != P", P=phase) for phase in listed]
            return when(unlisted, do(names[action], seat, *scope.bound.values()))

        plain = Scope(program, seat)
        body = [line for action in offered if not action.carrier for line in visit(action, plain)]
        return body + each_carried(program, offered, as_code(seat), visit, skip_twins=True)

    phases = {
        index: listing([action for action in actions if phase.name in action.phases])
        for index, phase in enumerate(program.rules.phases)
    }
    program.function("list_phase", [seat], switch(code("pos.phase"), phases), "None")
    windows = {
        program.window(name): listing([action for action in actions if name in action.windows], True)
        for name in dict.fromkeys(name for action in actions for name in action.windows)
    }
    window = program.local()
    program.function("list_window", [window, seat], switch(window, windows), "None", outline=True)


def _scope_for(program: Program, action: nodes.Action) -> tuple[Scope, list[str]]:
    """A scope for a function whose parameters are the seat and, for a card's action, the card."""
    seat, this = program.local(never_none=True), program.local(never_none=True)
    if action.carrier is None:
        return Scope(program, seat), [seat]
    return Scope(program, seat, {action.carrier.this: as_code(this)}), [seat, this]


def _write_action(program: Program, action: nodes.Action) -> str:
    scope, parameters = _scope_for(program, action)
    menus = menus_of(program, action)
    site, number = program.site(action), program.action_numbers[action]
    ranked, priority = program.has_priorities, action.priority
    may_repeat = any(menu.may_repeat or not menu.is_exact for menu in menus)
    may_repeat |= action.carrier is not None and bool(program.layout.card_cells)

    def add(scope: Scope) -> Lines:
        move = program.local()
        body = lines("M = add_move(A, SITE)", M=move, A=number, SITE=site)
        for index, pick in enumerate(picks_of(action)):
            body += lines("M.picks[I] = X", M=move, I=index, X=scope.bound[pick])
        if may_repeat:
            body += drop_if_repeated(
                number, [(scope.bound[each], each.type) for each in picks_of(action)], scope.me
            )
        return when([call("admits", scope.present(priority) if priority else 0)] if ranked else [], body)

    body = lines("work.site = SITE", SITE=site) + each_move(scope, action, menus, add)
    if ranked and (priority is None or isinstance(priority, nodes.Const)):
        body = when([code("menu.best <= P", P=priority.value if priority else 0)], body)
    name = program.name("list")
    program.function(name, parameters, body, "None")
    return name


def write_can(program: Program, key: str) -> None:
    seat = program.local(never_none=True)
    actions = [action for action in program.rules.actions if action.key == key]

    def visit(action: nodes.Action, scope: Scope) -> Lines:
        return each_move(scope, action, None, lambda scope: lines("return 1"))

    body = [line for action in actions if not action.carrier for line in visit(action, Scope(program, seat))]
    body += each_carried(program, actions, as_code(seat), visit)
    program.function(program.can_function(key), [seat], body + lines("return 0"), outline=True)
