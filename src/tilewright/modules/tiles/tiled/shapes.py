"""Rectangles, ellipses, points, polygons and polylines, in the colours that Tiled gives them."""

import math
from collections.abc import Iterable

from msgspec import Struct

from tilewright.core.drawlist import Polygon
from tilewright.formats.tiled import records
from tilewright.modules.tiles.projection import Box
from tilewright.modules.tiles.tiled.geometry import Point, object_pixel

_GREY = 0xA0A0A4FF
_FILL_ALPHA = 50
_MARKER_RADIUS = 10
_DOT = 6
_MARGIN = 8


class Shape(Struct):
    """`fill` is its alpha, or None for an open line."""

    points: list[Point]
    fill: int | None


def shapes_of(tiled: records.TiledMap, one: records.MapObject) -> list[Shape]:
    """In the map's pixels, from the object's place, before it is rotated."""
    if one.shape == "point":
        return [Shape(_pin(), _FILL_ALPHA), _dot(0, -2 * _MARKER_RADIUS)]
    if one.shape in ("polygon", "polyline"):
        points = _on_ground(tiled, one.points)
        return [Shape(points, _FILL_ALPHA if one.shape == "polygon" else None), _dot(*points[0])] if points else []
    left, top, width, height = 0, 0, one.width, one.height
    if not (width or height):
        if tiled.orientation == "isometric":
            return []
        left, top, width, height = -_MARKER_RADIUS, -_MARKER_RADIUS, 2 * _MARKER_RADIUS, 2 * _MARKER_RADIUS
    corners = _circle(max(width, height)) if one.shape == "ellipse" else [(0, 0), (1, 0), (1, 1), (0, 1)]
    return [Shape(_on_ground(tiled, [(left + x * width, top + y * height) for x, y in corners]), _FILL_ALPHA)]


def polygons(shape: Shape, colour: int | None, alpha: int, view: Box) -> list[Polygon]:
    """A shape over its shadow, cut to the view because its points can be very far off."""
    rgb, closed = (_GREY if colour is None else colour) & 0xFFFFFF00, shape.fill is not None
    points = [(x - view[0], y - view[1]) for x, y in shape.points]
    for axis in (0, 1):
        points = _pressed(points, axis, -_MARGIN, -1, closed)
        points = _pressed(points, axis, view[axis + 2] - view[axis] + _MARGIN, 1, closed)
    # A line two pixels wide is painted right of and below its points.
    points = [(math.floor(x - 0.5), math.floor(y - 0.5)) for x, y in points]
    fill = None if shape.fill is None else rgb | (shape.fill * alpha + 127) // 255
    shadow = [(x + 1, y + 1) for x, y in points + points[:closed]]
    return [Polygon(shadow, alpha, None, 2), Polygon(points, rgb | alpha, fill, 2)]


def _on_ground(tiled: records.TiledMap, points: Iterable[Point]) -> list[Point]:
    zero_x, zero_y = object_pixel(tiled, 0, 0)
    return [(x - zero_x, y - zero_y) for x, y in (object_pixel(tiled, *point) for point in points)]


def _dot(x: float, y: float) -> Shape:
    return Shape([(x + (across - 0.5) * _DOT, y + (down - 0.5) * _DOT) for across, down in _circle(_DOT)], 255)


def _circle(diameter: float) -> list[Point]:
    """In a square of side 1, with enough corners to look round at that diameter."""
    count = min(256, 8 + 4 * math.ceil(math.sqrt(diameter)))
    angles = [math.tau * index / count for index in range(count)]
    return [(0.5 + math.cos(angle) / 2, 0.5 + math.sin(angle) / 2) for angle in angles]


def _pin() -> list[Point]:
    angles = [math.radians(-27.5 + 235 * step / 16) for step in range(17)]
    head = [(_MARKER_RADIUS * math.cos(angle), -_MARKER_RADIUS * (2 + math.sin(angle))) for angle in angles]
    return [*head, (0, 0)]


def _pressed(points: list[Point], axis: int, edge: float, side: int, closed: bool) -> list[Point]:
    """What lies beyond an edge is moved onto it, which leaves the shape as it was on the near side."""
    pressed: list[Point] = []
    for index, point in enumerate(points):
        before = points[index - 1]
        beyond = (point[axis] - edge) * side > 0
        if (index or closed) and beyond != ((before[axis] - edge) * side > 0):
            part = (edge - before[axis]) / (point[axis] - before[axis])
            pressed.append((before[0] + (point[0] - before[0]) * part, before[1] + (point[1] - before[1]) * part))
        pressed.append(((point[0], edge) if axis else (edge, point[1])) if beyond else point)
    return pressed
