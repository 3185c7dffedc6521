"""What was read, as plain data under the key names of Tiled's JSON. Nothing in it tells which syntax was used."""

import posixpath
from typing import Any

import numpy as np

from tilewright.core.files import BUILT_IN, Files
from tilewright.core.problems import ContentError, Problems
from tilewright.formats.tiled.documents import open_document, sniff
from tilewright.formats.tiled.maps import read_map
from tilewright.formats.tiled.numbering import Numbering
from tilewright.formats.tiled.properties import type_of
from tilewright.formats.tiled.records import (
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
from tilewright.formats.tiled.templates import Templates
from tilewright.formats.tiled.tilesets import read_tileset


def dump(name: str, files: Files, problems: Problems) -> dict[str, Any]:
    """A map, tileset or template, with paths of pictures from its folder. Raises ContentError if it is none of them."""
    kind = sniff(name, files) or "map"
    folder = posixpath.dirname(name)
    if kind == "map":
        return _tidy(_map(read_map(name, files, problems), folder))
    document = open_document(name, kind, files, problems)
    if kind == "tileset":
        if tileset := read_tileset(document, name, Templates()):
            return _tidy({"type": kind, **_tileset(tileset, folder)})
    elif document.require("object") and (fields := document.child("object", "object")):
        reference = document.child("tileset", "tileset")
        numbering = Numbering([reference] if reference else [], problems)
        placed = _object(numbering.read_object(fields))
        return _tidy(
            {"type": kind, "tileset": next(iter(_tilesets(numbering.tilesets(), folder)), None), "object": placed}
        )
    raise ContentError(*problems.sorted())


def _map(tiled_map: TiledMap, folder: str) -> dict[str, Any]:
    return {
        "type": "map",
        "class": tiled_map.class_name,
        "orientation": tiled_map.orientation,
        "renderorder": tiled_map.render_order,
        "width": tiled_map.width,
        "height": tiled_map.height,
        "tilewidth": tiled_map.tile_width,
        "tileheight": tiled_map.tile_height,
        "hexsidelength": tiled_map.hex_side_length,
        "staggeraxis": tiled_map.stagger_axis,
        "staggerindex": tiled_map.stagger_index,
        "infinite": tiled_map.infinite,
        "backgroundcolor": _color(tiled_map.background_color),
        "parallaxoriginx": tiled_map.parallax_origin[0],
        "parallaxoriginy": tiled_map.parallax_origin[1],
        "properties": _properties(tiled_map.properties),
        "tilesets": _tilesets(tiled_map.tilesets, folder),
        "layers": [_layer(layer) for layer in tiled_map.layers],
    }


def _tilesets(tilesets: tuple[Tileset, ...], folder: str) -> list[dict[str, Any]]:
    return [{"firstgid": tileset.first_gid, **_tileset(tileset, folder)} for tileset in tilesets]


def _tileset(tileset: Tileset, folder: str) -> dict[str, Any]:
    way = _way(folder, posixpath.dirname(tileset.span.source.name))
    return {
        "name": tileset.name,
        "class": tileset.class_name,
        "tilewidth": tileset.tile_width,
        "tileheight": tileset.tile_height,
        "margin": tileset.margin,
        "spacing": tileset.spacing,
        "columns": tileset.columns,
        "tilecount": tileset.tile_count,
        **_picture(tileset.image, way),
        "tileoffset": dict(zip("xy", tileset.tile_offset, strict=True)),
        "objectalignment": tileset.object_alignment,
        "tilerendersize": tileset.tile_render_size,
        "fillmode": tileset.fill_mode,
        "properties": _properties(tileset.properties),
        "tiles": [_tile(tile, way) for tile in tileset.tiles.values()],
    }


def _tile(tile: Tile, way: str) -> dict[str, Any]:
    return {
        "id": tile.id,
        "type": tile.class_name,
        **_picture(tile.image, way),
        **dict(zip(("x", "y", "width", "height"), tile.rect or (), strict=False)),
        "properties": _properties(tile.properties),
        "animation": [{"tileid": tile_id, "duration": duration} for tile_id, duration in tile.animation],
        "objectgroup": {"type": "objectgroup", "objects": list(map(_object, tile.collision))}
        if tile.collision
        else None,
    }


def _layer(layer: Layer) -> dict[str, Any]:
    return {
        "id": layer.id,
        "name": layer.name,
        "class": layer.class_name,
        "visible": layer.visible,
        "opacity": layer.opacity,
        "offsetx": layer.offset[0],
        "offsety": layer.offset[1],
        "parallaxx": layer.parallax[0],
        "parallaxy": layer.parallax[1],
        "tintcolor": _color(layer.tint),
        "properties": _properties(layer.properties),
        **_layer_content(layer),
    }


def _layer_content(layer: Layer) -> dict[str, Any]:
    if isinstance(layer, TileLayer):
        (x, y), (height, width) = layer.start, layer.cells.shape
        return {"type": "tilelayer", "startx": x, "starty": y, "width": width, "height": height, "data": layer.cells}
    if isinstance(layer, ObjectLayer):
        objects = [_object(placed) for placed in layer.objects]
        return {"type": "objectgroup", "draworder": layer.draw_order, "color": _color(layer.color), "objects": objects}
    if isinstance(layer, ImageLayer):
        picture = _picture(layer.image, "") or {"image": ""}
        return {"type": "imagelayer", **picture, "repeatx": layer.repeat[0], "repeaty": layer.repeat[1]}
    assert isinstance(layer, GroupLayer)
    return {"type": "group", "layers": [_layer(child) for child in layer.layers]}


def _object(placed: MapObject) -> dict[str, Any]:
    points = [{"x": x, "y": y} for x, y in placed.points]
    return {
        "id": placed.id,
        "name": placed.name,
        "type": placed.class_name,
        "x": placed.x,
        "y": placed.y,
        "width": placed.width,
        "height": placed.height,
        "rotation": placed.rotation,
        "visible": placed.visible,
        "gid": placed.gid or None,
        "ellipse": placed.shape == "ellipse" or None,
        "point": placed.shape == "point" or None,
        "polygon": points if placed.shape == "polygon" else None,
        "polyline": points if placed.shape == "polyline" else None,
        "text": _text(placed.text) if placed.text else None,
        "properties": _properties(placed.properties),
    }


def _text(text: Text) -> dict[str, Any]:
    return {
        "text": text.text,
        "fontfamily": text.font_family,
        "pixelsize": text.pixel_size,
        "wrap": text.wrap,
        "color": _color(text.color),
        "bold": text.bold,
        "italic": text.italic,
        "underline": text.underline,
        "strikeout": text.strikeout,
        "kerning": text.kerning,
        "halign": text.horizontal_alignment,
        "valign": text.vertical_alignment,
    }


def _properties(properties: dict[str, Property]) -> list[dict[str, Any]]:
    return [
        {"name": name, "type": item.type, "propertytype": item.custom_type or None, "value": _value(item.node.plain())}
        for name, item in sorted(properties.items())
    ]


def _value(value: Any) -> Any:
    if isinstance(value, list):
        return [{"type": type_of(item), "value": _value(item)} for item in value]
    if isinstance(value, dict):
        return {name: _value(member) for name, member in sorted(value.items())}
    return value


def _picture(picture: Picture | None, way: str) -> dict[str, Any]:
    if picture is None:
        return {}
    return {
        "image": _path(picture.source.strip(), way),
        "imagewidth": picture.width,
        "imageheight": picture.height,
        "transparentcolor": _color(picture.transparent_color),
    }


def _path(written: str, way: str) -> str:
    if not written or written.startswith(BUILT_IN):
        return written
    return posixpath.normpath(posixpath.join(way, written.replace("\\", "/")))


def _way(start: str, end: str) -> str:
    """The path from one folder to another, both as `Files` names them."""
    if posixpath.isabs(end) and not posixpath.isabs(start):
        return end
    shared = len(posixpath.commonprefix([_parts(start), _parts(end)]))
    return "/".join([".."] * len(_parts(start)[shared:]) + _parts(end)[shared:])


def _parts(folder: str) -> list[str]:
    return [part for part in folder.split("/") if part]


def _color(color: int | None) -> str | None:
    if color is None:
        return None
    rgb, alpha = divmod(color, 256)
    return f"#{rgb:06x}" if alpha == 255 else f"#{alpha:02x}{rgb:06x}"


def _tidy(record: dict[str, Any]) -> dict[str, Any]:
    """As Tiled writes it: what is not set has no key."""
    return {key: _plain(value) for key, value in record.items() if value is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return _tidy(value)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray):
        return value.reshape(-1).tolist()
    # Past 2**53 a float would gain digits that nobody wrote.
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value
