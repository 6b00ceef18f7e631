"""Lists of sets of cards: `subsets`, `groups` and `runs`.

Sets come in the order of their lowest key, and then from the smallest up. Given a seat, a set is left out
if it differs from an earlier one only in which of two neighbouring twins it takes. Given NONE, none is.
"""

from rulesrun.kernel.abi.codes import NONE
from rulesrun.kernel.abi.intrinsics import inline, outline
from rulesrun.kernel.rules.moves import are_twins
from rulesrun.kernel.runtime.faults import spend
from rulesrun.kernel.runtime.lists import (
    add_item,
    finish_list,
    item_at,
    length_of,
    list_of_one,
    new_list,
    scratch,
    set_item,
)


@inline
def add_set(items: int, chosen: int, size: int) -> None:
    """Adds the items whose places are the first `size` of `chosen`."""
    spend(size + 1, 0)
    members = new_list(size)
    for index in range(size):
        set_item(members, index, item_at(items, item_at(chosen, index)))
    add_item(members)


@inline
def next_unlike(items: int, place: int, stop: int, seat: int) -> int:
    place += 1
    while seat != NONE and place < stop and are_twins(item_at(items, place - 1), item_at(items, place), seat):
        place += 1
    return place


@outline
def add_subsets(items: int, start: int, stop: int, fewest: int, most: int, seat: int) -> None:
    """Adds the subsets of the items from `start` up to `stop`."""
    most = min(most, stop - start)
    if most < max(fewest, 0):
        return
    chosen = new_list(most)
    unlike = new_list(stop - start) - start  # for each place, the next one that holds no twin of it
    following = stop
    for place in range(stop - 1, start - 1, -1):
        set_item(unlike, place, following)
        if place > start and (
            seat == NONE or not are_twins(item_at(items, place - 1), item_at(items, place), seat)
        ):
            following = place
    if fewest <= 0:
        add_set(items, chosen, 0)
    for last in range(max(fewest, 1) - 1, most):
        filled = 0
        place = start
        while filled >= 0:
            while filled < last and place + last - filled < stop:
                set_item(chosen, filled, place)
                filled += 1
                place += 1
            while filled == last and place < stop:
                set_item(chosen, last, place)
                add_set(items, chosen, last + 1)
                place = item_at(unlike, place)
            filled -= 1
            place = item_at(unlike, item_at(chosen, filled)) if filled >= 0 else place


def list_subsets(items: int, fewest: int, most: int, seat: int) -> int:
    start = scratch.waiting
    add_subsets(items, 0, length_of(items), fewest, most, seat)
    return finish_list(start)


def end_of_equal(keys: int, start: int) -> int:
    stop = start + 1
    while stop < length_of(keys) and item_at(keys, stop) == item_at(keys, start):
        stop += 1
    return stop


@outline
def list_groups(cards: int, keys: int, fewest: int, most: int, seat: int) -> int:
    """Lists the sets of cards that share a key other than `none`. `cards` must be sorted by `keys`."""
    waiting = scratch.waiting
    start = 0
    while start < length_of(cards):
        stop = end_of_equal(keys, start)
        if stop - start >= fewest and item_at(keys, start) != NONE and most > 0:
            if stop - start == 1:
                spend(2, 0)
                add_item(list_of_one(item_at(cards, start)))
            else:
                add_subsets(cards, start, stop, max(fewest, 1), most, seat)
        start = stop
    return finish_list(waiting)


@outline
def list_runs(cards: int, keys: int, fewest: int, most: int, seat: int) -> int:
    """Lists the sets with one card of each of several keys in a row. `cards` must be sorted by `keys`."""
    waiting = scratch.waiting
    count = length_of(cards)
    chosen = new_list(count)
    start = 0
    while start < count:
        size = 0
        stop = start
        while size < most and stop < count and item_at(keys, stop) == item_at(keys, start) + size:
            size += 1
            stop = end_of_equal(keys, stop)
            if size >= fewest and item_at(keys, start) != NONE:
                add_runs(cards, keys, chosen, start, size, seat)
        start = end_of_equal(keys, start)
    return finish_list(waiting)


def add_runs(cards: int, keys: int, chosen: int, start: int, size: int, seat: int) -> None:
    """Adds every way to take one card of each of `size` keys from `start` on."""
    filled = 0
    place = start
    while True:
        while filled < size:
            set_item(chosen, filled, place)
            filled += 1
            place = end_of_equal(keys, place)
        add_set(cards, chosen, size)
        while True:
            if filled == 0:
                return
            filled -= 1
            stop = end_of_equal(keys, item_at(chosen, filled))
            place = next_unlike(cards, item_at(chosen, filled), stop, seat)
            if place < stop:
                break
