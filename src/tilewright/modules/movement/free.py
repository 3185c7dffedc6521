"""The FreeMovement component."""

from tilewright.core import limits
from tilewright.core.component import Component
from tilewright.core.fields import prop
from tilewright.core.kinds import Flag, Number, Whole
from tilewright.core.world import World
from tilewright.modules.movement import move_kernel
from tilewright.modules.movement.steering import part_of_second, surroundings, wishes


class FreeMovement(Component, crowd=True):
    """Moves in eight directions as a player's left, right, up and down say. It slides along walls and round corners."""

    player = prop(Whole(0, limits.PLAYERS), 1, "The player who steers it, or 0 for none.")
    speed = prop(Number(0, 1000), 5, "Cells a second, diagonally too.")
    size = prop(Number(0.01, 64), 0.75, "The side, in cells, of the square that walls stop.")
    isometric_controls = prop(Flag(), False, "Turns the controls by 45°, so that up is up in an isometric view.")
    face_aim = prop(Flag(), False, "Whether it faces where its player aims, instead of where it goes.")


def move_freely(world: World) -> None:
    table = world.tables[FreeMovement]
    if table.count:
        own = table.views
        move_kernel.move_freely(
            *surroundings(world),
            *(table.count, own["owner"], own["enabled"], own["player"], own["speed"], own["size"]),
            *(own["isometric_controls"], own["face_aim"], wishes(world), *part_of_second(world)),
        )
