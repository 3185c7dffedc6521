"""Paints each plan, and cuts it into a map folder's spritesheet.png, tilemap.json and animation.json."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..brushes import ball, cut, inked, oval, paste
from ..grids import SIZE, Grid, blank, over, sheet
from ..palette import CLEAR
from . import buildings, land
from .land import Cell, Season
from .plans import Plan

_FRAMES, _MILLISECONDS, _COLUMNS = 4, 220, 16
_START, _WAY, _END, _BLOCKED = 1, 2, 3, 4
_OVERHEAD = "BU"


class _Tileset:
    """Begins with the markers, which only Tiled shows."""

    def __init__(self) -> None:
        self.tiles = [over(blank(), inked(ball(10, 10, ramp)), 2, 2) for ramp in ("hii", "oyl", "qrp", "345")]
        self.animations: list[list[int]] = []
        self._gids: dict[bytes, int] = {}

    def gid(self, frames: Sequence[Grid]) -> int:
        key = b"".join(frame.tobytes() for frame in frames)
        if key not in self._gids:
            first, is_still = len(self.tiles) + 1, all((frame == frames[0]).all() for frame in frames)
            if is_still and (frames[0] == CLEAR).all():
                return 0
            self._gids[key] = first
            self.tiles += frames[:1] if is_still else frames
            self.animations += [] if is_still else [list(range(first, first + len(frames)))]
        return self._gids[key]

    def layer(self, frames: Sequence[Grid]) -> NDArray[np.int64]:
        gids = [self.gid(tile) for tile in zip(*map(cut, frames), strict=True)]
        return np.array(gids).reshape(len(frames[0]) // SIZE, -1)


def _cells(corners: Sequence[Cell]) -> list[Cell]:
    cells = list(corners[:1])
    for (x, y), (to_x, to_y) in pairwise(corners):
        steps = abs(to_x - x) + abs(to_y - y)
        cells += [(x + (to_x - x) * n // steps, y + (to_y - y) * n // steps) for n in range(1, steps + 1)]
    return cells


def _marked(shape: tuple[int, ...], corners: Sequence[Cell], *, ends: bool) -> NDArray[np.int64]:
    layer = np.zeros(shape, int)
    for x, y in _cells(corners):
        layer[y, x] = _WAY
    if ends:
        layer[corners[0][::-1]], layer[corners[-1][::-1]] = _START, _END
    return layer


def _things(season: Season, frame: int) -> dict[str, Grid]:
    """By their letters. What grows or lies about has a shadow."""
    shaded = {
        "T": buildings.tree(season.leaves),
        "A": buildings.pine(season.needles),
        "b": buildings.bush(season.leaves),
        "o": buildings.rock("4556w"),
        "H": buildings.cottage(season.roofs),
    }
    for letter, picture in shaded.items():
        height, width = picture.shape
        shadow = oval(width - 2, width // 4 + 2, season.ground[1])
        shaded[letter] = over(over(blank(width, height), shadow, 2, height - len(shadow)), picture)
    return shaded | {
        "C": buildings.castle((0, 1, 2, 1)[frame], "qrp" if season is land.WINTER else "uvx"),
        "W": buildings.windmill(frame),
        "B": buildings.bridge(),
        "U": buildings.tunnel(),
        "=": buildings.fence(),
        "s": buildings.signal(frame),
    }


def _layers(plan: Plan, tileset: _Tileset) -> dict[str, NDArray[np.int64]]:
    letters = np.array([list(row) for row in plan.scenery.split()])
    roads = [_marked(letters.shape, road, ends=plan.marks_ends) for road in plan.roads]
    is_road, is_water = sum(roads, np.zeros(letters.shape)) > 0, letters == "~"
    grounds, sceneries, overheads = [], [], []
    for frame in range(_FRAMES):
        ground, things = land.ground(plan.season, is_road, is_water, frame), _things(plan.season, frame)
        scenery, overhead = np.full_like(ground, CLEAR), np.full_like(ground, CLEAR)
        if plan.railway:
            land.lay_rails(ground, _cells(plan.railway))
        for y, x in np.argwhere(is_road & is_water):
            paste(ground, buildings.planks(), x * SIZE, y * SIZE)
        for (y, x), letter in np.ndenumerate(letters):
            if letter in things:
                paste(overhead if letter in _OVERHEAD else scenery, things[letter], x * SIZE, y * SIZE)
        grounds.append(ground)
        sceneries.append(scenery)
        overheads.append(overhead)
    layers = {"Ground": tileset.layer(grounds), "Scenery": tileset.layer(sceneries)}
    bridges = tileset.layer(overheads)
    blocked = {"Buildings": (is_water | (layers["Scenery"] + bridges > 0)) * _BLOCKED}
    routes = dict(zip(("North road", "South road") if roads[1:] else ("Road",), roads, strict=True))
    if plan.railway:
        railway = _marked(letters.shape, plan.railway, ends=plan.marks_ends)
        return layers | blocked | {"Railway": railway, "Bridges": bridges} | routes
    return layers | routes | blocked


def _tilemap(layers: dict[str, NDArray[np.int64]], picture: Grid) -> str:
    """As Tiled writes it, but with a line for each row of cells."""
    (height, width), tile = layers["Ground"].shape, {"tilewidth": SIZE, "tileheight": SIZE}
    size = {"width": width, "height": height}
    common = {"type": "tilelayer", "x": 0, "y": 0, **size, "opacity": 1, "visible": True}
    tileset = {"firstgid": 1, "name": "spritesheet", "image": "spritesheet.png", **tile, "columns": _COLUMNS}
    tileset |= {"imagewidth": picture.shape[1], "imageheight": len(picture), "tilecount": picture.size // SIZE**2}
    document = {"type": "map", "version": "1.10", "orientation": "orthogonal", "renderorder": "right-down"}
    numbered = [{"id": n, "name": name, **common, "data": f"<{name}>"} for n, name in enumerate(layers, 1)]
    more = {"infinite": False, "nextlayerid": len(layers) + 1, "nextobjectid": 1, "tilesets": [tileset]}
    text = json.dumps({**document, **size, **tile, **more, "layers": numbered}, indent=1)
    for name, gids in layers.items():
        rows = ",\n".join("    " + ",".join(map(str, row)) for row in gids)
        text = text.replace(f'"<{name}>"', f"[\n{rows}\n   ]")
    return text + "\n"


@cache
def folder(plan: Plan) -> tuple[Grid, dict[str, str]]:
    """The spritesheet, and the text files by name."""
    tileset = _Tileset()
    layers = _layers(plan, tileset)
    picture = sheet(tileset.tiles, _COLUMNS)
    moving = [json.dumps({"gid": gids[0], "frames": gids, "duration": _MILLISECONDS}) for gids in tileset.animations]
    animation = '{"tiles": [\n  ' + ",\n  ".join(moving) + "\n]}\n"
    return picture, {"tilemap.json": _tilemap(layers, picture), "animation.json": animation}
