"""The part of BuildMenu that picks a cell."""

from tilewright.core import limits
from tilewright.core.commands import Input
from tilewright.core.component import output
from tilewright.core.containers import Numbers
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Flag, Whole
from tilewright.modules.tiles.view import View
from tilewright.modules.towers.battlefield import defence_of
from tilewright.modules.towers.builder import builder_of
from tilewright.modules.towers.defence import Cell, TowerDefence
from tilewright.modules.towers.waves import PLAYING
from tilewright.modules.ui.tree import is_shown
from tilewright.modules.ui.widget import Chooser
from tilewright.modules.wiring.speed import speed_of

_WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_FIRST_REPEAT, _REPEAT = 250, 60
"""Milliseconds, at any game speed."""


class CellCursor(Chooser):
    player = prop(Whole(1, limits.PLAYERS), 1, "The player whose controls work it.")

    cell = state(Numbers(Whole(), "x", "y"), [0, 0])
    by_keys = state(Flag(), False)
    """Whether keys or a gamepad moved it last, and not a click."""
    has_moved = state(Flag(), False)
    repeat_in = state(Whole(0), 0)

    @output("CellX", Whole(), "The map's cell that was last picked or steered to, across.")
    def cell_x(self) -> int:
        return self.cell[0]

    @output("CellY", Whole(), "The same, down.")
    def cell_y(self) -> int:
        return self.cell[1]

    @property
    def at(self) -> Cell:
        return self.cell[0], self.cell[1]

    def defence(self) -> TowerDefence | None:
        """While there is one to play, and it is shown."""
        defence = defence_of(self.world)
        return defence if defence and defence.outcome == PLAYING and is_shown(self) else None

    def whose(self) -> int:
        return self.player

    def keeps_keys(self) -> bool:
        return self.defence() is not None

    def put(self, cell: Cell, *, by_keys: bool) -> None:
        self.cell, self.by_keys, self.has_moved = cell, by_keys, True

    def wake(self, defence: TowerDefence, now: Input) -> None:
        """The keys take over where the mouse is, or else where the view began."""
        if builder := builder_of(self.world, self.player):
            self.put(_within(defence, *defence.cell_at(builder.place())), by_keys=True)
            return
        cell = defence.cell_at(now.aim) if now.aim else self.at if self.has_moved else home_cell(defence)
        self.put(self.at if self.by_keys else _within(defence, *cell), by_keys=True)

    def steer(self, defence: TowerDefence, now: Input) -> None:
        if builder_of(self.world, self.player):
            if self.by_keys or not _WAYS.keys().isdisjoint(now.held + now.pressed):
                self.wake(defence, now)
            return
        ways = [_WAYS[control] for control in now.pressed if control in _WAYS]
        wait = _FIRST_REPEAT
        if not ways:
            ways, wait = [_WAYS[control] for control in now.held if control in _WAYS], _REPEAT
            self.repeat_in = max(0, self.repeat_in - 1)
            if self.repeat_in or not ways:
                return
        self.repeat_in = wait * self.world.tick_rate * speed_of(self.world) // 1000
        self.wake(defence, now)
        right, down = map(sum, zip(*ways, strict=True))
        self.put(_within(defence, self.cell[0] + right, self.cell[1] + down), by_keys=True)


def home_cell(defence: TowerDefence) -> Cell:
    """Where play begins: the middle of a map that fits the view, or else where the first enemies come in."""
    plan, view = defence.plan, defence.world.content.settings.view
    height, width = plan.ground.shape
    if width * plan.figure_width <= view[0] and (height - 1) * plan.figure_width <= view[1]:
        return width // 2, height // 2
    return plan.routes[plan.waves[0][0].layer][0]


def _within(defence: TowerDefence, x: int, y: int) -> Cell:
    height, width = defence.plan.ground.shape
    return max(0, min(width - 1, x)), max(0, min(height - 1, y))


def place_of(defence: TowerDefence, cell: Cell) -> tuple[int, int]:
    left, top = defence.world.entities.at(defence.entity)
    return left + cell[0] * ONE, top + cell[1] * ONE


def pixel_of(view: View, defence: TowerDefence, x: float, y: float) -> tuple[float, float]:
    """Where a place on the map, in its own cells, is in the view."""
    left, top = view.world.entities.at(defence.entity)
    across, down = view.projection.centre(left / ONE + x, top / ONE + y)
    return across - view.left, down - view.top
