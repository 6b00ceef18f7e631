"""How much of a grid is worth drawing."""

from collections.abc import Sequence

_SMALL = 4  # rows or columns, which are always drawn whole


def part_in_use(columns: int, are_used: Sequence[bool]) -> tuple[range, range]:
    """The rows and the columns, from 0, of the squares in use and those around them. Squares go by rows."""
    used = [divmod(at, columns) for at, is_used in enumerate(are_used) if is_used]

    def cut(span: range, places: list[int]) -> range:
        return span[max(0, min(places) - 1) : max(places) + 2] if places and len(span) > _SMALL else span

    return (
        cut(range(len(are_used) // columns), [row for row, _ in used]),
        cut(range(columns), [column for _, column in used]),
    )
