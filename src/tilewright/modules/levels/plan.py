"""A level made ready to play: its tiles, its triggers and where its stairs lead."""

import posixpath
import re
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import Struct, structs

from tilewright.core.arrays import NDArray
from tilewright.core.content import Blueprint
from tilewright.core.digest import Digested
from tilewright.core.drawlist import WHITE
from tilewright.core.problems import Problems, quote
from tilewright.core.source import Node, Span
from tilewright.formats.hworld.paths import picture_of
from tilewright.formats.hworld.properties import POSITION, square_of
from tilewright.formats.hworld.records import Level, Mark, Square
from tilewright.modules.levels.features import Feature, feature_named, ground_picture
from tilewright.modules.tiles.grid import Grid
from tilewright.modules.tiles.numbers import Picked
from tilewright.modules.tiles.pictures import TilePicture
from tilewright.modules.tiles.tilemap import Layer

if TYPE_CHECKING:
    from tilewright.modules.levels.library import Library

FIRST_FEATURE = 90_000
"""A ground's tile is its own number, and features' tiles start here."""
GROUND, FEATURES = "ground", "features"
_STARTS = ("start", "player")


class Passage(Struct, frozen=True):
    """To a scene, by its name as written. `to` is the square to arrive on."""

    scene: Node
    to: Square | None = None
    to_span: Span | None = None


class Plan(Digested):
    def __init__(self, level: Level, library: "Library", problems: Problems) -> None:
        self.level, self.library, self.digest = level, library, level.file
        self.name = name_of_level(level.file)
        layout = level.layout
        self.height, self.width = layout.upper.shape
        self.keys = {**layout.description, **level.properties}
        self.sheet = picture_of(self.keys["tiles"], library.files, problems) if "tiles" in self.keys else None
        marked = {character: self._feature(mark) for character, mark in layout.marks.items()}
        self.features = list(dict.fromkeys([*library.features.values(), *filter(None, marked.values())]))
        """The first has the tile FIRST_FEATURE."""
        self.marked = marked
        cells = {feature: FIRST_FEATURE + 1 + index for index, feature in enumerate(self.features)}
        self.upper = Grid(_looked_up(layout.upper, {one: cells[it] for one, it in marked.items() if it}))
        self.grounds = {one: min(ground.image, FIRST_FEATURE - 1) for one, ground in layout.grounds.items()}
        self.lower = Grid(_looked_up(layout.lower, {one: number + 1 for one, number in self.grounds.items()}))
        self.solid = self.where(*(one for one in self.features if one.blocks))
        self.traps = {trap.at: trap for trap in layout.traps}
        self.links = self._links(problems)
        uses = self._uses()
        self.start_names = {one for one in uses if one.casefold() in _STARTS and one not in library.module.things}
        """The things that only mark the start."""
        usable = [one for one, span in uses.items() if is_free_name(one, span, problems)]
        self.names = {one: uses[one] for one in usable if one not in self.start_names}
        """Each other thing that it names, with the first place where it does."""
        self.has_stairs = any(one.stairs for one in self.features)
        self.blueprints: dict[Any, Blueprint] = {}
        """Those that `place_level` has made for it."""

    def _feature(self, mark: Mark) -> Feature | None:
        if mark.sort == "feature" and mark.name:
            named = self.library.features.get(mark.name) or feature_named(mark.name)
            return structs.replace(named, image=mark.image)
        return None if mark.image is None else Feature("", blocks=True, image=mark.image)

    def _links(self, problems: Problems) -> dict[Square, Passage]:
        links = {}
        for prefix in dict.fromkeys(found[0] for key in self.keys if (found := re.match(r"link\[[0-9]+\]\.", key))):
            at, scene, to = (self.keys.get(prefix + key) for key in ("at", "level", "to"))
            if at is None or scene is None:
                given = next(node for key, node in self.keys.items() if key.startswith(prefix))
                lacking, example = ("at", "3, 1") if at is None else ("level", "cellar")
                message = f"this link has no {prefix}{lacking}"
                problems.error(given.key_span, "missing-key", message, f"add {prefix}{lacking} = {example}")
            elif square := square_of(at.span, (self.width, self.height), problems):
                found = POSITION.fullmatch(to.span.text) if to else None
                if to and not found:
                    square_of(to.span, (self.width, self.height), problems)
                arrival = (int(found[1]), int(found[2])) if found else None
                links[square] = Passage(_scene_named(scene), arrival, to.span if to else None)
        return links

    def tile_of(self, feature: Feature) -> int:
        return FIRST_FEATURE + self.features.index(feature)

    def feature_at(self, cell: int) -> Feature | None:
        index = cell - 1 - FIRST_FEATURE
        return self.features[index] if 0 <= index < len(self.features) else None

    def where(self, *features: Feature) -> NDArray[np.bool_]:
        wanted = set(features)
        cells = [FIRST_FEATURE + 1 + index for index, one in enumerate(self.features) if one in wanted]
        return np.isin(self.upper.cells, cells)

    def way(self, stairs: str) -> Node | None:
        """The scene that its own files say the stairs "up" or "down" lead to."""
        return _scene_named(node) if (node := self.keys.get(stairs)) else None

    @cached_property
    def stairs(self) -> dict[str, list[Square]]:
        """The squares of those "up" and of those "down", in row order."""
        return {
            way: squares(self.where(*(one for one in self.features if one.stairs == way))) for way in ("up", "down")
        }

    @cached_property
    def start(self) -> Square:
        """On a level with no empty square, any that is not blocked will do."""
        if given := next((square for square, _ in self.squares_of(self.start_names)), self.level.start):
            return given
        layout = self.level.layout
        empty = ~np.isin(layout.upper, [ord(one) for one in layout.marks])
        for placement in layout.placements:
            empty[placement.at[::-1]] = False
        y, x = divmod(int((empty if empty.any() else ~self.solid).argmax()), self.width)
        return x, y

    def squares_of(self, things: Collection[str]) -> list[tuple[Square, Span]]:
        """Where the layout has them, with the mapping or the placement that puts each there."""
        layout = self.level.layout
        marks = {one: mark for one, mark in layout.marks.items() if mark.sort == "thing" and mark.name in things}
        found = [(square, mark.span) for one, mark in marks.items() for square in squares(layout.upper == ord(one))]
        return found + [(one.at, one.span) for one in layout.placements if one.thing in things]

    def _uses(self) -> dict[str, Span]:
        layout = self.level.layout
        uses = [(mark.name, mark.span) for mark in layout.marks.values() if mark.sort == "thing"]
        uses += [(link.thing, link.span) for chain in layout.chains.values() for link in chain]
        uses += [(placement.thing, placement.span) for placement in layout.placements]
        return dict(sorted(uses, key=lambda use: -use[1].start))

    def ground_picture(self, number: int, cell: int) -> TilePicture:
        return ground_picture(number, self.level.textures, self.sheet, cell)

    def tilemap_values(self, cell: int, *, overlay: bool = False) -> dict[str, Any]:
        """A Tilemap's fields by their Python names, for cells of so many pixels.

        An `overlay` lies on another map, which has the walls and the ground and decides what blocks the way.
        """
        numbered = list(enumerate(self.features, FIRST_FEATURE))
        grounds = sorted({*self.grounds.values(), min(self.level.unseen, FIRST_FEATURE - 1)})
        pictures = [(number, self.ground_picture(number, cell)) for number in grounds]
        layers = [
            Layer(GROUND, self.lower, None, False, True, WHITE),
            Layer(FEATURES, self.upper, None, True, True, WHITE),
        ]
        if overlay:
            cells = np.where(self.where(*(one for one in self.features if one.is_wall)), 0, self.upper.cells)
            layers = [Layer(FEATURES, Grid(cells.astype(np.uint32)), None, False, True, WHITE)]
        return {
            "layers": tuple(layers),
            "pictures": (*pictures, *((tile, one.drawn(cell)) for tile, one in numbered)),
            "background_tiles": _picked([tile for tile, one in numbered if not one.blocks]),
            "low_tiles": _picked([tile for tile, one in numbered if one.low]),
        }


