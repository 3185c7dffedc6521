"""Maps, tilesets and templates of the Tiled editor, in XML or JSON."""

from tilewright.formats.tiled.documents import sniff
from tilewright.formats.tiled.dumping import dump
from tilewright.formats.tiled.maps import read_map
from tilewright.formats.tiled.records import (
    FLIPPED_DIAGONALLY,
    FLIPPED_HORIZONTALLY,
    FLIPPED_VERTICALLY,
    GID_MASK,
    ROTATED_120,
    GroupLayer,
    ImageLayer,
    Layer,
    MapObject,
    ObjectLayer,
    Picture,
    Property,
    Text,
    Tile,
    TiledMap,
    TileLayer,
    Tileset,
)

__all__ = [
    "FLIPPED_DIAGONALLY",
    "FLIPPED_HORIZONTALLY",
    "FLIPPED_VERTICALLY",
    "GID_MASK",
    "ROTATED_120",
    "GroupLayer",
    "ImageLayer",
    "Layer",
    "MapObject",
    "ObjectLayer",
    "Picture",
    "Property",
    "Text",
    "Tile",
    "TileLayer",
    "TiledMap",
    "Tileset",
    "dump",
    "read_map",
    "sniff",
]
