"""Brings a scene's edits into a game that is under way, by comparing how it began before them and after."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct, structs

from tilewright.core.content import Blueprint
from tilewright.core.digest import encode
from tilewright.core.kinds import Opaque
from tilewright.core.world import World
from tilewright.modules.tiles.grid import Grid
from tilewright.modules.tiles.tilemap import Layer
from tilewright.timeline.packing.catalogue import catalogue_of

_Place: TypeAlias = tuple[int, int]
_Group: TypeAlias = dict[int, _Place]
"""Siblings of one blueprint, each with its place from their parent."""


def follow_scene(world: World, before: World, after: World) -> list[int]:
    """All three are of the edited content. What play has changed stays. Returns the entities that it has made."""
    merge = _Merge(world, before, after)
    merge.children(0, 0, 0)
    return merge.added


class _Merge:
    def __init__(self, *worlds: World) -> None:
        self.added: list[int] = []
        self._world, _, self._after = self._worlds = worlds
        self._families = [_families(world) for world in worlds]

    def children(self, *parents: int) -> None:
        ours, before, after = (found.get(parent, {}) for found, parent in zip(self._families, parents, strict=True))
        for sort in before | after:
            groups = ours.get(sort, {}), before.get(sort, {}), after.get(sort, {})
            self._rearrange(parents[0], *groups)
            if all(len(group) == 1 for group in groups):
                entities = [next(iter(group)) for group in groups]
                self._take_values(*entities)
                self.children(*entities)

    def _rearrange(self, parent: int, ours: _Group, before: _Group, after: _Group) -> None:
        """One that has been moved in the file follows only if it still stands where it began."""
        world = self._world
        then, now = Counter(before.values()), Counter(after.values())
        left, taken, waiting = list((then - now).elements()), list((now - then).elements()), dict(ours)
        for place in left:
            entity = next((one for one, at in waiting.items() if at == place), 0)
            if taken:
                (x, y), (old_x, old_y) = taken.pop(0), place
                if entity:
                    own_x, own_y = world.entities.at(entity)
                    world.place(entity, own_x + x - old_x, own_y + y - old_y)
            else:
                if not entity and len(waiting) > len(after):
                    entity = min(waiting, key=lambda one: sum(map(abs, np.subtract(waiting[one], place))))
                world.remove(*filter(None, [entity]))
            waiting.pop(entity, None)
        if taken:
            blueprint = self._after.entities.blueprint(next(iter(after)))
            self.added += [world.spawn(blueprint, parent, place) for place in taken]

    def _take_values(self, *entities: int) -> None:
        pairs = list(zip(self._worlds, entities, strict=True))
        enabled = [bool(world.entities.value(entity, "enabled")) for world, entity in pairs]
        if enabled[0] == enabled[1] != enabled[2]:
            self._world.entities.set_enabled(entities[0], enabled[2])
        for components in zip(*(world.components(entity) for world, entity in pairs), strict=False):
            # Other state may hold ids, which mean nothing in another world.
            fields = components[0].fields.values()
            for name in (one.name for one in fields if one.role == "property" or isinstance(one.kind, Opaque)):
                values = [getattr(component, name) for component in components]
                if values[1] is not values[2] and (merged := _merged(*values)) is not values[0]:
                    setattr(components[0], name, merged)


def follow_tiles(ours: Any, written: Any, origins: Mapping[bytes, Grid]) -> Any:
    """A value as it is, unless it is tiles that play has changed here and there, and whose file has been edited."""
    if isinstance(ours, Grid) and ours.origin in origins and written.cells.size and written.digest != ours.origin:
        return _merged_tiles(ours, origins[ours.origin], written)
    if isinstance(ours, Layer) and ours.tiles.origin in origins:
        return structs.replace(written, tiles=follow_tiles(ours.tiles, written.tiles, origins))
    if isinstance(ours, tuple) and ours and isinstance(ours[0], Layer) and ours[0].tiles.origin in origins:
        by_name = {layer.name: layer for layer in reversed(ours)}
        olds = ours if len(ours) == len(written) else [by_name.get(layer.name, layer) for layer in written]
        return tuple(follow_tiles(old, new, origins) for old, new in zip(olds, written, strict=True))
    return ours


def _families(world: World) -> dict[int, dict[Blueprint | str | None, _Group]]:
    """By parent, then by blueprint, or by name for those whose blueprint was made as the game ran."""
    entities, known = world.entities, catalogue_of(world.content).addresses
    found: dict[int, dict[Blueprint | str | None, _Group]] = {}
    for entity in entities.all():
        parent, blueprint = entities.parent(entity), entities.blueprint(entity)
        (x, y), (left, top) = entities.at(entity), entities.at(parent) if parent else (0, 0)
        group = found.setdefault(parent, {}).setdefault(blueprint if blueprint in known else blueprint.name, {})
        group[entity] = x - left, y - top
    return found


def _merged(ours: Any, before: Any, after: Any) -> Any:
    if encode(before) == encode(after):
        return ours
    if encode(ours) == encode(before):
        return after
    if not type(ours) is type(before) is type(after):
        return ours
    if isinstance(ours, Grid):
        return _merged_tiles(ours, before, after) if ours.origin == before.origin else ours
    if isinstance(ours, tuple) and len(ours) == len(before) == len(after):
        return tuple(map(_merged, ours, before, after))
    if isinstance(ours, Struct):
        return type(ours)(*map(_merged, *map(structs.astuple, (ours, before, after))))
    return ours


def _merged_tiles(ours: Grid, before: Grid, after: Grid) -> Grid:
    """The edited map, with the single tiles that play has changed."""
    cells, (height, width) = after.cells.copy(), after.cells.shape
    rows, columns = np.nonzero((ours.cells != before.cells)[:height, :width])
    cells[rows, columns] = ours.cells[rows, columns]
    return Grid(cells, origin=after.origin)