def is_free_name(thing: str, span: Span, problems: Problems) -> bool:
    """An error if it is not."""
    if is_taken := thing.casefold() == "level":
        message = f"a thing cannot be called {quote(thing)}, as the level itself is made from the prefab Level"
        problems.error(span, "duplicate-name", message, "rename it")
    return not is_taken


def _scene_named(node: Node) -> Node:
    """By its name, or by its level's file."""
    written = node.span.text.replace("\\", "/")
    return Node(name_of_level(written) if "." in written else written, node.span)


def name_of_level(file: str) -> str:
    """Its scene's."""
    return safe_name(posixpath.splitext(posixpath.basename(file))[0])


def safe_name(name: str) -> str:
    """Without the characters that references use."""
    return "".join("_" if one in "./:@" or not one.isprintable() else one for one in name.strip()) or "_"


def squares(chosen: NDArray[np.bool_]) -> list[Square]:
    """In row order."""
    rows, columns = chosen.nonzero()
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def _looked_up(characters: NDArray[np.uint32], cells: dict[str, int]) -> NDArray[np.uint32]:
    table = np.zeros(max([int(characters.max()), *map(ord, cells)]) + 1, np.uint32)
    table[[*map(ord, cells)]] = [*cells.values()]
    return table.take(characters)


def _picked(tiles: list[int]) -> Picked:
    return Picked(", ".join(map(str, tiles)), tuple(tiles))
