"""One tileset, cut from a picture or collected from many."""

from collections.abc import Collection, Iterator
from typing import get_args

from msgspec.structs import replace

from tilewright.core import limits
from tilewright.core.problems import quote
from tilewright.core.source import Node
from tilewright.formats.tiled.fields import Fields
from tilewright.formats.tiled.objects import class_of
from tilewright.formats.tiled.pictures import read_picture
from tilewright.formats.tiled.properties import read_properties
from tilewright.formats.tiled.records import Alignment, MapObject, Picture, Tile, Tileset
from tilewright.formats.tiled.templates import Templates

MOST_TILES = (limits.IMAGE_SIDE // 16) ** 2
"""In one tileset: the largest picture in tiles of 16 pixels."""

_NO_PICTURE = Picture(source="", file=None, width=0, height=0, transparent_color=None)
_OLD_TILE_TABLES = {"tileproperties": "properties", "tilepropertytypes": "propertytypes"}


def read_tileset(fields: Fields, file: str | None, templates: Templates) -> Tileset | None:
    """None if its tiles cannot be made out. The first gid is 1 until a map says otherwise."""
    image = read_picture(fields)
    smallest = 1 if image else 0
    width = fields.limited("tilewidth", smallest, limits.IMAGE_SIDE, "pixels")
    height = fields.limited("tileheight", smallest, limits.IMAGE_SIDE, "pixels")
    margin, spacing = (fields.whole(key, high=limits.IMAGE_SIDE) for key in ("margin", "spacing"))
    columns, count = fields.whole("columns"), fields.whole("tilecount")
    entries = _tile_entries(fields)
    properties = read_properties(fields)
    if width is None or height is None:
        return None

    ids: Collection[int] = entries
    if image:
        if image.width and image.height:
            columns, rows = (
                _fitting(image.width, width, margin, spacing),
                _fitting(image.height, height, margin, spacing),
            )
            count = columns * rows
            _check_cut(fields, image, columns, count)
        if count > MOST_TILES:
            message = f"{quote(image.source)} makes {count:,} tiles, past the limit of {MOST_TILES:,} in a tileset"
            fields.problems.error(fields.span, "limit", message, "use larger tiles, or split the picture")
            return None
        columns = max(columns, 1)
        ids = range(count or (0 if image.file else MOST_TILES))
    offset = fields.child("tileoffset", "tile offset")
    reach = limits.IMAGE_SIDE
    offset_x, offset_y = (offset.whole(key, 0, -reach, reach) if offset else 0 for key in "xy")
    return Tileset(
        first_gid=1,
        name=fields.text("name"),
        class_name=fields.text("class"),
        file=file,
        tile_width=width,
        tile_height=height,
        margin=margin,
        spacing=spacing,
        columns=columns,
        tile_count=count if image else len(entries),
        image=image,
        tile_offset=(offset_x, offset_y),
        object_alignment=fields.choice("objectalignment", get_args(Alignment)),
        tile_render_size=fields.choice("tilerendersize", ("tile", "grid")),
        fill_mode=fields.choice("fillmode", ("stretch", "preserve-aspect-fit")),
        tiles={tile.id: tile for tile in _tiles(entries, ids, None if image else (width, height), templates)},
        properties=properties,
        span=fields.span,
    )


def is_uncounted(tileset: Tileset) -> bool:
    """Whether its picture is missing and nothing else says how many tiles it has."""
    return tileset.image is not None and tileset.image.file is None and not tileset.tile_count


def _fitting(length: int, tile: int, margin: int, spacing: int) -> int:
    """Tiled asks for no margin after the last tile."""
    return max(0, (length - margin + spacing) // (tile + spacing))


def _check_cut(fields: Fields, image: Picture, columns: int, count: int) -> None:
    described = f"{quote(image.source)} is {image.width} × {image.height}"
    stated = fields.whole("columns")
    if image.file and not count:
        message = f"{described}, too small for even one tile"
        hint = "correct the tile size or the margin, or use a larger picture"
    elif image.file and stated and stated != columns:
        message = f"{described} with {columns} tiles across, not {stated} as saved, so tiles may be in the wrong places"
        hint = "put the old picture back, or open the map in Tiled and let it adjust the tiles"
    else:
        return
    fields.problems.warn(fields.nodes["image"].span, "picture-size", message, hint)


def _tile_entries(tileset: Fields) -> dict[int, Fields]:
    listed = tileset.nodes.get("tiles")
    old = isinstance(listed.value, dict) if listed else True
    entries: dict[int, Fields] = {}
    for fields in _old_json_tiles(tileset) if old else tileset.children("tiles", "tile"):
        tile_id = fields.needed("id", high=MOST_TILES - 1)
        if tile_id in entries:
            message = f"the tile id {tile_id} is given twice"
            tileset.problems.error(fields.nodes["id"].span, "duplicate-key", message, "give each tile its own id")
        elif tile_id is not None:
            entries[tile_id] = fields
    return dict(sorted(entries.items()))


def _old_json_tiles(tileset: Fields) -> Iterator[Fields]:
    """Before Tiled 1.2, tiles and their properties were separate objects with ids as keys."""
    tiles: dict[str, Node] = {}
    for table_key in ("tiles", *_OLD_TILE_TABLES):
        for tile_id, node in tileset.table(table_key, "table of tiles").items():
            tile = tiles.setdefault(tile_id, Node({"id": Node(tile_id, node.key_span)}, node.span))
            if table_key in _OLD_TILE_TABLES:
                tile.value[_OLD_TILE_TABLES[table_key]] = node
            elif fields := tileset.inside(node, "tile"):
                tile.value = fields.nodes | tile.value
    return (Fields(tile, "tile", tileset.files, tileset.problems) for tile in tiles.values())


def _tiles(
    entries: dict[int, Fields], ids: Collection[int], usual_size: tuple[int, int] | None, templates: Templates
) -> Iterator[Tile]:
    """`usual_size` is given for a collection, as the size of a tile whose picture is missing."""
    for tile_id, fields in entries.items():
        if tile_id not in ids:
            message = f"the tile {tile_id} is ignored, because the picture has only {len(ids)} tiles"
            hint = "remove it, or put back the larger picture; ids count from 0"
            fields.problems.warn(fields.nodes["id"].span, "unknown-tile", message, hint)
            continue
        image = _own_picture(fields, tile_id) if usual_size else None
        yield Tile(
            id=tile_id,
            class_name=class_of(fields),
            properties=read_properties(fields),
            image=image,
            rect=_rect(fields, image, usual_size) if image and usual_size else None,
            animation=tuple(_frames(fields, ids)),
            collision=_collision(fields, templates),
            span=fields.span,
        )


def _own_picture(tile: Fields, tile_id: int) -> Picture:
    image = read_picture(tile)
    if image is None:
        message = f"neither the tile {tile_id} nor its tileset has a picture, so a placeholder is drawn"
        tile.problems.warn(tile.span, "missing-file", message, "give one of them an image")
    return image or _NO_PICTURE


def _rect(tile: Fields, image: Picture, usual_size: tuple[int, int]) -> tuple[int, int, int, int]:
    full_width, full_height = image.width or usual_size[0] or 1, image.height or usual_size[1] or 1
    room_x, room_y = (full_width, full_height) if image.file else (limits.IMAGE_SIDE, limits.IMAGE_SIDE)
    x, y = tile.whole("x", high=room_x - 1), tile.whole("y", high=room_y - 1)
    width = tile.whole("width", max(1, full_width - x), 1, room_x - x)
    height = tile.whole("height", max(1, full_height - y), 1, room_y - y)
    return x, y, width, height


def _frames(tile: Fields, ids: Collection[int]) -> Iterator[tuple[int, int]]:
    for frame in tile.children("animation", "frame"):
        shown, duration = frame.needed("tileid"), frame.needed("duration")
        if shown is not None and shown not in ids:
            message = f"this frame shows the tile {shown}, which its tileset does not have"
            hint = f"use the id of one of the tileset's {len(ids):,} tiles, which count from 0"
            tile.problems.error(frame.nodes["tileid"].span, "unknown-tile", message, hint)
        elif shown is not None and duration is not None:
            yield shown, duration


def _collision(tile: Fields, templates: Templates) -> tuple[MapObject, ...]:
    group = tile.child("objectgroup", "group of collision shapes")
    shapes = (templates.apply(fields)[0] for fields in group.children("objects", "object")) if group else ()
    # A tileset has no numbering for a gid to refer to.
    return tuple(replace(shape, gid=0) for shape in shapes)
