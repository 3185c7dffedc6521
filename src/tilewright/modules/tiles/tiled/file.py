"""What a Tiled map means for the simulation: its extent, its solid cells and the entities that it places."""

import posixpath
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from tilewright.core import fixed
from tilewright.core.content import Placed, Placer
from tilewright.core.digest import Digested
from tilewright.core.drawlist import WHITE, mix_tints
from tilewright.core.problems import Problems, quote
from tilewright.core.source import Node
from tilewright.formats.tiled import records
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.projection import Box
from tilewright.modules.tiles.tiled.geometry import map_projection, object_place

_FARTHEST_CELL = 1_000_000


class Leaf(Struct, frozen=True, eq=False):
    """A layer that is no group, with what it inherits from its groups worked in."""

    layer: records.Layer
    visible: bool = True
    opacity: float = 1
    tint: int = WHITE
    offset: tuple[float, float] = (0, 0)
    parallax: tuple[float, float] = (1, 1)
    solid: bool | None = None
    z: int | None = None


class TiledFile(Digested):
    """It is content, so its path is all that a hash needs of it."""

    def __init__(self, written: str, tiled: records.TiledMap, problems: Problems) -> None:
        self.written = self.digest = written
        self.map = tiled
        self.projection = map_projection(tiled)
        self.leaves = [leaf for layer in tiled.layers for leaf in _leaves(layer, Leaf(layer), problems)]
        self.solid_tiles = [
            tileset.first_gid + tile.id
            for tileset in tiled.tilesets
            for tile in tileset.tiles.values()
            if _is_solid(tile, problems)
        ]
        self.taken: set[int] = set()
        """By `id()`, the objects that became entities, and so are not drawn with the map."""
        self._tilesets = sorted(tiled.tilesets, key=lambda tileset: tileset.first_gid)

    @cached_property
    def extent(self) -> Box:
        layers = [leaf.layer for leaf in self.leaves if isinstance(leaf.layer, records.TileLayer)]
        corners = [(*one.start, *np.add(one.start, one.cells.shape[::-1]).tolist()) for one in layers if one.cells.size]
        if not self.map.infinite or not corners:
            corners.append((0, 0, self.map.width, self.map.height))
        lefts, tops, rights, bottoms = zip(*corners, strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    def tileset_of(self, gid: int) -> records.Tileset | None:
        index = bisect_right(self._tilesets, gid & TILE_BITS, key=lambda tileset: tileset.first_gid)
        return self._tilesets[index - 1] if index else None

    def tile(self, gid: int) -> records.Tile | None:
        tileset = self.tileset_of(gid)
        return tileset.tiles.get((gid & TILE_BITS) - tileset.first_gid) if tileset else None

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

    def objects(self) -> Iterator[tuple[records.MapObject, float, float]]:
        """Every object, with its place in cells."""
        for leaf in self.leaves:
            if isinstance(leaf.layer, records.ObjectLayer):
                for one in leaf.layer.objects:
                    place = object_place(self.map, self.projection, one, self.tileset_of(one.gid), leaf.offset)
                    x, y = (max(-_FARTHEST_CELL, min(_FARTHEST_CELL, along)) for along in place)
                    yield one, x, y

    def place_objects(self, placer: Placer) -> list[Placed]:
        placed = []
        for one, x, y in self.objects():
            tile = self.tile(one.gid)
            prefab = one.class_name or (tile.class_name if tile else "")
            if placer.has_prefab(prefab):
                properties = (tile.properties if tile else {}) | one.properties
                overrides = {key: _override(value) for key, value in properties.items()}
                name = Node(one.name, one.span) if one.name else None
                if blueprint := placer.instance(Node(prefab, one.span), name, overrides):
                    placed.append(Placed(blueprint, fixed.from_number(x), fixed.from_number(y)))
                self.taken.add(id(one))
        return placed


def _override(given: records.Property) -> Node:
    node = given.node
    if given.type == "color" and isinstance(node.value, str) and len(node.value) == len("#aarrggbb"):
        return Node(f"#{node.value[3:]}{node.value[1:3]}", node.span, node.key)
    if given.type == "file" and isinstance(node.value, str) and node.value:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(node.span.source.name), node.value))
        return Node(path, node.span, node.key)
    return node


def _leaves(layer: records.Layer, above: Leaf, problems: Problems) -> Iterator[Leaf]:
    solid, z = _solid_property(layer.properties, problems), _z_property(layer.properties, problems)
    leaf = Leaf(
        layer,
        above.visible and layer.visible,
        above.opacity * layer.opacity,
        above.tint if layer.tint is None else mix_tints(above.tint, layer.tint),
        (above.offset[0] + layer.offset[0], above.offset[1] + layer.offset[1]),
        (above.parallax[0] * layer.parallax[0], above.parallax[1] * layer.parallax[1]),
        above.solid if solid is None else solid,
        above.z if z is None else z,
    )
    if isinstance(layer, records.GroupLayer):
        for inner in layer.layers:
            yield from _leaves(inner, leaf, problems)
    else:
        yield leaf


def _is_solid(tile: records.Tile, problems: Problems) -> bool:
    stated = _solid_property(tile.properties, problems)
    return bool(tile.collision) if stated is None else stated


def _solid_property(properties: dict[str, records.Property], problems: Problems) -> bool | None:
    node = next((value.node for key, value in properties.items() if key.lower() == "solid"), None)
    if node is None:
        return None
    # Old maps have only text properties, often with no value at all.
    word = str(node.value).strip().lower()
    if word not in ("true", "1", "", "false", "0"):
        message = f'the property "solid" is {quote(node.plain())}, which is taken as true'
        problems.warn(node.span, "wrong-kind", message, "make it a bool property")
    return word not in ("false", "0")


def _z_property(properties: dict[str, records.Property], problems: Problems) -> int | None:
    if "z" not in properties:
        return None
    node = properties["z"].node
    z = next((z for z in range(-100, 101) if node.value in (z, str(z))), None)
    if z is None:
        message = f'the layer\'s property "z" is {quote(node.plain())}, so it is ignored'
        problems.warn(node.span, "wrong-kind", message, "make it a whole number from -100 to 100")
    return z
