"""Small hard-edged stamps, kept in the form that `cover_kernel` paints."""

from collections.abc import Iterator, Sequence

import numpy as np
import pygame

from tilewright.core.drawlist import Batch
from tilewright.core.kernels import is_compiled, view
from tilewright.paint import cover_kernel
from tilewright.paint.pieces import Pixels

_LARGEST = 32
_FEWEST = 2_000
"""With fewer stamps in a row, little is hidden and blitting them all is quicker."""
_CHANNEL_PLACES = np.array([1 << 16, 1 << 8, 1, 1 << 24], np.uint32)
_BIT_PLACES = np.argsort([(0x077CB531 << place & 0xFFFFFFFF) >> 27 for place in range(32)]).astype(np.int32)


class CrowdPainter:
    def __init__(self) -> None:
        self._waiting: list[tuple[Pixels, int, int]] = []
        self._shapes = np.zeros((0, 4), np.int64)
        self._fits = np.zeros(0, bool)
        self._masks = np.zeros(0, np.int64)
        self._colours = np.zeros((0, _LARGEST), np.uint32)

    def learn(self, rendered: Sequence[tuple[Pixels, int, int]]) -> None:
        """The next stamps' pixels and offsets. They are packed only if a crowd turns up."""
        self._waiting += rendered

    def split(self, batch: Batch) -> Iterator[tuple[Batch, bool]]:
        """The batch in stretches, each with whether `paint` can take it."""
        done, count = 0, len(batch.stamps)
        if count >= _FEWEST and is_compiled(cover_kernel.paint_front_first):
            self._pack()
            misfits = np.flatnonzero(~self._fits.take(batch.stamps))
            edges = np.concatenate([[-1], misfits, [count]]).astype(np.int64)
            for gap in np.flatnonzero(np.diff(edges) > _FEWEST).tolist():
                start, end = int(edges[gap]) + 1, int(edges[gap + 1])
                yield _stretch(batch, done, start), False
                yield _stretch(batch, start, end), True
                done = end
        yield _stretch(batch, done, count), False

    def paint(self, batch: Batch, canvas: pygame.Surface) -> None:
        width, height = canvas.size
        covered = np.array([_off_canvas(start, width) for start in range(-64, width + 64, 32)], np.int64).repeat(height)
        tables = (view(self._shapes), view(self._masks), view(self._colours), _BIT_PLACES.data, covered.data)
        pixels = np.frombuffer(canvas.get_buffer(), np.uint32)  # type: ignore[call-overload, unused-ignore]
        cover_kernel.paint_front_first(
            batch.stamps.data, batch.x.data, batch.y.data, *tables, pixels.data, width, height
        )

    def _pack(self) -> None:
        if not self._waiting:
            return
        shapes, fits, blocks, first_row = [], [], [self._colours], len(self._colours)
        for pixels, left, top in self._waiting:
            height, width = pixels.shape[:2]
            fits.append(max(width, height) <= _LARGEST and bool(np.isin(pixels[..., 3], (0, 255)).all()))
            block = np.zeros((height if fits[-1] else 0, _LARGEST, 4), np.uint32)
            if len(block):
                block[:, :width] = pixels
            blocks.append(block @ _CHANNEL_PLACES)
            shapes.append((left, top, len(block), first_row))
            first_row += len(block)
        self._waiting = []
        self._shapes = np.concatenate([self._shapes, np.array(shapes).clip(-(2**29), 2**29).astype(np.int64)])
        self._fits = np.concatenate([self._fits, fits])
        self._colours = np.concatenate(blocks)
        opaque = np.packbits(self._colours[len(self._masks) :] >> 24 != 0, axis=1, bitorder="little")
        self._masks = np.concatenate([self._masks, opaque.view("<u4").reshape(-1)])


def _stretch(batch: Batch, start: int, end: int) -> Batch:
    return Batch(batch.stamps[start:end], batch.x[start:end], batch.y[start:end])


def _off_canvas(start: int, width: int) -> int:
    """The bits of a strip's pixels that lie beyond the canvas's sides."""
    inside = (1 << max(0, width - start)) - (1 << max(0, -start))
    return ~inside & 2**63 - 1
