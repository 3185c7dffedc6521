"""The small game that is put round a lone Tiled map, so that it can be checked, seen and walked."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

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
_HERO_PIXELS = 16


def around_map(name: str, files: Files, problems: Problems, settings: Sequence[Setting], hero: bool) -> Content:
    """With no `hero` it is the map as Tiled shows it, shapes and all."""
    span = whole_file(name)
    reading = Reading(files, problems, COMPONENTS)
    tiled = MapFile().read(Node(name, span), reading)
    # Layers that are all offset lie off the map's own cells, and its edges would keep the hero from them.
    layers = tiled.drawn_layers()
    fenced = any(shift == (0, 0) for _, shift in layers) if layers else not tiled.map.infinite
    tilemap = {"map": name, "showShapes": not hero, "solidEdges": fenced}
    entities = [{"name": "Map", "components": {"Tilemap": tilemap}}]
    scale = max(1, min(8, round(min(tiled.map.tile_width, tiled.map.tile_height) / _HERO_PIXELS)))
    scene = {"entities": [*entities, _hero(tiled, scale, fenced)] if hero else entities}
    game = {"name": name, "start": SCENE, "view": _view(tiled, scale)}
    return assemble(as_node(game, span), {}, {SCENE: as_node(scene, span)}, reading, settings)


def _view(tiled: "TiledFile", scale: int) -> list[int]:
    """The window enlarges the view, so the small one is for small tiles and for a map that fits in it."""
    left, top, right, bottom = tiled.projection.pixels_of(tiled.extent)
    return [640, 360] if scale == 1 or (right - left <= 640 and bottom - top <= 360) else [1280, 720]


def _hero(tiled: "TiledFile", scale: int, fenced: bool) -> dict[str, Any]:
    from tilewright.modules.tiles.tiled.start import start_cell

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
    # The picture of an infinite map leaves out its empty chunks, where the hero can still go.
    components = {"Sprite": sprite, **movement, "Camera": {"bounded": fenced and not tiled.map.infinite}}
    return {"name": "Player", "at": start_cell(tiled), "components": components}
