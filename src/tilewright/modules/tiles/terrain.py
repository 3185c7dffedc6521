"""Which cells block the way, over all of a scene's tilemaps."""

import numpy as np

from tilewright.core import limits
from tilewright.core.arrays import NDArray
from tilewright.core.fixed import to_cell
from tilewright.core.kernels import view
from tilewright.core.problems import error
from tilewright.core.world import World
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.numbers import Picked
from tilewright.modules.tiles.tilemap import Tilemap

OPEN, WALL, EDGE = 0, 1, 2


class Terrain:
    """`cells[0, 0]` is the cell (`left`, `top`). Round the maps is a ring of EDGE, or of OPEN; beyond it all is open.

    An EDGE blocks only what comes from an OPEN or WALL cell of the map, so that nothing is shut out.
    """

    def __init__(self, cells: NDArray[np.uint8], left: int, top: int) -> None:
        self.cells = cells
        self.left = left
        self.top = top
        self.height, self.width = cells.shape
        self.air: Terrain | None = None
        self.for_kernel = (view(cells), left, top, self.width, self.height)

    def holds(self, x: int, y: int) -> bool:
        """x and y count from its corner."""
        return 0 <= x < self.width and 0 <= y < self.height

    def is_open(self, x: int, y: int) -> bool:
        """Of a cell of the map. Off the map there is ground only if there is no map at all."""
        x, y = x - self.left, y - self.top
        return bool(self.cells[y, x] == OPEN) if self.holds(x, y) else self.cells.size == 1


def terrain_of(world: World) -> Terrain:
    if quick := world.derived.get(terrain_of):
        views, terrain = world.entities.views, quick[1]
        for row, x, y in quick[0]:
            if views["x"][row] != x or views["y"][row] != y:
                break
        else:
            return terrain  # type: ignore[no-any-return]
    maps = world.active(Tilemap)
    key = [
        (one.tiles, one.layers, one.map, _open_tiles(one), one.low_tiles, one.solid_edges, _origin(one)) for one in maps
    ]
    known: tuple[object, Terrain] | None = world.cache.get(Terrain)
    if known is None or known[0] != key:
        known = world.cache[Terrain] = (key, _survey([one for one in maps if one.width() and one.height()]))
    places = [(world.entities.row(one.entity), *world.entities.at(one.entity)) for one in maps]
    world.derived[terrain_of] = (places, known[1])
    return known[1]


def terrain_in_the_air(world: World) -> Terrain:
    """With the low tiles open."""
    ground = terrain_of(world)
    if ground.air is None:
        maps = [one for one in world.active(Tilemap) if one.width() and one.height()]
        ground.air = _survey(maps, in_the_air=True) if any(one.low_tiles.numbers for one in maps) else ground
    return ground.air


def _open_tiles(tilemap: Tilemap) -> tuple[Picked, ...]:
    return tilemap.background_tiles, tilemap.one_way_tiles, tilemap.ladder_tiles


def _origin(tilemap: Tilemap) -> tuple[int, int]:
    x, y = tilemap.world.entities.at(tilemap.entity)
    return to_cell(x), to_cell(y)


def _survey(maps: list[Tilemap], *, in_the_air: bool = False) -> Terrain:
    if not maps:
        return Terrain(np.zeros((1, 1), np.uint8), 0, 0)
    boxes = [np.array(one.extent()) + _origin(one) * 2 for one in maps]
    left, top = (np.min(boxes, axis=0)[:2] - 1).tolist()
    right, bottom = (np.max(boxes, axis=0)[2:] + 1).tolist()
    if max(right - left, bottom - top) - 2 > limits.MAP_SIDE:
        message = f"the scene's tilemaps together pass the limit of {limits.MAP_SIDE:,} cells for a map's side"
        raise error(maps[-1].span("tiles"), "limit", message, "put them closer together, or in separate scenes")
    cells = np.full((bottom - top, right - left), EDGE if all(one.solid_edges for one in maps) else OPEN, np.uint8)
    cells[1:-1, 1:-1] = OPEN
    for one in maps:
        origin_x, origin_y = _origin(one)
        for (start_x, start_y), solid in solid_layers(one, in_the_air=in_the_air):
            x, y = origin_x + start_x - left, origin_y + start_y - top
            cells[y : y + solid.shape[0], x : x + solid.shape[1]] |= solid
    return Terrain(cells, left, top)


def solid_layers(tilemap: Tilemap, *, in_the_air: bool = False) -> list[tuple[tuple[int, int], NDArray[np.bool_]]]:
    if tiled := tilemap.shown_map:
        return tiled.solid_layers()
    tiles = [layer.tiles.cells & TILE_BITS for layer in tilemap.own_layers() if layer.solid]
    if tilemap.map:
        return [((0, 0), np.isin(layer, tilemap.map.solid_tiles)) for layer in tiles]
    low = tilemap.low_tiles.numbers if in_the_air else ()
    passable = [0, *(number + 1 for number in (*(one for sort in _open_tiles(tilemap) for one in sort.numbers), *low))]
    return [((0, 0), np.isin(layer, passable, invert=True, kind="table")) for layer in tiles]
