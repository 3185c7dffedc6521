"""The Minimap component."""

from functools import partial
from typing import Any

import numpy as np

from tilewright.core.arrays import NDArray
from tilewright.core.component import Component
from tilewright.core.containers import MapOf, Maybe, Numbers
from tilewright.core.drawlist import SCREEN, Bitmap, as_pixel, mix_tints
from tilewright.core.fields import prop
from tilewright.core.fixed import HALF, SHIFT, to_cell
from tilewright.core.kinds import Choice, Colour, Whole
from tilewright.core.world import World
from tilewright.modules.fog.fog import Fog
from tilewright.modules.fog.memory import overlap
from tilewright.modules.fog.sights import SEEN, Sights
from tilewright.modules.tiles.projection import Box
from tilewright.modules.tiles.terrain import OPEN, WALL, Terrain, terrain_of
from tilewright.modules.tiles.tilemap import Tilemap
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.widget import VIEW_ANCHORS
from tilewright.modules.wiring.kinds import Entities, Who
from tilewright.modules.wiring.party import as_seen
from tilewright.modules.wiring.references import Context, resolve

_NOTHING, _FLOOR, _WALL = range(3)
_REMEMBERED_TINT = 0xA8A8B8FF
_MARGIN = 2
"""Pixels round the cells: the border, and a gap inside it."""


class Minimap(Component, many=True, cosmetic=True):
    """A small plan of the scene's tilemaps, on the screen. With Fog it shows only what is explored."""

    anchor = prop(Choice(*VIEW_ANCHORS), "topRight", "The point of the view that it is placed from, and aligned to.")
    offset = prop(Numbers(Whole(-16_384, 16_384), "x", "y"), [0, 0], "Pixels right and down from the anchor.")
    scale = prop(Whole(1, 16), 2, "Pixels for a cell.")
    size = prop(
        Numbers(Whole(8, 2048), "width", "height", square=True),
        [100, 68],
        "The most pixels that it takes, with its border. A larger map scrolls.",
    )
    follow = prop(
        Maybe(Entities()), "Player", "Who is kept in the middle as it scrolls. With nobody, the view's middle."
    )
    marks = prop(
        MapOf(Entities(), Colour(), "an object from references to colours"),
        {"Player": "#ffffff"},
        "Entities shown as dots, the first on top. Fog hides a dot when it hides the entity.",
    )
    floor_color = prop(Colour(), "#4a4868", "The colour of cells that can be walked on.", group="Looks")
    wall_color = prop(Colour(), "#b4b0d0", "The colour of solid cells.", group="Looks")
    background = prop(Colour(), "#0c0b16c0", "The colour of empty and unexplored cells.", group="Looks")
    border_color = prop(Colour(), "#4a4868", "The colour of the line round it.", group="Looks")

    def meant(self, who: Who | None) -> list[int]:
        found = resolve(who.reference, Context(self.world, self.entity)) if who else []
        return [entity for entity in found if self.world.entities.is_active(entity)]


def draw_minimaps(view: View) -> None:
    """Just before the rest of the screen."""
    draw = view.draw
    for minimap in view.world.active(Minimap):
        terrain = terrain_of(view.world)
        if terrain.cells.size > 1:
            pixels = _framed(minimap, _colours(view, minimap, terrain, _shown_cells(view, minimap, terrain)))
            row, column = divmod(VIEW_ANCHORS.index(minimap.anchor), 3)
            x, y = (draw.width - pixels.shape[1]) * column // 2, (draw.height - pixels.shape[0]) * row // 2
            draw.add(SCREEN, Bitmap(pixels, x + minimap.offset[0], y + minimap.offset[1]))


def _shown_cells(view: View, minimap: Minimap, terrain: Terrain) -> Box:
    if followed := minimap.meant(minimap.follow):
        x, y = map(to_cell, view.world.entities.at(as_seen(view.world, followed[0])))
    else:
        x, y = map(round, view.cell_at(view.draw.width / 2, view.draw.height / 2))
    # The terrain has a ring of one cell round the maps.
    columns, rows = (max(1, (most - 2 * _MARGIN) // minimap.scale) for most in minimap.size)
    columns, rows = min(columns, terrain.width - 2), min(rows, terrain.height - 2)
    left = max(terrain.left + 1, min(x - columns // 2, terrain.left + terrain.width - 1 - columns))
    top = max(terrain.top + 1, min(y - rows // 2, terrain.top + terrain.height - 1 - rows))
    return left, top, left + columns, top + rows


def _colours(view: View, minimap: Minimap, terrain: Terrain, box: Box) -> NDArray[np.uint32]:
    """A pixel for each cell."""
    world, (left, top, right, bottom) = view.world, box
    last: dict[str, Any] = view.viewer.kept(Minimap, dict)
    if last.get("terrain") is not terrain:
        last.update(terrain=terrain, plan=_plan(world, terrain))
    plan = last["plan"][top - terrain.top : bottom - terrain.top, left - terrain.left : right - terrain.left]
    sights = next((Sights(view, fog, box) for fog in world.active(Fog)), None)
    lit = [minimap.floor_color, minimap.wall_color]
    dim = map(partial(mix_tints, _REMEMBERED_TINT), lit)
    palette = [minimap.background] * 4 + [*dim, minimap.background, *lit]
    pixels = np.array([*map(as_pixel, palette)], np.uint32)
    colours: NDArray[np.uint32] = pixels.take(plan + 3 * (sights.cells if sights else SEEN))
    entities = world.entities
    shown = entities["active"] != 0
    x, y = (entities["x"] + HALF >> SHIFT) - left, (entities["y"] + HALF >> SHIFT) - top
    shown &= (x >= 0) & (x < right - left) & (y >= 0) & (y < bottom - top)
    if sights:
        shown &= ~sights.hidden()
    for who, colour in reversed(minimap.marks):
        found = [entity for entity in resolve(who.reference, Context(world, minimap.entity)) if entity]
        rows = entities["id"].searchsorted(found)
        rows = rows[shown[rows]]
        colours[y[rows], x[rows]] = as_pixel(colour)
    return colours


def _plan(world: World, terrain: Terrain) -> NDArray[np.uint8]:
    """A cell with no tile is no floor, unless no open cell has one."""
    laid = np.zeros_like(terrain.cells)
    for tilemap in world.active(Tilemap):
        x, y = map(to_cell, world.entities.at(tilemap.entity))
        left, top, right, bottom = tilemap.extent()
        layers = [np.not_equal(layer.tiles.cells, 0).view(np.uint8) for layer in tilemap.own_layers()]
        for cells in layers or [np.ones((bottom - top, right - left), np.uint8)]:
            inside, part = overlap(laid, cells, x + left - terrain.left, y + top - terrain.top)
            inside |= part
    floor = terrain.cells == OPEN
    tiled = floor & (laid != 0)
    plan = np.where(tiled if tiled.any() else floor, np.uint8(_FLOOR), np.uint8(_NOTHING))
    plan[terrain.cells == WALL] = _WALL
    return plan


def _framed(minimap: Minimap, colours: NDArray[np.uint32]) -> NDArray[np.uint32]:
    cells = colours.repeat(minimap.scale, 1).repeat(minimap.scale, 0)
    pixels = np.full(np.add(cells.shape, 2 * _MARGIN), as_pixel(minimap.border_color), np.uint32)
    pixels[1:-1, 1:-1] = as_pixel(minimap.background)
    pixels[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = cells
    return pixels
