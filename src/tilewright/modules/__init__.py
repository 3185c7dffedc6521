"""The features. This file lists their components, and gives the order of a tick and of a frame."""

from collections.abc import Iterable

from tilewright.core.commands import Command
from tilewright.core.component import Component
from tilewright.core.world import World
from tilewright.modules.dungeons.floors import make_floors, watch_exits
from tilewright.modules.dungeons.generator import DungeonGenerator
from tilewright.modules.movement.free import FreeMovement, move_freely
from tilewright.modules.movement.grid import GridMovement, step_on_grid
from tilewright.modules.movement.walker import Walker, walk
from tilewright.modules.sprites.camera import Camera, trail_cameras
from tilewright.modules.sprites.draw import draw_sprites
from tilewright.modules.sprites.framing import Framing, frame
from tilewright.modules.sprites.sprite import Sprite
from tilewright.modules.tiles.draw import draw_tilemaps
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.tiles.view import View, Viewer
from tilewright.modules.ui.text import Text, draw_texts
from tilewright.modules.wiring.commands import obey
from tilewright.modules.wiring.pickup import Pickup, collect_pickups

COMPONENTS: dict[str, type[Component]] = {
    component.__name__: component
    for component in (Tilemap, Sprite, Camera, GridMovement, FreeMovement, Walker, Pickup, Text, DungeonGenerator)
}


def run_tick(world: World, commands: Iterable[Command]) -> None:
    world.begin_tick()
    for command in commands:
        obey(world, command)
    world.deliver_messages()
    make_floors(world)
    step_on_grid(world)
    move_freely(world)
    walk(world)
    world.entities.carry_children()
    collect_pickups(world)
    watch_exits(world)
    world.deliver_messages()
    trail_cameras(world)
    world.end_tick()


def draw_frame(world: World, viewer: Viewer, framing: Framing, part: float = 1) -> View:
    """The world when `part` of its last tick has passed. It only reads."""
    view = frame(world, viewer, framing, part)
    draw_tilemaps(view)
    draw_sprites(view)
    if not framing.whole:
        draw_texts(view)
    return view
