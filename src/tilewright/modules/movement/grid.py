"""The GridMovement component."""

from array import array

import numpy as np
from numpy.typing import NDArray

from tilewright.core import limits
from tilewright.core.component import Component, action, output
from tilewright.core.containers import ListOf, Maybe
from tilewright.core.fields import prop, state
from tilewright.core.fixed import to_cell
from tilewright.core.kernels import view
from tilewright.core.kinds import Choice, Flag, Number, Whole
from tilewright.core.world import World
from tilewright.formats.media import SoundFile
from tilewright.modules.movement import move_kernel
from tilewright.modules.movement.steering import surroundings, wishes
from tilewright.modules.tiles.terrain import OPEN, Terrain, terrain_of

STEPS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOST_QUEUED = 64


class GridMovement(Component, crowd=True):
    """Steps from cell to cell as a player's left, right, up and down say, and is stopped by solid tiles.

    The entity is in its new cell at once; its picture glides after it.
    """

    player = prop(Whole(0, limits.PLAYERS), 1, "The player who steers it. With 0, only actions move it.")
    speed = prop(Number(0, 1000), 6, "Cells a second while a control is held, and at most one a tick.")
    diagonal = prop(Flag(), False, "Whether two controls together step diagonally. It never cuts a corner.")
    eager = prop(Flag(), True, "Whether a new press steps at once. With false it waits for the last step to end.")
    click_to_move = prop(Flag(), True, "Whether a click on a cell walks there by the shortest way.")
    step_sound = prop(Maybe(SoundFile()), None, "Played with each step.")

    to_go = state(Whole(0, 2**62), 0)
    next_x = state(Whole(), 0)
    next_y = state(Whole(), 0)
    has_goal = state(Flag(), False)
    goal_x = state(Whole(), 0)
    goal_y = state(Whole(), 0)
    queued = state(ListOf(Choice(*STEPS)), [])
    """While there are any, these steps are its goal."""

    @action(f"Takes one step, after those before it. At most {_MOST_QUEUED} can wait.", direction=Choice(*STEPS))
    def step(self, direction: str) -> None:
        self.has_goal, self.queued = True, (*self.queued, direction)[:_MOST_QUEUED]

    @action("Walks to a cell by the shortest way, if there is one. A control stops it.", x=Whole(), y=Whole())
    def walk_to(self, x: int, y: int) -> None:
        self.has_goal, self.goal_x, self.goal_y, self.queued = True, x, y, ()

    @output("Moving", Flag(), "Whether it is in a step, or on its way to a cell.")
    def moving(self) -> bool:
        return bool(self.to_go or self.has_goal or self.next_x or self.next_y)

    def moved(self) -> None:
        self.has_goal, self.queued = False, ()
        self.next_x = self.next_y = 0


def step_on_grid(world: World) -> None:
    table = world.tables[GridMovement]
    if not table.count:
        return
    own, theirs = table.views, world.entities.views
    for player, now in world.inputs.items():
        if now.click:
            for row in np.flatnonzero((table["player"] == player) & (table["click_to_move"] != 0)).tolist():
                table.handle(row).walk_to(*now.click)
    if b"\1" in own["has_goal"][: table.count].tobytes():
        for row in np.flatnonzero(table["has_goal"] & table["enabled"]).tolist():
            _head_for_goal(table.handle(row))
    stepped = memoryview(array("i", bytes(4 * table.count)))
    lags = (theirs["lag_x"], theirs["lag_y"], theirs["start_lag_x"], theirs["start_lag_y"])
    settings = (own["owner"], own["enabled"], own["player"], own["speed"], own["diagonal"], own["eager"])
    progress = (own["to_go"], own["next_x"], own["next_y"])
    steps = move_kernel.step_on_grid(
        *surroundings(world), *lags, table.count, *settings, *progress, wishes(world), world.tick_rate, stepped
    )
    if steps and any(table.pools["step_sound"].values):
        for sound in dict.fromkeys(table.get("step_sound", row) for row in stepped[:steps]):
            world.play_sound(sound and sound.file)


def _head_for_goal(mover: GridMovement) -> None:
    world = mover.world
    if not world.entities.is_active(mover.entity):
        return
    steering = world.inputs.get(mover.player)
    if steering and not STEPS.keys().isdisjoint(steering.held + steering.pressed):
        mover.moved()
    elif mover.to_go < mover.speed and mover.queued:
        mover.next_x, mover.next_y = STEPS[mover.queued[0]]
        mover.has_goal, mover.queued = len(mover.queued) > 1, mover.queued[1:]
    elif mover.to_go < mover.speed:
        x, y = map(to_cell, world.entities.at(mover.entity))
        mover.next_x, mover.next_y = _next_step(world, x, y, mover.goal_x, mover.goal_y)
        mover.has_goal = (mover.goal_x, mover.goal_y) != (x + mover.next_x, y + mover.next_y)
        if not (mover.next_x or mover.next_y):
            mover.has_goal = False


def _next_step(world: World, x: int, y: int, goal_x: int, goal_y: int) -> tuple[int, int]:
    """(0, 0) if there is no way."""
    terrain = terrain_of(world)
    # Of equally short ways, the one that closes the longer gap first looks the most direct.
    ways = sorted(STEPS.values(), key=lambda way: -(way[0] * (goal_x - x) + way[1] * (goal_y - y)))
    if terrain.cells.size == 1:
        return ways[0] if (x, y) != (goal_x, goal_y) else (0, 0)
    x, y, goal_x, goal_y = x - terrain.left, y - terrain.top, goal_x - terrain.left, goal_y - terrain.top
    if not (terrain.holds(x, y) and terrain.holds(goal_x, goal_y)) or terrain.cells[goal_y, goal_x] != OPEN:
        return 0, 0
    steps = _steps_to(world, terrain, (goal_x, goal_y), (x, y))
    for right, down in ways:
        beside = (y + down, x + right)
        if terrain.holds(x + right, y + down) and 0 < steps[beside] < steps[y, x] and terrain.cells[beside] == OPEN:
            return right, down
    return 0, 0


def _steps_to(world: World, terrain: Terrain, goal: tuple[int, int], start: tuple[int, int]) -> NDArray[np.int32]:
    """A search that has reached `start` once serves for the whole walk: what it measured is exact."""
    known_terrain, known_goal, steps = world.cache.get(_steps_to, (None, None, None))
    if known_terrain is not terrain or known_goal != goal or not steps[start[1], start[0]]:
        steps, queue = np.zeros(terrain.cells.shape, np.int32), np.empty(terrain.cells.size, np.int32)
        goal_cell, start_cell = (y * terrain.width + x for x, y in (goal, start))
        move_kernel.measure_steps(view(terrain.cells), terrain.width, goal_cell, start_cell, view(steps), queue.data)
        world.cache[_steps_to] = (terrain, goal, steps)
    measured: NDArray[np.int32] = steps
    return measured
