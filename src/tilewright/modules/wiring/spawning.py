"""Making an entity on behalf of another."""

from collections.abc import Iterator

from tilewright.core.fixed import HALF, ONE, to_cell
from tilewright.core.problems import Refused, quote, suggest
from tilewright.core.world import World
from tilewright.modules.movement.body import is_solid
from tilewright.modules.movement.space import HALF_WIDTH, SOLID, shapes_of
from tilewright.modules.movement.ways import STEPS
from tilewright.modules.tiles.terrain import terrain_of

_CELLS_TRIED = 40


def spawn_for(world: World, maker: int, prefab: str, x: int, y: int) -> int:
    """At a place on the map. If the maker belongs to a dungeon's floor, what it makes belongs there too."""
    entities, prefabs = world.entities, world.content.prefabs
    if prefab not in prefabs:
        raise Refused("unknown-prefab", f"there is no prefab named {quote(prefab)}", suggest(prefab, prefabs))
    holder = next((one for one in entities.ancestry(maker) if entities.blueprint(one).is_holder), 0)
    left, top = entities.at(holder) if holder else (0, 0)
    return world.spawn(prefabs[prefab], holder, (x - left, y - top), maker)


class Room:
    """Finds solid things a cell of their own, for as long as nothing else moves."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._taken: set[tuple[int, int]] | None = None

    def spawn(self, maker: int, prefab: str, x: int, y: int, *, leaving: int = 0) -> int:
        """As `spawn_for`, but a solid one goes to the nearest free cell. `leaving` is about to free its own."""
        blueprint = self._world.content.prefabs.get(prefab)
        if blueprint and is_solid(blueprint):
            if self._taken is None:
                self._taken = self._solid_cells(leaving)
            here = (to_cell(x), to_cell(y))
            free = next((cell for cell in self._cells_round(here) if cell not in self._taken), here)
            self._taken.add(free)
            x, y = (x, y) if free == here else (free[0] * ONE, free[1] * ONE)
        return spawn_for(self._world, maker, prefab, x, y)

    def move_aside(self, entity: int, others: list[int]) -> None:
        """To the nearest cell that has nothing solid, and none of `others`."""
        entities = self._world.entities
        taken = self._solid_cells(0) | {(to_cell(x), to_cell(y)) for x, y in map(entities.at, others)}
        x, y = map(to_cell, entities.at(entity))
        if free := next((cell for cell in self._cells_round((x, y)) if cell not in taken), None):
            self._world.place(entity, free[0] * ONE, free[1] * ONE)

    def _solid_cells(self, leaving: int) -> set[tuple[int, int]]:
        entities, shapes = self._world.entities, shapes_of(self._world).shapes
        solid = (shapes[:, SOLID] != 0) & (shapes[:, HALF_WIDTH] != 0) & (entities["id"] != leaving)
        return set(zip(*((entities[axis][solid] + HALF >> 16).tolist() for axis in "xy"), strict=True))

    def _cells_round(self, start: tuple[int, int]) -> Iterator[tuple[int, int]]:
        """Nearest first, and never through a wall."""
        terrain, cells = terrain_of(self._world), [start]
        for x, y in cells:
            yield x, y
            for right, down in STEPS.values() if len(cells) < _CELLS_TRIED else ():
                if (x + right, y + down) not in cells and terrain.is_open(x + right, y + down):
                    cells.append((x + right, y + down))
