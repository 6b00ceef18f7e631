"""`Rules`: a checked ruleset, for one number of players and one choice of options.

Names are resolved, every expression has its type, and every conversion is written out, so that
readers of the model infer nothing. Nodes compare by identity.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, TypeVar, dataclass_transform

from rulesrun.diagnostics import Span
from rulesrun.language.model.types import NONE, Kind, Type
from rulesrun.reader.nodes import Entries, Text

_Class = TypeVar("_Class")


@dataclass_transform(frozen_default=True, eq_default=False)
def _node(cls: type[_Class]) -> type[_Class]:
    """mypy holds nodes frozen. Freezing them at run time too would slow every start."""
    return dataclass(eq=False, repr=False)(cls)


# What is on the table


Audience = Literal["everyone", "owner", "others", "nobody"]


@_node
class Option:
    name: str
    span: Span  # of the name, as in every declaration
    about: str
    type: Type  # a number, a truth, or a VALUE of the made-up attribute that its `one_of` names form
    value: int
    default: int
    allowed: range | tuple[int, ...] | None


@_node
class Attribute:
    name: str
    span: Span
    type: Type
    values: range | tuple[int, ...]  # in order
    labels: Mapping[int, str]  # the values that have names
    shown: bool = True  # on the faces of cards

    def word(self, value: int) -> str:
        if self.type.kind is Kind.TRUTH:
            return "true" if value else "false"
        return self.labels.get(value, "" if value == NONE else str(value))


@_node
class Face:
    """What is printed on a card, or on one side of a piece. They are in the order of the card list."""

    index: int
    name: str  # no two are alike: a side's is such as `Die 3`
    span: Span
    about: str
    attributes: Mapping[str, int]  # all of the ruleset's attributes
    abilities: tuple[Ability, ...]
    title: str  # the name that is printed, which the sides of a piece may share
    sides: tuple[int, ...] = ()  # the faces of its piece, this one among them. Equal sides repeat
    cells: Mapping[str, Text] = field(default_factory=dict)  # its effects, conditions and formulas


@_node
class Deck:
    name: str
    span: Span
    copies: Mapping[int, int]  # by face


@_node
class Batch:
    """Copies of a face, and where they start. In a per-player zone each player gets them."""

    face: Face
    copies: int
    zone: Zone  # its first pile, if it has several
    span: Span
    owner: int | None = None  # the one seat that gets them, if they are of a deck


@_node
class Zone:
    name: str
    span: Span
    about: str
    per_player: bool
    piles: int | None
    ordered: bool
    seen_by: Audience
    top_seen_by: Audience  # "nobody" unless stated
    grid: tuple[int, int] | None = None  # its rows and columns. The piles go row by row
    named_by: Attribute | None = None  # it has a pile for each value
    holds_deck: bool = False
    group_by: Attribute | None = None  # how a table lays its cards out. No rule reads it

    def pile_label(self, pile: int) -> str:
        """What goes between the brackets to name a pile, which is counted from 1."""
        if self.grid:
            return ",".join(str(part + 1) for part in divmod(pile - 1, self.grid[1]))
        return self.named_by.word(self.named_by.values[pile - 1]) if self.named_by else str(pile)


@_node
class Variable:
    name: str
    span: Span
    type: Type  # never a list
    per: Literal["game", "player", "team", "card"]
    start: int
    resets_each_turn: bool
    for_each: Attribute | None = None  # it is a counter for each value, and those have no gaps
    allowed: range | tuple[int, ...] | None = None  # the values that it may take. A secret has them
    seen_by: Audience = "everyone"
    shown: Audience = "everyone"  # at the table. It is no secret
    about: str = ""

    @property
    def is_secret(self) -> bool:
        return self.seen_by != "everyone"


# Expressions


@_node
class Local:
    """One binding of a name: a parameter, a choice, a `let`, a loop's item or `this`."""

    name: str
    type: Type
    span: Span


@_node
class Expr:
    type: Type
    span: Span


@_node
class Const(Expr):
    value: int  # never a list
    setting: str = ""  # the option that this is the value of, or "seats"


@_node
class Read(Expr):
    local: Local


@_node
class VariableOf(Expr):
    variable: Variable
    holder: Expr | None  # a player (for a team's variable too) or a card
    key: Expr | None = None  # which counter, of a variable with `for_each`


@_node
class ZoneOf(Expr):
    """A zone, or the list of its piles."""

    zone: Zone
    owner: Expr | None


