"""Adds hazards to the draw list."""

from functools import partial

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.drawlist import GROUND, Batch, Ints, StampIndex, Stamps
from tilewright.core.world import World
from tilewright.modules.combat.frames import FRAMES_A_SECOND, part_of_frame
from tilewright.modules.powers.draw_sheets import extent_of, is_isometric, reach_of, stamp_of
from tilewright.modules.powers.hazards import Hazards, hazards_of
from tilewright.modules.powers.specs import UNIT
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.view import View

FLOOR = GROUND + 1
_DIRECTIONS = 8
_CELL_BITS = 20
_CELL_MASK = (1 << _CELL_BITS) - 1


class _Sheets:
    """What drawing needs of each sort of hazard, as a row of `table` for each fact; and the stamps for its keys."""

    def __init__(self, hazards: Hazards, projection: Projection, tile_width: int, stamps: Stamps) -> None:
        self._hazards = hazards
        self._sizing = (projection, tile_width)
        self._stamps = stamps
        self._facts: list[tuple[int, ...]] = []
        self.table = np.zeros((6, 0), np.int64)
        self.index = StampIndex(self._number)

    def catch_up(self) -> None:
        if new := range(len(self._facts), len(self._hazards.pools["spec"].values)):
            for power in map(self._hazards.power_at, new):
                has_cells = bool(power.gfx and power.gfx.file)
                timing = (max(1, power.frame_duration), has_cells)
                self._facts.append((*extent_of(power), *timing, reach_of(power, *self._sizing), power.floor))
            self.table = np.array(self._facts, np.int64).T.copy()

    def _number(self, key: int) -> int:
        power, row = self._hazards.power_at(key >> 2 * _CELL_BITS), key >> _CELL_BITS & _CELL_MASK
        return self._stamps.number(stamp_of(power, key & _CELL_MASK, row, *self._sizing))


def has_hazards(world: World) -> bool:
    return world.content.powers is not None and hazards_of(world).count > 0


def running(hazards: Hazards) -> NDArray[np.intp]:
    """The rows of those that have begun and are not gone."""
    return np.flatnonzero((hazards["life"] >= 0) & (hazards["fresh"] | hazards["delay"] == 0))


def places_of(view: View, rows: NDArray[np.intp]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where some hazards are at the view's moment: on the way from where they were a frame or a tick ago."""
    world, hazards = view.world, hazards_of(view.world)
    x, y = hazards["x"].take(rows), hazards["y"].take(rows)
    behind = 0 if world.paused else 1 - part_of_frame(world, view.moment.part)
    if not behind:
        return x, y
    right, down = hazards["speed_x"].take(rows), hazards["speed_y"].take(rows)
    frames = behind * (np.maximum(abs(right), abs(down)) >= UNIT // 2)
    if world.tick_rate < FRAMES_A_SECOND:
        lifespans = [max(1, hazards.power_at(at).lifespan) for at in range(len(hazards.pools["spec"].values))]
        ages = np.array(lifespans).take(hazards["spec"].take(rows)) - hazards["life"].take(rows)
        frames = np.minimum(frames * FRAMES_A_SECOND / world.tick_rate, ages)
    return x - (right * frames).astype(np.int64), y - (down * frames).astype(np.int64)


def points_of(view: View, x: NDArray[np.int64], y: NDArray[np.int64]) -> tuple[Ints, Ints]:
    """The pixels of the view at some fixed-point places."""
    projection = view.projection
    return projection.to_view(x, y, view.left - projection.width // 2, view.top - projection.height // 2)


def draw_hazards(view: View) -> None:
    """After the sprites, so that a hazard at a creature's own point is in front of it."""
    if not has_hazards(view.world):
        return
    hazards, draw = hazards_of(view.world), view.draw
    make = partial(_Sheets, hazards, view.projection, view.world.content.settings.power_tile_width, draw.stamps)
    sheets = view.viewer.kept((_Sheets, hazards.pools["spec"], view.projection), make)
    sheets.catch_up()
    rows = running(hazards)
    places, spec = places_of(view, rows), hazards["spec"].take(rows).astype(np.int64)
    x, y = points_of(view, *places)
    columns, lines, duration, has_cells, reach, is_floor = sheets.table.take(spec, 1)
    column, line = hazards["counter"].take(rows) // duration * has_cells, hazards["row"].take(rows) * has_cells
    if not is_isometric(view.projection):
        # Seen from above, each of the map's directions is an eighth of a turn further anticlockwise on the screen.
        turns = np.array([hazards.power_at(at).directional for at in range(sheets.table.shape[1])]).take(spec)
        line = np.where(turns, (line - 1) % _DIRECTIONS * has_cells, line)
    shown = (column < columns) & (line >= 0) & (line < lines)
    shown &= (x > -reach) & (x < draw.width + reach) & (y > -reach) & (y < draw.height + reach)
    if view.in_sight:
        shown &= view.in_sight(*places)
    keys = (spec << _CELL_BITS | line) << _CELL_BITS | column
    flat, standing = np.flatnonzero(shown & (is_floor == 1)), np.flatnonzero(shown & (is_floor == 0))
    if len(flat):
        draw.add(FLOOR, Batch(sheets.index.numbers(keys.take(flat)), x.take(flat), y.take(flat)))
    batch = Batch(sheets.index.numbers(keys.take(standing)), x.take(standing), y.take(standing))
    draw.add_standing(np.zeros(len(standing), np.int32), batch.y, batch)
