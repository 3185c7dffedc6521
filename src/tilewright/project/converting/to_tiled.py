"""A level as a Tiled map. Properties on the map, its tiles and its objects hold all that the way back needs."""

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.files import Files
from tilewright.formats.hworld.drafting import Meaning
from tilewright.formats.hworld.modules import blocks_by_name
from tilewright.formats.hworld.properties import text_of
from tilewright.formats.hworld.records import FIRST_TEXTURE, Level, Module, Properties
from tilewright.formats.tiled.writing import NewMap, NewObject, Values
from tilewright.project.converting.palette import SIDE, Swatch, columns_for, draw_palette

TEMPLATE_PREFIX = "template."
PLACEMENTS = "placements"
_KEPT_OTHERWISE = ("type", "file", "width", "height", "start")


def tiled_map_of(level: Level, module: Module, files: Files, image: str) -> tuple[NewMap, bytes]:
    """With the PNG that is to be saved as `image`."""
    layout = level.layout
    grounds = {key: Meaning("ground", "", ground.image, key) for key, ground in layout.grounds.items()}
    marks = {key: Meaning(mark.sort, mark.name, mark.image, key) for key, mark in layout.marks.items()}
    things = {one.name: one for one in marks.values() if one.sort == "thing" and one.image is None}
    things = {one.thing: Meaning("thing", one.thing) for one in layout.placements} | things
    meanings = dict.fromkeys([*grounds.values(), *marks.values(), *things.values()])
    gids = {one: gid for gid, one in enumerate(meanings, 1)}
    swatches = [_swatch(one, level, module, files) for one in gids]

    # Things are objects, so that they become their prefabs if a game uses the map.
    loose = {key: one for key, one in marks.items() if one.sort == "thing" and one.image is None}
    squares = np.argwhere(np.isin(layout.upper, [ord(key) for key in loose])).tolist()
    marked = (((x, y), loose[chr(layout.upper.item(y, x))]) for y, x in squares)
    objects = {
        "things": [NewObject(at, one.name, gid=gids[one]) for at, one in marked],
        PLACEMENTS: [NewObject(one.at, one.thing, gid=gids[things[one.thing]]) for one in layout.placements],
        "triggers": [NewObject(one.at, "", f"^{one.number}", 0, {"trigger": one.number}) for one in layout.traps],
        "start": [NewObject(level.start, "", "Start")] if level.start else [],
    }
    layers = {
        "ground": _cells(layout.lower, {key: gids[one] for key, one in grounds.items()}),
        "features": _cells(layout.upper, {key: gids[one] for key, one in marks.items() if key not in loose}),
    }
    description = _values(layout.description, "", ("width", "height", "start"))
    properties = description | _values(level.properties, TEMPLATE_PREFIX, _KEPT_OTHERWISE)
    tiles = [_tile_properties(one) for one in swatches]
    return NewMap(SIDE, image, columns_for(len(tiles)), tiles, layers, objects, properties), draw_palette(swatches)


def _cells(code_points: NDArray[np.uint32], gids: dict[str, int]) -> NDArray[np.uint32]:
    table = np.zeros(max([int(code_points.max()), *map(ord, gids)]) + 1, np.uint32)
    table[[ord(key) for key in gids]] = list(gids.values())
    return table[code_points]


def _values(properties: Properties, prefix: str, left_out: tuple[str, ...]) -> dict[str, int | str]:
    """Tiled's int has 32 bits, and would lose the zeros of 007."""
    values = {}
    for key, node in properties.items():
        if key not in left_out:
            is_int = isinstance(node.value, int) and abs(node.value) < 2**31 and str(node.value) == text_of(node)
            values[prefix + key] = node.value if is_int else text_of(node)
    return values


def _swatch(meaning: Meaning, level: Level, module: Module, files: Files) -> Swatch:
    if meaning.sort == "ground":
        index = (meaning.image or 0) - FIRST_TEXTURE
        texture = level.textures[index].file if 0 <= index < len(level.textures) else None
        return Swatch(meaning, picture=files.read(texture) if texture else None)
    section = {"feature": module.features, "thing": module.things, "chain": {}}[meaning.sort].get(meaning.name)
    solid = meaning.image is not None
    if meaning.sort == "feature" and meaning.name:
        solid = section.blocks if section else blocks_by_name(meaning.name)
    if not (section and section.picture and section.picture.file):
        return Swatch(meaning, solid)
    counts = (section.properties[key].value if key in section.properties else 1 for key in ("frames", "rows"))
    frames, rows = (count if isinstance(count, int) and count > 0 else 1 for count in counts)
    return Swatch(meaning, solid, files.read(section.picture.file), frames, rows)


def _tile_properties(swatch: Swatch) -> Values:
    meaning = swatch.meaning
    values: dict[str, bool | int | str] = {meaning.sort: meaning.name}
    if meaning.image is not None:
        values["ground" if meaning.sort == "ground" else "img"] = meaning.image
    if meaning.key and meaning.key.isprintable():
        values["key"] = meaning.key
    return values | ({"solid": True} if swatch.solid else {})
