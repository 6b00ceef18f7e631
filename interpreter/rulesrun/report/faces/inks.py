"""The colour and the sign that an attribute's value gives a card. faces.css has a class for each ink."""

import re

from rulesrun.language.model.nodes import Attribute

_SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_SIGNS = {word: sign for name, sign in _SUITS.items() for word in (name, name[:-1], name[0], sign)}
_SIGN_INKS = {"♣": "black", "♠": "black", "♦": "red", "♥": "red"}
_SHAPES = "●▲■★◆✚✿☾"  # so that colour is never all that tells two suits apart
_COLOURS = {  # the words for each ink, which are handed out in this order to values that name no colour
    "red": "ruby scarlet crimson garnet ember fire",
    "blue": "sapphire navy azure cobalt indigo tide water",
    "green": "emerald jade lime olive",
    "gold": "yellow amber topaz",
    "purple": "violet amethyst lilac mauve",
    "teal": "cyan turquoise aqua",
    "orange": "copper",
    "pink": "rose magenta",
    "brown": "bronze",
    "black": "onyx jet ebony",
    "grey": "gray white silver pearl ivory stone",
    "coral": "salmon",
    "slate": "",
}
_INKS = {word: ink for ink, others in _COLOURS.items() for word in (ink, *others.split())}


def ink_named(word: str) -> str:
    """The ink that a word such as `jade` or `rubies` names, or "" for none."""
    word = word.casefold()
    return _INKS.get(word) or _INKS.get(re.sub("ies$", "y", word).removesuffix("s"), "")


def is_french(attribute: Attribute) -> bool:
    return all(label.casefold() in _SIGNS for label in attribute.labels.values())


def sign_of(suit: Attribute, value: int) -> str:
    return _SIGNS[suit.labels[value].casefold()] if is_french(suit) else _SHAPES[value % len(_SHAPES)]


def inks_of(suit: Attribute) -> dict[int, str]:
    """A value that names a colour has that one, and the others share out the inks that are left."""
    if is_french(suit):
        return {value: _SIGN_INKS[sign_of(suit, value)] for value in suit.labels}
    named = {value: ink_named(label) for value, label in suit.labels.items()}
    free = [ink for ink in _COLOURS if ink not in named.values()] or list(_COLOURS)
    others = [value for value, ink in named.items() if not ink]
    return named | {value: free[place % len(free)] for place, value in enumerate(others)}
