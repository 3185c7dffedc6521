"""Where a cell is in pixels. Only drawing and the mouse use this: the simulation knows cells alone."""

import math
from functools import cached_property

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import Ints, Matrix
from tilewright.core.fixed import ONE
from tilewright.modules.tiles import view_kernel

Box = tuple[int, int, int, int]
"""Left, top, right and bottom; the last two are just outside."""


class Projection(Struct, frozen=True, dict=True):
    """A cell lies in a box of `width` by `height` pixels.

    The top left of the box of (x, y) is `origin + x * across + y * down`, plus `stagger` in every other row (its x)
    or column (its y): the odd ones, or the even ones if `stagger_even`. These are whole or half pixels.
    """

    shape: str
    width: int
    height: int
    across: tuple[float, float]
    down: tuple[float, float]
    origin: tuple[float, float] = (0, 0)
    stagger: tuple[float, float] = (0, 0)
    stagger_even: bool = False

    @cached_property
    def _terms(self) -> memoryview:
        halves = [round(2 * term) for term in (*self.across, *self.down, *self.stagger)]
        return np.array([*halves, self.stagger_even], np.int64).data

    def to_view(self, x: NDArray[np.int64], y: NDArray[np.int64], left: float, top: float) -> tuple[Ints, Ints]:
        """The nearest pixel to the top left of each fixed-point cell's box, counted from (`left`, `top`)."""
        across, down = np.empty(len(x), np.int32), np.empty(len(x), np.int32)
        shift_x, shift_y = (round(2 * ONE * shift) for shift in (self.origin[0] - left, self.origin[1] - top))
        view_kernel.project(x.data, y.data, self._terms, shift_x, shift_y, across.data, down.data)
        return across, down

    def centre(self, x: float, y: float) -> tuple[float, float]:
        """The pixel at a place given in cells."""
        shift_x, shift_y = self._staggering(x, y)
        return (
            self.origin[0] + x * self.across[0] + y * self.down[0] + shift_x + self.width / 2,
            self.origin[1] + x * self.across[1] + y * self.down[1] + shift_y + self.height / 2,
        )

    def cell(self, pixel_x: float, pixel_y: float) -> tuple[float, float]:
        """The place, in cells, at a pixel: the inverse of `centre`."""
        across, down = pixel_x - self.origin[0] - self.width / 2, pixel_y - self.origin[1] - self.height / 2
        (a, b), (c, d) = self.across, self.down
        x, y = (d * across - c * down) / (a * d - b * c), (a * down - b * across) / (a * d - b * c)
        shift_x, shift_y = self._staggering(x, y)
        return (x - shift_x / a, y - shift_y / d)

    def cells_in(self, left: float, top: float, right: float, bottom: float) -> Box:
        """Cells that include all those whose centre is in a rectangle of pixels."""
        xs, ys = zip(*(self.cell(x, y) for x in (left, right) for y in (top, bottom)), strict=True)
        spare = int(any(self.stagger))
        first_x, first_y = math.ceil(min(xs)) - spare, math.ceil(min(ys)) - spare
        return first_x, first_y, math.floor(max(xs)) + 1 + spare, math.floor(max(ys)) + 1 + spare

    def pixels_of(self, cells: Box) -> Box:
        """The rectangle that the boxes of some cells fill."""
        left, top, right, bottom = cells
        columns = {left, min(left + 1, right - 1), right - 1}
        rows = {top, min(top + 1, bottom - 1), bottom - 1}
        xs, ys = zip(*(self.centre(x, y) for x in columns for y in rows), strict=True)
        return (
            math.floor(min(xs) - self.width / 2),
            math.floor(min(ys) - self.height / 2),
            math.floor(max(xs) + self.width / 2),
            math.floor(max(ys) + self.height / 2),
        )

    def lay_flat(self, cell_pixels: float) -> Matrix:
        """Takes offsets from the middle of a top-down picture, `cell_pixels` to a cell, onto the ground."""
        (a, b), (c, d) = self.across, self.down
        return (a / cell_pixels, b / cell_pixels, c / cell_pixels, d / cell_pixels, 0, 0)

    def _staggering(self, x: float, y: float) -> tuple[float, float]:
        # Between two rows a place slides from one's shift to the other's, so that movement looks smooth.
        wave_x, wave_y = (1 - abs((along + self.stagger_even) % 2 - 1) for along in (y, x))
        return self.stagger[0] * wave_x, self.stagger[1] * wave_y


def top_down(width: int, height: int) -> Projection:
    return Projection("square", width, height, (width, 0), (0, height))


def isometric(width: int, height: int, left: float = 0) -> Projection:
    return Projection("diamond", width, height, (width / 2, height / 2), (-width / 2, height / 2), (left, 0))
