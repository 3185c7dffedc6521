"""Seeing the game: as a picture, and as text."""

import io
import math
import string
from collections import defaultdict
from typing import Annotated

import numpy as np
from PIL import Image

from tilewright.agent.answers import Answer, Scene
from tilewright.agent.declaring import doc, tool
from tilewright.agent.desk import Desk
from tilewright.agent.finding import entity_in, world_of
from tilewright.core.fixed import to_cell
from tilewright.core.problems import Refused, quote
from tilewright.core.world import World
from tilewright.modules.sprites.framing import Framing, frame
from tilewright.modules.tiles.draw import map_box
from tilewright.modules.tiles.terrain import WALL, terrain_of
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.tiles.view import Viewer

Around = Annotated[str | int | tuple[int, int] | None, doc("An entity or a cell [x, y] to centre on.")]
_SMALLEST_SIDE, _LARGEST_SIDE, _LARGEST_WHOLE = 640, 1_400, 8_192
_MOST_SORTS, _MOST_PLACES = 40, 6
_DRAWN = {"Sprite", "Body", "Health", "Pickup", "GridMovement", "FreeMovement", "PlatformMovement"}


class Shot(Answer, dict=True):
    """The picture comes beside this, as an image."""

    width: int
    height: int
    scale: Annotated[float, doc("The picture's pixels for each of the game's.")]
    tick: int | None = None


class Chart(Answer):
    origin: Annotated[tuple[int, int], doc("The cell of the first row's first character.")]
    rows: Annotated[list[str], doc("# is solid, . is open, and a space has no tile.")]
    legend: Annotated[dict[str, str], doc("What each other character is, with ids and cells.")]
    whole: Annotated[tuple[int, int, int, int], doc("[x, y, width, height] of all that there is.")]


@tool("reads")
def screenshot(
    desk: Desk,
    scene: Scene = None,
    whole: Annotated[bool, doc("The entire map, with no fog or HUD.")] = False,
    around: Around = None,
    file: Annotated[str | None, doc("In place of the game: one of its pictures, such as a tileset.")] = None,
) -> Shot:
    """Shows the running game as its player sees it; or if none runs or a scene is named, that scene as it starts."""
    from tilewright.paint.export import as_image
    from tilewright.paint.studio import Studio

    if file is not None:
        return _shot(_picture(desk, file), None)
    world = world_of(desk, scene)
    view = frame(world, Viewer(), Framing(), 1)
    left, top, right, bottom = (map_box(view.moment, view.projection) if whole else None) or (
        0,
        0,
        *world.content.settings.view,
    )
    if max(right - left, bottom - top) > _LARGEST_WHOLE:
        raise Refused("limit", f"that is more than {_LARGEST_WHOLE:,} pixels a side", "look at a part, with around")
    on = around if around is None or isinstance(around, tuple) else entity_in(world, around)
    return _shot(as_image(Studio(world).paint(Framing(on=on, whole=whole))), world.tick)


