"""Adds a Tiled map's layers to the draw list."""

from tilewright.core.drawlist import mix_tints
from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import Sheet
from tilewright.modules.tiles.draw_tiles import TileDrawer
from tilewright.modules.tiles.projection import Box, Projection
from tilewright.modules.tiles.tiled.file import Leaf, TiledFile
from tilewright.modules.tiles.view import View


def draw_map(view: View, tiled: TiledFile, drawer: TileDrawer, at: tuple[float, float], show_shapes: bool) -> None:
    """`at` is the place of the Tilemap's entity, in cells."""
    for leaf in tiled.leaves:
        layer = leaf.layer
        if leaf.visible and isinstance(layer, records.TileLayer):
            parallax = (1, 1) if view.whole else leaf.parallax
            origin, order = tiled.map.parallax_origin, tiled.map.render_order
            sheet = Sheet(
                layer.cells, leaf.z, _tint(leaf), layer.start, leaf.offset, parallax, origin, order, leaf.solid
            )
            drawer.draw(view, sheet, at)


def picture_box(tiled: TiledFile, projection: Projection) -> Box:
    """The pixels that a picture of the whole map covers."""
    return projection.pixels_of(tiled.extent)


def _tint(leaf: Leaf) -> int:
    return mix_tints(leaf.tint, 0xFFFFFF00 | round(leaf.opacity * 255))
