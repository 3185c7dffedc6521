"""The Tilemap component."""

from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np
from msgspec import Struct, structs

from tilewright.core.arrays import NDArray
from tilewright.core.component import Component, action, output
from tilewright.core.containers import ListOf, MapOf, Maybe, Numbers, Record
from tilewright.core.content import Part, Placed, Placer, Scope, Settings
from tilewright.core.fields import prop, state
from tilewright.core.fixed import ONE
from tilewright.core.kinds import Colour, Flag, Number, Whole, Words
from tilewright.core.names import EntityName
from tilewright.core.problems import Refused, quote, suggest
from tilewright.core.source import Node, Span
from tilewright.formats.media import Picture
from tilewright.modules.tiles.art import TileAnimation, Tileset, number_tilesets
from tilewright.modules.tiles.grid import NO_TILES, Cell, Grid, LegendCharacter, LegendEntry, Rows
from tilewright.modules.tiles.map_file import MapFile
from tilewright.modules.tiles.numbers import NumberRanges, TileNumber
from tilewright.modules.tiles.pictures import TILE_PICTURE
from tilewright.modules.tiles.projection import Box

if TYPE_CHECKING:
    from tilewright.modules.tiles.tiled.file import TiledFile

DEFAULT_CELL_SIZE = 16


class Layer(Struct, frozen=True):
    name: str
    tiles: Grid
    z: int | None
    solid: bool
    visible: bool
    tint: int


_TILESET = Record(
    Tileset,
    "a tileset",
    '"tiles.png"',
    "image",
    image=prop(Picture(), None, "Its picture: tiles side by side, counted along each row."),
    first=prop(Maybe(TileNumber()), None, "Its first tile's number. By default 0, then the next free hundred."),
)
_LAYER = Record(
    Layer,
    "a layer",
    '{"name": "Roof", "z": 1, "solid": false, "tiles": ["4 4"]}',
    name=prop(Words(), "", "What you call it."),
    tiles=prop(Rows(), [], "Its rows."),
    z=prop(Maybe(Whole(-100, 100)), None, "Null lies under every sprite; a number is sorted with sprites of that z."),
    solid=prop(Flag(), True, "With false, none of its tiles blocks the way."),
    visible=prop(Flag(), True, "A hidden layer still blocks the way."),
    tint=prop(Colour(), "#ffffff", "Multiplies its colours and opacity."),
)
_ANIMATION = Record(
    TileAnimation,
    "a tile animation",
    '{"frames": "12-15", "fps": 8}',
    "frames",
    frames=prop(NumberRanges("tile", least=1), None, "The tiles shown in turn."),
    fps=prop(Number(0.01, 1000), 8, "Frames a second."),
)


