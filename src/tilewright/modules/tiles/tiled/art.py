"""A Tiled map's tilesets as Art. A tile's number is its gid less one."""

import math
from bisect import bisect_right
from collections.abc import Iterable

from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import Frames, Piece
from tilewright.modules.tiles.grid import TILE_BITS

_LARGEST_PLACEHOLDER = 1024
_LARGEST_OVERHANG = 2**15
"""Only a tileset's offset that is scaled up with its tiles can reach further."""


class TiledArt:
    smooth = True

    def __init__(self, tiled: records.TiledMap) -> None:
        self._cell = (tiled.tile_width, tiled.tile_height)
        self._tilesets = sorted(tiled.tilesets, key=lambda tileset: tileset.first_gid)
        self._animations = {
            tileset.first_gid - 1 + tile.id: tuple(
                (tileset.first_gid - 1 + frame, time) for frame, time in tile.animation
            )
            for tileset in self._tilesets
            for tile in tileset.tiles.values()
            if tile.animation
        }
        self.overhang = max(self._cell)

    def tileset_of(self, gid: int) -> records.Tileset | None:
        index = bisect_right(self._tilesets, gid & TILE_BITS, key=lambda tileset: tileset.first_gid)
        return self._tilesets[index - 1] if index else None

    def tile(self, gid: int) -> records.Tile | None:
        tileset = self.tileset_of(gid)
        return tileset.tiles.get((gid & TILE_BITS) - tileset.first_gid) if tileset else None

    def piece(self, number: int, frame: int) -> Piece:
        tileset = self.tileset_of(number + 1)
        to_grid = tileset and tileset.tile_render_size == "grid"
        return self.fitted(frame, self._cell if to_grid else self._source(number)[1][2:])

    def fitted(self, number: int, size: tuple[float, float]) -> Piece:
        """A tile drawn in a box of some size. Its tileset's offset is scaled with it."""
        tileset, (picture, rect) = self.tileset_of(number + 1), self._source(number)
        scale_x, scale_y = size[0] / rect[2], size[1] / rect[3]
        width, height = size
        if tileset and tileset.fill_mode == "preserve-aspect-fit":
            scale_x = scale_y = min(scale_x, scale_y)
            width, height = rect[2] * scale_x, rect[3] * scale_y
        right, down = tileset.tile_offset if tileset else (0, 0)
        offset = (right * scale_x + (size[0] - width) / 2, down * scale_y - (size[1] - height) / 2)
        if picture and picture.file:
            return Piece(picture.file, rect, (width, height), offset, picture.transparent_color)
        return placeholder((width, height), offset)

    def frames(self, number: int) -> Frames:
        return self._animations.get(number, ())

    def shown(self, number: int) -> set[int]:
        """The tiles whose pictures it shows at one time or another."""
        return {frame for frame, _ in self.frames(number)} or {number}

    def make_room_for(self, pieces: Iterable[Piece]) -> None:
        """Widens `overhang` to suit some pieces that lie in tile layers."""
        reach = max((max(piece.size) + max(map(abs, piece.offset)) for piece in pieces), default=0)
        self.overhang = max(self.overhang, min(_LARGEST_OVERHANG, math.ceil(reach) + 1))

    def _source(self, number: int) -> tuple[records.Picture | None, tuple[int, int, int, int]]:
        tileset, tile = self.tileset_of(number + 1), self.tile(number + 1)
        if tileset is None:
            return None, (0, 0, *self._cell)
        picture, width, height = tileset.image, tileset.tile_width, tileset.tile_height
        if tile and tile.image:
            picture = tile.image
            left, top, width, height = tile.rect or (0, 0, picture.width or width, picture.height or height)
        else:
            row, column = divmod(number + 1 - tileset.first_gid, max(1, tileset.columns))
            left = tileset.margin + column * (width + tileset.spacing)
            top = tileset.margin + row * (height + tileset.spacing)
        return picture, (left, top, width or self._cell[0], height or self._cell[1])


def placeholder(size: tuple[float, float], offset: tuple[float, float] = (0, 0)) -> Piece:
    """No larger than is useful, whatever size the map claims for a picture that is not there."""
    width, height = (max(1, min(_LARGEST_PLACEHOLDER, round(side))) for side in size)
    return Piece(None, (0, 0, width, height), (width, height), offset)
