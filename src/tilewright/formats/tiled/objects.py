"""One object, laid over its template."""

import re
from typing import Any, Literal

from tilewright.core import limits
from tilewright.core.source import Node, Span, whole_file
from tilewright.formats.tiled.fields import LARGEST, LARGEST_GID, Fields, as_number, wrong_kind
from tilewright.formats.tiled.properties import read_properties
from tilewright.formats.tiled.records import GID_MASK, MapObject, Shape, Text

BLANK = MapObject(
    id=0,
    name="",
    class_name="",
    x=0.0,
    y=0.0,
    width=0.0,
    height=0.0,
    rotation=0.0,
    visible=True,
    gid=0,
    shape="rectangle",
    points=(),
    text=None,
    template="",
    properties={},
    span=whole_file(""),
)
_BLACK = 0x000000FF
# The lookahead keeps a long run of spaces from being scanned again from each of them.
_PAIR = re.compile(r"(?=\S)([^\s,]*+)\s*+,\s*+(\S*+)|\S++")
_ACROSS: tuple[Literal["left", "center", "right", "justify"], ...] = ("left", "center", "right", "justify")
_DOWN: tuple[Literal["top", "center", "bottom"], ...] = ("top", "center", "bottom")


def read_object(fields: Fields, base: MapObject = BLANK) -> MapObject:
    """Its gid is as written, and whoever knows the tilesets checks it and makes the shape "tile"."""
    size = fields.number("width", low=0), fields.number("height", low=0)
    # As in Tiled, an empty name, class or size does not override a template's.
    width, height = size if all(size) or base is BLANK else (base.width, base.height)
    gid = fields.whole("gid", high=LARGEST_GID)
    if fields.number("opacity", 1.0, 0, 1) != 1:
        fields.ignore("opacity", "drawn with that of its layer")
    return MapObject(
        id=fields.whole("id"),
        name=fields.text("name") or base.name,
        class_name=class_of(fields) or base.class_name,
        x=fields.number("x"),
        y=fields.number("y"),
        width=width,
        height=height,
        rotation=fields.number("rotation", base.rotation),
        visible=fields.flag("visible", base.visible),
        gid=gid if gid & GID_MASK else 0,
        template=fields.text("template"),
        properties=base.properties | read_properties(fields),
        span=fields.span,
        **(_outline(fields) or {"shape": base.shape, "points": base.points, "text": base.text}),
    )


def class_of(fields: Fields) -> str:
    """Of an object or a tile. Tiled 1.9 alone wrote "class"."""
    return fields.text("class") or fields.text("type")


def _outline(fields: Fields) -> dict[str, Any] | None:
    shape: Shape
    for shape in ("polygon", "polyline"):
        if shape in fields:
            return {"shape": shape, "points": _points(fields, shape), "text": None}
    for shape in ("ellipse", "point"):
        if fields.flag(shape):
            return {"shape": shape, "points": (), "text": None}
    if fields.flag("capsule"):
        fields.ignore("capsule", "a rectangle")
        return {"shape": "rectangle", "points": (), "text": None}
    text = fields.child("text", "text")
    return {"shape": "text", "points": (), "text": _text(text)} if text else None


def _points(fields: Fields, key: str) -> tuple[tuple[float, float], ...]:
    node = fields.nodes[key]
    if not isinstance(node.value, str):
        complete = (point for point in fields.children(key, "point") if point.require("x", "y"))
        return tuple((point.number("x"), point.number("y")) for point in complete)
    points = []
    for pair in _PAIR.finditer(node.value):
        if pair[1] is None:
            hint = 'write points like "0,0 16,0 16,8.5"'
            wrong_kind(_part(node, *pair.span()), "a point", "two numbers and a comma", hint, fields.problems)
            continue
        x, y = (
            as_number(_part(node, *pair.span(group)), "a coordinate", -LARGEST, LARGEST, fields.problems)
            for group in (1, 2)
        )
        if x is not None and y is not None:
            points.append((float(x), float(y)))
    return tuple(points)


def _part(node: Node, start: int, end: int) -> Node:
    """Like `Node.part`, which compares the whole string each time and so is too slow for a long outline."""
    span = node.span
    if span.end - span.start == len(node.value):
        span = Span(span.source, span.start + start, span.start + end)
    return Node(node.value[start:end], span)


def _text(fields: Fields) -> Text:
    color = fields.color("color")
    return Text(
        text=fields.text("text"),
        font_family=fields.text("fontfamily", "sans-serif"),
        pixel_size=fields.whole("pixelsize", 16, 1, limits.IMAGE_SIDE),
        wrap=fields.flag("wrap"),
        color=_BLACK if color is None else color,
        bold=fields.flag("bold"),
        italic=fields.flag("italic"),
        underline=fields.flag("underline"),
        strikeout=fields.flag("strikeout"),
        kerning=fields.flag("kerning", True),
        horizontal_alignment=fields.choice("halign", _ACROSS),
        vertical_alignment=fields.choice("valign", _DOWN),
    )
