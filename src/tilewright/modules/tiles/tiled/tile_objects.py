"""The stamps of tile objects."""

import math

from tilewright.core.drawlist import Matrix, Stamp, chain, moved, turned
from tilewright.formats.tiled import records
from tilewright.modules.tiles.draw_tiles import oriented
from tilewright.modules.tiles.grid import FLIP_D, TILE_BITS, TURN_HEX
from tilewright.modules.tiles.tiled.file import TiledFile
from tilewright.modules.tiles.tiled.geometry import Point, alignment, applied

_SUBPIXEL_BUDGET = 2**26
"""A filtered object between pixels needs a picture of its own. After this many pixels of them, the rest are snapped."""


class TileObjects:
    def __init__(self, tiled: TiledFile) -> None:
        self._tiled = tiled
        self._between_pixels: set[Stamp] = set()
        self._budget: float = _SUBPIXEL_BUDGET

    def alignment(self, one: records.MapObject) -> Point:
        return alignment(self._tiled.map, self._tiled.art.tileset_of(one.gid))

    def corners(self, one: records.MapObject) -> list[Point]:
        """Of a box that holds its picture, from its place."""
        part_x, part_y = self.alignment(one)
        offset = self._tiled.art.fitted((one.gid & TILE_BITS) - 1, (one.width, one.height)).offset
        spare = max(map(abs, offset)) + (max(one.width, one.height) if one.gid & (FLIP_D | TURN_HEX) else 0)
        xs = (-one.width * part_x - spare, one.width * (1 - part_x) + spare)
        ys = (-one.height * part_y - spare, one.height * (1 - part_y) + spare)
        corners = [(x, y) for x in xs for y in ys]
        return [applied(turned(one.rotation), *corner) for corner in corners] if one.rotation else corners

    def stamp(self, one: records.MapObject, tint: int, shift: Point, frame: int) -> Stamp:
        """`shift` is how far its place is from the whole pixel at which the stamp will be put."""
        piece = self._tiled.art.fitted(frame, (one.width, one.height))
        matrix, width, height = oriented(piece, one.gid, self._tiled.projection.shape == "hexagon")
        part_x, part_y = self.alignment(one)
        right = piece.offset[0] + width / 2 - one.width * part_x
        down = piece.offset[1] - height / 2 + one.height * (1 - part_y)
        matrix = chain(matrix, moved(right, down), turned(one.rotation), moved(*shift))
        exact, snapped = (
            Stamp(piece.file, piece.rect, placed, tint, True, piece.transparent)
            for placed in (matrix, _snapped(matrix))
        )
        # Tiled does not filter a picture that is only moved.
        return exact if matrix[:4] != (1, 0, 0, 1) and self._affords(exact) else snapped

    def _affords(self, stamp: Stamp) -> bool:
        if stamp not in self._between_pixels:
            (a, b, c, d, _, _), (_, _, columns, rows) = stamp.matrix, stamp.rect
            self._budget -= (abs(a) * columns + abs(c) * rows) * (abs(b) * columns + abs(d) * rows)
            if self._budget < 0:
                return False
            self._between_pixels.add(stamp)
        return True


def _snapped(matrix: Matrix) -> Matrix:
    return (*matrix[:4], math.floor(matrix[4] + 0.5), math.floor(matrix[5] + 0.5))
