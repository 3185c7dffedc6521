"""The Fog component."""

from typing import Any

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.component import Component, action, output
from tilewright.core.containers import Maybe
from tilewright.core.content import Part, Scope
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE, to_cell
from tilewright.core.kernels import view
from tilewright.core.kinds import Colour, Flag, Number, Opaque, Whole
from tilewright.core.outbox import Event
from tilewright.modules.fog.memory import Memory, overlap
from tilewright.modules.movement import search_kernel
from tilewright.modules.movement.sight import FURTHEST_SIGHT
from tilewright.modules.movement.sorts import Sorts
from tilewright.modules.tiles.numbers import TileNumber
from tilewright.modules.tiles.terrain import Terrain, terrain_of
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.wiring.kinds import Entities
from tilewright.modules.wiring.references import Context, resolve


class Fog(Component):
    """Shows only what somebody sees, by torchlight, and dimly what they have seen before. A new floor is unexplored.

    Solid tiles and opaque Bodies block sight.
    """

    requires = (Tilemap,)

    seers = prop(Entities(), "Player", "Who sees. Several, such as `@hero`, share their sight.")
    radius = prop(Whole(1, FURTHEST_SIGHT), 8, "How many cells far they see.")
    remember = prop(Flag(), True, "With false, only what is seen now is drawn.")
    stays = prop(
        Maybe(Sorts()), None, "What is still drawn in remembered cells. By default, all that does not move by itself."
    )
    darkness = prop(Number(0, 1), 0.7, "How dark remembered cells are, from 0 to 1.", group="Looks")
    color = prop(Colour(), "#08070f", "The colour of the dark.", group="Looks")
    glow = prop(Colour(), "#ff841816", "Laid over the brightest light. Keep it nearly see-through.", group="Looks")
    unseen_tile = prop(
        Maybe(TileNumber()),
        None,
        "Drawn in place of the dark in cells that are unexplored or off the map.",
        group="Looks",
    )
    flicker = prop(Number(0, 1), 0.3, "How much the light wavers, from 0 to 1.", group="Looks")

    seen = state(Opaque[Memory | None](), None)
    seen_tiles = state(Opaque[Any](), None)
    last_cell = state(Opaque[tuple[int, int] | None](), None)
    """The last open one that the first seer stood on. The torch lies there once all seers are gone."""
    fresh_at = state(Whole(0, 2**62), 0)
    """The tick in which it last began on new tiles, or was revealed."""

    @action("Makes the whole map explored. What moves is still drawn only while it is seen.")
    def reveal(self) -> None:
        memory = self.memory()
        self.seen, self.fresh_at = Memory.filled(memory.width, memory.height, seen=True), self.world.tick
        self.world.note_change(self)

    @action("Makes the map unexplored, but for what is seen now.")
    def forget(self) -> None:
        self.seen = None
        self.world.note_change(self)

    @output("Explored", Number(0, 1), "The part that has been seen of the ground that the first seer can walk to.")
    def explored(self) -> int:
        memory, (ground, size) = self.known(), self._ground()
        counted = self.world.cache.get(Memory)
        if not counted or counted[0] is not memory or counted[1] is not ground:
            counted = self.world.cache[Memory] = (memory, ground, memory.count(ground) if size else 0)
        part: int = counted[2] * ONE // max(1, size)
        return part

    def notices(self, name: str) -> bool:
        return name == "FloorMade"

    def notice(self, event: Event) -> None:
        # The new floor may have the same tiles as the last. A Reveal that came first in this tick is kept.
        if self.fresh_at != self.world.tick:
            self.forget()

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        if "seers" not in part.nodes and not scope.find("Player"):
            message = 'there is no entity named "Player" to see by, so all would be dark'
            scope.problems.warn(part.span, "no-effect", message, 'say who sees, as in "seers": "Hero"')

    @property
    def tilemap(self) -> Tilemap:
        tilemap: Tilemap = self.world.records[Tilemap].of(self.entity)[0]
        return tilemap

    def corner(self) -> tuple[int, int]:
        """The cell of the world at which its Memory starts."""
        (x, y), (left, top, _, _) = self.world.entities.at(self.entity), self.tilemap.extent()
        return to_cell(x) + left, to_cell(y) + top

    def seeing(self) -> list[int]:
        found = resolve(self.seers.reference, Context(self.world, self.entity))
        return [entity for entity in found if self.world.entities.is_active(entity)]

    def known(self) -> Memory:
        """What has been seen of the tiles that the map has now."""
        if self.seen and self.seen_tiles == self._tiles():
            return self.seen
        return Memory.filled(self.tilemap.width(), self.tilemap.height(), seen=False)

    def memory(self) -> Memory:
        """As `known`, and it lets go of what it knew of earlier tiles."""
        memory = self.known()
        if memory is not self.seen:
            self.seen, self.seen_tiles, self.fresh_at = memory, self._tiles(), self.world.tick
        return memory

    def _tiles(self) -> Any:
        tilemap = self.tilemap
        return tilemap.tiles.origin, tuple(layer.tiles.origin for layer in tilemap.layers), tilemap.map

    def _ground(self) -> tuple[NDArray[np.bool_], int]:
        """Which cells of the map the first seer can walk to, were no Body in the way, and how many."""
        world, terrain, (left, top) = self.world, terrain_of(self.world), self.corner()
        x, y = self.last_cell or (terrain.left - 1, 0)
        known = world.cache.get((Fog, self.entity))
        x, y = x - terrain.left, y - terrain.top
        if not terrain.holds(x, y) or terrain.cells[y, x]:
            return np.zeros((0, 0), bool), 0
        if not known or known[0] is not terrain or not known[1][y, x]:
            reached, ground = _flood(terrain, x, y), np.zeros((self.tilemap.height(), self.tilemap.width()), np.uint8)
            inside, part = overlap(ground, reached, terrain.left - left, terrain.top - top)
            inside[:] = part
            known = world.cache[Fog, self.entity] = (terrain, reached, ground != 0, int(np.count_nonzero(ground)))
        return known[2], known[3]


def _flood(terrain: Terrain, x: int, y: int) -> NDArray[np.uint8]:
    steps, queue = np.zeros(terrain.cells.shape, np.int32), np.empty(terrain.cells.size, np.int32)
    queue[0] = y * terrain.width + x
    search_kernel.measure_steps(view(terrain.cells), terrain.width, 1, len(queue), view(steps), queue.data)
    return np.not_equal(steps, 0).view(np.uint8)
