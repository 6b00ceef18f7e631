"""Every key of a ruleset, with its shape and its help. Checks and the JSON Schema both come from here."""

from __future__ import annotations

from typing import Any

from rulesrun.reader.shapes import Either, Expression, Key, ListOf, Named, Record, Scalar, Shape

FORMAT = 1
CELL_KINDS = ("effect", "condition", "formula")  # of the attributes that hold code

PROSE = Scalar("prose")
NAME = Scalar("name")
VALUE = Scalar("value")
TRUTH = Scalar("truth")
STATEMENTS = Scalar("statements")
EXPRESSION = Expression()
ONE_OR_MORE = Either(VALUE, ListOf(VALUE))
AUDIENCE = Scalar("value", ("everyone", "owner", "others", "nobody"))

ABOUT = Key(PROSE, "Text for people. Rulebooks and tables show it.")
WHY_NOT = Key(PROSE, "What a player is told when this stops their move. It fills in {expressions}.")

_DEFINITION = Either(Scalar("definition"), ListOf(EXPRESSION))
DEFINE = Record(
    "a define with words",
    {
        "is": Key(_DEFINITION, "An expression, or under `|` a function."),
        "do": Key(STATEMENTS, "A procedure."),
        "about": Key(PROSE, "What it does, as cards and choices say it. It fills in {expressions}."),
        "why_not": WHY_NOT,
    },
)
_CONDITION = Either(
    EXPRESSION,
    Record("a condition with words", {"is": Key(EXPRESSION, "The condition.", True), "why_not": WHY_NOT}),
)
_CONDITIONS = Either(_CONDITION, ListOf(_CONDITION))
_SAYING = Record(
    "a text with a condition",
    {
        "if": Key(EXPRESSION, "When this text is the one to say.", True),
        "say": Key(PROSE, "The text. It fills in {expressions}.", True),
    },
)
_WORDING = Either(PROSE, ListOf(Either(PROSE, _SAYING)))
_PICK = Record(
    "a pick with words",
    {
        "from": Key(EXPRESSION, "The list to pick from.", True),
        "why_not": Key(_WORDING, "What a player is told who tries something else."),
    },
)
_PRIORITY = Record(
    "a priority with words",
    {
        "is": Key(VALUE, "The priority.", True),
        "why_not": Key(_WORDING, "What a player is told when this move comes before theirs."),
    },
)
_SIDE = Named(ONE_OR_MORE)

ATTRIBUTE = Record(
    "an attribute",
    {
        "values": Key(ONE_OR_MORE, "A list, a range or `boolean`.", required=True),
        "shown": Key(Scalar("value", ("everyone", "nobody")), "`nobody` keeps it off the faces of cards."),
    },
)

OPTION = Record(
    "an option",
    {
        "about": ABOUT,
        "default": Key(VALUE, "The value when --set does not give one.", required=True),
        "range": Key(VALUE, "The numbers allowed, such as 1..18."),
        "one_of": Key(ListOf(VALUE), "The values allowed."),
    },
)

CARD = Record(
    "a card",
    {
        "name": Key(NAME, 'What the card is called. "{rank}{suit}" fills in its attributes.'),
        "about": ABOUT,
        "copies": Key(VALUE, "How many there are. Default 1. It may use options and `seats`."),
        "abilities": Key(ListOf(VALUE), "The abilities that the card carries, such as [wild, zap(2)]."),
        "in": Key(VALUE, "The zone where the card starts. Default: the first zone."),
        "image": Key(ONE_OR_MORE, "Its art: a picture under the ruleset's folder, such as art/skiff.png."),
        "sides": Key(
            Either(Either(VALUE, _SIDE), ListOf(Either(VALUE, _SIDE))),
            "Makes it one piece that shows one side at a time: {pips: 1..6}, or a list of sides.",
        ),
        "from": Key(NAME, "A .csv, .tsv or .xlsx table of cards, in place of this row."),
        "sheet": Key(NAME, "With `from`: which sheet of the workbook, if several hold cards."),
        # These take any shape that an attribute's value may have, since an attribute may have their names.
        "columns": Key(
            Either(ONE_OR_MORE, Named(VALUE)),
            "With `from`: the key that each heading gives, as in {Title: name}. `none` sets a column aside.",
        ),
        "skip_rows": Key(ONE_OR_MORE, "With `from`: rows that are not cards, by name or as `row 7`."),
        "encoding": Key(ONE_OR_MORE, "With `from`: the encoding of a .csv file that is not UTF-8."),
    },
    others=ONE_OR_MORE,
)
TABLE_KEYS = ("from", "sheet", "columns", "skip_rows", "encoding")
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")

