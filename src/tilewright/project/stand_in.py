"""The small game that is put round a lone Tiled map, so that it can be checked, seen and walked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from tilewright.core.content import Content
from tilewright.core.files import BUILT_IN, Files
from tilewright.core.kinds import Reading
from tilewright.core.problems import Problems
from tilewright.core.source import Node, as_node, whole_file
from tilewright.modules import COMPONENTS
from tilewright.modules.tiles.map_file import MapFile
from tilewright.project.folder import assemble
from tilewright.project.overrides import Setting

if TYPE_CHECKING:
    from tilewright.modules.tiles.tiled.file import TiledFile

SCENE = "Map"
_START_WORDS = {"player", "hero", "start", "spawn", "playerstart", "playerspawn", "spawnpoint"}
_HERO_PIXELS = 16
_SEARCH_REACH = 64


def around_map(name: str, files: Files, problems: Problems, settings: Sequence[Setting], hero: bool) -> Content:
    """With no `hero` it is the map as Tiled shows it, shapes and all."""
    span = whole_file(name)
    reading = Reading(files, problems, COMPONENTS)
    tiled = MapFile().read(Node(name, span), reading)
    entities = [{"name": "Map", "components": {"Tilemap": {"map": name, "showShapes": not hero}}}]
    scale = max(1, min(8, round(min(tiled.map.tile_width, tiled.map.tile_height) / _HERO_PIXELS)))
    view = [640, 360] if scale == 1 else [1280, 720]
    scene = {"entities": [*entities, _hero(tiled, scale)] if hero else entities}
    game = {"name": name, "start": SCENE, "view": view}
    return assemble(as_node(game, span), {}, {SCENE: as_node(scene, span)}, reading, settings)


def _hero(tiled: "TiledFile", scale: int) -> dict[str, Any]:
    orientation = tiled.map.orientation
    sprite = {
        "image": f"{BUILT_IN}hero.png",
        "frameSize": _HERO_PIXELS,
        "scale": scale,
        "facing": "rows",
        "animations": {"idle": {"frames": "0-1", "fps": 2}, "walk": {"frames": "2-5", "fps": 10}},
    }
    # Staggered cells are not side by side as their numbers are, so only whole steps keep to them.
    movement: dict[str, Any] = {"GridMovement": {}}
    if orientation in ("orthogonal", "isometric"):
        movement = {"FreeMovement": {"speed": 6, "isometricControls": orientation == "isometric"}}
    return {"name": "Player", "at": _start(tiled), "components": {"Sprite": sprite, **movement, "Camera": {}}}


def _start(tiled: "TiledFile") -> tuple[int, int]:
    """The free cell nearest to an object that is named like a start, or else to the middle."""
    left, top, right, bottom = tiled.extent
    x, y = (left + right) // 2, (top + bottom) // 2
    for one, object_x, object_y in tiled.objects():
        if _START_WORDS & {"".join(filter(str.isalpha, word.lower())) for word in (one.name, one.class_name)}:
            x, y = max(left, min(right - 1, round(object_x))), max(top, min(bottom - 1, round(object_y)))
            break
    columns = np.arange(max(left, x - _SEARCH_REACH), min(right, x + _SEARCH_REACH))
    rows = np.arange(max(top, y - _SEARCH_REACH), min(bottom, y + _SEARCH_REACH))
    if not (len(columns) and len(rows)):
        return x, y
    cost = (columns[None, :] - x) ** 2 + (rows[:, None] - y) ** 2
    for (start_x, start_y), solid in tiled.solid_layers():
        in_x = (columns >= start_x) & (columns < start_x + solid.shape[1])
        in_y = (rows >= start_y) & (rows < start_y + solid.shape[0])
        cost[np.ix_(in_y, in_x)] += solid[np.ix_(rows[in_y] - start_y, columns[in_x] - start_x)] * _SEARCH_REACH**3
    row, column = divmod(int(cost.argmin()), len(columns))
    return int(columns[column]), int(rows[row])
