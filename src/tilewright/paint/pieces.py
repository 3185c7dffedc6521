"""Makes the pixels of a stamp: cut out, tinted and transformed."""

import io
import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pygame

from tilewright.core import limits
from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import PLAIN, WHITE, WRITTEN, Matrix, Stamp
from tilewright.core.files import Files
from tilewright.paint import smoothing

Pixels = NDArray[np.uint8]
"""[y, x, RGBA], not premultiplied."""
_NOTHING = np.zeros((0, 0, 4), np.uint8)
_STRIP_PIXELS = 2**15
"""A large piece is made in strips, which keeps the working arrays small."""


class Pictures:
    """A game's pictures, decoded once each."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._decoded: dict[str, Pixels | None] = {}

    def render(self, stamp: Stamp) -> tuple[Pixels, int, int]:
        """Its pixels, and the offset of their top left from where the stamp is put."""
        pixels, left, top = self._unwashed(stamp)
        if thickness := stamp.wash & 0xFF:
            wash, pixels = _channels(stamp.wash)[:3].astype(np.uint16), pixels.copy()
            pixels[..., :3] = (pixels[..., :3] * np.uint16(255 - thickness) + wash * thickness + 127) // 255
        return pixels, left, top

    def _unwashed(self, stamp: Stamp) -> tuple[Pixels, int, int]:
        piece, matrix, tint = self._cut(stamp), stamp.matrix, _channels(stamp.tint)
        if not piece.size:
            return _NOTHING, 0, 0
        only_moved = matrix[:4] == (1, 0, 0, 1)
        if stamp.smooth and not (only_moved or _lands_on_pixels(matrix)):
            shades = smoothing.premultiplied(piece, tint)
            return _transform(piece, matrix, lambda *area: smoothing.straight(smoothing.sample(shades, matrix, *area)))
        if stamp.tint != WHITE and stamp.smooth:
            piece = smoothing.straight(smoothing.premultiplied(piece, tint))
        elif stamp.tint != WHITE:
            piece = ((piece * tint.astype(np.uint16) + 127) // 255).astype(np.uint8)
        if only_moved:
            return piece, math.floor(matrix[4] + 0.5), math.floor(matrix[5] + 0.5)
        return _transform(piece, matrix, partial(_nearest, piece, matrix))

    def _cut(self, stamp: Stamp) -> Pixels:
        """A rect that starts left of the picture or above it repeats the picture."""
        left, top, width, height = stamp.rect
        if stamp.file == PLAIN:
            return np.full((height, width, 4), 255, np.uint8)
        picture = self._picture(stamp.file) if stamp.file else None
        if picture is None:
            return _placeholder(width, height)
        if left < 0 or top < 0:
            rows, columns = np.arange(top, top + height), np.arange(left, left + width)
            piece: Pixels = picture[np.ix_(rows % picture.shape[0], columns % picture.shape[1])]
        else:
            piece = picture[top : top + height, left : left + width]
        if stamp.transparent is not None:
            keyed = (piece[..., :3] == _channels(stamp.transparent)[:3]).all(axis=2, keepdims=True)
            piece = np.where(keyed, np.uint8(0), piece)
        return piece

    def _picture(self, file: str) -> Pixels | None:
        if file not in self._decoded:
            try:
                surface = self._load(file)
            except pygame.error:
                self._decoded[file] = None
            else:
                data = pygame.image.tobytes(surface, "RGBA")
                self._decoded[file] = np.frombuffer(data, np.uint8).reshape(surface.height, surface.width, 4)
        return self._decoded[file]

    def _load(self, file: str) -> pygame.Surface:
        if file.startswith(WRITTEN):
            from tilewright.paint.writing import write

            return write(file.removeprefix(WRITTEN))
        return pygame.image.load(io.BytesIO(self._files.read(file)), file)


def _channels(colour: int) -> Pixels:
    return np.frombuffer(colour.to_bytes(4), np.uint8)


def _placeholder(width: int, height: int) -> Pixels:
    y, x = np.ogrid[:height, :width]
    dark = (x * 2 // width + y * 2 // height) % 2 == 1
    return np.where(dark[..., None], _channels(0x30103CFF), _channels(0xFF30D8FF))


def _transform(piece: Pixels, matrix: Matrix, sample: Callable[[range, range], Pixels]) -> tuple[Pixels, int, int]:
    a, b, c, d, e, f = matrix
    rows, columns = piece.shape[:2]
    xs, ys = zip(*((a * u + c * v + e, b * u + d * v + f) for u in (0, columns) for v in (0, rows)), strict=True)
    # Only pixels whose middles are inside, so that an opaque piece has no clear border and needs no blending.
    left, top, right, bottom = (math.floor(edge + 0.5) for edge in (min(xs), min(ys), max(xs), max(ys)))
    width, height = right - left, bottom - top
    if not (a * d - b * c and width and height) or max(width, height) > limits.IMAGE_SIDE:
        return _NOTHING, 0, 0
    result = np.empty((height, width, 4), np.uint8)
    step = max(1, _STRIP_PIXELS // max(width, columns))
    for start in range(0, height, step):
        result[start : start + step] = sample(range(left, right), range(top, bottom)[start : start + step])
    return result, left, top


def _nearest(piece: Pixels, matrix: Matrix, xs: range, ys: range) -> Pixels:
    """Each pixel takes the colour under its middle, which keeps pixel art crisp."""
    a, b, c, d, e, f = matrix
    rows, columns = piece.shape[:2]
    area = a * d - b * c
    # The nudge settles middles that fall exactly on an edge, the same way as a piece that is only moved.
    x, y = np.array(xs)[None, :] + 0.499 - e, np.array(ys)[:, None] + 0.4999 - f
    u = np.floor((d * x - c * y if c else d * x) / area).clip(-1, columns).astype(np.int32)
    v = np.floor((a * y - b * x if b else a * y) / area).clip(-1, rows).astype(np.int32)
    result: Pixels = piece[v.clip(0, rows - 1), u.clip(0, columns - 1)]
    result[(u < 0) | (u >= columns) | (v < 0) | (v >= rows)] = 0
    return result


def _lands_on_pixels(matrix: Matrix) -> bool:
    """Whether it only flips and turns by quarters, so that filtering would change nothing."""
    a, b, c, d, e, f = matrix
    return sorted(map(abs, (a, b, c, d))) == [0, 0, 1, 1] and not (e % 1 or f % 1)
