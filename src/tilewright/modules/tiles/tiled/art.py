"""A Tiled map's tilesets as Art. A tile's number is its gid less one."""

from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import Frames, Piece
from tilewright.modules.tiles.tiled.file import TiledFile


class TiledArt:
    smooth = True

    def __init__(self, tiled: TiledFile) -> None:
        self._tiled = tiled
        self.overhang = max((_reach(tileset) for tileset in tiled.map.tilesets), default=0)

    def piece(self, number: int) -> Piece:
        cell = (self._tiled.map.tile_width, self._tiled.map.tile_height)
        tileset = self._tiled.tileset_of(number + 1)
        if tileset is None:
            return Piece(None, (0, 0, *cell), cell)
        index = number + 1 - tileset.first_gid
        tile = tileset.tiles.get(index)
        picture = tileset.image
        width, height = tileset.tile_width, tileset.tile_height
        if tile and tile.image:
            picture = tile.image
            rect = tile.rect or (0, 0, picture.width or width, picture.height or height)
        else:
            row, column = divmod(index, max(1, tileset.columns))
            left, top = column * (width + tileset.spacing), row * (height + tileset.spacing)
            rect = (tileset.margin + left, tileset.margin + top, width, height)
        file, transparent = (picture.file, picture.transparent_color) if picture else (None, None)
        return Piece(file, rect, rect[2:], tileset.tile_offset, transparent)

    def frames(self, number: int) -> Frames:
        tile, tileset = self._tiled.tile(number + 1), self._tiled.tileset_of(number + 1)
        if tile is None or tileset is None:
            return ()
        return tuple((tileset.first_gid - 1 + frame, duration) for frame, duration in tile.animation)


def _reach(tileset: records.Tileset) -> int:
    sides = [tileset.tile_width, tileset.tile_height]
    for tile in tileset.tiles.values():
        if tile.image:
            sides += tile.rect[2:] if tile.rect else (tile.image.width, tile.image.height)
    return int(max(sides) + max(map(abs, tileset.tile_offset))) + 1
