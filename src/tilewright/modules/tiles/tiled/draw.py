"""Adds a Tiled map's layers to the draw list."""

from functools import partial

from tilewright.formats.tiled import records
from tilewright.modules.tiles.art import Sheet
from tilewright.modules.tiles.draw_tiles import TileDrawer, layer_origin
from tilewright.modules.tiles.tiled.draw_images import draw_image
from tilewright.modules.tiles.tiled.draw_objects import draw_objects
from tilewright.modules.tiles.tiled.file import TiledFile
from tilewright.modules.tiles.tiled.scenery import Surveyor
from tilewright.modules.tiles.view import View


def draw_map(view: View, tiled: TiledFile, tiles: TileDrawer, at: tuple[float, float], show_shapes: bool) -> None:
    """`at` is the place of the Tilemap's entity, in cells."""
    # A whole map with its shapes is to look as it does in Tiled, which knows no z and no placeholders.
    as_in_tiled = view.whole and show_shapes
    make = partial(Surveyor, tiled, view.projection, show_shapes)
    surveyor = view.viewer.kept((Surveyor, id(tiled), view.projection, show_shapes), make)
    origin, order = tiled.map.parallax_origin, tiled.map.render_order
    for leaf in tiled.leaves:
        layer = leaf.layer
        if not (leaf.visible and leaf.alpha) or id(layer) in tiled.too_costly:
            continue
        parallax = (1, 1) if view.whole else leaf.parallax
        z = None if as_in_tiled else leaf.z
        if isinstance(layer, records.TileLayer):
            tint = leaf.faded_tint
            sheet = Sheet(layer.cells, z, tint, layer.start, leaf.offset, parallax, origin, order, leaf.solid)
            tiles.draw(view, sheet, at)
        elif isinstance(layer, records.ObjectLayer):
            scenery = view.viewer.kept((surveyor, leaf), partial(surveyor.survey, leaf, layer))
            draw_objects(view, layer, scenery, leaf.alpha, z, layer_origin(view, at, (0, 0), parallax, origin))
        elif isinstance(layer, records.ImageLayer) and layer.image and (layer.image.file or not as_in_tiled):
            corner = layer_origin(view, at, leaf.offset, parallax, origin)
            draw_image(view, layer.image, layer.repeat, leaf.faded_tint, z, corner)
