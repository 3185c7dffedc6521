"""Makes a Tiled map of each plan, and the tilesets that they share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from ..brushes import Sides, cut, noise
from ..grids import SIZE, Grid, sheet
from ..palette import CLEAR
from . import land
from .plans import Plan

_COLUMNS = 16
_SIDES = [Sides(*sides) for sides in product((False, True), repeat=4)]
_LAYERS = ("Walls", "Scenery", "Ground", "Water")
_FIRST_THING, _FIRST_TILE = 1, 33


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def _add_properties(parent: Element, values: Mapping[str, bool | int | str]) -> None:
    properties = _add(parent, "properties")
    for name, value in values.items():
        kind = {} if isinstance(value, str) else {"type": type(value).__name__}
        _add(properties, "property", name=name, **kind, value=str(value).lower() if kind else value)


def _root(tag: str, **attributes: object) -> Element:
    return _add(Element("file"), tag, version="1.8", **attributes)


def _text(root: Element) -> str:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


class _Tileset:
    """Whole sets of ground come first, so that there is every piece to edit a map with."""

    def __init__(self, plans: Iterable[Plan]) -> None:
        self.tiles: list[Grid] = []
        self._about: list[tuple[int, Sequence[str], int]] = []
        self._gids: dict[tuple[bytes, Sequence[str]], int] = {}
        for sides in _SIDES:
            self.gid(land.masonry(sides), "solid")
        for plan, sides in product(plans, _SIDES):
            self.gid(land.ground(plan.soil, sides), "solid")

    def gid(self, tile: Grid, *flags: str, later: Sequence[Grid] = ()) -> int:
        """`later` has the other frames of a tile that moves."""
        key = (tile.tobytes(), flags)
        if key not in self._gids:
            self._gids[key] = _FIRST_TILE + len(self.tiles)
            self._about += [(len(self.tiles), flags, len(later))] if flags or later else []
            self.tiles += [tile, *later]
        return self._gids[key]

    def tsx(self) -> str:
        rows = -(-len(self.tiles) // _COLUMNS)
        root = _root(
            "tileset", name="land", tilewidth=SIZE, tileheight=SIZE, tilecount=rows * _COLUMNS, columns=_COLUMNS
        )
        _add(root, "image", source="land.png", width=_COLUMNS * SIZE, height=rows * SIZE)
        for number, flags, later in self._about:
            tile = _add(root, "tile", id=number)
            if flags:
                _add_properties(tile, dict.fromkeys(flags, True))
            if later:
                animation = _add(tile, "animation")
                for frame in range(later + 1):
                    _add(animation, "frame", tileid=number + frame, duration=180)
        return _text(root)


def _layers(plan: Plan, letters: Grid, tileset: _Tileset) -> dict[str, np.ndarray]:
    walls, scenery, ground, water = layers = np.zeros((len(_LAYERS), *letters.shape), int)
    padded, chances = np.pad(letters, 1, mode="edge"), noise(letters.shape[1], len(letters), 1)
    standing, plants = land.scenery(plan.soil), land.plants(plan.soil)
    wall = land.bricks("1aab") if plan.soil is land.CRAG else land.cave(plan.soil)
    painted = np.full((len(letters) * SIZE, letters.shape[1] * SIZE), CLEAR)
    for (y, x), letter in np.ndenumerate(letters):
        _, right, down, left = near = padded[y, x + 1], padded[y + 1, x + 2], padded[y + 2, x + 1], padded[y + 1, x]
        sides, chance = Sides(*(other != letter for other in near)), chances[y, x]
        is_in_shaft = letter == "H" and left == right == "#"
        if is_in_shaft or (letter not in ".#B" and np.isin(padded[y : y + 3, x : x + 3], (":", ";")).any()):
            walls[y, x] = tileset.gid(land.window() if letter == ";" else wall)
        if letter == "#":
            variant = int(chance * 24) if chance < 1 / 8 and not any(sides) else 0
            ground[y, x] = tileset.gid(land.ground(plan.soil, sides, variant), "solid")
        elif letter == "B":
            ground[y, x] = tileset.gid(land.masonry(sides), "solid")
        elif letter == "=":
            ground[y, x] = tileset.gid(land.plank(left=sides.left, right=sides.right), "oneWay")
        elif letter == "H":
            ground[y, x] = tileset.gid(land.ladder(), "ladder")
        elif letter in standing:
            land.stand(painted, standing[letter], x, y)
        elif letter == CLEAR and down == "#" and chance < 0.45:
            land.stand(painted, plants[int(chance * 100) % len(plants)], x, y)
        if letter == "|" or (letter == "=" and down == "|"):
            walls[y, x] = tileset.gid(land.post())
        if letter == "~" or (letter == "|" and "~" in (left, right)):
            water[y, x] = tileset.gid(land.surf(0), later=[land.surf(frame) for frame in (1, 2, 3)])
    scenery.flat = [tileset.gid(tile) if (tile != CLEAR).any() else 0 for tile in cut(painted)]
    return dict(zip(_LAYERS, layers, strict=True))


def _things(plan: Plan, letters: Grid) -> Iterator[tuple[str, int, int, dict[str, int | str]]]:
    """From left to right: each one's letter, cell and properties."""
    for (x, y), letter in np.ndenumerate(letters.T):
        if letter.isdigit():
            yield "1", x, y, {"Text.text": plan.signs[int(letter) - 1]}
        elif letter == "-":
            yield letter, x, y, {"Tween.by": list(letters[y, x:]).index(">")}
        elif letter == "/":
            yield letter, x, y, {"Tween.by": -list(letters[y::-1, x]).index("!")}
        elif letter in plan.things:
            yield letter, x, y, {}


