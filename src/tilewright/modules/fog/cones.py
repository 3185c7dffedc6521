"""The Sight component."""

import math

from tilewright.core import fixed
from tilewright.core.component import Component, output
from tilewright.core.drawlist import Polygon
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Colour, Flag, Number, Whole
from tilewright.core.world import World
from tilewright.modules.movement.heading import facing
from tilewright.modules.movement.lines import clear_part
from tilewright.modules.movement.obstacles import terrain_for_sight
from tilewright.modules.tiles.terrain import Terrain
from tilewright.modules.tiles.view import View
from tilewright.modules.wiring.kinds import Entities
from tilewright.modules.wiring.references import Context, resolve

_DEGREES_A_RAY = 2
_UNDER_SPRITES = -1


class Sight(Component):
    """Watches a cone in front of it, and draws that on the ground. Walls and opaque Bodies block it."""

    events = {  # noqa: RUF012
        "Spotted": "It has begun to see `other`.",
        "Unseen": "It has seen nobody for `memory` seconds.",
    }

    target = prop(Entities(), "Player", "Whom it watches for: a name, or @ and a tag or prefab.")
    range = prop(Number(0, 128), 5, "How many cells far it sees.")
    angle = prop(Number(0, 360), 60, "The cone's width in degrees, about the way that it faces.")
    memory = prop(Number(0, 1_000_000), 0, "Seconds for which it stays alert after losing sight.")
    color = prop(Colour(), "#ffd45e38", "The cone's. With no opacity it is not drawn.")
    alert_color = prop(Colour(), "#ff403050", "The cone's while it is alert.")

    is_seeing = state(Flag(), False)
    alert_ticks = state(Whole(0, 2**62), 0)

    @output("Sees", Flag(), "Whether a target's middle is in the cone now.")
    def sees(self) -> bool:
        return self.is_seeing

    @output("Alerted", Flag(), "Whether it sees one, or did within `memory` seconds.")
    def alerted(self) -> bool:
        return self.alert_ticks > 0

    def first_seen(self, terrain: Terrain) -> int:
        entities = self.world.entities
        (x, y), (ahead_x, ahead_y) = entities.at(self.entity), facing(self.world, self.entity)
        least = fixed.direction(self.angle // 2)[0] * fixed.length(ahead_x, ahead_y) // ONE
        for target in resolve(self.target.reference, Context(self.world, self.entity)):
            to_x, to_y = entities.at(target)
            far = fixed.length(to_x - x, to_y - y)
            is_ahead = self.angle >= fixed.TURN or (to_x - x) * ahead_x + (to_y - y) * ahead_y >= least * far
            if target != self.entity and far <= self.range and is_ahead and entities.is_active(target):  # noqa: SIM102
                if clear_part(terrain, (x, y), (to_x, to_y)) == ONE:
                    return target
        return 0


def watch_cones(world: World) -> None:
    if not world.records[Sight].count:
        return
    for sight in world.active(Sight):
        seen, was_alert = sight.first_seen(terrain_for_sight(world)), sight.alerted()
        if seen and not sight.is_seeing:
            sight.emit("Spotted", seen)
        sight.is_seeing = bool(seen)
        sight.alert_ticks = 1 + fixed.to_ticks(sight.memory, world.tick_rate) if seen else max(0, sight.alert_ticks - 1)
        if was_alert and not sight.alerted():
            sight.emit("Unseen")


def draw_cones(view: View) -> None:
    world = view.world
    for sight in world.active(Sight):
        if not (colour := sight.alert_color if sight.alerted() else sight.color) & 0xFF:
            continue
        terrain, (x, y) = terrain_for_sight(world), view.moment.place(sight.entity)
        right, down = facing(world, sight.entity)
        ahead, width = math.atan2(down, right), math.radians(sight.angle / ONE)
        rays, places = 1 + sight.angle // ONE // _DEGREES_A_RAY, [(x, y)] * (sight.angle < fixed.TURN)
        for ray in range(rays + 1):
            turn = ahead + width * (ray / rays - 0.5)
            way = math.cos(turn), math.sin(turn)
            # Two cells too far, since a line's last cell does not count.
            start, length = (round(x * ONE), round(y * ONE)), sight.range + 2 * ONE
            end = round(start[0] + way[0] * length), round(start[1] + way[1] * length)
            reach = min(sight.range, length * clear_part(terrain, start, end) // ONE) / ONE
            places.append((x + way[0] * reach, y + way[1] * reach))
        pixels = (view.projection.centre(*place) for place in places)
        view.draw.add(_UNDER_SPRITES, Polygon([(px - view.left, py - view.top) for px, py in pixels], colour, colour))
