"""What every mover's kernel takes: the terrain, the entities' places, the players' wishes and the time."""

from array import array
from typing import TypeAlias

from tilewright.core import limits
from tilewright.core.world import World
from tilewright.modules.tiles.terrain import terrain_of

_View: TypeAlias = memoryview
PUSHES = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}
_WISH_SIZE = 7
_NO_WISHES = bytes(8 * _WISH_SIZE * (limits.PLAYERS + 1))


def surroundings(world: World) -> tuple[_View, int, int, int, int, _View, _View, _View, _View, _View, _View]:
    v = world.entities.views
    return (*terrain_of(world).for_kernel, v["active"], v["x"], v["y"], v["face_x"], v["face_y"], v["side"])


def wishes(world: World) -> memoryview:
    """A row for each player, as `ground_inline` describes it. Of two opposite controls the later wins."""
    rows = array("q", _NO_WISHES)
    for player, now in () if world.input_is_taken else world.inputs.items():
        at = player * _WISH_SIZE
        for control in () if player in world.busy_players else now.held + now.pressed:
            if control in PUSHES:
                axis, sign = PUSHES[control]
                rows[at + axis], rows[at + 2], rows[at + 3] = sign, control in now.pressed, axis
        if now.aim:
            rows[at + 4], rows[at + 5], rows[at + 6] = 1, *now.aim
    return memoryview(rows)


def hero_of(world: World, player: int) -> int:
    """The oldest entity that a player steers, or 0."""
    entities, found = world.entities, []
    for table in world.tables.values():
        if table.count and "player" in table.arrays:
            rows = table["owner"][table["player"] == player]
            found += entities["id"][rows[entities["active"][rows] != 0]].tolist()
    return min(found, default=0)


def steered_by(world: World, player: int) -> list[int]:
    """Oldest first, switched on or not."""
    entities, found = world.entities, set()
    for table in world.tables.values():
        if table.count and "player" in table.arrays:
            rows = table["owner"][table["player"] == player]
            found.update(entities["id"][rows[entities["alive"][rows] != 0]].tolist())
    return sorted(found)


def player_of(world: World, entity: int) -> int:
    """Who steers it or its nearest ancestor that is steered, or 0."""
    steered = [table for table in world.tables.values() if table.count and "player" in table.arrays]
    movers = (mover for one in world.entities.ancestry(entity) for table in steered for mover in table.of(one))
    return next((mover.player for mover in movers if mover.player), 0)


def part_of_second(world: World) -> tuple[int, int]:
    phase = world.clock % world.tick_rate
    return (phase << 24) // world.tick_rate, (phase + 1 << 24) // world.tick_rate
