"""Where in the view the widgets that are anchored to entities stand."""

from collections.abc import Iterator, Sequence

import numpy as np

from tilewright.core.content import Settings
from tilewright.core.fixed import ONE
from tilewright.modules.sprites.sprite import Look, Sprite
from tilewright.modules.tiles.projection import Projection
from tilewright.modules.tiles.view import View
from tilewright.modules.ui.widget import VIEW_ANCHORS, Widget
from tilewright.modules.wiring.party import as_seen
from tilewright.modules.wiring.references import GAME, Context, resolve

_BEYOND = 64
"""Pixels outside the view within which an entity's widgets are still drawn."""


def points_of(view: View, widgets: Sequence[Widget]) -> Iterator[tuple[Widget, int, int]]:
    """Those whose entity is near the view and not in fog, each with its point on that entity's picture."""
    if not widgets:
        return
    entities, projection, settings = view.world.entities, view.projection, view.world.content.settings
    ids = np.array([_followed(widget) if widget.follow else widget.entity for widget in widgets])
    rows = entities["id"].searchsorted(ids)
    x, y = view.entity_boxes[0][rows] + projection.width // 2, view.entity_boxes[1][rows]
    seen = (ids != GAME) & (x > -_BEYOND) & (x < view.draw.width + _BEYOND)
    seen &= (y > -_BEYOND) & (y < view.draw.height + _BEYOND)
    if view.hidden is not None:
        seen &= ~view.hidden[rows]
    places = np.flatnonzero(seen)
    sprites, looks = view.world.tables[Sprite], np.full(entities.count, -1)
    looks[sprites["owner"]] = sprites["look"]
    drops = {-1: _drops(0, projection.height)}
    columns = (places, x[places], y[places], looks[rows[places]])
    for place, across, down, look in zip(*(column.tolist() for column in columns), strict=True):
        if look not in drops:
            drops[look] = _drops(*extent_of_sprite(sprites.pools["look"].values[look], projection, settings))
        yield widgets[place], across, down + drops[look][widgets[place].anchor]


def _drops(top: int, bottom: int) -> dict[str, int]:
    """How far below the top of the cell's box each anchor is."""
    return dict.fromkeys((*VIEW_ANCHORS, "above"), top - 1) | {"over": (top + bottom) // 2, "below": bottom + 1}


def _followed(widget: Widget) -> int:
    assert widget.follow
    world = widget.world
    found = resolve(widget.follow.reference, Context(world, widget.entity))
    return as_seen(world, next(filter(world.entities.is_active, found), GAME))


def extent_of_sprite(look: Look, projection: Projection, settings: Settings) -> tuple[int, int]:
    """The top and the bottom of a sprite's figure, from the top of its cell's box."""
    height = look.frame_pixels(settings)[1] * look.scale / ONE
    feet = projection.height / (2 if projection.shape == "square" else 4) if look.anchor == "feet" else height / 2
    bottom = projection.height / 2 + feet + look.offset[1]
    _, headroom, _, tall = look.figure_pixels(settings)
    top = bottom - height + headroom * look.scale / ONE
    return round(top), round(top + tall * look.scale / ONE)
