"""The types of the language, and how their values are held as whole numbers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

NONE = -(2**31)  # `none`, in every type


class Kind(Enum):
    NUMBER = "number"
    TRUTH = "truth"  # 0 or 1
    VALUE = "attribute value"  # its place, from 0, in an attribute that has names alone
    PLAYER = "player"  # the seat, from 0
    CARD = "card"  # one particular card. The only constant is NONE
    ZONE = "zone"  # one pile of cards. The only constant is NONE
    NAME = "card name"  # an index into `Rules.faces`
    PHASE = "phase"  # an index into `Rules.phases`
    NOTHING = "nothing"  # of a bare `none`, the items of `[]`, and a procedure with no result


@dataclass(frozen=True)
class Type:
    kind: Kind
    depth: int = 0  # 0 for one item, 1 for a list, 2 for a list of lists
    # Which attribute a VALUE belongs to. On a NUMBER it only says how to show it: 13 as `K`.
    attribute: str = ""
    of_option: bool = False  # `attribute` names an option, whose `one_of` gives the values
    or_none: bool = False  # a truth that may be `none`, as the answer that ends a `choose 1..4` is

    @property
    def scale(self) -> str:
        """The key of its values' names in `Rules.labels`. An option and an attribute may share a name."""
        return f"option {self.attribute}" if self.of_option else self.attribute

    @property
    def item(self) -> Type:
        return Type(self.kind, self.depth - 1, self.attribute, self.of_option, self.or_none)

    @property
    def listed(self) -> Type:
        return Type(self.kind, self.depth + 1, self.attribute, self.of_option, self.or_none)


NUMBER = Type(Kind.NUMBER)
TRUTH = Type(Kind.TRUTH)
PLAYER = Type(Kind.PLAYER)
CARD = Type(Kind.CARD)
ZONE = Type(Kind.ZONE)
NAME = Type(Kind.NAME)
PHASE = Type(Kind.PHASE)
NOTHING = Type(Kind.NOTHING)
# No attribute can have a space in its name.
WINDOW = Type(Kind.VALUE, attribute="response window")
_CHOICE = "choice of "


def choice_among(labels: tuple[str, ...]) -> Type:
    """The type of the answer to a `choose one`."""
    return Type(Kind.VALUE, attribute=_CHOICE + " | ".join(labels))


def is_choice(held: Type) -> bool:
    return held.attribute.startswith(_CHOICE)
