"""What the checker knows: about the whole ruleset (`Context`), and at one place in it (`Scope`)."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rulesrun import limits
from rulesrun.diagnostics import Diagnostic, Span, did_you_mean
from rulesrun.language.model.nodes import Attribute, Const, Define, Expr, Face, Local, Variable, Zone
from rulesrun.language.model.types import NOTHING, Type
from rulesrun.language.syntax.parser import parse
from rulesrun.language.syntax.tree import ABSENT, Syntax
from rulesrun.reader.nodes import Node, Text
from rulesrun.text import quoted as in_quotes

_OFFER = re.compile(r"\boffer\s*\(\s*([^\s,()]+)")
_NEAR_MISS_WORK = 50_000  # names compared in search of near misses, which is slow

# What each expression and binding was checked into: once for each use of the define or ability that holds it.
Seen = dict[Span, list[Expr | Local]]


class Mistake(Exception):
    """Abandons the expression or statement being checked."""

    def __init__(self, span: Span, code: str, message: str, hint: str) -> None:
        self.diagnostic: Diagnostic | None = Diagnostic(span, code, message, hint)


class NoSuchMember(Mistake):
    def __init__(self, span: Span, subject: Span, message: str, hint: str) -> None:
        super().__init__(span, "type-mismatch", message, hint)
        self.subject = subject


class AlreadyReported(Mistake):
    """What is being checked rests on something that has its own error."""

    def __init__(self) -> None:
        self.diagnostic = None


class GiveUp(Exception):
    """Abandons the whole check, with the errors found so far."""


@dataclass(eq=False)
class Footprint:
    """What a piece of the rules does itself, and whom it calls. `effects` follows the calls."""

    # "change", "pause", "goto", "winners", and "heard" at the event of a trigger on a define's call
    does: dict[str, Span] = field(default_factory=dict)
    calls: list[tuple[Instance, Span, str]] = field(default_factory=list)  # with the `Scope.pure` there
    cans: list[tuple[str, Span]] = field(default_factory=list)
    ignores: list[tuple[Define, Span]] = field(default_factory=list)  # calls whose result is not used


@dataclass(eq=False)
class Template:
    """A `define` as written."""

    name: str
    span: Span
    parameters: dict[str, Span]
    node: Node
    own: bool  # not from a library
    faulty: bool = False  # it has a syntax error
    tree: Syntax = ABSENT  # a block, or else an expression. Absent for a YAML list
    about: Text | None = None
    why_not: Text | None = None
    fixed: frozenset[str] = frozenset()  # parameters that its labels may show, if they are constants
    column: str = ""  # "effect", "condition" or "formula", for the define of such an attribute or of a cell
    cells: dict[int, Template] | None = None  # by face, for the attribute's


@dataclass(eq=False)
class Returns:
    """The result of the define or `instead_of` being checked."""

    type: Type = NOTHING
    fixed: bool = False
    relied_on: bool = False  # something has been checked against `type`
    failed: bool = False


@dataclass(eq=False)
class Instance:
    """A `define` for one list of argument types."""

    template: Template
    key: Hashable
    define: Define
    footprint: Footprint
    returns: Returns
    gives: bool  # it has a result
    first_call: Span
    errors: range = range(0)  # the places in `Context.errors` that checking it filled
    modified: Span | None = None  # a `modifies` that names it


@dataclass(eq=False)
class Context:
    allowed_players: range
    seats: int
    call: Callable[[Template, list[Expr], Span, Scope], Instance]
    errors: list[Diagnostic] = field(default_factory=list)
    failures: int = 0  # unlike `errors`, this counts what was already reported

    claims: dict[str, tuple[str, Span]] = field(default_factory=dict)  # name: what it is, and where
    meanings: dict[str, Const | Zone | Variable | Template] = field(default_factory=dict)
    broken: set[str] = field(default_factory=set)  # names whose declaration has an error
    attributes: dict[str, Attribute] = field(default_factory=dict)
    columns: dict[str, Template] = field(default_factory=dict)  # the attributes that hold code
    labels: dict[str, dict[int, str]] = field(default_factory=dict)
    option_values: dict[str, list[Const]] = field(default_factory=dict)  # two options may share a word
    card_names: dict[str, int] = field(default_factory=dict)
    cards_broken: bool = False
    faces: list[Face] = field(default_factory=list)
    copies: dict[int, int] = field(default_factory=dict)
    abilities: dict[str, frozenset[int]] = field(default_factory=dict)  # the faces that list each
    phases: dict[str, int] = field(default_factory=dict)
    action_keys: dict[str, list[str]] = field(default_factory=dict)
    windows: set[str] = field(default_factory=set)
    response_windows: dict[str, int] = field(default_factory=dict)  # the words in `during` that are no phase
    lacking: dict[Span, str] = field(default_factory=dict)  # where a member is missing, and from what

    # A type that turns out too narrow is noted in `wider`, and the rules are checked again.
    wider: dict[Hashable, Type] = field(default_factory=dict)
    widened: Span | None = None
    instances: dict[Hashable, Instance] = field(default_factory=dict)
    footprints: list[tuple[str, Footprint]] = field(default_factory=list)  # of rules, with their role
    depth: int = 0  # of expressions and blocks on this thread's stack
    chain: int = 0  # of defines being checked, each for the one before
    work: int = 0
    near_miss_work: int = 0
    seen: Seen | None = None  # filled in for an editor

    def report(self, span: Span, code: str, message: str, hint: str) -> None:
        self.note(Mistake(span, code, message, hint))

    def note(self, mistake: Mistake) -> None:
        self.failures += 1
        if mistake.diagnostic is not None:
            self.errors.append(mistake.diagnostic)
            if isinstance(mistake, NoSuchMember):
                self.lacking[mistake.diagnostic.span] = mistake.subject.text
            if len(self.errors) >= limits.ERRORS:
                raise GiveUp

    def spend(self, span: Span) -> None:
        self.work += 1
        if self.work > limits.EXPRESSIONS:
            message = f"the rules come to more than {limits.EXPRESSIONS} expressions"
            hint = "a define or ability counts again for each different use: make the big ones smaller"
            self.report(span, "limit", message, hint)
            raise GiveUp

    @contextmanager
    def recovering(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.note(mistake)

    def parse(self, text: Text, start: str) -> Syntax:
        parsed = parse(text.value, start)
        self.windows.update(_OFFER.findall(text.value))
        for fault in parsed.faults:
            self.report(text.locate(fault.start, fault.end), fault.code, fault.message, fault.hint)
        return parsed.tree

    def widen(self, key: Hashable, to: Type, span: Span) -> None:
        if self.wider.get(key) != to:
            self.wider[key] = to
            self.widened = span

    def suggest(self, name: str, known: list[str], otherwise: str = "") -> str:
        """A hint for a name that is not in `known`: a near miss, or else `otherwise`, or else the choices."""
        self.near_miss_work += len(known)
        hint = did_you_mean(name, known) if self.near_miss_work < _NEAR_MISS_WORK else ""
        some = ", ".join(known[:12]) + (", ..." if len(known) > 12 else "")
        return hint or otherwise or (f"there are: {some}" if known else "the ruleset has none: add it")

    def unknown(self, span: Span, what: str, name: str, known: list[str], otherwise: str = "") -> Mistake:
        message = f"{f'no {what}' if what else 'nothing'} is called '{name[:60]}'"
        return Mistake(span, "unknown-name", message, self.suggest(name, known, otherwise))

    def scope(self, role: str, pure: str = "", key: Hashable = None) -> Scope:
        """The scope of a new rule."""
        footprint = Footprint()
        self.footprints.append((role, footprint))
        return Scope(self, footprint, key, pure)

    def constant_scope(self) -> Scope:
        return Scope(self, Footprint(), None, "a fixed value", constant=True)


@dataclass(slots=True)
class Scope:
    context: Context
    footprint: Footprint
    key: Hashable  # tells apart the several checks of one text: a define's, an ability's
    pure: str  # where we are, if nothing may change here: "a query"
    text: Text = field(default=Text.loose("", ""))
    # An Expr is an ability's constant. None is a name whose binding has an error.
    locals: ChainMap[str, Local | Expr | None] = field(default_factory=ChainMap)
    changeable: set[Local] = field(default_factory=set)  # bound by `let`, `choose` or a call
    phase: str = ""
    constant: bool = False
    holder: Expr | None = None  # whose a bare per-player name is, if not `me`'s
    in_loop: bool = False
    returns: Returns | None = None
    before: dict[Local, Expr] | None = None  # each `was(...)` so far, in a trigger on a move

    def span(self, node: Syntax) -> Span:
        return self.text.locate(node.start, node.end)

    def reading(self, text: Text) -> Scope:
        """The same names, in another scalar."""
        return replace(self, text=text)

    def inner(self, pure: str = "") -> Scope:
        return replace(self, locals=self.locals.new_child(), pure=self.pure or pure)

    def does(self, span: Span, *what: str) -> None:
        for each in what:
            self.footprint.does.setdefault(each, span)


def quoted(span: Span) -> str:
    """What the ruleset says there, short enough for a message."""
    return in_quotes(span.source.text[span.start : min(span.end, span.start + 200)], 50)