@_node
class AttributeOf(Expr):
    attribute: Attribute
    card: Expr


@_node
class Has(Expr):
    card: Expr
    ability: str
    faces: frozenset[int]


@_node
class Can(Expr):
    """`me` has a choice that meets the conditions of an action with this `Action.key`."""

    key: str


class Operator(Enum):
    """Each comment gives the arguments. Lists are lists: zones and single items have been converted."""

    AND = auto()  # two or more truths, stopping early; so is OR
    OR = auto()
    NOT = auto()
    IF = auto()  # condition, then, else
    EQ = auto()  # two of one depth; so are NE to GE. `x is none` is EQ with a NONE constant
    NE = auto()
    LT = auto()
    LE = auto()
    GT = auto()
    GE = auto()
    IN = auto()  # an item, a list of such items
    ADD = auto()  # two numbers; so are SUBTRACT to REMAINDER. `-x` is `0 - x`
    SUBTRACT = auto()
    MULTIPLY = auto()
    DIVIDE = auto()
    REMAINDER = auto()
    ABS = auto()

    LIST = auto()  # its items; `[]` has none
    RANGE = auto()  # first, last
    SINGLE = auto()  # an item that is no list, as a list of one, or of none for `none`
    CARDS = auto()  # a zone, as its cards from the bottom; `none` has none
    JOIN = auto()  # two lists
    WITHOUT = auto()  # two lists: each item of the second takes one equal item out of the first
    INDEX = auto()  # a list, a number from 1
    SIZE = auto()  # a list; so are EMPTY to RANDOM
    EMPTY = auto()
    FIRST = auto()  # also `.bottom`. Of no lists, FIRST, LAST, MIN, MAX and RANDOM give an empty list
    LAST = auto()  # `.top`
    ANY = auto()  # of truths; so is ALL
    ALL = auto()
    SUM = auto()
    DISTINCT = auto()
    MIN = auto()  # of a Query with keys, the first item with the least key. `min(a, b)` is MIN of a LIST
    MAX = auto()
    RANDOM = auto()
    TOP = auto()  # a number, a list: that many items from its end, in their order

    NAME_OF = auto()  # a card; so are ZONE_OF to PLACE
    ZONE_OF = auto()
    OWNER = auto()
    FACE_UP = auto()
    PLACE = auto()  # from 1 at the bottom, and `none` in an unordered zone
    CARD_NAMED = auto()  # a name: the first card in the game that has it, or `none`

    ROW = auto()  # a pile; so are COLUMN to AROUND. Off a grid, each gives `none` or no piles
    COLUMN = auto()
    ABOVE = auto()
    BELOW = auto()
    LEFT = auto()
    RIGHT = auto()
    NEIGHBOURS = auto()
    AROUND = auto()
    SQUARE = auto()  # the piles of one whole grid, a row, a column
    ROWS = auto()  # some piles, as lists of piles; so are COLUMNS and REGIONS
    COLUMNS = auto()
    REGIONS = auto()
    LINES = auto()  # some piles, a length

    ME = auto()  # no arguments, down to WINNERS
    ACTIVE = auto()
    EVERYONE = auto()
    PLAYERS = auto()
    TURNS = auto()
    PHASE = auto()
    WINNERS = auto()
    OTHERS = auto()  # a player; so are the rest
    OPPONENTS = auto()
    NEXT = auto()
    PREVIOUS = auto()
    SEAT = auto()  # from 1
    TEAM = auto()  # from 1


@_node
class Op(Expr):
    operator: Operator
    args: tuple[Expr, ...] = ()


@_node
class Clause:
    """`for item in items if condition`, in a query."""

    item: Local
    items: Expr
    condition: Expr | None


@_node
class Query(Expr):
    result: Expr
    clauses: tuple[Clause, ...]
    keys: tuple[Expr, ...] = ()  # `by`. A key may be a list


@_node
class CardSets(Expr):
    shape: Literal["subsets", "groups", "runs"]
    items: Expr  # cards; `subsets` takes any list of single items
    attribute: Attribute | None  # None for `subsets`, and for `groups` by name
    fewest: Expr
    most: Expr


@_node
class Call(Expr):
    define: Define
    args: tuple[Expr, ...]


@_node
class Offer(Expr):
    window: str
    players: Expr


# Statements