class Tilemap(Component):
    """A map of tiles, typed in the scene or made in Tiled. Its cell (0, 0) is where its entity is."""

    map = prop(Maybe(MapFile()), None, "A Tiled map, which brings its own tilesets and layers.", constant=True)
    tilesets = prop(ListOf(_TILESET, "a list of tilesets"), [], "The pictures that the tiles come from.")
    tile_size = prop(
        Maybe(Numbers(Whole(1, 4096), "width", "height", square=True)),
        None,
        "A tile's pixels in the tilesets. By default the game's cellSize, to which any other is scaled.",
    )
    background_tiles = prop(NumberRanges("tile"), "", "The tiles that can be walked on. All others are solid.")
    low_tiles = prop(NumberRanges("tile"), "", "Solid tiles that sight and shots pass over, such as water or a fence.")
    one_way_tiles = prop(NumberRanges("tile"), "", "Tiles that a PlatformMovement stands on, but passes from below.")
    ladder_tiles = prop(NumberRanges("tile"), "", "Tiles that it climbs. Neither sort stops anything else.")
    legend = prop(
        MapOf(LegendCharacter(), LegendEntry(), "an object from characters to legend entries"),
        {},
        "With a legend, a row has a character for each cell, which stands for a tile, a prefab or both.",
        constant=True,
    )
    tiles = prop(Rows(), [], 'Its rows, as in "0 . 7h": a dot is a gap, and h, v or d flips.', constant=True)
    layers = prop(ListOf(_LAYER, "a list of layers"), [], "In place of tiles: several, lowest first.", constant=True)
    solid_edges = prop(Flag(), True, "Whether the map's edge keeps in what is on the map.")

    animations = prop(
        MapOf(TileNumber(), _ANIMATION, "an object from tiles to tile animations"),
        {},
        "Tiles that are drawn as several in turn.",
        group="Looks",
    )
    auto_tiles = prop(
        MapOf(TileNumber(), NumberRanges("tile", least=16, most=16), "an object from tiles to 16 tiles each"),
        {},
        "Tiles that are drawn as one of 16, by the sides with another tile: add 1 up, 2 right, 4 down and 8 left.",
        group="Looks",
    )
    variants = prop(
        MapOf(TileNumber(), NumberRanges("tile", least=1), "an object from tiles to tile numbers"),
        {},
        "Tiles that are drawn as one of a list, picked by the cell. Applies after autoTiles and before animations.",
        group="Looks",
    )
    pictures = prop(
        MapOf(TileNumber(), TILE_PICTURE, "an object from tiles to their pictures"),
        {},
        "Tiles that have a picture or a colour of their own, in place of a tileset's.",
        group="Looks",
    )
    see_through = prop(
        Maybe(EntityName()), None, "Tiles that stand in front of this entity are drawn see-through.", group="Looks"
    )
    isometric_tiles = prop(Flag(), False, "Whether the tilesets are drawn as diamonds and blocks.", group="Looks")
    wall_height = prop(
        Number(0, 8), 0.75, "How many cells high solid top-down tiles stand in an isometric view.", group="Looks"
    )
    show_shapes = prop(Flag(), False, "Draw a Tiled map's rectangles, polygons and other shapes.", group="Looks")

    first_placed = state(Whole(0, 2**62), 0)
    last_placed = state(Whole(0, 2**62), 0)

    @action(
        "Changes the tile at its cell `x y`, by default in the first layer. `.` is none.",
        x=Whole(),
        y=Whole(),
        tile=Cell(),
        layer=Words(),
    )
    def set_tile(self, x: int, y: int, tile: int, layer: str = "") -> None:
        layers = self.own_layers()
        if not layers:
            raise Refused("read-only", "only typed or generated tiles can change", "use an entity with a solid Body")
        names = [one.name for one in layers]
        if layer and layer not in names:
            raise Refused("unknown-layer", f"there is no layer {quote(layer)}", suggest(layer, filter(None, names)))
        index = names.index(layer) if layer else 0
        cells = layers[index].tiles.cells.copy()
        if not (0 <= y < cells.shape[0] and 0 <= x < cells.shape[1]):
            hint = f"its layer is {cells.shape[1]} by {cells.shape[0]} cells, counted from 0"
            raise Refused("out-of-range", f"the cell {x},{y} is off the map", hint)
        cells[y, x] = tile
        grids = [
            Grid(cells if at == index else one.tiles.cells, origin=one.tiles.origin) for at, one in enumerate(layers)
        ]
        self._take_grids(grids)

    @output("Width", Whole(), "Cells across.")
    def width(self) -> int:
        left, _, right, _ = self.extent()
        return right - left

    @output("Height", Whole(), "Cells down.")
    def height(self) -> int:
        _, top, _, bottom = self.extent()
        return bottom - top

    @property
    def shown_map(self) -> "TiledFile | None":
        """The Tiled map, unless its layers have been replaced."""
        return self.map if not self.own_layers() else None

    def own_layers(self) -> tuple[Layer, ...]:
        return _layers(vars(self))

    def extent(self) -> Box:
        """In its own cells."""
        if tiled := self.shown_map:
            return tiled.extent
        shapes = [layer.tiles.cells.shape for layer in self.own_layers()] or [(0, 0)]
        return 0, 0, max(shape[1] for shape in shapes), max(shape[0] for shape in shapes)

    def replace_tiles(self, cells: NDArray[np.uint32]) -> None:
        """Makes these the first layer's cells, and empties the other layers."""
        self._take_grids([Grid(cells), *[NO_TILES] * (len(self.layers) - 1)])

    def _take_grids(self, grids: list[Grid]) -> None:
        self.legend = ()
        self.world.note_change(self)
        if self.layers:
            self.layers = tuple(structs.replace(old, tiles=new) for old, new in zip(self.layers, grids, strict=True))
        else:
            self.tiles = grids[0]

    def placed_entities(self) -> list[int]:
        """Those still there of the children that its legend or its Tiled map made."""
        children = self.world.entities.children(self.entity)
        return [child for child in children if self.first_placed <= child <= self.last_placed]

    def added(self) -> None:
        world = self.world
        self.first_placed = world.last_id + 1
        for placed in world.entities.blueprint(self.entity).part(Tilemap).placed:
            world.spawn(placed.blueprint, self.entity, (placed.x, placed.y))
        self.last_placed = world.last_id

    @classmethod
    def prepare(cls, part: Part, placer: Placer) -> None:
        if part.values["map"]:
            part.placed += part.values["map"].place_objects(placer)
        if not part.values["legend"] or not part.sound("legend", "tiles", "layers"):
            return
        made = {}
        for character, meaning in part.values["legend"]:
            if meaning.prefab and placer.has_prefab(meaning.prefab):
                span = part.nodes["legend"].value[character].span
                name = Node(meaning.name, span) if meaning.name else None
                made[character] = placer.instance(Node(meaning.prefab, span), name, {})
        for layer in _layers(part.values):
            for y, row in enumerate(layer.tiles.rows):
                if not made.keys().isdisjoint(row.value):
                    blueprints = enumerate(map(made.get, row.value))
                    part.placed += [Placed(blueprint, x * ONE, y * ONE) for x, blueprint in blueprints if blueprint]
                    placer.refuse_crowd(len(part.placed), row.span)

    @classmethod
    def check(cls, part: Part, scope: Scope) -> None:
        values, problems = part.values, scope.problems
        given = [key for key in ("map", "tiles", "layers") if key in part.nodes and part.nodes[key].value]
        if len(given) > 1:
            message = f"a Tilemap cannot have both {quote(given[0])} and {quote(given[1])}"
            problems.error(part.nodes[given[1]].key_span, "conflict", message, "keep one of them")
        if values["map"]:
            for key in (
                "tilesets",
                "tileSize",
                "backgroundTiles",
                "lowTiles",
                "oneWayTiles",
                "ladderTiles",
                "legend",
                "animations",
                "isometricTiles",
            ):
                if key in part.nodes and values[cls.fields[key].name] != cls.fields[key].default:
                    message = f"{quote(key)} has no effect beside a Tiled map"
                    problems.warn(part.nodes[key].key_span, "no-effect", message, "set this in Tiled, and remove it")
        elif values["tilesets"] and part.sound("tilesets", "tileSize"):
            _check_tilesets(part, scope)


