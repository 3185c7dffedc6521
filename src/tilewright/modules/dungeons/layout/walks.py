"""Four-way walks over a floor."""

from collections.abc import Iterable

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.kernels import view
from tilewright.modules.dungeons.layout.floor_kernel import flood
from tilewright.modules.dungeons.layout.records import Cell


def nearest_cells(floor: NDArray[np.bool_], start: Cell, count: int) -> list[Cell]:
    """Up to `count` cells, from `start` outwards."""
    order, _ = _flood(floor, start, min(count, floor.size))
    width = floor.shape[1]
    return [(cell % width, cell // width) for cell in order.tolist()]


def furthest_of(floor: NDArray[np.bool_], start: Cell, cells: list[Cell]) -> Cell:
    """The first of them, if several are as far."""
    _, visits = _flood(floor, start, int(np.count_nonzero(floor)))
    return max(cells, key=lambda cell: visits.item(cell[1], cell[0]))


def steps_from(floor: NDArray[np.bool_], start: Cell) -> NDArray[np.int32]:
    """The number of cells on the shortest walk to each, both ends included, or 0 where there is none."""
    return _flood(floor, start, floor.size)[1]


def number_regions(floor: NDArray[np.bool_], cells: Iterable[Cell]) -> NDArray[np.int32]:
    """Numbers from 1 the separate stretches of floor that hold these cells, in that order. All else is 0."""
    regions, visits = np.zeros(floor.shape, np.int32), np.zeros(floor.shape, np.int32)
    order = np.empty(floor.size, np.int32)
    width, count = floor.shape[1], 0
    for x, y in cells:
        if not regions.item(y, x):
            count += 1
            found = flood(view(floor.view(np.uint8)), width, y * width + x, floor.size, view(order), view(visits))
            regions.put(order[:found], count)
    return regions


def _flood(floor: NDArray[np.bool_], start: Cell, limit: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    order = np.empty(limit, np.int32)
    visits = np.zeros(floor.shape, np.int32)
    width = floor.shape[1]
    found = flood(view(floor.view(np.uint8)), width, start[1] * width + start[0], limit, view(order), view(visits))
    return order[:found], visits
