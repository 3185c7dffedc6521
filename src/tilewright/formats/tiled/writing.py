"""Writes a finite orthogonal map with one embedded tileset, as TMX or as Tiled's JSON."""

import json
import re
from collections.abc import Mapping
from typing import Any, TypeAlias
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from msgspec import Struct

from tilewright.core.arrays import NDArray

Values: TypeAlias = Mapping[str, bool | int | str]
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}


class NewObject(Struct, frozen=True):
    """It fills its cell. With no `gid` it is a rectangle."""

    cell: tuple[int, int]
    class_name: str
    name: str = ""
    gid: int = 0
    properties: Values = {}


class NewMap(Struct, frozen=True):
    """`tiles` has the properties of each tile of `image`, whose gids count from 1. Objects lie on top."""

    side: int
    image: str
    columns: int
    tiles: list[Values]
    tile_layers: Mapping[str, NDArray[np.uint32]]
    object_layers: Mapping[str, list[NewObject]]
    properties: Values


def as_json(new: NewMap) -> str:
    document = _document(new)
    cells = [layer.pop("data") for layer in document["layers"] if "data" in layer]
    for index in range(len(cells)):
        document["layers"][index]["data"] = None
    first, *rest = json.dumps(document, indent=1, ensure_ascii=False).split('"data": null')
    # A row to a line, as Tiled writes them, and not a cell to a line.
    return first + "".join(f'"data": [\n{_csv(one)}]{text}' for one, text in zip(cells, rest, strict=True)) + "\n"


def as_tmx(new: NewMap) -> str:
    document = _document(new)
    del document["type"]
    root = _element("map", document)
    ElementTree.indent(root, " ")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + ElementTree.tostring(root, "unicode") + "\n"


def _document(new: NewMap) -> dict[str, Any]:
    """In the shape of Tiled's JSON. A class is written as "type", which every version but 1.9 does too."""
    height, width = next(iter(new.tile_layers.values())).shape
    size, tile_size = {"width": width, "height": height}, {"tilewidth": new.side, "tileheight": new.side}
    rows = -(-len(new.tiles) // new.columns)
    tileset = {"firstgid": 1, "name": "level", **tile_size, "tilecount": rows * new.columns, "columns": new.columns}
    tileset |= {"image": new.image, "imagewidth": new.columns * new.side, "imageheight": rows * new.side}
    tileset["tiles"] = [{"id": index, "properties": _properties(one)} for index, one in enumerate(new.tiles)]
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, **size, "data": cells} for name, cells in new.tile_layers.items()
    ]
    count = 0
    for name, objects in new.object_layers.items():
        listed = [_object(one, number, new.side) for number, one in enumerate(objects, count + 1)]
        layers.append({"type": "objectgroup", "name": name, "draworder": "index", "objects": listed})
        count += len(objects)
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        **size,
        **tile_size,
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": count + 1,
        "properties": _properties(new.properties),
        "tilesets": [tileset],
        "layers": [{"id": number, **layer, **shown} for number, layer in enumerate(layers, 1)],
    }


def _object(one: NewObject, number: int, side: int) -> dict[str, Any]:
    # A tile object's place is its bottom left corner.
    place = {"x": one.cell[0] * side, "y": (one.cell[1] + bool(one.gid)) * side, "width": side, "height": side}
    written = {"id": number, "name": one.name, "type": one.class_name, **place, "rotation": 0, "visible": True}
    extras = {"gid": one.gid, "properties": _properties(one.properties)}
    return written | {key: value for key, value in extras.items() if value}


def _properties(values: Values) -> list[dict[str, Any]]:
    types = {bool: "bool", int: "int", str: "string"}
    return [{"name": name, "type": types[type(value)], "value": value} for name, value in values.items()]


def _csv(cells: NDArray[np.uint32]) -> str:
    return ",\n".join(",".join(map(str, row)) for row in cells.tolist())


def _element(tag: str, fields: dict[str, Any]) -> Element:
    element = Element(tag)
    for key, value in fields.items():
        if key == "properties":
            if value:
                SubElement(element, key).extend(_element("property", one) for one in value)
        elif key in _LISTS:
            element.extend(_element(_LISTS[key], one) for one in value)
        elif key == "layers":
            element.extend(
                [_element("layer" if one.pop("type") == "tilelayer" else "objectgroup", one) for one in value]
            )
        elif key == "data":
            SubElement(element, key, encoding="csv").text = f"\n{_csv(value)}\n"
        elif key == "image":
            SubElement(element, key, source=value, width=str(fields["imagewidth"]), height=str(fields["imageheight"]))
        elif isinstance(value, bool):
            element.set(key, str(value).lower() if tag == "property" else str(int(value)))
        elif key not in ("imagewidth", "imageheight"):
            element.set(key, _NOT_IN_XML.sub("\ufffd", str(value)))
    return element
