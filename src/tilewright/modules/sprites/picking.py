"""Where entities are drawn, for a tool that points at them."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.fixed import ONE
from tilewright.modules.sprites.sprite import Look, Sprite
from tilewright.modules.tiles.view import View

_NO_SPRITE = -1_000


class Boxes:
    """For each row of entities, the map's pixels that its sprite fills, or else those of its cell."""

    def __init__(self, view: View) -> None:
        world, projection = view.world, view.projection
        entities, sprites = world.entities, world.tables[Sprite]
        x, y = projection.to_view(*view.moment.places, 0, 0)
        self.ids, self.alive = entities["id"].copy(), entities["alive"] != 0
        self.edges: NDArray[np.float64] = np.stack([x, y, x + projection.width, y + projection.height], 1).astype(float)
        """Left, top, right and bottom."""
        self.centres = (self.edges[:, :2] + self.edges[:, 2:]) / 2
        self._z = np.full(entities.count, _NO_SPRITE)
        if sprites.count:
            owners = sprites["owner"]
            shapes = np.array([_shape(look, view) for look in sprites.pools["look"].values])
            self.edges[owners] = np.tile(self.centres[owners], 2) + shapes[sprites["look"]]
            self._z[owners] = sprites["z"]
        self.has_sprite = (self._z != _NO_SPRITE) & (entities["active"] != 0)

    def row(self, entity: int) -> int:
        return int(self.ids.searchsorted(entity))

    def rows_in(self, left: float, top: float, right: float, bottom: float) -> NDArray[np.intp]:
        """Of those that touch a rectangle, the one in front first."""
        edges = self.edges
        touching = (edges[:, 0] <= right) & (edges[:, 2] > left) & (edges[:, 1] <= bottom) & (edges[:, 3] > top)
        rows = np.flatnonzero(touching & self.alive)
        return rows[np.lexsort((rows, self.centres[rows, 1], self._z[rows]))][::-1]


def _shape(look: Look | None, view: View) -> tuple[float, ...]:
    """Its edges, from its cell's centre."""
    if look is None:
        return 0, 0, 0, 0
    settings, projection, scale = view.world.content.settings, view.projection, look.scale / ONE
    width, height = look.frame_pixels(settings)
    x, y = look.offset[0] - width * scale / 2, look.offset[1] - height * scale / 2
    if look.anchor == "feet":
        y += projection.height / (2 if projection.shape == "square" else 4) - height * scale / 2
    left, top, across, down = (along * scale for along in look.figure_pixels(settings))
    return x + left, y + top, x + left + across, y + top + down
