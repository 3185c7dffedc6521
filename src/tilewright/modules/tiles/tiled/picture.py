"""The pixels that a picture of a whole map covers, as Tiled's own `tmxrasterizer` works them out."""

import math

from tilewright.modules.tiles.projection import Box, Projection
from tilewright.modules.tiles.tiled.file import TiledFile


def picture_box(tiled: TiledFile, projection: Projection) -> Box:
    """The cells, widened by the offset of every layer, even a hidden one. What sticks out of them is cut off."""
    cells = tiled.used_chunks if tiled.map.infinite else tiled.extent
    left, top, right, bottom = projection.pixels_of(cells)
    if tiled.map.orientation == "isometric":
        sides = cells[2] - cells[0] + cells[3] - cells[1]
        right, bottom = left + sides * projection.width // 2, top + sides * projection.height // 2
    elif tiled.map.orientation == "hexagonal":
        # Tiled rounds down both points of a hexagon, and so loses a pixel if they are not of the same length.
        if tiled.map.stagger_axis == "x":
            right -= (projection.width - tiled.map.hex_side_length) % 2
        else:
            bottom -= (projection.height - tiled.map.hex_side_length) % 2
    xs, ys = zip((0.0, 0.0), *(leaf.offset for leaf in tiled.leaves), strict=True)
    return (
        left + math.floor(min(xs)),
        top + math.floor(min(ys)),
        right + math.ceil(max(xs)),
        bottom + math.ceil(max(ys)),
    )
