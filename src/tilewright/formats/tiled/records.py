"""What a Tiled map holds, whichever syntax it was saved in. Lengths are pixels, and colours are 0xRRGGBBAA."""

from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray
from tilewright.core.source import Node, Span

if TYPE_CHECKING:
    from tilewright.formats.tiled.cell_data import CellData

FLIPPED_HORIZONTALLY = 0x8000_0000
FLIPPED_VERTICALLY = 0x4000_0000
FLIPPED_DIAGONALLY = 0x2000_0000
"""On a hexagonal map this bit is a turn of 60 degrees instead."""
ROTATED_120 = 0x1000_0000
GID_MASK = 0x0FFF_FFFF

Orientation: TypeAlias = Literal["orthogonal", "isometric", "staggered", "hexagonal"]
RenderOrder: TypeAlias = Literal["right-down", "right-up", "left-down", "left-up"]
Shape: TypeAlias = Literal["rectangle", "ellipse", "point", "polygon", "polyline", "text", "tile"]
Alignment: TypeAlias = Literal[
    "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"
]


class Property(Struct, frozen=True):
    """`node.value` is a bool, int, float or str, a dict of Nodes for a class, or a list of Nodes for a list.

    A colour stays as written, "#AARRGGBB". `custom_type` names the class or enum, if any.
    """

    type: str
    node: Node
    custom_type: str = ""


class Picture(Struct, frozen=True, kw_only=True):
    """`file` is None if it is missing; the size is then what the map claims, or 0."""

    source: str
    file: str | None
    width: int
    height: int
    transparent_color: int | None


class Text(Struct, frozen=True, kw_only=True):
    text: str
    font_family: str
    pixel_size: int
    wrap: bool
    color: int
    bold: bool
    italic: bool
    underline: bool
    strikeout: bool
    kerning: bool
    horizontal_alignment: Literal["left", "center", "right", "justify"]
    vertical_alignment: Literal["top", "center", "bottom"]


class MapObject(Struct, frozen=True, kw_only=True):
    """Its template is already applied. What it inherits from its tile, a class and properties, is not.

    `points` are relative to x and y, and `rotation` is in degrees clockwise about them.
    A tile object saved with no size has that of its tile.
    """

    id: int
    name: str
    class_name: str
    x: float
    y: float
    width: float
    height: float
    rotation: float
    visible: bool
    gid: int
    shape: Shape
    points: tuple[tuple[float, float], ...]
    text: Text | None
    template: str
    properties: dict[str, Property]
    span: Span


class Tile(Struct, frozen=True, kw_only=True):
    """`image` and `rect`, the part of it to use, are set in an image collection. A frame is (tile id, milliseconds)."""

    id: int
    class_name: str
    properties: dict[str, Property]
    image: Picture | None
    rect: tuple[int, int, int, int] | None
    animation: tuple[tuple[int, int], ...]
    collision: tuple[MapObject, ...]
    span: Span


class Tileset(Struct, frozen=True, kw_only=True):
    """Cut from `image`, when `tiles` has only those with something to say, or else a collection of `tiles`.

    `file` is None for one embedded in the map.
    """

    first_gid: int
    name: str
    class_name: str
    file: str | None
    tile_width: int
    tile_height: int
    margin: int
    spacing: int
    columns: int
    tile_count: int
    image: Picture | None
    tile_offset: tuple[int, int]
    object_alignment: Alignment
    tile_render_size: Literal["tile", "grid"]
    fill_mode: Literal["stretch", "preserve-aspect-fit"]
    tiles: dict[int, Tile]
    properties: dict[str, Property]
    span: Span


class Layer(Struct, frozen=True, kw_only=True):
    """Its own values, not yet combined with those of the groups around it."""

    id: int
    name: str
    class_name: str
    visible: bool
    opacity: float
    offset: tuple[float, float]
    parallax: tuple[float, float]
    tint: int | None
    properties: dict[str, Property]
    span: Span


class TileLayer(Layer, frozen=True, kw_only=True):
    """`cells[y, x]` is a gid with its flip bits, and `start` is the (x, y) of `cells[0, 0]`.

    On an infinite map they are the box around the layer's chunks, which is empty if it has none.
    """

    cells: NDArray[np.uint32]
    start: tuple[int, int]
    data: "CellData | None" = None
    """Where its cells are written, if they are one block that is as large as the map."""


class ObjectLayer(Layer, frozen=True, kw_only=True):
    objects: tuple[MapObject, ...]
    draw_order: Literal["topdown", "index"]
    color: int | None


class ImageLayer(Layer, frozen=True, kw_only=True):
    image: Picture | None
    repeat: tuple[bool, bool]


class GroupLayer(Layer, frozen=True, kw_only=True):
    layers: tuple[Layer, ...]


class TiledMap(Struct, frozen=True, kw_only=True):
    """`tilesets` are in order of first gid, and `layers` from the bottom up."""

    orientation: Orientation
    render_order: RenderOrder
    class_name: str
    width: int
    height: int
    tile_width: int
    tile_height: int
    hex_side_length: int
    stagger_axis: Literal["x", "y"]
    stagger_index: Literal["odd", "even"]
    infinite: bool
    background_color: int | None
    parallax_origin: tuple[float, float]
    tilesets: tuple[Tileset, ...]
    layers: tuple[Layer, ...]
    properties: dict[str, Property]
    span: Span
