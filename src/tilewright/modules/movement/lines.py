"""Straight lines through the terrain."""

from tilewright.core.fixed import HALF, ONE, to_cell
from tilewright.modules.movement.sight import is_wall
from tilewright.modules.tiles.terrain import Terrain

Point = tuple[int, int]


def clear_part(terrain: Terrain, start: Point, end: Point) -> int:
    """How much of the way is free of walls, from 0 to ONE. The cells of its two ends do not count."""
    cell, last = [to_cell(start[0]), to_cell(start[1])], [to_cell(end[0]), to_cell(end[1])]
    spans = end[0] - start[0], end[1] - start[1]

    def crossing(axis: int) -> int:
        if cell[axis] == last[axis]:
            return 2 * ONE
        return (cell[axis] * ONE + (HALF if spans[axis] > 0 else -HALF) - start[axis]) * ONE // spans[axis]

    while cell != last:
        part, axis = min((crossing(0), 0), (crossing(1), 1))
        cell[axis] += 1 if spans[axis] > 0 else -1
        if cell != last and is_wall(terrain, *cell):
            return part
    return ONE
