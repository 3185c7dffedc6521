"""A Tiled map as content: its extent, its solid cells, its objects' places and its art."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from tilewright.core import fixed
from tilewright.core.arrays import NDArray
from tilewright.core.content import Placed, Placer
from tilewright.core.digest import Digested
from tilewright.core.problems import Problems
from tilewright.core.source import Node
from tilewright.formats.tiled import records
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.projection import Box
from tilewright.modules.tiles.tiled.art import TiledArt
from tilewright.modules.tiles.tiled.budget import Budget
from tilewright.modules.tiles.tiled.geometry import map_projection, object_place
from tilewright.modules.tiles.tiled.leaves import flag_property, leaves_of, solid_property
from tilewright.modules.tiles.tiled.overrides import as_overrides

_FARTHEST_CELL = 1_000_000
_CHUNK = 16


class TiledFile(Digested):
    """It is content, so its path is all that a hash needs of it."""

    def __init__(self, written: str, tiled: records.TiledMap, problems: Problems) -> None:
        self.written = self.digest = written
        self.map = tiled
        self.projection = map_projection(tiled)
        self.leaves = leaves_of(tiled, problems)
        tiles = [(tileset.first_gid + tile.id, tile) for tileset in tiled.tilesets for tile in tileset.tiles.values()]
        self.solid_tiles = [gid for gid, tile in tiles if _is_solid(tile, problems)]
        self.one_way_tiles = [gid for gid, tile in tiles if flag_property(tile.properties, "oneWay", problems)]
        self.ladder_tiles = [gid for gid, tile in tiles if flag_property(tile.properties, "ladder", problems)]
        self.taken: set[int] = set()
        """By `id()`, the objects that became entities, and so are not drawn with the map."""
        self.art = TiledArt(tiled)
        self.too_costly = Budget(tiled, self.art, problems).review(self.leaves)
        """By `id()`, the layers and objects that are not drawn, with a warning."""

    @cached_property
    def extent(self) -> Box:
        layers = [leaf.layer for leaf in self.leaves if isinstance(leaf.layer, records.TileLayer)]
        corners = [(*one.start, *np.add(one.start, one.cells.shape[::-1]).tolist()) for one in layers if one.cells.size]
        if not self.map.infinite or not corners:
            corners.append((0, 0, self.map.width, self.map.height))
        lefts, tops, rights, bottoms = zip(*corners, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    @cached_property
    def used_chunks(self) -> Box:
        """The cells that Tiled takes an infinite map to have: the blocks of 16 by 16 with a tile in any layer."""
        corners = []
        for layer in (leaf.layer for leaf in self.leaves):
            if isinstance(layer, records.TileLayer) and layer.cells.any():
                used = [np.flatnonzero(layer.cells.any(axis))[[0, -1]] + layer.start[axis] for axis in (0, 1)]
                corners += list(np.transpose(used) // _CHUNK * _CHUNK)
        if not corners:
            return 0, 0, 1, 1
        (left, top), (right, bottom) = np.min(corners, axis=0).tolist(), np.max(corners, axis=0).tolist()
        return left, top, right + _CHUNK, bottom + _CHUNK

    def solid_layers(self) -> list[tuple[tuple[int, int], NDArray[np.bool_]]]:
        """Each with the cell at which it starts."""
        masks = []
        for leaf in self.leaves:
            layer = leaf.layer
            if isinstance(layer, records.TileLayer) and layer.cells.size and leaf.solid is not False:
                if leaf.solid:
                    masks.append((layer.start, layer.cells != 0))
                elif self.solid_tiles:
                    masks.append((layer.start, np.isin(layer.cells & TILE_BITS, self.solid_tiles)))
        return masks

    def drawn_layers(self) -> list[tuple[records.TileLayer, tuple[int, int]]]:
        """The tile layers that show something, each with its offset to the nearest cell."""
        drawn = []
        zero_x, zero_y = self.projection.centre(0, 0)
        for leaf in self.leaves:
            if leaf.visible and leaf.alpha and isinstance(leaf.layer, records.TileLayer) and leaf.layer.cells.any():
                x, y = self.projection.cell(zero_x + leaf.offset[0], zero_y + leaf.offset[1])
                drawn.append((leaf.layer, (round(x), round(y))))
        return drawn

    def objects(self) -> Iterator[tuple[records.MapObject, float, float]]:
        """Every object, with its place in cells."""
        for leaf in self.leaves:
            if isinstance(leaf.layer, records.ObjectLayer):
                for one in leaf.layer.objects:
                    place = object_place(self.map, self.projection, one, self.art.tileset_of(one.gid), leaf.offset)
                    x, y = (max(-_FARTHEST_CELL, min(_FARTHEST_CELL, along)) for along in place)
                    yield one, x, y

    def class_of(self, one: records.MapObject) -> str:
        tile = self.art.tile(one.gid)
        return one.class_name or (tile.class_name if tile else "")

    def place_objects(self, placer: Placer) -> list[Placed]:
        placed = []
        objects = list(self.objects())
        classes = {one.id: self.class_of(one) for one, _, _ in objects if placer.has_prefab(self.class_of(one))}
        names = {one.id: one.name or classes.get(one.id, "") for one, _, _ in objects}
        for one, x, y in objects:
            tile, prefab = self.art.tile(one.gid), self.class_of(one)
            if placer.has_prefab(prefab):
                # A tile's "solid" is meant for the cells that hold it.
                inherited = (
                    {key: value for key, value in tile.properties.items() if key.lower() != "solid"} if tile else {}
                )
                overrides = as_overrides(inherited | one.properties, names, placer.problems)
                name = Node(one.name, one.span) if one.name else None
                if blueprint := placer.instance(Node(prefab, one.span), name, overrides):
                    placed.append(Placed(blueprint, fixed.from_number(x), fixed.from_number(y)))
                self.taken.add(id(one))
        return placed


def _is_solid(tile: records.Tile, problems: Problems) -> bool:
    stated = solid_property(tile.properties, problems)
    return bool(tile.collision) if stated is None else stated
