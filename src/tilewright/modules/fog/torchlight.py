"""Draws the fog: a dithered veil over the ground, and a shade on each thing that stands."""

import math
from copy import copy
from functools import lru_cache, partial
from typing import Any

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import GROUND, SCREEN, Batch, Bitmap, DrawList, Ints, StampIndex, Stamps, as_pixel
from tilewright.core.fixed import ONE
from tilewright.core.kernels import view as flat
from tilewright.modules.fog import light_kernel
from tilewright.modules.fog.fog import Fog
from tilewright.modules.fog.sights import Sights
from tilewright.modules.tiles.art import Sheet
from tilewright.modules.tiles.draw import drawer_of
from tilewright.modules.tiles.view import View

_STEP = 4
"""The light is worked out at every fourth pixel, and blended between."""
_SHADES = 16
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.uint16)
_FALLOFF = (255 * np.clip(1.08 * (1 - np.linspace(0, 1, 1024) ** 0.8) ** 1.4, 0, 1)).astype(np.uint8)
_SPARE_CELLS = 8
"""Round the view, for large sprites that stand outside it."""
_FLICKERS_A_SECOND = 10


def draw_fog(view: View) -> None:
    """Before the sprites are listed, so that it can set `view.hidden`."""
    fog = next(iter(view.world.active(Fog)), None)
    if fog is None:
        return
    light = _Light(view, fog)
    view.hidden, view.in_sight = light.sights.hidden(), light.sights.in_sight
    # Shading each tile of a roof or a rug on its own would show the grid, so there the veil lies over everything.
    if view.projection.shape == "square" and not view.draw.is_all_ground:
        view.draw.add(z := SCREEN // 2, light.veil())
    else:
        view.draw.add(z := GROUND, light.veil())
        view.draw.light(light.shade)
    if fog.unseen_tile is not None:
        _cover_the_unseen(view, fog, fog.unseen_tile, z)


def _cover_the_unseen(view: View, fog: Fog, tile: int, z: int) -> None:
    left, top, right, bottom = view.projection.cells_in(
        view.left, view.top, view.left + view.draw.width, view.top + view.draw.height
    )
    (x, y), (first_x, first_y, _, _) = fog.corner(), fog.tilemap.extent()
    box = (left - x - 2, top - y - 2, right - x + 2, bottom - y + 2)
    cells = np.where(fog.known().window(box), 0, tile + 1).astype(np.uint32)
    # It is listed apart, since all that lies flat would otherwise go under the veil.
    cover = copy(view)
    cover.draw = DrawList(view.draw.width, view.draw.height, 0, view.viewer.stamps)
    sheet = Sheet(cells, start=(box[0] + first_x, box[1] + first_y), solid=False)
    drawer_of(view, fog.tilemap).draw(cover, sheet, view.moment.place(fog.entity))
    for item in cover.draw.items():
        view.draw.add(z, item)


class _Light:
    def __init__(self, view: View, fog: Fog) -> None:
        self._view = view
        box = view.projection.cells_in(view.left, view.top, view.left + view.draw.width, view.top + view.draw.height)
        self._left, self._top = left, top = box[0] - _SPARE_CELLS, box[1] - _SPARE_CELLS
        self.sights = Sights(view, fog, (left, top, box[2] + _SPARE_CELLS, box[3] + _SPARE_CELLS))
        known, seen = self.sights.gradual()
        places = np.array(self.sights.torches()).reshape(-1, 2) - (left, top)
        eyes = (places * 256).clip(-(2**24), 2**24).astype(np.int32)
        beat = int(view.moment.milliseconds * _FLICKERS_A_SECOND / 1000)
        waver = (2 + math.sin(beat * 1.1) + math.sin(beat * 2.7)) / 4 * fog.flicker / ONE
        reach = round(256 * (fog.radius + 1.5) * (1 - 0.15 * waver))
        # A whole shade, so that remembered cells are not speckled.
        remembered = max(0, round(_SHADES * (1 - fog.darkness / ONE)) * 16 - 1) if fog.remember else 0
        self._for_kernel = (flat(known), flat(seen), known.shape[1], flat(eyes), reach, _FALLOFF.data, remembered)
        self._colours = (fog.color, fog.glow)

    def veil(self) -> Bitmap:
        view = self._view
        # Samples and dots are fixed to the map, so that they do not crawl as the view moves.
        left, top = view.left - view.left % _STEP, view.top - view.top % _STEP
        key = (left, top, view.draw.width, view.draw.height, view.projection, self._left, self._top, self._colours)
        now = (*key, *(bytes(one) if isinstance(one, memoryview) else one for one in self._for_kernel))
        last: dict[str, Any] = view.viewer.kept(_Light, dict)
        if last.get("key") != now:
            x = left + _STEP * np.arange(view.draw.width // _STEP + 3)
            y = top + _STEP * np.arange(view.draw.height // _STEP + 3)
            shades = _dithered(self._brightness(x[None, :], y[:, None]))
            last.update(key=now, pixels=_pixel_pairs(*self._colours).take(shades.view("<u2"), mode="wrap").view("<u4"))
        return Bitmap(last["pixels"], left - view.left, top - view.top)

    def shade(self, batch: Batch, depth: Ints) -> Ints:
        view = self._view
        bright = self._brightness(batch.x + (view.left + view.projection.width / 2), depth + float(view.top))
        shades = (bright.astype(np.int64) * _SHADES + 127) // 255
        make = partial(_shaded, view.viewer.stamps, _washes(*self._colours))
        index = view.viewer.kept((_shaded, self._colours), partial(StampIndex, make))
        return index.numbers(batch.stamps * np.int64(_SHADES + 1) + shades) - 1

    def _brightness(self, x: NDArray[Any], y: NDArray[Any]) -> NDArray[np.uint8]:
        """At pixels of the map."""
        projection = self._view.projection
        if any(projection.stagger):
            across, down = projection.cell(x, y)  # type: ignore[arg-type]
            xs, ys = _fine(across - self._left), _fine(down - self._top)
        else:
            # Here a place is a term for x plus a term for y, so a grid of samples needs only one sum.
            (a, b), (c, d), (zero_x, zero_y) = (
                projection.across,
                projection.down,
                projection.centre(self._left, self._top),
            )
            x, y = (x - zero_x) / (a * d - b * c), (y - zero_y) / (a * d - b * c)
            xs, ys = _fine(d * x) - _fine(c * y), _fine(a * y) - _fine(b * x)
        bright = np.empty(xs.shape, np.uint8)
        light_kernel.brightness(flat(xs), flat(ys), *self._for_kernel, flat(bright))
        return bright


def _fine(cells: Any) -> Ints:
    """In 256ths, as the kernel counts."""
    found: Ints = np.rint(cells * 256).astype(np.int32)
    return found


@lru_cache(maxsize=16)
def _pixel_pairs(dark: int, glow: int) -> NDArray[np.uint64]:
    """Two shades are looked up at once, which halves the time."""
    pairs = np.zeros((_SHADES + 1, 256, 2), "<u4")
    palette = np.array([as_pixel(wash) for wash in _washes(dark, glow)], np.uint32)
    pairs[:, : _SHADES + 1, 0], pairs[:, :, 1] = palette, palette[:, None]
    return pairs.reshape(-1).view("<u8")


@lru_cache(maxsize=16)
def _washes(dark: int, glow: int) -> tuple[int, ...]:
    """The colour laid over each shade, darkest first."""
    washes = []
    for shade in range(_SHADES + 1):
        gloom = (dark & 0xFF) * (1 - shade / _SHADES)
        warmth = (glow & 0xFF) * max(0, 2 * shade / _SHADES - 1) * (1 - gloom / 255)
        channels = ((dark >> at & 255) * gloom + (glow >> at & 255) * warmth for at in (24, 16, 8))
        colour = (round(channel / max(1e-9, gloom + warmth)) for channel in channels)
        washes.append(int.from_bytes(bytes([*colour, round(gloom + warmth)])))
    return tuple(washes)


def _shaded(stamps: Stamps, washes: tuple[int, ...], key: int) -> int:
    """One more than the stamp's number, or 0 if it is lost in the dark."""
    number, shade = divmod(key, _SHADES + 1)
    return stamps.washed(number, washes[shade]) + 1 if washes[shade] & 0xFF < 0xFF else 0


def _dithered(bright: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The shade of each pixel between the samples."""
    rows, columns = bright.shape[0] - 1, bright.shape[1] - 1
    samples = bright.astype(np.uint16)
    samples += samples > 0
    dots = (_DITHER * 16 + 8)[:, None].repeat(columns, 1).reshape(_STEP, -1)
    wide = np.empty((rows + 1, columns, _STEP), np.uint16)
    for part in range(_STEP):
        wide[:, :, part] = samples[:, :-1] * (_STEP - part) + samples[:, 1:] * part
    lines = wide.reshape(rows + 1, -1)
    shades = np.empty((rows, _STEP, columns * _STEP), np.uint8)
    for part in range(_STEP):
        # Sixteen samples of up to 256 make a sum with the shade in its high byte.
        shades[:, part] = lines[:-1] * (_STEP - part) + lines[1:] * part + dots[part] >> 8
    return shades.reshape(rows * _STEP, -1)
