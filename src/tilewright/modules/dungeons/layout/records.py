"""What a layout is made from, and what comes out."""

from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
Room: TypeAlias = tuple[int, int, int, int]
"""The x, y, width and height of its floor."""


class Plan(Struct, frozen=True):
    """Every number but `loops` is at least 1, and the map holds one smallest room with its walls."""

    width: int
    height: int
    rooms: int
    min_room_size: int
    max_room_size: int
    corridor_width: int
    loops: int


class Layout(Struct, frozen=True):
    floor: NDArray[np.bool_]
    """Indexed [y, x]. The map's edge is never floor."""
    rooms: tuple[Room, ...]
    """The first room first."""
    start: Cell
    exit: Cell
