"""Finds what is within reach of something."""

from tilewright.core.kernels import Int32s, Int64s, UInt8s


def within_reach(
    count: int,
    owner: Int32s,
    enabled: UInt8s,
    group: Int32s,
    reach: Int64s,
    active: UInt8s,
    x: Int64s,
    y: Int64s,
    wanted_group: int,
    toucher: int,
    first: int,
) -> int:
    """The first row from `first` on, in one group, that is nearer than its reach to the entity row `toucher`; or -1."""
    if not active[toucher]:
        return -1
    for row in range(first, count):
        entity = owner[row]
        across = abs(x[entity] - x[toucher])
        down = abs(y[entity] - y[toucher])
        if across < reach[row] and down < reach[row] and across * across + down * down < reach[row] * reach[row]:
            if group[row] == wanted_group and enabled[row] and active[entity] and entity != toucher:
                return row
    return -1
