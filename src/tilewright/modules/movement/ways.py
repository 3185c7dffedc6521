"""The shortest way to a cell."""

from collections.abc import Callable

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.kernels import view
from tilewright.core.world import World
from tilewright.modules.movement import search_kernel
from tilewright.modules.movement.obstacles import terrain_for_heroes
from tilewright.modules.tiles.terrain import OPEN, WALL, Terrain, terrain_of

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
# As in search_kernel.
_SHIFTABLE = 3
Cells = frozenset[tuple[int, int]]
Shunned = Callable[[World], Cells]
"""Gives the cells that a player's way goes round."""


def next_step(world: World, x: int, y: int, goal_x: int, goal_y: int, shunned: Cells) -> tuple[int, int]:
    """(0, 0) if there is no way. The goal itself may hold a Body, to be bumped into.

    It crosses a `shunned` cell only if there is no other way.
    """
    bare = terrain_of(world)
    # Of equally short ways, the one that closes the longer gap first looks the most direct.
    ways = sorted(STEPS.values(), key=lambda way: -(way[0] * (goal_x - x) + way[1] * (goal_y - y)))
    if bare.cells.size == 1:
        return ways[0] if (x, y) != (goal_x, goal_y) else (0, 0)
    x, y, goal_x, goal_y = x - bare.left, y - bare.top, goal_x - bare.left, goal_y - bare.top
    if not (bare.holds(x, y) and bare.holds(goal_x, goal_y)) or bare.cells[goal_y, goal_x] != OPEN:
        return 0, 0
    for terrain in _terrains(world, shunned):
        steps = _steps_to(world, terrain, (goal_x, goal_y), (x, y))
        if steps[y, x]:
            break
    best, fewest = (0, 0), steps[y, x]
    for right, down in ways:
        beside = (y + down, x + right)
        if terrain.holds(x + right, y + down) and 0 < steps[beside] < fewest:
            best, fewest = (right, down), steps[beside]
    return best


def _terrains(world: World, shunned: Cells) -> list[Terrain]:
    """To try in turn: with those cells as walls, and then as worth a detour."""
    terrain = terrain_for_heroes(world)
    if not shunned:
        return [terrain]
    known: tuple[Terrain | None, Cells, list[Terrain]] = world.cache.get(_terrains, (None, shunned, []))
    if known[0] is not terrain or known[1] != shunned:
        marked = np.zeros(terrain.cells.shape, np.bool_)
        for x, y in shunned:
            if terrain.is_open(x, y):
                marked[y - terrain.top, x - terrain.left] = True
        both = (np.where(marked, np.uint8(sort), terrain.cells) for sort in (WALL, _SHIFTABLE))
        known = world.cache[_terrains] = (terrain, shunned, [Terrain(one, terrain.left, terrain.top) for one in both])
    return known[2]


def _steps_to(world: World, terrain: Terrain, goal: tuple[int, int], start: tuple[int, int]) -> NDArray[np.int32]:
    """A search that has passed `start` once serves for the whole walk."""
    known_terrain, known_goal, steps, exact = world.cache.get(_steps_to, (None, None, None, 0))
    is_known = known_terrain is terrain and known_goal == goal and 0 < steps[start[1], start[0]] <= exact
    if not (is_known and terrain.cells[start[1], start[0]] == OPEN):
        steps, queue = np.zeros(terrain.cells.shape, np.int32), np.empty(terrain.cells.size, np.int32)
        goal_cell, start_cell = (y * terrain.width + x for x, y in (goal, start))
        search_kernel.measure_way(view(terrain.cells), terrain.width, goal_cell, start_cell, view(steps), queue.data)
        # From inside an obstacle it has measured a way that is not there for anyone else.
        exact = steps[start[1], start[0]] if terrain.cells[start[1], start[0]] == OPEN else 0
        world.cache[_steps_to] = (terrain, goal, steps, exact)
    measured: NDArray[np.int32] = steps
    return measured
