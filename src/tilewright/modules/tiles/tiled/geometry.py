"""Tiled's four orientations as projections, and where its objects are."""

from msgspec import structs

from tilewright.core import fixed
from tilewright.core.drawlist import Matrix
from tilewright.formats.tiled import records
from tilewright.modules.tiles.projection import Projection, isometric, top_down

Point = tuple[float, float]


def applied(matrix: Matrix, x: float, y: float) -> Point:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def map_projection(tiled: records.TiledMap) -> Projection:
    width, height = tiled.tile_width, tiled.tile_height
    if tiled.orientation == "orthogonal":
        return top_down(width, height)
    if tiled.orientation == "isometric":
        # With an odd height, every other row falls between pixels, and Tiled rounds the first one down the screen.
        origin = (tiled.height * width // 2 - width // 2, height % 2 / 2)
        return structs.replace(isometric(width, height), origin=origin)
    width, height = max(2, width & ~1), max(2, height & ~1)
    side = tiled.hex_side_length if tiled.orientation == "hexagonal" else 0
    shape = "hexagon" if tiled.orientation == "hexagonal" else "diamond"
    even = tiled.stagger_index == "even"
    if tiled.stagger_axis == "x":
        step = max(1, (width - side) // 2 + side)
        return Projection(shape, width, height, (step, 0), (0, height), (0, 0), (0, height // 2), even)
    step = max(1, (height - side) // 2 + side)
    return Projection(shape, width, height, (width, 0), (0, step), (0, 0), (width // 2, 0), even)


def object_pixel(tiled: records.TiledMap, x: float, y: float) -> tuple[float, float]:
    """Where a point in an object's coordinates is drawn. In an isometric map those run along the cells' sides."""
    if tiled.orientation != "isometric":
        return x, y
    across = tiled.tile_width / tiled.tile_height / 2
    return (x - y) * across + tiled.height * tiled.tile_width // 2, (x + y) / 2


def alignment(tiled: records.TiledMap, tileset: records.Tileset | None) -> tuple[float, float]:
    """The point of a tile object that its x and y give, as parts of its width and height."""
    name = tileset.object_alignment if tileset else "unspecified"
    if name == "unspecified":
        name = "bottom" if tiled.orientation == "isometric" else "bottomleft"
    return (0 if "left" in name else 1 if "right" in name else 0.5), (
        0 if "top" in name else 1 if "bottom" in name else 0.5
    )


def object_place(
    tiled: records.TiledMap,
    projection: Projection,
    one: records.MapObject,
    tileset: records.Tileset | None,
    offset: tuple[float, float],
) -> tuple[float, float]:
    """In cells: a shape's middle, or the cell that a tile object stands in.

    This feeds the simulation, so it uses only arithmetic that gives the same floats everywhere.
    """
    x, y = object_pixel(tiled, one.x, one.y)
    if one.gid:
        part_x, part_y = alignment(tiled, tileset)
        right, down = one.width * (0.5 - part_x), one.height * (1 - part_y) - min(one.height, projection.height) / 2
    else:
        middle_x, middle_y = object_pixel(tiled, one.x + one.width / 2, one.y + one.height / 2)
        right, down = middle_x - x, middle_y - y
    cosine, sine = (part / fixed.ONE for part in fixed.direction(fixed.from_number(one.rotation % 360)))
    return projection.cell(x + offset[0] + right * cosine - down * sine, y + offset[1] + right * sine + down * cosine)
