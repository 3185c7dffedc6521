"""Which cells of a finished layout get walls, players and spawns."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, islice

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.records import Cell, Layout, Room
from tilewright.modules.dungeons.layout.walks import nearest_cells


def walls_around(floor: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Every cell that is not floor but touches some, diagonals too."""
    wider = floor.copy()
    wider[:, 1:] |= floor[:, :-1]
    wider[:, :-1] |= floor[:, 1:]
    near = wider.copy()
    near[1:] |= wider[:-1]
    near[:-1] |= wider[1:]
    near &= ~floor
    return near


def player_cells(layout: Layout, count: int) -> list[Cell]:
    """The start, then the nearest cells by walking. The exit comes last of all, and only then do cells repeat."""
    start, *others = nearest_cells(layout.floor, layout.start, count + 1)
    safe = [start, *(cell for cell in others if cell != layout.exit)]
    distinct = [*safe, layout.exit] if layout.exit in others else safe
    return distinct[:count] + list(islice(cycle(safe), max(0, count - len(distinct))))


def shuffled_cells(rooms: Sequence[Room], stream: Stream) -> Iterator[Cell]:
    """Every cell of these rooms, in random order."""
    firsts = list(accumulate((width * height for _, _, width, height in rooms), initial=0))
    # A Fisher-Yates shuffle of the cells' numbers that stores only those it has moved.
    moved: dict[int, int] = {}
    left = firsts[-1]
    while left:
        slot = stream.below(left)
        left -= 1
        number = moved.get(slot, slot)
        moved[slot] = moved.pop(left, left)
        room = bisect_right(firsts, number) - 1
        x, y, width, _ = rooms[room]
        down, across = divmod(number - firsts[room], width)
        yield x + across, y + down