@tool("reads")
def map_read(
    desk: Desk,
    scene: Scene = None,
    around: Around = None,
    width: Annotated[int, doc("The most cells across.", ge=1, le=160)] = 64,
    height: Annotated[int, doc("The most cells down.", ge=1, le=100)] = 40,
) -> Chart:
    """Gives the map as text, with its walls and entities, whatever fog hides. A large one is cut round the Player."""
    world = world_of(desk, scene)
    things, terrain = _things(world), terrain_of(world)
    corners = (
        [cell for _, _, cell in things]
        if terrain.cells.size == 1
        else [(terrain.left + 1, terrain.top + 1), (terrain.left + terrain.width - 2, terrain.top + terrain.height - 2)]
    )
    low, high = np.min(corners or [(0, 0)], axis=0), np.max(corners or [(0, 0)], axis=0) + 1
    focus = (
        next(iter(world.entities.named("Player")), None)
        if around is None
        else around
        if isinstance(around, tuple)
        else entity_in(world, around)
    )
    middle = (
        low
        if focus is None
        else np.array(focus if isinstance(focus, tuple) else [*map(to_cell, world.entities.at(focus))])
    )
    size = np.minimum(high - low, (width, height))
    left, top = np.clip(middle - size // 2, low, high - size).tolist()
    rows = [[_ground(world, left + x, top + y) for x in range(size[0])] for y in range(size[1])]
    seen: dict[str, list[tuple[int, tuple[int, int]]]] = defaultdict(list)
    for entity, name, (x, y) in things:
        if 0 <= x - left < size[0] and 0 <= y - top < size[1]:
            seen[name].append((entity, (x, y)))
    legend: dict[str, str] = {}
    for count, name in enumerate(sorted(seen, key=lambda name: name == "Player")):
        spare = (
            key
            for key in name[0].upper() + name[0].lower() + string.ascii_letters
            if key not in legend and key.isascii() and key.isalpha()
        )
        key = "@" if name == "Player" else next(spare) if count < _MOST_SORTS else "?"
        places = ", ".join(f"#{entity} at {x},{y}" for entity, (x, y) in seen[name][:_MOST_PLACES])
        legend[key] = (
            "others"
            if key == "?"
            else f"{name}: {places}"
            + f" and {len(seen[name]) - _MOST_PLACES:,} more" * (len(seen[name]) > _MOST_PLACES)
        )
        for _, (x, y) in seen[name]:
            rows[y - top][x - left] = key
    return Chart((left, top), ["".join(row).rstrip() for row in rows], legend, (*low.tolist(), *(high - low).tolist()))


def _things(world: World) -> list[tuple[int, str, tuple[int, int]]]:
    """Those that are somewhere, and not rules, maps or parts of the screen that happen to lie at 0,0."""
    known, found = world.entities, []
    for entity in filter(known.is_active, known.all()):
        one, (x, y) = known.blueprint(entity), map(to_cell, known.at(entity))
        kinds = {part.type.__name__ for part in one.parts}
        if kinds & _DRAWN or (
            (x or y) and "Tilemap" not in kinds and not one.is_holder and (one.at != (0, 0) or not known.parent(entity))
        ):
            found.append((entity, (one.name or "entity")[:60], (x, y)))
    return found


def _ground(world: World, x: int, y: int) -> str:
    terrain = terrain_of(world)
    if terrain.holds(x - terrain.left, y - terrain.top) and terrain.cells[y - terrain.top, x - terrain.left] == WALL:
        return "#"
    maps = world.active(Tilemap)
    for tilemap in maps:
        column, row = (
            along - to_cell(start) for along, start in zip((x, y), world.entities.at(tilemap.entity), strict=True)
        )
        layers = (layer.tiles.cells for layer in tilemap.own_layers())
        if tilemap.shown_map or any(
            0 <= row < len(cells) and 0 <= column < cells.shape[1] and cells[row, column] for cells in layers
        ):
            return "."
    return " " if maps else "."


def _picture(desk: Desk, file: str) -> Image.Image:
    names = (desk.file_named(file), desk.file_named(f"assets/{file}"))
    name = next((name for name in names if desk.workspace.data(name) is not None), names[0])
    desk.workspace.text(name)
    try:
        image = Image.open(
            io.BytesIO(desk.workspace.data(name) or b""), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP", "TGA")
        )
        if max(image.size) <= _LARGEST_WHOLE:
            return image.convert("RGBA")
    except (OSError, Image.DecompressionBombError):
        pass
    raise Refused(
        "bad-picture", f"{quote(name)} is no picture, or is over {_LARGEST_WHOLE:,} pixels a side", "choose another"
    )


def _shot(image: Image.Image, tick: int | None) -> Shot:
    longest = max(image.size)
    scale = math.ceil(_SMALLEST_SIDE / longest) if longest <= _LARGEST_SIDE else _LARGEST_SIDE / longest
    width, height = (max(1, round(side * scale)) for side in image.size)
    image.resize((width, height), Image.Resampling.NEAREST if scale >= 1 else Image.Resampling.BOX).save(
        png := io.BytesIO(), "PNG"
    )
    vars(shot := Shot(width, height, round(scale, 4), tick))["png"] = png.getvalue()
    return shot
