"""The cells of a map that have been seen, in square patches that snapshots share."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import xxhash

from tilewright.core.arrays import NDArray
from tilewright.core.digest import Digested
from tilewright.core.kernels import view
from tilewright.modules.fog import memory_kernel
from tilewright.modules.tiles.projection import Box

PATCH = 32
_UNSEEN, _SEEN = bytes(PATCH * PATCH), b"\1" * (PATCH * PATCH)
_PATCHES_OF_ITS_OWN = 8
"""About how many differ from the snapshot before."""


class Memory(Digested):
    """It never changes. Cells count from the map's top left, and a patch has a byte for each."""

    def __init__(self, width: int, height: int, bands: tuple[tuple[bytes, ...], ...]) -> None:
        self.width = width
        self.height = height
        self.bands = bands

    @classmethod
    def filled(cls, width: int, height: int, *, seen: bool) -> "Memory":
        return cls(width, height, ((_SEEN if seen else _UNSEEN,) * -(-width // PATCH),) * -(-height // PATCH))

    @cached_property
    def digest(self) -> bytes:  # type: ignore[override]
        return xxhash.xxh3_128_digest(b"".join(patch for band in self.bands for patch in band), seed=self.width)

    @property
    def held_bytes(self) -> int:
        return _PATCHES_OF_ITS_OWN * len(_SEEN)

    def adding(self, seen: NDArray[np.uint8], left: int, top: int) -> "Memory":
        """With a square of cells too. Itself if none is new."""
        side, cells, bands = len(seen), view(seen), self.bands
        for x, y in self._patches_in((left, top, left + side, top + side)):
            row, column = y // PATCH, x // PATCH
            band = bands[row]
            patch = bytearray(band[column])
            if memory_kernel.remember(
                cells, side, left - x, top - y, self.width - x, self.height - y, memoryview(patch)
            ):
                band = (*band[:column], bytes(patch), *band[column + 1 :])
                bands = (*bands[:row], band, *bands[row + 1 :])
        return self if bands is self.bands else Memory(self.width, self.height, bands)

    def window(self, box: Box) -> NDArray[np.uint8]:
        """1 where a cell has been seen. The box may reach beyond the map."""
        cells = np.zeros((box[3] - box[1], box[2] - box[0]), np.uint8)
        for x, y in self._patches_in(box):
            patch = self.bands[y // PATCH][x // PATCH]
            if patch is not _UNSEEN:
                square = np.frombuffer(patch, np.uint8).reshape(PATCH, PATCH)
                inside, part = overlap(cells, square[: self.height - y, : self.width - x], x - box[0], y - box[1])
                inside[:] = part
        return cells

    def count(self, among: NDArray[np.bool_]) -> int:
        """How many have been seen of some cells of the map."""
        total = 0
        for row, band in enumerate(self.bands):
            if band.count(_UNSEEN) < len(band):
                box = (0, row * PATCH, self.width, min(self.height, (row + 1) * PATCH))
                total += int(np.count_nonzero(self.window(box) & among[box[1] : box[3]]))
        return total

    def _patches_in(self, box: Box) -> Iterator[tuple[int, int]]:
        """The top left cell of each."""
        left, top, right, bottom = box
        for y in range(max(0, top - top % PATCH), min(bottom, self.height), PATCH):
            for x in range(max(0, left - left % PATCH), min(right, self.width), PATCH):
                yield x, y


def overlap(
    under: NDArray[np.uint8], over: NDArray[np.uint8], x: int, y: int
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Views of the cells that two arrays share when the second starts at (x, y) of the first."""
    under, over = under[max(0, y) :, max(0, x) :], over[max(0, -y) :, max(0, -x) :]
    height, width = map(min, under.shape, over.shape)
    return under[:height, :width], over[:height, :width]
