"""A tower-defence map once it is read. Numbers that need not be whole are exact fractions."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.source import Span

if TYPE_CHECKING:
    from fractions import Fraction  # every game imports this file, and that one is slow

FREE, ON_A_ROUTE, BLOCKED = range(3)
_LOWEST_Z = -100


class Group(Struct, frozen=True):
    """Times are milliseconds, and `speed` is as written. `prefab` is the one that `type` has come to mean."""

    layer: int
    delay: Fraction
    type: str
    health: Fraction
    amount: int
    points: Fraction
    speed: Fraction
    spawn_interval: Fraction
    span: Span
    prefab: str = ""
    named_at: tuple[str, Span] | None = None
    """The JSON path and the place of its `type`."""


class DefenceMap(Struct, frozen=True, eq=False):
    """`routes` has each waypoint layer's cells, from start to end. `ground` is FREE, ON_A_ROUTE or BLOCKED, [y, x]."""

    key: str
    name: str
    lives: int
    money: Fraction | None
    tile_width: int
    layer_count: int
    buildings_layer: int | None
    routes: Mapping[int, tuple[tuple[int, int], ...]]
    ground: NDArray[np.uint8]
    waves: tuple[tuple[Group, ...], ...]
    figure_width: int
    """The pixels of what just fills a cell. An isometric cell is wider than that."""
    covered: Mapping[int, frozenset[int]]
    """For each route, the places along it that have a tile of later scenery."""

    def cells_a_second(self, group: Group) -> Fraction:
        """A speed counts pixels of the map shown at twice its size."""
        return group.speed / (2 * self.tile_width)

    def z_of_tiles(self, layer: int) -> int:
        """All are below 0, so that shots, hazards and effects show over the whole map."""
        return max(_LOWEST_Z, 2 * (layer - self.layer_count) - 2)

    def z_of_sprites(self, layer: int | None) -> int:
        """Of what stands on a layer, or with none over them all."""
        return -1 if layer is None else self.z_of_tiles(layer) + 1
