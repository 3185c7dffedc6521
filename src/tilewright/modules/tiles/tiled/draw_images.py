"""Adds an image layer to the draw list."""

import numpy as np

from tilewright.core.drawlist import GROUND, Batch, Stamp, moved
from tilewright.formats.tiled import records
from tilewright.modules.tiles.tiled.art import placeholder
from tilewright.modules.tiles.view import View

_SHORTEST_REPEAT = 128
"""A smaller picture is repeated within its stamp, or a frame could need a stamp for every pixel."""
_UNKNOWN_SIDE = 32


def draw_image(
    view: View, image: records.Picture, repeat: tuple[bool, bool], tint: int, z: int | None, corner: tuple[int, int]
) -> None:
    """`corner` is the layer's own pixel at the view's top left."""
    left, top, width, height = 0, 0, image.width, image.height
    if image.file is None:
        _, _, width, height = placeholder((width or _UNKNOWN_SIDE, height or _UNKNOWN_SIDE)).rect
    if repeat[0] and width < _SHORTEST_REPEAT:
        left, width = -width, width * -(-_SHORTEST_REPEAT // width)
    if repeat[1] and height < _SHORTEST_REPEAT:
        top, height = -height, height * -(-_SHORTEST_REPEAT // height)
    xs = _starts(-corner[0], width, view.draw.width, repeat[0])
    ys = _starts(-corner[1], height, view.draw.height, repeat[1])
    if xs and ys:
        stamp = Stamp(image.file, (left, top, width, height), moved(0, 0), tint, True, image.transparent_color)
        x, y = np.tile(np.array(xs, np.int32), len(ys)), np.array(ys, np.int32).repeat(len(xs))
        numbers = np.full(len(x), view.viewer.stamps.number(stamp), np.int32)
        view.draw.add(GROUND if z is None else z, Batch(numbers, x, y))


def _starts(start: int, size: int, room: int, repeats: bool) -> range:
    """Along one axis, where each copy that shows begins."""
    if repeats:
        return range(-(-start % size), room, size)
    return range(start, start + (-size < start < room))
