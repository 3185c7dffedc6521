"""Tiled's XML as Nodes in the shape of its JSON, so that one reader serves both. Numbers are still strings."""

import re
from collections.abc import Callable

from tilewright.core.source import Node
from tilewright.formats.xml_tree import Element, Unread

_PLAIN_TILES = re.compile(r'(?:\s*+<tile(?: gid="[0-9]++")? ?/>)++\s*+')
BULK = {"data": _PLAIN_TILES, "chunk": _PLAIN_TILES}

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_IMAGE_KEYS = {"source": "image", "width": "imagewidth", "height": "imageheight", "trans": "transparentcolor"}


def as_json(root: Element) -> Node:
    """For a <map>, <tileset> or <template>."""
    return {"map": _map, "tileset": _tileset, "template": _template}[root.tag](root)


def _map(element: Element) -> Node:
    return _record(element, tilesets=_each(element, "tileset", _tileset), layers=_layers(element))


def _template(element: Element) -> Node:
    return _record(element, tileset=_first(element, "tileset", _tileset), object=_first(element, "object", _object))


def _tileset(element: Element) -> Node:
    offset = _first(element, "tileoffset", _record)
    return _record(element, tileoffset=offset, tiles=_each(element, "tile", _tile), **_image(element))


def _tile(element: Element) -> Node:
    frames = _first(element, "animation", lambda animation: _each(animation, "frame", _record))
    return _record(element, animation=frames, objectgroup=_first(element, "objectgroup", _layer), **_image(element))


def _image(owner: Element) -> dict[str, Node]:
    image = _child(owner, "image")
    if image is None:
        return {}
    keys = {key: image.attributes[name] for name, key in _IMAGE_KEYS.items() if name in image.attributes}
    if embedded := _child(image, "data"):
        keys["imagedata"] = Node(True, embedded.span)
    return keys


def _layers(owner: Element) -> Node:
    return Node([_layer(child) for child in owner.children if child.tag in _LAYER_TYPES], owner.span)


def _layer(element: Element) -> Node:
    return _record(
        element,
        type=Node(_LAYER_TYPES[element.tag], element.span),
        layers=_layers(element),
        objects=_each(element, "object", _object),
        **_image(element),
        **_data(element),
    )


def _data(layer: Element) -> dict[str, Node]:
    data = _child(layer, "data")
    if data is None:
        return {}
    keys = {name: node for name, node in data.attributes.items() if name in ("encoding", "compression")}
    if _child(data, "chunk"):
        return {**keys, "chunks": _each(data, "chunk", lambda chunk: _record(chunk, data=_cells(chunk)))}
    return {**keys, "data": _cells(data)}


def _cells(element: Element) -> Node:
    if isinstance(element.text.value, Unread) or not _child(element, "tile"):
        return element.text
    return _each(element, "tile", lambda tile: tile.attributes.get("gid") or Node(0, tile.span))


def _object(element: Element) -> Node:
    shapes = {}
    for child in element.children:
        if child.tag in ("ellipse", "point", "capsule"):
            shapes[child.tag] = Node(True, child.span)
        elif child.tag in ("polygon", "polyline"):
            shapes[child.tag] = child.attributes.get("points") or Node("", child.span)
        elif child.tag == "text":
            shapes["text"] = _record(child, text=child.text)
    return _record(element, **shapes)


def _property(element: Element) -> Node:
    value = element.attributes.get("value")
    kind = element.attributes["type"].value.strip().lower() if "type" in element.attributes else ""
    if kind == "class":
        value = _properties(element)
    elif kind == "list":
        value = _each(element, "item", _property)
    elif value is None and element.text.value:
        value = element.text
    return Node({**element.attributes, **({"value": value} if value else {})}, element.span)


def _properties(owner: Element) -> Node | None:
    lists = [_each(child, "property", _property) for child in owner.children if child.tag == "properties"]
    return Node([item for each in lists for item in each.value], lists[0].span) if lists else None


def _record(element: Element, **parts: Node | None) -> Node:
    parts["properties"] = _properties(element)
    return Node(element.attributes | {key: part for key, part in parts.items() if part}, element.span)


def _child(owner: Element, tag: str) -> Element | None:
    return next((child for child in owner.children if child.tag == tag), None)


def _first(owner: Element, tag: str, convert: Callable[[Element], Node]) -> Node | None:
    child = _child(owner, tag)
    return convert(child) if child else None


def _each(owner: Element, tag: str, convert: Callable[[Element], Node]) -> Node:
    return Node([convert(child) for child in owner.children if child.tag == tag], owner.span)
