"""The language's own words, with what an editor says of each."""

from rulesrun.language.expressions import builtins
from rulesrun.language.syntax.error_hints import FORMS

GIVEN = {
    "me": "The player whose rule this is. A bare per-player name is theirs.",
    "active": "The player whose turn it is.",
    "everyone": "Every seat, from P1.",
    "players": "The players who are still in, from P1.",
    "others": "The rest of the players, from me.next round.",
    "opponents": "The others, without partners.",
    "seats": "The number of players.",
    "turns": "How many times the turn has passed.",
    "phase": "The phase that the game is in.",
    "winners": "Those who have won. Only `payoff`, `role` and examples may ask.",
    "true": "The value of a condition that holds.",
    "false": "The value of a condition that does not hold.",
    "none": "No value, such as the top of an empty pile.",
}

# Names that some rules have without binding them.
SUPPLIED = {
    "this": "The card that carries this rule.",
    "value": "The result so far.",
    "cards": "The cards of the deck list.",
    "card": "The card whose figure this is.",
}

_FUNCTIONS = {
    "abs": "A number without its sign.",
    "any": "Whether one of the conditions holds, or whether a list has an item.",
    "all": "Whether every condition holds.",
    "count": "How many items there are, or how many conditions hold.",
    "sum": "The numbers added up.",
    "first": "The first item, or none.",
    "distinct": "The list without its repeats.",
    "random": "One item, by chance. Only an effect may ask.",
    "min": "The least. With `by`, the first item that has the least key.",
    "max": "The greatest. With `by`, the first item that has the greatest key.",
    "top": "That many items from the top, in their order.",
    "subsets": "Every way to take that many items.",
    "groups": "The sets of cards that are equal in an attribute.",
    "runs": "The sets of cards that are consecutive in an attribute.",
    "can": "Whether `me` has a choice for which the action's `when` holds.",
    "offer": "Asks players in turn to act in a window. It gives the one who did, or none.",
    "lines": "Every straight run of that many piles of a grid, diagonals too.",
    "regions": "The groups of piles that touch along a side.",
    "was": "In a trigger on a move, the value before the move.",
}
FUNCTIONS = {name: f"{about} As in: {builtins.FUNCTIONS[name][2]}" for name, about in _FUNCTIONS.items()}

STATEMENTS = {name: f"It reads: {form}" for name, form in FORMS.items()}

# What may follow a dot, by what is before it.
MEMBERS = {
    "card": {
        "name": "What the card is called.",
        "zone": "Where the card lies.",
        "owner": "The owner of the card's zone, or none.",
        "face_up": "Whether the card lies face up.",
        "place": "Its place in its zone, from 1 at the bottom.",
    },
    "player": {
        "next": "The next player who is still in.",
        "previous": "The player before, who is still in.",
        "others": "The rest of the players, from the next one round.",
        "opponents": "The others, without partners.",
        "seat": "The player's seat, from 1.",
        "team": "The player's team, from 1.",
    },
    "list": {
        "size": "How many items or cards there are.",
        "top": "The last item, or none.",
        "bottom": "The first item, or none.",
    },
    "piles": {
        "tops": "The top card of each pile that has one.",
        "cards": "The cards of all the piles.",
    },
    "grid": {
        "rows": "The piles, as a list for each row.",
        "columns": "The piles, as a list for each column.",
    },
    "square": {
        "row": "The pile's row, from 1.",
        "column": "The pile's column, from 1.",
        "above": "The pile above, or none.",
        "below": "The pile below, or none.",
        "left": "The pile to the left, or none.",
        "right": "The pile to the right, or none.",
        "neighbours": "The piles that share a side with it.",
        "neighbors": "The piles that share a side with it.",
        "around": "The piles that share a side or a corner with it.",
    },
}

# By the kind of symbol.
WORDS = {
    "given": GIVEN,
    "supplied": SUPPLIED,
    "function": FUNCTIONS,
    "statement": STATEMENTS,
    "member": {name: about for members in MEMBERS.values() for name, about in members.items()},
}
