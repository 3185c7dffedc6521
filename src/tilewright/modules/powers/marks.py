"""Draws what shows a creature's statuses: marks from the built-in sheet, and its shield."""

from functools import partial

import numpy as np
from msgspec import structs

from tilewright.core.arrays import NDArray
from tilewright.core.columns import Pool
from tilewright.core.drawlist import Batch, Stamp, StampIndex, chain, moved, scaled
from tilewright.core.files import BUILT_IN
from tilewright.core.fixed import ONE
from tilewright.formats.flare.power import HIGHEST_ID, Power
from tilewright.modules.combat.frames import frames_run
from tilewright.modules.combat.health import Health
from tilewright.modules.combat.statuses import ENDS, has_statuses
from tilewright.modules.powers.draw_sheets import extent_of, stamp_of
from tilewright.modules.sprites.sprite import Look, Sprite
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.pins import extent_of_sprite

_SHEET = f"{BUILT_IN}marks.png"
_CELL, _FRAMES, _FRAMES_EACH = 24, 4, 4
_BUBBLES = (24, 40, 56)
_CREATURE = 16
"""The side of one that the marks fit at their own size."""
_MARKS = {
    "immunity": (0, 0.9),
    "immobilize": (0, 0.85),
    "bleed": (0.45, 0.35),
    "slow": (-0.55, 0.65),
    "haste": (-0.55, 0.45),
    "blocking": (0.3, 0.7),
    "mending": (0, 0.2),
    "stun": (0, -0.05),
}
"""In the order of the sheet's rows. Each is so many widths right of the creature's middle, and heights down it."""
_SHIELD = len(_MARKS)
_SHIELD_FRAMES_EACH = 3
_SHIELDS = HIGHEST_ID + 2
_SORTS = _SHIELD + _SHIELDS
"""A mark's row; or the plain shield, and then that of each power."""


class _Marks:
    """The stamps of one viewer's marks. A key has a Sprite's look plus 1, and a sort."""

    def __init__(self, view: View, looks: Pool) -> None:
        self._content, self._projection, self._stamps = view.world.content, view.projection, view.draw.stamps
        self._looks = looks
        self._known: dict[tuple[int, int], int] = {}

    def number(self, frame: int, key: int) -> int:
        look, sort = divmod(key, _SORTS)
        power = self._shielding(sort - _SHIELD - 1)
        if power:
            each = power.frame_duration if "frame_duration" in power.spans else _SHIELD_FRAMES_EACH
            counter = frame % power.frame_loop if power.frame_loop > 1 else frame
            step = counter // max(1, each) % max(1, extent_of(power)[0])
        else:
            step = frame // _FRAMES_EACH % _FRAMES
        if (key, step) not in self._known:
            self._known[key, step] = self._stamps.number(self._stamp(look - 1, sort, power, step))
        return self._known[key, step]

    def _shielding(self, number: int) -> Power | None:
        """The power, if its picture is for the shield. Flare cuts such a sheet into squares, with no keys to say so."""
        power: Power | None = self._content.powers.by_id.get(number) if self._content.powers else None
        if not (power and power.gfx and power.gfx.file) or (power.rendered and power.use_hazard):
            return None
        width, height = (side or power.gfx.height for side in power.frame_size)
        offset = (power.frame_offset[0] or width // 2, power.frame_offset[1] or height * 3 // 4)
        return structs.replace(power, rendered=True, floor=False, frame_size=(width, height), frame_offset=offset)

    def _stamp(self, place: int, sort: int, power: Power | None, step: int) -> Stamp:
        """To be put at the creature's point."""
        projection, settings = self._projection, self._content.settings
        if power:
            return stamp_of(power, step, power.visual_option, projection, settings.power_tile_width)
        x, width, top, bottom = 0, float(projection.height), 0, projection.height
        if place >= 0:
            look: Look = self._looks.values[place]
            x, width = look.offset[0], look.figure_pixels(settings)[2] * look.scale / ONE
            top, bottom = extent_of_sprite(look, projection, settings)
        height, top = bottom - top, top - projection.height // 2
        if sort < _SHIELD:
            across, down = list(_MARKS.values())[sort]
            # A large frame may be mostly empty, so the size of a cell has its say too.
            scale = max(1, int(min(width, height, projection.height)) // _CREATURE)
            rect = (step * _CELL, sort * _CELL, _CELL, _CELL)
        else:
            wanted, across, down = 1.25 * max(width, height), 0, 0.5
            scale = max(1, round(wanted / _BUBBLES[-1]))
            side = min(_BUBBLES, key=lambda one: abs(one * scale - wanted))
            rect = (sum(_BUBBLES[: _BUBBLES.index(side)]), _SHIELD * _CELL, side, side)
        at = moved(round(x + across * width), round(top + down * height))
        return Stamp(_SHEET, rect, chain(moved(-rect[2] / 2, -rect[3] / 2), scaled(scale, scale), at))


def _borne(view: View) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Each mark's row of Health, and its sort, in the order of painting."""
    table, frame = view.world.tables[Health], frames_run(view.world)
    rows, sorts = [], []
    for sort, status in enumerate(_MARKS):
        if status not in ENDS or has_statuses(view.world):
            rows.append((table[ENDS[status]] > frame if status in ENDS else table["blocks"]).nonzero()[0])
            sorts.append(np.full(len(rows[-1]), sort))
    rows.append(table["shield"].nonzero()[0])
    sorts.append(table["shield_power"].take(rows[-1]) + np.int64(_SHIELD + 1))
    return np.concatenate(rows), np.concatenate(sorts)


def draw_marks(view: View) -> None:
    """After the sprites: each stands with its creature, just in front of it."""
    world, draw, projection = view.world, view.draw, view.projection
    table, sprites, entities = world.tables[Health], world.tables[Sprite], world.entities
    if not (table.count and (has_statuses(world) or table["blocks"].any() or table["shield"].any())):
        return
    rows, sorts = _borne(view)
    owners, beyond = table["owner"].take(rows), 4 * projection.width
    x, y = view.entity_boxes[0].take(owners), view.entity_boxes[1].take(owners)
    shown = (entities["active"].take(owners) & table["enabled"].take(rows)) > table["dead"].take(rows)
    shown &= (x > -beyond) & (x < draw.width + beyond) & (y > -beyond) & (y < draw.height + beyond)
    if view.hidden is not None:
        shown &= ~view.hidden.take(owners)
    owners, x, y = owners[shown], x[shown] + projection.width // 2, y[shown] + projection.height // 2
    looks, z = np.zeros(entities.count, np.int64), np.zeros(entities.count, np.int32)
    looks[sprites["owner"]], z[sprites["owner"]] = sprites["look"] + 1, sprites["z"]
    pool = sprites.pools["look"]
    marks = view.viewer.kept((_Marks, pool, projection), partial(_Marks, view, pool))
    index = StampIndex(partial(marks.number, frames_run(world)))
    draw.add_standing(z.take(owners), y, Batch(index.numbers(looks.take(owners) * _SORTS + sorts[shown]), x, y))
