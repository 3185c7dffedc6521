"""The HitCircles component."""

import math
from functools import lru_cache

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.component import Component
from tilewright.core.drawlist import SCREEN, Bitmap, Ints, as_pixel, faded
from tilewright.core.fields import prop
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Colour, Number
from tilewright.core.world import World
from tilewright.modules.combat.frames import frames_due
from tilewright.modules.combat.health import Health
from tilewright.modules.powers.draw import has_hazards, places_of, points_of, running
from tilewright.modules.powers.hazards import Hazards, hazards_of
from tilewright.modules.powers.specs import UNIT
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.view import View

_Longs = NDArray[np.int64]
_OVER_THE_WORLD = SCREEN - 2
_MOST_LINGERING = 500
"""From one frame."""
_MOST_DOTS = 2**15
_DOTS_AT_ONCE = 2**20
_CROSS = np.array([[0, -1, 1, -2, 2, 0, 0, 0, 0], [0, 0, 0, 0, 0, -1, 1, -2, 2]], np.int32)
_INK = 0x120E1CFF


class HitCircles(Component, cosmetic=True):
    """Outlines the radius of each hazard, and marks the point of each creature, which is what a hazard must reach."""

    color = prop(Colour(), "#2f98b8", "The colour of a hazard that is not attacking in this frame.")
    attack_color = prop(Colour(), "#ffec92", "That of one that is.")
    point_color = prop(Colour(), "#f7f4ea", "That of the creatures' points.")
    linger = prop(Number(0, 10), 0.4, "Seconds in which a circle fades after an attack that ends at once.")


def _circles(hazards: Hazards) -> tuple[NDArray[np.intp], _Longs, NDArray[np.bool_], NDArray[np.bool_]]:
    """The rows of those that have one, their fixed-point radii, which attack now, and which will not go on to."""
    powers = [hazards.power_at(place) for place in range(len(hazards.pools["spec"].values))]
    facts = np.array([(0 if one.no_attack else one.radius * UNIT, one.active_frame) for one in powers], np.int64)
    rows = running(hazards)
    rows = rows[facts[:, 0].take(hazards["spec"].take(rows)) > 0]
    radii, active = facts.take(hazards["spec"].take(rows), 0).T
    is_last = hazards["life"].take(rows) == 0
    # One that has just hit is inert already.
    attacks = (hazards["counter"].take(rows) == active) | (
        (active < 0) & (is_last | (hazards["inert"].take(rows) == 0))
    )
    return rows, radii, attacks, is_last | (active >= 0)


def trace_attacks(world: World) -> None:
    """After the frames of a tick. Keeps brief attacks as an effect, so that they can be seen."""
    if world.active(HitCircles) and has_hazards(world) and frames_due(world):
        hazards = hazards_of(world)
        rows, radii, attacks, is_brief = _circles(hazards)
        if len(brief := np.flatnonzero(attacks & is_brief)[-_MOST_LINGERING:]):
            look = (hazards["x"].take(rows[brief]), hazards["y"].take(rows[brief]), radii[brief])
            world.show("circles", world.active(HitCircles)[0].entity, look)


def draw_circles(view: View) -> None:
    world = view.world
    circles = next(iter(world.active(HitCircles)), None)
    if circles is None:
        return
    pixels, seconds = np.zeros((view.draw.height, view.draw.width), np.uint32), circles.linger / ONE
    for effect, age in reversed(list(view.moment.effects("circles", seconds))):
        across, down, radii = effect.look
        _outline(view, pixels, across, down, radii, faded(circles.attack_color, 1 - age / seconds))
    if has_hazards(world):
        rows, radii, attacks, _ = _circles(hazards_of(world))
        for some, colour in ((~attacks, circles.color), (attacks, circles.attack_color)):
            _outline(view, pixels, *places_of(view, rows[some]), radii[some], colour)
    table = world.tables[Health]
    owners = table["owner"][(world.entities["active"].take(table["owner"]) & table["enabled"]) > table["dead"]]
    owners = owners if view.hidden is None else owners[~view.hidden.take(owners)]
    x, y = points_of(view, *(along.take(owners) for along in view.moment.places))
    _dot(pixels, x + 1, y + 1, _CROSS, faded(_INK, (circles.point_color & 255) / 255))
    _dot(pixels, x, y, _CROSS, circles.point_color)
    view.draw.add(_OVER_THE_WORLD, Bitmap(pixels, 0, 0))


def _outline(view: View, pixels: NDArray[np.uint32], x: _Longs, y: _Longs, radii: _Longs, colour: int) -> None:
    across, down = points_of(view, x, y)
    seen = view.in_sight(x, y) if view.in_sight else True
    for radius in np.unique(radii).tolist():
        some = (radii == radius) & seen
        _dot(pixels, across[some], down[some], _ring(view.projection, radius), colour)


@lru_cache(64)
def _ring(projection: Projection, radius: int) -> Ints:
    """The pixels of a circle on the ground, from its middle: a row of x and a row of y."""
    cells, (a, b), (c, d) = radius / ONE, projection.across, projection.down
    angles = np.linspace(0, math.tau, min(_MOST_DOTS, math.ceil(8 * cells * projection.width) + 8), endpoint=False)
    x, y = cells * np.cos(angles), cells * np.sin(angles)
    return np.unique(np.rint([a * x + c * y, b * x + d * y]).clip(-(2**24), 2**24).astype(np.int32), axis=1)


def _dot(pixels: NDArray[np.uint32], x: Ints, y: Ints, shape: Ints, colour: int) -> None:
    """Puts a shape at each of some points."""
    (height, width), (wide, tall) = pixels.shape, abs(shape).max(1)
    near = (x >= -wide) & (x < width + wide) & (y >= -tall) & (y < height + tall)
    x, y, step = x[near, None], y[near, None], _DOTS_AT_ONCE // shape.shape[1]
    for start in range(0, len(x), step):
        across, down = x[start : start + step] + shape[0], y[start : start + step] + shape[1]
        inside = (across.view(np.uint32) < width) & (down.view(np.uint32) < height)
        pixels.put((down * width + across)[inside], as_pixel(colour))
