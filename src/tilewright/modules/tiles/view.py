"""One viewer's look at a world. Nothing here is part of the simulation."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import DrawList, Ints, Stamps
from tilewright.core.fixed import ONE
from tilewright.core.outbox import Effect
from tilewright.core.world import World
from tilewright.modules.tiles import view_kernel
from tilewright.modules.tiles.projection import Projection

T = TypeVar("T")
_MOST_STAMPS = 50_000
LONGEST_EFFECT = 60
"""In seconds."""


class Viewer:
    """What one window or tool keeps from frame to frame. In a party it has that `player`'s camera and HUD."""

    def __init__(self, player: int = 1) -> None:
        self.player = player
        self.stamps = Stamps()
        self._kept: dict[Any, Any] = {}

    def begin_frame(self) -> None:
        # Tints and angles that keep changing would otherwise fill memory.
        if len(self.stamps.all) > _MOST_STAMPS:
            self.stamps, self._kept = Stamps(), {}

    def kept(self, key: Any, make: Callable[[], T]) -> T:
        if key not in self._kept:
            self._kept[key] = make()
        found: T = self._kept[key]
        return found


class Moment:
    """A world when `part` (0 to 1) of its last tick has passed."""

    def __init__(self, world: World, part: float) -> None:
        self.world = world
        self.part = part
        self.milliseconds = max(0.0, world.tick - 1 + part) * 1000 / world.tick_rate

    @cached_property
    def places(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Where each row of entities is drawn, in fixed-point cells."""
        entities = self.world.entities
        x, y, scratch = np.empty((3, entities.count), np.int64)
        for axis, out in (("x", x), ("y", y)):
            columns = (entities.views[name + axis] for name in ("", "start_", "lag_", "start_lag_"))
            now, start, lag, start_lag = columns
            part = round(self.part * ONE)
            view_kernel.between_ticks(
                part, entities.views["parent"], now, start, lag, start_lag, scratch.data, out.data
            )
        return x, y

    @cached_property
    def _effects(self) -> dict[str, list[Effect]]:
        by_sort = defaultdict(list)
        oldest = self.world.tick - LONGEST_EFFECT * self.world.tick_rate
        for effect in reversed(self.world.effects):
            if effect.tick < oldest:
                break
            by_sort[effect.sort].append(effect)
        return by_sort

    def effects(self, sort: str, seconds: float) -> Iterator[tuple[Effect, float]]:
        """Those less than so many seconds old, newest first, with their ages. One is 0 old as its tick ends."""
        for effect in self._effects.get(sort, ()):
            age = max(0.0, self.world.tick - 1 + self.part - effect.tick) / self.world.tick_rate
            if age >= seconds:
                break
            yield effect, age

    def place(self, entity: int) -> tuple[float, float]:
        """In cells."""
        row = self.world.entities.row(entity)
        return int(self.places[0][row]) / ONE, int(self.places[1][row]) / ONE


class View:
    """A frame being made. (`left`, `top`) is the map's pixel at its top left; `whole` means a picture of the map."""

    def __init__(
        self, viewer: Viewer, moment: Moment, projection: Projection, left: int, top: int, draw: DrawList, whole: bool
    ) -> None:
        self.viewer = viewer
        self.moment = moment
        self.world = moment.world
        self.projection = projection
        self.left = left
        self.top = top
        self.draw = draw
        self.whole = whole
        self.is_bare = False
        self.hidden: NDArray[np.bool_] | None = None
        """For each row of entities, whether fog hides it, and with it whatever is anchored to it."""
        self.in_sight: Callable[[NDArray[np.int64], NDArray[np.int64]], NDArray[np.bool_]] | None = None
        """If there is fog: whether each of some fixed-point places is in a cell that is seen now."""
        self.shake = (0, 0)
        """The pixels of `left` and `top` that come from shaking."""
        self.slip = (0.0, 0.0)
        """What rounding to whole pixels has left out of them."""

    @cached_property
    def entity_boxes(self) -> tuple[Ints, Ints]:
        """For each row of entities, the top left in the view of a cell's box centred on it."""
        return self.projection.to_view(*self.moment.places, self.left, self.top)

    def cell_at(self, x: float, y: float) -> tuple[float, float]:
        """The place on the map under a pixel of the view. Shaking does not move it, so that it spoils no aim."""
        return self.projection.cell(x + self.left - self.shake[0], y + self.top - self.shake[1])
