"""Adds the tiles that have pictures of their own to the draw list."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import (
    GROUND,
    PLAIN,
    WHITE,
    Batch,
    Ints,
    Matrix,
    Stamp,
    StampIndex,
    Stamps,
    chain,
    mix_tints,
    moved,
    scaled,
)
from tilewright.core.fixed import ONE
from tilewright.modules.tiles.art import Sheet
from tilewright.modules.tiles.grid import TILE_BITS
from tilewright.modules.tiles.pictures import TilePicture
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.see_through import GHOST, in_the_way
from tilewright.modules.tiles.view import View

SIDE_SHADES = {"left": 0xD8D8E0FF, "right": 0x9898B0FF}
_FOOTING = 0.2
"""The part of a see-through block that stays solid, to show where it stands."""
_Longs = NDArray[np.int64]
_BITS = 14
"""Enough for a picture's side."""


class Found(Struct):
    """Visible tiles: each one's number, its cell in the layer, and the top left of that cell in the view."""

    tiles: _Longs
    column: _Longs
    row: _Longs
    x: Ints
    y: Ints

    def where(self, chosen: NDArray[np.bool_]) -> "Found":
        return Found(self.tiles[chosen], self.column[chosen], self.row[chosen], self.x[chosen], self.y[chosen])


class PictureDrawer:
    """`tile_size` is the pixels of a texture that cover one cell."""

    def __init__(
        self,
        pictures: Mapping[int, TilePicture],
        projection: Projection,
        stamps: Stamps,
        tile_size: int,
        wall_height: int,
        see_through: str | None,
    ) -> None:
        self._projection, self._stamps, self._tile_size = projection, stamps, tile_size
        self._wall_height, self._see_through = wall_height, see_through
        self._is_square = projection.shape == "square"
        self._numbers = np.array(sorted(pictures), np.int64)
        self._pictures = listed = [pictures[number] for number in self._numbers.tolist()]
        self._shapes = np.array([one.shape for one in listed])
        self._blocks = self._numbers[self._shapes == "block"] + 1
        self._rises = np.array([self._rise(one) for one in listed], np.int32)
        self._frames, self._fps = np.array([(one.frames, one.fps) for one in listed], np.int64).T
        sizes = [one.rect(one.image, 0)[2:] if one.shape == "texture" and one.image else (1, 1) for one in listed]
        self._repeats = np.maximum(1, np.array(sizes, np.int64).T)
        self._indexes: dict[tuple[str, int, float], StampIndex] = {}
        widest = max((math.ceil(self._standing_size(one)[0]) for one in listed if one.shape == "upright"), default=0)
        self.overhang = max(int(self._rises.max()), widest) + projection.width

    def has(self, tiles: _Longs) -> NDArray[np.bool_]:
        return np.isin(tiles, self._numbers)

    def draw(self, view: View, sheet: Sheet, found: Found) -> None:
        shapes = self._shapes[self._numbers.searchsorted(found.tiles)]
        blocks, uprights = shapes == "block", shapes == "upright"
        lying = found.where(~(blocks | uprights))
        if sheet.z is not None:
            self._stand(view, sheet, lying, "flat")
        elif len(lying.x):
            view.draw.add(GROUND, self._batch(view, lying, "flat", sheet.tint))
        if blocks.any():
            (self._draw_plan if self._is_square else self._draw_blocks)(view, sheet, found.where(blocks))
        if uprights.any():
            standing = found.where(uprights)
            hides = self._hiding(view, standing)
            self._stand(view, sheet, standing.where(~hides), "upright")
            self._stand(view, sheet, standing.where(hides), "upright", GHOST)

    def _draw_plan(self, view: View, sheet: Sheet, blocks: Found) -> None:
        """From above, a block stays within its cell, and shows its front where no other stands before it."""
        fronts = blocks.where(~self._has_block(sheet, blocks.column, blocks.row + 1))
        for found, face in ((blocks, "top"), (fronts, "front")):
            if sheet.z is None:
                view.draw.add(GROUND, self._batch(view, found, face, sheet.tint))
            else:
                self._stand(view, sheet, found, face)

    def _draw_blocks(self, view: View, sheet: Sheet, blocks: Found) -> None:
        hides = self._hiding(view, blocks)
        solid, ghosts = blocks.where(~hides), blocks.where(hides)
        for face in ("left", "right", "top"):
            self._stand(view, sheet, solid, face)
            self._stand(view, sheet, ghosts, face, part=_FOOTING)
        for face, right, down in (("left", 0, 1), ("right", 1, 0)):
            bare = ~self._has_block(sheet, ghosts.column + right, ghosts.row + down)
            self._stand(view, sheet, ghosts.where(bare), face, GHOST)
        self._stand(view, sheet, ghosts, "top", GHOST)

    def _hiding(self, view: View, found: Found) -> NDArray[np.bool_]:
        rises = self._rises[self._numbers.searchsorted(found.tiles)]
        return in_the_way(view, self._see_through, found.x, found.y, rises)

    def _has_block(self, sheet: Sheet, column: _Longs, row: _Longs) -> NDArray[np.bool_]:
        (rows, columns), column, row = sheet.cells.shape, column - sheet.start[0], row - sheet.start[1]
        tiles = sheet.cells[row.clip(0, rows - 1), column.clip(0, columns - 1)] & TILE_BITS
        found: NDArray[np.bool_] = np.isin(tiles, self._blocks) & (row < rows) & (column < columns)
        return found

    def _stand(self, view: View, sheet: Sheet, found: Found, face: str, tint: int = WHITE, part: float = 1) -> None:
        if len(found.x):
            batch = self._batch(view, found, face, mix_tints(sheet.tint, tint), part)
            view.draw.add_standing(
                np.full(len(found.x), sheet.z or 0, np.int32), found.y + self._projection.height // 2, batch
            )

    def _batch(self, view: View, found: Found, face: str, tint: int, part: float = 1) -> Batch:
        """A key is the picture's place in the list, its frame, and the pixel of a texture at the cell's corner."""
        places = self._numbers.searchsorted(found.tiles)
        frames = int(view.moment.milliseconds) * self._fps[places] // (1000 * ONE) % self._frames[places]
        left = found.column * self._tile_size % self._repeats[0][places]
        top = found.row * self._tile_size % self._repeats[1][places]
        if (face, tint, part) not in self._indexes:
            self._indexes[face, tint, part] = StampIndex(partial(self._number, face, tint, part))
        keys = ((places << _BITS | frames) << _BITS | left) << _BITS | top
        return Batch(self._indexes[face, tint, part].numbers(keys), found.x, found.y)

    def _number(self, face: str, tint: int, part: float, key: int) -> int:
        frame, left, top = (key >> at * _BITS & (1 << _BITS) - 1 for at in (2, 1, 0))
        picture = self._pictures[key >> 3 * _BITS]
        uses_top = face == "top" or (face == "upright" and self._is_square)
        image = (uses_top and picture.top) or picture.image
        file, rect = None if image else PLAIN, (0, 0, self._tile_size, self._tile_size)
        if image and image.file and picture.fits(image, frame):
            file, rect = image.file, picture.rect(image, frame)
            if picture.shape == "texture":
                rect = (rect[0] + left - image.width, rect[1] + top - image.height, self._tile_size, self._tile_size)
        if face in SIDE_SHADES or face == "front":
            # A front with the top's own picture needs the darker shade to stand out from it.
            tint = mix_tints(tint, SIDE_SHADES.get(face) or SIDE_SHADES["left" if picture.top else "right"])
            part = 0.6 if face == "front" else part
            kept = max(1, round(rect[3] * part))
            rect = (rect[0], rect[1] + rect[3] - kept, rect[2], kept)
        # From here on the piece is one unit wide and high, with its middle at 0, 0.
        unit = chain(moved(-rect[2] / 2, -rect[3] / 2), scaled(1 / rect[2], 1 / rect[3]))
        matrix = chain(unit, self._placing(picture, face, part))
        return self._stamps.number(Stamp(file, rect, matrix, mix_tints(tint, picture.tint)))

    def _placing(self, picture: TilePicture, face: str, part: float) -> Matrix:
        projection = self._projection
        width, height = projection.width, projection.height
        rise = round(self._wall_height * part)
        if face == "upright":
            across, tall = self._standing_size(picture)
            return chain(scaled(across, tall), moved(width / 2, height - tall / 2))
        if face == "front":
            return chain(scaled(width, round(height * part)), moved(width / 2, height - round(height * part) / 2))
        if face in SIDE_SHADES:
            slope = 1 if face == "left" else -1
            return width / 2, slope * height / 2, 0, max(1, rise), (2 - slope) * width / 4, 0.75 * height - rise / 2
        middle = moved(width / 2, height / 2 - (rise if face == "top" and not self._is_square else 0))
        if picture.shape != "diamond":
            return chain(projection.lay_flat(1), middle)
        return chain((1, -1, 1, 1, 0, 0), projection.lay_flat(1), middle)

    def _standing_size(self, picture: TilePicture) -> tuple[float, float]:
        """Isometric art is two cells wide, so from above it is shrunk to one."""
        image = (self._is_square and picture.top) or picture.image
        width, height = picture.rect(image, 0)[2:] if image and image.file else (self._tile_size,) * 2
        scale = picture.scale / ONE
        if self._is_square:
            scale = self._projection.width / width if picture.top else min(scale, self._projection.width / width)
        return width * scale, height * scale

    def _rise(self, picture: TilePicture) -> int:
        if picture.shape == "upright":
            return math.ceil(self._standing_size(picture)[1]) - self._projection.height
        return self._wall_height if picture.shape == "block" and not self._is_square else 0
