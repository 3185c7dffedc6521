"""Which of the tiles that stand up would hide somebody, and so are drawn see-through."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import Ints
from tilewright.modules.tiles.view import View

GHOST = 0xFFFFFF50
"""The tint of such a tile."""


def in_the_way(view: View, name: str | None, x: Ints, y: Ints, rise: Ints | int) -> NDArray[np.bool_]:
    """`x` and `y` are the top left of each tile's cell in the view, and `rise` the pixels that it stands above that."""
    found = np.zeros(len(x), bool)
    entities, projection = view.world.entities, view.projection
    is_square = projection.shape == "square"
    for entity in filter(entities.is_active, entities.named(name) if name else ()):
        row = entities.row(entity)
        across, down = x - view.entity_boxes[0][row], y - view.entity_boxes[1][row]
        # In an isometric view the cells beside it are cleared too, so that what it fights shows.
        reach, depth = (projection.width - 1, 0) if is_square else (1.25 * projection.width, 0.75 * projection.height)
        found |= (down > 0) & (down < rise + depth) & (abs(across) <= reach) & (rise > projection.height // 2)
    return found
