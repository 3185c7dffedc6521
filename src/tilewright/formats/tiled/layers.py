"""The layers of a map or a group."""

from typing import Any, Literal

from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.grids import Grids
from tilewright.formats.tiled.numbering import Numbering
from tilewright.formats.tiled.pictures import read_picture
from tilewright.formats.tiled.properties import read_properties
from tilewright.formats.tiled.records import GroupLayer, ImageLayer, Layer, ObjectLayer, TileLayer

_TYPES = ("tilelayer", "objectgroup", "imagelayer", "group")
_DRAW_ORDERS: tuple[Literal["topdown", "index"], ...] = ("topdown", "index")


def read_layers(owner: Fields, grids: Grids, numbering: Numbering) -> tuple[Layer, ...]:
    """Groups need no limit of their own, because both parsers refuse deep nesting."""
    layers = []
    for fields in owner.children("layers", "layer"):
        with owner.problems.collecting():
            if layer := _layer(fields, grids, numbering):
                layers.append(layer)
    return tuple(layers)


def _layer(fields: Fields, grids: Grids, numbering: Numbering) -> Layer | None:
    errors = fields.problems.errors
    fields.require("type")
    kind = fields.choice("type", _TYPES)
    if fields.problems.errors > errors:
        return None
    # Image layers were placed with x and y before Tiled 0.15.
    old_x, old_y = (fields.number("x"), fields.number("y")) if kind == "imagelayer" else (0.0, 0.0)
    common: dict[str, Any] = {
        "id": fields.whole("id"),
        "name": fields.text("name"),
        "class_name": fields.text("class"),
        "visible": fields.flag("visible", True),
        "opacity": fields.number("opacity", 1.0, 0, 1),
        "offset": (fields.number("offsetx", old_x), fields.number("offsety", old_y)),
        "parallax": (fields.number("parallaxx", 1.0), fields.number("parallaxy", 1.0)),
        "tint": fields.color("tintcolor"),
        "properties": read_properties(fields),
        "span": fields.span,
    }
    if fields.text("mode").strip().lower() not in ("", "normal"):
        fields.ignore("mode", "blended normally")
    match kind:
        case "tilelayer":
            cells, start, data = grids.read(fields)
            return TileLayer(cells=cells, start=start, data=data, **common)
        case "objectgroup":
            objects = tuple(map(numbering.read_object, fields.children("objects", "object")))
            order = fields.choice("draworder", _DRAW_ORDERS)
            return ObjectLayer(objects=objects, draw_order=order, color=fields.color("color"), **common)
        case "imagelayer":
            repeat = fields.flag("repeatx"), fields.flag("repeaty")
            return ImageLayer(image=read_picture(fields), repeat=repeat, **common)
        case "group":
            return GroupLayer(layers=read_layers(fields, grids, numbering), **common)
    return None
