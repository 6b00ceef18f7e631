"""What a name means where it stands."""

from __future__ import annotations

import re
from dataclasses import replace

from rulesrun.diagnostics import Span, did_you_mean
from rulesrun.language.checker.scope import AlreadyReported, Context, Mistake, Scope, Template
from rulesrun.language.expressions.conversions import unify
from rulesrun.language.expressions.members import all_values, variable_of, zone_of
from rulesrun.language.model.nodes import (
    Const,
    Expr,
    Local,
    Op,
    Operator,
    Read,
    Variable,
    Zone,
)
from rulesrun.language.model.types import (
    NAME,
    NONE,
    NOTHING,
    NUMBER,
    PHASE,
    PLAYER,
    TRUTH,
    WINDOW,
    Kind,
    Type,
)
from rulesrun.language.syntax import english_hints
from rulesrun.language.syntax.tree import RESERVED

_GIVEN = {
    "me": (Operator.ME, PLAYER),
    "active": (Operator.ACTIVE, PLAYER),
    "everyone": (Operator.EVERYONE, PLAYER.listed),
    "players": (Operator.PLAYERS, PLAYER.listed),
    "others": (Operator.OTHERS, PLAYER.listed),
    "opponents": (Operator.OPPONENTS, PLAYER.listed),
    "turns": (Operator.TURNS, NUMBER),
    "phase": (Operator.PHASE, PHASE),
    "winners": (Operator.WINNERS, PLAYER.listed),
}
TRUTHS = {"true": 1, "yes": 1, "false": 0, "no": 0}  # in any case
_SEAT = re.compile(r"P[1-9][0-9]{0,3}")
_NEVER_LOCAL = RESERVED | {"true", "false", "none", "me", "active", "this"}
_NEVER_GLOBAL = _NEVER_LOCAL | {*_GIVEN, "seats"}
HABITS = {
    **dict.fromkeys(("null", "nil", "nothing", "nobody"), "write 'none'"),
    "this": "'this' is a card, in its ability or its cell; pass it to a define as an argument",
    "self": "write 'me' for the player, or 'this' for the card that carries an ability",
    "continue": "there is no 'continue': put the rest of the loop under an 'if'",
    "pass": "to end the turn, write 'pass turn'",
}


def is_word(name: str) -> bool:
    """The signs of the four suits count as letters."""
    return re.sub("[\u2660-\u2667]", "_", name).isidentifier()


def require_word(name: str, span: Span, what: str) -> None:
    if not is_word(name):
        hint = "a name is letters, digits and '_', and starts with a letter: my_name"
        raise Mistake(span, "bad-name", f"'{name[:60]}' cannot be the name of {what}", hint)


def require_free(name: str, span: Span, what: str, *, local: bool = False) -> None:
    require_word(name, span, what)
    if name in (_NEVER_LOCAL if local else _NEVER_GLOBAL) or _SEAT.fullmatch(name):
        message = f"'{name}' is a word of the language, so it cannot be the name of {what}"
        raise Mistake(span, "bad-name", message, f"use another name, such as 'the_{name}'")


def duplicate(name: str, span: Span, what: str, first: Span) -> Mistake:
    place = f"line {first.line}" + ("" if first.path == span.path else f" of {first.path}")
    return Mistake(span, "duplicate-name", f"'{name}' is already {what}, on {place}", "rename one of them")


def claim(name: str, span: Span, what: str, context: Context) -> bool:
    """Takes a global name for `what`. If it cannot be had, uses of it are not reported."""
    try:
        require_free(name, span, what)
        if name in context.claims:
            other, first = context.claims[name]
            if first.path == span.path and first.start > span.start:
                raise duplicate(name, first, what, span)
            raise duplicate(name, span, other, first)
    except Mistake as mistake:
        context.note(mistake)
        context.meanings.pop(name, None)
        context.broken.update([name, *re.findall(r"\w+", name)])
        return False
    context.claims[name] = (what, span)
    return True


def bind(name: str, type: Type, span: Span, scope: Scope, *, changeable: bool = False) -> Local:
    """A new local. A changeable one is as wide as what is later assigned to it."""
    with scope.context.recovering():
        require_free(name, span, "a value", local=True)
    if changeable:
        type = unify(type, scope.context.wider.get((scope.key, span), type)) or type
    local = scope.locals[name] = Local(name, type, span)
    if changeable:
        scope.changeable.add(local)
    if scope.context.seen is not None:
        scope.context.seen.setdefault(span, []).append(local)
    return local


def is_known(name: str, scope: Scope) -> bool:
    """As a local, a declaration or a word of the language. An attribute's or phase's name is still free."""
    context = scope.context
    tables = (scope.locals, context.claims, context.broken, context.option_values, _GIVEN, ("seats",))
    return any(name in table for table in tables) or name.lower() in (*TRUTHS, "none") or _is_seat(name)