@dataclass(frozen=True)
class Facts:
    """What a statement itself does, apart from the blocks and calls inside it. It reads its expressions."""

    moves: tuple[Expr, Expr] | None = None  # the cards, or the zone that they leave; and where they go
    refills: bool = False  # it runs the `when_empty` of the zone that they leave
    shuffles: Expr | None = None
    turns: Expr | None = None  # the pieces that it may give another side
    flips: bool = False
    face_up: Expr | None = None  # the cards that it may leave face up, or their zone
    sets: Local | Variable | None = None
    passes_turn: bool = False
    reseats: bool = False  # it changes the order of play, or who is in it
    eliminates: bool = False
    pauses: bool = False  # a player has to decide
    jumps: bool = False  # the statement after it does not run

    @property
    def changes_table(self) -> bool:
        """Whether it changes the cards, the turn or the order of play."""
        return bool(
            self.moves or self.shuffles or self.turns or self.flips or self.passes_turn or self.reseats
        )


@_node
class StatementBase:
    span: Span

    @abstractmethod
    def facts(self) -> Facts: ...


Block = tuple["Statement", ...]
Words = tuple[str | Expr, ...]  # text, with the expressions that were in braces


@_node
class Move(StatementBase):
    cards: Expr
    to: Expr
    bottom: bool
    face_up: bool
    at: Expr | None = None  # the place of the first card, from 1 at the bottom

    def facts(self) -> Facts:
        return Facts(moves=(self.cards, self.to), face_up=self.to if self.face_up else None)


@_node
class Deal(StatementBase):
    count: Expr
    source: Expr
    to: Expr
    each: Local | None  # for `to each hand`: the player being dealt to, whom `to` reads
    bottom: bool
    face_up: bool

    def facts(self) -> Facts:
        return Facts(moves=(self.source, self.to), refills=True, face_up=self.to if self.face_up else None)


@_node
class Shuffle(StatementBase):
    zones: Expr  # a list

    def facts(self) -> Facts:
        return Facts(shuffles=self.zones)


@_node
class Flip(StatementBase):
    cards: Expr
    up: bool

    def facts(self) -> Facts:
        return Facts(flips=True, face_up=self.cards if self.up else None)


@_node
class Roll(StatementBase):
    cards: Expr

    def facts(self) -> Facts:
        return Facts(turns=self.cards)


@_node
class Turn(StatementBase):
    cards: Expr
    side: Expr | None  # from 1. None for the next one

    def facts(self) -> Facts:
        return Facts(turns=self.cards)


@_node
class Disclose(StatementBase):
    """`reveal`, of a secret variable."""

    secret: VariableOf
    players: Expr

    def facts(self) -> Facts:
        return Facts()


@_node
class Reveal(StatementBase):
    cards: Expr
    players: Expr

    def facts(self) -> Facts:
        return Facts()


@_node
class Tell(StatementBase):
    question: Expr
    card: Local
    cards: Expr

    def facts(self) -> Facts:
        return Facts()


@_node
class Slip(StatementBase):
    card: Expr
    zone: Expr

    def facts(self) -> Facts:
        return Facts(moves=(self.card, self.zone), pauses=True)


@_node
class Assign(StatementBase):
    """`let` and `=`. `x += e` is `x = x + e`."""

    target: Read | VariableOf
    value: Expr

    def facts(self) -> Facts:
        return Facts(sets=self.target.local if isinstance(self.target, Read) else self.target.variable)


@_node
class If(StatementBase):
    condition: Expr
    then: Block
    otherwise: Block

    def facts(self) -> Facts:
        return Facts()


@_node
class For(StatementBase):
    """The list is worked out once, before the first round."""

    item: Local
    items: Expr
    body: Block

    def facts(self) -> Facts:
        return Facts()


@_node
class While(StatementBase):
    condition: Expr
    body: Block

    def facts(self) -> Facts:
        return Facts()


@_node
class Break(StatementBase):
    def facts(self) -> Facts:
        return Facts(jumps=True)


@_node
class Return(StatementBase):
    value: Expr | None

    def facts(self) -> Facts:
        return Facts(jumps=True)


@_node
class Choose(StatementBase):
    chooser: Expr
    target: Local
    items: Expr  # with any `if` folded in, as a Query
    optional: bool  # `may`
    fewest: Expr | None = None  # with `most`, for `choose 1..4 cards`, whose target is a list
    most: Expr | None = None
    so_far: Local | None = None  # once the compiler has split that into single picks: those already made
    asking: Words = ()
    # Of a `choose one`: the target is a label's number, and an `If` for each label follows this statement.
    labels: tuple[str, ...] = ()

    def facts(self) -> Facts:
        return Facts(sets=self.target, pauses=True)


