"""Optimising passes: quicker code for some shapes of rule, each in a module that says when it is sound.

The lowering asks a pass for code, and writes the plain code if it gets None. With any set of passes a game
has the same moves in the same order, meets a fault at the same move, and spends the same steps. Limits,
training and the size of a playtest all go by steps, so no pass changes a result. If one move has two faults,
either may be met.

A pass may read a face that the plain code would not, so none suits a build that leaves cards undecided.
"""

from enum import Flag, auto


class Pass(Flag):
    FACE_TABLES = auto()
    ZONE_FOLDS = auto()
    ZONE_PICKS = auto()
    STRAIGHT = auto()
    JOINS = auto()
    DISPATCH = auto()


NO_PASSES = Pass(0)
ALL_PASSES = ~NO_PASSES
