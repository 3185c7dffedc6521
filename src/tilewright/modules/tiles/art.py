"""What each tile looks like, and how a tilemap's layers are laid out, whether typed in a scene or made in Tiled."""

from typing import Protocol

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import WHITE
from tilewright.core.fixed import ONE
from tilewright.formats.media import Asset
from tilewright.modules.tiles.numbers import Picked

Frames = tuple[tuple[int, float], ...]
"""Tile numbers, each with the milliseconds for which it shows."""
_NUMBERING_STEP = 100


class Piece(Struct, frozen=True):
    """A tile's picture, or with no `file` a placeholder: `size` large, its bottom left `offset` from its cell's."""

    file: str | None
    rect: tuple[int, int, int, int]
    size: tuple[float, float]
    offset: tuple[float, float] = (0, 0)
    transparent: int | None = None


class Art(Protocol):
    """`overhang` is the furthest, in pixels, that any tile reaches from its cell."""

    overhang: int
    smooth: bool

    def piece(self, number: int, frame: int) -> Piece:
        """A tile while it shows `frame`, which is itself unless it is animated."""

    def frames(self, number: int) -> Frames:
        """Empty if it is not animated."""


class Sheet(Struct, frozen=True, eq=False):
    """A layer of tiles as it is drawn. `start` is the cell of `cells[0, 0]`; `z` None lies under every sprite."""

    cells: NDArray[np.uint32]
    z: int | None = None
    tint: int = WHITE
    start: tuple[int, int] = (0, 0)
    offset: tuple[float, float] = (0, 0)
    parallax: tuple[float, float] = (1, 1)
    parallax_origin: tuple[float, float] = (0, 0)
    order: str = "right-down"
    solid: bool | None = None
    """Whether none of its tiles is solid (False), all are (True), or each tile says (None)."""


class Tileset(Struct, frozen=True):
    image: Asset
    first: int | None


class TileAnimation(Struct, frozen=True):
    frames: Picked
    fps: int


def number_tilesets(tilesets: tuple[Tileset, ...], tile_size: tuple[int, ...]) -> list[range]:
    """The tile numbers of each. A missing picture is taken to fill its hundred."""
    numbered: list[range] = []
    for tileset in tilesets:
        image = tileset.image
        count = (image.width // tile_size[0]) * (image.height // tile_size[1]) if image.file else _NUMBERING_STEP
        taken = max((max(earlier.stop, earlier.start + 1) for earlier in numbered), default=0)
        first = -(-taken // _NUMBERING_STEP) * _NUMBERING_STEP if tileset.first is None else tileset.first
        numbered.append(range(first, first + count))
    return numbered


class SceneArt:
    """The tilesets that a scene lists, scaled to be `width` pixels across."""

    smooth = False

    def __init__(
        self,
        tilesets: tuple[Tileset, ...],
        tile_size: tuple[int, ...],
        animations: tuple[tuple[int, TileAnimation], ...],
        width: int,
    ) -> None:
        self._tilesets = list(zip(tilesets, number_tilesets(tilesets, tile_size), strict=True))
        self._tile_size = tile_size
        self._animations = dict(animations)
        self._size = (width, tile_size[1] * width / tile_size[0])
        self.overhang = int(max(self._size)) + 1

    def piece(self, number: int, frame: int) -> Piece:
        width, height = self._tile_size
        for tileset, numbers in self._tilesets:
            if frame in numbers and tileset.image.file:
                row, column = divmod(frame - numbers.start, tileset.image.width // width)
                return Piece(tileset.image.file, (column * width, row * height, width, height), self._size)
        return Piece(None, (0, 0, width, height), self._size)

    def frames(self, number: int) -> Frames:
        animation = self._animations.get(number)
        return tuple((frame, 1000 * ONE / animation.fps) for frame in animation.frames.numbers) if animation else ()


def frame_at(frames: Frames, milliseconds: float) -> int:
    left = milliseconds % (sum(duration for _, duration in frames) or 1)
    for number, duration in frames:
        left -= duration
        if left < 0:
            return number
    return frames[0][0]
