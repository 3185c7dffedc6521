"""Makes the pixels of a stamp: cut out, tinted and transformed."""

import io
import math

import numpy as np
import pygame
from numpy.typing import NDArray

from tilewright.core import limits
from tilewright.core.drawlist import WHITE, Matrix, Stamp
from tilewright.core.files import Files

Pixels = NDArray[np.uint8]
"""[y, x, RGBA], not premultiplied."""
_NOTHING = np.zeros((0, 0, 4), np.uint8)


class Pictures:
    """A game's pictures, decoded once each."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._decoded: dict[str, Pixels | None] = {}

    def render(self, stamp: Stamp) -> tuple[Pixels, int, int]:
        """Its pixels, and the offset of their top left from where the stamp is put."""
        left, top, width, height = stamp.rect
        picture = self._picture(stamp.file) if stamp.file else None
        piece = _placeholder(width, height) if picture is None else picture[top : top + height, left : left + width]
        if stamp.transparent is not None:
            keyed = (piece[..., :3] == _channels(stamp.transparent)[:3]).all(axis=2, keepdims=True)
            piece = np.where(keyed, np.uint8(0), piece)
        if stamp.tint != WHITE:
            piece = ((piece * _channels(stamp.tint).astype(np.uint16) + 127) // 255).astype(np.uint8)
        return transform(piece, stamp.matrix) if piece.size else (_NOTHING, 0, 0)

    def _picture(self, file: str) -> Pixels | None:
        if file not in self._decoded:
            try:
                surface = pygame.image.load(io.BytesIO(self._files.read(file)), file)
            except pygame.error:
                self._decoded[file] = None
            else:
                data = pygame.image.tobytes(surface, "RGBA")
                self._decoded[file] = np.frombuffer(data, np.uint8).reshape(surface.height, surface.width, 4)
        return self._decoded[file]


def _channels(colour: int) -> Pixels:
    return np.frombuffer(colour.to_bytes(4), np.uint8)


def _placeholder(width: int, height: int) -> Pixels:
    y, x = np.ogrid[:height, :width]
    dark = (x * 2 // width + y * 2 // height) % 2 == 1
    return np.where(dark[..., None], _channels(0x30103CFF), _channels(0xFF30D8FF))


def transform(piece: Pixels, matrix: Matrix) -> tuple[Pixels, int, int]:
    """Each pixel takes the colour under its middle, which keeps pixel art crisp."""
    a, b, c, d, e, f = matrix
    rows, columns = piece.shape[:2]
    if (a, b, c, d) == (1, 0, 0, 1):
        return piece, math.floor(e + 0.5), math.floor(f + 0.5)
    xs, ys = zip(*((a * u + c * v + e, b * u + d * v + f) for u in (0, columns) for v in (0, rows)), strict=True)
    left, top, right, bottom = math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys))
    area = a * d - b * c
    if not area or max(right - left, bottom - top) > limits.IMAGE_SIDE:
        return _NOTHING, 0, 0
    # The nudge settles middles that fall exactly on an edge, the same way as the rounding above.
    x, y = np.arange(left, right)[None, :] + 0.499 - e, np.arange(top, bottom)[:, None] + 0.4999 - f
    u = np.floor((d * x - c * y if c else d * x) / area).astype(np.int32)
    v = np.floor((a * y - b * x if b else a * y) / area).astype(np.int32)
    result: Pixels = piece[v.clip(0, rows - 1), u.clip(0, columns - 1)]
    result[(u < 0) | (u >= columns) | (v < 0) | (v >= rows)] = 0
    return result, left, top
