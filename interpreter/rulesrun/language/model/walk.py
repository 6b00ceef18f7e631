"""The one way to visit everything inside a piece of the model."""

from collections.abc import Iterator

from rulesrun.language.model.nodes import Block, Clause, Expr, Local, Op, Part, Read, Statement, StatementBase

_PARTS = (Expr, StatementBase, Clause)


def values_in(node: object) -> Iterator[object]:
    """The values of a node's fields, with tuples spread out."""
    for value in vars(node).values():
        if isinstance(value, tuple):
            yield from value
        else:
            yield value


def children(part: Part) -> list[Part]:
    """The expressions, clauses and statements directly inside `part`. A `Call` is not followed."""
    if isinstance(part, Op):
        return list(part.args)
    return [value for value in values_in(part) if isinstance(value, _PARTS)]  # type: ignore[misc]


def walk(*parts: Part | None) -> list[Part]:
    """`parts` and everything inside them, each before what is inside it, in the order of the text."""
    found = []
    waiting = [part for part in reversed(parts) if part is not None]
    while waiting:
        part = waiting.pop()
        found.append(part)
        waiting += reversed(children(part))
    return found


def free_locals(expr: Expr) -> tuple[Local, ...]:
    """The locals that an expression reads and does not bind itself, in the order of the text."""
    parts = walk(expr)
    own = {part.item for part in parts if isinstance(part, Clause)}
    read = (part.local for part in parts if isinstance(part, Read) and part.local not in own)
    return tuple(dict.fromkeys(read))


def blocks_in(statement: Statement) -> dict[str, Block]:
    """The blocks directly inside a statement, by the names of their fields."""
    return {
        name: getattr(statement, name) for name in ("then", "otherwise", "body") if hasattr(statement, name)
    }
