"""A map folder's tilemap: reading it with spritesheet.png, and making it fit to be shown."""

from collections.abc import Sequence

import numpy as np
from msgspec import structs

from tilewright.core.arrays import NDArray
from tilewright.core.files import Files
from tilewright.core.problems import Problems
from tilewright.core.source import Node, Source, Span
from tilewright.formats.tiled import GID_MASK, Layer, Property, Tile, TiledMap, TileLayer, Tileset, read_map
from tilewright.formats.tiled.documents import find_document, open_document
from tilewright.formats.towers.animation import Animations
from tilewright.formats.towers.config import BUILDINGS, WAYPOINTS, LayerRole
from tilewright.formats.towers.records import DefenceMap


class _WithSheet(Files):
    """The same files, where one picture's path means the sheet."""

    def __init__(self, files: Files, written: str | None, sheet: str) -> None:
        self._inner, self._written, self._sheet = files, written, sheet

    def find(self, written: str, span: Span, *folders: str) -> str | None:
        return self._sheet if written == self._written else self._inner.find(written, span, *folders)

    def hint(self, written: str, *folders: str) -> str:
        return self._inner.hint(written, *folders)

    def read(self, name: str, span: Span | None = None) -> bytes:
        return self._inner.read(name, span)

    def source(self, name: str, span: Span | None = None) -> Source:
        return self._inner.source(name, span)


def read_tilemap(file: str, sheet: str | None, files: Files, problems: Problems) -> TiledMap:
    """`sheet` backs the first tileset, whichever picture that names."""
    return read_map(file, _WithSheet(files, _first_picture(file, files), sheet) if sheet else files, problems)


def _first_picture(file: str, files: Files) -> str | None:
    """What goes wrong here is reported when the map is read."""
    with (ignored := Problems()).collecting():
        tilesets = open_document(file, "map", files, ignored).children("tilesets", "tileset")
        first = min(tilesets, key=lambda tileset: tileset.whole("firstgid"), default=None)
        if first and first.text("source"):
            first = open_document(find_document(first.nodes["source"], "tileset", files), "tileset", files, ignored)
        return first.text("image") if first else None
    return None


def size_of(tiled: TiledMap) -> tuple[int, int]:
    """An infinite map reaches from (0,0) to its last tile."""
    width, height = tiled.width, tiled.height
    for layer in tiled.layers if tiled.infinite else ():
        if isinstance(layer, TileLayer) and layer.cells.any():
            right, bottom = (int(np.flatnonzero(layer.cells.any(axis))[-1]) + layer.start[axis] for axis in (0, 1))
            width, height = max(width, right + 1), max(height, bottom + 1)
    return width, height


def gids_of(layer: TileLayer, size: tuple[int, int]) -> NDArray[np.uint32]:
    """Without flip bits, from the cell (0,0)."""
    gids, (x, y) = np.zeros(size[::-1], np.uint32), layer.start
    inside = layer.cells[max(0, -y) : max(0, size[1] - y), max(0, -x) : max(0, size[0] - x)]
    gids[max(0, y) :, max(0, x) :][: inside.shape[0], : inside.shape[1]] = inside & GID_MASK
    return gids


def as_shown(tiled: TiledMap, roles: Sequence[LayerRole], plan: DefenceMap, animations: Animations) -> TiledMap:
    """With no markers, with each layer at its depth among the sprites, and with the folder's animations."""
    lowest = min(index for index, role in enumerate(roles) if role.type in (WAYPOINTS, BUILDINGS))
    layers = []
    for index, (layer, role) in enumerate(zip(tiled.layers, roles, strict=True)):
        # With no depth a layer lies under every sprite, and is quicker to draw.
        properties = {key: value for key, value in layer.properties.items() if key != "z"}
        if index > lowest:
            properties["z"] = Property("int", Node(plan.z_of_tiles(index), layer.span))
        layers.append(structs.replace(_without_markers(layer, role), properties=properties))
    tilesets = tuple(_animated(tileset, animations) for tileset in tiled.tilesets)
    return structs.replace(tiled, layers=tuple(layers), tilesets=tilesets)


def _without_markers(layer: Layer, role: LayerRole) -> Layer:
    if not isinstance(layer, TileLayer):
        return layer
    if role.type == WAYPOINTS:
        return structs.replace(layer, cells=np.zeros_like(layer.cells), visible=False)
    if "blocked" in role.markers:
        return structs.replace(layer, cells=layer.cells * ((layer.cells & GID_MASK) != role.markers["blocked"]))
    return layer


def _animated(tileset: Tileset, animations: Animations) -> Tileset:
    tiles, first = dict(tileset.tiles), tileset.first_gid
    for gid, (frames, duration) in animations.items():
        if gid - first in (range(tileset.tile_count) if tileset.image else tiles):
            plain = Tile(
                id=gid - first,
                class_name="",
                properties={},
                image=None,
                rect=None,
                animation=(),
                collision=(),
                span=tileset.span,
            )
            animation = tuple((frame - first, duration) for frame in frames)
            tiles[plain.id] = structs.replace(tiles.get(plain.id, plain), animation=animation)
    return structs.replace(tileset, tiles=dict(sorted(tiles.items())))
