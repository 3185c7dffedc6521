"""The cells of a map's tile layers: within the limits, chunks merged, and gids checked."""

import numpy as np
from msgspec import Struct

from tilewright.core import limits
from tilewright.core.arrays import NDArray
from tilewright.core.problems import error, quote
from tilewright.core.source import Span
from tilewright.formats.jsonc import NumberList
from tilewright.formats.tiled.cell_data import MOST_REPORTS, CellData
from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.numbering import Numbering
from tilewright.formats.tiled.records import GID_MASK

_FARTHEST_CHUNK = 1_000_000


class _Box(Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height

    def joined(self, other: "_Box | None") -> "_Box":
        if other is None:
            return self
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.width, other.x + other.width)
        bottom = max(self.y + self.height, other.y + other.height)
        return _Box(x, y, right - x, bottom - y)

    def slices(self, other: "_Box") -> tuple[slice, slice]:
        """The rows and columns of this box that `other` covers."""
        left, top = other.x - self.x, other.y - self.y
        return slice(max(0, top), max(0, top + other.height)), slice(max(0, left), max(0, left + other.width))


class _Block(Struct, frozen=True):
    """A chunk, or all the data of a layer that has none."""

    box: _Box
    data: CellData
    span: Span


class Grids:
    """`size` is that of the map, or None if that is wrong. Unless the map is infinite, every layer gets it."""

    def __init__(self, size: tuple[int, int] | None, infinite: bool, numbering: Numbering) -> None:
        self._map_box = _Box(0, 0, *size) if size and not infinite else None
        self._infinite = infinite
        self._numbering = numbering
        self._extent: _Box | None = None
        self._bytes_left = limits.DECOMPRESSED_BYTES

    def read(self, layer: Fields) -> tuple[NDArray[np.uint32], tuple[int, int], CellData | None]:
        """As a TileLayer has them. Bad data leaves cells empty; a limit raises ContentError."""
        blocks = self._blocks(layer)
        box = self._map_box or self._box_around(blocks)
        self._spend(layer, max(box.area, sum(block.box.area for block in blocks)))
        decoded = []
        enough_errors = layer.problems.errors + MOST_REPORTS
        for block in blocks:
            if layer.problems.errors < enough_errors:
                with layer.problems.collecting():
                    decoded.append((block, block.data.decode(block.box.width, block.box.height, layer.problems)))
        cells = self._without_unknown_gids(_merged(decoded, box), box, [block for block, _ in decoded])
        cells.flags.writeable = False
        is_one_block = [block.box for block, _ in decoded] == [self._map_box]
        return cells, (box.x, box.y), blocks[0].data if is_one_block else None

    def _blocks(self, layer: Fields) -> list[_Block]:
        errors = layer.problems.errors
        is_base64 = layer.choice("encoding", ("", "csv", "base64")) == "base64"
        compression = layer.choice("compression", ("", "zlib", "gzip", "zstd"))
        if layer.problems.errors > errors:
            return []
        blocks = []
        for fields in layer.children("chunks", "chunk") if "chunks" in layer else [layer]:
            is_chunk = fields is not layer
            if not is_chunk and self._infinite and _has_no_data(layer):
                continue
            box = _box(fields, ("x", "y") if is_chunk else ("startx", "starty"), None if is_chunk else self._map_box)
            if fields.require("data") and box:
                data = CellData(fields.nodes["data"], "base64" if is_base64 else "csv", compression)
                blocks.append(_Block(box, data, fields.span))
                if self._map_box and (box.joined(self._map_box) if is_chunk else box) != self._map_box:
                    _warn_of_misfit(fields, box, self._map_box)
        return blocks

    def _box_around(self, blocks: list[_Block]) -> _Box:
        box, extent = None, self._extent
        for block in blocks:
            box, extent = block.box.joined(box), block.box.joined(extent)
            if max(extent.width, extent.height) > limits.MAP_SIDE:
                message = (
                    f"the chunk at {block.box.x}, {block.box.y} stretches the map to {extent.width:,} × "
                    f"{extent.height:,}, past the limit of {limits.MAP_SIDE:,} cells a side"
                )
                raise error(block.span, "limit", message, "erase stray tiles far from the rest, or split the map")
        self._extent = extent
        return box or _Box(0, 0, 0, 0)

    def _spend(self, layer: Fields, cell_count: int) -> None:
        if 4 * cell_count > self._bytes_left:
            message = (
                f"the layer {quote(layer.text('name'))} takes the map's tile data past the limit of "
                f"{limits.DECOMPRESSED_BYTES // 2**20} MB"
            )
            raise error(layer.span, "limit", message, "use fewer tile layers or a smaller map; a cell takes 4 bytes")
        self._bytes_left -= 4 * cell_count

    def _without_unknown_gids(self, cells: NDArray[np.uint32], box: _Box, blocks: list[_Block]) -> NDArray[np.uint32]:
        if self._numbering.surely_has(cells):
            return cells
        gids = cells & np.uint32(GID_MASK)
        unknown, unexplained = self._numbering.use_all(gids)
        for gid in unexplained[:MOST_REPORTS]:
            places = np.flatnonzero(gids == gid)
            row, column = divmod(int(places[0]), box.width)
            cell = _Box(box.x + column, box.y + row, 1, 1)
            block = next(block for block in reversed(blocks) if block.box.joined(cell) == block.box)
            span = block.data.place((cell.y - block.box.y) * block.box.width + cell.x - block.box.x)
            others = f" and {len(places) - 1:,} more" if len(places) > 1 else ""
            self._numbering.report(int(cells[row, column]), span, f", used in cell {cell.x}, {cell.y}{others}")
        if len(unknown):
            # Left to choose, numpy sorts, which takes seconds on damaged data.
            gids[np.isin(gids, unknown, kind="table")] = 0
        # This also clears flip bits on an empty cell, so that 0 is the only way to be empty.
        np.multiply(cells, gids != 0, out=gids)
        return gids


def _box(fields: Fields, corner_keys: tuple[str, str], default: _Box | None) -> _Box | None:
    x, y = (fields.whole(key, 0, -_FARTHEST_CHUNK, _FARTHEST_CHUNK) for key in corner_keys)
    width, height = (
        getattr(default, key) if default and key not in fields else fields.limited(key, 1, limits.MAP_SIDE, "cells")
        for key in ("width", "height")
    )
    return _Box(x, y, width, height) if width and height else None


def _has_no_data(layer: Fields) -> bool:
    data = layer.nodes.get("data")
    if data and isinstance(data.value, NumberList):
        return not data.span.text.strip("[] \t\r\n")
    return data is None or (isinstance(data.value, str) and not data.value.strip())


def _warn_of_misfit(fields: Fields, box: _Box, map_box: _Box) -> None:
    message = (
        f"this {fields.what} is {box.width} × {box.height} at {box.x}, {box.y} on a map of "
        f"{map_box.width} × {map_box.height}, so it is cut or filled to fit"
    )
    hint = "give it the size of the map, or make the map infinite"
    fields.problems.warn(fields.span, "layer-size", message, hint)


def _merged(decoded: list[tuple[_Block, NDArray[np.uint32]]], box: _Box) -> NDArray[np.uint32]:
    if len(decoded) == 1 and decoded[0][0].box == box:
        return decoded[0][1]
    merged = np.zeros((box.height, box.width), np.uint32)
    for block, cells in decoded:
        merged[box.slices(block.box)] = cells[block.box.slices(box)]
    return merged
