"""Lists, which live in scratch space until the statement that built them ends.

A list is the index of a cell that holds its length; its items follow. Lists never change. Working out
one item may build other lists, so the items wait on a stack of their own until the list is finished.
"""

from typing import Annotated

from rulesrun.kernel.abi.codes import FAULT_LISTS_FULL, NONE
from rulesrun.kernel.abi.intrinsics import I32, inline, outline, record
from rulesrun.kernel.runtime.faults import fail, spend
from rulesrun.limits import LIST_ITEMS

EMPTY = 0


@record
class Scratch:
    top: I32  # the last cell in use
    waiting: I32
    cells: Annotated[list[I32], LIST_ITEMS]
    pending: Annotated[list[I32], LIST_ITEMS + 1]


scratch = Scratch()


@inline
def length_of(items: int) -> int:
    return scratch.cells[items]


@inline
def item_at(items: int, index: int) -> int:
    return scratch.cells[items + 1 + index]


@inline
def set_item(items: int, index: int, item: int) -> None:
    scratch.cells[items + 1 + index] = item


@inline
def new_list(length: int) -> int:
    items = scratch.top + 1
    if items + length >= LIST_ITEMS:
        fail(FAULT_LISTS_FULL, 0)
    scratch.top = items + length
    scratch.cells[items] = length
    return items


@inline
def add_item(item: int) -> None:
    waiting = scratch.waiting
    if waiting == LIST_ITEMS:
        fail(FAULT_LISTS_FULL, 0)
    scratch.pending[waiting] = item
    scratch.waiting = waiting + 1


@inline
def add_item_if(item: int, is_wanted: int) -> None:
    """`is_wanted` is 0 or 1. No branch depends on it, as none could be predicted."""
    waiting = scratch.waiting
    scratch.pending[waiting] = item
    if waiting + is_wanted > LIST_ITEMS:
        fail(FAULT_LISTS_FULL, 0)
    scratch.waiting = waiting + is_wanted


@inline
def either(test: int, then: int, otherwise: int) -> int:
    """An `if` that works out both its values, and so needs no branch."""
    return then if test else otherwise


@outline
def finish_list(start: int) -> int:
    """Makes a list of the items added since `scratch.waiting` was `start`."""
    length = scratch.waiting - start
    items = new_list(length)
    for index in range(length):
        set_item(items, index, scratch.pending[start + index])
    scratch.waiting = start
    return items


@outline
def finish_sorted(start: int, key_depth: int) -> int:
    """Makes a stably sorted list of what was added since `start`: each item, then its key."""
    length = (scratch.waiting - start) // 2
    items = new_list(length)
    keys = new_list(length)
    for index in range(length):
        key = scratch.pending[start + 2 * index + 1]
        place = index
        while place > 0 and compare(item_at(keys, place - 1), key, key_depth) > 0:
            set_item(items, place, item_at(items, place - 1))
            set_item(keys, place, item_at(keys, place - 1))
            place -= 1
        spend(index - place, 0)
        set_item(items, place, scratch.pending[start + 2 * index])
        set_item(keys, place, key)
    scratch.waiting = start
    return items


def keys_of(items: int) -> int:
    """The keys of a list that `finish_sorted` made."""
    return items + 1 + length_of(items)


@inline
def released(top: int, value: int) -> int:
    """Frees the lists built since `scratch.top` was `top`, and gives back `value`, which must not be one."""
    scratch.top = top
    return value


@inline
def compare(left: int, right: int, depth: int) -> int:
    """Orders two values: negative if `left` is less. Lists compare item by item, and `none` comes first."""
    return left - right if depth == 0 else compare_lists(left, right, depth)


@outline
def compare_lists(left: int, right: int, depth: int) -> int:
    shared = min(length_of(left), length_of(right))
    spend(shared, 0)
    for index in range(shared):
        order = compare(item_at(left, index), item_at(right, index), depth - 1)
        if order != 0:
            return order
    return length_of(left) - length_of(right)


@inline
def is_waiting(start: int, item: int, depth: int) -> bool:
    spend(scratch.waiting - start, 0)
    for index in range(start, scratch.waiting):
        if compare(scratch.pending[index], item, depth) == 0:
            return True
    return False


@outline
def list_without(items: int, unwanted: int, depth: int) -> int:
    """Copies a list, leaving out one item, the first that is equal, for each item of `unwanted`."""
    length = length_of(items)
    rest = new_list(length)
    for index in range(length):
        set_item(rest, index, item_at(items, index))
    spend(length * (1 + length_of(unwanted)), 0)
    for which in range(length_of(unwanted)):
        item = item_at(unwanted, which)
        for index in range(length):
            if compare(item_at(rest, index), item, depth) == 0:
                length -= 1
                for later in range(index, length):
                    set_item(rest, later, item_at(rest, later + 1))
                break
    scratch.cells[rest] = length
    return rest


def same_items(left: int, right: int, depth: int) -> bool:
    return length_of(left) == length_of(right) and length_of(list_without(left, right, depth)) == 0


def list_of_one(item: int) -> int:
    items = new_list(1)
    set_item(items, 0, item)
    return items


@inline
def nothing_at(depth: int) -> int:
    """The value that stands for nothing at this depth: NONE, or the empty list."""
    return NONE if depth == 0 else EMPTY
