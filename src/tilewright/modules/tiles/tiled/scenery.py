"""An object layer made ready for drawing: what it shows, in order, and where."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from msgspec import Struct

from tilewright.core.drawlist import Stamp, chain, moved, turned
from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import Frames
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.tiled.file import TiledFile
from tilewright.modules.tiles.tiled.geometry import Point, applied, object_pixel
from tilewright.modules.tiles.tiled.leaves import Leaf
from tilewright.modules.tiles.tiled.shapes import Shape, shapes_of
from tilewright.modules.tiles.tiled.texts import glyph_side, set_text
from tilewright.modules.tiles.tiled.tile_objects import TileObjects

_OUTLINE_REACH = 4
_Row = tuple[float, ...]
"""A thing's x, y and depth, then the left, top, right and bottom of a box that holds it."""


class Figure(Struct):
    """A tile object. `make` gives its stamp while it shows some tile, and `numbers` has those that have been made."""

    tile: int
    frames: Frames
    make: Callable[[int], Stamp]
    numbers: dict[int, int] = {}


Thing = Figure | Stamp | Shape
"""A bare stamp is a glyph."""


class Scenery:
    """The places are columns, so that a frame's work in Python depends on what is in view."""

    def __init__(self, entries: list[tuple[Thing, _Row]]) -> None:
        self.things = [thing for thing, _ in entries]
        columns = np.array([row for _, row in entries]).reshape(-1, 7).T.clip(-(2**50), 2**50).astype(np.int64, "C")
        self.x, self.y, self.depths = columns[:3]
        self.boxes = columns[3:]
        self.numbers = np.full(len(entries), -1, np.int32)
        """The stamp of each that is a still picture and has been seen."""


class Surveyor:
    def __init__(self, tiled: TiledFile, projection: Projection, show_shapes: bool) -> None:
        self._tiled = tiled
        self._projection = projection
        self._show_shapes = show_shapes
        self._tile_objects = TileObjects(tiled)

    def survey(self, leaf: Leaf, layer: records.ObjectLayer) -> Scenery:
        left_out = self._tiled.taken | self._tiled.too_costly
        objects = [one for one in layer.objects if one.visible and id(one) not in left_out]
        if layer.draw_order == "topdown":
            objects.sort(key=lambda one: one.y)
        tint, entries = leaf.faded_tint, list[tuple[Thing, _Row]]()
        for one in objects:
            x, y = object_pixel(self._tiled.map, one.x, one.y)
            x, y = x + leaf.offset[0], y + leaf.offset[1]
            if one.gid:
                entries.append(self._figure(one, tint, x, y))
            elif one.text:
                entries += self._glyphs(one, one.text, leaf.alpha, x, y)
            elif self._show_shapes:
                entries += self._shapes(one, x, y)
        return Scenery(entries)

    def _figure(self, one: records.MapObject, tint: int, x: float, y: float) -> tuple[Thing, _Row]:
        # As for a sprite, its place and depth are the middle of the cell that it stands in.
        part_x, part_y = self._tile_objects.alignment(one)
        middle_x = x + one.width * (0.5 - part_x)
        middle_y = y + one.height * (1 - part_y) - min(one.height, self._tiled.projection.height) / 2
        seen_x, depth = self._projected(middle_x, middle_y)
        x, y = x + (seen_x - middle_x), y + (depth - middle_y)
        make = partial(self._tile_objects.stamp, one, tint, (x % 1, y % 1))
        tile = (one.gid & TILE_BITS) - 1
        box = _around([(x + right, y + down) for right, down in self._tile_objects.corners(one)], 2)
        return Figure(tile, self._tiled.art.frames(tile), make), (math.floor(x), math.floor(y), depth, *box)

    def _glyphs(
        self, one: records.MapObject, text: records.Text, alpha: int, x: float, y: float
    ) -> Iterator[tuple[Thing, _Row]]:
        depth = self._projected(x, y + one.height)[1]
        x, y = self._projected(x, y)
        for glyph, right, down in set_text(one, text, alpha):
            place = (round(x + right), round(y + down))
            yield glyph, (*place, depth, *_around([place], glyph_side(text)))

    def _shapes(self, one: records.MapObject, x: float, y: float) -> Iterator[tuple[Thing, _Row]]:
        matrix = chain(turned(one.rotation), moved(x, y))
        for shape in shapes_of(self._tiled.map, one):
            points = [self._projected(*applied(matrix, *point)) for point in shape.points]
            yield Shape(points, shape.fill), (0, 0, 0, *_around(points, _OUTLINE_REACH))

    def _projected(self, x: float, y: float) -> Point:
        """Where a pixel of the map is when the scene is seen in another projection than the map's own."""
        own = self._tiled.projection
        return (x, y) if own == self._projection else self._projection.centre(*own.cell(x, y))


def _around(points: list[Point], margin: float) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
