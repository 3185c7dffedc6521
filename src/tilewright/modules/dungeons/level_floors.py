"""H-World levels in a dungeon: as a whole floor, or as a vault in a generated one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.content import Content, Scope
from tilewright.core.fixed import to_cell
from tilewright.core.names import split_names
from tilewright.core.problems import Problems
from tilewright.core.random import Stream
from tilewright.core.source import Span, whole_file
from tilewright.core.world import World
from tilewright.formats.hworld.reach import warn_of_unreachable
from tilewright.formats.hworld.records import BLACK
from tilewright.modules.dungeons.hand_made import HandMade, Marker
from tilewright.modules.dungeons.layout import Cell
from tilewright.modules.levels.checks import check_plan
from tilewright.modules.levels.placing import place_level
from tilewright.modules.levels.plan import Plan
from tilewright.modules.tiles.grid import Grid
from tilewright.modules.tiles.tilemap import Tilemap, tile_size_of

if TYPE_CHECKING:
    from tilewright.modules.dungeons.stages import FloorSettings

_LOOKS = ("map", "tilesets", "legend", "tiles", "animations", "autoTiles", "variants", "isometricTiles")


def read_level_floor(
    plan: Plan, generator: Mapping[str, Any], tilemap: Mapping[str, Any], content: Content
) -> HandMade:
    """One with no pictures of its own is drawn with the dungeon's wall and floor."""
    start_names, exit_names = _marker_names(generator, content)
    whole = whole_file(plan.level.file)
    start = plan.level.start or next(iter(plan.stairs["up"]), plan.start)
    starts = _marked(plan, start_names) or [Marker(start, plan.keys["start"].span if "start" in plan.keys else whole)]
    exits = _marked(plan, exit_names) or [Marker(square, whole) for square in plan.stairs["down"][:1]]
    if _has_looks(plan):
        values = {Tilemap.fields[key].name: Tilemap.fields[key].default for key in _LOOKS}
        values |= plan.tilemap_values(tile_size_of(dict(tilemap), content.settings)[0])
    else:
        values = {"legend": (), "layers": (), "tiles": Grid(plain_cells(plan, generator))}
    return HandMade(values, starts, exits, [])


def plain_cells(plan: Plan, generator: Mapping[str, Any]) -> NDArray[np.uint32]:
    cells = np.where(plan.lower.cells == BLACK + 1, 0, generator["floor_tile"] + 1)
    return np.where(plan.solid, generator["wall_tile"] + 1, cells).astype(np.uint32)


def furnish_level(
    world: World, plan: Plan, generator: Mapping[str, Any], holder: int, at: Cell, stream: Stream, *, is_vault: bool
) -> None:
    """`at` is in fixed-point cells from the holder."""
    wall, floor = (
        (generator["wall_tile"], generator["floor_tile"]) if is_vault or not _has_looks(plan) else (None, None)
    )
    level = place_level(world, plan, holder, (to_cell(at[0]), to_cell(at[1])), stream, wall=wall, floor=floor)
    entities, markers = world.entities, set.union(*_marker_names(generator, world.content))
    world.remove(
        *(one for one in entities.children(level) if (entities.value(one, "name") or "").casefold() in markers)
    )


def check_level(plan: Plan, settings: "FloorSettings", scope: Scope, starts: list[Marker]) -> None:
    """A vault has no `starts`. A marker needs no section or prefab, and brings none into the scene."""
    markers, problems = set.union(*_marker_names(settings.values, scope.content)), scope.problems
    places = {_place(span) for name, span in plan.names.items() if name.casefold() in markers}
    spawned, scope.problems = set(scope.spawned), Problems()
    try:
        check_plan(plan, scope)
    finally:
        found, scope.problems = scope.problems.sorted(), problems
    scope.spawned -= {name for name in scope.spawned - spawned if name.casefold() in markers}
    problems.add(*(one for one in found if one.code != "unknown-thing" or (one.file, one.line) not in places))
    if starts:
        warn_of_unreachable(plan.level, plan.solid, starts[0].cell, problems, [one.cell for one in starts])


def _place(span: Span) -> tuple[str, int]:
    return span.source.name, span.source.locate(span.start)[0]


def _has_looks(plan: Plan) -> bool:
    """Of its grounds or its walls. Other features can lie on the dungeon's tiles."""
    walls = (one.picture.image for one in plan.marked.values() if one and one.is_wall and one.picture)
    pictures = [plan.sheet, *plan.level.textures, *walls]
    return any(picture and picture.file for picture in pictures)


def _marker_names(generator: Mapping[str, Any], content: Content) -> tuple[set[str], set[str]]:
    """Of starts and of exits. The prefab that a player or the exit is made from counts too."""

    def names(own: str, written: list[str]) -> set[str]:
        made_from = (
            one.prefabs[0] for name in written for one in content.everyone.by_name.get(name, ()) if one.prefabs
        )
        return {name.casefold() for name in (own, *written, *made_from)}

    return names("Start", split_names(generator["players"] or "")), names("Exit", split_names(generator["exit"] or ""))


def _marked(plan: Plan, names: set[str]) -> list[Marker]:
    things = [one for one in (*plan.names, *plan.start_names) if one.casefold() in names]
    return [Marker(*one) for one in plan.squares_of(things)]