@_node
class As(StatementBase):
    player: Expr
    body: Block

    def facts(self) -> Facts:
        return Facts()


@_node
class PassTurn(StatementBase):
    to: Expr | None

    def facts(self) -> Facts:
        return Facts(passes_turn=True)


@_node
class ReverseOrder(StatementBase):
    def facts(self) -> Facts:
        return Facts(reseats=True)


@_node
class SitOut(StatementBase):
    """`eliminate`, or with `out` false, `restore`."""

    players: Expr
    out: bool

    def facts(self) -> Facts:
        return Facts(reseats=True, eliminates=True)


@_node
class Goto(StatementBase):
    phase: str

    def facts(self) -> Facts:
        return Facts(jumps=True)


@_node
class Say(StatementBase):
    parts: Words

    def facts(self) -> Facts:
        return Facts()


@_node
class Pause(StatementBase):
    """Holds the picture for people. It is no decision."""

    parts: Words

    def facts(self) -> Facts:
        return Facts()


@_node
class Record(StatementBase):
    name: str
    value: Expr  # any single item but a card or zone

    def facts(self) -> Facts:
        return Facts()


@_node
class Do(StatementBase):
    """A procedure call or an `offer`, with its result unused."""

    call: Expr

    def facts(self) -> Facts:
        return Facts()


# These unions are closed, so mypy names each `match` that a new statement is missing from.
Handling = Move | Deal | Shuffle | Flip | Roll | Turn | Reveal | Tell
Deed = Handling | Disclose | ReverseOrder | SitOut | Say | Pause | Record  # never asks anyone
Statement = Deed | Slip | Assign | If | For | While | Break | Return | Choose | As | PassTurn | Goto | Do


# Rules


@dataclass(eq=False, repr=False)
class Define:
    """A `define`, checked for one list of argument types. It is filled in late, as it may call itself.

    A named expression has the body `(Return(expression),)`. `me` is the caller's.
    """

    name: str
    span: Span
    parameters: tuple[Local, ...]
    result: Type
    body: Block = ()
    procedure: bool = False  # it changes something, pauses or uses `random`, or a trigger hears its call
    modifiers: list[Modifier] = field(default_factory=list)  # those under `triggers` first
    about: Words = ()
    why_not: Say | None = None
    constants: Mapping[str, Const] = field(default_factory=dict)  # parameters that its body has put in
    # Set on the define that stands for an effect, condition or formula on cards. Its one parameter is the
    # card, and its body calls the define of that card's cell, as `cells` gives it by face.
    column: str = ""
    cells: dict[int, Define] = field(default_factory=dict)

    @property
    def expression(self) -> Expr | None:
        """The expression that is the define's whole body. None for a procedure or a longer body.

        Modifiers may still change the value that a call gives.
        """
        match self.body:
            case (Return(value=value),) if not self.procedure:
                return value
        return None


@_node
class Ability:
    """An ability with its constants filled in: `zap(2)` and `zap(5)` are two of these."""

    name: str
    span: Span
    about: str
    arguments: tuple[str, ...]  # as written


@_node
class Carrier:
    """The cards that a rule is printed on, and where it is live."""

    ability: Ability
    this: Local
    faces: frozenset[int]  # empty if no card lists the ability
    zones: tuple[Zone, ...]  # every zone, if `in` is left out


@_node
class Saying:
    words: Words
    condition: Expr | None = None


Wording = tuple[Saying, ...]  # of which the first whose condition holds is said


@_node
class Choice:
    pick: Local
    items: Expr
    why_not: Wording = ()


@_node
class Action:
    name: str
    key: str  # "phase.action", or the name of the ability or shared action
    span: Span
    about: str
    carrier: Carrier | None
    phases: tuple[str, ...]
    windows: tuple[str, ...]  # "anytime" counts as one
    choices: tuple[Choice, ...]
    conditions: tuple[Expr, ...]
    priority: Expr | None
    body: Block
    why_not: Mapping[Expr, Say] = field(default_factory=dict)  # by condition
    secret: bool = False  # others do not hear its picks
    label: Wording = ()
    why_first: Wording = ()  # the `why_not` of its priority

    @property
    def wordings(self) -> tuple[Wording, ...]:
        """What only a table says of it."""
        return self.label, self.why_first, *(choice.why_not for choice in self.choices)


# A place in an event: a new name that takes what is there, or a value that it must equal.
Pattern = Local | Expr


