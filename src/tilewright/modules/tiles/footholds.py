"""The terrain as it is seen from the side: walls, one-way platforms and ladders."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.fixed import to_cell
from tilewright.core.kernels import view
from tilewright.core.world import World
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.terrain import EDGE, Terrain, solid_layers, terrain_of
from tilewright.modules.tiles.tilemap import Tilemap

if TYPE_CHECKING:
    from tilewright.modules.tiles.tiled.file import TiledFile

WALL, ONE_WAY, LADDER = 1, 2, 4
_Layer = tuple[tuple[int, int], NDArray[np.uint8]]


class Footholds:
    """It covers the same cells as a Terrain. With `is_fenced`, the first and last columns are walls of any height."""

    def __init__(self, terrain: Terrain, maps: list[Tilemap]) -> None:
        self.terrain = terrain
        self.corner, self.size = (terrain.left, terrain.top), (terrain.width, terrain.height)
        self.is_fenced = bool(terrain.cells[0, 0] == EDGE)
        cells = np.zeros_like(terrain.cells)
        for one in maps:
            origin_x, origin_y = map(to_cell, one.world.entities.at(one.entity))
            for (start_x, start_y), bits in _tiled_layers(one.shown_map) if one.shown_map else _own_layers(one):
                x, y = origin_x + start_x - terrain.left, origin_y + start_y - terrain.top
                cells[y : y + bits.shape[0], x : x + bits.shape[1]] |= bits
        self.cells = view(cells)


def footholds_of(world: World) -> Footholds:
    terrain = terrain_of(world)
    known: Footholds | None = world.cache.get(Footholds)
    if known is None or known.terrain is not terrain:
        maps = [one for one in world.active(Tilemap) if one.width() and one.height()]
        known = world.cache[Footholds] = Footholds(terrain, maps)
    return known


def _own_layers(tilemap: Tilemap) -> Iterator[_Layer]:
    """In a layer that is not solid, only ladders count."""
    for start, solid in solid_layers(tilemap):
        yield start, solid.astype(np.uint8)
    for layer in tilemap.own_layers():
        numbers = (layer.tiles.cells & TILE_BITS).astype(np.int64) - 1
        bits = LADDER * np.isin(numbers, tilemap.ladder_tiles.numbers)
        bits |= ONE_WAY * layer.solid * np.isin(numbers, tilemap.one_way_tiles.numbers)
        yield (0, 0), bits.astype(np.uint8)


def _tiled_layers(tiled: "TiledFile") -> Iterator[_Layer]:
    """A layer's property wins over a tile's, and a one-way tile or a ladder is no wall, whatever else it says."""
    from tilewright.formats.tiled.records import TileLayer  # only games with a Tiled map load that package

    for leaf in tiled.leaves:
        layer = leaf.layer
        if isinstance(layer, TileLayer) and layer.cells.size:
            gids = layer.cells & TILE_BITS
            one_way = _marked(
                gids, False if leaf.one_way is None and leaf.solid is False else leaf.one_way, tiled.one_way_tiles
            )
            ladder = _marked(gids, leaf.ladder, tiled.ladder_tiles)
            wall = _marked(gids, leaf.solid, tiled.solid_tiles) & ~one_way & ~ladder
            yield layer.start, (WALL * wall | ONE_WAY * one_way | LADDER * ladder).astype(np.uint8)


def _marked(gids: NDArray[Any], by_layer: bool | None, tiles: list[int]) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = np.isin(gids, tiles) if by_layer is None else (gids != 0) & by_layer
    return found
