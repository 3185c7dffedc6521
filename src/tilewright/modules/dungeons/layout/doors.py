"""Where doors can stand, and which of them can be locked."""

from collections import Counter
from collections.abc import Collection

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.cells import walls_around
from tilewright.modules.dungeons.layout.records import Cell, Layout
from tilewright.modules.dungeons.layout.surroundings import SIDES, rings_of
from tilewright.modules.dungeons.layout.walks import number_regions

_SIDE_BITS, _UP_AND_DOWN, _LEFT_AND_RIGHT = 0b01010101, 0b00010001, 0b01000100
_CAVE_SPACING = 3


def doorways(layout: Layout, in_caves: bool, taken: Collection[Cell]) -> list[Cell]:
    """The cells, with a wall on both sides, at which a passage opens out. No two touch."""
    floor = layout.floor
    rings = np.pad(rings_of(floor), 1)
    necks = floor & np.isin(rings & _SIDE_BITS, (_UP_AND_DOWN, _LEFT_AND_RIGHT))
    barred = {layout.exit, *taken, *layout.middles()}
    if in_caves:
        # A side, a corner and the next side make a square of floor with the middle.
        corners = (0b00000111, 0b00011100, 0b01110000, 0b11000001)
        wide = floor & np.logical_or.reduce([rings & corner == corner for corner in corners])
    else:
        wide = np.zeros_like(floor)
        for x, y, width, height in layout.rooms:
            wide[y : y + height, x : x + width] = True
    reach = range(-_CAVE_SPACING, _CAVE_SPACING + 1) if in_caves else range(-1, 2)
    mouths = [(x, y) for y, x in np.argwhere(necks & walls_around(wide)).tolist() if either_side(wide, (x, y))]
    found = []
    for x, y in (*layout.necks, *mouths):
        if (x, y) not in barred:
            found.append((x, y))
            barred.update((x + right, y + down) for right in reach for down in reach)
    return found


def either_side(floor: NDArray[np.bool_], doorway: Cell) -> list[Cell]:
    """The floor from which it is entered."""
    x, y = doorway
    return [(x + right, y + down) for right, down in SIDES if floor.item(y + down, x + right)]


class _Gate(Struct):
    """A doorway with no way round."""

    cell: Cell
    rooms_behind: int
    before_exit: bool


def choose_locks(layout: Layout, ways: list[Cell], count: int, stream: Stream) -> list[Cell]:
    """Up to `count` of the doorways, each the only way to some rooms. The first bars the exit, if any can."""
    gates = _gates(layout, ways) if count else []
    for last in range(len(gates) - 1, 0, -1):
        other = stream.below(last + 1)
        gates[last], gates[other] = gates[other], gates[last]
    rooms = len(layout.rooms)
    # The fewer rooms there are before a lock, the less of a search there is for its key.
    gates.sort(key=lambda gate: (gate.rooms_behind == rooms - 1, 2 * gate.rooms_behind > rooms))
    main = next((gate for gate in gates if gate.before_exit and gate.rooms_behind < rooms - 1), None)
    gates.sort(key=lambda gate: gate is not main)
    return [gate.cell for gate in gates[:count]]


def _gates(layout: Layout, ways: list[Cell]) -> list[_Gate]:
    """Tarjan's search for bridges, over the regions that the doorways part. Of several in one passage, the last."""
    sides = [either_side(layout.floor, way) for way in ways]
    regions = number_regions(layout.without(ways), [layout.start, *(cell for pair in sides for cell in pair)])
    links: dict[int, list[tuple[Cell, int]]] = {1: []}
    for way, pair in zip(ways, sides, strict=True):
        one, other = (regions.item(y, x) for x, y in pair)
        links.setdefault(one, []).append((way, other))
        links.setdefault(other, []).append((way, one))

    rooms = Counter(regions.item(y, x) for x, y in layout.middles())
    with_exit = {regions.item(layout.exit[::-1])}
    gated = Counter[int]()
    """For each region, the most rooms behind any one gate beyond it."""
    gates: list[_Gate] = []
    arrival, earliest = {1: 0}, {1: 0}
    path = [(1, layout.start, iter(links[1]))]
    while True:
        region, entrance, onward = path[-1]
        for way, beyond in onward:
            if beyond not in arrival:
                arrival[beyond] = earliest[beyond] = len(arrival)
                path.append((beyond, way, iter(links[beyond])))
                break
            if way != entrance:
                earliest[region] = min(earliest[region], arrival[beyond])
        else:
            path.pop()
            if not path:
                return gates
            before = path[-1][0]
            if earliest[region] > arrival[before] and rooms[region] > gated[region]:
                gates.append(_Gate(entrance, rooms[region], region in with_exit))
                gated[region] = rooms[region]
            earliest[before] = min(earliest[before], earliest[region])
            gated[before] = max(gated[before], gated[region])
            rooms[before] += rooms[region]
            if region in with_exit:
                with_exit.add(before)
