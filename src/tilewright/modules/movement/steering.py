"""What every mover's kernel takes: the terrain, the entities' places, the players' wishes and the time."""

from array import array
from typing import TypeAlias

from tilewright.core import limits
from tilewright.core.world import World
from tilewright.modules.tiles.terrain import terrain_of

_View: TypeAlias = memoryview
_PUSHES = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
_WISH_SIZE = 7
_NO_WISHES = bytes(8 * _WISH_SIZE * (limits.PLAYERS + 1))


def surroundings(world: World) -> tuple[_View, int, int, int, int, _View, _View, _View, _View, _View, _View]:
    v = world.entities.views
    return (*terrain_of(world).for_kernel, v["active"], v["x"], v["y"], v["face_x"], v["face_y"], v["side"])


def wishes(world: World) -> memoryview:
    """A row for each player, as `move_kernel` describes it. Of two opposite controls the later wins."""
    rows = array("q", _NO_WISHES)
    for player, now in world.inputs.items():
        at = player * _WISH_SIZE
        for control in now.held + now.pressed:
            if control in _PUSHES:
                axis, sign = _PUSHES[control]
                rows[at + axis], rows[at + 2], rows[at + 3] = sign, control in now.pressed, axis
        if now.aim:
            rows[at + 4], rows[at + 5], rows[at + 6] = 1, *now.aim
    return memoryview(rows)


def part_of_second(world: World) -> tuple[int, int]:
    phase = (world.tick - 1) % world.tick_rate
    return (phase << 24) // world.tick_rate, (phase + 1 << 24) // world.tick_rate