def _tmx(plan: Plan, tileset: _Tileset, pictures: Mapping[str, Grid]) -> str:
    letters = plan.letters()
    things, size = list(_things(plan, letters)), {"width": letters.shape[1], "height": len(letters)}
    counts = {"infinite": 0, "nextlayerid": len(_LAYERS) + 2, "nextobjectid": len(things) + 1}
    root = _root(
        "map", orientation="orthogonal", renderorder="right-down", **size, tilewidth=SIZE, tileheight=SIZE, **counts
    )
    _add(root, "tileset", firstgid=_FIRST_THING, source="things.tsx")
    _add(root, "tileset", firstgid=_FIRST_TILE, source="land.tsx")
    for number, (name, gids) in enumerate(_layers(plan, letters, tileset).items(), 1):
        layer = _add(root, "layer", id=number, name=name, **size)
        if name == "Water":
            _add_properties(layer, {"z": 3})
        _add(layer, "data", encoding="csv").text = "\n" + ",\n".join(",".join(map(str, row)) for row in gids) + "\n"
    group = _add(root, "objectgroup", id=len(_LAYERS) + 1, name="Things")
    for number, (letter, x, y, properties) in enumerate(things, 1):
        height, width = pictures[plan.things[letter]].shape
        name = {"name": "Player"} if letter == "@" else {}
        place = {"x": x * SIZE + (SIZE - width) // 2, "y": (y + 1) * SIZE, "width": width, "height": height}
        thing = _add(group, "object", id=number, **name, gid=_FIRST_THING + list(plan.things).index(letter), **place)
        if properties:
            _add_properties(thing, properties)
    return _text(root)


def _things_tsx(prefabs: Sequence[str], pictures: Mapping[str, Grid]) -> str:
    """Each tile's class is a prefab, so stamping one in Tiled puts that in the level."""
    root = _root("tileset", name="things", tilewidth=3 * SIZE, tileheight=3 * SIZE, tilecount=len(prefabs), columns=0)
    for number, prefab in enumerate(prefabs):
        height, width = pictures[prefab].shape
        _add(
            _add(root, "tile", id=number, type=prefab),
            "image",
            width=width,
            height=height,
            source=f"things/{prefab}.png",
        )
    return _text(root)


def folder(plans: Mapping[str, Plan], stamps: Mapping[str, Grid]) -> tuple[dict[str, Grid], dict[str, str]]:
    """Its pictures and its text files. `stamps` has what each prefab looks like in Tiled."""
    tileset, prefabs = _Tileset(plans.values()), list(next(iter(plans.values())).things.values())
    texts = {f"{name}.tmx": _tmx(plan, tileset, stamps) for name, plan in plans.items()}
    texts |= {"land.tsx": tileset.tsx(), "things.tsx": _things_tsx(prefabs, stamps)}
    pictures = {f"things/{prefab}.png": stamps[prefab] for prefab in prefabs}
    return pictures | {"land.png": sheet(tileset.tiles, _COLUMNS)}, texts
