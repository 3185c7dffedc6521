"""The shapes a corridor between two chambers can take. Whether one is free to dig is for the ground to say."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from tilewright.core.random import Stream
from tilewright.modules.dungeons.layout.boxes import Box, X, Y, box, gap, pick, shared
from tilewright.modules.dungeons.layout.plots import Cut

BEND_TRIES = 2


class Leg(Struct, frozen=True, gc=False):
    cells: Box
    walled: tuple[bool, bool]
    """For each axis, whether it needs a wall at both ends. A leg that leaves a chamber is open along its length."""


Route: TypeAlias = tuple[Leg, ...]


class Router:
    def __init__(self, width: int, stream: Stream) -> None:
        self._width = width
        self._stream = stream

    def sure_route(self, one: Box, other: Box, cut: Cut) -> Route:
        """Joins the first chambers either side of a cut. It keeps to their plots and the cut, so no two collide."""
        axis = cut.axis
        facing = shared(one[1 - axis], other[1 - axis])
        if len(facing) >= self._width:
            return self._straight(one, other, axis, self._central_door(facing))
        doors = self._central_door(one[1 - axis]), self._central_door(other[1 - axis])
        return self._two_bends(one, other, axis, cut.strip.start + 1, *doors)

    def direct_routes(self, one: Box, other: Box) -> Iterator[Route]:
        """Routes that never turn back, the best-looking first."""
        stream = self._stream
        axis = X if len(gap(one[X], other[X])) > len(gap(one[Y], other[Y])) else Y
        facing = shared(one[1 - axis], other[1 - axis])
        if len(facing) >= self._width + 2:
            if len(gap(one[axis], other[axis])) >= 2 * self._width + 4 and stream.below(2):
                yield from self._zigzag(one, other, axis)
            yield self._straight(one, other, axis, pick(stream, self._doors(facing)))
        for _ in range(BEND_TRIES):
            first = stream.below(2)
            yield from self._elbow(one, other, first)
            yield from self._elbow(one, other, 1 - first)
            yield from self._zigzag(one, other, axis)
        doors = range(facing.start, facing.stop - self._width + 1)
        offset = stream.below(len(doors))
        for index in range(len(doors)):
            yield self._straight(one, other, axis, doors[index - offset])

    def any_routes(self, one: Box, other: Box, tries: int) -> Iterator[Route]:
        """The direct routes, then worse-looking ones: from the very corners, or going out and coming back."""
        yield from self.direct_routes(one, other)
        stream, width = self._stream, self._width
        for attempt in range(tries):
            for axis in (X, Y):
                door, other_door = self._any_door(one[1 - axis]), self._any_door(other[1 - axis])
                yield self._one_bend(one, other, axis, door, self._any_door(other[axis]))
                between = gap(one[axis], other[axis])
                if len(between) >= width + 2:
                    yield self._two_bends(one, other, axis, pick(stream, between[1:-width]), door, other_door)
                if abs(door - other_door) > width:
                    reach = 1 + stream.below(1 + attempt // 4)
                    before = min(one[axis].start, other[axis].start) - reach - width
                    beyond = max(one[axis].stop, other[axis].stop) + reach
                    for turn in (before, beyond):
                        yield self._two_bends(one, other, axis, turn, door, other_door)

    def _elbow(self, one: Box, other: Box, axis: int) -> Iterator[Route]:
        exits = self._doors_clear_of(one[1 - axis], other[1 - axis])
        entrances = exits and self._doors_clear_of(other[axis], one[axis])
        if entrances:
            yield self._one_bend(one, other, axis, pick(self._stream, exits), pick(self._stream, entrances))

    def _zigzag(self, one: Box, other: Box, axis: int) -> Iterator[Route]:
        between = gap(one[axis], other[axis])
        slack = len(between) - self._width
        if slack >= 2:
            margin = max(1, slack // 3)
            turn = between.start + self._stream.between(margin, slack - margin)
            door, other_door = (pick(self._stream, self._doors(chamber[1 - axis])) for chamber in (one, other))
            # A smaller step to the side looks like a mistake.
            if abs(door - other_door) > self._width:
                yield self._two_bends(one, other, axis, turn, door, other_door)

    def _straight(self, one: Box, other: Box, axis: int, door: int) -> Route:
        return (self._arm(one, axis, door, other[axis]),)

    def _one_bend(self, one: Box, other: Box, axis: int, door: int, other_door: int) -> Route:
        """Leaves `one` along the axis and enters `other` across it."""
        along, across = range(other_door, other_door + self._width), range(door, door + self._width)
        corner = Leg(box(axis, along, across), (True, True))
        return corner, self._arm(one, axis, door, along), self._arm(other, 1 - axis, other_door, across)

    def _two_bends(self, one: Box, other: Box, axis: int, turn: int, door: int, other_door: int) -> Route:
        along = range(turn, turn + self._width)
        across = range(min(door, other_door), max(door, other_door) + self._width)
        middle = Leg(box(axis, along, across), (True, True))
        return middle, self._arm(one, axis, door, along), self._arm(other, axis, other_door, along)

    def _arm(self, chamber: Box, axis: int, door: int, target: range) -> Leg:
        return Leg(box(axis, gap(chamber[axis], target), range(door, door + self._width)), (axis != X, axis != Y))

    def _doors(self, side: range) -> range:
        """Where a doorway can start: off the corners, if the side is long enough."""
        return range(side.start + 1, side.stop - self._width) or range(side.start, side.stop - self._width + 1)

    def _doors_clear_of(self, side: range, obstacle: range) -> range:
        doors = self._doors(side)
        before = range(doors.start, min(doors.stop, obstacle.start - self._width))
        return before or range(max(doors.start, obstacle.stop + 1), doors.stop)

    def _any_door(self, side: range) -> int:
        return self._stream.between(side.start, side.stop - self._width)

    def _central_door(self, side: range) -> int:
        return side.start + (len(side) - self._width) // 2