def tile_size_of(values: dict[str, Any], settings: Settings) -> tuple[int, ...]:
    size: tuple[int, ...] = values["tile_size"] or (settings.cell_size or DEFAULT_CELL_SIZE,) * 2
    return size


def is_solid(values: dict[str, Any], tile: int) -> bool:
    """Whether a tile would block the way in a Tilemap with these values."""
    if values["map"]:
        return tile + 1 in values["map"].solid_tiles
    return all(tile not in values[key].numbers for key in ("background_tiles", "one_way_tiles", "ladder_tiles"))


def require_tile(part: Part, tile: int, span: Span, scope: Scope) -> None:
    """Warns if this Tilemap's tilesets have no such tile."""
    if not part.values["tilesets"] or not part.sound("tilesets", "tileSize"):
        return
    numbered = number_tilesets(part.values["tilesets"], tile_size_of(part.values, scope.content.settings))
    if not any(tile in numbers for numbers in (*numbered, dict(part.values["pictures"]))):
        have = ", ".join(f"{numbers[0]}-{numbers[-1]}" for numbers in numbered if numbers) or "none"
        message = f"no tileset has a tile {tile}, so a placeholder is drawn"
        scope.problems.warn(span, "unknown-tile", message, f"the tilesets have the tiles {have}")


def _layers(values: dict[str, Any]) -> tuple[Layer, ...]:
    if values["tiles"].cells.size:
        return (Layer("", values["tiles"], None, True, True, _LAYER.fields["tint"].default),)
    layers: tuple[Layer, ...] = values["layers"]
    return layers


def _check_tilesets(part: Part, scope: Scope) -> None:
    values = part.values
    numbered = number_tilesets(values["tilesets"], tile_size_of(values, scope.content.settings))
    for (_, earlier), (node, later) in combinations(zip(part.nodes["tilesets"].value, numbered, strict=True), 2):
        if max(earlier.start, later.start) < min(earlier.stop, later.stop):
            message = f"this tileset's tiles, from {later.start}, overlap an earlier one's, {earlier[0]}-{earlier[-1]}"
            scope.problems.error(node.span, "conflict", message, f'give it a "first" of {earlier.stop} or more')
    for layer in _layers(values):
        for tile, x, y in layer.tiles.numbers_used():
            if not any(tile in numbers for numbers in numbered):
                require_tile(part, tile, layer.tiles.span_of(x, y), scope)
    for key in ("animations", "autoTiles", "variants"):
        if key in part.nodes and part.sound(key):
            for (_, shown), node in zip(values[Tilemap.fields[key].name], part.nodes[key].value.values(), strict=True):
                require_tile(part, max(getattr(shown, "frames", shown).numbers), node.span, scope)
