"""A whole map folder."""

import posixpath

import numpy as np
from msgspec import Struct

from tilewright.core import limits
from tilewright.core.arrays import NDArray
from tilewright.core.files import Files
from tilewright.core.problems import Problems, error, nearest, quote
from tilewright.core.source import whole_file
from tilewright.formats.images import find_picture
from tilewright.formats.tiled import TiledMap, TileLayer
from tilewright.formats.towers.animation import Animations, read_animations
from tilewright.formats.towers.config import BUILDINGS, GRAPHICS, WAYPOINTS, Cell, Config, LayerRole, read_config
from tilewright.formats.towers.places import CONFIGS, SHEET, TILEMAPS, file_in, key_of
from tilewright.formats.towers.records import BLOCKED, ON_A_ROUTE, DefenceMap
from tilewright.formats.towers.routes import find_route
from tilewright.formats.towers.tilemap import as_shown, gids_of, read_tilemap, size_of

_NEEDED = {
    CONFIGS: "write the map's name, lives, layers and waves there",
    TILEMAPS: "save the map from Tiled under that name",
    (SHEET,): "copy the picture of the map's first tileset there",
}


class MapFolder(Struct, frozen=True):
    """`tiled` is the map of the file `tilemap` as it is to be shown."""

    folder: str
    config: Config
    plan: DefenceMap
    tilemap: str
    tiled: TiledMap
    animations: Animations


def read_map_folder(folder: str, files: Files, problems: Problems) -> MapFolder | None:
    """Reports all it can. None if any of that is an error."""
    errors, key, config, tiled = problems.errors, key_of(folder), None, None
    config_file, tilemap, sheet = (_needed(folder, leaves, files, problems) for leaves in _NEEDED)
    with problems.collecting():
        config = read_config(config_file, key, files, problems) if config_file else None
    with problems.collecting():
        if sheet and not find_picture(sheet, whole_file(files.shown(sheet)), files, Problems()):
            raise error(
                whole_file(files.shown(sheet)),
                "bad-picture",
                "this is damaged or is not a picture",
                "save it again as a PNG",
            )
        before = problems.errors
        found = read_tilemap(tilemap, sheet, files, problems) if tilemap else None
        tiled = found if problems.errors == before else None
    if not (config and tilemap and tiled and _fit_together(config, tiled)):
        return None
    routes, ground = _survey(config, tiled)
    file = file_in(folder, ("animation.json",), files)
    animations = read_animations(file, tiled, files, problems) if file else {}
    if problems.errors > errors:
        return None
    roles = list(filter(None, config.layers))
    buildings = next((index for index, role in enumerate(roles) if role.type == BUILDINGS), None)
    plan = DefenceMap(
        key,
        config.name,
        config.lives,
        config.money,
        tiled.tile_width,
        len(roles),
        buildings,
        routes,
        ground,
        config.waves,
        (tiled.tile_width + tiled.tile_height) // 2 if tiled.orientation == "isometric" else tiled.tile_width,
        _covered(routes, roles, tiled),
    )
    return MapFolder(folder, config, plan, tilemap, as_shown(tiled, roles, plan, animations), animations)


def _needed(folder: str, leaves: tuple[str, ...], files: Files, problems: Problems) -> str | None:
    found = file_in(folder, leaves, files)
    if found is None:
        holder = next(
            (one for one in reversed(files.layers) if any(file_in(folder, each, one) for each in _NEEDED)), files
        )
        stray = _stray(folder, leaves, files)
        hint = f"rename {quote(stray)} if that is it" if stray else _NEEDED[leaves]
        message = f"the map {quote(key_of(folder))} has no {leaves[0]}"
        problems.error(whole_file(holder.shown(f"{folder}/{leaves[0]}")), "missing-file", message, hint)
    return found