def resolve(name: str, span: Span, scope: Scope, like: Type | None = None) -> Expr | Template:
    """`like` is the type that it is compared with, which tells a phase from a zone of the same name."""
    context = scope.context
    if name in scope.locals:
        local = scope.locals[name]
        if local is None:
            raise AlreadyReported
        return Read(local.type, span, local) if isinstance(local, Local) else replace(local, span=span)
    if like is not None and like.kind is Kind.PHASE and name in context.phases:
        return Const(PHASE, span, context.phases[name])
    for value in context.option_values.get(name, ()):
        if like is not None and like.scale == value.type.scale:
            return replace(value, span=span)
    if name in context.broken:
        raise AlreadyReported
    if name in context.claims:
        return _declared(name, span, scope)
    if name in _GIVEN:
        operator, type = _GIVEN[name]
        if name == "winners":
            scope.does(span, "winners")
        return Op(type, span, operator, (_me(span, scope),) if name in ("others", "opponents") else ())
    if name == "seats":
        return Const(NUMBER, span, context.seats, "seats")
    if name in context.attributes:
        return all_values(context.attributes[name], span)
    return _last_resort(name, span, scope, like)


def card_name(name: str, span: Span, context: Context) -> Expr:
    if name in context.card_names:
        return Const(NAME, span, context.card_names[name])
    if context.cards_broken:
        raise AlreadyReported
    if name in context.claims or name in context.phases or name in context.option_values:
        hint = f"quotes are only for the names of cards: write {name} without them"
        raise Mistake(span, "unknown-name", f"no card is called '{name}'", hint)
    if " " in name and not any(" " in each for each in context.card_names):
        raise context.unknown(span, "card", name, list(context.card_names), english_hints.TEXT)
    raise context.unknown(span, "card", name, list(context.card_names))


def require_phase(name: str, span: Span, context: Context) -> None:
    if name not in context.phases:
        raise context.unknown(span, "phase", name, list(context.phases))


def faces_with(name: str, span: Span, context: Context) -> frozenset[int]:
    if name not in context.abilities:
        if name in context.broken:
            raise AlreadyReported
        hint = f"'{name}' is an attribute: write 'card.{name}'" if name in context.attributes else ""
        hint = f"write 'card.{name} is not none'" if name in context.columns else hint
        raise context.unknown(span, "ability", name, [] if hint else list(context.abilities), hint)
    return context.abilities[name]


def _is_seat(name: str) -> bool:
    return _SEAT.fullmatch(name) is not None


def _me(span: Span, scope: Scope) -> Expr:
    return scope.holder or Op(PLAYER, span, Operator.ME)


def _declared(name: str, span: Span, scope: Scope) -> Expr | Template:
    context = scope.context
    meaning = context.meanings.get(name)
    if isinstance(meaning, Const):
        return replace(meaning, span=span)
    if scope.constant or meaning is None:
        message = f"'{name}' is {context.claims[name][0]}, but this must be known before the game starts"
        raise Mistake(span, "not-constant", message, "use only numbers, options and `seats` here")
    if isinstance(meaning, Zone):
        return zone_of(meaning, _me(span, scope) if meaning.per_player else None, span)
    if isinstance(meaning, Variable):
        if meaning.per == "card":
            message = f"each card has its own '{name}'"
            raise Mistake(span, "type-mismatch", message, f"say which card's: 'card.{name}' or 'this.{name}'")
        return variable_of(meaning, None if meaning.per == "game" else _me(span, scope), span)
    return meaning


def _last_resort(name: str, span: Span, scope: Scope, like: Type | None) -> Expr:
    context = scope.context
    if name.lower() == "none":
        return Const(NOTHING, span, NONE)
    values = context.option_values.get(name, [])
    if name.lower() in TRUTHS:
        return Const(TRUTH, span, TRUTHS[name.lower()])
    if len(values) == 1:
        return replace(values[0], span=span)
    if values:
        hint = f"compare it with its option directly: OPTION == {name}"
        raise Mistake(span, "type-mismatch", f"several options can be '{name}'", hint)
    if _is_seat(name):
        seat, most = int(name[1:]), context.allowed_players[-1]
        if seat > most:
            raise Mistake(span, "unknown-name", f"there is no player {name}", f"the last player is P{most}")
        return Const(PLAYER, span, seat - 1 if seat <= context.seats else NONE)
    if name in context.phases and not scope.constant:
        return Const(PHASE, span, context.phases[name])
    if name in context.response_windows and not scope.constant:
        return Const(WINDOW, span, context.response_windows[name])
    hint = HABITS.get(name, "")
    if name in context.columns:
        hint = f"say which card's: 'card.{name}' or 'this.{name}'"
    if name in english_hints.NOUNS and not did_you_mean(name, scope.locals):
        hint = english_hints.NOUNS[name]
    if name in context.card_names:
        hint = f'a card\'s name goes in quotes: "{name}"'
    elif name in context.abilities:
        hint = f"'{name}' is an ability: write 'card has {name}'"
    elif re.fullmatch(r"[pP][0-9]+", name):
        hint = "players are written P1, P2 and so on"
    elif re.search(rf"\b(?:let|choose|for) (?:\S+ )?{name}\b", scope.text.value[:20_000]):
        hint = (
            "a name made by 'let', 'choose' or 'for' lasts from there to the end of its block;"
            f" to keep it longer, write 'let {name} = none' before the block"
        )
    known = [*scope.locals, *context.claims, *context.attributes, *context.option_values, *context.phases]
    known += [*_GIVEN, "seats", "true", "false", "none"]
    otherwise = hint or "declare it under `zones`, `variables`, `options` or `define`, or with 'let'"
    if like is not None and like.kind is Kind.VALUE and not hint:
        otherwise = f"it is one of: {', '.join(list(context.labels[like.scale].values())[:20])}"
    raise context.unknown(span, "", name, [] if hint else known, otherwise)
