"""Painting the tile layers of a Tiled map, in whichever encoding it was saved."""

import base64
import gzip
import re
import zlib
from collections.abc import Collection, Iterator

import numpy as np

from tilewright.core.problems import Problems, Refused, quote
from tilewright.formats.jsonc import NumberList
from tilewright.formats.jsonc_editing import Splice
from tilewright.formats.tiled.cell_data import CellData
from tilewright.formats.tiled.records import TileLayer
from tilewright.formats.xml_tree import Unread
from tilewright.modules.tiles.grid import TILE_BITS, read_cell, write_cell
from tilewright.modules.tiles.tiled.file import TiledFile
from tilewright.project.editing.draft import Draft
from tilewright.project.editing.easel import EMPTY, Cell, Easel, Swatch, inside
from tilewright.project.editing.texts import splice

_GID = re.compile(r"[0-9]+")
_ELEMENT = re.compile(r'<tile\b( gid="[0-9]+")?')


class TiledTiles(Easel):
    """A tile's word is its gid less one, as for SetTile. `file` is the map's name in the workspace."""

    def __init__(self, tiled: TiledFile, file: str) -> None:
        self._tiled, self._file = tiled, file
        self._layers = [leaf.layer for leaf in tiled.leaves if isinstance(leaf.layer, TileLayer)]
        self.layers = [layer.name for layer in self._layers]

    def swatches(self, layer: int) -> list[Swatch]:
        found = []
        for tileset in self._tiled.map.tilesets:
            for tile in range(tileset.tile_count) if tileset.image else tileset.tiles:
                number = tileset.first_gid - 1 + tile
                piece = self._tiled.art.piece(number, number)
                found.append(Swatch(str(number), f"{tileset.name} {tile}", piece.file, piece.rect))
        return found

    def words(self, layer: int) -> list[list[str]]:
        cells = self._layers[layer].cells
        known = {cell: write_cell(cell) if cell else EMPTY for cell in np.unique(cells).tolist()}
        return [[known[cell] for cell in row] for row in cells.tolist()]

    def paint(self, draft: Draft, layer: int, cells: Collection[Cell], word: str) -> None:
        data, (height, width) = self._layers[layer].data, self._layers[layer].cells.shape
        if data is None:
            raise Refused(
                "unsupported", "an infinite map cannot be painted here", "paint it in Tiled, or turn Infinite off"
            )
        gid = read_cell(word or ".")
        if gid is None or (gid and str((gid & TILE_BITS) - 1) not in {one.word for one in self.swatches(layer)}):
            raise Refused("bad-tile", f"the map has no tile {quote(word)}", "a tile's number is its gid less one")
        if data.node.span.source.text != draft.text(self._file):
            raise Refused("clash", "the map has changed since it was read", "paint that again")
        indexes = {y * width + x for x, y in inside(cells, width, height)}
        splice(draft, self._file, _splices(data, width, height, indexes, gid))


def _splices(data: CellData, width: int, height: int, indexes: set[int], gid: int) -> Iterator[Splice]:
    value, span = data.node.value, data.node.span
    if isinstance(value, str) and data.encoding == "base64":
        cells = data.decode(width, height, Problems()).reshape(-1).copy()
        if (cells[list(indexes)] != gid).any():
            cells[list(indexes)] = gid
            text = span.text
            start, end = len(text) - len(text.lstrip('" \t\r\n')), len(text.rstrip('" \t\r\n'))
            yield span.start + start, span.start + end, _packed(cells.astype("<u4").tobytes(), data.compression)
    elif isinstance(value, list) and not isinstance(value, NumberList):
        for node in (value[index] for index in indexes):
            is_number = node.span.text.isdecimal()
            if not is_number:
                raise Refused("unsupported", "this layer's data is spelt unusually", "save the map again from Tiled")
            yield node.span.start, node.span.end, str(gid)
    else:
        pattern, new = (
            (_ELEMENT, "<tile" + f' gid="{gid}"' * bool(gid)) if isinstance(value, Unread) else (_GID, str(gid))
        )
        for index, found in enumerate(pattern.finditer(span.source.text, span.start, span.end)):
            if index in indexes:
                yield *found.span(), new


def _packed(raw: bytes, compression: str) -> str:
    if compression == "zstd":
        import zstandard

        raw = zstandard.compress(raw)
    elif compression:
        raw = gzip.compress(raw, mtime=0) if compression == "gzip" else zlib.compress(raw)
    return base64.b64encode(raw).decode()
