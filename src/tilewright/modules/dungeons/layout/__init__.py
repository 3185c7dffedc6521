"""Rooms and corridors from a seed, as pure functions. A seed's layout never changes, so neither may any draw here."""

from tilewright.modules.dungeons.layout.cells import player_cells, spawn_cells, walls_around
from tilewright.modules.dungeons.layout.generate import make_layout
from tilewright.modules.dungeons.layout.records import Layout, Plan

__all__ = ["Layout", "Plan", "make_layout", "player_cells", "spawn_cells", "walls_around"]
