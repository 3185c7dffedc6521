"""What a frame knows of the fog: which cells are seen or remembered, and which entities are hidden."""

import math

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.content import Blueprint
from tilewright.core.fixed import HALF, SHIFT, to_cell
from tilewright.modules.fog import light_kernel
from tilewright.modules.fog.fog import Fog
from tilewright.modules.fog.memory import Memory, overlap
from tilewright.modules.movement.body import moves
from tilewright.modules.movement.obstacles import terrain_for_sight
from tilewright.modules.movement.sight import is_wall, seen_from
from tilewright.modules.movement.sorts import rows_of_sorts
from tilewright.modules.sprites.sprite import Sprite
from tilewright.modules.tiles.projection import Box
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.tiles.view import View

UNKNOWN, REMEMBERED, SEEN = range(3)
_MOVES, _CARRIES, _CONTAINER = 1, 2, 4
_SECONDS_TO_APPEAR = 0.2


class Sights:
    """The fog over a box of cells. `cells` has UNKNOWN, REMEMBERED or SEEN for each."""

    def __init__(self, view: View, fog: Fog, box: Box) -> None:
        self._view = view
        self._fog = fog
        self._box = box
        self._terrain = terrain_for_sight(view.world)
        self._corner = fog.corner()
        self._seers = fog.seeing()
        self._dropped = [fog.last_cell] if fog.last_cell and not self._seers else []
        self._shape = (box[3] - box[1], box[2] - box[0])
        self.cells = self._window(fog.known()) if fog.remember else np.zeros(self._shape, np.uint8)
        places = map(view.world.entities.at, self._seers)
        for x, y in [(to_cell(x), to_cell(y)) for x, y in places] + self._dropped:
            inside, seen = self._field(self.cells, x, y)
            np.maximum(inside, seen * SEEN, out=inside)

    def torches(self) -> list[tuple[float, float]]:
        """Where the light comes from, in cells."""
        return [*map(self._view.moment.place, self._seers), *self._dropped]

    def at(self, x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[np.uint8]:
        """For fixed-point places. Outside the box, all is unknown."""
        (height, width), (left, top, _, _) = self._shape, self._box
        across, down = (x + HALF >> SHIFT) - left, (y + HALF >> SHIFT) - top
        inside = (across.view(np.uint64) < width) & (down.view(np.uint64) < height)
        found: NDArray[np.uint8] = self.cells.take(down * width + across, mode="clip") * inside
        return found

    def in_sight(self, x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[np.bool_]:
        return np.equal(self.at(x, y), SEEN)

    def hidden(self) -> NDArray[np.bool_]:
        """For each row of entities."""
        entities, stays = self._view.world.entities, self._fog.stays
        pool = entities.pools["blueprint"]
        listed: list[int] = self._view.viewer.kept((Sights, pool), list)
        listed += map(_sort_of, pool.values[len(listed) :])
        sorts = np.array(listed, np.int64)
        fleeting = (sorts & _MOVES).take(entities["blueprint"]) if stays is None else ~rows_of_sorts(entities, stays)
        hidden: NDArray[np.bool_] = self.at(entities["x"], entities["y"]) <= fleeting
        scratch, views = np.zeros(entities.count, np.uint8), entities.views
        light_kernel.follow_parents(
            views["parent"], views["blueprint"], sorts.data, scratch.data, hidden.view(np.uint8).data
        )
        return hidden

    def gradual(self) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """How far each cell is known and how far it is seen, from 0 to 255, so that the light glides with a seer."""
        moment, seen = self._view.moment, np.zeros(self._shape, np.uint8)
        for torch in self.torches():
            own = np.zeros(self._shape, np.uint8)
            for x, y, weight in self._cells_round(*torch):
                inside, field = self._field(own, x, y)
                inside += field * weight
            np.maximum(seen, own, out=seen)
        if not self._fog.remember:
            return seen, seen
        known = np.minimum(self.cells, 1) * np.uint8(255)
        for effect, age in moment.effects("explored", _SECONDS_TO_APPEAR):
            if effect.entity == self._fog.entity:
                appeared = np.maximum(self._window(effect.look) * np.uint8(255), int(255 * age / _SECONDS_TO_APPEAR))
                np.minimum(known, appeared, out=known)
        return np.maximum(known, seen), seen

    def _cells_round(self, x: float, y: float) -> list[tuple[int, int, int]]:
        """The open ones among the four nearest, with weights that add up to at most 255."""
        near = []
        for row in (math.floor(y), math.floor(y) + 1):
            for column in (math.floor(x), math.floor(x) + 1):
                if weight := (1 - abs(column - x)) * (1 - abs(row - y)):
                    near.append((column, row, weight * (1e-6 if is_wall(self._terrain, column, row) else 1)))
        total = sum(weight for _, _, weight in near)
        return [(column, row, int(255 * (weight / total))) for column, row, weight in near]

    def _window(self, memory: Memory) -> NDArray[np.uint8]:
        (left, top, right, bottom), (x, y) = self._box, self._corner
        return memory.window((left - x, top - y, right - x, bottom - y))

    def _field(self, cells: NDArray[np.uint8], x: int, y: int) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
        """What a cell sees of the box, and the same part of `cells`."""
        radius = self._fog.radius
        seen = seen_from(self._terrain, x, y, radius)
        return overlap(cells, seen, x - radius - self._box[0], y - radius - self._box[1])


def _sort_of(blueprint: Blueprint) -> int:
    if blueprint.is_holder or blueprint.parts_of(Tilemap):
        return _CONTAINER
    return _MOVES | _CARRIES if moves(blueprint) else _CARRIES if blueprint.parts_of(Sprite) else 0
