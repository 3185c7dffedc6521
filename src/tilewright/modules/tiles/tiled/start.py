"""Where on a lone map its stand-in hero starts."""

from collections.abc import Iterable

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.formats.tiled.records import MapObject
from tilewright.modules.tiles.projection import Box
from tilewright.modules.tiles.tiled.file import TiledFile

_Mask = NDArray[np.bool_]
_START_WORDS = {"player", "hero", "start", "spawn", "playerstart", "playerspawn", "spawnpoint"}
_NEARBY = 32


def start_cell(tiled: TiledFile) -> tuple[int, int]:
    """The free cell nearest to an object that is named like a start, or else the drawn one nearest to the middle."""
    left, top, right, bottom = box = tiled.extent
    if right <= left or bottom <= top:
        return left, top
    free = ~_union(box, tiled.solid_layers())
    beside = np.pad(free, 1)
    ways = [beside[:-2, 1:-1], beside[2:, 1:-1], beside[1:-1, :-2], beside[1:-1, 2:]]
    can_walk = free & (ways[0] | ways[1] | ways[2] | ways[3])
    choices = [can_walk, free]
    wanted = _marked_start(tiled)
    if wanted is None:
        wanted = (left + right) // 2, (top + bottom) // 2
        shifted = [((one.start[0] + x, one.start[1] + y), one.cells != 0) for one, (x, y) in tiled.drawn_layers()]
        drawn = _union(box, shifted)
        choices = [drawn & free & ways[0] & ways[1] & ways[2] & ways[3], drawn & can_walk, *choices]
    x, y = max(left, min(right - 1, wanted[0])) - left, max(top, min(bottom - 1, wanted[1])) - top
    x, y = next((_nearest(cells, x, y) for cells in choices if cells.any()), (x, y))
    return left + x, top + y


def is_named_as_start(one: MapObject, tiled: TiledFile) -> bool:
    words = {"".join(filter(str.isalpha, word.lower())) for word in (one.name, tiled.class_of(one))}
    return not _START_WORDS.isdisjoint(words)


def _marked_start(tiled: TiledFile) -> tuple[int, int] | None:
    for one, x, y in tiled.objects():
        if is_named_as_start(one, tiled):
            return round(x), round(y)
    return None


def _union(box: Box, masks: Iterable[tuple[tuple[int, int], _Mask]]) -> _Mask:
    """Each mask comes with the cell at which it starts."""
    union = np.zeros((box[3] - box[1], box[2] - box[0]), bool)
    for (x, y), mask in masks:
        x, y = x - box[0], y - box[1]
        inside = mask[max(0, -y) : max(0, union.shape[0] - y), max(0, -x) : max(0, union.shape[1] - x)]
        union[max(0, y) :, max(0, x) :][: inside.shape[0], : inside.shape[1]] |= inside
    return union


def _nearest(cells: _Mask, x: int, y: int) -> tuple[int, int]:
    """Some cell is set. Looking nearby first saves listing all those of a large map."""
    left, top = max(0, x - _NEARBY), max(0, y - _NEARBY)
    ys, xs = np.nonzero(cells[top : y + _NEARBY, left : x + _NEARBY])
    if not len(xs):
        (ys, xs), left, top = np.nonzero(cells), 0, 0
    best = ((xs + left - x) ** 2 + (ys + top - y) ** 2).argmin()
    return int(xs[best]) + left, int(ys[best]) + top
