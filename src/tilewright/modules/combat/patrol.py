"""The Patrol component."""

from array import array

from tilewright.core import fixed
from tilewright.core.component import output
from tilewright.core.containers import ListOf, Numbers
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE, to_cell
from tilewright.core.kinds import Choice, Number, Whole
from tilewright.core.world import World
from tilewright.modules.combat.brains import Brain, Chase, Flee
from tilewright.modules.movement import free_kernel
from tilewright.modules.movement.free import FreeMovement
from tilewright.modules.movement.grid import GridMovement
from tilewright.modules.movement.lines import Point, clear_part
from tilewright.modules.movement.obstacles import terrain_for_creatures
from tilewright.modules.movement.platform import PlatformMovement
from tilewright.modules.movement.ways import next_step
from tilewright.modules.tiles.terrain import terrain_of

_NEAR = ONE // 64


class Patrol(Brain):
    """Walks from place to place by the shortest way, whenever it is neither fleeing nor chasing."""

    events = {"Arrived": "It has reached the place whose number, from 1, is `data`."}  # noqa: RUF012

    route = prop(
        ListOf(Numbers(Number(-1_000_000, 1_000_000), "x", "y"), "a list of places, each [x, y]"),
        [],
        "The places on the map, in order.",
    )
    repeat = prop(
        Choice("loop", "pingPong", "once"), "loop", "What follows the last: the first, the way back, or rest."
    )
    pause = prop(Number(0, 1_000_000), 0, "Seconds for which it stands at each.")
    pace = prop(Number(0, 1), 1, "The part of its speed at which it walks, unless it is on the grid.")

    reached = state(Whole(0, 2**62), 0)
    rests_until = state(Whole(0, 2**62), 0)

    @output("Bound", Whole(), "The number of the place that it makes for, from 1, or 0 if there is none.")
    def bound(self) -> int:
        count = len(self.route)
        if self.repeat == "pingPong" and count > 1:
            return count - abs(self.reached % (2 * count - 2) - count + 1)
        return self.reached % count + 1 if self.reached < count or (count > 1 and self.repeat == "loop") else 0

    def goal(self, *, on_the_grid: bool) -> Point | None:
        """Unless it should stand."""
        world, number = self.world, self.bound()
        if not number or world.clock < self.rests_until:
            return None
        (x, y), (to_x, to_y) = world.entities.at(self.entity), self.route[number - 1]
        if max(abs(to_x - x), abs(to_y - y)) > (fixed.HALF if on_the_grid else _NEAR):
            return to_x, to_y
        self.reached += 1
        self.rests_until = world.clock + fixed.to_ticks(self.pause, world.tick_rate)
        self.emit("Arrived", 0, number * ONE)
        return None

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        super().check(part, scope)
        if scope.owner and scope.owner.parts_of(PlatformMovement):
            hint = 'use the PlatformMovement\'s own "patrol"'
            scope.problems.warn(part.span, "no-effect", "a Patrol does not steer a PlatformMovement", hint)
        if "route" not in part.nodes:
            hint = 'say where it goes, as in "route": [[2, 3], [9, 3]]'
            scope.problems.warn(part.span, "missing-key", 'this Patrol has no "route", so it stands still', hint)


def run_patrols(world: World, urges: memoryview | None, *, may_step: bool) -> memoryview | None:
    """Returns the free movers' urges, with theirs laid over."""
    if not world.records[Patrol].count:
        return urges
    for patrol in world.active(Patrol):
        entity = patrol.entity
        chase, flee = world.get(entity, Chase), world.get(entity, Flee)
        is_busy = (chase and chase.is_chasing) or (flee and flee.is_fleeing)
        free, grid = world.get(entity, FreeMovement), world.get(entity, GridMovement)
        if free and free.enabled:
            urges = urges or memoryview(array("i", bytes(8 * world.entities.count)))
            at = 2 * world.entities.row(entity)
            urge = _round_corners(free, urges[at], urges[at + 1]) if is_busy else _walk(patrol, free)
            urges[at], urges[at + 1] = urge
        elif grid and grid.enabled and may_step and not (is_busy or grid.has_goal):
            goal = patrol.goal(on_the_grid=True)
            if goal:
                grid.head_for(*_next_cell(world, world.entities.at(entity), goal))
    return urges


def _next_cell(world: World, start: Point, goal: Point) -> Point:
    x, y = map(to_cell, start)
    right, down = next_step(world, x, y, to_cell(goal[0]), to_cell(goal[1]), frozenset())
    return x + right, y + down


def _walk(patrol: Patrol, mover: FreeMovement) -> Point:
    world, goal = patrol.world, patrol.goal(on_the_grid=False)
    if goal is None:
        return 0, 0
    (x, y), half, terrain = world.entities.at(mover.entity), mover.size // 2, terrain_for_creatures(world)
    corners = ((right, down) for right in (-half, half - 1) for down in (-half, half - 1))
    if any(clear_part(terrain, (x + r, y + d), (goal[0] + r, goal[1] + d)) < ONE for r, d in corners):
        column, row = _next_cell(world, (x, y), goal)
        goal = column * ONE, row * ONE
    right, down = goal[0] - x, goal[1] - y
    length = max(1, fixed.length(right, down))
    pace = min(patrol.pace, length * world.tick_rate * ONE // max(1, mover.speed))
    return _round_corners(mover, right * pace // length, down * pace // length)


def _round_corners(mover: FreeMovement, right: int, down: int) -> Point:
    """A mover is helped round a corner only if it goes straight at it."""
    world, sideways = mover.world, abs(right) > abs(down)
    main, least = (right, down) if sideways else (down, right)
    place, half = world.entities.at(mover.entity), max(1, mover.size >> 1)
    if 2 * abs(least) < abs(main) and not free_kernel.free_step(
        *terrain_of(world).for_kernel, *place, sideways, half, main
    ):
        return (right, 0) if sideways else (0, down)
    return right, down
