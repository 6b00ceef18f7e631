"""Whether two checked rulesets are the same game but for one name."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import is_dataclass

from rulesrun.diagnostics import Span
from rulesrun.language.model.nodes import Rules
from rulesrun.reader.nodes import Entries, Items, Text


def difference(before: Rules, after: Rules, old: str, new: str) -> Span | None:
    """A place in `before` where the two differ, if they do in more than having `new` for `old`.

    The model's nodes compare by identity, so each must have one counterpart. That tells a name that has come
    to stand for another zone or local from one that has only been respelt.
    """
    either = "|".join(map(re.escape, sorted((old, new), key=len, reverse=True)))
    name = re.compile(rf"(?<!\w)(?:{either})(?!\w)")
    forward: dict[int, object] = {}
    backward: dict[int, object] = {}
    waiting: list[tuple[object, object, Span]] = [(before, after, before.span)]
    while waiting:
        one, other, span = waiting.pop()
        if type(one) is not type(other):
            return span
        if isinstance(one, Mapping) and isinstance(other, Mapping):
            waiting.append((tuple(one.items()), tuple(other.items()), span))
        elif isinstance(one, tuple | list) and isinstance(other, tuple | list):
            if len(one) != len(other):
                return span
            waiting += [(*pair, span) for pair in zip(one, other, strict=True)]
        elif isinstance(one, Span | Text | Items | Entries):
            continue
        elif is_dataclass(one):
            if type(one).__eq__ is object.__eq__:
                is_met = id(one) in forward
                if (
                    forward.setdefault(id(one), other) is not other
                    or backward.setdefault(id(other), one) is not one
                ):
                    return span
                if is_met:
                    continue
            waiting.append((vars(one), vars(other), getattr(one, "span", span)))
        elif isinstance(one, str) and isinstance(other, str):
            if one != other and name.split(one) != name.split(other):
                return span
        elif one != other:
            return span
    return None