ZONE = Record(
    "a zone",
    {
        "about": ABOUT,
        "seen_by": Key(AUDIENCE, "Who sees its cards: everyone, owner, others or nobody.", required=True),
        "top_seen_by": Key(AUDIENCE, "Who sees its top card as well."),
        "per": Key(Scalar("value", ("player",)), "`player` gives each player one."),
        "piles": Key(
            VALUE, "Makes it a row of this many piles, or with an attribute, a pile for each value."
        ),
        "grid": Key(VALUE, "Makes it a grid of piles, as ROWSxCOLUMNS: 3x4."),
        "holds": Key(Scalar("value", ("deck",)), "`deck` starts each player's deck here."),
        "ordered": Key(TRUTH, "`false` for a zone with no top or bottom, such as a hand."),
        "group_by": Key(VALUE, "An attribute by which the table lays its cards out. It changes no rule."),
        "when_empty": Key(STATEMENTS, "Runs when `deal` finds the zone empty."),
    },
)

VARIABLE = Record(
    "a variable",
    {
        "about": ABOUT,
        "start": Key(VALUE, "Its first value."),
        "type": Key(VALUE, "For one that starts as none: player, card, zone or an attribute's name."),
        "per": Key(Scalar("value", ("player", "team", "card")), "Gives each player, team or card its own."),
        "resets": Key(Scalar("value", ("turn",)), "`turn` puts it back to `start` when the turn passes."),
        "for_each": Key(VALUE, "An attribute: makes it a counter for each value, as in gems[red]."),
        "range": Key(VALUE, "The numbers that it may hold, such as 0..20."),
        "seen_by": Key(AUDIENCE, "Makes it a secret. It needs a `range`, or a type with few values."),
        "shown": Key(AUDIENCE, "Who has it on the table. It is still no secret: bots can count."),
    },
)

FIGURE = Record(
    "a figure",
    {
        "about": ABOUT,
        "is": Key(EXPRESSION, "Its value. `none` and `false` are not drawn.", required=True),
        "per": Key(
            Scalar("value", ("player", "team", "card")), "Works it out for each `me`, or each `card`."
        ),
        "in": Key(ONE_OR_MORE, "With `per: card`: the zones where cards have it. Default: all of them."),
        "when": Key(EXPRESSION, "It is drawn only while this holds."),
        "seen_by": Key(AUDIENCE, "Who sees it even when it reads cards or secrets that they do not know."),
        "shown": Key(AUDIENCE, "Who has it on the table. Default: everyone."),
    },
)

_ACTION = {
    "about": ABOUT,
    "label": Key(_WORDING, "Its button, as a command. It fills in {expressions}, which may use its picks."),
    "choose": Key(
        Named(Either(EXPRESSION, _PICK)),
        "What the player picks, as `name: list`. A line may use those above.",
    ),
    "when": Key(_CONDITIONS, "A condition that must hold, or a list of them."),
    "secret": Key(TRUTH, "`true` lets others see the action's name, and `?` for its picks."),
    "priority": Key(
        Either(VALUE, _PRIORITY), "Only the legal moves of the highest priority are offered. Default 0."
    ),
    "do": Key(STATEMENTS, "What happens. Put several statements under `do: |`."),
}
_DURING = {"during": Key(ONE_OR_MORE, "When the action is offered: phases, `anytime`, or a window.")}
_TRIGGER = {
    "about": ABOUT,
    "after": Key(VALUE, "The event that sets it off, such as `this enters pile` or a procedure's call."),
    "before": Key(VALUE, "The procedure's call that it runs before."),
    "instead_of": Key(VALUE, "The procedure's call that it replaces."),
    "whenever": Key(EXPRESSION, "A condition. `do` runs until it no longer holds."),
    "modifies": Key(VALUE, "The defined function whose result it changes, such as `power(card)`."),
    "to": Key(EXPRESSION, "The new result. `value` is the result so far."),
    "when": _ACTION["when"],
    "do": _ACTION["do"],
}
_IN = {"in": Key(ONE_OR_MORE, "The zones where the ability is live. Default: all of them.")}

