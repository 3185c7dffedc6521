"""What can be seen from a cell."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.kernels import view
from tilewright.modules.movement import sight_kernel
from tilewright.modules.tiles.terrain import WALL, Terrain

FURTHEST_SIGHT = 128


def seen_from(terrain: Terrain, x: int, y: int, radius: int) -> NDArray[np.uint8]:
    """A square of side 2 * radius + 1 round a cell of the map, with 1 where it sees. Give it `terrain_for_sight`."""
    seen, stack = np.zeros((2 * radius + 1,) * 2, np.uint8), np.empty(5 * (radius + 2) ** 2, np.int64)
    cells, left, top, width, height = terrain.for_kernel
    sight_kernel.look(cells, width, height, x - left, y - top, radius, view(seen), False, 1, stack.data)
    return seen


def mark_seen(terrain: Terrain, x: int, y: int, radius: int, seen: memoryview, mark: int) -> None:
    """The same, written into a copy of the terrain's shape. x and y count from its corner, and are on it."""
    stack = np.empty(5 * (radius + 2) ** 2, np.int64).data
    sight_kernel.look(terrain.for_kernel[0], terrain.width, terrain.height, x, y, radius, seen, True, mark, stack)


def is_wall(terrain: Terrain, x: int, y: int) -> bool:
    x, y = x - terrain.left, y - terrain.top
    return terrain.holds(x, y) and bool(terrain.cells.item(y, x) == WALL)
