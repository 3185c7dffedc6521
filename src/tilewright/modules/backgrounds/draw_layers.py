"""Turns a background's placed pieces into Wallpapers, on whole pixels."""

import math
from functools import partial

from msgspec import structs

from tilewright.core.drawlist import GROUND, DrawList, Stamp, Wallpaper, faded, moved
from tilewright.formats.moondust import records
from tilewright.formats.moondust.placing import Area, Change, Piece, place
from tilewright.modules.backgrounds.background import Background
from tilewright.modules.backgrounds.changes import changes_of, clock_at, milliseconds
from tilewright.modules.effects.flight import OVER_SPRITES
from tilewright.modules.tiles.draw import map_box
from tilewright.modules.tiles.view import View

_BACK, _FRONT = GROUND - 2, OVER_SPRITES
_BLOCKS_Z, _PLAYER_Z = -65, -25
"""Moondust's, for what are tiles and a sprite of z 0 here."""
_HIGHEST_SPRITE = 100
_PLACEHOLDER_IN_FRONT = 0.4
"""Its opacity, so that a missing picture hides neither the game nor the other layers."""
_JUST_OVER_HALF = 0.5 + 1e-6


def draw_fill(draw: DrawList, background: records.Background) -> None:
    fill = background.fill
    if isinstance(fill, records.Pixel):
        draw.background, draw.background_from = 0xFF, Stamp(fill.file, (fill.x, fill.y, 1, 1), moved(0, 0))
    else:
        draw.background = fill << 8 | 0xFF


def section_of(background: Background, view: View) -> Area:
    box = background.section or map_box(view.moment, view.projection) or (0, 0, view.draw.width, view.draw.height)
    return Area(box[0], box[1], box[2] - box[0], box[3] - box[1])


def draw_layers(view: View, background: Background) -> None:
    draw, clock, section = view.draw, clock_at(view.moment), section_of(background, view)
    is_map = background.section is None
    cramped = (is_map and section.width < draw.width, is_map and section.height < draw.height)
    record = view.viewer.kept(
        (draw_layers, id(background.record), cramped), partial(_as_drawn, background.record, *cramped)
    )
    if view.is_bare and record.tiled_in_editor:
        record = _tiled(record)
    left, top = view.left - view.shake[0] + view.slip[0], view.top - view.shake[1] + view.slip[1]
    camera, changes = Area(left, top, draw.width, draw.height), changes_of(background, clock)
    _tie_to_the_map(record, section, camera, (left - view.left, top - view.top), changes)
    for piece in place(record, section, camera, milliseconds(background, clock), changes):
        _, _, width, height = piece.rect
        xs = _starts(piece.x, piece.step_x, piece.copies_x, width, draw.width)
        ys = _starts(piece.y, piece.step_y, piece.copies_y, height, draw.height)
        if xs and ys:
            stamp, opacity = _looks(piece, record.layers[piece.layer].opacity)
            draw.add(_z_of(piece), Wallpaper(stamp, xs, ys, opacity))


def _as_drawn(background: records.Background, is_narrow: bool, is_short: bool) -> records.Background:
    layers = (
        structs.replace(layer, x=_axis_as_drawn(layer.x, is_narrow), y=_axis_as_drawn(layer.y, is_short))
        for layer in background.layers
    )
    return structs.replace(background, layers=tuple(layers))


def _tiled(background: records.Background) -> records.Background:
    """Its first row lies still on the map, over and over in both directions."""

    def laid(layer: records.Layer) -> records.Layer:
        if layer.name != "image" or not isinstance(layer.y, records.RowDown):
            return layer
        down = structs.replace(layer.y, formula="world", step=layer.y.height)
        return structs.replace(layer, x=records.RowAcross(1, step=layer.x.step), y=down)

    return structs.replace(background, layers=tuple(map(laid, background.layers)))


def _axis_as_drawn(axis: records.Axis, is_cramped: bool) -> records.Axis:
    # On a map that is smaller than the view, Moondust's formula would put the layer off the screen.
    if is_cramped and isinstance(axis, records.LayerAxis) and axis.mode == "fit":
        axis = structs.replace(axis, mode="fixed", offset=0, speed=0)
    # Copies that were each rounded on their own would shift against one another as they scroll.
    return axis if axis.step is None else structs.replace(axis, step=max(1, _nearest(axis.step)))


def _tie_to_the_map(
    background: records.Background, section: Area, camera: Area, slip: tuple[float, float], changes: dict[int, Change]
) -> None:
    """Layers follow the camera as it glides. The map is rounded and shaken by `slip`, and so is what moves with it."""
    for number, layer in enumerate(background.layers) if any(slip) else ():
        x = slip[0] * _moves_with_the_map(layer.x, section.width, camera.width)
        y = slip[1] * _moves_with_the_map(layer.y, section.height, camera.height)
        if x or y:
            change = changes.get(number, Change())
            across, down = (structs.replace(one, drift=one.drift + by) for one, by in ((change.x, x), (change.y, y)))
            changes[number] = structs.replace(change, x=across, y=down)


def _moves_with_the_map(axis: records.Axis, section: float, view: float) -> bool:
    match axis:
        case records.LayerAxis():
            return axis.mode == "scroll" and axis.parallax == 1
        case records.Smbx2Axis():
            return not axis.fit and axis.parallax == 1
        case records.RowAcross():
            return axis.divisor == 1 or (not axis.divisor and (axis.step or 0) >= max(section, view))
    return axis.formula == "world" or (axis.formula == "fit" and axis.height >= max(section, view))


def _nearest(pixel: float) -> int:
    return math.floor(pixel + _JUST_OVER_HALF)


def _starts(first: float, step: float | None, copies: int | None, size: int, room: int) -> range:
    """Along one axis, where each copy that shows begins."""
    start = _nearest(first)
    if step is None:
        return range(start, start + size * (-size < start < room), size or 1)
    return range(start, room, int(step))[:copies]


def _looks(piece: Piece, own_opacity: float) -> tuple[Stamp, float]:
    """The file's opacity is part of the stamp, which paints sooner, unless the game has gone above it."""
    _, _, width, height = piece.rect
    fixed = own_opacity if piece.opacity <= own_opacity else 1
    veils = piece.file is None and (piece.layer > 0 or _z_of(piece) > GROUND)
    tint = faded(piece.tint, fixed * (_PLACEHOLDER_IN_FRONT if veils else 1))
    flips = (1 - 2 * piece.flip_h, 0, 0, 1 - 2 * piece.flip_v, width * piece.flip_h, height * piece.flip_v)
    return Stamp(piece.file, piece.rect, flips, tint), piece.opacity / fixed


def _z_of(piece: Piece) -> int:
    """What is flat lies behind the sprites of its z."""
    if piece.stage != "scene":
        return _BACK if piece.stage == "back" else _FRONT
    return GROUND - 1 if piece.z < _BLOCKS_Z else min(_HIGHEST_SPRITE + 1, math.ceil(piece.z - _PLAYER_Z))
