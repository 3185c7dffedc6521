"""A whole map."""

from typing import get_args

from tilewright.core import limits
from tilewright.core.files import Files
from tilewright.core.problems import Problems
from tilewright.core.source import Node, Span
from tilewright.formats.tiled.documents import open_document
from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.grids import Grids
from tilewright.formats.tiled.layers import read_layers
from tilewright.formats.tiled.numbering import Numbering
from tilewright.formats.tiled.properties import read_properties
from tilewright.formats.tiled.records import Orientation, RenderOrder, TiledMap


def read_map(name: str, files: Files, problems: Problems, span: Span | None = None) -> TiledMap:
    """Reports all it can, and leaves out what is wrong. `span` is where the map was asked for.

    Raises ContentError if the file cannot be parsed, is not a map, or has no usable size.
    """
    fields = open_document(name, "map", files, problems, span)
    infinite = fields.flag("infinite")
    fatal = Problems()
    sizes = Fields(Node(fields.nodes, fields.span), "map", files, fatal)
    width, height = (sizes.limited(key, 0 if infinite else 1, limits.MAP_SIDE, "cells") for key in ("width", "height"))
    tile_width, tile_height = (
        sizes.limited(key, 1, limits.IMAGE_SIDE, "pixels") for key in ("tilewidth", "tileheight")
    )

    fields.require("orientation")
    numbering = Numbering(fields.children("tilesets", "tileset"), problems)
    grids = Grids((width, height) if width and height else None, infinite, numbering)
    layers = read_layers(fields, grids, numbering)
    tiled_map = TiledMap(
        orientation=fields.choice("orientation", get_args(Orientation)),
        render_order=fields.choice("renderorder", get_args(RenderOrder)),
        class_name=fields.text("class"),
        width=width or 0,
        height=height or 0,
        tile_width=tile_width or 0,
        tile_height=tile_height or 0,
        hex_side_length=fields.whole("hexsidelength", high=limits.IMAGE_SIDE),
        stagger_axis=fields.choice("staggeraxis", ("y", "x")),
        stagger_index=fields.choice("staggerindex", ("odd", "even")),
        infinite=infinite,
        background_color=fields.color("backgroundcolor"),
        parallax_origin=(fields.number("parallaxoriginx"), fields.number("parallaxoriginy")),
        tilesets=numbering.tilesets(),
        layers=layers,
        properties=read_properties(fields),
        span=fields.span,
    )
    fatal.raise_errors()
    return tiled_map
