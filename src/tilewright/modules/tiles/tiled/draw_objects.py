"""Adds an object layer to the draw list. An object's stamp is made when it is first seen."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import GROUND, Batch, Ints, Stamp
from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import frame_at
from tilewright.modules.tiles.tiled.scenery import Figure, Scenery
from tilewright.modules.tiles.tiled.shapes import Shape, polygons
from tilewright.modules.tiles.view import View

_DEEPEST = 2**15
"""Sorting by depth takes memory for the whole range of depths."""


def draw_objects(
    view: View, layer: records.ObjectLayer, scenery: Scenery, alpha: int, z: int | None, corner: tuple[int, int]
) -> None:
    """`corner` is the map's pixel at the view's top left, for this layer's parallax."""
    left, top = corner
    right, bottom = left + view.draw.width, top + view.draw.height
    lefts, tops, rights, bottoms = scenery.boxes
    seen = np.flatnonzero((rights > left) & (bottoms > top) & (lefts < right) & (tops < bottom))
    numbers = scenery.numbers[seen]
    flat_z = GROUND if z is None else z

    def add_pictures(run: slice) -> None:
        rows = seen[run]
        if not len(rows):
            return
        batch = Batch(numbers[run], _narrow(scenery.x[rows] - left, 2**29), _narrow(scenery.y[rows] - top, 2**29))
        if z is None or layer.draw_order == "index":
            view.draw.add(flat_z, batch)
        else:
            view.draw.add_standing(
                np.full(len(rows), z, np.int32), _narrow(scenery.depths[rows] - top, _DEEPEST), batch
            )

    start = 0
    for place in np.flatnonzero(numbers < 0).tolist():
        thing = scenery.things[seen[place]]
        if isinstance(thing, Shape):
            add_pictures(slice(start, place))
            start = place + 1
            for polygon in polygons(thing, layer.color, alpha, (left, top, right, bottom)):
                view.draw.add(flat_z, polygon)
        elif isinstance(thing, Figure) and thing.frames:
            frame = frame_at(thing.frames, view.moment.milliseconds)
            if frame not in thing.numbers:
                thing.numbers[frame] = view.viewer.stamps.number(thing.make(frame))
            numbers[place] = thing.numbers[frame]
        else:
            stamp = thing if isinstance(thing, Stamp) else thing.make(thing.tile)
            numbers[place] = scenery.numbers[seen[place]] = view.viewer.stamps.number(stamp)
    add_pictures(slice(start, None))


def _narrow(values: NDArray[np.int64], reach: int) -> Ints:
    return np.minimum(np.maximum(values, -reach), reach).astype(np.int32)
