"""What a layout is made from, and what comes out."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray

Cell: TypeAlias = tuple[int, int]
Room: TypeAlias = tuple[int, int, int, int]
"""The x, y, width and height of its floor."""


class Plan(Struct, frozen=True):
    """Every number but `loops` and `locks` is at least 1, and the map holds one smallest room with its walls."""

    width: int
    height: int
    rooms: int
    min_room_size: int
    max_room_size: int
    corridor_width: int
    loops: int
    locks: int = 0


class Layout(Struct, frozen=True):
    floor: NDArray[np.bool_]
    """Indexed [y, x]. The map's edge is never floor."""
    rooms: tuple[Room, ...]
    """The first room first."""
    start: Cell
    exit: Cell
    necks: tuple[Cell, ...] = ()
    """The doorways that caves have kept for locks."""

    def middles(self) -> list[Cell]:
        """Of the rooms. They are floor even in caves, where a room is only roughly where its chamber is."""
        return [(x + width // 2, y + height // 2) for x, y, width, height in self.rooms]

    def without(self, cells: Iterable[Cell]) -> NDArray[np.bool_]:
        """The floor, with these cells as walls."""
        floor = self.floor.copy()
        for x, y in cells:
            floor[y, x] = False
        return floor