PHASE = Record(
    "a phase",
    {
        "about": ABOUT,
        "do": Key(STATEMENTS, "Runs when the phase is entered."),
        "player": Key(VALUE, "Who decides. Default: `active`."),
        "together": Key(EXPRESSION, "Players who all choose in secret; their moves then run in seat order."),
        "interruptible": Key(TRUTH, "`false` keeps `anytime` actions out of this phase."),
        "actions": Key(Named(Record("a phase's action", _ACTION)), "What the player may do, by name."),
        "next": Key(ONE_OR_MORE, "Where to go, as `PHASE` or `PHASE if CONDITION`. The first that holds."),
    },
)

WIN = Record(
    "a win condition",
    {
        "about": ABOUT,
        "when": Key(EXPRESSION, "The game ends when this holds. With nothing to pick a winner, in a draw."),
        "who": Key(EXPRESSION, "Asked of each player. Those for whom it holds win."),
        "highest": Key(EXPRESSION, "The player with the most wins. A list breaks ties."),
        "lowest": Key(EXPRESSION, "The player with the least wins. A list breaks ties."),
    },
)

STEP = Record(
    "a step",
    {
        "move": Key(ONE_OR_MORE, "A move to make: its action, then its choices. Or a list of moves."),
        "illegal": Key(VALUE, "A move that must not be allowed."),
        "moves": Key(ListOf(VALUE), "Exactly these moves are legal."),
        "expect": Key(EXPRESSION, "A condition that must hold."),
        "asked": Key(VALUE, "The player whose decision it is."),
        "winners": Key(ListOf(VALUE), "The game is over and these players won; [] for a draw or a loss."),
    },
    one_key=True,
)

EXAMPLE = Record(
    "an example",
    {
        "name": Key(PROSE, "What the example shows.", required=True),
        "about": ABOUT,
        "players": Key(VALUE, "How many play. Default: the fewest allowed."),
        "set": Key(
            Named(VALUE), "Options, as `name: value`; also `decks`, and numbers such as `Skiff.cost`."
        ),
        "seed": Key(VALUE, "The seed for shuffles. Default 0."),
        "given": Key(
            Named(Either(EXPRESSION, ListOf(EXPRESSION))),
            "The position: `phase`, `active`, variables, zones from bottom to top, `rest` and `face_up`.",
        ),
        "steps": Key(ListOf(STEP), "Moves to make and things to check, in order.", required=True),
    },
)

STRATEGY = Record(
    "a strategy",
    {
        "about": ABOUT,
        "prefer": Key(
            ListOf(VALUE), "Lines such as `buy if card.cost > 5 by card.cost`. The first that fits."
        ),
        "avoid": Key(
            ListOf(VALUE), "Lines such as `buy if card has job`: moves made only if there is no other."
        ),
        "bot": Key(VALUE, "The bot that picks among the moves that are left. Default: learned."),
    },
)

MARKET = Record(
    "`market`",
    {
        "action": Key(VALUE, "The action with which a player takes a card for their own."),
        "price": Key(VALUE, "The attribute that is a card's price."),
        "to": Key(VALUE, "The player's zone where a card goes when it is taken."),
    },
)

LOOK = Record(
    "`look`",
    {
        "size": Key(VALUE, "poker, bridge, mini, tarot, square, or such as 70x120mm. Default: poker."),
        "front": Key(NAME, "An HTML file that lays out a card, with {name}, {text}, {image} and attributes."),
        "back": Key(NAME, "The picture on every card's back."),
        "icons": Key(Named(NAME), "Pictures by name. `:trade:` in a text shows the one called trade."),
    },
)