def _stray(folder: str, leaves: tuple[str, ...], files: Files) -> str | None:
    """A file with a name much like the wanted one, or else the only one of its sort."""
    known = {"animation.json", *(leaf for each in _NEEDED for leaf in each)}
    others = [file.removeprefix(f"{folder}/") for file in files.under(folder, "")]
    others = [leaf for leaf in others if leaf.lower() not in known]
    alike = [leaf for leaf in others if leaf.lower().endswith(tuple(posixpath.splitext(one)[1] for one in leaves))]
    return nearest(leaves[0], others) or (alike[0] if len(alike) == 1 else None)


def _fit_together(config: Config, tiled: TiledMap) -> bool:
    problems = config.entry.problems
    if tiled.orientation not in ("orthogonal", "isometric"):
        message = f"this map is {tiled.orientation}, but routes go up, down, right and left"
        problems.error(tiled.span, "unsupported", message, "make it orthogonal or isometric")
    elif max(size_of(tiled)) > limits.MAP_SIDE:
        message = f"this map has tiles more than {limits.MAP_SIDE:,} cells from (0,0), which is the limit"
        problems.error(tiled.span, "limit", message, "in Tiled's Map Properties, turn Infinite off")
    elif config.layers and len(config.layers) != len(tiled.layers):
        count, names = len(config.layers), ", ".join(quote(layer.name) for layer in tiled.layers[:12])
        remark = f"has {count} {'entry' if count == 1 else 'entries'}, but the tilemap has {len(tiled.layers)}"
        remark += " layer" if len(tiled.layers) == 1 else " layers"
        config.entry.error(
            "layers", "layer-count", remark, f"give one for each, lowest first: {names or 'it has none'}"
        )
    else:
        return bool(config.layers)
    return False


def _survey(config: Config, tiled: TiledMap) -> tuple[dict[int, tuple[Cell, ...]], NDArray[np.uint8]]:
    size, routes = size_of(tiled), {}
    on_a_route, blocked = np.zeros(size[::-1], bool), np.zeros(size[::-1], bool)
    for index, (role, layer) in enumerate(zip(config.layers, tiled.layers, strict=False)):
        if role is None or role.type == GRAPHICS or not role.sound:
            continue
        if not isinstance(layer, TileLayer):
            _refuse_other_layer(role, layer.name)
            continue
        gids = gids_of(layer, size)
        if np.count_nonzero(gids) < np.count_nonzero(layer.cells):
            remark = f'is "{role.type}", but its layer has tiles above or left of the cell (0,0)'
            role.entry.error("type", "out-of-range", remark, "in Tiled's Map Properties, turn Infinite off")
        elif role.type == WAYPOINTS:
            with role.entry.problems.collecting():
                routes[index] = find_route(role, gids) or ()
                on_a_route |= gids != 0
                for x, y in routes[index]:
                    on_a_route[y, x] = True
        else:
            blocked |= gids == role.markers["blocked"] if role.markers else gids != 0
    return routes, np.select([on_a_route, blocked], [ON_A_ROUTE, BLOCKED]).astype(np.uint8)


def _covered(routes: dict[int, tuple[Cell, ...]], roles: list[LayerRole], tiled: TiledMap) -> dict[int, frozenset[int]]:
    """A layer that can be seen through covers nothing, nor does one over a whole route, such as weather."""
    roofs = {
        index: gids_of(layer, size_of(tiled))
        for index, (role, layer) in enumerate(zip(roles, tiled.layers, strict=True))
        if index > min(routes)
        and role.type == GRAPHICS
        and isinstance(layer, TileLayer)
        and layer.visible
        and layer.opacity == 1
    }
    covered = {}
    for layer, route in routes.items():
        x, y = np.array(route).T
        over = [gids[y, x] for index, gids in roofs.items() if index > layer]
        covered[layer] = frozenset(step for gids in over if not gids.all() for step in np.flatnonzero(gids).tolist())
    return covered


def _refuse_other_layer(role: LayerRole, name: str) -> None:
    if role.type == WAYPOINTS or role.markers:
        remark = f'is "{role.type}", but the tilemap\'s layer {quote(name)} is not a tile layer'
        role.entry.error("type", "wrong-kind", remark, "paint its markers on a tile layer that is in no group")
