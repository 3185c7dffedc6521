"""Finds, as a map loads, what would take too much memory or time to draw."""

import math
from collections.abc import Hashable, Iterable
from functools import cached_property

import numpy as np

from tilewright.core import limits
from tilewright.core.problems import Problems
from tilewright.core.source import Span
from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import Piece
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.tiled.art import TiledArt
from tilewright.modules.tiles.tiled.leaves import Leaf
from tilewright.modules.tiles.tiled.texts import glyph_side

ONE_PICTURE = 2**25
ALL_PICTURES = 2**27
"""Pixels. The painter keeps a picture for each tile at each size, angle and tint."""
OVERDRAW = 256
"""How many times over a layer's tiles may cover it."""
_SMALL_SIDE = 256
_FEW_PIXELS = 2**30


class Budget:
    def __init__(self, tiled: records.TiledMap, art: TiledArt, problems: Problems) -> None:
        self._map = tiled
        self._cell_area = tiled.tile_width * tiled.tile_height
        self._art = art
        self._problems = problems
        self._left: float = ALL_PICTURES
        self._paid: set[Hashable] = set()
        self._faults: set[str] = set()

    def review(self, leaves: Iterable[Leaf]) -> set[int]:
        """The `id()` of each layer and object that must not be drawn. Also sets the art's overhang for the rest."""
        refused = set()
        for leaf in leaves:
            layer = leaf.layer
            if not leaf.visible:
                continue
            if isinstance(layer, records.ObjectLayer):
                refused |= {id(one) for one in layer.objects if one.visible and not self._allows_object(leaf, one)}
            elif not self._allows_layer(leaf, layer):
                refused.add(id(layer))
        return refused

    def _allows_layer(self, leaf: Leaf, layer: records.Layer) -> bool:
        if isinstance(layer, records.TileLayer):
            return self._has_only_small_tiles or self._allows_tiles(leaf, layer)
        return not isinstance(layer, records.ImageLayer) or self._allows_image(leaf, layer)

    def _allows_object(self, leaf: Leaf, one: records.MapObject) -> bool:
        if one.gid:
            cosine, sine = (abs(wave(math.radians(one.rotation))) for wave in (math.cos, math.sin))
            size = (one.width * cosine + one.height * sine, one.width * sine + one.height * cosine)
            frames = len(self._art.frames((one.gid & TILE_BITS) - 1)) or 1
            return self._pay((one.gid, one.width, one.height, one.rotation, leaf.faded_tint), size, frames, one.span)
        if text := one.text:
            side, look = glyph_side(text), (text.color, one.rotation, leaf.alpha)
            return all(self._pay((glyph, side, look), (side, side), 1, one.span) for glyph in sorted(set(text.text)))
        return True

    def _allows_image(self, leaf: Leaf, layer: records.ImageLayer) -> bool:
        image = layer.image
        # As it is, a picture costs no more than the file that it is read from.
        if image is None or image.file is None or image.file not in self._paid:
            self._paid.add(image and image.file)
            return True
        key = (image.file, image.transparent_color, leaf.faded_tint, layer.repeat)
        return self._pay(key, (image.width, image.height), 1, layer.span)

    def _allows_tiles(self, leaf: Leaf, layer: records.TileLayer) -> bool:
        cells, counts = np.unique(layer.cells[layer.cells != 0], return_counts=True)
        covered = 0.0
        pieces: list[Piece] = []
        for cell, count in zip(cells.tolist(), counts.tolist(), strict=True):
            number = (cell & TILE_BITS) - 1
            shown = [self._art.piece(number, frame) for frame in self._art.shown(number)]
            if not self._pay((cell, leaf.faded_tint), shown[0].size, len(shown), layer.span):
                return False
            covered += count * math.prod(shown[0].size)
            pieces += shown
        if covered > _FEW_PIXELS + OVERDRAW * layer.cells.size * self._cell_area:
            return self._refuse(layer.span, f"a layer's tiles may cover it at most {OVERDRAW} times over")
        self._art.make_room_for(pieces)
        return True

    @cached_property
    def _has_only_small_tiles(self) -> bool:
        """Most maps do, and then their cells need not be counted."""
        pieces = [
            self._art.piece(tileset.first_gid - 1 + index, tileset.first_gid - 1 + index)
            for tileset in self._map.tilesets
            for index in ([0] if tileset.image else tileset.tiles)
        ]
        sides = [max(piece.size) + max(map(abs, piece.offset)) for piece in pieces]
        if max(sides, default=0) > min(_SMALL_SIDE, 4 * math.sqrt(self._cell_area)):
            return False
        self._art.make_room_for(pieces)
        return True

    def _pay(self, key: Hashable, size: tuple[float, float], count: int, span: Span) -> bool:
        if key in self._paid:
            return True
        area = math.prod(side + 1 for side in size)
        if max(size) > limits.IMAGE_SIDE or math.prod(size) > ONE_PICTURE:
            limit = f"a tile may be drawn {limits.IMAGE_SIDE:,} pixels a side and {ONE_PICTURE:,} in all"
            return self._refuse(span, limit)
        if area * count > self._left:
            return self._refuse(span, f"a map's different pictures may have {ALL_PICTURES:,} pixels together")
        self._left -= area * count
        self._paid.add(key)
        return True

    def _refuse(self, span: Span, limit: str) -> bool:
        if limit not in self._faults:
            self._faults.add(limit)
            message = f"this is too large to be drawn, and so is left out with any others like it: {limit}"
            self._problems.warn(span, "limit", message, "make it smaller")
        return False