RULESET = Record(
    "a ruleset",
    {
        "format": Key(VALUE, f"The version of the ruleset language: {FORMAT}.", required=True),
        "name": Key(NAME, "The game's name. Default: the file's."),
        "about": ABOUT,
        "players": Key(VALUE, "How many can play, such as 4 or 2..6.", required=True),
        "teams": Key(VALUE, "How many teams. Seats take them in turn. 1 is co-operative."),
        "use": Key(ListOf(NAME), "Libraries to include: a bundled name or a relative path."),
        "assumptions": Key(ListOf(PROSE), "What the author had to decide. Reports print these sentences."),
        "options": Key(Named(Either(VALUE, OPTION)), "Constants that --set changes."),
        "attributes": Key(
            Named(Either(ONE_OR_MORE, ATTRIBUTE)),
            "What is printed on cards: a list, a range, `boolean`, `effect`, `condition` or `formula`.",
        ),
        "cards": Key(ListOf(CARD), "The card list. `all`, a list or a range multiplies a row out."),
        "look": Key(LOOK, "How the cards look, on the table and on paper."),
        "decks": Key(Named(Named(VALUE)), "Deck lists by name: {CARD: COPIES}, or {from: FILE.txt}."),
        "deck_rules": Key(ListOf(_CONDITION), "Conditions on `cards` that every deck list must meet."),
        "zones": Key(Named(ZONE), "The places where cards lie."),
        "variables": Key(Named(Either(VALUE, VARIABLE)), "Values that change during a game."),
        "show": Key(Named(Either(EXPRESSION, FIGURE)), "Worked-out figures to put on the table, by name."),
        "define": Key(
            Named(Either(_DEFINITION, DEFINE)),
            "Named expressions, and under `|` functions and procedures.",
        ),
        "abilities": Key(
            Named(Record("an ability", _ACTION | _DURING | _TRIGGER | _IN)),
            "Actions, triggers and modifiers that cards carry.",
        ),
        "actions": Key(
            Named(Record("a shared action", _ACTION | _DURING)),
            "Actions shared by phases or offered in a window.",
        ),
        "triggers": Key(Named(Record("a trigger", _TRIGGER)), "Triggers and modifiers that need no card."),
        "phases": Key(Named(PHASE), "The stages of the game. It starts in the first.", required=True),
        "win": Key(ListOf(WIN), "How the game ends. Tested in order after each action and phase's `do`."),
        "payoff": Key(VALUE, "What the finished game is worth to `me`. Default: a share of the win."),
        "goal": Key(VALUE, "A hint for bots: a number that is higher when `me` is doing better."),
        "role": Key(VALUE, "What `me` is playing as, for reports: a hidden team, a faction, the declarer."),
        "strategies": Key(Named(STRATEGY), "Ways to play, each of which is a bot with that name."),
        "market": Key(MARKET, "How cards are acquired, where `balance` does not work that out rightly."),
        "invariants": Key(ListOf(VALUE), "Conditions that must hold at every decision."),
        "examples": Key(ListOf(EXAMPLE), "The ruleset's own tests, run by `rulesrun test`."),
    },
)

GAME_ONLY = ("players", "win", "examples")
LIBRARY = Record(
    "a library",
    {
        name: Key(key.shape, key.help, required=name == "format")
        for name, key in RULESET.keys.items()
        if name not in GAME_ONLY
    },
)

# An editor's YAML parser types plain scalars, where rulesrun keeps them as text.
_JSON_SCALAR = ["string", "number", "boolean"]
_JSON_EXPRESSION = {"$ref": "#/definitions/expression"}


def json_schema() -> dict[str, Any]:
    """The JSON Schema of rulesets and libraries, for editors."""
    schema = _json(RULESET)
    schema["properties"]["format"]["const"] = FORMAT
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "rulesrun ruleset",
        **schema,
        # A file with none of the keys that only a game has is a library.
        "required": ["format"],
        "dependencies": {name: [key for key in schema["required"] if key != name] for name in GAME_ONLY},
        "definitions": {"expression": {"type": [*_JSON_SCALAR, "array"], "items": _JSON_EXPRESSION}},
    }


def _json(shape: Shape) -> dict[str, Any]:
    match shape:
        case Scalar(kind="truth"):
            return {"anyOf": [{"type": "boolean"}, {"type": "string", "pattern": "^([Yy]es|YES|[Nn]o|NO)$"}]}
        case Scalar(kind="prose"):
            return {"type": [*_JSON_SCALAR, "null"]}
        case Scalar():
            return {"enum": list(shape.words)} if shape.words else {"type": _JSON_SCALAR}
        case Expression():
            return {"allOf": [_JSON_EXPRESSION]}  # draft 7 ignores a description beside a bare $ref
        case ListOf():
            lone = [] if isinstance(shape.item, Record) else _JSON_SCALAR
            return {"type": ["array", "null", *lone], "items": _json(shape.item)}
        case Named():
            return {"type": ["object", "null"], "additionalProperties": _json(shape.value)}
        case Either():
            return {"anyOf": [_json(shape.short), _json(shape.long)]}
        case Record():
            required = [name for name, key in shape.keys.items() if key.required]
            keys = {name: {"description": key.help, **_json(key.shape)} for name, key in shape.keys.items()}
            return {
                "type": "object" if required or shape.one_key else ["object", "null"],
                "properties": keys,
                "additionalProperties": _json(shape.others) if shape.others else False,
                **({"required": required} if required else {}),
                **({"minProperties": 1, "maxProperties": 1} if shape.one_key else {}),
            }


# The keys of an example's `given` that name no zone or variable.
GIVEN_KEYS = ("phase", "active", "turns", "out", "rest", "face_up")