@_node
class CardEvent:
    kind: Literal["enters", "leaves"]
    card: Pattern
    # A Local takes the zone. An Expr is a list of zones, which may read `owner`.
    zones: Pattern
    owner: Local | None  # the new name in `card enters p.hand`, which takes the zone's owner


@_node
class TurnEvent:
    kind: Literal["starts", "ends"]


@_node
class CallEvent:
    kind: Literal["before", "after", "instead_of"]
    define: Define
    args: tuple[Pattern, ...]


@_node
class Whenever:
    condition: Expr


@_node
class Trigger:
    """One that hears a procedure is here once for each `Define` of it."""

    name: str
    span: Span
    about: str
    carrier: Carrier | None
    event: CardEvent | TurnEvent | CallEvent | Whenever
    conditions: tuple[Expr, ...]
    body: Block
    before: Mapping[Local, Expr] = field(default_factory=dict)  # each `was(...)`, as the card moves


@_node
class Modifier:
    name: str
    span: Span
    about: str
    carrier: Carrier | None
    args: tuple[Pattern, ...]
    value: Local
    conditions: tuple[Expr, ...]
    to: Expr


@_node
class Next:
    span: Span
    phase: str
    condition: Expr | None


@_node
class Phase:
    name: str
    span: Span
    about: str
    body: Block
    player: Expr | None  # None for `active`
    together: Expr | None
    interruptible: bool
    next: tuple[Next, ...]


@_node
class Win:
    span: Span
    when: Expr | None
    who: Expr | None
    keys: tuple[Expr, ...]  # of `highest` or `lowest`. A key may be a list
    highest: bool


@_node
class Preference:
    """One line of a strategy, for one of the actions that have its name. `pass` has no action."""

    span: Span
    action: Action | None
    condition: Expr | None
    by: Expr | None


@_node
class Strategy:
    name: str
    span: Span
    about: str
    bot: str
    avoid: tuple[Preference, ...]
    prefer: tuple[tuple[Preference, ...], ...]  # by line


@_node
class Market:
    """What the ruleset says of how cards are acquired. `balance` finds out the rest from play."""

    action: str = ""
    price: Attribute | None = None
    to: Zone | None = None


@_node
class Figure:
    """An entry of `show`. Where each player or card has one, `me` is that player, or the owner of `card`."""

    name: str
    span: Span
    about: str
    per: Literal["game", "player", "team", "card"]
    value: Expr
    when: Expr | None
    card: Local | None
    zones: tuple[Zone, ...]  # where a card has it
    seen_by: Audience  # who has it even if it reads what they do not know
    shown: Audience


@_node
class Rules:
    name: str
    about: str
    span: Span  # the start of the ruleset's own file
    assumptions: tuple[str, ...]
    allowed_players: range
    seats: int
    teams: int | None
    options: tuple[Option, ...]
    attributes: tuple[Attribute, ...]  # those printed on cards
    labels: Mapping[str, Mapping[int, str]]  # by `Type.scale`, options' made-up attributes too
    faces: tuple[Face, ...]
    batches: tuple[Batch, ...]
    zones: tuple[Zone, ...]
    when_empty: Mapping[Zone, Block]
    variables: tuple[Variable, ...]
    defines: tuple[Define, ...]  # those that something calls
    abilities: tuple[Ability, ...]
    actions: tuple[Action, ...]  # phases' own in file order, then shared ones, then abilities'
    triggers: tuple[Trigger, ...]  # those under `triggers` in file order, then abilities'
    phases: tuple[Phase, ...]
    wins: tuple[Win, ...]
    payoff: Expr | None
    goal: Expr | None
    invariants: tuple[Expr, ...]
    examples: tuple[Entries, ...]  # as written: each may have its own players and options
    columns: tuple[Define, ...] = ()  # the effects, conditions and formulas on cards
    role: Expr | None = None
    decks: tuple[Deck, ...] = ()
    seated_decks: tuple[Deck, ...] = ()  # by seat
    strategies: tuple[Strategy, ...] = ()
    market: Market = field(default_factory=Market)
    figures: tuple[Figure, ...] = ()

    @property
    def card_count(self) -> int:
        """How many cards the game has, counting every player's copies."""
        return sum(batch.copies * len(self.owners_of(batch)) for batch in self.batches)

    def owners_of(self, batch: Batch) -> Sequence[int]:
        """The seats that each get the batch. In a shared zone it is seat 0 alone."""
        return range(self.seats if batch.zone.per_player else 1) if batch.owner is None else [batch.owner]


Part = Expr | Statement | Clause
