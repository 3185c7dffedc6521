"""Sorting and searching for the draw list."""

from tilewright.core.kernels import Int32s, Int64s


def counting_sort(keys: Int32s, low: int, starts: Int32s, order: Int32s) -> None:
    """`starts` is zeroed, and one longer than the range of the keys."""
    for index in range(len(keys)):
        starts[keys[index] - low + 1] += 1
    for index in range(1, len(starts)):
        starts[index] += starts[index - 1]
    for index in range(len(keys)):
        bucket = keys[index] - low
        order[starts[bucket]] = index
        starts[bucket] += 1


def look_up(keys: Int64s, known: Int64s, values: Int32s, found: Int32s) -> int:
    """Finds each key in the sorted `known`, or writes -1. Returns how many were missing."""
    missing = 0
    size = len(known)
    for index in range(len(keys)):
        key = keys[index]
        low = 0
        rest = size
        while rest > 1:
            half = rest >> 1
            low += half * (known[low + half - 1] < key)
            rest -= half
        if known[low] == key:
            found[index] = values[low]
        else:
            found[index] = -1
            missing += 1
    return missing
