"""A generated floor's vaults."""

from collections.abc import Callable

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.content import Scope
from tilewright.core.fixed import ONE
from tilewright.core.random import Stream
from tilewright.core.world import World
from tilewright.formats.hworld.reach import warn_of_unreachable
from tilewright.modules.dungeons.layout import Cell, Layout, Plan
from tilewright.modules.dungeons.layout.records import Room
from tilewright.modules.dungeons.layout.vaults import MARGIN, doors_of, fits, with_vaults
from tilewright.modules.dungeons.level_floors import check_level, furnish_level
from tilewright.modules.dungeons.stages import FloorSettings

_CURE = "make the map larger, or the vault smaller"


class Vaults:
    def __init__(self, world: World, settings: FloorSettings, make: Callable[[Plan], Layout], seed: int) -> None:
        self._world, self._settings, self._seed = world, settings, seed
        levels = settings.values["vaults"]
        made = with_vaults(settings.plan(), [~one.solid for one in levels], make, Stream(seed, "dungeon vaults"))
        self.layout = made.layout
        self._placed = [(level, corner) for level, corner in zip(levels, made.corners, strict=True) if corner]
        for level, corner in zip(levels, made.corners, strict=True):
            if corner is None:
                message = f"floor {settings.floor} has no place for the vault {level.level.file}"
                world.warn(settings.span_of("vaults"), "vault-dropped", message, _CURE)

    def boxes(self) -> tuple[Room, ...]:
        return tuple((*corner, level.width, level.height) for level, corner in self._placed)

    def wall_in(self, cells: NDArray[np.uint32]) -> None:
        """Their thick walls too, which touch no floor."""
        for x, y, width, height in self.boxes():
            box = np.s_[y : y + height, x : x + width]
            cells[box][~self.layout.floor[box]] = self._settings.values["wall_tile"] + 1

    def furnish(self, holder: int, shift: Cell) -> None:
        for index, (level, (x, y)) in enumerate(self._placed):
            at, stream = (shift[0] + x * ONE, shift[1] + y * ONE), Stream(self._seed, "dungeon levels", index)
            furnish_level(self._world, level, self._settings.values, holder, at, stream, is_vault=True)


def check_vaults(settings: FloorSettings, scope: Scope) -> None:
    plan, span = settings.plan(), settings.span_of("vaults")
    for level in settings.values["vaults"]:
        check_level(level, settings, scope, [])
        if level.solid.all():
            message = f"the vault {level.level.file} has no open square"
            scope.problems.error(span, "blocked", message, "take a wall out of it")
        elif settings.sound("width", "height", "minRoomSize") and not fits(plan, ~level.solid):
            size = f"{level.width} × {level.height} with {MARGIN} cells round it"
            message = f"the vault {level.level.file}, {size}, leaves no room in a map of {plan.width} × {plan.height}"
            scope.problems.error(span, "conflict", message, _CURE)
        if doors := doors_of(~level.solid):
            warn_of_unreachable(level.level, level.solid, doors[0], scope.problems, doors)
