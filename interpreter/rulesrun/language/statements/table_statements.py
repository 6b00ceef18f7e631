"""The statements that act on the table: on cards, turns, phases and the log."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from rulesrun.diagnostics import Span
from rulesrun.language.checker.scope import AlreadyReported, Mistake, Scope, quoted
from rulesrun.language.expressions import names, names_only
from rulesrun.language.expressions.conversions import CARDS, convert, describe, require_ordered_zone
from rulesrun.language.expressions.expressions import call_with, expression, of_node, source, typed
from rulesrun.language.expressions.members import printed_card
from rulesrun.language.expressions.operators import number
from rulesrun.language.expressions.words import words_of
from rulesrun.language.model import nodes
from rulesrun.language.model.nodes import Expr, Local, Op, Operator, Read, Statement
from rulesrun.language.model.types import CARD, PLAYER, TRUTH, ZONE, Kind
from rulesrun.language.model.walk import walk
from rulesrun.language.syntax.tree import Syntax

_ONE_PILE = (Operator.INDEX, Operator.SQUARE)


def _destination(node: Syntax, bottom: Syntax, facing: Syntax, scope: Scope) -> Expr:
    zone = typed(node, scope, ZONE, "'to'")
    if bottom:
        require_ordered_zone(zone, "bottom")
    whole = zone.args[0] if isinstance(zone, Op) and zone.operator in _ONE_PILE else zone
    if facing.text == "face down" and isinstance(whole, nodes.ZoneOf) and whole.zone.seen_by == "everyone":
        message = f"everyone sees the cards in '{whole.zone.name}', so none can lie face down there"
        hint = "give the zone `seen_by: nobody`, and put its open cards there `face up`"
        raise Mistake(scope.span(facing), "not-allowed-here", message, hint)
    return zone


def _move(node: Syntax, span: Span, scope: Scope) -> Statement:
    cards, bottom, to, at, facing = node.parts
    moved = typed(cards, scope, CARDS, "'move'")
    zone = _destination(to, bottom, facing, scope)
    if at:
        require_ordered_zone(zone, "places")
    if at and bottom:
        raise Mistake(
            scope.span(at), "syntax", "these cards already go to the bottom", "keep one; 1 is the bottom"
        )
    place = number(expression(at, scope), scope.context, "'at'") if at else None
    return nodes.Move(span, moved, zone, bool(bottom), facing.text == "face up", place)


def _deal(node: Syntax, span: Span, scope: Scope) -> Statement:
    count, origin, bottom, each, to, facing = node.parts
    many = number(expression(count, scope), scope.context, "'deal'")
    deck = typed(origin, scope, ZONE, "'from'")
    player = Local("each", PLAYER, scope.span(each)) if each else None
    if player is not None:
        scope = replace(scope.inner("'to each'"), holder=Read(PLAYER, player.span, player))
    zone = _destination(to, bottom, facing, scope)
    if player is not None and not any(part is scope.holder for part in walk(zone)):
        message = f"{quoted(zone.span)} is not a zone that each player has"
        hint = "after 'each', name a zone that is declared `per: player`; or leave 'each' out"
        raise Mistake(zone.span, "type-mismatch", message, hint)
    return nodes.Deal(span, many, deck, zone, player, bool(bottom), facing.text == "face up")


def _shuffle(node: Syntax, span: Span, scope: Scope) -> Statement:
    return nodes.Shuffle(span, typed(node.parts[0], scope, ZONE.listed, "'shuffle'"))


def _flip(node: Syntax, span: Span, scope: Scope) -> Statement:
    cards, side = node.parts
    return nodes.Flip(span, typed(cards, scope, CARDS, "'flip'"), not side.text.endswith("down"))


def _reveal(node: Syntax, span: Span, scope: Scope) -> Statement:
    shown, to = expression(node.parts[0], scope, CARDS), node.parts[1]
    players = typed(to, scope, PLAYER.listed, "'to'") if to else Op(PLAYER.listed, span, Operator.EVERYONE)
    if secrets := _disclosed(shown, players, span):
        return secrets[0] if len(secrets) == 1 else nodes.If(span, nodes.Const(TRUTH, span, 1), secrets, ())
    if isinstance(shown, nodes.VariableOf) and shown.type.kind not in (Kind.CARD, Kind.ZONE, Kind.NAME):
        message = f"everyone sees '{shown.variable.name}' already"
        raise Mistake(shown.span, "type-mismatch", message, "to make it a secret, give it `seen_by: owner`")
    return nodes.Reveal(span, convert(shown, CARDS, scope.context, "'reveal'"), players)


def _disclosed(shown: Expr, players: Expr, span: Span) -> nodes.Block:
    """The statements that reveal `shown`, if it is a secret variable or a list of them."""
    match shown:
        case nodes.VariableOf(variable=variable) if variable.is_secret:
            return (nodes.Disclose(span, shown, players),)
        case Op(operator=Operator.LIST):
            each = [_disclosed(item, players, span) for item in shown.args]
            return tuple(statement for block in each for statement in block) if all(each) else ()
        case nodes.Query() if body := _disclosed(shown.result, players, span):
            for clause in reversed(shown.clauses):
                body = (nodes.If(span, clause.condition, body, ()),) if clause.condition else body
                body = (nodes.For(span, clause.item, clause.items, body),)
            return body
    return ()


def _pieces(node: Syntax, span: Span, scope: Scope) -> Expr:
    verb = span.text.split()[0].partition("(")[0]
    cards = typed(node, scope, CARDS, f"'{verb}'")
    if not any(face.sides for face in scope.context.faces) and not scope.context.cards_broken:
        hint = "give a row of `cards` its sides: {name: Die, sides: {pips: 1..6}}"
        hint += ". To turn a card face up, write 'flip'" * (verb == "turn")
        raise Mistake(span, "not-allowed-here", f"no card has `sides`, so there is nothing to {verb}", hint)
    return cards


def _roll(node: Syntax, span: Span, scope: Scope) -> Statement:
    return nodes.Roll(span, _pieces(node.parts[0], span, scope))


def _turn(node: Syntax, span: Span, scope: Scope) -> Statement:
    cards, *side = node.parts
    to = number(expression(side[0], scope), scope.context, "'turn ... to'") if side else None
    return nodes.Turn(span, _pieces(cards, span, scope), to)


def _resolve(node: Syntax, span: Span, scope: Scope) -> Statement:
    context, [member] = scope.context, node.parts
    effects = [name for name, column in context.columns.items() if column.column == "effect"]
    name = member.parts[1].text if member.kind == "member" else ""
    if name in context.broken:
        raise AlreadyReported
    if name not in effects:
        hint = (
            f"write 'resolve card.{effects[0]}'"
            if effects
            else "declare one under `attributes`: effect: effect"
        )
        hint = context.suggest(name, effects, hint) if name else hint
        raise Mistake(
            scope.span(member), "type-mismatch", f"{quoted(scope.span(member))} is not an effect", hint
        )
    card = printed_card(expression(member.parts[0], scope), context, "'resolve'")
    return nodes.Do(span, call_with(context.columns[name], [card], span, scope)[0])


def _tell(node: Syntax, span: Span, scope: Scope) -> Statement:
    question, name, among = node.parts
    cards = convert(source(among, name, scope, "'tell'"), CARDS, scope.context, "'tell'")
    inner = scope.inner("the question of a 'tell'")
    card = names.bind(name.text, CARD, scope.span(name), inner)
    return nodes.Tell(span, typed(question, inner, TRUTH, "'tell'"), card, cards)


def _slip(node: Syntax, span: Span, scope: Scope) -> Statement:
    scope.does(span, "pause")
    card, zone = typed(node.parts[0], scope, CARD, "'slip'"), typed(node.parts[1], scope, ZONE, "'into'")
    require_ordered_zone(zone, "places to slip a card into")
    return nodes.Slip(span, card, zone)


def _pass_turn(node: Syntax, span: Span, scope: Scope) -> Statement:
    to = node.parts[0]
    return nodes.PassTurn(span, typed(to, scope, PLAYER, "'pass turn to'") if to else None)


def _reverse_order(node: Syntax, span: Span, scope: Scope) -> Statement:
    return nodes.ReverseOrder(span)


def _sit_out(node: Syntax, span: Span, scope: Scope) -> Statement:
    players = typed(node.parts[0], scope, PLAYER.listed, f"'{node.kind}'")
    return nodes.SitOut(span, players, node.kind == "eliminate")


def _goto(node: Syntax, span: Span, scope: Scope) -> Statement:
    scope.does(span, "goto")
    name = node.parts[0]
    with scope.context.recovering():
        names.require_phase(name.text, scope.span(name), scope.context)
    return nodes.Goto(span, name.text)


def _say(node: Syntax, span: Span, scope: Scope) -> Statement:
    parts = names_only.say_parts(node.parts[0], scope)
    return nodes.Say(span, tuple(p if isinstance(p, str) else of_node(p, scope) for p in parts if p))


def _pause(node: Syntax, span: Span, scope: Scope) -> Statement:
    title = node.parts[0]
    return nodes.Pause(span, words_of(scope.text, scope, title.start + 1, title.end - 1))


def _record(node: Syntax, span: Span, scope: Scope) -> Statement:
    value = expression(node.parts[1], scope)
    if value.type.depth or value.type.kind in (Kind.CARD, Kind.ZONE):
        message = f"{quoted(value.span)} is {describe(value.type)}, which 'record' cannot keep"
        hint = "record one figure, such as 'hand.size', 'card.name' or a condition"
        raise Mistake(value.span, "type-mismatch", message, hint)
    return nodes.Record(span, node.parts[0].text, value)


COMMANDS: dict[str, Callable[[Syntax, Span, Scope], Statement]] = {
    "move": _move,
    "deal": _deal,
    "shuffle": _shuffle,
    "flip": _flip,
    "roll": _roll,
    "turn_over": _turn,
    "turn_to": _turn,
    "resolve": _resolve,
    "reveal": _reveal,
    "tell": _tell,
    "slip": _slip,
    "pass_turn": _pass_turn,
    "reverse_order": _reverse_order,
    "eliminate": _sit_out,
    "restore": _sit_out,
    "goto": _goto,
    "say": _say,
    "pause": _pause,
    "record": _record,
}
