"""Loops over a floor's cells, which are numbered row by row."""

from tilewright.core.kernels import Int32s, UInt8s


def is_rock(floor: UInt8s, width: int, height: int, left: int, top: int, right: int, bottom: int) -> bool:
    """Whether the rectangle is all on the map and holds no floor."""
    if left < 0 or top < 0 or right > width or bottom > height:
        return False
    for y in range(top, bottom):
        for cell in range(y * width + left, y * width + right):
            if floor[cell]:
                return False
    return True


def flood(floor: UInt8s, width: int, start: int, limit: int, order: Int32s, visits: Int32s) -> int:
    """Lists in `order` up to `limit` cells, the nearest to `start` by a four-way walk first, and returns how many.

    `visits` comes zeroed, and gets the number of cells on each walk, both ends included. No floor is on the map's edge.
    """
    order[0] = start
    visits[start] = 1
    found = 1
    done = 0
    while done < found:
        cell = order[done]
        done += 1
        for side in range(4):
            step = 1 if side < 2 else width
            beside = cell - step if side & 1 else cell + step
            if floor[beside] and not visits[beside]:
                if found == limit:
                    return found
                visits[beside] = visits[cell] + 1
                order[found] = beside
                found += 1
    return found
