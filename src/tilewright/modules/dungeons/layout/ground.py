"""The map while it is being dug."""

from collections.abc import Iterable

import numpy as np

from tilewright.core.kernels import view
from tilewright.modules.dungeons.layout.boxes import Box
from tilewright.modules.dungeons.layout.floor_kernel import is_rock
from tilewright.modules.dungeons.layout.routes import Leg, Route


class Ground:
    def __init__(self, width: int, height: int) -> None:
        self.floor = np.zeros((height, width), np.bool_)
        self._cells = view(self.floor.view(np.uint8))
        self._width = width
        self._height = height

    def set_floor(self, area: Box, is_floor: bool) -> None:
        columns, rows = area
        self.floor[rows.start : rows.stop, columns.start : columns.stop] = is_floor

    def dig(self, route: Route) -> None:
        for leg in route:
            self.set_floor(leg.cells, True)

    def fill_in(self, route: Route) -> None:
        for leg in route:
            self.set_floor(leg.cells, False)

    def dig_first_free(self, routes: Iterable[Route]) -> bool:
        """A free route touches floor only at its two doorways, so digging it makes exactly one new way."""
        for route in routes:
            if all(map(self._is_free, route)):
                self.dig(route)
                return True
        return False

    def _is_free(self, leg: Leg) -> bool:
        (columns, rows), (wall_x, wall_y) = leg.cells, leg.walled
        left, right = columns.start - wall_x, columns.stop + wall_x
        top, bottom = rows.start - wall_y, rows.stop + wall_y
        return is_rock(self._cells, self._width, self._height, left, top, right, bottom)
